/* Works the real window from outside, with X input from xdotool, and watches it from inside. */
#pragma once

#include "tests/ui/widgets.h"
#include "ui/scene.h"
#include "ui/window.h"

#define PATIENCE 60 /* seconds for anything but the model, on a busy machine */

/* Runs the main loop until @condition holds, and fails the test after @seconds. */
#define WAIT_SECONDS_FOR(seconds, condition)                     \
    for (gint64 started = g_get_monotonic_time(); !(condition);) \
    driver_wait(started, seconds, G_STRLOC ": " #condition)
#define WAIT_FOR(condition) WAIT_SECONDS_FOR(PATIENCE, condition)
void driver_wait(gint64 started, int seconds, const char *what);

typedef struct {
    PfWindow *window; /* NULL once it has closed */
    PfDocument *document;
    PfSelection *selection;
    PfScene *scene;
    char *folder; /* for the test's files */
} Driver;

/* These wrap g_test_init() and g_test_run(), away from the user's settings and session bus. */
void driver_init(int *argc, char ***argv);
int driver_run(void);

/* Opens a window, on a file "part.plan" that holds @plan_text unless that is NULL. */
Driver *driver_new(const char *plan_text, const char *model_dir);
void driver_free(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_free)

/* Returns the path of @name in the test's folder. */
char *driver_path(const Driver *driver, const char *name);

/* Whether the file called @name in that folder holds @text. */
gboolean driver_file_has(const Driver *driver, const char *name, const char *text);

/* Input goes to the open dialog, or else to the window. @keys is as for xdotool. */
void driver_press(const Driver *driver, const char *keys);
void driver_type(const Driver *driver, const char *text);
void driver_click(GtkWidget *widget);
/* From the widget's centre, in logical pixels. */
void driver_drag(GtkWidget *widget, int button, int dx, int dy);
/* Clicks where a point of the world is on the screen, with a @key held unless that is NULL. */
void driver_click_point(const Driver *driver, PfVec point, const char *key);
void driver_scroll_up(GtkWidget *widget);
/* Drops files of the test's folder on the window. @names has spaces between them. */
void driver_drop(const Driver *driver, const char *names);

/* Types over a parameter's field, without pressing Enter. */
void driver_fill(const Driver *driver, const char *parameter, const char *text);
/* The same, with Enter, and waits for the rebuild. */
void driver_enter(const Driver *driver, const char *parameter, const char *text);
/* Waits until the document and the selection have no work left. */
void driver_settle(const Driver *driver);
/* Waits for a message dialog with @text in it, and clicks @button. */
void driver_answer(const char *text, const char *button);
/* Waits for the file chooser, and picks @name in the test's folder. */
void driver_choose(const Driver *driver, const char *name);
/* Completes an export that is at its file chooser, and returns the STEP file's volume in mm³. */
double driver_finish_export(const Driver *driver, const char *name);

/* The fraction of the viewport that has the part's colour, in a screenshot. */
double driver_part_coverage(const Driver *driver);
