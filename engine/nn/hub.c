/* Which files a model needs, and where they are kept. */
#include "engine/nn/hub.h"

#include "engine/nn/config.h"
#include "engine/nn/dino-config.h"
#include "engine/nn/settings.h"
#include "engine/nn/shards.h"
#include "engine/nn/store.h"
#include "engine/nn/tokenizer.h"

#define HUB_PREFIX "hf:"
/* Beside the folders of a model's revisions, this names the one that is whole. */
#define CURRENT_FILE "current"

static const PfHubFile backbone_files[] = {
    {"config.json", 846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"},
    {"tokenizer.json", 2104556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"},
    {"model.safetensors", 723674912,
     "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"},
};

static const PfHubModel backbone = {
    .repository = "HuggingFaceTB/SmolLM2-360M-Instruct",
    .revision = "a10cc1512eabd3dde888204e902eca88bddb4951",
    .files = backbone_files,
    .n_files = G_N_ELEMENTS(backbone_files),
};

static const PfHubFile encoder_files[] = {
    {"config.json", 547, "1809f83e3bdb1609a501a610ad4a742f4fd8ae44d72ca4aa0df52d1f2ac8628d"},
    {"model.safetensors", 88249960,
     "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"},
};

static const PfHubModel encoder = {
    .repository = "facebook/dinov2-small",
    .revision = "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    .files = encoder_files,
    .n_files = G_N_ELEMENTS(encoder_files),
};

/* A kind of model. */
typedef struct {
    const PfHubModel *pinned;
    const char *known[4]; /* how the names begin that need no HUB_PREFIX, then NULL */
    gboolean (*check_config)(const char *folder, GError **error);
    gboolean has_tokenizer;
} Family;

static gboolean check_language_config(const char *folder, GError **error)
{
    PfConfig config;
    return pf_config_load(&config, folder, error);
}

static gboolean check_encoder_config(const char *folder, GError **error)
{
    PfDinoConfig config;
    return pf_dino_config_load(&config, folder, error);
}

static const Family language_models = {
    &backbone, {"HuggingFaceTB/", "Qwen/", "meta-llama/"}, check_language_config, TRUE};
static const Family encoders = {&encoder, {"facebook/dinov2-"}, check_encoder_config, FALSE};

static PfDownload new_download(GCancellable *cancellable, PfProgressFunc progress,
                               gpointer user_data)
{
    const char *endpoint = pf_setting("HF_ENDPOINT", "https://huggingface.co");
    return (PfDownload){{.endpoint = endpoint, .cancellable = cancellable}, progress, user_data};
}

static char *cache_path(const char *repository, const char *name)
{
    return g_build_filename(g_get_user_cache_dir(), "planform", "models", repository, name, NULL);
}

static char *fetch_pinned(PfDownload *download, const PfHubModel *model, GError **error)
{
    g_autofree char *folder = cache_path(model->repository, model->revision);
    return pf_store_fetch(download, model, folder, error) ? g_steal_pointer(&folder) : NULL;
}

char *pf_hub_fetch_backbone(GCancellable *cancellable, PfProgressFunc progress, gpointer user_data,
                            GError **error)
{
    g_auto(PfDownload) download = new_download(cancellable, progress, user_data);
    return fetch_pinned(&download, &backbone, error);
}

/* Asks about all of @names before it downloads any, so that progress counts them together. */
static gboolean fetch_files(PfDownload *download, PfHubModel model, char *const *names,
                            const char *folder, GError **error)
{
    model.n_files = g_strv_length((GStrv)names);
    g_autofree PfFileFacts *facts = g_new(PfFileFacts, model.n_files);
    g_autofree PfHubFile *files = g_new(PfHubFile, model.n_files);
    for (int i = 0; i < model.n_files; i++) {
        if (!pf_store_ask(download, &model, names[i], FALSE, &facts[i], error))
            return FALSE;
        files[i] = (PfHubFile){names[i], facts[i].size, facts[i].hash};
    }
    model.files = files;
    return pf_store_fetch(download, &model, folder, error);
}

static gboolean fetch_weights(PfDownload *download, PfHubModel model, const char *folder,
                              GError **error)
{
    PfFileFacts single, index = {0};
    if (!pf_store_ask(download, &model, PF_WEIGHTS_FILE, TRUE, &single, error) ||
        (!single.size && !pf_store_ask(download, &model, PF_SHARD_INDEX_FILE, TRUE, &index, error)))
        return FALSE;
    if (single.size)
        return fetch_files(download, model, (char *[]){PF_WEIGHTS_FILE, NULL}, folder, error);
    if (!index.size)
        return pf_fail(error, PF_ERROR_MODEL,
                       "%s has no weights in safetensors files, which are all that Planform reads",
                       model.repository);
    if (!fetch_files(download, model, (char *[]){PF_SHARD_INDEX_FILE, NULL}, folder, error))
        return FALSE;
    g_auto(GStrv) shards = pf_shards_list(folder, error);
    return shards && fetch_files(download, model, shards, folder, error);
}

static gboolean fetch_tokenizer(PfDownload *download, PfHubModel model, const char *folder,
                                GError **error)
{
    if (!fetch_files(download, model, (char *[]){"tokenizer.json", NULL}, folder, error))
        return FALSE;
    g_autofree char *path = g_build_filename(folder, "tokenizer.json", NULL);
    g_autoptr(PfTokenizer) tokenizer = pf_tokenizer_load(path, error);
    return tokenizer != NULL;
}

/* The small files are read first, so that a model which cannot run costs no gigabytes. */
static gboolean fetch_revision(PfDownload *download, const Family *family, PfHubModel model,
                               const char *folder, GError **error)
{
    return fetch_files(download, model, (char *[]){"config.json", NULL}, folder, error) &&
           family->check_config(folder, error) &&
           (!family->has_tokenizer || fetch_tokenizer(download, model, folder, error)) &&
           fetch_weights(download, model, folder, error);
}

static gboolean is_whole(const Family *family, const char *folder)
{
    g_auto(GStrv) shards = pf_shards_list(folder, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (!shards)
        return FALSE;
    g_strv_builder_addv(builder, (const char **)shards);
    g_strv_builder_add_many(builder, "config.json", family->has_tokenizer ? "tokenizer.json" : NULL,
                            NULL);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return FALSE;
    }
    return TRUE;
}

/* Returns the folder in which Hugging Face's own tools have the whole model, or NULL. */
static char *find_shared(const Family *family, const char *repository)
{
    g_autofree char *reference = pf_settings_shared_path(repository, "refs", "main");
    g_autofree char *revision = NULL;
    if (!g_file_get_contents(reference, &revision, NULL, NULL))
        return NULL;
    g_autofree char *folder =
        pf_settings_shared_path(repository, "snapshots", g_strstrip(revision));
    return is_whole(family, folder) ? g_steal_pointer(&folder) : NULL;
}

static char *fetch_repository(PfDownload *download, const Family *family, const char *repository,
                              GError **error)
{
    g_autofree char *current = cache_path(repository, CURRENT_FILE);
    g_autofree char *revision = NULL;
    if (g_file_get_contents(current, &revision, NULL, NULL)) {
        g_autofree char *kept = cache_path(repository, revision);
        if (is_whole(family, kept))
            return g_steal_pointer(&kept);
    }
    char *shared = find_shared(family, repository);
    if (shared)
        return shared;

    /* Every file comes from one commit, even if the model changes meanwhile. */
    PfHubModel model = {repository, "main"};
    PfFileFacts facts;
    if (!pf_store_ask(download, &model, "config.json", FALSE, &facts, error))
        return NULL;
    model.revision = *facts.commit ? facts.commit : "main";
    g_autofree char *folder = cache_path(repository, model.revision);
    gboolean ok = fetch_revision(download, family, model, folder, error) &&
                  g_file_set_contents(current, model.revision, -1, error);
    return ok ? g_steal_pointer(&folder) : NULL;
}

static gboolean is_repository(const char *name)
{
    return g_regex_match_simple("^\\w[\\w.-]*/\\w[\\w.-]*\\z", name, G_REGEX_RAW, 0);
}

/* Returns the part of @name that is a repository, or NULL with @error set. */
static const char *find_repository(const Family *family, const char *name, GError **error)
{
    gboolean marked = g_str_has_prefix(name, HUB_PREFIX), known = FALSE;
    const char *repository = marked ? name + strlen(HUB_PREFIX) : name;
    for (const char *const *start = family->known; *start; start++)
        known |= g_str_has_prefix(name, *start);
    if (g_file_test(name, G_FILE_TEST_EXISTS))
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                    "%s is a file. Give the folder that holds the model's config.json.", name);
    else if (is_repository(repository) && (marked || known))
        return repository;
    else
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                    "There is no folder %s. For a model on the Hugging Face hub, write %s%s.", name,
                    HUB_PREFIX, is_repository(name) ? name : "OWNER/NAME");
    return NULL;
}

static char *fetch(const Family *family, const char *name_or_folder, PfDownload *download,
                   GError **error)
{
    if (g_file_test(name_or_folder, G_FILE_TEST_IS_DIR))
        return g_strdup(name_or_folder);
    const char *repository = find_repository(family, name_or_folder, error);
    if (!repository)
        return NULL;
    if (g_str_equal(repository, family->pinned->repository))
        return fetch_pinned(download, family->pinned, error);

    g_autofree char *token = g_strstrip(g_strdup(pf_setting("HF_TOKEN", "")));
    download->client.token = *token ? token : NULL;
    char *folder = fetch_repository(download, family, repository, error);
    download->client.token = NULL;
    return folder;
}

char *pf_hub_fetch(const char *name_or_folder, GCancellable *cancellable, PfProgressFunc progress,
                   gpointer user_data, GError **error)
{
    g_auto(PfDownload) download = new_download(cancellable, progress, user_data);
    return fetch(&language_models, name_or_folder, &download, error);
}

char *pf_hub_fetch_encoder(const char *name_or_folder, GCancellable *cancellable,
                           PfProgressFunc progress, gpointer user_data, GError **error)
{
    g_auto(PfDownload) download = new_download(cancellable, progress, user_data);
    return fetch(&encoders, name_or_folder, &download, error);
}
