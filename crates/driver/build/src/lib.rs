//! Turns source into loadable code.
//!
//! A [`Builder`] answers from the disk cache where it can, and otherwise asks `keel-compiler`, which it
//! starts on the first miss.

#![forbid(unsafe_code)]

pub mod cache;
mod explanation;
pub mod fat_binary;
mod installation;
mod target;
mod tracing;
mod worker;

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use keel_abi::fusion::{Footprint, Fusion};

pub use explanation::{Explanation, explain};
pub use installation::installed;
pub use keel_abi::messages::{DeviceCode, DeviceSource, Failure, Form, Header, Listing, Source};
use keel_abi::messages::{Product, Reply, Request};
use keel_abi::program::{KernelInfo, Module, ModuleKind};
use keel_abi::ptx::{GpuVariant, Ptx};
use keel_abi::variant::{Code, EntryKind, Mode, Variant};
use keel_base::settings::Check;
use keel_formats::recording::Origin;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use target::host_target;

use crate::cache::Cache;
use crate::installation::Compiler;
use crate::worker::Worker;

/// The result of a build's first stage.
#[derive(Clone, Debug)]
pub struct Built {
    pub module: Module,
    /// The build's warnings. There usually are none.
    pub log: String,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub failure: Failure,
    /// The build log, which names the cause.
    pub log: String,
}

impl Error {
    fn failed(cause: impl fmt::Display) -> Self {
        Self { failure: Failure::Failed, log: format!("error: {cause}\n") }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.log.trim_end())
    }
}

impl std::error::Error for Error {}

/// Returns the variant for this machine and these settings, for tools that have no actual launch.
pub fn usual_variant(kernel: &KernelInfo) -> Variant {
    Variant {
        kernel: kernel.name.clone(),
        target: host_target(),
        local_size: kernel.required_group_size,
        plain_range: true,
        has_many_groups: true,
        known_arguments: Vec::new(),
        width: keel_base::settings::get().width,
        mode: Mode::Plain,
        entry: EntryKind::Start,
        passes: Default::default(),
        choices: Default::default(),
    }
}

/// A finding quotes its line, and a source that was given as a string can be found nowhere else.
fn with_source_if_checked(options: &[u8]) -> Vec<u8> {
    let own: &[u8] = if keel_base::settings::get().check.is_some() { b"-gembed-source " } else { b"" };
    [own, options].concat()
}

/// The interface to the compiler. Any number of threads may use it at once, and their jobs run in parallel.
///
/// Making one costs nothing. Keep one per process, and make a new one in a forked child.
#[derive(Default)]
pub struct Builder {
    compiler_path: Option<PathBuf>,
    compiler: OnceLock<Compiler>,
    cache: OnceLock<Option<Cache>>,
    worker: Worker,
    /// The modules' sources, keyed by the hash of their bitcode. They are kept only under `keel capture`.
    origins: Mutex<HashMap<blake3::Hash, Origin>>,
}

impl Builder {
    /// Uses the `keel-compiler` beside the library or the executable that holds this code.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses the `keel-compiler` at `path`.
    pub fn with_compiler(path: PathBuf) -> Self {
        Self { compiler_path: Some(path), ..Self::default() }
    }

    /// Compiles and links one translation unit into an executable module.
    pub fn build(&self, source: Source) -> Result<Built, Error> {
        let options = with_source_if_checked(source.options);
        let built = self.module(&Request::Build(Source { options: &options, ..source.clone() }))?;
        if keel_base::settings::get().check == Some(Check::Capture) {
            let specialisations = match source.form {
                Form::Text => None,
                Form::SpirV { specialisations } => Some(specialisations),
                Form::Hip | Form::Ptx => return Ok(built),
            };
            let origin = Origin { text: source.text.into(), specialisations, options: source.options.into() };
            self.origins
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(blake3::hash(&built.module.bitcode), origin);
        }
        Ok(built)
    }

    pub fn origin(&self, module: &Module) -> Option<Origin> {
        self.origins
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&blake3::hash(&module.bitcode))
            .cloned()
    }

    /// Compiles one translation unit into an object module.
    pub fn compile(&self, source: Source) -> Result<Built, Error> {
        let options = with_source_if_checked(source.options);
        self.module(&Request::Compile(Source { options: &options, ..source }))
    }

    /// Compiles CUDA or HIP against the toolkit's headers. Returns the warnings too.
    pub fn compile_device_source(&self, source: DeviceSource) -> Result<(DeviceCode, String), Error> {
        let folder = installed("toolkits/cuda/include").map_err(Error::failed)?;
        if !folder.is_dir() {
            return Err(Error::failed(format!("Keel's headers are missing from {}", folder.display())));
        }
        let mut source = DeviceSource { own_headers: folder.as_os_str().as_encoded_bytes(), ..source };
        let embedding = with_source_if_checked(b"");
        source.options.extend(Some(embedding.trim_ascii()).filter(|it| !it.is_empty()));
        match self.answer(&Request::DeviceSource(source))? {
            (Product::DeviceCode(code), log) => Ok((*code, log)),
            _ => Err(Error::failed("the compiler's reply holds no module")),
        }
    }

    /// The PTX of an object module of CUDA, as `cuModuleLoad` takes it.
    pub fn loadable_ptx(&self, object: &Module) -> Result<String, Error> {
        let text = self.listing(&Request::PlainPtx { bitcode: &object.bitcode })?;
        Ok(keel_formats::ptx::with_binary(&text, &keel_formats::binary::encode(object)))
    }

    /// Links objects and libraries: into a library if `options` has `-create-library`, else an executable.
    pub fn link(&self, inputs: &[&Module], options: &[u8]) -> Result<Built, Error> {
        if let Some(index) = inputs.iter().position(|input| input.kind == ModuleKind::Executable) {
            return Err(Error::failed(format!(
                "input {index} is an executable, which cannot be linked again"
            )));
        }
        let inputs = inputs.iter().map(|input| serde_bytes::Bytes::new(&input.bitcode)).collect();
        self.module(&Request::Link { inputs, options })
    }

    /// The second stage: machine code for one kernel of an executable module.
    pub fn generate(&self, module: &Module, variant: &Variant) -> Result<Code, Error> {
        let request = Request::Generate { bitcode: &module.bitcode, variant: variant.clone(), listing: None };
        match self.answer(&request)? {
            (Product::Code(code), _) => Ok(code),
            _ => Err(Error::failed("the compiler's reply holds no machine code")),
        }
    }

    /// Returns what [`Self::generate`] would make, as text.
    pub fn list(&self, module: &Module, variant: &Variant, listing: Listing) -> Result<String, Error> {
        let bitcode = module.bitcode.as_slice();
        let variant = variant.clone();
        self.listing(&Request::Generate { bitcode, variant, listing: Some(listing) })
    }

    /// The second stage for an NVIDIA GPU: one PTX module with an entry for each variant.
    pub fn ptx(&self, module: &Module, architecture: u32, variants: Vec<GpuVariant>) -> Result<Ptx, Error> {
        match self.answer(&Request::Ptx { bitcode: &module.bitcode, architecture, variants })? {
            (Product::Ptx(ptx), _) => Ok(ptx),
            _ => Err(Error::failed("the compiler's reply holds no PTX")),
        }
    }

    /// See [`Request::Symbols`].
    pub fn symbols(&self, module: &Module) -> Result<String, Error> {
        self.listing(&Request::Symbols { bitcode: &module.bitcode })
    }

    /// Returns a kernel's memory footprint. The inner error says why the kernel has none.
    pub fn footprint(&self, module: &Module, kernel: &str) -> Result<Result<Footprint, String>, Error> {
        match self.answer(&Request::Footprint { bitcode: &module.bitcode, kernel })? {
            (Product::Footprint(footprint), _) => Ok(footprint),
            _ => Err(Error::failed("the compiler's reply holds no footprint")),
        }
    }

    pub fn fuse(&self, modules: &[Arc<Module>], fusion: &Fusion) -> Result<Built, Error> {
        let modules = modules.iter().map(|module| serde_bytes::Bytes::new(&module.bitcode)).collect();
        self.module(&Request::Fuse { modules, fusion: fusion.clone() })
    }

    /// Returns what [`Self::remember`] has stored, in this process or in an earlier one.
    pub fn recall<T: DeserializeOwned>(&self, module: &Module, subject: &impl Serialize) -> Option<T> {
        postcard::from_bytes(&self.note_slot(module, subject)?.read()?).ok()
    }

    /// Keeps a fact about some code of a module in the cache, for as long as that code would stay there.
    pub fn remember(&self, module: &Module, subject: &impl Serialize, fact: &impl Serialize) {
        if let Some((slot, bytes)) = self.note_slot(module, subject).zip(postcard::to_stdvec(fact).ok()) {
            slot.write(&bytes);
        }
    }

    fn note_slot(&self, module: &Module, subject: &impl Serialize) -> Option<cache::Slot<'_>> {
        let cache = self.cache.get_or_init(Cache::of_user).as_ref()?;
        let key = postcard::to_stdvec(&("note", blake3::hash(&module.bitcode).as_bytes(), subject)).ok()?;
        Some(cache.slot(&self.compiler().ok()?.build_id, &key))
    }

    fn listing(&self, request: &Request) -> Result<String, Error> {
        match self.answer(request)? {
            (Product::Listing(text), _) => Ok(text),
            _ => Err(Error::failed("the compiler's reply holds no listing")),
        }
    }

    fn module(&self, request: &Request) -> Result<Built, Error> {
        match self.answer(request)? {
            (Product::Module(module), log) => Ok(Built { module, log }),
            _ => Err(Error::failed("the compiler's reply holds no module")),
        }
    }

    fn answer(&self, request: &Request) -> Result<(Product, String), Error> {
        let mut traced = tracing::begin(request);
        let compiler = self.compiler()?;
        let request = postcard::to_stdvec(request).map_err(Error::failed)?;
        let cache = self.cache.get_or_init(Cache::of_user).as_ref();
        let slot = cache.map(|cache| cache.slot(&compiler.build_id, &request));
        let cached = slot.as_ref().and_then(|slot| postcard::from_bytes::<Reply>(&slot.read()?).ok());
        let reply = match cached.filter(|reply| reply.lookups.iter().all(|lookup| lookup.still_holds())) {
            Some(reply) => reply,
            None => {
                if let Some(traced) = &mut traced {
                    traced.is_cached = false;
                }
                let bytes = self.worker.run(&compiler.path, &request).map_err(Error::failed)?;
                let reply: Reply = postcard::from_bytes(&bytes)
                    .map_err(|cause| Error::failed(format!("the compiler's reply is malformed: {cause}")))?;
                // After an upgrade under a running program, the key would name the wrong compiler.
                if let Some(slot) = slot
                    && reply.outcome.is_ok()
                    && !reply.reads_clock
                    && compiler.is_unchanged()
                {
                    slot.write(&bytes);
                }
                reply
            }
        };
        match reply.outcome {
            Ok(product) => Ok((product, reply.log)),
            Err(failure) => Err(Error { failure, log: reply.log }),
        }
    }

    /// A failure is not remembered: its cause, such as a lack of descriptors, may pass.
    fn compiler(&self) -> Result<&Compiler, Error> {
        if let Some(compiler) = self.compiler.get() {
            return Ok(compiler);
        }
        let compiler = Compiler::find(self.compiler_path.as_deref()).map_err(Error::failed)?;
        Ok(self.compiler.get_or_init(|| compiler))
    }
}
