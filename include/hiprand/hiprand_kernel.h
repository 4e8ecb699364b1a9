/* hipRAND's device API, which is cuRAND's under other names. */
#pragma once

#ifdef KEEL_FREESTANDING
typedef struct curandDiscreteDistribution_st *hiprandDiscreteDistribution_t;
typedef unsigned hiprandDirectionVectors32_t[32];
typedef unsigned long long hiprandDirectionVectors64_t[64];
#else
#include "hiprand.h"
#endif

#include "../keel/random/distributions.h"

typedef curandState hiprandState, hiprandState_t;
typedef curandStateXORWOW hiprandStateXORWOW, hiprandStateXORWOW_t;
typedef curandStateMRG32k3a hiprandStateMRG32k3a, hiprandStateMRG32k3a_t;
typedef curandStatePhilox4_32_10 hiprandStatePhilox4_32_10, hiprandStatePhilox4_32_10_t;
typedef curandStateSobol32 hiprandStateSobol32, hiprandStateSobol32_t;
typedef curandStateScrambledSobol32 hiprandStateScrambledSobol32, hiprandStateScrambledSobol32_t;
typedef curandStateSobol64 hiprandStateSobol64, hiprandStateSobol64_t;
typedef curandStateScrambledSobol64 hiprandStateScrambledSobol64, hiprandStateScrambledSobol64_t;

#define hiprand(state) curand(state)
#define hiprand4 curand4
#define hiprand_init curand_init
#define hiprand_uniform curand_uniform
#define hiprand_uniform_double curand_uniform_double
#define hiprand_uniform2_double curand_uniform2_double
#define hiprand_uniform4 curand_uniform4
#define hiprand_uniform4_double curand_uniform4_double
#define hiprand_normal curand_normal
#define hiprand_normal2 curand_normal2
#define hiprand_normal4 curand_normal4
#define hiprand_normal_double curand_normal_double
#define hiprand_normal2_double curand_normal2_double
#define hiprand_normal4_double curand_normal4_double
#define hiprand_log_normal curand_log_normal
#define hiprand_log_normal2 curand_log_normal2
#define hiprand_log_normal4 curand_log_normal4
#define hiprand_log_normal_double curand_log_normal_double
#define hiprand_log_normal2_double curand_log_normal2_double
#define hiprand_log_normal4_double curand_log_normal4_double
#define hiprand_poisson curand_poisson
#define hiprand_poisson4 curand_poisson4
#define hiprand_discrete curand_discrete
#define hiprand_discrete4 curand_discrete4
