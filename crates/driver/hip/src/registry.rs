//! The images that executables and modules bring, and the names of their kernels and variables.
//!
//! Registering touches no device. An image is read, and loaded on a device, when it is first used there.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use keel_abi::program::{Module, ModuleKind};
use keel_build::binary::{self, HEADER_BYTES};
use keel_core::locks::{Mutex, lock};
use keel_core::program::Program;
use keel_entry::{In, new_handle};
use keel_platform::root;

use crate::devices::Device;
use crate::refusal::{Result, refusal};

static IMAGES: Mutex<BTreeMap<usize, Arc<Image>>> = Mutex::new(BTreeMap::new());
/// By the address of a kernel's handle or a variable's shadow on the host, or by a module's function.
static SYMBOLS: Mutex<BTreeMap<usize, Arc<Symbol>>> = Mutex::new(BTreeMap::new());

pub struct Image {
    handle: usize,
    /// Where it lies in an executable, unless it has been read already.
    address: usize,
    module: OnceLock<Result<Arc<Module>>>,
    /// The pointers to `__managed__` variables, by their names.
    pub managed: Mutex<Vec<(String, usize)>>,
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
    lock(&IMAGES).insert(handle, Arc::new(Image { handle, address, module, managed: Mutex::default() }));
    handle
}

pub fn image(handle: usize) -> Result<Arc<Image>> {
    lock(&IMAGES).get(&handle).cloned().ok_or_else(|| refusal!(InvalidHandle, "{handle:#x} is no module"))
}

pub fn remove_image(handle: usize) {
    lock(&IMAGES).remove(&handle);
    lock(&SYMBOLS).retain(|_, symbol| symbol.image.handle != handle);
}

pub fn add_symbol(key: usize, image: Arc<Image>, name: &[u8]) {
    let name = String::from_utf8_lossy(name).into_owned();
    lock(&SYMBOLS).entry(key).or_insert(Arc::new(Symbol { image, name }));
}

pub fn symbol(key: usize) -> Option<Arc<Symbol>> {
    lock(&SYMBOLS).get(&key).cloned()
}

impl Image {
    fn module(&self) -> Result<Arc<Module>> {
        // SAFETY: the executable that registered the image holds it until it unregisters it.
        self.module.get_or_init(|| read(unsafe { In::new(self.address) })).clone()
    }

    /// Relocatable images are all linked into one program, which is known by no image's handle.
    pub fn program(self: &Arc<Self>, device: &Device) -> Result<Arc<Program>> {
        let module = self.module()?;
        let key = if module.kind == ModuleKind::Executable { self.handle } else { 0 };
        let slot = lock(&device.programs).entry(key).or_default().clone();
        slot.get_or_init(|| {
            let (images, module) = if key == 0 { link_relocatable()? } else { (vec![self.clone()], module) };
            let program = Program::load(root().runtime, &device.core, module)?;
            for (name, address) in images.iter().flat_map(|image| lock(&image.managed).clone()) {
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
    let all: Vec<_> = lock(&IMAGES).values().cloned().collect();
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
