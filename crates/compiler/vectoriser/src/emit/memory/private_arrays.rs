//! Accesses to private arrays that are interleaved by lane.
//!
//! The kernel's own pointer arithmetic runs as if one work-item owned the array. Only the access itself maps
//! that offset to the lane's interleaved address.

use keel_llvm::{Opcode, Type, Value};

use super::addresses::Addresses;
use super::scattered::Scattered;
use crate::analysis::private::Interleaved;
use crate::emit::lanes::{is_full, sequence};
use crate::emit::widener::Widener;
use crate::instruction::accessed_type;

impl Widener<'_> {
    pub fn interleaved_access(
        &mut self,
        access: Value,
        pointer: Value,
        Interleaved { root, granule }: Interleaved,
    ) {
        let b = self.b;
        let count = self.plan.vf.lanes();
        let ty = accessed_type(access);
        let start = self.array_start(root);
        let is_uniform = self.shape(pointer).is_uniform();
        let pointer = if is_uniform { self.scalar(pointer) } else { self.all_lanes(pointer) };
        let address = |pointer: Value| b.ptrtoint(pointer, pointer.ty().with_element(Type::i64()));
        let origin = if is_uniform { address(start) } else { b.splat(address(start), count) };
        let offset = b.sub(address(pointer), origin);
        let offset = if is_uniform { offset } else { b.trunc(offset, Type::i32().vector(count)) };

        let number = |value: u32| Value::int(offset.ty(), value.into());
        let inner = if ty.bits() == 8 * granule { number(0) } else { b.and(offset, number(granule - 1)) };
        let outer = b.mul(b.sub(offset, inner), number(count));
        let stored = access.is(Opcode::LLVMStore).then(|| self.all_lanes(access.operand(0)));
        let loaded = if is_uniform {
            self.access_granules(b.offset(start, outer), granule, inner, ty, stored)
        } else {
            let own = sequence(Type::i32(), count, |lane| lane * i64::from(granule));
            let addresses = Addresses::Indexed {
                base: start,
                index: b.add(b.add(outer, inner), own),
                signed: true,
                scale: 1,
            };
            let (mask, alignment, stored) = (self.mask, ty.bits() / 8, stored.into_iter().collect());
            self.access_lanes(&Scattered { addresses, mask, element: ty, alignment, slots: vec![0], stored })
                .pop()
        };
        if let Some(vector) = loaded {
            self.define_all_lanes(access, vector);
        }
    }

    /// Loads or stores a `ty` that lies `inner` bytes into each lane's granule.
    fn access_granules(
        &self,
        address: Value,
        granule: u32,
        inner: Value,
        ty: Type,
        stored: Option<Value>,
    ) -> Option<Value> {
        let b = self.b;
        let lanes = self.lanes;
        let count = self.plan.vf.lanes();
        let is_whole = ty.bits() == 8 * granule;
        let word = if is_whole { ty } else { Type::int(8 * granule) };
        let read = || b.load(word.vector(count), address, granule);
        let shift = || b.splat(b.resize(b.shl(inner, Value::i64(3)), word, false), count);
        let narrow = Type::int(ty.bits());
        let Some(data) = stored else {
            return Some(if is_whole {
                read()
            } else {
                lanes.retype(b.trunc(b.lshr(b.freeze(read()), shift()), narrow.vector(count)), ty)
            });
        };
        let new = if is_whole {
            b.freeze(data)
        } else {
            let place = |piece| b.shl(b.zext(piece, word.vector(count)), shift());
            let kept = b.and(b.freeze(read()), b.not(place(Value::int(narrow.vector(count), -1))));
            b.or(kept, place(b.freeze(lanes.retype(data, narrow))))
        };
        b.store(if is_full(self.mask) { new } else { b.select(self.mask, new, read()) }, address, granule);
        None
    }
}
