/* What the model reads and writes. */
#include "engine/generate/alphabet.h"

#include "engine/nn/chat.h"
#include "engine/plan/signature.h"

gboolean pf_alphabet_load(PfAlphabet *alphabet, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "tokenizer.json", NULL);
    PfTokenizer *tokenizer = alphabet->tokenizer = pf_tokenizer_load(path, error);
    if (!tokenizer)
        return FALSE;
    alphabet->start = MAX(pf_tokenizer_special(tokenizer, "<|im_start|>"),
                          pf_tokenizer_special(tokenizer, "<|begin_of_text|>"));
    alphabet->end = pf_chat_end_token(tokenizer);
    return (alphabet->start != PF_NO_TOKEN && alphabet->end != PF_NO_TOKEN) ||
           pf_fail(error, PF_ERROR_MODEL, "%s has the special tokens of neither ChatML nor Llama 3",
                   path);
}

void pf_alphabet_clear(PfAlphabet *alphabet)
{
    g_clear_pointer(&alphabet->tokenizer, pf_tokenizer_free);
    g_clear_pointer(&alphabet->labels, g_strfreev);
}

static void add_label(GPtrArray *labels, const char *mark, const char *word)
{
    g_autofree char *label = g_strconcat(mark, word, NULL);
    if (!g_ptr_array_find_with_equal_func(labels, label, g_str_equal, NULL))
        g_ptr_array_add(labels, g_steal_pointer(&label));
}

static void add_followers(GPtrArray *labels, GHashTable *seen, const PfNode *node)
{
    for (guint i = 0; i < node->next->len; i++) {
        PfNode *next = node->next->pdata[i];
        if (!g_hash_table_add(seen, next))
            continue;
        if (next->slot == PF_SLOT_LABEL)
            add_label(labels, "", next->label);
        add_followers(labels, seen, next);
    }
}

GStrv pf_labels_new(void)
{
    static const char *const fixed[] = {"<text>",   "<commands>", "<end>",  "<count>",
                                        "<length>", "<angle>",    "<step>", "<face>",
                                        "<edges>",  "<entity>",   "-",      "0"};
    GPtrArray *labels = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(fixed); i++)
        add_label(labels, "", fixed[i]);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const GPtrArray *starts = pf_signature_starts();
    for (guint i = 0; i < starts->len; i++) {
        add_label(labels, PF_COMMAND_MARK, ((PfNode *)starts->pdata[i])->label);
        add_followers(labels, seen, starts->pdata[i]);
    }
    g_ptr_array_add(labels, NULL);
    return (GStrv)g_ptr_array_free(labels, FALSE);
}

int pf_alphabet_label(const PfAlphabet *alphabet, const char *name)
{
    for (int i = 0; alphabet->labels[i]; i++)
        if (g_str_equal(alphabet->labels[i], name))
            return i;
    return -1;
}
