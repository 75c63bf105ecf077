/* Names the steps and the values of an imported plan, and decides which values are one parameter.
 *
 * Functions that return a word declare a parameter for it if they need to. The strings that they
 * return live as long as the PfParameters. */
#pragma once

#include "engine/import/segment.h"

typedef struct PfParameters PfParameters;

PfParameters *pf_parameters_new(void);
void pf_parameters_free(PfParameters *parameters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfParameters, pf_parameters_free)

/* Returns a step's name, like @wanted. Its parameters begin with that, and are declared in @text.
 */
const char *pf_parameters_begin_step(PfParameters *parameters, const char *wanted, GString *text);

G_GNUC_PRINTF(2, 3)
const char *pf_parameters_print(PfParameters *parameters, const char *format, ...);

/* Always a new parameter. */
const char *pf_parameters_declare(PfParameters *parameters, const char *what, double value,
                                  const char *unit);

typedef enum {
    PF_SIZE_SIDE,
    PF_SIZE_DIAMETER,
    PF_SIZE_RADIUS,
    PF_SIZE_EXTENT,
    PF_SIZE_PITCH,
    PF_SIZE_KINDS,
} PfSizeKind;

/* Equal sizes of one kind are one parameter. Another kind gets its own name, derived from the
 * first, so that a hole can be freed from a thickness that it only happens to equal. */
const char *pf_parameters_size(PfParameters *parameters, PfSizeKind kind, const char *what,
                               double value);

/* A place is a coordinate along a line: X, Y and Z are lines 0 to 2, and a slanted sketch has three
 * of its own. Places never share with sizes or across lines, which would be coincidence. */

/* Returns the first of three new lines. */
int pf_parameters_add_lines(PfParameters *parameters);

/* Whether a place is known within the file's rounding of @value. If so, @value becomes it. */
gboolean pf_parameters_snap(const PfParameters *parameters, int line, double *value);

/* Returns "0", a name, or a name with a minus. */
const char *pf_parameters_place(PfParameters *parameters, int line, const char *what, double value);

/* The same for the middle of something whose size is the parameter @size, and whose ends have been
 * snapped. It keeps an end that is at a known place there. */
const char *pf_parameters_middle(PfParameters *parameters, int line, const char *what, double low,
                                 double high, const char *size);

/* Says that @value is the word @base plus or minus the formula @distance, by @sign, so that what is
 * later put there follows them. */
void pf_parameters_mark(PfParameters *parameters, int line, double value, const char *base,
                        int sign, const char *distance);

/* The number with the fewest decimals within @slack of @value. */
double pf_shortest_near(double value, double slack);
