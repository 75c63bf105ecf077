/* The layouts are written out here, since the models' own templates would need all of Jinja. */
#include "engine/nn/chat.h"

/* Special tokens, any of which may be NULL, and the text that goes between them. */
typedef struct {
    const char *begin, *open_role, *close_role, *end_turn;
    const char *after_role, *after_turn;
} Layout;

/* ChatML comes first, because a Llama that has been tuned on it keeps its own tokens too. */
static const Layout layouts[] = {
    {NULL, "<|im_start|>", NULL, "<|im_end|>", "\n", "\n"},
    {"<|begin_of_text|>", "<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>", "\n\n", ""},
};

static const char *const roles[] = {
    [PF_SPEAKER_SYSTEM] = "system",
    [PF_SPEAKER_USER] = "user",
    [PF_SPEAKER_ASSISTANT] = "assistant",
};

typedef struct {
    const PfTokenizer *tokenizer;
    GArray *tokens;
    GString *text; /* since the last special token, to be encoded in one piece */
} Writer;

static gboolean has(const PfTokenizer *tokenizer, const char *special)
{
    return !special || pf_tokenizer_special(tokenizer, special) != PF_NO_TOKEN;
}

static const Layout *find_layout(const PfTokenizer *tokenizer)
{
    for (const Layout *layout = layouts; layout < layouts + G_N_ELEMENTS(layouts); layout++) {
        if (has(tokenizer, layout->begin) && has(tokenizer, layout->open_role) &&
            has(tokenizer, layout->close_role) && has(tokenizer, layout->end_turn))
            return layout;
    }
    return NULL;
}

static void flush(Writer *writer)
{
    g_autoptr(GArray) tokens = pf_tokenizer_encode(writer->tokenizer, writer->text->str);
    g_array_append_vals(writer->tokens, tokens->data, tokens->len);
    g_string_truncate(writer->text, 0);
}

static void append(Writer *writer, const char *special, const char *text)
{
    if (special) {
        flush(writer);
        gint32 token = pf_tokenizer_special(writer->tokenizer, special);
        g_array_append_val(writer->tokens, token);
    }
    g_string_append(writer->text, text);
}

static void open_turn(Writer *writer, const Layout *layout, PfSpeaker speaker)
{
    append(writer, layout->open_role, roles[speaker]);
    append(writer, layout->close_role, layout->after_role);
}

GArray *pf_chat_encode(const PfTokenizer *tokenizer, const PfTurn *turns, int n_turns,
                       GError **error)
{
    const Layout *layout = find_layout(tokenizer);
    if (!layout) {
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                    "The model's tokenizer has the chat tokens of neither ChatML nor Llama 3. "
                    "Choose an instruction-tuned Llama, Qwen or SmolLM2 model.");
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    Writer writer = {tokenizer, g_array_new(FALSE, FALSE, sizeof(gint32)), text};
    append(&writer, layout->begin, "");
    for (int i = 0; i < n_turns; i++) {
        open_turn(&writer, layout, turns[i].speaker);
        append(&writer, NULL, turns[i].text);
        append(&writer, layout->end_turn, layout->after_turn);
    }
    open_turn(&writer, layout, PF_SPEAKER_ASSISTANT);
    /* Qwen3 takes an empty thought to mean that it should answer at once. */
    if (has(tokenizer, "<think>") && has(tokenizer, "</think>")) {
        append(&writer, "<think>", "\n\n");
        append(&writer, "</think>", "\n\n");
    }
    flush(&writer);
    return writer.tokens;
}

gint32 pf_chat_end_token(const PfTokenizer *tokenizer)
{
    const Layout *layout = find_layout(tokenizer);
    return layout ? pf_tokenizer_special(tokenizer, layout->end_turn) : PF_NO_TOKEN;
}
