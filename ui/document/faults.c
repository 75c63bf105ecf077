/* Keeps the rejected edits and the build's error. */
#include "ui/document/faults.h"

#include <string.h>

typedef struct {
    char *typed;
    char *reason;
} Rejection;

struct PfFaults {
    GHashTable *rejections; /* parameter name to Rejection */
    char *build_error;
    char *blamed; /* the parameter whose edit brought @build_error */
};

static void rejection_free(gpointer data)
{
    g_autofree Rejection *rejection = data;
    g_free(rejection->typed);
    g_free(rejection->reason);
}

/* "line 9, column 3: " means nothing to someone who is looking at a field. */
static const char *without_position(const char *reason)
{
    const char *colon = g_str_has_prefix(reason, "line ") ? strstr(reason, ": ") : NULL;
    return colon ? colon + 2 : reason;
}

PfFaults *pf_faults_new(void)
{
    PfFaults *faults = g_new0(PfFaults, 1);
    faults->rejections = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, rejection_free);
    return faults;
}

void pf_faults_free(PfFaults *faults)
{
    g_hash_table_unref(faults->rejections);
    g_free(faults->build_error);
    g_free(faults->blamed);
    g_free(faults);
}

void pf_faults_reject(PfFaults *faults, const char *name, const char *typed, const char *reason)
{
    Rejection *rejection = g_new(Rejection, 1);
    *rejection = (Rejection){g_strdup(typed), g_strdup(*name ? without_position(reason) : reason)};
    g_hash_table_insert(faults->rejections, g_strdup(name), rejection);
}

void pf_faults_forget_rejection(PfFaults *faults, const char *name)
{
    g_hash_table_remove(faults->rejections, name);
}

void pf_faults_forget_rejections(PfFaults *faults)
{
    g_hash_table_remove_all(faults->rejections);
}

gboolean pf_faults_has_rejections(const PfFaults *faults)
{
    return g_hash_table_size(faults->rejections) > 0;
}

const char *pf_faults_rejected_text(const PfFaults *faults, const char *name)
{
    const Rejection *rejection = g_hash_table_lookup(faults->rejections, name);
    return rejection ? rejection->typed : NULL;
}

void pf_faults_set_build_error(PfFaults *faults, const char *reason, const char *edited)
{
    if (g_strcmp0(reason, faults->build_error) == 0)
        return;
    g_free(faults->build_error);
    g_free(faults->blamed);
    faults->build_error = g_strdup(reason);
    faults->blamed = reason ? g_strdup(edited) : NULL;
}

const char *pf_faults_of_parameter(const PfFaults *faults, const char *name)
{
    const Rejection *rejection = g_hash_table_lookup(faults->rejections, name);
    if (rejection)
        return rejection->reason;
    return g_strcmp0(name, faults->blamed) == 0 ? without_position(faults->build_error) : NULL;
}

const char *pf_faults_of_any_parameter(const PfFaults *faults)
{
    GHashTableIter iter;
    gpointer rejection = NULL;
    g_hash_table_iter_init(&iter, faults->rejections);
    if (g_hash_table_iter_next(&iter, NULL, &rejection))
        return ((const Rejection *)rejection)->reason;
    return faults->blamed ? without_position(faults->build_error) : NULL;
}

const char *pf_faults_of_plan(const PfFaults *faults)
{
    return faults->blamed ? NULL : faults->build_error;
}

const char *pf_faults_of_build(const PfFaults *faults)
{
    return faults->build_error;
}
