/* Links between a part's plan and its solid: where a parameter shows, and what a face is called. */
#pragma once

#include "engine/build/part.h"

G_BEGIN_DECLS

#define PF_MAX_DIMENSION_PLACES 16

typedef enum {
    PF_DIMENSION_NOTE, /* no distance on the part is the value; both ends are on its feature */
    PF_DIMENSION_LINEAR,
    PF_DIMENSION_DIAMETER,
    PF_DIMENSION_RADIUS, /* from the centre */
} PfDimensionKind;

typedef struct {
    PfVec ends[2];
    PfVec way;  /* along which the ends are the value apart */
    PfVec axis; /* of a diameter's or a radius's circle */
    /* Where an end is the centre of a circle round @way, its radius: the rim will do as well. */
    double girths[2];
} PfDimensionPlace;

typedef struct {
    PfDimensionKind kind;
    int step; /* the first that the parameter changes */
    guint n_places;
    PfDimensionPlace places[PF_MAX_DIMENSION_PLACES]; /* equally good */
} PfDimension;

/* Fails if the parameter changes nothing. */
gboolean pf_part_dimension(const PfPart *part, const char *parameter, GCancellable *cancellable,
                           PfDimension *dimension, GError **error);

typedef struct {
    char *name;
    GArray *indices; /* int, as in PfElement: the faces or the sharp edges that it finds */
    PfFrame sketch;  /* of a face: where a sketch on it is */
} PfNaming;

/* Returns the name that finds @element with the fewest others. Round faces have none. */
PfNaming *pf_part_name_element(const PfPart *part, const PfElement *element,
                               GCancellable *cancellable, GError **error);
void pf_naming_free(PfNaming *naming);

G_END_DECLS
