/* Swaps a prompt's long decimals for short numbers, and back again in the plan. */
#include "engine/generate/shorten.h"

#include "engine/generate/mentions.h"

#include <float.h>
#include <math.h>

#define LONG_DECIMAL "\\.\\d{3}"

/* The length of a mention's digits, if it is a decimal or a whole number of mm, and otherwise 0. */
static gsize swappable(const PfMention *mention)
{
    double value;
    gsize length = pf_decimal_read(mention->text, &value);
    gboolean fits = mention->unit && !mention->unit_unsure ? mention->unit == &pf_units[0]
                                                           : value != floor(value);
    return fits && mention->is_size && value == mention->value ? length : 0;
}

/* Returns the power of ten that brings the largest number between 20 and 200, or 0 to give up. */
static double choose_scale(const GArray *mentions)
{
    double largest = 0;
    for (guint i = 0; i < mentions->len; i++) {
        const PfMention *mention = &g_array_index(mentions, PfMention, i);
        if (mention->unit && mention->unit->factor != 1 && !mention->unit_unsure)
            return 0;
        if (swappable(mention))
            largest = fmax(largest, mention->value);
    }
    return largest ? pow(10, ceil(log10(20 / largest))) : 0;
}

/* Whether @text already means something else: another number's stand-in, or a number that stays. */
static gboolean is_taken(const PfShortened *shortened, const GArray *mentions, const char *text,
                         double value)
{
    const char *original = g_hash_table_lookup(shortened->originals, text);
    if (original)
        return g_ascii_strtod(original, NULL) != value;
    for (guint i = 0; i < mentions->len; i++) {
        const PfMention *mention = &g_array_index(mentions, PfMention, i);
        if (!swappable(mention) && mention->value == g_ascii_strtod(text, NULL))
            return TRUE;
    }
    return FALSE;
}

/* Two significant digits, or as many more as it takes to be unique. */
static char *stand_in(const PfShortened *shortened, const GArray *mentions, double value,
                      double scale)
{
    int decimals = MAX(0, 1 - (int)floor(log10(value * scale)));
    for (int extra = 0; extra < DBL_DIG; extra++) {
        g_autofree char *text = pf_decimal_format(value * scale, decimals + extra);
        if (!is_taken(shortened, mentions, text, value))
            return g_steal_pointer(&text);
    }
    return NULL;
}

PfShortened *pf_shortened_new(const char *prompt)
{
    g_autoptr(GArray) mentions = pf_mentions_find(prompt);
    double scale = g_regex_match_simple(LONG_DECIMAL, prompt, 0, 0) ? choose_scale(mentions) : 0;
    if (!scale || pf_mentions_general_unit(prompt))
        return NULL;
    g_autoptr(PfShortened) shortened = g_new0(PfShortened, 1);
    shortened->originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    gsize copied = 0;
    for (guint i = 0; i < mentions->len; i++) {
        const PfMention *mention = &g_array_index(mentions, PfMention, i);
        gsize length = swappable(mention);
        if (!length)
            continue;
        char *number = stand_in(shortened, mentions, mention->value, scale);
        if (!number)
            return NULL;
        g_string_append_len(text, prompt + copied, (gssize)(mention->offset - copied));
        g_string_append_printf(text, "%s%s", number, mention->text[length] ? " mm" : "");
        g_hash_table_insert(shortened->originals, number, g_strndup(mention->text, length));
        copied = mention->offset + strlen(mention->text);
    }
    shortened->prompt = g_strconcat(text->str, prompt + copied, NULL);
    return g_steal_pointer(&shortened);
}

void pf_shortened_free(PfShortened *shortened)
{
    g_hash_table_unref(shortened->originals);
    g_free(shortened->prompt);
    g_free(shortened);
}

static gboolean restore_number(const GMatchInfo *match, GString *result, gpointer originals)
{
    g_autofree char *number = g_match_info_fetch(match, 0);
    const char *original = g_hash_table_lookup(originals, number);
    g_string_append(result, original ? original : number);
    return FALSE;
}

PfPlan *pf_shortened_restore(const PfShortened *shortened, const PfPlan *plan, GError **error)
{
    /* Lengths, and the one plain number that is not a count: a scale step's factor. */
    g_autoptr(GRegex) numbers = g_regex_new("(?<![\\w.])[\\d.]+(?= mm\\b|\\n  scale )", 0, 0, NULL);
    g_autofree char *text = g_regex_replace_eval(numbers, plan->text, -1, 0, 0, restore_number,
                                                 shortened->originals, NULL);
    return pf_plan_parse(text, -1, error);
}
