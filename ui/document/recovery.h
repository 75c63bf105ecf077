/* Keeps a copy of a document's unsaved parts, which outlives a crash. */
#pragma once

#include "ui/document/document.h"

G_BEGIN_DECLS

typedef struct PfRecovery PfRecovery;

/* @document must outlive it. */
PfRecovery *pf_recovery_new(PfDocument *document);
/* Deletes the copy: the user has saved the work, or let it go. */
void pf_recovery_free(PfRecovery *recovery);

/* Takes charge of a copy that no running window keeps. Returns what its parts are called, or NULL
 * if there is none. Unless one of the next two follows, it is left for another time. */
char *pf_recovery_find(PfRecovery *recovery);
gboolean pf_recovery_restore(PfRecovery *recovery, GError **error);
void pf_recovery_discard(PfRecovery *recovery);

G_END_DECLS
