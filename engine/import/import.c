/* Opens a plan, a plan's JSON, or a DeepCAD design or its vectors. */
#include "engine/import/import.h"

#include "engine/import/steps.h"
#include "engine/import/vectors.h"
#include "engine/io/file.h"
#include "engine/io/parse-json.h"

#define MAX_DESIGN_BYTES (64 << 20)

gboolean pf_import_is_design(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && g_ascii_strcasecmp(extension, ".json") == 0;
}

gboolean pf_import_would_replace(const char *path, const char *output)
{
    return pf_import_is_design(path) && pf_file_is_same(path, output);
}

cJSON *pf_import_json(const char *path, GError **error)
{
    gsize length;
    g_autofree char *text = pf_file_read(path, MAX_DESIGN_BYTES, &length, error);
    return text ? pf_json_parse(text, length, NULL, error) : NULL;
}

static PfDesign *read_design(const cJSON *json, GError **error)
{
    if (!pf_vectors_are_in(json))
        return pf_design_read(json, error);
    g_autoptr(PfVectors) vectors = pf_vectors_read(json, error);
    return vectors ? pf_vectors_design(vectors) : NULL;
}

static PfPlan *open_plan(const char *path, const PfPartOptions *options, GError **error)
{
    if (!pf_import_is_design(path))
        return pf_plan_load(path, error);
    g_autoptr(cJSON) json = pf_import_json(path, error);
    if (!json)
        return NULL;
    const char *text = cJSON_GetStringValue(pf_json_member(json, "text"));
    if (text && pf_json_member(json, "planform"))
        return pf_plan_parse(text, -1, error);
    g_autoptr(PfDesign) design = read_design(json, error);
    return design ? pf_design_plan(design, options, error) : NULL;
}

PfPlan *pf_import_plan(const char *path, GError **error)
{
    return open_plan(path, NULL, error);
}

PfPart *pf_import_part(const char *path, const PfPartOptions *options, GError **error)
{
    g_autoptr(PfPlan) plan = open_plan(path, options, error);
    return plan ? pf_part_build(plan, options, error) : NULL;
}
