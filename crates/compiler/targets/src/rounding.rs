//! Makes every choice about rounding before a kernel's candidates differ, so that they all give the same bits.

use keel_llvm::{Builder, Module, Opcode, Value};

const ALLOW_CONTRACT: u32 = 1 << 5;
/// "No NaNs" and "no infinities", which change no result of a program that keeps their promise.
const HARMLESS_FLAGS: u32 = 1 << 1 | 1 << 2;

/// Which products are fused with a sum, where fast maths allows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fusion {
    Never,
    /// Those of single and double precision that nothing else uses.
    UnsharedProducts,
    AllProducts,
}

/// Fuses either every multiply-add that the source allows to be fused, or none.
pub fn decide_contraction(module: &Module, fuses: bool) {
    for declaration in module.functions().into_iter().filter(|it| it.name().starts_with("llvm.fmuladd.")) {
        for call in declaration.users() {
            let b = Builder::before(call);
            let operands = call.arguments();
            let flags = call.fast_math();
            let result = if fuses {
                b.intrinsic("llvm.fma", &[call.ty()], &operands)
            } else {
                b.fadd(b.fmul(operands[0], operands[1]).add_fast_math(flags), operands[2])
            };
            call.replace_uses_with(result.add_fast_math(flags));
            call.erase();
        }
    }
}

/// Ends the freedom that fast maths gives. Scalar optimisation has used it, and later passes would use it
/// differently in each candidate.
pub fn settle_fast_math(module: &Module, fusion: Fusion) {
    let is_free = |it: &Value| it.fast_math() & !HARMLESS_FLAGS != 0;
    let free =
        || module.functions().into_iter().flat_map(Value::instructions).filter(is_free).collect::<Vec<_>>();
    if fusion != Fusion::Never {
        let sums: Vec<_> =
            free().into_iter().filter(|it| it.is(Opcode::LLVMFAdd) || it.is(Opcode::LLVMFSub)).collect();
        sums.into_iter().for_each(|sum| contract(sum, fusion));
    }
    for instruction in free() {
        let b = Builder::before(instruction);
        let operand = |n| instruction.operand(n);
        let plain = match instruction.opcode() {
            Some(opcode @ (Opcode::LLVMFAdd | Opcode::LLVMFSub | Opcode::LLVMFMul | Opcode::LLVMFDiv)) => {
                b.binary(opcode, operand(0), operand(1))
            }
            Some(Opcode::LLVMFNeg) => b.fneg(operand(0)),
            Some(Opcode::LLVMSelect) => b.select(operand(0), operand(1), operand(2)),
            Some(Opcode::LLVMFCmp) => b.fcmp(instruction.float_predicate(), operand(0), operand(1)),
            Some(opcode @ (Opcode::LLVMFPTrunc | Opcode::LLVMFPExt)) => {
                b.cast(opcode, operand(0), instruction.ty())
            }
            Some(Opcode::LLVMCall) if instruction.callee().is_some_and(Value::is_intrinsic) => {
                b.call(instruction.called_value(), &instruction.arguments())
            }
            _ => continue,
        };
        instruction.replace_uses_with(plain.add_fast_math(instruction.fast_math() & HARMLESS_FLAGS));
        instruction.erase();
    }
}

fn contract(sum: Value, fusion: Fusion) {
    let may_fuse = |it: Value| it.fast_math() & ALLOW_CONTRACT != 0;
    let is_product = |it: Value| it.is_instruction() && it.is(Opcode::LLVMFMul) && may_fuse(it);
    let is_unshared = |it: Value| it.block() == sum.block() && it.users().len() == 1;
    let mut sides = (0..2).filter(|&n| may_fuse(sum) && is_product(sum.operand(n)));
    let side = match fusion {
        Fusion::AllProducts => sides.min_by_key(|&n| !is_unshared(sum.operand(n))),
        _ => sides.find(|&n| is_unshared(sum.operand(n)) && sum.ty().element().bits() >= 32),
    };
    let Some(side) = side else { return };
    let b = Builder::before(sum);
    let product = sum.operand(side);
    let mut operands = [product.operand(0), product.operand(1), sum.operand(1 - side)];
    if sum.is(Opcode::LLVMFSub) {
        let negated = &mut operands[if side == 0 { 2 } else { 0 }];
        *negated = b.fneg(*negated);
    }
    sum.replace_uses_with(b.intrinsic("llvm.fma", &[sum.ty()], &operands).add_fast_math(sum.fast_math()));
    sum.erase();
    if !product.is_used() {
        product.erase();
    }
}
