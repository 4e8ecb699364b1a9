//! The declarations of the functions in `cpp/`.

use std::ffi::{c_char, c_void};
use std::marker::PhantomData;

use keel_llvm::sys::prelude::{LLVMContextRef, LLVMModuleRef, LLVMValueRef};

#[repr(C)]
pub struct Bytes<'a> {
    start: *const u8,
    length: usize,
    lifetime: PhantomData<&'a [u8]>,
}

impl<'a> Bytes<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { start: bytes.as_ptr(), length: bytes.len(), lifetime: PhantomData }
    }

    pub fn get(&self) -> &'a [u8] {
        // SAFETY: both sides make these from live slices or from `std::string`s, whose data is never null.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }
}

#[repr(C)]
pub struct Sink<'a> {
    vector: *mut c_void,
    append: extern "C" fn(*mut c_void, Bytes),
    lifetime: PhantomData<&'a mut Vec<u8>>,
}

/// The result of `call`, and the text that it wrote to its sink.
pub fn with_sink<T>(call: impl FnOnce(Sink) -> T) -> (T, String) {
    extern "C" fn append(vector: *mut c_void, bytes: Bytes) {
        // SAFETY: this is the vector below, which outlives the sink.
        unsafe { &mut *vector.cast::<Vec<u8>>() }.extend_from_slice(bytes.get());
    }
    let mut text = Vec::new();
    let result = call(Sink { vector: (&raw mut text).cast(), append, lifetime: PhantomData });
    (result, String::from_utf8_lossy(&text).into_owned())
}

#[repr(u32)]
pub enum NodeKind {
    Nothing,
    Folder,
    File,
    Unreadable,
}

#[repr(C)]
pub struct Node<'a> {
    pub kind: NodeKind,
    pub identity: [u64; 2],
    pub contents: Bytes<'a>,
}

#[repr(C)]
pub struct Files {
    pub state: *mut c_void,
    pub look_up: extern "C" fn(*mut c_void, Bytes) -> Node<'static>,
}

#[repr(C)]
pub struct Compiled {
    pub module: LLVMModuleRef,
    pub arguments_valid: bool,
    pub reads_clock: bool,
}

unsafe extern "C" {
    pub fn keel_significant_bits(module: LLVMModuleRef, value: LLVMValueRef, is_signed: bool) -> u32;
    pub fn keel_limit_unrolling(
        module: LLVMModuleRef,
        small_body: u64,
        unrolled: u64,
        mark: *const std::ffi::c_char,
    );
    pub fn keel_request_unrolling(module: LLVMModuleRef, growth: u64) -> bool;
    pub fn keel_renumber_spaces(
        module: LLVMModuleRef,
        numbers: *const u32,
        count: usize,
        default_variable_space: u32,
    );
    pub fn keel_clang(
        context: LLVMContextRef,
        arguments: *const *const c_char,
        count: usize,
        name: Bytes,
        text: Bytes,
        files: Files,
        log: Sink,
    ) -> Compiled;
    pub fn keel_lld(arguments: *const *const c_char, count: usize, log: Sink) -> bool;
    pub safe fn keel_has_imports(object: Bytes) -> bool;
    pub fn keel_loaded_library(name: *const c_char) -> *const c_char;
    pub safe fn keel_demangle(symbol: Bytes, name: Sink);
    pub safe fn keel_on_exhausted_memory(handler: extern "C" fn() -> !);
}
