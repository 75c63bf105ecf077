/* The window's members, shared by the files that implement it. */
#pragma once

#include "ui/activity-bar.h"
#include "ui/document/recovery.h"
#include "ui/file-flow.h"
#include "ui/fit-button.h"
#include "ui/notices.h"
#include "ui/plan-panel.h"
#include "ui/prompt-box.h"
#include "ui/viewport.h"
#include "ui/window.h"

struct _PfWindow {
    AdwApplicationWindow parent_instance;

    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    GtkWidget *welcome, *export_button;
    PfViewport *viewport;
    PfPlanPanel *panel;
    PfPromptBox *prompt_box;
    PfActivityBar *activity_bar;
    PfNotices *notices;
    PfFitButton *fit_button;
    GMenu *recent_menu;

    PfDocument *document;
    PfSelection *selection;
    PfFileFlow *files;
    PfRecovery *recovery;
};

void pf_window_install_actions(GtkWidgetClass *widget);
void pf_window_capture_history_keys(PfWindow *self);
/* Enables those that can be done now. */
void pf_window_update_actions(PfWindow *self);
