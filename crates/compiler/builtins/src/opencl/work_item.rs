//! Work-item functions, address space functions and traps.

use keel_ir::ops::{Query, Range};
use keel_ir::space;
use keel_llvm::{Type, Value};

use super::call::{Call, Lowered};
use crate::emit::Emitter;

const CLK_LOCAL_MEM_FENCE: i32 = 1;
const CLK_GLOBAL_MEM_FENCE: i32 = 2;

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    match call.arguments[..] {
        [] if matches!(call.name, "llvm.trap" | "llvm.debugtrap") => {
            e.trap();
            Some(Lowered(None))
        }
        [] => position(e, call.name).map(Lowered::from),
        [dimension] if call.fits("u") => Some(e.range(range(call.name)?, dimension).into()),
        [pointer] if pointer.ty() == Type::pointer(space::GENERIC) => {
            qualifier(e, call.name, pointer).map(Lowered::from)
        }
        _ => None,
    }
}

fn range(name: &str) -> Option<Range> {
    Some(match name {
        "get_global_id" => Range::GlobalId,
        "get_local_id" => Range::LocalId,
        "get_group_id" => Range::GroupId,
        "get_global_offset" => Range::GlobalOffset,
        "get_global_size" => Range::GlobalSize,
        "get_local_size" => Range::LocalSize,
        "get_enqueued_local_size" => Range::EnqueuedLocalSize,
        "get_num_groups" => Range::NumGroups,
        _ => return None,
    })
}

fn position(e: &Emitter, name: &str) -> Option<Value> {
    Some(match name {
        "get_work_dim" => e.query(Query::WorkDim),
        "get_global_linear_id" => e.global_linear_id(),
        "get_local_linear_id" => e.local_linear_id(),
        "get_sub_group_size" => e.sub_group_size(),
        "get_max_sub_group_size" => e.query(Query::SubGroupMaxSize),
        "get_num_sub_groups" => e.sub_group_count(Range::LocalSize),
        "get_enqueued_num_sub_groups" => e.sub_group_count(Range::EnqueuedLocalSize),
        "get_sub_group_id" => e.query(Query::SubGroupId),
        "get_sub_group_local_id" => e.lane(),
        _ => return None,
    })
}

fn qualifier(e: &Emitter, name: &str, pointer: Value) -> Option<Value> {
    Some(match name {
        "__to_global" => e.narrow_pointer(pointer, space::GLOBAL),
        "__to_local" => e.narrow_pointer(pointer, space::LOCAL),
        "__to_private" => e.narrow_pointer(pointer, space::PRIVATE),
        "get_fence" => {
            let is_local = e.points_into(pointer, space::LOCAL);
            e.select(is_local, Value::i32(CLK_LOCAL_MEM_FENCE), Value::i32(CLK_GLOBAL_MEM_FENCE))
        }
        _ => return None,
    })
}
