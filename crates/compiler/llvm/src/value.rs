//! What all values share, and global variables.

use std::fmt;

use llvm_sys::LLVMValueKind;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use crate::text::{copy_text, take_message};
use crate::{Linkage, Type};

/// A constant, an argument, an instruction, a global variable or a function.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) LLVMValueRef);

impl Value {
    pub(crate) fn non_null(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw))
    }

    /// A snapshot of one of LLVM's linked lists, so that the caller may edit while it walks.
    pub(crate) fn list(
        first: LLVMValueRef,
        next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef,
    ) -> Vec<Self> {
        std::iter::successors(Self::non_null(first), |value| Self::non_null(llvm!(next(value.0)))).collect()
    }

    pub fn raw(self) -> LLVMValueRef {
        self.0
    }

    pub(crate) fn kind(self) -> LLVMValueKind {
        llvm!(LLVMGetValueKind(self.0))
    }

    pub fn ty(self) -> Type {
        Type(llvm!(LLVMTypeOf(self.0)))
    }

    pub fn name(self) -> String {
        let mut length = 0;
        let start = llvm!(LLVMGetValueName2(self.0, &mut length));
        copy_text(start, length)
    }

    pub fn set_name(self, name: &str) {
        llvm!(LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()));
    }

    pub fn is_instruction(self) -> bool {
        self.kind() == LLVMValueKind::LLVMInstructionValueKind
    }

    pub fn is_argument(self) -> bool {
        self.kind() == LLVMValueKind::LLVMArgumentValueKind
    }

    pub fn is_function(self) -> bool {
        self.kind() == LLVMValueKind::LLVMFunctionValueKind
    }

    pub fn is_global_variable(self) -> bool {
        self.kind() == LLVMValueKind::LLVMGlobalVariableValueKind
    }

    pub fn is_inline_assembly(self) -> bool {
        self.kind() == LLVMValueKind::LLVMInlineAsmValueKind
    }

    pub fn is_constant_expression(self) -> bool {
        self.kind() == LLVMValueKind::LLVMConstantExprValueKind
    }

    /// Functions and global variables are constants too.
    pub fn is_constant(self) -> bool {
        llvm!(LLVMIsConstant(self.0)) != 0
    }

    /// This is zero for a value that has no operands.
    pub fn operand_count(self) -> u32 {
        if llvm!(LLVMIsAUser(self.0)).is_null() { 0 } else { llvm!(LLVMGetNumOperands(self.0)) as u32 }
    }

    pub fn operand(self, index: u32) -> Value {
        assert!(index < self.operand_count(), "{self} has no operand {index}");
        Self(llvm!(LLVMGetOperand(self.0, index)))
    }

    pub fn operands(self) -> impl Iterator<Item = Value> {
        (0..self.operand_count()).map(move |index| Self(llvm!(LLVMGetOperand(self.0, index))))
    }

    pub fn set_operand(self, index: u32, value: Value) {
        assert!(index < self.operand_count(), "{self} has no operand {index}");
        llvm!(LLVMSetOperand(self.0, index, value.0));
    }

    /// The users of a value, with one entry for each use. Plain constants keep no list of uses.
    pub fn users(self) -> Vec<Value> {
        let mut users = Vec::new();
        let mut next = llvm!(LLVMGetFirstUse(self.0));
        while !next.is_null() {
            users.push(Self(llvm!(LLVMGetUser(next))));
            next = llvm!(LLVMGetNextUse(next));
        }
        users
    }

    pub fn is_used(self) -> bool {
        !llvm!(LLVMGetFirstUse(self.0)).is_null()
    }

    pub fn replace_uses_with(self, other: Value) {
        assert_eq!(self.ty(), other.ty(), "{other} cannot replace {self}");
        llvm!(LLVMReplaceAllUsesWith(self.0, other.0));
    }

    /// Deletes an instruction, a function or a global variable that nothing uses.
    pub fn erase(self) {
        match self.kind() {
            LLVMValueKind::LLVMInstructionValueKind => llvm!(LLVMInstructionEraseFromParent(self.0)),
            LLVMValueKind::LLVMFunctionValueKind => llvm!(LLVMDeleteFunction(self.0)),
            LLVMValueKind::LLVMGlobalVariableValueKind => llvm!(LLVMDeleteGlobal(self.0)),
            _ => panic!("{self} cannot be erased"),
        }
    }

    /// The alignment of a memory access, an `alloca` or a global variable. It is zero if a variable states
    /// none.
    pub fn alignment(self) -> u32 {
        llvm!(LLVMGetAlignment(self.0))
    }

    pub fn set_alignment(self, bytes: u32) -> Self {
        llvm!(LLVMSetAlignment(self.0, bytes));
        self
    }

    /// What a global variable holds, or a function's type.
    pub fn value_type(self) -> Type {
        Type(llvm!(LLVMGlobalGetValueType(self.0)))
    }

    pub fn is_declaration(self) -> bool {
        llvm!(LLVMIsDeclaration(self.0)) != 0
    }

    pub fn linkage(self) -> Linkage {
        llvm!(LLVMGetLinkage(self.0))
    }

    pub fn set_linkage(self, linkage: Linkage) {
        llvm!(LLVMSetLinkage(self.0, linkage));
    }

    /// Copies the linkage, the visibility and the comdat.
    pub fn copy_linkage_from(self, other: Value) {
        self.set_linkage(other.linkage());
        llvm!(LLVMSetVisibility(self.0, LLVMGetVisibility(other.0)));
        llvm!(llvm_sys::comdat::LLVMSetComdat(self.0, llvm_sys::comdat::LLVMGetComdat(other.0)));
    }

    /// Gives a definition internal linkage, and takes it out of its comdat.
    pub fn internalize(self) {
        self.set_linkage(Linkage::LLVMInternalLinkage);
        llvm!(llvm_sys::comdat::LLVMSetComdat(self.0, std::ptr::null_mut()));
    }

    pub fn initializer(self) -> Option<Value> {
        Self::non_null(llvm!(LLVMGetInitializer(self.0)))
    }

    pub fn set_initializer(self, value: Value) {
        llvm!(LLVMSetInitializer(self.0, value.0));
    }

    /// Whether a global variable is initialised externally.
    pub fn is_externally_initialized(self) -> bool {
        llvm!(LLVMIsExternallyInitialized(self.0)) != 0
    }

    pub fn set_externally_initialized(self, is_so: bool) {
        llvm!(LLVMSetExternallyInitialized(self.0, is_so.into()));
    }

    pub fn is_read_only(self) -> bool {
        llvm!(LLVMIsGlobalConstant(self.0)) != 0
    }

    /// Lets the linker merge a constant variable with others of the same contents.
    pub fn set_mergeable(self) {
        llvm!(LLVMSetUnnamedAddress(self.0, llvm_sys::LLVMUnnamedAddr::LLVMGlobalUnnamedAddr));
    }

    pub fn set_read_only(self, read_only: bool) {
        llvm!(LLVMSetGlobalConstant(self.0, read_only.into()));
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(take_message(llvm!(LLVMPrintValueToString(self.0))).trim_start())
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
