/* Lists what each name chose among, for rivals.c to compare across an edit. */
#include "engine/build/select.h"

/* Faces that face one way are told apart mainly by where they are across it. */
#define LEVEL_WEIGHT 0.1

static PfVec fraction_of(PfBox field, PfVec point)
{
    PfVec size = pf_vec_sub(field.max, field.min), offset = pf_vec_sub(point, field.min);
    return (PfVec){size.x > PF_TOLERANCE ? offset.x / size.x : 0,
                   size.y > PF_TOLERANCE ? offset.y / size.y : 0,
                   size.z > PF_TOLERANCE ? offset.z / size.z : 0};
}

void pf_select_note(const PfRun *run, const PfArgument *name, PfCandidateKind kind, gboolean chosen,
                    PfBox box, PfBox field)
{
    /* An export names a face outside any step. */
    if (!run->step)
        return;
    PfCandidate candidate = {run->step->index,
                             0,
                             name - pf_command_arguments(run->command).next,
                             kind,
                             chosen,
                             {fraction_of(field, box.min), fraction_of(field, box.max)}};
    g_ptr_array_find(run->step->commands, run->command, &candidate.command);
    /* A command is read again for each sheet, and a name's candidates must stay together. */
    GArray *all = run->stage->candidates;
    guint place = all->len;
    while (place && g_array_index(all, PfCandidate, place - 1).command == candidate.command &&
           g_array_index(all, PfCandidate, place - 1).argument > candidate.argument)
        place--;
    g_array_insert_val(all, place, candidate);
}

void pf_select_note_edges(const PfRun *run, const PfArgument *name, const GArray *all,
                          const GArray *chosen)
{
    const PfEdgeInfo *edges = (const PfEdgeInfo *)all->data;
    PfBox field = pf_box_empty();
    for (guint i = 0; i < all->len; i++)
        field = pf_box_union(field, edges[i].box);
    for (guint i = 0, next = 0; i < all->len; i++) {
        gboolean is_chosen =
            next < chosen->len && g_array_index(chosen, PfEdgeInfo, next).index == edges[i].index;
        next += is_chosen;
        pf_select_note(run, name, edges[i].straight ? PF_CANDIDATE_LINE : PF_CANDIDATE_CURVE,
                       is_chosen, edges[i].box, field);
    }
}

void pf_select_note_faces(const PfRun *run, const PfArgument *name, const GArray *faces,
                          PfVec direction, PfBox bounds)
{
    double level = pf_box_far(bounds, direction), depth = level - pf_box_near(bounds, direction);
    PfBox field = pf_box_add(
        bounds,
        pf_vec_along(bounds.max, pf_vec(fabs(direction.x), fabs(direction.y), fabs(direction.z)),
                     depth / LEVEL_WEIGHT));
    gboolean any_flat = FALSE;
    for (guint i = 0; i < faces->len; i++) {
        const PfFaceInfo *face = &g_array_index(faces, PfFaceInfo, i);
        gboolean chosen = pf_box_far(face->box, direction) > level - PF_TOLERANCE;
        if (face->planar && pf_vec_same(face->normal, direction)) {
            pf_select_note(run, name, PF_CANDIDATE_FLAT_FACE, chosen, face->box, field);
            any_flat |= chosen;
        }
    }
    pf_select_note(run, name, PF_CANDIDATE_ROUND_SIDE, !any_flat, bounds, bounds);
}

void pf_select_note_pieces(const PfRun *run, const PfArgument *name, guint n_pieces)
{
    const GArray *copies = ((PfStage *)run->stages->pdata[name->reference.step])->copies;
    PfVec counts = {n_pieces};
    for (guint i = 0; i < copies->len; i++)
        counts.y += g_array_index(copies, guint, i);
    if (counts.y > 1)
        pf_select_note(run, name, PF_CANDIDATE_PIECES, FALSE, (PfBox){counts, counts},
                       (PfBox){{0}, {1, 1, 1}});
}

GBytes *pf_stages_candidates(const GPtrArray *stages)
{
    GByteArray *bytes = g_byte_array_new();
    for (guint i = 0; i < stages->len; i++) {
        const GArray *own = ((PfStage *)stages->pdata[i])->candidates;
        g_byte_array_append(bytes, (const guint8 *)own->data, own->len * sizeof(PfCandidate));
    }
    return g_byte_array_free_to_bytes(bytes);
}
