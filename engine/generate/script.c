/* A sequence that the model reads and writes, and what it means so far. */
#include "engine/generate/script.h"

#include "engine/generate/menu.h"
#include "engine/plan/syntax.h"

PfScript *pf_script_new(const PfAlphabet *alphabet)
{
    PfScript *script = g_new0(PfScript, 1);
    *script = (PfScript){NULL, alphabet, .next = PF_NEXT_NOTHING, pf_grammar_new(NULL), .uses = 1};
    return script;
}

PfScript *pf_script_ref(PfScript *script)
{
    script->uses++;
    return script;
}

static void forget_part(PfScript *script)
{
    g_clear_pointer(&script->built, pf_plan_unref);
    g_clear_pointer(&script->part, pf_part_unref);
    g_clear_pointer(&script->scene, pf_scene_unref);
}

void pf_script_unref(PfScript *script)
{
    while (script && !--script->uses) {
        g_autofree PfScript *last = script;
        script = last->parent;
        pf_grammar_clear(&last->grammar);
        forget_part(last);
        for (int label = 0; label < PF_FIRST_WORD; label++)
            g_clear_pointer(&last->menus[label], pf_menu_free);
    }
}

static PfScript *child_new(PfScript *parent, PfSymbol symbol)
{
    PfScript *script = g_new(PfScript, 1);
    *script = (PfScript){pf_script_ref(parent),
                         parent->alphabet,
                         parent->length + 1,
                         symbol,
                         FALSE,
                         parent->next,
                         pf_grammar_copy(&parent->grammar),
                         parent->built ? pf_plan_ref(parent->built) : NULL,
                         parent->part ? pf_part_ref(parent->part) : NULL,
                         parent->scene ? pf_scene_ref(parent->scene) : NULL,
                         .uses = 1};
    return script;
}

PfScript *pf_script_give(PfScript *script, const GArray *tokens, PfPlan *base)
{
    PfScript *last = pf_script_ref(script);
    for (guint i = 0; i < tokens->len; i++) {
        g_autoptr(PfScript) parent = last;
        last = child_new(parent, g_array_index(tokens, gint32, i));
        last->given = TRUE;
    }
    pf_grammar_clear(&last->grammar);
    last->grammar = pf_grammar_new(base);
    last->next = PF_NEXT_TEXT;
    return last;
}

PfScript *pf_script_ask(PfScript *script, const char *prompt)
{
    g_autoptr(GArray) tokens = pf_tokenizer_encode(script->alphabet->tokenizer, prompt);
    g_array_prepend_vals(tokens, &script->alphabet->start, 1);
    g_array_append_vals(tokens, &script->alphabet->end, 1);
    return pf_script_give(script, tokens, script->grammar.settled);
}

static gboolean take_token(PfScript *script, gint32 token, gboolean strict)
{
    const PfAlphabet *alphabet = script->alphabet;
    if (token == alphabet->end) {
        script->next = PF_NEXT_NOTHING;
        return pf_grammar_at_end(&script->grammar);
    }
    return pf_tokenizer_is_text(alphabet->tokenizer, token) &&
           pf_grammar_write(&script->grammar, pf_tokenizer_bytes(alphabet->tokenizer, token),
                            !strict            ? PF_TEXT_ANY
                            : alphabet->labels ? PF_TEXT_PARAMETERS
                                               : PF_TEXT_COMMANDS);
}

/* Writes @word, and checks that the parser would read it, with @rest, as a slot within a range. A
 * parameter may have a keyword's name, and the plan must mean what the model chose. */
static gboolean take_word(PfScript *script, const char *word, const char *rest, PfSlot first,
                          PfSlot last)
{
    PfGrammar *grammar = &script->grammar;
    gboolean joined = g_str_has_suffix(grammar->line, "-");
    g_autofree char *text = g_strconcat(joined ? "" : " ", word, NULL);
    g_autofree char *line = g_strconcat(grammar->line, text, rest, NULL);
    PfSlot slot;
    return pf_syntax_takes(grammar->plan, line, &slot) && slot >= first && slot <= last &&
           pf_grammar_write(grammar, text, PF_TEXT_ANY);
}

static gboolean take_pointer(PfScript *script, int label, guint index)
{
    const PfMenu *menu = pf_script_menu(script->parent, label);
    if (index >= menu->items->len)
        return FALSE;
    const char *word = pf_menu_item(menu, index)->word;
    script->next =
        label == PF_LABEL_FACE || label == PF_LABEL_EDGES ? PF_NEXT_ENTITY : PF_NEXT_LABEL;
    switch (label) {
    case PF_LABEL_STEP:
        return take_word(script, word, "", PF_SLOT_STEP, PF_SLOT_STEP);
    case PF_LABEL_FACE:
        return take_word(script, word, ".top", PF_SLOT_FACE, PF_SLOT_FACE);
    case PF_LABEL_EDGES:
        return take_word(script, word, ".edges", PF_SLOT_EDGES, PF_SLOT_EDGES);
    case PF_LABEL_ENTITY:
        return pf_grammar_write(&script->grammar, ".", PF_TEXT_ANY) &&
               pf_grammar_write(&script->grammar, word, PF_TEXT_ANY);
    default:
        return take_word(script, word, "", PF_SLOT_SIZE, PF_SLOT_FACTOR);
    }
}

static gboolean take_label(PfScript *script, int label)
{
    if ((guint)label >= g_strv_length(script->alphabet->labels))
        return FALSE;
    PfGrammar *grammar = &script->grammar;
    const char *word = script->alphabet->labels[label];
    gboolean begun = !g_str_equal(grammar->line, " ");
    if (label == PF_LABEL_END) {
        script->next = PF_NEXT_TEXT;
        return pf_grammar_write(grammar, "\n", PF_TEXT_ANY) && !pf_grammar_open_step(grammar);
    }
    if (g_str_has_prefix(word, PF_COMMAND_MARK))
        return (!begun || pf_grammar_write(grammar, "\n ", PF_TEXT_ANY)) &&
               take_word(script, word + 1, "", PF_SLOT_LABEL, PF_SLOT_LABEL);
    if (!begun || label < PF_FIRST_WORD)
        return FALSE;
    if (g_str_equal(word, "-"))
        return pf_grammar_write(grammar, " -", PF_TEXT_ANY) &&
               pf_syntax_begins(grammar->plan, grammar->line + strspn(grammar->line, " "));
    return g_str_equal(word, "0") ? take_word(script, word, "", PF_SLOT_OFFSET, PF_SLOT_ANGLE)
                                  : take_word(script, word, "", PF_SLOT_LABEL, PF_SLOT_LABEL);
}

static gboolean take(PfScript *script, gboolean strict)
{
    int label = pf_symbol_label(script->symbol), index = pf_symbol_index(script->symbol);
    switch (script->next) {
    case PF_NEXT_TEXT:
        if (label != PF_LABEL_COMMANDS)
            return label == PF_LABEL_TEXT && take_token(script, index, strict);
        script->next = PF_NEXT_LABEL;
        return script->alphabet->labels && pf_grammar_open_step(&script->grammar) &&
               g_str_equal(script->grammar.line, " ");
    case PF_NEXT_LABEL:
        return label != PF_LABEL_ENTITY &&
               (pf_label_points(label) ? take_pointer(script, label, index)
                                       : take_label(script, label));
    case PF_NEXT_ENTITY:
        return label == PF_LABEL_ENTITY && take_pointer(script, label, index);
    default:
        return FALSE;
    }
}

PfScript *pf_script_append(PfScript *script, PfSymbol symbol, gboolean strict)
{
    g_autoptr(PfScript) child = child_new(script, symbol);
    return take(child, strict) ? g_steal_pointer(&child) : NULL;
}

PfPlan *pf_script_unbuilt(const PfScript *script)
{
    const PfGrammar *grammar = &script->grammar;
    /* Changed values are built together, since one alone may not fit. */
    gboolean due = script->next != PF_NEXT_TEXT ||
                   (script->parent && pf_grammar_open_step(&script->parent->grammar) &&
                    !pf_grammar_open_step(grammar));
    return due && grammar->settled != script->built && grammar->settled->steps->len
               ? grammar->settled
               : NULL;
}

gboolean pf_script_set_part(PfScript *script, PfPart *part, GCancellable *cancellable,
                            GError **error)
{
    PfScene *scene = script->alphabet->labels ? pf_scene_new(part, cancellable, error) : NULL;
    if (script->alphabet->labels && !scene)
        return FALSE;
    forget_part(script);
    script->built = pf_plan_ref(script->grammar.settled);
    script->part = pf_part_ref(part);
    script->scene = scene;
    return TRUE;
}

GArray *pf_script_symbols(const PfScript *script)
{
    GArray *symbols = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(PfSymbol)), script->length);
    for (; script->parent; script = script->parent)
        g_array_index(symbols, PfSymbol, script->length - 1) = script->symbol;
    return symbols;
}

PfChoice pf_script_choice(const PfScript *script)
{
    return script->next == PF_NEXT_TEXT ? pf_grammar_choice(&script->grammar) : PF_CHOICE_GEOMETRY;
}
