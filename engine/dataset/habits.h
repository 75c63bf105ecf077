/* The habits and slips of whoever types a prompt. None of them changes its plan. */
#pragma once

#include "engine/dataset/style.h"

/* Tidies what joining phrases leaves behind, and then varies how it is written. */
char *pf_prompt_finish(const char *draft, const PfStyle *style, GRand *rand);
