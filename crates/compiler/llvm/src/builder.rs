//! Making instructions. Operations on constants fold.

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMBuilderRef};

use crate::text::{UNNAMED, c_string};
use crate::{
    AtomicOp, AttributePlace, Block, DebugLocation, FloatPredicate, IntPredicate, Opcode, Ordering, Type,
    Value, context,
};

pub struct Builder(LLVMBuilderRef);

macro_rules! binary_operations {
    ($($name:ident => $opcode:ident),*) => {$(
        pub fn $name(&self, left: Value, right: Value) -> Value {
            self.binary(Opcode::$opcode, left, right)
        }
    )*};
}

macro_rules! casts {
    ($($name:ident => $opcode:ident),*) => {$(
        pub fn $name(&self, value: Value, to: Type) -> Value {
            self.cast(Opcode::$opcode, value, to)
        }
    )*};
}

impl Builder {
    fn new() -> Self {
        Self(llvm!(LLVMCreateBuilderInContext(context())))
    }

    pub fn at_end(block: Block) -> Self {
        let builder = Self::new();
        builder.move_to_end(block);
        builder
    }

    /// New instructions get the debug location of `instruction`.
    pub fn before(instruction: Value) -> Self {
        let builder = Self::new();
        builder.move_before(instruction);
        builder
    }

    pub fn raw(&self) -> LLVMBuilderRef {
        self.0
    }

    pub fn move_to_end(&self, block: Block) {
        llvm!(LLVMPositionBuilderAtEnd(self.0, block.0));
    }

    pub fn move_before(&self, instruction: Value) {
        llvm!(LLVMPositionBuilderBefore(self.0, instruction.0));
        self.set_location(instruction.location());
    }

    pub fn set_location(&self, location: Option<DebugLocation>) {
        llvm!(LLVMSetCurrentDebugLocation2(self.0, location.map_or(std::ptr::null_mut(), |place| place.0)));
    }

    pub fn location(&self) -> Option<DebugLocation> {
        let location = llvm!(LLVMGetCurrentDebugLocation2(self.0));
        (!location.is_null()).then_some(DebugLocation(location))
    }

    pub fn block(&self) -> Block {
        Block(llvm!(LLVMGetInsertBlock(self.0)))
    }

    /// A new, empty block in the current function.
    pub fn new_block(&self) -> Block {
        self.block().function().append_block()
    }

    /// Places a cloned or detached instruction. It takes the builder's debug location, if that has one.
    pub fn insert(&self, instruction: Value) -> Value {
        llvm!(LLVMInsertIntoBuilder(self.0, instruction.0));
        instruction
    }

    pub fn binary(&self, opcode: Opcode, left: Value, right: Value) -> Value {
        assert_eq!(left.ty(), right.ty(), "{opcode:?} of {left} and {right}");
        Value(llvm!(LLVMBuildBinOp(self.0, opcode, left.0, right.0, UNNAMED)))
    }

    binary_operations!(
        add => LLVMAdd, sub => LLVMSub, mul => LLVMMul, udiv => LLVMUDiv, sdiv => LLVMSDiv, urem => LLVMURem,
        srem => LLVMSRem, shl => LLVMShl, lshr => LLVMLShr, ashr => LLVMAShr, and => LLVMAnd, or => LLVMOr,
        xor => LLVMXor, fadd => LLVMFAdd, fsub => LLVMFSub, fmul => LLVMFMul, fdiv => LLVMFDiv
    );

    pub fn not(&self, value: Value) -> Value {
        Value(llvm!(LLVMBuildNot(self.0, value.0, UNNAMED)))
    }

    pub fn fneg(&self, value: Value) -> Value {
        Value(llvm!(LLVMBuildFNeg(self.0, value.0, UNNAMED)))
    }

    pub fn freeze(&self, value: Value) -> Value {
        Value(llvm!(LLVMBuildFreeze(self.0, value.0, UNNAMED)))
    }

    /// Returns `value` itself if it has the type already.
    pub fn cast(&self, opcode: Opcode, value: Value, to: Type) -> Value {
        Value(llvm!(LLVMBuildCast(self.0, opcode, value.0, to.0, UNNAMED)))
    }

    casts!(
        trunc => LLVMTrunc, zext => LLVMZExt, sext => LLVMSExt, bitcast => LLVMBitCast, fpext => LLVMFPExt,
        fptrunc => LLVMFPTrunc, fptosi => LLVMFPToSI, fptoui => LLVMFPToUI, sitofp => LLVMSIToFP,
        uitofp => LLVMUIToFP, ptrtoint => LLVMPtrToInt, inttoptr => LLVMIntToPtr,
        address_space_cast => LLVMAddrSpaceCast
    );

    /// Truncates or extends an integer.
    pub fn resize(&self, value: Value, to: Type, signed: bool) -> Value {
        Value(llvm!(LLVMBuildIntCast2(self.0, value.0, to.0, signed.into(), UNNAMED)))
    }

    pub fn icmp(&self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        assert_eq!(left.ty(), right.ty(), "comparison of {left} and {right}");
        Value(llvm!(LLVMBuildICmp(self.0, predicate, left.0, right.0, UNNAMED)))
    }

    pub fn fcmp(&self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        Value(llvm!(LLVMBuildFCmp(self.0, predicate, left.0, right.0, UNNAMED)))
    }

    pub fn select(&self, condition: Value, yes: Value, no: Value) -> Value {
        assert_eq!(yes.ty(), no.ty(), "choice of {yes} or {no}");
        Value(llvm!(LLVMBuildSelect(self.0, condition.0, yes.0, no.0, UNNAMED)))
    }

    pub fn phi(&self, ty: Type) -> Value {
        Value(llvm!(LLVMBuildPhi(self.0, ty.0, UNNAMED)))
    }

    pub fn extract_element(&self, vector: Value, index: Value) -> Value {
        Value(llvm!(LLVMBuildExtractElement(self.0, vector.0, index.0, UNNAMED)))
    }

    pub fn insert_element(&self, vector: Value, element: Value, index: Value) -> Value {
        Value(llvm!(LLVMBuildInsertElement(self.0, vector.0, element.0, index.0, UNNAMED)))
    }

    /// Picks from the elements of `first` and then `second`. A negative pick gives poison.
    pub fn shuffle(&self, first: Value, second: Value, picks: impl IntoIterator<Item = i32>) -> Value {
        let pick = |index| if index < 0 { Value::poison(Type::i32()) } else { Value::i32(index) };
        let mask = Value::vector(&picks.into_iter().map(pick).collect::<Vec<_>>());
        Value(llvm!(LLVMBuildShuffleVector(self.0, first.0, second.0, mask.0, UNNAMED)))
    }

    /// Picks from the elements of one vector.
    pub fn permute(&self, vector: Value, picks: impl IntoIterator<Item = i32>) -> Value {
        self.shuffle(vector, Value::poison(vector.ty()), picks)
    }

    /// Concatenates vectors of one length. If their number is no power of two, repeats fill the result up.
    pub fn concat(&self, vectors: &[Value]) -> Value {
        if let [only] = vectors {
            return *only;
        }
        let both = 0..2 * vectors[0].ty().count() as i32;
        let pairs = vectors.chunks(2).map(|pair| self.shuffle(pair[0], pair[pair.len() - 1], both.clone()));
        self.concat(&pairs.collect::<Vec<_>>())
    }

    pub fn splat(&self, scalar: Value, count: u32) -> Value {
        let first = self.insert_element(Value::poison(scalar.ty().vector(count)), scalar, Value::i64(0));
        self.permute(first, (0..count).map(|_| 0))
    }

    /// A vector of these scalars.
    pub fn pack(&self, elements: &[Value]) -> Value {
        let empty = Value::poison(elements[0].ty().vector(elements.len() as u32));
        (0..).zip(elements).fold(empty, |all, (n, &element)| self.insert_element(all, element, Value::i64(n)))
    }

    pub fn extract_value(&self, aggregate: Value, index: u32) -> Value {
        Value(llvm!(LLVMBuildExtractValue(self.0, aggregate.0, index, UNNAMED)))
    }

    pub fn insert_value(&self, aggregate: Value, member: Value, index: u32) -> Value {
        Value(llvm!(LLVMBuildInsertValue(self.0, aggregate.0, member.0, index, UNNAMED)))
    }

    /// A private variable, placed at the start of the current function.
    pub fn variable(&self, ty: Type, alignment: u32) -> Value {
        let entry = self.block().function().entry_block();
        let start = entry.first_instruction().map_or_else(|| Self::at_end(entry), Self::before);
        start.set_location(None);
        Value(llvm!(LLVMBuildAlloca(start.0, ty.0, UNNAMED))).set_alignment(alignment)
    }

    pub fn load(&self, ty: Type, address: Value, alignment: u32) -> Value {
        Value(llvm!(LLVMBuildLoad2(self.0, ty.0, address.0, UNNAMED))).set_alignment(alignment)
    }

    pub fn store(&self, value: Value, address: Value, alignment: u32) -> Value {
        Value(llvm!(LLVMBuildStore(self.0, value.0, address.0))).set_alignment(alignment)
    }

    /// A `getelementptr` that promises nothing about bounds.
    pub fn gep(&self, ty: Type, base: Value, indices: &[Value]) -> Value {
        let start = indices.as_ptr() as *mut _;
        let count = indices.len() as u32;
        Value(llvm!(LLVMBuildGEP2(self.0, ty.0, base.0, start, count, UNNAMED)))
    }

    /// `base` advanced by a signed number of bytes.
    pub fn offset(&self, base: Value, bytes: Value) -> Value {
        self.gep(Type::i8(), base, &[bytes])
    }

    pub fn memcpy(&self, to: Value, from: Value, bytes: Value, alignment: u32) -> Value {
        Value(llvm!(LLVMBuildMemCpy(self.0, to.0, alignment, from.0, alignment, bytes.0)))
    }

    pub fn atomic_rmw(&self, op: AtomicOp, address: Value, operand: Value, ordering: Ordering) -> Value {
        Value(llvm!(LLVMBuildAtomicRMW(self.0, op, address.0, operand.0, ordering, 0)))
    }

    /// Gives the old value and whether the exchange happened.
    pub fn compare_exchange(
        &self,
        address: Value,
        expected: Value,
        desired: Value,
        success: Ordering,
        failure: Ordering,
    ) -> Value {
        Value(llvm!(LLVMBuildAtomicCmpXchg(self.0, address.0, expected.0, desired.0, success, failure, 0)))
    }

    pub fn fence(&self, ordering: Ordering) -> Value {
        Value(llvm!(LLVMBuildFence(self.0, ordering, 0, UNNAMED)))
    }

    /// Calls a function, with its calling convention.
    pub fn call(&self, function: Value, arguments: &[Value]) -> Value {
        let call = self.call_pointer(function.value_type(), function, arguments);
        call.set_calling_convention(function.calling_convention());
        call
    }

    /// Like `call`, and also copies the attributes of the function's parameters.
    pub fn call_with_attributes(&self, function: Value, arguments: &[Value]) -> Value {
        let call = self.call(function, arguments);
        for place in (0..arguments.len() as u32).map(AttributePlace::Parameter) {
            function.copy_attributes(place, call, place);
        }
        call
    }

    pub fn call_pointer(&self, ty: Type, pointer: Value, arguments: &[Value]) -> Value {
        let start = arguments.as_ptr() as *mut _;
        let count = arguments.len() as u32;
        Value(llvm!(LLVMBuildCall2(self.0, ty.0, pointer.0, start, count, UNNAMED)))
    }

    /// The function of this name in the current module, and whether it had to be declared.
    pub fn declare(&self, name: &str, result: Type, parameters: &[Type]) -> (Value, bool) {
        let module = llvm!(LLVMGetGlobalParent(self.block().function().0));
        let c_name = c_string(name);
        let ty = Type::function(result, parameters);
        match Value::non_null(llvm!(LLVMGetNamedFunction(module, c_name.as_ptr()))) {
            Some(function) => {
                assert_eq!(function.value_type(), ty, "{name} is declared with another type");
                (function, false)
            }
            None => (Value(llvm!(LLVMAddFunction(module, c_name.as_ptr(), ty.0))), true),
        }
    }

    /// Calls the function of this name, which is declared to depend on its arguments alone. The optimiser may make the
    /// call where the source does not, if `is_speculatable`.
    pub fn call_pure(&self, name: &str, result: Type, arguments: &[Value], is_speculatable: bool) -> Value {
        let parameters: Vec<_> = arguments.iter().map(|it| it.ty()).collect();
        let (function, _) = self.declare(name, result, &parameters);
        for attribute in
            ["memory", "nounwind", "willreturn"].into_iter().chain(is_speculatable.then_some("speculatable"))
        {
            function.add_attribute(AttributePlace::Function, attribute, 0);
        }
        self.call(function, arguments)
    }

    /// Calls an intrinsic, such as `llvm.fma`, given the types that it is overloaded on.
    pub fn intrinsic(&self, name: &str, overloads: &[Type], arguments: &[Value]) -> Value {
        self.call(self.declare_intrinsic(name, overloads), arguments)
    }

    pub fn declare_intrinsic(&self, name: &str, overloads: &[Type]) -> Value {
        let id = llvm!(LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()));
        assert_ne!(id, 0, "LLVM has no intrinsic {name}");
        let module = llvm!(LLVMGetGlobalParent(self.block().function().0));
        let function =
            llvm!(LLVMGetIntrinsicDeclaration(module, id, overloads.as_ptr() as *mut _, overloads.len()));
        Value(function)
    }

    pub fn jump(&self, target: Block) -> Value {
        Value(llvm!(LLVMBuildBr(self.0, target.0)))
    }

    pub fn branch(&self, condition: Value, yes: Block, no: Block) -> Value {
        Value(llvm!(LLVMBuildCondBr(self.0, condition.0, yes.0, no.0)))
    }

    pub fn switch(&self, value: Value, default: Block) -> Value {
        Value(llvm!(LLVMBuildSwitch(self.0, value.0, default.0, 0)))
    }

    pub fn ret(&self, value: Option<Value>) -> Value {
        Value(match value {
            Some(value) => llvm!(LLVMBuildRet(self.0, value.0)),
            None => llvm!(LLVMBuildRetVoid(self.0)),
        })
    }

    pub fn unreachable(&self) -> Value {
        Value(llvm!(LLVMBuildUnreachable(self.0)))
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        llvm!(LLVMDisposeBuilder(self.0));
    }
}

impl Block {
    /// Moves `instruction` and all that follows it to a new block, to which the old one then jumps.
    pub fn split_before(instruction: Value) -> Block {
        let head = instruction.block();
        let tail = head.function().append_block();
        let mover = Builder::at_end(tail);
        for moved in std::iter::successors(Some(instruction), |value| value.next()).collect::<Vec<_>>() {
            mover.insert(moved.detach());
        }
        mover.move_to_end(head);
        mover.set_location(instruction.location());
        mover.jump(tail);
        tail.successors().into_iter().for_each(|successor| successor.rename_predecessor(head, tail));
        tail
    }

    /// Makes this block's phis take from `new` what they took from `old`.
    pub fn rename_predecessor(self, old: Block, new: Block) {
        llvm!(keel_rename_predecessor(self.0, old.0, new.0));
    }
}

// The C API could only rebuild the phis, which would leave callers' lists of instructions dangling.
unsafe extern "C" {
    fn keel_rename_predecessor(block: LLVMBasicBlockRef, old: LLVMBasicBlockRef, new: LLVMBasicBlockRef);
}
