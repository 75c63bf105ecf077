/* What the environment says about downloads, in the variables that other tools read too. */
#pragma once

#include <libsoup/soup.h>

/* Returns the variable @name, or @otherwise if it is unset or empty. */
const char *pf_setting(const char *name, const char *otherwise);

/* Whether $HF_HUB_OFFLINE forbids any request. */
gboolean pf_settings_offline(void);

/* Returns a session that obeys the proxy variables and $HF_HUB_DOWNLOAD_TIMEOUT. */
SoupSession *pf_settings_new_session(void);

/* Returns where Hugging Face's own tools would keep @kind/@name of @repository. @kind is "blobs",
 * "refs" or "snapshots". Nothing is ever written there. */
char *pf_settings_shared_path(const char *repository, const char *kind, const char *name);
