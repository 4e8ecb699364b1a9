//! Inline assembly.

use llvm_sys::LLVMInlineAsmDialect::LLVMInlineAsmDialectATT;
use llvm_sys::core::*;

use crate::text::copy_text;
use crate::{AttributePlace, Builder, Type, Value};

pub struct InlineAssembly {
    /// `$0` stands for the first operand.
    pub text: String,
    pub constraints: String,
    pub has_side_effects: bool,
}

impl Value {
    pub fn as_inline_assembly(self) -> Option<InlineAssembly> {
        if !self.is_inline_assembly() {
            return None;
        }
        let mut length = 0;
        let text = llvm!(LLVMGetInlineAsmAsmString(self.0, &mut length));
        let text = copy_text(text, length);
        let constraints = llvm!(LLVMGetInlineAsmConstraintString(self.0, &mut length));
        let constraints = copy_text(constraints, length);
        Some(InlineAssembly {
            text,
            constraints,
            has_side_effects: llvm!(LLVMGetInlineAsmHasSideEffects(self.0)) != 0,
        })
    }
}

impl Builder {
    pub fn assembly(&self, assembly: &InlineAssembly, result: Type, arguments: &[Value]) -> Value {
        let InlineAssembly { text, constraints, has_side_effects } = assembly;
        let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let ty = Type::function(result, &parameters);
        let callee = llvm!(LLVMGetInlineAsm(
            ty.0,
            text.as_ptr().cast(),
            text.len(),
            constraints.as_ptr().cast(),
            constraints.len(),
            (*has_side_effects).into(),
            0,
            LLVMInlineAsmDialectATT,
            0,
        ));
        self.call_pointer(ty, Value(callee), arguments)
    }

    /// Inline assembly whose result depends on its arguments alone.
    pub fn pure_assembly(&self, text: &str, constraints: &str, result: Type, arguments: &[Value]) -> Value {
        let assembly =
            InlineAssembly { text: text.into(), constraints: constraints.into(), has_side_effects: false };
        let call = self.assembly(&assembly, result, arguments);
        call.add_attribute(AttributePlace::Function, "memory", 0);
        call
    }
}
