/* Takes out the vertices that only divide one line or circle. */
#include "engine/brep/meet.h"
#include "engine/direct/fragments.h"

typedef struct {
    const PfEdge *before, *after; /* at the first corner seen here */
    guint n_corners;
    gboolean needed;
} Junction;

typedef struct {
    PfOverlay *overlay;
    GHashTable *junctions; /* by vertex */
    GHashTable *fused;     /* by the edge that a run ends with, the edge for all of it */
} Fuse;

static gboolean runs_on(const PfSurface *surface, const PfUse *before, const PfUse *after)
{
    const PfTrack *a = &before->edge->track, *b = &after->edge->track;
    PfVec points[2];
    gboolean unsure = FALSE;
    return before->edge != after->edge && a->kind == b->kind && pf_track_is_simple(a) &&
           pf_tracks_meet(a, b, points, &unsure) == PF_MEET_SAME &&
           !pf_surface_at_pole(surface, pf_use_vertex(after, 0)->point);
}

static void list_corners(Fuse *fuse, const PfSurface *surface, const PfLoop *loop)
{
    for (guint i = 0; i < loop->n_uses; i++) {
        const PfUse *before = &loop->uses[i], *after = &loop->uses[(i + 1) % loop->n_uses];
        Junction *junction = g_hash_table_lookup(fuse->junctions, pf_use_vertex(after, 0));
        if (junction) {
            junction->needed |= junction->before != after->edge || junction->after != before->edge;
        } else {
            junction = pf_arena_new0(fuse->overlay->arena, Junction, 1);
            *junction = (Junction){before->edge, after->edge};
            g_hash_table_insert(fuse->junctions, pf_use_vertex(after, 0), junction);
        }
        junction->n_corners++;
        junction->needed = junction->needed || !runs_on(surface, before, after);
    }
}

static gboolean can_go(const Fuse *fuse, const PfUse *after)
{
    const Junction *junction = g_hash_table_lookup(fuse->junctions, pf_use_vertex(after, 0));
    return junction->n_corners == 2 && !junction->needed;
}

/* One use for the run of @n from @loop's @first. The face on the other side comes the other way. */
static PfUse fuse_run(Fuse *fuse, const PfLoop *loop, guint first, guint n)
{
    const PfUse *start = &loop->uses[first % loop->n_uses],
                *end = &loop->uses[(first + n - 1) % loop->n_uses];
    if (n == 1)
        return *start;
    PfEdge *edge = g_hash_table_lookup(fuse->fused, start->edge);
    if (edge)
        return (PfUse){edge, TRUE};
    PfVertex *from = pf_use_vertex(start, 0), *to = pf_use_vertex(end, 1);
    const PfTrack *old = &start->edge->track;
    PfTrack track =
        old->kind == PF_TRACK_LINE
            ? pf_track_line(from->point, to->point)
            : pf_track_arc(old->origin, pf_vec_scale(pf_track_axis(old), start->reversed ? -1 : 1),
                           from->point, to->point);
    edge = pf_edge_new(fuse->overlay->arena, &track, from, to);
    g_hash_table_insert(fuse->fused, end->edge, edge);
    g_hash_table_add(fuse->overlay->pieces, edge);
    return (PfUse){edge};
}

static PfLoop *fuse_loop(Fuse *fuse, PfLoop *loop)
{
    guint n = loop->n_uses, start = 0, n_fused = 0;
    while (start + 1 < n && can_go(fuse, &loop->uses[start]))
        start++;
    /* A whole circle keeps one vertex. */
    ((Junction *)g_hash_table_lookup(fuse->junctions, pf_use_vertex(&loop->uses[start], 0)))
        ->needed = TRUE;
    PfUse *uses = pf_arena_new0(fuse->overlay->arena, PfUse, n);
    for (guint i = start, length; i < start + n; i += length) {
        for (length = 1; can_go(fuse, &loop->uses[(i + length) % n]);)
            length++;
        uses[n_fused++] = fuse_run(fuse, loop, i, length);
    }
    return n_fused == n ? loop : pf_loop_new(fuse->overlay->arena, uses, n_fused);
}

void pf_overlay_fuse(PfOverlay *overlay, GPtrArray *faces)
{
    g_autoptr(GHashTable) junctions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) fused = g_hash_table_new(NULL, NULL);
    Fuse fuse = {overlay, junctions, fused};
    for (guint i = 0; i < faces->len; i++) {
        const PfFace *face = faces->pdata[i];
        for (guint j = 0; j < face->loops->len; j++)
            if (pf_overlay_has_piece(overlay, pf_face_loop(face, j)))
                list_corners(&fuse, &face->surface, pf_face_loop(face, j));
    }
    for (guint i = 0; i < faces->len; i++) {
        const PfFace *face = faces->pdata[i];
        PfLoop **loops = pf_arena_new0(overlay->arena, PfLoop *, face->loops->len);
        gboolean changed = FALSE;
        for (guint j = 0; j < face->loops->len; j++) {
            PfLoop *loop = pf_face_loop(face, j);
            loops[j] = pf_overlay_has_piece(overlay, loop) ? fuse_loop(&fuse, loop) : loop;
            changed |= loops[j] != loop;
        }
        if (changed)
            faces->pdata[i] =
                pf_face_new(overlay->arena, &face->surface, loops, face->loops->len, face->origins);
    }
}
