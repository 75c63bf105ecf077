/* Writing a part to a file, and measuring a STEP file. Any thread may call these. */
#pragma once

#include "engine/build/part.h"

G_BEGIN_DECLS

/* Fails, naming the formats, unless @path ends in .plan, .step, .stp or .stl, in any case. */
gboolean pf_export_check_path(const char *path, GError **error);

/* Writes the format that the extension names, replacing @path atomically. A STEP file is read
 * back and compared with the part first. */
gboolean pf_export(const PfPart *part, const char *path, GError **error);

/* Returns what pf_export() would write. */
GBytes *pf_export_encode(const PfPart *part, const char *path, GError **error);

/* Reads a STEP file, and fails unless it holds a valid solid. */
gboolean pf_step_file_measure(const char *path, PfMeasures *measures, GError **error);

G_END_DECLS
