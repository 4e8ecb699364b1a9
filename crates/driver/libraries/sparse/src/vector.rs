//! Sparse vectors. Each is a [`Sparse`] matrix with one column, and no `outer`.

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_plan::{Matrix, Plan, Scalar, Shape, Words};

use crate::Sparse;

fn launch(plan: &mut Plan, name: &str, x: Sparse, y: Matrix, arguments: &[&dyn Words]) -> Result {
    require!(x.size == y.size, Cause::Value, "the vectors have {} and {} elements", x.size[0], y.rows());
    require!(
        x.values.element == y.element,
        Cause::Unsupported,
        "the vectors hold {:?} and {:?}",
        x.values.element,
        y.element
    );
    x.launch(plan, name, x.own_types(), Shape::covering([x.entries(), 1, 1]), arguments)
}

/// Gives the entries of `x` the values that `y` has there.
pub fn gather(plan: &mut Plan, y: Matrix, x: Sparse) -> Result {
    launch(plan, "gather", x, y, &[&y, &x])
}

/// `y = alpha * x + beta * y`, where `x` has entries.
pub fn scatter(plan: &mut Plan, alpha: Scalar, x: Sparse, beta: Scalar, y: Matrix) -> Result {
    launch(plan, "scatter", x, y, &[&alpha, &x, &beta, &y])
}
