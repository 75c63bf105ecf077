/* Casts a grid of rays, and fits the picture's brightness as a smooth function of the normal. */
#include "engine/picture/fit/shading.h"

#include "engine/picture/fit/cholesky.h"

enum {
    TERMS = 5,
    ROUNDS = 3
};

#define RAY_SPACING 11.0 /* pixels */
#define IN_FRONT 1.2     /* of the origin, where rays start */
#define PLAIN_NOISE 7.0  /* levels of 255 */
#define PHOTO_NOISE 20.0

typedef struct {
    double terms[TERMS], brightness;
} Hit;

/* Returns the number of hits that the best light does not explain. */
static double count_misshaded(const GArray *hits, double noise)
{
    double light[TERMS] = {0}, misses = 0;
    for (int round = 0; round <= ROUNDS; round++) {
        double matrix[TERMS * TERMS] = {0}, vector[TERMS] = {0};
        misses = 0;
        for (guint i = 0; i < hits->len; i++) {
            const Hit *hit = &g_array_index(hits, Hit, i);
            double gap = hit->brightness;
            for (int k = 0; k < TERMS; k++)
                gap -= light[k] * hit->terms[k];
            double weight = round ? noise * noise / (gap * gap + noise * noise) : 1;
            misses += 1 - weight;
            for (int k = 0; k < TERMS; k++) {
                vector[k] += weight * hit->terms[k] * hit->brightness;
                for (int j = 0; j <= k; j++)
                    matrix[k * TERMS + j] += weight * hit->terms[k] * hit->terms[j];
            }
        }
        for (int k = 0; k < TERMS; k++)
            matrix[k * TERMS + k] += 1e-3;
        pf_cholesky_solve(matrix, vector, TERMS);
        memcpy(light, vector, sizeof light);
    }
    return misses;
}

PfShading pf_shading_compare(const PfBulk *bulk, const PfLens *lens, const PfEvidence *evidence)
{
    PfFrame frame = pf_lens_frame(lens), back = pf_frame_invert(&frame);
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    int n = (int)(evidence->lines->side / RAY_SPACING);
    double uncovered = 0;
    for (int i = 0; i < n * n; i++) {
        int row = i / n, column = i % n;
        /* Rows and columns are shifted, so that no straight edge follows the rays. */
        double x = (column + fmod(row * 0.382, 1)) * RAY_SPACING;
        double y = (row + fmod(column * 0.707, 1)) * RAY_SPACING;
        PfVec point = pf_lens_unproject(lens, &frame, x, y), normal;
        PfVec toward = pf_lens_toward(lens, &frame, point);
        gboolean covered = pf_bulk_cast(bulk, pf_vec_along(point, toward, IN_FRONT),
                                        pf_vec_scale(toward, -1), &normal);
        double shown = pf_grey_sample(evidence->cutout.mask, x, y);
        float brightness = pf_grey_at(evidence->shades, (int)x, (int)y);
        uncovered += fabs(covered - shown);
        if (!covered || brightness < 0)
            continue;
        normal = pf_frame_direction(&back, normal);
        Hit hit = {{1, normal.x, normal.y, normal.z, normal.x * normal.x}, brightness};
        g_array_append_val(hits, hit);
    }
    double misshaded = count_misshaded(hits, evidence->cutout.plain ? PLAIN_NOISE : PHOTO_NOISE);
    return (PfShading){uncovered * RAY_SPACING * RAY_SPACING, misshaded * RAY_SPACING * RAY_SPACING,
                       n * n};
}
