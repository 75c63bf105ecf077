/* Lengths and other amounts as text. Numbers have a point in every locale, as in plans. */
#pragma once

#include "engine/build/part.h"

G_BEGIN_DECLS

/* Whether the plan's first length is in inches, and so the window's are. */
gboolean pf_plan_is_in_inches(const PfPlan *plan);

/* These return text such as "6 mm", "80 × 50 × 6 mm", "23.45 cm³" and "63.3 g". */
char *pf_amount_length(double mm, gboolean inches);
char *pf_amount_size(const PfMeasures *measures, gboolean inches);
char *pf_amount_volume(double cubic_mm, gboolean inches);
char *pf_amount_mass(double grams, gboolean pounds);

/* Returns the round number, in mm, that is next below @mm: 1, 2 or 5 times a power of ten, or a
 * power of two in @inches. */
double pf_amount_round_step(double mm, gboolean inches);

/* Returns @text moved by some @steps that suit its size, in its own unit and spelling. Returns
 * NULL if it is a formula. A value that is above zero stays so. */
char *pf_amount_nudge(const char *text, int steps);

G_END_DECLS
