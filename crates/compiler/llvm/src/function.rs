//! Functions, their attributes and their blocks.

use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyFunction};
use llvm_sys::core::*;
use llvm_sys::debuginfo::{LLVMGetSubprogram, LLVMSetSubprogram};
use llvm_sys::prelude::{LLVMAttributeRef, LLVMBasicBlockRef};
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex};

use crate::text::{UNNAMED, copy_text};
use crate::{Type, Value, context};

#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block(pub(crate) LLVMBasicBlockRef);

impl Block {
    pub fn raw(self) -> LLVMBasicBlockRef {
        self.0
    }

    pub fn function(self) -> Value {
        Value(llvm!(LLVMGetBasicBlockParent(self.0)))
    }

    pub fn instructions(self) -> Vec<Value> {
        Value::list(llvm!(LLVMGetFirstInstruction(self.0)), LLVMGetNextInstruction)
    }

    pub fn first_instruction(self) -> Option<Value> {
        Value::non_null(llvm!(LLVMGetFirstInstruction(self.0)))
    }

    pub fn phis(self) -> Vec<Value> {
        std::iter::successors(self.first_instruction(), |value| value.next())
            .take_while(|value| value.is_phi())
            .collect()
    }

    pub fn terminator(self) -> Option<Value> {
        Value::non_null(llvm!(LLVMGetBasicBlockTerminator(self.0)))
    }

    /// For a conditional branch, the block for `true` comes first.
    pub fn successors(self) -> Vec<Block> {
        let Some(end) = self.terminator() else { return Vec::new() };
        (0..llvm!(LLVMGetNumSuccessors(end.0))).map(|n| Block(llvm!(LLVMGetSuccessor(end.0, n)))).collect()
    }

    pub fn set_successor(self, index: u32, successor: Block) {
        let end = self.terminator().expect("a block with successors has a terminator");
        llvm!(LLVMSetSuccessor(end.0, index, successor.0));
    }

    /// Makes the block the last of another function.
    pub fn move_to(self, function: Value) {
        llvm!(LLVMRemoveBasicBlockFromParent(self.0));
        llvm!(LLVMAppendExistingBasicBlock(function.0, self.0));
    }

    pub fn move_before(self, other: Block) {
        llvm!(LLVMMoveBasicBlockBefore(self.0, other.0));
    }

    pub fn erase(self) {
        llvm!(LLVMDeleteBasicBlock(self.0));
    }
}

/// Where an attribute stands, on a function or on a call.
#[derive(Clone, Copy, Debug)]
pub enum AttributePlace {
    Function,
    Result,
    Parameter(u32),
}

impl AttributePlace {
    fn index(self) -> u32 {
        match self {
            Self::Function => LLVMAttributeFunctionIndex,
            Self::Result => LLVMAttributeReturnIndex,
            Self::Parameter(index) => index + 1,
        }
    }
}

fn attribute_kind(name: &str) -> u32 {
    let kind = llvm!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()));
    assert_ne!(kind, 0, "LLVM has no attribute {name}");
    kind
}

/// Methods of functions. Those on attributes also work on calls, unless they say otherwise.
impl Value {
    pub fn blocks(self) -> Vec<Block> {
        let mut blocks = vec![Block(std::ptr::null_mut()); llvm!(LLVMCountBasicBlocks(self.0)) as usize];
        llvm!(LLVMGetBasicBlocks(self.0, blocks.as_mut_ptr().cast()));
        blocks
    }

    pub fn entry_block(self) -> Block {
        Block(llvm!(LLVMGetEntryBasicBlock(self.0)))
    }

    pub fn append_block(self) -> Block {
        Block(llvm!(LLVMAppendBasicBlockInContext(context(), self.0, UNNAMED)))
    }

    /// All of a function's instructions.
    pub fn instructions(self) -> Vec<Value> {
        self.blocks().into_iter().flat_map(Block::instructions).collect()
    }

    /// Deletes all of a function's blocks, finished or not.
    pub fn clear_body(self) {
        let instructions = self.instructions();
        for &instruction in instructions.iter().filter(|it| it.is_used()) {
            instruction.replace_uses_with(Value::poison(instruction.ty()));
        }
        instructions.into_iter().for_each(Value::erase);
        self.blocks().into_iter().for_each(Block::erase);
    }

    /// Runs LLVM's verifier on one function.
    pub fn is_valid_function(self) -> bool {
        llvm!(LLVMVerifyFunction(self.0, LLVMVerifierFailureAction::LLVMReturnStatusAction)) == 0
    }

    pub fn parameters(self) -> Vec<Value> {
        Value::list(llvm!(LLVMGetFirstParam(self.0)), LLVMGetNextParam)
    }

    pub fn is_intrinsic(self) -> bool {
        llvm!(LLVMGetIntrinsicID(self.0)) != 0
    }

    /// The calling convention of a function or a call.
    pub fn calling_convention(self) -> u32 {
        if self.is_function() {
            llvm!(LLVMGetFunctionCallConv(self.0))
        } else {
            llvm!(LLVMGetInstructionCallConv(self.0))
        }
    }

    pub fn set_calling_convention(self, convention: u32) {
        if self.is_function() {
            llvm!(LLVMSetFunctionCallConv(self.0, convention));
        } else {
            llvm!(LLVMSetInstructionCallConv(self.0, convention));
        }
    }

    /// Moves a function's debug information to the function that takes over its body.
    pub fn move_subprogram_to(self, other: Value) {
        let subprogram = llvm!(LLVMGetSubprogram(self.0));
        if !subprogram.is_null() {
            llvm!(LLVMSetSubprogram(other.0, subprogram));
            llvm!(LLVMSetSubprogram(self.0, std::ptr::null_mut()));
        }
    }

    fn attach(self, place: AttributePlace, attribute: LLVMAttributeRef) {
        if self.is_function() {
            llvm!(LLVMAddAttributeAtIndex(self.0, place.index(), attribute));
        } else {
            llvm!(LLVMAddCallSiteAttribute(self.0, place.index(), attribute));
        }
    }

    fn find_attribute(self, place: AttributePlace, name: &str) -> Option<LLVMAttributeRef> {
        let found = if self.is_function() {
            llvm!(LLVMGetEnumAttributeAtIndex(self.0, place.index(), attribute_kind(name)))
        } else {
            llvm!(LLVMGetCallSiteEnumAttribute(self.0, place.index(), attribute_kind(name)))
        };
        (!found.is_null()).then_some(found)
    }

    /// Adds one of LLVM's own attributes. `number` is 0 for those that take none.
    pub fn add_attribute(self, place: AttributePlace, name: &str, number: u64) {
        self.attach(place, llvm!(LLVMCreateEnumAttribute(context(), attribute_kind(name), number)));
    }

    /// Adds an attribute that takes a type, such as `byval`.
    pub fn add_type_attribute(self, place: AttributePlace, name: &str, ty: Type) {
        self.attach(place, llvm!(LLVMCreateTypeAttribute(context(), attribute_kind(name), ty.0)));
    }

    /// Promises that an integer lies in `start..end`.
    pub fn add_range(self, place: AttributePlace, bits: u32, start: u64, end: u64) {
        let kind = attribute_kind("range");
        self.attach(place, llvm!(LLVMCreateConstantRangeAttribute(context(), kind, bits, &start, &end)));
    }

    pub fn has_attribute(self, place: AttributePlace, name: &str) -> bool {
        self.find_attribute(place, name).is_some()
    }

    /// The number of an attribute such as `align`.
    pub fn attribute(self, place: AttributePlace, name: &str) -> Option<u64> {
        self.find_attribute(place, name).map(|found| llvm!(LLVMGetEnumAttributeValue(found)))
    }

    /// The type of an attribute such as `byval`.
    pub fn type_attribute(self, place: AttributePlace, name: &str) -> Option<Type> {
        self.find_attribute(place, name).map(|found| Type(llvm!(LLVMGetTypeAttributeValue(found))))
    }

    pub fn remove_attribute(self, place: AttributePlace, name: &str) {
        if self.is_function() {
            llvm!(LLVMRemoveEnumAttributeAtIndex(self.0, place.index(), attribute_kind(name)));
        } else {
            llvm!(LLVMRemoveCallSiteEnumAttribute(self.0, place.index(), attribute_kind(name)));
        }
    }

    /// Copies every attribute at `from` to `to` on `other`.
    pub fn copy_attributes(self, from: AttributePlace, other: Value, to: AttributePlace) {
        let is_function = self.is_function();
        let count = if is_function {
            llvm!(LLVMGetAttributeCountAtIndex(self.0, from.index()))
        } else {
            llvm!(LLVMGetCallSiteAttributeCount(self.0, from.index()))
        };
        let mut all = vec![std::ptr::null_mut(); count as usize];
        if is_function {
            llvm!(LLVMGetAttributesAtIndex(self.0, from.index(), all.as_mut_ptr()));
        } else {
            llvm!(LLVMGetCallSiteAttributes(self.0, from.index(), all.as_mut_ptr()));
        }
        all.into_iter().for_each(|attribute| other.attach(to, attribute));
    }

    /// Sets a function attribute of the form `"key"="text"`.
    pub fn set_text_attribute(self, key: &str, text: &str) {
        let key_length = key.len() as u32;
        let text_length = text.len() as u32;
        let key = key.as_ptr().cast();
        let text = text.as_ptr().cast();
        let attribute = llvm!(LLVMCreateStringAttribute(context(), key, key_length, text, text_length));
        self.attach(AttributePlace::Function, attribute);
    }

    /// Reads a string attribute. This works only on a function.
    pub fn text_attribute(self, key: &str) -> Option<String> {
        let start = key.as_ptr().cast();
        let length = key.len() as u32;
        let found = llvm!(LLVMGetStringAttributeAtIndex(self.0, LLVMAttributeFunctionIndex, start, length));
        (!found.is_null()).then(|| {
            let mut length = 0;
            let start = llvm!(LLVMGetStringAttributeValue(found, &mut length));
            copy_text(start, length as usize)
        })
    }

    /// Removes a string attribute. This works only on a function.
    pub fn remove_text_attribute(self, key: &str) {
        let start = key.as_ptr().cast();
        let length = key.len() as u32;
        llvm!(LLVMRemoveStringAttributeAtIndex(self.0, LLVMAttributeFunctionIndex, start, length));
    }
}
