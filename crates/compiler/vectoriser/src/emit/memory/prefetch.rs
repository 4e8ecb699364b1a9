//! Software prefetching, for loops whose stride is too large for the hardware prefetcher.

use keel_llvm::{Opcode, Type, Value};
use rustc_hash::FxHashSet;

use crate::analysis::address::Term;
use crate::analysis::chains::has_large_stride;
use crate::analysis::graph::{Graph, Loop};
use crate::analysis::grid_stride::{increment_of, is_large_stride};
use crate::analysis::objects::is_global;
use crate::emit::widener::Widener;
use crate::input::Input;
use crate::instruction::accessed_address;
use crate::plan::interleave::InterleaveGroup;
use crate::plan::traffic::LINE_BYTES;

const ITERATIONS_AHEAD: i64 = 4;
/// In iterations of fewer instructions than this, out-of-order execution starts the loads early enough.
const LONG_ITERATION: usize = 40;
/// The hardware prefetcher picks up a row of more cache lines than this.
const MOST_LINES: usize = 4;

/// An address that advances by `increment * scale` bytes in each iteration.
struct GridStride {
    increment: Value,
    scale: i64,
}

impl Widener<'_> {
    /// Prefetches for an interleave group whose lanes lie `stride` bytes apart, starting at `first`. It
    /// fetches what the group will load a few iterations later, or else what the next SIMD group will access.
    pub fn prefetch(&mut self, group: &InterleaveGroup, first: Value, stride: i64) {
        let b = self.b;
        let bytes = stride.saturating_mul(self.plan.vf.columns.into());
        let distance = match self.grid_stride_of(group) {
            Some(GridStride { increment, scale }) => {
                let increment = b.resize(self.scalar(increment), Type::i64(), true);
                b.mul(increment, Value::i64(scale.wrapping_mul(ITERATIONS_AHEAD)))
            }
            None if self.moves_down_columns(group) && bytes >= LINE_BYTES.into() => Value::i64(bytes),
            None => return,
        };
        let later = b.offset(first, distance);
        for line in (0..bytes).step_by(LINE_BYTES as usize).take(MOST_LINES) {
            // A prefetch cannot fault. It targets the L2 cache, since lines at such strides would evict each
            // other from L1.
            let address = b.freeze(b.offset(later, Value::i64(line)));
            let [reads, l2_cache, data] = [0, 2, 1].map(Value::i32);
            b.intrinsic("llvm.prefetch", &[address.ty()], &[address, reads, l2_cache, data]);
        }
    }

    /// Whether an access moves down the columns of an array, as `a[i * n + id]` does. The next SIMD group
    /// then needs the adjacent cache lines.
    fn moves_down_columns(&self, group: &InterleaveGroup) -> bool {
        let graph = &self.plan.structure.graph;
        let address = accessed_address(group.leader).expect("an access has an address");
        if self.plan.vf.rows != 1 || !is_global(address) {
            return false;
        }
        let enclosing = graph.loop_of[graph.block_of(group.leader)];
        enclosing.is_some_and(|it| has_large_stride(graph, it, address, 6)) && differs_by_group(address)
    }

    /// For a load in a grid-stride loop, returns the induction variable's increment and its scale in bytes.
    fn grid_stride_of(&self, group: &InterleaveGroup) -> Option<GridStride> {
        let graph = &self.plan.structure.graph;
        let is_load = group.leader.is(Opcode::LLVMLoad) && is_global(group.leader.operand(0));
        let enclosing = graph.loop_of[graph.block_of(group.leader)]
            .filter(|&it| is_load && has_long_iterations(graph, it))?;
        group.address.terms.iter().find_map(|&Term { value, scale, .. }| {
            let induction =
                graph.phis(enclosing.header).find(|&it| it == value && !self.shape(it).is_uniform())?;
            let increment = increment_of(graph, enclosing, induction)?;
            let pays = self.shape(increment).is_uniform()
                && is_large_stride(increment)
                && differs_by_group(group.leader);
            pays.then_some(GridStride { increment, scale })
        })
    }
}

/// Whether an address depends on the work-group. Data that all work-groups read stays in the cache, and a
/// prefetch past its end would cause a page-table walk in every work-group.
fn differs_by_group(access: Value) -> bool {
    let mut seen = FxHashSet::default();
    let mut unvisited = vec![access];
    while let Some(value) = unvisited.pop() {
        if matches!(Input::of(value), Some(Input::GroupId(_))) {
            return true;
        }
        unvisited.extend(value.operands().filter(|&it| it.is_instruction() && seen.insert(it)));
    }
    false
}

/// Whether an iteration is long enough for prefetching to pay. One with an atomic always is, since an atomic
/// is repeated for each lane.
fn has_long_iterations(graph: &Graph, the_loop: Loop) -> bool {
    let body = || graph.instructions[the_loop.blocks()].iter().flatten();
    body().count() >= LONG_ITERATION || body().any(|it| it.is(Opcode::LLVMAtomicRMW))
}
