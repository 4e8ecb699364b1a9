//! Emits the entry function, which reads the launch frame and loops over its share of the work-groups.

use std::cell::RefCell;
use std::mem::offset_of;
use std::ops::Range;

use keel_abi::frame::{Frame, THREAD_MEMORY_ALIGNMENT};
use keel_abi::variant::{EntryKind, Scratch, Tiling};
use keel_ir::space;
use keel_llvm::{AttributePlace, Builder, Declaration, IntPredicate, Module, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use super::branches::insertion_point;
use super::calls::emit_forms;
use super::context::{DebugVariable, EmitContext, read_frame};
use super::control::{independent, lockstep, side_exits};
use super::general_form::GeneralForm;
use super::lanes::Parts;
use super::storage::{Storage, stack_variables};
use crate::analysis::objects::underlying_object;
use crate::analysis::structure::Schedule;
use crate::kernel::{ArgumentSlot, Kernel};
use crate::machine::Machine;
use crate::plan::Plan;
use crate::plan::choice::Choice;
use crate::plan::locality::batch_length;

pub struct EmittedEntry {
    pub function: Value,
    pub scratch: Scratch,
    /// The kernel's instructions that are repeated for each lane.
    pub scalarised: Vec<Value>,
}

/// Adds the function of type [`keel_abi::frame::Entry`].
///
/// `general` is the plan of the general form, if the chosen plan has side exits.
pub fn emit_entry(
    module: &Module,
    kernel: &Kernel,
    choice: &Choice,
    general: Option<&Plan>,
    machine: Machine,
) -> EmittedEntry {
    let mut fast_storage = Storage::new(&choice.main);
    let general = general.map(|plan| (plan, fast_storage.add_general(plan)));
    let (plan, storage) = match &general {
        Some((plan, storage)) if kernel.entry == EntryKind::Resume => (*plan, storage),
        _ => (&choice.main, &fast_storage),
    };
    let function = declare(module, kernel.function(module));
    let &[frame, local, scratch, begin, end] = function.parameters().as_slice() else { unreachable!() };
    let b = &Builder::at_end(function.append_block());
    let field =
        |offset: usize, ty: Type| [0, 8, 16].map(|element| read_frame(b, frame, offset + element, ty));

    let general = match &general {
        Some((plan, storage)) if kernel.entry == EntryKind::Start => Some(GeneralForm::new(b, plan, storage)),
        _ => None,
    };
    let needs = scratch_needs(kernel, plan, storage);
    let extents = match kernel.geometry.extents() {
        Some(extents) => extents.map(|extent| Value::i32(extent as i32)),
        None => match field(offset_of!(Frame, local_size), Type::i32()) {
            [x, y, z] if kernel.geometry.flat => [b.mul(b.mul(x, y), z), Value::i32(1), Value::i32(1)],
            sizes => sizes,
        },
    };
    let scratch_end = b.add(b.ptrtoint(scratch, Type::i64()), scratch_bytes(b, needs, plan, extents));
    let arguments = read_arguments(b, module, kernel, frame, local);
    let variables = stack_variables(b, plan, storage);
    let firsts = field(offset_of!(Frame, first_group), Type::i64());
    let counts = field(offset_of!(Frame, group_count), Type::i64());
    let prologue = insertion_point(b);
    let debug_variables =
        if kernel.is_debuggable { redirect_variables(b, module, kernel, prologue) } else { Vec::new() };

    let scalarised = RefCell::default();
    let forms = emit_forms(module, plan, machine, &scalarised);
    let merged_groups = kernel.geometry.merged_groups;
    let longest = batch_length(plan, kernel.geometry).max(merged_groups);
    for_each_batch(b, begin..end, counts, longest, |group_number, position, mut batch_length| {
        let mut extents = extents;
        if let Some([columns, ..]) = kernel.geometry.local_size.filter(|_| merged_groups > 1) {
            let groups = b.trunc(std::mem::replace(&mut batch_length, Value::i64(1)), Type::i32());
            extents[0] = b.mul(groups, Value::i32(columns as i32));
        }
        let group_id = &[0, 1, 2].map(|n| b.add(firsts[n], position[n])).into();
        let cx = EmitContext {
            b,
            plan,
            machine,
            storage,
            general: general.as_ref(),
            is_warp_synchronous: kernel.is_warp_synchronous,
            frame,
            local,
            scratch,
            scratch_end,
            prologue,
            extents,
            group_id,
            group_number,
            is_first_group: b.icmp(IntPredicate::LLVMIntEQ, group_number, begin),
            table: &Default::default(),
            debug_variables: &debug_variables,
            batch_length,
            forms: &forms,
            result: None,
            arguments: &arguments,
            variables: &variables,
            scalarised: &scalarised,
        };
        cx.mark_group(Value::i64(0));
        side_exits::begin_group(&cx);
        match plan.structure.schedule {
            Schedule::Lockstep { .. } => lockstep::emit_group(&cx, choice),
            Schedule::Independent => independent::emit_group(&cx, kernel.entry),
        }
    });
    b.ret(None);
    EmittedEntry { function, scratch: needs, scalarised: scalarised.into_inner() }
}

fn declare(module: &Module, kernel: Value) -> Value {
    let pointer = Type::pointer(0);
    let number = Type::i64();
    let function =
        module.add_function("", Type::function(Type::void(), &[pointer, pointer, pointer, number, number]));
    let alignments = [align_of::<Frame>(), THREAD_MEMORY_ALIGNMENT, THREAD_MEMORY_ALIGNMENT];
    for (n, alignment) in (0..).zip(alignments) {
        function.add_attribute(AttributePlace::Parameter(n), "noalias", 0);
        function.add_attribute(AttributePlace::Parameter(n), "align", alignment as u64);
    }
    function.add_attribute(AttributePlace::Function, "nounwind", 0);
    kernel.move_subprogram_to(function);
    function
}

fn scratch_needs(kernel: &Kernel, plan: &Plan, storage: &Storage) -> Scratch {
    let vf = plan.vf;
    let bytes = storage.tile_bytes;
    let tiling = if kernel.geometry.flat {
        Tiling::Flat { items: vf.tile_items() }
    } else {
        Tiling::Grid { columns: vf.tile_columns(), rows: vf.rows }
    };
    let per_tile = Scratch { fixed_bytes: 0, bytes_per_tile: bytes, tiling };
    let fixed = |fixed_bytes| Scratch { fixed_bytes, bytes_per_tile: 0, tiling };
    match kernel.geometry.local_size.map(|[x, y, z]| [x * kernel.geometry.merged_groups, y, z]) {
        _ if !storage.per_tile => fixed(bytes),
        // Only with a known size may the vectorised dimensions be other than the first two.
        Some(size) => fixed(per_tile.bytes(vf.axes.map(|axis| size[axis].into()))),
        None => per_tile,
    }
}

/// Emits the computation of [`Scratch::bytes`].
fn scratch_bytes(b: &Builder, needs: Scratch, plan: &Plan, [x, y, z]: [Value; 3]) -> Value {
    let columns = plan.vf.tile_columns() as i32;
    let tiles = b.mul(b.mul(b.udiv(b.add(x, Value::i32(columns - 1)), Value::i32(columns)), y), z);
    b.add(
        b.mul(b.zext(tiles, Type::i64()), Value::i64(needs.bytes_per_tile as i64)),
        Value::i64(needs.fixed_bytes as i64),
    )
}

fn read_arguments(
    b: &Builder,
    module: &Module,
    kernel: &Kernel,
    frame: Value,
    local: Value,
) -> FxHashMap<Value, Parts> {
    let block = read_frame(b, frame, offset_of!(Frame, arguments), Type::pointer(0));
    let read = |(parameter, place): (Value, &ArgumentSlot)| {
        let ty = parameter.ty();
        let address = b.offset(block, Value::i64(place.offset.into()));
        let value = if place.is_in_place {
            b.address_space_cast(address, ty)
        } else if ty == Type::pointer(space::LOCAL) {
            b.offset(b.address_space_cast(local, ty), b.load(Type::i64(), address, 1))
        } else {
            b.load(ty, address, 1)
        };
        (parameter, vec![value])
    };
    kernel.function(module).parameters().into_iter().zip(&kernel.arguments).map(read).collect()
}

/// Gives each private variable a stack slot for its address, through which a debugger finds it.
fn redirect_variables(b: &Builder, module: &Module, kernel: &Kernel, prologue: Value) -> Vec<DebugVariable> {
    let redirect = |declaration: Declaration| {
        let variable = Some(underlying_object(declaration.address)).filter(|it| it.is(Opcode::LLVMAlloca))?;
        let pointer = b.variable(variable.ty(), 8);
        declaration.redirect(module, pointer, prologue);
        Some(DebugVariable { variable, pointer })
    };
    Declaration::all(kernel.function(module)).into_iter().filter_map(redirect).collect()
}

/// Splits a range of work-groups, in a box of size `counts`, into batches along dimension 0. Emits `body`
/// with the first work-group's number, its position and the batch's length.
fn for_each_batch(
    b: &Builder,
    Range { start: begin, end }: Range<Value>,
    counts: [Value; 3],
    longest: u32,
    body: impl FnOnce(Value, [Value; 3], Value),
) {
    let row = b.udiv(begin, counts[0]);
    let initial = [b.urem(begin, counts[0]), b.urem(row, counts[1]), b.udiv(row, counts[1]), begin];
    let before = b.block();
    let loop_body = b.new_block();
    let after = b.new_block();
    b.branch(b.icmp(IntPredicate::LLVMIntULT, begin, end), loop_body, after);
    b.move_to_end(loop_body);
    let [x, y, z, number] = initial.map(|value| b.phi(value.ty()));
    let least = |a, c| b.intrinsic("llvm.umin", &[Type::i64()], &[a, c]);
    let longest = Value::i64(longest.into());
    let length = match longest.as_u64() {
        Some(1) => longest,
        _ => least(least(b.sub(counts[0], x), b.sub(end, number)), longest),
    };
    body(number, [x, y, z], length);

    let advance = |value, carry: Value| b.add(value, b.zext(carry, Type::i64()));
    let wrap = |value, count| {
        let carry = b.icmp(IntPredicate::LLVMIntEQ, value, count);
        (b.select(carry, Value::i64(0), value), carry)
    };
    let (next_x, carry) = wrap(b.add(x, length), counts[0]);
    let (next_y, carry) = wrap(advance(y, carry), counts[1]);
    let next = [next_x, next_y, advance(z, carry), b.add(number, length)];
    for ((phi, initial), next) in [x, y, z, number].into_iter().zip(initial).zip(next) {
        phi.add_incoming(initial, before);
        phi.add_incoming(next, b.block());
    }
    b.branch(b.icmp(IntPredicate::LLVMIntULT, next[3], end), loop_body, after);
    b.move_to_end(after);
}
