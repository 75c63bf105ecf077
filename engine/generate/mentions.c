/* Finds the numbers in a prompt. This only checks the model's work; it never writes a plan. */
#include "engine/generate/mentions.h"

/* How much of the text before a number can say something about it, in bytes. */
#define CONTEXT 60
/* Beside a material, 304 or 6061 is its grade, but 20 is a size. */
#define LOWEST_GRADE 300
#define LOWEST_STEEL 200 /* S235 */
/* "Ø20 H7" is a fit, and "Ø20 H30" a height. */
#define FINEST_FIT 5
#define COARSEST_FIT 8
#define MOST_COUNTED 100000

typedef struct {
    const char *pattern;
    GRegex *regex;
} Pattern;

static gboolean matches(Pattern *pattern, const char *text, gsize *length)
{
    if (g_once_init_enter(&pattern->regex))
        g_once_init_leave(&pattern->regex,
                          g_regex_new(pattern->pattern,
                                      G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0,
                                      NULL));
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    gboolean found = g_regex_match(pattern->regex, text, 0, &match) &&
                     g_match_info_fetch_pos(match, 0, NULL, &end);
    if (length)
        *length = end;
    return found;
}

static gsize read_unit(const char *at, const PfUnit **unit)
{
    static struct {
        const char *name;
        Pattern spelling;
    } units[] = {
        {"mm", {"^[ -]?(mm|millimet(er|re)s?|units?)(?![a-wyz])"}},
        {"cm", {"^[ -]?(cm|centimet(er|re)s?)(?![a-wyz])"}},
        {"m", {"^[ -]?(m|met(er|re)s?)(?![a-wyz0-9])"}},
        {"in", {"^( ?(\"|”|″|'')|[ -]?(inch(es)?|in)(?![a-wyz]))"}},
        {"ft", {"^( ?(′|')(?!s)|[ -]?(ft|feet|foot)\\b)"}},
        {"deg", {"^[ -]?(°|º|deg(ree)?s?\\b)"}},
    };
    gsize length;
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (matches(&units[i].spelling, at, &length) && pf_unit_read(units[i].name, unit))
            return length;
    return 0;
}

static gsize read_word(const char *at, double *value)
{
    gsize length = pf_name_length(at);
    for (int i = 0; pf_number_words[i]; i++) {
        if (strlen(pf_number_words[i]) == length &&
            g_ascii_strncasecmp(at, pf_number_words[i], length) == 0) {
            *value = i < PF_CONSECUTIVE_WORDS ? i + 1 : (i - 17) * 10;
            return length;
        }
    }
    return 0;
}

static gsize read_tens(const char *at, double *value)
{
    gsize length = read_word(at, value);
    double ones = 0;
    gsize more = length && *value >= 20 && (at[length] == '-' || at[length] == ' ')
                     ? read_word(at + length + 1, &ones)
                     : 0;
    if (!more || ones > 9)
        return length;
    *value += ones;
    return length + 1 + more;
}

static gsize read_words(const char *at, double *value)
{
    static Pattern hundred = {"^ hundred\\b"}, joint = {"^( and)? "}, half = {"^ and a half\\b"};
    gsize length = read_tens(at, value), more;
    if (length && matches(&hundred, at + length, &more)) {
        double rest = 0;
        length += more;
        gsize tens = matches(&joint, at + length, &more) ? read_tens(at + length + more, &rest) : 0;
        length += tens ? more + tens : 0;
        *value = *value * 100 + rest;
    }
    if (length && matches(&half, at + length, &more)) {
        length += more;
        *value += 0.5;
    }
    return length;
}

static gsize read_digits(const char *at, const char *before, PfMention *mention)
{
    static Pattern comma = {"^\\d+,\\d+(?![.,]?\\d)"}, in_point = {"[(,]-?$"};
    gsize length;
    if (matches(&comma, at, &length) && !matches(&in_point, before, NULL)) {
        g_autofree char *digits = g_strdelimit(g_strndup(at, length), ",", '.');
        pf_decimal_read(digits, &mention->value);
        mention->other = mention->value * (strlen(strchr(digits, '.')) == 4 ? 1000 : 1);
        return length;
    }
    length = pf_fraction_read(at, &mention->value);
    length = length ? length : pf_decimal_read(at, &mention->value);
    mention->other = mention->value;
    return length;
}

#define MATERIAL "(steel|stainless|alumini?um|alloy|ss|s/s)"

/* Grades that people give with no word for their material, and a rubber's hardness. */
static gboolean is_bare_grade(const char *before, double value, const char *after)
{
    static const int alloys[] = {1018, 1045, 2024, 4130, 4140, 4340,
                                 5052, 5083, 6061, 6063, 6082, 7075};
    static Pattern closed = {"^( ?([,;:)]|\\.(?!\\d))|$)"},
                   sized = {"(x|×|by|=|Ø|\\b(to|is|of|length)) ?$"};
    static Pattern oil = {"\\bo$"}, structural = {"\\ba$"},
                   rubber = {"\\b(viton|nitrile|nbr|epdm|fkm|buna(-n)?) ?$"};
    gboolean is_alloy = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(alloys); i++)
        is_alloy |= value == alloys[i] && !matches(&sized, before, NULL);
    return (value == 1 && matches(&oil, before, NULL)) ||
           (value == 36 && matches(&structural, before, NULL)) ||
           ((is_alloy || matches(&rubber, before, NULL)) && matches(&closed, after, NULL));
}

/* Whether a number with no unit names something: an item of a list, a quantity, "3D" or a grade. */
static gboolean is_label(const char *before, double value, const char *after)
{
    static Pattern list_start = {"(^|\\n|\\b(step|op|point|port|item)) *$"},
                   list_end = {"^([.):] | is \\()"};
    static Pattern named_before = {
        "(\\b(qty|quantity|sae|aisi|grade|shore|iso|din|nema)[.: ]*|\\d-t|#|[a-z_] ?/ ?)$"};
    static Pattern named_after = {
        "^((st|nd|rd|th)\\b|-t\\d| ?= ?\\(| ?(pcs|pieces|of (them|these))\\b| off([.,]|$))"};
    static Pattern material_before = {"\\b" MATERIAL " $"},
                   material_after = {"^l? " MATERIAL "\\b"};
    static Pattern grade = {"\\b(en|pn|fr|pa|js)$"}, steel = {"\\bs$"};
    static Pattern fit = {"(Ø|⌀|dia\\.? ?|bore |[io]d )[\\d.]+ ?(mm)? ?[efghknp]$"};
    static Pattern times = {"^ ?(x|×|by)"}, dimensions = {"^-?d\\b"};
    gboolean by_material =
        matches(&material_before, before, NULL) || matches(&material_after, after, NULL);
    return (matches(&list_start, before, NULL) && matches(&list_end, after, NULL)) ||
           matches(&named_before, before, NULL) || matches(&named_after, after, NULL) ||
           ((value == 2 || value == 3) && matches(&dimensions, after, NULL)) ||
           matches(&grade, before, NULL) || is_bare_grade(before, value, after) ||
           (value > LOWEST_STEEL && matches(&steel, before, NULL)) ||
           (value >= FINEST_FIT && value <= COARSEST_FIT && matches(&fit, before, NULL)) ||
           (by_material && value >= LOWEST_GRADE && !matches(&times, after, NULL));
}

/* Whether a number, with or without a unit, is about something other than the shape. */
static gboolean is_remark(const char *before, const char *after)
{
    /* A tolerance follows its size, unlike "(±22, ±22)". */
    static Pattern tolerance = {
        "((\\d|mm|\"|\\bin|inch|°|tol[a-z]*[.:]?|\\bhold|within|\\ball|sizes|\\bto) ?(±|\\+/?-)|"
        "\\+[\\d.]+ ?/ ?-) ?$"};
    static Pattern upper = {"^ ?/ ?-[\\d.]"}, plus = {"\\+$"};
    static Pattern lead = {
        "(\\$|£|€|\\b(ra|rz|ral|rev|revision|version|series|mk|type|class|tolerance( of| is)?|hrc|"
        "durometer|flatness|drawing|dwg|job|ticket|(part|item|serial) (number|no)|p/n|batch of)"
        "[.:]?( [a-z]*\\d*-)?) ?$"};
    static Pattern trail = {
        "^ ?(% "
        "infill|µ|°[cf]\\b|-axis|o.clock|(kg|g|lbs?|oz|kn|nm|mpa|psi|rpm|v|kw|amps?|hz|khz|hrc|hb|"
        "ml|lit(re|er)s?|microns?|"
        "days?|weeks?|hours?|minutes?|years?|euros?|dollars?|copies|layers?|perimeters|grit|shore)"
        "\\b(?![- ](groove|notch|slot|belt|block))|nozzle\\b(?!,| with))"};
    return matches(&tolerance, before, NULL) || matches(&lead, before, NULL) ||
           (matches(&plus, before, NULL) && matches(&upper, after, NULL)) ||
           matches(&trail, after, NULL);
}

static void read_context(const char *before, const char *after, PfMention *mention)
{
    static Pattern restating = {
        "(\\([^)]*|\\b(so(?! that)|giving|gives|leaving|leaves|making|i\\.e\\.|"
        "that is|which|hence|therefore|thus|spans?)\\b[^.;]*)$"};
    static Pattern coordinate = {"(\\b[xyz] ?= ?|\\bto |\\([-\\d., ]*)(-|\\+|±)?$"};
    static Pattern alone = {"(^|[\\s(])$"}, screw = {"\\bm$"};
    static Pattern counted = {
        "^( ?(x|×)( |Ø|[a-z])|\\)| "
        "(?!(thick|thk|deep|wide|long|high|tall|from|in|units|dia|mm|x|by|radius)\\b)\\S)"};
    mention->restates = matches(&restating, before, NULL);
    mention->is_screw = matches(&screw, before, NULL);
    mention->is_coordinate = matches(&coordinate, before, NULL);
    mention->counts = !mention->unit && mention->value > 1 && mention->value <= MOST_COUNTED &&
                      mention->value == (int)mention->value && matches(&alone, before, NULL) &&
                      matches(&counted, after, NULL);
}

/* Reads the number at @at, if there is one, and returns the bytes up to its unit's end. */
static gsize read_mention(const char *prompt, const char *at, PfMention *mention)
{
    static Pattern feet = {"^ (feet|foot)\\b(?! (long|wide|tall|high|by|x|in))"};
    static Pattern preposition = {"^ in [a-z0-9+-]"}, fraction_word = {"^\\d/\\d+(st|nd|rd|th)"};
    static Pattern features = {
        "^( "
        "(?!(and|with|of|on|at|to|from|by|for|get|gets|have|has|are|coaxial)\\b)\\S*[^\\s,;:.]){0,"
        "4}? "
        "(holes|slots|legs|posts|pins|bosses|notches|pockets|ribs|fins|standoffs)\\b"};
    gboolean in_words = g_ascii_isalpha(*at);
    if (!in_words && !g_ascii_isdigit(at[*at == '.']))
        return 0;
    const char *start = at - MIN(at - prompt, CONTEXT);
    g_autofree char *before = g_strndup(start, at - start);
    *mention = (PfMention){.offset = at - prompt};
    gsize length = in_words ? read_words(at, &mention->value) : read_digits(at, before, mention);
    if (!length)
        return 0;
    const char *after = at + length;
    mention->other = in_words ? mention->value : mention->other;
    gsize unit_length = read_unit(after, &mention->unit);
    mention->unit_unsure =
        matches(&preposition, after, NULL) || (in_words && matches(&feet, after, NULL));
    gboolean has_unit = mention->unit && !mention->unit_unsure;
    mention->is_size = mention->value != 0 && !matches(&fraction_word, at, NULL) &&
                       (has_unit || (!in_words && !is_label(before, mention->value, after)));
    mention->is_size &= !is_remark(before, after + (has_unit ? unit_length : 0));
    read_context(before, after, mention);
    gsize phrase = 0;
    mention->counts_features = in_words && mention->counts && matches(&features, after, &phrase);
    length += has_unit ? unit_length : 0;
    mention->text = g_strndup(at, length + phrase);
    return length;
}

const PfUnit *pf_mentions_general_unit(const char *prompt)
{
    static Pattern inches = {"(^|[.,;:(\\n] ?|\\b(in|are|all) )(inches|imperial)\\b"},
                   centimetres = {"(^|[.,;:(\\n] ?|\\b(in|are|all) )(cm|centimet(er|re)s)\\b"};
    const char *name = matches(&inches, prompt, NULL)        ? "in"
                       : matches(&centimetres, prompt, NULL) ? "cm"
                                                             : NULL;
    const PfUnit *unit = NULL;
    return name && pf_unit_read(name, &unit) ? unit : NULL;
}

static void mention_clear(gpointer data)
{
    g_free(((PfMention *)data)->text);
}

GArray *pf_mentions_find(const char *prompt)
{
    static Pattern times = {"^ ?(x|×|by) ?$"};
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(PfMention));
    g_array_set_clear_func(mentions, mention_clear);
    const char *last_end = prompt;
    guint run = 0; /* the first of the numbers with no unit in "2 x 3 x 4 in" */
    for (const char *at = prompt; *at;) {
        PfMention mention;
        gsize length = read_mention(prompt, at, &mention);
        if (!length) {
            at += MAX(strspn(at, G_CSET_a_2_z G_CSET_A_2_Z), 1);
            continue;
        }
        g_autofree char *between = g_strndup(last_end, at - last_end);
        if (!matches(&times, between, NULL))
            run = mentions->len;
        for (; mention.unit && run < mentions->len; run++) {
            PfMention *earlier = &g_array_index(mentions, PfMention, run);
            if (!earlier->unit && mention.unit->type == PF_TYPE_LENGTH && !mention.unit_unsure)
                earlier->unit = mention.unit;
        }
        g_array_append_val(mentions, mention);
        last_end = at += length;
    }
    return mentions;
}
