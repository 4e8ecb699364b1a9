//! Fences and barriers. Named and split barriers count their arrivals in local memory, where a work-item polls.

use keel_builtins::emit::{Consistency, Emitter, Scope, Sign};
use keel_ir::kernel::{MAX_GROUP_ITEMS, is_kernel};
use keel_ir::ops::{Op, Range};
use keel_ir::{Graph, space};
use keel_llvm::{Module, Ordering, Type, Value};

use super::Lowered;
use super::atomics::replace;
use super::call::Call;
use crate::error::Result;

/// A word for each barrier: the producers and the consumers that have arrived, in a byte each, and then the phase.
const STATES: &str = "keel.esimd.barriers";
/// For each work-item and barrier, the phase of its last arrival.
const ARRIVALS: &str = "keel.esimd.arrivals";
const NAMED_BARRIERS: u64 = 32;
/// The split barrier comes after the named ones.
const BARRIERS: u64 = NAMED_BARRIERS + 1;
/// Twice what the hardware allows.
const MOST_ITEMS: u64 = 128;

const ORDERED: Consistency =
    Consistency { order: Ordering::LLVMAtomicOrderingAcquireRelease, scope: Scope::WorkGroup };

pub fn lower(c: &Call) -> Option<Result<Lowered>> {
    let e = c.e;
    let done = match c.name {
        "barrier" => {
            e.barrier();
            Ok(())
        }
        "fence" | "lsc.fence" => {
            e.atomic_fence(Consistency { scope: Scope::System, ..ORDERED });
            Ok(())
        }
        "sbarrier" => split(c),
        "nbarrier.arrive" => named_arrival(c),
        "nbarrier" => named_wait(c),
        _ => return None,
    };
    Some(done.map(|()| None))
}

/// Refuses launches whose work-groups would not fit in the barriers' variables.
pub fn limit_groups(module: &Module) {
    let users = Graph::new(module).reaching(module.global(ARRIVALS));
    for kernel in users.into_iter().filter(|&it| it.is_function() && is_kernel(it)) {
        kernel.set_text_attribute(MAX_GROUP_ITEMS, &MOST_ITEMS.to_string());
    }
}

pub fn is_reached_from(module: &Module, function: Value) -> bool {
    let has_barrier = |it: &Value| it.instructions().into_iter().any(|it| Op::of(it) == Some(Op::Barrier));
    let barriers = module.functions().into_iter().filter(has_barrier).chain(module.global(ARRIVALS));
    Graph::new(module).reaching(barriers).contains(&function)
}

fn split(c: &Call) -> Result {
    let (e, number) = (c.e, Value::i32(NAMED_BARRIERS as i32));
    let [x, y, z] = e.ranges(Range::LocalSize);
    let all = e.trunc(e.mul(e.mul(x, y), z), Type::i32());
    let signals = e.is_not_zero(c.integer(0, Type::i32())?);
    e.when(signals, |e| arrive(c.module, e, number, Value::i32(0), [all; 2]));
    e.when(e.not(signals), |e| wait(c.module, e, number));
    Ok(())
}

fn barrier_number(c: &Call, index: usize) -> Result<Value> {
    Ok(c.e.and(c.integer(index, Type::i32())?, Value::i32(NAMED_BARRIERS as i32 - 1)))
}

fn named_arrival(c: &Call) -> Result {
    let byte = |index| Ok(c.e.zext(c.integer(index, Type::i8())?, Type::i32()));
    arrive(c.module, c.e, barrier_number(c, 0)?, byte(1)?, [byte(2)?, byte(3)?]);
    Ok(())
}

/// Its first argument says whether it signals instead, as a producer and a consumer.
fn named_wait(c: &Call) -> Result {
    let (number, all) = (barrier_number(c, 1)?, c.integer(2, Type::i32())?);
    match c.constant(0)? {
        0 => wait(c.module, c.e, number),
        _ => arrive(c.module, c.e, number, Value::i32(0), [all; 2]),
    }
    Ok(())
}

/// The addresses of a barrier's state, and of the phase in which this work-item has arrived there.
fn places(module: &Module, e: &Emitter, number: Value) -> [Value; 2] {
    let variable = |name, ty: Type, initial: fn(Type) -> Value| {
        module.global(name).unwrap_or_else(|| {
            let variable = module.add_global(name, ty, space::LOCAL).set_alignment(4);
            variable.set_initializer(initial(ty));
            variable.set_linkage(keel_llvm::Linkage::LLVMLinkOnceODRLinkage);
            variable
        })
    };
    let states = variable(STATES, Type::i32().array(BARRIERS), Value::zero);
    let arrivals = variable(ARRIVALS, Type::i16().array(BARRIERS * MOST_ITEMS), Value::undef);
    let item = e.resize(e.local_linear_id(), Type::i32(), false);
    let own = e.add(e.mul(item, Value::i32(BARRIERS as i32)), number);
    [e.gep(Type::i32(), states, &[number]), e.gep(Type::i16(), arrivals, &[own])]
}

/// The role is 1 for a producer, 2 for a consumer, and 0 for both. `wanted` are the numbers of the two that end a phase.
fn arrive(module: &Module, e: &Emitter, number: Value, role: Value, wanted: [Value; 2]) {
    let [state, arrival] = places(module, e, number);
    let unless = |other, count| e.select(e.equal(role, Value::i32(other)), Value::i32(0), Value::i32(count));
    let added = e.or(unless(2, 1), unless(1, 1 << 8));
    let old = replace(e, Type::i32(), state, ORDERED, |e, old| {
        let new = e.add(old, added);
        let lacks = |n: usize| {
            e.less(Sign::Unsigned, e.zext(e.packed_element(new, 8, n as u32), Type::i32()), wanted[n])
        };
        e.select(e.or(lacks(0), lacks(1)), new, e.add(e.or(new, Value::i32(0xFFFF)), Value::i32(1)))
    });
    e.store(e.packed_element(old, 16, 1), arrival, 2);
}

fn wait(module: &Module, e: &Emitter, number: Value) {
    let [state, arrival] = places(module, e, number);
    let phase = e.load(Type::i16(), arrival, 2);
    e.repeat_while(|e| e.equal(e.packed_element(e.atomic_load(Type::i32(), state, ORDERED), 16, 1), phase));
}
