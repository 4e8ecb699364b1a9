//! Passes aggregates to and from device functions through generic pointers.
//!
//! For NVPTX, clang returns an aggregate as one value, which loses the bytes of a union that are padding in its
//! first member. It passes one as `byval`, which in the portable module would have to point to private memory.

use keel_ir::signatures::{copy_attributes, redeclare};
use keel_llvm::{AttributePlace, Builder, Module, Opcode, Type, Value};

/// Gives every function that returns an aggregate, and every call of one, an `sret` parameter instead.
pub fn return_aggregates_in_memory(module: &Module) {
    let is_aggregate = |ty: Type| ty.is_struct() || ty.is_array();
    let is_built_in =
        |callee: Value| callee.is_inline_assembly() || callee.is_function() && callee.is_intrinsic();
    for function in module.functions() {
        if is_aggregate(function.value_type().result()) && !is_built_in(function) {
            convert_function(module, function);
        }
    }
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    for call in instructions.filter(|it| it.is_call()).collect::<Vec<_>>() {
        if is_aggregate(call.ty()) && !is_built_in(call.called_value()) {
            convert_call(module, call);
        }
    }
}

fn with_result_pointer(ty: Type) -> Type {
    let parameters = [vec![Type::pointer(0)], ty.parameters()].concat();
    Type::function(Type::void(), &parameters).with_variadic(ty.is_variadic())
}

fn convert_function(module: &Module, old: Value) {
    let result = old.value_type().result();
    let function = redeclare(module, old, with_result_pointer(old.value_type()), 1);
    function.add_type_attribute(AttributePlace::Parameter(0), "sret", result);
    // The attribute of a `const` or `pure` function would forbid the store.
    function.remove_attribute(AttributePlace::Function, "memory");
    let parameters = function.parameters();
    for (before, &after) in old.parameters().into_iter().zip(&parameters[1..]) {
        before.replace_uses_with(after);
    }
    old.erase();

    let bytes = Value::i64(module.layout().size(result) as i64);
    let alignment = module.layout().alignment(result);
    for end in function.instructions().into_iter().filter(|it| it.is(Opcode::LLVMRet)).collect::<Vec<_>>() {
        let b = Builder::before(end);
        let value = end.operand(0);
        let is_loaded_last = value.is(Opcode::LLVMLoad) && value.next() == Some(end);
        if is_loaded_last {
            b.memcpy(parameters[0], value.operand(0), bytes, alignment.min(value.alignment()));
        } else {
            b.store(value, parameters[0], alignment);
        }
        b.ret(None);
        end.erase();
        if is_loaded_last && !value.is_used() {
            value.erase();
        }
    }
}

fn convert_call(module: &Module, old: Value) {
    let result = old.ty();
    let b = Builder::before(old);
    let stores = Stores::of(old);
    let alignment = module.layout().alignment(result);
    let temporary = b.variable(result, alignment);
    let arguments = [vec![temporary], old.arguments()].concat();
    let call = b.call_pointer(with_result_pointer(old.called_type()), old.called_value(), &arguments);
    call.set_calling_convention(old.calling_convention());
    copy_attributes(old, call, old.arguments().len() as u32, 1);
    call.add_type_attribute(AttributePlace::Parameter(0), "sret", result);
    call.remove_attribute(AttributePlace::Function, "memory");
    match stores {
        Some(Stores { destination, alignment: stated, instructions }) => {
            let bytes = Value::i64(module.layout().size(result) as i64);
            Builder::before(instructions[0]).memcpy(destination, temporary, bytes, alignment.min(stated));
            instructions.into_iter().for_each(Value::erase);
        }
        None => old.replace_uses_with(b.load(result, temporary, alignment)),
    }
    old.erase();
}

/// The instructions by which clang stores a call's result, whole or member by member.
struct Stores {
    destination: Value,
    alignment: u32,
    /// The stores come first.
    instructions: Vec<Value>,
}

impl Stores {
    fn of(call: Value) -> Option<Self> {
        let users = call.users();
        let only_store = |value: Value| match value.users()[..] {
            [store] if store.is(Opcode::LLVMStore) && !store.is_volatile() => Some(store),
            _ => None,
        };
        if let Some(store) = only_store(call) {
            let destination = store.operand(1);
            return Some(Self { destination, alignment: store.alignment(), instructions: vec![store] });
        }
        if !call.ty().is_struct() || users.len() as u64 != call.ty().count() {
            return None;
        }
        let mut first_member = None;
        let mut bases = Vec::new();
        let mut instructions = Vec::new();
        for &member in &users {
            let store = only_store(member).filter(|_| member.is(Opcode::LLVMExtractValue))?;
            let address = store.operand(1);
            if !address.is(Opcode::LLVMGetElementPtr)
                || !address.is_instruction()
                || address.indexed_type() != call.ty()
            {
                return None;
            }
            if member.member_path() == [0] {
                first_member = Some(store);
            }
            bases.push(address.operand(0));
            instructions.push(store);
        }
        let destination = *bases.first().filter(|&first| bases.iter().all(|base| base == first))?;
        instructions.extend(users);
        Some(Self { destination, alignment: first_member?.alignment(), instructions })
    }
}

/// Makes the chosen functions copy their `byval` parameters themselves.
pub fn copy_aggregate_parameters(module: &Module, is_chosen: impl Fn(Value) -> bool) {
    for function in module.functions() {
        for call in function.instructions().into_iter().filter(|it| it.is_call()) {
            for index in 0..call.arguments().len() as u32 {
                call.remove_attribute(AttributePlace::Parameter(index), "byval");
            }
        }
        if !is_chosen(function) {
            continue;
        }
        for (index, parameter) in (0..).zip(function.parameters()) {
            let place = AttributePlace::Parameter(index);
            let Some(ty) = function.type_attribute(place, "byval") else { continue };
            function.remove_attribute(place, "byval");
            function.remove_attribute(AttributePlace::Function, "memory");
            if !function.is_declaration() {
                let alignment = function.attribute(place, "align").unwrap_or(1) as u32;
                let b = after_variables(function);
                let copy = b.variable(ty, alignment);
                parameter.replace_uses_with(copy);
                b.memcpy(copy, parameter, Value::i64(module.layout().size(ty) as i64), alignment);
            }
        }
    }
}

/// A builder at the start of a function's code. Its instructions have no line, which a debugger would take for
/// the end of the prologue.
pub fn after_variables(function: Value) -> Builder {
    let start = function.entry_block().instructions().into_iter().find(|it| !it.is(Opcode::LLVMAlloca));
    let b = Builder::before(start.expect("a block has a terminator"));
    b.set_location(None);
    b
}
