//! Helpers that emit loops and conditional branches.

use keel_llvm::{Builder, IntPredicate, Value};

/// Emits a loop that runs `body` for each number in `0..end`. `end` must be above zero.
pub fn counted_loop(b: &Builder, end: Value, body: impl FnOnce(Value)) {
    counted_loop_while(b, end, |counter| {
        body(counter);
        Value::bool(true)
    });
}

/// Like [`counted_loop`], but the loop also ends once `body` gives false.
pub fn counted_loop_while(b: &Builder, end: Value, body: impl FnOnce(Value) -> Value) {
    let ty = end.ty();
    if end.as_u64() == Some(1) {
        body(Value::zero(ty));
        return;
    }
    let before = b.block();
    let loop_body = b.new_block();
    let after = b.new_block();
    b.jump(loop_body);
    b.move_to_end(loop_body);
    let counter = b.phi(ty);
    let continues = body(counter);
    let next = b.add(counter, Value::int(ty, 1)).set_wrap_flags(true, true);
    counter.add_incoming(Value::zero(ty), before);
    counter.add_incoming(next, b.block());
    b.branch(b.and(b.icmp(IntPredicate::LLVMIntULT, next, end), continues), loop_body, after);
    b.move_to_end(after);
}

pub fn if_then(b: &Builder, condition: Value, body: impl FnOnce()) {
    let taken = b.new_block();
    let after = b.new_block();
    b.branch(condition, taken, after);
    b.move_to_end(taken);
    body();
    b.jump(after);
    b.move_to_end(after);
}

/// Marks one side of a branch as likely, so that the other does not disturb code layout or register
/// allocation.
pub fn expect(branch: Value, truth: bool) {
    branch.set_weights(if truth { [64, 1] } else { [1, 64] });
}

/// Emits `arm(true)` for the likely case that `condition` holds, and `arm(false)` for the other. Both must
/// give the same types.
pub fn if_likely(b: &Builder, condition: Value, arm: impl FnMut(bool) -> Vec<Value>) -> Vec<Value> {
    if_else(b, condition, Some(true), arm)
}

pub fn if_else(
    b: &Builder,
    condition: Value,
    expected: Option<bool>,
    mut arm: impl FnMut(bool) -> Vec<Value>,
) -> Vec<Value> {
    if let Some(truth) = condition.as_u64() {
        return arm(truth != 0);
    }
    let yes = b.new_block();
    let no = b.new_block();
    let after = b.new_block();
    let branch = b.branch(condition, yes, no);
    if let Some(truth) = expected {
        expect(branch, truth);
    }
    let [(yes_values, yes_end), (no_values, no_end)] = [(true, yes), (false, no)].map(|(truth, block)| {
        b.move_to_end(block);
        let values = arm(truth);
        (values, b.jump(after).block())
    });
    b.move_to_end(after);
    let merge = |(yes_value, no_value): (Value, Value)| {
        let phi = b.phi(yes_value.ty());
        phi.add_incoming(yes_value, yes_end);
        phi.add_incoming(no_value, no_end);
        phi
    };
    yes_values.into_iter().zip(no_values).map(merge).collect()
}

/// Ends the current block with a jump to a new one, and returns the jump, before which code can be inserted
/// later.
pub fn insertion_point(b: &Builder) -> Value {
    let next = b.new_block();
    let jump = b.jump(next);
    b.move_to_end(next);
    jump
}

/// Whether an `i32` has any of these bits.
pub fn has_bits(b: &Builder, value: Value, bits: i32) -> Value {
    b.icmp(IntPredicate::LLVMIntNE, b.and(value, Value::i32(bits)), Value::i32(0))
}
