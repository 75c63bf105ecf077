/* Moves corners onto the curves that they touch.
 *
 * The unknowns are the distinct coordinates along each axis, as in the plan, so edges that
 * are square stay square. Each contact in turn takes the least step that satisfies it. */
#include "engine/import/heal.h"

#include "engine/metrics/cloud.h"

#define ROUNDS 100
/* A corner of two curves that nearly touch settles slowly. Such contacts get this many more steps.
 */
#define STUBBORN_STEPS 400000
/* A coordinate that is a whole number of these, in mm, was typed by the designer, and stays. */
#define TYPED_UNIT 1e-3

typedef struct {
    double original; /* first, for pf_import_compare() */
    double value;
    gboolean fixed;
} Coordinate;

typedef struct {
    Coordinate *x, *y;
} Point;

typedef struct {
    PfSketchLoop *loop;
    PfSegment *segment;
    Point from, to; /* a whole circle has none */
    char *circle;   /* the same text for every arc of one circle */
} Curve;

typedef struct {
    Point corner;
    const Curve *curve;
} Contact;

static Coordinate *coordinate_at(GTree *line, double value)
{
    Coordinate wanted = {value, value, fabs(remainder(value, TYPED_UNIT)) < PF_IMPORT_EXACT};
    Coordinate *known = g_tree_lookup(line, &wanted);
    if (!known) {
        known = g_memdup2(&wanted, sizeof wanted);
        g_tree_insert(line, known, known);
    }
    return known;
}

static Point point_at(GTree *const *lines, int across, PfVec place)
{
    return (Point){coordinate_at(lines[across == 0], place.x),
                   coordinate_at(lines[across == 2 ? 1 : 2], place.y)};
}

static PfVec place_of(Point point)
{
    return (PfVec){point.x->value, point.y->value};
}

static void add_curves(GTree *const *lines, int across, PfSketchLoop *loop, GArray *curves)
{
    gboolean whole = loop->segments->len == 1;
    for (guint i = 0; i < loop->segments->len; i++) {
        PfSegment *segment = pf_segment_at(loop->segments, i);
        Curve curve = {loop, segment};
        if (!whole) {
            curve.from = point_at(lines, across, segment->from);
            curve.to = point_at(lines, across, segment->to);
        }
        if (segment->sweep) {
            Point centre = point_at(lines, across, segment->centre);
            centre.x->fixed |= whole;
            centre.y->fixed |= whole;
            segment->centre = place_of(centre);
            curve.circle = g_strdup_printf("%a %a %.0f", segment->centre.x, segment->centre.y,
                                           segment->radius / PF_TOLERANCE);
        }
        g_array_append_val(curves, curve);
    }
}

static gboolean is_same(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

/* Appends the corners that are on @curve between its ends, and returns whether there were any. */
static gboolean find_touching(const Curve *curve, const GArray *corners, const PfCloud *cloud,
                              GArray *contacts)
{
    g_autoptr(GArray) nearby = g_array_new(FALSE, FALSE, sizeof(guint));
    guint before = contacts->len;
    pf_cloud_find(cloud, pf_segment_bounds(curve->segment), PF_IMPORT_ROUNDING, nearby);
    for (guint i = 0; i < nearby->len; i++) {
        Point corner = g_array_index(corners, Point, g_array_index(nearby, guint, i));
        if (!is_same(corner, curve->from) && !is_same(corner, curve->to) &&
            pf_segment_passes(curve->segment, place_of(corner)))
            g_array_append_vals(contacts, &(Contact){corner, curve}, 1);
    }
    return contacts->len > before;
}

static void find_contacts(const GArray *array, GArray *contacts)
{
    const Curve *curves = (const Curve *)array->data, *end = curves + array->len;
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (const Curve *curve = curves; curve < end; curve++) {
        if (curve->from.x) {
            g_array_append_val(corners, curve->from);
            g_array_append_val(places, curve->segment->from);
        }
    }
    g_autoptr(PfCloud) cloud = pf_cloud_new(places);
    g_autoptr(GHashTable) touched = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Curve *curve = curves; curve < end; curve++)
        if (find_touching(curve, corners, cloud, contacts) && curve->circle)
            g_hash_table_add(touched, curve->circle);
    /* A plan draws an arc through its ends, so those must be on a circle that is touched. */
    for (const Curve *curve = curves; curve < end; curve++) {
        if (!curve->circle || !g_hash_table_contains(touched, curve->circle))
            continue;
        curve->loop->touched = TRUE;
        if (curve->from.x)
            g_array_append_vals(contacts, (Contact[]){{curve->from, curve}, {curve->to, curve}}, 2);
    }
}

/* Returns whether anything moved. */
static gboolean satisfy(const Contact *contact)
{
    const Curve *curve = contact->curve;
    Point points[] = {contact->corner, curve->from, curve->to};
    PfVec corner = place_of(points[0]), normal = pf_vec_sub(corner, curve->segment->centre);
    double miss = pf_vec_length(normal) - curve->segment->radius, shares[] = {1, 0, 0};
    if (!curve->circle) {
        PfSegment line = {place_of(curve->from), place_of(curve->to)};
        normal = pf_vec_unit((PfVec){line.from.y - line.to.y, line.to.x - line.from.x});
        miss = pf_vec_dot(pf_vec_sub(corner, line.from), normal);
        shares[2] = -pf_segment_fraction(&line, corner);
        shares[1] = -1 - shares[2];
    }
    normal = pf_vec_unit(normal);
    Coordinate *movers[6];
    double slopes[6], steepness = 0;
    int count = curve->circle ? 2 : 6;
    for (int i = 0; i < count; i++) {
        movers[i] = i % 2 ? points[i / 2].y : points[i / 2].x;
        slopes[i] = movers[i]->fixed ? 0 : shares[i / 2] * (i % 2 ? normal.y : normal.x);
        steepness += slopes[i] * slopes[i];
    }
    if (!(fabs(miss) > PF_IMPORT_EXACT / 10) || !steepness)
        return FALSE;
    for (int i = 0; i < count; i++)
        if (fabs(movers[i]->value - slopes[i] * miss / steepness - movers[i]->original) >
            PF_IMPORT_GAP)
            return FALSE;
    for (int i = 0; i < count; i++)
        movers[i]->value -= slopes[i] * miss / steepness;
    return TRUE;
}

/* Returns those of @contacts that moved something. */
static GArray *satisfy_all(const GArray *contacts)
{
    GArray *moved = g_array_new(FALSE, FALSE, sizeof(Contact));
    for (guint i = 0; i < contacts->len; i++)
        if (satisfy(&g_array_index(contacts, Contact, i)))
            g_array_append_val(moved, g_array_index(contacts, Contact, i));
    return moved;
}

static void settle(const GArray *contacts)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GArray) moved = satisfy_all(contacts);
        if (!moved->len)
            return;
        for (guint step = 0; round == ROUNDS / 2 && step < STUBBORN_STEPS; step++)
            satisfy(&g_array_index(moved, Contact, step % moved->len));
    }
}

static void store(const Curve *curve)
{
    PfSegment *segment = curve->segment;
    if (!curve->from.x)
        return;
    segment->from = place_of(curve->from);
    segment->to = place_of(curve->to);
    if (segment->sweep)
        segment->sweep *= pf_segment_fraction(segment, segment->to);
}

static void curve_clear(gpointer data)
{
    g_free(((Curve *)data)->circle);
}

static void add_step(GTree *const *lines, const PfImportStep *step, GArray *curves)
{
    const PfExtrusion *extrusion = step->extrusion;
    double level = pf_vec_dot(extrusion->frame.origin, extrusion->frame.z);
    const double faces[] = {level, level + extrusion->from, level + extrusion->to};
    for (gsize i = 0; i < G_N_ELEMENTS(faces); i++)
        coordinate_at(lines[step->extrusion->plane.axis], faces[i])->fixed = TRUE;
    for (guint i = 0; i < step->loops->len; i++)
        add_curves(lines, step->extrusion->plane.axis, &g_array_index(step->loops, PfSketchLoop, i),
                   curves);
}

static void heal_system(GArray *steps, guint system)
{
    GTree *lines[3];
    GArray *curves[3];
    for (int axis = 0; axis < 3; axis++) {
        lines[axis] = g_tree_new_full(pf_import_compare, NULL, g_free, NULL);
        coordinate_at(lines[axis], 0);
        curves[axis] = g_array_new(FALSE, FALSE, sizeof(Curve));
        g_array_set_clear_func(curves[axis], curve_clear);
    }
    for (guint i = 0; i < steps->len; i++) {
        const PfImportStep *step = &g_array_index(steps, PfImportStep, i);
        if (!step->omission && step->extrusion->plane.system == system)
            add_step(lines, step, curves[step->extrusion->plane.axis]);
    }
    g_autoptr(GArray) contacts = g_array_new(FALSE, FALSE, sizeof(Contact));
    for (int axis = 0; axis < 3; axis++)
        if (curves[axis]->len)
            find_contacts(curves[axis], contacts);
    settle(contacts);
    for (int axis = 0; axis < 3; axis++)
        for (guint i = 0; i < curves[axis]->len; i++)
            store(&g_array_index(curves[axis], Curve, i));
    for (int axis = 0; axis < 3; axis++) {
        g_array_unref(curves[axis]);
        g_tree_unref(lines[axis]);
    }
}

void pf_import_heal(GArray *steps)
{
    g_autoptr(GHashTable) healed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < steps->len; i++) {
        guint system = g_array_index(steps, PfImportStep, i).extrusion->plane.system;
        if (g_hash_table_add(healed, GUINT_TO_POINTER(system)))
            heal_system(steps, system);
    }
}
