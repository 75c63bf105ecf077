/* Measures how much of each ray is inside both solids.
 *
 * A Boolean operation would be exact, but is slowest and least sure on faces that nearly coincide,
 * which is the usual case here. The rays are slanted, so that the length inside changes smoothly
 * from one to the next and the sum converges fast. */
#include "engine/metrics/overlap.h"

#include "engine/metrics/raster.h"

#define RAYS_ACROSS 256

typedef struct {
    double depth;
    guint earlier; /* the crossing that was found before it on the same ray, or 0 */
    gint8 solid, step;
} Crossing;

typedef struct {
    GArray *crossings; /* the first is unused */
    guint *lasts;      /* of each ray */
    int solid;
} Rays;

static void add_crossing(const PfRasterHit *hit, gpointer user_data)
{
    Rays *rays = user_data;
    Crossing crossing = {hit->depth, rays->lasts[hit->ray], rays->solid, hit->entering ? 1 : -1};
    rays->lasts[hit->ray] = rays->crossings->len;
    g_array_append_val(rays->crossings, crossing);
}

static int compare_depths(const void *a, const void *b)
{
    double difference = ((const Crossing *)a)->depth - ((const Crossing *)b)->depth;
    return (difference > 0) - (difference < 0);
}

/* Adds the lengths inside the first solid, the second, and both. */
static void follow_ray(Crossing *crossings, guint count, double lengths[3])
{
    qsort(crossings, count, sizeof *crossings, compare_depths);
    double inside[3] = {0};
    int within[2] = {0};
    for (guint i = 0; i < count; i++) {
        within[crossings[i].solid] += crossings[i].step;
        double length = i + 1 < count ? crossings[i + 1].depth - crossings[i].depth : 0;
        inside[0] += within[0] > 0 ? length : 0;
        inside[1] += within[1] > 0 ? length : 0;
        inside[2] += within[0] > 0 && within[1] > 0 ? length : 0;
    }
    /* A ray that found a crack in a mesh tells nothing. */
    for (int i = 0; i < 3 && !within[0] && !within[1]; i++)
        lengths[i] += inside[i];
}

/* Looks at @box as a cube, so that a thin solid meets as many rays as a thick one. */
static PfRaster slanted_raster(PfBox box)
{
    PfVec size = pf_vec_sub(box.max, box.min);
    PfFrame view = {{0}, {1 / size.x, 0, 0}, {0, 1 / size.y, 0}, {0, 0, 1 / size.z}};
    const PfFrame turns[] = {pf_frame_turn(2, 37.3), pf_frame_turn(0, 52.9),
                             pf_frame_turn(2, 13.7)};
    for (gsize i = 0; i < G_N_ELEMENTS(turns); i++)
        view = pf_frame_compose(&turns[i], &view);
    return pf_raster_fit(view, box, RAYS_ACROSS, RAYS_ACROSS, 0);
}

double pf_overlap_iou(const PfSurvey *a, const PfSurvey *b)
{
    const PfSurvey *solids[] = {a, b};
    int smaller = b->measures.volume < a->measures.volume;
    PfRaster raster = slanted_raster(solids[smaller]->box);
    g_autoptr(GArray) crossings = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Crossing)), 1);
    g_autofree guint *lasts = g_new0(guint, RAYS_ACROSS * RAYS_ACROSS);
    for (int i = 0; i < 2; i++)
        pf_raster_cast(&raster, solids[i], add_crossing, &(Rays){crossings, lasts, i});
    double lengths[3] = {0};
    const Crossing *all = (const Crossing *)crossings->data;
    g_autofree Crossing *on_ray = g_new(Crossing, crossings->len);
    for (guint ray = 0; ray < RAYS_ACROSS * RAYS_ACROSS; ray++) {
        guint count = 0;
        for (guint i = lasts[ray]; i; i = all[i].earlier)
            on_ray[count++] = all[i];
        follow_ray(on_ray, count, lengths);
    }
    /* The rays give only a share of an exact volume, so most of the mesh's error cancels. */
    double both = lengths[2] ? solids[smaller]->measures.volume * lengths[2] / lengths[smaller] : 0;
    return fmin(1, both / (a->measures.volume + b->measures.volume - both));
}
