/* planform serve: building and generating for another program, with the model loaded once. */
#include "app/rpc.h"
#include "engine/generate/generate.h"
#include "engine/io/encode.h"
#include "engine/plan/number.h"

#define SAME_VALUE 1e-9

typedef struct {
    char *model;
    PfGenerator *generator; /* only the slow queue uses it */
} Service;

static void setting_clear(gpointer setting)
{
    g_free((char *)((PfSetting *)setting)->typed);
}

/* A number that the plan already gives changes nothing, so that its spelling stays. */
static gboolean add_setting(GArray *settings, const PfPlan *plan, const cJSON *item, GError **error)
{
    const PfParameter *parameter = pf_plan_parameter(plan, item->string);
    for (guint i = 0; i < settings->len; i++)
        parameter = g_str_equal(g_array_index(settings, PfSetting, i).name, item->string)
                        ? NULL
                        : parameter;
    if (!parameter ||
        !(cJSON_IsString(item) || (cJSON_IsNumber(item) && isfinite(item->valuedouble)))) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    "“%s” must be a parameter, given once, with a number or a string",
                    item->string);
        return FALSE;
    }
    if (cJSON_IsNumber(item) && fabs(item->valuedouble - parameter->value) < SAME_VALUE)
        return TRUE;
    g_autofree char *number = cJSON_IsNumber(item) ? pf_decimal_format(item->valuedouble, 9) : NULL;
    PfSetting setting = {item->string,
                         number ? g_strconcat(number, pf_type_suffix(parameter->type), NULL)
                                : g_strdup(item->valuestring)};
    g_array_append_val(settings, setting);
    return TRUE;
}

/* The params' "plan" after their "set". */
static PfPlan *read_plan(const PfRpcCall *call, GError **error)
{
    const char *text;
    g_autoptr(PfPlan) plan =
        pf_rpc_string(call, "plan", TRUE, &text, error) ? pf_plan_parse(text, -1, error) : NULL;
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(PfSetting));
    g_array_set_clear_func(settings, setting_clear);
    const cJSON *set = cJSON_GetObjectItemCaseSensitive(call->params, "set");
    if (plan && set && !cJSON_IsObject(set)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                            "“set” must be an object");
        return NULL;
    }
    for (const cJSON *item = plan && set ? set->child : NULL; item; item = item->next)
        if (!add_setting(settings, plan, item, error))
            return NULL;
    return settings->len ? pf_plan_set_all(plan, (PfSetting *)settings->data, settings->len, error)
                         : g_steal_pointer(&plan);
}

static cJSON *describe(const PfPart *part, const PfRpcCall *call, GError **error)
{
    PfMeasures measures;
    g_auto(PfMessage) answer = {0};
    if (!pf_part_measure(part, &measures, call->cancellable, error) ||
        !pf_part_call(part, (PfCall){"brep", "writing the solid", .cancellable = call->cancellable},
                      &answer, error))
        return NULL;
    cJSON *result = pf_part_to_json(part);
    gsize size;
    const char *data = g_bytes_get_data(answer.blocks[0], &size);
    g_autofree char *brep = g_strndup(data, size);
    cJSON_AddNumberToObject(result, "volume", measures.volume);
    cJSON_AddStringToObject(result, "brep", brep);
    return result;
}

static PfPart *read_part(const PfRpcCall *call, GError **error)
{
    g_autoptr(PfPlan) plan = read_plan(call, error);
    return plan ? pf_part_build(plan, &(PfPartOptions){call->cancellable, .measured = TRUE}, error)
                : NULL;
}

static cJSON *build(const PfRpcCall *call, GError **error)
{
    g_autoptr(PfPart) part = read_part(call, error);
    return part ? describe(part, call, error) : NULL;
}

static cJSON *convert(const PfRpcCall *call, GError **error)
{
    g_autoptr(PfPart) part = read_part(call, error);
    g_auto(PfMessage) answer = {0};
    PfCall request = {"native", "converting the part", .cancellable = call->cancellable};
    if (!part || !pf_part_call(part, request, &answer, error))
        return NULL;
    return cJSON_ParseWithLength(g_bytes_get_data(answer.blocks[0], NULL),
                                 g_bytes_get_size(answer.blocks[0]));
}

static cJSON *generate(const PfRpcCall *call, GError **error)
{
    Service *service = call->user_data;
    PfGenerateOptions options = {
        .cancellable = call->cancellable, pf_rpc_progress, .user_data = (gpointer)call};
    const char *prompt, *text;
    if (!pf_rpc_string(call, "prompt", TRUE, &prompt, error) ||
        !pf_rpc_string(call, "plan", FALSE, &text, error) ||
        !pf_rpc_string(call, "select", FALSE, &options.selection, error) ||
        !pf_prompt_check(prompt, error))
        return NULL;
    g_autoptr(PfPlan) from = text ? read_plan(call, error) : NULL;
    if (text && !from)
        return NULL;
    options.from = from;
    if (!service->generator)
        service->generator = pf_generator_new(service->model, &options, error);
    g_autoptr(PfPart) part =
        service->generator ? pf_generate(service->generator, prompt, &options, error) : NULL;
    return part ? describe(part, call, error) : NULL;
}

static cJSON *dismiss(const PfRpcCall *call, GError **error)
{
    g_autoptr(PfPlan) plan = read_plan(call, error);
    g_autoptr(PfPlan) checked = plan ? pf_plan_dismiss_doubts(plan) : NULL;
    g_autoptr(PfPart) part =
        checked ? pf_part_build(checked, &(PfPartOptions){call->cancellable}, error) : NULL;
    return part ? describe(part, call, error) : NULL;
}

PfStatus pf_command_serve(char **arguments)
{
    static const PfRpcMethod methods[] = {{"build", build},
                                          {"convert", convert},
                                          {"dismiss", dismiss},
                                          {"generate", generate, TRUE},
                                          {NULL}};
    Service service = {0};
    const GOptionEntry entries[] = {PF_MODEL_OPTION(&service.model), {NULL}};
    g_auto(GStrv) rest =
        pf_cli_parse(arguments, "serve", "Answers JSON-RPC on standard input and output.", entries);
    PfStatus status = !rest   ? PF_STATUS_USAGE
                      : *rest ? pf_cli_usage("serve takes no file")
                              : pf_rpc_serve(methods, &service);
    g_clear_pointer(&service.generator, pf_generator_free);
    g_free(service.model);
    return status;
}
