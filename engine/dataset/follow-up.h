/* Later prompts that change a part, and the replies that make those changes. */
#pragma once

#include "engine/dataset/assembly.h"
#include "engine/dataset/dataset.h"

/* Gives @pair, which was made from @assembly, a follow-up or a few if any can be found. */
void pf_follow_up(PfPair *pair, PfAssembly *assembly);
