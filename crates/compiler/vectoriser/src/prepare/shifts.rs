//! Makes a group run a [`Leap`] in shifts of a few rounds, with a barrier after each.
//!
//! A step that ran all its rounds first would read a line or two here and there, at half the speed of reading on.

use keel_llvm::{Block, Builder, IntPredicate, Opcode, Type, Value};

use crate::analysis::divergence::{Divergence, Scope};
use crate::analysis::graph::Graph;
use crate::analysis::leaps::{Leap, increment_of, next_of, preheader_of, start_of};
use crate::analysis::plan::{Schedule, Structure};
use crate::analysis::shape::Shapes;
use crate::input::Input;
use crate::waiting::emit_advisory_barrier;

/// The processor follows so many streams well. Each round of a shift makes one in each array.
const STREAMS: i64 = 8;

fn rounds_of(leap: &Leap) -> i64 {
    (STREAMS / leap.arrays as i64).max(2)
}

/// Changes the first loop that suits, and says whether there was one. It leaves variables for `mem2reg`.
pub fn introduce(structure: &Structure) -> bool {
    let Structure { graph, regions, layout, schedule, .. } = structure;
    // Across a barrier, each work-item would need its own copy of a private array.
    let has_array = graph.instructions[0].iter().any(|it| it.is(Opcode::LLVMAlloca));
    if *schedule == Schedule::Independent || has_array || graph.loops().is_empty() {
        return false;
    }
    let group = &Divergence::new(graph, regions, *layout, Scope::Group).shapes;
    let is_long = |leap: &Leap| {
        let known = leap.limit.as_i64().zip(leap.increment.as_i64());
        known.is_none_or(|(limit, increment)| limit.checked_div(increment) > Some(2 * STREAMS))
    };
    let mut candidates = graph.loops().into_iter().filter_map(|it| Leap::of(graph, group, it));
    let Some(leap) = candidates.find(is_long) else { return false };
    rebuild(graph, group, &leap);
    true
}

/// The loop moves into the gate's block, and becomes:
///
/// ```text
/// for (shift = 0; ; shift++) {
///     if (is_running) { a shift's rounds, or in the last shift all that are left }
///     if (shift >= last) break;
///     barrier();
/// }
/// ```
fn rebuild(graph: &Graph, group: &Shapes, leap: &Leap) {
    let found = leap.found;
    let [gate, preheader, header, latch] =
        [leap.gate, preheader_of(graph, found), found.header, found.latch].map(|it| graph.blocks[it]);
    let back = u32::from(graph.successors[found.latch][0] != found.header);
    let exit = latch.successors()[1 - back as usize];
    let zero = Value::i64(0);
    let one = Value::i64(1);

    let b = Builder::before(gate.terminator().expect("a block has a terminator"));
    if gate != preheader {
        for instruction in graph.body(preheader_of(graph, found)) {
            b.insert(instruction.detach());
        }
    }
    let enters = graph.condition(leap.gate).map_or(Value::bool(true), |condition| {
        if gate.successors()[0] == preheader { condition } else { b.not(condition) }
    });
    let last = last_shift(&b, graph, group, leap);
    let is_running = b.variable(Type::bool(), 1);
    b.store(enters, is_running, 1);
    let phis: Vec<_> = graph.phis(found.header).map(|phi| Carried::new(&b, graph, leap, phi)).collect();

    // The old way into the loop now leads past it.
    preheader.set_successor(0, exit);
    let after = Block::split_before(gate.terminator().expect("a block has a terminator"));
    let [shift_start, resume, round_end, pause, leave, shift_end, wait] = [(); 7].map(|()| b.new_block());
    gate.set_successor(0, shift_start);

    b.move_to_end(shift_start);
    let shift = b.phi(Type::i64());
    let is_last = b.icmp(IntPredicate::LLVMIntUGE, shift, last);
    b.branch(b.load(Type::bool(), is_running, 1), resume, shift_end);

    b.move_to_end(resume);
    let done = b.mul(shift, Value::i64(rounds_of(leap)));
    let resumed: Vec<_> = phis.iter().map(|it| it.resume(&b, done)).collect();
    let rounds = b.select(is_last, Value::i64(-1), Value::i64(rounds_of(leap)));
    b.jump(header);

    let round = Builder::before(phis[0].phi).phi(Type::i64());
    latch.set_successor(back, round_end);
    b.move_to_end(round_end);
    let next_round = b.add(round, one);
    b.branch(b.icmp(IntPredicate::LLVMIntNE, next_round, rounds), header, pause);
    round.add_incoming(zero, resume);
    round.add_incoming(next_round, round_end);

    b.move_to_end(pause);
    phis.iter().for_each(|it| it.keep(&b));
    b.jump(shift_end);

    latch.set_successor(1 - back, leave);
    b.move_to_end(leave);
    phis.iter().for_each(|it| it.keep(&b));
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
    b.jump(shift_end);

    b.move_to_end(shift_end);
    b.branch(is_last, after, wait);
    b.move_to_end(wait);
    emit_advisory_barrier(&b);
    shift.add_incoming(zero, gate);
    shift.add_incoming(b.add(shift, one), wait);
    b.jump(shift_start);

    let rebuilt: Vec<_> = phis.iter().map(|it| Builder::before(it.phi).phi(it.phi.ty())).collect();
    for ((old, &new), resumed) in phis.iter().zip(&rebuilt).zip(resumed) {
        new.add_incoming(resumed, resume);
        new.add_incoming(old.next, round_end);
    }
    phis.iter().zip(rebuilt).for_each(|(old, new)| old.phi.replace_uses_with(new));
    phis.iter().for_each(|it| it.phi.erase());
}

/// A phi of the loop's header, which must get from one shift to the next.
struct Carried {
    phi: Value,
    start: Value,
    next: Value,
    /// With one it is computed again, which keeps its shape.
    increment: Option<Value>,
    variable: Option<Value>,
}

impl Carried {
    fn new(b: &Builder, graph: &Graph, leap: &Leap, phi: Value) -> Self {
        let start = start_of(graph, leap.found, phi);
        let next = next_of(graph, leap.found, phi);
        let increment = increment_of(graph, leap.found, phi);
        let variable = increment.is_none().then(|| b.variable(phi.ty(), 1));
        if let Some(variable) = variable {
            b.store(start, variable, 1);
        }
        Self { phi, start, next, increment, variable }
    }

    fn resume(&self, b: &Builder, rounds: Value) -> Value {
        match self.increment {
            Some(increment) => b.add(self.start, b.mul(b.resize(rounds, self.phi.ty(), false), increment)),
            None => b.load(self.phi.ty(), self.variable.expect("it has one or the other"), 1),
        }
    }

    fn keep(&self, b: &Builder) {
        if let Some(variable) = self.variable {
            b.store(self.next, variable, 1);
        }
    }
}

/// That of the group's first work-item, as far as its counter gets without wrapping.
///
/// A smaller number would be as right, since the last shift has no end. A greater one would keep the group at its
/// barriers long after the loop is over.
fn last_shift(b: &Builder, graph: &Graph, group: &Shapes, leap: &Leap) -> Value {
    use IntPredicate::*;
    let wide = |value, signed| b.resize(b.freeze(value), Type::i64(), signed);
    let start = in_first_item(b, start_of(graph, leap.found, leap.counter), group);
    let start = wide(start, leap.extends_sign.unwrap_or(leap.is_signed));
    let limit = wide(leap.limit, leap.is_signed);
    let increment = wide(leap.increment, true);
    let is_below = b.icmp(if leap.is_signed { LLVMIntSLT } else { LLVMIntULT }, start, limit);
    let mut advances = b.and(is_below, b.icmp(LLVMIntSGT, increment, Value::i64(0)));
    // Where it advances, these differences are exact as unsigned numbers.
    let mut room = b.sub(b.sub(limit, start), Value::i64(1));
    if let Some(signed) = leap.extends_sign {
        let greatest = u64::MAX >> (64 - leap.counter.ty().bits() + u32::from(signed));
        let in_type = b.sub(Value::i64(greatest as i64), start);
        room = b.select(b.icmp(LLVMIntULT, room, in_type), room, in_type);
    }
    if let Some(condition) = graph.condition(leap.gate) {
        let holds = b.freeze(in_first_item(b, condition, group));
        let enters_if_so = graph.successors[leap.gate][0] == preheader_of(graph, leap.found);
        advances = b.and(advances, if enters_if_so { holds } else { b.not(holds) });
    }
    let divide = |left, right| b.binary(Opcode::LLVMUDiv, left, right);
    let rounds = divide(room, b.select(advances, increment, Value::i64(1)));
    b.select(advances, divide(rounds, Value::i64(rounds_of(leap))), Value::i64(0))
}

fn in_first_item(b: &Builder, value: Value, group: &Shapes) -> Value {
    if group.of(value).is_uniform() {
        return value;
    }
    if let Some(Input::Coordinate(_)) = Input::of(value) {
        return Value::zero(value.ty());
    }
    let copy = value.clone_instruction();
    (0..).zip(value.operands()).for_each(|(n, it)| copy.set_operand(n, in_first_item(b, it, group)));
    b.insert(copy)
}
