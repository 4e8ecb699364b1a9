//! The commonest calls of hipBLAS, in single and double precision.

use keel_core::error::Cause;
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_hip_cuda::{Api, Dialect, Library, blas, last_error};

use crate::dialect::DIALECT;
use crate::runtime::hipStream_t;

pub struct Hipblas;

impl Library for Hipblas {}

impl Api for Hipblas {
    fn dialect() -> &'static Dialect {
        &DIALECT
    }

    fn statuses() -> &'static Enum {
        &ENUMS[0]
    }
}

impl Protocol for Hipblas {
    fn code(cause: Cause) -> i32 {
        match cause {
            Cause::Library | Cause::Handle => HIPBLAS_STATUS_NOT_INITIALIZED,
            Cause::Memory => HIPBLAS_STATUS_ALLOC_FAILED,
            Cause::Value | Cause::NullPointer | Cause::Pitch => HIPBLAS_STATUS_INVALID_VALUE,
            Cause::Enumeration => HIPBLAS_STATUS_INVALID_ENUM,
            Cause::Unsupported | Cause::Capture(_) => HIPBLAS_STATUS_NOT_SUPPORTED,
            Cause::Resources | Cause::Internal => HIPBLAS_STATUS_INTERNAL_ERROR,
            _ => HIPBLAS_STATUS_EXECUTION_FAILED,
        }
    }
}

keel_ffi::table! {
    name: "hipblas", status: hipblasStatus_t, per_thread_macro: "", run: last_error::run_library::<Hipblas>;
    constants {}
    enums {
        hipblasStatus_t {
            HIPBLAS_STATUS_SUCCESS = 0, HIPBLAS_STATUS_NOT_INITIALIZED = 1, HIPBLAS_STATUS_ALLOC_FAILED = 2,
            HIPBLAS_STATUS_INVALID_VALUE = 3, HIPBLAS_STATUS_MAPPING_ERROR = 4, HIPBLAS_STATUS_EXECUTION_FAILED = 5,
            HIPBLAS_STATUS_INTERNAL_ERROR = 6, HIPBLAS_STATUS_NOT_SUPPORTED = 7, HIPBLAS_STATUS_ARCH_MISMATCH = 8,
            HIPBLAS_STATUS_HANDLE_IS_NULLPTR = 9, HIPBLAS_STATUS_INVALID_ENUM = 10,
        }
        hipblasOperation_t {
            HIPBLAS_OP_N = 111, HIPBLAS_OP_T = 112, HIPBLAS_OP_C = 113,
        }
        hipblasPointerMode_t {
            HIPBLAS_POINTER_MODE_HOST = 0, HIPBLAS_POINTER_MODE_DEVICE = 1,
        }
        hipblasMath_t {
            HIPBLAS_DEFAULT_MATH = 0, HIPBLAS_XF32_XDL_MATH = 1, HIPBLAS_PEDANTIC_MATH = 2,
            HIPBLAS_TF32_TENSOR_OP_MATH = 3,
        }
    }
    aliases {
        hipblasHandle_t: usize = "struct hipblasContext *";
    }
    structs {}
    calls {
        "Handles and copies" {
            hipblasCreate(handle: Out<hipblasHandle_t>) => blas::create;
            hipblasDestroy(handle: hipblasHandle_t) => blas::destroy;
            hipblasSetStream(handle: hipblasHandle_t, stream: hipStream_t) => blas::set_stream;
            hipblasGetStream(handle: hipblasHandle_t, stream: Out<hipStream_t>) => blas::stream;
            hipblasSetPointerMode(handle: hipblasHandle_t, mode: hipblasPointerMode_t) => blas::set_pointer_mode;
            hipblasGetPointerMode(handle: hipblasHandle_t, mode: Out<hipblasPointerMode_t>) => blas::pointer_mode;
            hipblasSetMathMode(handle: hipblasHandle_t, mode: hipblasMath_t) => blas::set_math_mode;
            hipblasGetMathMode(handle: hipblasHandle_t, mode: Out<hipblasMath_t>) => blas::math_mode;
            hipblasStatusToString(status: hipblasStatus_t) -> const_char_ptr => last_error::name_with_cause::<Hipblas>;
            hipblasSetVector(
                n: int, element_bytes: int, from: ConstAddress, from_step: int, to: Address, to_step: int,
            ) => blas::copy_vector;
            hipblasSetMatrix(
                rows: int, columns: int, element_bytes: int, from: ConstAddress, from_step: int, to: Address,
                to_step: int,
            ) => blas::copy_matrix;
            hipblasGetVector(
                n: int, element_bytes: int, from: ConstAddress, from_step: int, to: Address, to_step: int,
            ) => blas::copy_vector;
            hipblasGetMatrix(
                rows: int, columns: int, element_bytes: int, from: ConstAddress, from_step: int, to: Address,
                to_step: int,
            ) => blas::copy_matrix;
        }
        "Routines" {
            hipblasSscal(handle: hipblasHandle_t, n: int, alpha: In<float>, x: Out<float>, incx: int) => blas::scal;
            hipblasScopy(
                handle: hipblasHandle_t, n: int, x: In<float>, incx: int, y: Out<float>, incy: int,
            ) => blas::copy;
            hipblasSaxpy(
                handle: hipblasHandle_t, n: int, alpha: In<float>, x: In<float>, incx: int, y: Out<float>, incy: int,
            ) => blas::axpy;
            hipblasSdot(
                handle: hipblasHandle_t, n: int, x: In<float>, incx: int, y: In<float>, incy: int, result: Out<float>,
            ) => blas::dot;
            hipblasSnrm2(handle: hipblasHandle_t, n: int, x: In<float>, incx: int, result: Out<float>) => blas::nrm2;
            hipblasSgemv(
                handle: hipblasHandle_t, operation: hipblasOperation_t, m: int, n: int, alpha: In<float>, a: In<float>,
                lda: int, x: In<float>, incx: int, beta: In<float>, y: Out<float>, incy: int,
            ) => blas::gemv::<_, HIPBLAS_OP_N>;
            hipblasSgemm(
                handle: hipblasHandle_t, of_a: hipblasOperation_t, of_b: hipblasOperation_t, m: int, n: int, k: int,
                alpha: In<float>, a: In<float>, lda: int, b: In<float>, ldb: int, beta: In<float>, c: Out<float>,
                ldc: int,
            ) => blas::gemm::<_, HIPBLAS_OP_N>;
            hipblasSgemmBatched(
                handle: hipblasHandle_t, of_a: hipblasOperation_t, of_b: hipblasOperation_t, m: int, n: int, k: int,
                alpha: In<float>, a: In<In<float>>, lda: int, b: In<In<float>>, ldb: int, beta: In<float>,
                c: In<Out<float>>, ldc: int, count: int,
            ) => blas::gemm_each::<_, HIPBLAS_OP_N>;
            hipblasSgemmStridedBatched(
                handle: hipblasHandle_t, of_a: hipblasOperation_t, of_b: hipblasOperation_t, m: int, n: int, k: int,
                alpha: In<float>, a: In<float>, lda: int, a_stride: long_long, b: In<float>, ldb: int,
                b_stride: long_long, beta: In<float>, c: Out<float>, ldc: int, c_stride: long_long, count: int,
            ) => blas::gemm_strided::<_, HIPBLAS_OP_N>;
            hipblasDscal(handle: hipblasHandle_t, n: int, alpha: In<double>, x: Out<double>, incx: int) => blas::scal;
            hipblasDcopy(
                handle: hipblasHandle_t, n: int, x: In<double>, incx: int, y: Out<double>, incy: int,
            ) => blas::copy;
            hipblasDaxpy(
                handle: hipblasHandle_t, n: int, alpha: In<double>, x: In<double>, incx: int, y: Out<double>, incy: int,
            ) => blas::axpy;
            hipblasDdot(
                handle: hipblasHandle_t, n: int, x: In<double>, incx: int, y: In<double>, incy: int,
                result: Out<double>,
            ) => blas::dot;
            hipblasDnrm2(handle: hipblasHandle_t, n: int, x: In<double>, incx: int, result: Out<double>) => blas::nrm2;
            hipblasDgemv(
                handle: hipblasHandle_t, operation: hipblasOperation_t, m: int, n: int, alpha: In<double>,
                a: In<double>, lda: int, x: In<double>, incx: int, beta: In<double>, y: Out<double>, incy: int,
            ) => blas::gemv::<_, HIPBLAS_OP_N>;
            hipblasDgemm(
                handle: hipblasHandle_t, of_a: hipblasOperation_t, of_b: hipblasOperation_t, m: int, n: int, k: int,
                alpha: In<double>, a: In<double>, lda: int, b: In<double>, ldb: int, beta: In<double>, c: Out<double>,
                ldc: int,
            ) => blas::gemm::<_, HIPBLAS_OP_N>;
            hipblasDgemmBatched(
                handle: hipblasHandle_t, of_a: hipblasOperation_t, of_b: hipblasOperation_t, m: int, n: int, k: int,
                alpha: In<double>, a: In<In<double>>, lda: int, b: In<In<double>>, ldb: int, beta: In<double>,
                c: In<Out<double>>, ldc: int, count: int,
            ) => blas::gemm_each::<_, HIPBLAS_OP_N>;
            hipblasDgemmStridedBatched(
                handle: hipblasHandle_t, of_a: hipblasOperation_t, of_b: hipblasOperation_t, m: int, n: int, k: int,
                alpha: In<double>, a: In<double>, lda: int, a_stride: long_long, b: In<double>, ldb: int,
                b_stride: long_long, beta: In<double>, c: Out<double>, ldc: int, c_stride: long_long, count: int,
            ) => blas::gemm_strided::<_, HIPBLAS_OP_N>;
        }
    }
}
