/* The network's files, and the device that runs it. */
#include "engine/picture/reader.h"

#include "engine/io/file.h"
#include "engine/nn/device.h"
#include "engine/nn/dino.h"
#include "engine/nn/hub.h"
#include "engine/nn/shards.h"
#include "engine/picture/writer.h"

#define OUR_WEIGHTS "model/pictures.safetensors"

struct PfReader {
    /* These stay, for the processor to take over from a GPU. */
    PfSafetensors *weights, *encoder_weights;
    PfDinoConfig config; /* with only the layers that are used */
    PfNetworkOptions options;
    guint8 pixels[PF_ENCODER_SIDE * PF_ENCODER_SIDE * 3];
    gboolean has_looked;

    const char *notice;
    PfLoader *loader; /* owns the backend, and the next two */
    PfDino *encoder;
    PfDecoder *decoder;
};

static gint32 integer_at(const PfTensor *tensor, gsize index)
{
    gint32 value;
    memcpy(&value, tensor->data + index * sizeof value, sizeof value);
    return value;
}

static char *read_encoder_name(const PfSafetensors *file, GError **error)
{
    const PfTensor *bytes = pf_safetensors_integers(file, "encoder.name", error);
    if (!bytes)
        return NULL;
    g_autofree char *name = g_malloc0((gsize)bytes->n_columns + 1);
    for (int i = 0; i < bytes->n_columns; i++) {
        gint32 byte = integer_at(bytes, i);
        name[i] = (char)(byte > 0 && byte <= G_MAXUINT8 ? byte : 0);
    }
    if (bytes->n_rows == 1 && g_utf8_validate(name, bytes->n_columns, NULL))
        return g_steal_pointer(&name);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s: tensor encoder.name is not UTF-8 text",
                pf_safetensors_path(file));
    return NULL;
}

static gboolean open_encoder(PfReader *reader, PfProgressFunc progress, gpointer user_data,
                             GError **error)
{
    const char *path = pf_safetensors_path(reader->weights);
    g_autofree char *name = read_encoder_name(reader->weights, error);
    const PfTensor *layers =
        name ? pf_safetensors_integers(reader->weights, "encoder.layers", error) : NULL;
    if (!layers)
        return FALSE;
    g_autofree char *folder =
        pf_hub_fetch_encoder(name, reader->options.cancellable, progress, user_data, error);
    if (!folder) {
        g_prefix_error(error, "%s needs the encoder %s. ", path, name);
        return FALSE;
    }
    if (!pf_dino_config_load(&reader->config, folder, error))
        return FALSE;
    int n_layers = integer_at(layers, 0);
    if (n_layers < 0 || n_layers > reader->config.n_layers)
        return pf_fail(error, PF_ERROR_FILE, "%s asks for %d layers of %s, which has %d", path,
                       n_layers, name, reader->config.n_layers);
    reader->config.n_layers = n_layers;
    g_auto(GStrv) shards = pf_shards_list(folder, error);
    reader->encoder_weights = shards ? pf_safetensors_open_shards(folder, shards, error) : NULL;
    return reader->encoder_weights != NULL;
}

static void load_on(PfReader *reader, PfBackend *backend)
{
    PfLoader *loader = reader->loader =
        pf_loader_new(backend, !reader->options.unquantised, reader->options.cancellable);
    reader->decoder = pf_decoder_load(loader, reader->weights, reader->config.width);
    reader->encoder =
        pf_dino_load(loader, reader->encoder_weights, &reader->config, PF_PATCHES_A_SIDE);
}

/* Moves to the processor if the GPU has failed, and returns whether it had. */
static gboolean leave_failed_gpu(PfReader *reader)
{
    const char *failure = reader->loader->backend->failure;
    if (!failure)
        return FALSE;
    reader->notice = pf_device_notice(failure);
    pf_loader_free(reader->loader);
    load_on(reader, pf_device_open_cpu(&reader->options));
    return TRUE;
}

PfReader *pf_reader_new_with_options(const char *weights, const PfNetworkOptions *options,
                                     PfProgressFunc progress, gpointer user_data, GError **error)
{
    g_autoptr(PfReader) reader = g_new0(PfReader, 1);
    reader->options = pf_device_options(options);
    g_autofree char *path = weights ? g_strdup(weights) : pf_resource_path(OUR_WEIGHTS);
    reader->weights = pf_safetensors_open(path, error);
    if (!reader->weights || !open_encoder(reader, progress, user_data, error))
        return NULL;
    PfBackend *gpu = pf_device_open_gpu(&reader->options, &reader->notice);
    load_on(reader, gpu ? gpu : pf_device_open_cpu(&reader->options));
    leave_failed_gpu(reader);
    if (reader->loader->error) {
        g_propagate_error(error, g_steal_pointer(&reader->loader->error));
        return NULL;
    }
    reader->options.cancellable = NULL;
    return g_steal_pointer(&reader);
}

PfReader *pf_reader_new(const char *weights, PfProgressFunc progress, gpointer user_data,
                        GCancellable *cancellable, GError **error)
{
    PfNetworkOptions options = {.cancellable = cancellable};
    return pf_reader_new_with_options(weights, &options, progress, user_data, error);
}

void pf_reader_free(PfReader *reader)
{
    g_clear_pointer(&reader->loader, pf_loader_free);
    g_clear_pointer(&reader->weights, pf_safetensors_free);
    g_clear_pointer(&reader->encoder_weights, pf_safetensors_free);
    g_free(reader);
}

const char *pf_reader_device(const PfReader *reader)
{
    return g_intern_string(reader->loader->backend->name);
}

const char *pf_reader_notice(const PfReader *reader)
{
    return reader->notice;
}

static void look(PfReader *reader, float *mask)
{
    g_assert_no_error(reader->loader->error); /* these files have loaded before */
    pf_decoder_look(reader->decoder, pf_dino_encode(reader->encoder, reader->pixels), mask);
}

void pf_reader_look(PfReader *reader, const PfPhoto *picture, float *mask)
{
    g_assert(picture->width == PF_ENCODER_SIDE && picture->height == PF_ENCODER_SIDE);
    memcpy(reader->pixels, picture->pixels, sizeof reader->pixels);
    reader->has_looked = TRUE;
    look(reader, mask);
    if (leave_failed_gpu(reader))
        look(reader, mask);
}

double pf_reader_write(PfReader *reader, GRand *rand, double temperature, PfRows *rows)
{
    g_assert(reader->has_looked);
    double log_probability = pf_decoder_write(reader->decoder, rand, temperature, rows);
    if (!leave_failed_gpu(reader))
        return log_probability;
    float mask[PF_MASK_SIDE * PF_MASK_SIDE];
    look(reader, mask);
    return pf_decoder_write(reader->decoder, rand, temperature, rows);
}
