//! Level 2: matrices that are banded, packed, symmetric or triangular.

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_plan::{BLOCK, Kernels, Matrix, Plan, Scalar, Shape, Triangle, Words};

use crate::macros;

static KERNELS: Kernels = Kernels { name: "level2.cu", source: include_str!("level2.cu") };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Storage {
    Full,
    Band,
    Packed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A triangular matrix too.
    General,
    Symmetric,
    Hermitian,
    UnitDiagonal,
}

#[derive(Clone, Copy)]
pub struct Structured {
    data: Matrix,
    /// As it is stored, like the next.
    size: [usize; 2],
    /// The diagonals below the main one, and above it.
    reach: [usize; 2],
    storage: Storage,
    kind: Kind,
    is_transposed: bool,
}

fn reach_of(triangle: Triangle, diagonals: usize) -> [usize; 2] {
    if triangle == Triangle::Upper { [0, diagonals] } else { [diagonals, 0] }
}

impl Structured {
    pub fn general(data: Matrix) -> Self {
        Self {
            data,
            size: data.size,
            reach: data.size,
            storage: Storage::Full,
            kind: Kind::General,
            is_transposed: false,
        }
    }

    pub fn triangle(data: Matrix, triangle: Triangle, kind: Kind) -> Self {
        Self { reach: reach_of(triangle, data.rows()), kind, ..Self::general(data) }
    }

    /// `data` has a row for each diagonal.
    pub fn band(data: Matrix, rows: usize, reach: [usize; 2]) -> Self {
        Self { size: [rows, data.columns()], reach, storage: Storage::Band, ..Self::general(data) }
    }

    pub fn band_triangle(data: Matrix, triangle: Triangle, kind: Kind) -> Self {
        Self { kind, ..Self::band(data, data.columns(), reach_of(triangle, data.rows() - 1)) }
    }

    /// `data` is a vector.
    pub fn packed(data: Matrix, order: usize, triangle: Triangle, kind: Kind) -> Self {
        Self {
            size: [order; 2],
            reach: reach_of(triangle, order),
            storage: Storage::Packed,
            kind,
            ..Self::general(data)
        }
    }

    pub fn transposed(self, is_conjugated: bool) -> Self {
        Self {
            is_transposed: true,
            data: if is_conjugated { self.data.conjugated() } else { self.data },
            ..self
        }
    }

    fn launch(&self, plan: &mut Plan, name: &str, shape: Shape, arguments: &[&dyn Words]) -> Result {
        if self.size.contains(&0) {
            Ok(())
        } else {
            plan.launch(&KERNELS, &macros(self.data.element), name, shape, arguments)
        }
    }

    fn each_element(&self) -> Shape {
        Shape::covering([self.size[0], self.size[1], 1])
    }

    /// A copy of a square one with every element.
    pub fn expanded(self, plan: &mut Plan) -> Result<Matrix> {
        let dense = plan.scratch_matrix(self.data.element, self.size, 1)?;
        self.launch(plan, "expand", self.each_element(), &[&self, &dense]).map(|()| dense)
    }
}

impl Words for Structured {
    fn append_to(&self, words: &mut Vec<u64>) -> Result {
        let [storage, kind] = [self.storage as u64, self.kind as u64];
        let fields: [&dyn Words; 6] =
            [&self.data, &self.size, &storage, &self.reach, &kind, &self.is_transposed];
        fields.iter().try_for_each(|field| field.append_to(words))
    }
}

pub fn check_increments(vectors: &[Matrix]) -> Result {
    for vector in vectors {
        require!(vector.steps[0] != 0, Cause::Value, "the increment of {} is 0", vector.name);
    }
    Ok(())
}

/// `y = alpha * a * x + beta * y`
pub fn multiply(plan: &mut Plan, alpha: Scalar, a: Structured, x: Matrix, beta: Scalar, y: Matrix) -> Result {
    check_increments(&[x, y])?;
    if alpha == Scalar::ZERO && !a.size.contains(&0) {
        return plan.scale(beta, y);
    }
    a.launch(plan, "multiply", Shape::covering([y.rows(), 1, 1]), &[&alpha, &a, &x, &beta, &y])
}

pub fn multiply_in_place(plan: &mut Plan, a: Structured, x: Matrix) -> Result {
    check_increments(&[x])?;
    let copy = plan.converted(x, x.element)?;
    multiply(plan, Scalar::ONE, a, copy, Scalar::ZERO, x)
}

pub fn solve(plan: &mut Plan, a: Structured, x: Matrix) -> Result {
    check_increments(&[x])?;
    let block = if plan.is_native() { 32 } else { BLOCK };
    a.launch(plan, "solve", Shape { grid: [1; 3], block }, &[&a, &x])
}

/// Adds `alpha * x * y'`, and if it `is_twice` the transpose of that too. For a Hermitian matrix, those are adjoints.
pub fn update(plan: &mut Plan, alpha: Scalar, x: Matrix, y: Matrix, is_twice: bool, a: Structured) -> Result {
    check_increments(&[x, y])?;
    if alpha == Scalar::ZERO {
        Ok(())
    } else {
        a.launch(plan, "update", a.each_element(), &[&alpha, &x, &y, &is_twice, &a])
    }
}

/// Copies a triangle from one kind of storage to another.
pub fn repack(plan: &mut Plan, from: Structured, to: Structured) -> Result {
    to.launch(plan, "repack", to.each_element(), &[&from, &to])
}

pub fn scale_rows(plan: &mut Plan, factors: Matrix, a: Matrix, c: Matrix) -> Result {
    plan.launch(
        &KERNELS,
        &macros(c.element),
        "scale_rows",
        Shape::covering([c.rows(), c.columns(), 1]),
        &[&factors, &a, &c],
    )
}
