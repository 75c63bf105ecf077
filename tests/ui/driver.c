/* The driver. Xvfb has no window manager, so it also gives windows the focus. */
#include "tests/ui/driver.h"

#include "engine/io/export.h"
#include "ui/application.h"

#include <gdk/x11/gdkx.h>

#define POLL_INTERVAL 5000 /* µs */

static char *home;

static void dispatch(void)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

void driver_wait(gint64 started, int seconds, const char *what)
{
    if (g_get_monotonic_time() - started > seconds * G_TIME_SPAN_SECOND)
        g_error("Timed out at %s", what);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(POLL_INTERVAL);
}

/* Runs a command line while the window goes on working, and lets it handle what that caused. */
G_GNUC_PRINTF(1, 2) static void run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_auto(GStrv) argv = NULL;
    g_autoptr(GError) error = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)argv, G_SUBPROCESS_FLAGS_NONE, &error);
    g_assert_no_error(error);
    WAIT_FOR(!g_subprocess_get_identifier(process));
    g_assert_true(g_subprocess_wait_check(process, NULL, NULL));
    gdk_display_sync(gdk_display_get_default());
    dispatch();
}

static void on_painted(gboolean *painted)
{
    *painted = TRUE;
}

/* After a frame, widgets are where they seem to be, and the screen shows them. */
static void wait_for_frame(GtkWidget *widget)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
    gboolean painted = FALSE;
    gulong id = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_painted), &painted);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    WAIT_FOR(painted);
    g_signal_handler_disconnect(clock, id);
}

static gulong x_window(GtkWidget *widget)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

/* In device pixels of the widget's X window. */
static graphene_rect_t x_bounds(GtkWidget *widget)
{
    g_assert_nonnull(widget);
    wait_for_frame(widget);
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_rect_t bounds;
    double x, y;
    float scale = gtk_widget_get_scale_factor(widget);
    g_assert_true(gtk_widget_compute_bounds(widget, GTK_WIDGET(native), &bounds));
    gtk_native_get_surface_transform(native, &x, &y);
    graphene_rect_offset(&bounds, x, y);
    graphene_rect_scale(&bounds, scale, scale, &bounds);
    return bounds;
}

static void focus_window(GtkWidget *window)
{
    if (gtk_window_is_active(GTK_WINDOW(window)))
        return;
    wait_for_frame(window);
    run("xdotool windowfocus %lu", x_window(window));
    WAIT_FOR(gtk_window_is_active(GTK_WINDOW(window)));
}

static void focus_front(const Driver *driver)
{
    GtkWidget *front = find_window(ADW_TYPE_MESSAGE_DIALOG);
    if (!front)
        front = find_window(GTK_TYPE_FILE_CHOOSER_DIALOG);
    if (!front)
        front = find_window(ADW_TYPE_WINDOW);
    focus_window(front ? front : GTK_WIDGET(driver->window));
}

void driver_press(const Driver *driver, const char *keys)
{
    focus_front(driver);
    run("xdotool key %s", keys);
}

void driver_type(const Driver *driver, const char *text)
{
    g_autofree char *quoted = g_shell_quote(text);
    focus_front(driver);
    run("xdotool type --delay 4 -- %s", quoted);
}

/* @x and @y are shares of the widget's size. */
static void point_within(GtkWidget *widget, double x, double y)
{
    graphene_rect_t bounds = x_bounds(widget);
    focus_window(GTK_WIDGET(gtk_widget_get_root(widget)));
    run("xdotool mousemove --window %lu %d %d", x_window(widget),
        (int)(bounds.origin.x + x * bounds.size.width),
        (int)(bounds.origin.y + y * bounds.size.height));
}

static void point_at(GtkWidget *widget)
{
    point_within(widget, 0.5, 0.5);
}

void driver_click_point(const Driver *driver, PfVec point, const char *key)
{
    GtkWidget *scene = GTK_WIDGET(driver->scene);
    wait_for_frame(scene);
    PfVec at = pf_scene_to_screen(driver->scene, point);
    point_within(scene, at.x / gtk_widget_get_width(scene), at.y / gtk_widget_get_height(scene));
    if (key)
        run("xdotool keydown %s click 1 keyup %s", key, key);
    else
        run("xdotool click 1");
    driver_settle(driver);
}

void driver_click(GtkWidget *widget)
{
    point_at(widget);
    run("xdotool click 1");
}

void driver_drag(GtkWidget *widget, int button, int dx, int dy)
{
    int scale = gtk_widget_get_scale_factor(widget);
    point_at(widget);
    run("xdotool mousedown %d mousemove_relative -- %d %d mouseup %d", button, dx * scale,
        dy * scale, button);
}

void driver_scroll_up(GtkWidget *widget)
{
    point_at(widget);
    run("xdotool click 4");
}

/* xdotool has nothing to drag, so the drop is given to the window's target. */
void driver_drop(const Driver *driver, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    g_autoslist(GFile) files = NULL;
    for (char **name = each; *name; name++)
        files = g_slist_append(files, g_file_new_build_filename(driver->folder, *name, NULL));
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_set_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST), files);
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(driver->window));
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &value, 0.0, 0.0, &(gboolean){0});
    }
}

void driver_fill(const Driver *driver, const char *parameter, const char *text)
{
    driver_click(find_field(driver->window, parameter));
    driver_press(driver, "ctrl+a");
    driver_type(driver, text);
}

void driver_enter(const Driver *driver, const char *parameter, const char *text)
{
    driver_fill(driver, parameter, text);
    driver_press(driver, "Return");
    driver_settle(driver);
}

void driver_settle(const Driver *driver)
{
    WAIT_FOR(pf_document_activity(driver->document) == PF_ACTIVITY_NONE &&
             !pf_selection_is_busy(driver->selection));
}

void driver_answer(const char *text, const char *button)
{
    WAIT_FOR(find_label(find_window(ADW_TYPE_MESSAGE_DIALOG), text));
    GtkWidget *dialog = find_window(ADW_TYPE_MESSAGE_DIALOG);
    driver_click(find_button(dialog, button));
    WAIT_FOR(!find_label(find_window(ADW_TYPE_MESSAGE_DIALOG), text));
}

void driver_choose(const Driver *driver, const char *name)
{
    g_autofree char *path = driver_path(driver, name);
    WAIT_FOR(find_window(GTK_TYPE_FILE_CHOOSER_DIALOG));
    GtkWidget *dialog = find_window(GTK_TYPE_FILE_CHOOSER_DIALOG);
    if (gtk_file_chooser_get_action(GTK_FILE_CHOOSER(dialog)) == GTK_FILE_CHOOSER_ACTION_OPEN)
        driver_press(driver, "ctrl+l");

    /* Set, not typed: the chooser completes names as they are typed, at a pace of its own. */
    focus_window(dialog);
    WAIT_FOR(GTK_IS_EDITABLE(gtk_window_get_focus(GTK_WINDOW(dialog))));
    gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(GTK_WINDOW(dialog))), path);
    WAIT_FOR(gtk_widget_is_sensitive(gtk_window_get_default_widget(GTK_WINDOW(dialog))));
    driver_press(driver, "Return");
    WAIT_FOR(!find_window(GTK_TYPE_FILE_CHOOSER_DIALOG));
}

double driver_finish_export(const Driver *driver, const char *name)
{
    g_autofree char *path = driver_path(driver, name);
    g_autoptr(GError) error = NULL;
    PfMeasures measures = {0};
    driver_choose(driver, name);
    driver_settle(driver);
    WAIT_FOR(find_label(driver->window, "Exported") || find_window(ADW_TYPE_MESSAGE_DIALOG));
    pf_step_file_measure(path, &measures, &error);
    g_assert_no_error(error);
    return measures.volume;
}

double driver_part_coverage(const Driver *driver)
{
    GtkWidget *scene = find_type(driver->window, PF_TYPE_SCENE);
    graphene_rect_t area = x_bounds(scene);
    g_autofree char *path = driver_path(driver, "screen.rgb");
    run("import -silent -window %lu -crop %dx%d+%d+%d -depth 8 '%s'", x_window(scene),
        (int)area.size.width, (int)area.size.height, (int)area.origin.x, (int)area.origin.y, path);

    g_autofree guint8 *pixels = NULL;
    gsize length = 0, n_blue = 0;
    g_assert_true(g_file_get_contents(path, (char **)&pixels, &length, NULL));
    for (gsize i = 0; i < length; i += 3)
        n_blue += pixels[i + 2] > pixels[i] + 25;
    return 3.0 * n_blue / length;
}

char *driver_path(const Driver *driver, const char *name)
{
    return g_build_filename(driver->folder, name, NULL);
}

gboolean driver_file_has(const Driver *driver, const char *name, const char *text)
{
    g_autofree char *path = driver_path(driver, name);
    g_autofree char *contents = NULL;
    return g_file_get_contents(path, &contents, NULL, NULL) && strstr(contents, text);
}

Driver *driver_new(const char *plan_text, const char *model_dir)
{
    Driver *driver = g_new0(Driver, 1);
    driver->folder = g_mkdtemp(g_build_filename(home, "files-XXXXXX", NULL));
    driver->window = pf_window_new(GTK_APPLICATION(g_application_get_default()), model_dir);
    driver->document = pf_window_document(driver->window);
    driver->selection = pf_window_selection(driver->window);
    g_object_add_weak_pointer(G_OBJECT(driver->window), (gpointer *)&driver->window);
    gtk_window_present(GTK_WINDOW(driver->window));
    if (plan_text) {
        g_autofree char *path = driver_path(driver, "part.plan");
        g_assert_true(g_file_set_contents(path, plan_text, -1, NULL));
        pf_window_open(driver->window, path);
    }
    focus_front(driver);
    driver_settle(driver);
    driver->scene = PF_SCENE(find_type(driver->window, PF_TYPE_SCENE));
    return driver;
}

void driver_free(Driver *driver)
{
    if (driver->window)
        gtk_window_destroy(GTK_WINDOW(driver->window));
    WAIT_FOR(!driver->window);
    g_free(driver->folder);
    g_free(driver);
}

void driver_init(int *argc, char ***argv)
{
    /* The cache is left where it is, for the model. */
    home = g_dir_make_tmp("planform-test-XXXXXX", NULL);
    g_assert_nonnull(home);
    g_setenv("XDG_CONFIG_HOME", home, TRUE);
    g_setenv("XDG_DATA_HOME", home, TRUE);
    g_setenv("XDG_STATE_HOME", home, TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_setenv("GIO_USE_VOLUME_MONITOR", "unix", TRUE);
    g_setenv("GTK_A11Y", "none", TRUE);
    g_setenv("GTK_IM_MODULE", "gtk-im-context-simple", TRUE);
    g_setenv("GDK_BACKEND", "x11", TRUE);
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
    g_test_init(argc, argv, NULL);
    /* GTK warns of the missing bus. */
    g_log_set_always_fatal(G_LOG_FATAL_MASK | G_LOG_LEVEL_CRITICAL);
}

int driver_run(void)
{
    g_autoptr(GApplication) application = pf_application_new(NULL, NULL);
    g_assert_true(g_application_register(application, NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE,
                 "gtk-recent-files-enabled", FALSE, NULL);
    int status = g_test_run();
    run("rm -r '%s'", home);
    g_free(home);
    return status;
}
