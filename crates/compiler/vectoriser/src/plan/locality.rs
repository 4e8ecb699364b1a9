//! The locality plan: chooses among unrolling, strip-mining, prefetching and streaming, from how each address
//! moves by lane and by iteration.

use keel_abi::passes::Pass;
use keel_llvm::{Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::interleave::{AccessKind, InterleaveGroup, Prediction, Prefetch};
use crate::analysis::graph::{Graph, Loop};
use crate::analysis::grid_stride::GridStrideLoop;
use crate::analysis::indices::Indices;
use crate::analysis::indices::step::Step;
use crate::analysis::objects::{is_global, is_local, underlying_object};
use crate::analysis::shape::Shapes;
use crate::analysis::structure::{Schedule, Structure};
use crate::instruction::{Call, Effect, accessed_address, is_plain_access, is_speculable};
use crate::vector_factor::{Geometry, VectorFactor};

pub const LINE_BYTES: u32 = 64;
/// An access that moves by this many bytes or more uses no cache line twice, and outruns the hardware prefetcher.
pub const LARGE_STRIDE: u64 = 128;
/// The number of streams that the hardware prefetcher follows well.
const STREAMS: i64 = 8;
/// The number of work-items along a row of a batch of work-groups. Arrays are then read in pieces long enough
/// for the hardware prefetcher.
const BATCH_ITEMS: u32 = 1024;
/// In iterations of fewer instructions than this, out-of-order execution starts the loads early enough.
const LONG_ITERATION: usize = 40;
const MAX_UNROLLED_INSTRUCTIONS: usize = 60;

/// The loops in which each work-item reads along its own row, as in `a[id * n + i]`. In one iteration that load is
/// a gather, but those of several iterations form an interleave group.
pub fn loops_to_unroll(kernel: &Structure) -> Vec<Loop> {
    let graph = &kernel.graph;
    let is_load = |it: Value| it.is(Opcode::LLVMLoad) && is_plain_access(it);
    // A load cannot join its group across a store.
    let only_reads = |the_loop: &Loop| {
        let body = graph.body(the_loop.header);
        the_loop.header == the_loop.latch
            && body.len() <= MAX_UNROLLED_INSTRUCTIONS
            && body.iter().all(|&it| is_speculable(it) || is_load(it))
    };
    let mut loops: Vec<_> = graph.loops().into_iter().filter(only_reads).collect();
    if !loops.is_empty() {
        let plan = Plan::of_function(kernel, VectorFactor { columns: 8, ..VectorFactor::SCALAR }, &[]);
        let reads_own_row = |load: Value, the_loop| {
            let (address, bytes) = (load.operand(0), kernel.layout.size(load.ty()) as i64);
            plan.indices.of(address).lane.is_at_least(8 * bytes.unsigned_abs())
                && !plan.indices.of(address).sources.varying_load
                && kernel.private.accessed(load).is_none()
                && plan.indices.per_iteration(graph, the_loop, address) == Step::Constant(bytes)
        };
        loops.retain(|&the_loop| {
            graph.exit_conditions(the_loop).all(|it| plan.shape(it).is_uniform())
                && graph.body(the_loop.header).iter().any(|&it| is_load(it) && reads_own_row(it, the_loop))
        });
    }
    loops
}

/// Whether a kernel could gain from strip-mining. Across a barrier, each work-item would need its own copy of a
/// private array.
pub fn may_strip_mine(kernel: &Structure) -> bool {
    kernel.passes.has(Pass::StripMine)
        && kernel.schedule != Schedule::Independent
        && kernel.private.of_function(kernel.function).next().is_none()
        && !kernel.graph.loops().is_empty()
}

/// The first grid-stride loop that is long enough, with the iterations of a strip. `group` holds the shapes across
/// the work-group.
pub fn loop_to_strip_mine(kernel: &Structure, group: &Shapes) -> Option<(GridStrideLoop, i64)> {
    let graph = &kernel.graph;
    let indices = Indices::new(graph, group, kernel.layout);
    let is_long = |grid_loop: &GridStrideLoop| {
        let known = grid_loop.limit.as_i64().zip(grid_loop.increment.as_i64());
        known.is_none_or(|(limit, increment)| limit.checked_div(increment) > Some(2 * STREAMS))
    };
    let found = graph
        .loops()
        .into_iter()
        .filter_map(|it| GridStrideLoop::of(graph, group, &indices, it))
        .find(is_long)?;
    // Each iteration of a strip makes one stream in each array.
    let length = (STREAMS / found.arrays as i64).max(2);
    Some((found, length))
}

pub fn prefetch_for(group: &InterleaveGroup, plan: &Plan) -> Option<Prefetch> {
    let graph = &plan.structure.graph;
    let block = graph.block_of(group.leader);
    let (enclosing, address) = (graph.loop_of[block]?, accessed_address(group.leader)?);
    if let AccessKind::Speculated(Prediction::Window(window)) = &group.kind {
        let sources = plan.indices.of(address).sources;
        let is_long = window.is_dense(group) && window.length * group.element_bytes >= 2 * LINE_BYTES;
        let pays = is_long && is_global(address) && sources.group && !sources.varying_load;
        return (pays && plan.structure.passes.has(Pass::Prefetch)).then_some(Prefetch::LaterGroups);
    }
    let row_bytes = group.kind.stride()?.saturating_mul(plan.vf.columns.into());
    let step = plan.indices.per_iteration(graph, enclosing, address);
    // Data that all work-groups read stays in the cache, and a prefetch past its end would cause a page-table
    // walk in every work-group.
    let pays = step.is_at_least(LARGE_STRIDE) && is_global(address) && plan.indices.of(address).sources.group;
    if !pays || !plan.structure.passes.has(Pass::Prefetch) {
        return None;
    }
    let is_grid_stride = graph
        .phis(enclosing.header)
        .any(|phi| !plan.shape(phi).is_uniform() && plan.indices.of(phi).iteration.is_at_least(64));
    if is_grid_stride && group.leader.is(Opcode::LLVMLoad) && has_long_iterations(graph, enclosing) {
        match step {
            Step::Constant(scale) => {
                return Some(Prefetch::LaterIteration { increment: Value::i64(1), scale });
            }
            Step::Scaled { factor, scale }
                if plan.shape(factor).is_uniform()
                    && !graph.is_inside(factor, enclosing)
                    && plan.has_value(factor, block) =>
            {
                return Some(Prefetch::LaterIteration { increment: factor, scale });
            }
            _ => {}
        }
    }
    (plan.vf.rows == 1 && row_bytes >= LINE_BYTES.into()).then_some(Prefetch::NextSimdGroup)
}

/// An iteration with an atomic is always long, since an atomic is repeated for each lane.
fn has_long_iterations(graph: &Graph, the_loop: Loop) -> bool {
    graph.instructions_of(the_loop).count() >= LONG_ITERATION
        || graph.instructions_of(the_loop).any(|it| it.is(Opcode::LLVMAtomicRMW))
}

/// The most neighbouring work-groups that run row by row, as if they were one.
pub fn batch_length(plan: &Plan, geometry: Geometry) -> u32 {
    let is_lockstep = plan.structure.schedule != Schedule::Independent && plan.exits.is_empty();
    let may_batch =
        is_lockstep && geometry.merged_groups == 1 && plan.structure.passes.has(Pass::BatchGroups);
    let has_rows = |&[_, y, z]: &[u32; 3]| y * z > plan.vf.rows && plan.traffic.is_streaming && may_batch;
    geometry.extents().filter(has_rows).map_or(1, |[x, ..]| BATCH_ITEMS.div_ceil(x))
}

/// A summary of a kernel's accesses to global memory.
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
            let groups = &plan.accesses[block];
            let is_repeated = graph.loop_of[block].is_some();
            for &instruction in graph.body(block).iter().filter(|&&it| !is_speculable(it)) {
                if !is_plain_access(instruction) {
                    is_plain &= match Call::of(instruction) {
                        Some(Call::Function) => Effect::of(instruction) == Effect::None,
                        call => matches!(call, Some(Call::Barrier | Call::Collective(_) | Call::Masked(_))),
                    };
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
        let may_bypass = is_plain && plan.structure.passes.has(Pass::NonTemporal);
        traffic.non_temporal =
            stores.into_iter().filter(|it| may_bypass && !read.contains(&it.1)).map(|it| it.0).collect();
        traffic.inputs = read.into_iter().filter(|it| it.is_argument()).collect();
        traffic
    }
}

fn stride_of(group: &InterleaveGroup) -> Option<u64> {
    match group.kind {
        AccessKind::Speculated(Prediction::Window(_)) => Some(0),
        ref kind => kind.stride().map(i64::unsigned_abs),
    }
}

pub fn fills_lines(group: &InterleaveGroup, columns: u32) -> bool {
    let bytes = group.members.len() as u32 * group.element_bytes;
    stride_of(group) == Some(bytes.into()) && (bytes * columns).is_multiple_of(LINE_BYTES)
}
