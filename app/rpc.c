/* Reads requests on the main thread, and answers them on two others. */
#include "app/rpc.h"

#include "engine/io/parse-json.h"

#include <stdio.h>

#define TOO_LONG "a request may have at most 16 MB"
/* The rest of a line that is too long is skipped, but one of this length is taken to have no end.
 */
#define ENDLESS_BYTES (256 << 20)
/* No more is read while this many requests, or bytes of them, wait for their answers. */
#define MAX_OPEN 10000
#define MAX_OPEN_BYTES (64 << 20)

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    NO_METHOD = -32601,
    INVALID_PARAMS = -32602,
    FAILED = 1,
    CANCELLED = 2,
};

typedef struct {
    PfRpcCall call;
    const PfRpcMethod *method;
    cJSON *message;
    gsize size; /* of its line */
} Request;

typedef struct {
    const PfRpcMethod *methods;
    gpointer user_data;
    GThreadPool *queues[2]; /* quick and slow */
    GMutex mutex;           /* guards the rest */
    GCond answered;
    GPtrArray *open; /* Request */
    gsize open_bytes;
} Server;

/* Takes @value. A line is written in one call, so threads do not mix theirs. */
static void send_message(const char *key, cJSON *value, const cJSON *id, const char *method)
{
    g_autoptr(cJSON) message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    if (method)
        cJSON_AddStringToObject(message, "method", method);
    else
        cJSON_AddItemToObject(message, "id", id ? cJSON_Duplicate(id, FALSE) : cJSON_CreateNull());
    cJSON_AddItemToObject(message, key, value);
    pf_cli_print_json(message);
}

static void send_error(const cJSON *id, int code, const char *text)
{
    cJSON *error = cJSON_CreateObject();
    cJSON_AddNumberToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", text);
    send_message("error", error, id, NULL);
}

void pf_rpc_progress(const char *message, double fraction, gpointer data)
{
    cJSON *params = cJSON_CreateObject();
    cJSON_AddItemToObject(params, "id", cJSON_Duplicate(((const PfRpcCall *)data)->id, FALSE));
    cJSON_AddStringToObject(params, "message", message);
    if (fraction >= 0)
        cJSON_AddNumberToObject(params, "fraction", fraction);
    send_message("params", params, NULL, "progress");
}

gboolean pf_rpc_string(const PfRpcCall *call, const char *name, gboolean needed, const char **value,
                       GError **error)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(call->params, name);
    *value = cJSON_GetStringValue(item);
    if (*value || (!needed && (!item || cJSON_IsNull(item))))
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "“%s” must be a string", name);
    return FALSE;
}

static void request_free(gpointer data)
{
    g_autofree Request *request = data;
    g_object_unref(request->call.cancellable);
    cJSON_Delete(request->message);
}

static void answer(gpointer data, gpointer user_data)
{
    Request *request = data;
    Server *server = user_data;
    const PfRpcCall *call = &request->call;
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) result = g_cancellable_set_error_if_cancelled(call->cancellable, &error)
                                  ? NULL
                                  : request->method->run(call, &error);
    if (call->id && result)
        send_message("result", g_steal_pointer(&result), call->id, NULL);
    else if (call->id)
        send_error(call->id,
                   g_cancellable_is_cancelled(call->cancellable) ? CANCELLED
                   : g_error_matches(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT)
                       ? INVALID_PARAMS
                       : FAILED,
                   error->message);
    g_mutex_lock(&server->mutex);
    server->open_bytes -= request->size;
    g_ptr_array_remove(server->open, request);
    g_cond_signal(&server->answered);
    g_mutex_unlock(&server->mutex);
}

static void cancel(Server *server, const cJSON *wanted)
{
    g_mutex_lock(&server->mutex);
    for (guint i = 0; i < server->open->len; i++) {
        const PfRpcCall *call = &((Request *)server->open->pdata[i])->call;
        if (cJSON_Compare(call->id, wanted, TRUE))
            g_cancellable_cancel(call->cancellable);
    }
    g_mutex_unlock(&server->mutex);
}

static void enqueue(Server *server, Request *request)
{
    g_mutex_lock(&server->mutex);
    while (server->open->len >= MAX_OPEN || server->open_bytes >= MAX_OPEN_BYTES)
        g_cond_wait(&server->answered, &server->mutex);
    g_ptr_array_add(server->open, request);
    server->open_bytes += request->size;
    g_mutex_unlock(&server->mutex);
    g_thread_pool_push(server->queues[request->method->slow], request, NULL);
}

static void accept_line(Server *server, const GString *line)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) message = pf_json_parse(line->str, line->len, NULL, &error);
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(message, "id"),
                *params = cJSON_GetObjectItemCaseSensitive(message, "params");
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "method"));
    const PfRpcMethod *method = server->methods;
    while (name && method->name && !g_str_equal(method->name, name))
        method++;
    if (!message) {
        send_error(NULL, PARSE_ERROR, error->message);
    } else if (!name || (params && !cJSON_IsObject(params))) {
        send_error(id, INVALID_REQUEST,
                   "a request is an object with a “method”, and perhaps an object of “params”");
    } else if (g_str_equal(name, "cancel")) {
        cancel(server, cJSON_GetObjectItemCaseSensitive(params, "id"));
        if (id)
            send_message("result", cJSON_CreateNull(), id, NULL);
    } else if (method->name) {
        Request *request = g_new(Request, 1);
        *request = (Request){{params, id, g_cancellable_new(), server->user_data},
                             method,
                             g_steal_pointer(&message),
                             line->len};
        enqueue(server, request);
    } else if (id) {
        send_error(id, NO_METHOD, "there is no such method");
    }
}

/* Keeps no more of a line than shows that it is too long. Returns FALSE at the input's end. */
static gboolean read_line(GString *line)
{
    int byte = 0;
    g_string_truncate(line, 0);
    while (line->len <= PF_RPC_MAX_BYTES && (byte = getchar_unlocked()) != EOF && byte != '\n')
        g_string_append_c(line, byte);
    return byte != EOF || line->len > 0;
}

/* Returns FALSE if it does not end. */
static gboolean skip_line(void)
{
    for (int n = PF_RPC_MAX_BYTES; n < ENDLESS_BYTES; n++) {
        int byte = getchar_unlocked();
        if (byte == EOF || byte == '\n')
            return TRUE;
    }
    return FALSE;
}

PfStatus pf_rpc_serve(const PfRpcMethod *methods, gpointer user_data)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(request_free);
    Server server = {methods, user_data, .open = open};
    g_mutex_init(&server.mutex);
    g_cond_init(&server.answered);
    for (int i = 0; i < 2; i++)
        server.queues[i] = g_thread_pool_new(answer, &server, 1, FALSE, NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    gboolean sound = TRUE;
    while (sound && read_line(line)) {
        if (line->len > PF_RPC_MAX_BYTES) {
            send_error(NULL, INVALID_REQUEST, TOO_LONG);
            sound = skip_line();
        } else if (strspn(line->str, " \t\r") < line->len) {
            accept_line(&server, line);
        }
    }
    for (int i = 0; i < 2; i++)
        g_thread_pool_free(server.queues[i], FALSE, TRUE);
    g_cond_clear(&server.answered);
    g_mutex_clear(&server.mutex);
    if (!sound)
        fputs("planform: " TOO_LONG ", and this line does not seem to end\n", stderr);
    return sound ? PF_STATUS_OK : PF_STATUS_FAILED;
}
