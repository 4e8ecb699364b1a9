//! Calls, and hints that only pass a value on.

use keel_ir::convention;
use keel_llvm::{Type, Value};
use spirv::Op;

use super::step::{Class, Done, Step};
use crate::problem::{Result, damaged, ensure};

pub fn emit(s: &Step) -> Result<Done> {
    Ok(match s.op {
        Op::FunctionCall => {
            let callee = s.table.function(s.word(2)?)?;
            let arguments = s.values_from(3)?;
            let signature = callee.value_type();
            let fits = arguments.iter().map(|argument| argument.ty()).eq(signature.parameters());
            ensure!(fits, damaged!("its arguments do not have the types of the function's parameters"));
            outcome(s.e.call_with_attributes(callee, &arguments))
        }
        Op::FunctionPointerCallINTEL => {
            let result = s.table.shape(s.word(0)?)?;
            let arguments = s.values_from(3)?;
            ensure!(result.has_values() || result.ty.is_void(), damaged!("its result is a function"));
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
            Done::Statement
        }
        Op::LifetimeStart | Op::LifetimeStop | Op::UntypedPrefetchKHR | Op::SubgroupBlockPrefetchINTEL => {
            Done::Statement
        }
        Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => Done::Statement,
        _ => Done::Declined,
    })
}

fn outcome(call: Value) -> Done {
    if call.ty().is_void() { Done::Statement } else { call.into() }
}
