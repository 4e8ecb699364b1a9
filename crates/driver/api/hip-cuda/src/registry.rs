//! The images that executables and modules bring, and the names of their kernels and variables.
//!
//! Registering touches no device. An image is read, and loaded on a device, when it is first used there.
//!
//! An image is unregistered at `dlclose` and at `exit`, in both cases before some global destructors, which may still
//! launch its kernels. So it is only retired, and stays until the next library registers an image.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use keel_abi::program::{CONSTANT_COPY_INFIX, Module, ModuleKind};
use keel_core::error::{Cause, Result};
use keel_core::ids::new_id;
use keel_core::locks::lock;
use keel_core::program::Program;
use keel_core::{error, require};
use keel_ffi::In;
use keel_formats::binary::{self, HEADER_BYTES};
use keel_objects::kernel::Kernel;
use keel_sys::fork::{self, Inherited};
use keel_sys::libraries::start_of_file_at;

use crate::device::{self, Device, Function};
use crate::managed::ManagedVariable;

static IMAGES: Inherited<BTreeMap<usize, Arc<Image>>> = Inherited::new(BTreeMap::new());
/// By the address of a kernel's handle or a variable's shadow on the host, or by a module's function.
static SYMBOLS: Inherited<BTreeMap<usize, Arc<Symbol>>> = Inherited::new(BTreeMap::new());

pub struct Image {
    pub handle: usize,
    /// Where it lies in an executable, unless it has been read already.
    address: usize,
    module: OnceLock<Result<Arc<Module>>>,
    first_of_program: OnceLock<usize>,
    pub managed: Inherited<Vec<ManagedVariable>>,
    is_retired: AtomicBool,
    /// The handle of the context that has loaded it as a module, or zero.
    context: usize,
    /// The handles that the application has been given for its kernels, by their names.
    kernel_handles: Inherited<BTreeMap<String, usize>>,
}

pub struct Symbol {
    /// Unlike its address, it is never used again.
    id: usize,
    pub image: Arc<Image>,
    pub name: String,
    c_name: OnceLock<CString>,
}

fn decode(bytes: &[u8]) -> Result<Arc<Module>> {
    binary::decode(bytes).map(Arc::new).map_err(|why| error!(Cause::Image, "{why}"))
}

/// # Safety
/// The image must be as long as its header says.
unsafe fn read(image: In<u8>) -> Result<Arc<Module>> {
    // SAFETY: the caller's promise.
    let header = unsafe { image.slice(HEADER_BYTES, "image") }?.try_into().expect("it has that length");
    let length = binary::length(header).map_err(|why| error!(Cause::Image, "{why}"))?;
    // SAFETY: as above.
    decode(unsafe { image.slice(length, "image") }?)
}

/// Returns its handle.
pub fn add_image(address: usize, module: Option<Arc<Module>>, context: usize) -> usize {
    let handle = new_id();
    let module = module.map_or_else(OnceLock::new, |module| Ok(module).into());
    let image = Image {
        handle,
        address,
        module,
        first_of_program: OnceLock::new(),
        managed: Inherited::default(),
        is_retired: AtomicBool::new(false),
        context,
        kernel_handles: Inherited::default(),
    };
    IMAGES.with(|images| images.insert(handle, Arc::new(image)));
    handle
}

/// For an image in an executable or a library, which may have the addresses of one that was unloaded.
pub fn register_image(address: usize) -> usize {
    let retired: Vec<_> =
        IMAGES.with(|images| images.values().filter(|it| it.is_retired.load(Relaxed)).cloned().collect());
    for image in retired {
        remove_image(image.handle);
        // An image that was never read is on no device, and asking for the devices would start them.
        if image.module.get().is_some() {
            for device in device::all_contexts() {
                device.unload(image.handle);
            }
        }
    }
    add_image(address, None, 0)
}

pub fn retire_image(handle: usize) {
    if let Ok(image) = image(handle) {
        image.is_retired.store(true, Relaxed);
    }
}

pub fn image(handle: usize) -> Result<Arc<Image>> {
    let found = IMAGES.with(|images| images.get(&handle).cloned());
    found.ok_or_else(|| error!(Cause::Handle, "{handle:#x} is no module"))
}

pub fn remove_image(handle: usize) {
    IMAGES.with(|images| images.remove(&handle));
    SYMBOLS.with(|symbols| symbols.retain(|_, symbol| symbol.image.handle != handle));
}

/// Unloads a module or a library from every context.
pub fn unload(handle: usize) {
    let managed = image(handle).map(|it| it.managed.with(std::mem::take)).unwrap_or_default();
    remove_image(handle);
    for device in device::all_contexts() {
        device.unload(handle);
        if !managed.is_empty() {
            device.primary.context.wait_until_idle();
        }
    }
    managed.into_iter().for_each(ManagedVariable::free);
}

pub fn remove_modules_of(context: usize) {
    let handles: Vec<_> = IMAGES
        .with(|images| images.values().filter(|it| it.context == context).map(|it| it.handle).collect());
    handles.into_iter().for_each(unload);
}

pub fn add_symbol(key: usize, image: Arc<Image>, name: &[u8]) {
    let symbol = Arc::new(Symbol::new(image, name));
    SYMBOLS.with(|symbols| _ = symbols.entry(key).or_insert(symbol));
}

pub fn symbol(key: usize) -> Option<Arc<Symbol>> {
    SYMBOLS.with(|symbols| symbols.get(&key).cloned())
}

/// The bytes of the `__managed__` variable that starts at this address.
pub fn managed_variable(address: usize) -> Option<Range<usize>> {
    let images: Vec<_> = IMAGES.with(|images| images.values().cloned().collect());
    let find = |all: &mut Vec<ManagedVariable>| {
        all.iter().map(|it| it.bytes.clone()).find(|bytes| bytes.start == address)
    };
    images.iter().find_map(|image| image.managed.with(find))
}

impl Image {
    /// It is the same each time.
    pub fn kernel_handle(self: &Arc<Self>, name: &str) -> usize {
        let handle = self.kernel_handles.with(|all| *all.entry(name.into()).or_insert_with(new_id));
        add_symbol(handle, self.clone(), name.as_bytes());
        handle
    }

    pub fn module(&self) -> Result<Arc<Module>> {
        let read = || {
            require!(
                !self.is_unloaded(),
                Cause::Image,
                "the library that held the device code has been unloaded"
            );
            // SAFETY: the file that registered the image is still loaded.
            unsafe { read(In::new(self.address)) }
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
        self.is_retired.load(Relaxed) && start_of_file_at(self.address).is_none()
    }

    /// The images that make one program with this one. As with nvcc, relocatable code is linked within each executable
    /// or shared library.
    fn linked_with(self: &Arc<Self>) -> Vec<Arc<Self>> {
        let is_relocatable = |image: &Self| image.module().is_ok_and(|it| it.kind != ModuleKind::Executable);
        let Some(file) = is_relocatable(self).then(|| start_of_file_at(self.address)).flatten() else {
            return vec![self.clone()];
        };
        let mut all: Vec<_> = IMAGES.with(|images| images.values().cloned().collect());
        all.retain(|image| start_of_file_at(image.address) == Some(file) && is_relocatable(image));
        all
    }

    /// A program is known by the handle of its first image.
    pub fn program(self: &Arc<Self>, device: &Device) -> Result<Arc<Program>> {
        let module = self.module()?;
        let key = match self.first_of_program.get() {
            Some(&key) => key,
            None => {
                let key = self.linked_with().first().map_or(self.handle, |it| it.handle);
                *fork::once(&self.first_of_program, || key)
            }
        };
        let slot = lock(&device.programs).entry(key).or_default().clone();
        slot.get_or_init(|| {
            let images = self.linked_with();
            let module = if module.kind == ModuleKind::Executable { module } else { link(&images)? };
            let core = device.primary.device();
            let mut explanation = String::new();
            let program = keel_objects::module::load(core, module, &mut explanation)?;
            if !explanation.is_empty() {
                keel_base::log::line(explanation.trim_end());
            }
            if program.module.globals.constructor.as_ref().is_some_and(|it| it.uses_heap) {
                device.primary.limits.attach_heap(&program)?;
            }
            for ManagedVariable { name, bytes } in
                images.iter().flat_map(|image| image.managed.with(|it| it.clone()))
            {
                if let Some(pointer) = program.variable(&name) {
                    // SAFETY: the variable is a pointer, and no kernel has seen the program yet.
                    unsafe {
                        core.upload(pointer.start, &bytes.start.to_le_bytes()[..pointer.len().min(8)])
                    }?;
                }
            }
            Ok(program)
        })
        .clone()
    }
}

fn link(images: &[Arc<Image>]) -> Result<Arc<Module>> {
    let modules = images.iter().map(|image| image.module()).collect::<Result<Vec<_>>>()?;
    crate::images::link(&modules.iter().map(|module| &**module).collect::<Vec<_>>()).map(Arc::new)
}

impl Symbol {
    pub fn new(image: Arc<Image>, name: &[u8]) -> Self {
        Self {
            id: new_id(),
            image,
            name: String::from_utf8_lossy(name).into_owned(),
            c_name: OnceLock::new(),
        }
    }

    pub fn c_name(&self) -> &CString {
        fork::once(&self.c_name, || CString::new(&*self.name).unwrap_or_default())
    }

    pub fn kernel(&self, device: &Device) -> Result<Kernel> {
        Kernel::named(self.image.program(device)?, &self.name)
    }

    pub fn function(&self, device: &Device) -> Result<Arc<Function>> {
        if let Some(function) = lock(&device.functions).get(&self.id) {
            return Ok(function.clone());
        }
        let function = Arc::new(Function {
            kernel: self.kernel(device)?,
            image: self.image.handle,
            max_dynamic_shared_bytes: (-1).into(),
            shared_carveout: (-1).into(),
            staged: Default::default(),
        });
        Ok(lock(&device.functions).entry(self.id).or_insert(function).clone())
    }

    pub fn variable(&self, device: &Device) -> Result<Range<usize>> {
        let program = self.image.program(device)?;
        // nvcc does not mangle the name of a static variable, and clang does.
        let mangled = format!("_ZL{}{}", self.name.len(), self.name);
        let is_static =
            program.module.globals.variables.iter().any(|it| it.name.split('.').next() == Some(&mangled));
        let name = if is_static && program.variable(&self.name).is_none() { &mangled } else { &self.name };
        if let Some(managed) = self.image.managed.with(|all| all.iter().find(|it| it.name == *name).cloned())
        {
            return Ok(managed.bytes);
        }
        let prefix = format!("{name}{CONSTANT_COPY_INFIX}");
        let mut copies = program.module.globals.variables.iter().filter(|it| it.name.starts_with(&prefix));
        let found = program.variable(name).or_else(|| program.variable(&copies.next()?.name));
        require!(
            program.variable(name).is_some() || copies.next().is_none(),
            Cause::NotFound,
            "several files have a static constant {name}, and the host cannot tell them apart"
        );
        found.ok_or_else(|| error!(Cause::NotFound, "the module has no variable {name}"))
    }
}
