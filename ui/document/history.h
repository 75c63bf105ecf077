/* The plans that a document has been through, for undo and redo.
 *
 * Each part in the history has its own file, so saving a new part never overwrites the one before
 * it, and undoing a prompt brings the earlier file back too. */
#pragma once

#include "engine/plan/plan.h"

G_BEGIN_DECLS

typedef struct PfHistory PfHistory;

typedef enum {
    PF_HISTORY_UNDO = -1,
    PF_HISTORY_REDO = 1,
} PfHistoryDirection;

PfHistory *pf_history_new(void);
void pf_history_free(PfHistory *history);

/* Forgets everything, and starts from a plan that was read from @path. */
void pf_history_reset(PfHistory *history, PfPlan *plan, const char *path);
/* Adds another part, which has no file yet. */
void pf_history_add_part(PfHistory *history, PfPlan *plan);
/* Adds a change to the present part. @parameter names what was edited, and may be NULL. */
void pf_history_add_change(PfHistory *history, PfPlan *plan, const char *parameter);

gboolean pf_history_can_move(const PfHistory *history, PfHistoryDirection direction);
/* Returns TRUE if that led to another part. */
gboolean pf_history_move(PfHistory *history, PfHistoryDirection direction);

/* Of the present revision. Each may be NULL. */
PfPlan *pf_history_plan(const PfHistory *history);
const char *pf_history_edited_parameter(const PfHistory *history);
const char *pf_history_path(const PfHistory *history);

/* Whether the present plan differs from its file. */
gboolean pf_history_is_modified(const PfHistory *history);
/* Whether some other part was edited and then left unsaved. One that was only generated does not
 * count, since its prompt gives it again. */
gboolean pf_history_hides_changes(const PfHistory *history);
void pf_history_mark_saved(PfHistory *history, const char *path);

G_END_DECLS
