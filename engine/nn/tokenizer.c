/* Byte-level BPE: split the text into words, then merge each word's bytes pair by pair. */
#include "engine/nn/tokenizer.h"

#include "engine/nn/words.h"

enum {
    N_BYTES = 256,
    MAX_TOKENS = 1 << 20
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
    GHashTable *specials;  /* name to id */
    GHashTable *whole;     /* bytes to id, if a word that is a token skips the merges */
    GRegex *words;
    gboolean composes; /* to Unicode's NFC */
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
                                                                              : PF_NO_TOKEN;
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
        /* A token with a NUL byte in it would pass for a shorter one. */
        char *bytes = tokenizer->bytes->pdata[id];
        if (tokenizer->whole && (glong)strlen(bytes) == g_utf8_strlen(entry->string, -1))
            g_hash_table_insert(tokenizer->whole, bytes, GINT_TO_POINTER(id));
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
    return merge->left != PF_NO_TOKEN && merge->right != PF_NO_TOKEN &&
           merge->merged != PF_NO_TOKEN;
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

/* These may lie within the vocabulary or follow it. */
static gboolean read_specials(PfTokenizer *tokenizer, const cJSON *added)
{
    GPtrArray *bytes = tokenizer->bytes;
    for (const cJSON *entry = added ? added->child : NULL; entry; entry = entry->next) {
        gint64 id = pf_json_count(pf_json_member(entry, "id"), MAX_TOKENS);
        const char *name = cJSON_GetStringValue(pf_json_member(entry, "content"));
        if (id < 0 || !name)
            return FALSE;
        if (id >= bytes->len)
            g_ptr_array_set_size(bytes, id + 1);
        if (!bytes->pdata[id])
            bytes->pdata[id] = g_strdup(name);
        if (tokenizer->whole)
            g_hash_table_remove(tokenizer->whole, name);
        g_hash_table_insert(tokenizer->specials, g_strdup(name), GINT_TO_POINTER(id));
    }
    return TRUE;
}

/* Returns whether the file describes a kind of tokenizer that is implemented. */
static gboolean read_kind(PfTokenizer *tokenizer, const cJSON *root)
{
    const cJSON *model = pf_json_member(root, "model");
    const cJSON *normalizer = pf_json_member(root, "normalizer");
    tokenizer->composes = pf_json_equals(pf_json_member(normalizer, "type"), "NFC");
    tokenizer->words = pf_words_regex_new(pf_json_member(root, "pre_tokenizer"));
    if (cJSON_IsTrue(pf_json_member(model, "ignore_merges")))
        tokenizer->whole = g_hash_table_new(g_str_hash, g_str_equal);
    return pf_json_equals(pf_json_member(model, "type"), "BPE") && tokenizer->words &&
           (tokenizer->composes || !cJSON_IsObject(normalizer));
}

PfTokenizer *pf_tokenizer_load(const char *path, GError **error)
{
    g_autoptr(cJSON) root = pf_json_load(path, error);
    if (!root)
        return NULL;
    g_autoptr(PfTokenizer) tokenizer = g_new0(PfTokenizer, 1);
    tokenizer->bytes = g_ptr_array_new_with_free_func(g_free);
    tokenizer->merge_set = g_hash_table_new(merge_hash, merge_equal);
    tokenizer->specials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!read_kind(tokenizer, root)) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                    "%s is not a byte-level BPE tokenizer of SmolLM2's, Qwen's or Llama 3's kind",
                    path);
        return NULL;
    }

    const cJSON *model = pf_json_member(root, "model");
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    if (!read_vocabulary(tokenizer, pf_json_member(model, "vocab"), ids) ||
        !read_merges(tokenizer, pf_json_member(model, "merges"), ids) ||
        !read_specials(tokenizer, pf_json_member(root, "added_tokens"))) {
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
    g_hash_table_unref(tokenizer->specials);
    g_clear_pointer(&tokenizer->whole, g_hash_table_unref);
    g_clear_pointer(&tokenizer->words, g_regex_unref);
    g_free(tokenizer->merges);
    g_free(tokenizer);
}

int pf_tokenizer_size(const PfTokenizer *tokenizer)
{
    return tokenizer->bytes->len;
}

const char *pf_tokenizer_bytes(const PfTokenizer *tokenizer, gint32 id)
{
    g_assert(id >= 0);
    const char *bytes = id < pf_tokenizer_size(tokenizer) ? tokenizer->bytes->pdata[id] : NULL;
    return bytes ? bytes : "";
}

gint32 pf_tokenizer_special(const PfTokenizer *tokenizer, const char *name)
{
    return find_token(tokenizer->specials, name);
}

gboolean pf_tokenizer_is_text(const PfTokenizer *tokenizer, gint32 id)
{
    const char *bytes = pf_tokenizer_bytes(tokenizer, id);
    return *bytes && pf_tokenizer_special(tokenizer, bytes) != id;
}

/* A token of a word, and the merge that would join it to the next. */
typedef struct {
    gint32 token;
    const Merge *merge;
} Piece;

static void find_merge(const PfTokenizer *tokenizer, Piece *word, int length, int i)
{
    if (i < 0)
        return;
    Merge pair = {word[i].token, i + 1 < length ? word[i + 1].token : PF_NO_TOKEN};
    word[i].merge = g_hash_table_lookup(tokenizer->merge_set, &pair);
}

/* One pair at a time, since in Llama 3's list a merge can make a pair that outranks it. Returns the
 * word's new length. */
static int merge_word(const PfTokenizer *tokenizer, Piece *word, int length)
{
    for (int i = 0; i < length; i++)
        find_merge(tokenizer, word, length, i);
    for (;; length--) {
        const Merge *best = NULL;
        int at = 0;
        for (int i = 0; i < length; i++) {
            if (word[i].merge && (!best || word[i].merge < best))
                best = word[at = i].merge;
        }
        if (!best)
            return length;
        word[at].token = best->merged;
        memmove(word + at + 1, word + at + 2, (length - at - 2) * sizeof(Piece));
        find_merge(tokenizer, word, length - 1, at - 1);
        find_merge(tokenizer, word, length - 1, at);
    }
}

static void append_word(const PfTokenizer *tokenizer, const char *text, GArray *tokens)
{
    gint32 whole = tokenizer->whole ? find_token(tokenizer->whole, text) : PF_NO_TOKEN;
    if (whole != PF_NO_TOKEN) {
        g_array_append_val(tokens, whole);
        return;
    }
    g_autofree Piece *word = g_new(Piece, strlen(text));
    int length = 0;
    for (const guint8 *byte = (const guint8 *)text; *byte; byte++) {
        if (tokenizer->byte_tokens[*byte] != PF_NO_TOKEN)
            word[length++].token = tokenizer->byte_tokens[*byte];
    }
    length = merge_word(tokenizer, word, length);
    for (int i = 0; i < length; i++)
        g_array_append_val(tokens, word[i].token);
}

GArray *pf_tokenizer_encode(const PfTokenizer *tokenizer, const char *text)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(gint32));
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *composed =
        tokenizer->composes ? g_utf8_normalize(valid, -1, G_NORMALIZE_NFC) : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(tokenizer->words, composed ? composed : valid, G_REGEX_MATCH_DEFAULT, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        append_word(tokenizer, word, tokens);
    }
    return tokens;
}
