//! The images that executables and modules bring, and the names of their kernels and variables.
//!
//! Registering touches no device. An image is read, and loaded on a device, when it is first used there.
//!
//! An image is unregistered at `dlclose` and at `exit`, in both cases before some global destructors, which may still
//! launch its kernels. So it is only retired, and stays until the next library registers an image.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use keel_abi::program::{Module, ModuleKind};
use keel_core::locks::lock;
use keel_core::program::Program;
use keel_ffi::{In, new_handle};
use keel_formats::binary::{self, HEADER_BYTES};
use keel_platform::root;
use keel_sys::fork::{self, Inherited};

use crate::devices::Device;
use crate::refusal::{Result, refusal, require};

static IMAGES: Inherited<BTreeMap<usize, Arc<Image>>> = Inherited::new(BTreeMap::new());
/// By the address of a kernel's handle or a variable's shadow on the host, or by a module's function.
static SYMBOLS: Inherited<BTreeMap<usize, Arc<Symbol>>> = Inherited::new(BTreeMap::new());

pub struct Image {
    handle: usize,
    /// Where it lies in an executable, unless it has been read already.
    address: usize,
    module: OnceLock<Result<Arc<Module>>>,
    /// The pointers to `__managed__` variables, by their names.
    pub managed: Inherited<Vec<(String, usize)>>,
    is_retired: AtomicBool,
}

pub struct Symbol {
    pub image: Arc<Image>,
    pub name: String,
}

pub fn decode(bytes: &[u8]) -> Result<Arc<Module>> {
    binary::decode(bytes).map(Arc::new).map_err(|why| refusal!(InvalidImage, "{why}"))
}

pub fn read(image: In<u8>) -> Result<Arc<Module>> {
    let header = image.slice(HEADER_BYTES, "image")?.try_into().expect("it has that length");
    decode(image.slice(binary::length(header).map_err(|why| refusal!(InvalidImage, "{why}"))?, "image")?)
}

/// Returns its handle.
pub fn add_image(address: usize, module: Option<Arc<Module>>) -> usize {
    let (handle, module) = (new_handle(), module.map_or_else(OnceLock::new, |module| Ok(module).into()));
    let image =
        Image { handle, address, module, managed: Inherited::default(), is_retired: AtomicBool::new(false) };
    IMAGES.with(|images| images.insert(handle, Arc::new(image)));
    handle
}

/// For an image in an executable or a library, which may have the addresses of one that was unloaded.
pub fn register_image(address: usize) -> usize {
    let retired: Vec<_> = IMAGES.with(|images| {
        images.values().filter(|it| it.is_retired.load(Relaxed)).map(|it| it.handle).collect()
    });
    retired.into_iter().for_each(remove_image);
    add_image(address, None)
}

pub fn retire_image(handle: usize) {
    if let Ok(image) = image(handle) {
        image.is_retired.store(true, Relaxed);
    }
}

pub fn image(handle: usize) -> Result<Arc<Image>> {
    let found = IMAGES.with(|images| images.get(&handle).cloned());
    found.ok_or_else(|| refusal!(InvalidHandle, "{handle:#x} is no module"))
}

pub fn remove_image(handle: usize) {
    IMAGES.with(|images| images.remove(&handle));
    SYMBOLS.with(|symbols| symbols.retain(|_, symbol| symbol.image.handle != handle));
}

pub fn add_symbol(key: usize, image: Arc<Image>, name: &[u8]) {
    let symbol = Arc::new(Symbol { image, name: String::from_utf8_lossy(name).into_owned() });
    SYMBOLS.with(|symbols| _ = symbols.entry(key).or_insert(symbol));
}

pub fn symbol(key: usize) -> Option<Arc<Symbol>> {
    SYMBOLS.with(|symbols| symbols.get(&key).cloned())
}

impl Image {
    fn module(&self) -> Result<Arc<Module>> {
        let read = || {
            require!(
                !self.is_unloaded(),
                InvalidImage,
                "the library that held the device code has been unloaded"
            );
            // SAFETY: the file that registered the image is still loaded.
            read(unsafe { In::new(self.address) })
        };
        match self.module.get() {
            Some(module) => module.clone(),
            None => {
                let module = read();
                fork::once(&self.module, || module).clone()
            }
        }
    }

    fn is_unloaded(&self) -> bool {
        self.is_retired.load(Relaxed) && !keel_sys::libraries::contain(self.address)
    }

    /// Relocatable images are all linked into one program, which is known by no image's handle.
    pub fn program(self: &Arc<Self>, device: &Device) -> Result<Arc<Program>> {
        let module = self.module()?;
        let key = if module.kind == ModuleKind::Executable { self.handle } else { 0 };
        let slot = lock(&device.programs).entry(key).or_default().clone();
        slot.get_or_init(|| {
            let (images, module) = if key == 0 { link_relocatable()? } else { (vec![self.clone()], module) };
            let program = Program::load(root().runtime, &device.core, module)?;
            for (name, address) in images.iter().flat_map(|image| image.managed.with(|it| it.clone())) {
                if let Some(pointer) = program.variable(&name) {
                    // SAFETY: the variable is a pointer, and no kernel has seen the program yet.
                    unsafe {
                        device.core.upload(pointer.start, &address.to_le_bytes()[..pointer.len().min(8)])
                    }?;
                }
            }
            Ok(program)
        })
        .clone()
    }
}

fn link_relocatable() -> Result<(Vec<Arc<Image>>, Arc<Module>)> {
    let all: Vec<_> = IMAGES.with(|images| images.values().cloned().collect());
    let with_module = |image: Arc<Image>| {
        Some((image.module().ok().filter(|it| it.kind != ModuleKind::Executable)?, image))
    };
    let (modules, images): (Vec<_>, Vec<_>) = all.into_iter().filter_map(with_module).unzip();
    let linked = root().builder.link(&modules.iter().map(|module| &**module).collect::<Vec<_>>(), b"");
    Ok((
        images,
        Arc::new(
            linked.map_err(|error| refusal!(InvalidImage, "the device code does not link: {error}"))?.module,
        ),
    ))
}

impl Symbol {
    pub fn kernel(&self, device: &Device) -> Result<(Arc<Program>, usize)> {
        let program = self.image.program(device)?;
        let index = program.module.kernels.iter().position(|kernel| kernel.name == self.name);
        Ok((
            program.clone(),
            index.ok_or_else(|| refusal!(NotFound, "the module has no kernel {}", self.name))?,
        ))
    }

    pub fn variable(&self, device: &Device) -> Result<Range<usize>> {
        let found = self.image.program(device)?.variable(&self.name);
        found
            .ok_or_else(|| refusal!(NotFound, "the module has no variable {} that can be written", self.name))
    }
}
