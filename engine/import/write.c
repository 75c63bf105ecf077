/* Writes the text of an imported plan: each step's name, its sketch and its extrusion. */
#include "engine/import/write.h"

#include "engine/import/draw.h"
#include "engine/plan/parser.h"

#define MAX_STEP_NAME 16

/* Sketches of one system share their angles, and the lines that their places are on. */
typedef struct {
    const char *clauses;
    int first_line;
} Tilt;

typedef struct {
    PfParameters *parameters;
    GString *text;
    GHashTable *tilts; /* Tilt, by its system */
    PfBox part;        /* holds everything that has been added */
} Writer;

/* The designer's name for a feature or sketch, without the words that its program chose. */
static char *own_name(const char *name)
{
    static const char *const stock[] = {"extrude", "extrusion", "ext", "ex", "sketch", "sk", NULL};
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    g_autofree char *lower = g_ascii_strdown(ascii, -1);
    g_auto(GStrv) words = g_regex_split_simple("[^a-z0-9]+", lower, 0, 0);
    g_autoptr(GString) own = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (**word && !g_strv_contains(stock, *word) && (own->len || g_ascii_isalpha(**word)) &&
            own->len + strlen(*word) < MAX_STEP_NAME)
            g_string_append_printf(own, "%s%s", own->len ? "_" : "", *word);
    return own->len > 1 ? g_strdup(own->str) : NULL;
}

static const char *role_name(const Writer *writer, const PfImportStep *step, const GArray *figures,
                             gboolean through)
{
    PfMode mode = step->extrusion->mode;
    if (mode != PF_MODE_CUT)
        return pf_box_is_empty(writer->part) ? "base" : mode == PF_MODE_JOIN ? "boss" : "trim";
    gboolean several = step->loops->len > 1;
    PfFigureKind kind = g_array_index(figures, PfFigure, 0).kind;
    for (guint i = 0; i < figures->len; i++) {
        const PfFigure *figure = &g_array_index(figures, PfFigure, i);
        if (figure->kind != kind || figure->loop->depth)
            kind = PF_FIGURE_OUTLINE;
    }
    if (kind == PF_FIGURE_CIRCLE)
        return several ? "holes" : "hole";
    if (kind == PF_FIGURE_SLOT)
        return several ? "slots" : "slot";
    return through ? "cutout" : "pocket";
}

static char *describe(const PfImportStep *step, const GArray *figures, const char *role)
{
    static const char *const shapes[] = {"an outline", "a circle", "a rectangle", "a slot"};
    char axis = "XYZ"[step->extrusion->plane.axis];
    if (step->extrusion->mode != PF_MODE_JOIN)
        return g_strdup_printf("%s the %s along %c",
                               step->extrusion->mode == PF_MODE_CUT ? "Cut" : "Make", role, axis);
    guint holes = 0;
    for (guint i = 0; i < step->loops->len; i++)
        holes += g_array_index(step->loops, PfSketchLoop, i).depth % 2;
    g_autofree char *with = g_strdup_printf(" with %u holes", holes);
    return g_strdup_printf("Extrude %s%s along %c",
                           step->loops->len - holes > 1
                               ? "several shapes"
                               : shapes[g_array_index(figures, PfFigure, 0).kind],
                           holes > 1 ? with
                           : holes   ? " with a hole"
                                     : "",
                           axis);
}

static void write_heading(Writer *writer, const PfImportStep *step, const GArray *figures,
                          gboolean through)
{
    const PfExtrusion *extrusion = step->extrusion;
    const char *role = role_name(writer, step, figures, through);
    g_autofree char *own = extrusion->sketch_name ? own_name(extrusion->name) : NULL;
    const char *name = pf_parameters_begin_step(writer->parameters, own ? own : role, writer->text);
    g_autofree char *sentence =
        extrusion->sketch_name
            ? g_strdup_printf("%s, from %s", extrusion->name, extrusion->sketch_name)
            : describe(step, figures, role);
    g_autofree char *quoted = pf_plan_quote(sentence);
    g_string_append_printf(writer->text, "step %s %s\n", name, quoted);
}

static const Tilt *find_tilt(const Writer *writer, const PfSketchPlane *plane)
{
    PfParameters *parameters = writer->parameters;
    gpointer key = GUINT_TO_POINTER(plane->system);
    Tilt *tilt = g_hash_table_lookup(writer->tilts, key);
    if (tilt)
        return tilt;
    g_hash_table_insert(writer->tilts, key, tilt = g_new(Tilt, 1));
    *tilt = (Tilt){"", plane->system ? pf_parameters_add_lines(parameters) : 0};
    for (int i = 0; i < 3; i++)
        if (plane->tilts[i])
            tilt->clauses = pf_parameters_print(
                parameters, "%s tilted %c %s", tilt->clauses, "xyz"[(plane->first_axis + i) % 3],
                pf_parameters_declare(parameters, "tilt", plane->tilts[i], "deg"));
    return tilt;
}

/* Returns the word for where the sketch is along its z, and snaps @level to its value. */
static const char *write_sketch(const Writer *writer, PfPen *pen, const PfSketchPlane *plane,
                                double *level)
{
    static const char *const planes[] = {"YZ", "XZ", "XY"};
    const Tilt *tilt = find_tilt(writer, plane);
    for (int i = 0; i < 3; i++)
        pen->lines[i] = tilt->first_line + pen->axes[i];
    pf_parameters_snap(pen->parameters, pen->lines[2], level);
    const char *offset = pf_parameters_place(pen->parameters, pen->lines[2], "offset", *level);
    g_string_append_printf(pen->commands, "  sketch %s%s%s%s\n", planes[plane->axis], tilt->clauses,
                           *level ? " offset " : "", *level ? offset : "");
    return offset;
}

static void write_distances(const PfPen *pen, const PfExtrusion *extrusion, const char *offset,
                            double level)
{
    PfParameters *parameters = pen->parameters;
    double ends[] = {level + extrusion->to, level + extrusion->from};
    for (int i = 0; i < 2; i++)
        pf_parameters_snap(parameters, pen->lines[2], &ends[i]);
    gboolean goes[] = {fabs(ends[0] - level) > PF_TOLERANCE, fabs(ends[1] - level) > PF_TOLERANCE};
    gboolean symmetric = fabs(ends[0] + ends[1] - 2 * level) < PF_TOLERANCE;
    const char *what = extrusion->mode == PF_MODE_CUT ? "depth" : pf_pen_size_name(pen, 2);
    g_string_append(pen->commands, symmetric ? " symmetric" : goes[0] && goes[1] ? " both" : "");
    for (int i = 0; i < 2; i++) {
        if (!goes[i])
            continue;
        const char *size = pf_parameters_size(parameters, PF_SIZE_EXTENT, what,
                                              fabs(ends[i] - (symmetric ? ends[!i] : level)));
        if (!symmetric || !i)
            g_string_append_printf(pen->commands, " %s", size);
        pf_parameters_mark(parameters, pen->lines[2], ends[i], offset, i ? -1 : 1,
                           symmetric ? pf_parameters_print(parameters, "%s / 2", size) : size);
    }
    g_string_append(pen->commands, goes[0] ? "" : " reverse");
}

static gboolean cuts_through(const Writer *writer, const PfImportStep *step)
{
    const PfExtrusion *extrusion = step->extrusion;
    PfVec z = extrusion->frame.z;
    double level = pf_vec_dot(extrusion->frame.origin, z);
    return extrusion->mode == PF_MODE_CUT &&
           level + extrusion->from < pf_box_near(writer->part, z) + PF_IMPORT_ROUNDING &&
           level + extrusion->to > pf_box_far(writer->part, z) - PF_IMPORT_ROUNDING;
}

static void write_step(Writer *writer, const PfImportStep *step)
{
    static const char *const modes[] = {"join", "cut", "intersect", "new"};
    const PfExtrusion *extrusion = step->extrusion;
    g_autoptr(GArray) figures = pf_figures_find(step->loops);
    g_autoptr(GString) commands = g_string_new(NULL);
    int axis = step->extrusion->plane.axis;
    PfPen pen = {writer->parameters, commands, {axis == 0, axis == 2 ? 1 : 2, axis}};
    gboolean through = cuts_through(writer, step);
    write_heading(writer, step, figures, through);
    double level = through ? 0 : pf_vec_dot(extrusion->frame.origin, extrusion->frame.z);
    const char *offset = write_sketch(writer, &pen, &extrusion->plane, &level);
    for (guint i = 0; i < figures->len; i++)
        pf_pen_draw(&pen, &g_array_index(figures, PfFigure, i));
    g_string_append(commands, through ? "  extrude through" : "  extrude");
    if (!through)
        write_distances(&pen, extrusion, offset, level);
    g_string_append_printf(writer->text, "%s %s\n", commands->str,
                           modes[pf_box_is_empty(writer->part) ? PF_MODE_NEW : extrusion->mode]);
    if (extrusion->mode == PF_MODE_JOIN)
        writer->part = pf_box_union(writer->part, pf_extrusion_bounds(extrusion));
}

char *pf_import_write(GArray *steps, guint count, const GPtrArray *doubts)
{
    g_autoptr(PfParameters) parameters = pf_parameters_new();
    g_autoptr(GHashTable) tilts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Writer writer = {parameters, g_string_new(PF_PLAN_HEADER), tilts, pf_box_empty()};
    for (guint i = 0; doubts && i < doubts->len; i++) {
        g_autofree char *quoted = pf_plan_quote(doubts->pdata[i]);
        g_string_append_printf(writer.text, "doubt %s\n", quoted);
    }
    gsize counted = 0;
    for (guint i = 0, line = 1; i < count; i++) {
        PfImportStep *step = &g_array_index(steps, PfImportStep, i);
        g_string_append_c(writer.text, '\n');
        for (; counted < writer.text->len; counted++)
            line += writer.text->str[counted] == '\n';
        step->line = step->omission ? 0 : (int)line;
        g_autofree char *name = pf_plan_quote(step->extrusion->name);
        if (step->omission)
            g_string_append_printf(writer.text, "# %s is left out: %s.\n", name, step->omission);
        else
            write_step(&writer, step);
    }
    return g_string_free(writer.text, FALSE);
}
