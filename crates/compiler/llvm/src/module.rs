//! Modules: reading, writing, linking and running passes.

use std::ffi::{CStr, c_void};
use std::fmt;
use std::ptr::null_mut;

use llvm_sys::LLVMDiagnosticSeverity;
use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::bit_reader::{LLVMGetBitcodeModuleInContext2, LLVMParseBitcodeInContext2};
use llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer;
use llvm_sys::core::*;
use llvm_sys::debuginfo::LLVMStripModuleDebugInfo;
use llvm_sys::ir_reader::LLVMParseIRInContext2;
use llvm_sys::linker::LLVMLinkModules2;
use llvm_sys::prelude::*;
use llvm_sys::target::*;

use crate::text::{UNNAMED, c_string, copy_bytes, take_message};
use crate::{Type, Value, context};

pub struct Module(pub(crate) LLVMModuleRef);

impl Module {
    pub fn new(name: &str) -> Self {
        Self(llvm!(LLVMModuleCreateWithNameInContext(c_string(name).as_ptr(), context())))
    }

    /// # Safety
    /// `raw` must be a module of [`context`] that nothing else owns.
    pub unsafe fn from_raw(raw: LLVMModuleRef) -> Self {
        Self(raw)
    }

    pub fn raw(&self) -> LLVMModuleRef {
        self.0
    }

    pub fn from_bitcode(bitcode: &[u8]) -> Result<Self, String> {
        let buffer = copy_to_buffer(bitcode);
        let mut module = null_mut();
        let outcome = with_diagnostics(|| llvm!(LLVMParseBitcodeInContext2(context(), buffer, &mut module)));
        llvm!(LLVMDisposeMemoryBuffer(buffer));
        outcome.map(|()| Self(module))
    }

    /// Reads no function's body until [`Module::link`] needs it.
    pub fn from_bitcode_lazily(bitcode: &[u8]) -> Result<Self, String> {
        let buffer = copy_to_buffer(bitcode);
        let mut module = null_mut();
        with_diagnostics(|| llvm!(LLVMGetBitcodeModuleInContext2(context(), buffer, &mut module)))
            .map(|()| Self(module))
    }

    pub fn from_text(text: &str) -> Result<Self, String> {
        let buffer = copy_to_buffer(text.as_bytes());
        let mut module = null_mut();
        let mut message = null_mut();
        let failed = llvm!(LLVMParseIRInContext2(context(), buffer, &mut module, &mut message));
        llvm!(LLVMDisposeMemoryBuffer(buffer));
        if failed == 0 { Ok(Self(module)) } else { Err(take_message(message)) }
    }

    pub fn to_bitcode(&self) -> Vec<u8> {
        take_buffer(llvm!(LLVMWriteBitcodeToMemoryBuffer(self.0)))
    }

    /// Runs LLVM's own verifier.
    pub fn verify(&self) -> Result<(), String> {
        let action = LLVMVerifierFailureAction::LLVMReturnStatusAction;
        let mut message = null_mut();
        let failed = llvm!(LLVMVerifyModule(self.0, action, &mut message));
        let message = take_message(message);
        if failed == 0 { Ok(()) } else { Err(message) }
    }

    /// Moves `other`'s definitions in. Internal and link-once ones come only if they are used.
    pub fn link(&self, other: Module) -> Result<(), String> {
        let other = std::mem::ManuallyDrop::new(other);
        with_diagnostics(|| llvm!(LLVMLinkModules2(self.0, other.0)))
    }

    pub fn strip_debug_info(&self) {
        llvm!(LLVMStripModuleDebugInfo(self.0));
    }

    pub fn functions(&self) -> Vec<Value> {
        Value::list(llvm!(LLVMGetFirstFunction(self.0)), LLVMGetNextFunction)
    }

    pub fn globals(&self) -> Vec<Value> {
        Value::list(llvm!(LLVMGetFirstGlobal(self.0)), LLVMGetNextGlobal)
    }

    /// The aliases of functions and variables. Each one's operand is the symbol that it stands for.
    pub fn aliases(&self) -> Vec<Value> {
        Value::list(llvm!(LLVMGetFirstGlobalAlias(self.0)), LLVMGetNextGlobalAlias)
    }

    pub fn function(&self, name: &str) -> Option<Value> {
        Value::non_null(llvm!(LLVMGetNamedFunctionWithLength(self.0, name.as_ptr().cast(), name.len())))
    }

    pub fn global(&self, name: &str) -> Option<Value> {
        Value::non_null(llvm!(LLVMGetNamedGlobalWithLength(self.0, name.as_ptr().cast(), name.len())))
    }

    pub fn add_function(&self, name: &str, ty: Type) -> Value {
        Value(llvm!(LLVMAddFunction(self.0, c_string(name).as_ptr(), ty.0)))
    }

    pub fn add_global(&self, name: &str, ty: Type, address_space: u32) -> Value {
        Value(llvm!(LLVMAddGlobalInAddressSpace(self.0, ty.0, c_string(name).as_ptr(), address_space)))
    }

    /// Changes the value of a module flag, if the module has it.
    pub fn set_flag(&self, key: &str, value: Value) {
        let name = c"llvm.module.flags".as_ptr();
        let count = llvm!(LLVMGetNamedMetadataNumOperands(self.0, name));
        let mut flags = vec![std::ptr::null_mut(); count as usize];
        llvm!(LLVMGetNamedMetadataOperands(self.0, name, flags.as_mut_ptr()));
        // A flag is a node of its behaviour, its key and its value.
        for flag in
            flags.into_iter().filter(|&flag| Value(llvm!(LLVMGetOperand(flag, 1))).as_node_text() == key)
        {
            llvm!(LLVMReplaceMDNodeOperandWith(flag, 2, LLVMValueAsMetadata(value.0)));
        }
    }

    pub fn triple(&self) -> String {
        llvm!(CStr::from_ptr(LLVMGetTarget(self.0))).to_string_lossy().into_owned()
    }

    pub fn set_triple(&self, triple: &str) {
        llvm!(LLVMSetTarget(self.0, c_string(triple).as_ptr()));
    }

    pub fn layout_text(&self) -> String {
        llvm!(CStr::from_ptr(LLVMGetDataLayoutStr(self.0))).to_string_lossy().into_owned()
    }

    pub fn set_layout_text(&self, layout: &str) {
        llvm!(LLVMSetDataLayout(self.0, c_string(layout).as_ptr()));
    }

    pub fn layout(&self) -> DataLayout {
        DataLayout(llvm!(LLVMGetModuleDataLayout(self.0)))
    }
}

impl Clone for Module {
    fn clone(&self) -> Self {
        Self(llvm!(LLVMCloneModule(self.0)))
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        llvm!(LLVMDisposeModule(self.0));
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&take_message(llvm!(LLVMPrintModuleToString(self.0))))
    }
}

/// A handle to a module's rules for sizes and alignments.
#[derive(Clone, Copy)]
pub struct DataLayout(LLVMTargetDataRef);

impl DataLayout {
    /// The allocation size of a type, which is the stride of an array of it.
    pub fn size(self, ty: Type) -> u64 {
        llvm!(LLVMABISizeOfType(self.0, ty.0))
    }

    /// The bytes that a store overwrites.
    pub fn store_size(self, ty: Type) -> u64 {
        llvm!(LLVMStoreSizeOfType(self.0, ty.0))
    }

    pub fn alignment(self, ty: Type) -> u32 {
        llvm!(LLVMABIAlignmentOfType(self.0, ty.0))
    }

    /// The offset of a struct's field, or of an array's or a vector's element.
    pub fn member_offset(self, ty: Type, index: u32) -> u64 {
        if ty.is_struct() {
            llvm!(LLVMOffsetOfElement(self.0, ty.0, index))
        } else {
            self.size(ty.element()) * u64::from(index)
        }
    }
}

fn copy_to_buffer(bytes: &[u8]) -> LLVMMemoryBufferRef {
    llvm!(LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.as_ptr().cast(), bytes.len(), UNNAMED))
}

pub(crate) fn take_buffer(buffer: LLVMMemoryBufferRef) -> Vec<u8> {
    let bytes = copy_bytes(llvm!(LLVMGetBufferStart(buffer)), llvm!(LLVMGetBufferSize(buffer)));
    llvm!(LLVMDisposeMemoryBuffer(buffer));
    bytes
}

/// Collects the errors that `action` reports. Without a handler, LLVM would print them and exit.
pub(crate) fn with_diagnostics(action: impl FnOnce() -> LLVMBool) -> Result<(), String> {
    extern "C" fn collect(info: LLVMDiagnosticInfoRef, errors: *mut c_void) {
        if llvm!(LLVMGetDiagInfoSeverity(info)) == LLVMDiagnosticSeverity::LLVMDSError {
            // SAFETY: `errors` is the list below, which outlives the handler's installation.
            let errors = unsafe { &mut *errors.cast::<Vec<String>>() };
            errors.push(take_message(llvm!(LLVMGetDiagInfoDescription(info))));
        }
    }
    let mut errors = Vec::<String>::new();
    llvm!(LLVMContextSetDiagnosticHandler(context(), Some(collect), (&raw mut errors).cast()));
    let failed = action();
    llvm!(LLVMContextSetDiagnosticHandler(context(), None, null_mut()));
    if failed == 0 && errors.is_empty() { Ok(()) } else { Err(errors.join("\n")) }
}
