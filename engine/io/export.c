/* Writing a part as a plan, STEP or STL. */
#include "engine/io/export.h"

#include "engine/io/file.h"

/* STL triangles stay within this many mm of the surface, or this part of a small diagonal. */
#define STL_DEFLECTION 0.01
#define STL_RELATIVE_DEFLECTION 5e-4
#define STL_RADIANS 0.2

gboolean pf_step_file_measure(const char *path, PfMeasures *measures, GError **error)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {"measure-step", "reading a STEP file", g_variant_new_bytestring(path)};
    if (!pf_worker_call(NULL, &call, &answer, error))
        return FALSE;
    pf_variant_get_struct(answer.value, measures, sizeof *measures);
    return TRUE;
}

static GBytes *to_step(const PfPart *part, const char *name, GError **error)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {"step", "writing STEP", g_variant_new_string(name)};
    return pf_part_call(part, call, &answer, error) ? g_steal_pointer(&answer.blocks[0]) : NULL;
}

static void append_word(GByteArray *bytes, guint32 word)
{
    word = GUINT32_TO_LE(word);
    g_byte_array_append(bytes, (const guint8 *)&word, sizeof word);
}

static void append_vector(GByteArray *bytes, PfVec v)
{
    const float values[] = {v.x, v.y, v.z};
    guint32 words[3];
    memcpy(words, values, sizeof words);
    for (int i = 0; i < 3; i++)
        append_word(bytes, words[i]);
}

static GBytes *to_stl(const PfPart *part, const char *name, GError **error)
{
    PfBox box;
    if (!pf_part_bounds_after(part, pf_part_plan(part)->steps->len - 1, &box, error))
        return NULL;
    double deflection = fmin(STL_DEFLECTION, STL_RELATIVE_DEFLECTION * pf_box_diagonal(box));
    g_autoptr(PfMesh) mesh = pf_part_triangles(part, deflection, STL_RADIANS, NULL, error);
    if (!mesh)
        return NULL;
    static const guint8 header[80] = "Planform binary STL, in millimetres";
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), header, sizeof header);
    append_word(bytes, mesh->n_triangles);
    for (guint i = 0; i < mesh->n_triangles; i++) {
        PfVec corners[3];
        for (int j = 0; j < 3; j++) {
            const float *p = mesh->positions + 3 * mesh->triangles[3 * i + j];
            corners[j] = (PfVec){p[0], p[1], p[2]};
        }
        PfVec normal =
            pf_vec_cross(pf_vec_sub(corners[1], corners[0]), pf_vec_sub(corners[2], corners[0]));
        append_vector(bytes, pf_vec_length(normal) > 0 ? pf_vec_unit(normal) : normal);
        for (int j = 0; j < 3; j++)
            append_vector(bytes, corners[j]);
        g_byte_array_append(bytes, (const guint8[2]){0}, 2);
    }
    return g_byte_array_free_to_bytes(bytes);
}

static GBytes *to_plan(const PfPart *part, const char *name, GError **error)
{
    return g_bytes_new(pf_part_plan(part)->text, strlen(pf_part_plan(part)->text));
}

typedef struct {
    const char *extension;
    GBytes *(*encode)(const PfPart *part, const char *name, GError **error);
} Format;

static const Format *find_format(const char *path, GError **error)
{
    static const Format formats[] = {
        {".plan", to_plan}, {".step", to_step}, {".stp", to_step}, {".stl", to_stl}};
    const char *extension = strrchr(path, '.');
    for (gsize i = 0; extension && i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    g_autofree char *shown = g_filename_display_basename(path);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                "the name “%s” must end in .plan, .step, .stp or .stl", shown);
    return NULL;
}

gboolean pf_export_check_path(const char *path, GError **error)
{
    return find_format(path, error) != NULL;
}

GBytes *pf_export_encode(const PfPart *part, const char *path, GError **error)
{
    const Format *format = find_format(path, error);
    if (!format)
        return NULL;
    g_autofree char *name = g_filename_display_basename(path);
    name[strlen(name) - strlen(format->extension)] = '\0';
    return format->encode(part, name, error);
}

gboolean pf_export(const PfPart *part, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = pf_export_encode(part, path, error);
    return bytes &&
           pf_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
