//! A sub-group is a warp, or an aligned part of one. Its collectives are votes and shuffles.

use keel_abi::ptx::WARP;
use keel_ir::ops::{Collective, Combine, Op};
use keel_llvm::{Block, Builder, IntPredicate, Type, Value};

use super::masks::{self, ballot, is_collective};
use super::registers::{group_items, linear_id};

/// Lowers every collective. [`masks::STRUCTURE`] must have run on the entry.
pub fn lower_all(entry: Value, size: u32) {
    let b = Builder::before(entry.entry_block().first_instruction().expect("a block is not empty"));
    let id = linear_id(&b);
    let variable = b.variable(Type::i32(), 4);
    let lane = b.and(id, number(WARP - 1));
    // The work-group's last sub-group may be partial.
    let left = b.sub(group_items(&b), b.and(id, number(!(size - 1))));
    let members = b.intrinsic("llvm.umin", &[Type::i32()], &[left, number(size)]);
    let bits = b.lshr(number(u32::MAX), b.sub(number(WARP), members));
    b.store(b.shl(bits, b.and(lane, number(!(size - 1)))), variable, 4);
    masks::track(entry, variable);

    // The calls are collected first, since splitting a block replaces phis.
    for call in entry.instructions().into_iter().filter(|&it| is_collective(it)).collect::<Vec<_>>() {
        let Some(Op::SubGroup(collective)) = Op::of(call) else { continue };
        let b = &Builder::before(call);
        let result = Warp { b, mask: b.load(Type::i32(), variable, 4), lane, size, call }.lower(collective);
        if !call.ty().is_void() {
            call.replace_uses_with(result);
        }
        call.erase();
    }
}

/// The `redux` instruction that reduces 32-bit integers with this operation, if there is one.
pub fn redux_instruction(how: Combine) -> Option<&'static str> {
    use Combine::*;
    Some(match how {
        Add => "add",
        SMin => "min",
        SMax => "max",
        UMin => "umin",
        UMax => "umax",
        And => "and",
        Or => "or",
        Xor => "xor",
        Mul | FAdd | FMul | FMin | FMax => return None,
    })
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
    call: Value,
}

/// How a shuffle's second operand names the lane to read.
#[derive(Clone, Copy)]
enum Source {
    /// The operand is a lane, modulo the warp's size.
    Lane,
    Below,
    Xor,
}

impl Warp<'_> {
    fn lower(self, collective: Collective) -> Value {
        let b = self.b;
        let call = self.call;
        let first = self.first_of(self.size);
        match collective {
            Collective::Barrier => b.intrinsic("llvm.nvvm.bar.warp.sync", &[], &[self.mask]),
            Collective::ActiveMask => unreachable!("it needs no structured control flow"),
            Collective::Ballot => b.lshr(ballot(b, self.mask, call.operand(0)), first),
            Collective::Shuffle => {
                self.shuffle(call.operand(0), b.or(first, b.and(call.operand(1), number(self.size - 1))))
            }
            Collective::Reduce(how) => {
                let asked = call.operand(1).as_u64().filter(|&cluster| cluster != 0);
                let cluster = asked.map_or(self.size, |cluster| cluster.min(self.size.into()) as u32);
                self.reduce(how, cluster)
            }
            Collective::ScanInclusive(how) => self.scan_sub_group(how),
            Collective::ScanExclusive(how) => {
                let sums = self.scan_sub_group(how);
                let before = self.before(self.mask);
                b.select(self.is_lane(before), self.shuffle(sums, before), how.identity(call.ty()))
            }
        }
    }

    fn reduce(self, how: Combine, cluster: u32) -> Value {
        let b = self.b;
        let value = self.call.operand(0);
        if let Some(name) = redux_instruction(how)
            && value.ty() == Type::i32()
            && cluster == WARP
        {
            return b.intrinsic(&format!("llvm.nvvm.redux.sync.{name}"), &[], &[b.freeze(value), self.mask]);
        }
        let butterfly = |value| {
            let exchange =
                |value, stage| how.emit(b, self.read(value, Source::Xor, number(1u32 << stage)), value);
            (0..cluster.ilog2()).fold(value, exchange)
        };
        self.if_all_active(butterfly, |value| {
            let members = b.and(self.mask, self.lanes_of(cluster));
            self.shuffle(self.scan(how, value, members, cluster), self.highest(members))
        })
    }

    fn scan_sub_group(self, how: Combine) -> Value {
        let b = self.b;
        let place = self.b.and(self.lane, number(self.size - 1));
        let scan_stage = |value, stage: u32| {
            let reach = number(1u32 << stage);
            let earlier = self.read(value, Source::Below, number(1u32 << stage));
            b.select(b.icmp(IntPredicate::LLVMIntUGE, place, reach), how.emit(b, earlier, value), value)
        };
        self.if_all_active(
            |value| (0..self.size.ilog2()).fold(value, scan_stage),
            |value| self.scan(how, value, self.mask, self.size),
        )
    }

    /// Emits `quick` for a fully active sub-group, which needs half the shuffles, and `general` otherwise.
    /// All threads of a sub-group take the same side.
    fn if_all_active(
        self,
        quick: impl FnOnce(Value) -> Value,
        general: impl FnOnce(Value) -> Value,
    ) -> Value {
        let b = self.b;
        let head = self.call.block();
        let is_full = b.icmp(IntPredicate::LLVMIntEQ, self.mask, self.lanes_of(self.size));
        let tail = Block::split_before(self.call);
        let sides = [(); 2].map(|()| head.function().append_block());
        head.terminator().expect("the split leaves a jump").erase();
        Builder::at_end(head).branch(is_full, sides[0], sides[1]);
        b.move_to_end(sides[0]);
        // The operand is read only now, since the split may have replaced it.
        let value = self.call.operand(0);
        let if_full = quick(value);
        b.jump(tail);
        b.move_to_end(sides[1]);
        let otherwise = general(value);
        b.jump(tail);
        b.move_before(self.call);
        let result = b.phi(if_full.ty());
        [if_full, otherwise]
            .into_iter()
            .zip(sides)
            .for_each(|(value, side)| result.add_incoming(value, side));
        result
    }

    /// The mask of the aligned cluster that this lane is in.
    fn lanes_of(self, cluster: u32) -> Value {
        self.b.shl(number(u32::MAX >> (WARP - cluster)), self.first_of(cluster))
    }

    fn first_of(self, cluster: u32) -> Value {
        self.b.and(self.lane, number(!(cluster - 1)))
    }

    /// The highest lane in a mask, or -1 if it is empty.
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

    /// Emits an inclusive scan by pointer jumping, which skips inactive lanes.
    fn scan(self, how: Combine, mut value: Value, members: Value, most: u32) -> Value {
        let b = self.b;
        let mut before = self.before(members);
        for _ in 0..most.ilog2() {
            let exists = self.is_lane(before);
            value = b.select(exists, how.emit(b, self.shuffle(value, before), value), value);
            before = b.select(exists, self.shuffle(before, before), before);
        }
        value
    }

    fn shuffle(self, value: Value, from: Value) -> Value {
        self.read(value, Source::Lane, from)
    }

    fn read(self, value: Value, source: Source, from: Value) -> Value {
        let (mode, bound) = match source {
            Source::Lane => ("idx", WARP - 1),
            Source::Below => ("up", 0),
            Source::Xor => ("bfly", WARP - 1),
        };
        let b = self.b;
        let bits = Type::int(value.ty().bits());
        let wide = b.zext(b.bitcast(b.freeze(value), bits), Type::i64());
        let word = |shift: i64| {
            let own = b.trunc(b.lshr(wide, Value::i64(shift)), Type::i32());
            let theirs = b.intrinsic(
                &format!("llvm.nvvm.shfl.sync.{mode}.i32"),
                &[],
                &[self.mask, own, from, number(bound)],
            );
            b.shl(b.zext(theirs, Type::i64()), Value::i64(shift))
        };
        let whole = if bits.bits() > 32 { b.or(word(0), word(32)) } else { word(0) };
        b.bitcast(b.trunc(whole, bits), value.ty())
    }
}
