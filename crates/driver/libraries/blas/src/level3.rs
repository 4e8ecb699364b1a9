//! Level 3, by way of [`Product`].

use keel_core::error::Result;
use keel_plan::{Combination, Matrix, Plan, Scalar, Shape, Triangle};

use crate::level2::{Structured, check_increments};
use crate::product::Product;
use crate::{SYSTEMS, macros};

/// A block on the diagonal is computed whole, and half of that is wasted.
const DIAGONAL_BLOCK: usize = 256;
/// The largest triangle that is solved by substitution alone.
const SMALL_TRIANGLE: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// Unlike a product of matrices, it leaves `y` alone if `x` is empty.
pub fn multiply_vector(
    plan: &mut Plan,
    alpha: Scalar,
    a: Matrix,
    x: Matrix,
    beta: Scalar,
    y: Matrix,
) -> Result {
    // NVIDIA's gemv takes an increment of zero for `x`, although its manual does not.
    check_increments(&[y])?;
    if a.is_empty() { Ok(()) } else { Product::new(alpha, a, x, beta, y).plan(plan) }
}

/// `c = alpha * a * b + beta * c`, or with `a` on the right. `b` may be `c`.
pub fn multiply(
    plan: &mut Plan,
    side: Side,
    alpha: Scalar,
    a: Structured,
    b: Matrix,
    beta: Scalar,
    c: Matrix,
) -> Result {
    if alpha == Scalar::ZERO || c.is_empty() {
        return plan.scale(beta, c);
    }
    let (a, b) = (a.expanded(plan)?, if b.address == c.address { plan.converted(b, b.element)? } else { b });
    let [left, right] = if side == Side::Left { [a, b] } else { [b, a] };
    Product::new(alpha, left, right, beta, c).plan(plan)
}

/// An update of one triangle of `c`, by `a` times the transpose or the adjoint of `b`.
#[derive(Clone, Copy)]
pub struct Update {
    pub triangle: Triangle,
    pub is_hermitian: bool,
    pub alpha: Scalar,
    pub a: Matrix,
    pub b: Matrix,
    pub beta: Scalar,
    pub c: Matrix,
}

impl Update {
    pub fn plan(self, plan: &mut Plan) -> Result {
        let Self { triangle, is_hermitian, alpha, a, b, beta, c } = self;
        let order = c.rows();
        let product = |a, b: Matrix, c| {
            Product::new(alpha, a, if is_hermitian { b.adjoint() } else { b.transposed() }, beta, c)
        };
        if order <= DIAGONAL_BLOCK {
            let terms = product(a, b, c).in_scratch(plan)?;
            return plan.combine_triangle(terms, c, Some(triangle), is_hermitian);
        }
        let middle = (order / 2).next_multiple_of(DIAGONAL_BLOCK / 2);
        let halves = [0..middle, middle..order];
        for half in halves.clone() {
            let [a, b] = [a, b].map(|it| it.row_range(half.clone()));
            Self { a, b, c: c.part(half.clone(), half), ..self }.plan(plan)?;
        }
        let [first, second] = halves;
        let (rows, columns) = if triangle == Triangle::Upper { (first, second) } else { (second, first) };
        product(a.row_range(rows.clone()), b.row_range(columns.clone()), c.part(rows, columns)).plan(plan)
    }

    /// Also adds the transpose or the adjoint of the product.
    pub fn plan_twice(self, plan: &mut Plan) -> Result {
        let Self { triangle, is_hermitian, alpha, a, b, beta, c } = self;
        let product = plan.scratch_matrix(c.element, c.size, 1)?;
        let mirror = |it: Matrix| if is_hermitian { it.adjoint() } else { it.transposed() };
        Product::new(alpha, a, mirror(b), Scalar::ZERO, product).plan(plan)?;
        for (a, beta) in [(product, beta), (mirror(product), Scalar::ONE)] {
            plan.combine_triangle(
                Combination { alpha: Scalar::ONE, a, beta, b: c },
                c,
                Some(triangle),
                is_hermitian,
            )?;
        }
        Ok(())
    }
}

/// A batch of triangular matrices.
#[derive(Clone, Copy)]
pub struct Triangular {
    pub matrix: Matrix,
    pub triangle: Triangle,
    pub has_unit_diagonal: bool,
}

impl Triangular {
    pub fn transposed(self, is_conjugated: bool) -> Self {
        let matrix = if is_conjugated { self.matrix.adjoint() } else { self.matrix.transposed() };
        Self { matrix, triangle: self.triangle.other(), ..self }
    }
}

/// Replaces `b` by the solution of `a * x = alpha * b`, or with `a` on the right.
pub fn solve(plan: &mut Plan, side: Side, alpha: Scalar, a: Triangular, b: Matrix) -> Result {
    plan.scale(alpha, b)?;
    if alpha == Scalar::ZERO || b.is_empty() {
        return Ok(());
    }
    if side == Side::Left {
        substitute(plan, a, b)
    } else {
        substitute(plan, a.transposed(false), b.transposed())
    }
}

fn substitute(plan: &mut Plan, a: Triangular, b: Matrix) -> Result {
    let order = b.rows();
    if order <= SMALL_TRIANGLE {
        let (shape, is_lower) = (Shape::covering([b.columns(), 1, b.count]), a.triangle == Triangle::Lower);
        return plan.launch(
            &SYSTEMS,
            &macros(b.element),
            "solve_small",
            shape,
            &[&a.matrix, &is_lower, &a.has_unit_diagonal, &b],
        );
    }
    let middle = (order / 2).next_multiple_of(SMALL_TRIANGLE);
    let (first, second) =
        if a.triangle == Triangle::Lower { (0..middle, middle..order) } else { (middle..order, 0..middle) };
    let diagonal =
        |half: &std::ops::Range<usize>| Triangular { matrix: a.matrix.part(half.clone(), half.clone()), ..a };
    let [solved, rest] = [&first, &second].map(|half| b.row_range(half.clone()));
    substitute(plan, diagonal(&first), solved)?;
    Product::new(Scalar::MINUS_ONE, a.matrix.part(second.clone(), first), solved, Scalar::ONE, rest)
        .plan(plan)?;
    substitute(plan, diagonal(&second), rest)
}
