//! Maps the portable module's address spaces to NVPTX's.

use keel_abi::ptx::{SHARED_ALIGNMENT, VECTOR_BYTES};
use keel_ir::space;
use keel_llvm::{AttributePlace, Builder, IntPredicate, Module, Opcode, Type, Value};

/// NVPTX's address spaces. Its private variables have generic addresses until code is generated.
const GENERIC: u32 = 0;
pub const GLOBAL: u32 = 1;
pub const SHARED: u32 = 3;
pub const CONSTANT: u32 = 4;

const LOCAL_MEMORY: &str = "keel_local_memory";

/// The start of a work-group's local memory.
pub fn local_memory(b: &Builder, module: &Module, alignment: u32) -> Value {
    let declare =
        || module.add_global(LOCAL_MEMORY, Type::i8().array(0), SHARED).set_alignment(SHARED_ALIGNMENT);
    let start = module.global(LOCAL_MEMORY).unwrap_or_else(declare);
    if alignment <= SHARED_ALIGNMENT {
        return start;
    }
    let to_next = b.sub(Value::i64(0), b.ptrtoint(start, Type::i64()));
    b.offset(start, b.and(to_next, Value::i64((alignment - 1).into())))
}

pub fn adopt(module: &Module) {
    // CUDA cannot bind an argument to constant memory, so that is global memory here.
    let mut numbers = [GENERIC; 5];
    for (old, new) in [(space::GLOBAL, GLOBAL), (space::CONSTANT, GLOBAL), (space::LOCAL, SHARED)] {
        numbers[old as usize] = new;
    }
    for load in module.functions().into_iter().flat_map(Value::instructions) {
        if load.is(Opcode::LLVMLoad) && load.operand(0).ty().address_space() == space::CONSTANT {
            load.set_metadata("invariant.load", Some(Value::node(&[])));
        }
    }
    keel_shim::renumber_spaces(module, &numbers, GENERIC);

    for instruction in module.functions().into_iter().flat_map(Value::instructions) {
        let is_shared = |address: Value| address.ty().is_pointer() && address.ty().address_space() == SHARED;
        let address = instruction.operands().nth(instruction.is(Opcode::LLVMStore).into());
        let is_narrow = || ["workgroup", "subgroup"].iter().any(|scope| instruction.has_scope(scope));
        if instruction.is_atomic() && (address.is_some_and(is_shared) || is_narrow()) {
            instruction.set_scope("block");
        }
    }
}

pub fn place_local_variables(module: &Module, kernel: Value, alignment: u32) {
    let (variables, offsets): (Vec<_>, Vec<_>) = keel_ir::local_layout(module, kernel)
        .variables
        .into_iter()
        .map(|slot| (slot.variable, slot.offset))
        .unzip();
    let place =
        |b: &Builder, n: usize| b.offset(local_memory(b, module, alignment), Value::i64(offsets[n] as i64));
    keel_ir::replace_variables(module, &variables, place);
    variables.into_iter().for_each(Value::internalize);
}

/// Declares the pointer arguments aligned, so that neighbouring loads and stores can be merged into vector
/// ones.
pub fn assume_aligned(entry: Value) {
    for (n, parameter) in (0..).zip(entry.parameters()) {
        let ty = parameter.ty();
        let place = AttributePlace::Parameter(n);
        let is_global = ty.is_pointer() && ty.address_space() == GLOBAL;
        if is_global && entry.attribute(place, "align").is_none_or(|stated| stated < VECTOR_BYTES) {
            entry.add_attribute(place, "align", VECTOR_BYTES);
        }
    }
}

/// Makes casts between shared and generic addresses preserve a null pointer, which the hardware's conversions
/// do not.
///
/// This runs after optimisation, since the test would hide a pointer's address space from the optimiser.
pub fn keep_null(module: &Module) {
    for cast in module.functions().into_iter().flat_map(Value::instructions) {
        if !cast.is(Opcode::LLVMAddrSpaceCast) {
            continue;
        }
        let from = cast.operand(0);
        let to = cast.ty();
        if [from.ty(), to].iter().any(|ty| ty.element().address_space() == SHARED) {
            let b = Builder::before(cast);
            let is_null = b.icmp(IntPredicate::LLVMIntEQ, from, Value::zero(from.ty()));
            cast.replace_uses_with(b.select(is_null, Value::zero(to), b.address_space_cast(from, to)));
            cast.erase();
        }
    }
}
