//! SIMT calls: one call of such a function runs its scalar body once for each lane.

use keel_llvm::{Builder, IntPredicate, Opcode, Type, Value};

use super::call::intrinsic_of;
use crate::error::{Result, ensure, unsupported};

pub const LANE: &str = "lane.id";

/// Puts the body of a function that has this many lanes into a loop.
pub fn lower(function: Value, lanes: Option<u32>) -> Result {
    let is_query = |it: &Value| intrinsic_of(*it).is_some_and(|name| name == LANE);
    let queries: Vec<_> = function.instructions().into_iter().filter(is_query).collect();
    let Some(lanes) = lanes else {
        ensure!(queries.is_empty(), unsupported!("a lane's ID outside the function of a SIMT call"));
        return Ok(());
    };
    let has_results =
        !function.value_type().result().is_void() || queries.iter().any(|it| it.ty() != Type::i32());
    ensure!(lanes > 0 && !has_results, unsupported!("a SIMT call that has a result"));
    let returns: Vec<_> = function.instructions().into_iter().filter(|it| it.is(Opcode::LLVMRet)).collect();
    let body = function.entry_block();
    let [start, header, latch, end] = [(); 4].map(|()| function.append_block());
    start.move_before(body);
    let b = Builder::at_end(start);
    for variable in body.instructions().into_iter().filter(|it| it.is(Opcode::LLVMAlloca)) {
        b.insert(variable.detach());
    }
    b.jump(header);
    b.move_to_end(header);
    let lane = b.phi(Type::i32());
    b.jump(body);
    b.move_to_end(latch);
    let next = b.add(lane, Value::i32(1)).set_wrap_flags(true, true);
    b.branch(b.icmp(IntPredicate::LLVMIntULT, next, Value::i32(lanes as i32)), header, end);
    lane.add_incoming(Value::i32(0), start);
    lane.add_incoming(next, latch);
    b.move_to_end(end);
    b.ret(None);
    for instruction in returns {
        Builder::before(instruction).jump(latch);
        instruction.erase();
    }
    for query in queries {
        query.replace_uses_with(lane);
        query.erase();
    }
    Ok(())
}
