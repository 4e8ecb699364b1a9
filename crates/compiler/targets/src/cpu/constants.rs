//! Makes vector constants memory operands, where they cannot all stay in registers.
//!
//! LLVM broadcasts a constant into a register if it has several uses, as it has when a SIMD group spans several vectors.
//! In a polynomial that costs a broadcast and a copy for each coefficient. Only AVX-512 can broadcast an operand.

use keel_ir::access::intrinsic_name;
use keel_llvm::{Builder, Linkage, Module, Opcode, Value};
use rustc_hash::FxHashSet;

/// Up to this many constants are better kept in registers.
const FEW_CONSTANTS: usize = 10;

pub fn load_at_each_use(module: &Module, vector_bits: u32) {
    for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
        let is_wide = |it: &Value| {
            it.ty().is_vector() && (module.layout().size(it.ty()) * 8).is_multiple_of(vector_bits.into())
        };
        let uses: Vec<_> = function
            .instructions()
            .into_iter()
            .filter(is_wide)
            .filter_map(|it| Some((it, foldable_operand(it)?)))
            .collect();
        if uses.iter().map(|&(user, n)| user.operand(n)).collect::<FxHashSet<_>>().len() > FEW_CONSTANTS {
            for (user, n) in uses {
                user.set_operand(n, loaded(module, &Builder::before(user), user.operand(n), vector_bits));
            }
        }
    }
}

/// An instruction has one memory operand at most.
fn foldable_operand(instruction: Value) -> Option<u32> {
    let count = match instruction.opcode()? {
        Opcode::LLVMFAdd | Opcode::LLVMFMul => 2,
        Opcode::LLVMCall if matches!(&*intrinsic_name(instruction)?, "fma" | "fmuladd") => 3,
        _ => return None,
    };
    (0..count)
        .rev()
        .find(|&n| instruction.operand(n).constant_member(0).is_some_and(|it| it.as_f64().is_some()))
}

/// Each register's part gets a variable of its own, so that LLVM cannot share the loads. The linker merges them.
fn loaded(module: &Module, b: &Builder, constant: Value, vector_bits: u32) -> Value {
    let lanes = vector_bits / constant.ty().element().bits();
    let load = |first: u32| {
        let part = b.permute(constant, (first..first + lanes).map(|lane| lane as i32));
        let variable = module.add_global("", part.ty(), 0).set_alignment(vector_bits / 8);
        variable.set_initializer(part);
        variable.set_read_only(true);
        variable.set_linkage(Linkage::LLVMPrivateLinkage);
        variable.set_mergeable();
        b.load(part.ty(), variable, vector_bits / 8)
    };
    let count = constant.ty().count() as u32;
    super::registers::join(b, (0..count).step_by(lanes as usize).map(load).collect(), count)
}
