/* Finds edges: the dark lines of a CAD view, or else the steps in colour between faces. */
#include "engine/picture/see/evidence.h"

#include <stdlib.h>

#define LINE_CONTRAST 22 /* levels of 255 by which a drawn line is darker than both its sides */
#define SOLID_INK 0.8    /* of the usual darkness of a pixel that a line covers */
#define LEAST_STEP 0.8   /* levels a pixel */
#define SILHOUETTE_WEIGHT 1.5F

/* The structure tensor: products of the slopes along x and y, summed over channels. */
typedef struct {
    PfGrey *xx, *xy, *yy;
} Slopes;

static void slopes_clear(Slopes *slopes)
{
    g_free(slopes->xx);
    g_free(slopes->xy);
    g_free(slopes->yy);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Slopes, slopes_clear)

static Slopes slopes_new(int side)
{
    return (Slopes){pf_grey_new(side), pf_grey_new(side), pf_grey_new(side)};
}

static void add_slopes(Slopes *slopes, const PfGrey *grey, double sigma, float weight)
{
    g_autoptr(PfGrey) smooth = pf_grey_blur(grey, sigma);
    for (int y = 0, i = 0; y < grey->side; y++)
        for (int x = 0; x < grey->side; x++, i++) {
            float dx = (pf_grey_at(smooth, x + 1, y) - pf_grey_at(smooth, x - 1, y)) / 2;
            float dy = (pf_grey_at(smooth, x, y + 1) - pf_grey_at(smooth, x, y - 1)) / 2;
            slopes->xx->values[i] += weight * dx * dx;
            slopes->xy->values[i] += weight * dx * dy;
            slopes->yy->values[i] += weight * dy * dy;
        }
}

static PfGrey *steepness(const Slopes *slopes)
{
    PfGrey *grey = pf_grey_new(slopes->xx->side);
    for (int i = 0; i < grey->side * grey->side; i++)
        grey->values[i] = sqrtf(slopes->xx->values[i] + slopes->yy->values[i]);
    return grey;
}

/* The middle of a dark line's ink, in steps of (@sx, @sy) from a pixel. Each side is compared with
 * its own face, or the line would seem to lean toward the darker one. */
static double centre_ink(const PfGrey *grey, int x, int y, int sx, int sy)
{
    double at[5], ink[3];
    for (int k = 0; k < 5; k++)
        at[k] = 1 + pf_grey_at(grey, x + (k - 2) * sx, y + (k - 2) * sy);
    double faces[] = {at[0], (at[0] + at[4]) / 2, at[4]};
    for (int k = 0; k < 3; k++)
        ink[k] = MAX(0, 1 - at[k + 1] / faces[k]);
    return (ink[2] - ink[0]) / (ink[0] + ink[1] + ink[2] + 1e-6);
}

/* Marks the crests of @strength that are over @least, except where @taken is set. Two pixels side
 * by side that are over @solid are two lines, as on a thin sheet. */
static void mark_crests(PfEvidence *evidence, const PfGrey *strength, const Slopes *slopes,
                        double least, double solid, const PfGrey *taken)
{
    g_auto(Slopes) wide = {pf_grey_blur(slopes->xx, 1.4), pf_grey_blur(slopes->xy, 1.4),
                           pf_grey_blur(slopes->yy, 1.4)};
    g_autoptr(PfGrey) inner = pf_grey_spread(evidence->cutout.mask, -3);
    for (int y = 0, i = 0; y < strength->side; y++)
        for (int x = 0; x < strength->side; x++, i++) {
            float here = strength->values[i];
            if (here < least || evidence->near_part->values[i] < 0.5F ||
                (taken && taken->values[i]))
                continue;
            double a = wide.xx->values[i], b = wide.xy->values[i], c = wide.yy->values[i];
            double angle = atan2(2 * b, a - c) / 2, clarity = hypot(2 * b, a - c) / (a + c + 1e-9);
            double nx = cos(angle), ny = sin(angle);
            int sx = fabs(nx) > fabs(ny), sy = !sx;
            float before = pf_grey_at(strength, x - sx, y - sy);
            float after = pf_grey_at(strength, x + sx, y + sy);
            evidence->lines->values[i] += evidence->outlined && !taken;
            if (here < solid && (here < before || here < after))
                continue;
            evidence->lines->values[i] = 1;
            if ((sx ? y : x) % PF_MARK_SPACING)
                continue;
            double shift = MAX(before, after) >= solid ? 0
                           : isfinite(solid)
                               ? centre_ink(evidence->shades, x, y, sx, sy)
                               : (after - before) / (2 * (2 * here - before - after) + 1e-6);
            float weight = inner->values[i] < 0.5F ? SILHOUETTE_WEIGHT
                           : evidence->outlined    ? 1
                                                   : MIN(0.8, 0.3 * here / least);
            PfMark mark = {x + 0.5 + sx * shift,
                           y + 0.5 + sy * shift,
                           -ny * clarity,
                           nx * clarity,
                           PF_MARK_SPACING / MAX(fabs(nx), fabs(ny)),
                           weight};
            g_array_append_val(evidence->marks, mark);
        }
}

/* How much darker each pixel is than what is on both sides of it. */
static PfGrey *find_darkness(const PfPhoto *photo)
{
    g_autoptr(PfGrey) grey = pf_grey_of_photo(photo, -1);
    g_autoptr(PfGrey) bright = pf_grey_spread(grey, 2);
    PfGrey *darkness = pf_grey_spread(bright, -2);
    for (int i = 0; i < grey->side * grey->side; i++)
        darkness->values[i] -= grey->values[i];
    return darkness;
}

/* On a dark background the silhouette's line does not show, but those inside it do. */
static gboolean is_outlined(const PfCutout *cutout, const PfGrey *darkness)
{
    g_autoptr(PfGrey) near = pf_grey_spread(darkness, 2);
    g_autoptr(PfGrey) inner = pf_grey_spread(cutout->mask, -1);
    g_autoptr(PfGrey) grey = pf_grey_of_photo(cutout->photo, -1);
    int rim = 0, drawn = 0, black = 0;
    for (int i = 0; i < near->side * near->side; i++) {
        gboolean on_rim = cutout->mask->values[i] > 0.5F && inner->values[i] < 0.5F;
        rim += on_rim;
        drawn += on_rim && near->values[i] > LINE_CONTRAST;
        black += inner->values[i] > 0.5F &&
                 darkness->values[i] > MAX(LINE_CONTRAST, 1.5 * grey->values[i]);
    }
    return cutout->plain && (drawn > rim / 2 || black > rim / 5);
}

static int compare_floats(const void *a, const void *b)
{
    return pf_order(*(const float *)a, *(const float *)b);
}

static double quantile(const PfGrey *grey, const PfGrey *mask, double share)
{
    g_autofree float *values = g_new0(float, grey->side * grey->side + 1);
    int n = 0;
    for (int i = 0; i < grey->side * grey->side; i += 5)
        if (mask->values[i] > 0.5F)
            values[n++] = grey->values[i];
    qsort(values, n, sizeof(float), compare_floats);
    return values[(int)(n * share)];
}

static double find_ink(const PfGrey *darkness)
{
    g_autoptr(PfGrey) lines = pf_grey_new(darkness->side);
    for (int i = 0; i < lines->side * lines->side; i++)
        lines->values[i] = darkness->values[i] > LINE_CONTRAST;
    return quantile(darkness, lines, 0.85);
}

static void mark_steps(PfEvidence *evidence)
{
    const PfCutout *cutout = &evidence->cutout;
    g_auto(Slopes) slopes = slopes_new(cutout->mask->side);
    for (int channel = 0; channel < 3; channel++) {
        g_autoptr(PfGrey) grey = pf_grey_of_photo(cutout->photo, channel);
        add_slopes(&slopes, grey, cutout->plain ? 0.8 : 1.5, 1.0F / 3);
    }
    g_autoptr(PfGrey) strength = steepness(&slopes);
    /* Most of a part is faces, so its gentler slopes are their grain and the noise of the picture.
     */
    double least = CLAMP(3.5 * quantile(strength, cutout->mask, 0.33), LEAST_STEP, 6);
    mark_crests(evidence, strength, &slopes, least, INFINITY, NULL);
}

/* Marks the silhouette where no edge was found on it. */
static void mark_silhouette(PfEvidence *evidence)
{
    g_auto(Slopes) slopes = slopes_new(evidence->lines->side);
    add_slopes(&slopes, evidence->cutout.mask, 1, 1);
    g_autoptr(PfGrey) strength = steepness(&slopes);
    g_autoptr(PfGrey) taken = pf_grey_spread(evidence->lines, evidence->outlined ? 2 : 3);
    mark_crests(evidence, strength, &slopes, 0.15, INFINITY, taken);
}

static int by_weight(gconstpointer a, gconstpointer b)
{
    return compare_floats(&((const PfMark *)b)->weight, &((const PfMark *)a)->weight);
}

PfEvidence *pf_evidence_new(PfCutout *cutout)
{
    int side = cutout->mask->side;
    g_autoptr(PfGrey) darkness = find_darkness(cutout->photo);
    PfEvidence *evidence = g_new(PfEvidence, 1);
    *evidence = (PfEvidence){*cutout,
                             pf_grey_new(side),
                             pf_grey_spread(cutout->mask, 2),
                             pf_grey_of_photo(cutout->photo, -1),
                             g_array_new(FALSE, FALSE, sizeof(PfMark)),
                             pf_box_empty(),
                             .outlined = is_outlined(cutout, darkness),
                             .blur = cutout->plain ? 1.2 : 2};
    *cutout = (PfCutout){0};
    if (evidence->outlined) {
        g_auto(Slopes) slopes = slopes_new(side);
        add_slopes(&slopes, darkness, 0.8, 1);
        mark_crests(evidence, darkness, &slopes, LINE_CONTRAST, SOLID_INK * find_ink(darkness),
                    NULL);
    } else {
        mark_steps(evidence);
    }
    mark_silhouette(evidence);
    g_autoptr(PfGrey) near_lines = pf_grey_spread(evidence->lines, 1);
    for (int i = 0; i < side * side; i++)
        if (near_lines->values[i] || evidence->cutout.mask->values[i] < 1)
            evidence->shades->values[i] = -1;
    g_array_sort(evidence->marks, by_weight);
    g_array_set_size(evidence->marks, MIN(evidence->marks->len, PF_MAX_MARKS));
    for (guint i = 0; i < evidence->marks->len; i++) {
        const PfMark *mark = &g_array_index(evidence->marks, PfMark, i);
        evidence->bounds = pf_box_add(evidence->bounds, pf_vec(mark->x, mark->y, 0));
    }
    return evidence;
}

void pf_evidence_free(PfEvidence *evidence)
{
    pf_cutout_clear(&evidence->cutout);
    g_free(evidence->lines);
    g_free(evidence->near_part);
    g_free(evidence->shades);
    g_array_unref(evidence->marks);
    g_free(evidence);
}
