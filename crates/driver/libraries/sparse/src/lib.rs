//! Sparse matrices in CSR, CSC and COO form, as the commands of a [`Plan`].
//!
//! Products and substitutions are kernels. What changes a matrix's structure is a step on the host.

pub mod convert;
mod host;
pub mod product;
pub mod triangular;
pub mod vector;

use keel_core::error::Result;
use keel_plan::{Element, Kernels, Matrix, Plan, Shape, Words};

static KERNELS: Kernels = Kernels { name: "sparse.cu", source: include_str!("sparse.cu") };

/// A line is a row, or a column if the matrix `is_by_columns`. The three arrays are vectors, or batches of them.
#[derive(Clone, Copy)]
pub struct Sparse {
    pub size: [usize; 2],
    pub is_by_columns: bool,
    /// `outer` has each entry's line, in place of each line's start.
    pub has_coordinates: bool,
    pub outer: Matrix,
    /// Each entry's place in its line.
    pub inner: Matrix,
    pub values: Matrix,
    /// The first index: 0 or 1.
    pub base: i64,
}

impl Sparse {
    pub fn entries(&self) -> usize {
        self.values.rows()
    }

    pub fn lines(&self) -> usize {
        self.size[usize::from(self.is_by_columns)]
    }

    pub fn transposed(self, is_conjugated: bool) -> Self {
        let values = if is_conjugated { self.values.conjugated() } else { self.values };
        Self { size: [self.size[1], self.size[0]], is_by_columns: !self.is_by_columns, values, ..self }
    }

    /// `types` are those of the dense input, the dense output and the arithmetic.
    fn launch(
        &self,
        plan: &mut Plan,
        name: &str,
        types: [Element; 3],
        shape: Shape,
        arguments: &[&dyn Words],
    ) -> Result {
        let own = [self.outer.element, self.inner.element, self.values.element];
        let names = ["OUTER", "INNER", "T", "IN", "OUT", "W"];
        let macros: Vec<_> =
            names.into_iter().zip(own.into_iter().chain(types).map(Element::in_kernels)).collect();
        plan.launch(&KERNELS, &macros, name, shape, arguments)
    }

    /// The types for a kernel whose operands all have the values' type.
    fn own_types(&self) -> [Element; 3] {
        [self.values.element, self.values.element, self.values.element.widened()]
    }
}

impl Words for Sparse {
    fn append_to(&self, words: &mut Vec<u64>) -> Result {
        // Without entries, the starts may be absent.
        let outer = if self.entries() == 0 { Matrix::none(self.outer.element) } else { self.outer };
        let fields: [&dyn Words; 6] =
            [&outer, &self.inner, &self.values, &self.lines(), &self.has_coordinates, &self.base];
        fields.iter().try_for_each(|field| field.append_to(words))
    }
}
