/* Writes a description and its steps side by side. */
#include "engine/dataset/teller.h"

#include "engine/import/segment.h"
#include "engine/plan/number.h"

#define KEPT_DIGITS 5
/* An angle needs more places than a length, since it is felt at the far end of the part. */
#define MORE_ANGLE_DECIMALS 1

/* Halves go outward whatever the noise of arithmetic, so that equal values round alike. */
static double round_to(double value, int decimals)
{
    return round((value + copysign(PF_IMPORT_EXACT, value)) * pow(10, decimals)) /
           pow(10, decimals);
}

double pf_teller_round(const PfTeller *teller, double value)
{
    int places = KEPT_DIGITS - 1 - (int)floor(log10(fmax(fabs(value), 1)));
    double brief = round_to(value, places);
    return fabs(brief - value) < PF_TOLERANCE / 10 ? brief : round_to(value, teller->decimals);
}

guint pf_teller_count(PfTeller *teller, const char *stem)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(teller->counts, stem)) + 1;
    g_hash_table_insert(teller->counts, (gpointer)stem, GUINT_TO_POINTER(count));
    return count;
}

void pf_tell(PfTeller *teller, const char *words, const char *command)
{
    g_string_append(teller->words, words);
    g_string_append(teller->commands, command);
}

void pf_tell_exact(PfTeller *teller, const char *lead, const char *stem, double value,
                   const char *unit)
{
    g_autofree char *number = pf_decimal_format(value, 9);
    g_string_append_printf(teller->words, "%s%s", lead, number);
    g_autofree char *key = g_strconcat(stem, number, NULL);
    const char *name = g_str_equal(number, "0") ? "0" : g_hash_table_lookup(teller->known, key);
    if (!name) {
        name = g_strdup_printf("%s%u", stem, pf_teller_count(teller, stem));
        g_hash_table_insert(teller->known, g_steal_pointer(&key), (gpointer)name);
        g_string_append_printf(teller->parameters, "  %s = %s%s\n", name, number, unit);
    }
    g_string_append_printf(teller->commands, " %s", name);
}

void pf_tell_length(PfTeller *teller, const char *lead, const char *stem, double value)
{
    pf_tell_exact(teller, lead, stem, pf_teller_round(teller, value), " mm");
}

void pf_tell_span(PfTeller *teller, const char *lead, const char *stem, double value)
{
    pf_tell_exact(teller, lead, stem, 2 * pf_teller_round(teller, value / 2), " mm");
}

void pf_tell_angle(PfTeller *teller, const char *lead, const char *stem, double degrees)
{
    pf_tell_exact(teller, lead, stem, round_to(degrees, teller->decimals + MORE_ANGLE_DECIMALS),
                  " deg");
    pf_tell(teller, "°", "");
}

void pf_tell_point(PfTeller *teller, const char *lead, PfVec point)
{
    pf_tell(teller, lead, "");
    pf_tell_length(teller, "(", "x", point.x);
    pf_tell_length(teller, ",", "y", point.y);
    pf_tell(teller, ")", "");
}
