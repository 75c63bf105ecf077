/* Hole sizes for metric screws. */
#pragma once

#include <glib.h>

typedef struct {
    double nominal;   /* 5 for M5; all in mm */
    double clearance; /* ISO 273, medium series */
    double tap;       /* drill for the coarse pitch */
} PfThread;

/* Ascending, and ended by a row of zeros. */
extern const PfThread pf_threads[];
