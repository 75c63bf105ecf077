/* Guesses symbols from the prompt's numbers, and from what followed the same few symbols before: in
 * an earlier attempt, in this one, or in typical plans. */
#include "engine/generate/drafter.h"

#include "engine/generate/mentions.h"

#define LONGEST_MATCH 6
#define LONGEST_RECALL 24
#define SHORTEST_RECALL 3
#define NUMBER_CHARACTERS G_CSET_DIGITS "./-"
#define NO_GUESS (-1)

struct PfDrafter {
    GHashTable *followers; /* the hash of some symbols, to a Vote */
    GPtrArray *numbers;    /* char *: the prompt's, without their units */
    GArray *attempts;      /* PfSymbol */
};

/* A running majority vote on the next symbol. */
typedef struct {
    PfSymbol symbol;
    int lead;
} Vote;

static gpointer hash_ending(const PfSymbol *end, guint length)
{
    gsize hash = length;
    for (guint i = 1; i <= length; i++)
        hash = hash * 1000003 + *(end - i);
    return GSIZE_TO_POINTER(hash);
}

PfDrafter *pf_drafter_new(const PfSymbol *sample, guint length)
{
    PfDrafter *drafter = g_new(PfDrafter, 1);
    *drafter = (PfDrafter){g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           g_ptr_array_new_with_free_func(g_free),
                           g_array_new(FALSE, FALSE, sizeof(PfSymbol))};
    for (guint i = LONGEST_MATCH; i < length; i++) {
        for (guint n = 1; n <= LONGEST_MATCH; n++) {
            gpointer key = hash_ending(sample + i, n);
            Vote *vote = g_hash_table_lookup(drafter->followers, key);
            if (!vote) {
                vote = g_new0(Vote, 1);
                g_hash_table_insert(drafter->followers, key, vote);
            }
            if (!vote->lead)
                vote->symbol = sample[i];
            vote->lead += vote->symbol == sample[i] ? 1 : -1;
        }
    }
    return drafter;
}

void pf_drafter_free(PfDrafter *drafter)
{
    g_hash_table_unref(drafter->followers);
    g_ptr_array_unref(drafter->numbers);
    g_array_unref(drafter->attempts);
    g_free(drafter);
}

void pf_drafter_begin(PfDrafter *drafter, const char *prompt)
{
    g_array_set_size(drafter->attempts, 0);
    g_ptr_array_set_size(drafter->numbers, 0);
    g_autoptr(GArray) mentions = pf_mentions_find(prompt);
    for (guint i = 0; i < mentions->len; i++) {
        const PfMention *mention = &g_array_index(mentions, PfMention, i);
        gsize length = strspn(mention->text, NUMBER_CHARACTERS);
        if (mention->is_size && length && !mention->counts && !mention->restates)
            g_ptr_array_add(drafter->numbers,
                            g_strdup_printf("%s%.*s", *mention->text == '.' ? "0" : "", (int)length,
                                            mention->text));
    }
}

void pf_drafter_remember(PfDrafter *drafter, const PfScript *reply)
{
    guint start = drafter->attempts->len;
    for (; !reply->given; reply = reply->parent)
        g_array_insert_val(drafter->attempts, start, reply->symbol);
}

/* Finds the longest match in @text for what comes before @end, which has @known symbols before it.
 * Returns its length. */
static guint match(const GArray *text, const PfSymbol *end, guint known, PfSymbol *follower)
{
    const PfSymbol *symbols = (const PfSymbol *)text->data;
    guint best = 0;
    for (guint i = 1; i < text->len; i++) {
        guint length = 0;
        while (length < MIN(i, known) && symbols[i - 1 - length] == *(end - 1 - length))
            length++;
        if (length > best) {
            best = length;
            *follower = symbols[i];
        }
    }
    return best;
}

/* Plans mostly take the prompt's numbers in order, and each once. */
static PfSymbol guess_digit(const PfDrafter *drafter, const PfScript *script)
{
    const char *value = strstr(script->grammar.line, "= ");
    for (guint i = 0; value && script->next == PF_NEXT_TEXT && i < drafter->numbers->len; i++) {
        const char *number = drafter->numbers->pdata[i], *typed = value + strlen("= ");
        g_autofree char *written = g_strconcat("= ", number, " ", NULL);
        if (!g_str_has_prefix(number, typed) || strstr(script->grammar.reply, written))
            continue;
        g_autoptr(GArray) tokens =
            pf_tokenizer_encode(script->alphabet->tokenizer, number + strlen(typed));
        return tokens->len ? g_array_index(tokens, gint32, 0) : NO_GUESS;
    }
    return NO_GUESS;
}

static void try_guess(PfScript *script, PfSymbol guess, PfScript **next)
{
    if (!*next && guess != NO_GUESS)
        *next = pf_script_append(script, guess, TRUE);
}

/* @symbols are those of @script. */
static PfScript *guess(const PfDrafter *drafter, PfScript *script, const GArray *symbols)
{
    const PfSymbol *end = (const PfSymbol *)symbols->data + symbols->len;
    PfScript *next = NULL;
    PfSymbol recalled = NO_GUESS, repeated = NO_GUESS;
    if (match(drafter->attempts, end, MIN(symbols->len, LONGEST_RECALL), &recalled) >=
        SHORTEST_RECALL)
        try_guess(script, recalled, &next);
    try_guess(script, guess_digit(drafter, script), &next);
    guint longest = MIN(symbols->len, LONGEST_MATCH),
          matched = match(symbols, end, longest, &repeated);
    for (guint length = longest; length > 0; length--) {
        const Vote *vote = g_hash_table_lookup(drafter->followers, hash_ending(end, length));
        /* A weak vote is usually on a digit, which the prompt knows better. */
        if (vote && (vote->lead > 2 || length < matched || !matched))
            try_guess(script, vote->symbol, &next);
        if (length == matched)
            try_guess(script, repeated, &next);
    }
    return next;
}

PfScript *pf_drafter_extend(const PfDrafter *drafter, PfScript *script, int most)
{
    g_autoptr(GArray) symbols = pf_script_symbols(script);
    PfScript *last = pf_script_ref(script);
    for (int n = 0; n < most; n++) {
        g_autoptr(PfScript) next = guess(drafter, last, symbols);
        if (!next || next->next == PF_NEXT_NOTHING || pf_script_unbuilt(next))
            break;
        g_array_append_val(symbols, next->symbol);
        pf_script_unref(last);
        last = g_steal_pointer(&next);
    }
    return last;
}
