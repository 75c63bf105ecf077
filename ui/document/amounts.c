/* Chooses units, digits and steps. */
#include "ui/document/amounts.h"

#include "engine/plan/number.h"

#define GRAMS_PER_POUND 453.59237
#define INCH_PARTS 32 /* that a fraction moves by */

static const PfUnit *read_plain(const char *text, double *value, gboolean *is_fraction)
{
    static const PfUnit none = {"", PF_TYPE_COUNT, 1};
    const char *digits = text + (*text == '-');
    gsize length = pf_fraction_read(digits, value);
    *is_fraction = length > 0;
    length = length ? length : pf_decimal_read(digits, value);
    const char *rest = digits + length + strspn(digits + length, " ");
    const PfUnit *unit = &none;
    if (!length || (*rest && rest[pf_unit_read(rest, &unit)]))
        return NULL;
    *value *= digits > text ? -1 : 1;
    return unit;
}

gboolean pf_plan_is_in_inches(const PfPlan *plan)
{
    const GPtrArray *parameters = ((PfStep *)plan->steps->pdata[0])->parameters;
    for (guint i = 0; i < parameters->len; i++) {
        double value;
        const PfUnit *unit =
            read_plain(((PfParameter *)parameters->pdata[i])->text, &value, &(gboolean){0});
        if (unit && unit->type == PF_TYPE_LENGTH)
            return unit->factor == PF_MM_PER_INCH;
    }
    return FALSE;
}

static char *format(double value, int digits, const char *unit)
{
    int whole = value ? (int)floor(log10(fabs(value))) + 1 : 1;
    g_autofree char *number = pf_decimal_format(value, CLAMP(digits - whole, 0, 6));
    return g_strconcat(number, unit, NULL);
}

char *pf_amount_length(double mm, gboolean inches)
{
    return format(inches ? mm / PF_MM_PER_INCH : mm, 6, inches ? " in" : " mm");
}

char *pf_amount_size(const PfMeasures *measures, gboolean inches)
{
    double unit = inches ? PF_MM_PER_INCH : 1;
    g_autofree char *x = format(measures->size[0] / unit, 6, " × ");
    g_autofree char *y = format(measures->size[1] / unit, 6, " × ");
    g_autofree char *z = pf_amount_length(measures->size[2], inches);
    return g_strconcat(x, y, z, NULL);
}

char *pf_amount_volume(double cubic_mm, gboolean inches)
{
    return inches            ? format(cubic_mm / pow(PF_MM_PER_INCH, 3), 6, " in³")
           : cubic_mm >= 1e9 ? format(cubic_mm / 1e9, 6, " m³")
           : cubic_mm >= 1e3 ? format(cubic_mm / 1e3, 6, " cm³")
                             : format(cubic_mm, 6, " mm³");
}

char *pf_amount_mass(double grams, gboolean pounds)
{
    return pounds         ? format(grams / GRAMS_PER_POUND, 3, " lb")
           : grams >= 1e3 ? format(grams / 1e3, 3, " kg")
                          : format(grams, 3, " g");
}

double pf_amount_round_step(double mm, gboolean inches)
{
    if (inches)
        return PF_MM_PER_INCH * exp2(floor(log2(mm / PF_MM_PER_INCH)));
    double power = pow(10, floor(log10(mm)));
    return power * (mm >= 5 * power ? 5 : mm >= 2 * power ? 2 : 1);
}

static char *format_fraction(double value)
{
    int parts = (int)round(fabs(value) * INCH_PARTS), whole = parts / INCH_PARTS;
    int top = parts % INCH_PARTS, bottom = INCH_PARTS;
    for (; top && top % 2 == 0; bottom /= 2)
        top /= 2;
    const char *sign = value < 0 ? "-" : "";
    return !top    ? g_strdup_printf("%s%d", sign, whole)
           : whole ? g_strdup_printf("%s%d-%d/%d", sign, whole, top, bottom)
                   : g_strdup_printf("%s%d/%d", sign, top, bottom);
}

char *pf_amount_nudge(const char *text, int steps)
{
    double value;
    gboolean is_fraction;
    const PfUnit *unit = read_plain(text, &value, &is_fraction);
    if (!unit || !steps)
        return unit ? g_strdup(text) : NULL;
    is_fraction &= fabs(value) < G_MAXINT16;
    gboolean whole =
        unit->type == PF_TYPE_ANGLE || (unit->type == PF_TYPE_COUNT && value == round(value));
    double step = is_fraction       ? 1.0 / INCH_PARTS
                  : whole || !value ? 1
                                    : pow(10, floor(log10(fabs(value) / 2)) - 1);
    /* An odd value goes to the next round one first. */
    double start = steps > 0 ? floor(value / step + 1e-9) : ceil(value / step - 1e-9);
    double moved = step * (value > 0 ? fmax(start + steps, 1) : start + steps);
    g_autofree char *number = is_fraction ? format_fraction(moved) : pf_decimal_format(moved, 8);
    return g_strconcat(number, *unit->name ? " " : "", unit->name, NULL);
}
