/* Whole steps of a plan's text, to move, suppress or delete. Everything else stays as it is typed.
 *
 * A suppressed step is one whose lines all begin with PF_SUPPRESSED, which makes them comments. */
#pragma once

#include "engine/plan/plan.h"

G_BEGIN_DECLS

#define PF_SUPPRESSED "#~ "

typedef struct {
    char *name, *sentence;
    const PfStep *step; /* NULL if it is suppressed */
    /* In bytes: the comments just above it, its own first line, and the end of its last. */
    gsize heading, start, end;
} PfBlock;

/* Returns a PfBlock for each step, in the order of the text. */
GArray *pf_plan_blocks(const PfPlan *plan);

typedef enum {
    PF_BLOCK_UP,
    PF_BLOCK_DOWN,
    PF_BLOCK_SUPPRESS, /* or restore */
    PF_BLOCK_DELETE,
} PfBlockChange;

/* Fails if another step would be left without a name that it uses. */
PfPlan *pf_plan_change_block(const PfPlan *plan, guint block, PfBlockChange change, GError **error);

/* @n_steps is from 1 to all of them. */
PfPlan *pf_plan_first_steps(const PfPlan *plan, guint n_steps);

/* Where line @number (from 1) begins, or the end of @text. */
gsize pf_line_start(const char *text, int number);

G_END_DECLS
