/* Compares what each name chose before and after an edit. */
#include "engine/build/rivals.h"

#include "engine/plan/command.h"

#define ADVICE "; check the part, or name the one that you mean."
/* Of a long list, such as a pattern's edges, so many are followed across the edit. */
#define MOST_FOLLOWED 200

/* The candidates of one name. */
typedef struct {
    const PfCandidate *at;
    gsize length;
} Field;

static int compare_names(const PfCandidate *a, const PfCandidate *b)
{
    return a->step != b->step         ? (int)a->step - (int)b->step
           : a->command != b->command ? (int)a->command - (int)b->command
                                      : (int)a->argument - (int)b->argument;
}

static Field take_field(Field *rest)
{
    Field field = {rest->at};
    while (field.length < rest->length && compare_names(field.at, field.at + field.length) == 0)
        field.length++;
    *rest = (Field){rest->at + field.length, rest->length - field.length};
    return field;
}

/* The kernel lists the same topology in the same order. */
static gboolean chose_alike(Field before, Field after)
{
    for (gsize i = 0; i < before.length && before.length == after.length; i++)
        if (before.at[i].kind != after.at[i].kind || before.at[i].chosen != after.at[i].chosen)
            return FALSE;
    return before.length == after.length;
}

static const PfCandidate *find_nearest(Field field, const PfCandidate *to)
{
    const PfCandidate *nearest = NULL;
    double least = INFINITY;
    for (const PfCandidate *other = field.at; other < field.at + field.length; other++) {
        double distance = pf_vec_length(pf_vec_sub(other->box.min, to->box.min)) +
                          pf_vec_length(pf_vec_sub(other->box.max, to->box.max));
        /* Between two in one place, the benefit of the doubt. */
        distance += other->chosen == to->chosen ? 0 : PF_TOLERANCE;
        if (other->kind == to->kind && distance < least) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

/* Whether something that was chosen in @one is still there in @other, but passed over. Two
 * candidates are the same thing if each is the other's nearest. */
static gboolean is_passed_over(Field one, Field other)
{
    gsize n_chosen = 0, seen = 0;
    for (gsize i = 0; i < one.length; i++)
        n_chosen += one.at[i].chosen;
    for (const PfCandidate *own = one.at; own < one.at + one.length; own++) {
        if (!own->chosen || seen++ % (n_chosen / MOST_FOLLOWED + 1))
            continue;
        const PfCandidate *twin = find_nearest(other, own);
        if (twin && !twin->chosen && find_nearest(one, twin)->chosen)
            return TRUE;
    }
    return FALSE;
}

/* The same shapes make more or fewer pieces, so a sketch on them is repeated differently. */
static gboolean pieces_differ(Field before, Field after)
{
    const PfCandidate *a = before.at + before.length - 1, *b = after.at + after.length - 1;
    return a->kind == PF_CANDIDATE_PIECES && b->kind == PF_CANDIDATE_PIECES &&
           a->box.min.y == b->box.min.y && a->box.min.x != b->box.min.x;
}

static gboolean has_moved(Field before, Field after)
{
    return pieces_differ(before, after) ||
           (!chose_alike(before, after) &&
            (is_passed_over(before, after) || is_passed_over(after, before)));
}

static void add_doubt(const PfPlan *plan, const PfCandidate *where, GStrvBuilder *doubts)
{
    const PfStep *step = plan->steps->pdata[where->step];
    const PfCommand *command = step->commands->pdata[where->command];
    const PfArgument *name = &g_array_index(command->arguments, PfArgument, where->argument);
    g_autofree char *doubt =
        g_strdup_printf("Step %s: since the edit, %s is not the same %s" ADVICE, step->name,
                        name->word, name->slot == PF_SLOT_FACE ? "face" : "edge or edges");
    g_strv_builder_add(doubts, doubt);
}

static Field read_candidates(GBytes *bytes)
{
    return (Field){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes) / sizeof(PfCandidate)};
}

void pf_rivals_compare(const PfPlan *plan, GBytes *before, GBytes *after, GStrvBuilder *doubts)
{
    Field old = read_candidates(before), new = read_candidates(after);
    while (old.length && new.length) {
        int order = compare_names(old.at, new.at);
        Field was = order <= 0 ? take_field(&old) : (Field){0};
        Field is = order >= 0 ? take_field(&new) : (Field){0};
        if (order == 0 && has_moved(was, is))
            add_doubt(plan, is.at, doubts);
    }
}

gboolean pf_rivals_gave(const char *doubt)
{
    return g_str_has_suffix(doubt, ADVICE);
}
