//! Specialises a kernel for its variant, and lowers its launch queries to [`Input`]s.

use std::mem::offset_of;

use keel_abi::frame::{Frame, LOCAL_MEMORY_BYTES};
use keel_abi::passes::Pass;
use keel_abi::program::MAX_GROUP_SIZE;
use keel_abi::variant::{Mode, Variant};
use keel_ir::kernel::{ARGUMENT_OFFSETS, GROUP_SIZE, SUB_GROUP_SIZE, attribute_numbers};
use keel_ir::ops::{Op, Query, Range, Resource};
use keel_ir::{LocalLayout, space};
use keel_llvm::{AttributePlace, Builder, IntPredicate, Linkage, Module, Ordering, Type, Value};

use super::cleanup::relax_accesses;
use crate::input::Input;

use crate::kernel::{ArgumentSlot, Kernel, LocalVariable};
use crate::machine::Machine;
use crate::vector_factor::{Geometry, MAX_LANES};

/// The alignment of each merged work-group's local memory.
const LOCAL_ALIGNMENT: u64 = 128;

/// The module must hold one kernel, with only what it reaches.
pub fn bind(module: &Module, function: Value, variant: &Variant, machine: Machine) -> Result<Kernel, String> {
    let numbers =
        |name| attribute_numbers(function, name).ok_or(format!("the kernel lacks its attribute {name}"));
    let sub_group_size = numbers(SUB_GROUP_SIZE)?[0];
    keel_ir::expand_grid_barriers(module);
    let operations: Vec<_> = module
        .functions()
        .into_iter()
        .filter(|it| it.is_used())
        .filter_map(|it| Some((Op::parse(&it.name())?, it)))
        .collect();
    let has_collectives = operations.iter().any(|(op, _)| matches!(op, Op::SubGroup(_) | Op::Masked(_)));
    let is_warp_synchronous = keel_ir::warp_sync::is_observable(module, function);
    let sub_group = (has_collectives || is_warp_synchronous).then_some(sub_group_size);
    let local_layout = keel_ir::local_layout(module, function);
    // An odd number of pairs of cache lines spreads the groups' memories over the cache.
    let local_pitch = (local_layout.bytes.div_ceil(LOCAL_ALIGNMENT) | 1) * LOCAL_ALIGNMENT;
    let mut geometry = Geometry::new(variant.local_size, sub_group, variant.width);
    if sub_group.is_none() && may_merge_groups(function, variant, &operations, &local_layout, machine) {
        let [columns, ..] = variant.local_size.unwrap_or([1; 3]);
        let by_memory = (LOCAL_MEMORY_BYTES as u64 / local_pitch).max(1);
        geometry.merged_groups = 1 << u64::from(MAX_LANES / columns).min(by_memory).ilog2();
    }
    let required = numbers(GROUP_SIZE).ok().and_then(|size| <[u32; 3]>::try_from(size).ok());
    let enqueued = if variant.plain_range { variant.local_size.or(required) } else { required };

    for &(op, declaration) in &operations {
        op.describe(declaration);
        for call in declaration.users() {
            let lowering = CpuQueryLowering {
                b: &Builder::before(call),
                geometry,
                enqueued,
                sub_group_size,
                is_plain: variant.plain_range,
            };
            if op == Op::Barrier && variant.local_size == Some([1; 3]) {
                // No other work-item is waited for, but a loop may still rely on it to read memory again.
                lowering.b.fence(Ordering::LLVMAtomicOrderingAcquireRelease).set_scope("workgroup");
                call.erase();
            } else if let Some(value) = lowering.lower(op, call) {
                call.replace_uses_with(value);
                call.erase();
            }
        }
    }
    module.functions().into_iter().for_each(|it| relax_accesses(it, space::PRIVATE));
    if is_warp_synchronous {
        keel_ir::warp_sync::mark_volatile_accesses(module);
    }
    keel_ir::forget_restrict_if_synchronising(module);
    keel_ir::apply_known_arguments(function, &variant.known_arguments);
    let place = |(n, offset): (u32, u32)| {
        let ty = function.type_attribute(AttributePlace::Parameter(n), "byval");
        let bytes = module.layout().size(ty.unwrap_or(function.parameters()[n as usize].ty())) as u32;
        let is_handle = variant.known_arguments.iter().any(|known| known.index == n);
        ArgumentSlot { offset, bytes, is_handle, is_in_place: copy_struct(module, function, n) }
    };
    let arguments = (0..).zip(numbers(ARGUMENT_OFFSETS)?).map(place).collect();
    let local_variables = pin_local_variables(local_layout);
    Ok(Kernel {
        is_debuggable: false,
        name: function.name(),
        entry: variant.entry,
        is_warp_synchronous,
        geometry,
        width: variant.width,
        factor: variant.choices.factor,
        passes: variant.passes,
        local_pitch,
        arguments,
        local_variables,
    })
}

/// Whether work-groups are narrower than a vector, and need nothing that several in one vector could not have.
fn may_merge_groups(
    function: Value,
    variant: &Variant,
    operations: &[(Op, Value)],
    local: &LocalLayout,
    machine: Machine,
) -> bool {
    let Some(items) = variant.local_size.map(|size| size.iter().product::<u32>()) else { return false };
    let has = |wanted| operations.iter().any(|&(op, _)| op == wanted);
    let shares_within_group = has(Op::Barrier) || !local.variables.is_empty();
    let has_fixed_local_memory =
        !function.parameters().iter().any(|it| it.ty() == Type::pointer(space::LOCAL))
            && !has(Op::Query(Query::DynamicLocalBytes))
            && local.variables.iter().all(|it| {
                !it.variable.is_declaration() && u64::from(it.variable.alignment()) <= LOCAL_ALIGNMENT
            });
    variant.has_many_groups
        && variant.plain_range
        && variant.mode == Mode::Plain
        && variant.width != Some(1)
        && variant.passes.has(Pass::MergeGroups)
        && items * 32 < machine.vector_bits
        && (items == 1 || !shares_within_group)
        && has_fixed_local_memory
        && !has(Op::Resource(Resource::GridArrivals))
}

fn at_start(function: Value) -> Builder {
    Builder::before(function.entry_block().first_instruction().expect("a block is not empty"))
}

/// Gives each work-item its own copy of a struct argument. The optimiser removes it if it is only read.
pub fn copy_struct(module: &Module, function: Value, n: u32) -> bool {
    let place = AttributePlace::Parameter(n);
    let b = at_start(function);
    let layout = module.layout();
    let Some(ty) = function.type_attribute(place, "byval") else { return false };
    let parameter = function.parameters()[n as usize];
    let alignment = function.attribute(place, "align").unwrap_or(1) as u32;
    let copy = b.variable(ty, alignment.max(layout.alignment(ty)));
    parameter.replace_uses_with(b.address_space_cast(copy, parameter.ty()));
    b.memcpy(copy, parameter, Value::i64(layout.size(ty) as i64), alignment);
    function.remove_attribute(place, "byval");
    for (name, number) in [("noalias", 0), ("readonly", 0), ("dereferenceable", layout.size(ty).max(1))] {
        function.add_attribute(place, name, number);
    }
    true
}

/// Makes the local variables externally visible. The optimiser can then tell them apart, but cannot assume
/// that it sees all their uses.
fn pin_local_variables(layout: LocalLayout) -> Vec<LocalVariable> {
    let pin = |(n, keel_ir::LocalSlot { variable, offset })| {
        variable.set_name(&format!("spmd.local.{n}"));
        variable.set_linkage(Linkage::LLVMWeakAnyLinkage);
        LocalVariable { name: variable.name(), offset }
    };
    layout.variables.into_iter().enumerate().map(pin).collect()
}

struct CpuQueryLowering<'a> {
    b: &'a Builder,
    geometry: Geometry,
    enqueued: Option<[u32; 3]>,
    sub_group_size: u32,
    is_plain: bool,
}

impl CpuQueryLowering<'_> {
    /// The value that replaces a call of `op`, or `None` if the operation is lowered later.
    fn lower(&self, op: Op, call: Value) -> Option<Value> {
        let b = self.b;
        let address = || b.ptrtoint(call.operand(0), Type::i64());
        let within = |start: Value, end: Value| {
            b.icmp(IntPredicate::LLVMIntULT, b.sub(address(), start), b.sub(end, start))
        };
        let narrow_field = |offset| b.zext(Input::Frame(offset).emit(b, Type::i16()), Type::i32());
        Some(match op {
            Op::Range(range, dimension) => b.zext(self.range(range, dimension), Type::i64()),
            Op::Query(Query::WorkDim) => {
                Input::Frame(offset_of!(Frame, work_dim)).emit_within(b, Type::i32(), 1, 4)
            }
            Op::Query(Query::LocalLinearId) => self.linear_id(),
            Op::Query(Query::SubGroupMaxSize) => number(self.sub_group_size),
            Op::Query(Query::SubGroupId) => b.udiv(self.linear_id(), number(self.sub_group_size)),
            Op::Query(Query::SubGroupLocalId) => b.urem(self.linear_id(), number(self.sub_group_size)),
            Op::Query(Query::ComputeUnit) => narrow_field(offset_of!(Frame, compute_unit)),
            Op::Query(Query::ComputeUnits) => narrow_field(offset_of!(Frame, compute_units)),
            Op::Query(Query::DynamicLocalBytes) => {
                Input::Frame(offset_of!(Frame, dynamic_local_bytes)).emit(b, Type::i32())
            }
            Op::Query(Query::IsCooperative) => {
                Input::Frame(offset_of!(Frame, is_cooperative)).emit(b, Type::i32())
            }
            Op::Resource(Resource::GridArrivals) => {
                Input::Frame(offset_of!(Frame, grid_arrivals)).emit(b, call.ty())
            }
            Op::Resource(Resource::Globals) => Input::Frame(offset_of!(Frame, globals)).emit(b, call.ty()),
            Op::Resource(Resource::FaultRecord) => Input::Frame(offset_of!(Frame, fault)).emit(b, call.ty()),
            Op::Resource(Resource::PrintBuffer) => Input::Frame(offset_of!(Frame, print)).emit(b, call.ty()),
            Op::Resource(Resource::Checker) => Input::Frame(offset_of!(Frame, checker)).emit(b, call.ty()),
            Op::IsLocal => {
                let start = b.ptrtoint(Input::LocalMemory.emit(b, Type::pointer(space::LOCAL)), Type::i64());
                within(start, b.add(start, Value::i64(LOCAL_MEMORY_BYTES as i64 + 1)))
            }
            Op::IsPrivate => {
                let [start, end, top] = [Input::ScratchStart, Input::ScratchEnd, Input::StackTop]
                    .map(|it| it.emit(b, Type::i64()));
                // A leaf function may keep variables in the red zone, below the stack pointer.
                let pointer =
                    b.ptrtoint(b.intrinsic("llvm.stacksave", &[Type::pointer(0)], &[]), Type::i64());
                b.or(within(start, b.add(end, Value::i64(1))), within(b.sub(pointer, Value::i64(128)), top))
            }
            Op::Barrier | Op::GridBarrier | Op::SubGroup(_) | Op::Masked(_) | Op::Exit => return None,
        })
    }

    /// The value of a range query. Where it fits, it is a non-negative `i32`, so that `int` indices need no
    /// conversion.
    fn range(&self, range: Range, dimension: usize) -> Value {
        let b = self.b;
        let field = |offset: usize| Input::Frame(offset + 8 * dimension);
        let size = |known: Option<[u32; 3]>, offset| match known {
            Some(size) => number(size[dimension]),
            None => field(offset).emit_within(b, Type::i32(), 1, u64::from(MAX_GROUP_SIZE) + 1),
        };
        let count = |input: Input, least: u64, divisor: u32| {
            if self.is_plain {
                input.emit_within(b, Type::i32(), least, (1u64 << 31).div_ceil(divisor.into()))
            } else {
                input.emit(b, Type::i64())
            }
        };
        let first_group =
            || count(Input::GroupId(dimension), 0, self.enqueued.map_or(1, |size| size[dimension]));
        let is_merged = dimension == 0 && self.geometry.merged_groups > 1;
        match range {
            Range::LocalSize => size(self.geometry.local_size, offset_of!(Frame, local_size)),
            Range::EnqueuedLocalSize => size(self.enqueued, offset_of!(Frame, enqueued_local_size)),
            Range::GlobalSize => count(field(offset_of!(Frame, global_size)), 1, 1),
            Range::NumGroups => count(field(offset_of!(Frame, num_groups)), 1, 1),
            Range::GroupId if is_merged => {
                let in_batch = b.udiv(self.coordinate(0), self.range(Range::LocalSize, 0));
                b.add(first_group(), in_batch).set_wrap_flags(true, true)
            }
            Range::GroupId => first_group(),
            Range::GlobalOffset if self.is_plain => number(0),
            Range::GlobalOffset => field(offset_of!(Frame, global_offset)).emit(b, Type::i64()),
            Range::LocalId => self.local_id(dimension),
            Range::GlobalId => {
                let group = first_group();
                let part = |range| b.zext(self.range(range, dimension), group.ty());
                let start = b.mul(group, part(Range::EnqueuedLocalSize)).set_wrap_flags(self.is_plain, true);
                let within = if is_merged { self.coordinate(0) } else { part(Range::LocalId) };
                let id = b.add(start, within).set_wrap_flags(self.is_plain, true);
                if self.is_plain { id } else { b.add(id, part(Range::GlobalOffset)) }
            }
        }
    }

    fn coordinate(&self, axis: usize) -> Value {
        match self.geometry.extents().map_or(MAX_GROUP_SIZE, |extents| extents[axis]) {
            1 => number(0),
            extent => Input::Coordinate(axis).emit_within(self.b, Type::i32(), 0, extent.into()),
        }
    }

    fn local_id(&self, dimension: usize) -> Value {
        if dimension == 0 && self.geometry.merged_groups > 1 {
            return self.b.urem(self.coordinate(0), self.range(Range::LocalSize, 0));
        }
        if !self.geometry.flat {
            return self.coordinate(dimension);
        }
        let size = |dimension| self.range(Range::LocalSize, dimension);
        let above = (0..dimension).fold(self.coordinate(0), |id, lower| self.b.udiv(id, size(lower)));
        if dimension == 2 { above } else { self.b.urem(above, size(dimension)) }
    }

    fn linear_id(&self) -> Value {
        if self.geometry.flat {
            return self.coordinate(0);
        }
        let linearise = |id, dimension| {
            let start = self.b.mul(id, self.range(Range::LocalSize, dimension)).set_wrap_flags(true, true);
            self.b.add(start, self.local_id(dimension)).set_wrap_flags(true, true)
        };
        [1, 0].into_iter().fold(self.coordinate(2), linearise)
    }
}

fn number(value: u32) -> Value {
    Value::i32(value as i32)
}
