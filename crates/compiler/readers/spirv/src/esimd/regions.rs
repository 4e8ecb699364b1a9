//! Regions: the rows of evenly spaced elements that are read from a vector, or written into one.

use keel_llvm::{Type, Value};

use super::Lowered;
use super::call::{Call, length};
use crate::error::Result;

pub fn lower(c: &Call) -> Option<Result<Lowered>> {
    match c.name {
        "rdregioni" | "rdregionf" => Some(read(c).map(Some)),
        "wrregioni" | "wrregionf" => Some(write(c).map(Some)),
        _ => None,
    }
}

struct Region {
    whole: Value,
    count: u32,
    /// The distances count elements.
    row_stride: i64,
    width: u32,
    stride: i64,
    /// In bytes. There is one for the region, or one for each row.
    offsets: Value,
}

impl Region {
    /// Its description starts at argument `first`.
    fn new(c: &Call, first: usize, part: Type) -> Result<Self> {
        let (whole, count, offsets) = (c.data(0)?, part.count() as u32, c.integers(first + 3)?);
        let [row_stride, width, stride] =
            [c.constant(first)?, c.constant(first + 1)?, c.constant(first + 2)?];
        c.check(whole.ty().element() == part.element(), "the region has other elements than its vector")?;
        c.check(width > 0 && count.is_multiple_of(width), "the region is not made of whole rows")?;
        c.check([1, count / width].contains(&length(offsets)), "the offsets do not fit the rows")?;
        let row_stride = if length(offsets) == 1 { i64::from(row_stride as i32) } else { 0 };
        Ok(Self { whole, count, row_stride, width, stride: (stride as i32).into(), offsets })
    }

    fn element_bytes(&self) -> i64 {
        (self.whole.ty().bits() / 8).into()
    }

    /// The index of the offset that an element has, and the element's distance from there.
    fn place(&self, element: u32) -> (u32, i64) {
        let (row, column) = (element / self.width, element % self.width);
        (row % length(self.offsets), i64::from(row) * self.row_stride + i64::from(column) * self.stride)
    }

    /// Each element's index in the vector, if the offsets are constants. It is -1 for one that lies outside.
    fn indices(&self) -> Option<Vec<i32>> {
        let index = |element| {
            let (row, distance) = self.place(element);
            let offset = self.offsets.constant_member(row)?.as_u64().unwrap_or(0) as u16;
            let index = i64::from(offset) / self.element_bytes() + distance;
            Some(if (0..length(self.whole).into()).contains(&index) { index as i32 } else { -1 })
        };
        self.offsets.is_constant().then(|| (0..self.count).map(index).collect())?
    }

    /// The length of the runs of consecutive elements.
    fn run_length(&self) -> u32 {
        match self.stride {
            1 if self.row_stride == self.width.into() => self.count,
            1 => self.width,
            _ if self.width == 1 && self.row_stride == 1 => self.count,
            _ => 1,
        }
    }

    /// Stores the vector, and returns its address.
    fn spill(&self, c: &Call) -> Value {
        let slot = c.slot.unwrap_or_else(|| c.e.variable(self.whole.ty(), 64));
        c.e.store(self.whole, slot, 64);
        slot
    }

    fn address(&self, c: &Call, slot: Value, element: u32) -> Value {
        let (e, (row, distance)) = (c.e, self.place(element));
        let offset = e.zext(e.resize(e.element(self.offsets, row.into()), Type::i16(), false), Type::i64());
        e.offset(e.offset(slot, offset), Value::i64(distance * self.element_bytes()))
    }

    fn addresses(&self, c: &Call, slot: Value) -> Value {
        let (e, places) = (c.e, || (0..self.count).map(|it| self.place(it)));
        let offsets = e.permute(self.offsets, places().map(|it| it.0 as i32));
        let offsets =
            e.zext(e.resize(offsets, Type::i16().vector(self.count), false), Type::i32().vector(self.count));
        e.offset(
            slot,
            e.add(offsets, c.sequence(Type::i32(), places().map(|it| it.1 * self.element_bytes()))),
        )
    }
}

fn read(c: &Call) -> Result<Value> {
    let (e, ty) = (c.e, c.result()?);
    let region = Region::new(c, 1, ty)?;
    if let Some(indices) = region.indices() {
        return Ok(e.permute(region.whole, indices));
    }
    let (slot, run) = (region.spill(c), region.run_length());
    if length(region.offsets) == 1 && run < region.count && region.stride >= 0 && region.row_stride >= 0 {
        let distances: Vec<_> = (0..region.count).map(|it| region.place(it).1).collect();
        let span = distances[distances.len() - 1] + 1;
        if span <= i64::from(length(region.whole).min(4 * region.count)) {
            let window = e.load(ty.element().vector(span as u32), region.address(c, slot, 0), 1);
            return Ok(e.permute(window, distances.into_iter().map(|it| it as i32)));
        }
    }
    if run == 1 && region.count > 1 {
        let all = Value::int(Type::bool().vector(region.count), -1);
        return Ok(c.gather(region.addresses(c, slot), all, Value::poison(ty)));
    }
    let load = |first| e.load(ty.element().vector(run), region.address(c, slot, first), 1);
    Ok(c.joined(&(0..region.count).step_by(run as usize).map(load).collect::<Vec<_>>()))
}

fn write(c: &Call) -> Result<Value> {
    let (e, new) = (c.e, c.data(1)?);
    let region = Region::new(c, 2, new.ty())?;
    let (whole, mask) = (region.whole, c.mask(7, region.count)?);
    if let Some(indices) = region.indices() {
        return Ok(write_at(c, whole, new, mask, &indices));
    }
    let (slot, run) = (region.spill(c), region.run_length());
    if run == 1 && region.count > 1 {
        c.scatter(new, region.addresses(c, slot), mask);
    } else {
        for first in (0..region.count).step_by(run as usize) {
            c.masked_store(c.part(new, first, run), region.address(c, slot, first), c.part(mask, first, run));
        }
    }
    Ok(e.load(whole.ty(), slot, 64))
}

/// Where several active elements have one index, the last stays.
fn write_at(c: &Call, mut whole: Value, new: Value, mask: Value, indices: &[i32]) -> Value {
    let (e, size) = (c.e, length(whole) as i32);
    let is_full = mask == Value::int(mask.ty(), -1);
    // Each layer writes an element of the vector at most once.
    let mut layers: Vec<Vec<i32>> = Vec::new();
    let mut writes = vec![0; size as usize];
    for (element, &index) in (0..).zip(indices).filter(|it| *it.1 >= 0) {
        let layer = if is_full { 0 } else { writes[index as usize] };
        writes[index as usize] += 1;
        layers.resize(layers.len().max(layer + 1), vec![-1; size as usize]);
        layers[layer][index as usize] = element;
    }
    for sources in layers {
        let spread = |part| e.permute(part, sources.iter().copied());
        let blend = |old, new| {
            e.shuffle(old, new, (0..).zip(&sources).map(|(n, &it)| if it < 0 { n } else { size + n }))
        };
        whole = if is_full {
            blend(whole, spread(new))
        } else {
            e.select(blend(Value::zero(Type::bool().vector(size as u32)), spread(mask)), spread(new), whole)
        };
    }
    whole
}
