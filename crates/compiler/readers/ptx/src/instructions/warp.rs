//! Instructions among the threads of a warp.

use keel_builtins::emit::{Emitter, Sign};
use keel_ir::ops::{Collective, Combine, Masked, Op, ShuffleMode};
use keel_llvm::Value;

use crate::Result;
use crate::lowering::Lowering;
use crate::types::{PREDICATE, U32};

pub const ALL_LANES: i32 = -1;

/// The `i32` that another lane passes. The whole warp must make the call.
pub fn value_of_lane(e: &Emitter, value: Value, lane: Value) -> Value {
    e.op(
        Op::Masked(Masked::Shuffle(ShuffleMode::Index)),
        &[Value::i32(ALL_LANES), value, lane, Value::i32(32)],
    )
}

/// The operand at `index`. The forms without `.sync`, for old architectures, act among the active lanes.
fn take_members(l: &Lowering, index: usize) -> Result<Value> {
    if l.take("sync") { l.read_u32(index) } else { Ok(l.op(Op::SubGroup(Collective::ActiveMask), &[])) }
}

pub fn barrier(l: &Lowering) -> Result {
    l.take("warp");
    l.take_one_of("sync")?;
    l.op(Op::Masked(Masked::Barrier), &[l.read_u32(0)?]);
    Ok(())
}

pub fn active_mask(l: &Lowering) -> Result {
    l.write(l.op(Op::SubGroup(Collective::ActiveMask), &[]), l.take_type("b32")?)
}

pub fn shuffle(l: &Lowering) -> Result {
    let name = l.take_one_of("up down bfly idx")?;
    let ty = l.take_type("b32")?;
    let [value, operand, limits] = l.sources(ty)?;
    let members = take_members(l, 4)?;
    let five_bits = |it| l.and(it, Value::i32(31));
    let lane = l.lane();
    let operand = five_bits(operand);
    let segment_mask = five_bits(l.lshr(limits, Value::i32(8)));
    let in_segment = |position| l.bitselect(position, lane, segment_mask);
    let bound = in_segment(five_bits(limits));
    let is_within = |source| l.not(l.less(Sign::Signed, bound, source));
    let (mode, operand, is_valid) = match name {
        "up" => (ShuffleMode::Up, operand, l.not(l.less(Sign::Signed, l.sub(lane, operand), bound))),
        "down" => (ShuffleMode::Down, operand, is_within(l.add(lane, operand))),
        "bfly" => (ShuffleMode::Xor, operand, is_within(l.xor(lane, operand))),
        _ => (ShuffleMode::Index, in_segment(operand), is_within(in_segment(operand))),
    };
    let received = l.op(Op::Masked(Masked::Shuffle(mode)), &[members, value, operand, Value::i32(32)]);
    let [destination, predicate] = l.pair(0)?;
    l.assign(destination, l.select(is_valid, received, value), ty)?;
    l.assign(predicate, is_valid, PREDICATE)
}

pub fn vote(l: &Lowering) -> Result {
    let mode = l.take_one_of("all any uni ballot")?;
    let ty = l.take_type(if mode == "ballot" { "b32" } else { "pred" })?;
    let truth = l.read(1, PREDICATE)?;
    let members = take_members(l, 2)?;
    let ballot = |truth| l.op(Op::Masked(Masked::Ballot), &[members, truth]);
    let any = |truth| l.is_not_zero(ballot(truth));
    let result = match mode {
        "ballot" => ballot(truth),
        "any" => any(truth),
        "all" => l.not(any(l.not(truth))),
        _ => l.xor(any(truth), any(l.not(truth))),
    };
    l.write(result, ty)
}

pub fn match_values(l: &Lowering) -> Result {
    let needs_all = l.take_one_of("any all")? == "all";
    l.take_one_of("sync")?;
    let value = l.read(1, l.take_type("b32 b64")?)?;
    let members = l.read_u32(2)?;
    let alike = l.op(Op::Masked(Masked::Match), &[members, value]);
    if !needs_all {
        return l.write(alike, U32);
    }
    let are_equal = l.equal(alike, l.op(Op::Masked(Masked::Ballot), &[members, Value::bool(true)]));
    let [mask, predicate] = l.pair(0)?;
    l.assign(mask, l.select(are_equal, alike, Value::i32(0)), U32)?;
    l.assign(predicate, are_equal, PREDICATE)
}

pub fn reduce(l: &Lowering) -> Result {
    l.take_one_of("sync")?;
    let name = l.take_one_of("add min max and or xor")?;
    let ty = l.take_type(if matches!(name, "add" | "min" | "max") { "u32 s32" } else { "b32" })?;
    let how = match name {
        "add" => Combine::Add,
        "min" => ty.sign().choose(Combine::SMin, Combine::UMin),
        "max" => ty.sign().choose(Combine::SMax, Combine::UMax),
        "and" => Combine::And,
        "or" => Combine::Or,
        _ => Combine::Xor,
    };
    let [value, members] = l.sources(ty)?;
    l.write(l.op(Op::Masked(Masked::Reduce(how)), &[members, value]), ty)
}
