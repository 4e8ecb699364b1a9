//! Guards loads, stores, atomics and block moves. An invalid access is skipped, and an invalid load gives
//! zeros.

use keel_abi::check::{Access, Action, Array, ArraySpace, Checks};
use keel_ir::access::{accessed_address, intrinsic_name};
use keel_ir::kernel::WARP_SYNCHRONOUS;
use keel_ir::space;
use keel_llvm::{AtomicOp, Block, Builder, DataLayout, IntPredicate, Module, Opcode, Type, Value};

use crate::hooks;
use crate::origins::Origins;
use crate::roots::{FixedAddress, Root, fixed_address, root_pointers, roots};
use crate::sites::SiteTable;

#[derive(Clone, Copy)]
pub enum Selection {
    /// The accesses at a constant offset outside a private array, which the optimiser would silently drop.
    ProvedOutOfBounds,
    Unproved(Checks),
}

/// The access that an instruction makes through one of its pointer operands.
#[derive(Clone, Copy)]
struct OperandAccess {
    instruction: Value,
    operand: u32,
    access: Access,
}

/// The branches around an access, whose conditions have yet to be filled in.
struct Guard {
    operand_access: OperandAccess,
    allows: Value,
    watches: Option<Value>,
}

pub fn guard(module: &Module, function: Value, selection: Selection, site_table: &mut SiteTable) {
    let layout = module.layout();
    let is_warp_synchronous = function.text_attribute(WARP_SYNCHRONOUS).is_some();
    let all: Vec<_> = function
        .instructions()
        .into_iter()
        .flat_map(|it| operand_accesses(it, is_warp_synchronous))
        .collect();
    let mut guards = Vec::new();
    for operand_access in all {
        let found = roots(operand_access.pointer(), function, layout);
        let is_shared = |root: &Root| {
            matches!(root, Root::Found(_) | Root::Array(Array { space: ArraySpace::Local, .. }))
        };
        let is_inside = operand_access.is_inside(function, layout);
        let is_trusted = found.iter().all(|it| *it == Root::Trusted);
        let watches = matches!(selection, Selection::Unproved(Checks::All)) && found.iter().any(is_shared);
        let is_wanted = match selection {
            Selection::ProvedOutOfBounds => is_inside == Some(false) && !found.iter().any(is_shared),
            Selection::Unproved(_) => watches || (is_inside != Some(true) && !is_trusted),
        };
        if !is_wanted {
            // Keel's own atomics in local memory make barriers among some of a work-group's warps.
            let OperandAccess { instruction, access, .. } = operand_access;
            let is_local = |it: Value| it.is_global_variable() && it.ty().address_space() == space::LOCAL;
            let synchronises =
                access.is_atomic && root_pointers(operand_access.pointer()).into_iter().any(is_local);
            if matches!(selection, Selection::Unproved(Checks::All)) && synchronises {
                let site = Value::i64(site_table.site(instruction, Action::Access(access)) as i64);
                hooks::record_access(&Builder::before(instruction), site, [Value::i64(0); 4]);
            }
            continue;
        }
        if operand_access.access.writes {
            for root in found {
                if let Root::Found(number) = root
                    && !site_table.metadata.written.contains(&number)
                {
                    site_table.metadata.written.push(number);
                }
            }
        }
        guards.push(enclose(operand_access, watches));
    }
    let mut origins = Origins::new(function, layout);
    guards.into_iter().for_each(|guard| guard.complete(&mut origins, layout, site_table));
}

fn operand_accesses(instruction: Value, is_warp_synchronous: bool) -> Vec<OperandAccess> {
    let plain = Access {
        reads: false,
        writes: false,
        is_atomic: false,
        is_warp_synchronous: false,
        has_value: false,
        alignment: 1,
    };
    let operand_access = |operand, access| OperandAccess { instruction, operand, access };
    let read = Access { reads: true, ..plain };
    let write = Access { writes: true, ..plain };
    if accessed_address(instruction).is_some() {
        let is_store = instruction.is(Opcode::LLVMStore);
        let is_exchange = instruction.is(Opcode::LLVMAtomicRMW)
            && instruction.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpXchg;
        let access = Access {
            reads: !is_store
                && (instruction.is_used() || !instruction.is_atomic())
                && !is_read_modify_write(instruction),
            writes: !instruction.is(Opcode::LLVMLoad),
            is_atomic: instruction.is_atomic(),
            is_warp_synchronous: is_warp_synchronous && instruction.is_volatile(),
            has_value: is_exchange || is_store && instruction.operand(0).ty().element().is_scalar(),
            alignment: instruction.alignment(),
        };
        return vec![operand_access(is_store.into(), access)];
    }
    match intrinsic_name(instruction).as_deref() {
        Some("memcpy" | "memmove") => vec![operand_access(1, read), operand_access(0, write)],
        Some("memset") => vec![operand_access(0, write)],
        _ => Vec::new(),
    }
}

/// Whether a load is only the first part of a store to some elements of a vector, as in `v[i].x = 0`.
fn is_read_modify_write(load: Value) -> bool {
    let only_user = |value: Value| <[Value; 1]>::try_from(value.users()).ok().map(|[user]| user);
    let changed = only_user(load).filter(|it| {
        (it.is(Opcode::LLVMInsertElement) || it.is(Opcode::LLVMShuffleVector)) && it.operand(0) == load
    });
    changed.and_then(only_user).is_some_and(|it| it.is(Opcode::LLVMStore) && it.operand(1) == load.operand(0))
}

impl OperandAccess {
    fn pointer(self) -> Value {
        self.instruction.operand(self.operand)
    }

    /// The size of the access, as an integer value.
    fn bytes(self, layout: DataLayout) -> Value {
        let ty = match self.instruction.opcode() {
            Some(Opcode::LLVMCall) => return self.instruction.operand(2),
            Some(Opcode::LLVMLoad) => self.instruction.ty(),
            _ => self.instruction.operand(1 - self.operand).ty(),
        };
        Value::i64(layout.store_size(ty) as i64)
    }

    /// Whether the access is in bounds, or `None` if that is known only at run time.
    fn is_inside(self, function: Value, layout: DataLayout) -> Option<bool> {
        let FixedAddress { root: Root::Array(array), offset } =
            fixed_address(self.pointer(), function, layout)?
        else {
            return None;
        };
        let bytes = self.bytes(layout).as_u64()?;
        let offset = offset as u64;
        let is_allowed = !(self.access.writes && array.space == ArraySpace::Constant);
        let fits = bytes == 0 || offset.checked_add(bytes).is_some_and(|end| end <= array.bytes);
        Some(is_allowed && fits && offset.is_multiple_of(self.access.alignment.into()))
    }
}

/// Moves the instruction into a block of its own, which a branch can bypass.
fn enclose(operand_access: OperandAccess, watches: bool) -> Guard {
    let instruction = operand_access.instruction;
    let head = operand_access.instruction.block();
    let own = Block::split_before(instruction);
    let tail = Block::split_before(instruction.next().expect("an access ends no block"));
    let b = Builder::before(instruction);
    let refused = b.new_block();
    if instruction.is_used() {
        b.move_before(tail.first_instruction().expect("a block is not empty"));
        let result = b.phi(instruction.ty());
        instruction.replace_uses_with(result);
        result.add_incoming(instruction, own);
        result.add_incoming(Value::zero(instruction.ty()), refused);
    }
    b.set_location(instruction.location());
    b.move_to_end(refused);
    b.jump(tail);
    let watches = watches.then(|| {
        let asking = b.new_block();
        let telling = b.new_block();
        b.move_to_end(telling);
        b.jump(own);
        b.move_to_end(asking);
        b.branch(Value::bool(true), telling, own)
    });
    head.terminator().expect("a split block ends in a jump").erase();
    b.move_to_end(head);
    let allows = b.branch(Value::bool(true), watches.map_or(own, Value::block), refused);
    hooks::expect_first(allows);
    Guard { operand_access, allows, watches }
}

impl Guard {
    fn complete(self, origins: &mut Origins, layout: DataLayout, site_table: &mut SiteTable) {
        use IntPredicate::*;
        let Self {
            operand_access: operand_access @ OperandAccess { instruction, access, .. },
            allows,
            watches,
        } = self;
        let origin = origins.of(operand_access.pointer(), site_table);
        let site = Value::i64(site_table.site(instruction, Action::Access(access)) as i64);
        let side = |branch: Value, n: usize| {
            Builder::before(branch.block().successors()[n].terminator().expect("a side ends in a jump"))
        };
        let b = Builder::before(allows);
        let zero = Value::i64(0);
        let bytes = b.zext(operand_access.bytes(layout), Type::i64());
        let limit = if access.writes { origin.writable } else { origin.readable };
        let room = match (limit.as_u64(), bytes.as_u64()) {
            (Some(limit), Some(bytes)) => Value::i64(limit.saturating_sub(bytes.saturating_sub(1)) as i64),
            _ => b.intrinsic("llvm.usub.sat", &[Type::i64()], &[limit, b.sub(bytes, Value::i64(1))]),
        };
        let misalignment =
            b.and(b.add(origin.start, origin.offset), Value::i64(i64::from(access.alignment) - 1));
        let is_valid = b.and(b.icmp(LLVMIntULT, origin.offset, room), b.icmp(LLVMIntEQ, misalignment, zero));
        allows.set_operand(0, b.or(is_valid, b.icmp(LLVMIntEQ, bytes, zero)));
        hooks::report_violation(&side(allows, 1), site, [origin.object, origin.offset, bytes]);

        if let Some(watches) = watches {
            watches.set_operand(0, Builder::before(watches).icmp(LLVMIntNE, origin.is_watched, zero));
            let b = &side(watches, 0);
            let value = if access.has_value {
                hash(b, instruction.operand(1 - operand_access.operand))
            } else {
                zero
            };
            hooks::record_access(
                b,
                site,
                [origin.object, b.ptrtoint(operand_access.pointer(), Type::i64()), bytes, value],
            );
        }
    }
}

/// Emits an `i64` hash of a scalar or a vector.
fn hash(b: &Builder, value: Value) -> Value {
    let ty = value.ty();
    let value = b.freeze(value);
    if ty.is_vector() {
        let mix = |all, n| {
            b.add(b.mul(all, Value::i64(0x9E37_79B1)), hash(b, b.extract_element(value, Value::i64(n))))
        };
        return (0..ty.count() as i64).fold(Value::i64(0), mix);
    }
    let bits =
        if ty.is_pointer() { b.ptrtoint(value, Type::i64()) } else { b.bitcast(value, Type::int(ty.bits())) };
    b.resize(bits, Type::i64(), false)
}
