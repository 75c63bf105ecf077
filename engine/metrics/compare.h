/* Comparing a part with its truth. The geometry runs in a worker, which may be NULL. */
#pragma once

#include "engine/build/part.h"
#include "engine/metrics/scores.h"

/* A solid, ready to be compared. */
typedef struct {
    PfMeasures measures;
    GStrv doubts;
    GVariant *survey;
} PfSpecimen;

PfSpecimen *pf_specimen_of_part(const PfPart *part, GError **error);
/* Reads a plan, a DeepCAD design or a STEP file, by its extension. Errors name the file. */
PfSpecimen *pf_specimen_load(const char *path, PfWorker *worker, GError **error);
void pf_specimen_free(PfSpecimen *specimen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSpecimen, pf_specimen_free)

/* The extensions that can be loaded, with their dots and then NULL. */
extern const char *const pf_specimen_extensions[];

/* Whether volume, area and radii of gyration are each within the relative @tolerance. They do not
 * tell a part from its mirror image. */
gboolean pf_measures_agree(const PfMeasures *part, const PfMeasures *truth, double tolerance);

/* Whether two solids have the same faces and edges: @in_place, or after a move and quarter turns.
 */
gboolean pf_specimens_same(const PfSpecimen *a, const PfSpecimen *b, gboolean in_place);

typedef struct {
    gboolean align; /* put the part in its best axis-aligned pose first */
    gboolean draw;
    gboolean principal; /* also find the IoU on principal axes */
} PfCompareOptions;

typedef struct {
    PfScores scores;
    GBytes *pictures[2]; /* PNG files, by PfScoreSide; NULL where none was drawn */
} PfComparison;

void pf_comparison_clear(PfComparison *comparison);

/* Fills the zeroed @comparison. @part is NULL if it could not be made, and @truth if it is unknown.
 */
gboolean pf_compare(const PfSpecimen *part, const PfSpecimen *truth, PfCompareOptions options,
                    PfWorker *worker, PfComparison *comparison, GError **error);
