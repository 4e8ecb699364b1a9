//! The instructions of architectures after 8.0, which a program reaches when it is compiled for one of those.

use crate::Result;
use crate::syntax::{Instruction, Operand};

const OPCODES: &str = "clusterlaunchcontrol elect getctarank griddepcontrol mapa multimem setmaxnreg stmatrix \
    tcgen05 tensormap wgmma";
const MODIFIERS: &str = "b128 bulk cluster complete_tx e2m1 e2m1x2 e4m3 e4m3x2 e5m2 e5m2x2 expect_tx f32x2 \
    mbarrier_init s16x2 shared::cluster try_wait u16x2 ue8m0x2 xorsign";

pub fn refuse(instruction: &Instruction) -> Result {
    let is_among = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let has_bfloat = instruction.has("bf16") || instruction.has("bf16x2");
    let is_later = match instruction.opcode() {
        "mov" if instruction.has("b128") => false,
        "st" | "red" | "fence" if instruction.has("async") => true,
        "add" | "sub" | "mul" | "set" | "setp" | "ex2" | "tanh" | "atom" | "red" if has_bfloat => true,
        "atom" | "red" if instruction.has("v2") || instruction.has("v4") || instruction.has("v8") => true,
        opcode => is_among(OPCODES, opcode) || instruction.modifiers().any(|it| is_among(MODIFIERS, it)),
    };
    let mut names = instruction.operands.iter().flat_map(Operand::names);
    if is_later || names.any(|name| name.identifier.starts_with('%') && name.identifier.contains("cluster")) {
        return Err("it needs a compute capability above 8.0, which is the highest that Keel has. \
            Compile with -arch=sm_80, so that the program takes its code for that"
            .into());
    }
    Ok(())
}
