/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

typedef enum hiprandStatus_t {
    HIPRAND_STATUS_SUCCESS = 0,
    HIPRAND_STATUS_VERSION_MISMATCH = 100,
    HIPRAND_STATUS_NOT_INITIALIZED = 101,
    HIPRAND_STATUS_ALLOCATION_FAILED = 102,
    HIPRAND_STATUS_TYPE_ERROR = 103,
    HIPRAND_STATUS_OUT_OF_RANGE = 104,
    HIPRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
    HIPRAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
    HIPRAND_STATUS_LAUNCH_FAILURE = 201,
    HIPRAND_STATUS_PREEXISTING_FAILURE = 202,
    HIPRAND_STATUS_INITIALIZATION_FAILED = 203,
    HIPRAND_STATUS_ARCH_MISMATCH = 204,
    HIPRAND_STATUS_INTERNAL_ERROR = 999,
    HIPRAND_STATUS_NOT_IMPLEMENTED = 1000,
} hiprandStatus_t;
typedef enum hiprandRngType_t {
    HIPRAND_RNG_PSEUDO_DEFAULT = 400,
    HIPRAND_RNG_PSEUDO_XORWOW = 401,
    HIPRAND_RNG_PSEUDO_MRG32K3A = 402,
    HIPRAND_RNG_PSEUDO_MTGP32 = 403,
    HIPRAND_RNG_PSEUDO_MT19937 = 405,
    HIPRAND_RNG_PSEUDO_PHILOX4_32_10 = 404,
    HIPRAND_RNG_QUASI_DEFAULT = 500,
    HIPRAND_RNG_QUASI_SOBOL32 = 501,
    HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
    HIPRAND_RNG_QUASI_SOBOL64 = 503,
    HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 504,
} hiprandRngType_t;
typedef enum hiprandOrdering_t {
    HIPRAND_ORDERING_PSEUDO_BEST = 100,
    HIPRAND_ORDERING_PSEUDO_DEFAULT = 101,
    HIPRAND_ORDERING_PSEUDO_SEEDED = 102,
    HIPRAND_ORDERING_PSEUDO_LEGACY = 103,
    HIPRAND_ORDERING_PSEUDO_DYNAMIC = 104,
    HIPRAND_ORDERING_QUASI_DEFAULT = 201,
} hiprandOrdering_t;
typedef enum hiprandDirectionVectorSet_t {
    HIPRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
    HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
    HIPRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
    HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104,
} hiprandDirectionVectorSet_t;

typedef struct hiprandGenerator_st *hiprandGenerator_t;
typedef struct curandDiscreteDistribution_st *hiprandDiscreteDistribution_t;
typedef unsigned hiprandDirectionVectors32_t[32];
typedef unsigned long long hiprandDirectionVectors64_t[64];

#ifdef __cplusplus
extern "C" {
#endif

/* Generators */
hiprandStatus_t hiprandCreateGenerator(hiprandGenerator_t *generator, hiprandRngType_t kind);
hiprandStatus_t hiprandCreateGeneratorHost(hiprandGenerator_t *generator, hiprandRngType_t kind);
hiprandStatus_t hiprandDestroyGenerator(hiprandGenerator_t generator);
hiprandStatus_t hiprandGetVersion(int *version);
hiprandStatus_t hiprandGetProperty(int part, int *value);
hiprandStatus_t hiprandSetStream(hiprandGenerator_t generator, hipStream_t stream);
hiprandStatus_t hiprandSetPseudoRandomGeneratorSeed(hiprandGenerator_t generator, unsigned long long seed);
hiprandStatus_t hiprandSetGeneratorOffset(hiprandGenerator_t generator, unsigned long long offset);
hiprandStatus_t hiprandSetGeneratorOrdering(hiprandGenerator_t generator, hiprandOrdering_t ordering);
hiprandStatus_t hiprandSetQuasiRandomGeneratorDimensions(hiprandGenerator_t generator, unsigned count);
hiprandStatus_t hiprandGenerateSeeds(hiprandGenerator_t generator);

/* Numbers */
hiprandStatus_t hiprandGenerate(hiprandGenerator_t generator, unsigned *output, size_t count);
hiprandStatus_t hiprandGenerateLongLong(hiprandGenerator_t generator, unsigned long long *output, size_t count);
hiprandStatus_t hiprandGenerateUniform(hiprandGenerator_t generator, float *output, size_t count);
hiprandStatus_t hiprandGenerateUniformDouble(hiprandGenerator_t generator, double *output, size_t count);
hiprandStatus_t hiprandGenerateNormal(hiprandGenerator_t generator, float *output, size_t count, float mean, float deviation);
hiprandStatus_t hiprandGenerateNormalDouble(hiprandGenerator_t generator, double *output, size_t count, double mean, double deviation);
hiprandStatus_t hiprandGenerateLogNormal(hiprandGenerator_t generator, float *output, size_t count, float mean, float deviation);
hiprandStatus_t hiprandGenerateLogNormalDouble(hiprandGenerator_t generator, double *output, size_t count, double mean, double deviation);
hiprandStatus_t hiprandGeneratePoisson(hiprandGenerator_t generator, unsigned *output, size_t count, double mean);

/* Data for the device API */
hiprandStatus_t hiprandCreatePoissonDistribution(double mean, hiprandDiscreteDistribution_t *distribution);
hiprandStatus_t hiprandDestroyDistribution(hiprandDiscreteDistribution_t distribution);
hiprandStatus_t hiprandGetDirectionVectors32(hiprandDirectionVectors32_t **vectors, hiprandDirectionVectorSet_t set);
hiprandStatus_t hiprandGetDirectionVectors64(hiprandDirectionVectors64_t **vectors, hiprandDirectionVectorSet_t set);
hiprandStatus_t hiprandGetScrambleConstants32(unsigned **constants);
hiprandStatus_t hiprandGetScrambleConstants64(unsigned long long **constants);

/* Keel lacks these. Each takes any arguments, and fails. */
hiprandStatus_t hiprandMakeMTGP32Constants(KEEL_ANY_ARGUMENTS);
hiprandStatus_t hiprandMakeMTGP32KernelState(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
