/* The document's members, shared by the files that implement it. */
#pragma once

#include "ui/document/document.h"
#include "ui/document/generation.h"

struct _PfDocument {
    GObject parent_instance;

    PfHistory *history;
    PfFaults *faults;
    PfPreview *built;    /* the last good solid of the history's present part */
    PfPreview *draft;    /* the generation's steps so far */
    GPtrArray *readings; /* PfPreview, of the last prompt; or NULL */
    guint subject, gestures;
    gboolean rebuild_again; /* the plan has changed since the rebuild began */

    GFileMonitor *monitor;
    char *watched; /* its path */
    char *conflict;

    PfLazyGenerator *generator;
    char *reader_device; /* NULL unless pictures came after the last prompt */
    PfJob *generation, *rebuild, *exporting;
};

void pf_document_emit_changed(PfDocument *self);
/* For PfJobListener. */
void pf_document_emit_progress(gpointer document);

/* Lets go of the solid, its faults and the work on it, because another part takes its place. */
void pf_document_leave_part(PfDocument *self);

/* Adds a revision, and builds it. */
void pf_document_commit(PfDocument *self, PfPlan *plan, PfChange change);
/* Leaves the earlier part on the screen. */
void pf_document_abandon_generation(PfDocument *self);

/* Follows the file at @path from now on, or none. */
void pf_document_watch(PfDocument *self, const char *path);
