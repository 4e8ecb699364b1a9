//! Makes a function that lacks its `return` return anyway. LLVM would treat the path to its end as
//! unreachable.

use keel_llvm::{AttributePlace, Block, Builder, Module, Opcode, Value};

/// The module must have been compiled with `-fno-strict-return`.
pub fn supply_missing_returns(module: &Module) {
    for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
        let returns_in_memory = function.has_attribute(AttributePlace::Parameter(0), "sret");
        let result = function.value_type().result();
        for block in function.blocks() {
            let Some(end) = block.terminator() else { continue };
            if end.is(Opcode::LLVMRet) && end.operand_count() == 1 {
                clear_result(end.operand(0));
            } else if returns_in_memory && ends_function(block, end) {
                Builder::before(end).ret(None);
                end.erase();
            } else if result.is_pointer() && ends_function(block, end) {
                // The missing statement is nearly always `return *this`.
                let first = function.parameters().into_iter().next().filter(|it| it.ty() == result);
                Builder::before(end).ret(Some(first.unwrap_or(Value::zero(result))));
                end.erase();
            }
        }
    }
}

/// Initialises the result variable to zero, since LLVM would delete the code of a caller that branches on an
/// undefined result. The store is dead on every other path.
fn clear_result(result: Value) {
    if !result.is(Opcode::LLVMLoad) {
        return;
    }
    let mut variable = result.operand(0);
    if variable.is(Opcode::LLVMAddrSpaceCast) {
        variable = variable.operand(0);
    }
    if !variable.is(Opcode::LLVMAlloca) || variable.allocated_type() != result.ty() {
        return;
    }
    let mut following = std::iter::successors(Some(variable), |it| it.next());
    let start = following.find(|it| !it.is(Opcode::LLVMAlloca)).expect("a block has a terminator");
    let b = Builder::before(start);
    // A debugger would take a line here for the end of the prologue.
    b.set_location(None);
    b.store(Value::zero(result.ty()), variable, variable.alignment());
}

/// Whether an `unreachable` stands for a missing `return`. Clang's flag does not cover references or results
/// with a destructor. Clang's other `unreachable`s either follow a call that does not return, or have no
/// line.
fn ends_function(block: Block, end: Value) -> bool {
    let never_returns = |it: Value| it.is_call() && it.has_attribute(AttributePlace::Function, "noreturn");
    end.is(Opcode::LLVMUnreachable)
        && end.location().is_some()
        && !block.instructions().into_iter().any(never_returns)
}
