//! A library's kernels, compiled once for each device and each choice of types.

use std::collections::HashMap;
use std::sync::Arc;

use keel_build::{DeviceSource, Header};
use keel_core::device::Device;
use keel_core::error;
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::program::Program;
use keel_objects::kernel::Kernel;
use keel_platform::{PerProcess, root};

const COMMON: Header = Header { name: b"library.h", text: include_bytes!("library.h") };

/// A file of CUDA whose kernels are `extern "C"`.
pub struct Kernels {
    pub name: &'static str,
    pub source: &'static str,
}

/// Each name with its definition.
pub type Macros = [(&'static str, &'static str)];

/// A device's address, a file's name and its macros.
type Key = (usize, &'static str, Vec<(&'static str, &'static str)>);

impl Kernels {
    pub(crate) fn kernel(&self, device: &Arc<dyn Device>, macros: &Macros, name: &str) -> Result<Kernel> {
        static PROGRAMS: PerProcess<Mutex<HashMap<Key, Arc<Program>>, { rank::OWNER }>> = PerProcess::new();
        let programs = PROGRAMS.get(Mutex::default);
        let key = (Arc::as_ptr(device).addr(), self.name, macros.to_vec());
        let known = lock(programs).get(&key).cloned();
        let program = match known {
            Some(program) => program,
            None => {
                let program = self.compile(device, macros)?;
                lock(programs).entry(key).or_insert(program).clone()
            }
        };
        Kernel::named(program, name)
    }

    fn compile(&self, device: &Arc<dyn Device>, macros: &Macros) -> Result<Arc<Program>> {
        // As options, they would reach the built-in headers too.
        let definitions: String =
            macros.iter().map(|(name, text)| format!("#define {name} {text}\n")).collect();
        let text = format!("{definitions}#line 1\n{}", self.source);
        let source = DeviceSource {
            text: text.as_bytes(),
            name: self.name.as_bytes(),
            is_cuda: true,
            headers: vec![COMMON],
            ..DeviceSource::default()
        };
        let compiled = root().builder.compile_device_source(source);
        let (code, _) = compiled
            .map_err(|cause| error!(Cause::Internal, "the library's kernels do not compile: {cause}"))?;
        Program::load(root().runtime, device, Arc::new(code.executable.expect("it is not relocatable")))
    }
}

/// An argument of a kernel.
pub trait Words {
    /// Fails if it refers to memory that is not allocated.
    fn append_to(&self, words: &mut Vec<u64>) -> Result;
}

macro_rules! as_one_word {
    ($($Type:ty => |$value:ident| $word:expr,)*) => {$(
        impl Words for $Type {
            fn append_to(&self, words: &mut Vec<u64>) -> Result {
                let $value = *self;
                words.push($word);
                Ok(())
            }
        }
    )*};
}

as_one_word! {
    u64 => |it| it,
    usize => |it| it as u64,
    i64 => |it| it as u64,
    bool => |it| it.into(),
    f64 => |it| it.to_bits(),
}

impl<T: Words, const N: usize> Words for [T; N] {
    fn append_to(&self, words: &mut Vec<u64>) -> Result {
        self.iter().try_for_each(|it| it.append_to(words))
    }
}
