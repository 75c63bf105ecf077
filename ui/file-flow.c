/* Each conversation is a chain of stages, linked by dialogs and by waits for the document. The
 * dialogs are modal, so only one chain runs at a time. */
#include "ui/file-flow.h"

#include "ui/dialogs.h"
#include "ui/recent.h"
#include "ui/text.h"

typedef void (*Stage)(PfFileFlow *flow);

struct PfFileFlow {
    GtkWindow *window;
    PfDocument *document;

    Stage when_idle;        /* runs once the document has no work left */
    guint subject;          /* of the document when that wait began */
    Stage after_save;       /* what the unsaved work was holding up */
    const PfFormat *format; /* of the export */
    char *path;             /* to open */
};

static void on_changed(PfFileFlow *flow)
{
    /* What was asked of one part must not be done to the next. */
    if (pf_document_subject(flow->document) != flow->subject ||
        pf_document_activity(flow->document) == PF_ACTIVITY_GENERATING)
        flow->when_idle = NULL;

    Stage stage = flow->when_idle;
    if (!stage || pf_document_activity(flow->document) != PF_ACTIVITY_NONE)
        return;
    flow->when_idle = NULL;
    stage(flow);
}

static void run_when_idle(PfFileFlow *flow, Stage stage)
{
    flow->when_idle = stage;
    flow->subject = pf_document_subject(flow->document);
    on_changed(flow);
}

void pf_file_flow_cancel(PfFileFlow *flow)
{
    flow->when_idle = NULL;
}

static void choose(PfFileFlow *flow, PfChoice choice, PfChosenFunc chosen)
{
    PfQuestion question = {
        choice, choice == PF_CHOICE_EXPORT ? flow->format : pf_format_for_extension("plan", NULL),
        pf_document_plan(flow->document), pf_document_path(flow->document)};
    pf_chooser_show(flow->window, &question, chosen, flow);
}

/* Saving. */

static void save_to(const char *path, const PfExportOptions *options, gpointer data)
{
    PfFileFlow *flow = data;
    g_autoptr(GError) error = NULL;
    if (!pf_document_save(flow->document, path, &error)) {
        pf_dialog_tell(flow->window, "Not Saved", error->message);
        return;
    }
    pf_recent_add_plan(pf_document_path(flow->document));
    if (flow->after_save)
        flow->after_save(flow);
}

static void save_as(PfFileFlow *flow)
{
    g_autoptr(GError) error = NULL;
    if (pf_document_check_save(flow->document, &error))
        choose(flow, PF_CHOICE_SAVE, save_to);
    else
        pf_dialog_tell(flow->window, "Not Saved", error->message);
}

static void overwrite(PfFileFlow *flow)
{
    save_to(pf_document_path(flow->document), NULL, flow);
}

/* The file is looked at first, since not every file system tells of changes. */
static void save(PfFileFlow *flow)
{
    pf_document_reload(flow->document, FALSE);
    if (!pf_document_path(flow->document)) {
        save_as(flow);
    } else if (pf_document_conflict(flow->document)) {
        AdwMessageDialog *dialog = pf_dialog_new_question(
            flow->window, "Replace the Changed File?",
            "Another program has changed it, and those changes would be lost.", "_Replace");
        g_signal_connect_swapped(dialog, "response::proceed", G_CALLBACK(overwrite), flow);
        gtk_window_present(GTK_WINDOW(dialog));
    } else {
        run_when_idle(flow, overwrite);
    }
}

void pf_file_flow_save(PfFileFlow *flow)
{
    flow->after_save = NULL;
    run_when_idle(flow, save);
}

void pf_file_flow_save_as(PfFileFlow *flow)
{
    flow->after_save = NULL;
    run_when_idle(flow, save_as);
}

/* Leaving a document. */

static void on_unsaved_response(AdwMessageDialog *dialog, const char *response, PfFileFlow *flow)
{
    if (g_str_equal(response, "save"))
        run_when_idle(flow, save);
    else if (g_str_equal(response, "proceed"))
        flow->after_save(flow);
}

static void protect_present_part(PfFileFlow *flow)
{
    if (!pf_document_is_modified(flow->document)) {
        flow->after_save(flow);
        return;
    }
    AdwMessageDialog *dialog = pf_dialog_new_question(
        flow->window, "Save Changes?", "Changes that are not saved will be lost.", "_Discard");
    adw_message_dialog_add_response(dialog, "save", "_Save");
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect(dialog, "response", G_CALLBACK(on_unsaved_response), flow);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_hidden_response(AdwMessageDialog *dialog, const char *response, PfFileFlow *flow)
{
    if (g_str_equal(response, "proceed"))
        protect_present_part(flow);
}

static void protect_work(PfFileFlow *flow, Stage next)
{
    pf_file_flow_cancel(flow);
    if (pf_document_activity(flow->document) == PF_ACTIVITY_GENERATING)
        pf_document_cancel(flow->document);
    flow->after_save = next;
    if (!pf_document_hides_changes(flow->document)) {
        protect_present_part(flow);
        return;
    }
    AdwMessageDialog *dialog =
        pf_dialog_new_question(flow->window, "Discard Another Part’s Changes?",
                               "You edited a part that is no longer on the screen, and did not "
                               "save it. Undo or redo brings it back.",
                               "_Discard");
    g_signal_connect(dialog, "response", G_CALLBACK(on_hidden_response), flow);
    gtk_window_present(GTK_WINDOW(dialog));
}

void pf_file_flow_load(PfFileFlow *flow, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!pf_document_open(flow->document, path, &error))
        pf_dialog_tell(flow->window, "Could Not Open the Plan", error->message);
    else
        pf_recent_add_plan(pf_document_path(flow->document));
}

static void load_chosen(PfFileFlow *flow)
{
    pf_file_flow_load(flow, flow->path);
}

void pf_file_flow_open_path(PfFileFlow *flow, const char *path)
{
    g_free(flow->path);
    flow->path = g_strdup(path);
    protect_work(flow, load_chosen);
}

static void load_from(const char *path, const PfExportOptions *options, gpointer flow)
{
    pf_file_flow_load(flow, path);
}

static void choose_plan(PfFileFlow *flow)
{
    choose(flow, PF_CHOICE_OPEN, load_from);
}

void pf_file_flow_open(PfFileFlow *flow)
{
    protect_work(flow, choose_plan);
}

static gboolean on_destroy_due(gpointer window)
{
    gtk_window_destroy(window);
    return G_SOURCE_REMOVE;
}

/* Later, because the callers up the stack still use the window, the document and the flow. */
static void destroy_window(PfFileFlow *flow)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, on_destroy_due, g_object_ref(flow->window), g_object_unref);
}

void pf_file_flow_close(PfFileFlow *flow)
{
    if (pf_document_activity(flow->document) == PF_ACTIVITY_EXPORTING)
        run_when_idle(flow, pf_file_flow_close);
    else
        protect_work(flow, destroy_window);
}

/* Exporting. */

static void export_to(const char *path, const PfExportOptions *options, gpointer data)
{
    PfFileFlow *flow = data;
    g_autoptr(GError) error = NULL;
    if (!pf_document_export(flow->document, path, options, &error))
        pf_dialog_tell(flow->window, "Not Exported", error->message);
}

static void on_exported(PfFileFlow *flow, const PfExported *exported, const GError *error)
{
    if (!error && !*exported->doubts)
        return;
    g_autofree char *doubts = error ? NULL : pf_text_list((const char *const *)exported->doubts);
    pf_file_flow_cancel(flow);
    pf_dialog_tell(flow->window, error ? "Not Exported" : "Check the Exported File",
                   error ? error->message : doubts);
}

static void on_doubts_response(AdwMessageDialog *dialog, const char *response, PfFileFlow *flow)
{
    if (g_str_equal(response, "proceed"))
        choose(flow, PF_CHOICE_EXPORT, export_to);
}

static void start_export(PfFileFlow *flow)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) doubts = pf_document_doubts(flow->document);
    if (!pf_document_check_export(flow->document, &error)) {
        pf_dialog_tell(flow->window, "Not Exported", error->message);
    } else if (doubts[0]) {
        g_autofree char *list = pf_text_list((const char *const *)doubts);
        AdwMessageDialog *dialog =
            pf_dialog_new_question(flow->window, "Export a Part in Doubt?", list, "_Export Anyway");
        g_signal_connect(dialog, "response", G_CALLBACK(on_doubts_response), flow);
        gtk_window_present(GTK_WINDOW(dialog));
    } else {
        choose(flow, PF_CHOICE_EXPORT, export_to);
    }
}

void pf_file_flow_export(PfFileFlow *flow, const PfFormat *format)
{
    flow->format = format;
    run_when_idle(flow, start_export);
}

PfFileFlow *pf_file_flow_new(GtkWindow *window, PfDocument *document)
{
    PfFileFlow *flow = g_new(PfFileFlow, 1);
    *flow = (PfFileFlow){window, document};
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), flow);
    g_signal_connect_swapped(document, "exported", G_CALLBACK(on_exported), flow);
    return flow;
}

void pf_file_flow_free(PfFileFlow *flow)
{
    g_signal_handlers_disconnect_by_data(flow->document, flow);
    g_free(flow->path);
    g_free(flow);
}
