/* How one prompt writes its numbers, and the slips that it makes. */
#include "engine/dataset/style.h"

#include "engine/plan/number.h"

#include <math.h>

static const char *any_degrees(GRand *rand)
{
    return PF_ANY(rand, const char *, "°", "°", " degrees", " deg");
}

PfStyle pf_style_inches(GRand *rand)
{
    return (PfStyle){
        "in", PF_ANY(rand, const char *, "\"", "\"", "\"", " in", " in", "in", " inch", " inches"),
        any_degrees(rand), 1 / 25.4, .fractions = pf_chance(rand, 0.55)};
}

PfStyle pf_style_new(GRand *rand, const char *unit)
{
    PfStyle style = {"mm", PF_ANY(rand, const char *, " mm", " mm", " mm", "mm", "mm", "mm", ""),
                     any_degrees(rand), 1};
    double luck = g_rand_double(rand);
    if (unit ? g_str_equal(unit, "in") : luck < 0.1)
        return pf_style_inches(rand);
    if (unit)
        return style;
    if (luck < 0.3) {
        /* Sizes read off a model, in no particular unit. */
        style.suffix =
            PF_ANY(rand, const char *, " units", " units", " units", " units", " mm", "");
        style.scale = pow(10, g_rand_double_range(rand, -2.6, -1.2));
        style.digits = g_rand_int_range(rand, 2, 7);
    } else if (luck < 0.33) {
        style = (PfStyle){"cm", PF_ANY(rand, const char *, " cm", "cm", " centimetres"),
                          style.degrees, 0.2};
    } else if (luck < 0.34) {
        style =
            (PfStyle){"m", PF_ANY(rand, const char *, " m", "m", " metres"), style.degrees, 0.02};
    } else if (luck < 0.345) {
        style = (PfStyle){"ft", PF_ANY(rand, const char *, " ft", " feet"), style.degrees, 0.1};
    } else if (luck < 0.36) {
        style.suffix = PF_ANY(rand, const char *, " millimetres", " units");
    } else if (luck < 0.385) {
        style.suffix = " mm";
        style.mixed = TRUE;
    }
    return style;
}

gboolean pf_style_is_true(const PfStyle *style, const char *unit)
{
    return g_str_equal(style->unit, unit) && !style->digits && !style->mixed;
}

/* The coarsest step that a person would round @value to. */
static double first_step(const PfStyle *style, GRand *rand, double value)
{
    double decade = pow(10, floor(log10(fmax(value, 1e-4))));
    if (style->digits)
        return fmax(1e-7,
                    decade * pow(10, 1 - MAX(1, style->digits - g_rand_int_range(rand, 0, 3))));
    if (g_str_equal(style->unit, "in"))
        return style->fractions || pf_chance(rand, 0.5)
                   ? PF_ANY(rand, double, 0.5, 0.25, 0.125, 0.125, 0.0625)
                   : PF_ANY(rand, double, 0.1, 0.05, 0.01, 0.001);
    if (value >= 25)
        return PF_ANY(rand, double, 10, 10, 5, 5, 5, 1, 1, 1, 1, 0.1);
    return value >= 7 ? PF_ANY(rand, double, 2, 1, 1, 1, 1, 1, 0.5, 0.1)
                      : PF_ANY(rand, double, 1, 1, 1, 1, 0.5, 0.5, 0.1, 0.1, 0.01);
}

double pf_style_draw(const PfStyle *style, GRand *rand, double low, double high)
{
    /* Wide ranges are drawn by ratio, or small parts would be rare. */
    double value = style->scale * (low > 0 ? low * pow(high / low, g_rand_double(rand))
                                           : low + (high - low) * g_rand_double(rand));
    double step = first_step(style, rand, fabs(value));
    for (int tries = 0; tries < 8; tries++) {
        double rounded = round(value / step) * step / style->scale;
        if (rounded > low - 1e-9 && rounded < high + 1e-9 && rounded != 0)
            return rounded;
        step = style->fractions ? step / 2 : pow(10, ceil(log10(step) - 1e-9) - 1);
    }
    return value / style->scale;
}

char *pf_style_spell(const PfStyle *style, double length)
{
    double value = length * style->scale;
    int parts = (int)round(fabs(value) * 64), denominator = 64;
    if (!style->fractions || parts % 64 == 0 || fabs(fabs(value) * 64 - parts) > 1e-6) {
        gboolean exact = fabs(value * 1e5 - round(value * 1e5)) < 1e-5;
        return pf_decimal_format(value, style->digits ? 7 : exact ? 5 : 2 + (style->scale < 1));
    }
    int whole = parts / 64;
    for (parts %= 64; parts % 2 == 0; parts /= 2)
        denominator /= 2;
    const char *sign = value < 0 ? "-" : "";
    return whole ? g_strdup_printf("%s%d-%d/%d", sign, whole, parts, denominator)
                 : g_strdup_printf("%s%d/%d", sign, parts, denominator);
}

char *pf_spell_count(int count, GRand *rand)
{
    if (count >= 1 && count <= PF_CONSECUTIVE_WORDS && pf_chance(rand, 0.55))
        return g_strdup(pf_number_words[count - 1]);
    return g_strdup_printf("%d", count);
}

static void replace(char **text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *old = *text;
    *text = g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
}

/* Swaps two letters inside one long word. */
static void mistype(char *text, GRand *rand)
{
    char *at = text + g_rand_int_range(rand, 0, strlen(text) + 1);
    while (*at && strspn(at, G_CSET_a_2_z) < 6)
        at++;
    if (*at) {
        char swapped = at[3];
        at[3] = at[4];
        at[4] = swapped;
    }
}

char *pf_prompt_finish(const char *draft, GRand *rand)
{
    char *text = g_strdup(draft);
    replace(&text, "\\b(First|To begin|To start), (?=(begin|start|first|what|I) )", "^");
    replace(&text, "\\^ *([a-z](?! ?=))?", "\\U\\1");
    replace(&text, "(?<=\\S) +(?= |[,.;](?!\\d))", "");
    replace(&text, "(?<!\\.)\\.\\.(?!\\.)", ".");
    replace(&text,
            "\\b([Aa]) (?=8|1[18](?!\\d)|[aei](?!nd\\b)|o(?!ne)|u[nps](?!i)|[MR]\\d|[LIH][- ])",
            "\\1n ");
    replace(&text, "\\b([Aa])n (?=[0-79](?<!1)|1[0-79]|1\\D)", "\\1 ");
    if (pf_chance(rand, 0.5)) {
        replace(&text, "([Cc]ent|met)red\\b", "\\1ered");
        replace(&text, "([Cc]ent|met)re", "\\1er");
    }
    if (pf_chance(rand, 0.1))
        replace(&text, "(?<![\\d.,(])(\\d+)-(\\d+/\\d)", "\\1 \\2");
    if (pf_chance(rand, 0.25))
        replace(&text, "(?<![\\d.])0(\\.\\d+\")", "\\1");
    if (pf_chance(rand, 0.1))
        replace(&text, "\\.$", "");
    if (pf_chance(rand, 0.04))
        mistype(text, rand);
    double luck = g_rand_double(rand);
    if (luck < 0.07) {
        g_autofree char *old = text;
        text = luck < 0.02 ? g_ascii_strup(old, -1) : g_ascii_strdown(old, -1);
    }
    return g_strstrip(text);
}
