/* Finds the faces and edges that a plan names. */
#pragma once

#include "engine/build/run.h"

/* The feature of the step that @reference names, or NULL for the whole part. */
const PfFeature *pf_select_feature(const PfRun *run, const PfReference *reference);
/* Whether @pick turns with the feature's tools. */
gboolean pf_select_turns(const PfFeature *feature, PfPick pick);
/* Whether @pick is an end of a sweep, which may point any way. */
gboolean pf_select_is_swept(const PfFeature *feature, PfPick pick);

/* Returns the solids that @step added or removed, or the whole part. */
GPtrArray *pf_select_tools(const PfRun *run, int step, GError **error);
/* Returns a PfSite for each piece of the step that @face names. */
GArray *pf_select_sites(const PfRun *run, const PfArgument *face, GError **error);
/* The one plane that @face names: the way that it points from its step, and how far that way. */
gboolean pf_select_plane(const PfRun *run, const PfArgument *face, PfVec *normal, double *level,
                         GError **error);
/* The bounds of what @step made, or of the whole part, as they would be without @turn. */
gboolean pf_select_bounds(const PfRun *run, int step, const PfFrame *turn, PfBox *box,
                          GError **error);

/* Returns a PfEdgeInfo for each edge that @name means, smooth ones included. */
GArray *pf_select_all_edges(const PfRun *run, const PfArgument *name, GError **error);
/* Of an arc or a circle. */
PfVec pf_edge_centre(const PfEdgeInfo *edge);
/* Returns @edge with its points taken through @motion. */
PfEdgeInfo pf_edge_move(PfEdgeInfo edge, const PfFrame *motion);

/* What the shapes on @sheet are placed by, with @edges as its four edges. */
PfGuide pf_sheet_guide(const PfRun *run, const PfSheet *sheet, PfBox edges);

/* These add the kernel's indices in the part so far to @indices, and fail if there are none. */
gboolean pf_select_faces(const PfRun *run, const PfArgument *face, GArray *indices, GError **error);
gboolean pf_select_edges(const PfRun *run, const PfArgument *name, GArray *indices, GError **error);

/* Adds @index unless it is there already. */
void pf_indices_add(GArray *indices, int index);

/* Before any turn: the way that a step went, or up for the whole part. */
PfVec pf_select_axis(const PfRun *run, const PfReference *reference);
/* The way that @pick points: one of the six sides, or the start or end of the step. */
PfVec pf_select_direction(const PfRun *run, const PfReference *reference, PfPick pick);

/* These record what @name chose among. @field is the bounds of it all, @chosen is part of @all in
 * the same order, and @faces are those of one piece. */
void pf_select_note(const PfRun *run, const PfArgument *name, PfCandidateKind kind, gboolean chosen,
                    PfBox box, PfBox field);
void pf_select_note_edges(const PfRun *run, const PfArgument *name, const GArray *all,
                          const GArray *chosen);
void pf_select_note_faces(const PfRun *run, const PfArgument *name, const GArray *faces,
                          PfVec direction, PfBox bounds);
void pf_select_note_pieces(const PfRun *run, const PfArgument *name, guint n_pieces);
