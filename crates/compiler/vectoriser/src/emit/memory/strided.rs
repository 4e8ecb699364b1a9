//! Interleave groups that are adjacent in memory from lane to lane. They are coalesced into wide accesses,
//! with shuffles.

use keel_abi::frame::LOCAL_MARGIN_BYTES;
use keel_llvm::{AttributePlace, Value};

use super::access::{RowStarts, VectorAccess};
use super::addresses::in_one_page;
use super::transpose::{AosAccess, PIECE_BITS};
use crate::analysis::objects::is_local;
use crate::emit::branches::{if_likely, if_then};
use crate::emit::lanes::{full_mask, is_full, lane_count};
use crate::emit::widener::Widener;
use crate::plan::interleave::Member;

/// Where masked stores are slow, one of up to this many vectors is split and tested vector by vector. More
/// would cost too much code.
const MOST_PIECES: u32 = 4;

/// How the elements of one row of lanes lie in memory.
#[derive(Clone, Copy)]
struct RowLayout {
    columns: u32,
    /// The distance in elements from one lane to the next.
    pitch: u32,
    descends: bool,
    /// Whether all of a row that has an active lane may be read, and written back. That holds for local memory, which
    /// has margins and only one thread. That is cheaper than a mask that has no register, or must be spread over a pitch.
    is_padded: bool,
}

impl RowLayout {
    fn len(self) -> u32 {
        self.columns * self.pitch
    }

    /// Maps a column to its rank in memory. The mapping is its own inverse.
    fn flip(self, column: u32) -> u32 {
        if self.descends { self.columns - 1 - column } else { column }
    }
}

impl Widener<'_> {
    /// Emits a strided access, or a scattered one if the stride does not hold. For loads, returns a vector for each
    /// member of the interleave group.
    pub fn emit_strided(&mut self, access: &VectorAccess, starts: &RowStarts, stride: i64) -> Vec<Value> {
        let RowStarts { ref firsts, holds } = *starts;
        let machine = self.cx.machine;
        let group = access.group;
        let mask = access.mask;
        let pitch = (stride.unsigned_abs() / u64::from(group.element_bytes)) as u32;
        let columns = self.plan.vf.columns;
        let is_padded = is_local(access.pointer)
            && (!machine.has_mask_registers() || (pitch > 1 && access.stored.is_none()))
            && (columns * pitch * group.element_bytes) as usize <= LOCAL_MARGIN_BYTES;
        let layout = RowLayout { columns, pitch, descends: stride < 0, is_padded };
        if is_padded {
            return self.if_likely(holds, |this, holds| {
                if holds { this.emit_padded(access, firsts, layout) } else { this.emit_unpredicted(access) }
            });
        }
        let can_mask = machine.masks(access.element.bits());
        let is_store = access.stored.is_some();
        if is_store && group.members.len() < pitch as usize && !can_mask {
            return self.emit_scattered(access);
        }
        let masks_quickly = if is_store { machine.has_mask_registers() } else { !machine.slow_masked_loads };
        let masks_well = can_mask && masks_quickly;
        let is_whole = |this: &Self| match firsts[..] {
            // If one lane may read a page, an unmasked load within that page cannot fault.
            [first] if !is_store && !masks_well => {
                let back = (group.leader_slot() + layout.flip(0) * layout.pitch) * group.element_bytes;
                this.b.or(
                    this.lanes.all(mask),
                    in_one_page(this.b, first, back, layout.len() * group.element_bytes),
                )
            }
            _ => this.lanes.all(mask),
        };
        let whole = |this: &Self| this.emit_unmasked(access, firsts, layout);
        // A masked load that is as slow as a gather is not worth a third form, where code is scarce.
        let is_masked = can_mask && (masks_well || is_store || !self.shares_scattered);
        let is_plain = if is_masked { holds } else { self.b.select(holds, is_whole(self), holds) };
        self.if_likely(is_plain, |this, is_plain| match is_plain {
            false => this.emit_unpredicted(access),
            true if !is_masked => whole(this),
            true if masks_well && pitch == 1 => this.emit_wide(access, firsts, layout, mask),
            true => this.if_likely(is_whole(this), |this, is_whole| {
                if is_whole { whole(this) } else { this.emit_wide(access, firsts, layout, mask) }
            }),
        })
    }

    fn emit_unmasked(&self, access: &VectorAccess, firsts: &[Value], layout: RowLayout) -> Vec<Value> {
        if self.prefers_transpose(access, layout) {
            self.emit_transposed(access, firsts, layout)
        } else {
            self.emit_wide(access, firsts, layout, full_mask(lane_count(access.mask)))
        }
    }

    fn emit_padded(&self, access: &VectorAccess, firsts: &[Value], layout: RowLayout) -> Vec<Value> {
        let is_store = access.stored.is_some();
        let for_any_mask = || {
            let firsts = self.without_inactive_rows(firsts, access.mask);
            if is_store {
                self.emit_wide(access, &firsts, layout, access.mask)
            } else {
                self.emit_unmasked(access, &firsts, layout)
            }
        };
        if firsts.len() == 1 && !(is_store && self.prefers_transpose(access, layout)) {
            return for_any_mask();
        }
        if_likely(self.b, self.lanes.all(access.mask), |is_full| {
            if is_full { self.emit_unmasked(access, firsts, layout) } else { for_any_mask() }
        })
    }

    /// Without AVX-512's two-source permutes, it is faster to access each lane's elements separately and
    /// transpose them.
    fn prefers_transpose(&self, access: &VectorAccess, layout: RowLayout) -> bool {
        let group = access.group;
        let bits = access.element.bits();
        let is_whole = access.stored.is_none() || group.members.len() == group.span() as usize;
        !self.cx.machine.has_mask_registers()
            && bits >= 32
            && layout.pitch * bits >= PIECE_BITS
            && group.members.len() > 1
            && is_whole
            && !self.plan.traffic.non_temporal.contains(&group.leader)
    }

    fn emit_transposed(&self, access: &VectorAccess, firsts: &[Value], layout: RowLayout) -> Vec<Value> {
        let group = access.group;
        let stride = i64::from(layout.pitch * group.element_bytes) * if layout.descends { -1 } else { 1 };
        // The gap before the next lane's elements may be read.
        let is_followed = |column| layout.is_padded || layout.flip(column) + 1 < layout.columns;
        let columns = i64::from(self.plan.vf.columns);
        let back = i64::from(group.leader_slot() * group.element_bytes);
        let row =
            |&first: &Value| (0..columns).map(move |n| self.b.offset(first, Value::i64(n * stride - back)));
        let aos = AosAccess {
            lanes: self.lanes,
            pointers: firsts.iter().flat_map(row).collect(),
            element: access.element,
            alignment: group.leader.alignment().min(group.element_bytes),
        };
        if let Some(stored) = &access.stored {
            aos.store(&stored.iter().flatten().copied().collect::<Vec<_>>());
            return Vec::new();
        }
        let by_slot = aos.load(group.span(), |lane| is_followed(lane % layout.columns));
        group.members.iter().map(|member| by_slot[member.slot as usize]).collect()
    }

    fn emit_wide(
        &self,
        access: &VectorAccess,
        firsts: &[Value],
        layout: RowLayout,
        mask: Value,
    ) -> Vec<Value> {
        let b = self.b;
        let lanes = self.lanes;
        let group = access.group;
        let back = group.leader_slot() + layout.flip(0) * layout.pitch;
        let start = |first| b.offset(first, Value::i64(-i64::from(back * group.element_bytes)));
        let alignment = group.leader.alignment().min(group.element_bytes);
        // This yields the column and the slot of each element of a row.
        let elements = || (0..layout.len()).map(|n| (layout.flip(n / layout.pitch), n % layout.pitch));
        let element_mask = |row: u32, is_used: &dyn Fn(u32) -> bool| {
            let pick =
                |(column, slot)| if is_used(slot) { row * layout.columns + column } else { lane_count(mask) };
            b.shuffle(mask, Value::zero(mask.ty()), elements().map(|element| pick(element) as i32))
        };

        if let Some(stored) = &access.stored {
            let count = lane_count(mask);
            // The gaps get a real value, because LLVM turns a shuffle with undefined gaps into an extension,
            // and its instruction selection fails on some of those.
            let filler = *stored.iter().flatten().next().expect("an interleave group has a member");
            let slot = |n: usize| stored.get(n).copied().flatten().unwrap_or(filler);
            let all =
                lanes.b.concat(&(0..layout.pitch.next_power_of_two() as usize).map(slot).collect::<Vec<_>>());
            for (row, &first) in (0..).zip(firsts) {
                let data = b.permute(
                    all,
                    elements().map(|(column, slot)| (slot * count + row * layout.columns + column) as i32),
                );
                let is_stored = |slot: u32| stored.get(slot as usize).is_some_and(Option::is_some);
                let pointer = start(first);
                let mask = element_mask(row, &is_stored);
                self.store_non_temporal_or(access, data, pointer, mask, || {
                    self.store_vector(data, pointer, mask, alignment, layout.is_padded)
                });
            }
            return Vec::new();
        }

        let load_row = |(row, &first): (u32, &Value)| {
            let tail = if layout.is_padded { 0 } else { layout.pitch - group.span() };
            if is_full(mask) && (tail == 0 || !self.cx.machine.has_mask_registers()) {
                // The gaps between two lanes' elements may be read, but not the gap after the last.
                let exact = b.load(access.element.vector(layout.len() - tail), start(first), alignment);
                let padded = (0..layout.len()).map(|n| if n < layout.len() - tail { n as i32 } else { -1 });
                return if tail == 0 { exact } else { b.permute(exact, padded) };
            }
            let ty = access.element.vector(layout.len());
            let pointer = start(first);
            let arguments = [pointer, element_mask(row, &|slot| slot < group.span()), Value::poison(ty)];
            let load = b.intrinsic("llvm.masked.load", &[ty, pointer.ty()], &arguments);
            load.add_attribute(AttributePlace::Parameter(0), "align", alignment.into());
            load
        };
        let all = lanes.b.concat(&(0..).zip(firsts).map(load_row).collect::<Vec<_>>());
        let position = |lane: u32| {
            lane / layout.columns * layout.len() + layout.flip(lane % layout.columns) * layout.pitch
        };
        let member = |&Member { slot, .. }: &Member| {
            b.permute(all, (0..lane_count(mask)).map(|lane| (position(lane) + slot) as i32))
        };
        group.members.iter().map(member).collect()
    }

    fn store_vector(&self, data: Value, pointer: Value, mask: Value, alignment: u32, is_padded: bool) {
        let b = self.b;
        let lanes = self.lanes;
        let machine = self.cx.machine;
        let count = lane_count(mask);
        let length = machine.vector_bits / data.ty().element().bits();
        let masked = |data: Value, pointer: Value, mask| {
            let store = b.intrinsic("llvm.masked.store", &[data.ty(), pointer.ty()], &[data, pointer, mask]);
            store.add_attribute(AttributePlace::Parameter(1), "align", alignment.into());
        };
        if is_full(mask) {
            b.store(data, pointer, alignment);
        } else if is_padded {
            b.store(b.select(mask, data, b.load(data.ty(), pointer, alignment)), pointer, alignment);
        } else if machine.slow_masked_stores
            && count > length
            && count <= MOST_PIECES * length
            && count.is_multiple_of(length)
            && !mask.is_constant()
        {
            // At the edge of a range, most vectors have all their lanes active or none.
            for piece in 0..count / length {
                let data = lanes.slice(data, piece, length);
                let mask = lanes.slice(mask, piece, length);
                let pointer = b.offset(pointer, Value::i64((piece * machine.vector_bits / 8).into()));
                if_then(b, lanes.any(mask), || {
                    if_likely(b, lanes.all(mask), |is_whole| {
                        if is_whole {
                            b.store(data, pointer, alignment);
                        } else {
                            masked(data, pointer, mask);
                        }
                        Vec::new()
                    });
                });
            }
        } else {
            masked(data, pointer, mask);
        }
    }
}
