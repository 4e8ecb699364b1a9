//! Zero-initialised local memory, which SPIR-V can ask for. DPC++ does so for `work_group_static`.

use keel_builtins::emit::Emitter;
use keel_ir::kernel::kernels;
use keel_ir::ops::Range;
use keel_ir::{Graph, space};
use keel_llvm::{Module, Opcode, Type, Value};

/// Makes each kernel's work-items clear those variables together, before their own code.
pub fn clear_at_start(module: &Module) {
    let is_cleared = |symbol: &Value| {
        let is_local = symbol.is_global_variable() && symbol.ty().address_space() == space::LOCAL;
        is_local && symbol.initializer().is_some_and(Value::is_zero)
    };
    let variables: Vec<_> = module.globals().into_iter().filter(is_cleared).collect();
    if variables.is_empty() {
        return;
    }
    let graph = Graph::new(module);
    for kernel in kernels(module) {
        let reached: Vec<_> = graph.reached_from([kernel]).into_iter().filter(is_cleared).collect();
        if reached.is_empty() {
            continue;
        }
        let start = kernel.instructions().into_iter().find(|it| !it.is(Opcode::LLVMAlloca));
        let e = Emitter::before(module, start.expect("a block has a terminator"));
        reached
            .into_iter()
            .for_each(|variable| clear(&e, variable, module.layout().size(variable.value_type())));
        e.barrier();
    }
    variables.into_iter().for_each(|variable| variable.set_initializer(Value::undef(variable.value_type())));
}

fn clear(e: &Emitter, variable: Value, bytes: u64) {
    let word_bytes = if bytes.is_multiple_of(4) { 4 } else { 1 };
    let word = Type::int(8 * word_bytes);
    variable.set_alignment(variable.alignment().max(word_bytes));
    let [x, y, z] = e.ranges(Range::LocalSize);
    let words = Value::i64((bytes / u64::from(word_bytes)) as i64);
    e.count(e.local_linear_id(), words, e.mul(e.mul(x, y), z), |e, index| {
        e.store(Value::zero(word), e.gep(word, variable, &[index]), word_bytes);
    });
}
