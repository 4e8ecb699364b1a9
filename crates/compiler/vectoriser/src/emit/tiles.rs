//! The loops over a group's tiles and steps.

use keel_llvm::{IntPredicate, Type, Value};

use super::control::{count, count_while};
use super::lanes::{full_mask, sequence};
use super::storage::Slot;
use super::surroundings::Surroundings;

/// Where in its group a step is.
#[derive(Clone, Copy)]
pub struct Place {
    /// Of the first lane, as `i32`, by grid dimension.
    pub coordinates: [Value; 3],
    /// The tile's memory.
    pub tile: Value,
    /// The step's number in its tile, as `i32`.
    pub index: Value,
}

impl Surroundings<'_> {
    /// Runs `body` at the first step of each tile.
    pub fn for_each_tile(&self, body: impl FnOnce(Place)) {
        self.for_tiles_while(|place| {
            body(place);
            Value::bool(true)
        });
    }

    /// The same, but the rest of a row is left out once `body` gives false.
    pub fn for_tiles_while(&self, body: impl FnOnce(Place) -> Value) {
        let b = self.b;
        let step = self.plan.step;
        let [along, down, deep] = step.axes.map(|axis| self.extents[axis]);
        let tiles =
            |extent, size: u32| b.udiv(b.add(extent, Value::i32(size as i32 - 1)), Value::i32(size as i32));
        let across = tiles(along, step.tile_columns());
        let rows = tiles(down, step.rows);
        let times = |a, b_value| b.mul(a, b_value).set_wrap_flags(true, true);
        let plus = |a, b_value| b.add(a, b_value).set_wrap_flags(true, true);
        count(b, deep, |z| {
            count(b, rows, |y| {
                self.along_row(across, |x| {
                    let mut coordinates = [z; 3];
                    coordinates[step.axes[0]] = times(x, Value::i32(step.tile_columns() as i32));
                    coordinates[step.axes[1]] = times(y, Value::i32(step.rows as i32));
                    let number = b.zext(plus(times(plus(times(z, rows), y), across), x), Type::i64());
                    let pitch = if self.storage.per_tile { self.storage.tile_bytes } else { 0 };
                    let tile = b.offset(self.scratch, times(number, Value::i64(pitch as i64)));
                    body(Place { coordinates, tile, index: Value::i32(0) })
                });
            });
        });
    }

    fn along_row(&self, tiles: Value, body: impl FnOnce(Value) -> Value) {
        let first @ [x, y, z] = self.group_id.get();
        count(self.b, self.strip, |group| {
            self.group_id.set([self.b.add(x, group), y, z]);
            if self.strip.as_u64() != Some(1) {
                self.mark_group(group);
            }
            count_while(self.b, tiles, body);
        });
        self.group_id.set(first);
    }

    pub fn for_each_step(&self, tile: Place, body: impl FnOnce(Place)) {
        let b = self.b;
        let step = self.plan.step;
        count(b, Value::i32(step.per_tile as i32), |number| {
            let mut coordinates = tile.coordinates;
            let column = b.mul(number, Value::i32(step.columns as i32)).set_wrap_flags(true, true);
            coordinates[step.axes[0]] = b.add(coordinates[step.axes[0]], column).set_wrap_flags(true, true);
            body(Place { coordinates, index: number, ..tile });
        });
    }

    /// The lanes of a tile that lie inside the group.
    pub fn tile_mask(&self, tile: Place) -> Value {
        let b = self.b;
        let step = self.plan.step;
        let items = step.tile_items();
        let columns = i64::from(step.tile_columns());
        let inside = |axis: usize, size: u32, position: &dyn Fn(i64) -> i64| {
            let extent = self.extents[axis];
            if size == 1 || extent.as_u64().is_some_and(|extent| extent.is_multiple_of(size.into())) {
                return full_mask(items);
            }
            let remaining = b.splat(b.sub(extent, tile.coordinates[axis]), items);
            b.icmp(IntPredicate::LLVMIntSLT, sequence(Type::i32(), items, position), remaining)
        };
        let in_columns = inside(step.axes[0], step.tile_columns(), &|lane| lane % columns);
        b.and(in_columns, inside(step.axes[1], step.rows, &|lane| lane / columns))
    }

    pub fn slot_address(&self, place: Place, slot: Slot) -> Value {
        let b = self.b;
        let own = b.mul(b.zext(place.index, Type::i64()), Value::i64(slot.step_bytes as i64));
        b.offset(place.tile, b.add(own, Value::i64(slot.offset as i64)))
    }
}
