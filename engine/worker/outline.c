/* Picks the flat faces that a drawing shows, and lays their curves in its plane. */
#include "engine/build/select.h"
#include "engine/kernel/flats.h"
#include "engine/worker/requests.h"

/* Areas and volumes that differ by less than this part of them are equal. */
#define SAME_AMOUNT 1e-6

static const PfFlat *flat_at(const GArray *flats, guint i)
{
    return &g_array_index(flats, PfFlat, i);
}

static gboolean in_one_plane(const PfFlat *a, const PfFlat *b)
{
    return pf_vec_same(a->normal, b->normal) && fabs(a->level - b->level) < PF_TOLERANCE;
}

static double area_in_plane(const GArray *flats, const PfFlat *plane)
{
    double area = 0;
    for (guint i = 0; i < flats->len; i++)
        area += in_one_plane(flat_at(flats, i), plane) ? flat_at(flats, i)->area : 0;
    return area;
}

/* Of equals, the top is preferred, then the front, then the right. */
static const PfFlat *find_largest(const GArray *flats)
{
    const PfFlat *best = NULL;
    double most = 0;
    for (guint i = 0; i < flats->len; i++) {
        const PfFlat *flat = flat_at(flats, i);
        double score = flat->area * (1 + SAME_AMOUNT * pf_vec_dot(flat->normal, pf_vec(1, -2, 3)));
        if (score > most)
            best = flat;
        most = fmax(most, score);
    }
    return best;
}

static gboolean pick_largest(const GArray *flats, GPtrArray *picked, GError **error)
{
    const PfFlat *largest = find_largest(flats);
    for (guint i = 0; largest && i < flats->len; i++)
        if (in_one_plane(flat_at(flats, i), largest))
            g_ptr_array_add(picked, (gpointer)flat_at(flats, i));
    return largest || pf_fail(error, PF_ERROR_GEOMETRY, "the part has no flat face to draw");
}

static gboolean select_named(const PfBuild *build, const char *name, GArray *indices,
                             GError **error)
{
    const PfPlan *plan = pf_build_plan(build);
    g_autofree char *word = g_strconcat(strchr(name, '.') ? "" : "part.", name, NULL);
    PfArgument face = {.slot = PF_SLOT_FACE, .word = word};
    if (!pf_reference_read_after(plan, PF_REFERENCE_FACE, word, &face.reference))
        return pf_fail(error, PF_ERROR_PLAN,
                       "“%s” is not a face of this plan, such as top or %s.end", name,
                       ((PfStep *)plan->steps->pdata[0])->name);
    const GPtrArray *stages = pf_build_stages(build);
    PfRun run = {.stages = stages, .previous = stages->pdata[stages->len - 1]};
    return pf_select_faces(&run, &face, indices, error);
}

static gboolean pick_named(const PfBuild *build, const char *name, const GArray *flats,
                           GPtrArray *picked, GError **error)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(int));
    if (!select_named(build, name, indices, error))
        return FALSE;
    g_autoptr(GHashTable) named = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; i < indices->len; i++)
        g_hash_table_add(named, &g_array_index(indices, int, i));
    for (guint i = 0; i < flats->len; i++) {
        const PfFlat *flat = flat_at(flats, i);
        if (!g_hash_table_contains(named, &flat->index))
            continue;
        if (picked->len && !in_one_plane(flat, picked->pdata[0]))
            return pf_fail(error, PF_ERROR_GEOMETRY, "the faces at %s are not in one plane", name);
        g_ptr_array_add(picked, (gpointer)flat);
    }
    return picked->len || pf_fail(error, PF_ERROR_GEOMETRY, "%s is not a flat face", name);
}

/* As seen from the top, the front or the right, whichever is nearest, like a sketch. */
static PfFrame frame_of(PfVec normal)
{
    PfVec view = fabs(normal.z) >= fmax(fabs(normal.x), fabs(normal.y)) ? pf_vec(0, 0, 1)
                 : fabs(normal.y) >= fabs(normal.x)                     ? pf_vec(0, -1, 0)
                                                                        : pf_vec(1, 0, 0);
    PfVec z = pf_vec_scale(normal, pf_vec_dot(normal, view) < 0 ? -1 : 1);
    PfVec across = pf_vec_axis(view.x ? 1 : 0);
    PfVec x = pf_vec_unit(pf_vec_along(across, z, -pf_vec_dot(across, z)));
    return (PfFrame){{0}, x, pf_vec_cross(z, x), z};
}

static GBytes *lay_flat(const GPtrArray *picked)
{
    PfFrame frame = frame_of(((PfFlat *)picked->pdata[0])->normal), back = pf_frame_invert(&frame);
    GByteArray *curves = g_byte_array_new();
    for (guint i = 0; i < picked->len; i++) {
        const GArray *own = ((PfFlat *)picked->pdata[i])->curves;
        for (guint j = 0; j < own->len; j++) {
            const PfCurve *curve = &g_array_index(own, PfCurve, j);
            PfCurve laid = {curve->kind, pf_frame_point(&back, curve->a),
                            pf_frame_point(&back, curve->b), pf_frame_point(&back, curve->c)};
            g_byte_array_append(curves, (guint8 *)&laid, sizeof laid);
        }
    }
    return g_byte_array_free_to_bytes(curves);
}

/* Whether cutting @plane's outline from a sheet would make all of @solid. */
static gboolean is_sheet(const PfShape *solid, const GArray *flats, const PfFlat *plane)
{
    double area = area_in_plane(flats, plane), volume;
    PfFlat far = {.normal = pf_vec_scale(plane->normal, -1), .level = -INFINITY};
    for (guint i = 0; i < flats->len; i++)
        if (pf_vec_same(flat_at(flats, i)->normal, far.normal))
            far.level = fmax(far.level, flat_at(flats, i)->level);
    return fabs(area_in_plane(flats, &far) / area - 1) < SAME_AMOUNT &&
           pf_shape_volume(solid, &volume, NULL) &&
           fabs(area * (plane->level + far.level) / volume - 1) < SAME_AMOUNT;
}

GVariant *pf_answer_outline(const PfRequest *request, GError **error)
{
    const char *name;
    double deflection, radians;
    g_variant_get(request->arguments, "(&sdd)", &name, &deflection, &radians);
    const PfShape *solid = pf_build_solid(request->build);
    g_autoptr(GArray) flats = pf_shape_flats(solid, deflection, radians, error);
    g_autoptr(GPtrArray) picked = g_ptr_array_new();
    if (!flats || !(*name ? pick_named(request->build, name, flats, picked, error)
                          : pick_largest(flats, picked, error)))
        return NULL;
    request->blocks[0] = lay_flat(picked);
    return g_variant_new_boolean(is_sheet(solid, flats, picked->pdata[0]));
}
