//! What a work-group does when its work-items poll and nothing changes.
//!
//! It gives up one guarantee at a time, and only when waiting cannot help. At first, lanes stay converged
//! with the polling lanes of their sub-group. Next they run ahead, as far as the next collective. Finally
//! they pass that too. If the awaited write may come from another work-group, only the driver can tell that
//! waiting is futile, so the work-group is also suspended periodically.

use std::mem::offset_of;

use keel_abi::frame::GroupStatus;
use keel_llvm::{IntPredicate, Type, Value};

use super::state::{AT_BARRIER, AT_MASKED, BLOCKED, States, YIELD_BITS, YIELDED};
use crate::analysis::regions::Entry;
use crate::analysis::writers::signals_outside;
use crate::emit::branches::{has_bits, if_then};
use crate::emit::context::EmitContext;
use crate::waiting::reason;

/// The work-group returns to the driver after `PASSES` passes, or after `IDLE_PASSES` if it is certainly
/// waiting in each.
const PASSES: i32 = 4096;
const IDLE_PASSES: i32 = 16;

/// A boolean on the stack.
#[derive(Clone, Copy)]
struct Flag<'a> {
    cx: &'a EmitContext<'a>,
    variable: Value,
}

impl<'a> Flag<'a> {
    fn new(cx: &'a EmitContext<'a>) -> Self {
        let flag = Self { cx, variable: cx.b.variable(Type::bool(), 1) };
        flag.set(Value::bool(false));
        flag
    }

    fn get(self) -> Value {
        self.cx.b.load(Type::bool(), self.variable, 1)
    }

    fn set(self, truth: Value) {
        self.cx.b.store(truth, self.variable, 1);
    }

    fn raise_if(self, truth: Value) {
        self.set(self.cx.b.or(self.get(), truth));
    }

    fn take(self) -> Value {
        let truth = self.get();
        self.set(Value::bool(false));
        truth
    }
}

pub struct Stalls<'a> {
    cx: &'a EmitContext<'a>,
    /// In this pass, some work-item has changed its state or read a new value.
    changed: Flag<'a>,
    /// In this pass, some work-item has run outside the polling loops or read a new value.
    advanced: Flag<'a>,
    /// In this pass, lanes were kept from running ahead.
    held: Flag<'a>,
    may_run_ahead: Flag<'a>,
    may_pass_collectives: Flag<'a>,
    /// Two `i32` variables: what is left of `PASSES`, and the status bits for the driver.
    budget: Value,
    report: Value,
}

impl<'a> Stalls<'a> {
    pub fn new(cx: &'a EmitContext<'a>) -> Self {
        let variable = |initial: i32| {
            let variable = cx.b.variable(Type::i32(), 4);
            cx.b.store(Value::i32(initial), variable, 4);
            variable
        };
        Self {
            cx,
            changed: Flag::new(cx),
            advanced: Flag::new(cx),
            held: Flag::new(cx),
            may_run_ahead: Flag::new(cx),
            may_pass_collectives: Flag::new(cx),
            budget: variable(PASSES),
            report: variable(GroupStatus::SUSPENDED as i32),
        }
    }

    /// Tests whether a tile must stop, rather than run lanes that are ahead of polling ones.
    pub fn holds(&self, is_ahead: Value) -> Value {
        let b = self.cx.b;
        let holds = b.and(is_ahead, b.not(self.may_run_ahead.get()));
        self.held.raise_if(holds);
        holds
    }

    /// Tests whether a collective must wait for polling lanes.
    pub fn blocks(&self, has_pollers: Value) -> Value {
        let b = self.cx.b;
        b.and(has_pollers, b.not(self.may_pass_collectives.get()))
    }

    pub fn note_iteration(&self, has_new_value: Value) {
        self.changed.raise_if(has_new_value);
        self.advanced.raise_if(has_new_value);
    }

    pub fn note_region(&self, region: usize) {
        let structure = self.cx.plan.structure;
        let graph = &structure.graph;
        let mut enclosing = std::iter::successors(graph.loop_of[region], |&inner| graph.outer(inner));
        if !enclosing.any(|the_loop| matches!(structure.regions.entry[the_loop.latch], Some(Entry::Yield(_))))
        {
            self.advanced.set(Value::bool(true));
        }
    }

    /// Records whether a tile's states changed during its turn.
    pub fn compare(&self, before: States, after: States) {
        let [before, after] =
            [before, after].map(|states| states.without(YIELD_BITS | AT_BARRIER | AT_MASKED));
        self.changed.raise_if(self.cx.lanes().any(self.cx.b.icmp(IntPredicate::LLVMIntNE, before, after)));
    }

    /// Decides what the next pass may do, or returns to the driver. `union` has the bits of all states.
    pub fn end_pass(&self, union: Value) {
        let b = self.cx.b;
        let all = |truths: &[Value]| truths.iter().fold(Value::bool(true), |so_far, &it| b.and(so_far, it));
        let launch_stall = self.cx.read_status(offset_of!(GroupStatus, launch_stall));
        let launch_is = |stall: u32| b.icmp(IntPredicate::LLVMIntUGE, launch_stall, Value::i32(stall as i32));
        let is_local = b.not(has_bits(b, union, reason::GLOBAL));
        let is_busy = has_bits(b, union, reason::BUSY);
        let is_lock = has_bits(b, union, reason::LOCK);
        let changed = self.changed.take();
        let held = self.held.take();

        let surely_waits = b.or(b.not(is_busy), is_lock);
        let is_own = has_bits(b, union, reason::OWN);
        // The host may be waiting for a write from the held lanes, but it is far more likely just to be slow.
        let may_signal_host = Value::bool(signals_outside(&self.cx.plan.structure.graph));
        let waits_for_kernel = b.and(is_own, launch_is(GroupStatus::STALLED));
        let waits_for_host = b.and(may_signal_host, launch_is(GroupStatus::DEADLOCKED));
        let nobody_else_helps = b.or(is_local, b.or(waits_for_kernel, waits_for_host));
        let needs_held_lanes = all(&[held, b.not(changed), surely_waits, nobody_else_helps]);
        let may_need_them = all(&[is_own, nobody_else_helps, b.or(changed, b.not(surely_waits))]);
        let is_overdue = self.count_held_passes(held, may_need_them);

        let is_proved = b.and(is_local, b.not(is_busy));
        let has_holder = b.and(is_lock, has_bits(b, union, reason::HELD_ACROSS_COLLECTIVE));
        let is_deadlocked = b.or(is_proved, b.and(has_holder, launch_is(GroupStatus::DEADLOCKED)));
        let needs_blocked_lanes =
            all(&[has_bits(b, union, BLOCKED), b.not(held), b.not(changed), is_deadlocked]);
        self.may_pass_collectives.set(needs_blocked_lanes);
        self.may_run_ahead.set(b.or(b.or(needs_held_lanes, is_overdue), needs_blocked_lanes));

        let advanced = self.advanced.take();
        let mut report = b.load(Type::i32(), self.report, 4);
        for (truth, bit) in
            [(advanced, GroupStatus::ADVANCED), (is_busy, GroupStatus::BUSY), (held, GroupStatus::HELD)]
        {
            report = b.or(report, b.select(truth, Value::i32(bit as i32), Value::i32(0)));
        }
        b.store(report, self.report, 4);

        let any_yielded = has_bits(b, union, YIELDED);
        let is_idle = all(&[any_yielded, b.not(advanced), b.not(is_busy)]);
        let cost = b.select(is_idle, Value::i32(PASSES / IDLE_PASSES), b.zext(any_yielded, Type::i32()));
        let budget = b.sub(b.load(Type::i32(), self.budget, 4), cost);
        b.store(budget, self.budget, 4);
        if_then(b, b.icmp(IntPredicate::LLVMIntSLE, budget, Value::i32(0)), || self.cx.suspend(report));
    }

    /// Counts the passes in which lanes were held, and tests whether the count has reached its limit, where
    /// it then stays.
    fn count_held_passes(&self, held: Value, counts: Value) -> Value {
        let b = self.cx.b;
        let field = offset_of!(GroupStatus, held_passes);
        let passes = self.cx.read_status(field);
        let is_overdue =
            b.icmp(IntPredicate::LLVMIntEQ, passes, Value::i32(GroupStatus::MOST_HELD_PASSES as i32));
        let next = b.select(held, b.add(passes, b.zext(counts, Type::i32())), Value::i32(0));
        self.cx.write_status(field, b.select(is_overdue, passes, next));
        is_overdue
    }
}
