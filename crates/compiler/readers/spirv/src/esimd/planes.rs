//! Two-dimensional blocks of a plane in global memory. What lies outside the plane is read as zero, and is not written.

use keel_builtins::emit::Sign;
use keel_llvm::{Type, Value};

use super::Lowered;
use super::accesses::{data_bits, global_pointers};
use super::call::{Call, length};
use crate::error::Result;

/// Each block starts at a new register.
const REGISTER_BITS: u32 = 512;
/// The hardware allows much less.
const MOST_ELEMENTS: u32 = 1 << 14;

pub fn lower(c: &Call) -> Option<Result<Lowered>> {
    let words: Vec<_> = c.name.strip_prefix("lsc.")?.split('.').collect();
    Some(match words[..] {
        ["prefetch2d", "stateless"] | ["prefetch", "2d", ..] => Ok(None),
        ["load2d", "stateless"] => Blocks::from_arguments(c).and_then(|it| it.load(c)),
        ["store2d", "stateless"] => Blocks::from_arguments(c).and_then(|it| it.store(c, 15)),
        ["load", "2d", "ugm", "desc", ref form @ ..] => {
            c.result().and_then(|ty| Blocks::from_descriptor(c, ty, form)).and_then(|it| it.load(c))
        }
        ["store", "2d", "ugm", "desc"] => {
            c.data(8).and_then(|it| Blocks::from_descriptor(c, it.ty(), &[])).and_then(|it| it.store(c, 8))
        }
        _ => return None,
    })
}

#[derive(Clone, Copy)]
enum Layout {
    Rows,
    Columns,
    /// Each word holds an element of neighbouring rows, as the second factor of `dpas` must.
    Packed,
}

/// Blocks that lie side by side.
struct Blocks {
    is_active: Value,
    start: Value,
    /// These are `i32`s: the last byte of a row, the last row, the distance between rows less one, and the corner.
    plane: [Value; 5],
    bits: u32,
    count: u32,
    width: u32,
    height: u32,
    layout: Layout,
}

impl Blocks {
    fn from_arguments(c: &Call) -> Result<Self> {
        let layout = match (c.constant(4)?, c.constant(8)?) {
            (2, _) => Layout::Columns,
            (_, 0) => Layout::Rows,
            _ => Layout::Packed,
        };
        let word = |index| c.integer(index, Type::i32());
        let plane = [word(10)?, word(11)?, word(12)?, word(13)?, word(14)?];
        Self::new(c, 5, c.integer(9, Type::i64())?, plane, data_bits(c, 3)?[0], layout)
    }

    fn from_descriptor(c: &Call, data: Type, form: &[&str]) -> Result<Self> {
        let layout = match form {
            ["transpose"] => Layout::Columns,
            ["vnni"] => Layout::Packed,
            _ => c.check(form.is_empty(), "the layout is unknown").map(|()| Layout::Rows)?,
        };
        let (e, descriptor) = (c.e, c.bits_as(5, Type::i32().vector(16))?);
        let [low, high, last_byte, last_row, pitch, x, y] =
            std::array::from_fn(|n| e.element(descriptor, n as u64));
        let corner = [e.add(x, c.integer(6, Type::i32())?), e.add(y, c.integer(7, Type::i32())?)];
        Self::new(
            c,
            2,
            e.join(&[low, high]),
            [last_byte, last_row, pitch, corner[0], corner[1]],
            data.bits(),
            layout,
        )
    }

    /// The number of blocks, their width and their height start at argument `first`.
    fn new(
        c: &Call,
        first: usize,
        start: Value,
        plane: [Value; 5],
        bits: u32,
        layout: Layout,
    ) -> Result<Self> {
        let [count, width, height] = [c.constant(first)?, c.constant(first + 1)?, c.constant(first + 2)?];
        let elements = count.saturating_mul(width).saturating_mul(height);
        c.check((1..=MOST_ELEMENTS).contains(&elements), "the blocks have an impossible size")?;
        let is_active = c.e.element(c.mask(0, 1)?, 0);
        Ok(Self { is_active, start, plane, bits, count, width, height, layout })
    }

    fn row_type(&self) -> Type {
        Type::int(self.bits).vector(self.count * self.width)
    }

    /// The address of a row through all blocks, and which of its elements lie in the plane.
    fn row(&self, c: &Call, row: u32) -> (Value, Value) {
        let (e, [last_byte, last_row, pitch, x, y]) = (c.e, self.plane);
        let (size, bytes) = (self.count * self.width, i64::from(self.bits / 8));
        let after = |last| e.add(last, Value::i32(1));
        let y = e.add(y, Value::i32(row as i32));
        let columns = e.add(e.splat(x, size), c.sequence(Type::i32(), 0..size.into()));
        let in_row = e.less(
            Sign::Unsigned,
            columns,
            e.splat(e.udiv(after(last_byte), Value::i32(bytes as i32)), size),
        );
        let has_row = e.and(self.is_active, e.less(Sign::Unsigned, y, after(last_row)));
        let down = e.mul(e.sext(y, Type::i64()), e.zext(after(pitch), Type::i64()));
        let offset = e.add(down, e.mul(e.sext(x, Type::i64()), Value::i64(bytes)));
        (e.offset(global_pointers(c, self.start), offset), e.and(in_row, e.splat(has_row, size)))
    }

    /// The index in the registers of an element of a row through all blocks. Lines are padded to a power of two.
    fn register_index(&self, row: u32, column: u32) -> u32 {
        let (block, column, in_word) = (column / self.width, column % self.width, (32 / self.bits).max(1));
        let (line_length, lines, line, place) = match self.layout {
            Layout::Rows => (self.width, self.height, row, column),
            Layout::Columns => (self.height, self.width, column, row),
            Layout::Packed => (
                self.width * in_word,
                self.height.div_ceil(in_word),
                row / in_word,
                column * in_word + row % in_word,
            ),
        };
        let pitch = line_length.next_power_of_two();
        block * (pitch * lines).next_multiple_of(REGISTER_BITS / self.bits) + line * pitch + place
    }

    fn load(&self, c: &Call) -> Result<Lowered> {
        let (ty, zeros) = (c.result()?, Value::zero(self.row_type()));
        let rows = (0..self.height)
            .map(|row| self.row(c, row))
            .map(|(address, mask)| c.masked_load(address, mask, zeros));
        let all = c.joined(&rows.collect::<Vec<_>>());
        let padding = length(all) as i32;
        let mut picks = vec![padding; (super::call::total_bits(ty) / u64::from(self.bits)) as usize];
        c.check(!picks.is_empty(), "the result is too short")?;
        for source in 0..length(all) {
            let index = self.register_index(source / length(zeros), source % length(zeros));
            if let Some(pick) = picks.get_mut(index as usize) {
                *pick = source as i32;
            }
        }
        Ok(Some(c.e.shuffle(all, Value::zero(all.ty()), picks)))
    }

    fn store(&self, c: &Call, data: usize) -> Result<Lowered> {
        let size = (super::call::total_bits(c.data(data)?.ty()) / u64::from(self.bits)) as u32;
        let columns = self.count * self.width;
        c.check(self.register_index(self.height - 1, columns - 1) < size, "the data are too short")?;
        let values = c.bits_as(data, Type::int(self.bits).vector(size))?;
        for row in 0..self.height {
            let (address, mask) = self.row(c, row);
            c.masked_store(
                c.e.permute(values, (0..columns).map(|it| self.register_index(row, it) as i32)),
                address,
                mask,
            );
        }
        Ok(None)
    }
}
