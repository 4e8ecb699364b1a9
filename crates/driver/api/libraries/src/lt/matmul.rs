//! From descriptors to a product with its epilogue.

use keel_blas::product::{self, Product};
use keel_plan::{Activation, Combination};

use super::MatmulDescAttributes::*;
use super::MatrixTransformDescAttributes::*;
use super::{Epilogue, MatmulDesc, MatrixLayout, MatrixTransformDesc, PointerMode};
use crate::blas::{ComputeType, Operation};
use crate::prelude::*;

fn is_on_device(mode: PointerMode) -> Result<bool> {
    require!(mode <= PointerMode::POINTER_MODE_DEVICE, Cause::Unsupported, "Keel does not have {mode:?}");
    Ok(mode == PointerMode::POINTER_MODE_DEVICE)
}

/// A single matrix serves a whole batch.
fn broadcast(matrix: Matrix, count: usize) -> Result<Matrix> {
    require!(
        [1, count].contains(&matrix.count),
        Cause::Value,
        "{} has {} matrices, and the result {count}",
        matrix.name,
        matrix.count
    );
    Ok(if matrix.count == count { matrix } else { matrix.batch(count, 0) })
}

/// Its factors alpha and beta are left for the caller.
fn product(descriptor: &MatmulDesc, matrices: [(Pointer, MatrixLayout); 4]) -> Result<Product> {
    for scale in [
        MATMUL_DESC_A_SCALE_POINTER,
        MATMUL_DESC_B_SCALE_POINTER,
        MATMUL_DESC_C_SCALE_POINTER,
        MATMUL_DESC_D_SCALE_POINTER,
        MATMUL_DESC_AMAX_D_POINTER,
    ] {
        require!(
            descriptor.number(scale) == 0,
            Cause::Unsupported,
            "{scale:?} is for 8-bit floats, which Keel's libraries lack"
        );
    }
    let [a, b, c, d] = matrices.map(|(pointer, layout)| layout.matrix(pointer));
    let d = d?;
    let operand =
        |matrix, attribute| broadcast(descriptor.variant::<Operation>(attribute)?.apply(matrix), d.count);
    let (a, b, c) = (
        operand(a?, MATMUL_DESC_TRANSA)?,
        operand(b?, MATMUL_DESC_TRANSB)?,
        operand(c?, MATMUL_DESC_TRANSC)?,
    );
    let sums =
        descriptor.variant::<ComputeType>(MATMUL_DESC_COMPUTE_TYPE)?.scalar(d.element.is_complex()).widened();
    let product = Product { alpha: Scalar::ONE, a, b, beta: Scalar::ZERO, c, d, sums };
    is_on_device(descriptor.variant(MATMUL_DESC_POINTER_MODE)?)?;
    product.check().map(|()| product)
}

pub fn check(descriptor: &MatmulDesc, layouts: [MatrixLayout; 4]) -> Result {
    let mut names = ["a", "b", "c", "d"].into_iter();
    product(
        descriptor,
        layouts.map(|layout| (Pointer::new(names.next().expect("there are four"), Element::I8, 0), layout)),
    )
    .map(drop)
}

pub fn multiply(
    plan: &mut Plan,
    descriptor: &MatmulDesc,
    factors: [Pointer; 2],
    matrices: [(Pointer, MatrixLayout); 4],
) -> Result {
    use Epilogue::*;
    let scale = descriptor.variant::<DataType>(MATMUL_DESC_SCALE_TYPE)?.element("the scale")?;
    let is_on_device = is_on_device(descriptor.variant(MATMUL_DESC_POINTER_MODE)?)?;
    let [alpha, beta] = factors.map(|it| it.with(scale).scalar(is_on_device));
    let product = Product { alpha: alpha?, beta: beta?, ..product(descriptor, matrices)? };
    let (d, epilogue) = (product.d, descriptor.variant(MATMUL_DESC_EPILOGUE)?);
    require!(
        epilogue == EPILOGUE_DEFAULT || !d.element.is_complex(),
        Cause::Unsupported,
        "{epilogue:?} is for real numbers"
    );

    let pointer = |name, address, data_type, default| {
        let pointer = Pointer::new(name, default, descriptor.number(address) as usize);
        if descriptor.number(data_type) == -1 {
            Ok(pointer)
        } else {
            pointer.of(descriptor.variant(data_type)?)
        }
    };
    let bias = pointer(
        "the bias",
        MATMUL_DESC_BIAS_POINTER,
        MATMUL_DESC_BIAS_DATA_TYPE,
        if d.element == Element::I8 { scale } else { d.element },
    )?;
    let aux = pointer(
        "the auxiliary matrix",
        MATMUL_DESC_EPILOGUE_AUX_POINTER,
        MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE,
        d.element,
    )?;
    let bias = |length: usize| {
        bias.vector(length as i64, 1).batch(d.count, descriptor.number(MATMUL_DESC_BIAS_BATCH_STRIDE))
    };
    let [leading, step] =
        [MATMUL_DESC_EPILOGUE_AUX_LD, MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE].map(|it| descriptor.number(it));
    let [rows, columns] = d.size.map(|it| it as i64);
    let none = Matrix::none(d.element);
    let (activation, has_aux) = match epilogue {
        EPILOGUE_RELU | EPILOGUE_RELU_BIAS => (Activation::Relu, false),
        EPILOGUE_RELU_AUX | EPILOGUE_RELU_AUX_BIAS => (Activation::Relu, true),
        EPILOGUE_GELU | EPILOGUE_GELU_BIAS => (Activation::Gelu, false),
        EPILOGUE_GELU_AUX | EPILOGUE_GELU_AUX_BIAS => (Activation::Gelu, true),
        EPILOGUE_DRELU | EPILOGUE_DRELU_BGRAD => (Activation::ReluGradient, true),
        EPILOGUE_DGELU | EPILOGUE_DGELU_BGRAD => (Activation::GeluGradient, true),
        EPILOGUE_DEFAULT | EPILOGUE_BIAS | EPILOGUE_BGRADA | EPILOGUE_BGRADB => (Activation::None, false),
    };
    let aux = match activation {
        _ if !has_aux => none,
        Activation::Relu | Activation::ReluGradient => {
            require!(
                leading % 8 == 0 && step % 8 == 0,
                Cause::Value,
                "the mask's distances count bits, and must be whole bytes"
            );
            aux.with(Element::I8).matrix([(rows + 7) / 8, columns], leading / 8)?.batch(d.count, step / 8)
        }
        _ => aux.matrix([rows, columns], leading)?.batch(d.count, step),
    };
    let has_bias = matches!(
        epilogue,
        EPILOGUE_BIAS
            | EPILOGUE_RELU_BIAS
            | EPILOGUE_RELU_AUX_BIAS
            | EPILOGUE_GELU_BIAS
            | EPILOGUE_GELU_AUX_BIAS
    );
    let has_gradient = matches!(epilogue, EPILOGUE_DRELU_BGRAD | EPILOGUE_DGELU_BGRAD);
    let [bias_to_add, bias_gradient] =
        [has_bias, has_gradient].map(|is_wanted| if is_wanted { bias(d.rows()) } else { none });
    product.plan_with(plan, product::Epilogue { bias: bias_to_add, activation, aux, bias_gradient })?;
    match epilogue {
        EPILOGUE_BGRADA => plan.sum_columns(product.a, bias(d.rows())),
        EPILOGUE_BGRADB => plan.sum_columns(product.b.transposed(), bias(d.columns())),
        _ => Ok(()),
    }
}

/// Each term is a factor, a matrix and its layout. One without a matrix is zero.
pub fn transform(
    plan: &mut Plan,
    descriptor: &MatrixTransformDesc,
    terms: [(Pointer, Pointer, Option<MatrixLayout>); 2],
    (c, of_c): (Pointer, MatrixLayout),
) -> Result {
    let c = of_c.matrix(c)?;
    let term = |(factor, pointer, layout): &(Pointer, Pointer, Option<MatrixLayout>),
                operation|
     -> Result<(Scalar, Matrix)> {
        let Some(layout) = layout.as_ref().filter(|_| pointer.address != 0) else {
            return Ok((Scalar::ZERO, c));
        };
        let matrix =
            broadcast(descriptor.variant::<Operation>(operation)?.apply(layout.matrix(*pointer)?), c.count)?;
        require!(
            matrix.size == c.size,
            Cause::Value,
            "{} is {:?}, and the result {:?}",
            matrix.name,
            matrix.size,
            c.size
        );
        let is_on_device = is_on_device(descriptor.variant(MATRIX_TRANSFORM_DESC_POINTER_MODE)?)?;
        Ok((factor.of(descriptor.variant(MATRIX_TRANSFORM_DESC_SCALE_TYPE)?)?.scalar(is_on_device)?, matrix))
    };
    let ((alpha, a), (beta, b)) =
        (term(&terms[0], MATRIX_TRANSFORM_DESC_TRANSA)?, term(&terms[1], MATRIX_TRANSFORM_DESC_TRANSB)?);
    require!(
        beta == Scalar::ZERO || b.element == c.element,
        Cause::Unsupported,
        "b must have the result's type"
    );
    plan.combine(Combination { alpha, a, beta, b }, c)
}
