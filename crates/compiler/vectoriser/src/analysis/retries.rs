//! Proves that a compare-and-swap loop is a lock-free retry, and so waits for no other work-item.
//!
//! The proof needs three facts. Every iteration but the last runs the exchange, on one address. Another
//! iteration follows only if the exchange has failed. And the expected value is the one last read from that
//! address. So the exchange fails only if another work-item has changed the value, and never because the
//! value has stayed the same.

use keel_llvm::{FloatPredicate, IntPredicate, Opcode, Value, sys};

use super::graph::{Graph, Loop};
use crate::input::Input;
use crate::instruction::is_speculable;

/// The loop continues if `condition` has the value `truth`.
struct LoopTest {
    condition: Value,
    truth: bool,
}

pub fn is_lock_free_retry(graph: &Graph, the_loop: Loop) -> bool {
    // These blocks dominate the latch, so the tests at their ends hold on the back edge.
    let dominators = std::iter::successors(Some(the_loop.latch), |&block| {
        (block > the_loop.header).then(|| graph.parent[block])
    });
    let staying: Vec<_> = dominators.filter_map(|block| staying_test(graph, the_loop, block)).collect();
    graph.instructions_of(the_loop).filter(|it| it.is(Opcode::LLVMAtomicCmpXchg)).any(|exchange| {
        graph.loop_of[graph.block_of(exchange)] == Some(the_loop)
            && !graph.is_inside(exchange.operand(0), the_loop)
            && expects_latest_value(graph, the_loop, exchange)
            && staying
                .iter()
                .any(|&LoopTest { condition, truth }| implies_failure(exchange, condition, truth))
    })
}

/// A retry loop that does nothing but apply a function to the value at an address, atomically.
pub struct Update {
    pub exchange: Value,
    /// The phi or the load that holds the latest value.
    pub current: Value,
}

impl Update {
    pub fn of(graph: &Graph, the_loop: Loop) -> Option<Self> {
        if the_loop.header != the_loop.latch || !is_lock_free_retry(graph, the_loop) {
            return None;
        }
        let mut effects =
            graph.instructions_of(the_loop).filter(|&it| !is_speculable(it) && !it.is(Opcode::LLVMBr));
        let [current, exchange] = [effects.next()?, effects.next()?];
        let is_alone = effects.next().is_none() && exchange.is(Opcode::LLVMAtomicCmpXchg);
        let mut test = without_casts(graph.condition(the_loop.latch)?);
        while test.is(Opcode::LLVMXor) {
            test = without_casts(test.operand(0));
        }
        // With a second condition, the loop could end without an exchange.
        let is_compound = [Opcode::LLVMAnd, Opcode::LLVMOr, Opcode::LLVMSelect].iter().any(|&it| test.is(it));
        let reads_input = graph.instructions_of(the_loop).any(|it| Input::of(it).is_some());
        // A comparison of numbers repeats after a NaN was exchanged, and ends at a zero of the other sign.
        let as_bits = sys::LLVMFastMathNoNaNs | sys::LLVMFastMathNoSignedZeros;
        let compares_bits = !test.is(Opcode::LLVMFCmp) || test.fast_math() & as_bits == as_bits;
        (is_alone
            && compares_bits
            && !is_compound
            && !reads_input
            && without_casts(exchange.operand(1)) == current)
            .then_some(Self { exchange, current })
    }
}

/// The condition on which a block exits the loop, and the value with which it stays in the loop.
fn staying_test(graph: &Graph, the_loop: Loop, block: usize) -> Option<LoopTest> {
    let condition = graph.condition(block)?;
    let [if_true, if_false] = [0, 1].map(|side| the_loop.contains(graph.successors[block][side]));
    (if_true != if_false).then_some(LoopTest { condition, truth: if_true })
}

fn expects_latest_value(graph: &Graph, the_loop: Loop, exchange: Value) -> bool {
    let mut expected = without_casts(exchange.operand(1));
    if expected.is_phi() && graph.block_of(expected) == the_loop.header {
        let carried = expected.incoming().into_iter().find(|&(_, from)| from == graph.blocks[the_loop.latch]);
        expected = without_casts(carried.expect("a header's phi has a value from the latch").0);
    }
    let is_load = expected.is(Opcode::LLVMLoad) && expected.operand(0) == exchange.operand(0);
    graph.is_inside(expected, the_loop) && (is_load || is_field(expected, exchange, 0))
}

/// Whether `condition` having the value `truth` implies that the exchange has failed.
fn implies_failure(exchange: Value, condition: Value, truth: bool) -> bool {
    let condition = without_casts(condition);
    let operand = |n: u32| condition.operand(n);
    let either = |a, b| implies_failure(exchange, a, truth) || implies_failure(exchange, b, truth);
    let compares_old = || {
        let sides = [0, 1].map(|n| without_casts(operand(n)));
        sides.contains(&without_casts(exchange.operand(1)))
            && sides.iter().any(|&it| is_field(it, exchange, 0))
    };
    match condition.opcode() {
        Some(Opcode::LLVMICmp) if compares_old() => {
            condition.int_predicate() == if truth { IntPredicate::LLVMIntNE } else { IntPredicate::LLVMIntEQ }
        }
        Some(Opcode::LLVMFCmp) if compares_old() => {
            condition.float_predicate()
                == if truth { FloatPredicate::LLVMRealUNE } else { FloatPredicate::LLVMRealOEQ }
        }
        Some(Opcode::LLVMXor) if operand(1) == Value::bool(true) => {
            implies_failure(exchange, operand(0), !truth)
        }
        Some(Opcode::LLVMAnd) if truth => either(operand(0), operand(1)),
        Some(Opcode::LLVMOr) if !truth => either(operand(0), operand(1)),
        Some(Opcode::LLVMSelect) if truth && operand(2) == Value::bool(false) => {
            either(operand(0), operand(1))
        }
        Some(Opcode::LLVMSelect) if !truth && operand(1) == Value::bool(true) => {
            either(operand(0), operand(2))
        }
        _ => !truth && is_field(condition, exchange, 1),
    }
}

/// Field 0 is the value that the exchange found, and field 1 says that it succeeded.
fn is_field(value: Value, exchange: Value, field: u32) -> bool {
    value.is(Opcode::LLVMExtractValue) && value.operand(0) == exchange && value.member_path() == [field]
}

pub fn without_casts(value: Value) -> Value {
    if value.is(Opcode::LLVMBitCast) || value.is(Opcode::LLVMFreeze) {
        without_casts(value.operand(0))
    } else {
        value
    }
}
