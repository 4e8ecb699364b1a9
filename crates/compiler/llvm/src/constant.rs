//! Making and reading constants.

use llvm_sys::LLVMValueKind;
use llvm_sys::core::*;

use crate::text::copy_bytes;
use crate::{Type, Value, context};

impl Value {
    /// `number`, truncated or sign-extended to an integer type. For a vector type, every element has it.
    pub fn int(ty: Type, number: i64) -> Self {
        let spare = 64u32.saturating_sub(ty.bits());
        let fitted = number << spare >> spare;
        Self(llvm!(LLVMConstInt(ty.element().0, fitted as u64, 1))).in_shape_of(ty)
    }

    /// An integer from its 32-bit words, lowest first. Bits that do not fit are dropped.
    pub fn from_words(ty: Type, words: &[u32]) -> Self {
        let join = |pair: &[u32]| pair.iter().rev().fold(0, |bits, &word| bits << 32 | u64::from(word));
        let words: Vec<u64> = words.chunks(2).map(join).collect();
        Self(llvm!(LLVMConstIntOfArbitraryPrecision(ty.0, words.len() as u32, words.as_ptr())))
    }

    pub fn bool(truth: bool) -> Self {
        Self::int(Type::bool(), truth.into())
    }

    pub fn i32(number: i32) -> Self {
        Self::int(Type::i32(), number.into())
    }

    pub fn i64(number: i64) -> Self {
        Self::int(Type::i64(), number)
    }

    /// `number`, rounded to a float type. For a vector type, every element has it.
    pub fn float(ty: Type, number: f64) -> Self {
        Self(llvm!(LLVMConstReal(ty.element().0, number))).in_shape_of(ty)
    }

    fn in_shape_of(self, ty: Type) -> Self {
        if ty.is_vector() { Self::vector(&vec![self; ty.count() as usize]) } else { self }
    }

    /// A pointer of type `ty` with these bits.
    pub fn address(ty: Type, bits: i64) -> Self {
        Self(llvm!(LLVMConstIntToPtr(Self::i64(bits).0, ty.0)))
    }

    pub fn zero(ty: Type) -> Self {
        Self(llvm!(LLVMConstNull(ty.0)))
    }

    pub fn poison(ty: Type) -> Self {
        Self(llvm!(LLVMGetPoison(ty.0)))
    }

    pub fn undef(ty: Type) -> Self {
        Self(llvm!(LLVMGetUndef(ty.0)))
    }

    pub fn vector(elements: &[Value]) -> Self {
        Self(llvm!(LLVMConstVector(elements.as_ptr() as *mut _, elements.len() as u32)))
    }

    pub fn array(element: Type, elements: &[Value]) -> Self {
        Self(llvm!(LLVMConstArray2(element.0, elements.as_ptr() as *mut _, elements.len() as u64)))
    }

    /// A vector, an array or a struct of type `ty`.
    pub fn composite(ty: Type, members: &[Value]) -> Self {
        if ty.is_struct() {
            Self(llvm!(LLVMConstNamedStruct(ty.0, members.as_ptr() as *mut _, members.len() as u32)))
        } else if ty.is_vector() {
            Self::vector(members)
        } else {
            Self::array(ty.element(), members)
        }
    }

    /// An array of exactly these bytes.
    pub fn bytes(bytes: &[u8]) -> Self {
        Self(llvm!(LLVMConstStringInContext2(context(), bytes.as_ptr().cast(), bytes.len(), 1)))
    }

    fn is_small_int(self) -> bool {
        self.kind() == LLVMValueKind::LLVMConstantIntValueKind && self.ty().is_int() && self.ty().bits() <= 64
    }

    /// A scalar integer constant, sign-extended.
    pub fn as_i64(self) -> Option<i64> {
        self.is_small_int().then(|| llvm!(LLVMConstIntGetSExtValue(self.0)))
    }

    /// A scalar integer constant, zero-extended.
    pub fn as_u64(self) -> Option<u64> {
        self.is_small_int().then(|| llvm!(LLVMConstIntGetZExtValue(self.0)))
    }

    pub fn as_f64(self) -> Option<f64> {
        (self.kind() == LLVMValueKind::LLVMConstantFPValueKind)
            .then(|| llvm!(LLVMConstRealGetDouble(self.0, &mut 0)))
    }

    /// The bits of a scalar float constant.
    pub fn as_float_bits(self) -> Option<u64> {
        if self.kind() != LLVMValueKind::LLVMConstantFPValueKind {
            return None;
        }
        Self(llvm!(LLVMConstBitCast(self.0, Type::int(self.ty().bits()).0))).as_u64()
    }

    /// The memory image of a constant array or vector of plain numbers.
    pub fn as_raw_data(self) -> Option<Vec<u8>> {
        (!llvm!(LLVMIsAConstantDataSequential(self.0)).is_null()).then(|| {
            let mut length = 0;
            // llvm-sys declares this parameter as a size, but it is a pointer to one.
            let start = llvm!(LLVMGetRawDataValues(self.0, (&raw mut length).expose_provenance()));
            copy_bytes(start, length)
        })
    }

    /// The contents of a constant array of `i8`.
    pub fn as_bytes(self) -> Option<Vec<u8>> {
        let is_text = self.kind() == LLVMValueKind::LLVMConstantDataArrayValueKind
            && llvm!(LLVMIsConstantString(self.0)) != 0;
        is_text.then(|| {
            let mut length = 0;
            let start = llvm!(LLVMGetAsString(self.0, &mut length));
            copy_bytes(start, length)
        })
    }

    /// An element or field of a constant vector, array or struct.
    pub fn constant_member(self, index: u32) -> Option<Value> {
        if self.is_constant() { Self::non_null(llvm!(LLVMGetAggregateElement(self.0, index))) } else { None }
    }

    pub fn is_zero(self) -> bool {
        llvm!(LLVMIsNull(self.0)) != 0
    }

    /// Whether the value is `undef` or poison.
    pub fn is_undefined(self) -> bool {
        llvm!(LLVMIsUndef(self.0)) != 0
    }
}
