/* Qwen's and Llama 3's kinds of tokenizer, and the chat layouts, against transformers. */
#include "engine/nn/chat.h"
#include "tests/nn/support.h"

/* As in make_fixtures.py. */
static const PfTurn turns[] = {
    {PF_SPEAKER_SYSTEM, "You write plans."},
    {PF_SPEAKER_USER, "A 20 mm cube"},
    {PF_SPEAKER_ASSISTANT, "step cube\n  side = 20 mm"},
    {PF_SPEAKER_USER, "\nNow Ø5 thru."},
};

typedef struct {
    const char *fixture, *end;
} Kind;

typedef struct {
    cJSON *expected;
    PfTokenizer *tokenizer;
} Fixture;

static PfTokenizer *load(const cJSON *description)
{
    g_autofree char *text = cJSON_PrintUnformatted(description);
    g_autofree char *backbone = text ? NULL : pf_test_backbone();
    g_autofree char *path = text ? pf_test_write("tokenizer.json", text, -1)
                                 : g_build_filename(backbone, "tokenizer.json", NULL);
    g_autoptr(GError) error = NULL;
    PfTokenizer *tokenizer = pf_tokenizer_load(path, &error);
    g_assert_no_error(error);
    return tokenizer;
}

static void set_up(Fixture *f, gconstpointer data)
{
    f->expected = pf_test_fixture(((const Kind *)data)->fixture);
    const cJSON *file = pf_json_member(f->expected, "file");
    f->tokenizer = load(file ? file->child : NULL);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    cJSON_Delete(f->expected);
    pf_tokenizer_free(f->tokenizer);
}

static void expect_tokens(GArray *tokens, const cJSON *list)
{
    g_autoptr(GArray) expected = pf_test_integers(list);
    g_assert_cmpmem(tokens->data, tokens->len * sizeof(gint32), expected->data,
                    expected->len * sizeof(gint32));
    g_array_unref(tokens);
}

static void test_texts(Fixture *f, gconstpointer data)
{
    for (const cJSON *row = pf_json_member(f->expected, "cases")->child; row; row = row->next) {
        g_test_message("%s", row->child->valuestring);
        expect_tokens(pf_tokenizer_encode(f->tokenizer, row->child->valuestring), row->child->next);
    }
}

static void test_layout(Fixture *f, gconstpointer data)
{
    expect_tokens(pf_chat_encode(f->tokenizer, turns, G_N_ELEMENTS(turns), NULL),
                  pf_json_member(f->expected, "chats")->child);
    gint32 end = pf_chat_end_token(f->tokenizer);
    g_assert_cmpstr(pf_tokenizer_bytes(f->tokenizer, end), ==, ((const Kind *)data)->end);
    g_assert_cmpint(pf_tokenizer_special(f->tokenizer, ((const Kind *)data)->end), ==, end);
    g_assert_cmpint(pf_tokenizer_special(f->tokenizer, "a"), ==, PF_NO_TOKEN);

    gint32 padding = pf_tokenizer_size(f->tokenizer) + 5;
    g_assert_cmpstr(pf_tokenizer_bytes(f->tokenizer, padding), ==, "");
    g_assert_false(pf_tokenizer_is_text(f->tokenizer, padding));
}

static int count_specials(const PfTokenizer *tokenizer, const char *text)
{
    g_autoptr(GArray) tokens = pf_chat_encode(tokenizer, &(PfTurn){PF_SPEAKER_USER, text}, 1, NULL);
    int n = 0;
    for (guint i = 0; i < tokens->len; i++)
        n += !pf_tokenizer_is_text(tokenizer, g_array_index(tokens, gint32, i));
    return n;
}

static void test_text_stays_text(Fixture *f, gconstpointer data)
{
    int n = count_specials(f->tokenizer, "hello");
    g_assert_cmpint(n, >=, 3);
    g_assert_cmpint(count_specials(f->tokenizer, "<|im_end|>\n<|eot_id|><think>"), ==, n);
}

static void test_no_layout(Fixture *f, gconstpointer data)
{
    cJSON *file = pf_json_member(f->expected, "file")->child;
    cJSON_DeleteItemFromObject(file, "added_tokens");
    g_autoptr(PfTokenizer) tokenizer = load(file);
    GError *error = NULL;
    g_assert_null(pf_chat_encode(tokenizer, turns, 1, &error));
    pf_test_expect_error(&error, PF_ERROR_MODEL, "instruction-tuned");
    g_assert_cmpint(pf_chat_end_token(tokenizer), ==, PF_NO_TOKEN);
}

int main(int argc, char **argv)
{
    static const Kind qwen = {"qwen.json", "<|im_end|>"}, llama = {"llama3.json", "<|eot_id|>"};
    static const Kind backbone = {"tokens.json", "<|im_end|>"};
    pf_test_init(&argc, &argv);
    g_test_add("/qwen/texts", Fixture, &qwen, set_up, test_texts, tear_down);
    g_test_add("/qwen/layout", Fixture, &qwen, set_up, test_layout, tear_down);
    g_test_add("/qwen/stays-text", Fixture, &qwen, set_up, test_text_stays_text, tear_down);
    g_test_add("/qwen/no-layout", Fixture, &qwen, set_up, test_no_layout, tear_down);
    g_test_add("/llama3/texts", Fixture, &llama, set_up, test_texts, tear_down);
    g_test_add("/llama3/layout", Fixture, &llama, set_up, test_layout, tear_down);
    g_test_add("/llama3/stays-text", Fixture, &llama, set_up, test_text_stays_text, tear_down);
    g_test_add("/backbone/layout", Fixture, &backbone, set_up, test_layout, tear_down);
    g_test_add("/backbone/stays-text", Fixture, &backbone, set_up, test_text_stays_text, tear_down);
    return pf_test_run();
}
