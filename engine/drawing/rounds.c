/* Reads the bores on one axis as holes, each from its narrowest bore outward to its mouths. */
#include "engine/drawing/rounds.h"

#include "engine/drawing/bores.h"
#include "engine/plan/number.h"

#define ANGLE_DECIMALS 2

/* A bore's high end is toward the viewer. */
enum {
    FAR,
    NEAR
};

typedef struct {
    const PfSubject *subject;
    PfProbe *probe;
    GArray *rounds;
    const PfFrame *axis;
    const PfBore *bores;
    guint n_bores;
    GString *text;
} Reader;

static gboolean same(double a, double b)
{
    return fabs(a - b) < PF_CLEAR_DISTANCE;
}

/* The narrowest hollow bore that goes on from @end of @bore with at least its radius, by a step
 * or directly. With @narrowing, it is instead the cone that closes in from there. */
static const PfBore *find_next(const Reader *reader, const PfBore *bore, int end,
                               gboolean narrowing)
{
    const PfBore *best = NULL;
    for (const PfBore *next = reader->bores; next < reader->bores + reader->n_bores; next++) {
        if (next == bore || next->outside || !same(next->levels[!end], bore->levels[end]) ||
            (next->radii[end] < next->radii[!end]) != narrowing)
            continue;
        gboolean step = !narrowing && bore->mouth[end] && next->floor[!end] &&
                        next->radii[!end] > bore->radii[end];
        if ((step || same(next->radii[!end], bore->radii[end])) &&
            (!best || next->radii[!end] < best->radii[!end]))
            best = next;
    }
    return best;
}

static gboolean sees_out(const Reader *reader, const PfBore *bore, int end)
{
    return pf_probe_fits(reader->probe, reader->axis, bore->radii[end],
                         end ? bore->levels[0] : -INFINITY, end ? INFINITY : bore->levels[1]);
}

/* A relief, a groove or a cavity widens a hole too, but cannot be cut from its mouth. */
static const PfBore *find_wider(const Reader *reader, const PfBore *bore, int end)
{
    const PfBore *next = find_next(reader, bore, end, FALSE);
    if (!next || next->floor[end] || find_next(reader, next, end, TRUE))
        return NULL;
    return pf_bore_is_cone(next) || next->mouth[end] || sees_out(reader, next, end) ? next : NULL;
}

static const PfBore *find_outermost(const Reader *reader, const PfBore *bore, int end)
{
    for (const PfBore *next = bore; next; next = find_wider(reader, bore, end))
        bore = next;
    return bore;
}

static void say_length(const Reader *reader, const char *before, double mm, const char *after)
{
    g_autofree char *figure = pf_subject_figure(reader->subject, mm);
    g_string_append_printf(reader->text, "%s%s%s", before, figure, after);
}

static void say_angle(const Reader *reader, const char *before, const PfBore *cone,
                      const char *after)
{
    double half = atan2(fabs(cone->radii[1] - cone->radii[0]), cone->levels[1] - cone->levels[0]);
    g_autofree char *figure = pf_decimal_format(half * 360 / G_PI, ANGLE_DECIMALS);
    g_string_append_printf(reader->text, "%s%s°%s", before, figure, after);
}

/* The sides of a hole at an angle have no names. */
static void say_side(const Reader *reader, int end)
{
    if (end == FAR && pf_is_world_axis(reader->axis->z))
        g_string_append(reader->text, ", FAR SIDE");
}

/* Of a cylinder that is entered at @end. A depth runs from a flat mouth to the last of the full
 * diameter; beside a fillet or a slope, it could be read two ways. */
static void say_depth(const Reader *reader, const PfBore *bore, int end)
{
    const PfBore *outermost = find_outermost(reader, bore, end);
    const PfBore *cone = find_next(reader, bore, !end, TRUE);
    if (outermost->mouth[end] && (cone ? !cone->floor[!end] : bore->floor[!end])) {
        say_length(reader, " × ", fabs(outermost->levels[end] - bore->levels[!end]), " DEEP");
        if (cone)
            say_angle(reader, ", ", cone, same(cone->radii[!end], 0) ? " POINT" : " SEAT");
    } else {
        g_string_append(reader->text, ", DEPTH AS MODEL");
    }
    say_side(reader, end);
}

static void say_recesses(const Reader *reader, const PfBore *bore, int end)
{
    while ((bore = find_wider(reader, bore, end))) {
        if (!pf_bore_is_cone(bore)) {
            say_length(reader, "\nCBORE Ø", 2 * bore->radii[end], "");
            say_depth(reader, bore, end);
        } else if (bore->mouth[end] && !bore->floor[!end]) {
            say_length(reader, "\nCSK Ø", 2 * bore->radii[end], "");
            say_angle(reader, " × ", bore, "");
            say_side(reader, end);
        }
    }
}

/* A bore that ends in a relief is still blind. */
static gboolean passes_one_wall(const Reader *reader, const PfBore *bore)
{
    for (int end = FAR; end <= NEAR; end++)
        if (find_next(reader, find_outermost(reader, bore, end), end, FALSE))
            return FALSE;
    return bore->one_wall;
}

static gboolean say_hole(const Reader *reader, const PfBore *bore)
{
    gboolean out[] = {sees_out(reader, bore, FAR), sees_out(reader, bore, NEAR)};
    say_length(reader, "Ø", 2 * bore->radii[0], "");
    if (out[FAR] && out[NEAR]) {
        g_string_append(reader->text, " THRU");
    } else if (passes_one_wall(reader, bore)) {
        g_string_append(reader->text, " THRU ONE WALL");
        say_side(reader, out[FAR] ? FAR : NEAR);
    } else if (out[FAR] || out[NEAR]) {
        say_depth(reader, bore, out[NEAR]);
    } else if (bore->mouth[FAR] != bore->mouth[NEAR]) {
        say_depth(reader, bore, bore->mouth[NEAR]);
    } else {
        return FALSE;
    }
    say_recesses(reader, bore, NEAR);
    say_recesses(reader, bore, FAR);
    return TRUE;
}

static void add_round(const Reader *reader, const PfBore *bore)
{
    g_string_truncate(reader->text, 0);
    if (bore->outside)
        say_length(reader, "Ø", 2 * bore->radii[0], " OUTSIDE");
    else if (!say_hole(reader, bore))
        return;
    PfRound round = {g_strdup(reader->text->str), .axis = reader->axis->z,
                     .outside = bore->outside};
    for (int end = FAR; end <= NEAR; end++) {
        const PfBore *last = bore->outside ? bore : find_outermost(reader, bore, end);
        round.ends[end] = pf_vec_along(reader->axis->origin, round.axis, last->levels[end]);
        round.radius = last->radii[end];
    }
    g_array_append_val(reader->rounds, round);
}

static void read_axis(const PfFrame *axis, const PfBore *bores, guint n_bores, gpointer data)
{
    Reader *reader = data;
    reader->axis = axis;
    reader->bores = bores;
    reader->n_bores = n_bores;
    g_autofree gboolean *is_recess = g_new0(gboolean, n_bores + 1);
    for (guint i = 0; i < 2 * n_bores; i++) {
        const PfBore *bore = &bores[i / 2];
        if (!bore->outside && !pf_bore_is_cone(bore))
            while ((bore = find_wider(reader, bore, i % 2)))
                is_recess[bore - bores] = TRUE;
    }
    for (guint i = 0; i < n_bores; i++)
        if (!is_recess[i] && !pf_bore_is_cone(&bores[i]))
            add_round(reader, &bores[i]);
}

static void round_clear(gpointer round)
{
    g_free(((PfRound *)round)->text);
}

GArray *pf_rounds_find(const PfSubject *subject)
{
    g_autoptr(PfProbe) probe = pf_probe_new(subject);
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {subject, probe, g_array_new(FALSE, FALSE, sizeof(PfRound)), .text = text};
    g_array_set_clear_func(reader.rounds, round_clear);
    pf_bores_find(subject, probe, read_axis, &reader);
    return reader.rounds;
}
