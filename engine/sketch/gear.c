/* Involute spur gears. A flank is a chain of tangent arcs, so that the solid is made of cylinders.
 */
#include "engine/plan/number.h"
#include "engine/sketch/shapes.h"

#define FEWEST_TEETH 6
#define MOST_TEETH 500
#define STANDARD_PRESSURE 20 /* degrees */
/* These are in modules. */
#define ADDENDUM 1.0
#define DEDENDUM 1.25
#define FLANK_TOLERANCE 5e-4 /* at the points tried, which leaves the whole flank within 1e-3 */
#define ROUNDED_DIAMETER 0.02

#define DEGREES (180 / G_PI)

typedef struct {
    int teeth;
    double module;
    double base, root, tip; /* radii */
    double half_angle;      /* of a tooth on the base circle, in radians */
} Gear;

/* How far the base circle has been unrolled, in radians, where the flank is at @radius. */
static double roll_at(const Gear *gear, double radius)
{
    return sqrt(fmax(pow(radius / gear->base, 2) - 1, 0));
}

/* The flank is the lower one of a tooth on +x, so its angle is negative. */
static double flank_angle(const Gear *gear, double roll)
{
    return roll - atan(roll) - gear->half_angle;
}

static PfVec flank_point(const Gear *gear, double roll)
{
    return pf_vec_polar(gear->base * hypot(1, roll), flank_angle(gear, roll) * DEGREES);
}

static double distance_to_flank(const Gear *gear, PfVec point)
{
    double roll = roll_at(gear, pf_vec_length(point));
    return gear->base * fabs(atan2(point.y, point.x) - flank_angle(gear, roll));
}

/* An arc that leaves the pen at @heading, and turns left by @turn, both in radians. */
static void arc_to(PfOutline *flank, PfVec to, double heading, double turn)
{
    double reach = pf_vec_length(pf_vec_sub(to, flank->pen)) / 2 / cos(turn / 4);
    pf_outline_arc(flank,
                   pf_vec_along(flank->pen, pf_vec_polar(reach, (heading + turn / 4) * DEGREES), 1),
                   to);
}

/* Two arcs that share the involute's ends and tangents. They meet at the incentre of the triangle
 * that the chord makes with those tangents. */
static void add_biarc(PfOutline *flank, const Gear *gear, double from, double to)
{
    PfVec end = flank_point(gear, to), chord = pf_vec_sub(end, flank->pen);
    double heading = from - gear->half_angle;
    double first = atan2(chord.y, chord.x) - heading, second = to - from - first;
    double reach = pf_vec_length(chord) * sin(second / 2) / sin((to - from) / 2);
    arc_to(flank, pf_vec_along(flank->pen, pf_vec_polar(reach, (heading + first / 2) * DEGREES), 1),
           heading, first);
    arc_to(flank, end, heading + first, second);
}

static gboolean follows_involute(const PfOutline *flank, const Gear *gear)
{
    for (guint i = 0; i < flank->curves->len; i++) {
        const PfCurve *arc = &g_array_index(flank->curves, PfCurve, i);
        if (fmax(distance_to_flank(gear, arc->b), distance_to_flank(gear, arc->c)) >
            FLANK_TOLERANCE * gear->module)
            return FALSE;
    }
    return TRUE;
}

static PfOutline *fit_flank(const Gear *gear)
{
    double low = roll_at(gear, gear->root), high = roll_at(gear, gear->tip);
    for (int n = 1;; n++) {
        g_autoptr(PfOutline) flank = pf_outline_new();
        pf_outline_start(flank, flank_point(gear, low));
        for (int i = 0; i < n; i++)
            add_biarc(flank, gear, low + (high - low) * i / n, low + (high - low) * (i + 1) / n);
        if (follows_involute(flank, gear))
            return g_steal_pointer(&flank);
    }
}

/* Inside the base circle, where there is no involute, the flank is radial. */
static void draw_teeth(PfOutline *outline, const Gear *gear)
{
    g_autoptr(PfOutline) flank = fit_flank(gear);
    const PfCurve *arcs = (const PfCurve *)flank->curves->data;
    double foot = -flank_angle(gear, roll_at(gear, gear->root)) * DEGREES;
    double land = -flank_angle(gear, roll_at(gear, gear->tip)) * DEGREES;
    double pitch = 360.0 / gear->teeth;
    pf_outline_start(outline, pf_vec_polar(gear->root, -foot));
    for (int tooth = 0; tooth < gear->teeth; tooth++) {
        double middle = tooth * pitch;
        PfFrame up = pf_frame_turn(2, middle), mirror = pf_frame_mirror(1);
        PfFrame down = pf_frame_compose(&up, &mirror);
        pf_outline_line(outline, pf_frame_point(&up, flank->start));
        for (guint i = 0; i < flank->curves->len; i++)
            pf_outline_arc(outline, pf_frame_point(&up, arcs[i].b), pf_frame_point(&up, arcs[i].c));
        pf_outline_turn(outline, (PfVec){0}, gear->tip, middle - land, middle + land);
        for (guint i = flank->curves->len; i-- > 0;)
            pf_outline_arc(outline, pf_frame_point(&down, arcs[i].b),
                           pf_frame_point(&down, arcs[i].a));
        pf_outline_line(outline, pf_vec_polar(gear->root, middle + foot));
        pf_outline_turn(outline, (PfVec){0}, gear->root, middle + foot, middle + pitch - foot);
    }
    pf_outline_close(outline);
}

static double take_module(PfArguments *arguments, int teeth)
{
    const double per_module[] = {1, teeth, teeth + 2 * ADDENDUM};
    int form = pf_arguments_choice(arguments, (const char *[]){"module", "pitch", "outside", NULL});
    if (form >= 0)
        return pf_arguments_value(arguments) / per_module[form];
    pf_arguments_label(arguments, "diametral");
    return PF_MM_PER_INCH / pf_arguments_value(arguments);
}

static char *describe_shift(const Gear *gear, double standard, double shift)
{
    g_autofree char *module = pf_decimal_format(gear->module, 4);
    g_autofree char *usual = pf_decimal_format(2 * standard, 3);
    g_autofree char *stated = pf_decimal_format(2 * gear->tip, 3);
    g_autofree char *factor = pf_decimal_format(shift, 3);
    return g_strdup_printf("a standard gear of module %s with %d teeth would be Ø%s mm; Ø%s mm "
                           "takes a profile shift of %s, which changes the centre distance",
                           module, gear->teeth, usual, stated, factor);
}

gboolean pf_draw_gear(PfOutline *outline, PfArguments *arguments, GError **error)
{
    Gear gear = {.teeth = (int)pf_arguments_value(arguments)};
    gear.module = take_module(arguments, gear.teeth);
    double pitch = gear.module * gear.teeth / 2, standard = pitch + ADDENDUM * gear.module;
    gear.tip =
        pf_arguments_label(arguments, "outside") ? pf_arguments_value(arguments) / 2 : standard;
    double pressure = pf_arguments_label(arguments, "pressure") ? pf_arguments_value(arguments)
                                                                : STANDARD_PRESSURE;
    if (gear.teeth < FEWEST_TEETH || gear.teeth > MOST_TEETH || pressure < 10 || pressure > 30)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "a gear has from %d to %d teeth, and a pressure angle from 10 to 30 deg",
                       FEWEST_TEETH, MOST_TEETH);
    pressure /= DEGREES;
    double shift = (gear.tip - standard) / gear.module;
    gear.base = pitch * cos(pressure);
    gear.root = pitch + (shift - DEDENDUM) * gear.module;
    gear.half_angle =
        (G_PI / 2 + 2 * shift * tan(pressure)) / gear.teeth + tan(pressure) - pressure;
    g_autofree char *doubt =
        2 * fabs(shift) > ROUNDED_DIAMETER ? describe_shift(&gear, standard, shift) : NULL;
    if (gear.root <= 0 || gear.tip < gear.base + FLANK_TOLERANCE * gear.module ||
        flank_angle(&gear, roll_at(&gear, gear.tip)) >= 0 ||
        flank_angle(&gear, roll_at(&gear, gear.root)) <= -G_PI / gear.teeth)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the teeth cannot be formed: %s",
                       doubt ? doubt : "they come to a point at that pressure angle");
    draw_teeth(outline, &gear);
    outline->radial = TRUE;
    outline->doubt = g_steal_pointer(&doubt);
    return TRUE;
}
