//! Finds the errors in a program's calls and references, which appear only once it is linked.

use keel_llvm::{Builder, Module, Opcode, Type, Value};

use crate::graph::final_users;
use crate::kernel::is_kernel;
use crate::ops::Op;
use crate::{Graph, space};

/// The name of an undefined function whose call stands for an error. The message follows it.
const ERROR_PREFIX: &str = "keel.error.";

/// Replaces an instruction by an error, which [`check_calls`] reports at its line if a kernel can reach it.
pub fn replace_by_error(instruction: Value, message: &str) {
    let b = Builder::before(instruction);
    let (function, _) =
        b.declare(&format!("{ERROR_PREFIX}{}", message.replace('\0', " ")), Type::void(), &[]);
    b.call(function, &[]);
    if instruction.is_used() {
        instruction.replace_uses_with(Value::poison(instruction.ty()));
    }
    instruction.erase();
}

/// Checks a closed module whose built-ins are lowered. It is an error to use an undefined symbol, to call a
/// function with the wrong type or as the wrong kind, to use a construct that no target supports, or to reach
/// a barrier through recursion. The error holds lines for the build log.
///
/// `is_provided` names the declared functions that a target will define. `demangle` gives a symbol's name for
/// messages.
pub fn check_calls(
    module: &Module,
    is_provided: impl Fn(&str) -> bool,
    demangle: impl Fn(&str) -> String,
) -> Result<(), String> {
    let mut log = String::new();
    let mut report = |place: Option<Value>, message: String| {
        if let Some(at) = place.filter(|user| user.is_instruction()).and_then(Value::location) {
            log += &format!("{}:{}:{}: ", at.file(), at.line(), at.column());
        }
        log += &format!("error: {message}\n");
    };
    let name = |symbol: Value| demangle(&symbol.name());

    for UndefinedSymbol { symbol, first_user: user } in undefined_symbols(module, is_provided) {
        if let Some(message) = symbol.name().strip_prefix(ERROR_PREFIX) {
            report(Some(user), message.into());
            continue;
        }
        let kind = if symbol.is_function() { "function" } else { "variable" };
        report(Some(user), format!("undefined {kind} '{}'", name(symbol)));
    }
    for instruction in module.functions().into_iter().flat_map(Value::instructions) {
        if let Some(message) = control_transfer_error(instruction, name) {
            report(Some(instruction), message);
        }
    }
    for variable in module.globals().into_iter().filter(|it| !it.is_declaration()) {
        let number = variable.ty().address_space();
        if number >= space::GENERIC {
            let message = format!("is in the address space {number}, which holds no variables");
            report(first_user(variable), format!("'{}' {message}", name(variable)));
        }
    }
    let graph = Graph::new(module);
    let is_convergent = |function: &Value| Op::parse(&function.name()).is_some_and(Op::is_convergent);
    for function in graph.reaching(module.functions().into_iter().filter(is_convergent)) {
        if function.is_function() && graph.is_recursive(function) {
            let message = "is recursive, so it may not reach a barrier or a collective function";
            report(first_user(function), format!("'{}' {message}", name(function)));
        }
    }
    if log.is_empty() { Ok(()) } else { Err(log) }
}

/// The error message for an unsupported call or jump, if the instruction is one.
fn control_transfer_error(instruction: Value, name: impl Fn(Value) -> String) -> Option<String> {
    let called = match instruction.opcode()? {
        Opcode::LLVMIndirectBr => return Some("a computed goto is not supported".into()),
        Opcode::LLVMCall | Opcode::LLVMCallBr => instruction.called_value(),
        _ => return None,
    };
    if called.is_inline_assembly() {
        Some("inline assembly is not supported".into())
    } else if !called.is_function() {
        None
    } else if called.value_type() != instruction.called_type() {
        Some(format!("'{}' is defined with another type than it is called with", name(called)))
    } else if is_kernel(called) {
        Some(format!("the kernel '{}' can only be launched, but is called as a function", name(called)))
    } else {
        None
    }
}

/// The undefined symbols that are used, each with its first user.
pub fn undefined_symbols(module: &Module, is_provided: impl Fn(&str) -> bool) -> Vec<UndefinedSymbol> {
    let is_undefined = |it: &Value| it.is_declaration() && !is_operation(*it) && !is_provided(&it.name());
    let symbols = [module.globals(), module.functions()].concat().into_iter().filter(is_undefined);
    symbols.filter_map(|symbol| Some(UndefinedSymbol { symbol, first_user: first_user(symbol)? })).collect()
}

pub struct UndefinedSymbol {
    pub symbol: Value,
    pub first_user: Value,
}

/// Whether a symbol is one of LLVM's intrinsics or one of Keel's operations.
pub(crate) fn is_operation(symbol: Value) -> bool {
    symbol.is_function() && (symbol.is_intrinsic() || Op::parse(&symbol.name()).is_some())
}

fn first_user(symbol: Value) -> Option<Value> {
    let place = |user: &Value| {
        if user.is_instruction() { user.location().map(|at| (at.line(), at.column())) } else { None }
    };
    final_users(symbol).into_iter().min_by_key(|user| place(user).unwrap_or((u32::MAX, 0)))
}
