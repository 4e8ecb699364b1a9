//! Optimisation remarks: what the vectoriser tells users about their kernel, by source line.

use std::collections::BTreeSet;

use keel_abi::passes::Pass;
use keel_abi::variant::Remark;
use keel_llvm::{Opcode, Value};

use crate::analysis::indices::step::Step;
use crate::analysis::structure::Schedule;
use crate::instruction::{Call, accessed_address, is_speculable, partial_sum_of};
use crate::kernel::Kernel;
use crate::plan::Plan;
use crate::plan::choice::Choice;
use crate::plan::cost::TRIP_COUNT_PERCENT;
use crate::plan::interleave::{AccessKind, InterleaveGroup, Prediction, Prefetch};
use crate::plan::locality::batch_length;
use crate::prepare::{are_reordered, is_merged_store, is_pruned, is_tabulated};
use crate::waiting::is_advisory_barrier;

/// The name of the hint on a loop whose request to be unrolled was ignored.
pub const KEPT_LOOP: &str = "keel.kept";

/// Describes the chosen vectorisation factor, and then each source line. If scalar code won over `rejected`,
/// the lines reported are those that would have made `rejected` slow.
pub fn explain(kernel: &Kernel, choice: &Choice, rejected: Option<&Plan>, per_lane: &[Value]) -> Vec<Remark> {
    let chosen = &choice.main;
    let mut lines = BTreeSet::new();
    let main = rejected.unwrap_or(chosen);
    for (block, &region) in main.structure.regions.of_block.iter().enumerate() {
        let own = choice.own_plan(region);
        if let Some(plan) = own.or(Some(main)).filter(|plan| plan.vf.lanes() > 1) {
            lines.extend(of_block(plan, block));
        }
        if let Some(plan) = own {
            let accesses =
                plan.structure.graph.body(block).iter().filter(|&&it| accessed_address(it).is_some());
            lines.extend(
                accesses
                    .map(|&it| by(Pass::FreeRegions, it, format!("this part runs {}", summary(plan, true)))),
            );
        }
    }
    for form in main.forms.iter().filter(|form| form.vf.lanes() > 1) {
        lines.extend((0..form.structure.graph.len()).flat_map(|block| of_block(form, block)));
    }
    lines.extend(
        per_lane.iter().map(|&it| at(it, true, format!("{} is repeated for each work-item", name(it)))),
    );
    lines.retain(|it| it.is_slow || (rejected.is_none() && (it.place.is_some() || it.pass.is_some())));
    for plan in chosen.forms.iter().chain([chosen]) {
        lines.extend((0..plan.structure.graph.len()).flat_map(|block| at_any_width(plan, block)));
    }
    let reported: BTreeSet<_> =
        lines.iter().filter(|it| it.text != ARITHMETIC).map(|it| it.place.clone()).collect();
    lines.retain(|it| it.text != ARITHMETIC || !reported.contains(&it.place));
    let whole = |pass, text| Remark { place: None, is_slow: false, text, pass };
    let mut remarks = vec![whole(None, summary(chosen, rejected.is_some()))];
    if let groups @ 2.. = kernel.geometry.groups_in(chosen.vf) {
        remarks.push(whole(Some(Pass::MergeGroups), format!("{groups} work-groups run together")));
    }
    if let groups @ 2.. = batch_length(chosen, kernel.geometry) {
        remarks.push(whole(
            Some(Pass::BatchGroups),
            format!("up to {groups} neighbouring work-groups run row by row"),
        ));
    }
    let mut functions = chosen.forms.iter().chain([chosen]).map(|it| it.structure.graph.blocks[0].function());
    if functions.any(are_reordered) {
        let text = "arithmetic on long vector types runs for a few components at a time";
        remarks.push(whole(Some(Pass::ReorderComponents), text.into()));
    }
    remarks.extend(lines);
    remarks
}

const ARITHMETIC: &str = "vector arithmetic";

fn at(instruction: Value, is_slow: bool, text: impl Into<String>) -> Remark {
    let location = instruction.location().filter(|location| location.line() != 0);
    let place = location.map(|location| (location.file(), location.line()));
    Remark { place, is_slow, text: text.into(), pass: None }
}

/// The remark of an optimisation.
fn by(pass: Pass, instruction: Value, text: impl Into<String>) -> Remark {
    Remark { pass: Some(pass), ..at(instruction, false, text) }
}

/// The optimisations that apply to scalar code too.
fn at_any_width(plan: &Plan, block: usize) -> Vec<Remark> {
    let graph = &plan.structure.graph;
    let end = *graph.instructions[block].last().expect("a block has a terminator");
    let kept =
        end.loop_hint(KEPT_LOOP).map(|_| by(Pass::KeepLoops, end, "the loop's body is too long to unroll"));
    let of_instruction = |&it: &Value| match Call::of(it)? {
        Call::Barrier if is_advisory_barrier(it) => {
            Some(by(Pass::StripMine, it, "a grid-stride loop runs in strips of a few iterations"))
        }
        Call::Function => Some(by(Pass::KeepCalls, it, format!("{} is not inlined", name(it)))),
        _ => None,
    };
    let bound = plan.structure.bounds.get(&block).filter(|it| it.axis == plan.vf.axes[0]);
    let bound =
        bound.map(|it| by(Pass::BoundRows, it.condition, "the work-items beyond this limit are skipped"));
    graph.body(block).iter().filter_map(of_instruction).chain(kept).chain(bound).collect()
}

fn summary(plan: &Plan, rejects_vectors: bool) -> String {
    let vf = plan.vf;
    let structure = plan.structure;
    let cause = if vf.lanes() == 1 && rejects_vectors { ", since vector code would be slower" } else { "" };
    let width = format!("{vf}{cause}");
    match structure.schedule {
        Schedule::Lockstep { .. } => width,
        Schedule::Independent => {
            format!("{width}; work-items wait at different points, so they are scheduled independently")
        }
    }
}

fn of_block(plan: &Plan, block: usize) -> Vec<Remark> {
    let graph = &plan.structure.graph;
    let private = &plan.structure.private;
    let mut remarks: Vec<_> =
        plan.accesses[block].all.iter().flat_map(|group| of_group(plan, group)).collect();
    let end = *graph.instructions[block].last().expect("a block has a terminator");
    if end.loop_hint(TRIP_COUNT_PERCENT).is_some() {
        remarks.push(by(
            Pass::Unroll,
            end,
            "the loop is unrolled, so that each work-item loads several elements of its row at once",
        ));
    }
    if let Some(phi) = graph.phis(block).find(|&it| is_pruned(it)) {
        remarks.push(by(Pass::PrunePhis, phi, "the work-items that skip a branch do not keep its variables"));
    }
    if plan.exits.begins(block) {
        let first = graph.instructions[block][0];
        let text = match Call::of(first) {
            Some(Call::Yield) => {
                "the loop may wait for another work-item, so each iteration tests whether the values that it polls have changed"
            }
            _ => {
                "a run-time test that all lanes of the mask have arrived; if not, work-items are scheduled independently"
            }
        };
        remarks.push(at(first, false, text));
    }
    for &instruction in graph.body(block) {
        if is_merged_store(instruction) {
            remarks.push(by(Pass::MergeStores, instruction, "one store serves both sides of a branch"));
        }
        if is_tabulated(instruction) {
            let text = "a value that is the same in every work-group comes from a table";
            remarks.push(by(Pass::Tabulate, instruction, text));
        }
        if partial_sum_of(instruction).is_some() {
            let text = "if the buffer is small, each thread adds to its own copy, without a lock";
            remarks.push(by(Pass::PrivatiseSums, instruction, text));
        }
        let is_interleaved = private.accessed(instruction).is_some();
        if is_interleaved && accessed_address(instruction).is_some_and(|it| !plan.shape(it).is_uniform()) {
            let text = "a private array takes a gather or a scatter: its index differs among work-items";
            remarks.push(at(instruction, true, text));
        } else if is_interleaved {
            remarks.push(by(Pass::InterleavePrivate, instruction, "a vector access to a private array"));
        } else if Call::of(instruction) == Some(Call::Update) || plan.combines_collisions(instruction) {
            let text = "neighbouring work-items with the same address share one atomic";
            remarks.push(by(Pass::CombineAtomics, instruction, text));
            if plan.widens_exchange(instruction) {
                let text = "one compare-and-swap updates the elements of several work-items";
                remarks.push(by(Pass::WidenAtomics, instruction, text));
            }
        } else if is_speculable(instruction) && plan.shape(instruction).is_varying() {
            remarks.push(at(instruction, false, ARITHMETIC));
        }
    }
    if let Some(condition) = graph.condition(block).filter(|&it| !plan.shape(it).is_uniform()) {
        let leaves =
            graph.loop_of[block].is_some_and(|it| graph.successors[block].iter().any(|&to| !it.contains(to)));
        let text = if leaves {
            "work-items may leave the loop at different times, and wait for the last"
        } else {
            "work-items may take different sides, which then run in turn"
        };
        remarks.push(at(
            if condition.is_instruction() && condition.location().is_some() { condition } else { end },
            leaves,
            text,
        ));
    }
    remarks
}

fn of_group(plan: &Plan, group: &InterleaveGroup) -> Vec<Remark> {
    let leader = group.leader;
    let (kind, scattered) =
        if leader.is(Opcode::LLVMStore) { ("store", "scatter") } else { ("load", "gather") };
    let mut remarks = vec![match group.kind {
        AccessKind::Scattered => {
            at(leader, true, format!("a {kind} is a {scattered}: {}", why_scattered(plan, group)))
        }
        AccessKind::Speculated(Prediction::Stride(_)) => by(
            Pass::SpeculateStride,
            leader,
            format!("a vector {kind}, after a test that the addresses are in order"),
        ),
        AccessKind::Speculated(Prediction::Window(_)) => by(
            Pass::SpeculatePattern,
            leader,
            "a vector load with shuffles, after a test of the addresses' pattern",
        ),
        AccessKind::Speculated(Prediction::Runs(length)) => by(
            Pass::SpeculateRuns,
            leader,
            format!(
                "a vector {kind} for each {length} lanes, after a test that their addresses are in order"
            ),
        ),
        AccessKind::Speculated(Prediction::Uniform(_)) => by(
            Pass::SpeculateUniform,
            leader,
            "one scalar load if all lanes have the same address, and otherwise a gather",
        ),
        AccessKind::Strided(bytes) if bytes == i64::from(group.element_bytes) => {
            at(leader, false, format!("a vector {kind}"))
        }
        AccessKind::Strided(_) => at(leader, false, format!("a vector {kind}, with shuffles")),
    }];
    if let members @ 2.. = group.members.len() {
        remarks.push(by(
            Pass::GroupAccesses,
            leader,
            format!("{members} neighbouring {kind}s are made together"),
        ));
    }
    if plan.shares_scattered[plan.structure.graph.block_of(leader)] && group.may_often_scatter(plan) {
        let text = "it calls a shared function, unless the processor has an instruction for it";
        remarks.push(by(Pass::ShareGathers, leader, text));
    }
    remarks.extend(group.prefetch.map(|prefetch| match prefetch {
        Prefetch::LaterIteration { .. } => by(Pass::Prefetch, leader, "it prefetches for a later iteration"),
        Prefetch::LaterGroups => by(Pass::Prefetch, leader, "it prefetches for later work-groups"),
        Prefetch::NextSimdGroup => by(Pass::Prefetch, leader, "it prefetches for the next work-items"),
    }));
    if plan.traffic.non_temporal.contains(&leader) {
        remarks.push(by(Pass::NonTemporal, leader, "in a large launch, the store bypasses the caches"));
    }
    remarks
}

fn why_scattered(plan: &Plan, group: &InterleaveGroup) -> String {
    let pointer = accessed_address(group.leader).expect("an access has an address");
    if let Some(bytes) = plan.shape(pointer).stride {
        return format!("neighbouring work-items' addresses are {} bytes apart", bytes.unsigned_abs());
    }
    let index = plan.indices.of(pointer);
    match index.lane {
        _ if index.sources.varying_load => "its address depends on a value from memory",
        Step::Scaled { .. } | Step::Far => "neighbouring work-items' addresses are a variable distance apart",
        _ => "its address does not move evenly with the ID",
    }
    .into()
}

fn name(instruction: Value) -> String {
    match instruction.callee() {
        Some(callee) => format!("a call of {}", callee.name()),
        None if accessed_address(instruction).is_some() => "an atomic or volatile access".into(),
        None => "an operation with no vector form".into(),
    }
}
