/* Numbers and units as people write them, in any locale. */
#include "engine/plan/number.h"

#define DIGITS "0123456789"

const PfUnit pf_units[] = {
    {"mm", PF_TYPE_LENGTH, 1},      {"cm", PF_TYPE_LENGTH, 10},
    {"m", PF_TYPE_LENGTH, 1000},    {"in", PF_TYPE_LENGTH, 25.4},
    {"inch", PF_TYPE_LENGTH, 25.4}, {"\"", PF_TYPE_LENGTH, 25.4},
    {"ft", PF_TYPE_LENGTH, 304.8},  {"deg", PF_TYPE_ANGLE, 1},
    {"°", PF_TYPE_ANGLE, 1},        {NULL},
};

const char *const pf_number_words[] = {
    "one",     "two",     "three",     "four",     "five",     "six",      "seven",
    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen", "fourteen",
    "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",   "thirty",
    "forty",   "fifty",   "sixty",     "seventy",  "eighty",   "ninety",   NULL};

gsize pf_decimal_read(const char *text, double *value)
{
    gsize length = strspn(text, DIGITS);
    if (text[length] == '.' && g_ascii_isdigit(text[length + 1]))
        length += 1 + strspn(text + length + 1, DIGITS);
    g_autofree char *digits = g_strndup(text, length);
    *value = g_ascii_strtod(digits, NULL);
    return length;
}

gsize pf_fraction_read(const char *text, double *value)
{
    double whole = 0, numerator, denominator;
    const char *at = text;
    gsize length = strspn(at, DIGITS);
    if (length && (at[length] == '-' || at[length] == ' '))
        at += pf_decimal_read(at, &whole) + 1;
    length = strspn(at, DIGITS);
    if (!length || at[length] != '/' || !g_ascii_isdigit(at[length + 1]))
        return 0;
    gboolean mixed = at != text;
    at += pf_decimal_read(at, &numerator) + 1;
    at += pf_decimal_read(at, &denominator);
    if (denominator == 0 || (mixed && numerator >= denominator))
        return 0;
    *value = whole + numerator / denominator;
    return at - text;
}

gsize pf_name_length(const char *text)
{
    gsize length = 0;
    if (g_ascii_isalpha(*text) || *text == '_')
        while (g_ascii_isalnum(text[length]) || text[length] == '_')
            length++;
    return length;
}

gsize pf_unit_read(const char *text, const PfUnit **unit)
{
    for (const PfUnit *row = pf_units; row->name; row++) {
        gsize length = strlen(row->name);
        if (g_ascii_strncasecmp(text, row->name, length) == 0 && pf_name_length(text) <= length) {
            *unit = row;
            return length;
        }
    }
    return 0;
}

char *pf_decimal_format(double value, int decimals)
{
    char format[16], text[400];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    gsize length = strlen(g_ascii_formatd(text, sizeof text, format, value));
    if (strchr(text, '.')) {
        while (text[length - 1] == '0')
            length--;
        length -= text[length - 1] == '.';
    }
    text[length] = '\0';
    return g_strdup(g_str_equal(text, "-0") ? "0" : text);
}

const char *pf_type_describe(PfType type)
{
    static const char *const names[] = {"a count", "a length", "an angle"};
    return names[type];
}

const char *pf_type_suffix(PfType type)
{
    return type == PF_TYPE_LENGTH ? " mm" : type == PF_TYPE_ANGLE ? " deg" : "";
}
