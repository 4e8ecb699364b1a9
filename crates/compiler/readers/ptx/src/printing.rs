//! The system calls `vprintf` and `__assertfail`, whose pointers are integers in PTX.

use keel_abi::print::{LETTERS, MODIFIERS};
use keel_builtins::emit::{Assertion, Emitter};
use keel_builtins::{Named, emit::Sign, emit_named};
use keel_ir::space;
use keel_llvm::{Module, Opcode, Type, Value};

pub fn lower_calls(module: &Module) {
    let calls = |name| {
        let function = module.function(name).filter(|it| it.is_declaration());
        function.into_iter().flat_map(Value::users).filter(move |call| call.callee() == function)
    };
    let pointer = |e: &Emitter, address| e.inttoptr(address, Type::pointer(space::GENERIC));
    for call in calls("__assertfail") {
        let [expression, file, line, function, ..] = call.arguments()[..] else { continue };
        let e = Emitter::before(module, call);
        let [expression, file, function] = [expression, file, function].map(|it| pointer(&e, it));
        e.fail_assertion(Assertion { expression, file, line, function });
        call.erase();
    }
    for call in calls("vprintf") {
        let [format, buffer] = call.arguments()[..] else { continue };
        let Some(text) = initial_text(format) else {
            keel_ir::replace_by_error(call, "the format of vprintf must be a variable with an initial value");
            continue;
        };
        let e = Emitter::before(module, call);
        let (mut arguments, mut end) = (vec![pointer(&e, format)], 0u32);
        for ty in argument_types(&text) {
            let bytes = module.layout().size(ty) as u32;
            let start = end.next_multiple_of(bytes);
            arguments.push(e.load(ty, e.offset(pointer(&e, buffer), Value::i64(start.into())), bytes));
            end = start + bytes;
        }
        let printf = Named {
            name: "printf",
            sign: Sign::Signed,
            arguments: &arguments,
            result: Type::i32(),
            fast_math: 0,
        };
        emit_named(&e, printf).expect("the format is a pointer");
        if call.is_used() {
            call.replace_uses_with(Value::int(call.ty(), arguments.len() as i64 - 1));
        }
        call.erase();
    }
}

/// The bytes with which the variable at an address starts.
fn initial_text(address: Value) -> Option<Vec<u8>> {
    let is_cast =
        [Opcode::LLVMPtrToInt, Opcode::LLVMIntToPtr, Opcode::LLVMAddrSpaceCast].map(|it| address.is(it));
    if is_cast.contains(&true) {
        return initial_text(address.operand(0));
    }
    let bytes =
        Some(address).filter(|it| it.is_global_variable())?.initializer()?.constant_member(0)?.as_bytes()?;
    bytes.split(|&byte| byte == 0).next().map(Vec::from)
}

/// The types that a format takes, after C's promotions.
fn argument_types(format: &[u8]) -> Vec<Type> {
    let mut types = Vec::new();
    let mut bytes = format.iter().copied().peekable();
    while bytes.any(|byte| byte == b'%') {
        let mut is_long = false;
        while let Some(modifier) = bytes.next_if(|it| MODIFIERS.contains(it)) {
            is_long |= b"ljzt".contains(&modifier);
            types.extend((modifier == b'*').then(Type::i32));
        }
        types.extend(bytes.next().filter(|letter| LETTERS.contains(letter)).map(|letter| match letter {
            b's' | b'p' | b'n' => Type::pointer(space::GENERIC),
            _ if b"fFeEgGaA".contains(&letter) => Type::f64(),
            _ if is_long => Type::i64(),
            _ => Type::i32(),
        }));
    }
    types
}
