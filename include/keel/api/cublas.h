/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2
#define cublasSetWorkspace cublasSetWorkspace_v2
#define cublasScopy cublasScopy_v2
#define cublasScopy_64 cublasScopy_v2_64
#define cublasDcopy cublasDcopy_v2
#define cublasDcopy_64 cublasDcopy_v2_64
#define cublasCcopy cublasCcopy_v2
#define cublasCcopy_64 cublasCcopy_v2_64
#define cublasZcopy cublasZcopy_v2
#define cublasZcopy_64 cublasZcopy_v2_64
#define cublasSswap cublasSswap_v2
#define cublasSswap_64 cublasSswap_v2_64
#define cublasDswap cublasDswap_v2
#define cublasDswap_64 cublasDswap_v2_64
#define cublasCswap cublasCswap_v2
#define cublasCswap_64 cublasCswap_v2_64
#define cublasZswap cublasZswap_v2
#define cublasZswap_64 cublasZswap_v2_64
#define cublasSscal cublasSscal_v2
#define cublasSscal_64 cublasSscal_v2_64
#define cublasDscal cublasDscal_v2
#define cublasDscal_64 cublasDscal_v2_64
#define cublasCscal cublasCscal_v2
#define cublasCscal_64 cublasCscal_v2_64
#define cublasZscal cublasZscal_v2
#define cublasZscal_64 cublasZscal_v2_64
#define cublasCsscal cublasCsscal_v2
#define cublasCsscal_64 cublasCsscal_v2_64
#define cublasZdscal cublasZdscal_v2
#define cublasZdscal_64 cublasZdscal_v2_64
#define cublasSaxpy cublasSaxpy_v2
#define cublasSaxpy_64 cublasSaxpy_v2_64
#define cublasDaxpy cublasDaxpy_v2
#define cublasDaxpy_64 cublasDaxpy_v2_64
#define cublasCaxpy cublasCaxpy_v2
#define cublasCaxpy_64 cublasCaxpy_v2_64
#define cublasZaxpy cublasZaxpy_v2
#define cublasZaxpy_64 cublasZaxpy_v2_64
#define cublasSdot cublasSdot_v2
#define cublasSdot_64 cublasSdot_v2_64
#define cublasDdot cublasDdot_v2
#define cublasDdot_64 cublasDdot_v2_64
#define cublasCdotu cublasCdotu_v2
#define cublasCdotu_64 cublasCdotu_v2_64
#define cublasZdotu cublasZdotu_v2
#define cublasZdotu_64 cublasZdotu_v2_64
#define cublasCdotc cublasCdotc_v2
#define cublasCdotc_64 cublasCdotc_v2_64
#define cublasZdotc cublasZdotc_v2
#define cublasZdotc_64 cublasZdotc_v2_64
#define cublasSasum cublasSasum_v2
#define cublasSasum_64 cublasSasum_v2_64
#define cublasDasum cublasDasum_v2
#define cublasDasum_64 cublasDasum_v2_64
#define cublasScasum cublasScasum_v2
#define cublasScasum_64 cublasScasum_v2_64
#define cublasDzasum cublasDzasum_v2
#define cublasDzasum_64 cublasDzasum_v2_64
#define cublasSnrm2 cublasSnrm2_v2
#define cublasSnrm2_64 cublasSnrm2_v2_64
#define cublasDnrm2 cublasDnrm2_v2
#define cublasDnrm2_64 cublasDnrm2_v2_64
#define cublasScnrm2 cublasScnrm2_v2
#define cublasScnrm2_64 cublasScnrm2_v2_64
#define cublasDznrm2 cublasDznrm2_v2
#define cublasDznrm2_64 cublasDznrm2_v2_64
#define cublasIsamax cublasIsamax_v2
#define cublasIsamax_64 cublasIsamax_v2_64
#define cublasIdamax cublasIdamax_v2
#define cublasIdamax_64 cublasIdamax_v2_64
#define cublasIcamax cublasIcamax_v2
#define cublasIcamax_64 cublasIcamax_v2_64
#define cublasIzamax cublasIzamax_v2
#define cublasIzamax_64 cublasIzamax_v2_64
#define cublasIsamin cublasIsamin_v2
#define cublasIsamin_64 cublasIsamin_v2_64
#define cublasIdamin cublasIdamin_v2
#define cublasIdamin_64 cublasIdamin_v2_64
#define cublasIcamin cublasIcamin_v2
#define cublasIcamin_64 cublasIcamin_v2_64
#define cublasIzamin cublasIzamin_v2
#define cublasIzamin_64 cublasIzamin_v2_64
#define cublasSrot cublasSrot_v2
#define cublasSrot_64 cublasSrot_v2_64
#define cublasDrot cublasDrot_v2
#define cublasDrot_64 cublasDrot_v2_64
#define cublasCrot cublasCrot_v2
#define cublasCrot_64 cublasCrot_v2_64
#define cublasZrot cublasZrot_v2
#define cublasZrot_64 cublasZrot_v2_64
#define cublasCsrot cublasCsrot_v2
#define cublasCsrot_64 cublasCsrot_v2_64
#define cublasZdrot cublasZdrot_v2
#define cublasZdrot_64 cublasZdrot_v2_64
#define cublasSrotm cublasSrotm_v2
#define cublasSrotm_64 cublasSrotm_v2_64
#define cublasDrotm cublasDrotm_v2
#define cublasDrotm_64 cublasDrotm_v2_64
#define cublasSrotg cublasSrotg_v2
#define cublasDrotg cublasDrotg_v2
#define cublasCrotg cublasCrotg_v2
#define cublasZrotg cublasZrotg_v2
#define cublasSrotmg cublasSrotmg_v2
#define cublasDrotmg cublasDrotmg_v2
#define cublasSgbmv cublasSgbmv_v2
#define cublasSgbmv_64 cublasSgbmv_v2_64
#define cublasDgbmv cublasDgbmv_v2
#define cublasDgbmv_64 cublasDgbmv_v2_64
#define cublasCgbmv cublasCgbmv_v2
#define cublasCgbmv_64 cublasCgbmv_v2_64
#define cublasZgbmv cublasZgbmv_v2
#define cublasZgbmv_64 cublasZgbmv_v2_64
#define cublasSsymv cublasSsymv_v2
#define cublasSsymv_64 cublasSsymv_v2_64
#define cublasDsymv cublasDsymv_v2
#define cublasDsymv_64 cublasDsymv_v2_64
#define cublasCsymv cublasCsymv_v2
#define cublasCsymv_64 cublasCsymv_v2_64
#define cublasZsymv cublasZsymv_v2
#define cublasZsymv_64 cublasZsymv_v2_64
#define cublasChemv cublasChemv_v2
#define cublasChemv_64 cublasChemv_v2_64
#define cublasZhemv cublasZhemv_v2
#define cublasZhemv_64 cublasZhemv_v2_64
#define cublasSsbmv cublasSsbmv_v2
#define cublasSsbmv_64 cublasSsbmv_v2_64
#define cublasDsbmv cublasDsbmv_v2
#define cublasDsbmv_64 cublasDsbmv_v2_64
#define cublasChbmv cublasChbmv_v2
#define cublasChbmv_64 cublasChbmv_v2_64
#define cublasZhbmv cublasZhbmv_v2
#define cublasZhbmv_64 cublasZhbmv_v2_64
#define cublasSspmv cublasSspmv_v2
#define cublasSspmv_64 cublasSspmv_v2_64
#define cublasDspmv cublasDspmv_v2
#define cublasDspmv_64 cublasDspmv_v2_64
#define cublasChpmv cublasChpmv_v2
#define cublasChpmv_64 cublasChpmv_v2_64
#define cublasZhpmv cublasZhpmv_v2
#define cublasZhpmv_64 cublasZhpmv_v2_64
#define cublasStrmv cublasStrmv_v2
#define cublasStrmv_64 cublasStrmv_v2_64
#define cublasDtrmv cublasDtrmv_v2
#define cublasDtrmv_64 cublasDtrmv_v2_64
#define cublasCtrmv cublasCtrmv_v2
#define cublasCtrmv_64 cublasCtrmv_v2_64
#define cublasZtrmv cublasZtrmv_v2
#define cublasZtrmv_64 cublasZtrmv_v2_64
#define cublasStbmv cublasStbmv_v2
#define cublasStbmv_64 cublasStbmv_v2_64
#define cublasDtbmv cublasDtbmv_v2
#define cublasDtbmv_64 cublasDtbmv_v2_64
#define cublasCtbmv cublasCtbmv_v2
#define cublasCtbmv_64 cublasCtbmv_v2_64
#define cublasZtbmv cublasZtbmv_v2
#define cublasZtbmv_64 cublasZtbmv_v2_64
#define cublasStpmv cublasStpmv_v2
#define cublasStpmv_64 cublasStpmv_v2_64
#define cublasDtpmv cublasDtpmv_v2
#define cublasDtpmv_64 cublasDtpmv_v2_64
#define cublasCtpmv cublasCtpmv_v2
#define cublasCtpmv_64 cublasCtpmv_v2_64
#define cublasZtpmv cublasZtpmv_v2
#define cublasZtpmv_64 cublasZtpmv_v2_64
#define cublasStrsv cublasStrsv_v2
#define cublasStrsv_64 cublasStrsv_v2_64
#define cublasDtrsv cublasDtrsv_v2
#define cublasDtrsv_64 cublasDtrsv_v2_64
#define cublasCtrsv cublasCtrsv_v2
#define cublasCtrsv_64 cublasCtrsv_v2_64
#define cublasZtrsv cublasZtrsv_v2
#define cublasZtrsv_64 cublasZtrsv_v2_64
#define cublasStbsv cublasStbsv_v2
#define cublasStbsv_64 cublasStbsv_v2_64
#define cublasDtbsv cublasDtbsv_v2
#define cublasDtbsv_64 cublasDtbsv_v2_64
#define cublasCtbsv cublasCtbsv_v2
#define cublasCtbsv_64 cublasCtbsv_v2_64
#define cublasZtbsv cublasZtbsv_v2
#define cublasZtbsv_64 cublasZtbsv_v2_64
#define cublasStpsv cublasStpsv_v2
#define cublasStpsv_64 cublasStpsv_v2_64
#define cublasDtpsv cublasDtpsv_v2
#define cublasDtpsv_64 cublasDtpsv_v2_64
#define cublasCtpsv cublasCtpsv_v2
#define cublasCtpsv_64 cublasCtpsv_v2_64
#define cublasZtpsv cublasZtpsv_v2
#define cublasZtpsv_64 cublasZtpsv_v2_64
#define cublasSger cublasSger_v2
#define cublasSger_64 cublasSger_v2_64
#define cublasDger cublasDger_v2
#define cublasDger_64 cublasDger_v2_64
#define cublasCgeru cublasCgeru_v2
#define cublasCgeru_64 cublasCgeru_v2_64
#define cublasZgeru cublasZgeru_v2
#define cublasZgeru_64 cublasZgeru_v2_64
#define cublasCgerc cublasCgerc_v2
#define cublasCgerc_64 cublasCgerc_v2_64
#define cublasZgerc cublasZgerc_v2
#define cublasZgerc_64 cublasZgerc_v2_64
#define cublasSsyr cublasSsyr_v2
#define cublasSsyr_64 cublasSsyr_v2_64
#define cublasDsyr cublasDsyr_v2
#define cublasDsyr_64 cublasDsyr_v2_64
#define cublasCsyr cublasCsyr_v2
#define cublasCsyr_64 cublasCsyr_v2_64
#define cublasZsyr cublasZsyr_v2
#define cublasZsyr_64 cublasZsyr_v2_64
#define cublasSsyr2 cublasSsyr2_v2
#define cublasSsyr2_64 cublasSsyr2_v2_64
#define cublasDsyr2 cublasDsyr2_v2
#define cublasDsyr2_64 cublasDsyr2_v2_64
#define cublasCsyr2 cublasCsyr2_v2
#define cublasCsyr2_64 cublasCsyr2_v2_64
#define cublasZsyr2 cublasZsyr2_v2
#define cublasZsyr2_64 cublasZsyr2_v2_64
#define cublasCher cublasCher_v2
#define cublasCher_64 cublasCher_v2_64
#define cublasZher cublasZher_v2
#define cublasZher_64 cublasZher_v2_64
#define cublasCher2 cublasCher2_v2
#define cublasCher2_64 cublasCher2_v2_64
#define cublasZher2 cublasZher2_v2
#define cublasZher2_64 cublasZher2_v2_64
#define cublasSspr cublasSspr_v2
#define cublasSspr_64 cublasSspr_v2_64
#define cublasDspr cublasDspr_v2
#define cublasDspr_64 cublasDspr_v2_64
#define cublasSspr2 cublasSspr2_v2
#define cublasSspr2_64 cublasSspr2_v2_64
#define cublasDspr2 cublasDspr2_v2
#define cublasDspr2_64 cublasDspr2_v2_64
#define cublasChpr cublasChpr_v2
#define cublasChpr_64 cublasChpr_v2_64
#define cublasZhpr cublasZhpr_v2
#define cublasZhpr_64 cublasZhpr_v2_64
#define cublasChpr2 cublasChpr2_v2
#define cublasChpr2_64 cublasChpr2_v2_64
#define cublasZhpr2 cublasZhpr2_v2
#define cublasZhpr2_64 cublasZhpr2_v2_64
#define cublasSgemv cublasSgemv_v2
#define cublasSgemv_64 cublasSgemv_v2_64
#define cublasDgemv cublasDgemv_v2
#define cublasDgemv_64 cublasDgemv_v2_64
#define cublasCgemv cublasCgemv_v2
#define cublasCgemv_64 cublasCgemv_v2_64
#define cublasZgemv cublasZgemv_v2
#define cublasZgemv_64 cublasZgemv_v2_64
#define cublasSgemm cublasSgemm_v2
#define cublasSgemm_64 cublasSgemm_v2_64
#define cublasDgemm cublasDgemm_v2
#define cublasDgemm_64 cublasDgemm_v2_64
#define cublasCgemm cublasCgemm_v2
#define cublasCgemm_64 cublasCgemm_v2_64
#define cublasZgemm cublasZgemm_v2
#define cublasZgemm_64 cublasZgemm_v2_64
#define cublasSsymm cublasSsymm_v2
#define cublasSsymm_64 cublasSsymm_v2_64
#define cublasDsymm cublasDsymm_v2
#define cublasDsymm_64 cublasDsymm_v2_64
#define cublasCsymm cublasCsymm_v2
#define cublasCsymm_64 cublasCsymm_v2_64
#define cublasZsymm cublasZsymm_v2
#define cublasZsymm_64 cublasZsymm_v2_64
#define cublasChemm cublasChemm_v2
#define cublasChemm_64 cublasChemm_v2_64
#define cublasZhemm cublasZhemm_v2
#define cublasZhemm_64 cublasZhemm_v2_64
#define cublasSsyrk cublasSsyrk_v2
#define cublasSsyrk_64 cublasSsyrk_v2_64
#define cublasDsyrk cublasDsyrk_v2
#define cublasDsyrk_64 cublasDsyrk_v2_64
#define cublasCsyrk cublasCsyrk_v2
#define cublasCsyrk_64 cublasCsyrk_v2_64
#define cublasZsyrk cublasZsyrk_v2
#define cublasZsyrk_64 cublasZsyrk_v2_64
#define cublasCherk cublasCherk_v2
#define cublasCherk_64 cublasCherk_v2_64
#define cublasZherk cublasZherk_v2
#define cublasZherk_64 cublasZherk_v2_64
#define cublasSsyr2k cublasSsyr2k_v2
#define cublasSsyr2k_64 cublasSsyr2k_v2_64
#define cublasDsyr2k cublasDsyr2k_v2
#define cublasDsyr2k_64 cublasDsyr2k_v2_64
#define cublasCsyr2k cublasCsyr2k_v2
#define cublasCsyr2k_64 cublasCsyr2k_v2_64
#define cublasZsyr2k cublasZsyr2k_v2
#define cublasZsyr2k_64 cublasZsyr2k_v2_64
#define cublasCher2k cublasCher2k_v2
#define cublasCher2k_64 cublasCher2k_v2_64
#define cublasZher2k cublasZher2k_v2
#define cublasZher2k_64 cublasZher2k_v2_64
#define cublasStrmm cublasStrmm_v2
#define cublasStrmm_64 cublasStrmm_v2_64
#define cublasDtrmm cublasDtrmm_v2
#define cublasDtrmm_64 cublasDtrmm_v2_64
#define cublasCtrmm cublasCtrmm_v2
#define cublasCtrmm_64 cublasCtrmm_v2_64
#define cublasZtrmm cublasZtrmm_v2
#define cublasZtrmm_64 cublasZtrmm_v2_64
#define cublasStrsm cublasStrsm_v2
#define cublasStrsm_64 cublasStrsm_v2_64
#define cublasDtrsm cublasDtrsm_v2
#define cublasDtrsm_64 cublasDtrsm_v2_64
#define cublasCtrsm cublasCtrsm_v2
#define cublasCtrsm_64 cublasCtrsm_v2_64
#define cublasZtrsm cublasZtrsm_v2
#define cublasZtrsm_64 cublasZtrsm_v2_64

typedef enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16,
    CUBLAS_STATUS_HANDLE_IS_NULLPTR = 1,
    CUBLAS_STATUS_INVALID_ENUM = 7,
    CUBLAS_STATUS_UNKNOWN = 14,
} cublasStatus_t;
typedef enum cublasOperation_t {
    CUBLAS_OP_N = 0,
    CUBLAS_OP_T = 1,
    CUBLAS_OP_C = 2,
    CUBLAS_OP_HERMITAN = 2,
} cublasOperation_t;
typedef enum cublasFillMode_t {
    CUBLAS_FILL_MODE_LOWER = 0,
    CUBLAS_FILL_MODE_UPPER = 1,
    CUBLAS_FILL_MODE_FULL = 2,
} cublasFillMode_t;
typedef enum cublasDiagType_t {
    CUBLAS_DIAG_NON_UNIT = 0,
    CUBLAS_DIAG_UNIT = 1,
} cublasDiagType_t;
typedef enum cublasSideMode_t {
    CUBLAS_SIDE_LEFT = 0,
    CUBLAS_SIDE_RIGHT = 1,
} cublasSideMode_t;
typedef enum cublasPointerMode_t {
    CUBLAS_POINTER_MODE_HOST = 0,
    CUBLAS_POINTER_MODE_DEVICE = 1,
} cublasPointerMode_t;
typedef enum cublasAtomicsMode_t {
    CUBLAS_ATOMICS_NOT_ALLOWED = 0,
    CUBLAS_ATOMICS_ALLOWED = 1,
} cublasAtomicsMode_t;
typedef enum cublasMath_t {
    CUBLAS_DEFAULT_MATH = 0,
    CUBLAS_TENSOR_OP_MATH = 1,
    CUBLAS_XF32_XDL_MATH = 3,
    CUBLAS_PEDANTIC_MATH = 2,
    CUBLAS_TF32_TENSOR_OP_MATH = 3,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
} cublasMath_t;
typedef enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC = 65,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC = 69,
    CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF = 75,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
    CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_64F_PEDANTIC = 71,
    CUBLAS_COMPUTE_32I = 72,
    CUBLAS_COMPUTE_32I_PEDANTIC = 73,
} cublasComputeType_t;
typedef enum cublasGemmAlgo_t {
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_ALGO0 = 0,
    CUBLAS_GEMM_ALGO1 = 1,
    CUBLAS_GEMM_ALGO2 = 2,
    CUBLAS_GEMM_ALGO3 = 3,
    CUBLAS_GEMM_ALGO4 = 4,
    CUBLAS_GEMM_ALGO5 = 5,
    CUBLAS_GEMM_ALGO6 = 6,
    CUBLAS_GEMM_ALGO7 = 7,
    CUBLAS_GEMM_ALGO8 = 8,
    CUBLAS_GEMM_ALGO9 = 9,
    CUBLAS_GEMM_ALGO10 = 10,
    CUBLAS_GEMM_ALGO11 = 11,
    CUBLAS_GEMM_ALGO12 = 12,
    CUBLAS_GEMM_ALGO13 = 13,
    CUBLAS_GEMM_ALGO14 = 14,
    CUBLAS_GEMM_ALGO15 = 15,
    CUBLAS_GEMM_ALGO16 = 16,
    CUBLAS_GEMM_ALGO17 = 17,
    CUBLAS_GEMM_ALGO18 = 18,
    CUBLAS_GEMM_ALGO19 = 19,
    CUBLAS_GEMM_ALGO20 = 20,
    CUBLAS_GEMM_ALGO21 = 21,
    CUBLAS_GEMM_ALGO22 = 22,
    CUBLAS_GEMM_ALGO23 = 23,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_ALGO0_TENSOR_OP = 100,
    CUBLAS_GEMM_ALGO1_TENSOR_OP = 101,
    CUBLAS_GEMM_ALGO2_TENSOR_OP = 102,
    CUBLAS_GEMM_ALGO3_TENSOR_OP = 103,
    CUBLAS_GEMM_ALGO4_TENSOR_OP = 104,
    CUBLAS_GEMM_ALGO5_TENSOR_OP = 105,
    CUBLAS_GEMM_ALGO6_TENSOR_OP = 106,
    CUBLAS_GEMM_ALGO7_TENSOR_OP = 107,
    CUBLAS_GEMM_ALGO8_TENSOR_OP = 108,
    CUBLAS_GEMM_ALGO9_TENSOR_OP = 109,
    CUBLAS_GEMM_ALGO10_TENSOR_OP = 110,
    CUBLAS_GEMM_ALGO11_TENSOR_OP = 111,
    CUBLAS_GEMM_ALGO12_TENSOR_OP = 112,
    CUBLAS_GEMM_ALGO13_TENSOR_OP = 113,
    CUBLAS_GEMM_ALGO14_TENSOR_OP = 114,
    CUBLAS_GEMM_ALGO15_TENSOR_OP = 115,
} cublasGemmAlgo_t;

typedef struct cublasContext *cublasHandle_t;

struct __half;

#ifdef __cplusplus
extern "C" {
#endif

/* Handles */
cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version);
cublasStatus_t cublasGetProperty(int part, int *value);
size_t cublasGetCudartVersion(void);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);
const char *cublasStatusToString(cublasStatus_t status);
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count);
cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int *count);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes);
cublasStatus_t cublasLoggerConfigure(int is_on, int to_output, int to_errors, const char *file);

/* Copies */
cublasStatus_t cublasSetVector(int n, int bytes, const void *x, int incx, void *y, int incy);
cublasStatus_t cublasSetVector_64(long n, long bytes, const void *x, long incx, void *y, long incy);
cublasStatus_t cublasSetMatrix(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb);
cublasStatus_t cublasSetMatrix_64(long rows, long columns, long bytes, const void *a, long lda, void *b, long ldb);
cublasStatus_t cublasGetVector(int n, int bytes, const void *x, int incx, void *y, int incy);
cublasStatus_t cublasGetVector_64(long n, long bytes, const void *x, long incx, void *y, long incy);
cublasStatus_t cublasGetMatrix(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb);
cublasStatus_t cublasGetMatrix_64(long rows, long columns, long bytes, const void *a, long lda, void *b, long ldb);
cublasStatus_t cublasSetVectorAsync(int n, int bytes, const void *x, int incx, void *y, int incy, cudaStream_t stream);
cublasStatus_t cublasSetVectorAsync_64(long n, long bytes, const void *x, long incx, void *y, long incy, cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb, cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync_64(long rows, long columns, long bytes, const void *a, long lda, void *b, long ldb, cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int bytes, const void *x, int incx, void *y, int incy, cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync_64(long n, long bytes, const void *x, long incx, void *y, long incy, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync_64(long rows, long columns, long bytes, const void *a, long lda, void *b, long ldb, cudaStream_t stream);

/* Level 1 */
cublasStatus_t cublasScopy_v2(cublasHandle_t handle, int n, const float *x, int incx, float *y, int incy);
cublasStatus_t cublasScopy_v2_64(cublasHandle_t handle, long n, const float *x, long incx, float *y, long incy);
cublasStatus_t cublasDcopy_v2(cublasHandle_t handle, int n, const double *x, int incx, double *y, int incy);
cublasStatus_t cublasDcopy_v2_64(cublasHandle_t handle, long n, const double *x, long incx, double *y, long incy);
cublasStatus_t cublasCcopy_v2(cublasHandle_t handle, int n, const float2 *x, int incx, float2 *y, int incy);
cublasStatus_t cublasCcopy_v2_64(cublasHandle_t handle, long n, const float2 *x, long incx, float2 *y, long incy);
cublasStatus_t cublasZcopy_v2(cublasHandle_t handle, int n, const double2 *x, int incx, double2 *y, int incy);
cublasStatus_t cublasZcopy_v2_64(cublasHandle_t handle, long n, const double2 *x, long incx, double2 *y, long incy);
cublasStatus_t cublasSswap_v2(cublasHandle_t handle, int n, float *x, int incx, float *y, int incy);
cublasStatus_t cublasSswap_v2_64(cublasHandle_t handle, long n, float *x, long incx, float *y, long incy);
cublasStatus_t cublasDswap_v2(cublasHandle_t handle, int n, double *x, int incx, double *y, int incy);
cublasStatus_t cublasDswap_v2_64(cublasHandle_t handle, long n, double *x, long incx, double *y, long incy);
cublasStatus_t cublasCswap_v2(cublasHandle_t handle, int n, float2 *x, int incx, float2 *y, int incy);
cublasStatus_t cublasCswap_v2_64(cublasHandle_t handle, long n, float2 *x, long incx, float2 *y, long incy);
cublasStatus_t cublasZswap_v2(cublasHandle_t handle, int n, double2 *x, int incx, double2 *y, int incy);
cublasStatus_t cublasZswap_v2_64(cublasHandle_t handle, long n, double2 *x, long incx, double2 *y, long incy);
cublasStatus_t cublasSscal_v2(cublasHandle_t handle, int n, const float *alpha, float *x, int incx);
cublasStatus_t cublasSscal_v2_64(cublasHandle_t handle, long n, const float *alpha, float *x, long incx);
cublasStatus_t cublasDscal_v2(cublasHandle_t handle, int n, const double *alpha, double *x, int incx);
cublasStatus_t cublasDscal_v2_64(cublasHandle_t handle, long n, const double *alpha, double *x, long incx);
cublasStatus_t cublasCscal_v2(cublasHandle_t handle, int n, const float2 *alpha, float2 *x, int incx);
cublasStatus_t cublasCscal_v2_64(cublasHandle_t handle, long n, const float2 *alpha, float2 *x, long incx);
cublasStatus_t cublasZscal_v2(cublasHandle_t handle, int n, const double2 *alpha, double2 *x, int incx);
cublasStatus_t cublasZscal_v2_64(cublasHandle_t handle, long n, const double2 *alpha, double2 *x, long incx);
cublasStatus_t cublasCsscal_v2(cublasHandle_t handle, int n, const float *alpha, float2 *x, int incx);
cublasStatus_t cublasCsscal_v2_64(cublasHandle_t handle, long n, const float *alpha, float2 *x, long incx);
cublasStatus_t cublasZdscal_v2(cublasHandle_t handle, int n, const double *alpha, double2 *x, int incx);
cublasStatus_t cublasZdscal_v2_64(cublasHandle_t handle, long n, const double *alpha, double2 *x, long incx);
cublasStatus_t cublasSaxpy_v2(cublasHandle_t handle, int n, const float *alpha, const float *x, int incx, float *y, int incy);
cublasStatus_t cublasSaxpy_v2_64(cublasHandle_t handle, long n, const float *alpha, const float *x, long incx, float *y, long incy);
cublasStatus_t cublasDaxpy_v2(cublasHandle_t handle, int n, const double *alpha, const double *x, int incx, double *y, int incy);
cublasStatus_t cublasDaxpy_v2_64(cublasHandle_t handle, long n, const double *alpha, const double *x, long incx, double *y, long incy);
cublasStatus_t cublasCaxpy_v2(cublasHandle_t handle, int n, const float2 *alpha, const float2 *x, int incx, float2 *y, int incy);
cublasStatus_t cublasCaxpy_v2_64(cublasHandle_t handle, long n, const float2 *alpha, const float2 *x, long incx, float2 *y, long incy);
cublasStatus_t cublasZaxpy_v2(cublasHandle_t handle, int n, const double2 *alpha, const double2 *x, int incx, double2 *y, int incy);
cublasStatus_t cublasZaxpy_v2_64(cublasHandle_t handle, long n, const double2 *alpha, const double2 *x, long incx, double2 *y, long incy);
cublasStatus_t cublasSdot_v2(cublasHandle_t handle, int n, const float *x, int incx, const float *y, int incy, float *result);
cublasStatus_t cublasSdot_v2_64(cublasHandle_t handle, long n, const float *x, long incx, const float *y, long incy, float *result);
cublasStatus_t cublasDdot_v2(cublasHandle_t handle, int n, const double *x, int incx, const double *y, int incy, double *result);
cublasStatus_t cublasDdot_v2_64(cublasHandle_t handle, long n, const double *x, long incx, const double *y, long incy, double *result);
cublasStatus_t cublasCdotu_v2(cublasHandle_t handle, int n, const float2 *x, int incx, const float2 *y, int incy, float2 *result);
cublasStatus_t cublasCdotu_v2_64(cublasHandle_t handle, long n, const float2 *x, long incx, const float2 *y, long incy, float2 *result);
cublasStatus_t cublasZdotu_v2(cublasHandle_t handle, int n, const double2 *x, int incx, const double2 *y, int incy, double2 *result);
cublasStatus_t cublasZdotu_v2_64(cublasHandle_t handle, long n, const double2 *x, long incx, const double2 *y, long incy, double2 *result);
cublasStatus_t cublasCdotc_v2(cublasHandle_t handle, int n, const float2 *x, int incx, const float2 *y, int incy, float2 *result);
cublasStatus_t cublasCdotc_v2_64(cublasHandle_t handle, long n, const float2 *x, long incx, const float2 *y, long incy, float2 *result);
cublasStatus_t cublasZdotc_v2(cublasHandle_t handle, int n, const double2 *x, int incx, const double2 *y, int incy, double2 *result);
cublasStatus_t cublasZdotc_v2_64(cublasHandle_t handle, long n, const double2 *x, long incx, const double2 *y, long incy, double2 *result);
cublasStatus_t cublasSasum_v2(cublasHandle_t handle, int n, const float *x, int incx, float *result);
cublasStatus_t cublasSasum_v2_64(cublasHandle_t handle, long n, const float *x, long incx, float *result);
cublasStatus_t cublasDasum_v2(cublasHandle_t handle, int n, const double *x, int incx, double *result);
cublasStatus_t cublasDasum_v2_64(cublasHandle_t handle, long n, const double *x, long incx, double *result);
cublasStatus_t cublasScasum_v2(cublasHandle_t handle, int n, const float2 *x, int incx, float *result);
cublasStatus_t cublasScasum_v2_64(cublasHandle_t handle, long n, const float2 *x, long incx, float *result);
cublasStatus_t cublasDzasum_v2(cublasHandle_t handle, int n, const double2 *x, int incx, double *result);
cublasStatus_t cublasDzasum_v2_64(cublasHandle_t handle, long n, const double2 *x, long incx, double *result);
cublasStatus_t cublasSnrm2_v2(cublasHandle_t handle, int n, const float *x, int incx, float *result);
cublasStatus_t cublasSnrm2_v2_64(cublasHandle_t handle, long n, const float *x, long incx, float *result);
cublasStatus_t cublasDnrm2_v2(cublasHandle_t handle, int n, const double *x, int incx, double *result);
cublasStatus_t cublasDnrm2_v2_64(cublasHandle_t handle, long n, const double *x, long incx, double *result);
cublasStatus_t cublasScnrm2_v2(cublasHandle_t handle, int n, const float2 *x, int incx, float *result);
cublasStatus_t cublasScnrm2_v2_64(cublasHandle_t handle, long n, const float2 *x, long incx, float *result);
cublasStatus_t cublasDznrm2_v2(cublasHandle_t handle, int n, const double2 *x, int incx, double *result);
cublasStatus_t cublasDznrm2_v2_64(cublasHandle_t handle, long n, const double2 *x, long incx, double *result);
cublasStatus_t cublasIsamax_v2(cublasHandle_t handle, int n, const float *x, int incx, int *result);
cublasStatus_t cublasIsamax_v2_64(cublasHandle_t handle, long n, const float *x, long incx, long *result);
cublasStatus_t cublasIdamax_v2(cublasHandle_t handle, int n, const double *x, int incx, int *result);
cublasStatus_t cublasIdamax_v2_64(cublasHandle_t handle, long n, const double *x, long incx, long *result);
cublasStatus_t cublasIcamax_v2(cublasHandle_t handle, int n, const float2 *x, int incx, int *result);
cublasStatus_t cublasIcamax_v2_64(cublasHandle_t handle, long n, const float2 *x, long incx, long *result);
cublasStatus_t cublasIzamax_v2(cublasHandle_t handle, int n, const double2 *x, int incx, int *result);
cublasStatus_t cublasIzamax_v2_64(cublasHandle_t handle, long n, const double2 *x, long incx, long *result);
cublasStatus_t cublasIsamin_v2(cublasHandle_t handle, int n, const float *x, int incx, int *result);
cublasStatus_t cublasIsamin_v2_64(cublasHandle_t handle, long n, const float *x, long incx, long *result);
cublasStatus_t cublasIdamin_v2(cublasHandle_t handle, int n, const double *x, int incx, int *result);
cublasStatus_t cublasIdamin_v2_64(cublasHandle_t handle, long n, const double *x, long incx, long *result);
cublasStatus_t cublasIcamin_v2(cublasHandle_t handle, int n, const float2 *x, int incx, int *result);
cublasStatus_t cublasIcamin_v2_64(cublasHandle_t handle, long n, const float2 *x, long incx, long *result);
cublasStatus_t cublasIzamin_v2(cublasHandle_t handle, int n, const double2 *x, int incx, int *result);
cublasStatus_t cublasIzamin_v2_64(cublasHandle_t handle, long n, const double2 *x, long incx, long *result);
cublasStatus_t cublasSrot_v2(cublasHandle_t handle, int n, float *x, int incx, float *y, int incy, const float *c, const float *s);
cublasStatus_t cublasSrot_v2_64(cublasHandle_t handle, long n, float *x, long incx, float *y, long incy, const float *c, const float *s);
cublasStatus_t cublasDrot_v2(cublasHandle_t handle, int n, double *x, int incx, double *y, int incy, const double *c, const double *s);
cublasStatus_t cublasDrot_v2_64(cublasHandle_t handle, long n, double *x, long incx, double *y, long incy, const double *c, const double *s);
cublasStatus_t cublasCrot_v2(cublasHandle_t handle, int n, float2 *x, int incx, float2 *y, int incy, const float *c, const float2 *s);
cublasStatus_t cublasCrot_v2_64(cublasHandle_t handle, long n, float2 *x, long incx, float2 *y, long incy, const float *c, const float2 *s);
cublasStatus_t cublasZrot_v2(cublasHandle_t handle, int n, double2 *x, int incx, double2 *y, int incy, const double *c, const double2 *s);
cublasStatus_t cublasZrot_v2_64(cublasHandle_t handle, long n, double2 *x, long incx, double2 *y, long incy, const double *c, const double2 *s);
cublasStatus_t cublasCsrot_v2(cublasHandle_t handle, int n, float2 *x, int incx, float2 *y, int incy, const float *c, const float *s);
cublasStatus_t cublasCsrot_v2_64(cublasHandle_t handle, long n, float2 *x, long incx, float2 *y, long incy, const float *c, const float *s);
cublasStatus_t cublasZdrot_v2(cublasHandle_t handle, int n, double2 *x, int incx, double2 *y, int incy, const double *c, const double *s);
cublasStatus_t cublasZdrot_v2_64(cublasHandle_t handle, long n, double2 *x, long incx, double2 *y, long incy, const double *c, const double *s);
cublasStatus_t cublasSrotm_v2(cublasHandle_t handle, int n, float *x, int incx, float *y, int incy, const float *h);
cublasStatus_t cublasSrotm_v2_64(cublasHandle_t handle, long n, float *x, long incx, float *y, long incy, const float *h);
cublasStatus_t cublasDrotm_v2(cublasHandle_t handle, int n, double *x, int incx, double *y, int incy, const double *h);
cublasStatus_t cublasDrotm_v2_64(cublasHandle_t handle, long n, double *x, long incx, double *y, long incy, const double *h);
cublasStatus_t cublasSrotg_v2(cublasHandle_t handle, float *a, float *b, float *c, float *s);
cublasStatus_t cublasDrotg_v2(cublasHandle_t handle, double *a, double *b, double *c, double *s);
cublasStatus_t cublasCrotg_v2(cublasHandle_t handle, float2 *a, float2 *b, float *c, float2 *s);
cublasStatus_t cublasZrotg_v2(cublasHandle_t handle, double2 *a, double2 *b, double *c, double2 *s);
cublasStatus_t cublasSrotmg_v2(cublasHandle_t handle, float *d1, float *d2, float *x1, const float *y1, float *h);
cublasStatus_t cublasDrotmg_v2(cublasHandle_t handle, double *d1, double *d2, double *x1, const double *y1, double *h);

/* Level 1, with types */
cublasStatus_t cublasCopyEx(cublasHandle_t handle, int n, const void *x, cudaDataType_t of_x, int incx, void *y, cudaDataType_t of_y, int incy);
cublasStatus_t cublasCopyEx_64(cublasHandle_t handle, long n, const void *x, cudaDataType_t of_x, long incx, void *y, cudaDataType_t of_y, long incy);
cublasStatus_t cublasSwapEx(cublasHandle_t handle, int n, void *x, cudaDataType_t of_x, int incx, void *y, cudaDataType_t of_y, int incy);
cublasStatus_t cublasSwapEx_64(cublasHandle_t handle, long n, void *x, cudaDataType_t of_x, long incx, void *y, cudaDataType_t of_y, long incy);
cublasStatus_t cublasScalEx(cublasHandle_t handle, int n, const void *alpha, cudaDataType_t of_alpha, void *x, cudaDataType_t of_x, int incx, cudaDataType_t execution);
cublasStatus_t cublasScalEx_64(cublasHandle_t handle, long n, const void *alpha, cudaDataType_t of_alpha, void *x, cudaDataType_t of_x, long incx, cudaDataType_t execution);
cublasStatus_t cublasAxpyEx(cublasHandle_t handle, int n, const void *alpha, cudaDataType_t of_alpha, const void *x, cudaDataType_t of_x, int incx, void *y, cudaDataType_t of_y, int incy, cudaDataType_t execution);
cublasStatus_t cublasAxpyEx_64(cublasHandle_t handle, long n, const void *alpha, cudaDataType_t of_alpha, const void *x, cudaDataType_t of_x, long incx, void *y, cudaDataType_t of_y, long incy, cudaDataType_t execution);
cublasStatus_t cublasRotEx(cublasHandle_t handle, int n, void *x, cudaDataType_t of_x, int incx, void *y, cudaDataType_t of_y, int incy, const void *c, const void *s, cudaDataType_t of_s, cudaDataType_t execution);
cublasStatus_t cublasRotEx_64(cublasHandle_t handle, long n, void *x, cudaDataType_t of_x, long incx, void *y, cudaDataType_t of_y, long incy, const void *c, const void *s, cudaDataType_t of_s, cudaDataType_t execution);
cublasStatus_t cublasDotEx(cublasHandle_t handle, int n, const void *x, cudaDataType_t of_x, int incx, const void *y, cudaDataType_t of_y, int incy, void *result, cudaDataType_t of_result, cudaDataType_t execution);
cublasStatus_t cublasDotEx_64(cublasHandle_t handle, long n, const void *x, cudaDataType_t of_x, long incx, const void *y, cudaDataType_t of_y, long incy, void *result, cudaDataType_t of_result, cudaDataType_t execution);
cublasStatus_t cublasDotcEx(cublasHandle_t handle, int n, const void *x, cudaDataType_t of_x, int incx, const void *y, cudaDataType_t of_y, int incy, void *result, cudaDataType_t of_result, cudaDataType_t execution);
cublasStatus_t cublasDotcEx_64(cublasHandle_t handle, long n, const void *x, cudaDataType_t of_x, long incx, const void *y, cudaDataType_t of_y, long incy, void *result, cudaDataType_t of_result, cudaDataType_t execution);
cublasStatus_t cublasAsumEx(cublasHandle_t handle, int n, const void *x, cudaDataType_t of_x, int incx, void *result, cudaDataType_t of_result, cudaDataType_t execution);
cublasStatus_t cublasAsumEx_64(cublasHandle_t handle, long n, const void *x, cudaDataType_t of_x, long incx, void *result, cudaDataType_t of_result, cudaDataType_t execution);
cublasStatus_t cublasNrm2Ex(cublasHandle_t handle, int n, const void *x, cudaDataType_t of_x, int incx, void *result, cudaDataType_t of_result, cudaDataType_t execution);
cublasStatus_t cublasNrm2Ex_64(cublasHandle_t handle, long n, const void *x, cudaDataType_t of_x, long incx, void *result, cudaDataType_t of_result, cudaDataType_t execution);
cublasStatus_t cublasIamaxEx(cublasHandle_t handle, int n, const void *x, cudaDataType_t of_x, int incx, int *result);
cublasStatus_t cublasIamaxEx_64(cublasHandle_t handle, long n, const void *x, cudaDataType_t of_x, long incx, long *result);
cublasStatus_t cublasIaminEx(cublasHandle_t handle, int n, const void *x, cudaDataType_t of_x, int incx, int *result);
cublasStatus_t cublasIaminEx_64(cublasHandle_t handle, long n, const void *x, cudaDataType_t of_x, long incx, long *result);

/* Level 2 */
cublasStatus_t cublasSgbmv_v2(cublasHandle_t handle, cublasOperation_t op, int m, int n, int below, int above, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
cublasStatus_t cublasSgbmv_v2_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, long below, long above, const float *alpha, const float *a, long lda, const float *x, long incx, const float *beta, float *y, long incy);
cublasStatus_t cublasDgbmv_v2(cublasHandle_t handle, cublasOperation_t op, int m, int n, int below, int above, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
cublasStatus_t cublasDgbmv_v2_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, long below, long above, const double *alpha, const double *a, long lda, const double *x, long incx, const double *beta, double *y, long incy);
cublasStatus_t cublasCgbmv_v2(cublasHandle_t handle, cublasOperation_t op, int m, int n, int below, int above, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
cublasStatus_t cublasCgbmv_v2_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, long below, long above, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
cublasStatus_t cublasZgbmv_v2(cublasHandle_t handle, cublasOperation_t op, int m, int n, int below, int above, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
cublasStatus_t cublasZgbmv_v2_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, long below, long above, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
cublasStatus_t cublasSsymv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
cublasStatus_t cublasSsymv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float *alpha, const float *a, long lda, const float *x, long incx, const float *beta, float *y, long incy);
cublasStatus_t cublasDsymv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
cublasStatus_t cublasDsymv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double *alpha, const double *a, long lda, const double *x, long incx, const double *beta, double *y, long incy);
cublasStatus_t cublasCsymv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
cublasStatus_t cublasCsymv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
cublasStatus_t cublasZsymv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
cublasStatus_t cublasZsymv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
cublasStatus_t cublasChemv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
cublasStatus_t cublasChemv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
cublasStatus_t cublasZhemv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
cublasStatus_t cublasZhemv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
cublasStatus_t cublasSsbmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, int k, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
cublasStatus_t cublasSsbmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, long k, const float *alpha, const float *a, long lda, const float *x, long incx, const float *beta, float *y, long incy);
cublasStatus_t cublasDsbmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, int k, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
cublasStatus_t cublasDsbmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, long k, const double *alpha, const double *a, long lda, const double *x, long incx, const double *beta, double *y, long incy);
cublasStatus_t cublasChbmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
cublasStatus_t cublasChbmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
cublasStatus_t cublasZhbmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
cublasStatus_t cublasZhbmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
cublasStatus_t cublasSspmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *alpha, const float *a, const float *x, int incx, const float *beta, float *y, int incy);
cublasStatus_t cublasSspmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float *alpha, const float *a, const float *x, long incx, const float *beta, float *y, long incy);
cublasStatus_t cublasDspmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *alpha, const double *a, const double *x, int incx, const double *beta, double *y, int incy);
cublasStatus_t cublasDspmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double *alpha, const double *a, const double *x, long incx, const double *beta, double *y, long incy);
cublasStatus_t cublasChpmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *alpha, const float2 *a, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
cublasStatus_t cublasChpmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float2 *alpha, const float2 *a, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
cublasStatus_t cublasZhpmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *alpha, const double2 *a, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
cublasStatus_t cublasZhpmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double2 *alpha, const double2 *a, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
cublasStatus_t cublasStrmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const float *a, int lda, float *x, int incx);
cublasStatus_t cublasStrmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const float *a, long lda, float *x, long incx);
cublasStatus_t cublasDtrmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const double *a, int lda, double *x, int incx);
cublasStatus_t cublasDtrmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const double *a, long lda, double *x, long incx);
cublasStatus_t cublasCtrmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const float2 *a, int lda, float2 *x, int incx);
cublasStatus_t cublasCtrmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const float2 *a, long lda, float2 *x, long incx);
cublasStatus_t cublasZtrmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const double2 *a, int lda, double2 *x, int incx);
cublasStatus_t cublasZtrmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const double2 *a, long lda, double2 *x, long incx);
cublasStatus_t cublasStbmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, int k, const float *a, int lda, float *x, int incx);
cublasStatus_t cublasStbmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, long k, const float *a, long lda, float *x, long incx);
cublasStatus_t cublasDtbmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, int k, const double *a, int lda, double *x, int incx);
cublasStatus_t cublasDtbmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, long k, const double *a, long lda, double *x, long incx);
cublasStatus_t cublasCtbmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, int k, const float2 *a, int lda, float2 *x, int incx);
cublasStatus_t cublasCtbmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, long k, const float2 *a, long lda, float2 *x, long incx);
cublasStatus_t cublasZtbmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, int k, const double2 *a, int lda, double2 *x, int incx);
cublasStatus_t cublasZtbmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, long k, const double2 *a, long lda, double2 *x, long incx);
cublasStatus_t cublasStpmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const float *a, float *x, int incx);
cublasStatus_t cublasStpmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const float *a, float *x, long incx);
cublasStatus_t cublasDtpmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const double *a, double *x, int incx);
cublasStatus_t cublasDtpmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const double *a, double *x, long incx);
cublasStatus_t cublasCtpmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const float2 *a, float2 *x, int incx);
cublasStatus_t cublasCtpmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const float2 *a, float2 *x, long incx);
cublasStatus_t cublasZtpmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const double2 *a, double2 *x, int incx);
cublasStatus_t cublasZtpmv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const double2 *a, double2 *x, long incx);
cublasStatus_t cublasStrsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const float *a, int lda, float *x, int incx);
cublasStatus_t cublasStrsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const float *a, long lda, float *x, long incx);
cublasStatus_t cublasDtrsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const double *a, int lda, double *x, int incx);
cublasStatus_t cublasDtrsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const double *a, long lda, double *x, long incx);
cublasStatus_t cublasCtrsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const float2 *a, int lda, float2 *x, int incx);
cublasStatus_t cublasCtrsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const float2 *a, long lda, float2 *x, long incx);
cublasStatus_t cublasZtrsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const double2 *a, int lda, double2 *x, int incx);
cublasStatus_t cublasZtrsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const double2 *a, long lda, double2 *x, long incx);
cublasStatus_t cublasStbsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, int k, const float *a, int lda, float *x, int incx);
cublasStatus_t cublasStbsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, long k, const float *a, long lda, float *x, long incx);
cublasStatus_t cublasDtbsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, int k, const double *a, int lda, double *x, int incx);
cublasStatus_t cublasDtbsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, long k, const double *a, long lda, double *x, long incx);
cublasStatus_t cublasCtbsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, int k, const float2 *a, int lda, float2 *x, int incx);
cublasStatus_t cublasCtbsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, long k, const float2 *a, long lda, float2 *x, long incx);
cublasStatus_t cublasZtbsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, int k, const double2 *a, int lda, double2 *x, int incx);
cublasStatus_t cublasZtbsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, long k, const double2 *a, long lda, double2 *x, long incx);
cublasStatus_t cublasStpsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const float *a, float *x, int incx);
cublasStatus_t cublasStpsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const float *a, float *x, long incx);
cublasStatus_t cublasDtpsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const double *a, double *x, int incx);
cublasStatus_t cublasDtpsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const double *a, double *x, long incx);
cublasStatus_t cublasCtpsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const float2 *a, float2 *x, int incx);
cublasStatus_t cublasCtpsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const float2 *a, float2 *x, long incx);
cublasStatus_t cublasZtpsv_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int n, const double2 *a, double2 *x, int incx);
cublasStatus_t cublasZtpsv_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long n, const double2 *a, double2 *x, long incx);
cublasStatus_t cublasSger_v2(cublasHandle_t handle, int m, int n, const float *alpha, const float *x, int incx, const float *y, int incy, float *a, int lda);
cublasStatus_t cublasSger_v2_64(cublasHandle_t handle, long m, long n, const float *alpha, const float *x, long incx, const float *y, long incy, float *a, long lda);
cublasStatus_t cublasDger_v2(cublasHandle_t handle, int m, int n, const double *alpha, const double *x, int incx, const double *y, int incy, double *a, int lda);
cublasStatus_t cublasDger_v2_64(cublasHandle_t handle, long m, long n, const double *alpha, const double *x, long incx, const double *y, long incy, double *a, long lda);
cublasStatus_t cublasCgeru_v2(cublasHandle_t handle, int m, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a, int lda);
cublasStatus_t cublasCgeru_v2_64(cublasHandle_t handle, long m, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a, long lda);
cublasStatus_t cublasZgeru_v2(cublasHandle_t handle, int m, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a, int lda);
cublasStatus_t cublasZgeru_v2_64(cublasHandle_t handle, long m, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a, long lda);
cublasStatus_t cublasCgerc_v2(cublasHandle_t handle, int m, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a, int lda);
cublasStatus_t cublasCgerc_v2_64(cublasHandle_t handle, long m, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a, long lda);
cublasStatus_t cublasZgerc_v2(cublasHandle_t handle, int m, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a, int lda);
cublasStatus_t cublasZgerc_v2_64(cublasHandle_t handle, long m, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a, long lda);
cublasStatus_t cublasSsyr_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *alpha, const float *x, int incx, float *a, int lda);
cublasStatus_t cublasSsyr_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float *alpha, const float *x, long incx, float *a, long lda);
cublasStatus_t cublasDsyr_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *alpha, const double *x, int incx, double *a, int lda);
cublasStatus_t cublasDsyr_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double *alpha, const double *x, long incx, double *a, long lda);
cublasStatus_t cublasCsyr_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *alpha, const float2 *x, int incx, float2 *a, int lda);
cublasStatus_t cublasCsyr_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float2 *alpha, const float2 *x, long incx, float2 *a, long lda);
cublasStatus_t cublasZsyr_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *alpha, const double2 *x, int incx, double2 *a, int lda);
cublasStatus_t cublasZsyr_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double2 *alpha, const double2 *x, long incx, double2 *a, long lda);
cublasStatus_t cublasSsyr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *alpha, const float *x, int incx, const float *y, int incy, float *a, int lda);
cublasStatus_t cublasSsyr2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float *alpha, const float *x, long incx, const float *y, long incy, float *a, long lda);
cublasStatus_t cublasDsyr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *alpha, const double *x, int incx, const double *y, int incy, double *a, int lda);
cublasStatus_t cublasDsyr2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double *alpha, const double *x, long incx, const double *y, long incy, double *a, long lda);
cublasStatus_t cublasCsyr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a, int lda);
cublasStatus_t cublasCsyr2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a, long lda);
cublasStatus_t cublasZsyr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a, int lda);
cublasStatus_t cublasZsyr2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a, long lda);
cublasStatus_t cublasCher_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *alpha, const float2 *x, int incx, float2 *a, int lda);
cublasStatus_t cublasCher_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float *alpha, const float2 *x, long incx, float2 *a, long lda);
cublasStatus_t cublasZher_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *alpha, const double2 *x, int incx, double2 *a, int lda);
cublasStatus_t cublasZher_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double *alpha, const double2 *x, long incx, double2 *a, long lda);
cublasStatus_t cublasCher2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a, int lda);
cublasStatus_t cublasCher2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a, long lda);
cublasStatus_t cublasZher2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a, int lda);
cublasStatus_t cublasZher2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a, long lda);
cublasStatus_t cublasSspr_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *alpha, const float *x, int incx, float *a);
cublasStatus_t cublasSspr_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float *alpha, const float *x, long incx, float *a);
cublasStatus_t cublasDspr_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *alpha, const double *x, int incx, double *a);
cublasStatus_t cublasDspr_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double *alpha, const double *x, long incx, double *a);
cublasStatus_t cublasSspr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *alpha, const float *x, int incx, const float *y, int incy, float *a);
cublasStatus_t cublasSspr2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float *alpha, const float *x, long incx, const float *y, long incy, float *a);
cublasStatus_t cublasDspr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *alpha, const double *x, int incx, const double *y, int incy, double *a);
cublasStatus_t cublasDspr2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double *alpha, const double *x, long incx, const double *y, long incy, double *a);
cublasStatus_t cublasChpr_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *alpha, const float2 *x, int incx, float2 *a);
cublasStatus_t cublasChpr_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float *alpha, const float2 *x, long incx, float2 *a);
cublasStatus_t cublasZhpr_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *alpha, const double2 *x, int incx, double2 *a);
cublasStatus_t cublasZhpr_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double *alpha, const double2 *x, long incx, double2 *a);
cublasStatus_t cublasChpr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a);
cublasStatus_t cublasChpr2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a);
cublasStatus_t cublasZhpr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a);
cublasStatus_t cublasZhpr2_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a);
cublasStatus_t cublasStpttr(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *packed, float *a, int lda);
cublasStatus_t cublasDtpttr(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *packed, double *a, int lda);
cublasStatus_t cublasCtpttr(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *packed, float2 *a, int lda);
cublasStatus_t cublasZtpttr(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *packed, double2 *a, int lda);
cublasStatus_t cublasStrttp(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float *a, int lda, float *packed);
cublasStatus_t cublasDtrttp(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double *a, int lda, double *packed);
cublasStatus_t cublasCtrttp(cublasHandle_t handle, cublasFillMode_t uplo, int n, const float2 *a, int lda, float2 *packed);
cublasStatus_t cublasZtrttp(cublasHandle_t handle, cublasFillMode_t uplo, int n, const double2 *a, int lda, double2 *packed);

/* Products */
cublasStatus_t cublasSgemv_v2(cublasHandle_t handle, cublasOperation_t op, int m, int n, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
cublasStatus_t cublasSgemv_v2_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const float *alpha, const float *a, long lda, const float *x, long incx, const float *beta, float *y, long incy);
cublasStatus_t cublasDgemv_v2(cublasHandle_t handle, cublasOperation_t op, int m, int n, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
cublasStatus_t cublasDgemv_v2_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const double *alpha, const double *a, long lda, const double *x, long incx, const double *beta, double *y, long incy);
cublasStatus_t cublasCgemv_v2(cublasHandle_t handle, cublasOperation_t op, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
cublasStatus_t cublasCgemv_v2_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
cublasStatus_t cublasZgemv_v2(cublasHandle_t handle, cublasOperation_t op, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
cublasStatus_t cublasZgemv_v2_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
cublasStatus_t cublasSgemvBatched(cublasHandle_t handle, cublasOperation_t op, int m, int n, const float *alpha, const float *const *a, int lda, const float *const *x, int incx, const float *beta, float *const *y, int incy, int count);
cublasStatus_t cublasSgemvBatched_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const float *alpha, const float *const *a, long lda, const float *const *x, long incx, const float *beta, float *const *y, long incy, long count);
cublasStatus_t cublasDgemvBatched(cublasHandle_t handle, cublasOperation_t op, int m, int n, const double *alpha, const double *const *a, int lda, const double *const *x, int incx, const double *beta, double *const *y, int incy, int count);
cublasStatus_t cublasDgemvBatched_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const double *alpha, const double *const *a, long lda, const double *const *x, long incx, const double *beta, double *const *y, long incy, long count);
cublasStatus_t cublasCgemvBatched(cublasHandle_t handle, cublasOperation_t op, int m, int n, const float2 *alpha, const float2 *const *a, int lda, const float2 *const *x, int incx, const float2 *beta, float2 *const *y, int incy, int count);
cublasStatus_t cublasCgemvBatched_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const float2 *alpha, const float2 *const *a, long lda, const float2 *const *x, long incx, const float2 *beta, float2 *const *y, long incy, long count);
cublasStatus_t cublasZgemvBatched(cublasHandle_t handle, cublasOperation_t op, int m, int n, const double2 *alpha, const double2 *const *a, int lda, const double2 *const *x, int incx, const double2 *beta, double2 *const *y, int incy, int count);
cublasStatus_t cublasZgemvBatched_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const double2 *alpha, const double2 *const *a, long lda, const double2 *const *x, long incx, const double2 *beta, double2 *const *y, long incy, long count);
cublasStatus_t cublasSgemvStridedBatched(cublasHandle_t handle, cublasOperation_t op, int m, int n, const float *alpha, const float *a, int lda, long long step_a, const float *x, int incx, long long step_x, const float *beta, float *y, int incy, long long step_y, int count);
cublasStatus_t cublasSgemvStridedBatched_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const float *alpha, const float *a, long lda, long long step_a, const float *x, long incx, long long step_x, const float *beta, float *y, long incy, long long step_y, long count);
cublasStatus_t cublasDgemvStridedBatched(cublasHandle_t handle, cublasOperation_t op, int m, int n, const double *alpha, const double *a, int lda, long long step_a, const double *x, int incx, long long step_x, const double *beta, double *y, int incy, long long step_y, int count);
cublasStatus_t cublasDgemvStridedBatched_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const double *alpha, const double *a, long lda, long long step_a, const double *x, long incx, long long step_x, const double *beta, double *y, long incy, long long step_y, long count);
cublasStatus_t cublasCgemvStridedBatched(cublasHandle_t handle, cublasOperation_t op, int m, int n, const float2 *alpha, const float2 *a, int lda, long long step_a, const float2 *x, int incx, long long step_x, const float2 *beta, float2 *y, int incy, long long step_y, int count);
cublasStatus_t cublasCgemvStridedBatched_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const float2 *alpha, const float2 *a, long lda, long long step_a, const float2 *x, long incx, long long step_x, const float2 *beta, float2 *y, long incy, long long step_y, long count);
cublasStatus_t cublasZgemvStridedBatched(cublasHandle_t handle, cublasOperation_t op, int m, int n, const double2 *alpha, const double2 *a, int lda, long long step_a, const double2 *x, int incx, long long step_x, const double2 *beta, double2 *y, int incy, long long step_y, int count);
cublasStatus_t cublasZgemvStridedBatched_64(cublasHandle_t handle, cublasOperation_t op, long m, long n, const double2 *alpha, const double2 *a, long lda, long long step_a, const double2 *x, long incx, long long step_x, const double2 *beta, double2 *y, long incy, long long step_y, long count);
cublasStatus_t cublasSgemm_v2(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
cublasStatus_t cublasSgemm_v2_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float *alpha, const float *a, long lda, const float *b, long ldb, const float *beta, float *c, long ldc);
cublasStatus_t cublasDgemm_v2(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
cublasStatus_t cublasDgemm_v2_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const double *alpha, const double *a, long lda, const double *b, long ldb, const double *beta, double *c, long ldc);
cublasStatus_t cublasCgemm_v2(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
cublasStatus_t cublasCgemm_v2_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
cublasStatus_t cublasZgemm_v2(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
cublasStatus_t cublasZgemm_v2_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const struct __half *alpha, const struct __half *a, int lda, const struct __half *b, int ldb, const struct __half *beta, struct __half *c, int ldc);
cublasStatus_t cublasHgemm_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const struct __half *alpha, const struct __half *a, long lda, const struct __half *b, long ldb, const struct __half *beta, struct __half *c, long ldc);
cublasStatus_t cublasCgemm3m(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
cublasStatus_t cublasCgemm3m_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
cublasStatus_t cublasZgemm3m(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
cublasStatus_t cublasZgemm3m_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
cublasStatus_t cublasHgemmBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const struct __half *alpha, const struct __half *const *a, int lda, const struct __half *const *b, int ldb, const struct __half *beta, struct __half *const *c, int ldc, int count);
cublasStatus_t cublasHgemmBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const struct __half *alpha, const struct __half *const *a, long lda, const struct __half *const *b, long ldb, const struct __half *beta, struct __half *const *c, long ldc, long count);
cublasStatus_t cublasSgemmBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float *alpha, const float *const *a, int lda, const float *const *b, int ldb, const float *beta, float *const *c, int ldc, int count);
cublasStatus_t cublasSgemmBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float *alpha, const float *const *a, long lda, const float *const *b, long ldb, const float *beta, float *const *c, long ldc, long count);
cublasStatus_t cublasDgemmBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const double *alpha, const double *const *a, int lda, const double *const *b, int ldb, const double *beta, double *const *c, int ldc, int count);
cublasStatus_t cublasDgemmBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const double *alpha, const double *const *a, long lda, const double *const *b, long ldb, const double *beta, double *const *c, long ldc, long count);
cublasStatus_t cublasCgemmBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float2 *alpha, const float2 *const *a, int lda, const float2 *const *b, int ldb, const float2 *beta, float2 *const *c, int ldc, int count);
cublasStatus_t cublasCgemmBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float2 *alpha, const float2 *const *a, long lda, const float2 *const *b, long ldb, const float2 *beta, float2 *const *c, long ldc, long count);
cublasStatus_t cublasZgemmBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const double2 *alpha, const double2 *const *a, int lda, const double2 *const *b, int ldb, const double2 *beta, double2 *const *c, int ldc, int count);
cublasStatus_t cublasZgemmBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const double2 *alpha, const double2 *const *a, long lda, const double2 *const *b, long ldb, const double2 *beta, double2 *const *c, long ldc, long count);
cublasStatus_t cublasHgemmStridedBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const struct __half *alpha, const struct __half *a, int lda, long long step_a, const struct __half *b, int ldb, long long step_b, const struct __half *beta, struct __half *c, int ldc, long long step_c, int count);
cublasStatus_t cublasHgemmStridedBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const struct __half *alpha, const struct __half *a, long lda, long long step_a, const struct __half *b, long ldb, long long step_b, const struct __half *beta, struct __half *c, long ldc, long long step_c, long count);
cublasStatus_t cublasSgemmStridedBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float *alpha, const float *a, int lda, long long step_a, const float *b, int ldb, long long step_b, const float *beta, float *c, int ldc, long long step_c, int count);
cublasStatus_t cublasSgemmStridedBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float *alpha, const float *a, long lda, long long step_a, const float *b, long ldb, long long step_b, const float *beta, float *c, long ldc, long long step_c, long count);
cublasStatus_t cublasDgemmStridedBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const double *alpha, const double *a, int lda, long long step_a, const double *b, int ldb, long long step_b, const double *beta, double *c, int ldc, long long step_c, int count);
cublasStatus_t cublasDgemmStridedBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const double *alpha, const double *a, long lda, long long step_a, const double *b, long ldb, long long step_b, const double *beta, double *c, long ldc, long long step_c, long count);
cublasStatus_t cublasCgemmStridedBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float2 *alpha, const float2 *a, int lda, long long step_a, const float2 *b, int ldb, long long step_b, const float2 *beta, float2 *c, int ldc, long long step_c, int count);
cublasStatus_t cublasCgemmStridedBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float2 *alpha, const float2 *a, long lda, long long step_a, const float2 *b, long ldb, long long step_b, const float2 *beta, float2 *c, long ldc, long long step_c, long count);
cublasStatus_t cublasZgemmStridedBatched(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const double2 *alpha, const double2 *a, int lda, long long step_a, const double2 *b, int ldb, long long step_b, const double2 *beta, double2 *c, int ldc, long long step_c, int count);
cublasStatus_t cublasZgemmStridedBatched_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const double2 *alpha, const double2 *a, long lda, long long step_a, const double2 *b, long ldb, long long step_b, const double2 *beta, double2 *c, long ldc, long long step_c, long count);
cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float *alpha, const void *a, cudaDataType_t of_a, int lda, const void *b, cudaDataType_t of_b, int ldb, const float *beta, void *c, cudaDataType_t of_c, int ldc);
cublasStatus_t cublasSgemmEx_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float *alpha, const void *a, cudaDataType_t of_a, long lda, const void *b, cudaDataType_t of_b, long ldb, const float *beta, void *c, cudaDataType_t of_c, long ldc);
cublasStatus_t cublasCgemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const float2 *alpha, const void *a, cudaDataType_t of_a, int lda, const void *b, cudaDataType_t of_b, int ldb, const float2 *beta, void *c, cudaDataType_t of_c, int ldc);
cublasStatus_t cublasCgemmEx_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const float2 *alpha, const void *a, cudaDataType_t of_a, long lda, const void *b, cudaDataType_t of_b, long ldb, const float2 *beta, void *c, cudaDataType_t of_c, long ldc);
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const void *alpha, const void *a, cudaDataType_t of_a, int lda, const void *b, cudaDataType_t of_b, int ldb, const void *beta, void *c, cudaDataType_t of_c, int ldc, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmEx_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const void *alpha, const void *a, cudaDataType_t of_a, long lda, const void *b, cudaDataType_t of_b, long ldb, const void *beta, void *c, cudaDataType_t of_c, long ldc, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const void *alpha, const void *const *a, cudaDataType_t of_a, int lda, const void *const *b, cudaDataType_t of_b, int ldb, const void *beta, void *const *c, cudaDataType_t of_c, int ldc, int count, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmBatchedEx_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const void *alpha, const void *const *a, cudaDataType_t of_a, long lda, const void *const *b, cudaDataType_t of_b, long ldb, const void *beta, void *const *c, cudaDataType_t of_c, long ldc, long count, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const void *alpha, const void *a, cudaDataType_t of_a, int lda, long long step_a, const void *b, cudaDataType_t of_b, int ldb, long long step_b, const void *beta, void *c, cudaDataType_t of_c, int ldc, long long step_c, int count, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, long k, const void *alpha, const void *a, cudaDataType_t of_a, long lda, long long step_a, const void *b, cudaDataType_t of_b, long ldb, long long step_b, const void *beta, void *c, cudaDataType_t of_c, long ldc, long long step_c, long count, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);

/* Level 3 */
cublasStatus_t cublasSsymm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, int m, int n, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
cublasStatus_t cublasSsymm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, long m, long n, const float *alpha, const float *a, long lda, const float *b, long ldb, const float *beta, float *c, long ldc);
cublasStatus_t cublasDsymm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, int m, int n, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
cublasStatus_t cublasDsymm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, long m, long n, const double *alpha, const double *a, long lda, const double *b, long ldb, const double *beta, double *c, long ldc);
cublasStatus_t cublasCsymm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
cublasStatus_t cublasCsymm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
cublasStatus_t cublasZsymm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
cublasStatus_t cublasZsymm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
cublasStatus_t cublasChemm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
cublasStatus_t cublasChemm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
cublasStatus_t cublasZhemm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
cublasStatus_t cublasZhemm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
cublasStatus_t cublasSsyrk_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float *alpha, const float *a, int lda, const float *beta, float *c, int ldc);
cublasStatus_t cublasSsyrk_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float *alpha, const float *a, long lda, const float *beta, float *c, long ldc);
cublasStatus_t cublasDsyrk_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double *alpha, const double *a, int lda, const double *beta, double *c, int ldc);
cublasStatus_t cublasDsyrk_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double *alpha, const double *a, long lda, const double *beta, double *c, long ldc);
cublasStatus_t cublasCsyrk_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *beta, float2 *c, int ldc);
cublasStatus_t cublasCsyrk_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *beta, float2 *c, long ldc);
cublasStatus_t cublasZsyrk_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *beta, double2 *c, int ldc);
cublasStatus_t cublasZsyrk_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *beta, double2 *c, long ldc);
cublasStatus_t cublasCherk_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float *alpha, const float2 *a, int lda, const float *beta, float2 *c, int ldc);
cublasStatus_t cublasCherk_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float *alpha, const float2 *a, long lda, const float *beta, float2 *c, long ldc);
cublasStatus_t cublasZherk_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double *alpha, const double2 *a, int lda, const double *beta, double2 *c, int ldc);
cublasStatus_t cublasZherk_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double *alpha, const double2 *a, long lda, const double *beta, double2 *c, long ldc);
cublasStatus_t cublasSsyrkx(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
cublasStatus_t cublasSsyrkx_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float *alpha, const float *a, long lda, const float *b, long ldb, const float *beta, float *c, long ldc);
cublasStatus_t cublasDsyrkx(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
cublasStatus_t cublasDsyrkx_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double *alpha, const double *a, long lda, const double *b, long ldb, const double *beta, double *c, long ldc);
cublasStatus_t cublasCsyrkx(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
cublasStatus_t cublasCsyrkx_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
cublasStatus_t cublasZsyrkx(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
cublasStatus_t cublasZsyrkx_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
cublasStatus_t cublasCherkx(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float *beta, float2 *c, int ldc);
cublasStatus_t cublasCherkx_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float *beta, float2 *c, long ldc);
cublasStatus_t cublasZherkx(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double *beta, double2 *c, int ldc);
cublasStatus_t cublasZherkx_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double *beta, double2 *c, long ldc);
cublasStatus_t cublasSsyr2k_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
cublasStatus_t cublasSsyr2k_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float *alpha, const float *a, long lda, const float *b, long ldb, const float *beta, float *c, long ldc);
cublasStatus_t cublasDsyr2k_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
cublasStatus_t cublasDsyr2k_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double *alpha, const double *a, long lda, const double *b, long ldb, const double *beta, double *c, long ldc);
cublasStatus_t cublasCsyr2k_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
cublasStatus_t cublasCsyr2k_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
cublasStatus_t cublasZsyr2k_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
cublasStatus_t cublasZsyr2k_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
cublasStatus_t cublasCher2k_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float *beta, float2 *c, int ldc);
cublasStatus_t cublasCher2k_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float *beta, float2 *c, long ldc);
cublasStatus_t cublasZher2k_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double *beta, double2 *c, int ldc);
cublasStatus_t cublasZher2k_v2_64(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double *beta, double2 *c, long ldc);
cublasStatus_t cublasStrmm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const float *alpha, const float *a, int lda, const float *b, int ldb, float *c, int ldc);
cublasStatus_t cublasStrmm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const float *alpha, const float *a, long lda, const float *b, long ldb, float *c, long ldc);
cublasStatus_t cublasDtrmm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const double *alpha, const double *a, int lda, const double *b, int ldb, double *c, int ldc);
cublasStatus_t cublasDtrmm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const double *alpha, const double *a, long lda, const double *b, long ldb, double *c, long ldc);
cublasStatus_t cublasCtrmm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, float2 *c, int ldc);
cublasStatus_t cublasCtrmm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, float2 *c, long ldc);
cublasStatus_t cublasZtrmm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, double2 *c, int ldc);
cublasStatus_t cublasZtrmm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, double2 *c, long ldc);
cublasStatus_t cublasStrsm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const float *alpha, const float *a, int lda, float *b, int ldb);
cublasStatus_t cublasStrsm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const float *alpha, const float *a, long lda, float *b, long ldb);
cublasStatus_t cublasDtrsm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const double *alpha, const double *a, int lda, double *b, int ldb);
cublasStatus_t cublasDtrsm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const double *alpha, const double *a, long lda, double *b, long ldb);
cublasStatus_t cublasCtrsm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const float2 *alpha, const float2 *a, int lda, float2 *b, int ldb);
cublasStatus_t cublasCtrsm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const float2 *alpha, const float2 *a, long lda, float2 *b, long ldb);
cublasStatus_t cublasZtrsm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const double2 *alpha, const double2 *a, int lda, double2 *b, int ldb);
cublasStatus_t cublasZtrsm_v2_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const double2 *alpha, const double2 *a, long lda, double2 *b, long ldb);
cublasStatus_t cublasStrsmBatched(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const float *alpha, const float *const *a, int lda, float *const *b, int ldb, int count);
cublasStatus_t cublasStrsmBatched_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const float *alpha, const float *const *a, long lda, float *const *b, long ldb, long count);
cublasStatus_t cublasDtrsmBatched(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const double *alpha, const double *const *a, int lda, double *const *b, int ldb, int count);
cublasStatus_t cublasDtrsmBatched_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const double *alpha, const double *const *a, long lda, double *const *b, long ldb, long count);
cublasStatus_t cublasCtrsmBatched(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const float2 *alpha, const float2 *const *a, int lda, float2 *const *b, int ldb, int count);
cublasStatus_t cublasCtrsmBatched_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const float2 *alpha, const float2 *const *a, long lda, float2 *const *b, long ldb, long count);
cublasStatus_t cublasZtrsmBatched(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, int m, int n, const double2 *alpha, const double2 *const *a, int lda, double2 *const *b, int ldb, int count);
cublasStatus_t cublasZtrsmBatched_64(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, long m, long n, const double2 *alpha, const double2 *const *a, long lda, double2 *const *b, long ldb, long count);
cublasStatus_t cublasSgeam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, const float *alpha, const float *a, int lda, const float *beta, const float *b, int ldb, float *c, int ldc);
cublasStatus_t cublasSgeam_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, const float *alpha, const float *a, long lda, const float *beta, const float *b, long ldb, float *c, long ldc);
cublasStatus_t cublasDgeam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, const double *alpha, const double *a, int lda, const double *beta, const double *b, int ldb, double *c, int ldc);
cublasStatus_t cublasDgeam_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, const double *alpha, const double *a, long lda, const double *beta, const double *b, long ldb, double *c, long ldc);
cublasStatus_t cublasCgeam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *beta, const float2 *b, int ldb, float2 *c, int ldc);
cublasStatus_t cublasCgeam_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *beta, const float2 *b, long ldb, float2 *c, long ldc);
cublasStatus_t cublasZgeam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *beta, const double2 *b, int ldb, double2 *c, int ldc);
cublasStatus_t cublasZgeam_64(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *beta, const double2 *b, long ldb, double2 *c, long ldc);
cublasStatus_t cublasSdgmm(cublasHandle_t handle, cublasSideMode_t side, int m, int n, const float *a, int lda, const float *x, int incx, float *c, int ldc);
cublasStatus_t cublasSdgmm_64(cublasHandle_t handle, cublasSideMode_t side, long m, long n, const float *a, long lda, const float *x, long incx, float *c, long ldc);
cublasStatus_t cublasDdgmm(cublasHandle_t handle, cublasSideMode_t side, int m, int n, const double *a, int lda, const double *x, int incx, double *c, int ldc);
cublasStatus_t cublasDdgmm_64(cublasHandle_t handle, cublasSideMode_t side, long m, long n, const double *a, long lda, const double *x, long incx, double *c, long ldc);
cublasStatus_t cublasCdgmm(cublasHandle_t handle, cublasSideMode_t side, int m, int n, const float2 *a, int lda, const float2 *x, int incx, float2 *c, int ldc);
cublasStatus_t cublasCdgmm_64(cublasHandle_t handle, cublasSideMode_t side, long m, long n, const float2 *a, long lda, const float2 *x, long incx, float2 *c, long ldc);
cublasStatus_t cublasZdgmm(cublasHandle_t handle, cublasSideMode_t side, int m, int n, const double2 *a, int lda, const double2 *x, int incx, double2 *c, int ldc);
cublasStatus_t cublasZdgmm_64(cublasHandle_t handle, cublasSideMode_t side, long m, long n, const double2 *a, long lda, const double2 *x, long incx, double2 *c, long ldc);

/* Factorisations */
cublasStatus_t cublasSgetrfBatched(cublasHandle_t handle, int n, float *const *a, int lda, int *pivots, int *singular, int count);
cublasStatus_t cublasDgetrfBatched(cublasHandle_t handle, int n, double *const *a, int lda, int *pivots, int *singular, int count);
cublasStatus_t cublasCgetrfBatched(cublasHandle_t handle, int n, float2 *const *a, int lda, int *pivots, int *singular, int count);
cublasStatus_t cublasZgetrfBatched(cublasHandle_t handle, int n, double2 *const *a, int lda, int *pivots, int *singular, int count);
cublasStatus_t cublasSgetrsBatched(cublasHandle_t handle, cublasOperation_t op, int n, int columns, const float *const *a, int lda, const int *pivots, float *const *b, int ldb, int *invalid, int count);
cublasStatus_t cublasDgetrsBatched(cublasHandle_t handle, cublasOperation_t op, int n, int columns, const double *const *a, int lda, const int *pivots, double *const *b, int ldb, int *invalid, int count);
cublasStatus_t cublasCgetrsBatched(cublasHandle_t handle, cublasOperation_t op, int n, int columns, const float2 *const *a, int lda, const int *pivots, float2 *const *b, int ldb, int *invalid, int count);
cublasStatus_t cublasZgetrsBatched(cublasHandle_t handle, cublasOperation_t op, int n, int columns, const double2 *const *a, int lda, const int *pivots, double2 *const *b, int ldb, int *invalid, int count);
cublasStatus_t cublasSgetriBatched(cublasHandle_t handle, int n, const float *const *a, int lda, const int *pivots, float *const *c, int ldc, int *singular, int count);
cublasStatus_t cublasDgetriBatched(cublasHandle_t handle, int n, const double *const *a, int lda, const int *pivots, double *const *c, int ldc, int *singular, int count);
cublasStatus_t cublasCgetriBatched(cublasHandle_t handle, int n, const float2 *const *a, int lda, const int *pivots, float2 *const *c, int ldc, int *singular, int count);
cublasStatus_t cublasZgetriBatched(cublasHandle_t handle, int n, const double2 *const *a, int lda, const int *pivots, double2 *const *c, int ldc, int *singular, int count);
cublasStatus_t cublasSmatinvBatched(cublasHandle_t handle, int n, const float *const *a, int lda, float *const *c, int ldc, int *singular, int count);
cublasStatus_t cublasDmatinvBatched(cublasHandle_t handle, int n, const double *const *a, int lda, double *const *c, int ldc, int *singular, int count);
cublasStatus_t cublasCmatinvBatched(cublasHandle_t handle, int n, const float2 *const *a, int lda, float2 *const *c, int ldc, int *singular, int count);
cublasStatus_t cublasZmatinvBatched(cublasHandle_t handle, int n, const double2 *const *a, int lda, double2 *const *c, int ldc, int *singular, int count);

/* Keel lacks these. Each takes any arguments, and fails. */
cublasStatus_t cublasGetLoggerCallback(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasSetLoggerCallback(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasRotgEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasRotmEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasRotmgEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCgemm3mBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCgemm3mEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCgemm3mStridedBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasDgemmGroupedBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasGemmGroupedBatchedEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasHSHgemvBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasHSHgemvStridedBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasHSSgemvBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasHSSgemvStridedBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasSgemmGroupedBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasTSSgemvBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasTSSgemvStridedBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasTSTgemvBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasTSTgemvStridedBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasUint8gemmBias(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCherk3mEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCherkEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCsyrk3mEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCsyrkEx(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCgelsBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasCgeqrfBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasDgelsBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasDgeqrfBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasSgelsBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasSgeqrfBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasZgelsBatched(KEEL_ANY_ARGUMENTS);
cublasStatus_t cublasZgeqrfBatched(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
