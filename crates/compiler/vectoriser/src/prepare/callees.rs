//! Prepares the functions that remain calls. Each gets the [`Input`]s that it needs as further parameters, so that
//! their shapes follow the calls. One that may end the work-item also gets a flag in which to say so.

use std::collections::BTreeMap;

use keel_ir::ops::Op;
use keel_llvm::{AttributePlace, Block, Builder, IntPredicate, Module, Type, Value};

use super::bind::copy_struct;
use super::{CANONICAL_FLOW, MAKE_REDUCIBLE, polls};
use crate::analysis::polling::reports_observation;
use crate::input::Input;
use crate::instruction::{HAS_VECTOR_FORMS, OBSERVES};
use crate::kernel::Kernel;

const AFTER_INLINING: &str =
    "always-inline,globaldce,function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg)";

fn defined_functions(module: &Module) -> Vec<Value> {
    module.functions().into_iter().filter(|it| !it.is_declaration()).collect()
}

/// A work-item cannot be suspended in a call, so this inlines the functions that poll, if they are not recursive.
pub fn inline_where_polling(module: &Module, kernel: &Kernel) -> Result<(), String> {
    let entry = kernel.function(module);
    if defined_functions(module) == [entry] {
        return Ok(());
    }
    module.run_passes(&format!("cgscc(function-attrs),{MAKE_REDUCIBLE},{CANONICAL_FLOW}"), None)?;
    let graph = keel_ir::Graph::new(module);
    let callees = || defined_functions(module).into_iter().filter(|&it| it != entry);
    let observers = callees().filter(|it| it.instructions().into_iter().any(reports_observation));
    graph.reaching(observers).into_iter().for_each(|it| it.set_text_attribute(OBSERVES, ""));
    let mut inlined = graph.reaching(callees().filter(|&it| polls(it, kernel.is_debuggable)));
    inlined.retain(|&it| it != entry && !graph.is_recursive(it));
    for function in &inlined {
        function.add_attribute(AttributePlace::Function, "alwaysinline", 0);
    }
    if inlined.is_empty() { Ok(()) } else { module.run_passes(AFTER_INLINING, None) }
}

/// What a function is given after its own arguments.
#[derive(Default)]
struct Needs {
    /// The declarations of the inputs, by their names.
    inputs: BTreeMap<String, Value>,
    has_exit_flag: bool,
}

/// After this, only the kernel has [`Input`]s, and every [`Op::Exit`] is a return.
pub fn pass_inputs(module: &Module, kernel: Value) -> Result<(), String> {
    let graph = keel_ir::Graph::new(module);
    let mut callees: Vec<_> = defined_functions(module)
        .into_iter()
        .filter(|&it| it != kernel)
        .map(|it| (it, Needs::default()))
        .collect();
    for declaration in module
        .functions()
        .into_iter()
        .filter(|it| it.is_declaration() && !callees.is_empty())
        .collect::<Vec<_>>()
    {
        let Some(&call) = declaration.users().first() else { continue };
        let is_exit = Op::of(call) == Some(Op::Exit);
        if is_exit || Input::of(call).is_some() {
            let users = graph.reaching([declaration]);
            for (_, needs) in callees.iter_mut().filter(|(function, _)| users.contains(function)) {
                needs.has_exit_flag |= is_exit;
                needs.inputs.extend((!is_exit).then(|| (declaration.name(), declaration)));
            }
        }
    }
    for &(function, _) in &callees {
        if !graph.is_recursive(function) {
            function.set_text_attribute(HAS_VECTOR_FORMS, "");
        }
    }
    let extended: Vec<_> = callees.iter().map(|(function, needs)| extend(module, *function, needs)).collect();
    // The calls are given inputs of their own first, which in a callee are then replaced like all the others.
    for ((old, needs), &new) in callees.iter().zip(&extended) {
        old.users().into_iter().for_each(|call| redirect(call, new, needs));
    }
    replace_exits(kernel, None);
    for ((old, needs), new) in callees.into_iter().zip(extended) {
        let added = new.parameters().split_off(old.parameters().len());
        for call in new.instructions().into_iter().filter(|&it| Input::of(it).is_some()) {
            let position = needs.inputs.keys().position(|name| *name == call.called_value().name());
            call.replace_uses_with(added[position.expect("the function needs its inputs")]);
            call.erase();
        }
        replace_exits(new, added.last().copied().filter(|_| needs.has_exit_flag));
        let name = old.name();
        old.erase();
        new.set_name(&name);
    }
    if defined_functions(module) == [kernel] {
        Ok(())
    } else {
        module.run_passes("cgscc(function-attrs)", None)
    }
}

/// Moves a function's body into a new one with the further parameters.
fn extend(module: &Module, old: Value, needs: &Needs) -> Value {
    let ty = old.value_type();
    let added = needs
        .inputs
        .values()
        .map(|it| it.value_type().result())
        .chain(needs.has_exit_flag.then(|| Type::pointer(0)));
    let new = module.add_function(
        "",
        Type::function(ty.result(), &ty.parameters().into_iter().chain(added).collect::<Vec<_>>()),
    );
    new.internalize();
    for name in [HAS_VECTOR_FORMS, OBSERVES].into_iter().filter(|name| old.text_attribute(name).is_some()) {
        new.set_text_attribute(name, "");
    }
    // A vector form has no way to pass a structure by value.
    (0..old.parameters().len() as u32).for_each(|n| _ = copy_struct(module, old, n));
    old.move_subprogram_to(new);
    old.blocks().into_iter().for_each(|block| block.move_to(new));
    for (parameter, moved) in old.parameters().into_iter().zip(new.parameters()) {
        parameter.replace_uses_with(moved);
    }
    new
}

fn redirect(call: Value, callee: Value, needs: &Needs) {
    let b = Builder::before(call);
    let mut arguments = call.arguments();
    arguments.extend(needs.inputs.values().map(|&input| b.call(input, &[])));
    let flag = needs.has_exit_flag.then(|| b.variable(Type::i32(), 4));
    if let Some(flag) = flag {
        b.store(Value::i32(0), flag, 4);
        arguments.push(flag);
    }
    call.replace_uses_with(b.call(callee, &arguments));
    if let Some(flag) = flag {
        let has_ended = b.icmp(IntPredicate::LLVMIntNE, b.load(Type::i32(), flag, 4), Value::i32(0));
        let before = call.block();
        let ended = b.new_block();
        let rest = Block::split_before(call);
        before.terminator().expect("a split block ends in a jump").erase();
        b.move_to_end(before);
        b.branch(has_ended, ended, rest).set_weights([1, 1 << 20]);
        b.move_to_end(ended);
        Op::Exit.emit(&b, &[]);
        b.unreachable();
    }
    call.erase();
}

fn replace_exits(function: Value, flag: Option<Value>) {
    for call in function.instructions().into_iter().filter(|&it| Op::of(it) == Some(Op::Exit)) {
        let before = call.block();
        let b = Builder::before(call);
        // The code after the call becomes an unreachable block.
        Block::split_before(call);
        call.erase();
        before.terminator().expect("a split block ends in a jump").erase();
        b.move_to_end(before);
        if let Some(flag) = flag {
            b.store(Value::i32(1), flag, 4);
        }
        let result = function.value_type().result();
        b.ret((!result.is_void()).then(|| Value::zero(result)));
    }
}
