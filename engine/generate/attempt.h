/* One attempt at a reply: the model's likeliest symbols after a given beginning, built as they
 * come. */
#pragma once

#include "engine/generate/audit.h"
#include "engine/generate/generate.h"
#include "engine/generate/shorten.h"
#include "engine/generate/writer.h"

/* One symbol of an attempt, and the others that could have stood there. */
typedef struct {
    PfOption options[PF_N_OPTIONS];
    int n_options;
    int taken;
    PfChoice choice;
    guint step;    /* how many steps of the plan had begun; 0 among a follow-up's changes */
    double allies; /* the probability of other options that are known to be no rivals */
    double rivals; /* that of other names for a step, which are known to lead to another part */
} PfDecision;

/* Hesitating between two names for a thing is no doubt about it, but being made to take the second
 * is. */
gboolean pf_decision_counts(const PfDecision *decision);

typedef struct {
    GArray *decisions; /* PfDecision */
    guint n_given;     /* how many of them it began with */
    PfScript *script;  /* as far as it came; its part is the steps that built, or NULL */
    GError *failure;   /* why it did not reach its end, or NULL */
    PfAudit *audit;    /* if it did, and is no refusal */
} PfAttempt;

typedef struct {
    const PfModel *model;
    PfWriter *writer;
    PfScript *request;
    const char *prompt;
    const PfGenerateOptions *options;
    const PfShortened *shortened; /* what @request has in place of @prompt, or NULL */
    GPtrArray *others;            /* gets the PfAttempts that were not the best */
} PfTask;

/* Follows @parent up to decision @position, takes @option there, and goes on. With no @parent it
 * starts from nothing. It fails rather than write more than @allowance symbols of its own. */
PfAttempt *pf_attempt_run(const PfTask *task, const PfAttempt *parent, guint position, int option,
                          guint allowance);
void pf_attempt_free(PfAttempt *attempt);

/* How much log-probability the first @n decisions gave up by passing over the likeliest symbol. */
double pf_attempt_regret(const PfAttempt *attempt, guint n);

/* The model's probability for the geometry of step number @step (from 1), and for going on after
 * it. Step 0 is the beginning of the reply, and a follow-up's changes. */
double pf_attempt_confidence(const PfAttempt *attempt, guint step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAttempt, pf_attempt_free)
