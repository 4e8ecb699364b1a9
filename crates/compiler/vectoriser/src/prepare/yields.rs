//! Instruments each polling loop, so that it finds out at run time whether it is waiting for another
//! work-item.
//!
//! Each iteration hashes the values that its exit condition reads. If the hash equals that of the previous
//! iteration, nothing has changed, and the work-item yields. Brent's cycle detection catches loops that poll
//! several addresses in turn.

use keel_ir::ops::{Collective, Op};
use keel_llvm::{Builder, IntPredicate, Opcode, Type, Value};

use crate::analysis::graph::{Graph, Loop};
use crate::analysis::objects::underlying_object;
use crate::analysis::polling::{Polling, is_shared_write};
use crate::analysis::writers::{is_written, is_written_after_collective};
use crate::instruction::{Call, accessed_address, is_plain_access};
use crate::kernel::Kernel;
use crate::waiting::{Yield, emit_release, reason};

/// After this many iterations a loop yields, whatever it has read.
const FAIR_ITERATIONS: i32 = 1 << 14;
/// Any odd number with well-mixed bits would do.
const HASH_FACTOR: i32 = 0x9E37_79B1_u32 as i32;

/// A polling loop, with the values that its instrumentation uses.
struct InstrumentedLoop<'a> {
    polling: &'a Polling,
    /// The variable that holds the current iteration's hash.
    hash: Value,
    /// An `i1` at the latch: whether the loop has made progress towards ending by itself.
    has_counted: Value,
    /// The [`reason`] bits that are set whenever this loop yields.
    fixed_reason: i32,
    /// `reason::OWN` if the kernel may write the polled memory, and otherwise zero.
    own: i32,
    /// Whether an enclosing loop hashes the same reads. That loop then decides whether they count as
    /// progress.
    is_covered: bool,
}

/// Instruments the polling loops, and returns whether there are any. `mem2reg` must run afterwards.
pub fn insert(function: Value, kernel: &Kernel) -> bool {
    let graph = Graph::new(function);
    let loops = graph.loops();
    let polling: Vec<_> =
        loops.iter().filter_map(|&the_loop| Polling::of(&graph, the_loop, kernel.is_debuggable)).collect();
    if polling.is_empty() {
        return false;
    }
    if kernel.is_warp_synchronous {
        mark_releases(&graph, &polling);
    }
    let instrumented: Vec<_> = polling.iter().map(|it| InstrumentedLoop::new(&graph, it, &polling)).collect();
    let waits_for_lanes = |it| match Call::of(it) {
        Some(Call::Collective(collective)) => collective != Collective::ActiveMask,
        _ => false,
    };
    let with_collectives: Vec<_> = loops
        .iter()
        .copied()
        .filter(|&the_loop| graph.instructions_of(the_loop).any(waits_for_lanes))
        .collect();

    for &the_loop in &loops {
        let own = instrumented.iter().find(|it| it.polling.the_loop == the_loop);
        let has_collective = with_collectives.contains(&the_loop);
        if has_collective {
            // Without a barrier, lanes that have finished polling would be an iteration ahead of those that
            // arrive later.
            Op::SubGroup(Collective::Barrier).emit(&in_preheader(&graph, the_loop), &[]);
        }
        // Without a barrier on the back edge, lanes would start the next iteration's collectives while one of
        // them still polls.
        let reconverges = has_collective
            && polling.iter().any(|it| it.the_loop != the_loop && the_loop.contains(it.the_loop.header));
        if !reconverges && own.is_none() {
            continue;
        }
        let b = on_back_edge(&graph, the_loop);
        if reconverges {
            Op::SubGroup(Collective::Barrier).emit(&b, &[]);
        }
        if let Some(own) = own {
            own.end_iteration(&b, &graph);
        }
    }
    true
}

impl<'a> InstrumentedLoop<'a> {
    fn new(graph: &Graph, polling: &'a Polling, all: &[Polling]) -> Self {
        let bit = |is_set: bool, bit: i32| if is_set { bit } else { 0 };
        let covers = |outer: &Polling| {
            outer.the_loop != polling.the_loop
                && outer.the_loop.contains(polling.the_loop.header)
                && polling.reads.iter().all(|read| outer.reads.contains(read))
        };
        let is_held_long = polling.is_lock && is_written_after_collective(graph, polling);
        Self {
            polling,
            hash: hash_reads(graph, polling),
            has_counted: has_counted(graph, polling),
            fixed_reason: reason::YIELDED
                | bit(polling.is_global, reason::GLOBAL)
                | bit(is_held_long, reason::HELD_ACROSS_COLLECTIVE),
            own: bit(is_written(graph, polling), reason::OWN),
            is_covered: all.iter().any(covers),
        }
    }

    fn end_iteration(&self, b: &Builder, graph: &Graph) {
        let zero = Value::i32(0);
        // This creates a loop-carried variable, updates it, and returns its old and new values.
        let update = |next: &dyn Fn(Value) -> Value| {
            let variable = b.variable(Type::i32(), 4);
            in_preheader(graph, self.polling.the_loop).store(zero, variable, 4);
            let old = b.load(Type::i32(), variable, 4);
            let new = next(old);
            b.store(new, variable, 4);
            (old, new)
        };
        let equal = |first, second| b.icmp(IntPredicate::LLVMIntEQ, first, second);
        let hash = b.load(Type::i32(), self.hash, 4);

        let mut when_changed = zero;
        if self.polling.is_direct {
            let (done, begun) = update(&|done| b.add(done, Value::i32(1)));
            let is_power_of_two = equal(b.and(done, begun), zero);
            let (checkpoint, _) = update(&|checkpoint| b.select(is_power_of_two, hash, checkpoint));
            let (_, own) = update(&|own| b.select(equal(checkpoint, hash), Value::i32(self.own), own));
            let is_long = b.icmp(IntPredicate::LLVMIntUGE, done, Value::i32(FAIR_ITERATIONS));
            when_changed = b.select(is_long, b.or(own, Value::i32(self.fixed_reason | reason::BUSY)), zero);
        }
        let waiting = self.fixed_reason | self.own | if self.polling.is_lock { reason::LOCK } else { 0 };
        let when_unchanged =
            b.select(self.has_counted, Value::i32(waiting | reason::BUSY), Value::i32(waiting));
        let (previous, _) = update(&|_| hash);
        let reason = b.select(equal(hash, previous), when_unchanged, when_changed);
        Yield { reason, is_global: self.polling.is_global, is_covered: self.is_covered }.emit(b);
    }
}

/// Emits the hashing of each read, and returns the variable that holds the hash.
fn hash_reads(graph: &Graph, polling: &Polling) -> Value {
    let header = &graph.instructions[polling.the_loop.header];
    let b = Builder::before(header[graph.phis(polling.the_loop.header).count()]);
    let hash = b.variable(Type::i32(), 4);
    b.store(Value::i32(1), hash, 4);
    for &read in &polling.watched {
        let mut later = std::iter::successors(read.next(), |it| it.next());
        b.move_before(later.find(|it| !it.is_phi()).expect("a read ends no block"));
        let value = if read.is(Opcode::LLVMAtomicCmpXchg) { b.extract_value(read, 0) } else { read };
        let address = accessed_address(read).filter(|&it| graph.is_inside(it, polling.the_loop));
        let words = [value].into_iter().chain(address).flat_map(|it| words_of(&b, it));
        // The old hash comes last, so that only one multiplication has to wait for it.
        let mix = |hash, word| b.mul(b.xor(hash, word), Value::i32(HASH_FACTOR));
        let digest = words.reduce(|digest, word| b.xor(b.mul(digest, Value::i32(HASH_FACTOR)), word));
        b.store(mix(b.load(Type::i32(), hash, 4), digest.expect("a read has a value")), hash, 4);
    }
    hash
}

fn has_counted(graph: &Graph, polling: &Polling) -> Value {
    let latch = graph.blocks[polling.the_loop.latch];
    let b = &Builder::before(latch.terminator().expect("a block has a terminator"));
    let mut differs = Value::bool(polling.reads_clock);
    for &phi in &polling.counters {
        let carried = phi.incoming().into_iter().find(|&(_, from)| from == latch);
        let (next, _) = carried.expect("a header's phi has a value from the latch");
        for (old, new) in words_of(b, phi).into_iter().zip(words_of(b, next)) {
            differs = b.or(differs, b.icmp(IntPredicate::LLVMIntNE, old, new));
        }
    }
    differs
}

fn words_of(b: &Builder, value: Value) -> Vec<Value> {
    let ty = value.ty();
    if !ty.is_scalar() {
        let member = |n: u32| {
            if ty.is_vector() {
                b.extract_element(value, Value::i32(n as i32))
            } else {
                b.extract_value(value, n)
            }
        };
        return (0..ty.count() as u32).flat_map(|n| words_of(b, member(n))).collect();
    }
    let integer = Type::int(ty.bits());
    let bits = b.freeze(if ty.is_pointer() { b.ptrtoint(value, integer) } else { b.bitcast(value, integer) });
    let word = |shift: u32| b.resize(b.lshr(bits, Value::int(integer, shift.into())), Type::i32(), false);
    (0..ty.bits()).step_by(32).map(word).collect()
}

/// Marks each write that may release a lock. A lane that holds a lock must run ahead of those that wait for
/// it. It stops at these marks, so that the sub-group reconverges as early as possible.
fn mark_releases(graph: &Graph, polling: &[Polling]) {
    let root = |access: Value| accessed_address(access).map(underlying_object);
    let polled: Vec<_> = polling.iter().flat_map(|it| &it.reads).filter_map(|&read| root(read)).collect();
    let first = polling[0].the_loop;
    let outermost = std::iter::successors(Some(first), |&inner| graph.outer(inner)).last().unwrap_or(first);
    for block in outermost.header..graph.len() {
        let enclosing = polling.iter().find(|it| Some(it.the_loop) == graph.loop_of[block]);
        for &write in graph.body(block).iter().filter(|&&it| is_shared_write(it)) {
            let may_release = !is_plain_access(write) || root(write).is_some_and(|it| polled.contains(&it));
            if may_release && !enclosing.is_some_and(|it| it.reads.contains(&write)) {
                emit_release(&Builder::before(write.next().expect("a write ends no block")));
            }
        }
    }
}

fn in_preheader(graph: &Graph, the_loop: Loop) -> Builder {
    Builder::before(
        graph.blocks[graph.parent[the_loop.header]].terminator().expect("a block has a terminator"),
    )
}

/// Adds a new latch to a loop, and returns a builder in it.
fn on_back_edge(graph: &Graph, the_loop: Loop) -> Builder {
    let header = graph.blocks[the_loop.header];
    let latch = graph.blocks[the_loop.latch];
    let b = Builder::at_end(header.function().append_block());
    for (n, _) in (0..).zip(latch.successors()).filter(|&(_, successor)| successor == header) {
        latch.set_successor(n, b.block());
    }
    header.rename_predecessor(latch, b.block());
    b.set_location(latch.terminator().and_then(Value::location));
    Builder::before(b.jump(header))
}
