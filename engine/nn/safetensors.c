/* The safetensors format: an 8-byte length, a JSON index of that length, then the data. */
#include "engine/nn/safetensors.h"

#include "engine/nn/json.h"

#include <sys/mman.h>

#define ADVICE                                                                                 \
    ". If Planform downloaded it, delete it and try again. If it came with Planform, install " \
    "that again; or else replace it."

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

struct PfSafetensors {
    char *path;          /* of the file, or of the shards' folder */
    GPtrArray *maps;     /* GMappedFile */
    GHashTable *tensors; /* name to PfTensor */
};

static const char *const dtypes[] = {
    [PF_DTYPE_F32] = "F32",
    [PF_DTYPE_F16] = "F16",
    [PF_DTYPE_BF16] = "BF16",
    [PF_DTYPE_I32] = "I32",
};

static gboolean parse_dtype(const cJSON *name, PfTensor *tensor)
{
    for (guint i = 0; i < G_N_ELEMENTS(dtypes); i++) {
        if (pf_json_equals(name, dtypes[i])) {
            tensor->dtype = i;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean parse_shape(const cJSON *shape, PfTensor *tensor)
{
    if (!cJSON_IsArray(shape))
        return FALSE;
    tensor->n_rows = tensor->n_columns = 1;
    for (const cJSON *axis = shape->child; axis; axis = axis->next) {
        gint64 n_rows = (gint64)tensor->n_rows * tensor->n_columns;
        gint64 n_columns = pf_json_count(axis, G_MAXINT);
        if (n_columns < 0 || n_rows > G_MAXINT)
            return FALSE;
        tensor->n_rows = n_rows;
        tensor->n_columns = n_columns;
    }
    return TRUE;
}

/* Returns what is wrong with @entry, or NULL. */
static const char *parse_entry(const cJSON *entry, const guint8 *data, gint64 size,
                               PfTensor *tensor)
{
    if (!parse_dtype(pf_json_member(entry, "dtype"), tensor))
        return "is not of type F32, F16, BF16 or I32";
    if (!parse_shape(pf_json_member(entry, "shape"), tensor))
        return "has no valid shape";

    const cJSON *offsets = pf_json_member(entry, "data_offsets");
    gint64 begin = pf_json_count(cJSON_GetArrayItem(offsets, 0), G_MAXINT64 / 2);
    gint64 end = pf_json_count(cJSON_GetArrayItem(offsets, 1), G_MAXINT64 / 2);
    if (begin < 0 || end < begin)
        return "has no valid offsets";
    if (end > size)
        return "lies past the end, so the file is cut short";
    guint64 n_values = (guint64)tensor->n_rows * tensor->n_columns;
    if (n_values * pf_dtype_size(tensor->dtype) != (guint64)(end - begin))
        return "has a size that does not match its shape";
    tensor->data = data + begin;
    return NULL;
}

static gboolean add_file(PfSafetensors *file, const char *path, GError **error)
{
    GMappedFile *map = g_mapped_file_new(path, FALSE, error);
    if (!map)
        return FALSE;
    g_ptr_array_add(file->maps, map);
    const char *bytes = g_mapped_file_get_contents(map);
    gsize size = g_mapped_file_get_length(map);
    guint64 length = 0;
    g_autoptr(cJSON) index = NULL;
    if (size > sizeof length) {
        memcpy(&length, bytes, sizeof length);
        if (length <= size - sizeof length)
            index = cJSON_ParseWithLength(bytes + sizeof length, length);
    }
    if (!index || !cJSON_IsObject(index)) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                    "%s is cut short, or is not a safetensors file" ADVICE, path);
        return FALSE;
    }

    gsize start = sizeof length + length;
    for (const cJSON *entry = index->child; entry; entry = entry->next) {
        if (g_str_equal(entry->string, "__metadata__"))
            continue;
        PfTensor *tensor = g_new0(PfTensor, 1);
        const char *fault = parse_entry(entry, (const guint8 *)bytes + start, size - start, tensor);
        if (!g_hash_table_insert(file->tensors, g_strdup(entry->string), tensor))
            fault = "is listed twice";
        if (fault) {
            g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s: tensor %s %s" ADVICE, path,
                        entry->string, fault);
            return FALSE;
        }
    }
    return TRUE;
}

static PfSafetensors *new_empty(const char *path)
{
    PfSafetensors *file = g_new0(PfSafetensors, 1);
    file->path = g_strdup(path);
    file->maps = g_ptr_array_new_with_free_func((GDestroyNotify)g_mapped_file_unref);
    file->tensors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return file;
}

PfSafetensors *pf_safetensors_open(const char *path, GError **error)
{
    g_autoptr(PfSafetensors) file = new_empty(path);
    return add_file(file, path, error) ? g_steal_pointer(&file) : NULL;
}

PfSafetensors *pf_safetensors_open_shards(const char *folder, char *const *names, GError **error)
{
    g_autoptr(PfSafetensors) file = new_empty(folder);
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(folder, *names, NULL);
        if (!add_file(file, path, error))
            return NULL;
    }
    return g_steal_pointer(&file);
}

void pf_safetensors_free(PfSafetensors *file)
{
    g_hash_table_unref(file->tensors);
    g_ptr_array_unref(file->maps);
    g_free(file->path);
    g_free(file);
}

const char *pf_safetensors_path(const PfSafetensors *file)
{
    return file->path;
}

static gboolean begins_with(gpointer name, gpointer tensor, gpointer prefix)
{
    return g_str_has_prefix(name, prefix);
}

gboolean pf_safetensors_has_prefix(const PfSafetensors *file, const char *prefix)
{
    return g_hash_table_find(file->tensors, begins_with, (gpointer)prefix) != NULL;
}

static const PfTensor *find(const PfSafetensors *file, const char *name, gboolean integers,
                            GError **error)
{
    const PfTensor *tensor = g_hash_table_lookup(file->tensors, name);
    if (tensor && tensor->n_rows && tensor->n_columns &&
        (tensor->dtype == PF_DTYPE_I32) == integers)
        return tensor;
    g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s has no %s in a tensor named %s", file->path,
                integers ? "integers" : "floats", name);
    return NULL;
}

const PfTensor *pf_safetensors_floats(const PfSafetensors *file, const char *name, int n_rows,
                                      int n_columns, GError **error)
{
    const PfTensor *tensor = find(file, name, FALSE, error);
    if (!tensor)
        return NULL;
    n_rows = n_rows == PF_ANY_SIZE ? tensor->n_rows : n_rows;
    n_columns = n_columns == PF_ANY_SIZE ? tensor->n_columns : n_columns;
    if (tensor->n_rows == n_rows && tensor->n_columns == n_columns)
        return tensor;
    g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                "%s: tensor %s is %d by %d where this model needs %d by %d", file->path, name,
                tensor->n_rows, tensor->n_columns, n_rows, n_columns);
    return NULL;
}

const PfTensor *pf_safetensors_integers(const PfSafetensors *file, const char *name, GError **error)
{
    return find(file, name, TRUE, error);
}

void pf_safetensors_evict(const PfSafetensors *file)
{
    for (guint i = 0; i < file->maps->len; i++) {
        GMappedFile *map = file->maps->pdata[i];
        madvise(g_mapped_file_get_contents(map), g_mapped_file_get_length(map), MADV_DONTNEED);
    }
}
