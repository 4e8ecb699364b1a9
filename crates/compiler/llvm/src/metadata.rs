//! The metadata of functions, global variables, loops and branches.

use llvm_sys::core::*;
use llvm_sys::debuginfo::{LLVMMetadataReplaceAllUsesWith, LLVMTemporaryMDNode};

use crate::instruction::metadata_kind;
use crate::text::copy_text;
use crate::{Value, context};

impl Value {
    /// Attaches hints to a loop's latch branch. LLVM requires a loop's node to have itself as its first
    /// operand.
    pub fn set_loop_hints(self, hints: &[Value]) {
        let placeholder = llvm!(LLVMTemporaryMDNode(context(), std::ptr::null_mut(), 0));
        let hints = hints.iter().map(|hint| llvm!(LLVMValueAsMetadata(hint.0)));
        let mut parts: Vec<_> = [placeholder].into_iter().chain(hints).collect();
        let node = llvm!(LLVMMDNodeInContext2(context(), parts.as_mut_ptr(), parts.len()));
        llvm!(LLVMMetadataReplaceAllUsesWith(placeholder, node));
        self.set_metadata("llvm.loop", Some(Self(llvm!(LLVMMetadataAsValue(context(), node)))));
    }
    /// The value that follows `name` in one of a loop's hints.
    pub fn loop_hint(self, name: &str) -> Option<Value> {
        let mut hints =
            self.metadata("llvm.loop")?.node_operands().into_iter().skip(1).map(Self::node_operands);
        hints.find(|hint| hint.len() == 2 && hint[0] == Self::node_text(name)).map(|hint| hint[1])
    }

    /// Sets how often each side of a two-way branch is taken.
    pub fn set_weights(self, weights: [i32; 2]) {
        let [first, second] = weights.map(Self::i32);
        self.set_metadata("prof", Some(Self::node(&[Self::node_text("branch_weights"), first, second])));
    }

    /// The side of a two-way branch that its weights mark as unlikely.
    pub fn rare_successor(self) -> Option<usize> {
        let weights: Vec<_> =
            self.metadata("prof")?.node_operands().into_iter().filter_map(Self::as_u64).collect();
        let &[first, second] = weights.as_slice() else { return None };
        (first.min(second) * 100 < first.max(second)).then_some(usize::from(second < first))
    }

    pub fn node_operands(self) -> Vec<Value> {
        let mut operands = vec![std::ptr::null_mut(); llvm!(LLVMGetMDNodeNumOperands(self.0)) as usize];
        llvm!(LLVMGetMDNodeOperands(self.0, operands.as_mut_ptr()));
        operands.into_iter().map(Self).collect()
    }

    /// The operands of the node that is attached to a function or a global variable under `kind`.
    pub fn global_metadata(self, kind: &str) -> Option<Vec<Value>> {
        let kind = metadata_kind(kind);
        let mut count = 0;
        let entries = llvm!(LLVMGlobalCopyAllMetadata(self.0, &mut count));
        let node = (0..count as u32)
            .find(|&index| llvm!(LLVMValueMetadataEntriesGetKind(entries, index)) == kind)
            .map(|index| llvm!(LLVMValueMetadataEntriesGetMetadata(entries, index)));
        llvm!(LLVMDisposeValueMetadataEntries(entries));
        Some(Self(llvm!(LLVMMetadataAsValue(context(), node?))).node_operands())
    }

    pub fn set_global_metadata(self, kind: &str, operands: &[Value]) {
        // This avoids `Value::node`, because a node that holds one constant turns into that constant when it
        // is wrapped as a value.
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
