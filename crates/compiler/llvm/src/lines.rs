//! Making debug information that has lines and nothing else, as clang's `line-tables-only` does.

use std::ptr::null_mut;

use llvm_sys::LLVMModuleFlagBehavior::LLVMModuleFlagBehaviorWarning;
use llvm_sys::core::{LLVMAddModuleFlag, LLVMValueAsMetadata};
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};

use crate::text::UNNAMED;
use crate::{DebugLocation, Module, Value, context};

pub struct LineTable {
    builder: LLVMDIBuilderRef,
    file: LLVMMetadataRef,
}

fn file_node(builder: LLVMDIBuilderRef, name: &str) -> LLVMMetadataRef {
    llvm!(LLVMDIBuilderCreateFile(builder, name.as_ptr().cast(), name.len(), UNNAMED, 0))
}

impl LineTable {
    /// `file` stands for the module where no line says better.
    pub fn new(module: &Module, file: &str) -> Self {
        let (flag, version) = ("Debug Info Version", Value::i32(llvm!(LLVMDebugMetadataVersion()) as i32));
        let version = llvm!(LLVMValueAsMetadata(version.0));
        llvm!(LLVMAddModuleFlag(
            module.0,
            LLVMModuleFlagBehaviorWarning,
            flag.as_ptr().cast(),
            flag.len(),
            version
        ));
        let builder = llvm!(LLVMCreateDIBuilder(module.0));
        let file = file_node(builder, file);
        let language = LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageOpenCL;
        let kind = LLVMDWARFEmissionKind::LLVMDWARFEmissionKindLineTablesOnly;
        llvm!(LLVMDIBuilderCreateCompileUnit(
            builder, language, file, UNNAMED, 0, 1, UNNAMED, 0, 0, UNNAMED, 0, kind, 0, 0, 0, UNNAMED, 0,
            UNNAMED, 0
        ));
        Self { builder, file }
    }

    /// Lets a function's instructions have locations. Its calls then need them.
    pub fn describe(&self, function: Value) {
        let (builder, file, name) = (self.builder, self.file, function.name());
        let (start, length) = (name.as_ptr().cast(), name.len());
        let ty = llvm!(LLVMDIBuilderCreateSubroutineType(builder, file, null_mut(), 0, 0));
        let scope = llvm!(LLVMDIBuilderCreateFunction(
            builder, file, start, length, UNNAMED, 0, file, 0, ty, 0, 1, 0, 0, 1
        ));
        llvm!(LLVMSetSubprogram(function.0, scope));
    }

    /// A place in a function that has been described.
    pub fn location(&self, function: Value, file: &str, line: u32, column: u32) -> DebugLocation {
        let (scope, file) = (llvm!(LLVMGetSubprogram(function.0)), file_node(self.builder, file));
        let scope = llvm!(LLVMDIBuilderCreateLexicalBlockFile(self.builder, scope, file, 0));
        DebugLocation(llvm!(LLVMDIBuilderCreateDebugLocation(context(), line, column, scope, null_mut())))
    }

    pub fn finish(self) {
        llvm!(LLVMDIBuilderFinalize(self.builder));
        llvm!(LLVMDisposeDIBuilder(self.builder));
    }
}
