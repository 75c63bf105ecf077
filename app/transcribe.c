/* planform transcribe: training pairs to the sequences that the trainer reads. */
#include "engine/generate/transcribe.h"
#include "app/commands.h"
#include "engine/generate/generate.h"
#include "engine/generate/menu.h"
#include "engine/io/file.h"

#include <stdio.h>

#define MAX_PAIRS_BYTES (1 << 30)

static cJSON *list_members(GVariant *members)
{
    gsize n = 0;
    const int *elements = members ? g_variant_get_fixed_array(members, &n, sizeof(int)) : NULL;
    return n ? cJSON_CreateIntArray(elements, (int)n) : cJSON_CreateArray();
}

static cJSON *describe_item(const PfItem *item)
{
    cJSON *fields = cJSON_CreateArray();
    cJSON_AddItemToArray(fields,
                         cJSON_CreateIntArray((int *)item->tokens->data, (int)item->tokens->len));
    cJSON_AddItemToArray(fields, cJSON_CreateIntArray(item->tags, PF_ITEM_TAGS));
    cJSON_AddItemToArray(fields, list_members(item->members));
    const double numbers[] = {item->defined_at, item->group, item->order, item->value};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        cJSON_AddItemToArray(fields, cJSON_CreateNumber(numbers[i]));
    return fields;
}

static cJSON *describe_menu(const PfMenu *menu)
{
    cJSON *items = cJSON_CreateArray();
    for (guint i = 0; i < menu->items->len; i++)
        cJSON_AddItemToArray(items, describe_item(pf_menu_item(menu, i)));
    return items;
}

static cJSON *describe_scene(const PfScript *script)
{
    const PfScene *scene = script->scene;
    g_autofree char *features = g_base64_encode((const guchar *)scene->features,
                                                (gsize)scene->n_elements * PF_SCENE_FEATURES);
    g_autoptr(GVariant) sides = g_variant_get_child_value(scene->value, 1);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "from", script->length - 1);
    cJSON_AddStringToObject(json, "features", features);
    cJSON_AddItemToObject(json, "sides", list_members(sides));
    return json;
}

static cJSON *describe_script(const PfScript *script)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *menus = cJSON_AddArrayToObject(json, "menus"),
          *scenes = cJSON_AddArrayToObject(json, "scenes");
    int length = script->length;
    g_autofree int *symbols = g_new(int, length);
    g_autofree char *choices = g_new0(char, length + 1);
    for (; script->parent; script = script->parent) {
        symbols[script->length - 1] = script->symbol;
        choices[script->length - 1] =
            (script->given ? "-" : &"scng"[pf_script_choice(script->parent)])[0];
        if (pf_script_item(script))
            cJSON_InsertItemInArray(
                menus, 0, describe_menu(script->parent->menus[pf_symbol_label(script->symbol)]));
        if (script->scene != script->parent->scene)
            cJSON_InsertItemInArray(scenes, 0, describe_scene(script));
    }
    cJSON_AddItemToObject(json, "symbols", cJSON_CreateIntArray(symbols, length));
    cJSON_AddStringToObject(json, "choices", choices);
    return json;
}

static gboolean add_turn(PfScript **script, const cJSON *turn, const char *key, GError **error)
{
    const char *prompt = cJSON_GetStringValue(cJSON_GetObjectItem(turn, "prompt")),
               *reply = cJSON_GetStringValue(cJSON_GetObjectItem(turn, key));
    if (!prompt || !reply)
        return pf_fail(error, PF_ERROR_FILE,
                       "expected an object with the strings “prompt” and “%s”", key);
    g_autoptr(PfScript) before = *script;
    *script = pf_script_ask(before, prompt);
    return pf_transcribe_reply(script, reply, error);
}

static PfScript *transcribe(const PfAlphabet *alphabet, const char *line, GError **error)
{
    g_autoptr(cJSON) pair = cJSON_Parse(line);
    g_autoptr(PfScript) script = pf_script_new(alphabet);
    if (!add_turn(&script, pair, "plan", error))
        return NULL;
    const cJSON *turn;
    cJSON_ArrayForEach(turn, cJSON_GetObjectItem(pair, "follow_ups"))
    {
        if (!add_turn(&script, turn, "reply", error))
            return NULL;
    }
    return g_steal_pointer(&script);
}

static PfStatus transcribe_all(const PfAlphabet *alphabet, const char *path, const char *output)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) lines = pf_file_read_lines(path, MAX_PAIRS_BYTES, &error);
    if (!lines)
        return pf_cli_fail(error);
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(cJSON) header = cJSON_CreateObject();
    cJSON *labels = cJSON_AddArrayToObject(header, "labels");
    for (char **label = alphabet->labels; label && *label; label++)
        cJSON_AddItemToArray(labels, cJSON_CreateString(*label));
    pf_cli_append_json(rows, header);
    guint n_lines = g_strv_length(lines), n_written = 0, n_skipped = 0;
    for (guint i = 0; i < n_lines; i++) {
        if (!*g_strstrip(lines[i]))
            continue;
        g_autoptr(GError) cause = NULL;
        g_autoptr(PfScript) script = transcribe(alphabet, lines[i], &cause);
        g_autoptr(cJSON) row = script ? describe_script(script) : NULL;
        if (row)
            pf_cli_append_json(rows, row);
        else
            g_printerr("%s, line %u: left out: %s\n", path, i + 1, cause->message);
        n_written += row != NULL;
        n_skipped += !row;
    }
    if (!n_written)
        g_set_error(&error, PF_ERROR, PF_ERROR_FILE, "%s holds no pairs that can be used", path);
    if (error || !pf_file_write(output, rows->str, rows->len, &error))
        return pf_cli_fail(error);
    printf("%u sequences written, %u left out\n", n_written, n_skipped);
    return n_skipped ? PF_STATUS_DOUBT : PF_STATUS_OK;
}

PfStatus pf_command_transcribe(char **arguments)
{
    g_autofree char *output = NULL;
    g_autofree char *model = NULL;
    gboolean as_text = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the sequences here", "OUT.jsonl"},
        {"commands-as-text", 0, 0, G_OPTION_ARG_NONE, &as_text,
         "For a model with no pointer heads"},
        PF_MODEL_OPTION(&model),
        {NULL},
    };
    g_auto(GStrv) files =
        pf_cli_parse(arguments, "transcribe PAIRS.jsonl",
                     "Turns training pairs into what the trainer reads.", entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (!output || g_strv_length(files) != 1)
        return pf_cli_usage("transcribe takes one file of pairs, and -o OUT.jsonl");
    g_autoptr(GError) error = NULL;
    g_autofree char *folder =
        pf_model_fetch(model, &(PfGenerateOptions){.progress = pf_cli_progress}, &error);
    g_auto(PfAlphabet) alphabet = {0};
    if (!folder || !pf_alphabet_load(&alphabet, folder, &error))
        return pf_cli_fail(error);
    alphabet.labels = as_text ? NULL : pf_labels_new();
    return transcribe_all(&alphabet, files[0], output);
}
