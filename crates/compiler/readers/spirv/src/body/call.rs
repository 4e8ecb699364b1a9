//! Calls, and hints that only pass a value on.

use keel_ir::convention;
use keel_llvm::{Type, Value};
use spirv::Op;

use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, invalid};

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    Ok(match s.op {
        Op::FunctionCall => {
            let callee = s.table.function(s.word(2)?)?;
            let arguments = arguments(s)?;
            let signature = callee.value_type();
            let fits = arguments.iter().map(|argument| argument.ty()).eq(signature.parameters());
            ensure!(fits, invalid!("its arguments do not have the types of the function's parameters"));
            outcome(s.e.call_with_attributes(callee, &arguments))
        }
        Op::FunctionPointerCallINTEL => {
            let result = s.table.shape(s.word(0)?)?;
            let arguments = s.values_from(3)?;
            ensure!(result.has_values() || result.ty.is_void(), invalid!("its result is a function"));
            let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
            let pointer = s.e.address_space_cast(s.pointer(2)?, Type::pointer(0));
            let call = s.e.call_pointer(Type::function(result.ty, &types), pointer, &arguments);
            call.set_calling_convention(convention::FUNCTION);
            outcome(call)
        }
        Op::CopyObject | Op::CopyLogical | Op::ExpectKHR => s.value(2)?.into(),
        Op::Undef => Value::undef(s.result()?).into(),
        Op::ArithmeticFenceEXT => {
            s.e.elementwise("llvm.arithmetic.fence", &[s.of_class(2, Class::Float)?]).into()
        }
        Op::AssumeTrueKHR => {
            s.e.intrinsic("llvm.assume", &[], &[s.of_type(0, Type::bool())?]);
            Translated::Statement
        }
        Op::LifetimeStart | Op::LifetimeStop | Op::UntypedPrefetchKHR | Op::SubgroupBlockPrefetchINTEL => {
            Translated::Statement
        }
        Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => {
            Translated::Statement
        }
        _ => Translated::Declined,
    })
}

/// DPC++ passes the function of an `invoke_simd` by its own ID, and not by a pointer's.
fn arguments(s: &SpirvInstruction) -> Result<Vec<Value>> {
    match s.word(3).and_then(|id| s.table.function(id)) {
        Ok(function) => Ok([vec![function], s.values_from(4)?].concat()),
        Err(_) => s.values_from(3),
    }
}

fn outcome(call: Value) -> Translated {
    if call.ty().is_void() { Translated::Statement } else { call.into() }
}
