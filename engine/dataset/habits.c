/* The habits and slips of whoever types a prompt. */
#include "engine/dataset/habits.h"

#include "engine/plan/number.h"

#define MOST_SPELLED 150

static void replace(char **text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *old = *text;
    *text = g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
}

static gboolean has(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

/* Replaces one match, chosen at random. */
static void replace_one(char **text, const char *pattern, const char *replacement, GRand *rand)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *chosen = NULL;
    int start = 0, end = 0, seen = 0;
    for (g_regex_match(regex, *text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        if (g_rand_int_range(rand, 0, ++seen))
            continue;
        g_free(chosen);
        chosen = g_match_info_expand_references(match, replacement, NULL);
        g_match_info_fetch_pos(match, 0, &start, &end);
    }
    g_autofree char *old = *text;
    *text = g_strdup_printf("%.*s%s%s", start, old, chosen ? chosen : "", old + end);
}

static void tidy(char **text)
{
    replace(text, "\\b(First|To begin|To start), (?=(begin|start|first|what|I) )", "^");
    replace(text, "\\^ *([a-z](?! ?=))?", "\\U\\1");
    replace(text, "(?<=\\S) +(?= |[,.;](?!\\d))", "");
    replace(text, "(?<!\\.)\\.\\.(?!\\.)", ".");
    replace(text, "(?<=[?!])\\.", "");
    replace(text,
            "\\b([Aa]) (?=8|1[18](?!\\d)|a(?!nd\\b)|[ei]|o(?!ne)|u[nps](?!i)|[MR]\\d|[LIH][- ])",
            "\\1n ");
    replace(text, "\\b([Aa])n (?=[0-79](?<!1)|1[0-79]|1\\D)", "\\1 ");
}

static void append_in_words(GString *out, int number, GRand *rand)
{
    if (number >= 100) {
        g_string_append(out, number > 100 ? "one hundred and " : "one hundred");
        number -= 100;
    }
    if (number > PF_CONSECUTIVE_WORDS) {
        g_string_append(out, pf_number_words[PF_CONSECUTIVE_WORDS + number / 10 - 3]);
        number %= 10;
        g_string_append(out, !number ? "" : pf_chance(rand, 0.7) ? "-" : " ");
    }
    if (number)
        g_string_append(out, pf_number_words[number - 1]);
}

static gboolean spell_match(const GMatchInfo *match, GString *out, gpointer rand)
{
    g_autofree char *digits = g_match_info_fetch(match, 0);
    double value = g_ascii_strtod(digits, NULL);
    if (value > MOST_SPELLED) {
        g_string_append(out, digits);
        return FALSE;
    }
    append_in_words(out, (int)value, rand);
    g_string_append(out, strchr(digits, '.') ? " and a half" : "");
    return FALSE;
}

/* As dictated, which nobody does to shorthand, coordinates or two numbers side by side. */
static void spell_sizes(char **text, GRand *rand)
{
    if (has(*text, "NEMA|[Ø⌀ø=(\n/↧]|\\b[RCXYZ]\\d|\\d(x|×)|\\d \\d|-\\d|\\d\\.(?!5\\b)\\d") ||
        has(*text, "(?i)(ty|one|two|three|four|five|six|seven|eight|nine|ten|teen|twelve) \\d"))
        return;
    replace(text, "(\\d) ?mm\\b", PF_ANY(rand, const char *, "\\1 millimetres", "\\1 mm"));
    replace(text, "(\\d) ?cm\\b", "\\1 centimetres");
    replace(text, "(\\d)(\"|in\\b)", "\\1 inches");
    replace(text, "(\\d)°", "\\1 degrees");
    replace(text, " (x|×) (?=\\d)", " by ");
    g_autoptr(GRegex) number =
        g_regex_new("(?<!\\S)[1-9]\\d{0,2}(\\.5)?(?=[ ,;]|\\.?$|\\. )", 0, 0, NULL);
    g_autofree char *old = *text;
    *text = g_regex_replace_eval(number, old, -1, 0, 0, spell_match, rand, NULL);
    tidy(text);
}

static void add_tolerance(char **text, GRand *rand)
{
    replace_one(text, "(?<![\\w./])(\\d+(?:\\.\\d+)?)( ?mm)(?=[ ,.]|$)(?! [x×])",
                PF_ANY(rand, const char *, "\\1 ±0.1\\2", "\\0 ±0.05", "\\1±0.2\\2", "\\0 +/-0.1",
                       "\\0 (±0.02)", "\\0 +0.1/-0", "\\1 +0/-0.05\\2", "\\0 ± 0.5 mm",
                       "\\0 +/- 0.25", "\\0 (+0.2/-0.0)", "\\0 nominal"),
                rand);
    replace_one(text, "(?<=\\d)\"(?=[ ,.]|$)(?! [x×])",
                PF_ANY(rand, const char *, "\" ±.005", "\" +/-.010", "\" +.002/-.000"), rand);
}

static void add_fit(char **text, GRand *rand)
{
    replace_one(text, "(Ø ?\\d+( ?mm)?|(?<![\\w.])\\d+ ?mm)(?= (hole|bore|thru|through)\\b)",
                PF_ANY(rand, const char *, "\\0 H7", "\\0 H7", "\\0 H8", "\\0H7", "\\0 H11"), rand);
    replace_one(text, "Ø ?\\d+( ?mm)?(?= (x \\d|shaft|pin|spigot|journal|boss))",
                PF_ANY(rand, const char *, "\\0 h6", "\\0 g6", "\\0 h9", "\\0 k6", "\\0 f7"), rand);
}

static void vary_symbols(char **text, GRand *rand)
{
    if (pf_chance(rand, 0.14))
        replace(text, "(\\d|\\dmm|\\d mm|\") ?[x×] ?(?=[\\d.]++(?![°/]| ?deg))(?<!M\\dx|M\\d\\dx)",
                PF_ANY(rand, const char *, "\\1 × ", "\\1×", "\\1*", "\\1 * ", "\\1 X ", "\\1x"));
    if (pf_chance(rand, 0.3))
        replace(text, "(?<![^\\s(])Ø ?(?=[\\d.])",
                PF_ANY(rand, const char *, "⌀", "⌀", "ø", "ø", "Ø ", "dia ", "dia. ", "DIA ", "φ",
                       "∅", "D", "diam "));
    if (pf_chance(rand, 0.05))
        replace(text, "(?<=\\d |mm )diameter\\b", PF_ANY(rand, const char *, "dia", "diam", "Ø"));
    if (pf_chance(rand, 0.1))
        replace(text, "(?<![\\d.,(])(\\d+)-(\\d+/\\d)", "\\1 \\2");
    if (pf_chance(rand, 0.25))
        replace(text, "(?<![\\d.])0(\\.\\d+\")", "\\1");
    if (pf_chance(rand, 0.08))
        replace(text, "(?<=\\d)\"", PF_ANY(rand, const char *, "”", "''", "″"));
}

/* Not where commas also part numbers, nor where one could be read as marking thousands. */
static void use_decimal_commas(char **text)
{
    if (!has(*text, "\\d,-?\\d|\\([^)]*\\d( ?mm)?, -?\\d|[1-9]\\.\\d{3}\\b"))
        replace(text, "(?<=\\d)\\.(?=\\d)", ",");
}

/* One slip, in a word long enough to stay readable, and never in a number. */
static void mistype(char **text, GRand *rand)
{
    static const char *const slips[][2] = {
        {"(?<=[a-z]{3})([a-z])([a-z])(?=[a-z])", "\\2\\1"},
        {"(?<=[a-z]{2})([a-z])([a-z])(?=[a-z]{2})", "\\2\\1"},
        {"(?<=[a-z]{3})[a-z](?=[a-z]{2})", ""},
        {"(?<=[a-z]{2})[a-z](?=[a-z]{2})", "\\0\\0"},
        {"(?<=[a-z]{2})([a-z])\\1", "\\1"},
        {"(?<=[a-z]{3})e(?=[a-z]{2})", "w"},
        {"(?<=[a-z]{2})i(?=[a-z]{3})", "o"},
        {"(?<=[a-z]{3})n(?=[a-z]{2})", "m"},
        {"(?<=[a-z]{3}) (?=[a-z]{3}|\\d)", ""},
        {"(?<=[a-z]), (?=[a-z])", ","},
        {" ", "  "},
        {"(?<=leng|wid|dep)th\\b", "ht"},
        {"(?<=[Hh])eight", "ieght"},
        {"(?<=[Dd]iamet)er|(?<=[Cc]ylind)er", "re"},
        {"(?<=[Cc]ham)fer", "pher"},
        {"\\bhole", "whole"},
        {"\\bthe\\b", "teh"},
        {"\\bthrough\\b", "trough"},
    };
    const char *const *slip = slips[g_rand_int_range(rand, 0, G_N_ELEMENTS(slips))];
    replace_one(text, slip[0], slip[1], rand);
}

char *pf_prompt_finish(const char *draft, const PfStyle *style, GRand *rand)
{
    char *text = g_strdup(draft);
    tidy(&text);
    gboolean spelled = !style->digits && pf_chance(rand, 0.06);
    if (spelled)
        spell_sizes(&text, rand);
    if (!style->digits && pf_chance(rand, 0.03))
        add_tolerance(&text, rand);
    if (!style->digits && pf_chance(rand, 0.07))
        add_fit(&text, rand);
    vary_symbols(&text, rand);
    if (style->commas)
        use_decimal_commas(&text);
    if (pf_chance(rand, 0.5)) {
        replace(&text, "([Cc]ent|met)red\\b", "\\1ered");
        replace(&text, "([Cc]ent|met)re", "\\1er");
    }
    if (pf_chance(rand, 0.1))
        replace(&text, "\\.$", "");
    for (gboolean slips = !spelled && pf_chance(rand, 0.08); slips; slips = pf_chance(rand, 0.45))
        mistype(&text, rand);
    double luck = g_rand_double(rand);
    if (luck < 0.09) {
        g_autofree char *old = text;
        text = luck < 0.02 ? g_ascii_strup(old, -1) : g_ascii_strdown(old, -1);
    }
    return g_strstrip(text);
}
