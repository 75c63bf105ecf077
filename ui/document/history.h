/* The plans that a document has been through, for undo and redo.
 *
 * Each part in the history has its own file, so saving a new part never overwrites the one before
 * it, and undoing a prompt brings the earlier file back too. */
#pragma once

#include "engine/plan/plan.h"
#include "ui/document/picture-fit.h"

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
/* Records that the present part, just added, came from pictures. */
void pf_history_set_fit(PfHistory *history, PfPictureFit *fit);

typedef struct {
    const char *parameter; /* that was edited, or NULL */
    gboolean unseen;       /* it is not the user's own, so they are shown what it did */
    /* Changes in a row that have one such number, other than 0, are one undo step. */
    guint gesture;
} PfChange;

/* Adds a change to the present part. */
void pf_history_add_change(PfHistory *history, PfPlan *plan, PfChange change);
/* Puts @plan in the place of the present one. */
void pf_history_replace(PfHistory *history, PfPlan *plan);

gboolean pf_history_can_move(const PfHistory *history, PfHistoryDirection direction);
/* Returns TRUE if that led to another part. */
gboolean pf_history_move(PfHistory *history, PfHistoryDirection direction);

/* Of the present revision. Each may be NULL. */
PfPlan *pf_history_plan(const PfHistory *history);
const char *pf_history_edited_parameter(const PfHistory *history);
const char *pf_history_path(const PfHistory *history);
PfPictureFit *pf_history_fit(const PfHistory *history);
/* The plan before it, if it came of an unseen change. */
PfPlan *pf_history_baseline(const PfHistory *history);
/* What its file held when it was last read or written. */
const char *pf_history_saved_text(const PfHistory *history);

/* Whether the present plan differs from its file. */
gboolean pf_history_is_modified(const PfHistory *history);
/* Whether some other part was edited and then left unsaved. One that was only generated does not
 * count, since its prompt or its pictures give it again. */
gboolean pf_history_hides_changes(const PfHistory *history);
/* Records that the present part's file is @path, and holds @text. */
void pf_history_set_file(PfHistory *history, const char *path, const char *text);

typedef struct {
    const char *text, *path, *saved_text;
} PfUnsaved;

/* Returns a PfUnsaved for each of those parts, and last for the present one if it is modified. The
 * strings are lent until the next change. */
GArray *pf_history_unsaved(const PfHistory *history);

G_END_DECLS
