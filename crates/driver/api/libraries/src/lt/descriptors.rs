//! Descriptors. Each is a set of attributes, which are checked when it is used.

use std::collections::BTreeMap;

use super::MatmulDescAttributes::{self, *};
use super::MatmulPreferenceAttributes::{self, *};
use super::MatrixLayoutAttribute::{self, *};
use super::MatrixTransformDescAttributes::{self, *};
use super::{Epilogue, MatrixLayout, Order};
use crate::blas::{ComputeType, Operation};
use crate::objects::State;
use crate::prelude::*;

/// The size of each in bytes, and its value. A value of four bytes is extended by its sign.
#[derive(Clone)]
pub struct Attributes<A>(BTreeMap<A, (usize, i64)>);

object!(Attributes<MatrixLayoutAttribute>, "matrix layout");
object!(Attributes<MatmulDescAttributes>, "descriptor of a product");
object!(Attributes<MatmulPreferenceAttributes>, "preference");
object!(Attributes<MatrixTransformDescAttributes>, "descriptor of a transform");

/// Those that are not listed start as zero, and have eight bytes.
fn attributes<A: Enumeration + Ord>(listed: &[(A, usize, i64)]) -> Attributes<A> {
    let others = A::NUMBERS.iter().map(|it| (it.0, (8, 0)));
    Attributes(
        others.chain(listed.iter().map(|&(attribute, bytes, value)| (attribute, (bytes, value)))).collect(),
    )
}

fn of_enum<A>(call: Call, attribute: A, value: impl Enumeration) -> (A, usize, i64) {
    (attribute, 4, value.number(call.vendor).into())
}

pub fn layout(
    call: Call,
    element: DataType,
    [rows, columns]: [u64; 2],
    leading: i64,
) -> Attributes<MatrixLayoutAttribute> {
    attributes(&[
        of_enum(call, MATRIX_LAYOUT_TYPE, element),
        of_enum(call, MATRIX_LAYOUT_ORDER, Order::ORDER_COL),
        (MATRIX_LAYOUT_ROWS, 8, rows as i64),
        (MATRIX_LAYOUT_COLS, 8, columns as i64),
        (MATRIX_LAYOUT_LD, 8, leading),
        (MATRIX_LAYOUT_BATCH_COUNT, 4, 1),
    ])
}

pub fn matmul(call: Call, compute: ComputeType, scale: DataType) -> Attributes<MatmulDescAttributes> {
    attributes(&[
        of_enum(call, MATMUL_DESC_COMPUTE_TYPE, compute),
        of_enum(call, MATMUL_DESC_SCALE_TYPE, scale),
        of_enum(call, MATMUL_DESC_TRANSA, Operation::OP_N),
        of_enum(call, MATMUL_DESC_TRANSB, Operation::OP_N),
        of_enum(call, MATMUL_DESC_TRANSC, Operation::OP_N),
        of_enum(call, MATMUL_DESC_EPILOGUE, Epilogue::EPILOGUE_DEFAULT),
        (MATMUL_DESC_POINTER_MODE, 4, 0),
        (MATMUL_DESC_SM_COUNT_TARGET, 4, 0),
        (MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, 4, -1),
        (MATMUL_DESC_BIAS_DATA_TYPE, 4, -1),
        (MATMUL_DESC_FAST_ACCUM, 1, 0),
    ])
}

pub fn preference() -> Attributes<MatmulPreferenceAttributes> {
    attributes(&[
        (MATMUL_PREF_SEARCH_MODE, 4, 0),
        (MATMUL_PREF_REDUCTION_SCHEME_MASK, 4, 7),
        (MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, 4, 256),
        (MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, 4, 256),
        (MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, 4, 256),
        (MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, 4, 256),
        (MATMUL_PREF_MAX_WAVES_COUNT, 4, 0),
        (MATMUL_PREF_IMPL_MASK, 8, -1),
    ])
}

pub fn transform(call: Call, scale: DataType) -> Attributes<MatrixTransformDescAttributes> {
    attributes(&[
        of_enum(call, MATRIX_TRANSFORM_DESC_SCALE_TYPE, scale),
        of_enum(call, MATRIX_TRANSFORM_DESC_TRANSA, Operation::OP_N),
        of_enum(call, MATRIX_TRANSFORM_DESC_TRANSB, Operation::OP_N),
        (MATRIX_TRANSFORM_DESC_POINTER_MODE, 4, 0),
    ])
}

impl<A: Enumeration + Ord> Object<Attributes<A>>
where
    Attributes<A>: State,
{
    pub fn number(&self, attribute: A) -> i64 {
        self.read(|it| it.0[&attribute].1)
    }

    pub fn variant<E: Enumeration>(&self, attribute: A) -> Result<E> {
        E::numbered(self.number(attribute) as i32, self.call.vendor, format_args!("{attribute:?}"))
    }

    fn check_size(&self, attribute: A, given: usize) -> Result {
        let bytes = self.read(|it| it.0[&attribute].0);
        require!(given == bytes, Cause::Value, "{attribute:?} has {bytes} bytes, and not {given}");
        Ok(())
    }

    pub fn set_attribute(&self, attribute: A, value: Pointer, bytes: usize) -> Result {
        self.check_size(attribute, bytes)?;
        let mut word = [0; 8];
        word[8 - bytes..].copy_from_slice(&value.read_on_host(bytes)?);
        self.set(|it| _ = it.0.insert(attribute, (bytes, i64::from_le_bytes(word) >> (64 - 8 * bytes))))
    }

    pub fn get_attribute(&self, attribute: A, value: Pointer, bytes: usize, needed: Out<usize>) -> Result {
        let (own_bytes, number) = self.read(|it| it.0[&attribute]);
        needed.write(own_bytes);
        if bytes == 0 {
            return needed.required("the place for the size").map(drop);
        }
        self.check_size(attribute, bytes)?;
        value.write_on_host(&number.to_le_bytes()[..bytes])
    }
}

impl MatrixLayout {
    pub fn matrix(&self, pointer: Pointer) -> Result<Matrix> {
        let pointer = pointer.of(self.variant(MATRIX_LAYOUT_TYPE)?)?;
        let [rows, columns, leading] =
            [MATRIX_LAYOUT_ROWS, MATRIX_LAYOUT_COLS, MATRIX_LAYOUT_LD].map(|it| self.number(it));
        require!(
            self.number(MATRIX_LAYOUT_PLANE_OFFSET) == 0,
            Cause::Unsupported,
            "{} has planar complex numbers",
            pointer.name
        );
        let one = match self.variant(MATRIX_LAYOUT_ORDER)? {
            Order::ORDER_COL => pointer.matrix([rows, columns], leading)?,
            Order::ORDER_ROW => pointer.matrix([columns, rows], leading)?.transposed(),
            order => {
                bail!(Cause::Unsupported, "{} has {order:?}, and must be in rows or in columns", pointer.name)
            }
        };
        let [count] = sizes([self.number(MATRIX_LAYOUT_BATCH_COUNT)])?;
        Ok(one.batch(count, self.number(MATRIX_LAYOUT_STRIDED_BATCH_OFFSET)))
    }
}
