/* Checks a part against its prompt: every size given must be used, and none invented. */
#pragma once

#include "engine/build/part.h"

typedef struct {
    GPtrArray *unused;  /* char *: sizes of the prompt, as typed */
    GPtrArray *assumed; /* the plan's PfParameters whose numbers are not in the prompt */
    GPtrArray *idle;    /* those that no command depends on */
    GPtrArray
        *shared; /* PfParameter: lengths of different steps that take one number of the prompt */
} PfAudit;

/* @before is the plan that @prompt asked to change, or NULL. Its sizes need no mention. */
PfAudit *pf_audit_new(const char *prompt, const PfPart *part, const PfPlan *before);
void pf_audit_free(PfAudit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAudit, pf_audit_free)

/* Appends a sentence for each finding to @doubts, which takes them. */
void pf_audit_describe(const PfAudit *audit, GPtrArray *doubts);
