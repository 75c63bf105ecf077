/* RealCAD's projection and decoder on any backend, as engine/train/pictures/decoder.py has them. */
#pragma once

#include "engine/nn/dino-config.h"
#include "engine/nn/loader.h"
#include "engine/picture/photo.h"
#include "engine/picture/rows.h"

enum {
    PF_PATCHES_A_SIDE = PF_ENCODER_SIDE / PF_DINO_PATCH
};

typedef struct PfDecoder PfDecoder;

/* For an encoder that is @n_features wide. @loader owns the result, which is of no use if it has an
 * error. */
PfDecoder *pf_decoder_load(PfLoader *loader, const PfSafetensors *file, int n_features);

/* Takes the encoder's patches, and writes the mask's probabilities. */
void pf_decoder_look(PfDecoder *decoder, const PfBuffer *features, float *mask);

/* Writes the PF_N_ROW_COMMANDS logits of row number n_rows. Call it for each row in turn, from 0.
 */
void pf_decoder_score_command(PfDecoder *decoder, const PfRows *rows, float *logits);

/* Writes the PF_BINS logits of @field in that row, which has its command and its earlier values. */
void pf_decoder_score_value(PfDecoder *decoder, const PfRows *rows, int field, float *logits);
