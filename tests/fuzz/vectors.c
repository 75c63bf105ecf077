/* DeepCAD's vectors, as far as their plan's text. */
#include "engine/import/vectors.h"
#include "engine/import/steps.h"
#include "engine/io/parse-json.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) json = pf_json_parse(text->str, size, NULL, &error);
    g_autoptr(PfVectors) vectors = json ? pf_vectors_read(json, &error) : NULL;
    g_autoptr(PfDesign) design = vectors ? pf_vectors_design(vectors) : NULL;
    g_autoptr(PfPlan) plan =
        design ? pf_design_plan(design, fuzz_without_building(), &error) : NULL;
    fuzz_check(plan, error);
    return 0;
}
