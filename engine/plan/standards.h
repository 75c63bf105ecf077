/* Standard sizes for screws and keys. */
#pragma once

#include <glib.h>

/* The first three are a clearance hole's fits. */
typedef enum {
    PF_SCREW_CLOSE,
    PF_SCREW_NORMAL,
    PF_SCREW_LOOSE,
    PF_SCREW_COUNTERBORE,
    PF_SCREW_COUNTERBORE_DEPTH,
    PF_SCREW_COUNTERSINK,
    PF_SCREW_SIZES,
} PfScrewSize;

typedef struct {
    double pitch; /* in mm, or threads per inch */
    double tap;
} PfThread;

/* Sizes are in the screw's own unit, and are 0 where the standard gives none. */
typedef struct {
    const char *name; /* "M5", "#10" or "1/4" */
    double diameter;
    double sizes[PF_SCREW_SIZES];
    PfThread threads[4]; /* the coarse one, then the fine ones */
} PfScrew;

/* The metric screws, then the inch ones, then a row with no name. */
extern const PfScrew pf_screws[];

static inline gboolean pf_screw_is_metric(const PfScrew *screw)
{
    return screw->name[0] == 'M';
}

/* A parallel key's seats, in mm. */
typedef struct {
    double shaft; /* the largest diameter that takes it */
    double width, shaft_depth, bore_depth;
} PfKey;

/* Returns the key for a shaft of @diameter, or NULL outside 6 to 130 mm. */
const PfKey *pf_key_find(double diameter);
