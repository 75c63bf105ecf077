/* What the model reads and writes: the backbone's tokens, and the labels of commands. */
#pragma once

#include "engine/nn/tokenizer.h"

/* Labels that are no word of a command. The words follow them. */
typedef enum {
    PF_LABEL_TEXT,     /* a token of the backbone */
    PF_LABEL_COMMANDS, /* the control token: the step's plan is over, and its commands begin */
    PF_LABEL_END,      /* of the step */
    /* These point into a menu: at a parameter, */
    PF_LABEL_COUNT,
    PF_LABEL_LENGTH,
    PF_LABEL_ANGLE,
    /* at a step, by itself or as the owner of a face or of edges, */
    PF_LABEL_STEP,
    PF_LABEL_FACE,
    PF_LABEL_EDGES,
    /* and then at that face or those edges. */
    PF_LABEL_ENTITY,
    PF_FIRST_WORD,
} PfLabel;

/* A word that begins a command has a label of its own, with this before it. */
#define PF_COMMAND_MARK ":"

/* A label, with the token or the place in the menu. A token's symbol is its id. */
typedef gint32 PfSymbol;
#define PF_SYMBOL_SHIFT 20

static inline PfSymbol pf_symbol(int label, int index)
{
    return label << PF_SYMBOL_SHIFT | index;
}

static inline int pf_symbol_label(PfSymbol symbol)
{
    return symbol >> PF_SYMBOL_SHIFT;
}

static inline int pf_symbol_index(PfSymbol symbol)
{
    return symbol & ((1 << PF_SYMBOL_SHIFT) - 1);
}

static inline gboolean pf_label_points(int label)
{
    return label >= PF_LABEL_COUNT && label <= PF_LABEL_ENTITY;
}

typedef struct {
    PfTokenizer *tokenizer;
    gint32 start, end; /* the tokens before and after a prompt; @end also ends the reply */
    GStrv labels;      /* NULL if commands are written as text */
} PfAlphabet;

/* Reads the tokenizer in @folder, and leaves the labels NULL. */
gboolean pf_alphabet_load(PfAlphabet *alphabet, const char *folder, GError **error);
void pf_alphabet_clear(PfAlphabet *alphabet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfAlphabet, pf_alphabet_clear)

/* Returns the labels of today's language. A trained model keeps its own list. */
GStrv pf_labels_new(void);
/* Returns -1 if there is no such label. */
int pf_alphabet_label(const PfAlphabet *alphabet, const char *name);
