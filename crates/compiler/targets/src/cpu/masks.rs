//! Masks on processors without mask registers.
//!
//! They are carried between blocks as 32-bit lanes. LLVM would pack each mask into narrow lanes at the end of a block and unpack it in the next. That puts
//! four shuffles on the critical path of every iteration of a divergent loop.

use keel_llvm::{Builder, IntPredicate, Module, Opcode, Type, Value};
use rustc_hash::FxHashMap;

pub fn widen_carried(module: &Module, lanes_per_register: u32) {
    for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
        function.instructions().into_iter().for_each(expand_bits);
        let mut wide_masks =
            WideMasks { start: function.entry_block().first_instruction(), ..WideMasks::default() };
        for user in function.instructions().into_iter().filter(|&it| !is_logic(it) && !is_mask_phi(it)) {
            if let Some(MaskReduction { mask, fold }) =
                mask_reduction(user).filter(|it| lanes(it.mask) > lanes_per_register)
            {
                let b = Builder::before(user);
                let folded = narrowed(&b, folded(&b, wide_masks.of(mask), fold, lanes_per_register));
                let bits = Type::int(lanes_per_register);
                user.set_operand(0, b.bitcast(folded, bits));
                user.set_operand(1, Value::int(bits, if fold == Opcode::LLVMOr { 0 } else { -1 }));
            }
            for (place, mask) in (0..).zip(user.operands().collect::<Vec<_>>()) {
                if is_mask(mask) && is_carried(mask, user, MAX_DEPTH) {
                    user.set_operand(place, narrowed(&Builder::before(user), wide_masks.of(mask)));
                }
            }
        }
        wide_masks.connect_phis();
    }
}

/// Keeps LLVM from turning a load, a blend and a store into a masked store, which takes several times as long.
pub fn keep_blends(module: &Module) {
    let stores =
        module.functions().into_iter().flat_map(Value::instructions).filter(|it| it.is(Opcode::LLVMStore));
    for store in stores.filter(|it| it.operand(0).is(Opcode::LLVMSelect) && it.operand(0).ty().is_vector()) {
        let reads_target = |it: &Value| it.is(Opcode::LLVMLoad) && it.operand(0) == store.operand(1);
        if store.operand(0).operands().any(|it| reads_target(&it)) {
            store.set_volatile(true);
        }
    }
}

/// Makes a mask from its bits with a broadcast and a comparison. LLVM would insert them one lane at a time, if they
/// come from memory or are used in another block.
fn expand_bits(mask: Value) {
    let is_packed =
        mask.is(Opcode::LLVMLoad) || (mask.is(Opcode::LLVMBitCast) && mask.operand(0).ty().is_int());
    if !is_mask(mask) || !is_packed {
        return;
    }
    let (b, count) = (Builder::before(mask), lanes(mask));
    let bits = if mask.is(Opcode::LLVMLoad) {
        b.load(Type::int(count), mask.operand(0), mask.alignment())
    } else {
        mask.operand(0)
    };
    let words = Type::i32().vector(count.div_ceil(32));
    let words = b.bitcast(b.zext(b.freeze(bits), Type::int(32 * count.div_ceil(32))), words);
    let own_bit = Value::vector(&(0..count).map(|lane| Value::i32(1 << (lane % 32))).collect::<Vec<_>>());
    let tested = b.and(b.permute(words, (0..count as i32).map(|lane| lane / 32)), own_bit);
    mask.replace_uses_with(b.icmp(IntPredicate::LLVMIntEQ, tested, own_bit));
    mask.erase();
}

/// The depth to which logic on masks is followed, which bounds compile time on long chains.
const MAX_DEPTH: u32 = 6;

fn is_mask(value: Value) -> bool {
    value.ty().is_vector() && value.ty().element() == Type::bool()
}

fn is_mask_phi(value: Value) -> bool {
    value.is_phi() && is_mask(value)
}

fn is_logic(value: Value) -> bool {
    use Opcode::{LLVMAnd, LLVMFreeze, LLVMOr, LLVMSelect, LLVMXor};
    is_mask(value)
        && value.is_instruction()
        && (matches!(value.opcode(), Some(LLVMAnd | LLVMOr | LLVMXor | LLVMSelect | LLVMFreeze))
            || moves_lanes(value))
}

/// LLVM would pack a mask for these too.
fn moves_lanes(mask: Value) -> bool {
    mask.is(Opcode::LLVMShuffleVector) || mask.is(Opcode::LLVMInsertElement)
}

/// Whether a part of the mask comes to `user` from another block, or from other lanes.
fn is_carried(mask: Value, user: Value, depth: u32) -> bool {
    let has_carried_part = || mask.operands().any(|it| is_mask(it) && is_carried(it, user, depth - 1));
    mask.is_instruction()
        && (mask.is_phi()
            || moves_lanes(mask)
            || mask.block() != user.block()
            || is_logic(mask) && depth > 0 && has_carried_part())
}

/// Recognises a test of whether any lane of a mask is set, or all are.
fn mask_reduction(test: Value) -> Option<MaskReduction> {
    use IntPredicate::{LLVMIntEQ, LLVMIntNE};
    let is_equality = test.is(Opcode::LLVMICmp) && matches!(test.int_predicate(), LLVMIntEQ | LLVMIntNE);
    if !is_equality {
        return None;
    }
    let bits = test.operand(0);
    if !bits.is(Opcode::LLVMBitCast) || !bits.ty().is_int() {
        return None;
    }
    let fold = match test.operand(1).as_i64()? {
        0 => Opcode::LLVMOr,
        -1 => Opcode::LLVMAnd,
        _ => return None,
    };
    let mask = bits.operand(0);
    (is_mask(mask) && lanes(mask).is_power_of_two()).then_some(MaskReduction { mask, fold })
}

struct MaskReduction {
    mask: Value,
    /// The operation that combines the lanes: `or` for "any", and `and` for "all".
    fold: Opcode,
}

fn folded(b: &Builder, wide_mask: Value, fold: Opcode, length: u32) -> Value {
    let pieces = (0..lanes(wide_mask) / length)
        .map(|n| b.permute(wide_mask, (n * length..(n + 1) * length).map(|it| it as i32)));
    pieces.reduce(|left, right| b.binary(fold, left, right)).expect("the mask is longer than a piece")
}

fn lanes(vector: Value) -> u32 {
    vector.ty().count() as u32
}

fn narrowed(b: &Builder, wide_mask: Value) -> Value {
    b.icmp(IntPredicate::LLVMIntSLT, wide_mask, Value::zero(wide_mask.ty()))
}

/// For each mask, a vector of 32-bit lanes that are all ones where it is true. The original masks are left as
/// dead code.
#[derive(Default)]
struct WideMasks {
    /// The function's first instruction.
    start: Option<Value>,
    made: FxHashMap<Value, Value>,
    open_phis: Vec<Value>,
}

impl WideMasks {
    fn of(&mut self, mask: Value) -> Value {
        if let Some(&wide_mask) = self.made.get(&mask) {
            return wide_mask;
        }
        let ty = mask.ty().with_element(Type::i32());
        let wide_mask = if mask.is_phi() {
            self.open_phis.push(mask);
            Builder::before(mask).phi(ty)
        } else if is_logic(mask) {
            self.logic(mask)
        } else {
            let next = if mask.is_instruction() { mask.next() } else { self.start };
            Builder::before(next.expect("a block has a terminator")).sext(mask, ty)
        };
        self.made.insert(mask, wide_mask);
        wide_mask
    }

    fn logic(&mut self, mask: Value) -> Value {
        let b = Builder::before(mask);
        let wide_masks: Vec<_> =
            mask.operands().map(|it| if is_mask(it) { self.of(it) } else { it }).collect();
        match *wide_masks.as_slice() {
            [vector, truth, lane] if mask.is(Opcode::LLVMInsertElement) => {
                b.insert_element(vector, b.sext(truth, Type::i32()), lane)
            }
            [left, right] if mask.is(Opcode::LLVMShuffleVector) => {
                b.shuffle(left, right, mask.shuffle_mask())
            }
            [only] => b.freeze(only),
            [left, right] => b.binary(mask.opcode().expect("it is an instruction"), left, right),
            [condition, yes, no] if !condition.ty().is_vector() => b.select(condition, yes, no),
            // The operand is frozen, since a select hides poison in the side that it does not take.
            [condition, yes, no] if no.is_zero() => b.and(condition, b.freeze(yes)),
            [condition, yes, no] if yes == Value::int(yes.ty(), -1) => b.or(condition, b.freeze(no)),
            [condition, yes, no] => b.select(narrowed(&b, condition), yes, no),
            _ => unreachable!("logic has one to three operands"),
        }
    }

    fn connect_phis(&mut self) {
        while let Some(phi) = self.open_phis.pop() {
            for (mask, from) in phi.incoming() {
                let wide_mask = self.of(mask);
                self.made[&phi].add_incoming(wide_mask, from);
            }
        }
    }
}
