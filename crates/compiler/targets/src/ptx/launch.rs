//! Lowers a work-item's launch queries, its barriers and its exit.

use std::mem::offset_of;

use keel_abi::frame::Frame;
use keel_abi::image::ImageDescriptor;
use keel_abi::ptx::{Block, GpuVariant, Grid};
use keel_builtins::IMAGE_TABLE;
use keel_ir::ops::{Collective, Op, Query, Range, Resource};
use keel_llvm::{AttributePlace, Builder, InlineAssembly, Module, Type, Value};

use super::masked;
use super::memory::SHARED;
use super::registers::{linear_id, register};

/// The type of the entry's last parameter.
pub fn frame_type(variant: &GpuVariant) -> Type {
    let bytes = size_of::<Frame>() + variant.images as usize * size_of::<ImageDescriptor>();
    Type::i64().array(bytes as u64 / 8)
}

/// Loads from the entry's last parameter.
pub fn frame_field(b: &Builder, offset: usize, ty: Type) -> Value {
    let entry = b.block().function();
    let frame = *entry.parameters().last().expect("an entry takes a frame");
    entry.remove_attribute(AttributePlace::Parameter(entry.parameters().len() as u32 - 1), "readnone");
    b.load(ty, b.offset(frame, Value::i64(offset as i64)), ty.bits() / 8)
}

/// Lowers every operation except the sub-group collectives. Inlining must be complete.
pub fn lower_operations(module: &Module, entry: Value, variant: &GpuVariant) {
    let parameter = *entry.parameters().last().expect("an entry takes a frame");
    let mut shared_frame = None;
    for declaration in module.functions() {
        let op = Op::parse(&declaration.name());
        if op.is_none() && declaration.name() != IMAGE_TABLE {
            continue;
        }
        if let Some(op) = op {
            op.describe(declaration);
        }
        if op.is_some_and(outlives_optimisation) {
            continue;
        }
        for call in declaration.users() {
            let frame = if call.block().function() == entry {
                parameter
            } else {
                *shared_frame.get_or_insert_with(|| copy_frame_to_shared(module, entry, parameter, variant))
            };
            let lowering = GpuQueryLowering { b: &Builder::before(call), frame, variant };
            let value = op.map_or_else(|| lowering.image_table(call.ty()), |op| lowering.lower(op, call));
            if !call.ty().is_void() {
                call.replace_uses_with(value);
            }
            call.erase();
        }
    }
}

/// Whether an operation is lowered only after optimisation. Collectives need the final control flow, and a
/// grid barrier is an error only if it is not dead code.
fn outlives_optimisation(op: Op) -> bool {
    matches!(op, Op::SubGroup(_) | Op::GridBarrier) && op != Op::SubGroup(Collective::ActiveMask)
}

/// Copies the frame to shared memory for the functions that stay calls. Every work-item writes the copy, so none has to
/// wait for another.
fn copy_frame_to_shared(module: &Module, entry: Value, frame: Value, variant: &GpuVariant) -> Value {
    let ty = frame_type(variant);
    let copy = module.add_global("frame", ty, SHARED).set_alignment(8);
    copy.set_initializer(Value::undef(ty));
    copy.internalize();
    let b = Builder::before(entry.entry_block().first_instruction().expect("a block is not empty"));
    b.memcpy(copy, frame, Value::i64(8 * ty.count() as i64), 8);
    copy
}

struct GpuQueryLowering<'a> {
    b: &'a Builder,
    frame: Value,
    variant: &'a GpuVariant,
}

impl GpuQueryLowering<'_> {
    fn lower(&self, op: Op, call: Value) -> Value {
        let b = self.b;
        let lanes = Value::i32(self.variant.sub_group_size as i32);
        match op {
            Op::Range(range, dimension) => b.zext(self.range(range, dimension), Type::i64()),
            Op::Query(Query::WorkDim) => self.field(offset_of!(Frame, work_dim), Type::i32()),
            Op::Query(Query::LocalLinearId) => linear_id(b),
            Op::Query(Query::SubGroupMaxSize) => lanes,
            Op::Query(Query::SubGroupId) => b.udiv(linear_id(b), lanes),
            Op::Query(Query::SubGroupLocalId) => b.urem(linear_id(b), lanes),
            Op::Query(Query::ComputeUnit) => b.intrinsic("llvm.nvvm.read.ptx.sreg.smid", &[], &[]),
            Op::Query(Query::ComputeUnits) => b.intrinsic("llvm.nvvm.read.ptx.sreg.nsmid", &[], &[]),
            Op::Query(Query::DynamicLocalBytes) => {
                self.field(offset_of!(Frame, dynamic_local_bytes), Type::i32())
            }
            Op::Query(Query::IsCooperative) => self.field(offset_of!(Frame, is_cooperative), Type::i32()),
            Op::Resource(Resource::GridArrivals) => self.field(offset_of!(Frame, grid_arrivals), call.ty()),
            Op::Resource(Resource::Globals) => self.field(offset_of!(Frame, globals), call.ty()),
            Op::Resource(Resource::FaultRecord) => self.field(offset_of!(Frame, fault), call.ty()),
            Op::Resource(Resource::PrintBuffer) => self.field(offset_of!(Frame, print), call.ty()),
            Op::Resource(Resource::Checker) => self.field(offset_of!(Frame, checker), call.ty()),
            Op::IsLocal => b.intrinsic("llvm.nvvm.isspacep.shared", &[], &[call.operand(0)]),
            Op::IsPrivate => b.intrinsic("llvm.nvvm.isspacep.local", &[], &[call.operand(0)]),
            // The aligned form is not used, since it is undefined if a warp's threads arrive by different
            // paths.
            Op::Barrier => b.intrinsic("llvm.nvvm.barrier.cta.sync.all", &[], &[Value::i32(0)]),
            // LLVM's intrinsic reads no memory, so the stores before it would count as dead.
            Op::Exit => {
                let (text, constraints) = ("exit;".into(), "~{memory}".into());
                b.assembly(&InlineAssembly { text, constraints, has_side_effects: true }, call.ty(), &[])
            }
            Op::SubGroup(Collective::ActiveMask) => masked::active_mask(b),
            Op::Masked(operation) => masked::lower(b, operation, &call.arguments()),
            Op::SubGroup(_) | Op::GridBarrier => unreachable!("{op:?} outlives optimisation"),
        }
    }

    fn image_table(&self, ty: Type) -> Value {
        let table = self.b.offset(self.frame, Value::i64(size_of::<Frame>() as i64));
        if table.ty() == ty { table } else { self.b.address_space_cast(table, ty) }
    }

    fn field(&self, offset: usize, ty: Type) -> Value {
        self.b.load(ty, self.b.offset(self.frame, Value::i64(offset as i64)), 8)
    }

    /// The value of a range query, as an `i32` where it fits in one.
    fn range(&self, range: Range, dimension: usize) -> Value {
        let b = self.b;
        let shape = self.variant.assumptions.shape;
        let is_plain = shape.grid != Grid::Part;
        let field = |offset: usize| self.field(offset + 8 * dimension, Type::i64());
        let part =
            |range| b.zext(self.range(range, dimension), if is_plain { Type::i32() } else { Type::i64() });
        let size = if let Block::Exactly(size) = shape.block { Some(size[dimension]) } else { None };
        let is_unused = dimension as u32 >= shape.dimensions;
        match range {
            Range::GlobalId | Range::LocalId | Range::GroupId | Range::GlobalOffset if is_unused => {
                Value::i32(0)
            }
            _ if is_unused => Value::i32(1),
            Range::LocalId if size == Some(1) => Value::i32(0),
            Range::LocalId => register(b, "tid", dimension),
            Range::LocalSize => {
                size.map_or_else(|| register(b, "ntid", dimension), |it| Value::i32(it as i32))
            }
            Range::EnqueuedLocalSize if is_plain => part(Range::LocalSize),
            Range::EnqueuedLocalSize => field(offset_of!(Frame, enqueued_local_size)),
            Range::GroupId if is_plain => register(b, "ctaid", dimension),
            Range::GroupId => b.add(
                field(offset_of!(Frame, first_group)),
                b.zext(register(b, "ctaid", dimension), Type::i64()),
            ),
            Range::NumGroups if is_plain => register(b, "nctaid", dimension),
            Range::NumGroups => field(offset_of!(Frame, num_groups)),
            Range::GlobalSize if shape.grid == Grid::Overhanging => {
                let size = self.field(offset_of!(Frame, global_size) + 8 * dimension, Type::i32());
                b.and(size, Value::i32(i32::MAX))
            }
            Range::GlobalSize if is_plain => {
                b.mul(part(Range::NumGroups), part(Range::LocalSize)).set_wrap_flags(true, true)
            }
            Range::GlobalSize => field(offset_of!(Frame, global_size)),
            Range::GlobalOffset if is_plain => Value::i32(0),
            Range::GlobalOffset => field(offset_of!(Frame, global_offset)),
            Range::GlobalId => {
                let start = b
                    .mul(part(Range::GroupId), part(Range::EnqueuedLocalSize))
                    .set_wrap_flags(is_plain, true);
                let id = b.add(start, part(Range::LocalId)).set_wrap_flags(is_plain, true);
                b.add(id, part(Range::GlobalOffset))
            }
        }
    }
}
