/* The operations' signatures, compiled into one automaton over words. */
#include "engine/plan/signature.h"

/* A piece of a signature: the words that may begin and end it. */
typedef struct {
    GPtrArray *first, *last;
    gboolean optional;
} Piece;

typedef struct {
    const PfOperation *operation;
    const char *at;
} Reader;

static Piece read_choices(Reader *reader);

static Piece piece_new(gboolean optional)
{
    return (Piece){g_ptr_array_new(), g_ptr_array_new(), optional};
}

static void piece_clear(Piece *piece)
{
    g_ptr_array_unref(piece->first);
    g_ptr_array_unref(piece->last);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Piece, piece_clear)

static void connect_nodes(GPtrArray *from, GPtrArray *to)
{
    for (guint i = 0; i < from->len; i++)
        g_ptr_array_extend(((PfNode *)from->pdata[i])->next, to, NULL, NULL);
}

static Piece read_word(Reader *reader)
{
    static const char *const slots[] = {
        [PF_SLOT_SIZE] = "<size>",   [PF_SLOT_OFFSET] = "<offset>", [PF_SLOT_ANGLE] = "<angle>",
        [PF_SLOT_COUNT] = "<count>", [PF_SLOT_FACTOR] = "<factor>", [PF_SLOT_STEP] = "<step>",
        [PF_SLOT_FACE] = "<face>",   [PF_SLOT_EDGES] = "<edges>",
    };
    PfNode *node = g_new0(PfNode, 1);
    node->yields = *reader->at == '~';
    reader->at += node->yields;
    gsize length = strcspn(reader->at, " ()[]{}|");
    node->operation = reader->operation;
    node->label = g_strndup(reader->at, length);
    node->next = g_ptr_array_new();
    reader->at += length;
    for (PfSlot slot = PF_SLOT_SIZE; slot < G_N_ELEMENTS(slots); slot++)
        if (g_str_equal(node->label, slots[slot]))
            node->slot = slot;
    g_assert((node->slot == PF_SLOT_LABEL) == (node->label[0] != '<'));

    Piece piece = piece_new(FALSE);
    g_ptr_array_add(piece.first, node);
    g_ptr_array_add(piece.last, node);
    return piece;
}

static Piece read_group(Reader *reader)
{
    char bracket = *reader->at++;
    Piece piece = read_choices(reader);
    g_assert(*reader->at);
    reader->at++;
    piece.optional |= bracket != '(';
    if (bracket == '{')
        connect_nodes(piece.last, piece.first);
    return piece;
}

static Piece read_sequence(Reader *reader)
{
    Piece sequence = piece_new(TRUE);
    for (;;) {
        reader->at += strspn(reader->at, " ");
        if (!*reader->at || strchr(")]}|", *reader->at))
            return sequence;
        g_auto(Piece) item = strchr("([{", *reader->at) ? read_group(reader) : read_word(reader);
        connect_nodes(sequence.last, item.first);
        if (sequence.optional)
            g_ptr_array_extend(sequence.first, item.first, NULL, NULL);
        if (!item.optional)
            g_ptr_array_set_size(sequence.last, 0);
        g_ptr_array_extend(sequence.last, item.last, NULL, NULL);
        sequence.optional &= item.optional;
    }
}

static Piece read_choices(Reader *reader)
{
    Piece choices = read_sequence(reader);
    while (*reader->at == '|') {
        reader->at++;
        g_auto(Piece) choice = read_sequence(reader);
        g_ptr_array_extend(choices.first, choice.first, NULL, NULL);
        g_ptr_array_extend(choices.last, choice.last, NULL, NULL);
        choices.optional |= choice.optional;
    }
    return choices;
}

static gpointer compile(gpointer unused)
{
    GPtrArray *starts = g_ptr_array_new();
    for (const PfOperation *operation = pf_operations; operation->name; operation++) {
        gboolean drawn = operation->role == PF_ROLE_SHAPE || operation->role == PF_ROLE_PATH_START;
        g_autofree char *text = g_strdup_printf("%s %s (%s)", drawn ? "[minus]" : "",
                                                operation->name, operation->signature);
        Reader reader = {operation, text};
        g_auto(Piece) whole = read_choices(&reader);
        g_ptr_array_extend(starts, whole.first, NULL, NULL);
        for (guint i = 0; i < whole.last->len; i++)
            ((PfNode *)whole.last->pdata[i])->last = TRUE;
    }
    return starts;
}

const GPtrArray *pf_signature_starts(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile, NULL);
}
