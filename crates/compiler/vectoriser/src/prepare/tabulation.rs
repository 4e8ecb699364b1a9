//! Computes what is the same in every work-group only once for each call of the entry.
//!
//! An FFT's twiddle factors, say, depend on the local ID alone. The first work-group stores them in a table, and the
//! others load them. Each work-item reads only what it, or the one in its place, has written. So no barrier is needed.

use keel_ir::space;
use keel_llvm::{Block, Builder, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use crate::analysis::graph::Graph;
use crate::input::Input;
use crate::instruction::{Call, intrinsic_name, is_speculable};
use crate::kernel::Kernel;

/// A value that takes fewer floating-point operations is no dearer than a load that may miss the first cache.
const LEAST_COST: u32 = 10;
const DIVISION_COST: u32 = 8;
const MOST_TABLE_BYTES: u64 = 64 << 10;
const TABULATED: &str = "spmd.tabulated";

#[derive(Clone, Copy, Default)]
struct Invariant {
    /// A bit for each coordinate that the value depends on.
    axes: u8,
    cost: u32,
}

/// The values of one work-item, for each combination of the coordinates that they depend on.
struct Column {
    value: Value,
    axes: u8,
    offset: u64,
}

pub fn is_tabulated(load: Value) -> bool {
    load.metadata(TABULATED).is_some()
}

/// Returns whether it has changed anything. The kernel must not poll.
pub fn tabulate(function: Value, kernel: &Kernel) -> bool {
    let Some(extents) = kernel.geometry.extents().filter(|_| !kernel.merges_groups()) else { return false };
    let instructions = Graph::new(function).instructions.concat();
    // The table is on the stack, which a suspended work-group leaves.
    if instructions.iter().any(|&it| matches!(Call::of(it), Some(Call::Masked(_)))) {
        return false;
    }
    let invariants = invariants(&instructions);
    let (mut columns, mut bytes) = (Vec::new(), 0);
    for &value in &instructions {
        let Some(&Invariant { axes: axes @ 1.., cost: LEAST_COST.. }) = invariants.get(&value) else {
            continue;
        };
        // Integers stay, since the analysis of addresses must see them.
        let is_result = value.ty().is_float() && value.users().iter().any(|it| !invariants.contains_key(it));
        let entries: u64 = axes_of(axes).map(|axis| u64::from(extents[axis])).product();
        if is_result && bytes + entries * 8 <= MOST_TABLE_BYTES {
            columns.push(Column { value, axes, offset: bytes });
            bytes += (entries * u64::from(value.ty().bits() / 8)).next_multiple_of(64);
        }
    }
    if columns.is_empty() {
        return false;
    }
    let address = |b: &Builder, column: &Column| {
        let index = axes_of(column.axes).rev().fold(Value::i32(0), |index, axis| {
            let coordinate = Input::Coordinate(axis).emit_within(b, Type::i32(), 0, extents[axis].into());
            let row = b.mul(index, Value::i32(extents[axis] as i32)).set_wrap_flags(true, true);
            b.add(row, coordinate).set_wrap_flags(true, true)
        });
        let table = Input::Table(bytes as usize).emit(b, Type::pointer(space::LOCAL));
        b.gep(
            column.value.ty(),
            b.offset(table, Value::i64(column.offset as i64)),
            &[b.zext(index, Type::i64())],
        )
    };
    let users: Vec<_> = columns.iter().map(|column| column.value.users()).collect();
    let (b, mut copies) = (in_first_group(function), FxHashMap::default());
    for column in &columns {
        b.store(copy(&b, column.value, &mut copies), address(&b, column), column.value.ty().bits() / 8);
    }
    for (column, users) in columns.iter().zip(users) {
        for user in users.into_iter().filter(|it| !invariants.contains_key(it)) {
            // A load at each use saves a spill at each barrier on the way there.
            let b = Builder::before(if user.is_phi() { column.value } else { user });
            b.set_location(column.value.location());
            let load = b.load(column.value.ty(), address(&b, column), column.value.ty().bits() / 8);
            load.set_metadata(TABULATED, Some(Value::node(&[])));
            for n in (0..user.operand_count()).filter(|&n| user.operand(n) == column.value) {
                user.set_operand(n, load);
            }
        }
    }
    true
}

fn axes_of(axes: u8) -> impl DoubleEndedIterator<Item = usize> {
    (0..3).filter(move |axis| axes >> axis & 1 != 0)
}

/// The instructions that give the same value in each work-group of a launch. Definitions must precede their uses.
fn invariants(instructions: &[Value]) -> FxHashMap<Value, Invariant> {
    let mut found = FxHashMap::<Value, Invariant>::default();
    for &instruction in instructions.iter().filter(|&&it| is_speculable(it) && !it.is(Opcode::LLVMAlloca)) {
        let is_slow =
            instruction.is(Opcode::LLVMFDiv) || intrinsic_name(instruction).is_some_and(|it| it == "sqrt");
        let cost = if is_slow { DIVISION_COST } else { instruction.ty().is_float().into() };
        let own = match Input::of(instruction) {
            Some(Input::Coordinate(axis)) => Invariant { axes: 1 << axis, cost: 0 },
            Some(Input::Frame(_)) | None if !instruction.ty().is_pointer() => Invariant { axes: 0, cost },
            _ => continue,
        };
        let mut operands = instruction.operands().filter(|it| it.is_instruction());
        let whole = operands.try_fold(own, |whole, operand| {
            let part = found.get(&operand)?;
            // An operand that is the same in all lanes costs next to nothing.
            let cost = whole.cost.saturating_add(if part.axes == 0 { 0 } else { part.cost });
            Some(Invariant { axes: whole.axes | part.axes, cost })
        });
        found.extend(whole.map(|whole| (instruction, whole)));
    }
    found
}

/// Adds a block at the kernel's start that only a call's first work-group runs.
fn in_first_group(function: Value) -> Builder {
    let entry = function.entry_block();
    let (variables, rest): (Vec<_>, Vec<_>) =
        entry.instructions().into_iter().partition(|it| it.is(Opcode::LLVMAlloca));
    let b = Builder::before(rest[0]);
    variables.into_iter().for_each(|it| _ = b.insert(it.detach()));
    let (start, fill) = (Block::split_before(rest[0]), function.append_block());
    entry.terminator().expect("the split leaves a jump").erase();
    let b = Builder::at_end(entry);
    b.branch(Input::IsFirstGroup.emit(&b, Type::bool()), fill, start).set_weights([1, 1000]);
    Builder::before(Builder::at_end(fill).jump(start))
}

/// Without recursion, since a chain of arithmetic may be long.
fn copy(b: &Builder, value: Value, copies: &mut FxHashMap<Value, Value>) -> Value {
    let mut pending = vec![value];
    while let Some(&next) = pending.last() {
        if let Some(missing) = next.operands().find(|it| it.is_instruction() && !copies.contains_key(it)) {
            pending.push(missing);
            continue;
        }
        if !copies.contains_key(&next) {
            let copy = next.clone_instruction();
            (0..)
                .zip(next.operands())
                .for_each(|(n, it)| copy.set_operand(n, *copies.get(&it).unwrap_or(&it)));
            copies.insert(next, b.insert(copy));
        }
        pending.pop();
    }
    copies[&value]
}
