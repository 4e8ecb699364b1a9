//! Non-temporal stores, for launches that would overflow the caches. A cache line is then not read before it
//! is written.

use std::mem::offset_of;

use keel_abi::frame::Frame;
use keel_llvm::{IntPredicate, Type, Value};

use super::access::VectorAccess;
use crate::analysis::objects::underlying_object;
use crate::emit::branches::if_likely;
use crate::emit::widener::Widener;
use crate::input::Input;
use crate::plan::locality::LINE_BYTES;

impl Widener<'_> {
    /// Emits a non-temporal store for launches that suit one, and `store` for the others.
    pub fn store_non_temporal_or(
        &self,
        access: &VectorAccess,
        data: Value,
        pointer: Value,
        mask: Value,
        store: impl Fn(),
    ) {
        let b = self.b;
        let traffic = &self.plan.traffic;
        if !traffic.non_temporal.contains(&access.group.leader) {
            return store();
        }
        let number = |pointer| b.ptrtoint(pointer, Type::i64());
        let frame = |offset| self.cx.input(Input::Frame(offset), Type::i64());
        let sizes = [0, 8, 16].map(|element| frame(offset_of!(Frame, global_size) + element));
        let bytes =
            sizes.into_iter().fold(Value::i64(traffic.item_bytes as i64), |all, size| b.mul(all, size));
        let mut is_non_temporal =
            b.icmp(IntPredicate::LLVMIntUGT, bytes, frame(offset_of!(Frame, cached_bytes)));
        if let Some(own) = self.cx.arguments.get(&underlying_object(access.pointer)) {
            // An array that is updated in place is in the cache already.
            for input in &traffic.inputs {
                let differs =
                    b.icmp(IntPredicate::LLVMIntNE, number(own[0]), number(self.cx.arguments[input][0]));
                is_non_temporal = b.and(is_non_temporal, differs);
            }
        }
        let within_line = b.and(b.freeze(number(pointer)), Value::i64(i64::from(LINE_BYTES) - 1));
        let is_whole =
            b.and(self.lanes.all(mask), b.icmp(IntPredicate::LLVMIntEQ, within_line, Value::i64(0)));
        if_likely(b, b.not(b.and(is_non_temporal, is_whole)), |is_cached| {
            if is_cached {
                store()
            } else {
                b.store(data, pointer, LINE_BYTES)
                    .set_metadata("nontemporal", Some(Value::node(&[Value::i32(1)])))
            }
            Vec::new()
        });
    }
}
