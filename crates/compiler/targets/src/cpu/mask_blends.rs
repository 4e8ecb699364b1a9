//! Turns a shuffle that only sets some lanes of a mask to constants into logic on the mask.
//!
//! LLVM makes such shuffles from selects with a constant condition. With mask registers its back end can take them
//! apart lane by lane, and then never finishes combining the parts.

use keel_llvm::{Builder, Module, Opcode, Type, Value};

pub fn replace_by_logic(module: &Module) {
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    let is_of_masks = |it: &Value| it.is(Opcode::LLVMShuffleVector) && it.ty().element() == Type::bool();
    for shuffle in instructions.filter(is_of_masks) {
        let side = u32::from(shuffle.operand(0).is_constant());
        let Some(constants) = constant_lanes(shuffle, side) else { continue };
        let lanes_where = |holds: fn(&Option<bool>) -> bool| {
            Value::vector(&constants.iter().map(|it| Value::bool(holds(it))).collect::<Vec<_>>())
        };
        let b = Builder::before(shuffle);
        // The shuffle drops poison in the lanes that it replaces, and logic would not.
        let mut mask = b.and(b.freeze(shuffle.operand(side)), lanes_where(Option::is_none));
        if constants.contains(&Some(true)) {
            mask = b.or(mask, lanes_where(|it| *it == Some(true)));
        }
        shuffle.replace_uses_with(mask);
        shuffle.erase();
    }
}

/// Each lane's constant, or `None` for one that stays as it is in operand `side`. No lane may move.
fn constant_lanes(shuffle: Value, side: u32) -> Option<Vec<Option<bool>>> {
    let (count, other) = (shuffle.ty().count() as u32, shuffle.operand(1 - side));
    if !other.is_constant() || other.is_undefined() || other.ty() != shuffle.ty() {
        return None;
    }
    let constant = |(lane, pick): (u32, i32)| match u32::try_from(pick) {
        Err(_) => Some(Some(false)),
        Ok(pick) if pick / count == side => (pick % count == lane).then_some(None),
        Ok(pick) => {
            let member = other.constant_member(pick % count)?;
            Some(Some(!member.is_undefined() && member.as_u64()? != 0))
        }
    };
    (0..).zip(shuffle.shuffle_mask()).map(constant).collect()
}
