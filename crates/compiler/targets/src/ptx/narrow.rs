//! Computes the minima, maxima and distances of 8-bit and 16-bit integers in 32 bits, as the hardware must. LLVM narrows
//! them, and each would then extend its operands again.

use keel_ir::access::intrinsic_name;
use keel_llvm::{Builder, Opcode, Type, Value};
use rustc_hash::FxHashMap;

/// A longer chain is extended at this depth, which bounds the recursion.
const MAX_DEPTH: u32 = 64;

/// No optimisation may run between this and the code generator.
pub fn widen_extremes(function: Value) {
    let mut widener = Widener { function, known: FxHashMap::default() };
    let mut replaced = Vec::new();
    for instruction in function.instructions() {
        if let Some((operands, is_signed)) = distance(instruction) {
            let [x, y] = operands.map(|it| widener.wide(it, is_signed, 0));
            let name = if is_signed { "llvm.nvvm.sad.i" } else { "llvm.nvvm.sad.ui" };
            let wide = Builder::before(instruction).intrinsic(name, &[], &[x, y, Value::i32(0)]);
            replaced.push((instruction, wide, false));
        } else if let Some(is_signed) = sign_of_extreme(instruction).filter(|_| instruction.ty().bits() < 32)
        {
            replaced.push((instruction, widener.wide(instruction, is_signed, 0), is_signed));
        }
    }
    for (narrow, wide, is_signed) in replaced {
        let extension = if is_signed { Opcode::LLVMSExt } else { Opcode::LLVMZExt };
        for user in narrow.users().into_iter().filter(|it| it.is(extension) && it.ty() == wide.ty()) {
            user.replace_uses_with(wide);
        }
        narrow.replace_uses_with(Builder::before(narrow).trunc(wide, narrow.ty()));
    }
}

/// Whether a minimum or a maximum of up to 32 bits is signed.
fn sign_of_extreme(value: Value) -> Option<bool> {
    let is_small = value.is_instruction() && value.ty().is_int() && (8..=32).contains(&value.ty().bits());
    let name = is_small.then(|| intrinsic_name(value))??;
    ["umin", "umax", "smin", "smax"].contains(&&*name).then(|| name.starts_with('s'))
}

/// Recognises `max(x, y) - min(x, y)`.
fn distance(value: Value) -> Option<([Value; 2], bool)> {
    let [high, low] = value.is(Opcode::LLVMSub).then(|| [0, 1].map(|n| value.operand(n)))?;
    let is_signed = sign_of_extreme(high).filter(|&it| sign_of_extreme(low) == Some(it))?;
    let [x, y] = [0, 1].map(|n| high.operand(n));
    let is_so = intrinsic_name(high)?.ends_with("max")
        && intrinsic_name(low)?.ends_with("min")
        && (low.arguments() == [x, y] || low.arguments() == [y, x]);
    is_so.then_some(([x, y], is_signed))
}

struct Widener {
    function: Value,
    known: FxHashMap<(Value, bool), Value>,
}

impl Widener {
    /// The extension of a value, which is available wherever the value is.
    fn wide(&mut self, value: Value, is_signed: bool, depth: u32) -> Value {
        if let Some(&known) = self.known.get(&(value, is_signed)) {
            return known;
        }
        let ty = Type::i32();
        let wide = if value.ty() == ty {
            value
        } else if let Some(number) =
            if is_signed { value.as_i64() } else { value.as_u64().map(|it| it as i64) }
        {
            Value::int(ty, number)
        } else if value.is_instruction() && value.is_phi() && depth < MAX_DEPTH {
            let phi = Builder::before(value).phi(ty);
            self.known.insert((value, is_signed), phi);
            for (incoming, block) in value.incoming() {
                phi.add_incoming(self.wide(incoming, is_signed, depth + 1), block);
            }
            phi
        } else if sign_of_extreme(value) == Some(is_signed) && depth < MAX_DEPTH {
            let operands = [0, 1].map(|n| self.wide(value.operand(n), is_signed, depth + 1));
            let name = format!("llvm.{}", intrinsic_name(value).expect("it is an intrinsic"));
            Builder::before(value).intrinsic(&name, &[ty], &operands)
        } else {
            Builder::before(self.place_after(value)).resize(value, ty, is_signed)
        };
        *self.known.entry((value, is_signed)).or_insert(wide)
    }

    fn place_after(&self, value: Value) -> Value {
        let first = if value.is_instruction() {
            value.next()
        } else {
            self.function.entry_block().first_instruction()
        };
        std::iter::successors(first, |it| it.next())
            .find(|it| !it.is_phi())
            .expect("a block ends with a terminator")
    }
}
