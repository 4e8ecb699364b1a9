//! The product of a sparse matrix and a dense one.

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_plan::{Combination, Element, Matrix, Plan, Scalar, Shape};

use crate::Sparse;

/// `c = alpha * a * b + beta * c`
pub struct Product {
    pub alpha: Scalar,
    pub a: Sparse,
    pub b: Matrix,
    pub beta: Scalar,
    pub c: Matrix,
    /// The type of the sums.
    pub sums: Element,
    /// Coordinates are sorted by row, and the sums must have a fixed order.
    pub is_ordered: bool,
}

impl Product {
    pub fn check(&self) -> Result {
        let Self { a, b, c, sums, .. } = self;
        let fits = a.size[1] == b.rows() && [a.size[0], b.columns()] == c.size;
        require!(
            fits,
            Cause::Value,
            "the sizes are {:?} and {:?} for the factors, and {:?} for the result",
            a.size,
            b.size,
            c.size
        );
        let counts = [a.values.count, b.count];
        require!(
            counts.iter().all(|it| [1, c.count].contains(it)),
            Cause::Value,
            "the factors' batches have {counts:?} matrices, and the result's {}",
            c.count
        );
        let types = [a.values.element, b.element, c.element];
        let holds = |it: &Element| it.bytes() <= sums.bytes() && (sums.is_complex() || !it.is_complex());
        let is_known = types.iter().all(holds)
            && sums.widened() == *sums
            && (*sums != Element::I32 || types[..2] == [Element::I8; 2]);
        require!(is_known, Cause::Unsupported, "there is no product of {types:?} with sums in {sums:?}");
        Ok(())
    }

    pub fn plan(self, plan: &mut Plan) -> Result {
        self.check()?;
        let Self { alpha, mut a, mut b, beta, c, sums, is_ordered } = self;
        if alpha == Scalar::ZERO || a.entries() == 0 {
            return plan.scale(beta, c);
        }
        for shared in
            [&mut a.outer, &mut a.inner, &mut a.values, &mut b].into_iter().filter(|it| it.count == 1)
        {
            shared.batch_step = 0;
        }
        if a.is_by_columns || a.has_coordinates && !is_ordered {
            let product = plan.scratch_matrix(sums, c.size, c.count)?;
            plan.scale(Scalar::ZERO, product)?;
            let shape = Shape::covering([a.entries(), c.columns(), c.count]);
            a.launch(
                plan,
                "scatter_product",
                [b.element, sums, sums],
                shape,
                &[&a, &a.is_by_columns, &b, &product],
            )?;
            return plan.combine(Combination { alpha, a: product, beta, b: c }, c);
        }
        let mean_length = a.entries() / a.lines().max(1);
        let (name, threads) = match mean_length {
            _ if b.steps[1] == 1 && b.columns() >= 16 => ("product_across", [c.columns(), c.rows()]),
            32.. => ("product_by_16", [16 * c.rows(), c.columns()]),
            4.. if !plan.is_native() => ("product_by_4", [4 * c.rows(), c.columns()]),
            _ => ("product_by_1", c.size),
        };
        let shape = Shape::covering([threads[0], threads[1], c.count]);
        a.launch(plan, name, [b.element, c.element, sums], shape, &[&alpha, &a, &b, &beta, &c])
    }
}
