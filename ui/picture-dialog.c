/* Reads the pictures on another thread while the size is typed, so that a bad file is heard of
 * before any model is fetched. */
#include "ui/picture-dialog.h"

#include "engine/picture/reconstruct.h"
#include "ui/dialogs.h"
#include "ui/document/job.h"
#include "ui/text.h"
#include "ui/thumbnail.h"

#define STRIP_WIDTH 400  /* logical pixels, of all the thumbnails */
#define STRIP_HEIGHT 180 /* at most */
#define THUMBNAIL_SIDE (2 * STRIP_HEIGHT)

typedef struct {
    AdwMessageDialog *dialog;
    GtkBox *strip;
    GtkEditable *entry;
    GtkLabel *hint;

    PfDocument *document;
    GStrv paths;
    PfJob *loading;
} Asking;

static void asking_free(gpointer data)
{
    g_autofree Asking *asking = data;
    g_clear_pointer(&asking->loading, pf_job_drop);
    g_strfreev(asking->paths);
}

static gpointer load_thumbnails(PfJob *job, gpointer paths, GError **error)
{
    g_autoptr(GPtrArray) textures = g_ptr_array_new_with_free_func(g_object_unref);
    for (char **path = paths; *path; path++) {
        if (g_cancellable_set_error_if_cancelled(pf_job_cancellable(job), error))
            return NULL;
        g_autoptr(PfPhoto) photo = pf_photo_load(*path, error);
        if (!photo)
            return NULL;
        g_ptr_array_add(textures, pf_thumbnail_new(photo, 0, 1, THUMBNAIL_SIDE));
    }
    return g_steal_pointer(&textures);
}

static void on_loaded(gpointer owner, gpointer result, const GError *error)
{
    Asking *asking = owner;
    if (error) {
        GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(asking->dialog));
        gtk_window_destroy(GTK_WINDOW(asking->dialog));
        pf_dialog_tell(parent, "Could Not Read the Picture", error->message);
        return;
    }
    const GPtrArray *textures = result;
    GtkWidget *image = gtk_widget_get_first_child(GTK_WIDGET(asking->strip));
    for (guint i = 0; i < textures->len; i++, image = gtk_widget_get_next_sibling(image))
        gtk_image_set_from_paintable(GTK_IMAGE(image), textures->pdata[i]);
}

static void show_pictures(Asking *asking)
{
    static const PfWork work = {"Reading the pictures", load_thumbnails, (GDestroyNotify)g_strfreev,
                                (GDestroyNotify)g_ptr_array_unref};
    static const PfJobListener listener = {.done = on_loaded};
    int side = MIN(STRIP_HEIGHT, STRIP_WIDTH / (int)g_strv_length(asking->paths));
    for (char **path = asking->paths; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        gtk_box_append(asking->strip,
                       g_object_new(GTK_TYPE_IMAGE, "pixel-size", side, "width-request", side,
                                    "height-request", side, "tooltip-text", name, NULL));
    }
    asking->loading = pf_job_start(&work, g_strdupv(asking->paths), &listener, asking);
}

/* An empty field is a size of 0. */
static gboolean read_size(const Asking *asking, double *size, GError **error)
{
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(asking->entry)));
    *size = 0;
    return !*typed || pf_size_read(typed, size, error);
}

static void on_typed(const Asking *asking)
{
    g_autoptr(GError) error = NULL;
    double size;
    gboolean valid = read_size(asking, &size, &error);
    g_autofree char *hint =
        !valid     ? g_strdup(error->message)
        : size > 0 ? g_strdup("The other sizes are estimated from it.")
                   : g_strdup_printf("With no size it is taken as %g mm, and the part is in doubt.",
                                     PF_UNKNOWN_SIZE);
    *hint = g_ascii_toupper(*hint);
    pf_label_show(asking->hint, hint);
    pf_widget_set_class(asking->hint, "error", !valid);
    pf_widget_set_class(asking->hint, "dim-label", valid);
    adw_message_dialog_set_response_enabled(asking->dialog, "make", valid);
}

static void on_response(Asking *asking, const char *response)
{
    double size;
    g_clear_pointer(&asking->loading, pf_job_drop);
    if (g_str_equal(response, "make") && read_size(asking, &size, NULL))
        pf_document_reconstruct(asking->document, (const char *const *)asking->paths, size);
}

static void ask(GtkWindow *parent, PfDocument *document, const char *const *paths)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/app/planform/Planform/picture-dialog.ui");
    Asking *asking = g_new(Asking, 1);
    *asking = (Asking){ADW_MESSAGE_DIALOG(gtk_builder_get_object(builder, "dialog")),
                       GTK_BOX(gtk_builder_get_object(builder, "strip")),
                       GTK_EDITABLE(gtk_builder_get_object(builder, "size")),
                       GTK_LABEL(gtk_builder_get_object(builder, "hint")),
                       document,
                       g_strdupv((char **)paths)};
    g_object_set_data_full(G_OBJECT(asking->dialog), "asking", asking, asking_free);
    g_signal_connect_swapped(asking->entry, "changed", G_CALLBACK(on_typed), asking);
    g_signal_connect_swapped(asking->dialog, "response", G_CALLBACK(on_response), asking);
    on_typed(asking);
    show_pictures(asking);
    gtk_window_set_transient_for(GTK_WINDOW(asking->dialog), parent);
    gtk_window_present(GTK_WINDOW(asking->dialog));
    gtk_widget_grab_focus(GTK_WIDGET(asking->entry));
}

void pf_picture_dialog_show(GtkWindow *parent, PfDocument *document, const char *const *paths)
{
    guint n = g_strv_length((char **)paths);
    if (n > PF_MAX_PICTURES) {
        g_autofree char *body =
            g_strdup_printf("A part is read from at most %d pictures, and these are %u. Choose "
                            "those that show different sides.",
                            PF_MAX_PICTURES, n);
        pf_dialog_tell(parent, "Too Many Pictures", body);
    } else if (pf_faults_rejected_text(pf_document_faults(document), PF_SOURCE_FIELD)) {
        pf_dialog_tell(parent, "The Source Has an Error", PF_SOURCE_WOULD_BE_LOST);
    } else {
        ask(parent, document, paths);
    }
}
