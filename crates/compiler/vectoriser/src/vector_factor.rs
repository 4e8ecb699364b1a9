//! The vectorisation factor: how the work-items of a work-group are mapped to vector lanes.

use crate::machine::Machine;

/// The iteration space that generated code traverses for one work-group.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    /// The work-group's size, if the variant fixes it.
    pub local_size: Option<[u32; 3]>,
    /// Whether the space is one row of local linear IDs. That is needed when sub-groups are not rectangles in
    /// the work-group.
    pub flat: bool,
    /// The sub-group size, if the kernel has collectives or is warp-synchronous. A tile is then exactly one
    /// sub-group.
    pub sub_group: Option<u32>,
}

impl Geometry {
    pub fn new(local_size: Option<[u32; 3]>, sub_group: Option<u32>, width: Option<u32>) -> Self {
        let fits = |size: u32, [x, y, z]: [u32; 3]| {
            let whole_rows = size.is_multiple_of(x) && x >= 4 && (y.is_multiple_of(size / x) || z == 1);
            x.is_multiple_of(size) || y * z == 1 || (whole_rows && width.is_none_or(|width| width >= size))
        };
        let flat = sub_group.is_some_and(|size| !local_size.is_some_and(|local| fits(size, local)));
        Self { local_size, flat, sub_group }
    }

    pub fn extents(&self) -> Option<[u32; 3]> {
        self.local_size.map(|[x, y, z]| if self.flat { [x * y * z, 1, 1] } else { [x, y, z] })
    }
}

/// The dimensions of a SIMD group: `rows` rows of `columns` neighbouring work-items, in row-major lane order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// The most lanes in a SIMD group, so that a mask fits in an `i64`.
const MAX_LANES: u32 = 64;

/// The vectorisation factors that the cost model compares, narrowest first.
pub fn candidates(
    geometry: Geometry,
    width: Option<u32>,
    is_scalar: bool,
    machine: Machine,
) -> Vec<VectorFactor> {
    let extents = geometry.extents();
    let fitted =
        |lanes: u32, axis: usize| extents.map_or(lanes, |it| lanes.min(it[axis].next_power_of_two()));
    let rectangle = |columns, rows, axes| VectorFactor { columns, rows, axes, per_tile: 1 };
    if let Some(size) = geometry.sub_group {
        let lanes = width.map_or(size, |width| width.min(size));
        let columns = if extents.is_some_and(|[_, y, z]| y * z > 1) { fitted(lanes, 0) } else { lanes };
        return vec![VectorFactor {
            per_tile: size / lanes,
            ..rectangle(columns, lanes / columns, [0, 1, 2])
        }];
    }
    if is_scalar {
        return vec![VectorFactor::SCALAR];
    }

    let mut orders = vec![[0, 1, 2]];
    if let Some(extents) = extents {
        orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0]].into();
        orders.retain(|&[along, down, deep]| extents[along] > 1 && (extents[down] > 1 || extents[deep] == 1));
        orders.truncate(2);
    }
    if let Some(lanes) = width {
        let axes = orders.first().copied().unwrap_or([0, 1, 2]);
        let columns = fitted(lanes, axes[0]).max(2);
        return vec![rectangle(columns, fitted(lanes / columns, axes[1]), axes)];
    }
    let native = machine.vector_bits / 32;
    let mut vfs = Vec::new();
    for lanes in [1, 2, 4, 8].map(|vectors| vectors * native).into_iter().filter(|&lanes| lanes <= MAX_LANES)
    {
        for &axes in &orders {
            for columns in [fitted(lanes, axes[0]), fitted(native, axes[0])] {
                let vf = rectangle(
                    columns,
                    if extents.is_some() { fitted(lanes / columns, axes[1]) } else { 1 },
                    axes,
                );
                if !vfs.contains(&vf) {
                    vfs.push(vf);
                }
            }
        }
    }
    vfs
}
