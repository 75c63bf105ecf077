/* Writing a part to a file, and measuring a STEP file. Any thread may call these. */
#pragma once

#include "engine/build/part.h"

G_BEGIN_DECLS

/* All zero is the default of each. */
typedef struct {
    gboolean ap242;    /* and not AP214 */
    gboolean inches;   /* and not mm */
    double deflection; /* how far a mesh or a polyline may stray from the part, in mm */
    double radians;    /* how far it may bend from one facet to the next */
    const char *face;  /* such as "plate.top"; by default the largest flat one */
    GCancellable *cancellable;
} PfExportOptions;

/* The options that only some formats obey. */
typedef enum {
    PF_EXPORT_SCHEMA = 1 << 0,
    PF_EXPORT_UNIT = 1 << 1,
    PF_EXPORT_FACE = 1 << 2,
    PF_EXPORT_MESH = 1 << 3,
} PfExportChoice;

typedef struct PfExport PfExport;

typedef struct {
    const char *name;
    const char *extensions[3]; /* without the dot, the usual one first, and then NULL */
    PfExportChoice choices;
    GBytes *(*encode)(const PfExport *export, GError **error);
} PfFormat;

/* Ended by a row with no name. */
extern const PfFormat pf_formats[];

/* These ignore case, and name the formats when they fail. */
const PfFormat *pf_format_for_extension(const char *extension, GError **error);
const PfFormat *pf_format_for_path(const char *path, GError **error);
/* Returns "plan, step, ... or json", with @prefix before each. */
char *pf_formats_list(const char *prefix);

/* Writes the format that the extension names, replacing @path atomically. STEP is read back and
 * compared with the part first, and a mesh is checked to be watertight. Reasons to check the file,
 * beyond the part's own, are added to the strings in @doubts. It and @options may be NULL. */
gboolean pf_export(const PfPart *part, const char *path, const PfExportOptions *options,
                   GPtrArray *doubts, GError **error);

/* Returns what pf_export() would write. */
GBytes *pf_export_encode(const PfPart *part, const char *path, const PfExportOptions *options,
                         GPtrArray *doubts, GError **error);

/* Reads a STEP file, and fails unless it holds a valid solid. */
gboolean pf_step_file_measure(const char *path, PfMeasures *measures, GError **error);

G_END_DECLS
