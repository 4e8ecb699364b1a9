//! Reads tables from constant memory, whose cache serves a warp faster if all its threads ask for one address.

use std::mem::offset_of;

use keel_abi::choices::Table;
use keel_abi::frame::Frame;
use keel_abi::ptx::{CONSTANT_BANK, CONSTANT_BANK_BYTES, GpuVariant, table_bytes};
use keel_ir::access::is_plain_access;
use keel_ir::access::roots;
use keel_llvm::{AttributePlace, Builder, Module, Opcode, Type, Value};
use rustc_hash::FxHashSet;

use super::effects::{frame_offset, is_pure};
use super::memory::CONSTANT;
use super::registers;

/// What the bank leaves of the 64 KiB that a module may have, less a share for `ptxas`.
pub const LITERAL_BYTES: u64 = 12 << 10;
/// Fewer loads cannot repay a copy before each launch, unless they are in a loop.
const FEW_LOADS: usize = 8;
const MOST_TABLES: usize = 3;

/// A load whose address is probably the same for a whole warp.
struct UniformLoad {
    load: Value,
    root: Value,
}

/// A wrong guess costs only time.
fn uniform_loads(entry: Value) -> Vec<UniformLoad> {
    let is_induction = |phi: Value| {
        let steps =
            |next: Value| next.is_instruction() && !next.is_phi() && next.operands().next() == Some(phi);
        phi.operand_count() == 2 && phi.operands().any(steps)
    };
    let is_source = |it: &Value| match (it.opcode(), registers::read_by(*it)) {
        (_, Some((name, _))) => name == "tid" || name.starts_with("lane"),
        (Some(Opcode::LLVMPHI), _) => !is_induction(*it),
        (Some(Opcode::LLVMCall), _) => !it.callee().is_some_and(|it| it.is_intrinsic() || is_pure(it)),
        (opcode, _) => {
            matches!(opcode, Some(Opcode::LLVMAlloca | Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg))
        }
    };
    let mut unvisited: Vec<_> = entry.instructions().into_iter().filter(is_source).collect();
    let mut varying = FxHashSet::default();
    while let Some(value) = unvisited.pop() {
        if varying.insert(value) {
            unvisited.extend(value.users());
        }
    }
    let loads = entry.instructions().into_iter().filter(|&it| it.is(Opcode::LLVMLoad) && is_plain_access(it));
    let rooted = |load: Value| match roots(load.operand(0))[..] {
        [root] => Some(UniformLoad { load, root }),
        _ => None,
    };
    loads.filter(|it| !varying.contains(it)).filter_map(rooted).collect()
}

impl UniformLoad {
    /// The table that it could read from. `unwritten` are the parameters that are constant if the buffers are distinct.
    fn table(&self, module: &Module, variant: &GpuVariant, unwritten: &[Value]) -> Option<Table> {
        let is_invariant = self.load.metadata("invariant.load").is_some();
        if frame_offset(self.root, module.layout()) == Some(offset_of!(Frame, globals)) {
            return is_invariant.then_some(Table::Variables);
        }
        let entry = self.load.block().function();
        let index = entry.parameters().iter().position(|&it| it == self.root)?;
        let has = |name| entry.has_attribute(AttributePlace::Parameter(index as u32), name);
        let field = *variant.arguments.get(index).filter(|_| !has("byval"))?;
        if is_invariant || (has("noalias") && has("readonly")) {
            return Some(Table::Constant(field));
        }
        unwritten.contains(&self.root).then_some(Table::Buffer(field))
    }

    fn redirect(&self, start: Value) {
        let b = Builder::before(self.load);
        let address = self.load.operand(0);
        let root = b.cast(Opcode::LLVMAddrSpaceCast, self.root, address.ty());
        let distance = b.sub(b.ptrtoint(address, Type::i64()), b.ptrtoint(root, Type::i64()));
        self.load.set_operand(0, b.offset(start, distance));
    }
}

/// The tables that could repay their copies, the most used first.
pub fn promising(module: &Module, entry: Value, variant: &GpuVariant, unwritten: &[Value]) -> Vec<Table> {
    let mut weights: Vec<(Table, usize)> = Vec::new();
    for load in uniform_loads(entry) {
        let Some(table) = load.table(module, variant, unwritten) else { continue };
        let weight = if is_indexed(load.load.operand(0), 8) { FEW_LOADS } else { 1 };
        match weights.iter_mut().find(|(known, _)| *known == table) {
            Some((_, total)) => *total += weight,
            None => weights.push((table, weight)),
        }
    }
    weights.retain(|&(_, weight)| weight >= FEW_LOADS);
    weights.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
    weights.into_iter().take(MOST_TABLES).map(|(table, _)| table).collect()
}

/// Whether a value depends on a loop's counter.
fn is_indexed(value: Value, depth: u32) -> bool {
    value.is_instruction()
        && (value.is_phi() || depth > 0 && value.operands().any(|it| is_indexed(it, depth - 1)))
}

/// Reads the variant's chosen tables from the bank, and up to `room` bytes of literals from copies in constant memory.
pub fn place(module: &Module, entry: Value, variant: &GpuVariant, mut room: u64) {
    let chosen = &variant.choices.gpu.tables;
    let bank = (!chosen.is_empty()).then(|| {
        let ty = Type::i8().array(CONSTANT_BANK_BYTES as u64);
        let bank = module.add_global(CONSTANT_BANK, ty, CONSTANT).set_alignment(256);
        bank.set_initializer(Value::zero(ty));
        bank.set_externally_initialized(true);
        bank
    });
    let mut literals: Vec<(Value, Value)> = Vec::new();
    for load in uniform_loads(entry) {
        let root = load.root;
        if let Some(value) =
            (root.is_global_variable() && root.is_read_only()).then(|| root.initializer()).flatten()
        {
            let alignment = root.alignment().max(16);
            let bytes =
                module.layout().size(value.ty()).next_multiple_of(alignment.into()) + u64::from(alignment);
            if !literals.iter().any(|&(known, _)| known == root) && bytes <= room {
                room -= bytes;
                let copy = module.add_global("table", value.ty(), CONSTANT).set_alignment(alignment);
                copy.set_initializer(value);
                copy.set_read_only(true);
                copy.internalize();
                literals.push((root, copy));
            }
            literals.iter().filter(|&&(known, _)| known == root).for_each(|&(_, copy)| load.redirect(copy));
        } else if let Some((bank, table)) = bank.zip(load.table(module, variant, &[])) {
            // Distinct buffers have been marked by now, and so look constant.
            let is_same = |it: &Table| {
                *it == table || matches!((*it, table), (Table::Buffer(a), Table::Constant(b)) if a == b)
            };
            if let Some(index) = chosen.iter().position(is_same) {
                let offset = Value::i64((index * table_bytes(chosen.len())) as i64);
                load.redirect(Builder::before(load.load).offset(bank, offset));
            }
        }
    }
}
