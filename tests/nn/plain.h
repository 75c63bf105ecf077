/* The backend that the others are tested against: plain loops that add in doubles. */
#pragma once

#include "engine/nn/backend.h"

PfBackend *pf_plain_backend_new(void);
