//! `invoke_simd`: a sub-group calls an explicit SIMD function once, with its work-items' values as the elements of vectors.

use keel_builtins::emit::Emitter;
use keel_ir::ops::{Collective, Op};
use keel_llvm::{Module, Type, Value};

use super::barriers;
use crate::error::{Result, ensure, unsupported};

const MOST_LANES: u64 = 64;

pub fn is_named(name: &str) -> bool {
    name.starts_with("_Z33__regcall3____builtin_invoke_simd")
}

/// The explicit SIMD functions must have been lowered.
pub fn lower(module: &Module, function: Value) -> Result {
    let invokes = |it: &Value| it.callee().is_some_and(|it| it.is_declaration() && is_named(&it.name()));
    function.instructions().into_iter().filter(invokes).try_for_each(|call| lower_call(module, call))
}

fn lower_call(module: &Module, call: Value) -> Result {
    let operands = call.arguments();
    let Some((&callee, operands)) = operands.split_first().filter(|(first, _)| first.is_function()) else {
        return Err(unsupported!(
            "an invoke_simd whose function is not known, or whose result is a structure"
        ));
    };
    let (parameters, result) = (callee.value_type().parameters(), callee.value_type().result());
    let fits = parameters.len() == operands.len()
        && parameters.iter().zip(operands).all(|(&whole, own)| holds(whole, own.ty()))
        && (result.is_void() || result.is_vector() || result.is_int() || result.is_float())
        && holds(result, call.ty());
    ensure!(fits, unsupported!("an invoke_simd with arguments or a result that are no numbers"));
    ensure!(
        !barriers::is_reached_from(module, callee),
        unsupported!("a barrier in the function of an invoke_simd")
    );

    let e = &Emitter::before(module, call);
    let arguments: Vec<_> =
        parameters.iter().zip(operands).map(|(&whole, &own)| collected(e, whole, own)).collect();
    let caller = e.first_active_lane();
    let slot = (!result.is_void()).then(|| e.variable(result, 8));
    if let Some(slot) = slot {
        e.store(Value::zero(result), slot, 8);
    }
    // The function sees what any work-item has stored, and they see what it stores.
    e.op(Op::SubGroup(Collective::Barrier), &[]);
    e.when(e.equal(e.lane(), caller), |e| {
        let value = e.call_with_attributes(callee, &arguments);
        if let Some(slot) = slot {
            e.store(value, slot, 8);
        }
    });
    e.op(Op::SubGroup(Collective::Barrier), &[]);
    if let Some(slot) = slot {
        call.replace_uses_with(distributed(e, e.load(result, slot, 8), caller, call.ty()));
    }
    call.erase();
    Ok(())
}

/// Whether a value of the function's type is a work-item's uniform value, or has one element for each work-item.
fn holds(whole: Type, own: Type) -> bool {
    if !whole.is_vector() {
        return whole == own;
    }
    let element = whole.element();
    let is_number = element.is_int() && element != Type::bool() || element.is_float();
    whole.count() <= MOST_LANES && is_number && (element == own || element.is_int() && own == Type::bool())
}

fn collected(e: &Emitter, whole: Type, own: Value) -> Value {
    if !whole.is_vector() {
        return own;
    }
    let own = if own.ty() == Type::bool() { e.zext(own, whole.element()) } else { own };
    (0..whole.count() as i32)
        .map(Value::i32)
        .fold(Value::zero(whole), |vector, lane| e.insert_element(vector, e.value_of_lane(own, lane), lane))
}

fn distributed(e: &Emitter, whole: Value, caller: Value, own: Type) -> Value {
    let widened = if whole.ty() == Type::bool() { e.zext(whole, Type::i8()) } else { whole };
    let elements: Vec<_> = e.elements(widened).into_iter().map(|it| e.value_of_lane(it, caller)).collect();
    let value = (1..).zip(&elements[1..]).fold(elements[0], |chosen, (lane, &element)| {
        e.select(e.equal(e.lane(), Value::i32(lane)), element, chosen)
    });
    if own == Type::bool() { e.is_not_zero(value) } else { value }
}
