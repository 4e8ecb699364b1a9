//! Changes to the types of functions and of their calls.

use keel_llvm::{AttributePlace, Builder, Module, Type, Value};

/// A function with this attribute came from PTX, where every scalar is an integer of at least 32 bits.
pub const UNTYPED: &str = "keel-untyped";

/// Moves a function's name, code and uses to a new one, whose first `added` parameters are new. The caller must
/// replace the uses of the old parameters, and erase the old function.
pub fn redeclare(module: &Module, old: Value, ty: Type, added: u32) -> Value {
    let name = old.name();
    old.set_name("");
    let function = module.add_function(&name, ty);
    function.copy_linkage_from(old);
    function.set_calling_convention(old.calling_convention());
    copy_attributes(
        old,
        function,
        (old.parameters().len() as u32).min(ty.parameters().len() as u32 - added),
        added,
    );
    old.move_subprogram_to(function);
    for block in old.blocks() {
        block.move_to(function);
    }
    old.replace_uses_with(function);
    function
}

pub fn copy_attributes(from: Value, to: Value, parameter_count: u32, added: u32) {
    from.copy_attributes(AttributePlace::Function, to, AttributePlace::Function);
    for index in 0..parameter_count {
        from.copy_attributes(AttributePlace::Parameter(index), to, AttributePlace::Parameter(index + added));
    }
}

/// Converts the arguments and the results of calls between PTX and C++, in a module that has been linked.
pub fn adapt_untyped_calls(module: &Module) {
    let is_untyped = |function: Value| function.text_attribute(UNTYPED).is_some();
    for call in module.functions().into_iter().flat_map(Value::instructions).filter(|it| it.is_call()) {
        let callee = call.called_value();
        if !callee.is_function() || is_untyped(callee) == is_untyped(call.block().function()) {
            continue;
        }
        let [given, wanted] = [call.called_type(), callee.value_type()];
        let types = |ty: Type| [ty.parameters(), vec![ty.result()]].concat();
        let width = |ty: Type| ty.is_scalar().then(|| integer_for(ty).bits().max(32));
        let fits =
            |(one, other): (Type, Type)| one == other || width(one).is_some() && width(one) == width(other);
        if given == wanted
            || types(given).len() != types(wanted).len()
            || !types(given).into_iter().zip(types(wanted)).all(fits)
        {
            continue;
        }
        let b = Builder::before(call);
        let arguments: Vec<_> = call
            .arguments()
            .into_iter()
            .zip(wanted.parameters())
            .map(|(it, ty)| convert(&b, it, ty, false))
            .collect();
        let adapted = b.call_with_attributes(callee, &arguments);
        if call.is_used() {
            let is_signed = callee.has_attribute(AttributePlace::Result, "signext");
            call.replace_uses_with(convert(&b, adapted, call.ty(), is_signed));
        }
        call.erase();
    }
}

fn integer_for(ty: Type) -> Type {
    Type::int(if ty.is_pointer() { 64 } else { ty.bits() })
}

fn convert(b: &Builder, value: Value, to: Type, is_signed: bool) -> Value {
    let from = value.ty();
    if from == to {
        return value;
    }
    if from.is_pointer() && to.is_pointer() {
        return b.address_space_cast(value, to);
    }
    let bits =
        if from.is_pointer() { b.ptrtoint(value, Type::i64()) } else { b.bitcast(value, integer_for(from)) };
    let bits = b.resize(bits, integer_for(to), is_signed);
    if to.is_pointer() { b.inttoptr(bits, to) } else { b.bitcast(bits, to) }
}
