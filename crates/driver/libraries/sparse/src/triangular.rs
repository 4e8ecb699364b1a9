//! Triangular systems, by level scheduling: the rows of one level depend only on those of earlier levels.

use std::sync::Arc;

use keel_core::device::Purpose;
use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_plan::{Combination, Element, Matrix, Plan, Scalar, Scratch, Shape, Triangle};

use crate::Sparse;
use crate::host::{Entry, starts, write_indices};

/// A copy of one triangle of a matrix, with its rows in the order of their levels.
#[derive(Clone)]
pub struct Schedule {
    memory: Arc<Scratch>,
    /// What lies off the diagonal. Line n is the row `order[n]`.
    rest: Sparse,
    order: Matrix,
    diagonal: Matrix,
    /// Where each level starts among the lines. The end is repeated to fill the vector.
    levels: Matrix,
    /// For the values of `rest` and of `diagonal`: the position among the matrix's, or -1.
    sources: [Matrix; 2],
    has_unit_diagonal: bool,
}

/// Vectors of these types and lengths, in one allocation.
fn allocate<const N: usize>(
    plan: &Plan,
    vectors: [(Element, usize); N],
) -> Result<(Arc<Scratch>, [Matrix; N])> {
    let bytes = |(element, length): (Element, usize)| (length * element.bytes()).next_multiple_of(64);
    let memory = Scratch::new(plan.device(), vectors.map(bytes).iter().sum(), Purpose::Device)?;
    let mut end = memory.address();
    let vectors = vectors.map(|it| {
        end += bytes(it);
        Matrix::vector("the analysis", it.0, end - bytes(it), it.1, 1)
    });
    Ok((memory, vectors))
}

impl Schedule {
    /// Entries outside the triangle are ignored.
    pub fn analyse(plan: &mut Plan, a: Sparse, triangle: Triangle, has_unit_diagonal: bool) -> Result<Self> {
        let ([rows, columns], entries, element) = (a.size, a.entries(), a.values.element);
        require!(rows == columns, Cause::Value, "the matrix is {:?}, and must be square", a.size);
        require!(rows < 1 << 48, Cause::Memory, "the analysis is larger than any memory");
        let is_known = matches!(element.real(), Element::F32 | Element::F64);
        require!(is_known, Cause::Unsupported, "there is no triangular solver for {element:?}");
        [a.outer, a.inner, a.values].iter().filter(|_| entries > 0).try_for_each(Matrix::check)?;
        let index = if rows.max(entries) < 1 << 31 { Element::I32 } else { Element::I64 };
        let lengths = [rows + 1, entries, rows, rows + 1, entries, rows, entries, rows];
        let vectors = std::array::from_fn(|n| (if n < 6 { index } else { element }, lengths[n]));
        let (memory, [outer, inner, order, levels, of_rest, of_diagonal, values, diagonal]) =
            allocate(plan, vectors)?;
        let rest = Sparse {
            size: a.size,
            is_by_columns: false,
            has_coordinates: false,
            outer,
            inner,
            values,
            base: 0,
        };
        let schedule = Self {
            memory,
            rest,
            order,
            diagonal,
            levels,
            sources: [of_rest, of_diagonal],
            has_unit_diagonal,
        };
        let own = schedule.clone();
        plan.on_host(move || own.write_structure(a.read_entries()?, triangle));
        schedule.set_values(plan, a.values).map(|()| schedule)
    }

    fn write_structure(&self, mut entries: Vec<Entry>, triangle: Triangle) -> Result {
        let rows = self.order.rows();
        let mut diagonal = vec![-1; rows];
        entries
            .iter()
            .filter(|it| it.at[0] == it.at[1])
            .for_each(|it| diagonal[it.at[0]] = it.position as i64);
        // A row's turn in a substitution by one thread.
        let turn = |row: usize| if triangle == Triangle::Lower { row } else { rows - 1 - row };
        entries.retain(|it| turn(it.at[1]) < turn(it.at[0]));
        entries.sort_by_key(|it| turn(it.at[0]));
        let mut level = vec![0; rows];
        entries
            .iter()
            .for_each(|&Entry { at: [row, column], .. }| level[row] = level[row].max(level[column] + 1));

        let mut order: Vec<_> = (0..rows).collect();
        order.sort_by_key(|&row| level[row]);
        let mut line = vec![0; rows];
        order.iter().enumerate().for_each(|(index, &row)| line[row] = index);
        entries.iter_mut().for_each(|it| it.at[0] = line[it.at[0]]);
        self.rest.write_entries(&mut entries)?;
        let sources = entries.iter().map(|it| it.position as i64).chain(std::iter::repeat(-1));
        write_indices(self.sources[0], sources.take(self.rest.entries()))?;
        write_indices(self.sources[1], diagonal)?;
        write_indices(self.levels, starts(level.into_iter(), rows).into_iter().map(|it| it as i64))?;
        write_indices(self.order, order.into_iter().map(|it| it as i64))
    }

    pub fn entries(&self) -> usize {
        self.rest.entries()
    }

    pub fn order(&self) -> usize {
        self.order.rows()
    }

    /// `values` are in the order of the matrix that was analysed.
    pub fn set_values(&self, plan: &mut Plan, values: Matrix) -> Result {
        plan.keep(self.memory.clone());
        for (sources, to) in self.sources.into_iter().zip([self.rest.values, self.diagonal]) {
            self.rest.launch(
                plan,
                "pick",
                self.rest.own_types(),
                Shape::covering([to.rows(), 1, 1]),
                &[&values, &sources, &to],
            )?;
        }
        Ok(())
    }

    pub fn set_diagonal(&self, plan: &mut Plan, values: Matrix) -> Result {
        plan.keep(self.memory.clone());
        plan.copy(values, self.diagonal)
    }

    /// Solves `a * x = alpha * b`. `x` may be `b`.
    pub fn solve(&self, plan: &mut Plan, alpha: Scalar, b: Matrix, x: Matrix) -> Result {
        let fits = b.size == x.size && x.rows() == self.order();
        require!(
            fits,
            Cause::Value,
            "the sides are {:?} and {:?}, for a matrix of order {}",
            x.size,
            b.size,
            self.order()
        );
        let types = [self.diagonal.element, b.element, x.element];
        require!(types == [x.element; 3], Cause::Unsupported, "the operands hold {types:?}");
        plan.keep(self.memory.clone());
        let b = if b.address == x.address && !b.is_same_as(&x) { plan.converted(b, b.element)? } else { b };
        plan.combine(Combination { alpha, ..Combination::of(b) }, x)?;
        let diagonal = if self.has_unit_diagonal { Matrix::none(x.element) } else { self.diagonal };
        let shape = Shape { grid: [x.columns(), 1, 1], block: if plan.is_native() { 32 } else { 512 } };
        self.rest.launch(
            plan,
            "substitute",
            self.rest.own_types(),
            shape,
            &[&self.rest, &self.order, &self.levels, &diagonal, &x],
        )
    }
}
