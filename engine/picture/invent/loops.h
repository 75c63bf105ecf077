/* Drawing and checking the loops of an invented part, which is about 100 mm long.
 *
 * A pen's segments are whole loops, each head to tail. What is drawn may be unsound: the caller
 * checks it, and draws again. */
#pragma once

#include "engine/dataset/doodle.h"
#include "engine/dataset/style.h"

#define PF_INVENT_SIZE 100.0 /* mm */
#define PF_INVENT_GAP 0.45   /* mm between two curves that do not meet */

typedef struct {
    PfDoodleCorner corners[PF_DOODLE_CORNERS];
    int n;
} PfTrail;

/* Returns the index of one of the table's rows, each of which begins with a double, its weight. */
#define PF_WEIGHED(rand, table) \
    pf_invent_weighed(rand, table, sizeof((table)[0]), G_N_ELEMENTS(table))
int pf_invent_weighed(GRand *rand, const void *rows, gsize stride, int n);

/* From @low to @high times @whole, evenly in its logarithm, and often a round number. */
double pf_invent_share(const PfDoodler *pen, double whole, double low, double high);

void pf_trail_to(PfTrail *trail, double x, double y);
/* Goes there by an arc of @sweep radians. */
void pf_trail_arc(PfTrail *trail, double x, double y, double sweep);
/* Goes on through its own corners backwards, reflected in x = @middle. */
void pf_trail_mirror(PfTrail *trail, double middle);
PfTrail pf_trail_box(PfBox box);
void pf_trail_draw(const PfTrail *trail, PfDoodler *pen);

static inline PfBox pf_box_about(PfVec centre, double width, double height)
{
    return (PfBox){{centre.x - width / 2, centre.y - height / 2},
                   {centre.x + width / 2, centre.y + height / 2}};
}

void pf_invent_rectangle(PfDoodler *pen, PfBox box, double radius);
void pf_invent_polygon(PfDoodler *pen, PfVec centre, double diameter, int sides, double degrees);
/* Draws the first loop of @segments, @wall further in. Returns FALSE if it has no room. */
gboolean pf_invent_inset(PfDoodler *pen, const GArray *segments, double wall);

/* The segment after the last of the loop that begins at @first. */
guint pf_invent_loop_end(const GArray *segments, guint first);
/* The point @distance to the left of the one at @fraction. */
PfVec pf_invent_beside(const PfSegment *segment, double fraction, double distance);

gboolean pf_invent_are_apart(const PfSegment *a, const PfSegment *b, double gap);
/* Whether there are loops from @first on, and they keep @gap from themselves and all others. */
gboolean pf_invent_is_clear(const GArray *segments, guint first, double gap);
