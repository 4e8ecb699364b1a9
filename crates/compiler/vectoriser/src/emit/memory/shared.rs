//! Functions that a kernel's emulated gathers and scatters share.
//!
//! Each of those takes several instructions for every lane. A kernel with hundreds of them would take seconds to
//! compile, and would not fit in the instruction cache.

use keel_llvm::{AttributePlace, Type, Value};

use super::addresses::Addresses;
use super::scattered::Scattered;
use crate::emit::calls::FAST_CONVENTION;
use crate::emit::lanes::{full_mask, is_full, lane_count};
use crate::emit::widener::Widener;

/// LLVM's encoding of `memory(read)`.
const ONLY_READS: u64 = 0b01_01_01_01;

impl Widener<'_> {
    /// Calls the function for accesses like this one. `emit` writes its body, if it is the first.
    pub fn call_shared(&self, access: &Scattered, emit: impl FnOnce(&Scattered) -> Vec<Value>) -> Vec<Value> {
        let b = self.b;
        let count = lane_count(access.mask);
        let (form, mut arguments) = match access.addresses {
            Addresses::Indexed { base, index, signed, scale } => {
                (format!("indexed.{signed}.{scale}"), vec![base, index])
            }
            Addresses::Linear { ref firsts, stride } => (format!("linear.{stride}"), firsts.clone()),
            Addresses::Pointers(pointers) => ("pointers".into(), vec![pointers]),
        };
        let address_count = arguments.len();
        arguments.extend(&access.stored);
        arguments.extend((!is_full(access.mask)).then(|| self.lanes.bits(access.mask)));
        let types: Vec<_> = arguments.iter().map(|it| it.ty()).collect();
        let loaded = if access.stored.is_empty() { access.slots.len() as u32 } else { 0 };
        let result =
            if loaded == 0 { Type::void() } else { access.element.vector(count).array(loaded.into()) };
        let signature = Type::function(result, &types);
        let Scattered { slots, alignment, .. } = access;
        let name = format!("scattered.{form}.{slots:?}.{alignment}.{}.{signature}", self.plan.vf.columns);
        let name = name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '-', ".");
        let (function, is_new) = b.declare(&name, result, &types);

        if is_new {
            function.internalize();
            function.set_calling_convention(FAST_CONVENTION);
            for name in ["noinline", "nounwind", "willreturn"] {
                function.add_attribute(AttributePlace::Function, name, 0);
            }
            if loaded > 0 {
                function.add_attribute(AttributePlace::Function, "memory", ONLY_READS);
            }
            let (caller, location) = (b.block(), b.location());
            b.move_to_end(function.append_block());
            b.set_location(None);
            let parameters = function.parameters();
            let (own, rest) = parameters.split_at(address_count);
            let (stored, bits) = rest.split_at(access.stored.len());
            let addresses = match access.addresses {
                Addresses::Indexed { signed, scale, .. } => {
                    Addresses::Indexed { base: own[0], index: own[1], signed, scale }
                }
                Addresses::Linear { stride, .. } => Addresses::Linear { firsts: own.to_vec(), stride },
                Addresses::Pointers(_) => Addresses::Pointers(own[0]),
            };
            let mask = bits.first().map_or(full_mask(count), |&bits| b.bitcast(bits, access.mask.ty()));
            let vectors = emit(&Scattered { addresses, mask, stored: stored.to_vec(), ..access.clone() });
            b.ret((loaded > 0).then(|| self.lanes.assemble(access.element.array(loaded.into()), &vectors)));
            b.move_to_end(caller);
            b.set_location(location);
        }
        let call = b.call(function, &arguments);
        (0..loaded).map(|n| b.extract_value(call, n)).collect()
    }
}
