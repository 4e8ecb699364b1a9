//! The loops over a work-group's tiles and SIMD groups.

use keel_llvm::{IntPredicate, Type, Value};

use super::branches::{counted_loop, counted_loop_while};
use super::context::EmitContext;
use super::lanes::{full_mask, sequence};
use super::storage::Slot;

/// The position of a SIMD group in its work-group.
#[derive(Clone, Copy)]
pub struct SimdPosition {
    /// The first lane's coordinate in each dimension, as `i32`s.
    pub coordinates: [Value; 3],
    /// The tile's memory.
    pub tile: Value,
    /// The SIMD group's index in its tile, as an `i32`.
    pub index: Value,
}

impl EmitContext<'_> {
    /// Runs `body` with the position of each tile's first SIMD group.
    pub fn for_each_tile(&self, body: impl FnOnce(SimdPosition)) {
        self.for_tiles_while(None, |position| {
            body(position);
            Value::bool(true)
        });
    }

    /// Like `for_each_tile`, but skips the rest of a row once `body` gives false, or after `row_length` work-items.
    pub fn for_tiles_while(&self, row_length: Option<u32>, body: impl FnOnce(SimdPosition) -> Value) {
        let b = self.b;
        let vf = self.plan.vf;
        let [along, down, deep] = vf.axes.map(|axis| self.extents[axis]);
        let tiles =
            |extent, size: u32| b.udiv(b.add(extent, Value::i32(size as i32 - 1)), Value::i32(size as i32));
        let across = tiles(along, vf.tile_columns());
        let rows = tiles(down, vf.rows);
        // A constant trip count makes the masks of a short row constants too.
        let with_work = match (row_length, across.as_u64()) {
            (Some(length), Some(all)) => {
                Value::i32(length.div_ceil(vf.tile_columns()).clamp(1, all as u32) as i32)
            }
            _ => across,
        };
        let times = |a, b_value| b.mul(a, b_value).set_wrap_flags(true, true);
        let plus = |a, b_value| b.add(a, b_value).set_wrap_flags(true, true);
        counted_loop(b, deep, |z| {
            counted_loop(b, rows, |y| {
                self.along_row(with_work, |x| {
                    let mut coordinates = [z; 3];
                    coordinates[vf.axes[0]] = times(x, Value::i32(vf.tile_columns() as i32));
                    coordinates[vf.axes[1]] = times(y, Value::i32(vf.rows as i32));
                    let number = b.zext(plus(times(plus(times(z, rows), y), across), x), Type::i64());
                    let pitch = if self.storage.per_tile { self.storage.tile_bytes } else { 0 };
                    let tile = b.offset(self.scratch, times(number, Value::i64(pitch as i64)));
                    body(SimdPosition { coordinates, tile, index: Value::i32(0) })
                });
            });
        });
    }

    fn along_row(&self, tiles: Value, body: impl FnOnce(Value) -> Value) {
        let first @ [x, y, z] = self.group_id.get();
        counted_loop(self.b, self.batch_length, |group| {
            self.group_id.set([self.b.add(x, group), y, z]);
            if self.batch_length.as_u64() != Some(1) {
                self.mark_group(group);
            }
            counted_loop_while(self.b, tiles, body);
        });
        self.group_id.set(first);
    }

    pub fn for_each_simd_group(&self, tile: SimdPosition, body: impl FnOnce(SimdPosition)) {
        let b = self.b;
        let vf = self.plan.vf;
        counted_loop(b, Value::i32(vf.per_tile as i32), |number| {
            let mut coordinates = tile.coordinates;
            let column = b.mul(number, Value::i32(vf.columns as i32)).set_wrap_flags(true, true);
            coordinates[vf.axes[0]] = b.add(coordinates[vf.axes[0]], column).set_wrap_flags(true, true);
            body(SimdPosition { coordinates, index: number, ..tile });
        });
    }

    /// The lanes of a tile that lie inside the work-group.
    pub fn tile_mask(&self, tile: SimdPosition) -> Value {
        let b = self.b;
        let vf = self.plan.vf;
        let items = vf.tile_items();
        let columns = i64::from(vf.tile_columns());
        let inside = |axis: usize, size: u32, position: &dyn Fn(i64) -> i64| {
            let extent = self.extents[axis];
            if size == 1 || extent.as_u64().is_some_and(|extent| extent.is_multiple_of(size.into())) {
                return full_mask(items);
            }
            let remaining = b.splat(b.sub(extent, tile.coordinates[axis]), items);
            b.icmp(IntPredicate::LLVMIntSLT, sequence(Type::i32(), items, position), remaining)
        };
        let in_columns = inside(vf.axes[0], vf.tile_columns(), &|lane| lane % columns);
        b.and(in_columns, inside(vf.axes[1], vf.rows, &|lane| lane / columns))
    }

    pub fn slot_address(&self, position: SimdPosition, slot: Slot) -> Value {
        let b = self.b;
        let own = b.mul(b.zext(position.index, Type::i64()), Value::i64(slot.simd_group_bytes as i64));
        b.offset(position.tile, b.add(own, Value::i64(slot.offset as i64)))
    }
}
