/* Tables of plans in shorthand, each with what it must give. Every bad row is reported. */
#pragma once

#include "tests/engine/support.h"

#define PI G_PI
#define PRISM(shapes) "sketch XY; " shapes "; extrude 1 new"
#define BLOCK "sketch XY; rectangle 40 20; extrude 10 new | "
#define ROD "sketch XY; circle 20; extrude 50 new | "
#define TUBE "sketch XY; circle 20; minus circle 10; extrude 30 new | "
/* What a fillet of radius r takes from a square corner, per unit length. */
#define SPANDREL(r) ((1 - PI / 4) * (r) * (r))
/* The distance of that area's centroid from the corner's sides. */
#define SPANDREL_CENTROID(r) ((10 - 3 * PI) / (12 - 3 * PI) * (r))
/* The area of a circle of radius r beyond a chord that is d from its centre. */
#define SEGMENT(r, d) ((r) * (r)*acos((d) / (double)(r)) - (d)*sqrt((r) * (r) - (d) * (d)))

typedef struct {
    const char *plan;
    double volume;
    guint n_faces;
} SolidCase;

typedef struct {
    const char *plan;
    double volume;
} VolumeCase;

typedef struct {
    const char *plan;
    PfBox box; /* of what the last step adds or removes */
} PlaceCase;

void check_volumes(const VolumeCase *cases, gsize n_cases);
guint count_faces(const PfBuild *part);
void check_solids(const SolidCase *cases, gsize n_cases);
void check_places(const PlaceCase *cases, gsize n_cases);
/* Each row is a plan, and words that its error must have. */
void check_refusals(const char *const (*cases)[2], gsize n_cases);
