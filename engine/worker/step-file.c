/* Reads STEP files, and makes ones that are known to read back as their part. */
#include "engine/worker/step-file.h"

#include "engine/io/file.h"
#include "engine/worker/requests.h"

#define MAX_STEP_BYTES (1 << 30)
/* What is read back must have the part's volume, area and gyration to this part of them, and its
 * bounds to this part of their diagonal. */
#define READ_BACK_TOLERANCE 1e-5

typedef struct {
    PfMeasures measures;
    PfBox box;
    guint n_solids;
} Figures;

static PfShape *decode(GBytes *file, GError **error)
{
    g_autoptr(PfShape) shape = pf_shape_from_step(file, error);
    return shape && pf_shape_check(shape, error) ? g_steal_pointer(&shape) : NULL;
}

PfShape *pf_step_file_read(const char *path, GError **error)
{
    gsize length;
    char *contents = pf_file_read(path, MAX_STEP_BYTES, &length, error);
    g_autoptr(GBytes) file = contents ? g_bytes_new_take(contents, length) : NULL;
    return file ? decode(file, error) : NULL;
}

GVariant *pf_answer_measure_step(const PfRequest *request, GError **error)
{
    g_autoptr(PfShape) shape =
        pf_step_file_read(g_variant_get_bytestring(request->arguments), error);
    PfMeasures measures;
    return shape && pf_shape_measure(shape, &measures, error)
               ? pf_variant_new_struct(&measures, sizeof measures)
               : NULL;
}

static gboolean take_figures(const PfShape *shape, Figures *figures, GError **error)
{
    g_autoptr(GPtrArray) solids = pf_shape_solids(shape, error);
    figures->n_solids = solids ? solids->len : 0;
    return solids && pf_shape_measure(shape, &figures->measures, error) &&
           pf_shape_bounds(shape, &figures->box, error);
}

static gboolean agrees(double difference, double scale, const char *figure, GError **error)
{
    return fabs(difference) <= READ_BACK_TOLERANCE * scale ||
           pf_fail(error, PF_ERROR_GEOMETRY, "its %s changed by %.3g", figure, difference);
}

static gboolean check_read_back(GBytes *file, const PfShape *solid, GError **error)
{
    g_autoptr(PfShape) shape = decode(file, error);
    Figures read, meant;
    if (!shape || !take_figures(shape, &read, error) || !take_figures(solid, &meant, error))
        return FALSE;
    double shift = fmax(pf_vec_length(pf_vec_sub(read.box.min, meant.box.min)),
                        pf_vec_length(pf_vec_sub(read.box.max, meant.box.max)));
    const PfMeasures *r = &read.measures, *m = &meant.measures;
    return agrees((double)read.n_solids - meant.n_solids, 0, "number of solids", error) &&
           agrees(r->volume - m->volume, m->volume, "volume in mm³", error) &&
           agrees(r->area - m->area, m->area, "area in mm²", error) &&
           agrees(r->gyration[0] - m->gyration[0], m->gyration[2], "gyration in mm", error) &&
           agrees(r->gyration[2] - m->gyration[2], m->gyration[2], "gyration in mm", error) &&
           agrees(shift, pf_box_diagonal(meant.box), "bounds in mm", error);
}

GVariant *pf_answer_step(const PfRequest *request, GError **error)
{
    const PfShape *solid = pf_build_solid(request->build);
    PfStepOptions options;
    g_variant_get(request->arguments, "(&sbb)", &options.name, &options.ap242, &options.inches);
    g_autoptr(GBytes) file = pf_shape_to_step(solid, &options, error);
    if (!file)
        return NULL;
    if (!check_read_back(file, solid, error)) {
        g_prefix_error(error, "the STEP file was not written, since it did not read back as the "
                              "same solid: ");
        return NULL;
    }
    request->blocks[0] = g_steal_pointer(&file);
    return g_variant_new("()");
}
