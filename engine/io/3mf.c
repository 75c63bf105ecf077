/* 3MF, in mm: a ZIP package around one object of the core specification. */
#include "engine/io/watertight.h"

#include <zip.h>

#define XML "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define MODEL_PATH "3D/3dmodel.model"

static const char content_types[] =
    XML "<Types xmlns=\"http://schemas.openxmlformats.org/package/2006/content-types\">\n"
        "<Default Extension=\"rels\""
        " ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>\n"
        "<Default Extension=\"model\""
        " ContentType=\"application/vnd.ms-package.3dmanufacturing-3dmodel+xml\"/>\n"
        "</Types>\n";

static const char relationships[] =
    XML "<Relationships xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\">\n"
        "<Relationship Id=\"model\" Target=\"/" MODEL_PATH "\""
        " Type=\"http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel\"/>\n"
        "</Relationships>\n";

static void append_mesh(GString *xml, const PfMesh *mesh)
{
    g_string_append(xml, "<mesh>\n<vertices>\n");
    for (gsize i = 0; i < mesh->n_vertices; i++) {
        /* Nine digits give back the same float. */
        char p[3][G_ASCII_DTOSTR_BUF_SIZE];
        for (int j = 0; j < 3; j++)
            g_ascii_formatd(p[j], sizeof p[j], "%.9g", mesh->positions[3 * i + j]);
        g_string_append_printf(xml, "<vertex x=\"%s\" y=\"%s\" z=\"%s\"/>\n", p[0], p[1], p[2]);
    }
    g_string_append(xml, "</vertices>\n<triangles>\n");
    for (gsize i = 0; i < mesh->n_triangles; i++) {
        const guint32 *t = mesh->triangles + 3 * i;
        g_string_append_printf(xml, "<triangle v1=\"%u\" v2=\"%u\" v3=\"%u\"/>\n", t[0], t[1],
                               t[2]);
    }
    g_string_append(xml, "</triangles>\n</mesh>\n");
}

static char *write_model(const PfMesh *mesh, const char *name)
{
    g_autofree char *escaped = g_markup_escape_text(name, -1);
    GString *xml =
        g_string_new(XML "<model unit=\"millimeter\""
                         " xmlns=\"http://schemas.microsoft.com/3dmanufacturing/core/2015/02\">\n"
                         "<metadata name=\"Application\">Planform</metadata>\n<resources>\n");
    g_string_append_printf(xml, "<object id=\"1\" type=\"model\" name=\"%s\">\n", escaped);
    append_mesh(xml, mesh);
    g_string_append(xml,
                    "</object>\n</resources>\n<build><item objectid=\"1\"/></build>\n</model>\n");
    return g_string_free(xml, FALSE);
}

/* @text must last until the archive is closed. */
static gboolean add_entry(zip_t *archive, const char *path, const char *text)
{
    zip_source_t *source = zip_source_buffer(archive, text, strlen(text), 0);
    zip_int64_t index = zip_file_add(archive, path, source, 0);
    if (index < 0)
        zip_source_free(source);
    /* The library's own level, 9, is many times slower for a file barely smaller. */
    return index >= 0 && zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 3) == 0;
}

static GBytes *read_source(zip_source_t *source)
{
    zip_stat_t status;
    if (zip_source_stat(source, &status) != 0 || zip_source_open(source) != 0)
        return NULL;
    g_autofree void *data = g_malloc(status.size);
    gboolean whole = zip_source_read(source, data, status.size) == (zip_int64_t)status.size;
    zip_source_close(source);
    return whole ? g_bytes_new_take(g_steal_pointer(&data), status.size) : NULL;
}

static GBytes *pack(zip_source_t *package, const char *model)
{
    zip_t *archive = zip_open_from_source(package, ZIP_TRUNCATE, NULL);
    if (!archive)
        return NULL;
    zip_source_keep(package);
    if (add_entry(archive, "[Content_Types].xml", content_types) &&
        add_entry(archive, "_rels/.rels", relationships) && add_entry(archive, MODEL_PATH, model) &&
        zip_close(archive) == 0)
        return read_source(package);
    zip_discard(archive);
    return NULL;
}

GBytes *pf_encode_3mf(const PfExport *export, GError **error)
{
    g_autoptr(PfMesh) mesh = pf_export_mesh(export, NULL, error);
    if (!mesh)
        return NULL;
    g_autofree char *model = write_model(mesh, export->name);
    zip_source_t *package = zip_source_buffer_create(NULL, 0, 0, NULL);
    GBytes *file = pack(package, model);
    zip_source_free(package);
    if (!file)
        g_set_error_literal(error, PF_ERROR, PF_ERROR_FILE, "the 3MF file could not be packed");
    return file;
}
