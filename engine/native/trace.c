/* Writes each deed of a build as features, where the finished part is. */
#include "engine/build/stage.h"
#include "engine/native/pieces.h"
#include "engine/plan/command.h"

typedef struct {
    PfTrace *trace;
    const PfStep *step;
    PfFrame motion; /* of the part, after that step */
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
        g_string_append_printf(trace->outline, " %ld", lround(pf_vec_dot(direction, pf_vec_axis(axis)) / PF_TOLERANCE));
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
    g_autoptr(GArray) pieces = deed->kind == PF_DEED_INTERSECT ? NULL : pf_pieces_new(deed->tools, &tracer->motion);
    if (!pieces)
        return FALSE;
    const PfPiece *all = (const PfPiece *)pieces->data;
    gboolean round = repeats_by(tracer->step, (const char *[]){"around", "bolt_circle", NULL});
    /* Four corners are a grid too, but have no count to follow. Many are quicker as a pattern. */
    gboolean counted = round || pieces->len > 4 ||
                       repeats_by(tracer->step, (const char *[]){"row", "column", "toward", "grid", "spread", "along", NULL});
    gboolean patterned = counted && pf_pattern_trace(NULL, NULL, all, pieces->len, round);
    for (guint done = 0, n; done < (patterned ? 1 : pieces->len); done += n) {
        const char *kinds[2][2] = {{"pad", "revolution"}, {"pocket", "groove"}};
        cJSON *feature = add_feature(tracer, kinds[deed->kind == PF_DEED_CUT][all[done].angle != 0]);
        n = patterned ? 1 : count_sharing(all + done, pieces->len - done);
        pf_pieces_trace(tracer->trace, feature, all + done, n);
        if (patterned)
            pf_pattern_trace(tracer->trace, feature, all, pieces->len, round);
    }
    return TRUE;
}

static gboolean trace_dressing(const Tracer *tracer, const PfDeed *deed)
{
    cJSON *feature = add_feature(tracer, deed->kind == PF_DEED_FILLET ? "fillet" : deed->kind == PF_DEED_CHAMFER ? "chamfer" : "thickness");
    cJSON *places = cJSON_AddArrayToObject(feature, "places");
    pf_trace_number(tracer->trace, feature, "size", fabs(deed->size) * pf_vec_length(tracer->motion.x), PF_TYPE_LENGTH);
    cJSON_AddBoolToObject(feature, "inward", deed->size < 0);
    for (guint i = 0; i < deed->places->len; i++) {
        PfBox box = g_array_index(deed->places, PfBox, i);
        cJSON_AddItemToArray(places, vector_new(pf_frame_point(&tracer->motion, pf_vec_middle(box.min, box.max))));
    }
    return deed->places->len > 0;
}

PfTrace *pf_trace_new(const PfBuild *build, GError **error)
{
    g_autoptr(PfTrace) trace = g_new(PfTrace, 1);
    *trace = (PfTrace){cJSON_CreateArray(), g_array_new(FALSE, FALSE, sizeof(PfSlotted)), g_string_new(NULL)};
    g_autoptr(GString) lacking = g_string_new(NULL);
    const GPtrArray *stages = pf_build_stages(build);
    for (guint i = 0; i < stages->len; i++) {
        const PfStage *stage = stages->pdata[i];
        Tracer tracer = {trace, pf_build_plan(build)->steps->pdata[i], pf_stages_motion(stages, (int)i)};
        gboolean traced = TRUE;
        for (guint j = 0; j < stage->deeds->len; j++) {
            const PfDeed *deed = &g_array_index(stage->deeds, PfDeed, j);
            traced &= (deed->kind < PF_DEED_FILLET ? trace_boolean : trace_dressing)(&tracer, deed);
        }
        cJSON *last = cJSON_GetArraySize(trace->features) ? trace->features->child->prev : NULL;
        if (last && stage->deeds->len)
            cJSON_AddNumberToObject(last, "volume", stage->volume * pow(pf_vec_length(tracer.motion.x), 3));
        if (!traced)
            g_string_append_printf(lacking, "%s%s (“%s”)", lacking->len ? ", " : "", tracer.step->name, tracer.step->sentence);
    }
    if (!lacking->len)
        return g_steal_pointer(&trace);
    g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY, "no native feature is written for step %s", lacking->str);
    return NULL;
}

void pf_trace_free(PfTrace *trace)
{
    cJSON_Delete(trace->features);
    g_array_unref(trace->numbers);
    g_string_free(trace->outline, TRUE);
    g_free(trace);
}
