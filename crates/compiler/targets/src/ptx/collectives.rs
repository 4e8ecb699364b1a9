//! A sub-group is a warp, or an aligned part of one. Its collectives are votes and shuffles.

use keel_abi::ptx::WARP;
use keel_ir::ops::{Collective, Combine, Op};
use keel_llvm::{Builder, IntPredicate, Type, Value};

use super::launch::{group_items, linear_id};
use super::masks::{self, ballot};

/// The entry's control flow must be as [`masks::STRUCTURE`] leaves it.
pub fn lower_all(entry: Value, size: u32) {
    let b = Builder::before(entry.entry_block().first_instruction().expect("a block is not empty"));
    let (id, variable) = (linear_id(&b), b.variable(Type::i32(), 4));
    let lane = b.and(id, number(WARP - 1));
    // The group's last sub-group may be short.
    let left = b.sub(group_items(&b), b.and(id, number(!(size - 1))));
    let members = b.intrinsic("llvm.umin", &[Type::i32()], &[left, number(size)]);
    let bits = b.lshr(number(u32::MAX), b.sub(number(WARP), members));
    b.store(b.shl(bits, b.and(lane, number(!(size - 1)))), variable, 4);
    masks::track(entry, variable);

    for call in entry.instructions() {
        let Some(Op::SubGroup(collective)) = Op::of(call) else { continue };
        let b = &Builder::before(call);
        let result = Warp { b, mask: b.load(Type::i32(), variable, 4), lane, size }.lower(collective, call);
        if !call.ty().is_void() {
            call.replace_uses_with(result);
        }
        call.erase();
    }
}

fn number(value: u32) -> Value {
    Value::i32(value as i32)
}

#[derive(Clone, Copy)]
struct Warp<'a> {
    b: &'a Builder,
    /// The sub-group's active threads, by their lanes in the warp.
    mask: Value,
    lane: Value,
    size: u32,
}

impl Warp<'_> {
    fn lower(self, collective: Collective, call: Value) -> Value {
        let (b, first) = (self.b, self.first_of(self.size));
        match collective {
            Collective::Barrier => b.intrinsic("llvm.nvvm.bar.warp.sync", &[], &[self.mask]),
            Collective::Ballot => b.lshr(ballot(b, self.mask, call.operand(0)), first),
            Collective::Shuffle => {
                self.shuffle(call.operand(0), b.or(first, b.and(call.operand(1), number(self.size - 1))))
            }
            Collective::Reduce(how) => {
                let asked = call.operand(1).as_u64().filter(|&cluster| cluster != 0);
                let cluster = asked.map_or(self.size, |cluster| cluster.min(self.size.into()) as u32);
                let own = b.shl(number(u32::MAX >> (WARP - cluster)), self.first_of(cluster));
                let members = b.and(self.mask, own);
                self.shuffle(self.scan(how, call.operand(0), members, cluster), self.highest(members))
            }
            Collective::ScanInclusive(how) => self.scan(how, call.operand(0), self.mask, self.size),
            Collective::ScanExclusive(how) => {
                let before = self.before(self.mask);
                let earlier = self.shuffle(self.scan(how, call.operand(0), self.mask, self.size), before);
                b.select(self.is_lane(before), earlier, how.identity(call.ty()))
            }
        }
    }

    fn first_of(self, run: u32) -> Value {
        self.b.and(self.lane, number(!(run - 1)))
    }

    /// The highest lane among some, or -1.
    fn highest(self, lanes: Value) -> Value {
        self.b.sub(
            number(WARP - 1),
            self.b.intrinsic("llvm.ctlz", &[Type::i32()], &[lanes, Value::bool(false)]),
        )
    }

    /// The nearest lane below this one among `members`, or -1.
    fn before(self, members: Value) -> Value {
        self.highest(self.b.and(members, self.b.sub(self.b.shl(number(1), self.lane), number(1))))
    }

    fn is_lane(self, lane: Value) -> Value {
        self.b.icmp(IntPredicate::LLVMIntSGE, lane, number(0))
    }

    /// An inclusive scan by pointer jumping, which passes over lanes that are not active.
    fn scan(self, how: Combine, mut value: Value, members: Value, most: u32) -> Value {
        let (b, mut before) = (self.b, self.before(members));
        for _ in 0..most.ilog2() {
            let exists = self.is_lane(before);
            value = b.select(exists, how.emit(b, self.shuffle(value, before), value), value);
            before = b.select(exists, self.shuffle(before, before), before);
        }
        value
    }

    /// `from` counts modulo the warp.
    fn shuffle(self, value: Value, from: Value) -> Value {
        let (b, bits) = (self.b, Type::int(value.ty().bits()));
        let wide = b.zext(b.bitcast(b.freeze(value), bits), Type::i64());
        let word = |shift: i64| {
            let own = b.trunc(b.lshr(wide, Value::i64(shift)), Type::i32());
            let theirs =
                b.intrinsic("llvm.nvvm.shfl.sync.idx.i32", &[], &[self.mask, own, from, number(WARP - 1)]);
            b.shl(b.zext(theirs, Type::i64()), Value::i64(shift))
        };
        let whole = if bits.bits() > 32 { b.or(word(0), word(32)) } else { word(0) };
        b.bitcast(b.trunc(whole, bits), value.ty())
    }
}
