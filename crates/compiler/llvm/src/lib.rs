//! A thin wrapper of LLVM's C API.
//!
//! Each thread has one LLVM context, which is never freed: a compiler job is a short-lived process.
//! [`Type`], [`Value`] and [`Block`] are copyable handles without a lifetime. As in LLVM itself, a
//! handle must not be used once its object is erased or its [`Module`] dropped, and a method that is
//! documented for one kind of value must get that kind. Handles hash by address, so a map of them
//! may be searched but never iterated: the order would reach the output.

/// Calls LLVM's C API with handles that the wrapper's types hold.
macro_rules! llvm {
    ($call:expr) => {{
        // SAFETY: every handle came from LLVM on this thread, and is live under the crate's rule.
        unsafe { $call }
    }};
}

mod assembly;
mod builder;
mod constant;
mod debug_info;
mod declarations;
mod function;
mod instruction;
mod machine;
mod metadata;
mod module;
mod text;
mod types;
mod unused_targets {
    include!(concat!(env!("OUT_DIR"), "/unused_targets.rs"));
}
mod value;

pub use assembly::InlineAssembly;
pub use builder::Builder;
pub use debug_info::{DebugInfoBuilder, Member, Scope, SourceType};
pub use declarations::Declaration;
pub use function::{AttributePlace, Block};
pub use instruction::DebugLocation;
pub use llvm_sys as sys;
pub use llvm_sys::{
    LLVMAtomicOrdering as Ordering, LLVMAtomicRMWBinOp as AtomicOp, LLVMIntPredicate as IntPredicate,
    LLVMLinkage as Linkage, LLVMOpcode as Opcode, LLVMRealPredicate as FloatPredicate,
    LLVMTypeKind as TypeKind,
};
pub use machine::{FileKind, TargetMachine, set_options};
pub use module::{DataLayout, Module};
pub use types::Type;
pub use value::Value;

/// This thread's context.
pub fn context() -> sys::prelude::LLVMContextRef {
    thread_local! {
        static CONTEXT: sys::prelude::LLVMContextRef = llvm!(sys::core::LLVMContextCreate());
    }
    CONTEXT.with(|context| *context)
}
