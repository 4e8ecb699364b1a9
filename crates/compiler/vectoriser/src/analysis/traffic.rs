//! How a kernel moves through global memory, for what the caches make of that.

use keel_ir::space;
use keel_llvm::{Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Plan;
use super::runs::{Route, Run};
use crate::instruction::{Call, accessed_address, is_plain_access, is_speculable};

pub const LINE_BYTES: u32 = 64;

#[derive(Default)]
pub struct Traffic {
    /// At least so many bytes belong to each work-item.
    pub item_bytes: u64,
    /// The leaders of runs that fill whole cache lines of an array which is never read. In a large launch, those
    /// need not be fetched or kept.
    pub streamed: FxHashSet<Value>,
    /// The parameters that are read through.
    pub inputs: Vec<Value>,
    /// Each work-item goes once along rows of arrays, and its group shares nothing.
    pub is_sweep: bool,
}

impl Traffic {
    pub fn new(plan: &Plan) -> Self {
        let graph = &plan.structure.graph;
        let mut traffic = Self::default();
        let mut bytes = FxHashMap::default();
        let mut read = Vec::new();
        let mut stores = Vec::new();
        let mut is_plain = true;
        traffic.is_sweep = plan.structure.regions.all().count() == 1 && plan.step.axes[0] == 0;
        for block in 0..graph.len() {
            let runs = plan.runs(block);
            let is_repeated = graph.loop_of[block].is_some();
            for &instruction in graph.body(block).iter().filter(|&&it| !is_speculable(it)) {
                if !is_plain_access(instruction) {
                    is_plain &= matches!(
                        Call::of(instruction),
                        Some(Call::Barrier | Call::Collective(_) | Call::Masked(_))
                    );
                    continue;
                }
                let address = accessed_address(instruction).expect("an access has an address");
                let array = array_of(address);
                let run = runs.of(instruction);
                traffic.is_sweep &= !is_local(address);
                if !is_global(address) {
                    continue;
                }
                let stride = run.and_then(stride_of);
                traffic.is_sweep &=
                    plan.shape(address).is_uniform() || (!is_repeated && (run.is_none() || stride.is_some()));
                let most: &mut u64 = bytes.entry(array).or_default();
                *most = stride.unwrap_or(0).max(*most);
                if instruction.is(Opcode::LLVMLoad) && !read.contains(&array) {
                    read.push(array);
                } else if !is_repeated && run.is_some_and(|run| fills_lines(run, plan.step.columns)) {
                    stores.push((instruction, array));
                }
            }
        }
        traffic.is_sweep &= is_plain && bytes.values().any(|&it| it > 0);
        traffic.item_bytes = bytes.values().sum();
        // A store that passes the caches is not ordered by a fence, or by an atomic store.
        traffic.streamed =
            stores.into_iter().filter(|it| is_plain && !read.contains(&it.1)).map(|it| it.0).collect();
        traffic.inputs = read.into_iter().filter(|it| it.is_argument()).collect();
        traffic
    }
}

fn stride_of(run: &Run) -> Option<u64> {
    match run.route {
        Route::Strided(bytes) | Route::Guessed(bytes) => Some(bytes.unsigned_abs()),
        Route::Patterned(_) => Some(0),
        Route::Scattered => None,
    }
}

pub fn fills_lines(run: &Run, columns: u32) -> bool {
    let bytes = run.members.len() as u32 * run.element_bytes;
    stride_of(run) == Some(bytes.into()) && (bytes * columns).is_multiple_of(LINE_BYTES)
}

/// The pointer that an address is an offset from.
pub fn array_of(address: Value) -> Value {
    let is_derived = address.is(Opcode::LLVMGetElementPtr) || address.is(Opcode::LLVMAddrSpaceCast);
    if is_derived { array_of(address.operand(0)) } else { address }
}

fn is_local(address: Value) -> bool {
    [address, array_of(address)].iter().any(|it| it.ty().address_space() == space::LOCAL)
}

pub fn is_global(address: Value) -> bool {
    !is_local(address) && !array_of(address).is(Opcode::LLVMAlloca)
}
