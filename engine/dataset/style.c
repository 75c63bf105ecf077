/* How one prompt writes its numbers. */
#include "engine/dataset/style.h"

#include "engine/plan/number.h"

#include <math.h>

/* The share of prompts whose sizes were measured off something, and so are not round. */
#define ODD_SHARE 0.22

static const char *any_degrees(GRand *rand)
{
    return PF_ANY(rand, const char *, "°", "°", " degrees", " deg");
}

PfStyle pf_style_inches(GRand *rand)
{
    PfStyle style = {
        "in", PF_ANY(rand, const char *, "\"", "\"", "\"", " in", " in", "in", " inch", " inches")};
    style.degrees = any_degrees(rand);
    style.scale = 1 / PF_MM_PER_INCH;
    style.fractions = pf_chance(rand, 0.55);
    style.odd = pf_chance(rand, ODD_SHARE);
    return style;
}

static PfStyle millimetres(GRand *rand)
{
    PfStyle style = {"mm", PF_ANY(rand, const char *, " mm", " mm", " mm", "mm", "mm", "mm", "")};
    style.degrees = any_degrees(rand);
    style.scale = 1;
    style.odd = pf_chance(rand, ODD_SHARE);
    style.commas = pf_chance(rand, style.odd ? 0.14 : 0.05);
    return style;
}

PfStyle pf_style_measured(GRand *rand)
{
    PfStyle style = {"mm",
                     PF_ANY(rand, const char *, " units", " units", " units", " units", " mm", "")};
    style.degrees = any_degrees(rand);
    style.scale = pow(10, g_rand_double_range(rand, -2.6, -1.2));
    style.digits = g_rand_int_range(rand, 2, 7);
    return style;
}

static PfStyle in_unit(PfStyle style, const char *unit, const char *suffix, double scale)
{
    style.unit = unit;
    style.suffix = suffix;
    style.scale = scale;
    return style;
}

PfStyle pf_style_new(GRand *rand, const char *unit)
{
    double luck = g_rand_double(rand);
    if (unit ? g_str_equal(unit, "in") : luck < 0.13)
        return pf_style_inches(rand);
    PfStyle style = millimetres(rand);
    if (unit || luck >= 0.23)
        return style;
    if (luck < 0.16)
        return in_unit(style, "cm", PF_ANY(rand, const char *, " cm", "cm", " centimetres"), 0.2);
    if (luck < 0.17)
        return in_unit(style, "m", PF_ANY(rand, const char *, " m", "m", " metres"), 0.02);
    if (luck < 0.175)
        return in_unit(style, "ft", PF_ANY(rand, const char *, " ft", " feet"), 0.1);
    style.mixed = luck >= 0.19;
    style.suffix = style.mixed ? " mm" : PF_ANY(rand, const char *, " millimetres", " units");
    return style;
}

PfStyle pf_style_real(GRand *rand)
{
    double luck = g_rand_double(rand);
    if (luck < 0.08)
        return in_unit(millimetres(rand), "cm", PF_ANY(rand, const char *, " cm", "cm"), 0.1);
    return pf_style_new(rand, luck < 0.2 ? "in" : "mm");
}

double pf_style_to_mm(const PfStyle *style)
{
    const PfUnit *unit;
    pf_unit_read(style->unit, &unit);
    return style->scale * unit->factor;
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
    gboolean inches = g_str_equal(style->unit, "in");
    if (style->odd && pf_chance(rand, 0.7)) {
        if (inches)
            return style->fractions ? PF_ANY(rand, double, 1.0 / 16, 1.0 / 32, 1.0 / 32, 1.0 / 64)
                                    : PF_ANY(rand, double, 0.01, 0.005, 0.001, 0.001);
        return PF_ANY(rand, double, 0.1, 0.1, 0.1, 0.1, 0.5, 0.25, 0.05, 0.01);
    }
    if (inches)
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

double pf_round_size(double mm)
{
    static const double small[] = {1, 2, 3, 4, 5, 6, 8, 10, 0};
    static const double large[] = {1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 0};
    if (mm < 1 && mm >= 0.3)
        return mm < 0.75 ? 0.5 : 1;
    double decade = pow(10, floor(log10(fmax(mm, 1e-4))));
    const double *size = mm < 10 ? small : large;
    while (size[1] && mm / decade > (size[0] + size[1]) / 2)
        size++;
    return *size * decade;
}
