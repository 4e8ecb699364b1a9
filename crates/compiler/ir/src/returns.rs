//! Lets a function that lacks its `return` come back. To LLVM the path to its end could not be taken.

use keel_llvm::{AttributePlace, Block, Builder, Module, Opcode, Value};

/// Clang must have had `-fno-strict-return`.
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
                // What is missing is nearly always `return *this`.
                let first = function.parameters().into_iter().next().filter(|it| it.ty() == result);
                Builder::before(end).ret(Some(first.unwrap_or(Value::zero(result))));
                end.erase();
            }
        }
    }
}

/// A caller that branched on an undefined result would lose its code. The store is dead on every other path.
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

/// Clang's flag does not cover a reference, or a result that has a destructor. Its other `unreachable`s follow a call that
/// does not return, or have no line.
fn ends_function(block: Block, end: Value) -> bool {
    let never_returns = |it: Value| it.is_call() && it.has_attribute(AttributePlace::Function, "noreturn");
    end.is(Opcode::LLVMUnreachable)
        && end.location().is_some()
        && !block.instructions().into_iter().any(never_returns)
}
