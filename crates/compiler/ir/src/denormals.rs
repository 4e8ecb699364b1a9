//! Flushing single-precision denormals to zero.
//!
//! In an executable module it is a property of a kernel, [`FLUSHES_DENORMALS`], and covers all that the kernel
//! calls. Arithmetic, comparisons, conversions and maths functions flush their operands and results, and keep
//! the sign. Copies do not flush, and neither do other precisions.

use std::collections::HashSet;

use keel_llvm::Opcode::*;
use keel_llvm::{AtomicOp, Builder, IntPredicate, Module, Type, Value};

use crate::Graph;
use crate::kernel::{FLUSHES_DENORMALS, kernels};

/// LLVM's attribute, by which its optimiser and back ends know that the processor flushes.
const MODE: &str = "denormal-fp-math-f32";
const FLUSHING: &str = "preserve-sign,preserve-sign";

/// The intrinsics whose result can be a denormal when no operand is.
const UNDERFLOWING: [&str; 3] = ["fma", "fmuladd", "ldexp"];
const OTHER_ARITHMETIC: [&str; 15] = [
    "canonicalize",
    "ceil",
    "fabs",
    "floor",
    "maximum",
    "maximumnum",
    "maxnum",
    "minimum",
    "minimumnum",
    "minnum",
    "rint",
    "round",
    "roundeven",
    "sqrt",
    "trunc",
];

/// Whether LLVM assumes that the function runs on a processor that flushes.
pub fn assumes_flushing(function: Value) -> bool {
    function.text_attribute(MODE).is_some_and(|mode| mode == FLUSHING)
}

/// Makes LLVM assume that for every function.
pub fn assume_flushing(module: &Module) {
    definitions(module).for_each(assume_flushing_in);
}

pub fn assume_flushing_in(function: Value) {
    function.set_text_attribute(MODE, FLUSHING);
}

/// Whether the one kernel of a module must flush.
pub fn is_flushing(module: &Module) -> bool {
    definitions(module).any(|function| function.text_attribute(FLUSHES_DENORMALS).is_some())
}

fn definitions(module: &Module) -> impl Iterator<Item = Value> {
    module.functions().into_iter().filter(|function| !function.is_declaration())
}

/// Moves clang's denormal attribute from functions to kernels. After linking, a kernel may reach arithmetic
/// of both modes, and the functions that flush then do so in software.
pub fn resolve_denormal_modes(module: &Module) {
    if !definitions(module).any(assumes_flushing) {
        return;
    }
    let graph = Graph::new(module);
    let computes = |function: &Value| function.instructions().into_iter().any(is_arithmetic);
    let computing: HashSet<Value> = definitions(module).filter(computes).collect();
    let mut in_mixed_kernels = HashSet::new();
    for kernel in kernels(module) {
        let mut reached = graph.reached_from([kernel]);
        reached.retain(|symbol| computing.contains(symbol));
        if !reached.iter().all(|&function| assumes_flushing(function)) {
            in_mixed_kernels.extend(reached);
        } else if !reached.is_empty() || assumes_flushing(kernel) {
            kernel.set_text_attribute(FLUSHES_DENORMALS, "");
        }
    }
    for function in definitions(module) {
        if assumes_flushing(function) && in_mixed_kernels.contains(&function) {
            flush_in_software(function);
        }
        function.remove_text_attribute(MODE);
    }
}

/// Makes a function flush on a processor that does not. This adds fewer instructions if `sroa` has run.
pub fn flush_in_software(function: Value) {
    function.remove_text_attribute(MODE);
    function.remove_text_attribute(FLUSHES_DENORMALS);
    let operations: Vec<_> = function.instructions().into_iter().filter(|&it| is_arithmetic(it)).collect();
    let operands: Vec<_> = operations.iter().flat_map(|&it| unflushed_operands(it)).collect();
    operands.into_iter().for_each(|operand| operand.flush(cleared));
    for operation in operations.into_iter().filter(|&it| may_underflow(it)) {
        flush_result(operation, cleared);
    }
}

/// Adds explicit flushes around operations that may be implemented on a float's bits, which a flushing
/// processor would not flush. It must run before the library is linked.
///
/// `is_gpu` says that the processor has flushing instructions for all of [`may_work_on_bits`].
pub fn flush_bit_operations(module: &Module, is_gpu: bool) {
    for instruction in definitions(module).flat_map(Value::instructions) {
        // The `native_` functions already treat a denormal as zero.
        let is_exact_function = maths_function(instruction).is_some_and(|name| !name.starts_with("native_"));
        if is_exact_function || (may_work_on_bits(instruction) && !is_gpu) {
            flush_operands(instruction);
        }
        if is_exact_function && is_single(instruction) {
            flush_result(instruction, canonical);
        }
    }
}

/// Adds an explicit flush after all arithmetic, before new constants let LLVM fold some of it away, as in `x * 1`.
/// [`drop_repeated_flushes`] then removes the rest.
pub fn flush_results(module: &Module) {
    assume_flushing(module);
    let is_foldable = |it: &Value| may_underflow(*it) && maths_function(*it).is_none();
    for operation in definitions(module).flat_map(Value::instructions).filter(is_foldable).collect::<Vec<_>>()
    {
        flush_result(operation, canonical);
    }
}

/// Adds an explicit flush for each operand that may be a denormal.
pub fn flush_operands(instruction: Value) {
    unflushed_operands(instruction).into_iter().for_each(|operand| operand.flush(canonical));
}

fn canonical(b: &Builder, value: Value) -> Value {
    b.intrinsic("llvm.canonicalize", &[value.ty()], &[value])
}

/// Removes the explicit flushes that adjacent arithmetic makes redundant on a flushing processor. It runs
/// after inlining.
pub fn drop_repeated_flushes(module: &Module) {
    let flushes_itself = |it: Value| is_arithmetic(it) && !may_work_on_bits(it);
    for flush in flushes(module) {
        let is_flushed_by = |user: Value| {
            flushes_itself(user) || (changes_sign(user) && user.users().into_iter().all(flushes_itself))
        };
        if flushes_itself(flush.operand(0)) || flush.users().into_iter().all(is_flushed_by) {
            flush.replace_uses_with(flush.operand(0));
            flush.erase();
        }
    }
}

/// Expands the remaining flushes to integer instructions, because x86's back end crashes on a flush of two
/// floats.
pub fn expand_flushes(module: &Module) {
    for flush in flushes(module) {
        flush.replace_uses_with(cleared(&Builder::before(flush), flush.operand(0)));
        flush.erase();
    }
}

fn flushes(module: &Module) -> Vec<Value> {
    let is_flush = |it: &Value| is_single(*it) && intrinsic(*it).is_some_and(|name| name == "canonicalize");
    definitions(module).flat_map(Value::instructions).filter(is_flush).collect()
}

struct Operand {
    user: Value,
    index: u32,
}

impl Operand {
    fn flush(self, flushed: impl Fn(&Builder, Value) -> Value) {
        self.user
            .set_operand(self.index, flushed(&Builder::before(self.user), self.user.operand(self.index)));
    }
}

fn unflushed_operands(user: Value) -> Vec<Operand> {
    let needs_flush = |&index: &u32| is_single(user.operand(index)) && !is_flushed(user.operand(index));
    (0..user.operand_count()).filter(needs_flush).map(|index| Operand { user, index }).collect()
}

fn flush_result(operation: Value, flushed: impl Fn(&Builder, Value) -> Value) {
    let b = Builder::before(operation);
    operation.replace_uses_with(flushed(&b, b.insert(operation.clone_instruction())));
    operation.erase();
}

/// Emits a flush, in which a denormal keeps only its sign.
fn cleared(b: &Builder, value: Value) -> Value {
    let ty = value.ty().with_element(Type::i32());
    let bits = b.bitcast(value, ty);
    let exponent = b.and(bits, Value::int(ty, 0x7F80_0000));
    let is_tiny = b.icmp(IntPredicate::LLVMIntEQ, exponent, Value::zero(ty));
    b.bitcast(b.select(is_tiny, b.and(bits, Value::int(ty, 1 << 31)), bits), value.ty())
}

/// Whether a value cannot be a denormal, given that all arithmetic flushes.
fn is_flushed(value: Value) -> bool {
    const MOST_CHOICES: usize = 32;
    let mut seen = HashSet::new();
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        if value.is_phi() || value.is(LLVMSelect) {
            if seen.insert(value) {
                pending.extend(value.operands().filter(|&it| is_single(it)));
            }
            if seen.len() > MOST_CHOICES {
                return false;
            }
            continue;
        }
        let is_normal = value.as_f64().is_some_and(|number| !(number as f32).is_subnormal());
        let is_computed = is_arithmetic(value) && !value.is(LLVMAtomicRMW);
        if !is_normal && !is_computed && !value.is(LLVMSIToFP) && !value.is(LLVMUIToFP) {
            return false;
        }
    }
    true
}

fn is_single(value: Value) -> bool {
    let ty = value.ty();
    (if ty.is_vector() { ty.element() } else { ty }) == Type::f32()
}

/// Whether the denormal mode affects an instruction.
fn is_arithmetic(value: Value) -> bool {
    let computes = match value.opcode() {
        Some(LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFRem | LLVMFNeg | LLVMFCmp) => true,
        Some(LLVMFPExt | LLVMFPTrunc) => true,
        Some(LLVMAtomicRMW) => value.atomic_op() != AtomicOp::LLVMAtomicRMWBinOpXchg,
        Some(LLVMCall) => match intrinsic(value) {
            Some(name) => UNDERFLOWING.contains(&&*name) || OTHER_ARITHMETIC.contains(&&*name),
            None => maths_function(value).is_some(),
        },
        _ => false,
    };
    computes && (is_single(value) || value.operands().any(is_single))
}

fn may_underflow(operation: Value) -> bool {
    let rounds = matches!(
        operation.opcode(),
        Some(LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFRem | LLVMFPTrunc)
    ) || intrinsic(operation).is_some_and(|name| UNDERFLOWING.contains(&&*name))
        || maths_function(operation).is_some();
    rounds && is_single(operation)
}

/// Whether an operation may be implemented on a float's bits. That includes `ceil` and `floor`, for which
/// plain x86-64 calls the C library.
fn may_work_on_bits(value: Value) -> bool {
    changes_sign(value) || intrinsic(value).is_some_and(|name| name == "ceil" || name == "floor")
}

fn changes_sign(value: Value) -> bool {
    value.is(LLVMFNeg) || intrinsic(value).is_some_and(|name| name == "fabs")
}

/// The base name of a called intrinsic: `fma` for `llvm.fma.f32`.
pub fn intrinsic(value: Value) -> Option<String> {
    Some(value.callee()?.name().strip_prefix("llvm.")?.split('.').next()?.into())
}

/// The name of a called maths operation: `sin.f32` for `keel.math.sin.f32`.
fn maths_function(value: Value) -> Option<String> {
    value.callee()?.name().strip_prefix("keel.math.").map(String::from)
}
