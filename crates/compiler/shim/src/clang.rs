//! Runs clang's front end on a text in memory.

use std::ffi::{CString, c_void};

use keel_llvm::Module;

use crate::ffi::{self, Bytes, NodeKind};

/// Clang's `opencl-c-base.h`, embedded so that the compiler needs no folder of resources.
pub const BASE_HEADER: &[u8] = include_bytes!(concat!(env!("CLANG_HEADERS"), "/opencl-c-base.h"));

/// What is at a path. Two paths to one file or folder have the same identity.
#[derive(Clone, Copy, Debug)]
pub enum Node {
    Nothing,
    Folder { identity: [u64; 2] },
    File { identity: [u64; 2], contents: &'static [u8] },
    Unreadable { identity: [u64; 2] },
}

pub struct Compiled {
    /// The module, or `None` after an error. Images, samplers and events are `i64` in it.
    pub module: Option<Module>,
    pub log: String,
    pub arguments_valid: bool,
    /// Whether the source expanded `__DATE__` or `__TIME__`.
    pub reads_clock: bool,
}

type LookUp<'a> = &'a mut dyn FnMut(&[u8]) -> Node;

/// Compiles `text` under the arguments of `clang -cc1`. Clang reads files only through `look_up`. With `-E`,
/// the log is the preprocessed text.
///
/// Clang's memory is never freed.
pub fn compile(arguments: &[CString], name: &[u8], text: &[u8], mut look_up: LookUp) -> Compiled {
    let columns = keel_dialect::without_columns(text).map(|it| CString::new(it).expect("it has no NUL"));
    let pointers: Vec<_> = arguments.iter().chain(&columns).map(|argument| argument.as_ptr()).collect();
    let files = ffi::Files { state: (&raw mut look_up).cast(), look_up: answer };
    let context = keel_llvm::context();
    let name = Bytes::new(name);
    let text = Bytes::new(text);
    // SAFETY: the arguments end in NUL, and they and `look_up` outlive the call, after which clang is idle.
    let (compiled, log) = ffi::with_sink(|log| unsafe {
        ffi::keel_clang(context, pointers.as_ptr(), pointers.len(), name, text, files, log)
    });
    // SAFETY: clang made the module in this thread's context, and gave it up.
    let module = (!compiled.module.is_null()).then(|| unsafe { Module::from_raw(compiled.module) });
    Compiled { module, log, arguments_valid: compiled.arguments_valid, reads_clock: compiled.reads_clock }
}

extern "C" fn answer(state: *mut c_void, path: Bytes) -> ffi::Node<'static> {
    // SAFETY: `state` is the parameter of `compile`, which is waiting for clang.
    let look_up = unsafe { &mut *state.cast::<LookUp>() };
    let (kind, identity, contents): (_, _, &[u8]) = match look_up(path.get()) {
        Node::Nothing => (NodeKind::Nothing, [0; 2], &[]),
        Node::Folder { identity } => (NodeKind::Folder, identity, &[]),
        Node::File { identity, contents } => (NodeKind::File, identity, contents),
        Node::Unreadable { identity } => (NodeKind::Unreadable, identity, &[]),
    };
    ffi::Node { kind, identity, contents: Bytes::new(contents) }
}
