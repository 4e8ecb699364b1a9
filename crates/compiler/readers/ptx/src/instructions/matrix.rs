//! Matrices whose elements are spread over a warp: `ldmatrix`, `movmatrix` and `mma`.
//!
//! A fragment is cut into tiles of eight rows, each of which takes one register. Lanes `4 * r` to `4 * r + 3` hold
//! row `r` of a tile, in order. For the right-hand factor that is a column.

use keel_builtins::emit::Emitter;
use keel_ir::dots::Dot;
use keel_llvm::{Type, Value};

use super::warp::value_of_lane;
use crate::Result;
use crate::addresses::{SHARED, Space, address_in, pointer_to};
use crate::lowering::Lowering;
use crate::reals::Real;
use crate::types::{Kind, PtxType, U32};

fn take_warp_modifiers(l: &Lowering) -> Result {
    l.take_one_of("sync")?;
    l.take_one_of("aligned").map(drop)
}

/// Where a lane lies in a tile.
#[derive(Clone, Copy)]
struct Place {
    row: Value,
    /// Which quarter of its row it holds.
    quarter: Value,
}

impl Place {
    fn of_lane(e: &Emitter) -> Self {
        Self { row: e.lshr(e.lane(), Value::i32(2)), quarter: e.and(e.lane(), Value::i32(3)) }
    }

    /// The column of one of its two 16-bit elements, or of its two sums.
    fn column(self, e: &Emitter, element: i32) -> Value {
        e.add(e.shl(self.quarter, Value::i32(1)), Value::i32(element))
    }

    fn lane(self, e: &Emitter) -> Value {
        e.add(e.shl(self.row, Value::i32(2)), self.quarter)
    }
}

/// Lane `8 * n + r` gives the address of row `r` of matrix `n`.
pub fn load(l: &Lowering) -> Result {
    take_warp_modifiers(l)?;
    l.take_one_of("m8n8")?;
    l.take_type("b16")?;
    let count = match l.take_one_of("x1 x2 x4")? {
        "x1" => 1,
        "x2" => 2,
        _ => 4,
    };
    let transposes = l.take("trans");
    let address = l.trunc(address_in(l, Space::Shared, l.address(1, Space::take(l, SHARED))?), Type::i32());
    let place = Place::of_lane(l);
    let tile = |n| {
        let row = value_of_lane(l, address, l.add(place.row, Value::i32(8 * n)));
        let word =
            l.load(Type::i32(), l.gep(Type::i32(), pointer_to(l, Space::Shared, row), &[place.quarter]), 4);
        if transposes { transposed(l, word) } else { word }
    };
    l.write_vector(&(0..count).map(tile).collect::<Vec<_>>(), U32)
}

pub fn transpose(l: &Lowering) -> Result {
    take_warp_modifiers(l)?;
    l.take_one_of("m8n8")?;
    l.take_one_of("trans")?;
    l.take_type("b16")?;
    l.write(transposed(l, l.read_u32(1)?), U32)
}

fn transposed(e: &Emitter, tile: Value) -> Value {
    let place = Place::of_lane(e);
    let shift = e.shl(e.and(place.row, Value::i32(1)), Value::i32(4));
    e.join(&[0, 1].map(|element| {
        let source = Place { row: place.column(e, element), quarter: e.lshr(place.row, Value::i32(1)) };
        e.trunc(e.lshr(value_of_lane(e, tile, source.lane(e)), shift), Type::i16())
    }))
}

/// The element types of `D = A * B + C`, with the rows of `A` and its columns. `B` has eight columns.
struct Shape {
    rows: u32,
    depth: u32,
    a: PtxType,
    b: PtxType,
    c: PtxType,
    d: PtxType,
}

impl Shape {
    fn take(l: &Lowering) -> Result<Self> {
        let d = l.take_type("f16 f32 f64 s32")?;
        let a = l.take_type(match d.bits {
            _ if !d.is_float() => "u8 s8 u4 s4 b1",
            16 => "f16",
            32 => "f16 bf16 tf32",
            _ => "f64",
        })?;
        let (shapes, b_types, c_types) = match (a.kind, a.bits) {
            (Kind::Float, 16) => ("m8n8k4 m16n8k8 m16n8k16", "f16", "f16 f32"),
            (Kind::Float, _) => ("m8n8k4", "f64", "f64"),
            (Kind::BFloat, _) => ("m16n8k8 m16n8k16", "bf16", "f32"),
            (Kind::TensorFloat, _) => ("m16n8k4 m16n8k8", "tf32", "f32"),
            (_, 8) => ("m8n8k16 m16n8k16 m16n8k32", "u8 s8", "s32"),
            (_, 4) => ("m8n8k32 m16n8k32 m16n8k64", "u4 s4", "s32"),
            _ => ("m8n8k128 m16n8k128 m16n8k256", "b1", "s32"),
        };
        let (rows, depth) = l.take_one_of(shapes)?[1..].split_once("n8k").expect("each shape has this form");
        let [rows, depth] = [rows, depth].map(|it| it.parse().expect("they are numbers"));
        Ok(Self { rows, depth, a, b: l.take_type(b_types)?, c: l.take_type(c_types)?, d })
    }
}

pub fn multiply(l: &Lowering) -> Result {
    if l.take_any("sp sp::ordered_metadata").is_some() {
        return Err("Keel does not support sparse matrices".into());
    }
    take_warp_modifiers(l)?;
    let shape = Shape::take(l)?;
    if shape.a.bits == 16 && shape.depth == 4 {
        return multiply_in_quad_pairs(l, &shape);
    }
    l.take_one_of("row")?;
    l.take_one_of("col")?;
    let Shape { rows, depth, a: a_type, b: b_type, .. } = shape;
    let register = U32.with_bits(a_type.bits.max(32));
    let tiles_down = rows as usize / 8;
    let tiles_across = (depth * a_type.bits / register.bits / 4) as usize;
    let a = l.read_vector(1, register, tiles_down * tiles_across)?;
    let b = l.read_vector(2, register, tiles_across)?;
    let c = read_sums(l, shape.c, 2 * tiles_down)?;
    let counts_differences =
        a_type.bits == 1 && l.take_one_of("popc").and(l.take_one_of("xor and"))? == "xor";
    let saturates = matches!(a_type.bits, 4 | 8) && l.take("satfinite");

    let place = Place::of_lane(l);
    let line = |tiles: Vec<Value>, row: Value| -> Vec<Value> {
        let of_tile = |tile| {
            let parts = factors(l, a_type, tile);
            let quarter = |n| Place { row, quarter: Value::i32(n) }.lane(l);
            (0..4)
                .map(quarter)
                .flat_map(|lane| parts.iter().map(move |&it| gather(l, it, lane)))
                .collect::<Vec<_>>()
        };
        tiles.into_iter().flat_map(of_tile).collect()
    };
    let row = |down| line(a.iter().copied().skip(down).step_by(tiles_down).collect(), place.row);
    let rows: Vec<_> = (0..tiles_down).map(row).collect();
    let columns = [0, 1].map(|n| line(b.clone(), place.column(l, n)));
    // The ISA leaves the order and the rounding of the sums open, except in double precision.
    let add_products = |sum: Value, (x, y): (Value, Value)| match (a_type.kind, a_type.bits) {
        (Kind::BFloat, _) => Dot::BFloat.emit(l, [x, y, sum]),
        (_, 64) => l.fma(l.bitcast(x, sum.ty()), l.bitcast(y, sum.ty()), sum),
        (_, 16 | 32) => l.mad(l.bitcast(x, sum.ty()), l.bitcast(y, sum.ty()), sum),
        (_, 1) => l.add(
            sum,
            l.elementwise("llvm.ctpop", &[if counts_differences { l.xor(x, y) } else { l.and(x, y) }]),
        ),
        (_, 8) => Dot::of_bytes(l, (x, a_type.is_signed()), (y, b_type.is_signed()), sum),
        _ => (0..8).fold(sum, |sum, n| {
            let element = |word, ty| l.extended_element(word, ty, n, Type::i32());
            l.add(sum, l.mul(element(x, a_type), element(y, b_type)))
        }),
    };
    let sum = |(n, &first): (usize, &Value)| {
        let pairs = rows[n / 2].iter().copied().zip(columns[n % 2].iter().copied());
        if saturates {
            return l.add_sat(shape.d.sign(), first, pairs.fold(Value::i32(0), add_products));
        }
        pairs.fold(first, add_products)
    };
    write_sums(l, shape.d, c.iter().enumerate().map(sum).collect())
}

/// A register's bits as they are multiplied. A lane converts its own elements once, before others gather them.
fn factors(e: &Emitter, ty: PtxType, register: Value) -> Vec<Value> {
    if !ty.is_float() || ty.kind == Kind::BFloat || ty.bits == 64 {
        return vec![register];
    }
    let number = |n| Real::exact(ty).decode(e, e.packed_element(register, ty.bits, n));
    (0..32 / ty.bits).map(|n| e.bitcast(number(n), Type::i32())).collect()
}

/// Another lane's register, of 32 or 64 bits.
fn gather(e: &Emitter, register: Value, lane: Value) -> Value {
    let words = 0..register.ty().bits() / 32;
    e.join(&words.map(|n| value_of_lane(e, e.packed_element(register, 32, n), lane)).collect::<Vec<_>>())
}

/// Sums in half precision come in pairs.
fn sum_register(ty: PtxType) -> PtxType {
    PtxType { count: if ty.bits == 16 { 2 } else { 1 }, ..ty }
}

fn read_sums(l: &Lowering, ty: PtxType, count: usize) -> Result<Vec<Value>> {
    let register = sum_register(ty);
    let registers = l.read_vector(3, register, count / register.count as usize)?;
    let elements = registers
        .into_iter()
        .flat_map(|it| (0..register.count).map(move |n| l.packed_element(it, ty.bits, n)));
    Ok(elements.map(|bits| if ty.is_float() { Real::exact(ty).decode(l, bits) } else { bits }).collect())
}

fn write_sums(l: &Lowering, ty: PtxType, sums: Vec<Value>) -> Result {
    let register = sum_register(ty);
    // Giving a NaN a GPU's bits would break the chain of sums from one product to the next.
    let encode = |sum: Value| match ty.bits {
        16 => Real::exact(ty).encode(l, sum),
        bits => l.bitcast(sum, Type::int(bits)),
    };
    let bits: Vec<_> = sums.into_iter().map(encode).collect();
    l.write_vector(&bits.chunks(register.count as usize).map(|it| l.join(it)).collect::<Vec<_>>(), register)
}

/// `m8n8k4` in half precision is four independent products. Each belongs to four adjacent lanes, which hold the
/// first four rows or columns, and to the four that lie 16 further on.
fn multiply_in_quad_pairs(l: &Lowering, shape: &Shape) -> Result {
    if shape.c != shape.d {
        return Err("Keel supports this shape only with one type for both sums".into());
    }
    let lane = l.lane();
    let masked = |bits| l.and(lane, Value::i32(bits));
    let is_a_by_row = l.take_one_of("row col")? == "row";
    let is_b_by_column = l.take_one_of("row col")? == "col";
    let a = l.read_vector(1, U32, 2)?;
    let b = l.read_vector(2, U32, 2)?;
    // Element `k` of a row of A, or of a column of B.
    let element = |registers: &[Value], holds_lines: bool, line: Value, k: i32| {
        let in_quad = l.and(line, Value::i32(3));
        let (holder, index) = if holds_lines { (in_quad, Value::i32(k)) } else { (Value::i32(k), in_quad) };
        let source = l.or(l.or(masked(12), holder), l.shl(l.and(line, Value::i32(4)), Value::i32(2)));
        let shift = l.zext(l.shl(index, Value::i32(4)), Type::i64());
        let bits = l.trunc(l.lshr(gather(l, l.join(registers), source), shift), Type::i16());
        Real::exact(shape.a).decode(l, bits)
    };
    let upper_rows = l.lshr(masked(16), Value::i32(2));
    let sum = |(n, first): (i32, Value)| {
        let (row, column) = match shape.d.bits {
            16 => (masked(3), Value::i32(n)),
            _ => (l.or(masked(1), Value::i32(n & 2)), l.or(masked(2), Value::i32(n & 5))),
        };
        let row = l.or(row, upper_rows);
        (0..4).fold(first, |sum, k| {
            l.mad(element(&a, is_a_by_row, row, k), element(&b, is_b_by_column, column, k), sum)
        })
    };
    write_sums(l, shape.d, (0..).zip(read_sums(l, shape.c, 8)?).map(sum).collect())
}
