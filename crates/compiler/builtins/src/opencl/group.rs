//! Barriers, async copies, and the functions of work-groups and sub-groups.

use keel_ir::ops::{Collective, Combine, Op, Query, Range};
use keel_ir::space;
use keel_llvm::{Type, Value};

use super::atomic::consistency;
use super::call::{Call, Lowered, is_number};
use crate::emit::{Emitter, Sign, Span, StridedPointer};

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    let with_result = [combination, vote, ballot, exchange, copy];
    synchronise(e, call).or_else(|| with_result.iter().find_map(|family| family(e, call)).map(Lowered::from))
}

fn synchronise(e: &Emitter, call: &Call) -> Option<Lowered> {
    match call.name {
        "barrier" | "work_group_barrier" | "sub_group_barrier" if call.fits("u|u") => {
            let op = if call.name == "sub_group_barrier" {
                Op::SubGroup(Collective::Barrier)
            } else {
                Op::Barrier
            };
            let acquire_release = Value::i32(4);
            let work_group = Value::i32(1);
            let how = consistency(Some(&acquire_release), call.arguments.get(1).or(Some(&work_group)));
            e.fenced(how, || {
                e.op(op, &[]);
            });
        }
        // Each work-item has copied its share by now.
        "wait_group_events" if call.fits("up") => e.barrier(),
        "prefetch" if call.fits("pz") => {}
        name if name.starts_with("intel_sub_group_block_write") && call.fits("pI") => {
            e.block_write(call.arguments[0], call.arguments[1]);
        }
        _ => return None,
    }
    Some(Lowered(None))
}

fn copy(e: &Emitter, call: &Call) -> Option<Value> {
    let one = Value::i64(1);
    let (to, from, count, stride, event) = match (call.name, &call.arguments[..]) {
        ("async_work_group_copy", &[to, from, count, event]) if call.fits("ppzz") => {
            (to, from, count, one, event)
        }
        ("async_work_group_strided_copy", &[to, from, count, stride, event]) if call.fits("ppzzz") => {
            (to, from, count, stride, event)
        }
        _ => return None,
    };
    let bytes = call.parameters.first().map(|element| element.bytes).filter(|&bytes| bytes > 0)?;
    // The stride is that of the global side.
    let side = |pointer: Value| StridedPointer {
        base: pointer,
        stride: if pointer.ty().address_space() == space::LOCAL { one } else { stride },
    };
    e.work_group_copy(side(to), side(from), count, bytes);
    Some(e.or(event, one))
}

/// Reductions and scans.
fn combination(e: &Emitter, call: &Call) -> Option<Value> {
    let (among, rest) = call.name.split_once("_group_")?;
    let clustered = rest.strip_prefix("clustered_");
    let rest = clustered.or(rest.strip_prefix("non_uniform_")).unwrap_or(rest);
    let spans =
        [("reduce_", Span::All), ("scan_inclusive_", Span::Inclusive), ("scan_exclusive_", Span::Exclusive)];
    let (name, span) = spans.iter().find_map(|&(prefix, span)| Some((rest.strip_prefix(prefix)?, span)))?;
    let (name, is_logical) = name.strip_prefix("logical_").map_or((name, false), |name| (name, true));
    if !call.fits(if clustered.is_some() { "Gu" } else { "G" }) {
        return None;
    }
    let x = call.arguments[0];
    let how = match (name, x.ty().element().is_float()) {
        ("add", false) => Combine::Add,
        ("mul", false) => Combine::Mul,
        ("min", false) => call.sign(0).choose(Combine::SMin, Combine::UMin),
        ("max", false) => call.sign(0).choose(Combine::SMax, Combine::UMax),
        ("and", false) => Combine::And,
        ("or", false) => Combine::Or,
        ("xor", false) => Combine::Xor,
        ("add", true) if !is_logical => Combine::FAdd,
        ("mul", true) if !is_logical => Combine::FMul,
        ("min", true) if !is_logical => Combine::FMin,
        ("max", true) if !is_logical => Combine::FMax,
        _ => return None,
    };
    if x.ty().is_vector() || !matches!(among, "work" | "sub") {
        return None;
    }
    let truth = |value| if is_logical { e.zext(e.is_not_zero(value), x.ty()) } else { value };
    let x = truth(x);
    Some(truth(match call.arguments.get(1) {
        _ if among == "work" => e.work_group_combine(how, span, x),
        None => e.sub_group_combine(how, span, x, 0),
        Some(&cluster) => e.reduce_in_clusters(how, x, cluster),
    }))
}

fn vote(e: &Emitter, call: &Call) -> Option<Value> {
    let truth = match (call.name, &call.arguments[..]) {
        ("sub_group_elect", []) => e.equal(e.lane(), e.first_active_lane()),
        ("sub_group_non_uniform_all_equal", &[x]) if call.fits("G") => e.sub_group_all_equal(x),
        (name, &[x]) if call.fits("u") => match name {
            "sub_group_any" | "sub_group_non_uniform_any" => e.sub_group_any(e.is_not_zero(x)),
            "sub_group_all" | "sub_group_non_uniform_all" => e.not(e.sub_group_any(e.not(e.is_not_zero(x)))),
            "work_group_any" => e.is_not_zero(e.work_group_combine(Combine::Or, Span::All, x)),
            "work_group_all" => e.is_not_zero(e.work_group_combine(Combine::UMin, Span::All, x)),
            _ => return None,
        },
        _ => return None,
    };
    Some(e.zext(truth, Type::i32()))
}

/// A ballot is four words, of which Keel's sub-groups need only the first.
fn ballot(e: &Emitter, call: &Call) -> Option<Value> {
    let ty = Type::i32().vector(4);
    let as_ballot = |mask| e.insert_element(Value::zero(ty), mask, Value::i64(0));
    let within = |span| e.and(e.element(call.arguments[0], 0), e.span_mask(span));
    let count = |span| e.elementwise("llvm.ctpop", &[within(span)]);
    let bit = |lane| e.bitfield_extract(Sign::Unsigned, within(Span::All), lane, Value::i32(1));
    Some(match (call.name, &call.arguments[..]) {
        ("get_sub_group_eq_mask", []) => as_ballot(e.shl(Value::i32(1), e.lane())),
        ("get_sub_group_ge_mask", []) => as_ballot(e.mask_beyond(Span::Exclusive)),
        ("get_sub_group_gt_mask", []) => as_ballot(e.mask_beyond(Span::Inclusive)),
        ("get_sub_group_le_mask", []) => as_ballot(e.span_mask(Span::Inclusive)),
        ("get_sub_group_lt_mask", []) => as_ballot(e.span_mask(Span::Exclusive)),
        ("sub_group_ballot", &[x]) if call.fits("u") => as_ballot(e.ballot(e.is_not_zero(x))),
        ("sub_group_ballot_bit_extract", &[x, lane]) if x.ty() == ty && call.fits("Iu") => bit(lane),
        (name, &[x]) if x.ty() == ty => match name {
            "sub_group_inverse_ballot" => bit(e.lane()),
            "sub_group_ballot_bit_count" => count(Span::All),
            "sub_group_ballot_inclusive_scan" => count(Span::Inclusive),
            "sub_group_ballot_exclusive_scan" => count(Span::Exclusive),
            "sub_group_ballot_find_lsb" => e.trailing_zeros(within(Span::All)),
            "sub_group_ballot_find_msb" => e.sub(Value::i32(31), e.leading_zeros(within(Span::All))),
            _ => return None,
        },
        _ => return None,
    })
}

/// Broadcasts, shuffles, rotations and block reads.
fn exchange(e: &Emitter, call: &Call) -> Option<Value> {
    Some(match (call.name, &call.arguments[..]) {
        ("work_group_broadcast", &[x, ref id @ ..]) if call.fits("Gz|zz") => {
            e.work_group_broadcast(x, e.linear(id, Range::LocalSize))
        }
        ("sub_group_broadcast_first", &[x]) if call.fits("G") => e.value_of_lane(x, e.first_active_lane()),
        ("sub_group_clustered_rotate", &[x, delta, cluster]) if call.fits("Guu") => {
            e.rotate_in_cluster(x, delta, cluster)
        }
        ("intel_sub_group_shuffle_down", &[current, next, delta]) if call.fits("GGu") => {
            e.value_of_either(current, next, e.add(e.lane(), delta))
        }
        ("intel_sub_group_shuffle_up", &[previous, current, delta]) if call.fits("GGu") => e.value_of_either(
            previous,
            current,
            e.sub(e.add(e.lane(), e.query(Query::SubGroupMaxSize)), delta),
        ),
        (name, &[base])
            if name.starts_with("intel_sub_group_block_read") && call.fits("p") && is_number(call.result) =>
        {
            e.block_read(call.result, base)
        }
        (name, &[x, n]) if call.fits("Gu") => {
            let lane = match name {
                "sub_group_broadcast" | "sub_group_non_uniform_broadcast" => n,
                "sub_group_shuffle" | "intel_sub_group_shuffle" => n,
                "sub_group_shuffle_xor" | "intel_sub_group_shuffle_xor" => e.xor(e.lane(), n),
                "sub_group_shuffle_down" | "sub_group_rotate" => e.add(e.lane(), n),
                "sub_group_shuffle_up" => e.sub(e.lane(), n),
                _ => return None,
            };
            e.value_of_lane(x, lane)
        }
        _ => return None,
    })
}
