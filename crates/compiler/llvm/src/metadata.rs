//! The metadata of functions and global variables.

use llvm_sys::core::*;

use crate::instruction::metadata_kind;
use crate::text::copy_text;
use crate::{Value, context};

impl Value {
    /// The operands of the node that is attached to a function or a global variable under `kind`.
    pub fn global_metadata(self, kind: &str) -> Option<Vec<Value>> {
        let (kind, mut count) = (metadata_kind(kind), 0);
        let entries = llvm!(LLVMGlobalCopyAllMetadata(self.0, &mut count));
        let node = (0..count as u32)
            .find(|&index| llvm!(LLVMValueMetadataEntriesGetKind(entries, index)) == kind)
            .map(|index| llvm!(LLVMValueMetadataEntriesGetMetadata(entries, index)));
        llvm!(LLVMDisposeValueMetadataEntries(entries));
        let node = llvm!(LLVMMetadataAsValue(context(), node?));
        let mut operands = vec![self; llvm!(LLVMGetMDNodeNumOperands(node)) as usize];
        llvm!(LLVMGetMDNodeOperands(node, operands.as_mut_ptr().cast()));
        Some(operands)
    }

    pub fn set_global_metadata(self, kind: &str, operands: &[Value]) {
        // Not by way of a value: as one, a node that holds one constant turns into the constant.
        let mut operands: Vec<_> = operands.iter().map(|it| llvm!(LLVMValueAsMetadata(it.0))).collect();
        let node = llvm!(LLVMMDNodeInContext2(context(), operands.as_mut_ptr(), operands.len()));
        llvm!(LLVMGlobalSetMetadata(self.0, metadata_kind(kind), node));
    }

    /// The text of a metadata string. Empty for any other value.
    pub fn as_node_text(self) -> String {
        let mut length = 0;
        let start = llvm!(LLVMGetMDString(self.0, &mut length));
        copy_text(start, length as usize)
    }
}
