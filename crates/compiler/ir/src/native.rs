//! Functions that stand for one instruction of PTX.
//!
//! Such a function's body gives the instruction's meaning on any target. On NVIDIA's GPUs the instruction itself
//! takes its place, since no back end would find it again in that code.

use keel_llvm::{AttributePlace, Builder, InlineAssembly, Linkage, Module, Value};

const TEXT: &str = "keel-ptx";
const CONSTRAINTS: &str = "keel-ptx-constraints";
const EFFECTS: &str = "keel-ptx-effects";

/// What an instruction does beyond computing its results from its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    None,
    /// It reads or writes memory, or reads a clock.
    Memory,
    /// It also involves other threads.
    Convergent,
}

/// An instruction in the form of LLVM's inline assembly. Its outputs are the function's result, and its inputs are
/// the function's parameters.
pub struct NativePtx {
    pub text: String,
    pub constraints: String,
    pub effects: Effects,
}

impl NativePtx {
    pub fn attach_to(&self, function: Value) {
        function.set_linkage(Linkage::LLVMInternalLinkage);
        function.set_text_attribute(TEXT, &self.text);
        function.set_text_attribute(CONSTRAINTS, &self.constraints);
        let effects = match self.effects {
            Effects::None => "none",
            Effects::Memory => "memory",
            Effects::Convergent => "convergent",
        };
        function.set_text_attribute(EFFECTS, effects);
        function.add_attribute(AttributePlace::Function, "nounwind", 0);
        if self.effects == Effects::Convergent {
            function.add_attribute(AttributePlace::Function, "convergent", 0);
        }
    }

    fn of(function: Value) -> Option<Self> {
        let effects = match &*function.text_attribute(EFFECTS)? {
            "none" => Effects::None,
            "memory" => Effects::Memory,
            _ => Effects::Convergent,
        };
        Some(Self {
            text: function.text_attribute(TEXT)?,
            constraints: function.text_attribute(CONSTRAINTS)?,
            effects,
        })
    }
}

/// Replaces the body of each such function by its instruction.
pub fn select_instructions(module: &Module) {
    for function in module.functions() {
        let Some(NativePtx { text, mut constraints, effects }) = NativePtx::of(function) else { continue };
        function.clear_body();
        let b = Builder::at_end(function.append_block());
        let result = function.value_type().result();
        let call = if effects == Effects::None {
            b.pure_assembly(&text, &constraints, result, &function.parameters())
        } else {
            constraints += if constraints.is_empty() { "~{memory}" } else { ",~{memory}" };
            b.assembly(
                &InlineAssembly { text, constraints, has_side_effects: true },
                result,
                &function.parameters(),
            )
        };
        if effects == Effects::Convergent {
            call.add_attribute(AttributePlace::Function, "convergent", 0);
        }
        b.ret((!result.is_void()).then_some(call));
    }
}
