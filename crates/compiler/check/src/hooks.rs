//! Calls of the driver's [`Hooks`]. They are declarations until the vectoriser has run.

use std::mem::offset_of;

use keel_abi::check::Hooks;
use keel_ir::ops::{Op, Query, Resource};
use keel_ir::space;
use keel_llvm::{AttributePlace, Builder, Module, Type, Value};

const FIND: &str = "check.find";
const REPORT_VIOLATION: &str = "check.report_violation";
const RECORD_ACCESS: &str = "check.record_access";
/// LLVM's encoding of `memory(inaccessiblemem: readwrite)`.
const OWN_MEMORY: u64 = 3 << 2;

fn checker(b: &Builder) -> Value {
    Op::Resource(Resource::Checker).emit(b, &[])
}

fn call(b: &Builder, name: &str, result: Type, numbers: &[Value], attributes: &[(&str, u64)]) -> Value {
    let arguments: Vec<_> = [checker(b)].into_iter().chain(numbers.iter().map(|&it| b.freeze(it))).collect();
    let (function, _) = b.declare(name, result, &arguments.iter().map(|it| it.ty()).collect::<Vec<_>>());
    for &(name, number) in attributes.iter().chain(&[("nounwind", 0), ("willreturn", 0)]) {
        function.add_attribute(AttributePlace::Function, name, number);
    }
    b.call(function, &arguments)
}

/// Loads a field that does not change while the kernel runs.
pub fn read_fixed(b: &Builder, base: Value, offset: usize, ty: Type) -> Value {
    let load = b.load(ty, b.offset(base, Value::i64(offset as i64)), 8);
    load.set_metadata("invariant.load", Some(Value::node(&[])));
    load
}

pub fn item(b: &Builder) -> Value {
    b.zext(Op::Query(Query::LocalLinearId).emit(b, &[]), Type::i64())
}

pub fn arrivals(b: &Builder) -> Value {
    read_fixed(b, checker(b), offset_of!(Hooks, arrivals), Type::pointer(space::GLOBAL))
}

pub fn find(b: &Builder, root: u64, address: Value) -> Value {
    let is_pure = [("memory", 0), ("speculatable", 0), ("nosync", 0)];
    call(b, FIND, Type::pointer(space::GLOBAL), &[Value::i64(root as i64), address], &is_pure)
}

pub fn report_violation(b: &Builder, site: Value, [object, offset, bytes]: [Value; 3]) {
    call(
        b,
        REPORT_VIOLATION,
        Type::void(),
        &[site, item(b), object, offset, bytes],
        &[("memory", OWN_MEMORY), ("cold", 0)],
    );
}

pub fn record_access(b: &Builder, site: Value, [object, address, bytes, value]: [Value; 4]) {
    call(b, RECORD_ACCESS, Type::void(), &[site, item(b), object, address, bytes, value], &[]);
}

/// Marks the second side of a branch as one that a correct program never takes.
pub fn expect_first(branch: Value) {
    branch.set_weights([2000, 1]);
}

pub fn define_hooks(module: &Module) {
    let hooks = [
        (FIND, offset_of!(Hooks, find)),
        (REPORT_VIOLATION, offset_of!(Hooks, report_violation)),
        (RECORD_ACCESS, offset_of!(Hooks, record_access)),
    ];
    for (function, offset) in hooks.into_iter().filter_map(|(name, it)| Some((module.function(name)?, it))) {
        let b = Builder::at_end(function.append_block());
        let parameters = function.parameters();
        let hook = read_fixed(&b, parameters[0], offset, Type::pointer(0));
        let result = b.call_pointer(function.value_type(), hook, &parameters);
        b.ret((!result.ty().is_void()).then_some(result));
        function.internalize();
    }
}
