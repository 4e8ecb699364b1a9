//! Lowers the alignment that an access or a pointer claims to the most that a GPU's access needs.
//!
//! Programs, CUB among them, put a type that is aligned to 32 bytes or more into storage that is not. No GPU minds, since
//! its widest access has 16 bytes. A CPU's wider ones would fault.

use keel_llvm::{AttributePlace, Module, Opcode, Value};

const WIDEST_ACCESS: u32 = 16;

pub fn limit(module: &Module) {
    for function in module.functions() {
        limit_attributes(function, function.parameters().len());
        for instruction in function.instructions() {
            if instruction.is(Opcode::LLVMLoad) || instruction.is(Opcode::LLVMStore) {
                instruction.set_alignment(instruction.alignment().min(WIDEST_ACCESS));
            } else if instruction.is_call() {
                limit_attributes(instruction, instruction.arguments().len());
            }
        }
    }
}

fn limit_attributes(function_or_call: Value, parameters: usize) {
    for place in (0..parameters as u32).map(AttributePlace::Parameter).chain([AttributePlace::Result]) {
        // That of a copy says where the copy is made.
        let is_copied = function_or_call.type_attribute(place, "byval").is_some();
        if !is_copied && function_or_call.attribute(place, "align") > Some(WIDEST_ACCESS.into()) {
            function_or_call.add_attribute(place, "align", WIDEST_ACCESS.into());
        }
    }
}
