/* Models by name, from a mock hub on the loopback interface that answers as the real one does. */
#include "engine/nn/hub.h"
#include "engine/nn/network.h"
#include "tests/nn/support.h"

#include <glib/gstdio.h>
#include <libsoup/soup.h>

#define COMMIT "0123456789abcdef0123456789abcdef01234567"
#define TOKEN "made-up"

typedef struct {
    SoupServer *hub, *storage;
    char *storage_address, *source;

    /* How the mock behaves. */
    gboolean gated, lacks_hashes;
    const char *damaged; /* the end of a file's name */

    /* The fetch, and what happened. */
    gboolean encoder;
    const char *name;
    char *folder;
    GError *error;
    int n_requests, n_weights_sent;
} Fixture;

static GBytes *read_source(const Fixture *f, const char *path)
{
    g_autoptr(GFile) file = g_file_new_build_filename(f->source, strrchr(path, '/'), NULL);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static void send_file(const Fixture *f, SoupServerMessage *message, const char *path)
{
    gsize size = 0;
    char *data = g_bytes_unref_to_data(read_source(f, path), &size);
    if (f->damaged && g_str_has_suffix(path, f->damaged))
        data[size - 1] ^= 1;
    soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
    soup_server_message_set_response(message, "application/octet-stream", SOUP_MEMORY_TAKE, data,
                                     size);
}

static const char *authorization(SoupServerMessage *message)
{
    return soup_message_headers_get_one(soup_server_message_get_request_headers(message),
                                        "Authorization");
}

static void serve_storage(SoupServer *server, SoupServerMessage *message, const char *path,
                          GHashTable *query, gpointer data)
{
    Fixture *f = data;
    g_assert_null(authorization(message));
    f->n_weights_sent++;
    send_file(f, message, path);
}

/* Weights lie on another server and have a SHA-256. The rest lie on this one, with git's hash. */
static void redirect(Fixture *f, SoupServerMessage *message, const char *path, GBytes *content)
{
    gboolean large = g_str_has_suffix(path, ".safetensors");
    g_autoptr(GChecksum) sum = g_checksum_new(large ? G_CHECKSUM_SHA256 : G_CHECKSUM_SHA1);
    g_autofree char *size = g_strdup_printf("%zu", g_bytes_get_size(content));
    g_autofree char *head = g_strconcat("blob ", size, NULL);
    if (!large)
        g_checksum_update(sum, (const guchar *)head, strlen(head) + 1);
    g_checksum_update(sum, g_bytes_get_data(content, NULL), g_bytes_get_size(content));

    SoupMessageHeaders *headers = soup_server_message_get_response_headers(message);
    g_autofree char *tag = g_strdup_printf("\"%s\"", g_checksum_get_string(sum));
    soup_message_headers_replace(headers, "X-Repo-Commit", COMMIT);
    if (!f->lacks_hashes)
        soup_message_headers_replace(headers, "X-Linked-Etag", tag);
    if (large)
        soup_message_headers_replace(headers, "X-Linked-Size", size);
    g_autofree char *target =
        g_build_path("/", large ? f->storage_address : "/small", strrchr(path, '/'), NULL);
    soup_message_headers_replace(headers, "Location", target);
    soup_server_message_set_status(message, SOUP_STATUS_FOUND, NULL);
}

static void serve_hub(SoupServer *server, SoupServerMessage *message, const char *path,
                      GHashTable *query, gpointer data)
{
    Fixture *f = data;
    f->n_requests++;
    g_autoptr(GBytes) content = read_source(f, path);
    if (strstr(path, "/unknown/")) {
        soup_server_message_set_status(message, SOUP_STATUS_UNAUTHORIZED, NULL);
    } else if (f->gated && g_strcmp0(authorization(message), "Bearer " TOKEN) != 0) {
        soup_message_headers_replace(soup_server_message_get_response_headers(message),
                                     "X-Error-Code", "GatedRepo");
        soup_server_message_set_status(message, SOUP_STATUS_UNAUTHORIZED, NULL);
    } else if (!content) {
        soup_server_message_set_status(message, SOUP_STATUS_NOT_FOUND, NULL);
    } else if (g_str_has_prefix(path, "/small/")) {
        send_file(f, message, path);
    } else {
        g_assert_true(strstr(path, "/resolve/" COMMIT "/") || strstr(path, "/main/config.json"));
        redirect(f, message, path, content);
    }
}

static void change_source(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(g_test_get_path(), name, NULL);
    g_autofree char *written = pf_test_write(path, text ? text : "", -1);
    if (!text)
        g_assert_no_errno(g_remove(written));
}

/* Returns its address. */
static char *start_server(SoupServer **server, SoupServerCallback serve, Fixture *f)
{
    *server = soup_server_new(NULL, NULL);
    soup_server_add_handler(*server, NULL, serve, f, NULL);
    g_assert_true(soup_server_listen_local(*server, 0, SOUP_SERVER_LISTEN_IPV4_ONLY, NULL));
    GSList *uris = soup_server_get_uris(*server);
    char *address = g_uri_to_string(uris->data);
    g_slist_free_full(uris, (GDestroyNotify)g_uri_unref);
    return address;
}

static void set_up(Fixture *f, gconstpointer layout_name)
{
    g_autoptr(cJSON) layout = pf_test_layout(layout_name);
    f->source = pf_test_write_tiny(layout, g_test_get_path());
    g_autoptr(cJSON) fixture = pf_test_fixture("qwen.json");
    g_autofree char *tokenizer = cJSON_PrintUnformatted(pf_json_member(fixture, "file")->child);
    change_source("tokenizer.json", tokenizer);

    f->storage_address = start_server(&f->storage, serve_storage, f);
    g_autofree char *endpoint = start_server(&f->hub, serve_hub, f);
    g_setenv("HF_ENDPOINT", endpoint, TRUE);
    g_unsetenv("HF_TOKEN");
}

static void tear_down(Fixture *f, gconstpointer data)
{
    g_object_unref(f->hub);
    g_object_unref(f->storage);
    g_free(f->storage_address);
    g_free(f->source);
    g_free(f->folder);
}

static gpointer fetch_in_thread(gpointer data)
{
    Fixture *f = data;
    f->folder =
        (f->encoder ? pf_hub_fetch_encoder : pf_hub_fetch)(f->name, NULL, NULL, NULL, &f->error);
    g_atomic_pointer_set(&f->name, NULL);
    g_main_context_wakeup(NULL);
    return NULL;
}

static void fetch(Fixture *f, const char *name)
{
    g_clear_pointer(&f->folder, g_free);
    f->name = name;
    f->n_requests = f->n_weights_sent = 0;
    GThread *thread = g_thread_new("fetch", fetch_in_thread, f);
    while (g_atomic_pointer_get(&f->name))
        g_main_context_iteration(NULL, TRUE);
    g_thread_join(thread);
}

static void expect_model(Fixture *f, const char *name)
{
    fetch(f, name);
    g_assert_no_error(f->error);
    PfNetworkOptions options = {.cpu_only = TRUE};
    g_autoptr(PfNetwork) network = pf_network_load(f->folder, NULL, &options, &f->error);
    g_assert_no_error(f->error);
}

static void expect_failure(Fixture *f, const char *name, PfErrorCode code, const char *words)
{
    fetch(f, name);
    g_assert_null(f->folder);
    pf_test_expect_error(&f->error, code, words);
}

static void test_single(Fixture *f, gconstpointer data)
{
    expect_model(f, "Qwen/single");
    g_assert_true(g_str_has_suffix(f->folder, "/Qwen/single/" COMMIT));
    expect_model(f, "hf:Qwen/single");
    g_assert_cmpint(f->n_requests, ==, 0);
}

static void test_shards(Fixture *f, gconstpointer data)
{
    f->damaged = "00002-of-00002.safetensors";
    expect_failure(f, "hf:owner/shards", PF_ERROR_MODEL, "SHA-256");
    f->damaged = NULL;
    expect_model(f, "hf:owner/shards");
    g_assert_cmpint(f->n_weights_sent, <=, 1);

    g_autofree char *shard = g_build_filename(f->folder, "model-00001-of-00002.safetensors", NULL);
    g_assert_no_errno(g_remove(shard));
    expect_model(f, "hf:owner/shards");
    g_assert_cmpint(f->n_weights_sent, ==, 1);
}

static void test_paths(Fixture *f, gconstpointer data)
{
    expect_model(f, f->source);
    g_assert_cmpstr(f->folder, ==, f->source);
    g_autofree char *file = g_build_filename(f->source, "config.json", NULL);
    const char *const cases[][2] = {
        {"models/mine", "write hf:models/mine"},
        {"./Qwen/mine", "no folder"},
        {"/Qwen/mine", "no folder"},
        {"Qwen/mine/deeper", "no folder"},
        {"hf:../mine", "OWNER/NAME"},
        {"hf:", "OWNER/NAME"},
        {"", "no folder"},
        {file, "is a file"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_failure(f, cases[i][0], PF_ERROR_MODEL, cases[i][1]);
        g_assert_cmpint(f->n_requests, ==, 0);
    }
}

static void test_gated(Fixture *f, gconstpointer data)
{
    expect_failure(f, "hf:owner/unknown", PF_ERROR_MODEL, "Check the name");
    f->gated = TRUE;
    expect_failure(f, "meta-llama/gated", PF_ERROR_MODEL, "meta-llama/gated is gated");
    g_setenv("HF_TOKEN", TOKEN, TRUE);
    expect_model(f, "meta-llama/gated");
}

static void test_refused(Fixture *f, gconstpointer data)
{
    f->lacks_hashes = TRUE;
    expect_failure(f, "hf:owner/a", PF_ERROR_MODEL, "no size and hash");
    f->lacks_hashes = FALSE;
    f->damaged = "tokenizer.json";
    expect_failure(f, "hf:owner/b", PF_ERROR_MODEL, "SHA-1");
    f->damaged = NULL;
    change_source("model.safetensors.index.json",
                  "{\"weight_map\": {\"a\": \"../a.safetensors\"}}");
    expect_failure(f, "hf:owner/c", PF_ERROR_FILE, "same folder");
    change_source("model.safetensors.index.json", NULL);
    expect_failure(f, "hf:owner/d", PF_ERROR_MODEL, "no weights in safetensors");
    change_source("model.safetensors", "weights");
    change_source("config.json", "{\"model_type\": \"gpt2\"}");
    expect_failure(f, "hf:owner/e", PF_ERROR_FILE, "gpt2");
    g_assert_cmpint(f->n_weights_sent, ==, 0);
}

static void test_encoders(Fixture *f, gconstpointer data)
{
    f->encoder = TRUE;
    expect_failure(f, "facebook/other", PF_ERROR_MODEL, "no folder");
    expect_failure(f, "facebook/dinov2-qwen", PF_ERROR_FILE, "It takes DINOv2");
    g_assert_cmpint(f->n_weights_sent, ==, 0);

    change_source("tokenizer.json", NULL);
    change_source(
        "config.json",
        "{\"model_type\": \"dinov2\", \"hidden_act\": \"gelu\", \"num_channels\": 3, "
        "\"patch_size\": 14, \"image_size\": 518, \"hidden_size\": 768, \"mlp_ratio\": 4, "
        "\"num_attention_heads\": 12, \"num_hidden_layers\": 12, \"layer_norm_eps\": 1e-6}");
    for (int i = 0; i < 2; i++) {
        fetch(f, "facebook/dinov2-base");
        g_assert_no_error(f->error);
        g_assert_true(g_str_has_suffix(f->folder, "/facebook/dinov2-base/" COMMIT));
    }
    g_assert_cmpint(f->n_requests, ==, 0);
}

int main(int argc, char **argv)
{
    pf_test_init(&argc, &argv);
    g_setenv("no_proxy", "*", TRUE);
    g_unsetenv("HF_HUB_OFFLINE");
    g_autofree char *cache = pf_test_path("cache");
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_assert_cmpstr(g_get_user_cache_dir(), ==, cache);
    const char *single = "qwen2-older-config", *sharded = "llama3-sharded";
    g_test_add("/names/single", Fixture, single, set_up, test_single, tear_down);
    g_test_add("/names/shards", Fixture, sharded, set_up, test_shards, tear_down);
    g_test_add("/names/paths", Fixture, single, set_up, test_paths, tear_down);
    g_test_add("/names/gated", Fixture, single, set_up, test_gated, tear_down);
    g_test_add("/names/refused", Fixture, sharded, set_up, test_refused, tear_down);
    g_test_add("/names/encoders", Fixture, single, set_up, test_encoders, tear_down);
    return pf_test_run();
}
