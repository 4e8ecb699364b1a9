//! Represents function pointers as numbers that are valid throughout a program.
//!
//! Each kernel has its own copy of the code that it reaches, so an address from one kernel would mean nothing
//! to another. An indirect call becomes a switch over the address-taken functions of its type. Those are then
//! inlined and vectorised like any others.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use keel_abi::program::{POINTER_PREFIX, kernel_number};
use keel_llvm::{Builder, Linkage, Module, Opcode, Type, Value};

use crate::kernel::{BODY_PREFIX, is_kernel};
use crate::{convention, space};

/// Keeps a pointer to each function that the module exports in a variable, where the driver finds it.
pub fn export_function_pointers(module: &Module) {
    let is_exported = |it: &Value| {
        let is_own = is_kernel(*it) || it.name().starts_with(BODY_PREFIX);
        !it.is_declaration() && !is_own && it.linkage() != Linkage::LLVMInternalLinkage
    };
    for function in module.functions().into_iter().filter(is_exported) {
        let variable = module.add_global(&pointer_name(function), function.ty(), space::GLOBAL);
        variable.set_initializer(function);
        variable.set_linkage(Linkage::LLVMWeakAnyLinkage);
    }
}

/// A function whose address is taken, with the number that stands for it.
struct Numbered {
    number: i64,
    function: Value,
}

fn pointer_name(function: Value) -> String {
    format!("{POINTER_PREFIX}{}", function.name())
}

/// The number that stands for a function. The host may pass an exported pointer to another module, where it
/// must not mean another function, so its number is a hash of its name.
fn number_of(module: &Module, function: Value, position: i64) -> i64 {
    if is_kernel(function) {
        return kernel_number(&function.name()) as i64;
    }
    let mut hasher = DefaultHasher::new();
    function.name().hash(&mut hasher);
    module.global(&pointer_name(function)).map_or(position, |_| (hasher.finish() >> 2 | 1 << 61) as i64)
}

/// Replaces function pointers by numbers. The module must be closed, and `llvm.trap` not yet lowered.
pub fn number_functions(module: &Module) -> Result<(), String> {
    let is_taken = |function: &Value| {
        let is_passed = |call: Value| call.arguments().contains(function);
        function.users().into_iter().any(|user| user.callee() != Some(*function) || is_passed(user))
    };
    let taken: Vec<Value> = module.functions().into_iter().filter(is_taken).collect();
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    let is_indirect =
        |it: &Value| it.is_call() && it.callee().is_none() && !it.called_value().is_inline_assembly();
    let indirect: Vec<Value> = instructions.filter(is_indirect).collect();
    if taken.is_empty() && indirect.is_empty() {
        return Ok(());
    }
    let taken: Vec<_> = (1..)
        .zip(taken)
        .map(|(position, it)| Numbered { number: number_of(module, it, position), function: it })
        .collect();
    for &Numbered { number, function } in &taken {
        let calls: Vec<_> =
            function.users().into_iter().filter(|user| user.callee() == Some(function)).collect();
        replace_by_number(function, number);
        calls.into_iter().for_each(|call| call.set_operand(call.operand_count() - 1, function));
    }
    let mut dispatchers: HashMap<Type, Value> = HashMap::new();
    for call in indirect {
        let ty = call.called_type();
        let dispatcher = *dispatchers.entry(ty).or_insert_with(|| add_dispatcher(module, ty, &taken));
        let b = Builder::before(call);
        let fixed = ty.parameters().len();
        let number = b.ptrtoint(call.called_value(), Type::i64());
        call.replace_uses_with(b.call(dispatcher, &[&call.arguments()[..fixed], &[number]].concat()));
        call.erase();
    }
    module.run_passes("globaldce", None)
}

/// Casts to other address spaces, as in a vtable, become numbers too, because PTX cannot cast a number.
fn replace_by_number(address: Value, number: i64) {
    let is_cast = |user: &Value| user.is_constant() && user.is(Opcode::LLVMAddrSpaceCast);
    address.users().into_iter().filter(is_cast).for_each(|cast| replace_by_number(cast, number));
    address.replace_uses_with(Value::address(address.ty(), number));
}

/// Adds a function that takes the arguments of `ty` and a number, and calls the function with that number. It
/// traps if there is none.
fn add_dispatcher(module: &Module, ty: Type, taken: &[Numbered]) -> Value {
    let result = ty.result();
    let parameters = [ty.parameters(), vec![Type::i64()]].concat();
    let dispatcher = module.add_function("a call through a pointer", Type::function(result, &parameters));
    dispatcher.internalize();
    dispatcher.set_calling_convention(convention::FUNCTION);
    let mut arguments = dispatcher.parameters();
    let number = arguments.pop().expect("it was added above");
    let b = Builder::at_end(dispatcher.append_block());
    let invalid = b.new_block();
    let choice = b.switch(number, invalid);
    for &Numbered { number, function } in
        taken.iter().filter(|it| it.function.value_type() == ty && !is_kernel(it.function))
    {
        b.move_to_end(b.new_block());
        choice.add_case(Value::i64(number), b.block());
        let call = b.call_with_attributes(function, &arguments);
        b.ret((!result.is_void()).then_some(call));
    }
    b.move_to_end(invalid);
    b.intrinsic("llvm.trap", &[], &[]);
    b.unreachable();
    dispatcher
}
