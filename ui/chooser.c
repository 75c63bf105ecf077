/* The desktop's file chooser, with the extension added when the user leaves it out. */
#include "ui/chooser.h"

#include "ui/dialogs.h"
#include "ui/export-choices.h"

typedef struct {
    GtkWindow *parent;
    PfChoice choice;
    const PfFormat *format;
    PfChosenFunc chosen;
    PfPathsFunc chosen_paths; /* in its place, for pictures */
    gpointer user_data;
    char *path;
    PfExportOptions options;
} Request;

static void request_free(Request *request)
{
    g_object_unref(request->parent);
    g_free(request->path);
    g_free(request);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

/* An export may be given another format's extension, unless that would lose an option. */
static gboolean is_complete(const Request *request, const char *path)
{
    const PfFormat *typed = pf_format_for_path(path, NULL);
    const PfExportOptions *options = &request->options;
    gboolean free_to_change = request->choice == PF_CHOICE_EXPORT && !options->ap242 &&
                              !options->inches && !options->face && !options->deflection;
    return request->choice == PF_CHOICE_OPEN || typed == request->format ||
           (typed && free_to_change);
}

static void on_replace_response(AdwMessageDialog *dialog, const char *response, gpointer data)
{
    g_autoptr(Request) request = data;
    if (g_str_equal(response, "proceed"))
        request->chosen(request->path, &request->options, request->user_data);
}

/* The chooser asked only about the name as it was typed. */
static void ask_to_replace(Request *request)
{
    g_autofree char *name = g_filename_display_basename(request->path);
    g_autofree char *body = g_strdup_printf("A file named “%s” already exists.", name);
    AdwMessageDialog *dialog =
        pf_dialog_new_question(request->parent, "Replace File?", body, "_Replace");
    g_signal_connect(dialog, "response", G_CALLBACK(on_replace_response), request);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void refuse_remote(GtkWindow *parent)
{
    pf_dialog_tell(parent, "Not a Local File", "Choose a file on this computer.");
}

static void on_response(GtkFileChooserNative *native, int response, gpointer data)
{
    g_autoptr(GtkFileChooserNative) chooser = native;
    g_autoptr(Request) request = data;
    if (response != GTK_RESPONSE_ACCEPT)
        return;
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
    const char *path = file ? g_file_peek_path(file) : NULL;
    request->options = pf_export_choices_read(GTK_FILE_CHOOSER(chooser), request->format);
    if (!path) {
        refuse_remote(request->parent);
    } else if (is_complete(request, path)) {
        request->chosen(path, &request->options, request->user_data);
    } else {
        request->path = g_strconcat(path, ".", request->format->extensions[0], NULL);
        if (g_file_test(request->path, G_FILE_TEST_EXISTS))
            ask_to_replace(g_steal_pointer(&request));
        else
            request->chosen(request->path, &request->options, request->user_data);
    }
}

static void suggest(GtkFileChooser *chooser, const PfQuestion *question)
{
    const char *plan_path = question->plan_path;
    if (plan_path) {
        g_autofree char *folder_path = g_path_get_dirname(plan_path);
        g_autoptr(GFile) folder = g_file_new_for_path(folder_path);
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    }
    if (question->choice == PF_CHOICE_OPEN)
        return;
    g_autofree char *stem = g_filename_display_basename(plan_path ? plan_path : "part");
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    g_autofree char *name = g_strconcat(stem, ".", question->format->extensions[0], NULL);
    gtk_file_chooser_set_current_name(chooser, name);
}

static void add_filter(GtkFileChooserNative *chooser, const char *kind,
                       const char *const *extensions)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    g_autofree char *name = g_strconcat(kind, " files", NULL);
    gtk_file_filter_set_name(filter, name);
    for (; *extensions; extensions++)
        gtk_file_filter_add_suffix(filter, *extensions);
    gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), filter);
}

/* @respond frees @chooser and @request. */
static void present(GtkFileChooserNative *chooser, GCallback respond, Request *request)
{
    g_signal_connect(chooser, "response", respond, request);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void pf_chooser_show(GtkWindow *parent, const PfQuestion *question, PfChosenFunc chosen,
                     gpointer user_data)
{
    static const char *const verbs[] = {
        [PF_CHOICE_OPEN] = "_Open", [PF_CHOICE_SAVE] = "_Save", [PF_CHOICE_EXPORT] = "_Export"};
    const PfFormat *format = question->format;
    const char *verb = verbs[question->choice];
    g_autofree char *title = g_strdup_printf("%s %s", verb + 1, format->name);
    GtkFileChooserAction action = question->choice == PF_CHOICE_OPEN ? GTK_FILE_CHOOSER_ACTION_OPEN
                                                                     : GTK_FILE_CHOOSER_ACTION_SAVE;
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, parent, action, verb, "_Cancel");
    add_filter(chooser, format->name, format->extensions);
    pf_export_choices_add(GTK_FILE_CHOOSER(chooser), format, question->plan);
    suggest(GTK_FILE_CHOOSER(chooser), question);

    Request *request = g_new(Request, 1);
    *request =
        (Request){g_object_ref(parent), question->choice, format, chosen, .user_data = user_data};
    present(chooser, G_CALLBACK(on_response), request);
}

GStrv pf_chooser_local_paths(GtkWindow *parent, const GSList *files)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (const GSList *link = files; link; link = link->next) {
        const char *path = g_file_peek_path(link->data);
        if (!path) {
            refuse_remote(parent);
            return NULL;
        }
        g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static void on_pictures_response(GtkFileChooserNative *native, int response, gpointer data)
{
    g_autoptr(GtkFileChooserNative) chooser = native;
    g_autoptr(Request) request = data;
    if (response != GTK_RESPONSE_ACCEPT)
        return;
    g_autoptr(GListModel) chosen = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(chooser));
    g_autoslist(GFile) files = NULL;
    for (guint i = g_list_model_get_n_items(chosen); i-- > 0;)
        files = g_slist_prepend(files, g_list_model_get_item(chosen, i));
    g_auto(GStrv) paths = pf_chooser_local_paths(request->parent, files);
    if (paths && *paths)
        request->chosen_paths((const char *const *)paths, request->user_data);
}

void pf_chooser_show_pictures(GtkWindow *parent, PfPathsFunc chosen, gpointer user_data)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        "Choose Pictures of One Part", parent, GTK_FILE_CHOOSER_ACTION_OPEN, "_Open", "_Cancel");
    gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser), TRUE);
    add_filter(chooser, "PNG and JPEG", (const char *[]){"png", "jpg", "jpeg", NULL});

    Request *request = g_new(Request, 1);
    *request = (Request){g_object_ref(parent), .chosen_paths = chosen, .user_data = user_data};
    present(chooser, G_CALLBACK(on_pictures_response), request);
}
