//! Finds polling loops: those whose exit depends on what other work-items write.
//!
//! With masking alone such a loop might never end, because the work-item that it waits for cannot run until
//! the loop has ended.

use std::collections::BTreeSet;

use keel_ir::space;
use keel_llvm::{AtomicOp, AttributePlace, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, Loop};
use super::objects::{is_global, underlying_object};
use super::retries::is_lock_free_retry;
use crate::instruction::{Call, Effect, OBSERVES, accessed_address, is_plain_access, is_speculable};

pub struct Polling {
    pub the_loop: Loop,
    /// The loads, atomics and calls on which the loop's exit depends, in order.
    pub reads: Vec<Value>,
    /// The values that change if anything that `reads` give changes: the reads themselves, but for an inner loop that
    /// only loads plainly, its results.
    pub watched: Vec<Value>,
    /// Whether the polled values reach the exit conditions through registers. If not, one work-item polls on
    /// behalf of the others.
    pub is_direct: bool,
    /// The header phis that count towards the loop's exit. While one of them changes, the loop may end by
    /// itself.
    pub counters: Vec<Value>,
    /// Whether the exit also depends on the clock.
    pub reads_clock: bool,
    /// These two correspond to `GLOBAL` and `LOCK` in [`crate::waiting::reason`].
    pub is_global: bool,
    pub is_lock: bool,
}

impl Polling {
    /// With `is_unoptimised`, values pass through memory and cannot be followed.
    pub fn of(graph: &Graph, the_loop: Loop, is_unoptimised: bool) -> Option<Self> {
        let all = || graph.instructions_of(the_loop);
        let has_observation = all().any(reports_observation);
        if (has_observation && is_lock_free_retry(graph, the_loop))
            || (!has_observation && !rereads_one_place(graph, the_loop))
        {
            return None;
        }
        let dependences = Dependences::new(graph, the_loop);
        let in_registers = dependences.slice(false);
        let slice = if is_unoptimised { all().collect() } else { dependences.slice(true) };
        let is_direct = is_unoptimised || !has_observation || in_registers.iter().any(|&it| observes(it));
        if !is_direct && !slice.iter().any(|&it| observes(it)) {
            return None;
        }

        let reads: Vec<_> =
            all().filter(|&it| slice.contains(&it) && is_read(it) && it.is_used() && !is_clock(it)).collect();
        let counts = |phi: &Value| slice.contains(phi) && is_recurrence(graph, the_loop, *phi);
        Some(Self {
            the_loop,
            watched: watched_values(graph, the_loop, &reads, &slice, has_observation),
            is_direct,
            is_global: reads.iter().any(|&read| accessed_address(read).is_none_or(is_global)),
            counters: graph.phis(the_loop.header).filter(counts).collect(),
            reads_clock: slice.iter().any(|&it| is_clock(it)),
            is_lock: reads.iter().any(|&read| tries_to_change(read)),
            reads,
        })
    }
}

fn watched_values(
    graph: &Graph,
    the_loop: Loop,
    reads: &[Value],
    slice: &FxHashSet<Value>,
    has_observation: bool,
) -> Vec<Value> {
    let only_loads = |inner: &Loop| {
        graph.outer(*inner) == Some(the_loop)
            && graph.instructions_of(*inner).all(|it| {
                is_speculable(it)
                    || it.is_phi()
                    || it.is(Opcode::LLVMBr)
                    || (it.is(Opcode::LLVMLoad) && is_plain_access(it))
            })
    };
    let mut watched = reads.to_vec();
    for inner in graph.loops().into_iter().filter(|it| has_observation && only_loads(it)) {
        let mut exits =
            inner.blocks().flat_map(|block| &graph.successors[block]).filter(|&&to| !inner.contains(to));
        // With several exits, the choice among them would be a result too.
        if let (Some(&exit), None) = (exits.next(), exits.next()) {
            watched.retain(|&read| !graph.is_inside(read, inner));
            watched.extend(graph.phis(exit).filter(|phi| slice.contains(phi)));
        }
    }
    watched
}

/// Whether an instruction is a store or an atomic that another work-item may see.
pub fn is_shared_write(instruction: Value) -> bool {
    written_address(instruction).is_some_and(may_be_shared)
}

fn written_address(instruction: Value) -> Option<Value> {
    if instruction.is(Opcode::LLVMLoad) { None } else { accessed_address(instruction) }
}

pub fn may_be_shared(address: Value) -> bool {
    underlying_object(address).ty().address_space() != space::PRIVATE
}

/// Whether an instruction can see what another work-item has just written.
pub fn observes(instruction: Value) -> bool {
    let is_ordered_read = !is_plain_access(instruction) && !instruction.is(Opcode::LLVMStore);
    (accessed_address(instruction).is_some_and(may_be_shared) && is_ordered_read)
        || Call::of(instruction) == Some(Call::Update)
        || instruction.callee().is_some_and(|callee| callee.text_attribute(OBSERVES).is_some())
}

/// Whether an instruction observes, and may pass on what it has seen.
pub fn reports_observation(instruction: Value) -> bool {
    observes(instruction) && (instruction.is_used() || !written_arguments(instruction).is_empty())
}

/// The pointers that a call may write through.
fn written_arguments(call: Value) -> Vec<Value> {
    let Some(callee) = call.callee().filter(|callee| !callee.is_declaration()) else { return Vec::new() };
    let is_written = |&(n, argument): &(u32, Value)| {
        let has = |name| callee.has_attribute(AttributePlace::Parameter(n), name);
        argument.ty().is_pointer() && !has("readonly") && !has("readnone")
    };
    (0..).zip(call.arguments()).filter(is_written).map(|(_, argument)| argument).collect()
}

fn is_read(instruction: Value) -> bool {
    let is_access = accessed_address(instruction).is_some()
        || matches!(Call::of(instruction), Some(Call::Other | Call::Function));
    is_access && !instruction.ty().is_void()
}

/// Whether a call reads the clock. No other intrinsic gives different results for the same operands.
fn is_clock(instruction: Value) -> bool {
    Call::of(instruction) == Some(Call::Other) && instruction.callee().is_some_and(Value::is_declaration)
}

/// Whether an atomic may modify memory. One that adds or ors zero is only a way to read.
fn tries_to_change(read: Value) -> bool {
    match read.opcode() {
        Some(Opcode::LLVMAtomicCmpXchg) => true,
        Some(Opcode::LLVMAtomicRMW) => {
            read.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpXchg || !read.operand(1).is_zero()
        }
        _ => false,
    }
}

/// Whether the exits depend only on plain loads from memory that the loop does not store to, as in
/// `while (!flag) fence();`.
fn rereads_one_place(graph: &Graph, the_loop: Loop) -> bool {
    let mut unvisited: Vec<_> = graph.exit_conditions(the_loop).collect();
    let mut seen = FxHashSet::default();
    let mut roots = Vec::new();
    while let Some(value) = unvisited.pop() {
        if !graph.is_inside(value, the_loop) || !seen.insert(value) {
            continue;
        }
        if value.is_phi() {
            return false;
        }
        roots.extend(accessed_address(value).map(underlying_object));
        if Call::of(value) == Some(Call::Function) && Effect::of(value) == Effect::Reads {
            roots.extend(
                value.arguments().into_iter().filter(|it| it.ty().is_pointer()).map(underlying_object),
            );
        }
        unvisited.extend(value.operands());
    }
    let changes = |it: Value| {
        Call::of(it) == Some(Call::Barrier)
            || (Call::of(it) == Some(Call::Function) && Effect::of(it) == Effect::Writes)
            || (it.is(Opcode::LLVMStore) && roots.contains(&underlying_object(it.operand(1))))
    };
    !roots.is_empty()
        && roots.iter().all(|&root| may_be_shared(root))
        && !graph.instructions_of(the_loop).any(changes)
}

/// Whether a header phi is computed from itself through registers, as an induction variable is.
fn is_recurrence(graph: &Graph, the_loop: Loop, phi: Value) -> bool {
    let mut unvisited: Vec<_> = phi.operands().collect();
    let mut seen = FxHashSet::default();
    while let Some(value) = unvisited.pop() {
        if value == phi {
            return true;
        }
        if graph.is_inside(value, the_loop) && !is_read(value) && seen.insert(value) {
            unvisited.extend(value.operands());
        }
    }
    false
}

/// The control dependences within a loop, and its stores and atomics.
struct Dependences<'a> {
    graph: &'a Graph,
    the_loop: Loop,
    /// The conditions that decide whether an iteration is the last.
    exits: Vec<Value>,
    /// For each block, the conditions that decide whether it runs, or from which predecessor it is entered.
    conditions: FxHashMap<usize, Vec<Value>>,
    /// The writes, keyed by their underlying object.
    writes: FxHashMap<Value, Vec<Value>>,
}

impl<'a> Dependences<'a> {
    fn new(graph: &'a Graph, the_loop: Loop) -> Self {
        let mut this = Self {
            graph,
            the_loop,
            exits: Vec::new(),
            conditions: FxHashMap::default(),
            writes: FxHashMap::default(),
        };
        for block in the_loop.blocks() {
            if let Some(condition) = graph.condition(block) {
                this.follow_sides(block, condition);
            }
        }
        for write in graph.instructions_of(the_loop) {
            let of_call = if observes(write) { written_arguments(write) } else { Vec::new() };
            for address in written_address(write).into_iter().chain(of_call) {
                this.writes.entry(underlying_object(address)).or_default().push(write);
            }
        }
        this
    }

    /// Follows both sides of a branch to their join.
    fn follow_sides(&mut self, branch: usize, condition: Value) {
        let graph = self.graph;
        let forward = |block: usize| graph.successors[block].iter().copied().filter(move |&to| to > block);
        let mut sides: BTreeSet<_> = forward(branch).collect();
        while let Some(block) = sides.pop_first() {
            if !self.the_loop.contains(block) {
                self.exits.push(condition);
                return;
            }
            self.conditions.entry(block).or_default().push(condition);
            if !sides.is_empty() {
                sides.extend(forward(block));
            }
        }
    }

    /// The backward slice of the exit conditions, within the loop.
    fn slice(&self, through_memory: bool) -> FxHashSet<Value> {
        let mut slice = FxHashSet::default();
        let mut unvisited = self.exits.clone();
        while let Some(value) = unvisited.pop() {
            if !self.graph.is_inside(value, self.the_loop) || !slice.insert(value) {
                continue;
            }
            unvisited.extend(value.operands());
            if value.is_phi() || (through_memory && written_address(value).is_some()) {
                unvisited.extend(self.conditions.get(&self.graph.block_of(value)).into_iter().flatten());
            } else if through_memory && value.is(Opcode::LLVMLoad) && is_plain_access(value) {
                unvisited.extend(self.writes.get(&underlying_object(value.operand(0))).into_iter().flatten());
            }
        }
        slice
    }
}
