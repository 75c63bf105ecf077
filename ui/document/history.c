/* Plans never change, so the history is a list of them and a position in it. */
#include "ui/document/history.h"

#define MAX_REVISIONS 1000

/* Shared by the revisions of one part. The strings are NULL until it is saved. */
typedef struct {
    char *path;
    char *text;
    PfPictureFit *fit; /* or NULL */
} File;

typedef struct {
    PfPlan *plan; /* NULL for the empty document */
    char *edited_parameter;
    File *file;
    gboolean unseen;
    guint gesture;
} Revision;

struct PfHistory {
    GArray *revisions; /* never empty */
    guint position;
};

static void file_clear(gpointer data)
{
    File *file = data;
    g_free(file->path);
    g_free(file->text);
    g_clear_pointer(&file->fit, pf_picture_fit_unref);
}

static void revision_clear(gpointer data)
{
    Revision *revision = data;
    g_clear_pointer(&revision->plan, pf_plan_unref);
    g_free(revision->edited_parameter);
    g_rc_box_release_full(revision->file, file_clear);
}

static const Revision *present(const PfHistory *history)
{
    return &g_array_index(history->revisions, Revision, history->position);
}

/* Takes @revision, which follows the first @n_kept. */
static void append(PfHistory *history, guint n_kept, Revision revision)
{
    g_array_set_size(history->revisions, n_kept);
    g_array_append_val(history->revisions, revision);
    if (history->revisions->len > MAX_REVISIONS)
        g_array_remove_index(history->revisions, 0);
    history->position = history->revisions->len - 1;
}

PfHistory *pf_history_new(void)
{
    PfHistory *history = g_new0(PfHistory, 1);
    history->revisions = g_array_new(FALSE, FALSE, sizeof(Revision));
    g_array_set_clear_func(history->revisions, revision_clear);
    append(history, 0, (Revision){.file = g_rc_box_new0(File)});
    return history;
}

void pf_history_free(PfHistory *history)
{
    g_array_unref(history->revisions);
    g_free(history);
}

void pf_history_reset(PfHistory *history, PfPlan *plan, const char *path)
{
    append(history, 0, (Revision){pf_plan_ref(plan), NULL, g_rc_box_new0(File)});
    pf_history_set_file(history, path, plan->text);
}

void pf_history_add_part(PfHistory *history, PfPlan *plan)
{
    Revision revision = {pf_plan_ref(plan), NULL, g_rc_box_new0(File)};
    append(history, history->position + 1, revision);
}

void pf_history_set_fit(PfHistory *history, PfPictureFit *fit)
{
    g_return_if_fail(!pf_history_fit(history));
    present(history)->file->fit = pf_picture_fit_ref(fit);
}

void pf_history_add_change(PfHistory *history, PfPlan *plan, PfChange change)
{
    File *file = g_rc_box_acquire(present(history)->file);
    Revision revision = {pf_plan_ref(plan), g_strdup(change.parameter), file, change.unseen,
                         change.gesture};
    gboolean continues = change.gesture && change.gesture == present(history)->gesture &&
                         !pf_history_can_move(history, PF_HISTORY_REDO);
    append(history, history->position + !continues, revision);
}

void pf_history_replace(PfHistory *history, PfPlan *plan)
{
    Revision *revision = &g_array_index(history->revisions, Revision, history->position);
    g_autoptr(PfPlan) replaced = revision->plan;
    revision->plan = pf_plan_ref(plan);
}

gboolean pf_history_can_move(const PfHistory *history, PfHistoryDirection direction)
{
    return direction == PF_HISTORY_UNDO ? history->position > 0
                                        : history->position + 1 < history->revisions->len;
}

gboolean pf_history_move(PfHistory *history, PfHistoryDirection direction)
{
    g_return_val_if_fail(pf_history_can_move(history, direction), FALSE);
    const File *before = present(history)->file;
    history->position += direction;
    return present(history)->file != before;
}

PfPlan *pf_history_plan(const PfHistory *history)
{
    return present(history)->plan;
}

const char *pf_history_edited_parameter(const PfHistory *history)
{
    return present(history)->edited_parameter;
}

const char *pf_history_path(const PfHistory *history)
{
    return present(history)->file->path;
}

PfPictureFit *pf_history_fit(const PfHistory *history)
{
    return present(history)->file->fit;
}

gboolean pf_history_is_modified(const PfHistory *history)
{
    const Revision *revision = present(history);
    return revision->plan && g_strcmp0(revision->plan->text, revision->file->text) != 0;
}

PfPlan *pf_history_baseline(const PfHistory *history)
{
    return present(history)->unseen && history->position ? present(history)[-1].plan : NULL;
}

const char *pf_history_saved_text(const PfHistory *history)
{
    return present(history)->file->text;
}

static void add_if_unsaved(GArray *unsaved, const Revision *revision)
{
    const File *file = revision->file;
    if (revision->plan && g_strcmp0(revision->plan->text, file->text) != 0)
        g_array_append_vals(unsaved, &(PfUnsaved){revision->plan->text, file->path, file->text}, 1);
}

GArray *pf_history_unsaved(const PfHistory *history)
{
    GArray *unsaved = g_array_new(FALSE, FALSE, sizeof(PfUnsaved));
    const Revision *revisions = (const Revision *)history->revisions->data;
    for (guint i = 1; i < history->revisions->len; i++) {
        const File *file = revisions[i].file;
        gboolean is_last = i + 1 == history->revisions->len || revisions[i + 1].file != file;
        if (is_last && revisions[i - 1].file == file && file != present(history)->file)
            add_if_unsaved(unsaved, &revisions[i]);
    }
    add_if_unsaved(unsaved, present(history));
    return unsaved;
}

gboolean pf_history_hides_changes(const PfHistory *history)
{
    g_autoptr(GArray) unsaved = pf_history_unsaved(history);
    return unsaved->len > (guint)pf_history_is_modified(history);
}

void pf_history_set_file(PfHistory *history, const char *path, const char *text)
{
    File saved = {g_strdup(path), g_strdup(text), g_steal_pointer(&present(history)->file->fit)};
    file_clear(present(history)->file);
    *present(history)->file = saved;
}
