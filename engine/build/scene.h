/* A solid as the model sees it: a graph of faces and edges, and the names that pick them out. */
#pragma once

#include "engine/build/part.h"
#include "engine/plan/reference.h"

/* Each face and edge is this many features, from -127 to 127. */
#define PF_SCENE_FEATURES 20

/* The elements are the faces and then the edges. */
typedef struct {
    guint n_faces, n_elements;
    const gint8 *features; /* [n_elements, PF_SCENE_FEATURES] */
    const guint32 *sides;  /* [edges, 2]: the faces that meet at each edge */
    GVariant *value;       /* holds the arrays */
    float *embeddings;     /* of the elements, once the model has worked them out */
} PfScene;

PfScene *pf_scene_new(const PfPart *part, GCancellable *cancellable, GError **error);
PfScene *pf_scene_ref(PfScene *scene);
void pf_scene_unref(PfScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfScene, pf_scene_unref)

/* Returns the faces that step number @step made, or all for PF_WHOLE_PART, as type "au". */
GVariant *pf_scene_faces(const PfScene *scene, int step);

/* Returns the names of the faces or edges of the step called @step that find something, the
 * simplest first. Each is of type "(sayau)": what follows the step's name, its PfPicks, and its
 * elements. *@index is the one that means what @wanted does, or -1. */
GVariant *pf_part_names(const PfPart *part, const char *step, PfReferenceKind kind,
                        const char *wanted, int *index, GError **error);
