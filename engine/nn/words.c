/* The files' expressions are for Oniguruma, so only those known to read alike in PCRE are taken. */
#include "engine/nn/words.h"

/* Unicode's White_Space, which is not quite PCRE's \s. */
#define SPACE "\\t-\\r\\x{85}\\p{Z}"

/* GPT-2's pattern, as it acts on text that has first been cut before and after every digit. */
#define SMOLLM_PATTERN                                                                          \
    "\\p{N}|'(?:[stmd]|re|ve|ll)| ?\\p{L}+| ?[^" SPACE "\\p{L}\\p{N}]+|[" SPACE "]+(?![^" SPACE \
    "\\p{N}])|[" SPACE "]+"

#define SPLIT_PATTERN(digits, in_class, space, not_space)                                 \
    "(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\\r\\n\\p{L}\\p{N}]?\\p{L}+|" digits "| ?[^" in_class \
    "\\p{L}\\p{N}]+[\\r\\n]*|" space "*[\\r\\n]+|" space "+(?!" not_space ")|" space "+"
#define IN_FILE(digits) SPLIT_PATTERN(digits, "\\s", "\\s", "\\S")
#define IN_PCRE(digits) SPLIT_PATTERN(digits, SPACE, "[" SPACE "]", "[^" SPACE "]")

static const struct {
    const char *in_file, *in_pcre;
} splits[] = {
    {IN_FILE("\\p{N}"), IN_PCRE("\\p{N}")},           /* Qwen */
    {IN_FILE("\\p{N}{1,3}"), IN_PCRE("\\p{N}{1,3}")}, /* Llama 3 */
};

static const char *find_split(const cJSON *step)
{
    if (!pf_json_equals(pf_json_member(step, "type"), "Split") ||
        !pf_json_equals(pf_json_member(step, "behavior"), "Isolated") ||
        cJSON_IsTrue(pf_json_member(step, "invert")))
        return NULL;
    const cJSON *pattern = pf_json_member(pf_json_member(step, "pattern"), "Regex");
    for (guint i = 0; i < G_N_ELEMENTS(splits); i++) {
        if (pf_json_equals(pattern, splits[i].in_file))
            return splits[i].in_pcre;
    }
    return NULL;
}

static const char *find_pattern(const cJSON *steps)
{
    const cJSON *first = cJSON_GetArrayItem(steps, 0), *bytes = cJSON_GetArrayItem(steps, 1);
    if (cJSON_GetArraySize(steps) != 2 ||
        !pf_json_equals(pf_json_member(bytes, "type"), "ByteLevel") ||
        cJSON_IsTrue(pf_json_member(bytes, "add_prefix_space")))
        return NULL;
    if (cJSON_IsFalse(pf_json_member(bytes, "use_regex")))
        return find_split(first);
    gboolean single_digits = pf_json_equals(pf_json_member(first, "type"), "Digits") &&
                             cJSON_IsTrue(pf_json_member(first, "individual_digits"));
    return single_digits ? SMOLLM_PATTERN : NULL;
}

GRegex *pf_words_regex_new(const cJSON *pre_tokenizer)
{
    const char *pattern = find_pattern(pf_json_member(pre_tokenizer, "pretokenizers"));
    return pattern ? g_regex_new(pattern, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL) : NULL;
}
