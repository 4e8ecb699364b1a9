//! cuBLAS and hipBLAS: their types.

mod batches;
pub mod handles;
mod level1;
mod level2;
mod level3;
mod products;

use keel_blas::level2::{Kind, Structured};
use keel_blas::level3::Side;
use keel_plan::Triangle;

use crate::prelude::*;

pub static TWINS: Twins = Twins {
    names: ["cublas", "hipblas"],
    types: &TYPES,
    uses: &[&crate::data_types::TWINS],
    status: "Status",
    calls: &[
        &handles::CALLS,
        &level1::CALLS,
        &level2::CALLS,
        &products::CALLS,
        &level3::CALLS,
        &batches::CALLS,
    ],
};

types! {
    prefixes: ["cublas" "hipblas"], in_capitals: ["CUBLAS_" "HIPBLAS_"];
    enums {
        Status {
            STATUS_SUCCESS = 0, STATUS_NOT_INITIALIZED = 1, STATUS_ALLOC_FAILED = 3 | 2, STATUS_INVALID_VALUE = 7 | 3,
            STATUS_ARCH_MISMATCH = 8, STATUS_MAPPING_ERROR = 11 | 4, STATUS_EXECUTION_FAILED = 13 | 5,
            STATUS_INTERNAL_ERROR = 14 | 6, STATUS_NOT_SUPPORTED = 15 | 7, STATUS_LICENSE_ERROR = 16,
            STATUS_HANDLE_IS_NULLPTR = 1 | 9, STATUS_INVALID_ENUM = 7 | 10, STATUS_UNKNOWN = 14 | 11,
        }
        Operation { OP_N = 0 | 111, OP_T = 1 | 112, OP_C = 2 | 113, OP_HERMITAN = 2 | 113, }
        FillMode { FILL_MODE_LOWER = 0 | 122, FILL_MODE_UPPER = 1 | 121, FILL_MODE_FULL = 2 | 123, }
        DiagType { DIAG_NON_UNIT = 0 | 131, DIAG_UNIT = 1 | 132, }
        SideMode { SIDE_LEFT = 0 | 141, SIDE_RIGHT = 1 | 142, }
        PointerMode { POINTER_MODE_HOST = 0, POINTER_MODE_DEVICE = 1, }
        AtomicsMode { ATOMICS_NOT_ALLOWED = 0, ATOMICS_ALLOWED = 1, }
        Math {
            DEFAULT_MATH = 0, TENSOR_OP_MATH = 1 | 5, XF32_XDL_MATH = 3 | 1, PEDANTIC_MATH = 2, TF32_TENSOR_OP_MATH = 3,
            MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16 | 4,
        }
        ComputeType {
            COMPUTE_16F = 64 | 0, COMPUTE_16F_PEDANTIC = 65 | 1, COMPUTE_32F = 68 | 2, COMPUTE_32F_PEDANTIC = 69 | 3,
            COMPUTE_32F_FAST_16F = 74 | 4, COMPUTE_32F_FAST_16BF = 75 | 5, COMPUTE_32F_FAST_TF32 = 77 | 6,
            COMPUTE_64F = 70 | 7, COMPUTE_64F_PEDANTIC = 71 | 8, COMPUTE_32I = 72 | 9, COMPUTE_32I_PEDANTIC = 73 | 10,
        }
        GemmAlgo {
            GEMM_DEFAULT = -1 | 160, GEMM_DFALT = -1 | 160, GEMM_ALGO0 = 0, GEMM_ALGO1 = 1, GEMM_ALGO2 = 2,
            GEMM_ALGO3 = 3, GEMM_ALGO4 = 4, GEMM_ALGO5 = 5, GEMM_ALGO6 = 6, GEMM_ALGO7 = 7, GEMM_ALGO8 = 8,
            GEMM_ALGO9 = 9, GEMM_ALGO10 = 10, GEMM_ALGO11 = 11, GEMM_ALGO12 = 12, GEMM_ALGO13 = 13, GEMM_ALGO14 = 14,
            GEMM_ALGO15 = 15, GEMM_ALGO16 = 16, GEMM_ALGO17 = 17, GEMM_ALGO18 = 18, GEMM_ALGO19 = 19,
            GEMM_ALGO20 = 20, GEMM_ALGO21 = 21, GEMM_ALGO22 = 22, GEMM_ALGO23 = 23, GEMM_DEFAULT_TENSOR_OP = 99,
            GEMM_DFALT_TENSOR_OP = 99, GEMM_ALGO0_TENSOR_OP = 100, GEMM_ALGO1_TENSOR_OP = 101,
            GEMM_ALGO2_TENSOR_OP = 102, GEMM_ALGO3_TENSOR_OP = 103, GEMM_ALGO4_TENSOR_OP = 104,
            GEMM_ALGO5_TENSOR_OP = 105, GEMM_ALGO6_TENSOR_OP = 106, GEMM_ALGO7_TENSOR_OP = 107,
            GEMM_ALGO8_TENSOR_OP = 108, GEMM_ALGO9_TENSOR_OP = 109, GEMM_ALGO10_TENSOR_OP = 110,
            GEMM_ALGO11_TENSOR_OP = 111, GEMM_ALGO12_TENSOR_OP = 112, GEMM_ALGO13_TENSOR_OP = 113,
            GEMM_ALGO14_TENSOR_OP = 114, GEMM_ALGO15_TENSOR_OP = 115,
        }
    }
    aliases {
        Handle: Object<handles::Settings> = "struct @Context *";
    }
}

impl Library for Status {
    fn of(cause: Cause) -> Self {
        match cause {
            Cause::Library | Cause::Handle => Self::STATUS_NOT_INITIALIZED,
            Cause::Memory => Self::STATUS_ALLOC_FAILED,
            Cause::Value | Cause::NullPointer | Cause::Pitch => Self::STATUS_INVALID_VALUE,
            Cause::Enumeration => Self::STATUS_INVALID_ENUM,
            Cause::Unsupported | Cause::Capture(_) => Self::STATUS_NOT_SUPPORTED,
            Cause::Resources | Cause::Internal => Self::STATUS_INTERNAL_ERROR,
            _ => Self::STATUS_EXECUTION_FAILED,
        }
    }
}

impl Operation {
    /// `None` unless it transposes, and then whether it conjugates too.
    fn transposition(self) -> Option<bool> {
        (self != Self::OP_N).then_some(self != Self::OP_T)
    }

    /// The size after it, or before it.
    fn size<N>(self, [rows, columns]: [N; 2]) -> [N; 2] {
        if self == Self::OP_N { [rows, columns] } else { [columns, rows] }
    }

    pub fn apply(self, matrix: Matrix) -> Matrix {
        self.transposition().map_or(matrix, |is_conjugated| {
            if is_conjugated { matrix.adjoint() } else { matrix.transposed() }
        })
    }

    fn apply_to(self, matrix: Structured) -> Structured {
        self.transposition().map_or(matrix, |is_conjugated| matrix.transposed(is_conjugated))
    }

    /// A matrix that has this size after the operation.
    fn operand(self, pointer: Pointer, size: [i64; 2], leading: i64) -> Result<Matrix> {
        Ok(self.apply(pointer.matrix(self.size(size), leading)?))
    }
}

impl FillMode {
    fn triangle(self) -> Result<Triangle> {
        require!(self != Self::FILL_MODE_FULL, Cause::Value, "the fill mode must name a triangle");
        Ok(if self == Self::FILL_MODE_UPPER { Triangle::Upper } else { Triangle::Lower })
    }

    fn full(self, kind: Kind, a: Pointer, n: i64, lda: i64) -> Result<Structured> {
        Ok(Structured::triangle(a.matrix([n, n], lda)?, self.triangle()?, kind))
    }

    fn band(self, kind: Kind, a: Pointer, [n, k]: [i64; 2], lda: i64) -> Result<Structured> {
        sizes([k])?;
        Ok(Structured::band_triangle(a.matrix([k.saturating_add(1), n], lda)?, self.triangle()?, kind))
    }

    fn packed(self, kind: Kind, a: Pointer, n: i64) -> Result<Structured> {
        let data = a.vector(n.saturating_mul(n.saturating_add(1)) / 2, 1);
        Ok(Structured::packed(data, sizes([n])?[0], self.triangle()?, kind))
    }
}

impl DiagType {
    fn kind(self) -> Kind {
        if self == Self::DIAG_UNIT { Kind::UnitDiagonal } else { Kind::General }
    }
}

impl SideMode {
    /// With the order of a square matrix that stands on this side of one of `m` by `n`.
    fn with_order(self, [m, n]: [i64; 2]) -> (Side, i64) {
        if self == Self::SIDE_LEFT { (Side::Left, m) } else { (Side::Right, n) }
    }
}

impl ComputeType {
    /// The type of alpha and beta. The fast and the pedantic forms all compute in full precision.
    pub fn scalar(self, is_complex: bool) -> Element {
        match self {
            Self::COMPUTE_16F | Self::COMPUTE_16F_PEDANTIC => Element::F16,
            Self::COMPUTE_32I | Self::COMPUTE_32I_PEDANTIC => Element::I32,
            Self::COMPUTE_64F | Self::COMPUTE_64F_PEDANTIC if is_complex => Element::C64,
            Self::COMPUTE_64F | Self::COMPUTE_64F_PEDANTIC => Element::F64,
            _ if is_complex => Element::C32,
            _ => Element::F32,
        }
    }
}
