//! Calls, by the convention of [`crate::calling`].

use keel_ir::{convention, space};
use keel_llvm::{Opcode, Type, Value};

use crate::Result;
use crate::calling::{function_type, returned_type};
use crate::lowering::Lowering;
use crate::syntax::Operand;
use crate::types::{Kind, PtxType, U64};

/// The variable that holds an argument or a result, unless that is a register or a constant.
fn variable_of(l: &Lowering, operand: &Operand) -> Option<Value> {
    l.variable_named(operand).filter(|it| it.is(Opcode::LLVMAlloca))
}

fn type_of(l: &Lowering, operand: &Operand) -> Result<Type> {
    match (variable_of(l, operand), operand) {
        (Some(variable), _) => Ok(variable.allocated_type()),
        (_, Operand::Name(name)) => Ok(Type::int(l.register(name)?.bits())),
        _ => Ok(Type::i32()),
    }
}

fn argument(l: &Lowering, operand: &Operand, ty: Type) -> Result<Value> {
    match variable_of(l, operand).map(|it| (it, it.allocated_type())) {
        Some((variable, own)) if own.is_array() && ty.is_pointer() => Ok(variable),
        Some((variable, own)) if own.is_int() && ty.is_int() => {
            Ok(l.resize(l.load(own, variable, 1), ty, false))
        }
        None if ty.is_int() => l.value_of(operand, PtxType::scalar(Kind::Bits, ty.bits())),
        _ => Err(format!("'{operand}' does not have its parameter's type")),
    }
}

fn assign(l: &Lowering, operand: &Operand, value: Value) -> Result {
    match variable_of(l, operand) {
        Some(variable) => _ = l.store(l.resize(value, variable.allocated_type(), false), variable, 1),
        None => l.assign(operand, value, PtxType::scalar(Kind::Bits, value.ty().bits()))?,
    }
    Ok(())
}

pub fn call(l: &Lowering) -> Result {
    l.environment.function.ok_or("an asm statement cannot call a function")?;
    l.take("uni");
    let list = |index| match l.operand(index) {
        Ok(Operand::List(operands)) => Some(&operands[..]),
        _ => None,
    };
    let position = usize::from(list(0).is_some());
    let (results, callee) = (list(0).unwrap_or_default(), l.operand(position)?);
    let given = list(position + 1).unwrap_or_default();
    // A prototype or a list of targets may follow.
    l.used_operands_up_to(l.operand_count());

    let types = |operands: &[Operand]| operands.iter().map(|it| type_of(l, it)).collect::<Result<Vec<_>>>();
    let result_types = types(results)?;
    let (target, ty) = match l.variable_named(callee).filter(|it| it.is_function()) {
        Some(function) => (function, function.value_type()),
        None => (
            l.inttoptr(l.value_of(callee, U64)?, Type::pointer(space::PRIVATE)),
            function_type(&result_types, &types(given)?),
        ),
    };
    let is_returned = returned_type(&result_types).is_some();
    let in_memory = if is_returned { &[] } else { results };
    let parameters = ty.parameters();
    let (pointers, parameters) = parameters.split_at(in_memory.len().min(parameters.len()));
    let has_results = pointers.len() == in_memory.len() && pointers.iter().all(|it| it.is_pointer());
    if parameters.len() != given.len() || !has_results || is_returned && ty.result().is_void() {
        return Err(format!("the arguments or the results do not match the declaration of '{callee}'"));
    }

    let place =
        |(operand, &ty): (&Operand, &Type)| variable_of(l, operand).unwrap_or_else(|| l.variable(ty, 8));
    let places: Vec<_> = in_memory.iter().zip(&result_types).map(place).collect();
    let mut arguments = places.clone();
    for (operand, &ty) in given.iter().zip(parameters) {
        arguments.push(argument(l, operand, ty)?);
    }
    let call = l.call_pointer(ty, target, &arguments);
    call.set_calling_convention(convention::FUNCTION);
    for (operand, place) in in_memory.iter().zip(places).filter(|it| variable_of(l, it.0).is_none()) {
        assign(l, operand, l.load(place.allocated_type(), place, 1))?;
    }
    if is_returned { assign(l, &results[0], call) } else { Ok(()) }
}
