//! LU factorisations of batches of matrices, and what uses them. The pivots are a batch of vectors, and may be absent.

use keel_core::error::Result;
use keel_plan::{Element, Matrix, Plan, Scalar, Shape, Triangle};

use crate::level3::{self, Side, Triangular};
use crate::{SYSTEMS, macros};

/// `singular` gets, for each matrix, the position from 1 of the first zero on its diagonal, or else zero.
pub fn factorise(plan: &mut Plan, a: Matrix, pivots: Matrix, singular: Matrix) -> Result {
    let shape = Shape { grid: [a.count, 1, 1], ..Shape::covering([a.rows(), 1, 1]) };
    plan.launch(&SYSTEMS, &macros(a.element), "factorise", shape, &[&a, &pivots])?;
    find_singular(plan, a, singular)
}

fn find_singular(plan: &mut Plan, a: Matrix, singular: Matrix) -> Result {
    plan.launch(
        &SYSTEMS,
        &macros(a.element),
        "find_singular",
        Shape::covering([singular.rows(), 1, 1]),
        &[&a, &singular],
    )
}

/// With `transposition`, the matrix is transposed, and conjugated too if that is true.
pub fn solve(
    plan: &mut Plan,
    factors: Matrix,
    pivots: Matrix,
    transposition: Option<bool>,
    b: Matrix,
) -> Result {
    let lower = Triangular { matrix: factors, triangle: Triangle::Lower, has_unit_diagonal: true };
    let upper = Triangular { matrix: factors, triangle: Triangle::Upper, has_unit_diagonal: false };
    let exchange = |plan: &mut Plan| {
        let shape = Shape::covering([b.columns(), 1, b.count]);
        plan.launch(
            &SYSTEMS,
            &macros(b.element),
            "exchange_rows",
            shape,
            &[&pivots, &transposition.is_some(), &b],
        )
    };
    let solve = |plan: &mut Plan, both: [Triangular; 2]| {
        both.into_iter().try_for_each(|a| level3::solve(plan, Side::Left, Scalar::ONE, a, b))
    };
    match transposition {
        None => exchange(plan).and_then(|()| solve(plan, [lower, upper])),
        Some(is_conjugated) => {
            solve(plan, [upper, lower].map(|it| it.transposed(is_conjugated))).and_then(|()| exchange(plan))
        }
    }
}

pub fn invert_factors(
    plan: &mut Plan,
    factors: Matrix,
    pivots: Matrix,
    inverse: Matrix,
    singular: Matrix,
) -> Result {
    let shape = Shape::covering([inverse.rows(), inverse.columns(), inverse.count]);
    plan.launch(&SYSTEMS, &macros(inverse.element), "set_identity", shape, &[&inverse])?;
    find_singular(plan, factors, singular)?;
    solve(plan, factors, pivots, None, inverse)
}

pub fn invert(plan: &mut Plan, a: Matrix, inverse: Matrix, singular: Matrix) -> Result {
    let (factors, pivots) =
        (plan.converted(a, a.element)?, plan.scratch_matrix(Element::I32, [a.rows(), 1], a.count)?);
    factorise(plan, factors, pivots, Matrix::none(Element::I32))?;
    invert_factors(plan, factors, pivots, inverse, singular)
}
