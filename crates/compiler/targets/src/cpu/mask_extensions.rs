//! Hides a mask's constant lanes from LLVM's back end where the mask is extended to integers.
//!
//! With mask registers, the back end can split such an extension into scalars, and then never finishes combining them.

use keel_llvm::{Builder, InlineAssembly, Module, Opcode, Type, Value};

pub fn hide_constant_lanes(module: &Module) {
    let identity =
        InlineAssembly { text: String::new(), constraints: "=r,0".into(), has_side_effects: false };
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    for extension in instructions.filter(|it| it.is(Opcode::LLVMZExt) && has_constant_lanes(it.operand(0))) {
        let (b, mask) = (Builder::before(extension), extension.operand(0));
        let ty = Type::int(mask.ty().count() as u32);
        let bits = b.assembly(&identity, ty, &[b.bitcast(b.freeze(mask), ty)]);
        extension.set_operand(0, b.bitcast(bits, mask.ty()));
    }
}

fn has_constant_lanes(mask: Value) -> bool {
    let ty = mask.ty();
    let fills_a_register =
        ty.is_vector() && ty.element() == Type::bool() && matches!(ty.count(), 8 | 16 | 32 | 64);
    let combines = [Opcode::LLVMAnd, Opcode::LLVMOr, Opcode::LLVMSelect, Opcode::LLVMShuffleVector];
    fills_a_register
        && combines.into_iter().any(|opcode| mask.is(opcode))
        && mask.operands().any(|it| it.is_constant() && !it.is_undefined() && !is_splat(it))
}

fn is_splat(constant: Value) -> bool {
    let lanes = if constant.ty().is_vector() { constant.ty().count() as u32 } else { 0 };
    (1..lanes).all(|lane| constant.constant_member(lane) == constant.constant_member(0))
}
