/* The model at work : it ranks what could follow any script. */
#pragma once

#include "engine/generate/model.h"

#define PF_N_OPTIONS 3

typedef struct {
    PfScript *script;      /* a reference, with the symbol appended */
    float log_probability; /* among all symbols, so one that the grammar forced is unlikely */
} PfOption;

typedef struct PfWriter PfWriter;

PfWriter *pf_writer_new(const PfModel *model);
void pf_writer_free(PfWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWriter, pf_writer_free)

/* Fills @options with the likeliest symbols that may follow @script, best first, and returns how
 * many there are. Work on a beginning that it shares with the last one is reused. */
int pf_writer_options(PfWriter *writer, PfScript *script, PfOption options[PF_N_OPTIONS]);
