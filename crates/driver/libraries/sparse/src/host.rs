//! The structure of a sparse matrix, for steps on the host.

use keel_core::error::{Cause, Result};
use keel_core::{error, require};
use keel_plan::{Element, Matrix, download, upload};

use crate::Sparse;

pub fn read_indices(vector: Matrix) -> Result<Vec<i64>> {
    let bytes = download(vector.start(), vector.rows() * vector.element.bytes())?;
    Ok(match vector.element {
        Element::I32 => bytes.as_chunks().0.iter().map(|&it| i32::from_le_bytes(it).into()).collect(),
        _ => bytes.as_chunks().0.iter().map(|&it| i64::from_le_bytes(it)).collect(),
    })
}

pub fn write_indices(vector: Matrix, indices: impl IntoIterator<Item = i64>) -> Result {
    let bytes =
        indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(vector.element.bytes()));
    upload(vector.start(), &bytes.collect::<Vec<_>>())
}

/// Makes element n of `to` element `order[n]` of `from`.
pub fn reorder(from: Matrix, order: impl Iterator<Item = usize>, to: Matrix) -> Result {
    let size = from.element.bytes();
    let bytes = download(from.start(), from.rows() * size)?;
    upload(to.start(), &order.flat_map(|index| &bytes[index * size..][..size]).copied().collect::<Vec<_>>())
}

/// Where each of `count` groups starts and the last ends, if items with these keys are sorted by them.
pub fn starts(keys: impl Iterator<Item = usize>, count: usize) -> Vec<usize> {
    let mut starts = vec![0; count + 1];
    keys.for_each(|key| starts[key + 1] += 1);
    (0..count).for_each(|key| starts[key + 1] += starts[key]);
    starts
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// The row and the column, from zero.
    pub at: [usize; 2],
    /// Among the matrix's values.
    pub position: usize,
}

impl Sparse {
    /// In their stored order. Fails if an index is out of range.
    pub(crate) fn read_entries(&self) -> Result<Vec<Entry>> {
        if self.entries() == 0 {
            return Ok(Vec::new());
        }
        let (mut lines, inner) = (read_indices(self.outer)?, read_indices(self.inner)?);
        if !self.has_coordinates {
            let ends = [lines[0], lines[self.lines()]].map(|it| it.wrapping_sub(self.base));
            let is_valid = lines.is_sorted() && ends == [0, self.entries() as i64];
            require!(
                is_valid,
                Cause::Value,
                "the offsets must ascend from {} to {}",
                self.base,
                self.entries() as i64 + self.base
            );
            lines = (self.base..)
                .zip(lines.windows(2))
                .flat_map(|(line, ends)| (ends[0]..ends[1]).map(move |_| line))
                .collect();
        }
        let entry = |(position, (line, place)): (usize, (i64, i64))| {
            let given = if self.is_by_columns { [place, line] } else { [line, place] };
            let at = given.map(|index| index.wrapping_sub(self.base) as usize);
            let outside = || {
                error!(
                    Cause::Value,
                    "entry {position} is at {given:?}, outside a matrix of {:?} with base {}",
                    self.size,
                    self.base
                )
            };
            (at[0] < self.size[0] && at[1] < self.size[1])
                .then_some(Entry { at, position })
                .ok_or_else(outside)
        };
        lines.into_iter().zip(inner).enumerate().map(entry).collect()
    }

    /// Sorts the entries as this matrix stores them, and writes their indices. Equal ones keep their order.
    pub(crate) fn write_entries(&self, entries: &mut [Entry]) -> Result {
        let [line, place] = if self.is_by_columns { [1, 0] } else { [0, 1] };
        entries.sort_by_key(|entry| [entry.at[line], entry.at[place]]);
        let lines = entries.iter().map(|entry| entry.at[line]);
        let outer = if self.has_coordinates { lines.collect() } else { starts(lines, self.lines()) };
        write_indices(self.outer, outer.into_iter().map(|index| index as i64 + self.base))?;
        write_indices(self.inner, entries.iter().map(|entry| entry.at[place] as i64 + self.base))
    }
}
