//! The semantics of each instruction, by family.

mod async_copy;
mod atomic;
mod barrier;
mod bits;
mod call;
mod compare;
mod convert;
mod float;
mod integer;
mod later;
mod matrix;
mod mbarrier;
mod memory;
mod movement;
mod video;
mod warp;

use keel_ir::native::Effects;
use keel_ir::ops::Op;

use crate::Result;
use crate::lowering::Lowering;
use crate::syntax::{Instruction, Operand};
use crate::types::PtxType;

pub fn lower(l: Lowering) -> Result {
    later::refuse(l.instruction)?;
    family(l.instruction).ok_or("Keel does not support this instruction")?(&l)?;
    l.finish()
}

fn family(instruction: &Instruction) -> Option<fn(&Lowering) -> Result> {
    let opcode = instruction.opcode();
    Some(match opcode {
        "add" | "sub" | "mul" | "mad" | "div" if has_float_type(instruction) => float::arithmetic,
        "abs" | "neg" if has_float_type(instruction) => float::sign,
        "min" | "max" if has_float_type(instruction) => float::extremum,
        "fma" | "rcp" | "sqrt" => float::arithmetic,
        "rsqrt" | "sin" | "cos" | "lg2" | "ex2" | "tanh" => float::approximation,
        "copysign" => float::copysign,
        "testp" => float::test,
        "add" | "sub" | "addc" | "subc" => integer::sum,
        "mul" | "mad" | "madc" => integer::product,
        "mul24" | "mad24" => integer::product_of_24_bits,
        "div" | "rem" | "min" | "max" | "sad" | "abs" | "neg" => integer::elementary,
        "dp4a" | "dp2a" => integer::dot_product,
        "and" | "or" | "xor" | "not" | "cnot" => bits::logic,
        "lop3" => bits::lookup,
        "shl" | "shr" => bits::shift,
        "shf" => bits::funnel_shift,
        "popc" | "clz" | "bfind" | "brev" => bits::scan,
        "fns" => bits::nth_set_bit,
        "bfe" | "bfi" | "szext" | "bmsk" => bits::field,
        "prmt" => bits::permute,
        "setp" => compare::set_predicate,
        "set" => compare::set,
        "selp" | "slct" => compare::select,
        "cvt" => convert::convert,
        "mov" => movement::mov,
        "call" => call::call,
        "cvta" => memory::convert_address,
        "isspacep" => memory::test_space,
        "ld" | "ldu" => memory::load,
        "st" => memory::store,
        "prefetch" | "prefetchu" | "applypriority" | "discard" | "createpolicy" => memory::cache_hint,
        "atom" | "red" => atomic::update,
        "fence" | "membar" => atomic::fence,
        "cp" => async_copy::copy,
        "mbarrier" => mbarrier::operate,
        "bar" if instruction.has("warp") => warp::barrier,
        "bar" | "barrier" => barrier::barrier,
        "shfl" => warp::shuffle,
        "vote" => warp::vote,
        "match" => warp::match_values,
        "redux" => warp::reduce,
        "activemask" => warp::active_mask,
        "ldmatrix" => matrix::load,
        "movmatrix" => matrix::transpose,
        "mma" => matrix::multiply,
        "vadd" | "vsub" | "vabsdiff" | "vmin" | "vmax" | "vshl" | "vshr" | "vset" => video::scalar,
        "vmad" => video::multiply_add,
        _ if video::is_packed(opcode) => video::packed,
        "exit" | "trap" | "brkpt" | "nanosleep" | "pmevent" => control,
        _ => return None,
    })
}

fn control(l: &Lowering) -> Result {
    match l.instruction.opcode() {
        "exit" => _ = l.op(Op::Exit, &[]),
        "trap" | "brkpt" => l.trap(),
        // A thread may sleep for any time from zero to twice the operand, and a CPU has no such counters.
        _ => {
            l.take_any("u32 mask");
            l.read_u32(0)?;
        }
    }
    Ok(())
}

fn has_float_type(instruction: &Instruction) -> bool {
    instruction.modifiers().filter_map(PtxType::parse).any(PtxType::is_float)
}

/// What an instruction that is kept for NVIDIA's GPUs does. `None` if the back end selects it from its portable code.
pub fn native_effects(instruction: &Instruction) -> Option<Effects> {
    let opcode = instruction.opcode();
    Some(match opcode {
        // The flag is no operand, so these must keep their order.
        _ if instruction.reads_carry() || instruction.writes_carry() => Effects::Memory,
        "mov" | "cvt"
            if instruction.operands.iter().flat_map(Operand::names).any(crate::special::is_of_hardware) =>
        {
            Effects::Memory
        }
        // These need PTX 8.2, which the oldest supported driver lacks.
        "lop3" if instruction.has("and") || instruction.has("or") => return None,
        "ld" | "st" if instruction.has("mmio") => return None,
        "ld" | "st" if memory::has_only_portable_modifiers(instruction) => return None,
        "ld" | "ldu" | "st" | "prefetch" | "prefetchu" | "applypriority" | "discard" => Effects::Memory,
        "atom" | "red" | "fence" | "membar" | "cp" | "mbarrier" | "nanosleep" | "pmevent" => Effects::Memory,
        "bar" | "barrier" if instruction.has("warp") || barrier::is_syncthreads(instruction) => return None,
        "bar" | "barrier" | "ldmatrix" | "movmatrix" | "mma" => Effects::Convergent,
        "shfl" | "vote" | "match" if instruction.has("sync") => Effects::Convergent,
        "mov" | "selp" | "vote" => return None,
        "mul24" | "mad24" | "sad" | "dp4a" | "dp2a" | "lop3" | "shf" | "bfind" | "fns" | "prmt" => {
            Effects::None
        }
        "bfe" | "bfi" | "szext" | "bmsk" | "createpolicy" => Effects::None,
        _ if opcode.starts_with('v') || instruction.has("sat") || has_float_type(instruction) => {
            Effects::None
        }
        "mul" | "mad" if instruction.has("hi") => Effects::None,
        _ => return None,
    })
}

/// Whether the portable module has the instruction's access, if not its hints for caches.
pub fn is_access(instruction: &Instruction) -> bool {
    matches!(instruction.opcode(), "ld" | "ldu" | "st" | "atom" | "red")
}

/// Whether GPUs too run the instruction's portable code, because ptxas may get it wrong or refuse it.
pub fn is_miscompiled(instruction: &Instruction) -> bool {
    match instruction.opcode() {
        // It may give the integer 1 in place of 1.0.
        "set" => true,
        // It takes `abs(x) >= 0` for true, even of a NaN. LLVM turns that into a test for NaN.
        "abs" | "slct" => true,
        // Today's PTX, which Keel writes, demands a rounding.
        "mad" => instruction.has("f32") && !["rn", "rz", "rm", "rp"].iter().any(|it| instruction.has(it)),
        // It may drop the flushing in a loop.
        "setp" => instruction.has("ftz"),
        // It does not saturate a constant.
        "cvt" => {
            let types: Vec<_> = instruction.modifiers().filter_map(PtxType::parse).collect();
            matches!(types[..], [to, from] if !to.is_float() && to.bits <= 16 && from.is_float())
        }
        _ => false,
    }
}

/// Whether the instruction must keep single-precision denormals, even in a function that flushes them.
pub fn keeps_denormals(instruction: &Instruction) -> bool {
    let only_moves = matches!(instruction.opcode(), "ld" | "ldu" | "st" | "mov" | "atom" | "red");
    let has_their_range = ["f32", "tf32", "bf16", "bf16x2"].iter().any(|ty| instruction.has(ty));
    has_their_range && !only_moves && !instruction.has("ftz")
}
