/* A plan: the document's text, parsed into steps, parameters and commands.
 *
 * A plan never changes once parsed, so any thread may read it. An edit makes a new plan. */
#pragma once

#include "engine/error.h"

G_BEGIN_DECLS

#define PF_PLAN_HEADER "planform 1\n"

typedef enum {
    PF_TYPE_COUNT,
    PF_TYPE_LENGTH,
    PF_TYPE_ANGLE,
} PfType;

typedef enum {
    PF_SOURCE_STATED,
    PF_SOURCE_DERIVED,
    PF_SOURCE_ASSUMED,
    PF_SOURCE_ESTIMATED, /* from pictures */
} PfSource;

typedef struct {
    char *name;
    char *text; /* the value or formula as typed, such as "3/16 in" */
    PfType type;
    PfSource source;
    double value;  /* mm, degrees or a plain number */
    gboolean used; /* some command depends on it */
    int line;
    gsize text_start, text_end; /* bytes of the plan's text that hold @text and its mark */
    GPtrArray *inputs;          /* the PfParameters that its formula reads */
} PfParameter;

typedef struct {
    char *name;
    char *sentence;
    int index;
    int line;
    GPtrArray *parameters; /* PfParameter */
    GPtrArray *commands;   /* PfCommand, see command.h */
} PfStep;

typedef struct PfPlan {
    char *text;
    GPtrArray *prompts; /* char *: the requests that the plan came from */
    GPtrArray *doubts;  /* char *: what generation was unsure of, until the user dismisses it */
    GPtrArray *steps;   /* PfStep */
    GHashTable *parameters_by_name;
    GHashTable *steps_by_name;
    struct PfPlan *origin; /* the plan as it was before its values were set, or NULL */
    /* What its names chose among (see rivals.h), or nothing if it does not build. The one field
     * that changes: it is NULL until the plan's first build sets it, atomically. */
    GBytes *candidates;
} PfPlan;

/* Errors read "line 3, column 7: cause". @length may be -1. */
PfPlan *pf_plan_parse(const char *text, gssize length, GError **error);
PfPlan *pf_plan_load(const char *path, GError **error);
/* Replaces @path atomically. */
gboolean pf_plan_save(const PfPlan *plan, const char *path, GError **error);

PfPlan *pf_plan_ref(PfPlan *plan);
void pf_plan_unref(PfPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPlan, pf_plan_unref)

/* Both return NULL when there is none of that name. */
const PfParameter *pf_plan_parameter(const PfPlan *plan, const char *name);
const PfStep *pf_plan_step(const PfPlan *plan, const char *name);

/* Returns the plan with one parameter set to what a user typed: a value or a formula. A bare
 * number keeps the parameter's unit, and a decimal comma is read as a point. The rest of the text
 * is kept as it is. Errors name the parameter. */
PfPlan *pf_plan_set(const PfPlan *plan, const char *name, const char *typed, GError **error);

typedef struct {
    const char *name, *typed;
} PfSetting;

/* The same for several different parameters at once. */
PfPlan *pf_plan_set_all(const PfPlan *plan, const PfSetting *settings, guint n_settings,
                        GError **error);

/* Reads a length that is typed in the same way. A bare number is in mm. */
gboolean pf_length_read(const char *typed, double *mm, GError **error);

/* Returns the plan without its doubts, for when the user has checked them. */
PfPlan *pf_plan_dismiss_doubts(const PfPlan *plan);

/* Returns a parameter's value in mm or degrees, such as "4.7625 mm". */
char *pf_parameter_format(const PfParameter *parameter);

G_END_DECLS
