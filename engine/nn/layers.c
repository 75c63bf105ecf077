/* The steps of a Transformer with layer norms and GELU. */
#include "engine/nn/layers.h"

PfStream pf_stream_new(PfLoader *loader, int capacity, PfHeads heads, int mlp_width,
                       float norm_epsilon)
{
    int width = heads.n_query * heads.size;
    PfStream stream = {loader->backend, heads, width, mlp_width, norm_epsilon};
    stream.rows = pf_loader_buffer(loader, capacity, width);
    stream.normed = pf_loader_buffer(loader, capacity, width);
    stream.attended = pf_loader_buffer(loader, capacity, width);
    stream.wide = pf_loader_buffer(loader, capacity, MAX(mlp_width, 3 * width));
    return stream;
}

void pf_stream_normalise(const PfStream *stream, const PfBuffer *norm, int n)
{
    stream->backend->layer_norm(stream->backend, stream->normed, stream->rows, n, norm,
                                stream->width, stream->norm_epsilon);
}

void pf_stream_project(const PfStream *stream, PfBuffer *out, const PfMatrix *matrix, int n)
{
    stream->backend->multiply(stream->backend, out, matrix, stream->normed, n, false);
}

void pf_stream_feed_forward(const PfStream *stream, const PfSublayer *sublayer, int n)
{
    PfBackend *backend = stream->backend;
    pf_stream_normalise(stream, sublayer->norm, n);
    pf_stream_project(stream, stream->wide, sublayer->in, n);
    backend->gelu(backend, stream->wide, n, stream->mlp_width);
    backend->multiply(backend, stream->rows, sublayer->out, stream->wide, n, true);
}

void pf_stream_attend(const PfStream *stream, const PfSublayer *sublayer, int n, int layer)
{
    PfBackend *backend = stream->backend;
    pf_stream_normalise(stream, sublayer->norm, n);
    pf_stream_project(stream, stream->wide, sublayer->in, n);
    backend->attend(backend, stream->attended, stream->wide, n, stream->heads, layer);
    backend->multiply(backend, stream->rows, sublayer->out, stream->attended, n, true);
}

void pf_stream_attend_stored(const PfStream *stream, const PfSublayer *sublayer, int n,
                             const PfMatrix *keys_values, PfCache *cache, int length)
{
    PfBackend *backend = stream->backend;
    pf_stream_normalise(stream, sublayer->norm, n);
    if (keys_values) {
        pf_stream_project(stream, stream->wide, keys_values, n);
        backend->store(backend, cache, stream->wide, n, stream->heads);
    }
    pf_stream_project(stream, stream->wide, sublayer->in, n);
    backend->attend_stored(backend, stream->attended, stream->wide, n, stream->heads, cache,
                           length);
    backend->multiply(backend, stream->rows, sublayer->out, stream->attended, n, true);
}
