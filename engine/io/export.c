/* The table of formats, and writing a part in one of them. */
#include "engine/io/encode.h"
#include "engine/io/file.h"

/* By default a mesh stays within this many mm of the surface, or this part of a small diagonal. */
#define DEFLECTION 0.01
#define RELATIVE_DEFLECTION 5e-4
#define RADIANS 0.2
/* Of the diagonal. The single-precision numbers of a mesh hold little more. */
#define LEAST_DEFLECTION 1e-6

static GBytes *encode_plan(const PfExport *export, GError **error)
{
    const char *text = pf_part_plan(export->part)->text;
    return g_bytes_new(text, strlen(text));
}

const PfFormat pf_formats[] = {
    {"Plan", {"plan"}, 0, encode_plan},
    {"STEP", {"step", "stp"}, PF_EXPORT_SCHEMA | PF_EXPORT_UNIT, pf_encode_step},
    {"STL", {"stl"}, PF_EXPORT_MESH, pf_encode_stl},
    {"3MF", {"3mf"}, PF_EXPORT_MESH, pf_encode_3mf},
    {"Binary glTF", {"glb"}, PF_EXPORT_MESH, pf_encode_glb},
    {"Text glTF", {"gltf"}, PF_EXPORT_MESH, pf_encode_gltf},
    {"DXF", {"dxf"}, PF_EXPORT_UNIT | PF_EXPORT_FACE, pf_encode_dxf},
    {"PDF drawing", {"pdf"}, PF_EXPORT_UNIT, pf_encode_pdf},
    {"SVG drawing", {"svg"}, PF_EXPORT_UNIT, pf_encode_svg},
    {"PNG picture", {"png"}, 0, pf_encode_png},
    {"JSON", {"json"}, 0, pf_encode_json},
    {NULL},
};

char *pf_formats_list(const char *prefix)
{
    GString *list = g_string_new(NULL);
    for (const PfFormat *format = pf_formats; format->name; format++) {
        for (const char *const *extension = format->extensions; *extension; extension++) {
            const char *joint = !list->len ? "" : format[1].name || extension[1] ? ", " : " or ";
            g_string_append_printf(list, "%s%s%s", joint, prefix, *extension);
        }
    }
    return g_string_free(list, FALSE);
}

const PfFormat *pf_format_for_extension(const char *extension, GError **error)
{
    for (const PfFormat *format = pf_formats; format->name; format++)
        for (const char *const *known = format->extensions; *known; known++)
            if (g_ascii_strcasecmp(extension, *known) == 0)
                return format;
    g_autofree char *list = pf_formats_list("");
    g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the format must be %s, not “%s”", list, extension);
    return NULL;
}

const PfFormat *pf_format_for_path(const char *path, GError **error)
{
    const char *dot = strrchr(path, '.');
    const PfFormat *format = dot ? pf_format_for_extension(dot + 1, NULL) : NULL;
    if (!format) {
        g_autofree char *shown = g_filename_display_basename(path);
        g_autofree char *list = pf_formats_list(".");
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the name “%s” must end in %s", shown, list);
    }
    return format;
}

gboolean pf_export_fineness(const PfExport *export, double *deflection, double *radians,
                            GError **error)
{
    const PfExportOptions *options = &export->options;
    PfMeasures measures;
    if (!pf_part_measure(export->part, &measures, options->cancellable, error))
        return FALSE;
    double diagonal = pf_vec_length(pf_vec(measures.size[0], measures.size[1], measures.size[2]));
    double least = LEAST_DEFLECTION * diagonal;
    *radians = options->radians ? options->radians : RADIANS;
    *deflection = options->deflection
                      ? options->deflection
                      : fmax(least, fmin(DEFLECTION, RELATIVE_DEFLECTION * diagonal));
    return *deflection >= least ||
           pf_fail(error, PF_ERROR_GEOMETRY,
                   "the deflection must be at least a millionth of the part's diagonal, or %.2g mm",
                   least);
}

GBytes *pf_export_ask(const PfExport *export, PfCall call, GError **error)
{
    g_auto(PfMessage) answer = {0};
    call.cancellable = export->options.cancellable;
    return pf_part_call(export->part, call, &answer, error) ? g_steal_pointer(&answer.blocks[0])
                                                            : NULL;
}

void pf_export_doubt(const PfExport *export, const char *doubt)
{
    if (export->doubts &&
        !g_ptr_array_find_with_equal_func(export->doubts, doubt, g_str_equal, NULL))
        g_ptr_array_add(export->doubts, g_strdup(doubt));
}

static char *name_after(const char *path)
{
    g_autofree char *file = g_filename_display_basename(path);
    *strrchr(file, '.') = '\0';
    GString *name = g_string_new(NULL);
    for (const char *at = file; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(name, g_unichar_isprint(c) ? c : '_');
    }
    return g_string_free(name, FALSE);
}

GBytes *pf_export_encode(const PfPart *part, const char *path, const PfExportOptions *options,
                         GPtrArray *doubts, GError **error)
{
    const PfFormat *format = pf_format_for_path(path, error);
    if (!format)
        return NULL;
    g_autofree char *name = name_after(path);
    PfExport export = {part, name, options ? *options : (PfExportOptions){0}, doubts};
    g_autoptr(GBytes) bytes = format->encode(&export, error);
    return bytes && !g_cancellable_set_error_if_cancelled(export.options.cancellable, error)
               ? g_steal_pointer(&bytes)
               : NULL;
}

gboolean pf_export(const PfPart *part, const char *path, const PfExportOptions *options,
                   GPtrArray *doubts, GError **error)
{
    g_autoptr(GBytes) bytes = pf_export_encode(part, path, options, doubts, error);
    return bytes &&
           pf_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
