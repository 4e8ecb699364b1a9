//! Optimisation remarks: what the vectoriser tells users about their kernel, by source line.

use std::collections::BTreeSet;

use keel_abi::variant::Remark;
use keel_llvm::{Opcode, Value};

use crate::analysis::structure::Schedule;
use crate::instruction::{Call, accessed_address, is_speculable};
use crate::plan::Plan;
use crate::plan::choice::Choice;
use crate::plan::interleave::{AccessKind, InterleaveGroup};

/// Describes the chosen vectorisation factor, and then each source line. If scalar code won over `rejected`,
/// the lines reported are those that would have made `rejected` slow.
pub fn explain(choice: &Choice, rejected: Option<&Plan>, per_lane: &[Value]) -> Vec<Remark> {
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
            lines
                .extend(accesses.map(|&it| at(it, false, format!("this part runs {}", summary(plan, true)))));
        }
    }
    lines.extend(
        per_lane.iter().map(|&it| at(it, true, format!("{} is repeated for each work-item", name(it)))),
    );
    lines.retain(|it| it.is_slow || (rejected.is_none() && it.place.is_some()));
    let reported: BTreeSet<_> =
        lines.iter().filter(|it| it.text != ARITHMETIC).map(|it| it.place.clone()).collect();
    lines.retain(|it| it.text != ARITHMETIC || !reported.contains(&it.place));
    let head = Remark { place: None, is_slow: false, text: summary(chosen, rejected.is_some()) };
    [head].into_iter().chain(lines).collect()
}

const ARITHMETIC: &str = "vector arithmetic";

fn at(instruction: Value, is_slow: bool, text: impl Into<String>) -> Remark {
    let location = instruction.location().filter(|location| location.line() != 0);
    Remark { place: location.map(|location| (location.file(), location.line())), is_slow, text: text.into() }
}

fn summary(plan: &Plan, rejects_vectors: bool) -> String {
    let vf = plan.vf;
    let structure = plan.structure;
    let width = match (vf.lanes(), vf.rows) {
        (1, _) if rejects_vectors => "one work-item at a time, since vector code would be slower".into(),
        (1, _) => "one work-item at a time".into(),
        (lanes, 1) => format!("{lanes} work-items at a time, along dimension {}", vf.axes[0]),
        (_, rows) => format!(
            "{} x {rows} work-items at a time, along dimensions {} and {}",
            vf.columns, vf.axes[0], vf.axes[1]
        ),
    };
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
        plan.interleave_groups(block).all.iter().map(|group| of_group(plan, group)).collect();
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
        let is_interleaved = private.interleaved(instruction).is_some();
        if is_interleaved && accessed_address(instruction).is_some_and(|it| !plan.shape(it).is_uniform()) {
            let text = "a private array takes a gather or a scatter: its index differs among work-items";
            remarks.push(at(instruction, true, text));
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
        let end = *graph.instructions[block].last().expect("a block has a terminator");
        remarks.push(at(
            if condition.is_instruction() && condition.location().is_some() { condition } else { end },
            leaves,
            text,
        ));
    }
    remarks
}

fn of_group(plan: &Plan, group: &InterleaveGroup) -> Remark {
    let (kind, scattered) =
        if group.leader.is(Opcode::LLVMStore) { ("store", "scatter") } else { ("load", "gather") };
    let text = match group.kind {
        AccessKind::Scattered => format!("a {kind} is a {scattered}: {}", why_scattered(plan, group)),
        AccessKind::Speculated(_) => format!("a vector {kind}, after a test that the addresses are in order"),
        AccessKind::Patterned(_) => {
            "a vector load with shuffles, after a test of the addresses' pattern".into()
        }
        AccessKind::Strided(bytes) if bytes == i64::from(group.element_bytes) => format!("a vector {kind}"),
        AccessKind::Strided(_) => format!("a vector {kind}, with shuffles"),
    };
    at(group.leader, group.is_scattered(), text)
}

fn why_scattered(plan: &Plan, group: &InterleaveGroup) -> String {
    let pointer = accessed_address(group.leader).expect("an access has an address");
    if let Some(bytes) = plan.shape(pointer).stride {
        return format!("neighbouring work-items' addresses are {} bytes apart", bytes.unsigned_abs());
    }
    let sources = plan.varying_sources(pointer);
    let has = |opcode| sources.iter().any(|value| value.is(opcode));
    if has(Opcode::LLVMLoad) {
        "its address depends on a value from memory".into()
    } else if has(Opcode::LLVMMul) {
        "neighbouring work-items' addresses are a variable distance apart".into()
    } else {
        "its address does not move evenly with the ID".into()
    }
}

fn name(instruction: Value) -> String {
    match instruction.callee() {
        Some(callee) => format!("a call of {}", callee.name()),
        None if accessed_address(instruction).is_some() => "an atomic or volatile access".into(),
        None => "an operation with no vector form".into(),
    }
}
