//! Makes a block run several neighbouring work-groups, one after another. That saves the start of a block and the
//! uniform work for each, and lets their loads overlap.

use std::mem::offset_of;

use keel_abi::frame::Frame;
use keel_llvm::{Builder, IntPredicate, Opcode, Type, Value};

use super::launch::frame_field;
use super::registers::{self, register};

/// The entry's threads must be independent, and must not wait for others.
pub fn run_groups_in_turn(entry: Value, groups_per_block: u32) {
    let original = entry.instructions();
    let body = entry.entry_block();
    let [start, header, latch, end] = [(); 4].map(|()| entry.append_block());
    start.move_before(body);

    let b = Builder::at_end(start);
    for variable in body.instructions().into_iter().filter(|it| it.is(Opcode::LLVMAlloca)) {
        b.insert(variable.detach());
    }
    let count = frame_field(&b, offset_of!(Frame, group_count), Type::i32());
    let first =
        b.mul(register(&b, "ctaid", 0), Value::i32(groups_per_block as i32)).set_wrap_flags(true, true);
    b.jump(header);

    b.move_to_end(header);
    let turn = b.phi(Type::i32());
    let group = b.add(first, turn).set_wrap_flags(true, true);
    b.branch(b.icmp(IntPredicate::LLVMIntULT, group, count), body, latch);

    b.move_to_end(latch);
    let next = b.add(turn, Value::i32(1));
    let repeat =
        b.branch(b.icmp(IntPredicate::LLVMIntULT, next, Value::i32(groups_per_block as i32)), header, end);
    repeat.set_loop_hints(&[Value::node(&[Value::node_text("llvm.loop.unroll.full")])]);
    turn.add_incoming(Value::i32(0), start);
    turn.add_incoming(next, latch);
    Builder::at_end(end).ret(None);

    for instruction in original {
        match registers::read_by(instruction) {
            Some((name, 0)) if name == "ctaid" => instruction.replace_uses_with(group),
            Some((name, 0)) if name == "nctaid" => instruction.replace_uses_with(count),
            _ if instruction.is(Opcode::LLVMRet) => _ = Builder::before(instruction).jump(latch),
            _ => continue,
        }
        instruction.erase();
    }
}
