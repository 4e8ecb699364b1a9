//! Explicit SIMD: the functions of `SPV_INTEL_vector_compute`, in which one work-item works on long vectors.
//!
//! Such a module imports the `llvm.genx.*` intrinsics of Intel's vector compiler. Each call becomes ordinary vector code
//! here, so the later stages know only that the kernel's sub-groups have one work-item.

mod accesses;
mod arithmetic;
mod atomics;
mod barriers;
mod call;
mod dpas;
mod in_memory;
mod invoke;
mod local;
mod planes;
mod regions;
mod simt;

use keel_builtins::emit::Emitter;
use keel_ir::ops::Op;
use keel_llvm::{Module, Value};
use keel_spirv_binary::Instruction;
use spirv::Decoration;

use self::call::Call;
use self::in_memory::Slots;
use self::local::LocalMemory;
pub use self::local::set_local_bytes;
use crate::declare::DeclaredFunction;
use crate::error::{ErrorKind, Result, ensure, unsupported};
use crate::operands::Id;
use crate::table::Table;

/// The result of a family that knows the intrinsic: its value, if it has one.
type Lowered = Option<Value>;
type Family = fn(&Call) -> Option<Result<Lowered>>;

const FAMILIES: [Family; 7] = [
    regions::lower,
    accesses::lower,
    planes::lower,
    atomics::lower,
    arithmetic::lower,
    dpas::lower,
    barriers::lower,
];

pub fn is_explicit(table: &Table, function: Id) -> bool {
    table.annotations.has(function, Decoration::VectorComputeFunctionINTEL)
}

/// Whether [`lower`] replaces the calls of this import.
pub fn provides(name: &str) -> bool {
    name.starts_with(call::PREFIX) || invoke::is_named(name)
}

/// All functions and kernels must have their code, and all symbols their names.
pub fn lower(table: &Table, functions: &[DeclaredFunction]) -> Result {
    let module = table.module;
    let defined = functions.iter().filter(|it| !it.function.is_declaration());
    let id_of = |header: Instruction| header.operands[1];
    let (explicit, others): (Vec<_>, Vec<_>) =
        defined.partition(|it| is_explicit(table, id_of(it.source.header)));
    let has_imports =
        module.functions().iter().any(|it| it.is_declaration() && provides(&call::import_name(*it)));
    if explicit.is_empty() && !has_imports {
        return Ok(());
    }
    let mut local = LocalMemory::new(module, explicit.iter().map(|it| it.function));
    for &&DeclaredFunction { function, source } in explicit.iter().chain(&others) {
        let id = id_of(source.header);
        let lanes = table.annotations.number(id, Decoration::SIMTCallINTEL);
        let outcome = if is_explicit(table, id) {
            lower_function(module, function, &mut local, lanes)
        } else {
            invoke::lower(module, function).and_then(|()| refuse_intrinsics(function))
        };
        match outcome.map_err(|error| error.at(source.header)) {
            Err(error) if error.kind == ErrorKind::Unsupported => {
                keel_ir::mark_unsupported(function, &error.describe())
            }
            outcome => outcome?,
        }
    }
    local.allocate();
    barriers::limit_groups(module);
    Ok(())
}

fn lower_function(module: &Module, function: Value, local: &mut LocalMemory, lanes: Option<u32>) -> Result {
    let has_collectives =
        function.instructions().into_iter().any(|it| matches!(Op::of(it), Some(Op::SubGroup(_))));
    ensure!(!has_collectives, unsupported!("a group's collective function in explicit SIMD code"));
    local.rebase_conversions(function);
    let slots = Slots::assign(function);
    for instruction in function.instructions() {
        let Some(name) = call::intrinsic_of(instruction) else { continue };
        if name == simt::LANE || local.take_request(&name, instruction) {
            continue;
        }
        let e = &Emitter::before(module, instruction);
        let slot = slots.of(instruction);
        let call =
            Call { e, module, name: &name, instruction, arguments: instruction.arguments(), local, slot };
        let lowered =
            FAMILIES.iter().find_map(|family| family(&call)).unwrap_or_else(|| Err(refusal(&name)))?;
        call.replace_with(lowered)?;
    }
    simt::lower(function, lanes)
}

fn refuse_intrinsics(function: Value) -> Result {
    match function.instructions().into_iter().find_map(call::intrinsic_of) {
        Some(name) => Err(unsupported!("{}{name} outside an explicit SIMD function", call::PREFIX)),
        None => Ok(()),
    }
}

fn refusal(name: &str) -> crate::error::ReadError {
    let kind = match name.split('.').next() {
        Some("raw") => "a raw message to Intel's hardware",
        Some("media") => "a media block of an image",
        Some("dpasw") => "a product that two fused hardware threads share",
        _ => "an intrinsic of Intel's vector compiler",
    };
    unsupported!("{kind}, {}{name}", call::PREFIX)
}
