#pragma once

#include "../keel/vector_types.h"

/* CUDA's vectors have no operators. */
#if defined(__cplusplus) && !defined(__KEEL_CUDA__)
#include "../keel/vector_operators.h"
#endif
