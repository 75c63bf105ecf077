/* RealCAD's network: a frozen DINOv2 encoder, a projection and a Transformer decoder.
 *
 * One thread at a time may use a reader. */
#pragma once

#include "engine/nn/network.h"
#include "engine/picture/photo.h"
#include "engine/picture/rows.h"

typedef struct PfReader PfReader;

/* @weights is the decoder's file, or NULL for the one that ships. The encoder that it names is
 * downloaded if it is not in the cache. */
PfReader *pf_reader_new(const char *weights, PfProgressFunc progress, gpointer user_data,
                        GCancellable *cancellable, GError **error);
/* The same, with a say in the device and the threads. */
PfReader *pf_reader_new_with_options(const char *weights, const PfNetworkOptions *options,
                                     PfProgressFunc progress, gpointer user_data, GError **error);
void pf_reader_free(PfReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfReader, pf_reader_free)

/* What runs the network now, and why a GPU does not, or NULL. Both are interned. */
const char *pf_reader_device(const PfReader *reader);
const char *pf_reader_notice(const PfReader *reader);

/* Encodes a picture of PF_ENCODER_SIDE pixels each way. @mask gets, for each of PF_MASK_SIDE
 * squared cells, the probability that the part covers it. */
void pf_reader_look(PfReader *reader, const PfPhoto *picture, float *mask);

/* Writes whole rows for the last picture, under the grammar, and returns their log-probability.
 * Each choice is drawn from @rand at @temperature, or is the likeliest if that is 0. The
 * probability is at temperature 1, among the choices that the grammar allows. */
double pf_reader_write(PfReader *reader, GRand *rand, double temperature, PfRows *rows);
