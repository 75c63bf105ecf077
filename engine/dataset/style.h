/* How one prompt writes its numbers. */
#pragma once

#include <glib.h>

typedef struct {
    const char *unit;    /* as the plan writes it */
    const char *suffix;  /* as the prompt does, with any space before it */
    const char *degrees; /* the same for angles */
    double scale;        /* from a recipe's nominal mm to @unit */
    int digits;          /* significant digits, or 0 for the round numbers that people choose */
    gboolean fractions;
    gboolean mixed;  /* some sizes are in inches and the rest in mm */
    gboolean odd;    /* most sizes are not round: 23.6, or 13/32 */
    gboolean commas; /* the prompt has decimal commas */
} PfStyle;

/* @unit is "mm" or "in" for true sizes in that unit, or NULL for any. */
PfStyle pf_style_new(GRand *rand, const char *unit);
PfStyle pf_style_inches(GRand *rand);
/* True sizes in any unit. */
PfStyle pf_style_real(GRand *rand);
/* Long decimals at any scale, as if read off a model. */
PfStyle pf_style_measured(GRand *rand);
/* The size in the plan, in mm, of a nominal mm. */
double pf_style_to_mm(const PfStyle *style);
/* Whether a nominal mm is a real one, and the same in the plan. */
gboolean pf_style_is_true(const PfStyle *style, const char *unit);

/* Returns a nominal length in the range, which the style can write exactly. */
double pf_style_draw(const PfStyle *style, GRand *rand, double low, double high);
/* Writes a nominal length, with no unit. */
char *pf_style_spell(const PfStyle *style, double length);
char *pf_spell_count(int count, GRand *rand);
/* The nearest of the sizes that someone would choose with nothing to go on. */
double pf_round_size(double mm);

static inline gboolean pf_chance(GRand *rand, double probability)
{
    return g_rand_double(rand) < probability;
}

#define PF_ANY(rand, type, ...) \
    ((type[]){__VA_ARGS__})[g_rand_int_range(rand, 0, G_N_ELEMENTS(((type[]){__VA_ARGS__})))]
