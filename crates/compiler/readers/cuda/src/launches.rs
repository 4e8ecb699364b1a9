//! `<<<...>>>` in a kernel.
//!
//! For HIP, clang calls `cudaLaunchDevice` with the configuration alone, and if that returns zero it calls the kernel
//! like a function. Here the two become one call, whose last arguments are the kernel's, laid out as in a launch.

use keel_llvm::{AttributePlace, Builder, Module, Opcode, Type, Value};

pub fn join_calls(module: &Module) {
    let Some(launch) = module.function("cudaLaunchDevice") else { return };
    for configuration in launch.users().into_iter().filter(|it| it.is_call() && it.operand(0).is_zero()) {
        if let Some(call) = kernel_call(configuration) {
            join(module, configuration, call);
        }
    }
}

/// It is the last instruction before the two paths meet again.
fn kernel_call(configuration: Value) -> Option<Value> {
    let [end, mut last] = configuration.block().successors()[..] else { return None };
    // The arguments are expressions, so they have no loop, and each path through them leads to the call.
    for _ in end.function().blocks() {
        match last.successors().first() {
            Some(&next) if next != end => last = next,
            _ => break,
        }
    }
    last.instructions().into_iter().rev().nth(1).filter(|it| it.is(Opcode::LLVMCall))
}

fn join(module: &Module, configuration: Value, call: Value) {
    let layout = module.layout();
    let b = Builder::before(call);
    let mut end = 0u64;
    let mut places = Vec::new();
    for (index, argument) in (0..).zip(call.arguments()) {
        let place = AttributePlace::Parameter(index);
        let copied = call.type_attribute(place, "byval");
        let ty = copied.unwrap_or(argument.ty());
        let stated_alignment = copied.and(call.attribute(place, "align")).unwrap_or(1);
        let offset = end.next_multiple_of(stated_alignment.max(layout.alignment(ty).into()));
        end = offset + layout.size(ty);
        places.push((argument, offset, copied));
    }
    let block = b.variable(Type::i8().array(end), 16);
    for (argument, offset, copied) in places {
        let place = b.offset(block, Value::i64(offset as i64));
        match copied {
            Some(ty) => b.memcpy(place, argument, Value::i64(layout.size(ty) as i64), 1),
            None if argument.ty() == Type::bool() => b.store(b.zext(argument, Type::i8()), place, 1),
            None => b.store(argument, place, 1),
        };
    }
    configuration.replace_uses_with(Value::zero(configuration.ty()));
    b.insert(configuration.detach());
    configuration.set_operand(0, call.called_value());
    configuration.set_operand(6, block);
    configuration.set_operand(7, Value::i64(end as i64));
    call.erase();
}
