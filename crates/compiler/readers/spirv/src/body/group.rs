//! Operations of work-groups and sub-groups.

use keel_builtins::emit::{Sign, Span, StridedPointer};
use keel_ir::ops::{Combine, Query, Range};
use keel_ir::space;
use keel_llvm::{Type, Value};
use spirv::{GroupOperation, Op, Scope};

use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, enumerant, invalid, unsupported};

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    s.dispatch(&[combination, vote, ballot, exchange, transfer])
}

/// Whether the scope at `index` is the work-group, as opposed to the sub-group.
fn is_work_group(s: &SpirvInstruction, index: usize) -> Result<bool> {
    let number =
        s.value(index)?.as_u64().ok_or_else(|| unsupported!("a group's scope that is no constant"))? as u32;
    match Scope::from_u32(number) {
        Some(Scope::Workgroup) => Ok(true),
        Some(Scope::Subgroup) => Ok(false),
        other => Err(unsupported!("Op{:?} in the scope {}", s.op, enumerant(other, number))),
    }
}

fn check_sub_group(s: &SpirvInstruction) -> Result {
    ensure!(!is_work_group(s, 2)?, unsupported!("Op{:?} in the scope Workgroup", s.op));
    Ok(())
}

/// Applies an operation that only moves numbers to booleans and pointers too.
fn as_numbers(s: &SpirvInstruction, x: Value, operation: impl FnOnce(Value) -> Value) -> Result<Value> {
    let e = s.e;
    let ty = x.ty();
    Ok(if Class::Boolean.has(ty) {
        e.is_not_zero(operation(e.zext(x, ty.with_element(Type::i32()))))
    } else if Class::Pointer.has(ty) {
        e.inttoptr(operation(e.ptrtoint(x, ty.with_element(Type::i64()))), ty)
    } else {
        ensure!(Class::Number.has(ty), unsupported!("Op{:?} on such a type", s.op));
        operation(x)
    })
}

fn combine(op: Op) -> Option<(Combine, Class)> {
    use Class::{Boolean, Float, Integer};
    use Op::*;
    Some(match op {
        GroupIAdd | GroupNonUniformIAdd => (Combine::Add, Integer),
        GroupIMulKHR | GroupNonUniformIMul => (Combine::Mul, Integer),
        GroupSMin | GroupNonUniformSMin => (Combine::SMin, Integer),
        GroupSMax | GroupNonUniformSMax => (Combine::SMax, Integer),
        GroupUMin | GroupNonUniformUMin => (Combine::UMin, Integer),
        GroupUMax | GroupNonUniformUMax => (Combine::UMax, Integer),
        GroupBitwiseAndKHR | GroupNonUniformBitwiseAnd => (Combine::And, Integer),
        GroupBitwiseOrKHR | GroupNonUniformBitwiseOr => (Combine::Or, Integer),
        GroupBitwiseXorKHR | GroupNonUniformBitwiseXor => (Combine::Xor, Integer),
        GroupLogicalAndKHR | GroupNonUniformLogicalAnd => (Combine::And, Boolean),
        GroupLogicalOrKHR | GroupNonUniformLogicalOr => (Combine::Or, Boolean),
        GroupLogicalXorKHR | GroupNonUniformLogicalXor => (Combine::Xor, Boolean),
        GroupFAdd | GroupNonUniformFAdd => (Combine::FAdd, Float),
        GroupFMulKHR | GroupNonUniformFMul => (Combine::FMul, Float),
        GroupFMin | GroupNonUniformFMin => (Combine::FMin, Float),
        GroupFMax | GroupNonUniformFMax => (Combine::FMax, Float),
        _ => return None,
    })
}

/// Reads the group operation at operand 3.
fn span(s: &SpirvInstruction) -> Result<GroupSpan> {
    match GroupOperation::from_u32(s.word(3)?) {
        Some(GroupOperation::Reduce) => Ok(GroupSpan { span: Span::All, is_clustered: false }),
        Some(GroupOperation::ClusteredReduce) => Ok(GroupSpan { span: Span::All, is_clustered: true }),
        Some(GroupOperation::InclusiveScan) => Ok(GroupSpan { span: Span::Inclusive, is_clustered: false }),
        Some(GroupOperation::ExclusiveScan) => Ok(GroupSpan { span: Span::Exclusive, is_clustered: false }),
        other => Err(unsupported!("the group operation {}", enumerant(other, s.word(3)?))),
    }
}

struct GroupSpan {
    span: Span,
    is_clustered: bool,
}

fn combination(s: &SpirvInstruction) -> Result<Translated> {
    let Some((how, class)) = combine(s.op) else { return Ok(Translated::Declined) };
    let e = s.e;
    let x = s.of_class(4, class)?;
    let GroupSpan { span, is_clustered } = span(s)?;
    if is_work_group(s, 2)? {
        ensure!(!is_clustered, unsupported!("clusters in a work-group"));
        return as_numbers(s, x, |x| e.per_element(&[x], |x| e.work_group_combine(how, span, x[0])))
            .map(Translated::from);
    }
    let cluster = if is_clustered { Some(s.resized(5, Type::i32())?) } else { None };
    let combined = |x| match cluster {
        Some(cluster) => e.reduce_in_clusters(how, x, cluster),
        None => e.sub_group_combine(how, span, x, 0),
    };
    as_numbers(s, x, combined).map(Translated::from)
}

fn vote(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    let any = |truth: Value| {
        Ok(if is_work_group(s, 2)? {
            e.is_not_zero(e.work_group_combine(Combine::Or, Span::All, e.zext(truth, Type::i32())))
        } else {
            e.sub_group_any(truth)
        })
    };
    Ok(Translated::Value(match s.op {
        Op::GroupAny | Op::GroupNonUniformAny => any(s.of_type(3, Type::bool())?)?,
        Op::GroupAll | Op::GroupNonUniformAll => e.not(any(e.not(s.of_type(3, Type::bool())?))?),
        Op::GroupNonUniformElect => check_sub_group(s).map(|()| e.equal(e.lane(), e.first_active_lane()))?,
        Op::GroupNonUniformAllEqual => {
            check_sub_group(s)?;
            let truth = s.of_class(3, Class::Boolean).map(|x| e.zext(x, x.ty().with_element(Type::i32())));
            e.sub_group_all_equal(truth.or_else(|_| s.of_class(3, Class::Number))?)
        }
        _ => return Ok(Translated::Declined),
    }))
}

fn ballot(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    let of_ballot = |name: &str, arguments: &[Value]| {
        check_sub_group(s)?;
        let ty = s.result_of(Class::Integer)?.element();
        Ok(match s.built_in(&format!("sub_group_{name}"), Sign::Unsigned, arguments, Type::i32())? {
            Translated::Value(number) => e.resize(number, ty, false).into(),
            done => done,
        })
    };
    match s.op {
        Op::GroupNonUniformBallot => {
            check_sub_group(s)?;
            Ok(e.padded(&[e.ballot(s.of_type(3, Type::bool())?)]).into())
        }
        Op::GroupNonUniformInverseBallot => of_ballot("inverse_ballot", &[s.value(3)?]),
        Op::GroupNonUniformBallotBitExtract => {
            of_ballot("ballot_bit_extract", &[s.value(3)?, s.resized(4, Type::i32())?])
        }
        Op::GroupNonUniformBallotFindLSB => of_ballot("ballot_find_lsb", &[s.value(3)?]),
        Op::GroupNonUniformBallotFindMSB => of_ballot("ballot_find_msb", &[s.value(3)?]),
        Op::GroupNonUniformBallotBitCount => match span(s)?.span {
            Span::All => of_ballot("ballot_bit_count", &[s.value(4)?]),
            Span::Inclusive => of_ballot("ballot_inclusive_scan", &[s.value(4)?]),
            Span::Exclusive => of_ballot("ballot_exclusive_scan", &[s.value(4)?]),
        },
        _ => Ok(Translated::Declined),
    }
}

/// Broadcasts, shuffles and rotations.
fn exchange(s: &SpirvInstruction) -> Result<Translated> {
    use Op::*;
    let e = s.e;
    let number = |index| s.resized(index, Type::i32());
    let of_lane = |index, lane| as_numbers(s, s.value(index)?, |x| e.value_of_lane(x, lane));
    let in_sub_group = |lane| check_sub_group(s).and_then(|()| of_lane(3, lane));
    let of_either =
        |lane| s.pair(2, Class::Number).map(|(first, second)| e.value_of_either(first, second, lane));
    Ok(Translated::Value(match s.op {
        GroupBroadcast if is_work_group(s, 2)? => {
            let id = s.of_class(4, Class::Integer)?;
            ensure!(id.ty().count() <= 3, invalid!("its local ID has more than three dimensions"));
            let from =
                e.linear(&e.elements(s.resized(4, id.ty().with_element(Type::i64()))?), Range::LocalSize);
            as_numbers(s, s.value(3)?, |x| e.work_group_broadcast(x, from))?
        }
        GroupBroadcast | GroupNonUniformBroadcast | GroupNonUniformShuffle => in_sub_group(number(4)?)?,
        GroupNonUniformBroadcastFirst => in_sub_group(e.first_active_lane())?,
        GroupNonUniformShuffleXor => in_sub_group(e.xor(e.lane(), number(4)?))?,
        GroupNonUniformShuffleUp => in_sub_group(e.sub(e.lane(), number(4)?))?,
        GroupNonUniformShuffleDown => in_sub_group(e.add(e.lane(), number(4)?))?,
        GroupNonUniformRotateKHR => {
            check_sub_group(s)?;
            let cluster =
                if s.operands.optional(5).is_some() { number(5)? } else { e.query(Query::SubGroupMaxSize) };
            let delta = number(4)?;
            as_numbers(s, s.value(3)?, |x| e.rotate_in_cluster(x, delta, cluster))?
        }
        SubgroupShuffleINTEL => of_lane(2, number(3)?)?,
        SubgroupShuffleXorINTEL => of_lane(2, e.xor(e.lane(), number(3)?))?,
        SubgroupShuffleDownINTEL => of_either(e.add(e.lane(), number(4)?))?,
        SubgroupShuffleUpINTEL => {
            of_either(e.sub(e.add(e.lane(), e.query(Query::SubGroupMaxSize)), number(4)?))?
        }
        _ => return Ok(Translated::Declined),
    }))
}

/// Block reads and writes, and async copies.
fn transfer(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    let layout = s.table.module.layout();
    let size = |index| s.resized(index, Type::i64());
    match s.op {
        Op::SubgroupBlockReadINTEL => {
            return Ok(e.block_read(s.result_of(Class::Number)?, s.pointer(2)?).into());
        }
        Op::SubgroupBlockWriteINTEL => e.block_write(s.pointer(0)?, s.of_class(1, Class::Number)?),
        Op::GroupAsyncCopy => {
            let bytes = layout.size(s.table.pointee(s.typed(3)?.shape)?.ty);
            return copy(s, bytes, size(5)?, size(6)?).map(Translated::from);
        }
        Op::UntypedGroupAsyncCopyKHR => {
            return copy(s, s.table.number(s.word(5)?)?, size(6)?, size(7)?).map(Translated::from);
        }
        // Each work-item has copied its share by now.
        Op::GroupWaitEvents => e.barrier(),
        _ => return Ok(Translated::Declined),
    }
    Ok(Translated::Statement)
}

/// Emits an async copy, and returns its event.
fn copy(s: &SpirvInstruction, element_bytes: u64, count: Value, stride: Value) -> Result<Value> {
    ensure!(is_work_group(s, 2)?, unsupported!("an async copy by a sub-group"));
    ensure!(
        element_bytes.is_power_of_two() && element_bytes <= 128,
        unsupported!("an async copy of elements of {element_bytes} bytes")
    );
    // The stride is that of the global side.
    let side = |pointer: Value| StridedPointer {
        base: pointer,
        stride: if pointer.ty().address_space() == space::LOCAL { Value::i64(1) } else { stride },
    };
    s.e.work_group_copy(side(s.pointer(3)?), side(s.pointer(4)?), count, element_bytes as u32);
    Ok(Value::i64(1))
}
