/* Lists changes where a guess and its pictures disagree, and ranks them at a glance. */
#include "engine/picture/fit/changes.h"

enum {
    MOST_FACES = 14,
    MOST_LEVELS = 6,
    MOST_LOOSENED = 8
};

#define FURTHEST_SLIDE 1.0
#define UNDER 1e-3       /* how far below a face its material is looked for */
#define LEAST_MISSED 8.0 /* pixels of a contour or a stroke that make it worth a change */
#define HOPE 0.12 /* the share of a stroke's missed length that freeing it is taken to gain */

typedef struct {
    PfFitter *fitter;
    const PfSeenFaces *seen;
    const PfGuess *guess;
    PfBulk bulk;
    PfSizes sizes;
    double cost; /* of the guess, at a glance */
    GArray *changes;
} Lister;

typedef struct {
    int index;
    double missed;
} Suspect;

static int by_missed(gconstpointer a, gconstpointer b)
{
    return pf_order(((const Suspect *)b)->missed, ((const Suspect *)a)->missed);
}

static int by_promise(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfChange *)a)->promise, ((const PfChange *)b)->promise);
}

static void weigh(Lister *lister, PfChange change)
{
    PfGuess changed = *lister->guess;
    if (!pf_change_apply(&change, lister->seen, &changed))
        return;
    change.promise = pf_fit_glance(lister->fitter, &changed) - lister->cost;
    if (isfinite(change.promise) && change.promise != 0) /* or else it changes nothing */
        g_array_append_val(lister->changes, change);
}

static void suspect(GArray *suspects, int index, double missed)
{
    if (missed > LEAST_MISSED)
        g_array_append_vals(suspects, &(Suspect){index, missed}, 1);
}

static GArray *worst_of(GArray *suspects, guint most)
{
    g_array_sort(suspects, by_missed);
    return g_array_set_size(suspects, MIN(suspects->len, most));
}

/* The seen faces whose contours pass the most marks that the guess does not explain. */
static GArray *suspect_faces(const Lister *lister)
{
    GArray *suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    for (int view = 0; view < lister->fitter->n_views; view++) {
        const PfMatch *match = &lister->fitter->matches[view];
        g_autoptr(PfGrey) dots = pf_grey_new(match->evidence->lines->side);
        for (guint i = 0; i < match->of_marks->len; i++) {
            const PfMark *mark = &g_array_index(match->evidence->marks, PfMark, i);
            int x = CLAMP(mark->x, 0, dots->side - 1), y = CLAMP(mark->y, 0, dots->side - 1);
            dots->values[y * dots->side + x] =
                !pf_match_is_met(match, g_array_index(match->of_marks, PfNearest, i));
        }
        g_autoptr(PfGrey) missed = pf_grey_spread(dots, 2);
        for (guint i = 0; i < lister->seen->faces->len; i++) {
            const PfSeenFace *face = &g_array_index(lister->seen->faces, PfSeenFace, i);
            const GArray *points = face->contour->points;
            double sum = 0;
            for (guint k = 0; face->view == view && k < points->len; k++)
                sum += pf_grey_at(missed, g_array_index(points, PfVec, k).x,
                                  g_array_index(points, PfVec, k).y);
            suspect(suspects, i, sum * sqrt(sum / points->len));
        }
    }
    return worst_of(suspects, MOST_FACES);
}

/* The levels, as themselves, and the strokes, as their first slots, whose edges miss their marks.
 */
static GArray *suspect_slots(const Lister *lister)
{
    double missed[PF_N_SLOTS] = {0};
    for (const PfMatch *match = lister->fitter->matches;
         match < lister->fitter->matches + lister->fitter->n_views; match++)
        for (guint i = 0; i < match->pieces->len; i++) {
            const PfWirePiece *piece = &g_array_index(match->pieces, PfWirePiece, i);
            double square = g_array_index(match->of_pieces, PfNearest, i).square;
            for (int side = 0; side < 2 && piece->sides[side].n_slots; side++)
                missed[piece->sides[side].slots[0]] +=
                    piece->length * pf_match_piece_weight(match, piece) * square /
                    (square + 4 * match->evidence->blur);
        }
    GArray *suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    for (int slot = 0; slot < PF_N_SLOTS; slot++)
        suspect(suspects, slot, missed[slot]);
    return worst_of(suspects, MOST_LOOSENED);
}

/* Puts in @levels the sizes along @axis at which the guess has a flat face. Returns how many. */
static int find_levels(const Lister *lister, int axis, const PfSize **levels)
{
    int n = 0;
    for (int i = 0; i < lister->sizes.n_sizes && n < MOST_LEVELS; i++)
        if ((int)lister->sizes.sizes[i].lane == axis && lister->sizes.sizes[i].flat)
            levels[n++] = &lister->sizes.sizes[i];
    return n;
}

/* Whether the guess has material at @probe along the axis, in line with @face at @level. */
static gboolean is_solid_by(const Lister *lister, const PfSeenFace *face, double level,
                            double probe)
{
    PfStroke strokes[PF_TRACING_STROKES];
    pf_tracing_place(&face->tracing, &lister->guess->lenses[face->view], level, strokes);
    for (int i = 0, n = face->tracing.n_strokes; i < n; i++) {
        const PfStroke *a = &strokes[i], *b = &strokes[(i + n / 2) % n];
        PfVec inside =
            pf_prism_point(face->tracing.axis, 0.85 * a->x + 0.15 * b->x + 0.8 * a->radius,
                           0.85 * a->y + 0.15 * b->y, probe);
        if (pf_bulk_contains(&lister->bulk, inside))
            return TRUE;
    }
    return FALSE;
}

static void weigh_prism(Lister *lister, PfChangeKind kind, const PfSeenFace *face, PfLevel level,
                        PfLevel other)
{
    gboolean outer = face->contour->area > 0;
    weigh(lister, (PfChange){kind, 0, face, level, other, outer});
}

/* @face may be the top of a boss on @on, the mouth of a pocket in it, the floor of a step down from
 * it, or more of it. */
static void weigh_on_level(Lister *lister, const PfSeenFace *face, const PfSize *on,
                           const PfSize **levels, int n_levels)
{
    double front = face->front, per_pixel = front / lister->guess->lenses[face->view].scale;
    double under = on->value - front * UNDER;
    gboolean outer = face->contour->area > 0, mouth = is_solid_by(lister, face, on->value, under);
    PfLevel here = {on->slot};
    for (int i = 0; i < face->n_echoes[0]; i++) {
        double depth = face->echoes[0][i] * per_pixel;
        if (outer && is_solid_by(lister, face, on->value + depth, under))
            weigh_prism(lister, PF_CHANGE_JOIN, face, (PfLevel){on->slot, depth}, here);
        if (mouth)
            weigh_prism(lister, PF_CHANGE_CUT, face, here, (PfLevel){on->slot, -depth});
        if (outer && !i)
            weigh_prism(lister, PF_CHANGE_JOIN, face, here, (PfLevel){on->slot, -depth});
    }
    for (int i = 0; outer && i < face->n_echoes[1]; i++) {
        double depth = face->echoes[1][i] * per_pixel;
        if (is_solid_by(lister, face, on->value - depth, under))
            weigh_prism(lister, PF_CHANGE_CUT, face, (PfLevel){on->slot, -depth}, here);
    }
    for (int i = 0; i < n_levels; i++) {
        gboolean behind = front * levels[i]->value < front * on->value;
        if (behind && outer)
            weigh_prism(lister, PF_CHANGE_JOIN, face, here, (PfLevel){levels[i]->slot});
        if (behind && mouth)
            weigh_prism(lister, PF_CHANGE_CUT, face, here, (PfLevel){levels[i]->slot});
    }
}

static void weigh_face(Lister *lister, const PfSeenFace *face)
{
    for (int p = 0; p < lister->guess->prisms.n_prisms; p++) {
        weigh(lister, (PfChange){PF_CHANGE_ADD_LOOP, p, face});
        weigh(lister, (PfChange){PF_CHANGE_REDRAW, p, face});
    }
    const PfSize *levels[MOST_LEVELS];
    for (int i = 0, n = find_levels(lister, face->tracing.axis, levels); i < n; i++)
        weigh_on_level(lister, face, levels[i], levels, n);
}

/* These change nothing until the guess is fitted again, so a glance cannot rank them. */
static void hope_for(Lister *lister, const Suspect *suspect)
{
    const PfPrisms *prisms = &lister->guess->prisms;
    double promise = -HOPE * suspect->missed;
    int stroke = (suspect->index - pf_stroke_slot(0, 0)) / 3, first = stroke;
    if (suspect->index < pf_stroke_slot(0, 0)) {
        g_array_append_vals(lister->changes,
                            &(PfChange){PF_CHANGE_FREE_LEVEL, suspect->index, .promise = promise},
                            1);
        return;
    }
    while (!prisms->strokes[first].first)
        first--;
    PfChange changes[] = {
        {PF_CHANGE_FREE_LOOP, first, .promise = promise},
        {PF_CHANGE_FREE_CORNER, stroke, .promise = 0.8 * promise},
        {PF_CHANGE_FREE_CORNER, pf_prisms_before(prisms, stroke), .promise = 0.7 * promise},
        {PF_CHANGE_BEND, stroke, .promise = 0.6 * promise},
        {PF_CHANGE_SPLIT, stroke, .promise = 0.5 * promise},
    };
    g_array_append_vals(lister->changes, changes,
                        first + 1 == pf_prisms_loop_end(prisms, first) ? 1 : G_N_ELEMENTS(changes));
}

/* One picture does not say how far away a body is, so it is tried against each face behind it. */
static void weigh_slides(Lister *lister, int index)
{
    const PfPrisms *prisms = &lister->guess->prisms;
    const PfBox *own = &lister->bulk.boxes[index];
    int along = prisms->prisms[index].axis;
    PfBox box = {pf_prism_point(along, own->min.x, own->min.y, own->min.z),
                 pf_prism_point(along, own->max.x, own->max.y, own->max.z)};
    PfVec toward = pf_lens_frame(&lister->guess->lenses[0]).z;
    gboolean holed = index + 1 < prisms->n_prisms && prisms->prisms[index + 1].cuts;
    for (int axis = 0; axis < 3; axis++) {
        double rate = pf_vec_dot(toward, pf_vec_axis(axis)), front = copysign(1, rate);
        double back = front * pf_box_near(box, pf_vec_scale(pf_vec_axis(axis), front));
        const PfSize *levels[MOST_LEVELS];
        for (int i = (1 + holed) * find_levels(lister, axis, levels); i--;) {
            double distance = (levels[i >> holed]->value - back) / rate;
            if (distance != 0 && fabs(distance) < FURTHEST_SLIDE)
                weigh(lister, (PfChange){PF_CHANGE_SLIDE, index, .with_holes = i & holed,
                                         .shift = pf_vec_scale(toward, distance)});
        }
    }
}

static void weigh_simpler(Lister *lister)
{
    const PfPrisms *prisms = &lister->guess->prisms;
    for (int pixels = 1; pixels < 4; pixels += 2)
        weigh(lister, (PfChange){PF_CHANGE_TIE, pixels});
    for (int p = 0; p < prisms->n_prisms; p++) {
        weigh(lister, (PfChange){PF_CHANGE_DROP_PRISM, p});
        if (prisms->n_prisms > 1 && !prisms->prisms[p].cuts && lister->fitter->n_views == 1)
            weigh_slides(lister, p);
        const PfSize *levels[MOST_LEVELS];
        for (int i = 2 * find_levels(lister, prisms->prisms[p].axis, levels); p && i--;)
            weigh(lister, (PfChange){PF_CHANGE_SET_LEVEL, pf_level_slot(p, i % 2),
                                     .level = {levels[i / 2]->slot}});
    }
    for (int i = 0; i < prisms->n_strokes; i++) {
        weigh(lister, (PfChange){PF_CHANGE_DROP_LOOP, i});
        weigh(lister, (PfChange){PF_CHANGE_DROP_CORNER, i});
        if (prisms->strokes[i].sweep != 0)
            weigh(lister, (PfChange){PF_CHANGE_BEND, i});
    }
}

GArray *pf_changes_list(PfFitter *fitter, const PfSeenFaces *seen, const PfGuess *guess)
{
    g_autofree Lister *lister = g_new(Lister, 1);
    *lister = (Lister){fitter, seen, guess, .changes = g_array_new(FALSE, FALSE, sizeof(PfChange))};
    pf_bulk_init(&lister->bulk, &guess->prisms);
    pf_sizes_find(&lister->sizes, &guess->prisms);
    lister->cost = pf_fit_glance(fitter, guess);
    g_autoptr(GArray) faces = suspect_faces(lister);
    g_autoptr(GArray) slots = suspect_slots(lister);
    for (guint i = 0; i < slots->len; i++)
        hope_for(lister, &g_array_index(slots, Suspect, i));
    for (int view = 0; slots->len && view < fitter->n_views; view++) {
        PfChange change = {PF_CHANGE_FREE_VIEW, view,
                           .promise = -HOPE * g_array_index(slots, Suspect, 0).missed};
        if (pf_lens_is_isometric(&guess->lenses[view]))
            g_array_append_val(lister->changes, change);
    }
    weigh_simpler(lister);
    for (guint i = 0; i < faces->len; i++)
        weigh_face(lister,
                   &g_array_index(seen->faces, PfSeenFace, g_array_index(faces, Suspect, i).index));
    g_array_sort(lister->changes, by_promise);
    return lister->changes;
}
