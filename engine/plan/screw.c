/* The formulas that look up a screw's sizes, and the ways that people name a thread. */
#include "engine/plan/screw.h"

#include "engine/plan/number.h"

typedef enum {
    CLEARANCE,
    TAP,
    THREAD,
    COUNTERBORE,
    COUNTERBORE_DEPTH,
    COUNTERSINK,
} Function;

const char *const pf_screw_functions[] = {
    "clearance", "tap", "thread", "counterbore", "counterbore_depth", "countersink", NULL};

/* One way to write a thread, as tidy() leaves it. */
typedef struct {
    const PfScrew *screw;
    const PfThread *thread;
    gboolean has_pitch;
    PfScrewSize fit;
} Spelling;

/* Takes @name. */
static void add_spelling(GHashTable *spellings, char *name, Spelling spelling)
{
    static const char *const fits[] = {",CLOSE", ",NORMAL", ",LOOSE"};
    for (spelling.fit = 0; spelling.fit < G_N_ELEMENTS(fits); spelling.fit++)
        g_hash_table_insert(spellings, g_strconcat(name, fits[spelling.fit], NULL),
                            g_memdup2(&spelling, sizeof spelling));
    spelling.fit = PF_SCREW_NORMAL;
    g_hash_table_insert(spellings, name, g_memdup2(&spelling, sizeof spelling));
}

static void add_thread(GHashTable *spellings, const PfScrew *screw, const PfThread *thread)
{
    g_autofree char *pitch = pf_decimal_format(thread->pitch, 2);
    Spelling with = {screw, thread, TRUE}, without = {screw, thread};
    if (thread == screw->threads || !screw->threads[0].pitch)
        add_spelling(spellings, g_strdup(screw->name), without);
    if (pf_screw_is_metric(screw)) {
        add_spelling(spellings, g_strconcat(screw->name, "X", pitch, NULL), with);
        return;
    }
    const char *series = thread == screw->threads ? "UNC" : "UNF";
    add_spelling(spellings, g_strconcat(screw->name, series, NULL), without);
    /* The pitch tells 1-64 from 1-8, so a numbered screw that has one needs no "#". */
    for (int skip = 0; skip <= (*screw->name == '#'); skip++) {
        add_spelling(spellings, g_strconcat(screw->name + skip, "-", pitch, NULL), with);
        add_spelling(spellings, g_strconcat(screw->name + skip, "-", pitch, series, NULL), with);
    }
}

static gpointer list_spellings(gpointer unused)
{
    GHashTable *spellings = g_hash_table_new(g_str_hash, g_str_equal);
    for (const PfScrew *screw = pf_screws; screw->name; screw++)
        for (gsize i = 0; i < G_N_ELEMENTS(screw->threads); i++)
            if (screw->threads[i].pitch)
                add_thread(spellings, screw, &screw->threads[i]);
    return spellings;
}

static GHashTable *all_spellings(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_spellings, NULL);
}

/* Capitals, with no blanks, inch marks or needless zeros. */
static char *tidy(const char *text)
{
    GString *tidied = g_string_new(NULL);
    while (*text) {
        double value;
        gsize length = pf_decimal_read(text, &value);
        g_autofree char *number = length ? pf_decimal_format(value, 9) : NULL;
        if (number)
            g_string_append(tidied, number);
        else if (!strchr(" \t\"", *text))
            g_string_append_c(tidied, g_ascii_toupper(*text));
        text += MAX(length, 1);
    }
    g_string_replace(tidied, "×", "X", 0);
    return g_string_free(tidied, FALSE);
}

static Function function_named(const char *name)
{
    Function function = CLEARANCE;
    while (!g_str_equal(pf_screw_functions[function], name))
        function++;
    return function;
}

/* In the screw's own unit, or 0. */
static double size_of(Function function, const char *name, const Spelling *spelling)
{
    if (function == CLEARANCE)
        return spelling->screw->sizes[spelling->fit];
    if (strchr(name, ','))
        return 0;
    return function == TAP ? spelling->thread->tap
           : function == THREAD
               ? spelling->screw->diameter
               : spelling->screw->sizes[PF_SCREW_COUNTERBORE + function - COUNTERBORE];
}

gboolean pf_screw_look_up(const char *function, const char *text, PfScrewLookup *found,
                          GError **error)
{
    g_autofree char *name = tidy(text);
    const Spelling *spelling = g_hash_table_lookup(all_spellings(), name);
    if (!spelling)
        return pf_fail(error, PF_ERROR_PLAN,
                       "expected a standard thread, such as M5, M8x1, #10-32 or 1/4-20%s",
                       function_named(function) == CLEARANCE
                           ? ", then perhaps a comma and close, normal or loose"
                           : "");
    double size = size_of(function_named(function), name, spelling);
    *found = (PfScrewLookup){spelling->screw, spelling->has_pitch ? spelling->thread->pitch : 0,
                             size * (pf_screw_is_metric(spelling->screw) ? 1 : PF_MM_PER_INCH)};
    return size > 0 || pf_fail(error, PF_ERROR_PLAN, "the tables have no %s(%s); give the size",
                               function, text);
}

gboolean pf_screw_begins(const char *function, const char *text)
{
    g_autofree char *start = tidy(text);
    GHashTableIter iter;
    gpointer name, spelling;
    g_hash_table_iter_init(&iter, all_spellings());
    while (g_hash_table_iter_next(&iter, &name, &spelling))
        if (g_str_has_prefix(name, start) && size_of(function_named(function), name, spelling) > 0)
            return TRUE;
    return FALSE;
}
