/* The engine's error domain, and how long work reports its progress. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define PF_ERROR (g_quark_from_static_string("planform-error"))

/* Cancelled work fails with G_IO_ERROR_CANCELLED instead. */
typedef enum {
    PF_ERROR_PLAN,     /* the plan's text is wrong */
    PF_ERROR_GEOMETRY, /* the text is fine but the solid cannot be made */
    PF_ERROR_FILE,     /* a file is not what it should be */
    PF_ERROR_MODEL,    /* the model cannot be fetched or loaded, or gave no usable plan */
} PfErrorCode;

/* Sets @error in PF_ERROR, and is FALSE. */
#define pf_fail(error, code, ...) (g_set_error(error, PF_ERROR, code, __VA_ARGS__), FALSE)

/* The message without the "line 3, column 7: " that it may begin with. */
static inline const char *pf_error_cause(const GError *error)
{
    const char *colon = strstr(error->message, ": ");
    return colon && g_str_has_prefix(error->message, "line ") ? colon + 2 : error->message;
}

/* Called on the working thread. @fraction is 0 to 1, or negative when it is not known. */
typedef void (*PfProgressFunc)(const char *message, double fraction, gpointer user_data);

G_END_DECLS
