/* Makes a change to a guess. */
#include "engine/picture/fit/changes.h"

#define UNTYING 1e-7 /* far too little to see, and enough to be another size */
#define FLUSH_PIXELS 2.0
#define FIRST_BEND 0.05

static gboolean drop_prism(PfPrisms *prisms, int index)
{
    PfPrism *prism = &prisms->prisms[index];
    pf_prisms_splice(prisms, index, prism->first, prism->first + prism->count, NULL, 0);
    memmove(prism, prism + 1, sizeof(PfPrism) * (--prisms->n_prisms - index));
    return prisms->n_prisms > 0;
}

static gboolean drop_corner(PfPrisms *prisms, int owner, int index)
{
    int after = pf_prisms_after(prisms, index), before = pf_prisms_before(prisms, index);
    if (after == before)
        return FALSE;
    PfStroke *stroke = &prisms->strokes[index], *next = &prisms->strokes[after];
    next->first |= stroke->first;
    next->sweep = CLAMP(next->sweep + stroke->sweep, -6, 6);
    return pf_prisms_splice(prisms, owner, index, index + 1, NULL, 0);
}

static gboolean split(PfPrisms *prisms, int owner, int index)
{
    PfStroke stroke = prisms->strokes[index];
    PfStrokeCurve curve = pf_prisms_curve(prisms, index);
    PfVec middle = pf_stroke_curve_point(&curve, 0.5);
    PfStroke halves[] = {
        {middle.x + UNTYING, middle.y + UNTYING, stroke.sweep / 2, 0, stroke.first},
        {stroke.x, stroke.y, stroke.sweep / 2}};
    return !(stroke.radius > 0) && pf_prisms_splice(prisms, owner, index, index + 1, halves, 2);
}

static gboolean free_strokes(PfPrisms *prisms, int first, int end)
{
    for (PfStroke *s = prisms->strokes + first; s < prisms->strokes + end; s++)
        *s = (PfStroke){s->x + UNTYING, s->y + UNTYING, s->sweep * (1 + UNTYING),
                        s->radius * (1 + UNTYING), s->first};
    return TRUE;
}

static gboolean change_stroke(PfPrisms *prisms, PfChangeKind kind, int index)
{
    int owner = 0, end = pf_prisms_loop_end(prisms, index);
    while (index >= prisms->prisms[owner].first + prisms->prisms[owner].count)
        owner++;
    PfStroke *stroke = &prisms->strokes[index];
    switch (kind) {
    case PF_CHANGE_DROP_LOOP:
        return stroke->first && end - index < prisms->prisms[owner].count &&
               pf_prisms_splice(prisms, owner, index, end, NULL, 0);
    case PF_CHANGE_DROP_CORNER:
        return drop_corner(prisms, owner, index);
    case PF_CHANGE_SPLIT:
        return split(prisms, owner, index);
    case PF_CHANGE_BEND:
        stroke->sweep = stroke->sweep != 0 ? 0 : FIRST_BEND + UNTYING * index;
        return !(stroke->radius > 0);
    case PF_CHANGE_FREE_LOOP:
        return stroke->first && free_strokes(prisms, index, end);
    default:
        return free_strokes(prisms, index, index + 1);
    }
}

static double level_at(PfPrisms *prisms, PfLevel level)
{
    return *pf_prisms_slot(prisms, level.slot) + level.offset;
}

static gboolean add_prism(const PfChange *change, const PfSeenFaces *seen, PfGuess *guess)
{
    PfPrisms *prisms = &guess->prisms;
    double level = level_at(prisms, change->level), other = level_at(prisms, change->other);
    if (!pf_prisms_add(prisms, change->face->tracing.axis, MIN(level, other), MAX(level, other),
                       change->kind == PF_CHANGE_CUT) ||
        !pf_seen_face_draw(seen, change->face, level, change->with_holes, guess))
        return FALSE;
    pf_prisms_tie(prisms, FLUSH_PIXELS / guess->lenses[0].scale, prisms->n_prisms - 1);
    return TRUE;
}

static gboolean draw_on_prism(const PfChange *change, const PfSeenFaces *seen, PfGuess *guess)
{
    const PfSeenFace *face = change->face;
    const PfPrism *prism = &guess->prisms.prisms[change->index];
    gboolean anew = change->kind == PF_CHANGE_REDRAW;
    PfGuess drawn = *guess;
    drawn.prisms = (PfPrisms){.n_prisms = 1};
    int end = prism->first + prism->count;
    if (prism->axis != face->tracing.axis ||
        !pf_seen_face_draw(seen, face, face->front > 0 ? prism->to : prism->from, anew, &drawn) ||
        !pf_prisms_splice(&guess->prisms, change->index, anew ? prism->first : end, end,
                          drawn.prisms.strokes, drawn.prisms.n_strokes))
        return FALSE;
    pf_prisms_tie(&guess->prisms, FLUSH_PIXELS / 2 / guess->lenses[0].scale, change->index);
    return TRUE;
}

static gboolean slide(const PfChange *change, PfGuess *guess)
{
    PfPrisms *prisms = &guess->prisms;
    int index = change->index;
    do
        pf_prisms_move_one(prisms, index++, change->shift, 1);
    while (change->with_holes && index < prisms->n_prisms && prisms->prisms[index].cuts);
    pf_prisms_tie(prisms, FLUSH_PIXELS / guess->lenses[0].scale, 0);
    return TRUE;
}

gboolean pf_change_apply(const PfChange *change, const PfSeenFaces *seen, PfGuess *guess)
{
    PfPrisms *prisms = &guess->prisms;
    switch (change->kind) {
    case PF_CHANGE_DROP_PRISM:
        return change->index < prisms->n_prisms && drop_prism(prisms, change->index);
    case PF_CHANGE_FREE_LEVEL:
        *pf_prisms_slot(prisms, change->index) += UNTYING;
        return TRUE;
    case PF_CHANGE_SET_LEVEL:
        *pf_prisms_slot(prisms, change->index) = level_at(prisms, change->level);
        return TRUE;
    case PF_CHANGE_SLIDE:
        return change->index < prisms->n_prisms && slide(change, guess);
    case PF_CHANGE_TIE:
        pf_prisms_tie(prisms, change->index * FLUSH_PIXELS / 2 / guess->lenses[0].scale, 0);
        return TRUE;
    case PF_CHANGE_FREE_VIEW:
        guess->lenses[change->index].elevation += UNTYING;
        return TRUE;
    case PF_CHANGE_ADD_LOOP:
    case PF_CHANGE_REDRAW:
        return change->index < prisms->n_prisms && draw_on_prism(change, seen, guess);
    case PF_CHANGE_JOIN:
    case PF_CHANGE_CUT:
        return add_prism(change, seen, guess);
    default:
        return change->index < prisms->n_strokes &&
               change_stroke(prisms, change->kind, change->index);
    }
}
