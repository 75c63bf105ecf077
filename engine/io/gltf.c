/* glTF 2.0, in metres with Y up, as one binary or text file. It has no normals, since they would
 * split the vertices along every sharp edge; viewers then shade each triangle flat. */
#include "engine/io/watertight.h"

/* The part's top is then +Y, and its front +Z. */
static const PfFrame to_gltf = {{0, 0, 0}, {0.001, 0, 0}, {0, 0, -0.001}, {0, 0.001, 0}};

/* What is the same for every part. 5126 is float and 5125 unsigned int; 34962 holds vertices and
 * 34963 indices. */
static const char skeleton[] =
    "{\"asset\": {\"version\": \"2.0\", \"generator\": \"Planform\"},"
    " \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}],"
    " \"meshes\": [{\"primitives\":"
    "   [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1, \"material\": 0}]}],"
    " \"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": [0.6, 0.6, 0.6, 1],"
    "   \"metallicFactor\": 0, \"roughnessFactor\": 0.6}}],"
    " \"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\"},"
    "   {\"bufferView\": 1, \"componentType\": 5125, \"type\": \"SCALAR\"}],"
    " \"bufferViews\": [{\"buffer\": 0, \"target\": 34962}, {\"buffer\": 0, \"target\": 34963}],"
    " \"buffers\": [{}]}";

static cJSON *item(const cJSON *root, const char *list, int index)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(root, list), index);
}

static void add_vector(cJSON *object, const char *key, PfVec v)
{
    cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray((double[]){v.x, v.y, v.z}, 3));
}

/* Fills @buffer, and returns the description of it. */
static cJSON *describe(const PfExport *export, GByteArray *buffer, GError **error)
{
    g_autoptr(PfMesh) mesh = pf_export_mesh(export, &to_gltf, error);
    if (!mesh)
        return NULL;
    guint split = mesh->n_vertices * sizeof(float[3]);
    g_byte_array_append(buffer, (guint8 *)mesh->positions, split);
    g_byte_array_append(buffer, (guint8 *)mesh->triangles, mesh->n_triangles * sizeof(guint32[3]));
    PfBox box = pf_box_empty();
    for (const float *p = mesh->positions; p < mesh->positions + 3 * (gsize)mesh->n_vertices;
         p += 3)
        box = pf_box_add(box, pf_vec(p[0], p[1], p[2]));

    cJSON *root = cJSON_Parse(skeleton);
    cJSON_AddStringToObject(item(root, "nodes", 0), "name", export->name);
    cJSON_AddNumberToObject(item(root, "accessors", 0), "count", mesh->n_vertices);
    add_vector(item(root, "accessors", 0), "min", box.min);
    add_vector(item(root, "accessors", 0), "max", box.max);
    cJSON_AddNumberToObject(item(root, "accessors", 1), "count", 3.0 * mesh->n_triangles);
    cJSON_AddNumberToObject(item(root, "bufferViews", 0), "byteLength", split);
    cJSON_AddNumberToObject(item(root, "bufferViews", 1), "byteOffset", split);
    cJSON_AddNumberToObject(item(root, "bufferViews", 1), "byteLength", buffer->len - split);
    cJSON_AddNumberToObject(item(root, "buffers", 0), "byteLength", buffer->len);
    return root;
}

GBytes *pf_encode_gltf(const PfExport *export, GError **error)
{
    g_autoptr(GByteArray) buffer = g_byte_array_new();
    cJSON *root = describe(export, buffer, error);
    if (!root)
        return NULL;
    g_autofree char *base64 = g_base64_encode(buffer->data, buffer->len);
    g_autofree char *uri = g_strconcat("data:application/octet-stream;base64,", base64, NULL);
    cJSON_AddStringToObject(item(root, "buffers", 0), "uri", uri);
    return pf_json_free_to_bytes(root);
}

/* Only the JSON ever needs padding, which is why it is spaces. */
static void append_chunk(GByteArray *file, const char *type, const void *data, guint32 size)
{
    guint32 padded = (size + 3) & ~3U;
    g_byte_array_append(file, (guint8 *)&padded, sizeof padded);
    g_byte_array_append(file, (const guint8 *)type, 4);
    g_byte_array_append(file, data, size);
    g_byte_array_append(file, (const guint8 *)"   ", padded - size);
}

GBytes *pf_encode_glb(const PfExport *export, GError **error)
{
    g_autoptr(GByteArray) buffer = g_byte_array_new();
    cJSON *root = describe(export, buffer, error);
    if (!root)
        return NULL;
    g_autoptr(GBytes) json = pf_json_free_to_bytes(root);
    struct {
        char magic[4];
        guint32 version, length;
    } header = {{'g', 'l', 'T', 'F'}, 2};
    GByteArray *file = g_byte_array_set_size(g_byte_array_new(), sizeof header);
    append_chunk(file, "JSON", g_bytes_get_data(json, NULL), g_bytes_get_size(json));
    append_chunk(file, "BIN", buffer->data, buffer->len);
    header.length = file->len;
    memcpy(file->data, &header, sizeof header);
    return g_byte_array_free_to_bytes(file);
}
