//! cuBLASLt and hipBLASLt: products that descriptors describe.

mod descriptors;
mod matmul;

use descriptors::Attributes;

use crate::blas::handles::{Settings, VERSION, VERSION_NUMBER};
use crate::blas::{ComputeType, Status};
use crate::call::version_part;
use crate::prelude::*;

pub static TWINS: Twins = Twins {
    names: ["cublasLt", "hipblasLt"],
    types: &TYPES,
    uses: &[&crate::blas::TWINS, &crate::data_types::TWINS],
    status: "Status",
    calls: &[&CALLS],
};

types! {
    prefixes: ["cublasLt" "hipblasLt"], in_capitals: ["CUBLASLT_" "HIPBLASLT_"];
    enums {
        Order { ORDER_COL = 0, ORDER_ROW = 1, ORDER_COL32 = 2, ORDER_COL4_4R2_8C = 3, ORDER_COL32_2R_4R4 = 4, }
        PointerMode {
            POINTER_MODE_HOST = 0, POINTER_MODE_DEVICE = 1, POINTER_MODE_DEVICE_VECTOR = 2,
            POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO = 3, POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST = 4,
        }
        Epilogue {
            EPILOGUE_DEFAULT = 1, EPILOGUE_RELU = 2, EPILOGUE_BIAS = 4, EPILOGUE_RELU_BIAS = 6, EPILOGUE_GELU = 32,
            EPILOGUE_GELU_BIAS = 36, EPILOGUE_RELU_AUX = 130, EPILOGUE_RELU_AUX_BIAS = 134, EPILOGUE_DRELU = 136,
            EPILOGUE_DRELU_BGRAD = 152, EPILOGUE_GELU_AUX = 160, EPILOGUE_GELU_AUX_BIAS = 164, EPILOGUE_DGELU = 192,
            EPILOGUE_DGELU_BGRAD = 208, EPILOGUE_BGRADA = 256, EPILOGUE_BGRADB = 512,
        }
        ReductionScheme {
            REDUCTION_SCHEME_NONE = 0, REDUCTION_SCHEME_INPLACE = 1, REDUCTION_SCHEME_COMPUTE_TYPE = 2,
            REDUCTION_SCHEME_OUTPUT_TYPE = 4, REDUCTION_SCHEME_MASK = 7,
        }
        MatrixLayoutAttribute {
            MATRIX_LAYOUT_TYPE = 0 | 2, MATRIX_LAYOUT_ORDER = 1 | 3, MATRIX_LAYOUT_ROWS = 2 | 4, MATRIX_LAYOUT_COLS = 3 | 5,
            MATRIX_LAYOUT_LD = 4 | 6, MATRIX_LAYOUT_BATCH_COUNT = 5 | 0, MATRIX_LAYOUT_STRIDED_BATCH_OFFSET = 6 | 1,
            MATRIX_LAYOUT_PLANE_OFFSET = 7,
        }
        MatmulDescAttributes {
            MATMUL_DESC_COMPUTE_TYPE = 0 | 200, MATMUL_DESC_SCALE_TYPE = 1 | 201, MATMUL_DESC_POINTER_MODE = 2 | 13,
            MATMUL_DESC_TRANSA = 3 | 0, MATMUL_DESC_TRANSB = 4 | 1, MATMUL_DESC_TRANSC = 5 | 205,
            MATMUL_DESC_EPILOGUE = 7 | 2, MATMUL_DESC_BIAS_POINTER = 8 | 3, MATMUL_DESC_BIAS_BATCH_STRIDE = 10 | 210,
            MATMUL_DESC_EPILOGUE_AUX_POINTER = 11 | 10, MATMUL_DESC_EPILOGUE_AUX_LD = 12 | 11,
            MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE = 13 | 12, MATMUL_DESC_SM_COUNT_TARGET = 15 | 215,
            MATMUL_DESC_A_SCALE_POINTER = 17 | 5, MATMUL_DESC_B_SCALE_POINTER = 18 | 6, MATMUL_DESC_C_SCALE_POINTER = 19 | 7,
            MATMUL_DESC_D_SCALE_POINTER = 20 | 8, MATMUL_DESC_AMAX_D_POINTER = 21 | 14,
            MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE = 22, MATMUL_DESC_FAST_ACCUM = 25, MATMUL_DESC_BIAS_DATA_TYPE = 26 | 4,
        }
        MatmulPreferenceAttributes {
            MATMUL_PREF_SEARCH_MODE = 0, MATMUL_PREF_MAX_WORKSPACE_BYTES = 1, MATMUL_PREF_REDUCTION_SCHEME_MASK = 3,
            MATMUL_PREF_MIN_ALIGNMENT_A_BYTES = 5, MATMUL_PREF_MIN_ALIGNMENT_B_BYTES = 6,
            MATMUL_PREF_MIN_ALIGNMENT_C_BYTES = 7, MATMUL_PREF_MIN_ALIGNMENT_D_BYTES = 8, MATMUL_PREF_MAX_WAVES_COUNT = 9,
            MATMUL_PREF_IMPL_MASK = 12,
        }
        MatrixTransformDescAttributes {
            MATRIX_TRANSFORM_DESC_SCALE_TYPE = 0, MATRIX_TRANSFORM_DESC_POINTER_MODE = 1, MATRIX_TRANSFORM_DESC_TRANSA = 2,
            MATRIX_TRANSFORM_DESC_TRANSB = 3,
        }
    }
    aliases {
        Handle: Object<Settings> = "struct @Context *";
        MatrixLayout: Object<Attributes<MatrixLayoutAttribute>> = "struct @MatrixLayout *";
        MatmulDesc: Object<Attributes<MatmulDescAttributes>> = "struct @MatmulDesc *";
        MatmulPreference: Object<Attributes<MatmulPreferenceAttributes>> = "struct @MatmulPreference *";
        MatrixTransformDesc: Object<Attributes<MatrixTransformDescAttributes>> = "struct @MatrixTransformDesc *";
    }
    structs {
        MatmulAlgo = "struct { unsigned long data[8]; }";
        MatmulHeuristicResult = "struct { @MatmulAlgo_t algo; size_t workspaceSize; Status state; float wavesCount; int reserved[4]; }";
    }
}

/// There is one algorithm, which needs no work space from the program. All its bits are zero.
type MatmulAlgo = [u64; 8];
type MatmulHeuristicResult = [u64; 12];

calls! {
    library: Status, prefixes: ["cublasLt" "hipblasLt"], |call|;
    "Handles and descriptors" {
        Create(handle: Gives<Handle>) => call.start().and_then(|()| call.create(handle, Settings::default()));
        Destroy(handle: Handle) => handle.destroy();
        GetVersion() -> size_t => Ok(VERSION_NUMBER as usize);
        GetCudartVersion() -> size_t => Ok(call.caller.dialect.version as usize);
        GetProperty(part: int, value: Gives<int>) => value.give(version_part(VERSION, part)?);
        GetStatusName(status: Unchecked<Status>) -> const_char_ptr => Ok(call.status_name::<Status>(status));
        GetStatusString(status: Unchecked<Status>) -> const_char_ptr => Ok(call.status_text::<Status>(status));
        MatrixLayoutCreate(
            layout: Gives<MatrixLayout>, element: DataType, rows: unsigned_long, columns: unsigned_long, leading: long,
        ) => call.create(layout, descriptors::layout(call, element, [rows, columns], leading));
        MatmulDescCreate(descriptor: Gives<MatmulDesc>, compute: ComputeType, scale: DataType)
            => call.create(descriptor, descriptors::matmul(call, compute, scale));
        MatmulPreferenceCreate(preference: Gives<MatmulPreference>) => call.create(preference, descriptors::preference());
        MatrixTransformDescCreate(descriptor: Gives<MatrixTransformDesc>, scale: DataType)
            => call.create(descriptor, descriptors::transform(call, scale));
        MatrixLayoutDestroy(object: Nullable<MatrixLayout>) => object.map_or(Ok(()), Object::destroy);
        MatrixLayoutSetAttribute(object: MatrixLayout, attribute: MatrixLayoutAttribute, value: Reads<void>, bytes: size_t)
            => object.set_attribute(attribute, value, bytes);
        MatrixLayoutGetAttribute(
            object: MatrixLayout, attribute: MatrixLayoutAttribute, value: Writes<void>, bytes: size_t,
            needed: Out<size_t>,
        ) => object.get_attribute(attribute, value, bytes, needed);
        MatmulDescDestroy(object: Nullable<MatmulDesc>) => object.map_or(Ok(()), Object::destroy);
        MatmulDescSetAttribute(object: MatmulDesc, attribute: MatmulDescAttributes, value: Reads<void>, bytes: size_t)
            => object.set_attribute(attribute, value, bytes);
        MatmulDescGetAttribute(
            object: MatmulDesc, attribute: MatmulDescAttributes, value: Writes<void>, bytes: size_t,
            needed: Out<size_t>,
        ) => object.get_attribute(attribute, value, bytes, needed);
        MatmulPreferenceDestroy(object: Nullable<MatmulPreference>) => object.map_or(Ok(()), Object::destroy);
        MatmulPreferenceSetAttribute(object: MatmulPreference, attribute: MatmulPreferenceAttributes, value: Reads<void>, bytes: size_t)
            => object.set_attribute(attribute, value, bytes);
        MatmulPreferenceGetAttribute(
            object: MatmulPreference, attribute: MatmulPreferenceAttributes, value: Writes<void>, bytes: size_t,
            needed: Out<size_t>,
        ) => object.get_attribute(attribute, value, bytes, needed);
        MatrixTransformDescDestroy(object: Nullable<MatrixTransformDesc>) => object.map_or(Ok(()), Object::destroy);
        MatrixTransformDescSetAttribute(object: MatrixTransformDesc, attribute: MatrixTransformDescAttributes, value: Reads<void>, bytes: size_t)
            => object.set_attribute(attribute, value, bytes);
        MatrixTransformDescGetAttribute(
            object: MatrixTransformDesc, attribute: MatrixTransformDescAttributes, value: Writes<void>, bytes: size_t,
            needed: Out<size_t>,
        ) => object.get_attribute(attribute, value, bytes, needed);
    }
    "Products" {
        MatmulAlgoGetHeuristic(
            handle: Handle, descriptor: MatmulDesc, a: MatrixLayout, b: MatrixLayout, c: MatrixLayout, d: MatrixLayout,
            preference: MatmulPreference, wanted: int, results: Out<MatmulHeuristicResult>, count: Gives<int>,
        ) => {
            require!(wanted > 0, Cause::Value, "{wanted} algorithms are wanted");
            let outcome = matmul::check(&descriptor, [a, b, c, d]).and_then(|()| results.give("results", || Ok([0; 12])));
            count.give(outcome.is_ok().into()).and(outcome)
        };
        MatmulAlgoCheck(
            handle: Handle, descriptor: MatmulDesc, a: MatrixLayout, b: MatrixLayout, c: MatrixLayout, d: MatrixLayout,
            algorithm: In<MatmulAlgo>, result: Out<MatmulHeuristicResult>,
        ) => result.give("result", || matmul::check(&descriptor, [a, b, c, d]).map(|()| [0; 12]));
        Matmul(
            handle: Handle, descriptor: MatmulDesc, alpha: Reads<void>, a: Reads<void>, of_a: MatrixLayout, b: Reads<void>,
            of_b: MatrixLayout, beta: Reads<void>, c: Reads<void>, of_c: MatrixLayout, d: Writes<void>, of_d: MatrixLayout,
            algorithm: In<MatmulAlgo>, workspace: Address, bytes: size_t, stream: Stream,
        ) => {
            let matrices = [(a, of_a), (b, of_b), (c, of_c), (d, of_d)];
            call.run(stream, |plan| matmul::multiply(plan, &descriptor, [alpha, beta], matrices))
        };
        MatrixTransform(
            handle: Handle, descriptor: MatrixTransformDesc, alpha: Reads<void>, a: Reads<void>,
            of_a: Nullable<MatrixLayout>, beta: Reads<void>, b: Reads<void>, of_b: Nullable<MatrixLayout>, c: Writes<void>,
            of_c: MatrixLayout, stream: Stream,
        ) => call.run(stream, |plan| matmul::transform(plan, &descriptor, [(alpha, a, of_a), (beta, b, of_b)], (c, of_c)));
    }
    unsupported {
        HeuristicsCacheGetCapacity HeuristicsCacheSetCapacity LoggerForceDisable LoggerOpenFile LoggerSetCallback
        LoggerSetFile LoggerSetLevel LoggerSetMask MatmulAlgoCapGetAttribute MatmulAlgoConfigGetAttribute
        MatmulAlgoConfigSetAttribute MatmulAlgoGetIds MatmulAlgoInit MatmulDescInit MatmulPreferenceInit MatrixLayoutInit
        MatrixTransformDescInit
    }
}
