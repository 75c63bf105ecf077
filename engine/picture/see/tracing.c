/* Divides a contour into lines and arcs by dynamic programming, on sums of its points' moments. */
#include "engine/picture/see/tracing.h"

#include "engine/picture/fit/bulk.h"

enum {
    MOST_POINTS = 360,
    LEAST_ARC_POINTS = 7
};

/* What each kind of piece must save, in square pixels of error along a pixel of contour. */
#define SQUARE_COST 7.0
#define SLANT_COST 14.0
#define ARC_COST 22.0
#define CORNER_REACH 9.0 /* pixels from the contour at which two lines may meet */
#define NEAR_QUARTER 0.2 /* radians */

typedef enum {
    UPRIGHT,
    LEVEL,
    SLANT,
    ARC
} Kind;
/* Z is x² + y². */
typedef enum {
    N,
    X,
    Y,
    XX,
    XY,
    YY,
    XZ,
    YZ,
    ZZ,
    N_MOMENTS
} Moment;

typedef struct {
    PfVec points[MOST_POINTS + 1]; /* on the plane, in pixels, from their middle */
    double sums[MOST_POINTS + 1][N_MOMENTS];
    int n;
    double weight; /* of a point's square error */
} Points;

typedef struct {
    Kind kind;
    int first, end;
    double cost;
    PfVec point; /* on the line, or the centre */
    PfVec way;   /* of the line, or with the radius as x */
} Piece;

/* Returns the prism's x and y of the point at @level that is seen at @seen. */
static PfVec on_plane(const PfLens *lens, const PfFrame *frame, PfVec seen, int axis, double level)
{
    PfVec point = pf_lens_unproject(lens, frame, seen.x, seen.y);
    PfVec way = pf_prism_local(axis, pf_lens_toward(lens, frame, point));
    point = pf_prism_local(axis, point);
    point = pf_vec_along(point, way, (level - point.z) / way.z);
    return pf_vec(point.x, point.y, 0);
}

static Piece fit_arc(const Points *points, const double *m, PfVec mean, PfVec spread)
{
    double z = m[XX] + m[YY], xz = m[XZ] - mean.x * z, yz = m[YZ] - mean.y * z;
    double determinant = spread.x * spread.y - spread.z * spread.z;
    if (m[N] < LEAST_ARC_POINTS || !(determinant > 1e-6))
        return (Piece){.cost = INFINITY};
    PfVec centre = {(xz * spread.y - yz * spread.z) / (2 * determinant),
                    (yz * spread.x - xz * spread.z) / (2 * determinant)};
    double square = z / m[N] - 2 * pf_vec_dot(centre, mean) + pf_vec_dot(centre, centre);
    double error = (m[ZZ] - z * z / m[N] - 2 * (centre.x * xz + centre.y * yz)) / (4 * square);
    return (Piece){ARC, .cost = ARC_COST + points->weight * error, centre, {sqrt(square)}};
}

static Piece fit_piece(const Points *points, int first, int end)
{
    double m[N_MOMENTS];
    for (int i = 0; i < N_MOMENTS; i++)
        m[i] = points->sums[end][i] - points->sums[first][i];
    PfVec mean = {m[X] / m[N], m[Y] / m[N]};
    PfVec s = {m[XX] - m[X] * mean.x, m[YY] - m[Y] * mean.y, m[XY] - m[X] * mean.y};
    double across = (s.x + s.y) / 2 - sqrt((s.x - s.y) * (s.x - s.y) / 4 + s.z * s.z);
    PfVec way = s.x > s.y ? pf_vec(s.x - across, s.z, 0) : pf_vec(s.z, s.y - across, 0);
    Piece pieces[] = {
        {UPRIGHT, .cost = SQUARE_COST + points->weight * s.x, mean, {0, 1}},
        {LEVEL, .cost = SQUARE_COST + points->weight * s.y, mean, {1, 0}},
        {SLANT, .cost = SLANT_COST + points->weight * across, mean, way},
        fit_arc(points, m, mean, s),
    };
    Piece best = pieces[0];
    for (Kind kind = LEVEL; kind <= ARC; kind++)
        if (pieces[kind].cost < best.cost)
            best = pieces[kind];
    best.first = first;
    best.end = end;
    return best;
}

/* The contour is cut open where it turns most. Returns the middle that the points are from. */
static PfVec gather(Points *points, const PfContour *contour, const PfLens *lens, int axis)
{
    int total = contour->points->len, n = points->n = MIN(total, MOST_POINTS), sharpest = 0;
    PfFrame frame = pf_lens_frame(lens);
    PfVec flat[MOST_POINTS], middle = {0};
    for (int i = 0; i < n; i++) {
        PfVec seen = g_array_index(contour->points, PfVec, i * total / n);
        flat[i] = pf_vec_scale(on_plane(lens, &frame, seen, axis, 0), lens->scale);
        middle = pf_vec_along(middle, flat[i], 1.0 / n);
    }
    double most = 0;
    for (int i = 0; i < n; i++) {
        PfVec chord = pf_vec_middle(flat[(i + 4) % n], flat[(i + n - 4) % n]);
        double bend = pf_vec_length(pf_vec_sub(chord, flat[i]));
        sharpest = bend > most ? i : sharpest;
        most = MAX(most, bend);
    }
    memset(points->sums[0], 0, sizeof points->sums[0]);
    for (int i = 0; i < n; i++) {
        PfVec p = points->points[i] = pf_vec_sub(flat[(sharpest + i) % n], middle);
        double z = pf_vec_dot(p, p);
        double own[] = {1, p.x, p.y, p.x * p.x, p.x * p.y, p.y * p.y, p.x * z, p.y * z, z * z};
        for (int k = 0; k < N_MOMENTS; k++)
            points->sums[i + 1][k] = points->sums[i][k] + own[k];
    }
    points->points[n] = points->points[0];
    return middle;
}

/* Returns how many pieces there are, or 0 for too many. */
static int divide(const Points *points, Piece *pieces, double *cost)
{
    Piece last[MOST_POINTS + 1] = {
        0}; /* of the best division up to each point, with its whole cost */
    for (int end = 1; end <= points->n; end++) {
        last[end].cost = INFINITY;
        for (int first = end - 1; first >= 0; first--) {
            Piece piece = fit_piece(points, first, end);
            piece.cost += last[first].cost;
            if (piece.cost < last[end].cost)
                last[end] = piece;
            else if (piece.cost > last[end].cost + 4 * ARC_COST)
                break;
        }
    }
    *cost = last[points->n].cost;
    int n = 0;
    for (int end = points->n; end > 0; end = last[end].first)
        n++;
    for (int i = n, end = points->n; n <= PF_TRACING_STROKES && i--; end = last[end].first)
        pieces[i] = last[end];
    return n <= PF_TRACING_STROKES ? n : 0;
}

static PfStroke end_piece(const Points *points, const Piece *piece, const Piece *next)
{
    PfVec corner = pf_vec_middle(points->points[piece->end - 1], points->points[piece->end]);
    if (piece->kind != ARC && next->kind != ARC) {
        double at = pf_vec_cross(pf_vec_sub(next->point, piece->point), next->way).z /
                    pf_vec_cross(piece->way, next->way).z;
        PfVec met = pf_vec_along(piece->point, piece->way, at);
        if (pf_vec_length(pf_vec_sub(met, corner)) < CORNER_REACH)
            corner = met;
    }
    PfStroke stroke = {piece->kind == UPRIGHT  ? piece->point.x
                       : next->kind == UPRIGHT ? next->point.x
                                               : corner.x,
                       piece->kind == LEVEL  ? piece->point.y
                       : next->kind == LEVEL ? next->point.y
                                             : corner.y};
    for (int i = piece->first; piece->kind == ARC && i < piece->end; i++) {
        PfVec a = pf_vec_sub(points->points[i], piece->point);
        PfVec b = pf_vec_sub(points->points[i + 1], piece->point);
        stroke.sweep += atan2(pf_vec_cross(a, b).z, pf_vec_dot(a, b));
    }
    double quarters = round(stroke.sweep / G_PI_2);
    if (fabs(quarters) < 3 && fabs(stroke.sweep - quarters * G_PI_2) < NEAR_QUARTER)
        stroke.sweep = quarters * G_PI_2;
    return stroke;
}

void pf_tracing_read(PfTracing *tracing, const PfContour *contour, const PfLens *lens, int axis,
                     double blur)
{
    g_autofree Points *points = g_new(Points, 1);
    PfVec middle = gather(points, contour, lens, axis);
    points->weight = 0.6 * contour->points->len / points->n / (blur * blur);
    Piece pieces[PF_TRACING_STROKES], whole = fit_piece(points, 0, points->n);
    *tracing = (PfTracing){axis, *lens};
    int n = divide(points, pieces, &tracing->cost);
    if (whole.kind == ARC && whole.cost < tracing->cost + ARC_COST) {
        tracing->strokes[0] = (PfStroke){whole.point.x, whole.point.y, .radius = whole.way.x};
        tracing->cost = whole.cost - SLANT_COST;
        n = 1;
    } else {
        n = n > 1 ? n : 0;
        for (int i = 0; i < n; i++)
            tracing->strokes[i] = end_piece(points, &pieces[i], &pieces[(i + 1) % n]);
    }
    for (PfStroke *s = tracing->strokes; s < tracing->strokes + n; s++)
        *s = (PfStroke){(s->x + middle.x) / lens->scale, (s->y + middle.y) / lens->scale, s->sweep,
                        s->radius / lens->scale, s == tracing->strokes};
    tracing->n_strokes = n;
}

static PfVec transfer(const PfTracing *tracing, const PfLens *lens, double level, double x,
                      double y)
{
    PfFrame old = pf_lens_frame(&tracing->lens), frame = pf_lens_frame(lens);
    PfVec seen = pf_lens_project(&tracing->lens, &old, pf_prism_point(tracing->axis, x, y, 0));
    return on_plane(lens, &frame, seen, tracing->axis, level);
}

void pf_tracing_place(const PfTracing *tracing, const PfLens *lens, double level, PfStroke *strokes)
{
    for (int i = 0; i < tracing->n_strokes; i++) {
        const PfStroke *s = &tracing->strokes[i];
        PfVec p = transfer(tracing, lens, level, s->x, s->y);
        PfVec rim = s->radius > 0 ? transfer(tracing, lens, level, s->x + s->radius, s->y) : p;
        strokes[i] = (PfStroke){p.x, p.y, s->sweep, pf_vec_length(pf_vec_sub(rim, p)), s->first};
        for (int k = 0; k < i; k++) {
            strokes[i].x = tracing->strokes[k].x == s->x ? strokes[k].x : strokes[i].x;
            strokes[i].y = tracing->strokes[k].y == s->y ? strokes[k].y : strokes[i].y;
        }
    }
}
