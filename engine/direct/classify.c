/* Finds whether each fragment of one solid is inside the other. Where the two share an edge, the
 * angles round it tell; that spreads to the fragments beyond, and a ray settles the rest. */
#include "engine/brep/meet.h"
#include "engine/brep/tree.h"
#include "engine/direct/fragments.h"

/* Faces at an edge bend alike if their curvatures are within this, in 1/mm. */
#define SAME_CURVATURE 1e-9

/* A fragment, where it leaves an edge. */
typedef struct {
    guint fragment;
    gboolean reversed;
    PfVec normal, inward;
} Wing;

typedef struct {
    const PfEdge *edge;
    guint n_wings[2];
    Wing wings[2][2]; /* by side */
} Hinge;

static PfFragment *fragment_at(const PfOverlay *overlay, guint i)
{
    return &g_array_index(overlay->fragments, PfFragment, i);
}

/* Only what is near the other solid can be in it. */
static gboolean list_hinges(PfOverlay *overlay, GPtrArray *hinges)
{
    g_autoptr(GHashTable) by_edge = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < overlay->fragments->len; i++) {
        PfFragment *fragment = fragment_at(overlay, i);
        const PfBox *other = &overlay->solids[!fragment->side]->box;
        if (!pf_boxes_touch(&fragment->face->box, other)) {
            fragment->place = PF_PLACE_OUTSIDE;
            continue;
        }
        PF_FOR_EACH_USE (use, fragment->face) {
            if (!pf_boxes_touch(&use->edge->box, other)) {
                fragment->place = PF_PLACE_OUTSIDE;
                continue;
            }
            Hinge *hinge = g_hash_table_lookup(by_edge, use->edge);
            if (!hinge) {
                hinge = pf_arena_new0(overlay->arena, Hinge, 1);
                hinge->edge = use->edge;
                g_hash_table_insert(by_edge, use->edge, hinge);
                g_ptr_array_add(hinges, hinge);
            }
            if (hinge->n_wings[fragment->side] == 2)
                return FALSE;
            hinge->wings[fragment->side][hinge->n_wings[fragment->side]++] =
                (Wing){i, use->reversed};
        }
    }
    return TRUE;
}

/* @wing and @other leave @point the same way. */
static PfPlace place_by_bend(const PfOverlay *overlay, const Wing *wing, const Wing *other,
                             PfVec point)
{
    const PfSurface *a = &fragment_at(overlay, wing->fragment)->face->surface,
                    *b = &fragment_at(overlay, other->fragment)->face->surface;
    double agreement = pf_vec_dot(wing->normal, other->normal);
    double lift = agreement * pf_surface_curvature(a, point, wing->inward) -
                  pf_surface_curvature(b, point, other->inward);
    PfTrack tracks[2];
    gboolean unsure = FALSE;
    if (pf_surfaces_meet(a, b, point, tracks, &unsure) == PF_MEET_SAME)
        return agreement > 0 ? PF_PLACE_ALONG : PF_PLACE_AGAINST;
    return unsure || fabs(lift) < SAME_CURVATURE ? PF_PLACE_UNKNOWN
           : lift > 0                            ? PF_PLACE_OUTSIDE
                                                 : PF_PLACE_INSIDE;
}

static gboolean settle(PfFragment *fragment, PfPlace place)
{
    if (!fragment->place)
        fragment->place = place;
    return place && fragment->place == place;
}

/* The other solid's edge is a cusp: a sliver of material, or of air, between two tangent faces. */
static PfPlace place_by_cusp(const PfOverlay *overlay, const Wing *wing, const Wing others[2],
                             PfVec point)
{
    PfPlace between = place_by_bend(overlay, &others[1], &others[0], point);
    PfPlace beyond = between == PF_PLACE_INSIDE ? PF_PLACE_OUTSIDE : PF_PLACE_INSIDE;
    if (between != PF_PLACE_INSIDE && between != PF_PLACE_OUTSIDE)
        return PF_PLACE_UNKNOWN;
    if (pf_distance(wing->inward, others->inward) > PF_CLEAR_ANGLE)
        return beyond;
    PfPlace first = place_by_bend(overlay, wing, &others[0], point),
            second = place_by_bend(overlay, wing, &others[1], point);
    return first >= PF_PLACE_ALONG || (second < PF_PLACE_ALONG && second == between) ? first
                                                                                     : second;
}

static PfPlace place_wing(const PfOverlay *overlay, const Wing *wing, const Wing others[2],
                          PfVec point)
{
    const Wing *nearest = &others[pf_distance(wing->inward, others[1].inward) <
                                  pf_distance(wing->inward, others[0].inward)];
    if (pf_distance(others[0].inward, others[1].inward) < PF_CLEAR_ANGLE)
        return place_by_cusp(overlay, wing, others, point);
    if (pf_distance(wing->inward, nearest->inward) > PF_CLEAR_ANGLE)
        return pf_vec_dot(wing->inward, nearest->normal) > 0 ? PF_PLACE_OUTSIDE : PF_PLACE_INSIDE;
    PfPlace place = place_by_bend(overlay, wing, nearest, point);
    if (place >= PF_PLACE_ALONG)
        fragment_at(overlay, wing->fragment)->partner =
            fragment_at(overlay, nearest->fragment)->face;
    return place;
}

static gboolean place_round(PfOverlay *overlay, Hinge *hinge)
{
    if (hinge->n_wings[0] != 2 || hinge->n_wings[1] != 2)
        return FALSE;
    const PfTrack *track = &hinge->edge->track;
    PfVec point = pf_track_middle(track),
          along = pf_track_direction(track, (track->from + track->to) / 2);
    for (int i = 0; i < 4; i++) {
        Wing *wing = &hinge->wings[i / 2][i % 2];
        wing->normal =
            pf_surface_normal(&fragment_at(overlay, wing->fragment)->face->surface, point);
        wing->inward = pf_vec_scale(pf_vec_cross(wing->normal, along), wing->reversed ? -1 : 1);
    }
    for (int i = 0; i < 4; i++) {
        const Wing *wing = &hinge->wings[i / 2][i % 2];
        if (!settle(fragment_at(overlay, wing->fragment),
                    place_wing(overlay, wing, hinge->wings[!(i / 2)], point)))
            return FALSE;
    }
    return TRUE;
}

static gboolean spread_places(PfOverlay *overlay, guint *parents)
{
    guint n = overlay->fragments->len;
    for (guint i = 0; i < n; i++)
        if (fragment_at(overlay, i)->place &&
            !settle(fragment_at(overlay, pf_set_find(parents, i)), fragment_at(overlay, i)->place))
            return FALSE;
    PfTree *trees[2] = {NULL};
    gboolean known = TRUE;
    for (guint i = 0; i < n && known; i++) {
        PfFragment *fragment = fragment_at(overlay, i);
        int other = !fragment->side;
        fragment->place = fragment_at(overlay, pf_set_find(parents, i))->place;
        if (fragment->place)
            continue;
        if (!trees[other])
            trees[other] = pf_tree_of_faces(overlay->solids[other]->faces);
        fragment->place =
            pf_solid_place(overlay->solids[other], trees[other],
                           pf_track_middle(&pf_face_loop(fragment->face, 0)->uses[0].edge->track));
        known = fragment->place != PF_PLACE_UNKNOWN;
    }
    g_clear_pointer(&trees[0], pf_tree_free);
    g_clear_pointer(&trees[1], pf_tree_free);
    return known;
}

gboolean pf_overlay_classify(PfOverlay *overlay)
{
    g_autoptr(GPtrArray) hinges = g_ptr_array_new();
    g_autofree guint *parents = pf_sets_new(overlay->fragments->len);
    if (!list_hinges(overlay, hinges))
        return FALSE;
    for (guint i = 0; i < hinges->len; i++) {
        Hinge *hinge = hinges->pdata[i];
        int side = !hinge->n_wings[0];
        if (hinge->n_wings[0] && hinge->n_wings[1]) {
            if (!place_round(overlay, hinge))
                return FALSE;
        } else if (hinge->n_wings[side] == 2) {
            pf_set_unite(parents, hinge->wings[side][0].fragment, hinge->wings[side][1].fragment);
        }
    }
    return spread_places(overlay, parents);
}
