/* The backbone's tokenizer against the tokens that transformers gives. */
#include "engine/nn/tokenizer.h"
#include "tests/nn/support.h"

static void test_fixtures(gconstpointer tokenizer)
{
    g_autoptr(cJSON) fixture = pf_test_fixture("tokens.json");
    const cJSON *cases = pf_json_member(fixture, "cases");
    g_assert_cmpint(cJSON_GetArraySize(cases), >, 0);
    for (const cJSON *row = cases->child; row; row = row->next) {
        const cJSON *text = row->child, *ids = text->next;
        g_test_message("%s", text->valuestring);
        g_autoptr(GArray) tokens = pf_tokenizer_encode(tokenizer, text->valuestring);
        g_assert_cmpint(tokens->len, ==, cJSON_GetArraySize(ids));
        for (guint i = 0; i < tokens->len; i++)
            g_assert_cmpint(g_array_index(tokens, gint32, i), ==,
                            cJSON_GetArrayItem(ids, i)->valueint);
    }
}

static void check_round_trip(const PfTokenizer *tokenizer, const char *text, const char *expected)
{
    g_autoptr(GArray) tokens = pf_tokenizer_encode(tokenizer, text);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < tokens->len; i++)
        g_string_append(joined, pf_tokenizer_bytes(tokenizer, g_array_index(tokens, gint32, i)));
    g_assert_cmpstr(joined->str, ==, expected);
}

static void test_bytes(gconstpointer tokenizer)
{
    const char *text = "Ø12\u00a0±0.05\u00ad\tねじ 🔩\r\n  <|im_end|>";
    check_round_trip(tokenizer, text, text);
    check_round_trip(tokenizer, "5 \xff mm", "5 \ufffd mm");
    g_assert_cmpstr(pf_tokenizer_bytes(tokenizer, 2), ==, "<|im_end|>");
    g_assert_cmpint(pf_tokenizer_size(tokenizer), ==, 49152);
}

static PfTokenizer *load_small(const char *vocabulary, const char *merges, GError **error)
{
    g_autofree char *json = g_strdup_printf(
        "{'pre_tokenizer': {'pretokenizers': [{'type': 'Digits', 'individual_digits': true},"
        "{'type': 'ByteLevel'}]}, 'model': {'type': 'BPE', 'vocab': {%s}, 'merges': [%s]}}",
        vocabulary, merges);
    g_autofree char *path = pf_test_write("small.json", g_strdelimit(json, "'", '"'), -1);
    return pf_tokenizer_load(path, error);
}

static void test_merges_as_pairs(void)
{
    g_autoptr(PfTokenizer) tokenizer = load_small("'a': 0, 'b': 1, 'ab': 2", "['a', 'b']", NULL);
    g_autoptr(GArray) tokens = pf_tokenizer_encode(tokenizer, "bab");
    const gint32 expected[] = {1, 2};
    g_assert_cmpmem(tokens->data, tokens->len * sizeof(gint32), expected, sizeof expected);
}

static void test_bad_files(void)
{
    static const char *const damaged[][2] = {
        {"'a': 0, 'b': 2", ""}, {"'a': 0, 'b': 0", ""}, {"'a': 0", "'a a'"},
        {"'a': 0", "'a'"},      {"'a': 0", "''"},       {"'a': 0", "7"},
    };
    GError *error = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_assert_null(load_small(damaged[i][0], damaged[i][1], &error));
        pf_test_expect_error(&error, PF_ERROR_FILE, "damaged");
    }
    g_autofree char *cut = pf_test_write("cut.json", "{\"model\": {", -1);
    g_assert_null(pf_tokenizer_load(cut, &error));
    pf_test_expect_error(&error, PF_ERROR_FILE, "cut short");
    g_autofree char *other =
        pf_test_write("other.json", "{\"model\": {\"type\": \"Unigram\"}}", -1);
    g_assert_null(pf_tokenizer_load(other, &error));
    pf_test_expect_error(&error, PF_ERROR_FILE, "not a byte-level BPE");
}

int main(int argc, char **argv)
{
    pf_test_init(&argc, &argv);
    g_autofree char *folder = pf_test_backbone();
    g_autofree char *path = g_build_filename(folder, "tokenizer.json", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfTokenizer) tokenizer = pf_tokenizer_load(path, &error);
    g_assert_no_error(error);

    g_test_add_data_func("/tokenizer/fixtures", tokenizer, test_fixtures);
    g_test_add_data_func("/tokenizer/bytes", tokenizer, test_bytes);
    g_test_add_func("/tokenizer/merges-as-pairs", test_merges_as_pairs);
    g_test_add_func("/tokenizer/bad-files", test_bad_files);
    return pf_test_run();
}
