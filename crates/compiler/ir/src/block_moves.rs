//! Turns `memcpy`, `memmove` and `memset` into loads and stores, which have vector forms and can be interleaved.

use keel_llvm::{AttributePlace, Block, Builder, IntPredicate, Opcode, Type, Value};

use crate::access::{intrinsic_name, roots};
use crate::space;

/// Up to this many words are moved without a loop.
const MAX_UNROLLED_WORDS: u64 = 16;

pub fn expand_block_moves(function: Value) {
    for call in function.instructions().into_iter().filter(|it| it.is_call()).collect::<Vec<_>>() {
        let Some(name) =
            intrinsic_name(call).filter(|name| ["memcpy", "memmove", "memset"].contains(&name.as_str()))
        else {
            continue;
        };
        let is_volatile = !call.operand(3).is_zero();
        if is_volatile {
            continue;
        }
        let Some(bytes) = call.operand(2).as_u64() else { continue };
        let pointers = if name == "memset" { 0..1 } else { 0..2 };
        let alignment = |n| call.attribute(AttributePlace::Parameter(n), "align").unwrap_or(1);
        let word =
            1 << pointers.clone().map(alignment).fold(bytes | 4, |all, one| all | one).trailing_zeros();
        let is_private = pointers.into_iter().any(|n| is_private(call.operand(n)));
        let block_move = BlockMove { call, word: Type::int(8 * word as u32), is_copy: name != "memset" };
        if bytes / word <= MAX_UNROLLED_WORDS {
            block_move.unrolled(bytes / word);
        } else if is_private && name != "memmove" {
            block_move.in_loop(bytes / word);
        } else {
            continue;
        }
        call.erase();
    }
}

/// In CUDA and HIP every pointer is generic.
fn is_private(address: Value) -> bool {
    address.ty().address_space() == space::PRIVATE
        || roots(address).iter().any(|root| root.is(Opcode::LLVMAlloca))
}

struct BlockMove {
    call: Value,
    word: Type,
    is_copy: bool,
}

impl BlockMove {
    fn unrolled(&self, words: u64) {
        let b = Builder::before(self.call);
        // All loads come first, so the ranges may overlap. They also form one interleave group, and the stores another.
        let values: Vec<_> = (0..words).map(|n| self.read(&b, Value::i64(n as i64))).collect();
        (0..).zip(values).for_each(|(n, value)| self.write(&b, Value::i64(n), value));
    }

    fn in_loop(&self, words: u64) {
        let before = self.call.block();
        let after = Block::split_before(self.call);
        let b = Builder::before(self.call);
        let body = b.new_block();
        before.set_successor(0, body);
        b.move_to_end(body);
        let index = b.phi(Type::i64());
        self.write(&b, index, self.read(&b, index));
        let next = b.add(index, Value::i64(1));
        index.add_incoming(Value::i64(0), before);
        index.add_incoming(next, body);
        b.branch(b.icmp(IntPredicate::LLVMIntULT, next, Value::i64(words as i64)), body, after);
    }

    fn read(&self, b: &Builder, index: Value) -> Value {
        let source = self.call.operand(1);
        if self.is_copy {
            b.load(self.word, b.gep(self.word, source, &[index]), self.word.bits() / 8)
        } else {
            b.mul(b.zext(source, self.word), Value::int(self.word, 0x0101_0101))
        }
    }

    fn write(&self, b: &Builder, index: Value, value: Value) {
        b.store(value, b.gep(self.word, self.call.operand(0), &[index]), self.word.bits() / 8);
    }
}
