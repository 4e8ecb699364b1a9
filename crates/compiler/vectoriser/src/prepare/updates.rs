//! Turns compare-and-swap loops that only apply a function to a value into calls of [`UPDATE`].

use keel_llvm::{AttributePlace, Builder, Module, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use crate::analysis::graph::{Graph, Loop};
use crate::analysis::retries::{Update, without_casts};
use crate::instruction::{UPDATE, is_speculable};

/// Returns whether there were any. Their loops then end in the first iteration.
pub fn outline(module: &Module, function: Value) -> bool {
    let graph = Graph::new(function);
    let updates: Vec<_> =
        graph.loops().into_iter().filter_map(|it| Some((it, Update::of(&graph, it)?))).collect();
    for (the_loop, update) in &updates {
        replace(module, &graph, *the_loop, update);
    }
    !updates.is_empty()
}

fn replace(module: &Module, graph: &Graph, the_loop: Loop, &Update { exchange, current }: &Update) {
    let body = graph.body(the_loop.header);
    let computations: Vec<_> =
        body.iter().copied().take_while(|&it| it != exchange).filter(|&it| is_speculable(it)).collect();
    let mut invariants = Vec::new();
    for operand in computations.iter().flat_map(|it| it.operands()).chain([exchange.operand(2)]) {
        if !operand.is_constant() && !graph.is_inside(operand, the_loop) && !invariants.contains(&operand) {
            invariants.push(operand);
        }
    }
    let ty = exchange.operand(1).ty();
    let types: Vec<_> = [ty].into_iter().chain(invariants.iter().map(|it| it.ty())).collect();
    let step = module.add_function("spmd.step", Type::function(ty, &types));
    step.internalize();
    step.add_attribute(AttributePlace::Function, "alwaysinline", 0);
    let b = Builder::at_end(step.append_block());
    let parameters = step.parameters();
    let mut copies: FxHashMap<_, _> =
        invariants.iter().copied().zip(parameters[1..].iter().copied()).collect();
    copies.insert(current, b.bitcast(parameters[0], current.ty()));
    for instruction in computations {
        let copy = instruction.clone_instruction();
        (0..)
            .zip(instruction.operands())
            .for_each(|(n, it)| copy.set_operand(n, copies.get(&it).copied().unwrap_or(it)));
        copy.set_location(None);
        copies.insert(instruction, b.insert(copy));
    }
    b.ret(Some(copies.get(&exchange.operand(2)).copied().unwrap_or(exchange.operand(2))));

    let b = Builder::before(body[0]);
    b.set_location(exchange.location());
    let arguments = [vec![step, exchange.operand(0)], invariants].concat();
    let types: Vec<_> = arguments.iter().map(|it| it.ty()).collect();
    let old = b.call(b.declare(&format!("{UPDATE}{}", step.name()), ty, &types).0, &arguments);
    current.replace_uses_with(b.bitcast(old, current.ty()));
    exchange.replace_uses_with(b.insert_value(
        b.insert_value(Value::poison(exchange.ty()), old, 0),
        Value::bool(true),
        1,
    ));
    let guesses = if current.is_phi() { current.incoming() } else { Vec::new() };
    let address = exchange.operand(0);
    for (guess, _) in guesses {
        // The update reads the address itself, so a volatile load that only fed it can go as dead code.
        let load = without_casts(guess);
        let is_only_guess = [load, guess].iter().all(|it| it.users().len() == 1);
        if load.is(Opcode::LLVMLoad) && load.operand(0) == address && is_only_guess {
            load.set_volatile(false);
        }
    }
    exchange.erase();
    current.erase();
    let branch = *graph.instructions[the_loop.latch].last().expect("a block has a terminator");
    branch.set_operand(0, Value::bool(graph.successors[the_loop.latch][0] != the_loop.header));
}
