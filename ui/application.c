/* The application: its resources, and the window that it opens. */
#include "ui/application.h"

#include "planform-icons.h"
#include "planform-ui.h"
#include "ui/settings.h"
#include "ui/window.h"

#include <stdlib.h>

#define APPLICATION_ID "app.planform.Planform"

typedef struct {
    GStrv paths;
    char *model_dir;
} Launch;

static void launch_free(gpointer data, GClosure *closure)
{
    g_autofree Launch *launch = data;
    g_strfreev(launch->paths);
    g_free(launch->model_dir);
}

static void follow_style(void)
{
    const char *style = pf_settings_choice("style");
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_str_equal(style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                       : g_str_equal(style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

static void on_startup(void)
{
    g_signal_connect_after(pf_settings(), "action-state-changed::style", follow_style, NULL);
    follow_style();
}

static void on_activate(GtkApplication *application, const Launch *launch)
{
    gtk_window_set_default_icon_name(APPLICATION_ID);
    PfWindow *window = pf_window_new(application, launch->model_dir);
    gtk_window_present(GTK_WINDOW(window));
    if (launch->paths && *launch->paths)
        pf_window_take_files(window, (const char *const *)launch->paths);
    pf_window_offer_recovery(window);
}

GApplication *pf_application_new(const char *const *paths, const char *model_dir)
{
    /* The linker would leave out resources in a static library that nothing names. */
    g_resources_register(pf_icons_get_resource());
    g_resources_register(pf_ui_get_resource());

    /* Not unique: a second launch has its own plan and model folder, and may have no bus. */
    AdwApplication *application = adw_application_new(APPLICATION_ID, G_APPLICATION_NON_UNIQUE);
    g_signal_connect_after(application, "startup", on_startup, NULL);
    Launch *launch = g_new(Launch, 1);
    *launch = (Launch){g_strdupv((char **)paths), g_strdup(model_dir)};
    g_signal_connect_data(application, "activate", G_CALLBACK(on_activate), launch, launch_free,
                          G_CONNECT_DEFAULT);
    return G_APPLICATION(application);
}

int pf_ui_run(const char *const *paths, const char *model_dir)
{
    g_set_application_name("Planform");
    if (!gtk_init_check()) {
        g_printerr("planform: there is no display to open the window on. "
                   "See planform --help for the commands that need none.\n");
        return EXIT_FAILURE;
    }
    g_autoptr(GApplication) application = pf_application_new(paths, model_dir);
    return g_application_run(application, 0, NULL);
}
