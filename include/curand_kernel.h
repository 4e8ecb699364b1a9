/* cuRAND's device API. Its functions work on the host too. */
#pragma once

#define CURAND_KERNEL_H_
#ifdef KEEL_FREESTANDING
typedef struct curandDiscreteDistribution_st *curandDiscreteDistribution_t;
typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
#else
#include "curand.h"
#endif

#include "keel/random/distributions.h"
