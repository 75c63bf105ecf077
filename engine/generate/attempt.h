/* One attempt at a plan: the model's likeliest tokens after a given beginning, built as they come.
 */
#pragma once

#include "engine/generate/audit.h"
#include "engine/generate/generate.h"
#include "engine/generate/shorten.h"
#include "engine/generate/writer.h"

/* One token of an attempt, and the others that could have stood there. */
typedef struct {
    PfOption options[PF_N_OPTIONS];
    int n_options;
    int taken;
    PfChoice choice;
    guint step; /* how many steps had begun */
} PfDecision;

typedef struct {
    GArray *decisions; /* PfDecision */
    guint n_given;     /* how many of them it began with */
    PfPart *part;      /* the steps that built, or NULL */
    GError *failure;   /* why it did not reach its end, or NULL */
    PfAudit *audit;    /* if it did */
} PfAttempt;

typedef struct {
    const PfModel *model;
    PfWriter *writer;
    const char *prompt;
    const PfGenerateOptions *options;
    const PfShortened *shortened; /* what the writer has in place of @prompt, or NULL */
} PfTask;

/* Follows @parent up to decision @position, takes @option there, and goes on. With no @parent it
 * starts from nothing. It fails rather than write more than @allowance tokens of its own. */
PfAttempt *pf_attempt_run(const PfTask *task, const PfAttempt *parent, guint position, int option,
                          guint allowance);
void pf_attempt_free(PfAttempt *attempt);

/* How much log-probability the first @n decisions gave up by passing over the likeliest token. */
double pf_attempt_regret(const PfAttempt *attempt, guint n);

/* The model's probability for the geometry of step @step (from 0), and for going on after it. */
double pf_attempt_confidence(const PfAttempt *attempt, guint step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAttempt, pf_attempt_free)
