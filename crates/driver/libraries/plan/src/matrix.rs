//! A view of a batch of dense matrices. A vector is a matrix with one column.

use std::ops::Range;

use keel_core::error::{Cause, Result};
use keel_core::require;

use crate::memory::{check_range, download};
use crate::{Element, Words};

/// The distances count elements.
#[derive(Clone, Copy, Debug)]
pub struct Matrix {
    /// For messages.
    pub name: &'static str,
    pub element: Element,
    pub address: usize,
    /// The address is that of a list of the matrices' addresses.
    pub is_list: bool,
    /// From a matrix's address to its first element.
    pub offset: i64,
    /// The rows and the columns.
    pub size: [usize; 2],
    /// To the next row and to the next column.
    pub steps: [i64; 2],
    pub count: usize,
    pub batch_step: i64,
    pub is_conjugated: bool,
}

impl Matrix {
    pub fn new(
        name: &'static str,
        element: Element,
        address: usize,
        size: [usize; 2],
        steps: [i64; 2],
    ) -> Self {
        Self {
            name,
            element,
            address,
            is_list: false,
            offset: 0,
            size,
            steps,
            count: 1,
            batch_step: 0,
            is_conjugated: false,
        }
    }

    /// Stands for an operand that is absent.
    pub fn none(element: Element) -> Self {
        Self::new("nothing", element, 0, [0; 2], [0; 2])
    }

    pub fn column_major(
        name: &'static str,
        element: Element,
        address: usize,
        size: [usize; 2],
        leading: i64,
    ) -> Result<Self> {
        let rows = size[0];
        require!(
            leading >= rows.max(1) as i64,
            Cause::Value,
            "the leading dimension of {name} is {leading}, and must be at least {}",
            rows.max(1)
        );
        Ok(Self::new(name, element, address, size, [1, leading]))
    }

    /// With a negative increment, the first element lies last.
    pub fn vector(
        name: &'static str,
        element: Element,
        address: usize,
        length: usize,
        increment: i64,
    ) -> Self {
        let offset = (length.saturating_sub(1) as i64).saturating_mul(increment.min(0).saturating_neg());
        Self { offset, ..Self::new(name, element, address, [length, 1], [increment, 0]) }
    }

    pub fn batch(self, count: usize, batch_step: i64) -> Self {
        Self { count, batch_step, ..self }
    }

    pub fn list(self, count: usize) -> Self {
        Self { count, is_list: true, ..self }
    }

    pub fn rows(&self) -> usize {
        self.size[0]
    }

    pub fn columns(&self) -> usize {
        self.size[1]
    }

    pub fn is_empty(&self) -> bool {
        self.size.contains(&0) || self.count == 0
    }

    pub fn transposed(self) -> Self {
        Self { size: [self.size[1], self.size[0]], steps: [self.steps[1], self.steps[0]], ..self }
    }

    pub fn conjugated(self) -> Self {
        Self { is_conjugated: !self.is_conjugated, ..self }
    }

    pub fn adjoint(self) -> Self {
        self.transposed().conjugated()
    }

    pub fn part(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let skipped = [0, 1].map(|d| self.steps[d].saturating_mul([rows.start, columns.start][d] as i64));
        Self {
            offset: skipped.into_iter().fold(self.offset, i64::saturating_add),
            size: [rows.len(), columns.len()],
            ..self
        }
    }

    pub fn row_range(self, rows: Range<usize>) -> Self {
        self.part(rows, 0..self.columns())
    }

    pub fn column_range(self, columns: Range<usize>) -> Self {
        self.part(0..self.rows(), columns)
    }

    /// Whether neighbouring rows are nearer than neighbouring columns.
    pub fn is_column_major(&self) -> bool {
        self.columns() == 1 || self.rows() > 1 && self.steps[0].unsigned_abs() <= self.steps[1].unsigned_abs()
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let place = |it: &Self| {
            (it.address, it.is_list, it.offset, it.steps, it.batch_step, it.element, it.is_conjugated)
        };
        place(self) == place(other)
    }

    /// The indices of the elements of `count` matrices, from the lowest to past the highest.
    pub fn extent(&self, count: usize) -> Range<i128> {
        let axes = [(self.rows(), self.steps[0]), (self.columns(), self.steps[1]), (count, self.batch_step)];
        let reaches = axes.map(|(length, step)| (length as i128 - 1) * i128::from(step));
        let end = |side: fn(i128, i128) -> i128| {
            reaches.iter().fold(i128::from(self.offset), |sum, &it| sum.saturating_add(side(it, 0)))
        };
        end(i128::min)..end(i128::max).saturating_add(1)
    }

    pub fn check(&self) -> Result {
        match self {
            _ if self.is_empty() => Ok(()),
            Self { is_list: true, .. } => {
                check_range(self.name, self.address, Element::I64, 0..self.count as i128)
            }
            _ => check_range(self.name, self.address, self.element, self.extent(self.count)),
        }
    }

    /// One of the matrices, for native code while it runs.
    pub fn nth(self, index: usize) -> Result<Self> {
        if !self.is_list {
            return Ok(Self { offset: self.offset + index as i64 * self.batch_step, count: 1, ..self });
        }
        let address =
            usize::from_le_bytes(download(self.address + 8 * index, 8)?.try_into().expect("they are eight"));
        let one = Self { address, is_list: false, count: 1, ..self };
        one.check().map(|()| one)
    }

    /// The address of its first element.
    pub fn start(&self) -> usize {
        self.address.wrapping_add_signed(self.offset as isize * self.element.bytes() as isize)
    }

    /// Tells `keel check` that native code has written a single matrix.
    pub fn note_written(&self) {
        if keel_base::settings::get().check.is_none() {
            return;
        }
        let by_columns = if self.is_column_major() { *self } else { self.transposed() };
        let run = if by_columns.steps[0] == 1 { by_columns.rows() } else { 1 };
        for column in 0..by_columns.columns() {
            for row in (0..by_columns.rows()).step_by(run.max(1)) {
                let start = by_columns.part(row..row + 1, column..column + 1).start();
                keel_platform::root()
                    .runtime
                    .allocations
                    .note_written(start..start + run * self.element.bytes());
            }
        }
    }
}

impl Words for Matrix {
    fn append_to(&self, words: &mut Vec<u64>) -> Result {
        let Self { address, is_list, offset, size, steps, count, batch_step, is_conjugated, .. } = self;
        let fields: [&dyn Words; 8] =
            [address, is_list, offset, size, steps, count, batch_step, is_conjugated];
        fields.iter().try_for_each(|field| field.append_to(words))?;
        self.check()
    }
}
