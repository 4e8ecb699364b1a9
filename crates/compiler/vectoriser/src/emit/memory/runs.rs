//! Accesses that are predicted to be consecutive within runs of lanes, as those to the rows of a tile are.

use keel_llvm::{IntPredicate, Type, Value};

use super::access::VectorAccess;
use super::addresses::Addresses;
use super::scattered::Scattered;
use crate::emit::branches::if_likely;
use crate::emit::lanes::{full_mask, lane_count, sequence};
use crate::emit::per_lane::indexed;
use crate::emit::widener::Widener;

impl Widener<'_> {
    /// For loads, returns a vector for each member of the interleave group.
    pub fn access_runs(&mut self, access: &VectorAccess, length: u32) -> Vec<Value> {
        let scattered = self.describe(access);
        let Scattered { ref addresses, mask, element, alignment, ref stored, .. } = scattered;
        let (b, lanes, count) = (self.b, self.lanes, lane_count(mask));
        let span = scattered.slots.len() as u32;
        let in_order = self.follow_their_first(addresses, count, length, (span * element.bits() / 8).into());
        if_likely(b, lanes.all(b.and(mask, in_order)), |holds| {
            if !holds {
                return self.access_lanes(&scattered);
            }
            let pointers = self.run_starts(addresses, count, length);
            if stored.is_empty() {
                let load = |pointer| b.load(element.vector(length * span), pointer, alignment);
                let all = lanes.b.concat(&pointers.into_iter().map(load).collect::<Vec<_>>());
                return (0..span)
                    .map(|slot| b.permute(all, (0..count).map(|lane| (lane * span + slot) as i32)))
                    .collect();
            }
            let all = lanes.b.concat(stored);
            for (run, pointer) in (0..).zip(pointers) {
                let position = |n: u32| (n % span * count + run * length + n / span) as i32;
                b.store(b.permute(all, (0..length * span).map(position)), pointer, alignment);
            }
            Vec::new()
        })
    }

    /// The lanes whose addresses are their distance from their run's first lane, times `bytes`, after that one's.
    fn follow_their_first(&self, addresses: &Addresses, count: u32, length: u32, bytes: i64) -> Value {
        let b = self.b;
        let (numbers, is_signed, step) = match *addresses {
            Addresses::Indexed { index, signed, scale, .. }
                if scale > 0 && bytes % scale == 0 && index.ty().element().bits() >= 32 =>
            {
                (index, signed, bytes / scale)
            }
            _ => (
                b.ptrtoint(self.pointer_vector(addresses, full_mask(count)), Type::i64().vector(count)),
                false,
                bytes,
            ),
        };
        // An inactive lane's address may be poison.
        let numbers = b.freeze(numbers);
        let firsts = b.permute(numbers, (0..count).map(|lane| (lane / length * length) as i32));
        let distances = sequence(numbers.ty().element(), count, |lane| lane % i64::from(length) * step);
        let is_not_below = if is_signed { IntPredicate::LLVMIntSGE } else { IntPredicate::LLVMIntUGE };
        let has_not_wrapped = b.icmp(is_not_below, numbers, firsts);
        b.and(b.icmp(IntPredicate::LLVMIntEQ, numbers, b.add(firsts, distances)), has_not_wrapped)
    }

    fn run_starts(&self, addresses: &Addresses, count: u32, length: u32) -> Vec<Value> {
        let b = self.b;
        let firsts = (0..count).step_by(length as usize).map(|lane| Value::i32(lane as i32));
        if let Addresses::Indexed { base, index, signed, scale } = *addresses {
            return firsts
                .map(|lane| indexed(b, base, b.extract_element(index, lane), signed, scale))
                .collect();
        }
        let pointers = self.pointer_vector(addresses, full_mask(count));
        firsts.map(|lane| b.extract_element(pointers, lane)).collect()
    }
}
