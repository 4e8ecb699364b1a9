//! Queries about an instruction's memory access and its address.

use std::collections::HashSet;

use keel_llvm::{DataLayout, Opcode, Ordering, Value};

/// The name of a called intrinsic without `llvm.` and its types: `sadd.sat` for `llvm.sadd.sat.i32`.
pub fn intrinsic_name(instruction: Value) -> Option<String> {
    let name = instruction.callee().filter(|callee| callee.is_intrinsic())?.name();
    let is_type = |word: &&str| {
        word.contains(|c: char| c.is_ascii_digit()) && word.starts_with(['i', 'f', 'p', 'v', 'b'])
    };
    Some(name.split('.').skip(1).take_while(|word| !is_type(word)).collect::<Vec<_>>().join("."))
}

/// Whether an instruction is a load or a store that is neither volatile nor atomic.
pub fn is_plain_access(instruction: Value) -> bool {
    (instruction.is(Opcode::LLVMLoad) || instruction.is(Opcode::LLVMStore))
        && !instruction.is_volatile()
        && instruction.ordering() == Ordering::LLVMAtomicOrderingNotAtomic
}

/// The address of a load, a store or an atomic operation.
pub fn accessed_address(instruction: Value) -> Option<Value> {
    match instruction.opcode()? {
        Opcode::LLVMLoad | Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg => Some(instruction.operand(0)),
        Opcode::LLVMStore => Some(instruction.operand(1)),
        _ => None,
    }
}

/// The pointers from which an address may be derived.
pub fn roots(address: Value) -> Vec<Value> {
    let (mut roots, mut seen, mut unvisited) = (Vec::new(), HashSet::new(), vec![address]);
    while let Some(value) = unvisited.pop() {
        match value.opcode() {
            _ if !seen.insert(value) => {}
            Some(Opcode::LLVMGetElementPtr | Opcode::LLVMAddrSpaceCast | Opcode::LLVMFreeze) => {
                unvisited.push(value.operand(0));
            }
            Some(Opcode::LLVMPHI) => unvisited.extend(value.operands()),
            Some(Opcode::LLVMSelect) => unvisited.extend(value.operands().skip(1)),
            _ => roots.push(value),
        }
    }
    roots
}

/// The type that a load or a store moves.
pub fn accessed_type(access: Value) -> keel_llvm::Type {
    if access.is(Opcode::LLVMStore) { access.operand(0).ty() } else { access.ty() }
}

/// The bytes that a `getelementptr` adds to its base.
pub struct GepOffset {
    pub indices: Vec<ScaledIndex>,
    pub constant: i64,
}

pub struct ScaledIndex {
    pub index: Value,
    /// The bytes for each unit of the index.
    pub scale: i64,
}

/// Splits the offset of a `getelementptr` into its variable indices and a constant.
pub fn gep_offset(gep: Value, layout: DataLayout) -> GepOffset {
    let mut ty = gep.indexed_type();
    let mut indices = Vec::new();
    let mut constant = 0i64;
    for (position, index) in gep.operands().enumerate().skip(1) {
        if position > 1 && ty.is_struct() {
            let field = index.as_u64().expect("a field's index is a constant") as u32;
            constant = constant.wrapping_add(layout.member_offset(ty, field) as i64);
            ty = ty.member(field);
            continue;
        }
        ty = if position > 1 { ty.element() } else { ty };
        let size = layout.size(ty) as i64;
        match index.as_i64() {
            Some(number) => constant = constant.wrapping_add(number.wrapping_mul(size)),
            None => indices.push(ScaledIndex { index, scale: size }),
        }
    }
    GepOffset { indices, constant }
}
