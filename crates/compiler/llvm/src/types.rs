//! Types.

use std::fmt;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMTypeRef;

use crate::text::take_message;
use crate::{TypeKind, context};

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) LLVMTypeRef);

impl Type {
    pub fn void() -> Self {
        Self(llvm!(LLVMVoidTypeInContext(context())))
    }

    pub fn int(bits: u32) -> Self {
        Self(llvm!(LLVMIntTypeInContext(context(), bits)))
    }

    pub fn bool() -> Self {
        Self::int(1)
    }

    pub fn i8() -> Self {
        Self::int(8)
    }

    pub fn i16() -> Self {
        Self::int(16)
    }

    pub fn i32() -> Self {
        Self::int(32)
    }

    pub fn i64() -> Self {
        Self::int(64)
    }

    pub fn f16() -> Self {
        Self(llvm!(LLVMHalfTypeInContext(context())))
    }

    pub fn f32() -> Self {
        Self(llvm!(LLVMFloatTypeInContext(context())))
    }

    pub fn f64() -> Self {
        Self(llvm!(LLVMDoubleTypeInContext(context())))
    }

    pub fn pointer(address_space: u32) -> Self {
        Self(llvm!(LLVMPointerTypeInContext(context(), address_space)))
    }

    pub fn vector(self, count: u32) -> Self {
        Self(llvm!(LLVMVectorType(self.0, count)))
    }

    pub fn array(self, count: u64) -> Self {
        Self(llvm!(LLVMArrayType2(self.0, count)))
    }

    pub fn structure(fields: &[Type], packed: bool) -> Self {
        let count = fields.len() as u32;
        Self(llvm!(LLVMStructTypeInContext(context(), fields.as_ptr() as *mut _, count, packed.into())))
    }

    pub fn function(result: Type, parameters: &[Type]) -> Self {
        Self(llvm!(LLVMFunctionType(result.0, parameters.as_ptr() as *mut _, parameters.len() as u32, 0)))
    }

    /// Whether a function type takes more arguments than its parameters.
    pub fn is_variadic(self) -> bool {
        llvm!(LLVMIsFunctionVarArg(self.0)) != 0
    }

    /// The same function type, variadic or not.
    pub fn with_variadic(self, is_variadic: bool) -> Self {
        let mut parameters = self.parameters();
        let count = parameters.len() as u32;
        Self(llvm!(LLVMFunctionType(
            self.result().0,
            parameters.as_mut_ptr().cast(),
            count,
            is_variadic.into()
        )))
    }

    pub fn raw(self) -> LLVMTypeRef {
        self.0
    }

    pub fn kind(self) -> TypeKind {
        llvm!(LLVMGetTypeKind(self.0))
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::LLVMVoidTypeKind
    }

    pub fn is_int(self) -> bool {
        self.kind() == TypeKind::LLVMIntegerTypeKind
    }

    pub fn is_float(self) -> bool {
        use TypeKind::*;
        matches!(self.kind(), LLVMHalfTypeKind | LLVMBFloatTypeKind | LLVMFloatTypeKind | LLVMDoubleTypeKind)
    }

    pub fn is_pointer(self) -> bool {
        self.kind() == TypeKind::LLVMPointerTypeKind
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::LLVMVectorTypeKind
    }

    pub fn is_array(self) -> bool {
        self.kind() == TypeKind::LLVMArrayTypeKind
    }

    pub fn is_struct(self) -> bool {
        self.kind() == TypeKind::LLVMStructTypeKind
    }

    /// Whether the type can be a vector's element.
    pub fn is_scalar(self) -> bool {
        self.is_int() || self.is_float() || self.is_pointer()
    }

    /// The width of an integer, a float or a pointer, or of a vector's elements.
    pub fn bits(self) -> u32 {
        use TypeKind::*;
        match self.kind() {
            LLVMIntegerTypeKind => llvm!(LLVMGetIntTypeWidth(self.0)),
            LLVMHalfTypeKind | LLVMBFloatTypeKind => 16,
            LLVMFloatTypeKind => 32,
            LLVMDoubleTypeKind | LLVMPointerTypeKind => 64,
            LLVMVectorTypeKind => self.element().bits(),
            _ => panic!("{self} has no width"),
        }
    }

    /// The element type of a vector or an array. Any other type is returned unchanged.
    pub fn element(self) -> Type {
        if self.is_vector() || self.is_array() { Self(llvm!(LLVMGetElementType(self.0))) } else { self }
    }

    /// The number of elements of a vector or an array, or of fields of a struct. It is 1 for any other type.
    pub fn count(self) -> u64 {
        match self.kind() {
            TypeKind::LLVMVectorTypeKind => llvm!(LLVMGetVectorSize(self.0)).into(),
            TypeKind::LLVMArrayTypeKind => llvm!(LLVMGetArrayLength2(self.0)),
            TypeKind::LLVMStructTypeKind => llvm!(LLVMCountStructElementTypes(self.0)).into(),
            _ => 1,
        }
    }

    /// The type of a struct's field, or of a vector's or an array's element.
    pub fn member(self, index: u32) -> Type {
        if self.is_struct() { Self(llvm!(LLVMStructGetTypeAtIndex(self.0, index))) } else { self.element() }
    }

    /// `element` in this type's shape: a vector of the same length, or a scalar.
    pub fn with_element(self, element: Type) -> Type {
        if self.is_vector() { element.vector(self.count() as u32) } else { element }
    }

    /// The address space of a pointer, or of a vector of pointers.
    pub fn address_space(self) -> u32 {
        assert!(self.element().is_pointer(), "{self} has no address space");
        llvm!(LLVMGetPointerAddressSpace(self.element().0))
    }

    /// The result type of a function type.
    pub fn result(self) -> Type {
        Self(llvm!(LLVMGetReturnType(self.0)))
    }

    /// The parameter types of a function type.
    pub fn parameters(self) -> Vec<Type> {
        let mut types = vec![self; llvm!(LLVMCountParamTypes(self.0)) as usize];
        llvm!(LLVMGetParamTypes(self.0, types.as_mut_ptr().cast()));
        types
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&take_message(llvm!(LLVMPrintTypeToString(self.0))))
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
