//! The product of two matrices, in any of their types.

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_plan::{Activation, BLOCK, Combination, Element, Kernels, Matrix, Plan, Scalar, Shape, Words};

use crate::native;

static KERNELS: Kernels = Kernels { name: "product.cu", source: include_str!("product.cu") };

/// With up to this many columns, tiles would be mostly empty.
const FEW_COLUMNS: usize = 4;

/// `d = alpha * a * b + beta * c`. What has a factor of zero is not read.
#[derive(Clone, Copy)]
pub struct Product {
    pub alpha: Scalar,
    pub a: Matrix,
    pub b: Matrix,
    pub beta: Scalar,
    pub c: Matrix,
    pub d: Matrix,
    /// The type of the sums.
    pub sums: Element,
}

/// What follows a product. Each matrix may be absent.
#[derive(Clone, Copy)]
pub struct Epilogue {
    pub bias: Matrix,
    pub activation: Activation,
    /// See [`Plan::activate`].
    pub aux: Matrix,
    /// It gets the sum of the result's columns.
    pub bias_gradient: Matrix,
}

impl Product {
    pub fn new(alpha: Scalar, a: Matrix, b: Matrix, beta: Scalar, c: Matrix) -> Self {
        Self { alpha, a, b, beta, c, d: c, sums: c.element.widened() }
    }

    fn transposed(self) -> Self {
        let [a, b, c, d] = [self.b, self.a, self.c, self.d].map(Matrix::transposed);
        Self { a, b, c, d, ..self }
    }

    pub fn check(&self) -> Result {
        let Self { a, b, c, d, sums, .. } = self;
        let fits = a.columns() == b.rows() && [a.rows(), b.columns()] == d.size && c.size == d.size;
        require!(
            fits,
            Cause::Value,
            "the sizes are {:?} and {:?} for the factors, and {:?} for the result",
            a.size,
            b.size,
            d.size
        );
        let is_known = match a.element {
            Element::I8 if *sums == Element::I32 => matches!(d.element, Element::I32 | Element::I8),
            Element::I8 => (*sums, d.element) == (Element::F32, Element::F32),
            Element::I32 | Element::I64 => false,
            own => *sums == own.widened() && [own, *sums].contains(&d.element),
        };
        require!(
            is_known && a.element == b.element && c.element == d.element,
            Cause::Unsupported,
            "there is no product of {:?} and {:?} with sums in {sums:?}, an addend in {:?} and a result in {:?}",
            a.element,
            b.element,
            c.element,
            d.element
        );
        Ok(())
    }

    pub fn plan(self, plan: &mut Plan) -> Result {
        self.check()?;
        let Self { alpha, a, beta, c, d, sums, .. } = self;
        if d.is_empty() {
            return Ok(());
        }
        if alpha == Scalar::ZERO || a.columns() == 0 {
            return plan.combine(Combination { alpha: beta, ..Combination::of(c) }, d);
        }
        let is_direct = match plan.is_native() {
            true => d.element == sums && sums != Element::I32 && (beta == Scalar::ZERO || c.is_same_as(&d)),
            false => d.element != Element::I8,
        };
        if is_direct && !self.prefers_other_order(plan) {
            self.multiply(plan)
        } else {
            self.in_scratch(plan).and_then(|terms| plan.combine(terms, d))
        }
    }

    pub fn plan_with(
        self,
        plan: &mut Plan,
        Epilogue { bias, activation, aux, bias_gradient }: Epilogue,
    ) -> Result {
        if bias.is_empty() && activation == Activation::None {
            return self.plan(plan);
        }
        self.check()?;
        let terms = self.in_scratch(plan)?;
        plan.activate(terms, bias, activation, aux, self.d)?;
        plan.sum_columns(self.d, bias_gradient)
    }

    fn prefers_other_order(&self, plan: &Plan) -> bool {
        plan.is_native() && native::prefers_other_order([self.a, self.b, self.d])
    }

    /// Multiplies the factors alone, and returns what is left to do.
    pub(crate) fn in_scratch(self, plan: &mut Plan) -> Result<Combination> {
        // A double holds the sums of 8-bit products exactly.
        let sums = if plan.is_native() && self.sums == Element::I32 { Element::F64 } else { self.sums };
        let product = match self.d.is_column_major() != self.prefers_other_order(plan) {
            true => plan.scratch_matrix(sums, self.d.size, self.d.count)?,
            false => plan.scratch_matrix(sums, self.d.transposed().size, self.d.count)?.transposed(),
        };
        if self.alpha == Scalar::ZERO || self.a.columns() == 0 {
            plan.scale(Scalar::ZERO, product)?;
        } else if !product.is_empty() {
            Self { alpha: Scalar::ONE, beta: Scalar::ZERO, c: product, d: product, sums, ..self }
                .multiply(plan)?;
        }
        Ok(Combination { alpha: self.alpha, a: product, beta: self.beta, b: self.c })
    }

    fn multiply(mut self, plan: &mut Plan) -> Result {
        if self.beta == Scalar::ZERO {
            self.c = self.d;
        }
        if !plan.is_native() {
            return self.launch(plan);
        }
        if self.a.element != self.sums {
            (self.a, self.b) = (plan.converted(self.a, self.sums)?, plan.converted(self.b, self.sums)?);
        }
        native::multiply(plan, self.alpha, [self.a, self.b, self.d], self.beta)
    }

    fn launch(self, plan: &mut Plan) -> Result {
        let is_wide = self.d.rows() <= FEW_COLUMNS && self.d.columns() > FEW_COLUMNS;
        let is_row_major = !self.d.is_column_major() && self.d.columns() > FEW_COLUMNS;
        if is_wide || is_row_major && self.d.rows() > FEW_COLUMNS {
            return self.transposed().launch(plan);
        }
        let Self { a, d: Matrix { size: [rows, columns], count, element, .. }, sums, .. } = self;
        let mut macros =
            vec![("IN", a.element.in_kernels()), ("OUT", element.in_kernels()), ("W", sums.in_kernels())];
        let large_kernel = match a.element {
            Element::F16 => Some(("tensor_tiles", ("TENSOR_TYPE", "\"f16\""))),
            Element::Bf16 => Some(("tensor_tiles", ("TENSOR_TYPE", "\"bf16\""))),
            _ => (sums.bytes() == 4).then_some(("large_tiles", ("HAS_LARGE_TILES", "1"))),
        };
        macros.extend(large_kernel.map(|it| it.1));
        let tiles = |side| [rows.div_ceil(side), columns.div_ceil(side), count];
        let fills_device =
            rows.min(columns) > 64 && 2 * tiles(128).iter().product::<usize>() >= plan.threads();
        let (name, grid) = match large_kernel {
            _ if columns <= FEW_COLUMNS && a.is_column_major() => {
                ("column_sums", [rows.div_ceil(32), columns, count])
            }
            _ if columns <= FEW_COLUMNS => {
                ("dot_products", [rows.div_ceil(BLOCK as usize / 32), columns, count])
            }
            Some((name, _)) if fills_device => (name, tiles(128)),
            _ => ("small_tiles", tiles(64)),
        };
        let arguments: [&dyn Words; 6] = [&self.alpha, &a, &self.b, &self.beta, &self.c, &self.d];
        plan.launch(&KERNELS, &macros, name, Shape { grid, block: BLOCK }, &arguments)
    }
}
