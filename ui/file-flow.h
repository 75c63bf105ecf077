/* The conversations around files: what to wait for, what to refuse and what to ask.
 *
 * Each call starts one and returns. The caller first commits any half-typed field. */
#pragma once

#include "ui/chooser.h"
#include "ui/document/document.h"

G_BEGIN_DECLS

typedef struct PfFileFlow PfFileFlow;

/* @window and @document must outlive the flow. */
PfFileFlow *pf_file_flow_new(GtkWindow *window, PfDocument *document);
void pf_file_flow_free(PfFileFlow *flow);

/* Both ask before unsaved work is lost. Closing destroys the window. */
void pf_file_flow_open(PfFileFlow *flow);
void pf_file_flow_close(PfFileFlow *flow);

/* The same for a plan that is already chosen. */
void pf_file_flow_open_path(PfFileFlow *flow, const char *path);

/* Opens @path without asking. */
void pf_file_flow_load(PfFileFlow *flow, const char *path);

void pf_file_flow_save(PfFileFlow *flow);
void pf_file_flow_save_as(PfFileFlow *flow);
void pf_file_flow_export(PfFileFlow *flow, const PfFormat *format);

/* Forgets a conversation that is waiting for the document's work to end. */
void pf_file_flow_cancel(PfFileFlow *flow);

G_END_DECLS
