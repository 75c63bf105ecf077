/* Retells a sketch-and-extrude plan in words and in steps.
 *
 * Places are given as coordinates and each is rounded alike, so faces that met still meet. */
#include "engine/dataset/retell.h"

#include "engine/dataset/teller.h"
#include "engine/import/segment.h"
#include "engine/plan/command.h"

void pf_telling_free(PfTelling *telling)
{
    g_free(telling->words);
    g_free(telling->steps);
    g_free(telling);
}

static gboolean has_value(const PfArguments *arguments)
{
    return pf_arguments_at(arguments, PF_SLOT_SIZE) || pf_arguments_at(arguments, PF_SLOT_OFFSET);
}

static gboolean is_done(const PfArguments *arguments)
{
    return arguments->next == arguments->end;
}

static gboolean tell_sketch(PfTeller *teller, PfArguments *arguments, double *level)
{
    static const char *const planes[] = {"YZ", "XZ", "XY"}, *const axes[] = {" x", " y", " z"};
    int plane = pf_arguments_plane(arguments);
    if (plane < 0)
        return FALSE;
    pf_tell(teller, "On ", "  sketch ");
    pf_tell(teller, planes[plane], planes[plane]);
    while (pf_arguments_label(arguments, "tilted")) {
        const char *axis = axes[pf_arguments_axis(arguments)];
        pf_tell(teller, " tilted about", " tilted");
        pf_tell(teller, axis, axis);
        pf_tell_angle(teller, " ", "tilt", pf_arguments_value(arguments));
    }
    *level = pf_arguments_label(arguments, "offset") ? pf_arguments_value(arguments) : 0;
    pf_tell(teller, ":", "");
    return TRUE;
}

static void tell_patterns(PfTeller *teller, PfArguments *arguments)
{
    static const char *const patterns[] = {"pair", "row", "column", "bolt_circle", NULL};
    for (int pattern; (pattern = pf_arguments_choice(arguments, patterns)) >= 0;) {
        g_string_append_printf(teller->commands, " %s", patterns[pattern]);
        if (pattern == 0) {
            gboolean in_y = pf_arguments_axis(arguments) == 1;
            pf_tell(teller, in_y ? ", paired in y" : ", paired in x", in_y ? " y" : " x");
            pf_tell_length(teller, " at ", "pitch", pf_arguments_value(arguments));
            continue;
        }
        pf_tell_exact(teller,
                      pattern == 1   ? ", row of "
                      : pattern == 2 ? ", column of "
                                     : ", ring of ",
                      "count", pf_arguments_value(arguments), "");
        if (!has_value(arguments))
            return;
        pf_tell_length(teller, pattern == 3 ? " on Ø" : " at ", pattern == 3 ? "circle" : "pitch",
                       pf_arguments_value(arguments));
        if (pf_arguments_label(arguments, "starting")) {
            pf_tell(teller, "", " starting");
            pf_tell_angle(teller, " from ", "angle", pf_arguments_value(arguments));
        }
    }
}

static void tell_rectangle(PfTeller *teller, PfVec size, PfVec centre, gboolean single)
{
    if (single && (centre.x || centre.y)) {
        pf_tell(teller, "", " from");
        pf_tell_point(teller, " ", pf_vec_along(centre, size, -0.5));
        pf_tell(teller, "", " to");
        pf_tell_point(teller, " to ", pf_vec_along(centre, size, 0.5));
        return;
    }
    (single ? pf_tell_span : pf_tell_length)(teller, " ", "length", size.x);
    (single ? pf_tell_span : pf_tell_length)(teller, " x ", "width", size.y);
}

static gboolean tell_shape(PfTeller *teller, const char *name, PfArguments *arguments)
{
    gboolean is_circle = g_str_equal(name, "circle"), is_box = g_str_equal(name, "rectangle");
    gboolean by_corners = is_box && pf_arguments_label(arguments, "from");
    double factor = is_circle && pf_arguments_label(arguments, "radius") ? 2 : 1;
    PfVec size = {0}, centre = {0};
    if (!has_value(arguments))
        return FALSE;
    size.x = factor * pf_arguments_value(arguments);
    if (!is_circle && !has_value(arguments))
        return FALSE;
    size.y = is_circle ? 0 : pf_arguments_value(arguments);
    if (by_corners && pf_arguments_label(arguments, "to")) {
        PfVec far = pf_arguments_point(arguments, 2);
        centre = pf_vec_middle(size, far);
        size = (PfVec){fabs(far.x - size.x), fabs(far.y - size.y)};
    }
    gboolean upright = !is_box && pf_arguments_label(arguments, "upright");
    double radius = pf_arguments_label(arguments, "rounded") ? pf_arguments_value(arguments) : 0;
    if (!by_corners && pf_arguments_label(arguments, "at")) {
        if (!has_value(arguments))
            return FALSE;
        centre = pf_arguments_point(arguments, 2);
    }
    centre = (PfVec){pf_teller_round(teller, centre.x) ? centre.x : 0,
                     pf_teller_round(teller, centre.y) ? centre.y : 0};
    gboolean single = is_done(arguments);
    pf_tell(teller, name, name);
    if (is_box)
        tell_rectangle(teller, size, centre, single);
    else
        pf_tell_length(teller, is_circle ? " Ø" : " ", is_circle ? "diameter" : "length", size.x);
    if (!is_box && !is_circle)
        pf_tell_length(teller, " x ", "width", size.y);
    if (upright)
        pf_tell(teller, " upright", " upright");
    if (radius) {
        pf_tell(teller, "", " rounded");
        pf_tell_length(teller, " rounded R", "radius", radius);
    }
    if ((centre.x || centre.y) && !(is_box && single)) {
        pf_tell(teller, "", " at");
        pf_tell_point(teller, " at ", centre);
    }
    tell_patterns(teller, arguments);
    return TRUE;
}

static PfVec arc_middle(PfVec from, PfVec to, double radius, gboolean clockwise, gboolean is_long)
{
    PfVec chord = pf_vec_sub(to, from);
    double half = pf_vec_length(chord) / 2, inward = sqrt(fmax(radius * radius - half * half, 0));
    double bulge = (radius + (is_long ? inward : -inward)) * (clockwise ? -1 : 1);
    return pf_vec_along(pf_vec_middle(from, to), (PfVec){chord.y, -chord.x}, bulge / (2 * half));
}

static PfVec rounded_point(const PfTeller *teller, PfVec point)
{
    return (PfVec){pf_teller_round(teller, point.x), pf_teller_round(teller, point.y)};
}

/* A radius is shorter than a point, but near a half turn its rounding moves the arc a long way. */
static void tell_bulge(PfTeller *teller, PfArguments *arguments, PfVec from, PfVec to)
{
    PfVec middle;
    if (pf_arguments_label(arguments, "through")) {
        middle = pf_arguments_point(arguments, 2);
    } else {
        gboolean about = pf_arguments_label(arguments, "about");
        PfVec centre = about ? pf_arguments_point(arguments, 2) : from;
        double radius =
            about ? pf_vec_length(pf_vec_sub(from, centre)) : pf_arguments_value(arguments);
        gboolean clockwise = pf_arguments_label(arguments, "clockwise");
        double side = pf_vec_cross(pf_vec_sub(to, from), pf_vec_sub(centre, from)).z;
        gboolean is_long = about ? (clockwise ? side : -side) > PF_TOLERANCE
                                 : pf_arguments_label(arguments, "long");
        middle = arc_middle(from, to, radius, clockwise, is_long);
        PfVec a = rounded_point(teller, from), b = rounded_point(teller, to);
        double told = pf_teller_round(teller, radius);
        double error =
            pf_vec_length(pf_vec_sub(middle, arc_middle(a, b, told, clockwise, is_long)));
        if (2 * told > pf_vec_length(pf_vec_sub(a, b)) - PF_IMPORT_EXACT &&
            error < pow(10, -teller->decimals)) {
            pf_tell_length(teller, " R", "radius", radius);
            pf_tell(teller, clockwise ? " clockwise" : "", clockwise ? " clockwise" : "");
            pf_tell(teller, is_long ? " long" : "", is_long ? " long" : "");
            return;
        }
    }
    pf_tell(teller, "", " through");
    pf_tell_point(teller, " through ", middle);
}

static gboolean tell_corner(PfTeller *teller, const PfOperation *operation, PfArguments *arguments)
{
    gboolean is_arc = g_str_equal(operation->name, "arc");
    if (!has_value(arguments))
        return FALSE;
    PfVec from = teller->at;
    teller->at = pf_arguments_point(arguments, 2);
    pf_tell(teller, operation->role == PF_ROLE_PATH_START ? "outline" : "", operation->name);
    pf_tell_point(teller, is_arc ? " arc to " : " ", teller->at);
    if (is_arc)
        tell_bulge(teller, arguments, from, teller->at);
    return TRUE;
}

static gboolean read_ends(PfArguments *arguments, double ends[2])
{
    int form = pf_arguments_choice(arguments, (const char *[]){"symmetric", "both", "from", NULL});
    if (!has_value(arguments))
        return FALSE;
    double first = pf_arguments_value(arguments);
    pf_arguments_label(arguments, "to");
    double second = form == 0   ? -first
                    : form == 1 ? -pf_arguments_value(arguments)
                    : form == 2 ? pf_arguments_value(arguments)
                                : 0;
    double factor = (form == 0 ? 0.5 : 1) * (pf_arguments_label(arguments, "reverse") ? -1 : 1);
    ends[0] = fmin(first * factor, second * factor);
    ends[1] = fmax(first * factor, second * factor);
    return TRUE;
}

static gboolean tell_extrusion(PfTeller *teller, PfArguments *arguments, double level)
{
    static const char *const modes[] = {"new", "join", "cut", "intersect", NULL};
    static const char *const verbs[] = {". Extrude", ". Add", ". Cut", ". Intersect"};
    double ends[2] = {0};
    gboolean through = pf_arguments_label(arguments, "through");
    int mode = through || read_ends(arguments, ends) ? pf_arguments_choice(arguments, modes) : -1;
    if (mode < 0)
        return FALSE;
    pf_tell(teller, verbs[mode], "extrude");
    double from = level + ends[0], to = level + ends[1];
    if (through) {
        pf_tell(teller, " through", " through");
    } else if (!pf_teller_round(teller, from)) {
        pf_tell_length(teller, " ", "depth", to);
    } else if (!pf_teller_round(teller, to)) {
        pf_tell_length(teller, " ", "depth", -from);
        pf_tell(teller, " in reverse", " reverse");
    } else if (pf_teller_round(teller, from) == -pf_teller_round(teller, to)) {
        pf_tell(teller, " symmetric", " symmetric");
        pf_tell_span(teller, " ", "depth", to - from);
    } else {
        pf_tell(teller, "", " from");
        pf_tell_length(teller, " from ", "z", from);
        pf_tell(teller, "", " to");
        pf_tell_length(teller, " to ", "z", to);
    }
    pf_tell(teller, ".", " ");
    pf_tell(teller, "", modes[mode]);
    return TRUE;
}

static gboolean tell_command(PfTeller *teller, const PfCommand *command, guint index, double *level)
{
    const PfOperation *operation = command->operation;
    PfArguments arguments = pf_command_arguments(command);
    gboolean told = FALSE;
    pf_tell(teller, "", index ? "  " : "");
    if (operation->role == PF_ROLE_SHAPE || operation->role == PF_ROLE_PATH_START)
        pf_tell(teller,
                command->minus ? "; minus "
                : index > 1    ? "; "
                               : " ",
                command->minus ? "minus " : "");
    if (operation->role == PF_ROLE_SKETCH) {
        told = tell_sketch(teller, &arguments, level);
    } else if (g_strv_contains((const char *[]){"circle", "rectangle", "slot", NULL},
                               operation->name)) {
        told = tell_shape(teller, operation->name, &arguments);
    } else if (operation->role == PF_ROLE_PATH_START || operation->role == PF_ROLE_PATH_EDGE) {
        told = tell_corner(teller, operation, &arguments);
    } else if (operation->role == PF_ROLE_PATH_CLOSE) {
        pf_tell(teller, "", "close");
        told = TRUE;
    } else if (g_str_equal(operation->name, "extrude")) {
        told = tell_extrusion(teller, &arguments, *level);
    }
    pf_tell(teller, "", "\n");
    return told && is_done(&arguments);
}

static gboolean tell_step(PfTeller *teller, const PfStep *step, GString *steps, GError **error)
{
    g_string_truncate(teller->parameters, 0);
    g_string_truncate(teller->commands, 0);
    g_hash_table_remove_all(teller->known);
    pf_tell(teller, step->index ? "\n" : "", "");
    double level = 0;
    for (guint i = 0; i < step->commands->len; i++) {
        const PfCommand *command = step->commands->pdata[i];
        if (!tell_command(teller, command, i, &level))
            return pf_fail(error, PF_ERROR_PLAN,
                           "line %d, column %d: only extrusions of rectangles, circles, slots and "
                           "outlines, placed by coordinates on base planes, can be described",
                           command->line, command->column);
    }
    const char *stem = !step->index                                         ? "body"
                       : g_str_has_suffix(teller->commands->str, " join\n") ? "boss"
                                                                            : "cutout";
    guint number = pf_teller_count(teller, stem);
    g_string_append_printf(steps, "step %s", stem);
    if (number > 1)
        g_string_append_printf(steps, "%u", number);
    g_string_append_printf(steps, " \"%c%s\"\n%s%s", g_ascii_toupper(*stem), stem + 1,
                           teller->parameters->str, teller->commands->str);
    return TRUE;
}

PfTelling *pf_retell(const PfPlan *plan, int decimals, GError **error)
{
    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(GString) parameters = g_string_new(NULL);
    g_autoptr(GString) commands = g_string_new(NULL);
    g_autoptr(GString) steps = g_string_new(NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    PfTeller teller = {decimals, words, parameters, commands, counts, known};
    for (guint i = 0; i < plan->steps->len; i++)
        if (!tell_step(&teller, plan->steps->pdata[i], steps, error))
            return NULL;
    PfTelling *telling = g_new(PfTelling, 1);
    *telling = (PfTelling){g_strdup(words->str), g_strdup(steps->str)};
    return telling;
}
