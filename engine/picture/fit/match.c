/* Compares every piece with every mark. In vectors, that is faster than an index would be. */
#include "engine/picture/fit/match.h"

enum {
    LANES = 16,
    INDEX_MASK = 0xfff,
    X = 0,
    Y,
    DX,
    DY,
    N_COLUMNS
};

#define ACROSS 25.0F /* pixels of distance that a right angle counts as */
#define UNLINED_WEIGHT \
    0.3F /* two faces may have one shade, so the edge between them may not show */
/* A drawn line is more likely a true edge than a seam, or where flush faces join. */
#define FAINT_MISS 0.15
#define FAR_BEHIND 0.1F /* of the part's length */
#define FAR 1e4F
#define MET 2.2 /* times the evidence's blur */

static int padded(int n)
{
    return (n + LANES - 1) / LANES * LANES;
}

void pf_match_init(PfMatch *match, const PfEvidence *evidence)
{
    int n = padded(evidence->marks->len);
    *match = (PfMatch){evidence, g_array_new(FALSE, FALSE, sizeof(PfWirePiece)),
                       g_array_new(FALSE, FALSE, sizeof(PfNearest)),
                       g_array_new(FALSE, FALSE, sizeof(PfNearest)),
                       .columns = g_new(float, N_COLUMNS *n)};
    g_array_set_size(match->of_marks, evidence->marks->len);
    for (int i = 0; i < n; i++) {
        PfMark mark = i < (int)evidence->marks->len ? g_array_index(evidence->marks, PfMark, i)
                                                    : (PfMark){FAR, FAR};
        float values[] = {mark.x, mark.y, mark.dx, mark.dy};
        for (int column = 0; column < N_COLUMNS; column++)
            match->columns[column * n + i] = values[column];
    }
}

void pf_match_clear(PfMatch *match)
{
    g_clear_pointer(&match->pieces, g_array_unref);
    g_clear_pointer(&match->of_pieces, g_array_unref);
    g_clear_pointer(&match->of_marks, g_array_unref);
    g_clear_pointer(&match->columns, g_free);
}

/* Positive floats order as their bits do, so one integer holds a distance and, in its lowest bits,
 * an index. Lowers each mark's key in @keys, and returns the piece's. */
#ifdef __x86_64__
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static gint32
compare_piece(const PfWirePiece *piece, int index, const float *restrict columns, int n,
              gint32 *restrict keys)
{
    float px = piece->x, py = piece->y, dx = piece->dx, dy = piece->dy;
    float reach = (piece->length + PF_MARK_SPACING) / 2;
    gint32 best = G_MAXINT32;
    for (int i = 0; i < n; i++) {
        float x = columns[X * n + i] - px, y = columns[Y * n + i] - py;
        float across = x * dy - y * dx, past = fabsf(x * dx + y * dy) - reach;
        float beyond = 0.5F * (past + fabsf(past));
        float sine = columns[DX * n + i] * dy - columns[DY * n + i] * dx;
        float turned = ACROSS * sine * sine;
        union {
            float square;
            gint32 bits;
        } gap = {across * across + beyond * beyond + turned * turned};
        gint32 key = gap.bits & ~INDEX_MASK;
        best = MIN(best, key | (i & INDEX_MASK));
        keys[i] = MIN(keys[i], key | index);
    }
    return best;
}

static PfNearest unpack(gint32 key)
{
    union {
        gint32 bits;
        float square;
    } gap = {key & ~INDEX_MASK};
    return key == G_MAXINT32 ? (PfNearest){-1, FAR * FAR}
                             : (PfNearest){key & INDEX_MASK, gap.square};
}

void pf_match_run(PfMatch *match, const PfBulk *bulk, const PfLens *lens, double spacing)
{
    G_STATIC_ASSERT(PF_MAX_MARKS <= INDEX_MASK + 1 && PF_MAX_MARKS % LANES == 0);
    match->hidden_corners = pf_wire_find(bulk, lens, spacing, match->pieces);
    g_array_set_size(match->pieces, MIN(match->pieces->len, INDEX_MASK));
    g_array_set_size(match->of_pieces, match->pieces->len);
    int n = padded(match->of_marks->len);
    gint32 keys[PF_MAX_MARKS];
    for (int i = 0; i < PF_MAX_MARKS; i++)
        keys[i] = G_MAXINT32;
    for (guint i = 0; i < match->pieces->len; i++) {
        PfNearest nearest = unpack(compare_piece(&g_array_index(match->pieces, PfWirePiece, i), i,
                                                 match->columns, n, keys));
        if (nearest.index >= (int)match->of_marks->len)
            nearest.index = -1;
        g_array_index(match->of_pieces, PfNearest, i) = nearest;
    }
    for (guint i = 0; i < match->of_marks->len; i++)
        g_array_index(match->of_marks, PfNearest, i) = unpack(keys[i]);
}

float pf_match_piece_weight(const PfMatch *match, const PfWirePiece *piece)
{
    if (pf_grey_sample(match->evidence->near_part, piece->x, piece->y) < 0.5F)
        return 2;
    return piece->faint ? 0 : match->evidence->outlined ? 1 : UNLINED_WEIGHT;
}

static double miss(const PfMatch *match, PfNearest nearest)
{
    double near = 1.5 * match->evidence->blur, far = 4 * near;
    return 0.6 * nearest.square / (nearest.square + near * near) +
           0.4 * nearest.square / (nearest.square + far * far);
}

static double weigh(const PfMatch *match, double (*share)(const PfMatch *, PfNearest),
                    double least_if_faint)
{
    double sum = 0;
    for (guint i = 0; i < match->of_marks->len; i++) {
        const PfMark *mark = &g_array_index(match->evidence->marks, PfMark, i);
        PfNearest nearest = g_array_index(match->of_marks, PfNearest, i);
        gboolean faint =
            nearest.index >= 0 && g_array_index(match->pieces, PfWirePiece, nearest.index).faint;
        double own = share(match, nearest);
        sum += mark->length * mark->weight * (faint ? MAX(own, least_if_faint) : own);
    }
    for (guint i = 0; i < match->pieces->len; i++) {
        const PfWirePiece *piece = &g_array_index(match->pieces, PfWirePiece, i);
        sum += piece->length * pf_match_piece_weight(match, piece) *
               share(match, g_array_index(match->of_pieces, PfNearest, i));
    }
    return sum;
}

/* The length of edges that hide behind others far nearer the camera, as seldom happens by chance.
 */
static double coincident_length(const PfMatch *match)
{
    const PfWirePiece *pieces = (const PfWirePiece *)match->pieces->data;
    double length = 0;
    for (guint i = 0; i < match->pieces->len; i++) {
        PfNearest mark = g_array_index(match->of_pieces, PfNearest, i);
        int rival =
            mark.index < 0 ? -1 : g_array_index(match->of_marks, PfNearest, mark.index).index;
        if (rival >= 0 && pf_match_is_met(match, mark) && !pieces[i].faint &&
            !pieces[rival].faint && fabsf(pieces[i].height - pieces[rival].height) > FAR_BEHIND)
            length += pieces[i].length;
    }
    return length;
}

double pf_match_cost(const PfMatch *match)
{
    return 0.7 * coincident_length(match) +
           weigh(match, miss, match->evidence->outlined ? FAINT_MISS : 1);
}

gboolean pf_match_is_met(const PfMatch *match, PfNearest nearest)
{
    return nearest.square < MET * MET * match->evidence->blur * match->evidence->blur;
}

static double if_met(const PfMatch *match, PfNearest nearest)
{
    return pf_match_is_met(match, nearest);
}

static double always(const PfMatch *match, PfNearest nearest)
{
    return 1;
}

double pf_match_agreement(const PfMatch *match)
{
    return weigh(match, if_met, 0) / weigh(match, always, 0);
}
