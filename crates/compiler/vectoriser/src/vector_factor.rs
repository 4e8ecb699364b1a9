//! The vectorisation factor: how the work-items of a work-group are mapped to vector lanes.

pub use keel_abi::vector_factor::VectorFactor;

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
    /// The most work-groups along dimension 0 that are traversed as one. It is 1 unless they are narrower than a
    /// vector.
    pub merged_groups: u32,
}

impl Geometry {
    pub fn new(local_size: Option<[u32; 3]>, sub_group: Option<u32>, width: Option<u32>) -> Self {
        let fits = |size: u32, [x, y, z]: [u32; 3]| {
            let whole_rows = size.is_multiple_of(x) && x >= 4 && (y.is_multiple_of(size / x) || z == 1);
            x.is_multiple_of(size) || y * z == 1 || (whole_rows && width.is_none_or(|width| width >= size))
        };
        let flat = sub_group.is_some_and(|size| !local_size.is_some_and(|local| fits(size, local)));
        Self { local_size, flat, sub_group, merged_groups: 1 }
    }

    pub fn extents(&self) -> Option<[u32; 3]> {
        self.local_size
            .map(|[x, y, z]| if self.flat { [x * y * z, 1, 1] } else { [x * self.merged_groups, y, z] })
    }

    /// Whether each aligned run of `length` local linear IDs lies in one SIMD group.
    pub fn keeps_in_step(&self, vf: VectorFactor, length: u32) -> bool {
        let [x, y, z] = self.local_size.unwrap_or([length, 1, 1]);
        let within_rows = vf.columns >= length.min(x) && (x.is_multiple_of(length) || y * z == 1);
        let whole_rows = vf.columns == x && vf.axes[1] == 1 && vf.lanes() >= length.min(x * y);
        vf.axes[0] == 0 && self.merged_groups == 1 && (within_rows || whole_rows)
    }

    /// The number of work-groups that fill a SIMD group.
    pub fn groups_in(&self, vf: VectorFactor) -> u32 {
        let items =
            [vf.columns, vf.rows].into_iter().zip(vf.axes).find(|&(_, axis)| axis == 0).map_or(1, |it| it.0);
        self.local_size.map_or(1, |[x, ..]| items.div_ceil(x).min(self.merged_groups))
    }
}

/// The work-items that programs expect to run in step: a GPU's warp, or else the multiple that Keel prefers.
pub const RUNS_IN_STEP: [u32; 2] = [32, keel_abi::variant::PREFERRED_MULTIPLE];

/// The most lanes in a SIMD group, so that a mask fits in an `i64`.
pub const MAX_LANES: u32 = 64;

/// Beyond this many instructions, only one vector is wide enough, and comparing more would take long.
const LARGE_KERNEL: usize = 12_000;

/// The factors that fill their lanes along the first dimension, from half a vector on. The cost model is wrong about
/// these often enough for all to be worth measuring.
pub fn plain_factors(geometry: Geometry, size: usize, machine: Machine) -> Vec<VectorFactor> {
    let native = machine.vector_bits / 32;
    let most = if size > LARGE_KERNEL { native } else { MAX_LANES };
    let widths = [native, 2 * native, native / 2, 4 * native]
        .into_iter()
        .filter(|&it| it <= most && geometry.sub_group.is_none());
    let mut factors: Vec<_> =
        widths.flat_map(|width| candidates(geometry, Some(width), false, size, machine)).collect();
    factors.retain(|_| geometry.extents() != Some([1; 3]));
    factors.dedup();
    factors
}

/// The vectorisation factors that the cost model compares, narrowest first, for a kernel of `size` instructions.
pub fn candidates(
    geometry: Geometry,
    width: Option<u32>,
    is_scalar: bool,
    size: usize,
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
        orders.retain(|&[along, down, deep]| {
            extents[along] > 1 && (extents[down] > 1 || (extents[deep] == 1 && down < deep))
        });
        orders.truncate(2);
    }
    if let Some(lanes) = width {
        let axes = orders.first().copied().unwrap_or([0, 1, 2]);
        let columns = fitted(lanes, axes[0]).max(2);
        return vec![rectangle(columns, fitted(lanes / columns, axes[1]), axes)];
    }
    let native = machine.vector_bits / 32;
    let mut vfs = Vec::new();
    let most = if size > LARGE_KERNEL { native } else { MAX_LANES };
    for lanes in [1, 2, 4, 8].map(|vectors| vectors * native).into_iter().filter(|&lanes| lanes <= most) {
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
