/* The plan and its command tokens, as JSON for other programs to read. */
#include "engine/io/encode.h"
#include "engine/plan/command.h"

GBytes *pf_json_free_to_bytes(cJSON *json)
{
    char *text = cJSON_Print(json);
    cJSON_Delete(json);
    return g_bytes_new_with_free_func(text, strlen(text), cJSON_free, text);
}

static cJSON *add_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void add_parameter(cJSON *parameters, const PfParameter *parameter)
{
    static const char *const types[] = {
        [PF_TYPE_COUNT] = "count", [PF_TYPE_LENGTH] = "length", [PF_TYPE_ANGLE] = "angle"};
    static const char *const sources[] = {[PF_SOURCE_STATED] = "stated",
                                          [PF_SOURCE_DERIVED] = "derived",
                                          [PF_SOURCE_ASSUMED] = "assumed",
                                          [PF_SOURCE_ESTIMATED] = "estimated"};
    cJSON *json = add_object(parameters);
    cJSON_AddStringToObject(json, "name", parameter->name);
    cJSON_AddStringToObject(json, "text", parameter->text);
    cJSON_AddStringToObject(json, "type", types[parameter->type]);
    cJSON_AddStringToObject(json, "source", sources[parameter->source]);
    cJSON_AddNumberToObject(json, "value", parameter->value);
}

static cJSON *add_token(cJSON *tokens, const char *kind, const char *text)
{
    cJSON *token = add_object(tokens);
    cJSON_AddStringToObject(token, "kind", kind);
    cJSON_AddStringToObject(token, "text", text);
    return token;
}

/* @name may be NULL. */
static void add_pointer(cJSON *token, const char *key, const char *name)
{
    cJSON_AddItemToObject(token, key, name ? cJSON_CreateString(name) : cJSON_CreateNull());
}

static void add_argument(cJSON *tokens, const PfPlan *plan, const PfArgument *argument)
{
    const char *target = argument->slot == PF_SLOT_STEP    ? "step"
                         : argument->slot == PF_SLOT_FACE  ? "face"
                         : argument->slot == PF_SLOT_EDGES ? "edges"
                                                           : NULL;
    if (argument->slot == PF_SLOT_LABEL) {
        add_token(tokens, "label", argument->word);
    } else if (target) {
        int index = argument->reference.step;
        const PfStep *step = index == PF_WHOLE_PART ? NULL : plan->steps->pdata[index];
        cJSON *token = add_token(tokens, "pointer", argument->word);
        cJSON_AddStringToObject(token, "to", target);
        add_pointer(token, "step", step ? step->name : NULL);
    } else {
        cJSON *token = add_token(tokens, "value", argument->word);
        add_pointer(token, "parameter", argument->parameter ? argument->parameter->name : NULL);
        cJSON_AddNumberToObject(token, "value", argument->value);
    }
}

static void add_step(cJSON *steps, const PfPlan *plan, const PfStep *step)
{
    cJSON *json = add_object(steps);
    cJSON_AddStringToObject(json, "name", step->name);
    cJSON_AddStringToObject(json, "sentence", step->sentence);
    cJSON *parameters = cJSON_AddArrayToObject(json, "parameters");
    for (guint i = 0; i < step->parameters->len; i++)
        add_parameter(parameters, step->parameters->pdata[i]);
    cJSON *commands = cJSON_AddArrayToObject(json, "commands");
    for (guint i = 0; i < step->commands->len; i++) {
        const PfCommand *command = step->commands->pdata[i];
        cJSON *tokens = cJSON_CreateArray();
        cJSON_AddItemToArray(commands, tokens);
        if (command->minus)
            add_token(tokens, "label", "minus");
        add_token(tokens, "label", command->operation->name);
        for (guint j = 0; j < command->arguments->len; j++)
            add_argument(tokens, plan, &g_array_index(command->arguments, PfArgument, j));
    }
}

cJSON *pf_part_to_json(const PfPart *part)
{
    const PfPlan *plan = pf_part_plan(part);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "planform", 1);
    cJSON *prompts = cJSON_AddArrayToObject(json, "prompts");
    for (guint i = 0; i < plan->prompts->len; i++)
        cJSON_AddItemToArray(prompts, cJSON_CreateString(plan->prompts->pdata[i]));
    cJSON *doubts = cJSON_AddArrayToObject(json, "doubts");
    for (const char *const *doubt = pf_part_doubts(part); *doubt; doubt++)
        cJSON_AddItemToArray(doubts, cJSON_CreateString(*doubt));
    cJSON *steps = cJSON_AddArrayToObject(json, "steps");
    for (guint i = 0; i < plan->steps->len; i++)
        add_step(steps, plan, plan->steps->pdata[i]);
    cJSON_AddStringToObject(json, "text", plan->text);
    return json;
}

GBytes *pf_encode_json(const PfExport *export, GError **error)
{
    return pf_json_free_to_bytes(pf_part_to_json(export->part));
}
