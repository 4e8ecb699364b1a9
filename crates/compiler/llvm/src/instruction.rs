//! Reading and editing instructions.

use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::LLVMMetadataRef;

use crate::text::copy_text;
use crate::{AtomicOp, Block, FloatPredicate, IntPredicate, Opcode, Ordering, Type, Value, context};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebugLocation(pub(crate) LLVMMetadataRef);

impl DebugLocation {
    pub fn line(self) -> u32 {
        llvm!(LLVMDILocationGetLine(self.0))
    }

    pub fn column(self) -> u32 {
        llvm!(LLVMDILocationGetColumn(self.0))
    }

    pub fn file(self) -> String {
        self.file_text(LLVMDIFileGetFilename)
    }

    /// The text of the whole file if it was embedded, and otherwise an empty string.
    pub fn source(self) -> String {
        self.file_text(LLVMDIFileGetSource)
    }

    fn file_text(
        self,
        read: unsafe extern "C" fn(LLVMMetadataRef, *mut u32) -> *const std::ffi::c_char,
    ) -> String {
        let file = llvm!(LLVMDIScopeGetFile(LLVMDILocationGetScope(self.0)));
        if file.is_null() {
            return String::new();
        }
        let mut length = 0;
        let start = llvm!(read(file, &mut length));
        copy_text(start, length as usize)
    }

    pub fn inlined_at(self) -> Option<Self> {
        Some(Self(llvm!(LLVMDILocationGetInlinedAt(self.0)))).filter(|it| !it.0.is_null())
    }

    /// A location with no line in a function, if the function has debug information.
    pub fn somewhere_in(function: Value) -> Option<Self> {
        let scope = llvm!(LLVMGetSubprogram(function.0));
        (!scope.is_null()).then(|| {
            Self(llvm!(LLVMDIBuilderCreateDebugLocation(context(), 0, 0, scope, std::ptr::null_mut())))
        })
    }
}

pub(crate) fn metadata_kind(name: &str) -> u32 {
    llvm!(LLVMGetMDKindIDInContext(context(), name.as_ptr().cast(), name.len() as u32))
}

impl Value {
    /// The opcode of an instruction or a constant expression.
    pub fn opcode(self) -> Option<Opcode> {
        if self.is_instruction() {
            Some(llvm!(LLVMGetInstructionOpcode(self.0)))
        } else {
            self.is_constant_expression().then(|| llvm!(LLVMGetConstOpcode(self.0)))
        }
    }

    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    pub fn is_phi(self) -> bool {
        self.is(Opcode::LLVMPHI)
    }

    pub fn is_call(self) -> bool {
        self.is(Opcode::LLVMCall)
    }

    pub fn block(self) -> Block {
        assert!(self.is_instruction(), "{self} is in no block");
        Block(llvm!(LLVMGetInstructionParent(self.0)))
    }

    /// The next instruction in the block.
    pub fn next(self) -> Option<Value> {
        Self::non_null(llvm!(LLVMGetNextInstruction(self.0)))
    }

    /// A copy that is in no block yet: see [`crate::Builder::insert`].
    pub fn clone_instruction(self) -> Value {
        Self(llvm!(LLVMInstructionClone(self.0)))
    }

    /// Takes the instruction out of its block, to be inserted elsewhere.
    pub fn detach(self) -> Value {
        llvm!(LLVMInstructionRemoveFromParent(self.0));
        self
    }

    pub fn location(self) -> Option<DebugLocation> {
        let location = llvm!(LLVMInstructionGetDebugLoc(self.0));
        (!location.is_null()).then_some(DebugLocation(location))
    }

    pub fn set_location(self, location: Option<DebugLocation>) {
        llvm!(LLVMInstructionSetDebugLoc(self.0, location.map_or(std::ptr::null_mut(), |place| place.0)));
    }

    /// The function that a direct call names. `None` for any other value.
    pub fn callee(self) -> Option<Value> {
        self.is_call().then(|| self.called_value()).filter(|called| called.is_function())
    }

    pub fn called_value(self) -> Value {
        Self(llvm!(LLVMGetCalledValue(self.0)))
    }

    pub fn called_type(self) -> Type {
        Type(llvm!(LLVMGetCalledFunctionType(self.0)))
    }

    /// The arguments of a call.
    pub fn arguments(self) -> Vec<Value> {
        self.operands().take(llvm!(LLVMGetNumArgOperands(self.0)) as usize).collect()
    }

    /// The incoming values of a phi, with their blocks.
    pub fn incoming(self) -> Vec<(Value, Block)> {
        (0..llvm!(LLVMCountIncoming(self.0)))
            .map(|n| {
                (Self(llvm!(LLVMGetIncomingValue(self.0, n))), Block(llvm!(LLVMGetIncomingBlock(self.0, n))))
            })
            .collect()
    }

    pub fn add_incoming(self, mut value: Value, mut from: Block) {
        assert_eq!(self.ty(), value.ty(), "{value} cannot flow into {self}");
        llvm!(LLVMAddIncoming(self.0, &mut value.0, &mut from.0, 1));
    }

    /// Adds a case to a `switch`.
    pub fn add_case(self, number: Value, target: Block) {
        llvm!(LLVMAddCase(self.0, number.0, target.0));
    }

    /// The condition of a branch, if it has one.
    pub fn condition(self) -> Option<Value> {
        (self.is(Opcode::LLVMBr) && llvm!(LLVMIsConditional(self.0)) != 0)
            .then(|| Self(llvm!(LLVMGetCondition(self.0))))
    }

    pub fn int_predicate(self) -> IntPredicate {
        llvm!(LLVMGetICmpPredicate(self.0))
    }

    pub fn float_predicate(self) -> FloatPredicate {
        llvm!(LLVMGetFCmpPredicate(self.0))
    }

    pub fn allocated_type(self) -> Type {
        Type(llvm!(LLVMGetAllocatedType(self.0)))
    }

    /// The type that a `getelementptr` indexes.
    pub fn indexed_type(self) -> Type {
        Type(llvm!(LLVMGetGEPSourceElementType(self.0)))
    }

    /// A `getelementptr`'s `inbounds`, `nusw` and `nuw`, as bits.
    pub fn index_flags(self) -> u32 {
        llvm!(LLVMGEPGetNoWrapFlags(self.0))
    }

    /// The path of an `extractvalue` or an `insertvalue`.
    pub fn member_path(self) -> Vec<u32> {
        llvm!(std::slice::from_raw_parts(LLVMGetIndices(self.0), LLVMGetNumIndices(self.0) as usize)).to_vec()
    }

    /// The mask of a `shufflevector`. A negative entry selects poison.
    pub fn shuffle_mask(self) -> Vec<i32> {
        (0..llvm!(LLVMGetNumMaskElements(self.0))).map(|n| llvm!(LLVMGetMaskValue(self.0, n))).collect()
    }

    /// Whether a memory access is volatile.
    pub fn is_volatile(self) -> bool {
        llvm!(LLVMGetVolatile(self.0)) != 0
    }

    pub fn set_volatile(self, volatile: bool) -> Self {
        llvm!(LLVMSetVolatile(self.0, volatile.into()));
        self
    }

    /// The ordering of a load, a store, a fence or an `atomicrmw`.
    pub fn ordering(self) -> Ordering {
        llvm!(LLVMGetOrdering(self.0))
    }

    pub fn set_ordering(self, ordering: Ordering) -> Self {
        llvm!(LLVMSetOrdering(self.0, ordering));
        self
    }

    /// Gives an atomic instruction a scope by name. The empty name is the whole system.
    pub fn set_scope(self, name: &str) -> Self {
        llvm!(LLVMSetAtomicSyncScopeID(self.0, scope_id(name)));
        self
    }

    /// Whether it is a fence or an atomic access, and so has a scope.
    pub fn is_atomic(self) -> bool {
        match self.opcode() {
            Some(Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg | Opcode::LLVMFence) => true,
            Some(Opcode::LLVMLoad | Opcode::LLVMStore) => {
                self.ordering() != Ordering::LLVMAtomicOrderingNotAtomic
            }
            _ => false,
        }
    }

    pub fn has_scope(self, name: &str) -> bool {
        llvm!(LLVMGetAtomicSyncScopeID(self.0)) == scope_id(name)
    }

    pub fn atomic_op(self) -> AtomicOp {
        llvm!(LLVMGetAtomicRMWBinOp(self.0))
    }

    /// Whether an `add`, `sub`, `mul`, `shl` or `trunc` instruction has the `nsw` flag.
    pub fn has_nsw(self) -> bool {
        llvm!(LLVMGetNSW(self.0)) != 0
    }

    pub fn has_nuw(self) -> bool {
        llvm!(LLVMGetNUW(self.0)) != 0
    }

    /// This does nothing to a constant, which is what a builder returns when it folds.
    pub fn set_wrap_flags(self, nsw: bool, nuw: bool) -> Self {
        if self.is_instruction() {
            llvm!(LLVMSetNSW(self.0, nsw.into()));
            llvm!(LLVMSetNUW(self.0, nuw.into()));
        }
        self
    }

    /// Whether an `or` instruction has the `disjoint` flag.
    pub fn is_disjoint(self) -> bool {
        llvm!(LLVMGetIsDisjoint(self.0)) != 0
    }

    /// Whether a `zext` or `uitofp` instruction has the `nneg` flag.
    pub fn is_non_negative(self) -> bool {
        llvm!(LLVMGetNNeg(self.0)) != 0
    }

    fn takes_fast_math(self) -> bool {
        self.is_instruction() && llvm!(LLVMCanValueUseFastMathFlags(self.0)) != 0
    }

    /// The `LLVMFastMath*` bits, or none for a value that cannot have them.
    pub fn fast_math(self) -> u32 {
        if self.takes_fast_math() { llvm!(LLVMGetFastMathFlags(self.0)) } else { 0 }
    }

    /// Adds the flags, if the value can have them.
    pub fn add_fast_math(self, flags: u32) -> Self {
        if self.takes_fast_math() {
            llvm!(LLVMSetFastMathFlags(self.0, flags));
        }
        self
    }

    pub fn metadata(self, kind: &str) -> Option<Value> {
        Self::non_null(llvm!(LLVMGetMetadata(self.0, metadata_kind(kind))))
    }

    pub fn set_metadata(self, kind: &str, node: Option<Value>) {
        llvm!(LLVMSetMetadata(self.0, metadata_kind(kind), node.map_or(std::ptr::null_mut(), Value::raw)));
    }

    /// A metadata node of constants and other nodes.
    pub fn node(operands: &[Value]) -> Value {
        let mut parts: Vec<_> = operands.iter().map(|value| llvm!(LLVMValueAsMetadata(value.0))).collect();
        let node = llvm!(LLVMMDNodeInContext2(context(), parts.as_mut_ptr(), parts.len()));
        Self(llvm!(LLVMMetadataAsValue(context(), node)))
    }

    /// A metadata string.
    pub fn node_text(text: &str) -> Value {
        let string = llvm!(LLVMMDStringInContext2(context(), text.as_ptr().cast(), text.len()));
        Self(llvm!(LLVMMetadataAsValue(context(), string)))
    }
}

fn scope_id(name: &str) -> u32 {
    llvm!(LLVMGetSyncScopeID(context(), name.as_ptr().cast(), name.len()))
}
