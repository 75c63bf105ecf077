/* Reads the features of DeepCAD's JSON. */
#include "engine/import/deepcad.h"

#include "engine/import/profile.h"

#define MAX_EXTRUSIONS 2000 /* as many as a plan has steps */
#define MAX_CURVES 100000
#define MAX_EXTRUSION_CURVES 20000
#define MAX_NAME_CHARACTERS 200
/* A sketch's axes may be this far from unit length and from square. */
#define AXIS_MISFIT 1e-5

typedef struct {
    PfDesign *design;
    const cJSON *entities;
    GHashTable *indexes; /* of each object that has been searched, since cJSON's search is linear */
    guint n_curves;
} Reader;

static void extrusion_clear(gpointer data)
{
    PfExtrusion *extrusion = data;
    g_free(extrusion->name);
    g_free(extrusion->sketch_name);
    g_array_unref(extrusion->segments);
}

PfBox pf_extrusion_bounds(const PfExtrusion *extrusion)
{
    PfBox flat = pf_segments_bounds(extrusion->segments), box = pf_box_empty();
    for (int i = 0; i < 8; i++) {
        PfVec corner = {i & 1 ? flat.max.x : flat.min.x, i & 2 ? flat.max.y : flat.min.y,
                        i & 4 ? extrusion->to : extrusion->from};
        box = pf_box_add(box, pf_frame_point(&extrusion->frame, corner));
    }
    return box;
}

PfDesign *pf_design_new(void)
{
    PfDesign *design = g_new(PfDesign, 1);
    *design = (PfDesign){g_array_new(FALSE, FALSE, sizeof(PfExtrusion)), pf_box_empty()};
    g_array_set_clear_func(design->extrusions, extrusion_clear);
    return design;
}

void pf_design_free(PfDesign *design)
{
    g_array_unref(design->extrusions);
    g_free(design);
}

static char *name_of(const cJSON *entity, const char *otherwise)
{
    const char *name = cJSON_GetStringValue(pf_json_member(entity, "name"));
    g_autofree char *valid = g_utf8_make_valid(name && *name ? name : otherwise, -1);
    return g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MAX_NAME_CHARACTERS));
}

static GHashTable *index_of(Reader *reader, const cJSON *table)
{
    GHashTable *index = g_hash_table_lookup(reader->indexes, table);
    if (!index) {
        index = g_hash_table_new(g_str_hash, g_str_equal);
        for (cJSON *item = cJSON_IsObject(table) ? table->child : NULL; item; item = item->next)
            g_hash_table_insert(index, item->string, item);
        g_hash_table_insert(reader->indexes, (gpointer)table, index);
    }
    return index;
}

/* Returns the member of @table that @link names as its @key. */
static const cJSON *follow(Reader *reader, const cJSON *table, const cJSON *link, const char *key,
                           GError **error)
{
    const char *id = cJSON_GetStringValue(pf_json_member(link, key));
    const cJSON *found = id ? g_hash_table_lookup(index_of(reader, table), id) : NULL;
    if (!found)
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the %s “%.80s” is not in the file", key,
                    id ? id : "");
    return found;
}

static gboolean read_frame(const cJSON *sketch, PfFrame *frame, GError **error)
{
    const cJSON *transform = pf_json_member(sketch, "transform");
    if (!pf_deepcad_vector(transform, "origin", PF_MM_PER_METRE, &frame->origin, error) ||
        !pf_deepcad_vector(transform, "x_axis", 1, &frame->x, error) ||
        !pf_deepcad_vector(transform, "y_axis", 1, &frame->y, error) ||
        !pf_deepcad_vector(transform, "z_axis", 1, &frame->z, error))
        return FALSE;
    const PfVec axes[] = {frame->x, frame->y, frame->z};
    for (int i = 0; i < 9; i++)
        if (fabs(pf_vec_dot(axes[i / 3], axes[i % 3]) - (i / 3 == i % 3)) > AXIS_MISFIT)
            return pf_fail(error, PF_ERROR_FILE,
                           "its sketch's axes are not of unit length and square to each other");
    return TRUE;
}

static gboolean read_side(const cJSON *feature, const char *key, double *distance, GError **error)
{
    const cJSON *extent = pf_json_member(feature, key);
    double taper =
        cJSON_GetNumberValue(pf_json_member(pf_json_member(extent, "taper_angle"), "value"));
    if (fabs(taper) > 0)
        return pf_fail(error, PF_ERROR_FILE,
                       "“%s” has a “taper_angle”, whose unit and sign DeepCAD does not define",
                       key);
    if (pf_deepcad_choice(extent, "type", (const char *[]){"DistanceExtentDefinition", NULL},
                          error) == 0 &&
        pf_deepcad_number(pf_json_member(extent, "distance"), "value", PF_MM_PER_METRE, distance,
                          error))
        return TRUE;
    g_prefix_error(error, "in “%s”, ", key);
    return FALSE;
}

/* Both distances are along the sketch's z. A one-sided feature's second is 0. */
static gboolean read_sides(const cJSON *feature, double sides[2], GError **error)
{
    enum {
        ONE_SIDE,
        SYMMETRIC,
        TWO_SIDES
    };
    static const char *const kinds[] = {"OneSideFeatureExtentType", "SymmetricFeatureExtentType",
                                        "TwoSidesFeatureExtentType", NULL};
    const cJSON *start = pf_json_member(feature, "start_extent");
    int kind = pf_deepcad_choice(feature, "extent_type", kinds, error);
    if (kind < 0 || !read_side(feature, "extent_one", &sides[0], error) ||
        (kind == TWO_SIDES && !read_side(feature, "extent_two", &sides[1], error)) ||
        (start && pf_deepcad_choice(start, "type",
                                    (const char *[]){"ProfilePlaneStartDefinition", NULL}, error)))
        return FALSE;
    sides[1] = -sides[kind != SYMMETRIC];
    return TRUE;
}

/* Reads the profiles from @link on that share its sketch, and leaves @link after them. */
static gboolean read_profiles(Reader *reader, const cJSON **link, PfExtrusion *extrusion,
                              GError **error)
{
    const cJSON *sketch = follow(reader, reader->entities, *link, "sketch", error);
    if (!sketch || !read_frame(sketch, &extrusion->frame, error))
        return FALSE;
    extrusion->sketch_name = name_of(sketch, "a sketch");
    const cJSON *profiles = pf_json_member(sketch, "profiles");
    g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
    for (; *link && follow(reader, reader->entities, *link, "sketch", NULL) == sketch;
         *link = (*link)->next) {
        const cJSON *profile = follow(reader, profiles, *link, "profile", error);
        if (!profile || (g_hash_table_add(read, (gpointer)profile) &&
                         !pf_deepcad_profile(profile, extrusion->segments, error)))
            return FALSE;
    }
    if (extrusion->segments->len > MAX_EXTRUSION_CURVES)
        return pf_fail(error, PF_ERROR_FILE, "an extrusion may have at most %d curves",
                       MAX_EXTRUSION_CURVES);
    reader->n_curves += extrusion->segments->len;
    return reader->n_curves <= MAX_CURVES ||
           pf_fail(error, PF_ERROR_FILE, "a design may extrude at most %d curves", MAX_CURVES);
}

/* Adds a copy of @common for each sketch that @feature takes profiles from. */
static gboolean add_extrusions(Reader *reader, const cJSON *feature, PfExtrusion common,
                               GError **error)
{
    GArray *extrusions = reader->design->extrusions;
    const cJSON *links = pf_json_member(feature, "profiles");
    if (!cJSON_IsArray(links))
        return pf_fail(error, PF_ERROR_FILE, "it has no list of “profiles”");
    const cJSON *link = links->child;
    do {
        if (extrusions->len == MAX_EXTRUSIONS)
            return pf_fail(error, PF_ERROR_FILE, "a design may have at most %d extrusions",
                           MAX_EXTRUSIONS);
        common.name = name_of(feature, "Extrude");
        common.segments = pf_segments_new();
        g_array_append_val(extrusions, common);
        PfExtrusion *added = &g_array_index(extrusions, PfExtrusion, extrusions->len - 1);
        if (link && !read_profiles(reader, &link, added, error))
            return FALSE;
        if (link && common.mode == PF_MODE_INTERSECT)
            return pf_fail(error, PF_ERROR_FILE, "an intersection must have only one sketch");
    } while (link);
    return TRUE;
}

static gboolean read_feature(Reader *reader, const cJSON *feature, GError **error)
{
    static const char *const operations[] = {"JoinFeatureOperation", "CutFeatureOperation",
                                             "IntersectFeatureOperation", "NewBodyFeatureOperation",
                                             NULL};
    double sides[2] = {0};
    int operation = pf_deepcad_choice(feature, "operation", operations, error);
    if (operation < 0 || !read_sides(feature, sides, error))
        return FALSE;
    PfExtrusion common = {.from = fmin(0, fmin(sides[0], sides[1])),
                          .to = fmax(0, fmax(sides[0], sides[1])),
                          .folded = sides[0] * sides[1] > 0,
                          .new_body = operation == PF_MODE_NEW,
                          .mode = operation == PF_MODE_NEW ? PF_MODE_JOIN : operation};
    return add_extrusions(reader, feature, common, error);
}

static gboolean read_sequence(PfDesign *design, const cJSON *json, GError **error)
{
    const cJSON *sequence = pf_json_member(json, "sequence"), *item;
    g_autoptr(GHashTable) indexes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    Reader reader = {design, pf_json_member(json, "entities"), indexes};
    if (!cJSON_IsObject(reader.entities) || !cJSON_IsArray(sequence))
        return pf_fail(error, PF_ERROR_FILE,
                       "this is not a DeepCAD design: it needs “entities” and a “sequence”");
    cJSON_ArrayForEach(item, sequence)
    {
        const cJSON *entity = follow(&reader, reader.entities, item, "entity", error);
        if (!entity)
            return FALSE;
        int kind = pf_deepcad_choice(entity, "type",
                                     (const char *[]){"Sketch", "ExtrudeFeature", NULL}, error);
        if (kind < 0 || (kind == 1 && !read_feature(&reader, entity, error))) {
            g_autofree char *name = name_of(entity, entity->string);
            g_prefix_error(error, "“%s”: ", name);
            return FALSE;
        }
    }
    return TRUE;
}

PfDesign *pf_design_read(const cJSON *json, GError **error)
{
    g_autoptr(PfDesign) design = pf_design_new();
    const cJSON *recorded = pf_json_member(pf_json_member(json, "properties"), "bounding_box");
    PfBox box;
    if (pf_deepcad_vector(recorded, "min_point", PF_MM_PER_METRE, &box.min, NULL) &&
        pf_deepcad_vector(recorded, "max_point", PF_MM_PER_METRE, &box.max, NULL))
        design->box = box;
    return read_sequence(design, json, error) ? g_steal_pointer(&design) : NULL;
}
