/* Byte-level BPE: split the text into words, then merge each word's bytes pair by pair. */
#include "engine/nn/tokenizer.h"

#include "engine/nn/json.h"

/* Unicode's White_Space, which is not quite PCRE's \s. */
#define SPACE "\\t-\\r\\x{85}\\p{Z}"

/* GPT-2's pattern, as it acts on text that has first been cut before and after every digit. */
static const char word_pattern[] = "\\p{N}|'(?:[stmd]|re|ve|ll)| ?\\p{L}+| ?[^" SPACE
                                   "\\p{L}\\p{N}]+|[" SPACE "]+(?![^" SPACE "\\p{N}])|[" SPACE "]+";

enum {
    N_BYTES = 256,
    NO_TOKEN = -1
};

/* Kept in order of priority. */
typedef struct {
    gint32 left, right, merged;
} Merge;

struct PfTokenizer {
    GPtrArray *bytes; /* by token id */
    gint32 byte_tokens[N_BYTES];
    Merge *merges;
    GHashTable *merge_set; /* points into merges */
    GRegex *words;
};

static guint merge_hash(gconstpointer key)
{
    const Merge *merge = key;
    return (guint)merge->left * 65599U + (guint)merge->right;
}

static gboolean merge_equal(gconstpointer a, gconstpointer b)
{
    const Merge *first = a, *second = b;
    return first->left == second->left && first->right == second->right;
}

/* The file spells each byte as a visible character: itself, or else the next from U+0100 on. */
static void make_alphabet(gunichar alphabet[N_BYTES])
{
    gunichar stand_in = N_BYTES;
    for (gunichar byte = 0; byte < N_BYTES; byte++) {
        gboolean visible = (byte > ' ' && byte <= '~') || (byte > 0xa0 && byte != 0xad);
        alphabet[byte] = visible ? byte : stand_in++;
    }
}

static char *spelling_to_bytes(const char *spelling, const gunichar alphabet[N_BYTES])
{
    char *bytes = g_malloc0(strlen(spelling) + 1), *end = bytes;
    for (const char *at = spelling; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        guint byte = letter < N_BYTES ? letter : 0;
        while (byte < N_BYTES - 1 && alphabet[byte] != letter)
            byte++;
        *end++ = (char)byte;
    }
    return bytes;
}

static gint32 find_token(GHashTable *ids, const char *spelling)
{
    gpointer id = NULL;
    return spelling && g_hash_table_lookup_extended(ids, spelling, NULL, &id) ? GPOINTER_TO_INT(id)
                                                                              : NO_TOKEN;
}

static gboolean read_vocabulary(PfTokenizer *tokenizer, const cJSON *vocabulary, GHashTable *ids)
{
    if (!cJSON_IsObject(vocabulary))
        return FALSE;
    gunichar alphabet[N_BYTES];
    make_alphabet(alphabet);
    int size = cJSON_GetArraySize(vocabulary);
    g_ptr_array_set_size(tokenizer->bytes, size);
    for (const cJSON *entry = vocabulary->child; entry; entry = entry->next) {
        gint64 id = pf_json_count(entry, size - 1);
        if (id < 0 || tokenizer->bytes->pdata[id] || !g_utf8_validate(entry->string, -1, NULL))
            return FALSE;
        tokenizer->bytes->pdata[id] = spelling_to_bytes(entry->string, alphabet);
        g_hash_table_insert(ids, entry->string, GINT_TO_POINTER(id));
    }
    for (int byte = 0; byte < N_BYTES; byte++) {
        char spelling[8] = {0};
        g_unichar_to_utf8(alphabet[byte], spelling);
        tokenizer->byte_tokens[byte] = find_token(ids, spelling);
    }
    return size > 0;
}

/* Older files write a merge as "left right" and newer ones as ["left", "right"]. */
static gboolean read_merge(const cJSON *entry, GHashTable *ids, Merge *merge)
{
    g_auto(GStrv) halves = cJSON_IsString(entry) ? g_strsplit(entry->valuestring, " ", 2) : NULL;
    const char *left = halves ? halves[0] : cJSON_GetStringValue(cJSON_GetArrayItem(entry, 0));
    if (!left)
        return FALSE;
    const char *right = halves ? halves[1] : cJSON_GetStringValue(cJSON_GetArrayItem(entry, 1));
    g_autofree char *merged = g_strconcat(left, right, NULL);
    *merge = (Merge){find_token(ids, left), find_token(ids, right), find_token(ids, merged)};
    return merge->left != NO_TOKEN && merge->right != NO_TOKEN && merge->merged != NO_TOKEN;
}

static gboolean read_merges(PfTokenizer *tokenizer, const cJSON *merges, GHashTable *ids)
{
    if (!cJSON_IsArray(merges))
        return FALSE;
    Merge *merge = tokenizer->merges = g_new(Merge, cJSON_GetArraySize(merges));
    for (const cJSON *entry = merges->child; entry; entry = entry->next, merge++) {
        if (!read_merge(entry, ids, merge))
            return FALSE;
        g_hash_table_add(tokenizer->merge_set, merge);
    }
    return TRUE;
}

static gboolean is_supported(const cJSON *root)
{
    const cJSON *steps = pf_json_member(pf_json_member(root, "pre_tokenizer"), "pretokenizers");
    const cJSON *digits = cJSON_GetArrayItem(steps, 0), *bytes = cJSON_GetArrayItem(steps, 1);
    const cJSON *model = pf_json_member(root, "model");
    return pf_json_equals(pf_json_member(model, "type"), "BPE") &&
           !cJSON_IsTrue(pf_json_member(model, "ignore_merges")) &&
           !cJSON_IsObject(pf_json_member(root, "normalizer")) && cJSON_GetArraySize(steps) == 2 &&
           pf_json_equals(pf_json_member(digits, "type"), "Digits") &&
           cJSON_IsTrue(pf_json_member(digits, "individual_digits")) &&
           pf_json_equals(pf_json_member(bytes, "type"), "ByteLevel") &&
           !cJSON_IsFalse(pf_json_member(bytes, "use_regex")) &&
           !cJSON_IsTrue(pf_json_member(bytes, "add_prefix_space"));
}

PfTokenizer *pf_tokenizer_load(const char *path, GError **error)
{
    g_autoptr(cJSON) root = pf_json_load(path, error);
    if (!root)
        return NULL;
    if (!is_supported(root)) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                    "%s is not a byte-level BPE tokenizer with single digits, as SmolLM2's is",
                    path);
        return NULL;
    }

    g_autoptr(PfTokenizer) tokenizer = g_new0(PfTokenizer, 1);
    tokenizer->bytes = g_ptr_array_new_with_free_func(g_free);
    tokenizer->merge_set = g_hash_table_new(merge_hash, merge_equal);
    tokenizer->words = g_regex_new(word_pattern, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);

    const cJSON *model = pf_json_member(root, "model");
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    if (!read_vocabulary(tokenizer, pf_json_member(model, "vocab"), ids) ||
        !read_merges(tokenizer, pf_json_member(model, "merges"), ids)) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s has a damaged vocabulary or merge list",
                    path);
        return NULL;
    }
    return g_steal_pointer(&tokenizer);
}

void pf_tokenizer_free(PfTokenizer *tokenizer)
{
    g_ptr_array_unref(tokenizer->bytes);
    g_hash_table_unref(tokenizer->merge_set);
    g_regex_unref(tokenizer->words);
    g_free(tokenizer->merges);
    g_free(tokenizer);
}

int pf_tokenizer_size(const PfTokenizer *tokenizer)
{
    return tokenizer->bytes->len;
}

const char *pf_tokenizer_bytes(const PfTokenizer *tokenizer, gint32 id)
{
    g_assert(id >= 0 && id < pf_tokenizer_size(tokenizer));
    return tokenizer->bytes->pdata[id];
}

static const Merge *first_merge(const PfTokenizer *tokenizer, const gint32 *word, int length)
{
    const Merge *first = NULL;
    for (int i = 0; i + 1 < length; i++) {
        Merge pair = {word[i], word[i + 1]};
        const Merge *merge = g_hash_table_lookup(tokenizer->merge_set, &pair);
        if (merge && (!first || merge < first))
            first = merge;
    }
    return first;
}

/* Returns the word's new length. */
static int apply_merge(const Merge *merge, gint32 *word, int length)
{
    int kept = 0;
    for (int i = 0; i < length; i++) {
        gboolean found = i + 1 < length && word[i] == merge->left && word[i + 1] == merge->right;
        word[kept++] = found ? merge->merged : word[i];
        i += found;
    }
    return kept;
}

static void append_word(const PfTokenizer *tokenizer, const char *text, GArray *tokens)
{
    g_autofree gint32 *word = g_new(gint32, strlen(text));
    int length = 0;
    for (const guint8 *byte = (const guint8 *)text; *byte; byte++) {
        if (tokenizer->byte_tokens[*byte] != NO_TOKEN)
            word[length++] = tokenizer->byte_tokens[*byte];
    }
    for (const Merge *merge; (merge = first_merge(tokenizer, word, length));)
        length = apply_merge(merge, word, length);
    g_array_append_vals(tokens, word, length);
}

GArray *pf_tokenizer_encode(const PfTokenizer *tokenizer, const char *text)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(gint32));
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(tokenizer->words, valid, G_REGEX_MATCH_DEFAULT, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        append_word(tokenizer, word, tokens);
    }
    return tokens;
}
