//! The generic APIs of cuSPARSE and hipSPARSE: their types and handles.

mod conversions;
mod dense;
mod descriptors;
mod operations;
mod properties;

use dense::{DenseMatrix, DenseVector};
use descriptors::{SparseMatrix, SparseVector};
use operations::Analysis;
use properties::Properties;

use crate::call::version_part;
use crate::prelude::*;

pub static TWINS: Twins = Twins {
    names: ["cusparse", "hipsparse"],
    types: &TYPES,
    uses: &[&crate::data_types::TWINS],
    status: "Status",
    calls: &[
        &CALLS,
        &properties::CALLS,
        &dense::CALLS,
        &descriptors::CALLS,
        &operations::CALLS,
        &conversions::CALLS,
    ],
};

const VERSION: [i32; 3] = [12, 5, 4];

types! {
    prefixes: ["cusparse" "hipsparse"], in_capitals: ["CUSPARSE_" "HIPSPARSE_"];
    enums {
        Status {
            STATUS_SUCCESS = 0, STATUS_NOT_INITIALIZED = 1, STATUS_ALLOC_FAILED = 2, STATUS_INVALID_VALUE = 3,
            STATUS_ARCH_MISMATCH = 4, STATUS_MAPPING_ERROR = 5, STATUS_EXECUTION_FAILED = 6, STATUS_INTERNAL_ERROR = 7,
            STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8, STATUS_ZERO_PIVOT = 9, STATUS_NOT_SUPPORTED = 10,
            STATUS_INSUFFICIENT_RESOURCES = 11,
        }
        PointerMode { POINTER_MODE_HOST = 0, POINTER_MODE_DEVICE = 1, }
        Operation { OPERATION_NON_TRANSPOSE = 0, OPERATION_TRANSPOSE = 1, OPERATION_CONJUGATE_TRANSPOSE = 2, }
        Action { ACTION_SYMBOLIC = 0, ACTION_NUMERIC = 1, }
        MatrixType { MATRIX_TYPE_GENERAL = 0, MATRIX_TYPE_SYMMETRIC = 1, MATRIX_TYPE_HERMITIAN = 2, MATRIX_TYPE_TRIANGULAR = 3, }
        FillMode { FILL_MODE_LOWER = 0, FILL_MODE_UPPER = 1, }
        DiagType { DIAG_TYPE_NON_UNIT = 0, DIAG_TYPE_UNIT = 1, }
        IndexBase { INDEX_BASE_ZERO = 0, INDEX_BASE_ONE = 1, }
        IndexType { INDEX_16U = 1, INDEX_32I = 2, INDEX_64I = 3, }
        Order { ORDER_COL = 1, ORDER_ROW = 2, }
        Direction { DIRECTION_ROW = 0, DIRECTION_COLUMN = 1, }
        SolvePolicy { SOLVE_POLICY_NO_LEVEL = 0, SOLVE_POLICY_USE_LEVEL = 1, }
        Format { FORMAT_CSR = 1, FORMAT_CSC = 2, FORMAT_COO = 3, FORMAT_BLOCKED_ELL = 5, }
        SpMatAttribute { SPMAT_FILL_MODE = 0, SPMAT_DIAG_TYPE = 1, }
        SpMVAlg { SPMV_ALG_DEFAULT = 0, SPMV_COO_ALG1 = 1, SPMV_CSR_ALG1 = 2, SPMV_CSR_ALG2 = 3, SPMV_COO_ALG2 = 4, }
        SpMMAlg {
            SPMM_ALG_DEFAULT = 0, SPMM_COO_ALG1 = 1, SPMM_COO_ALG2 = 2, SPMM_COO_ALG3 = 3, SPMM_CSR_ALG1 = 4,
            SPMM_COO_ALG4 = 5, SPMM_CSR_ALG2 = 6, SPMM_CSR_ALG3 = 12,
        }
        SpSVAlg { SPSV_ALG_DEFAULT = 0, }
        SpSMAlg { SPSM_ALG_DEFAULT = 0, }
        SpSVUpdate { SPSV_UPDATE_GENERAL = 0, SPSV_UPDATE_DIAGONAL = 1, }
        SpSMUpdate { SPSM_UPDATE_GENERAL = 0, SPSM_UPDATE_DIAGONAL = 1, }
        SpGEMMAlg { SPGEMM_DEFAULT = 0, }
        SparseToDenseAlg { SPARSETODENSE_ALG_DEFAULT = 0, }
        DenseToSparseAlg { DENSETOSPARSE_ALG_DEFAULT = 0, }
        Csr2CscAlg { CSR2CSC_ALG_DEFAULT = 1 | 0, CSR2CSC_ALG1 = 1, CSR2CSC_ALG2 = 2, }
    }
    aliases {
        Handle: Object<Settings> = "struct @Context *";
        MatDescr: Object<Properties> = "struct @MatDescr *";
        SpVecDescr: Object<SparseVector> = "struct @SpVecDescr *";
        ConstSpVecDescr: Object<SparseVector> = "const struct @SpVecDescr *";
        DnVecDescr: Object<DenseVector> = "struct @DnVecDescr *";
        ConstDnVecDescr: Object<DenseVector> = "const struct @DnVecDescr *";
        SpMatDescr: Object<SparseMatrix> = "struct @SpMatDescr *";
        ConstSpMatDescr: Object<SparseMatrix> = "const struct @SpMatDescr *";
        DnMatDescr: Object<DenseMatrix> = "struct @DnMatDescr *";
        ConstDnMatDescr: Object<DenseMatrix> = "const struct @DnMatDescr *";
        SpSVDescr: Object<Analysis> = "struct @SpSVDescr *";
        SpSMDescr: Object<Analysis> = "struct @SpSMDescr *";
    }
}

impl Library for Status {
    fn of(cause: Cause) -> Self {
        match cause {
            Cause::Library => Self::STATUS_NOT_INITIALIZED,
            Cause::Memory => Self::STATUS_ALLOC_FAILED,
            Cause::Value | Cause::NullPointer | Cause::Enumeration | Cause::Handle | Cause::State => {
                Self::STATUS_INVALID_VALUE
            }
            Cause::Unsupported | Cause::Capture(_) => Self::STATUS_NOT_SUPPORTED,
            Cause::Resources | Cause::Internal => Self::STATUS_INTERNAL_ERROR,
            _ => Self::STATUS_EXECUTION_FAILED,
        }
    }
}

#[derive(Clone)]
pub struct Settings {
    stream: usize,
    pointer_mode: PointerMode,
}

object!(Settings, "sparse handle");

impl Handle {
    fn run(&self, add_commands: impl FnOnce(&mut Plan) -> Result) -> Result {
        self.call.run(self.get().stream, add_commands)
    }

    fn scalar(&self, pointer: Pointer, element: Element) -> Result<Scalar> {
        pointer.with(element).scalar(self.get().pointer_mode == PointerMode::POINTER_MODE_DEVICE)
    }
}

/// A routine takes its own work space. The size is not zero, since programs check the address that they allocate for it.
const BUFFER_BYTES: usize = 16;

calls! {
    library: Status, prefixes: ["cusparse" "hipsparse"], |call|;
    "Handles" {
        Create(handle: Gives<Handle>) => {
            call.start()?;
            call.create(handle, Settings { stream: 0, pointer_mode: PointerMode::POINTER_MODE_HOST })
        };
        Destroy(handle: Handle) => handle.destroy();
        GetVersion(handle: Handle, version: Gives<int>) => version.give(VERSION[0] * 1000 + VERSION[1] * 100 + VERSION[2]);
        GetProperty(part: int, value: Gives<int>) => value.give(version_part(VERSION, part)?);
        GetErrorName(status: Unchecked<Status>) -> const_char_ptr => Ok(call.status_name::<Status>(status));
        GetErrorString(status: Unchecked<Status>) -> const_char_ptr => Ok(call.status_text::<Status>(status));
        SetStream(handle: Handle, stream: Stream) => handle.set(|it| it.stream = stream);
        GetStream(handle: Handle, stream: Gives<Stream>) => stream.give(handle.get().stream);
        SetPointerMode(handle: Handle, mode: PointerMode) => handle.set(|it| it.pointer_mode = mode);
        GetPointerMode(handle: Handle, mode: Gives<PointerMode>) => mode.give(handle.get().pointer_mode);
    }
    unsupported {
        CreateBlockedEll CreateBsr CreateCsric02Info CreateCsrilu02Info CreateSlicedEll Dbsrmv Dcsrgeam2 Dcsric02
        Dcsric02_analysis Dcsric02_bufferSize Dcsrilu02 Dcsrilu02_analysis Dcsrilu02_bufferSize DestroyCsric02Info
        DestroyCsrilu02Info Dgtsv2 Dgtsv2StridedBatch Dgtsv2_bufferSizeExt Dnnz Rot SDDMM SDDMM_bufferSize
        SDDMM_preprocess Sbsrmv Scsrgeam2 Scsric02 Scsric02_analysis Scsric02_bufferSize Scsrilu02 Scsrilu02_analysis
        Scsrilu02_bufferSize Sgtsv2 Sgtsv2StridedBatch Sgtsv2_bufferSizeExt Snnz SpGEMM_compute SpGEMM_copy
        SpGEMM_createDescr SpGEMM_destroyDescr SpGEMM_workEstimation Xcsrgeam2Nnz Xcsric02_zeroPivot
        Xcsrilu02_zeroPivot
    }
}
