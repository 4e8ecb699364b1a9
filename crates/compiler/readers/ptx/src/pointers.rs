//! Recovers pointers from the integers that PTX keeps addresses in.
//!
//! The vectoriser, alias analysis and `keel check` all follow an access back to the argument or the variable that it is
//! based on. An integer is such an address if it is a converted pointer, plus offsets that depend on no pointer.

use std::collections::{HashMap, HashSet};

use keel_ir::kernel::{kernels, mark_as_cuda};
use keel_ir::signatures::UNTYPED;
use keel_ir::space;
use keel_llvm::Opcode::*;
use keel_llvm::{AttributePlace, Builder, Linkage, Module, Type, Value};

use crate::addresses::{SHARED_POINTER, shared_pointer};
use crate::functions::as_integer;

/// The most instructions that inlining may add for the calls of one function, beyond the first.
const MOST_GROWTH: usize = 20_000;

/// An address is followed only within a function, so this inlines the module's own functions.
pub fn inline_calls(module: &Module) -> Result<(), String> {
    let graph = keel_ir::Graph::new(module);
    let (mut sizes, mut inlined) = (HashMap::new(), HashSet::new());
    for function in kernels(module).into_iter().flat_map(|it| keel_ir::callees_first(module, it)) {
        let size = |it: &Value| it.callee().filter(|it| inlined.contains(it)).map_or(1, |it| sizes[&it]);
        let size = function.instructions().iter().map(size).fold(0, usize::saturating_add);
        sizes.insert(function, size);
        // Another file may replace a weak function.
        let is_written = function.text_attribute(UNTYPED).is_some()
            && !graph.is_recursive(function)
            && function.linkage() != Linkage::LLVMWeakAnyLinkage;
        let growth = size.saturating_mul(function.users().len().saturating_sub(1));
        if is_written && !function.users().is_empty() && growth <= MOST_GROWTH {
            inlined.insert(function);
        }
    }
    inlined.iter().for_each(|it| it.add_attribute(AttributePlace::Function, "alwaysinline", 0));
    module.run_passes("always-inline", None)?;
    module.functions().iter().for_each(|it| it.remove_attribute(AttributePlace::Function, "alwaysinline"));
    Ok(())
}

pub fn recover(module: &Module) {
    kernels(module).into_iter().filter(|it| !it.is_declaration()).for_each(|it| type_parameters(module, it));
    for function in module.functions() {
        let instructions = function.instructions();
        let mut recovery =
            Recovery { classes: classify(&instructions), pointers: HashMap::new(), phis: Vec::new() };
        // In this order, an address is rebuilt after those that it is computed from.
        let order = reverse_post_order(function);
        order.iter().for_each(|&instruction| recovery.rebuild(instruction));
        for (phi, pointer) in std::mem::take(&mut recovery.phis) {
            for (value, from) in phi.incoming() {
                pointer.add_incoming(
                    recovery.pointer(
                        &Builder::before(from.terminator().expect("it ends")),
                        value,
                        pointer.ty(),
                    ),
                    from,
                );
            }
        }
        for conversion in order {
            if let Some((address, space)) = converted_address(conversion)
                && class_of(&recovery.classes, address) == Class::Address(space)
            {
                conversion.replace_uses_with(recovery.pointer(
                    &Builder::before(conversion),
                    address,
                    conversion.ty(),
                ));
            }
        }
    }
}

/// Lowers the conversions to shared pointers that [`recover`] has left.
pub fn lower_remaining(module: &Module) {
    for call in module.function(SHARED_POINTER).into_iter().flat_map(Value::users) {
        call.replace_uses_with(shared_pointer(module, &Builder::before(call), call.operand(0)));
        call.erase();
    }
}

fn reverse_post_order(function: Value) -> Vec<Value> {
    let Some(&entry) = function.blocks().first() else { return Vec::new() };
    let (mut seen, mut stack, mut order) =
        (HashSet::from([entry]), vec![(entry, entry.successors())], Vec::new());
    while let Some((block, successors)) = stack.last_mut() {
        match successors.pop() {
            Some(next) if seen.insert(next) => stack.push((next, next.successors())),
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.into_iter().rev().flat_map(|block| block.instructions()).collect()
}

/// The integer that an instruction makes a pointer of, and whether that is a shared or a generic address.
fn converted_address(instruction: Value) -> Option<(Value, u32)> {
    if instruction.is(LLVMIntToPtr) && instruction.ty().address_space() == space::GENERIC {
        return Some((instruction.operand(0), space::GENERIC));
    }
    (instruction.callee()?.name() == SHARED_POINTER).then(|| (instruction.operand(0), space::LOCAL))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    /// No path has given it a value yet.
    Unset,
    /// It depends on no pointer that is known.
    Number(Doubt),
    /// With the address space of the pointer that stands for it.
    Address(u32),
    Mixed,
}

/// How far a number may hide an address that has come from memory or from the caller.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    None,
    /// It may be such an address. Added to another one, it can only be an offset.
    Addend,
    /// It may subtract such an address. Then `p + (q - r)` need not point into the object of `p`.
    Subtrahend,
}

impl Class {
    fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    fn negated(self) -> Self {
        match self {
            Self::Number(Doubt::Addend) => Self::Number(Doubt::Subtrahend),
            Self::Address(_) => Self::Mixed,
            _ => self,
        }
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unset, _) | (_, Self::Unset) => Self::Unset,
            (Self::Number(one), Self::Number(other)) => Self::Number(one.max(other)),
            (address @ Self::Address(_), Self::Number(doubt))
            | (Self::Number(doubt), address @ Self::Address(_))
                if doubt != Doubt::Subtrahend =>
            {
                address
            }
            _ => Self::Mixed,
        }
    }

    fn meet(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unset, it) | (it, Self::Unset) => it,
            (Self::Number(one), Self::Number(other)) => Self::Number(one.max(other)),
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}

fn class_of(classes: &HashMap<Value, Class>, value: Value) -> Class {
    if value.is_instruction() {
        classes.get(&value).copied().unwrap_or(Class::Unset)
    } else if value.is_undefined() {
        Class::Unset
    } else if value.is_constant_expression() {
        transfer(classes, value)
    } else {
        Class::Number(if value.is_argument() { Doubt::Addend } else { Doubt::None })
    }
}

/// Whether `and` or `or` with this constant only moves an address within an aligned block.
fn is_alignment(operation: Value) -> bool {
    let bits = operation.operand(1).as_i64().map(|it| if operation.is(LLVMAnd) { !it } else { it });
    bits.is_some_and(|it| (0..4096).contains(&it))
}

fn passes_values_on(value: Value) -> bool {
    let is_call =
        value.is_call() && value.ty().bits() == 64 && value.callee().is_none_or(|it| !it.is_intrinsic());
    is_call || matches!(value.opcode(), Some(LLVMExtractElement | LLVMExtractValue | LLVMBitCast | LLVMOr))
}

fn transfer(classes: &HashMap<Value, Class>, value: Value) -> Class {
    use Class::*;
    let of = |index| class_of(classes, value.operand(index));
    match value.opcode() {
        _ if !value.ty().is_int() || value.ty().bits() < 32 => Number(Doubt::None),
        Some(LLVMPtrToInt) => match (value.operand(0).ty().address_space(), value.ty().bits()) {
            (space @ space::GENERIC, 64) | (space @ space::LOCAL, 32) => Address(space),
            _ => Mixed,
        },
        Some(LLVMLoad | LLVMAtomicRMW) => Number(Doubt::Addend),
        Some(LLVMPHI) => value.operands().map(|it| class_of(classes, it)).fold(Unset, Class::meet),
        Some(LLVMSelect) => of(1).meet(of(2)),
        Some(LLVMZExt | LLVMSExt | LLVMTrunc) if of(0) == Address(space::LOCAL) => of(0),
        Some(LLVMZExt | LLVMTrunc | LLVMFreeze) if of(0).is_number() => of(0),
        Some(LLVMAdd) if !value.operands().any(Value::is_undefined) => of(0).plus(of(1)),
        Some(LLVMSub) if !value.operands().any(Value::is_undefined) => of(0).plus(of(1).negated()),
        Some(LLVMAnd | LLVMOr) if is_alignment(value) => of(0),
        _ => {
            let operands =
                || value.operands().filter(|it| !it.is_undefined()).map(|it| class_of(classes, it));
            match operands().fold(Number(Doubt::None), Class::meet) {
                Mixed if operands().any(|it| it == Unset) => Unset,
                // A shuffle, a function's result or a part of a vector may pass an address on. Arithmetic does not.
                Number(doubt) if passes_values_on(value) => Number(doubt.max(Doubt::Addend)),
                Number(_) => Number(Doubt::None),
                class => class,
            }
        }
    }
}

/// An optimistic data-flow analysis, so that an address that a loop advances stays one.
fn classify(instructions: &[Value]) -> HashMap<Value, Class> {
    let mut classes = HashMap::new();
    let mut pending: Vec<_> = instructions.iter().rev().copied().collect();
    while let Some(instruction) = pending.pop() {
        let has_unset_operand =
            instruction.operands().any(|it| it.is_instruction() && class_of(&classes, it) == Class::Unset);
        let is_source =
            !instruction.ty().is_int() || instruction.is(LLVMLoad) || instruction.is(LLVMPtrToInt);
        if has_unset_operand && !is_source && !instruction.is_phi() {
            continue;
        }
        let old = class_of(&classes, instruction);
        let new = old.meet(transfer(&classes, instruction));
        if new != old {
            classes.insert(instruction, new);
            pending.extend(instruction.users());
        }
    }
    classes
}

struct Recovery {
    classes: HashMap<Value, Class>,
    pointers: HashMap<Value, Value>,
    /// Each phi of addresses with that of their pointers, which has no incoming values yet.
    phis: Vec<(Value, Value)>,
}

impl Recovery {
    /// The pointer that stands for an address.
    fn pointer(&self, b: &Builder, address: Value, ty: Type) -> Value {
        match self.pointers.get(&address) {
            Some(&pointer) => pointer,
            None if address.is_constant_expression() => self.compute(b, address, ty),
            None => Value::undef(ty),
        }
    }

    fn rebuild(&mut self, instruction: Value) {
        let Class::Address(space) = class_of(&self.classes, instruction) else { return };
        let (b, ty) = (Builder::before(instruction), Type::pointer(space));
        let pointer = if instruction.is_phi() {
            self.phis.push((instruction, b.phi(ty)));
            self.phis[self.phis.len() - 1].1
        } else {
            self.compute(&b, instruction, ty)
        };
        self.pointers.insert(instruction, pointer);
    }

    fn compute(&self, b: &Builder, address: Value, ty: Type) -> Value {
        let operand = |index| self.pointer(b, address.operand(index), ty);
        let moved = |base, bytes| b.offset(base, b.resize(bytes, Type::i64(), true));
        let base = u32::from(class_of(&self.classes, address.operand(0)).is_number());
        match address.opcode() {
            Some(LLVMPtrToInt) => address.operand(0),
            Some(LLVMSelect) => b.select(address.operand(0), operand(1), operand(2)),
            Some(LLVMAdd) => moved(operand(base), address.operand(1 - base)),
            Some(LLVMSub) => moved(operand(0), b.sub(Value::zero(address.ty()), address.operand(1))),
            Some(LLVMAnd) => {
                let low = b.and(address.operand(0), b.not(address.operand(1)));
                moved(operand(0), b.sub(Value::zero(address.ty()), low))
            }
            Some(LLVMOr) => moved(operand(0), b.and(b.not(address.operand(0)), address.operand(1))),
            _ => operand(0),
        }
    }
}

/// The operands through which a value may be an address.
fn summands(value: Value) -> Vec<Value> {
    match value.opcode() {
        Some(LLVMAdd | LLVMPHI) => value.operands().collect(),
        Some(LLVMSelect) => value.operands().skip(1).collect(),
        Some(LLVMSub) => vec![value.operand(0)],
        _ => Vec::new(),
    }
}

/// The integers that are certainly the bases of accesses: no other term of their sums can be an address.
fn bases_of_accesses(kernel: Value) -> HashSet<Value> {
    let instructions = kernel.instructions();
    let is_source = |it: &Value| {
        it.is_argument()
            || it.is(LLVMLoad)
            || it.is(LLVMPtrToInt)
            || it.is_call() && it.callee().is_none_or(|callee| !callee.name().starts_with("ptx "))
    };
    let operands = instructions.iter().flat_map(|it| it.operands());
    let mut pending: Vec<_> = operands.filter(|it| it.ty() == Type::i64() && is_source(it)).collect();
    let mut possible = HashSet::new();
    while let Some(value) = pending.pop() {
        if possible.insert(value) {
            pending.extend(value.users().into_iter().filter(|&user| summands(user).contains(&value)));
        }
    }
    let mut bases = HashSet::new();
    pending.extend(instructions.into_iter().filter(|it| it.is(LLVMIntToPtr)).map(|it| it.operand(0)));
    while let Some(value) = pending.pop() {
        let terms: Vec<_> = summands(value).into_iter().filter(|it| possible.contains(it)).collect();
        if bases.insert(value) && (terms.len() == 1 || !value.is(LLVMAdd)) {
            pending.extend(terms);
        }
    }
    bases
}

/// Makes pointers of a kernel's parameters that are addresses.
fn type_parameters(module: &Module, old: Value) {
    let bases = bases_of_accesses(old);
    let retyped = |it: Value| {
        if bases.contains(&it) && it.ty() == Type::i64() { Type::pointer(space::GLOBAL) } else { it.ty() }
    };
    let types: Vec<_> = old.parameters().into_iter().map(retyped).collect();
    if types == old.value_type().parameters() {
        return;
    }
    let required_block = old.global_metadata("reqd_work_group_size");
    let kernel = keel_ir::signatures::redeclare(module, old, Type::function(Type::void(), &types), 0);
    let b = Builder::before(kernel.entry_block().first_instruction().expect("a block has a terminator"));
    for (before, after) in old.parameters().into_iter().zip(kernel.parameters()) {
        before.replace_uses_with(if before.ty() == after.ty() { after } else { as_integer(&b, after) });
    }
    old.erase();
    mark_as_cuda(kernel, None);
    if let Some(block) = required_block {
        kernel.set_global_metadata("reqd_work_group_size", &block);
    }
}
