//! Selects the hardware's approximate instructions, and keeps their results the same in all candidates.
//!
//! `ptxas` evaluates such an instruction itself if its operands are constant, and gets other bits than the hardware. So an
//! operand that is constant only in some candidate is hidden from it.

use keel_ir::access::intrinsic_name;
use keel_ir::denormals::assumes_flushing;
use keel_llvm::{Builder, Module, Opcode, Type, Value, sys};
use rustc_hash::FxHashSet;

use super::arithmetic::replace_by_elements;
use super::registers;

const MARKER: &str = "keel.at_run_time.";

fn instructions(module: &Module) -> Vec<Value> {
    module.functions().into_iter().flat_map(Value::instructions).collect()
}

/// Selects the instructions for the divisions and square roots of single precision that fast maths allows.
pub fn select(module: &Module) {
    let is_loose = |it: Value| {
        it.is_instruction()
            && it.ty().element() == Type::f32()
            && it.fast_math() & sys::LLVMFastMathApproxFunc != 0
    };
    let is_root =
        |it: Value| is_loose(it) && it.callee().is_some_and(|it| it.name().starts_with("llvm.sqrt."));
    let call = |b: &Builder, name: &str, operands: &[Value]| {
        let mode = if assumes_flushing(b.block().function()) { ".ftz" } else { "" };
        b.intrinsic(&format!("llvm.nvvm.{name}.approx{mode}.f"), &[], operands)
    };
    for division in instructions(module).into_iter().filter(|&it| it.is(Opcode::LLVMFDiv) && is_loose(it)) {
        let [dividend, divisor] = [0, 1].map(|n| division.operand(n));
        let may_invert = division.fast_math() & sys::LLVMFastMathAllowReciprocal != 0;
        let product = |b: &Builder, x, y| b.fmul(x, y).add_fast_math(division.fast_math());
        if may_invert && is_root(divisor) {
            let operands = [dividend, divisor.operand(0)];
            replace_by_elements(division, operands, |b, [x, y]| product(b, x, call(b, "rsqrt", &[y])));
        } else if may_invert {
            let one = Value::float(Type::f32(), 1.0);
            replace_by_elements(division, [dividend, divisor], |b, [x, y]| {
                product(b, x, call(b, "div", &[one, y]))
            });
        } else {
            replace_by_elements(division, [dividend, divisor], |b, operands| call(b, "div", &operands));
        }
    }
    for root in instructions(module).into_iter().filter(|&it| is_root(it)) {
        replace_by_elements(root, [root.operand(0)], |b, operand| call(b, "sqrt", &operand));
    }
}

fn is_approximate(instruction: Value) -> bool {
    let assembly = instruction.is_call().then(|| instruction.called_value().as_inline_assembly()).flatten();
    let name = assembly.map(|it| it.text).or_else(|| intrinsic_name(instruction));
    name.is_some_and(|name| name.contains(".approx") || name.contains("div.full"))
}

/// The values that are constant if `is_so` says that of them, given those that are known to be.
fn constants(module: &Module, is_so: impl Fn(Value, &dyn Fn(Value) -> bool) -> bool) -> FxHashSet<Value> {
    let mut found = FxHashSet::default();
    let mut unvisited = instructions(module);
    unvisited.reverse();
    while let Some(value) = unvisited.pop() {
        if !found.contains(&value) && is_so(value, &|it| it.is_constant() || found.contains(&it)) {
            found.insert(value);
            unvisited.extend(value.users());
        }
    }
    found
}

fn is_computed_from(value: Value, is_constant: &dyn Fn(Value) -> bool) -> bool {
    match value.opcode() {
        Some(Opcode::LLVMLoad | Opcode::LLVMAlloca | Opcode::LLVMAtomicRMW | Opcode::LLVMPHI) => false,
        Some(Opcode::LLVMCall) => {
            registers::read_by(value).is_none() && value.arguments().into_iter().all(is_constant)
        }
        _ => value.operands().all(is_constant),
    }
}

/// CUDA defines the bits of a 16-bit NaN, and LLVM would fold to others.
fn may_make_narrow_nan(instruction: Value) -> bool {
    use Opcode::*;
    let element = instruction.ty().element();
    let computes =
        matches!(instruction.opcode(), Some(LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFPTrunc));
    element.is_float() && element.bits() == 16 && (computes || intrinsic_name(instruction).is_some())
}

/// Marks the instructions that the first code evaluates at run time, and that constants would give other bits.
pub fn mark(module: &Module, makes_constants: bool) {
    let is_marked = |&it: &Value| is_approximate(it) || (makes_constants && may_make_narrow_nan(it));
    let marked: Vec<_> = instructions(module).into_iter().filter(is_marked).collect();
    if marked.is_empty() {
        return;
    }
    let constant = constants(module, is_computed_from);
    for instruction in marked {
        let operands =
            if instruction.is_call() { instruction.arguments() } else { instruction.operands().collect() };
        let is_varying = |it: &Value| !it.is_constant() && !constant.contains(it);
        let Some(index) = operands.iter().rposition(is_varying) else { continue };
        let (b, operand) = (Builder::before(instruction), instruction.operand(index as u32));
        let marker = format!("{MARKER}{}", operand.ty());
        instruction.set_operand(index as u32, b.call_pure(&marker, operand.ty(), &[operand], true));
    }
}

/// Replaces each mark by its operand. That is hidden if `ptxas` may find it constant, as by unrolling a loop.
pub fn resolve_marks(module: &Module) {
    let markers: Vec<_> = module.functions().into_iter().filter(|it| it.name().starts_with(MARKER)).collect();
    if markers.is_empty() {
        return;
    }
    let may_be_constant = constants(module, |value, is_constant| match value.opcode() {
        Some(Opcode::LLVMPHI) => value.operands().any(is_constant),
        Some(Opcode::LLVMSelect) => value.operands().all(is_constant),
        _ => is_computed_from(value, is_constant),
    });
    for marker in markers {
        for mark in marker.users() {
            let operand = mark.operand(0);
            let is_hidden = may_be_constant.contains(&mark);
            mark.replace_uses_with(if is_hidden { hidden(&Builder::before(mark), operand) } else { operand });
            mark.erase();
        }
        marker.erase();
    }
}

fn hidden(b: &Builder, value: Value) -> Value {
    let zero =
        b.pure_assembly("{ .reg .u32 %n; mov.u32 %n, %nsmid; shr.u32 $0, %n, 31; }", "=r", Type::i32(), &[]);
    let bits = Type::int(
        value.ty().element().bits() * if value.ty().is_vector() { value.ty().count() as u32 } else { 1 },
    );
    b.bitcast(b.xor(b.bitcast(value, bits), b.resize(zero, bits, false)), value.ty())
}
