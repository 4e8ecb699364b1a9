//! Recursive functions that do not poll remain calls, which are made for one lane at a time. They read their
//! [`Input`]s from a context that the kernel fills: one word that says whether the work-item has exited, then
//! one word for each input.

use keel_ir::ops::Op;
use keel_llvm::{AttributePlace, Block, Builder, IntPredicate, Module, Type, Value};

use crate::input::Input;

/// Passes the context to every callee, and turns every [`Op::Exit`] into a return.
pub fn pass_context(module: &Module, kernel: Value) {
    let callees: Vec<_> =
        module.functions().into_iter().filter(|&it| it != kernel && !it.is_declaration()).collect();
    replace_exits(kernel, None);
    let can_exit =
        module.functions().iter().any(|it| Op::parse(&it.name()) == Some(Op::Exit) && it.is_used());
    if callees.is_empty() {
        return;
    }

    let widened: Vec<_> = callees.iter().map(|&callee| with_context(module, callee)).collect();
    let mut inputs: Vec<(Input, Type)> = Vec::new();
    let word = |b: &Builder, context, n: usize| b.gep(Type::i64(), context, &[Value::i64(n as i64)]);
    for &function in &widened {
        let context = function.parameters()[0];
        replace_exits(function, Some(context));
        for call in function.instructions() {
            let Some(input) = Input::of(call).map(|input| (input, call.ty())) else { continue };
            let position = inputs.iter().position(|&known| known == input).unwrap_or(inputs.len());
            if position == inputs.len() {
                inputs.push(input);
            }
            let b = Builder::before(call);
            call.replace_uses_with(b.load(call.ty(), word(&b, context, position + 1), 8));
            call.erase();
        }
    }
    let b = Builder::before(kernel.entry_block().first_instruction().expect("a block is not empty"));
    let own_context = b.variable(Type::i64().array(inputs.len() as u64 + 1), 8);
    b.store(Value::i64(0), own_context, 8);
    for (n, &(input, ty)) in inputs.iter().enumerate() {
        b.store(input.emit(&b, ty), word(&b, own_context, n + 1), 8);
    }

    for (&old, &new) in callees.iter().zip(&widened) {
        for call in old.users() {
            let caller = call.block().function();
            redirect(
                call,
                new,
                if caller == kernel { own_context } else { caller.parameters()[0] },
                can_exit,
            );
        }
        let name = old.name();
        old.erase();
        new.set_name(&name);
    }
}

/// Moves a function's body into a new one whose first parameter is the context.
fn with_context(module: &Module, old: Value) -> Value {
    let ty = old.value_type();
    let new = module
        .add_function("", Type::function(ty.result(), &[vec![Type::pointer(0)], ty.parameters()].concat()));
    new.internalize();
    old.move_subprogram_to(new);
    old.blocks().into_iter().for_each(|block| block.move_to(new));
    for ((n, parameter), moved) in (0..).zip(old.parameters()).zip(&new.parameters()[1..]) {
        parameter.replace_uses_with(*moved);
        copy_parameter_attributes(old, new, n);
    }
    new
}

fn copy_parameter_attributes(old: Value, new: Value, n: u32) {
    old.copy_attributes(AttributePlace::Parameter(n), new, AttributePlace::Parameter(n + 1));
}

fn redirect(call: Value, callee: Value, context: Value, can_exit: bool) {
    let b = Builder::before(call);
    let arguments = call.arguments();
    let new = b.call(callee, &[&[context], arguments.as_slice()].concat());
    (0..arguments.len() as u32).for_each(|n| copy_parameter_attributes(call, new, n));
    call.replace_uses_with(new);
    if can_exit {
        let has_ended = b.icmp(IntPredicate::LLVMIntNE, b.load(Type::i64(), context, 8), Value::i64(0));
        let before = call.block();
        let ended = b.new_block();
        let rest = Block::split_before(call);
        before.terminator().expect("a split block ends in a jump").erase();
        b.move_to_end(before);
        b.branch(has_ended, ended, rest);
        b.move_to_end(ended);
        return_nothing(&b);
    }
    call.erase();
}

fn replace_exits(function: Value, context: Option<Value>) {
    for call in
        function.instructions().into_iter().filter(|&it| Op::of(it) == Some(Op::Exit)).collect::<Vec<_>>()
    {
        let before = call.block();
        let b = Builder::before(call);
        // The code after the call becomes an unreachable block.
        Block::split_before(call);
        call.erase();
        before.terminator().expect("a split block ends in a jump").erase();
        b.move_to_end(before);
        if let Some(context) = context {
            b.store(Value::i64(1), context, 8);
        }
        return_nothing(&b);
    }
}

fn return_nothing(b: &Builder) {
    let result = b.block().function().value_type().result();
    b.ret((!result.is_void()).then(|| Value::zero(result)));
}
