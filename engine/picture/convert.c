/* Prisms to a design and back. */
#include "engine/picture/convert.h"

#include "engine/import/boundary.h"
#include "engine/import/loops.h"

/* A sketch's axes may be this far from the world's. */
#define AXIS_MISFIT 1e-6

static PfFrame frame_of(int axis, double level)
{
    return (PfFrame){pf_prism_point(axis, 0, 0, level), pf_prism_point(axis, 1, 0, 0),
                     pf_prism_point(axis, 0, 1, 0), pf_vec_axis(axis)};
}

/* A boss is drawn at its end nearer the part's middle and a cut at its mouth, so that both follow
 * the face that they are on. */
static double sketch_level(const PfPrisms *prisms, int index)
{
    const PfPrism *prism = &prisms->prisms[index];
    PfPrisms earlier = *prisms;
    earlier.n_prisms = index;
    PfBox box = pf_prisms_bounds(&earlier);
    if (fabs(prism->from + prism->to) < PF_TOLERANCE)
        return 0;
    if (pf_box_is_empty(box))
        return fabs(prism->to) < PF_TOLERANCE ? prism->to : prism->from;
    double middle = pf_vec_dot(pf_vec_middle(box.min, box.max), pf_vec_axis(prism->axis));
    gboolean above = prism->from + prism->to > 2 * middle - PF_TOLERANCE;
    return above == !prism->cuts ? prism->from : prism->to;
}

static PfDesign *make_design(const PfPrisms *prisms, gboolean on_faces)
{
    PfDesign *design = pf_design_new();
    for (int i = 0; i < prisms->n_prisms; i++) {
        const PfPrism *prism = &prisms->prisms[i];
        double level = on_faces ? sketch_level(prisms, i) : prism->from;
        PfExtrusion extrusion = {.name = g_strdup_printf("Extrusion %d", i + 1),
                                 .frame = frame_of(prism->axis, level),
                                 .segments = pf_segments_new(),
                                 .from = prism->from - level,
                                 .to = prism->to - level,
                                 .new_body = i == 0,
                                 .mode = prism->cuts ? PF_MODE_CUT : PF_MODE_JOIN};
        for (int j = prism->first; j < prism->first + prism->count; j++) {
            PfStrokeCurve curve = pf_prisms_curve(prisms, j);
            PfSegment segment = {curve.from, curve.to, curve.centre, curve.radius, curve.sweep};
            g_array_append_val(extrusion.segments, segment);
        }
        g_array_append_val(design->extrusions, extrusion);
    }
    return design;
}

PfDesign *pf_prisms_design(const PfPrisms *prisms)
{
    return make_design(prisms, TRUE);
}

PfVectors *pf_prisms_vectors(const PfPrisms *prisms, gboolean revised, GError **error)
{
    /* The importer's tolerances are meant for parts of about this many mm. */
    const double size = 100;
    PfPrisms centred = *prisms;
    pf_prisms_normalise(&centred);
    pf_prisms_move(&centred, (PfVec){0}, size);
    g_autoptr(PfDesign) design = make_design(&centred, FALSE);
    return pf_design_vectors(design, revised, error);
}

PfPlan *pf_prisms_plan(const PfPrisms *prisms, const PfPartOptions *options, GError **error)
{
    g_autoptr(PfDesign) design = pf_prisms_design(prisms);
    return pf_design_plan(design, options, error);
}

/* The world axis that @way is along, or -1. */
static int axis_along(PfVec way)
{
    for (int axis = 0; axis < 3; axis++)
        if (pf_vec_length(pf_vec_cross(way, pf_vec_axis(axis))) < AXIS_MISFIT)
            return axis;
    return -1;
}

gboolean pf_prisms_add_loop(PfPrisms *prisms, const PfSegment *loop, guint n)
{
    if (n == 1)
        return pf_prisms_add_stroke(
            prisms, (PfStroke){loop->centre.x, loop->centre.y, .radius = loop->radius});
    gboolean fits = TRUE;
    for (guint i = 0; fits && i < n; i++)
        fits = pf_prisms_add_stroke(
            prisms, (PfStroke){loop[i].to.x, loop[i].to.y, loop[i].sweep, .first = i == 0});
    return fits;
}

static gboolean add_extrusion(PfPrisms *prisms, const PfExtrusion *extrusion)
{
    int axis = axis_along(extrusion->frame.z);
    if (axis < 0 || extrusion->mode == PF_MODE_INTERSECT)
        return FALSE;
    g_autoptr(GArray) boundary = pf_boundary_find(extrusion->segments);
    g_autoptr(GArray) loops = pf_loops_find(boundary, NULL);
    if (!loops || !loops->len || pf_boundary_is_covered(boundary, extrusion->segments))
        return FALSE;
    PfFrame own = frame_of(axis, 0), back = pf_frame_invert(&own);
    PfFrame change = pf_frame_compose(&back, &extrusion->frame);
    double a = change.origin.z + round(change.z.z) * extrusion->from,
           b = change.origin.z + round(change.z.z) * extrusion->to;
    gboolean fits =
        pf_prisms_add(prisms, axis, fmin(a, b), fmax(a, b), extrusion->mode == PF_MODE_CUT);
    for (guint i = 0; fits && i < loops->len; i++) {
        GArray *loop = g_array_index(loops, PfSketchLoop, i).segments;
        pf_segments_move(loop, 0, &change);
        fits = pf_prisms_add_loop(prisms, pf_segment_at(loop, 0), loop->len);
    }
    return fits;
}

gboolean pf_design_prisms(const PfDesign *design, PfPrisms *prisms)
{
    prisms->n_prisms = prisms->n_strokes = 0;
    for (guint i = 0; i < design->extrusions->len; i++) {
        const PfExtrusion *extrusion = &g_array_index(design->extrusions, PfExtrusion, i);
        gboolean acts = extrusion->segments->len &&
                        extrusion->to - extrusion->from > PF_IMPORT_GAP &&
                        (prisms->n_prisms || extrusion->mode == PF_MODE_JOIN);
        if (acts &&
            (pf_boundary_is_crowded(extrusion->segments) || !add_extrusion(prisms, extrusion)))
            return FALSE;
    }
    return prisms->n_prisms > 0;
}
