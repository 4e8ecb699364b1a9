//! Lists a kernel's loads and stores, or says why such a list would not describe all its effects.

use keel_abi::fusion::{AccessKind, Footprint, MemoryAccess, Term, TermId};
use keel_ir::access::{accessed_address, accessed_type, intrinsic_name, is_plain_access};
use keel_ir::ops::{Op, Query};
use keel_ir::space;
use keel_llvm::{AttributePlace, Opcode, Value};

use crate::flat::Flat;
use crate::guards::Guards;
use crate::terms::{Terms, UNKNOWN};

/// A longer kernel is bound by its arithmetic, and gains nothing from fusion.
const MAX_INSTRUCTIONS: usize = 1000;

/// An error is a phrase that is printed after the kernel's name.
pub fn footprint(bitcode: &[u8], kernel: &str) -> Result<Footprint, String> {
    let flat = Flat::new(bitcode, kernel)?;
    let instructions = flat.function.instructions();
    if instructions.len() > MAX_INSTRUCTIONS {
        return Err(format!("has more than {MAX_INSTRUCTIONS} instructions"));
    }
    let terms = Terms::new(&flat);
    let guards = Guards::new(flat.function);
    let mut reader = Reader { flat: &flat, terms, guards, accesses: Vec::new() };
    instructions.iter().try_for_each(|&instruction| reader.read(instruction))?;
    Ok(Footprint { terms: reader.terms.list, accesses: reader.accesses, instructions: instructions.len() })
}

struct Reader<'a> {
    flat: &'a Flat,
    terms: Terms<'a>,
    guards: Guards,
    accesses: Vec<MemoryAccess>,
}

impl Reader<'_> {
    fn read(&mut self, instruction: Value) -> Result<(), &'static str> {
        if instruction.is_call() {
            return self.read_call(instruction);
        }
        match accessed_address(instruction) {
            Some(address) if is_plain_access(instruction) => {
                let bytes = self.flat.module.layout().store_size(accessed_type(instruction));
                self.access(instruction, address, Some(bytes), instruction.is(Opcode::LLVMStore))
            }
            None if !instruction.is(Opcode::LLVMFence) => Ok(()),
            _ => Err("has an atomic, a fence or a volatile access"),
        }
    }

    fn read_call(&mut self, call: Value) -> Result<(), &'static str> {
        let callee = call.callee().filter(|callee| callee.is_declaration()).ok_or("is recursive")?;
        match (Op::of(call), intrinsic_name(call).as_deref()) {
            (
                Some(
                    Op::Range(..)
                    | Op::Query(Query::WorkDim | Query::LocalLinearId)
                    | Op::IsLocal
                    | Op::IsPrivate,
                ),
                _,
            ) => Ok(()),
            (Some(Op::Barrier | Op::GridBarrier), _) => Err("has a barrier"),
            (Some(Op::SubGroup(_) | Op::Masked(_) | Op::Query(_)), _) => Err("uses sub-groups"),
            (Some(Op::Resource(_) | Op::Exit), _) => Err("prints, can fail, or has program-scope variables"),
            (_, Some(name @ ("memcpy" | "memmove" | "memset"))) if call.operand(3).is_zero() => {
                let bytes = call.operand(2).as_u64();
                self.access(call, call.operand(0), bytes, true)?;
                if name == "memset" { Ok(()) } else { self.access(call, call.operand(1), bytes, false) }
            }
            (_, Some("assume" | "lifetime.start" | "lifetime.end" | "experimental.noalias.scope.decl")) => {
                Ok(())
            }
            (_, Some(_)) if callee.attribute(AttributePlace::Function, "memory") == Some(0) => Ok(()),
            (_, None) if keel_builtins::is_library_operation(&callee.name()) => {
                let mut pointers = call.arguments().into_iter().filter(|it| it.ty().is_pointer());
                pointers.try_for_each(|pointer| self.access(call, pointer, None, true))
            }
            _ => Err("calls a function with unknown effects"),
        }
    }

    fn access(
        &mut self,
        user: Value,
        address: Value,
        bytes: Option<u64>,
        writes: bool,
    ) -> Result<(), &'static str> {
        for root in roots(address) {
            let is_table = root.is_global_variable() && root.is_read_only();
            if is_table || root == self.flat.block() || root.is(Opcode::LLVMAlloca) || root.is_undefined() {
                continue;
            }
            let space = if root.ty().is_pointer() { root.ty().address_space() } else { space::GLOBAL };
            if space == space::LOCAL {
                return Err("uses local memory");
            }
            let word = self.flat.word(root).filter(|word| word.bytes == 8);
            let pointer = word.ok_or("follows a pointer that is no argument")?.offset;
            let kind = match (writes, [space, address.ty().address_space()].contains(&space::CONSTANT)) {
                (true, _) => AccessKind::Write,
                (false, true) => AccessKind::Constant,
                (false, false) => AccessKind::Read,
            };
            let offset = if bytes.is_some() { self.offset(address, root) } else { UNKNOWN };
            let guards = self.guards.of(user.block()).map(|it| self.terms.guard(it)).collect();
            let access = MemoryAccess { pointer, offset, bytes: bytes.unwrap_or(1), kind, guards };
            if !self.accesses.contains(&access) {
                self.accesses.push(access);
            }
        }
        Ok(())
    }

    fn offset(&mut self, address: Value, root: Value) -> TermId {
        match address.opcode() {
            _ if address == root => self.terms.number(0),
            Some(Opcode::LLVMAddrSpaceCast | Opcode::LLVMIntToPtr) => self.offset(address.operand(0), root),
            Some(Opcode::LLVMGetElementPtr) => {
                let sum = Term::Add(self.offset(address.operand(0), root), self.terms.displacement(address));
                self.terms.add(sum)
            }
            _ => UNKNOWN,
        }
    }
}

/// The pointers, or the integers that were cast to pointers, that an address may be an offset from.
pub fn roots(address: Value) -> Vec<Value> {
    let before_cast = |root: Value| {
        if root.is(Opcode::LLVMIntToPtr) { keel_ir::access::roots(root.operand(0)) } else { vec![root] }
    };
    keel_ir::access::roots(address).into_iter().flat_map(before_cast).collect()
}
