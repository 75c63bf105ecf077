/* Lists the names of a step's faces or edges that find something: what the model may point at, and
 * what a click may mean. */
#include "engine/build/scene.h"
#include "engine/build/select.h"
#include "engine/worker/requests.h"

/* A set with more edges than this gets no second filter: there would be hundreds of names. */
#define MOST_TO_FILTER_TWICE 12

typedef struct {
    PfReference reference;
    GArray *elements; /* guint32, ascending */
    gboolean first;   /* no earlier name has the same elements */
} Name;

typedef struct {
    PfRun run;
    PfReferenceKind kind;
    GHashTable *edge_elements; /* an edge's index, to its number in the scene */
    GArray *names;             /* Name */
} Lister;

static void name_clear(gpointer name)
{
    g_array_unref(((Name *)name)->elements);
}

static const Name *name_at(const Lister *lister, guint i)
{
    return &g_array_index(lister->names, Name, i);
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

/* Returns NULL if the name means nothing. A face that is covered or round has no elements. */
static GArray *find_elements(const Lister *lister, const PfReference *reference)
{
    PfArgument name = {.word = "", .reference = *reference};
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(guint32));
    if (lister->kind == PF_REFERENCE_FACE) {
        g_autoptr(GArray) sites = pf_select_sites(&lister->run, &name, NULL);
        if (sites)
            pf_select_faces(&lister->run, &name, elements, NULL);
        return sites ? g_steal_pointer(&elements) : NULL;
    }
    g_autoptr(GArray) edges = pf_select_all_edges(&lister->run, &name, NULL);
    for (guint i = 0; edges && i < edges->len; i++) {
        gpointer index = GINT_TO_POINTER(g_array_index(edges, PfEdgeInfo, i).index);
        guint32 element = GPOINTER_TO_UINT(g_hash_table_lookup(lister->edge_elements, index));
        g_array_append_val(elements, element);
    }
    g_array_sort(elements, compare_numbers);
    return elements->len ? g_steal_pointer(&elements) : NULL;
}

static int find_same(const Lister *lister, const GArray *elements)
{
    for (guint i = 0; elements->len && i < lister->names->len; i++) {
        const GArray *own = name_at(lister, i)->elements;
        if (own->len == elements->len &&
            memcmp(own->data, elements->data, own->len * sizeof(guint32)) == 0)
            return (int)i;
    }
    return -1;
}

/* Adds @stem with each further pick, unless a shorter name already finds the same. */
static void extend(Lister *lister, PfReference stem)
{
    for (PfPick pick = 0; pick < PF_N_PICKS; pick++) {
        if (!pf_pick_fits(pick, lister->kind, stem.n_picks))
            continue;
        Name name = {stem};
        name.reference.picks[name.reference.n_picks++] = pick;
        name.elements = find_elements(lister, &name.reference);
        if (!name.elements)
            continue;
        int same = find_same(lister, name.elements);
        name.first = same < 0;
        if (name.first || name_at(lister, same)->reference.n_picks > stem.n_picks)
            g_array_append_val(lister->names, name);
        else
            name_clear(&name);
    }
}

static void list_names(Lister *lister, PfReference stem)
{
    extend(lister, stem);
    for (guint i = 0; lister->kind == PF_REFERENCE_EDGES && i < lister->names->len; i++) {
        const Name *name = name_at(lister, i);
        guint n = name->elements->len;
        if (n > 1 && (name->reference.n_picks == 1 ||
                      (name->reference.n_picks == 2 && name->first && n <= MOST_TO_FILTER_TWICE)))
            extend(lister, name->reference);
    }
}

static int find_wanted(const Lister *lister, const PfReference *wanted)
{
    for (guint i = 0; i < lister->names->len; i++) {
        const PfReference *own = &name_at(lister, i)->reference;
        if (own->n_picks == wanted->n_picks &&
            memcmp(own->picks, wanted->picks, own->n_picks * sizeof(PfPick)) == 0)
            return (int)i;
    }
    g_autoptr(GArray) elements = find_elements(lister, wanted);
    return elements ? find_same(lister, elements) : -1;
}

static char *spell(const Lister *lister, const Name *name)
{
    const PfFeature *feature = pf_select_feature(&lister->run, &name->reference);
    g_autofree char *word = pf_reference_spell(&name->reference, lister->kind);
    gboolean is_floor = feature && feature->mode == PF_MODE_CUT && g_str_equal(word, "end");
    return g_strdup(is_floor ? "floor" : word);
}

static GVariant *describe(const Lister *lister, const Name *name)
{
    g_autofree char *word = spell(lister, name);
    GVariantBuilder picks = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_BYTESTRING);
    for (int i = 0; i < name->reference.n_picks; i++)
        g_variant_builder_add(&picks, "y", name->reference.picks[i]);
    return g_variant_new("(say@au)", word, &picks,
                         g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, name->elements->data,
                                                   name->elements->len, sizeof(guint32)));
}

static GHashTable *number_edges(const PfShape *solid)
{
    g_autoptr(GArray) faces = pf_shape_faces(solid, PF_WHOLE_PART, NULL);
    g_autoptr(GArray) edges = pf_shape_edges(solid, PF_WHOLE_PART, NULL);
    GHashTable *elements = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edges->len; i++)
        g_hash_table_insert(elements, GINT_TO_POINTER(g_array_index(edges, PfEdgeInfo, i).index),
                            GUINT_TO_POINTER(faces->len + i));
    return elements;
}

static Lister lister_new(const PfBuild *build, PfReferenceKind kind)
{
    const GPtrArray *stages = pf_build_stages(build);
    Lister lister = {{.stages = stages, .previous = stages->pdata[stages->len - 1]},
                     kind,
                     number_edges(pf_build_solid(build)),
                     g_array_new(FALSE, FALSE, sizeof(Name))};
    g_array_set_clear_func(lister.names, name_clear);
    return lister;
}

static void lister_clear(Lister *lister)
{
    g_hash_table_unref(lister->edge_elements);
    g_array_unref(lister->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lister, lister_clear)

GVariant *pf_answer_names(const PfRequest *request, GError **error)
{
    const char *step, *wanted;
    guint32 kind;
    g_variant_get(request->arguments, "(&su&s)", &step, &kind, &wanted);
    const PfPlan *plan = pf_build_plan(request->build);
    PfReference stem, meant;
    if (!pf_reference_read_after(plan, PF_REFERENCE_STEP, step, &stem)) {
        g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "the plan has no step named “%s”", step);
        return NULL;
    }
    g_auto(Lister) lister = lister_new(request->build, kind);
    list_names(&lister, stem);

    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(sayau)"));
    for (guint i = 0; i < lister.names->len; i++)
        g_variant_builder_add_value(&list, describe(&lister, name_at(&lister, i)));
    int index =
        pf_reference_read_after(plan, kind, wanted, &meant) ? find_wanted(&lister, &meant) : -1;
    return g_variant_new("(ia(sayau))", index, &list);
}

static const Name *find_narrowest(const Lister *lister, guint32 element)
{
    const Name *best = NULL;
    for (guint i = 0; i < lister->names->len; i++) {
        const Name *name = name_at(lister, i);
        for (guint j = 0; j < name->elements->len; j++)
            if (g_array_index(name->elements, guint32, j) == element &&
                (!best || name->elements->len < best->elements->len))
                best = name;
    }
    return best;
}

/* The sketch, of those that a name gives, whose plane holds @face and whose origin is nearest. */
static PfFrame find_sketch(const Lister *lister, const PfArgument *name, const PfFaceInfo *face)
{
    g_autoptr(GArray) sites = pf_select_sites(&lister->run, name, NULL);
    PfVec middle = pf_vec_middle(face->box.min, face->box.max);
    PfFrame best = pf_frame_at(pf_vec(INFINITY, 0, 0));
    for (guint i = 0; i < sites->len; i++) {
        PfFrame frame = pf_site_frame(&g_array_index(sites, PfSite, i), lister->run.previous);
        if (pf_vec_length(pf_vec_sub(frame.origin, middle)) <
            pf_vec_length(pf_vec_sub(best.origin, middle)))
            best = frame;
    }
    return best;
}

static void add_sharp_edges(const Lister *lister, const PfArgument *name, GArray *indices)
{
    g_autoptr(GArray) edges = pf_select_all_edges(&lister->run, name, NULL);
    for (guint i = 0; i < edges->len; i++)
        if (!g_array_index(edges, PfEdgeInfo, i).smooth)
            g_array_append_val(indices, g_array_index(edges, PfEdgeInfo, i).index);
}

static GVariant *give_name(const Lister *lister, const Name *name, const char *step, int index)
{
    g_autofree char *word = spell(lister, name);
    g_autofree char *whole = g_strconcat(step, ".", word, NULL);
    PfArgument argument = {.word = whole, .reference = name->reference};
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(int));
    PfFrame sketch = {0};
    if (lister->kind == PF_REFERENCE_EDGES) {
        add_sharp_edges(lister, &argument, indices);
    } else {
        g_array_append_vals(indices, name->elements->data, name->elements->len);
        g_autoptr(GArray) faces = pf_shape_faces(lister->run.previous->solid, PF_WHOLE_PART, NULL);
        sketch = find_sketch(lister, &argument, &g_array_index(faces, PfFaceInfo, index));
    }
    return g_variant_new(
        "(s@ai@ay)", whole,
        g_variant_new_fixed_array(G_VARIANT_TYPE_INT32, indices->data, indices->len, sizeof(int)),
        pf_variant_new_struct(&sketch, sizeof sketch));
}

GVariant *pf_answer_name_element(const PfRequest *request, GError **error)
{
    guint32 kind;
    int step, index;
    g_variant_get(request->arguments, "(uii)", &kind, &step, &index);
    const PfPlan *plan = pf_build_plan(request->build);
    const PfStep *maker = plan->steps->pdata[step];
    /* A blend's faces and edges have no names of their own. */
    const char *owners[] = {pf_step_operation(maker)->has_faces ? maker->name : "part", "part"};
    for (gsize i = 0; i < G_N_ELEMENTS(owners); i++) {
        g_auto(Lister) lister = lister_new(request->build, kind);
        PfReference stem;
        pf_reference_read_after(plan, PF_REFERENCE_STEP, owners[i], &stem);
        list_names(&lister, stem);
        gpointer edge = g_hash_table_lookup(lister.edge_elements, GINT_TO_POINTER(index));
        const Name *name = find_narrowest(
            &lister, kind == PF_REFERENCE_FACE ? (guint)index : GPOINTER_TO_UINT(edge));
        if (name)
            return give_name(&lister, name, owners[i], index);
    }
    g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY, "the plan has no name for this");
    return NULL;
}
