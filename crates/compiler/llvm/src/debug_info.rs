//! Making debug information: lines, and for a debugger also scopes, types and variables.

use std::ptr::null_mut;

use llvm_sys::LLVMModuleFlagBehavior::LLVMModuleFlagBehaviorWarning;
use llvm_sys::core::{LLVMAddModuleFlag, LLVMValueAsMetadata};
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};

use crate::text::UNNAMED;
use crate::{DebugLocation, Module, Value, context};

pub struct DebugInfoBuilder {
    builder: LLVMDIBuilderRef,
    file: LLVMMetadataRef,
}

/// A function, or a block inside one.
#[derive(Clone, Copy)]
pub struct Scope(LLVMMetadataRef);

#[derive(Clone, Copy)]
pub struct SourceType(LLVMMetadataRef);

/// Sizes and offsets are in bits.
pub struct Member<'a> {
    pub name: &'a str,
    pub ty: SourceType,
    pub offset: u64,
    pub size: u64,
}

fn file_node(builder: LLVMDIBuilderRef, name: &str) -> LLVMMetadataRef {
    llvm!(LLVMDIBuilderCreateFile(builder, name.as_ptr().cast(), name.len(), UNNAMED, 0))
}

impl Scope {
    /// The scope of a function, which must already have debug information.
    pub fn of(function: Value) -> Self {
        Self(llvm!(LLVMGetSubprogram(function.0)))
    }
}

impl SourceType {
    pub const VOID: Self = Self(null_mut());

    fn bits(self) -> u64 {
        if self.0.is_null() { 0 } else { llvm!(LLVMDITypeGetSizeInBits(self.0)) }
    }
}

impl DebugInfoBuilder {
    /// `file` is the module's default file, for code whose lines name no other.
    pub fn new(module: &Module, file: &str, has_variables: bool) -> Self {
        let flag = "Debug Info Version";
        let version = Value::i32(llvm!(LLVMDebugMetadataVersion()) as i32);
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
        let kind = if has_variables {
            LLVMDWARFEmissionKind::LLVMDWARFEmissionKindFull
        } else {
            LLVMDWARFEmissionKind::LLVMDWARFEmissionKindLineTablesOnly
        };
        llvm!(LLVMDIBuilderCreateCompileUnit(
            builder, language, file, UNNAMED, 0, 1, UNNAMED, 0, 0, UNNAMED, 0, kind, 0, 0, 0, UNNAMED, 0,
            UNNAMED, 0
        ));
        Self { builder, file }
    }

    /// Gives a function a subprogram, so that its instructions can have locations. Its calls must then have
    /// them.
    pub fn describe(&self, function: Value, name: &str) {
        let builder = self.builder;
        let file = self.file;
        let start = name.as_ptr().cast();
        let length = name.len();
        let ty = llvm!(LLVMDIBuilderCreateSubroutineType(builder, file, null_mut(), 0, 0));
        let scope = llvm!(LLVMDIBuilderCreateFunction(
            builder, file, start, length, UNNAMED, 0, file, 0, ty, 0, 1, 0, 0, 1
        ));
        llvm!(LLVMSetSubprogram(function.0, scope));
    }

    pub fn block(&self, parent: Scope) -> Scope {
        Scope(llvm!(LLVMDIBuilderCreateLexicalBlock(self.builder, parent.0, self.file, 0, 0)))
    }

    pub fn location(&self, scope: Scope, file: &str, line: u32, column: u32) -> DebugLocation {
        let scope = llvm!(LLVMDIBuilderCreateLexicalBlockFile(
            self.builder,
            scope.0,
            file_node(self.builder, file),
            0
        ));
        DebugLocation(llvm!(LLVMDIBuilderCreateDebugLocation(context(), line, column, scope, null_mut())))
    }

    /// `encoding` is one of DWARF's `DW_ATE` numbers.
    pub fn number(&self, name: &str, bits: u64, encoding: u32) -> SourceType {
        SourceType(llvm!(LLVMDIBuilderCreateBasicType(
            self.builder,
            name.as_ptr().cast(),
            name.len(),
            bits,
            encoding,
            0
        )))
    }

    pub fn pointer(&self, pointee: SourceType) -> SourceType {
        SourceType(llvm!(LLVMDIBuilderCreatePointerType(self.builder, pointee.0, 64, 0, 0, UNNAMED, 0)))
    }

    pub fn array(&self, element: SourceType, length: u32) -> SourceType {
        let mut range = llvm!(LLVMDIBuilderGetOrCreateSubrange(self.builder, 0, length.into()));
        let bits = element.bits().saturating_mul(length.into());
        SourceType(llvm!(LLVMDIBuilderCreateArrayType(self.builder, bits, 0, element.0, &mut range, 1)))
    }

    pub fn record(&self, name: &str, bits: u64, members: &[Member]) -> SourceType {
        let builder = self.builder;
        let file = self.file;
        let member = |&Member { name, ty, offset, size }: &Member| {
            let start = name.as_ptr().cast();
            let length = name.len();
            llvm!(LLVMDIBuilderCreateMemberType(
                builder, file, start, length, file, 0, size, 0, offset, 0, ty.0
            ))
        };
        let mut members: Vec<_> = members.iter().map(member).collect();
        let start = name.as_ptr().cast();
        let length = name.len();
        let list = members.as_mut_ptr();
        let count = members.len() as u32;
        let none = null_mut();
        SourceType(llvm!(LLVMDIBuilderCreateStructType(
            builder, file, start, length, file, 0, bits, 0, 0, none, list, count, 0, none, UNNAMED, 0
        )))
    }

    /// Says that a variable of the source lies at `address`.
    pub fn declare(&self, scope: Scope, name: &str, ty: SourceType, address: Value, before: Value) {
        let builder = self.builder;
        let start = name.as_ptr().cast();
        let length = name.len();
        let variable = llvm!(LLVMDIBuilderCreateAutoVariable(
            builder, scope.0, start, length, self.file, 0, ty.0, 0, 0, 0
        ));
        let nothing = llvm!(LLVMDIBuilderCreateExpression(builder, null_mut(), 0));
        let location = llvm!(LLVMDIBuilderCreateDebugLocation(context(), 0, 0, scope.0, null_mut()));
        llvm!(LLVMDIBuilderInsertDeclareRecordBefore(
            builder, address.0, variable, nothing, location, before.0
        ));
    }

    pub fn finish(self) {
        llvm!(LLVMDIBuilderFinalize(self.builder));
        llvm!(LLVMDisposeDIBuilder(self.builder));
    }
}
