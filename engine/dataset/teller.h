/* Writes a description and its steps side by side, so that both have the same numbers. */
#pragma once

#include "engine/kernel/vector.h"

typedef struct {
    int decimals;
    GString *words, *parameters, *commands;
    GHashTable *counts; /* how many names there are so far with each stem */
    GHashTable *known;  /* this step's parameters, by stem and value */
    PfVec at;           /* where the outline has got to */
} PfTeller;

/* A length as it will be written. */
double pf_teller_round(const PfTeller *teller, double value);
/* The number for the next name with @stem, a string that must outlive @teller. */
guint pf_teller_count(PfTeller *teller, const char *stem);

void pf_tell(PfTeller *teller, const char *words, const char *command);

/* Each of these says @lead and a number, and gives the command a parameter named after @stem. */
void pf_tell_exact(PfTeller *teller, const char *lead, const char *stem, double value,
                   const char *unit);
void pf_tell_length(PfTeller *teller, const char *lead, const char *stem, double value);
/* For a size that is centred on the origin, whose halves are coordinates. */
void pf_tell_span(PfTeller *teller, const char *lead, const char *stem, double value);
void pf_tell_angle(PfTeller *teller, const char *lead, const char *stem, double degrees);
void pf_tell_point(PfTeller *teller, const char *lead, PfVec point);
