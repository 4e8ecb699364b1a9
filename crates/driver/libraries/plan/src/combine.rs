//! Sums of two matrices, element by element. They also copy, convert, scale and transpose.

use keel_core::error::Result;

use crate::{Element, Kernels, Matrix, Plan, Scalar, Shape};

static KERNELS: Kernels = Kernels { name: "combine.cu", source: include_str!("combine.cu") };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Triangle {
    Upper = 1,
    Lower,
}

impl Triangle {
    pub fn other(self) -> Self {
        if self == Self::Upper { Self::Lower } else { Self::Upper }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    None,
    Relu,
    Gelu,
    ReluGradient,
    GeluGradient,
}

/// `alpha * a + beta * b`. A matrix whose factor is zero is not read.
#[derive(Clone, Copy)]
pub struct Combination {
    pub alpha: Scalar,
    pub a: Matrix,
    pub beta: Scalar,
    /// It has the result's type.
    pub b: Matrix,
}

fn shape_of(matrix: &Matrix) -> Shape {
    // A block takes several columns if they are short.
    let columns = matrix.columns().div_ceil((4096 / matrix.rows().max(1)).clamp(1, 8));
    Shape::covering([matrix.rows(), columns, matrix.count])
}

impl Combination {
    pub fn of(a: Matrix) -> Self {
        Self { alpha: Scalar::ONE, a, beta: Scalar::ZERO, b: a }
    }

    /// A matrix whose factor is known to be zero need not exist.
    fn terms(self, result: &Matrix) -> [Matrix; 2] {
        let absent = |it: Matrix| Matrix { size: [0; 2], steps: [1, 0], ..Matrix::none(it.element) };
        [(self.alpha, self.a), (self.beta, Matrix { element: result.element, ..self.b })]
            .map(|(factor, it)| if factor == Scalar::ZERO { absent(it) } else { it })
    }
}

fn macros([first, result, bias, aux]: [Element; 4]) -> [(&'static str, &'static str); 5] {
    // A double holds every sum of two 32-bit integers.
    let sum = match [first.widened(), result.widened()] {
        [Element::I32, _] | [Element::F64, _] | [Element::F32, Element::F64] => Element::F64,
        [own, _] => own,
    };
    [("IN", first), ("OUT", result), ("W", sum), ("BIAS", bias), ("AUX", aux)]
        .map(|(name, it)| (name, it.in_kernels()))
}

impl Plan {
    pub fn combine(&mut self, terms: Combination, result: Matrix) -> Result {
        self.combine_triangle(terms, result, None, false)
    }

    /// Writes only one triangle, if it is given. A Hermitian result gets a real diagonal.
    pub fn combine_triangle(
        &mut self,
        terms: Combination,
        result: Matrix,
        triangle: Option<Triangle>,
        is_hermitian: bool,
    ) -> Result {
        let [mut a, mut b] = terms.terms(&result);
        let (mut result, mut triangle) = (result, triangle);
        if !result.is_column_major() {
            ([a, b, result], triangle) =
                ([a, b, result].map(Matrix::transposed), triangle.map(Triangle::other));
        }
        let macros = macros([a.element, result.element, result.element, result.element]);
        let triangle = triangle.map_or(0, |it| it as u64);
        self.launch(
            &KERNELS,
            &macros,
            "combine",
            shape_of(&result),
            &[&terms.alpha, &a, &terms.beta, &b, &result, &triangle, &is_hermitian],
        )
    }

    pub fn copy(&mut self, from: Matrix, to: Matrix) -> Result {
        self.combine(Combination::of(from), to)
    }

    /// Zero replaces even a NaN.
    pub fn scale(&mut self, factor: Scalar, matrix: Matrix) -> Result {
        if factor == Scalar::ONE {
            Ok(())
        } else {
            self.combine(Combination { alpha: factor, ..Combination::of(matrix) }, matrix)
        }
    }

    /// A copy in scratch memory. Matrices of a batch that are all one are copied once.
    pub fn converted(&mut self, from: Matrix, element: Element) -> Result<Matrix> {
        let is_shared = !from.is_list && from.batch_step == 0;
        let distinct = Matrix { count: if is_shared { from.count.min(1) } else { from.count }, ..from };
        let copy = match from.is_column_major() {
            true => self.scratch_matrix(element, from.size, distinct.count)?,
            false => self.scratch_matrix(element, from.transposed().size, distinct.count)?.transposed(),
        };
        self.copy(distinct, copy)?;
        Ok(copy.batch(from.count, if is_shared { 0 } else { copy.batch_step }))
    }

    /// Adds a column of biases, and applies an activation. `aux` gets GELU's inputs or ReLU's mask of bits, and gives them
    /// to a gradient. Either may be absent.
    pub fn activate(
        &mut self,
        terms: Combination,
        bias: Matrix,
        activation: Activation,
        aux: Matrix,
        result: Matrix,
    ) -> Result {
        let ([a, b], Combination { alpha, beta, .. }) = (terms.terms(&result), terms);
        let macros = macros([a.element, result.element, bias.element, aux.element]);
        if activation == Activation::Relu {
            let a = Matrix { size: result.size, ..terms.a };
            self.launch(&KERNELS, &macros, "mask", shape_of(&aux), &[&alpha, &a, &beta, &b, &bias, &aux])?;
        }
        let [bias, aux] = [bias, aux]
            .map(|it| if it.is_empty() { Matrix { steps: [1, 0], ..Matrix::none(it.element) } } else { it });
        let arguments: [&dyn crate::Words; 8] =
            [&alpha, &a, &beta, &b, &result, &bias, &(activation as u64), &aux];
        self.launch(&KERNELS, &macros, "combine_and_activate", shape_of(&result), &arguments)
    }

    /// Adds the columns of each matrix.
    pub fn sum_columns(&mut self, matrix: Matrix, sums: Matrix) -> Result {
        let macros = macros([matrix.element, sums.element, sums.element, sums.element]);
        self.launch(
            &KERNELS,
            &macros,
            "sum_columns",
            Shape::covering([sums.rows(), 1, sums.count]),
            &[&matrix, &sums],
        )
    }
}
