/* Downloads from a mock hub on the loopback interface, in good weather and bad. */
#include "engine/nn/store.h"
#include "tests/nn/support.h"

#include <libsoup/soup.h>

enum {
    SIZE = 1500 * 1000,
    PART = 1000
};

typedef struct {
    SoupServer *server;
    char *endpoint, *folder, *path, *part_path, *sha256;
    guint8 content[SIZE];

    /* How the mock and the user behave. */
    const char *revision;
    gboolean ignores_range;
    gsize served_size;
    GCancellable *cancellable;
    double cancel_from;

    /* What happened. */
    int n_requests, n_running, n_succeeded;
    goffset first_byte;
    double fraction;
    GError *error;
} Fixture;

/* As on the real hub, a file's address redirects to where it is stored. */
static void serve(SoupServer *server, SoupServerMessage *message, const char *path,
                  GHashTable *query, gpointer data)
{
    Fixture *f = data;
    g_autofree char *address = g_strdup_printf("/owner/model/resolve/%s/weights", f->revision);
    if (g_str_equal(path, address)) {
        soup_server_message_set_redirect(message, SOUP_STATUS_FOUND, "/storage");
    } else if (g_str_equal(path, "/storage")) {
        SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
        if (f->ignores_range)
            soup_message_headers_remove(headers, "Range");
        const char *range = soup_message_headers_get_one(headers, "Range");
        f->first_byte = range ? g_ascii_strtoll(range + strlen("bytes="), NULL, 10) : 0;
        f->n_requests++;
        /* libsoup cuts the range out of the response. */
        soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
        soup_server_message_set_response(message, "application/octet-stream", SOUP_MEMORY_COPY,
                                         (const char *)f->content, f->served_size);
    } else {
        soup_server_message_set_status(message, SOUP_STATUS_NOT_FOUND, NULL);
    }
}

static void set_up(Fixture *f, gconstpointer data)
{
    for (int i = 0; i < SIZE; i++)
        f->content[i] = i % 251;
    f->sha256 = g_compute_checksum_for_data(G_CHECKSUM_SHA256, f->content, SIZE);
    f->revision = "pinned";
    f->served_size = SIZE;
    f->cancellable = g_cancellable_new();
    f->cancel_from = G_MAXDOUBLE;
    f->folder = pf_test_path(g_test_get_path());
    f->path = g_build_filename(f->folder, "weights", NULL);
    f->part_path = g_strconcat(f->path, ".part", NULL);

    f->server = soup_server_new(NULL, NULL);
    soup_server_add_handler(f->server, NULL, serve, f, NULL);
    g_assert_true(soup_server_listen_local(f->server, 0, SOUP_SERVER_LISTEN_IPV4_ONLY, NULL));
    GSList *uris = soup_server_get_uris(f->server);
    f->endpoint = g_uri_to_string(uris->data);
    g_slist_free_full(uris, (GDestroyNotify)g_uri_unref);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    g_object_unref(f->server);
    g_object_unref(f->cancellable);
    g_clear_error(&f->error);
    char *strings[] = {f->endpoint, f->folder, f->path, f->part_path, f->sha256};
    for (guint i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
}

static void on_progress(const char *message, double fraction, gpointer data)
{
    Fixture *f = data;
    if (fraction >= 0)
        f->fraction = fraction;
    if (fraction >= f->cancel_from)
        g_cancellable_cancel(f->cancellable);
}

static void fetch_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Fixture *f = data;
    PfHubFile file = {"weights", SIZE, f->sha256};
    PfHubModel model = {"owner/model", "pinned", &file, 1};
    g_auto(PfDownload) download = {{NULL, f->endpoint, NULL, f->cancellable}, on_progress, f};
    g_task_return_boolean(task, pf_store_fetch(&download, &model, f->folder, &f->error));
}

static void on_fetched(GObject *source, GAsyncResult *result, gpointer data)
{
    Fixture *f = data;
    f->n_succeeded += g_task_propagate_boolean(G_TASK(result), NULL);
    f->n_running--;
}

/* Serves while @n_clients fetch at once, and returns whether they all succeeded. */
static gboolean fetch(Fixture *f, int n_clients)
{
    g_clear_error(&f->error);
    f->n_succeeded = 0;
    for (f->n_running = 0; f->n_running < n_clients; f->n_running++) {
        g_autoptr(GTask) task = g_task_new(NULL, NULL, on_fetched, f);
        g_task_set_task_data(task, f, NULL);
        g_task_run_in_thread(task, fetch_in_thread);
    }
    while (f->n_running > 0)
        g_main_context_iteration(NULL, TRUE);
    return f->n_succeeded == n_clients;
}

static void expect_success(Fixture *f, int n_clients)
{
    gboolean ok = fetch(f, n_clients);
    g_assert_no_error(f->error);
    g_assert_true(ok);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(f->path, &bytes, &size, NULL));
    g_assert_cmpmem(bytes, size, f->content, SIZE);
    g_assert_false(g_file_test(f->part_path, G_FILE_TEST_EXISTS));
}

static void expect_failure(Fixture *f, const char *words)
{
    g_assert_false(fetch(f, 1));
    g_assert_nonnull(strstr(f->error->message, "--model DIR"));
    pf_test_expect_error(&f->error, PF_ERROR_MODEL, words);
    g_assert_false(g_file_test(f->path, G_FILE_TEST_EXISTS));
}

static void leave_file(const char *name, const guint8 *bytes, gsize size)
{
    g_autofree char *path = g_build_filename(g_test_get_path(), name, NULL);
    g_free(pf_test_write(path, bytes, size));
}

static void test_once(Fixture *f, gconstpointer data)
{
    expect_success(f, 1);
    g_assert_cmpfloat(f->fraction, ==, 1);
    expect_success(f, 1);
    g_assert_cmpint(f->n_requests, ==, 1);
}

static void test_two_at_once(Fixture *f, gconstpointer data)
{
    expect_success(f, 2);
    g_assert_cmpint(f->n_requests, ==, 1);
}

static void test_resume(Fixture *f, gconstpointer data)
{
    leave_file("weights.part", f->content, PART);
    f->served_size = SIZE - 1;
    expect_failure(f, "in place of");
    f->served_size = SIZE;
    expect_success(f, 1);
    g_assert_cmpint(f->first_byte, ==, PART);
}

static void test_range_ignored(Fixture *f, gconstpointer data)
{
    f->ignores_range = TRUE;
    leave_file("weights.part", f->content, PART);
    expect_success(f, 1);
    g_assert_cmpint(f->n_requests, ==, 1);
}

static void test_whole_part(Fixture *f, gconstpointer data)
{
    leave_file("weights.part", f->content, SIZE);
    expect_success(f, 1);
    g_assert_cmpint(f->n_requests, ==, 0);
}

static void test_damaged_leftovers(Fixture *f, gconstpointer data)
{
    leave_file("weights", f->content, PART);
    leave_file("weights.part", f->content + 1, PART);
    expect_success(f, 1);
}

static void test_wrong_hash(Fixture *f, gconstpointer data)
{
    f->content[PART] ^= 1;
    expect_failure(f, "SHA-256");
    f->content[PART] ^= 1;
    expect_success(f, 1);
}

static void test_not_found(Fixture *f, gconstpointer data)
{
    f->revision = "other";
    expect_failure(f, "404");
    f->revision = "main";
    expect_success(f, 1);
}

static void test_bad_settings(Fixture *f, gconstpointer data)
{
    g_free(f->endpoint);
    f->endpoint = g_strdup("no address");
    expect_failure(f, "not a web address");
    g_free(f->folder);
    f->folder = pf_test_write("a-file", "", 0);
    expect_failure(f, "XDG_CACHE_HOME");
}

static void test_cancel(Fixture *f, gconstpointer data)
{
    f->cancel_from = 0.3;
    g_assert_false(fetch(f, 1));
    g_assert_error(f->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    f->cancel_from = G_MAXDOUBLE;
    g_cancellable_reset(f->cancellable);
    expect_success(f, 1);
    g_assert_cmpint(f->first_byte, >, SIZE / 4);
}

int main(int argc, char **argv)
{
    pf_test_init(&argc, &argv);
    g_setenv("no_proxy", "*", TRUE);
    g_unsetenv("HF_HUB_OFFLINE");
    g_test_add("/hub/once", Fixture, NULL, set_up, test_once, tear_down);
    g_test_add("/hub/two-at-once", Fixture, NULL, set_up, test_two_at_once, tear_down);
    g_test_add("/hub/resume", Fixture, NULL, set_up, test_resume, tear_down);
    g_test_add("/hub/range-ignored", Fixture, NULL, set_up, test_range_ignored, tear_down);
    g_test_add("/hub/whole-part", Fixture, NULL, set_up, test_whole_part, tear_down);
    g_test_add("/hub/damaged-leftovers", Fixture, NULL, set_up, test_damaged_leftovers, tear_down);
    g_test_add("/hub/wrong-hash", Fixture, NULL, set_up, test_wrong_hash, tear_down);
    g_test_add("/hub/not-found", Fixture, NULL, set_up, test_not_found, tear_down);
    g_test_add("/hub/bad-settings", Fixture, NULL, set_up, test_bad_settings, tear_down);
    g_test_add("/hub/cancel", Fixture, NULL, set_up, test_cancel, tear_down);
    return pf_test_run();
}
