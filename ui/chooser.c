/* The desktop's file chooser, with the extension added when the user leaves it out. */
#include "ui/chooser.h"

#include "ui/dialogs.h"

#include <string.h>

typedef struct {
    const char *title, *accept_label, *filter_name;
    const char *extensions[3]; /* that the filter shows; the first is the default */
} Kind;

static const Kind kinds[] = {
    [PF_CHOICE_OPEN] = {"Open Plan", "_Open", "Plans", {"plan"}},
    [PF_CHOICE_SAVE] = {"Save Plan", "_Save", "Plans", {"plan"}},
    [PF_CHOICE_STEP] = {"Export STEP", "_Export", "STEP files", {"step", "stp"}},
    [PF_CHOICE_STL] = {"Export STL", "_Export", "STL files", {"stl"}},
};

typedef struct {
    GtkWindow *parent;
    PfChoice choice;
    PfChosenFunc chosen;
    gpointer user_data;
    char *path;
} Request;

static void request_free(Request *request)
{
    g_object_unref(request->parent);
    g_free(request->path);
    g_free(request);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

static gboolean has_extension(const char *path, PfChoice choice)
{
    const char *dot = strrchr(path, '.');
    for (const char *const *extension = kinds[choice].extensions; dot && *extension; extension++)
        if (g_ascii_strcasecmp(dot + 1, *extension) == 0)
            return TRUE;
    return FALSE;
}

static gboolean is_complete(const char *path, PfChoice choice)
{
    if (choice == PF_CHOICE_STEP || choice == PF_CHOICE_STL)
        return has_extension(path, PF_CHOICE_STEP) || has_extension(path, PF_CHOICE_STL);
    return choice == PF_CHOICE_OPEN || has_extension(path, choice);
}

static void on_replace_response(AdwMessageDialog *dialog, const char *response, gpointer data)
{
    g_autoptr(Request) request = data;
    if (g_str_equal(response, "proceed"))
        request->chosen(request->path, request->user_data);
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

static void on_response(GtkFileChooserNative *native, int response, gpointer data)
{
    g_autoptr(GtkFileChooserNative) chooser = native;
    g_autoptr(Request) request = data;
    if (response != GTK_RESPONSE_ACCEPT)
        return;
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
    const char *path = file ? g_file_peek_path(file) : NULL;
    if (!path) {
        pf_dialog_tell(request->parent, "Not a Local File", "Choose a file on this computer.");
    } else if (is_complete(path, request->choice)) {
        request->chosen(path, request->user_data);
    } else {
        request->path = g_strconcat(path, ".", kinds[request->choice].extensions[0], NULL);
        if (g_file_test(request->path, G_FILE_TEST_EXISTS))
            ask_to_replace(g_steal_pointer(&request));
        else
            request->chosen(request->path, request->user_data);
    }
}

static void suggest(GtkFileChooser *chooser, PfChoice choice, const char *plan_path)
{
    if (plan_path) {
        g_autofree char *folder_path = g_path_get_dirname(plan_path);
        g_autoptr(GFile) folder = g_file_new_for_path(folder_path);
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    }
    if (choice == PF_CHOICE_OPEN)
        return;
    g_autofree char *stem = g_filename_display_basename(plan_path ? plan_path : "part");
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    g_autofree char *name = g_strconcat(stem, ".", kinds[choice].extensions[0], NULL);
    gtk_file_chooser_set_current_name(chooser, name);
}

void pf_chooser_show(GtkWindow *parent, PfChoice choice, const char *plan_path, PfChosenFunc chosen,
                     gpointer user_data)
{
    const Kind *kind = &kinds[choice];
    GtkFileChooserAction action =
        choice == PF_CHOICE_OPEN ? GTK_FILE_CHOOSER_ACTION_OPEN : GTK_FILE_CHOOSER_ACTION_SAVE;
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(kind->title, parent, action, kind->accept_label, "_Cancel");

    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, kind->filter_name);
    for (const char *const *extension = kind->extensions; *extension; extension++)
        gtk_file_filter_add_suffix(filter, *extension);
    gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), filter);
    suggest(GTK_FILE_CHOOSER(chooser), choice, plan_path);

    Request *request = g_new(Request, 1);
    *request = (Request){g_object_ref(parent), choice, chosen, user_data};
    g_signal_connect(chooser, "response", G_CALLBACK(on_response), request);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
