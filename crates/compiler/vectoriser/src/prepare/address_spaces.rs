//! Gives each access through a generic pointer the address space that the pointer is known to be in.
//!
//! CUDA, HIP and SYCL use generic pointers throughout. Atomics on local memory need no lock, and accesses to different
//! spaces can pass each other. LLVM's own pass does nothing for a target that has no generic space.

use keel_ir::space;
use keel_llvm::{Builder, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use crate::instruction::accessed_address;

pub fn infer(function: Value) {
    let instructions = function.instructions();
    let derived: Vec<_> =
        instructions.iter().copied().filter(|&it| is_generic(it) && sources(it).is_some()).collect();
    let mut rewriter =
        Rewriter { spaces: solve(&derived), copies: FxHashMap::default(), open_phis: Vec::new() };
    for &access in &instructions {
        let is_known = |it: &Value| matches!(rewriter.spaces.get(it), Some(&(space::LOCAL | space::GLOBAL)));
        if let Some(pointer) = accessed_address(access).filter(is_known) {
            access.set_operand(access.is(Opcode::LLVMStore).into(), rewriter.specific(pointer, pointer));
        }
    }
    // PTX casts each address back to its space, which would hide how the address was computed.
    for cast in instructions.into_iter().filter(|it| it.is(Opcode::LLVMAddrSpaceCast) && it.ty().is_pointer())
    {
        let pointer = cast.operand(0);
        if cast.ty().address_space() == space::GLOBAL && rewriter.spaces.get(&pointer) == Some(&space::GLOBAL)
        {
            cast.replace_uses_with(rewriter.specific(pointer, pointer));
        }
    }
    while let Some((old, new)) = rewriter.open_phis.pop() {
        for (value, from) in old.incoming() {
            new.add_incoming(rewriter.specific(value, old), from);
        }
    }
}

fn is_generic(value: Value) -> bool {
    value.ty() == Type::pointer(space::GENERIC)
}

/// The pointers whose space an instruction's result has. `None` if it could have any.
fn sources(pointer: Value) -> Option<Vec<Value>> {
    match pointer.opcode()? {
        Opcode::LLVMGetElementPtr | Opcode::LLVMAddrSpaceCast | Opcode::LLVMFreeze => {
            Some(vec![pointer.operand(0)])
        }
        Opcode::LLVMSelect => Some(vec![pointer.operand(1), pointer.operand(2)]),
        Opcode::LLVMPHI => Some(pointer.operands().collect()),
        _ => None,
    }
}

/// A pointer that is missing from the result is only ever undefined.
fn solve(derived: &[Value]) -> FxHashMap<Value, u32> {
    let mut spaces = FxHashMap::default();
    let mut pending: Vec<_> = derived.iter().rev().copied().collect();
    while let Some(pointer) = pending.pop() {
        let of_source = |it: Value| match it.is_instruction() && is_generic(it) && sources(it).is_some() {
            true => spaces.get(&it).copied(),
            false => (!it.is_undefined()).then(|| it.ty().address_space()),
        };
        let known = sources(pointer).into_iter().flatten().filter_map(of_source);
        if let Some(space) = known.reduce(|a, b| if a == b { a } else { space::GENERIC })
            && spaces.insert(pointer, space) != Some(space)
        {
            pending.extend(pointer.users().into_iter().filter(|&it| is_generic(it) && sources(it).is_some()));
        }
    }
    spaces
}

struct Rewriter {
    spaces: FxHashMap<Value, u32>,
    copies: FxHashMap<Value, Value>,
    /// The phis whose copies still lack their incoming values.
    open_phis: Vec<(Value, Value)>,
}

impl Rewriter {
    /// The same address in the space of `user`, which is computed from it.
    fn specific(&mut self, pointer: Value, user: Value) -> Value {
        let ty = Type::pointer(self.spaces[&user]);
        if !is_generic(pointer) {
            return pointer;
        }
        if !self.spaces.contains_key(&pointer) {
            return Value::poison(ty);
        }
        if let Some(&copy) = self.copies.get(&pointer) {
            return copy;
        }
        let b = Builder::before(pointer);
        let mut operand = |n| self.specific(pointer.operand(n), pointer);
        let copy = match pointer.opcode() {
            Some(Opcode::LLVMAddrSpaceCast) => operand(0),
            Some(Opcode::LLVMFreeze) => b.freeze(operand(0)),
            Some(Opcode::LLVMSelect) => b.select(pointer.operand(0), operand(1), operand(2)),
            Some(Opcode::LLVMPHI) => b.phi(ty),
            _ => b.gep(pointer.indexed_type(), operand(0), &pointer.operands().skip(1).collect::<Vec<_>>()),
        };
        if pointer.is_phi() {
            self.open_phis.push((pointer, copy));
        }
        self.copies.insert(pointer, copy);
        copy
    }
}
