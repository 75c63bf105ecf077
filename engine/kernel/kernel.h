/* The geometry kernel. It works on a shape directly where that is exact and certain, and otherwise
 * through OpenCASCADE.
 *
 * Shapes never change and are reference counted. Each face remembers which steps it came from.
 * Only one thread may use the kernel. A function that fails returns NULL or FALSE with @error set,
 * and no exception gets out. Lengths are in mm and angles in degrees. */
#pragma once

#include "engine/error.h"
#include "engine/kernel/mesh.h"
#include "engine/kernel/vector.h"

G_BEGIN_DECLS

/* A planar region, one or more solids, or nothing. */
typedef struct PfShape PfShape;

PfShape *pf_shape_ref(PfShape *shape);
void pf_shape_unref(PfShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfShape, pf_shape_unref)

/* Leaves all later operations to OpenCASCADE, or stops doing so. Tests compare the two ways. */
void pf_kernel_set_plain(gboolean value);

/* Returns an empty array that owns the shapes put in it. */
GPtrArray *pf_shapes_new(void);

/* Takes the result of a call that may have failed, and returns whether it was a shape. */
static inline gboolean pf_shapes_add(GPtrArray *shapes, PfShape *shape)
{
    if (shape)
        g_ptr_array_add(shapes, shape);
    return shape != NULL;
}

/* Making shapes */

typedef enum {
    PF_CURVE_LINE,    /* from a to c */
    PF_CURVE_ARC,     /* from a through b, its middle, to c */
    PF_CURVE_ELLIPSE, /* closed: about a, with b and c the ends of two semi-axes */
} PfCurveKind;

typedef struct {
    PfCurveKind kind;
    PfVec a, b, c;
} PfCurve;

/* A region of @plane's XY. @outer and @hole are closed loops of PfCurves, which
 * @placement takes to the plane's own coordinates; @hole may be empty. */
PfShape *pf_shape_face(const PfFrame *plane, const PfFrame *placement, const GArray *outer,
                       const GArray *hole, GError **error);
PfShape *pf_shape_extrude(const PfShape *region, PfVec from, PfVec to, GError **error);
PfShape *pf_shape_revolve(const PfShape *region, PfVec origin, PfVec axis, double angle,
                          GError **error);
/* Takes a prism that runs along @direction, and leans its sides in by @angle from where they
 * cross the plane through @base. A negative angle leans them out. */
PfShape *pf_shape_taper(const PfShape *prism, PfVec base, PfVec direction, double angle,
                        GError **error);
/* Straight between regions of one face each, and on to @apex unless that is NULL. */
PfShape *pf_shape_loft(const GPtrArray *regions, const PfVec *apex, GError **error);
PfShape *pf_shape_transform(const PfShape *shape, const PfFrame *frame, GError **error);
/* Puts shapes that do not touch into one. */
PfShape *pf_shape_group(const GPtrArray *shapes, GError **error);
/* Returns the shape with every face marked as made by @step. */
PfShape *pf_shape_made_by(const PfShape *shape, int step, GError **error);

/* How a solid was swept, if it came straight from an extrusion or a revolution. */
typedef struct {
    PfShape *region; /* or NULL if it did not */
    PfVec from, to;  /* an extrusion's offsets, or a revolution's origin and axis */
    double angle;    /* of a revolution, or 0 */
    PfFrame motion;  /* that it has been taken through since */
} PfMaking;

/* Its region is owned by @shape. */
PfMaking pf_shape_making(const PfShape *shape);

/* Changing shapes */

typedef enum {
    PF_BOOLEAN_JOIN,
    PF_BOOLEAN_CUT,
    PF_BOOLEAN_INTERSECT,
} PfBoolean;

/* Faces that end up on one surface are merged. @tools may overlap each other. */
PfShape *pf_shape_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                          GCancellable *cancellable, GError **error);

typedef enum {
    PF_BLEND_FILLET,
    PF_BLEND_CHAMFER,
} PfBlend;

/* @edges and @open hold the ints that the lists below give as index. A blend runs on along edges
 * that continue its own smoothly. */
PfShape *pf_shape_blend(PfBlend kind, const PfShape *solid, const GArray *edges, double size,
                        GError **error);
/* A negative @thickness puts the wall inside. The new faces are made by @step. On success, @cavity
 * gets the space that the wall surrounds. */
PfShape *pf_shape_shell(const PfShape *solid, const GArray *open, double thickness, int step,
                        PfShape **cavity, GError **error);

/* Asking about shapes */

typedef struct {
    int index;
    PfBox box;
    gboolean planar;
    PfVec normal; /* outward, if planar */
} PfFaceInfo;

typedef struct {
    int index;
    int vertices[2];
    int faces[2]; /* their indices */
    PfBox box;
    gboolean straight;
    PfVec direction; /* if straight; if round, its axis */
    gboolean smooth; /* its faces are tangent */
    gboolean convex;
    gboolean round;  /* an arc or a circle */
    PfVec points[3]; /* its start, middle and end */
} PfEdgeInfo;

typedef struct {
    double volume;      /* mm³ */
    double area;        /* mm² */
    double gyration[3]; /* principal radii of gyration in mm, ascending */
    double size[3];     /* of the bounding box, in mm */
} PfMeasures;

/* The faces or edges that @step made, or all of them for a negative @step. An edge was made by
 * the step that first brought its two faces together. Seams are left out. */
GArray *pf_shape_faces(const PfShape *shape, int step, GError **error);
GArray *pf_shape_edges(const PfShape *shape, int step, GError **error);
/* Returns, for each face of @shape, whether it is of the blend that took @before to @after. */
gboolean *pf_shape_find_blended(const PfShape *shape, const PfShape *before, const PfShape *after);
GPtrArray *pf_shape_solids(const PfShape *shape, GError **error);
gboolean pf_shape_bounds(const PfShape *shape, PfBox *box, GError **error);
gboolean pf_shape_area(const PfShape *shape, double *area, GError **error);
gboolean pf_shape_volume(const PfShape *shape, double *volume, GError **error);
gboolean pf_shape_measure(const PfShape *shape, PfMeasures *measures, GError **error);
guint pf_shape_count_solids(const PfShape *shape);
gboolean pf_shape_is_empty(const PfShape *shape);
/* Whether it has a wall of zero thickness, or pieces that share only an edge, and @where. */
gboolean pf_shape_touches_itself(const PfShape *shape, PfVec *where);
/* Fails unless the shape is one or more closed solids. Faces are checked as they are made. */
gboolean pf_shape_check(const PfShape *shape, GError **error);
/* No triangle is further than @deflection from its face, or bends more than @radians. */
PfMesh *pf_shape_mesh(const PfShape *shape, double deflection, double radians, GError **error);

/* Returns "(x, y, z)", for a message. */
char *pf_point_format(PfVec point);

/* Files */

typedef struct {
    const char *name; /* of the product and its solids */
    gboolean ap242;   /* and not AP214 */
    gboolean inches;  /* and not mm */
} PfStepOptions;

GBytes *pf_shape_to_step(const PfShape *shape, const PfStepOptions *options, GError **error);
PfShape *pf_shape_from_step(GBytes *file, GError **error);
/* As OpenCASCADE's .brep text. */
GBytes *pf_shape_to_brep(const PfShape *shape, GError **error);

G_END_DECLS
