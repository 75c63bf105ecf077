/* Writes each deed of a build as features, where the finished part is. */
#include "engine/build/redo.h"
#include "engine/native/pieces.h"
#include "engine/plan/command.h"

typedef struct {
    PfTrace *trace;
    const PfStep *step;
    PfFrame motion; /* of the part, after that step */
    const GPtrArray *stages;
} Tracer;

static void add(cJSON *parent, const char *key, cJSON *item)
{
    if (key)
        cJSON_AddItemToObject(parent, key, item);
    else
        cJSON_AddItemToArray(parent, item);
}

static cJSON *vector_new(PfVec v)
{
    return cJSON_CreateDoubleArray((double[]){v.x, v.y, v.z}, 3);
}

void pf_trace_number(PfTrace *trace, cJSON *parent, const char *key, double value, PfType type)
{
    PfSlotted slotted = {cJSON_CreateNumber(value), parent, type};
    add(parent, key, slotted.node);
    g_array_append_val(trace->numbers, slotted);
}

void pf_trace_point(PfTrace *trace, cJSON *parent, const char *key, PfVec point, int dimensions)
{
    cJSON *array = cJSON_CreateArray();
    add(parent, key, array);
    for (int axis = 0; axis < dimensions; axis++)
        pf_trace_number(trace, array, NULL, pf_vec_dot(point, pf_vec_axis(axis)), PF_TYPE_LENGTH);
}

void pf_trace_direction(PfTrace *trace, cJSON *parent, const char *key, PfVec direction)
{
    add(parent, key, vector_new(direction));
    for (int axis = 0; axis < 3; axis++)
        g_string_append_printf(trace->outline, " %ld",
                               lround(pf_vec_dot(direction, pf_vec_axis(axis)) / PF_TOLERANCE));
}

cJSON *pf_trace_object(PfTrace *trace, cJSON *array, const char *kind)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    cJSON_AddStringToObject(object, "kind", kind);
    g_string_append(trace->outline, kind);
    return object;
}

static cJSON *add_feature(const Tracer *tracer, const char *kind)
{
    cJSON *feature = pf_trace_object(tracer->trace, tracer->trace->features, kind);
    cJSON_AddStringToObject(feature, "step", tracer->step->name);
    cJSON_AddStringToObject(feature, "sentence", tracer->step->sentence);
    return feature;
}

/* Whether a command has one of @labels. */
static gboolean repeats_by(const PfStep *step, const char *const *labels)
{
    gboolean found = FALSE;
    for (guint i = 0; i < step->commands->len; i++) {
        PfArguments left = pf_command_arguments(step->commands->pdata[i]);
        for (const PfArgument *argument = left.next; argument < left.end; argument++)
            found |= argument->slot == PF_SLOT_LABEL && g_strv_contains(labels, argument->word);
    }
    return found;
}

static gboolean goes_round(const PfStep *step)
{
    return repeats_by(step, (const char *[]){"around", "bolt_circle", NULL});
}

/* Four corners are a grid too, but have no count to follow. Many are quicker as a pattern. */
static gboolean is_counted(const PfStep *step, guint n_pieces)
{
    return goes_round(step) || n_pieces > 4 ||
           repeats_by(step,
                      (const char *[]){"row", "column", "toward", "grid", "spread", "along", NULL});
}

static guint count_sharing(const PfPiece *pieces, guint n)
{
    for (guint next = 1; next < n; next++)
        for (guint i = 0; i < next; i++)
            if (!pf_pieces_share_sketch(&pieces[i], &pieces[next]))
                return next;
    return n;
}

static gboolean trace_boolean(const Tracer *tracer, const PfDeed *deed)
{
    g_autoptr(GArray) pieces =
        deed->kind == PF_DEED_INTERSECT ? NULL : pf_pieces_new(deed->tools, &tracer->motion);
    if (!pieces)
        return FALSE;
    const PfPiece *all = (const PfPiece *)pieces->data;
    gboolean round = goes_round(tracer->step);
    gboolean patterned = is_counted(tracer->step, pieces->len) &&
                         pf_pattern_trace(NULL, NULL, all, pieces->len, round);
    for (guint done = 0, n; done < (patterned ? 1 : pieces->len); done += n) {
        const char *kinds[2][2] = {{"pad", "revolution"}, {"pocket", "groove"}};
        cJSON *feature =
            add_feature(tracer, kinds[deed->kind == PF_DEED_CUT][all[done].angle != 0]);
        n = patterned ? 1 : count_sharing(all + done, pieces->len - done);
        pf_pieces_trace(tracer->trace, feature, all + done, n);
        if (patterned)
            pf_pattern_trace(tracer->trace, feature, all, pieces->len, round);
    }
    return TRUE;
}

/* The step that deed number @deed of a repeat does again, if each deed is one step's only one. */
static const PfStep *find_original(const Tracer *tracer, guint deed)
{
    const PfStage *own = tracer->stages->pdata[tracer->step->index];
    if (!g_str_equal(pf_step_operation(tracer->step)->name, "repeat"))
        return NULL;
    PfArguments arguments = pf_command_arguments(tracer->step->commands->pdata[0]);
    g_autoptr(GPtrArray) steps = pf_arguments_steps(&arguments);
    const PfStep *original =
        steps->len == own->deeds->len ? ((PfReference *)steps->pdata[deed])->source : NULL;
    return original && ((PfStage *)tracer->stages->pdata[original->index])->deeds->len == 1
               ? original
               : NULL;
}

/* A pattern of the earlier step's own features, unless that step is a pattern too. */
static gboolean trace_repeat(const Tracer *tracer, const PfDeed *deed, const PfStep *original)
{
    const PfStage *stage = tracer->stages->pdata[original->index];
    PfFrame motion = pf_stages_motion(tracer->stages, original->index);
    g_autoptr(GArray) first = pf_deeds_new();
    pf_deeds_add_boolean(first, PF_BOOLEAN_JOIN, stage->feature.tools);
    g_autoptr(GArray) pieces = pf_pieces_new(g_array_index(first, PfDeed, 0).tools, &motion);
    g_autoptr(GArray) copies = pf_pieces_new(deed->tools, &tracer->motion);
    if (!pieces || !copies || !pieces->len || is_counted(original, pieces->len))
        return FALSE;
    g_autoptr(GArray) leaders =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(PfPiece)), pieces->data, 1);
    for (guint i = 0; i < copies->len; i += pieces->len)
        g_array_append_val(leaders, g_array_index(copies, PfPiece, i));
    if (!pf_pattern_trace(NULL, NULL, (PfPiece *)leaders->data, leaders->len,
                          goes_round(tracer->step)))
        return FALSE;
    cJSON *feature = add_feature(tracer, "repeat");
    cJSON_AddStringToObject(feature, "of", original->name);
    return pf_pattern_trace(tracer->trace, feature, (PfPiece *)leaders->data, leaders->len,
                            goes_round(tracer->step));
}

static gboolean trace_dressing(const Tracer *tracer, const PfDeed *deed)
{
    cJSON *feature = add_feature(tracer, deed->kind == PF_DEED_FILLET    ? "fillet"
                                         : deed->kind == PF_DEED_CHAMFER ? "chamfer"
                                                                         : "thickness");
    cJSON *places = cJSON_AddArrayToObject(feature, "places");
    pf_trace_number(tracer->trace, feature, "size",
                    fabs(deed->size) * pf_vec_length(tracer->motion.x), PF_TYPE_LENGTH);
    cJSON_AddBoolToObject(feature, "inward", deed->size < 0);
    for (guint i = 0; i < deed->places->len; i++) {
        PfBox box = g_array_index(deed->places, PfBox, i);
        cJSON_AddItemToArray(
            places, vector_new(pf_frame_point(&tracer->motion, pf_vec_middle(box.min, box.max))));
    }
    return deed->places->len > 0;
}

PfTrace *pf_trace_new(const PfBuild *build, GError **error)
{
    g_autoptr(PfTrace) trace = g_new(PfTrace, 1);
    *trace = (PfTrace){cJSON_CreateArray(), g_array_new(FALSE, FALSE, sizeof(PfSlotted)),
                       g_string_new(NULL)};
    g_autoptr(GString) lacking = g_string_new(NULL);
    const GPtrArray *stages = pf_build_stages(build);
    for (guint i = 0; i < stages->len; i++) {
        const PfStage *stage = stages->pdata[i];
        Tracer tracer = {trace, pf_build_plan(build)->steps->pdata[i],
                         pf_stages_motion(stages, (int)i), stages};
        gboolean traced = TRUE;
        for (guint j = 0; j < stage->deeds->len; j++) {
            const PfDeed *deed = &g_array_index(stage->deeds, PfDeed, j);
            const PfStep *original =
                deed->kind < PF_DEED_INTERSECT ? find_original(&tracer, j) : NULL;
            traced &= (original && trace_repeat(&tracer, deed, original)) ||
                      (deed->kind < PF_DEED_FILLET ? trace_boolean : trace_dressing)(&tracer, deed);
        }
        cJSON *last = cJSON_GetArraySize(trace->features) ? trace->features->child->prev : NULL;
        if (last && stage->deeds->len)
            cJSON_AddNumberToObject(last, "volume",
                                    stage->volume * pow(pf_vec_length(tracer.motion.x), 3));
        if (!traced)
            g_string_append_printf(lacking, "%s%s (“%s”)", lacking->len ? ", " : "",
                                   tracer.step->name, tracer.step->sentence);
    }
    if (!lacking->len)
        return g_steal_pointer(&trace);
    g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY, "no native feature is written for step %s",
                lacking->str);
    return NULL;
}

void pf_trace_free(PfTrace *trace)
{
    cJSON_Delete(trace->features);
    g_array_unref(trace->numbers);
    g_string_free(trace->outline, TRUE);
    g_free(trace);
}
