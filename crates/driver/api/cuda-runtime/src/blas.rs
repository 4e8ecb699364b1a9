//! The commonest calls of cuBLAS, in single and double precision.

use keel_core::error::Cause;
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_hip_cuda::{Api, Dialect, Library, blas, last_error};

use crate::dialect::DIALECT;
use crate::runtime::cudaStream_t;

pub struct Cublas;

impl Library for Cublas {}

impl Api for Cublas {
    fn dialect() -> &'static Dialect {
        &DIALECT
    }

    fn statuses() -> &'static Enum {
        &ENUMS[0]
    }
}

impl Protocol for Cublas {
    fn code(cause: Cause) -> i32 {
        match cause {
            Cause::Library | Cause::Handle => CUBLAS_STATUS_NOT_INITIALIZED,
            Cause::Memory => CUBLAS_STATUS_ALLOC_FAILED,
            Cause::Value | Cause::NullPointer | Cause::Pitch | Cause::Enumeration => {
                CUBLAS_STATUS_INVALID_VALUE
            }
            Cause::Unsupported | Cause::Capture(_) => CUBLAS_STATUS_NOT_SUPPORTED,
            Cause::Resources | Cause::Internal => CUBLAS_STATUS_INTERNAL_ERROR,
            _ => CUBLAS_STATUS_EXECUTION_FAILED,
        }
    }
}

keel_ffi::table! {
    name: "cublas", status: cublasStatus_t, per_thread_macro: "", run: last_error::run_library::<Cublas>;
    constants {
        cublasCreate = "cublasCreate_v2"; cublasDestroy = "cublasDestroy_v2"; cublasSetStream = "cublasSetStream_v2";
        cublasGetStream = "cublasGetStream_v2"; cublasSetPointerMode = "cublasSetPointerMode_v2";
        cublasGetPointerMode = "cublasGetPointerMode_v2"; cublasSscal = "cublasSscal_v2";
        cublasScopy = "cublasScopy_v2"; cublasSaxpy = "cublasSaxpy_v2"; cublasSdot = "cublasSdot_v2";
        cublasSnrm2 = "cublasSnrm2_v2"; cublasSgemv = "cublasSgemv_v2"; cublasSgemm = "cublasSgemm_v2";
        cublasDscal = "cublasDscal_v2"; cublasDcopy = "cublasDcopy_v2"; cublasDaxpy = "cublasDaxpy_v2";
        cublasDdot = "cublasDdot_v2"; cublasDnrm2 = "cublasDnrm2_v2"; cublasDgemv = "cublasDgemv_v2";
        cublasDgemm = "cublasDgemm_v2";
    }
    enums {
        cublasStatus_t {
            CUBLAS_STATUS_SUCCESS = 0, CUBLAS_STATUS_NOT_INITIALIZED = 1, CUBLAS_STATUS_ALLOC_FAILED = 3,
            CUBLAS_STATUS_INVALID_VALUE = 7, CUBLAS_STATUS_ARCH_MISMATCH = 8, CUBLAS_STATUS_MAPPING_ERROR = 11,
            CUBLAS_STATUS_EXECUTION_FAILED = 13, CUBLAS_STATUS_INTERNAL_ERROR = 14, CUBLAS_STATUS_NOT_SUPPORTED = 15,
            CUBLAS_STATUS_LICENSE_ERROR = 16,
        }
        cublasOperation_t {
            CUBLAS_OP_N = 0, CUBLAS_OP_T = 1, CUBLAS_OP_C = 2,
        }
        cublasPointerMode_t {
            CUBLAS_POINTER_MODE_HOST = 0, CUBLAS_POINTER_MODE_DEVICE = 1,
        }
        cublasMath_t {
            CUBLAS_DEFAULT_MATH = 0, CUBLAS_TENSOR_OP_MATH = 1, CUBLAS_PEDANTIC_MATH = 2,
            CUBLAS_TF32_TENSOR_OP_MATH = 3,
        }
    }
    aliases {
        cublasHandle_t: usize = "struct cublasContext *";
    }
    structs {}
    calls {
        "Handles and copies" {
            cublasCreate_v2(handle: Out<cublasHandle_t>) => blas::create;
            cublasDestroy_v2(handle: cublasHandle_t) => blas::destroy;
            cublasSetStream_v2(handle: cublasHandle_t, stream: cudaStream_t) => blas::set_stream;
            cublasGetStream_v2(handle: cublasHandle_t, stream: Out<cudaStream_t>) => blas::stream;
            cublasSetPointerMode_v2(handle: cublasHandle_t, mode: cublasPointerMode_t) => blas::set_pointer_mode;
            cublasGetPointerMode_v2(handle: cublasHandle_t, mode: Out<cublasPointerMode_t>) => blas::pointer_mode;
            cublasSetMathMode(handle: cublasHandle_t, mode: cublasMath_t) => blas::set_math_mode;
            cublasGetMathMode(handle: cublasHandle_t, mode: Out<cublasMath_t>) => blas::math_mode;
            cublasGetStatusName(status: cublasStatus_t) -> const_char_ptr => last_error::name::<Cublas>;
            cublasGetStatusString(status: cublasStatus_t) -> const_char_ptr => last_error::name_with_cause::<Cublas>;
            cublasSetVector(
                n: int, element_bytes: int, from: ConstAddress, from_step: int, to: Address, to_step: int,
            ) => blas::copy_vector;
            cublasSetMatrix(
                rows: int, columns: int, element_bytes: int, from: ConstAddress, from_step: int, to: Address,
                to_step: int,
            ) => blas::copy_matrix;
            cublasGetVector(
                n: int, element_bytes: int, from: ConstAddress, from_step: int, to: Address, to_step: int,
            ) => blas::copy_vector;
            cublasGetMatrix(
                rows: int, columns: int, element_bytes: int, from: ConstAddress, from_step: int, to: Address,
                to_step: int,
            ) => blas::copy_matrix;
        }
        "Routines" {
            cublasSscal_v2(handle: cublasHandle_t, n: int, alpha: In<float>, x: Out<float>, incx: int) => blas::scal;
            cublasScopy_v2(
                handle: cublasHandle_t, n: int, x: In<float>, incx: int, y: Out<float>, incy: int,
            ) => blas::copy;
            cublasSaxpy_v2(
                handle: cublasHandle_t, n: int, alpha: In<float>, x: In<float>, incx: int, y: Out<float>, incy: int,
            ) => blas::axpy;
            cublasSdot_v2(
                handle: cublasHandle_t, n: int, x: In<float>, incx: int, y: In<float>, incy: int, result: Out<float>,
            ) => blas::dot;
            cublasSnrm2_v2(handle: cublasHandle_t, n: int, x: In<float>, incx: int, result: Out<float>) => blas::nrm2;
            cublasSgemv_v2(
                handle: cublasHandle_t, operation: cublasOperation_t, m: int, n: int, alpha: In<float>, a: In<float>,
                lda: int, x: In<float>, incx: int, beta: In<float>, y: Out<float>, incy: int,
            ) => blas::gemv::<_, CUBLAS_OP_N>;
            cublasSgemm_v2(
                handle: cublasHandle_t, of_a: cublasOperation_t, of_b: cublasOperation_t, m: int, n: int, k: int,
                alpha: In<float>, a: In<float>, lda: int, b: In<float>, ldb: int, beta: In<float>, c: Out<float>,
                ldc: int,
            ) => blas::gemm::<_, CUBLAS_OP_N>;
            cublasSgemmBatched(
                handle: cublasHandle_t, of_a: cublasOperation_t, of_b: cublasOperation_t, m: int, n: int, k: int,
                alpha: In<float>, a: In<In<float>>, lda: int, b: In<In<float>>, ldb: int, beta: In<float>,
                c: In<Out<float>>, ldc: int, count: int,
            ) => blas::gemm_each::<_, CUBLAS_OP_N>;
            cublasSgemmStridedBatched(
                handle: cublasHandle_t, of_a: cublasOperation_t, of_b: cublasOperation_t, m: int, n: int, k: int,
                alpha: In<float>, a: In<float>, lda: int, a_stride: long_long, b: In<float>, ldb: int,
                b_stride: long_long, beta: In<float>, c: Out<float>, ldc: int, c_stride: long_long, count: int,
            ) => blas::gemm_strided::<_, CUBLAS_OP_N>;
            cublasDscal_v2(handle: cublasHandle_t, n: int, alpha: In<double>, x: Out<double>, incx: int) => blas::scal;
            cublasDcopy_v2(
                handle: cublasHandle_t, n: int, x: In<double>, incx: int, y: Out<double>, incy: int,
            ) => blas::copy;
            cublasDaxpy_v2(
                handle: cublasHandle_t, n: int, alpha: In<double>, x: In<double>, incx: int, y: Out<double>, incy: int,
            ) => blas::axpy;
            cublasDdot_v2(
                handle: cublasHandle_t, n: int, x: In<double>, incx: int, y: In<double>, incy: int, result: Out<double>,
            ) => blas::dot;
            cublasDnrm2_v2(handle: cublasHandle_t, n: int, x: In<double>, incx: int, result: Out<double>) => blas::nrm2;
            cublasDgemv_v2(
                handle: cublasHandle_t, operation: cublasOperation_t, m: int, n: int, alpha: In<double>, a: In<double>,
                lda: int, x: In<double>, incx: int, beta: In<double>, y: Out<double>, incy: int,
            ) => blas::gemv::<_, CUBLAS_OP_N>;
            cublasDgemm_v2(
                handle: cublasHandle_t, of_a: cublasOperation_t, of_b: cublasOperation_t, m: int, n: int, k: int,
                alpha: In<double>, a: In<double>, lda: int, b: In<double>, ldb: int, beta: In<double>, c: Out<double>,
                ldc: int,
            ) => blas::gemm::<_, CUBLAS_OP_N>;
            cublasDgemmBatched(
                handle: cublasHandle_t, of_a: cublasOperation_t, of_b: cublasOperation_t, m: int, n: int, k: int,
                alpha: In<double>, a: In<In<double>>, lda: int, b: In<In<double>>, ldb: int, beta: In<double>,
                c: In<Out<double>>, ldc: int, count: int,
            ) => blas::gemm_each::<_, CUBLAS_OP_N>;
            cublasDgemmStridedBatched(
                handle: cublasHandle_t, of_a: cublasOperation_t, of_b: cublasOperation_t, m: int, n: int, k: int,
                alpha: In<double>, a: In<double>, lda: int, a_stride: long_long, b: In<double>, ldb: int,
                b_stride: long_long, beta: In<double>, c: Out<double>, ldc: int, c_stride: long_long, count: int,
            ) => blas::gemm_strided::<_, CUBLAS_OP_N>;
        }
    }
}
