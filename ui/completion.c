/* A GtkSourceCompletionProvider round pf_suggest(). */
#include "ui/completion.h"

#include "ui/document/suggest.h"

#define PF_TYPE_PROPOSAL (pf_proposal_get_type())
G_DECLARE_FINAL_TYPE(PfProposal, pf_proposal, PF, PROPOSAL, GObject)

struct _PfProposal {
    GObject parent_instance;
    const char *word; /* interned */
};

G_DEFINE_FINAL_TYPE_WITH_CODE(PfProposal, pf_proposal, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void pf_proposal_class_init(PfProposalClass *klass)
{
}

static void pf_proposal_init(PfProposal *self)
{
}

struct _PfCompletion {
    GObject parent_instance;
};

static char *text_to_cursor(GtkSourceCompletionContext *context, GtkTextIter *cursor)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context));
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_get_iter_at_mark(buffer, cursor, gtk_text_buffer_get_insert(buffer));
    return gtk_text_iter_get_text(&start, cursor);
}

/* A finished word gets no list, or Enter would choose from it instead of ending the line. */
static void refilter(GtkSourceCompletionProvider *self, GtkSourceCompletionContext *context,
                     GListModel *model)
{
    GtkTextIter cursor;
    g_autofree char *text = text_to_cursor(context, &cursor);
    g_auto(GStrv) words = pf_suggest(text);
    gboolean finished =
        g_strv_contains((const char *const *)words, text + strlen(text) - pf_suggest_stem(text));
    g_autoptr(GPtrArray) proposals = g_ptr_array_new_with_free_func(g_object_unref);
    for (char **word = words; *word && !finished; word++) {
        PfProposal *proposal = g_object_new(PF_TYPE_PROPOSAL, NULL);
        proposal->word = g_intern_string(*word);
        g_ptr_array_add(proposals, proposal);
    }
    g_list_store_splice(G_LIST_STORE(model), 0, g_list_model_get_n_items(model), proposals->pdata,
                        proposals->len);
}

static GListModel *populate(GtkSourceCompletionProvider *self, GtkSourceCompletionContext *context,
                            GError **error)
{
    GListModel *model = G_LIST_MODEL(g_list_store_new(PF_TYPE_PROPOSAL));
    refilter(self, context, model);
    return model;
}

static gboolean is_trigger(GtkSourceCompletionProvider *self, const GtkTextIter *iter,
                           gunichar typed)
{
    return typed == '.';
}

static void display(GtkSourceCompletionProvider *self, GtkSourceCompletionContext *context,
                    GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell)
{
    if (gtk_source_completion_cell_get_column(cell) == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT)
        gtk_source_completion_cell_set_text(cell, PF_PROPOSAL(proposal)->word);
}

static void activate(GtkSourceCompletionProvider *self, GtkSourceCompletionContext *context,
                     GtkSourceCompletionProposal *proposal)
{
    GtkTextIter cursor;
    g_autofree char *text = text_to_cursor(context, &cursor);
    const char *word = PF_PROPOSAL(proposal)->word;
    gtk_text_buffer_insert(gtk_text_iter_get_buffer(&cursor), &cursor,
                           word + MIN(pf_suggest_stem(text), strlen(word)), -1);
}

static void provider_init(GtkSourceCompletionProviderInterface *provider)
{
    provider->populate = populate;
    provider->refilter = refilter;
    provider->is_trigger = is_trigger;
    provider->display = display;
    provider->activate = activate;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(PfCompletion, pf_completion, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                    provider_init))

static void pf_completion_class_init(PfCompletionClass *klass)
{
}

static void pf_completion_init(PfCompletion *self)
{
}
