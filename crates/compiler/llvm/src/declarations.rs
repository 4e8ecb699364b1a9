//! The source's variables, as debuggers know them.

use llvm_sys::LLVMDbgRecordKind;
use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::LLVMMetadataRef;

use crate::{Module, Value};

#[derive(Clone, Copy)]
pub struct Declaration {
    /// The variable's address.
    pub address: Value,
    variable: LLVMMetadataRef,
    location: LLVMMetadataRef,
}

impl Declaration {
    pub fn all(function: Value) -> Vec<Self> {
        let records = function.instructions().into_iter().flat_map(|instruction| {
            let first = Some(llvm!(LLVMGetFirstDbgRecord(instruction.0))).filter(|it| !it.is_null());
            std::iter::successors(first, |&it| {
                Some(llvm!(LLVMGetNextDbgRecord(it))).filter(|it| !it.is_null())
            })
        });
        let declared = |record| {
            let is_declaration =
                matches!(llvm!(LLVMDbgRecordGetKind(record)), LLVMDbgRecordKind::LLVMDbgRecordDeclare);
            if !is_declaration {
                return None;
            }
            let address = Value::non_null(llvm!(LLVMDbgVariableRecordGetValue(record, 0)))?;
            let variable = llvm!(LLVMDbgVariableRecordGetVariable(record));
            Some(Self { address, variable, location: llvm!(LLVMDbgRecordGetDebugLoc(record)) })
        };
        records.filter_map(declared).collect()
    }

    /// Declares that the variable lies wherever the pointer in a stack variable points.
    pub fn redirect(self, module: &Module, pointer: Value, before: Value) {
        const DEREFERENCE: u64 = 6;
        let builder = llvm!(LLVMCreateDIBuilder(module.0));
        let expression = llvm!(LLVMDIBuilderCreateExpression(builder, [DEREFERENCE].as_mut_ptr(), 1));
        llvm!(LLVMDIBuilderInsertDeclareRecordBefore(
            builder,
            pointer.0,
            self.variable,
            expression,
            self.location,
            before.0
        ));
        llvm!(LLVMDisposeDIBuilder(builder));
    }
}
