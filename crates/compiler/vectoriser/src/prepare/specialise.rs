//! Specialises a hot kernel for arguments that do not change, and for buffers that are distinct.
//!
//! This follows scalar optimisation, when every choice that fast maths allows has been made. So it changes no result.

use keel_abi::choices::{ArgumentField, Choices};
use keel_ir::arguments::{apply_constants, integer_fields};
use keel_llvm::{AttributePlace, Module, Opcode, Value};

use crate::analysis::buffers::accesses_by_parameter;
use crate::instruction::{Call, Effect, accessed_address, is_plain_access, is_speculable};
use crate::kernel::Kernel;

/// The integer parameters, and the loads of integers from structures that are passed by value.
pub fn integer_arguments(module: &Module, kernel: &Kernel) -> Vec<(ArgumentField, Value)> {
    let parameters = kernel.function(module).parameters().into_iter().zip(&kernel.arguments);
    let fields = parameters.filter(|(_, slot)| !slot.is_handle).flat_map(|(parameter, slot)| {
        let field = ArgumentField { offset: slot.offset, bytes: slot.bytes };
        integer_fields(parameter, field, slot.is_in_place, module.layout())
    });
    fields.collect()
}

/// The pointer arguments through which the kernel reaches memory. There are none unless it reaches memory in no
/// other way, writes to some, and shares none with other work-items while it runs.
pub fn buffer_arguments(module: &Module, kernel: &Kernel) -> Vec<(ArgumentField, u32)> {
    let function = kernel.function(module);
    let buffers = accesses_by_parameter(function)
        .filter(|buffers| buffers.values().flatten().any(|it| it.is(Opcode::LLVMStore)))
        .filter(|_| !function.instructions().into_iter().any(may_synchronise))
        .unwrap_or_default();
    let parameters = (0..).zip(function.parameters()).zip(&kernel.arguments);
    let used =
        parameters.filter(|((_, parameter), slot)| buffers.contains_key(parameter) && !slot.is_in_place);
    let found: Vec<_> =
        used.map(|((n, _), slot)| (ArgumentField { offset: slot.offset, bytes: 8 }, n)).collect();
    if found.len() > 1 { found } else { Vec::new() }
}

fn may_synchronise(instruction: Value) -> bool {
    if accessed_address(instruction).is_some() {
        return !is_plain_access(instruction);
    }
    let is_harmless = is_speculable(instruction)
        || instruction.is_call() && instruction.callee().is_some_and(Value::is_intrinsic)
        || Call::of(instruction) == Some(Call::Other) && Effect::of(instruction) == Effect::None;
    instruction.is_call() && !is_harmless
}

/// Returns whether it has changed anything.
pub fn specialise(module: &Module, kernel: &Kernel, choices: &Choices) -> bool {
    apply_constants(integer_arguments(module, kernel), &choices.constants);
    if choices.has_distinct_buffers {
        for (_, n) in buffer_arguments(module, kernel) {
            kernel.function(module).add_attribute(AttributePlace::Parameter(n), "noalias", 0);
        }
    }
    choices.has_distinct_buffers || !choices.constants.is_empty()
}
