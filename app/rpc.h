/* JSON-RPC 2.0 on standard input and output, one message a line. */
#pragma once

#include "app/commands.h"

#define PF_RPC_MAX_BYTES (16 << 20)

/* A request that is being answered. */
typedef struct {
    const cJSON *params; /* an object, or NULL */
    const cJSON *id;     /* NULL in a notification */
    GCancellable *cancellable;
    gpointer user_data;
} PfRpcCall;

typedef struct {
    const char *name;
    /* Returns the result, or NULL with @error set. G_IO_ERROR_INVALID_ARGUMENT is for bad params.
     */
    cJSON *(*run)(const PfRpcCall *call, GError **error);
    gboolean slow; /* it waits in a queue of its own, so that it holds up no other */
} PfRpcMethod;

/* Answers until the input ends. @methods is ended by a row with no name; "cancel" is built in. */
PfStatus pf_rpc_serve(const PfRpcMethod *methods, gpointer user_data);

/* A PfProgressFunc, whose @data is the PfRpcCall. */
void pf_rpc_progress(const char *message, double fraction, gpointer data);

/* Gives the string called @name in the params, which stays NULL if it is absent and not @needed. */
gboolean pf_rpc_string(const PfRpcCall *call, const char *name, gboolean needed, const char **value,
                       GError **error);
