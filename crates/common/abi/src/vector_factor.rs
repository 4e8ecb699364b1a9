//! How the CPU's code lays work-items over the lanes of vectors.

use serde::{Deserialize, Serialize};

/// The dimensions of a SIMD group: `rows` rows of `columns` neighbouring work-items, in row-major lane order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VectorFactor {
    pub columns: u32,
    pub rows: u32,
    /// The dimension along which the columns run, that along which the rows run, and the remaining one, which
    /// is not vectorised.
    pub axes: [usize; 3],
    /// The number of SIMD groups in a tile, which is the unit of scheduling and of scratch memory. It is 1
    /// unless a sub-group is wider than a SIMD group.
    pub per_tile: u32,
}

impl VectorFactor {
    pub const SCALAR: Self = Self { columns: 1, rows: 1, axes: [0, 1, 2], per_tile: 1 };

    pub fn lanes(self) -> u32 {
        self.columns * self.rows
    }

    pub fn tile_items(self) -> u32 {
        self.lanes() * self.per_tile
    }

    pub fn tile_columns(self) -> u32 {
        self.columns * self.per_tile
    }
}

impl std::fmt::Display for VectorFactor {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { columns, rows, axes: [along, down, _], .. } = *self;
        match (columns, rows) {
            (1, 1) => write!(f, "one work-item at a time"),
            (_, 1) => write!(f, "{columns} work-items at a time, along dimension {along}"),
            _ => write!(f, "{columns} x {rows} work-items at a time, along dimensions {along} and {down}"),
        }
    }
}
