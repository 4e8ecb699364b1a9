//! Level 1: vectors.

use keel_core::error::Result;
use keel_plan::{BLOCK, Element, Kernels, Matrix, Plan, Scalar, Shape, Words};

use crate::macros;

static KERNELS: Kernels = Kernels { name: "level1.cu", source: include_str!("level1.cu") };

/// The fewest elements for a block of a reduction, and the most blocks.
const CHUNK: usize = 16 << 10;
const PARTS: usize = 1024;
const PARTIAL_BYTES: usize = 32;

/// A vector that is written with an increment of zero is updated in order, by one thread.
fn update(plan: &mut Plan, name: &str, written: &[Matrix], arguments: &[&dyn Words]) -> Result {
    let length = written[0].rows();
    let shape = if length > 0 && written.iter().any(|it| it.steps[0] == 0) {
        Shape::SINGLE
    } else {
        Shape::covering([length, 1, 1])
    };
    plan.launch(&KERNELS, &macros(written[0].element), name, shape, arguments)
}

pub fn copy(plan: &mut Plan, x: Matrix, y: Matrix) -> Result {
    update(plan, "copy", &[y], &[&x, &y])
}

pub fn swap(plan: &mut Plan, x: Matrix, y: Matrix) -> Result {
    update(plan, "swap", &[x, y], &[&x, &y])
}

/// For the routines that take a vector to be empty unless its increment is positive.
fn if_ascending(x: Matrix) -> Matrix {
    if x.steps[0] > 0 { x } else { Matrix::none(x.element) }
}

pub fn scal(plan: &mut Plan, alpha: Scalar, x: Matrix) -> Result {
    let x = if_ascending(x);
    update(plan, "scal", &[x], &[&alpha, &x])
}

pub fn axpy(plan: &mut Plan, alpha: Scalar, x: Matrix, y: Matrix) -> Result {
    if alpha == Scalar::ZERO { Ok(()) } else { update(plan, "axpy", &[y], &[&alpha, &x, &y]) }
}

pub fn rot(plan: &mut Plan, x: Matrix, y: Matrix, cosine: Scalar, sine: Scalar) -> Result {
    update(plan, "rot", &[x, y], &[&x, &y, &cosine, &sine])
}

pub fn rotm(plan: &mut Plan, x: Matrix, y: Matrix, parameters: Matrix) -> Result {
    update(plan, "rotm", &[x, y], &[&x, &y, &parameters])
}

/// The values are a, b, c and s.
pub fn rotg(plan: &mut Plan, element: Element, values: [Scalar; 4]) -> Result {
    plan.launch(&KERNELS, &macros(element), "rotg", Shape::SINGLE, &[&values])
}

/// The values are d1, d2, x1 and y1.
pub fn rotmg(plan: &mut Plan, values: [Scalar; 4], parameters: Matrix) -> Result {
    plan.launch(&KERNELS, &macros(parameters.element), "rotmg", Shape::SINGLE, &[&values, &parameters])
}

fn reduce(plan: &mut Plan, name: &str, x: Matrix, y: Matrix, result: Scalar) -> Result {
    let chunk = x.rows().div_ceil(PARTS).next_multiple_of(BLOCK as usize).max(CHUNK);
    let parts = x.rows().div_ceil(chunk).max(1);
    let scratch = if parts > 1 { plan.scratch(parts * PARTIAL_BYTES)? } else { 0 };
    let mut launch = |blocks, joined: usize| {
        let shape = Shape { grid: [blocks, 1, 1], block: BLOCK };
        plan.launch(&KERNELS, &macros(x.element), name, shape, &[&x, &y, &chunk, &joined, &scratch, &result])
    };
    launch(parts, 0)?;
    if parts > 1 { launch(1, parts) } else { Ok(()) }
}

pub fn dot(plan: &mut Plan, x: Matrix, y: Matrix, result: Scalar) -> Result {
    reduce(plan, "dot", x, y, result)
}

#[derive(Clone, Copy)]
pub enum Measure {
    Sum,
    Norm,
    PositionOfLargest,
    PositionOfSmallest,
}

pub fn measure(plan: &mut Plan, measure: Measure, x: Matrix, result: Scalar) -> Result {
    let x = if_ascending(x);
    reduce(plan, ["asum", "nrm2", "amax", "amin"][measure as usize], x, x, result)
}
