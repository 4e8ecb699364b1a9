//! Strip-mines a [`GridStrideLoop`]: each work-item runs a strip of a few iterations, and then the work-group
//! synchronises at a barrier.
//!
//! Otherwise one SIMD group would run all its iterations before the next starts. It would read one or two
//! cache lines at a time from scattered addresses, at half the speed of sequential reads.

use keel_llvm::{Block, Builder, IntPredicate, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use crate::analysis::graph::Graph;
use crate::analysis::grid_stride::GridStrideLoop;
use crate::analysis::induction::{increment_of, next_of, preheader_of, start_of};
use crate::analysis::shape::Shapes;
use crate::input::Input;
use crate::waiting::emit_advisory_barrier;

/// Moves the loop into its guard block, in this form:
///
/// ```text
/// for (strip = 0; ; strip++) {
///     if (is_running) { one strip's iterations, or in the last strip all that remain }
///     if (strip >= last) break;
///     barrier();
/// }
/// ```
///
/// A strip has `length` iterations. `mem2reg` must run afterwards.
pub fn strip_mine(graph: &Graph, group: &Shapes, grid_loop: &GridStrideLoop, length: i64) {
    let the_loop = grid_loop.the_loop;
    let [guard, preheader, header, latch] =
        [grid_loop.guard, preheader_of(graph, the_loop), the_loop.header, the_loop.latch]
            .map(|it| graph.blocks[it]);
    let back = u32::from(graph.successors[the_loop.latch][0] != the_loop.header);
    let exit = latch.successors()[1 - back as usize];
    let zero = Value::i64(0);
    let one = Value::i64(1);

    let b = Builder::before(guard.terminator().expect("a block has a terminator"));
    if guard != preheader {
        for instruction in graph.body(preheader_of(graph, the_loop)) {
            b.insert(instruction.detach());
        }
    }
    let enters = graph.condition(grid_loop.guard).map_or(Value::bool(true), |condition| {
        if guard.successors()[0] == preheader { condition } else { b.not(condition) }
    });
    let last = last_strip(&b, graph, group, grid_loop, length);
    let is_running = b.variable(Type::bool(), 1);
    b.store(enters, is_running, 1);
    let phis: Vec<_> =
        graph.phis(the_loop.header).map(|phi| LoopCarried::new(&b, graph, grid_loop, phi)).collect();

    // The old edge into the loop now bypasses it.
    preheader.set_successor(0, exit);
    let after = Block::split_before(guard.terminator().expect("a block has a terminator"));
    let [strip_start, resume, iteration_end, pause, leave, strip_end, wait] = [(); 7].map(|()| b.new_block());
    guard.set_successor(0, strip_start);

    b.move_to_end(strip_start);
    let strip = b.phi(Type::i64());
    let is_last = b.icmp(IntPredicate::LLVMIntUGE, strip, last);
    b.branch(b.load(Type::bool(), is_running, 1), resume, strip_end);

    b.move_to_end(resume);
    let done = b.mul(strip, Value::i64(length));
    let resumed: Vec<_> = phis.iter().map(|it| it.resume(&b, done)).collect();
    let iterations = b.select(is_last, Value::i64(-1), Value::i64(length));
    b.jump(header);

    let iteration = Builder::before(phis[0].phi).phi(Type::i64());
    latch.set_successor(back, iteration_end);
    b.move_to_end(iteration_end);
    let next_iteration = b.add(iteration, one);
    b.branch(b.icmp(IntPredicate::LLVMIntNE, next_iteration, iterations), header, pause);
    iteration.add_incoming(zero, resume);
    iteration.add_incoming(next_iteration, iteration_end);

    b.move_to_end(pause);
    phis.iter().for_each(|it| it.save(&b));
    b.jump(strip_end);

    latch.set_successor(1 - back, leave);
    b.move_to_end(leave);
    phis.iter().for_each(|it| it.save(&b));
    b.store(Value::bool(false), is_running, 1);
    for result in exit.phis() {
        let value = result.operand(0);
        let shared = phis.iter().find_map(|it| if it.next == value { it.variable } else { None });
        let variable = shared.unwrap_or_else(|| b.variable(value.ty(), 1));
        b.store(value, variable, 1);
        let reader =
            Builder::before(exit.instructions().into_iter().find(|it| !it.is_phi()).expect("it ends"));
        result.replace_uses_with(reader.load(value.ty(), variable, 1));
        result.erase();
    }
    b.jump(strip_end);

    b.move_to_end(strip_end);
    b.branch(is_last, after, wait);
    b.move_to_end(wait);
    emit_advisory_barrier(&b);
    strip.add_incoming(zero, guard);
    strip.add_incoming(b.add(strip, one), wait);
    b.jump(strip_start);

    let rebuilt: Vec<_> = phis.iter().map(|it| Builder::before(it.phi).phi(it.phi.ty())).collect();
    for ((old, &new), resumed) in phis.iter().zip(&rebuilt).zip(resumed) {
        new.add_incoming(resumed, resume);
        new.add_incoming(old.next, iteration_end);
    }
    phis.iter().zip(rebuilt).for_each(|(old, new)| old.phi.replace_uses_with(new));
    phis.iter().for_each(|it| it.phi.erase());
}

/// A loop-carried value, which must be passed from one strip to the next.
struct LoopCarried {
    phi: Value,
    start: Value,
    next: Value,
    /// The step of an induction variable. Such a value is rematerialised in each strip, which preserves its
    /// shape.
    increment: Option<Value>,
    variable: Option<Value>,
}

impl LoopCarried {
    fn new(b: &Builder, graph: &Graph, grid_loop: &GridStrideLoop, phi: Value) -> Self {
        let start = start_of(graph, grid_loop.the_loop, phi);
        let next = next_of(graph, grid_loop.the_loop, phi);
        let increment = increment_of(graph, grid_loop.the_loop, phi);
        let variable = increment.is_none().then(|| b.variable(phi.ty(), 1));
        if let Some(variable) = variable {
            b.store(start, variable, 1);
        }
        Self { phi, start, next, increment, variable }
    }

    fn resume(&self, b: &Builder, iterations: Value) -> Value {
        match self.increment {
            Some(increment) => {
                b.add(self.start, b.mul(b.resize(iterations, self.phi.ty(), false), increment))
            }
            None => b.load(self.phi.ty(), self.variable.expect("it has one or the other"), 1),
        }
    }

    fn save(&self, b: &Builder) {
        if let Some(variable) = self.variable {
            b.store(self.next, variable, 1);
        }
    }
}

/// Computes the index of the last strip from the trip count of the work-group's first work-item, counting
/// only as far as its induction variable gets without wrapping.
///
/// A smaller index would also be correct, because the last strip runs all remaining iterations. A larger one
/// would keep the work-group at its barriers long after the loop has ended.
fn last_strip(b: &Builder, graph: &Graph, group: &Shapes, grid_loop: &GridStrideLoop, length: i64) -> Value {
    use IntPredicate::*;
    let copies = &mut FxHashMap::default();
    let wide = |value, signed| b.resize(b.freeze(value), Type::i64(), signed);
    let start = in_first_item(b, start_of(graph, grid_loop.the_loop, grid_loop.induction), group, copies);
    let start = wide(start, grid_loop.extends_sign.unwrap_or(grid_loop.is_signed));
    let limit = wide(grid_loop.limit, grid_loop.is_signed);
    let increment = wide(grid_loop.increment, true);
    let is_below = b.icmp(if grid_loop.is_signed { LLVMIntSLT } else { LLVMIntULT }, start, limit);
    let mut advances = b.and(is_below, b.icmp(LLVMIntSGT, increment, Value::i64(0)));
    // If the loop advances, these differences are exact as unsigned numbers.
    let mut room = b.sub(b.sub(limit, start), Value::i64(1));
    if let Some(signed) = grid_loop.extends_sign {
        let greatest = u64::MAX >> (64 - grid_loop.induction.ty().bits() + u32::from(signed));
        let in_type = b.sub(Value::i64(greatest as i64), start);
        room = b.select(b.icmp(LLVMIntULT, room, in_type), room, in_type);
    }
    if let Some(condition) = graph.condition(grid_loop.guard) {
        let holds = b.freeze(in_first_item(b, condition, group, copies));
        let enters_if_so = graph.successors[grid_loop.guard][0] == preheader_of(graph, grid_loop.the_loop);
        advances = b.and(advances, if enters_if_so { holds } else { b.not(holds) });
    }
    let divide = |left, right| b.binary(Opcode::LLVMUDiv, left, right);
    let iterations = divide(room, b.select(advances, increment, Value::i64(1)));
    b.select(advances, divide(iterations, Value::i64(length)), Value::i64(0))
}

fn in_first_item(b: &Builder, value: Value, group: &Shapes, copies: &mut FxHashMap<Value, Value>) -> Value {
    if group.of(value).is_uniform() {
        return value;
    }
    if let Some(Input::Coordinate(_)) = Input::of(value) {
        return Value::zero(value.ty());
    }
    if let Some(&copy) = copies.get(&value) {
        return copy;
    }
    let copy = value.clone_instruction();
    (0..).zip(value.operands()).for_each(|(n, it)| copy.set_operand(n, in_first_item(b, it, group, copies)));
    copies.insert(value, b.insert(copy));
    copy
}
