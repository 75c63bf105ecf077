/* Choosing rows by the decoder's logits, under the grammar. */
#pragma once

#include "engine/picture/decoder.h"

/* As pf_reader_write(). The rows obey the grammar whatever the logits are. */
double pf_decoder_write(PfDecoder *decoder, GRand *rand, double temperature, PfRows *rows);
