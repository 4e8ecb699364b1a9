//! Summarises a kernel's global memory traffic, for decisions about caches and prefetching.

use keel_llvm::{Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::interleave::{AccessKind, InterleaveGroup};
use crate::analysis::objects::{is_global, is_local, underlying_object};
use crate::instruction::{Call, accessed_address, is_plain_access, is_speculable};

pub const LINE_BYTES: u32 = 64;

#[derive(Default)]
pub struct Traffic {
    /// A lower bound on the bytes that each work-item accesses by itself.
    pub item_bytes: u64,
    /// The leaders of the store groups that fill whole cache lines of an array which is never read. In a
    /// large launch, they can be non-temporal.
    pub non_temporal: FxHashSet<Value>,
    /// The pointer parameters that the kernel loads through.
    pub inputs: Vec<Value>,
    /// Whether this is a streaming kernel: the work-items pass once along rows of arrays, and share nothing
    /// within a work-group.
    pub is_streaming: bool,
}

impl Traffic {
    pub fn new(plan: &Plan) -> Self {
        let graph = &plan.structure.graph;
        let mut traffic = Self::default();
        let mut bytes = FxHashMap::default();
        let mut read = Vec::new();
        let mut stores = Vec::new();
        let mut is_plain = true;
        traffic.is_streaming = plan.structure.regions.all().count() == 1 && plan.vf.axes[0] == 0;
        for block in 0..graph.len() {
            let groups = plan.interleave_groups(block);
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
                let array = underlying_object(address);
                let group = groups.of(instruction);
                traffic.is_streaming &= !is_local(address);
                if !is_global(address) {
                    continue;
                }
                let stride = group.and_then(stride_of);
                traffic.is_streaming &= plan.shape(address).is_uniform()
                    || (!is_repeated && (group.is_none() || stride.is_some()));
                let most: &mut u64 = bytes.entry(array).or_default();
                *most = stride.unwrap_or(0).max(*most);
                if instruction.is(Opcode::LLVMLoad) && !read.contains(&array) {
                    read.push(array);
                } else if !is_repeated && group.is_some_and(|group| fills_lines(group, plan.vf.columns)) {
                    stores.push((instruction, array));
                }
            }
        }
        traffic.is_streaming &= is_plain && bytes.values().any(|&it| it > 0);
        traffic.item_bytes = bytes.values().sum();
        // A non-temporal store is not ordered by a fence or by an atomic store, so the kernel must have
        // neither.
        traffic.non_temporal =
            stores.into_iter().filter(|it| is_plain && !read.contains(&it.1)).map(|it| it.0).collect();
        traffic.inputs = read.into_iter().filter(|it| it.is_argument()).collect();
        traffic
    }
}

fn stride_of(group: &InterleaveGroup) -> Option<u64> {
    match group.kind {
        AccessKind::Strided(bytes) | AccessKind::Speculated(bytes) => Some(bytes.unsigned_abs()),
        AccessKind::Patterned(_) => Some(0),
        AccessKind::Scattered => None,
    }
}

pub fn fills_lines(group: &InterleaveGroup, columns: u32) -> bool {
    let bytes = group.members.len() as u32 * group.element_bytes;
    stride_of(group) == Some(bytes.into()) && (bytes * columns).is_multiple_of(LINE_BYTES)
}
