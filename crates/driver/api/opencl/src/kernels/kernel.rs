//! Kernel objects and their arguments.

use std::sync::Arc;

use keel_abi::image::ImageKind;
use keel_core::error::{Error, Result};
use keel_core::{bail, error, require};

use keel_abi::program::{Access, Argument, ArgumentKind, KernelInfo, Module};
use keel_core::command::arguments::{Arguments, Binding};
use keel_core::device::capabilities::Sharing;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::{memory, program};
use keel_ffi::Text;
use opencl_sys::*;

use crate::common::errors::ErrorCallback;
use crate::common::handle::{Created, Handle, Id, Object, created, publish};
use crate::common::pointers::{In, Out};
use crate::devices::device::Device;
use crate::memory::mem_object::Mem;
use crate::memory::sampler::Sampler;
use crate::programs::program::Program;

pub struct Kernel {
    id: Id<Self>,
    pub program: Arc<Program>,
    module: Arc<Module>,
    index: usize,
    /// There is an entry for each of the program's devices, which is `None` if nothing was built for it.
    instances: Vec<Option<Instance>>,
    pub arguments: Mutex<Arguments, { rank::KERNEL }>,
}

/// A kernel as it was built for one device.
struct Instance {
    executable: Arc<program::Program>,
    /// The kernel's index in that executable.
    index: usize,
}

impl Object for Kernel {
    const INVALID: cl_int = CL_INVALID_KERNEL;
    const NAME: &'static str = "kernel";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        self.program.error_callback()
    }
}

impl Kernel {
    fn named(program: &Arc<Program>, name: &[u8]) -> Result<Self> {
        let mut state = lock(&program.state);
        let find = |module: &Module| module.kernels.iter().position(|kernel| kernel.name.as_bytes() == name);
        let module = state.executable()?;
        let name = String::from_utf8_lossy(name);
        let index = keel_objects::module::kernel_index(&module, &name)?;
        let signature = |kernel: &KernelInfo| {
            kernel.arguments.iter().map(|it| (it.kind, it.offset, it.size)).collect::<Vec<_>>()
        };
        let instance = |loaded: &Arc<program::Program>| {
            let is_alike = |&theirs: &usize| {
                signature(&loaded.module.kernels[theirs]) == signature(&module.kernels[index])
            };
            let found = find(&loaded.module)
                .filter(is_alike)
                .map(|theirs| Instance { executable: loaded.clone(), index: theirs });
            found.ok_or_else(|| {
                error!(CL_INVALID_KERNEL_DEFINITION, "kernel {name} differs between the program's devices")
            })
        };
        let instances = state.builds.iter().map(|build| build.loaded.as_ref().map(instance).transpose());
        let instances = instances.collect::<Result<_>>()?;
        let arguments = Mutex::new(Arguments::new(&module.kernels[index]));
        state.kernels += 1;
        Ok(Self { id: Id::new(), program: program.clone(), module, index, instances, arguments })
    }

    pub fn info(&self) -> &KernelInfo {
        &self.module.kernels[self.index]
    }

    /// The executable for a device, and the kernel's index in it.
    pub fn instance(&self, device: &Device) -> Result<(&Arc<program::Program>, usize)> {
        match device.ancestor_positions(&self.program.devices).find_map(|at| self.instances[at].as_ref()) {
            Some(Instance { executable, index }) => Ok((executable, *index)),
            None => bail!(
                CL_INVALID_PROGRAM_EXECUTABLE,
                "kernel {} was not built for this device",
                self.info().name
            ),
        }
    }

    pub fn argument(&self, index: u32) -> Result<&Argument> {
        let KernelInfo { name, arguments, .. } = self.info();
        let count = arguments.len();
        arguments.get(index as usize).ok_or_else(|| {
            error!(CL_INVALID_ARG_INDEX, "arg_index is {index}, but kernel {name} has {count} arguments")
        })
    }

    /// Prefixes an error message with the declaration of the argument that it is about.
    fn name_argument(&self, index: u32, error: Error) -> Error {
        let kernel = &self.info().name;
        let Argument { name, type_name, .. } = &self.info().arguments[index as usize];
        // SPIR-V need not name its parameters.
        let declaration = format!("{type_name} {name}");
        let message =
            format!("argument {index} ({}) of kernel {kernel}: {}", declaration.trim_end(), error.message);
        Error { message, ..error }
    }

    /// `target` is the kernel's own arguments, or those of a recorded launch of it.
    pub fn set_argument(&self, target: &mut Arguments, index: u32, size: usize, value: In<u8>) -> Result {
        self.argument(index)?;
        self.set(target, index as usize, size, value).map_err(|error| self.name_argument(index, error))
    }

    /// Fails with `code` unless the argument is a pointer.
    pub fn set_address(&self, target: &mut Arguments, index: u32, address: usize, code: cl_int) -> Result {
        if !is_pointer(self.argument(index)?) {
            return Err(
                self.name_argument(index, error!(code, "it is no pointer to global or constant memory"))
            );
        }
        target.set_bytes(self.info(), index as usize, &address.to_ne_bytes());
        Ok(())
    }

    /// Nothing needs to be kept, since a kernel can access every allocation that its device can.
    pub fn check_exec_info(&self, name: cl_kernel_exec_info, size: usize, value: In<u8>) -> Result {
        let is_valid = match name {
            CL_KERNEL_EXEC_INFO_SVM_PTRS
            | CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL
            | CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT => size.is_multiple_of(size_of::<usize>()),
            CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM
            | CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL
                ..=CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL => size == size_of::<cl_bool>(),
            _ => bail!(CL_INVALID_VALUE, "param_name {name:#x} is not execution information that Keel knows"),
        };
        require!(
            is_valid,
            CL_INVALID_VALUE,
            "param_value_size is {size}, which does not suit param_name {name:#x}"
        );
        require!(
            size == 0 || !value.is_null(),
            CL_INVALID_VALUE,
            "param_value is NULL, but param_value_size is {size}"
        );
        if name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM {
            // SAFETY: for this name, `param_value` points to a `cl_bool`. Its size was checked above.
            let value = unsafe { value.cast::<cl_bool>() };
            let reaches_system =
                |device: &Arc<Device>| device.properties().capabilities.memory.system != Sharing::None;
            require!(
                value.get() == Some(CL_FALSE) || self.program.context.devices.iter().any(reaches_system),
                CL_INVALID_OPERATION,
                "param_value asks for the system's memory, which no device of the context reaches"
            );
        }
        Ok(())
    }

    fn set(&self, target: &mut Arguments, index: usize, size: usize, value: In<u8>) -> Result {
        let argument = &self.info().arguments[index];
        let info = self.info();
        if !matches!(argument.kind, ArgumentKind::Local { .. }) {
            require!(
                size == argument.size as usize,
                CL_INVALID_ARG_SIZE,
                "arg_size is {size}, and must be {}",
                argument.size
            );
        }
        match argument.kind {
            ArgumentKind::Value => {
                // SAFETY: `arg_value` is null or points to `arg_size` bytes.
                let bytes = unsafe { value.bytes(size) };
                target.set_bytes(
                    info,
                    index,
                    bytes.ok_or_else(|| error!(CL_INVALID_ARG_VALUE, "arg_value is NULL"))?,
                )
            }
            ArgumentKind::Local { .. } => {
                require!(value.is_null(), CL_INVALID_ARG_VALUE, "arg_value must be NULL for local memory");

                target.bind(index, Binding::Local(size as u64));
            }
            ArgumentKind::Sampler => {
                // SAFETY: for a sampler, `arg_value` is null or points to a `cl_sampler`. Its size was checked above.
                let value = unsafe { value.cast::<Handle<Sampler>>() };
                let sampler = value.get().unwrap_or(Handle::NULL).named(&"arg_value")?;
                self.program.context.check_same(&sampler.context, &"the sampler")?;
                target.set_bytes(info, index, &sampler.state.bits().to_ne_bytes());
            }
            ArgumentKind::Global | ArgumentKind::Constant | ArgumentKind::Image { .. } => {
                // SAFETY: for a buffer or an image, `arg_value` is null or points to a `cl_mem`. Its size was
                // checked above.
                let value = unsafe { value.cast::<Handle<Mem>>() };
                match value.get().unwrap_or(Handle::NULL) {
                    handle if handle.is_null() && is_pointer(argument) => {
                        target.set_bytes(info, index, &[0; 8])
                    }
                    handle => target.bind(index, self.memory_binding(index, &*handle.named(&"arg_value")?)?),
                }
            }
        }
        Ok(())
    }

    fn memory_binding(&self, index: usize, memory: &Mem) -> Result<Binding> {
        let argument = &self.info().arguments[index];
        self.program.context.check_same(&memory.context, &"the memory object")?;
        let kind = match argument.kind {
            ArgumentKind::Image { kind, access } => {
                let forbidding = match access {
                    Access::Read => CL_MEM_WRITE_ONLY,
                    Access::Write => CL_MEM_READ_ONLY,
                    Access::ReadWrite => CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,
                };
                let flags = memory.flags;
                let is_allowed = memory.layout.is_none() || flags & forbidding == 0;
                require!(
                    is_allowed,
                    CL_INVALID_ARG_VALUE,
                    "the image's flags {flags:#x} forbid the access {access:?}"
                );
                object_type(kind)
            }
            _ => CL_MEM_OBJECT_BUFFER,
        };
        require!(
            memory.kind == kind,
            CL_INVALID_MEM_OBJECT,
            "the memory object has type {:#x}, and must have {kind:#x}",
            memory.kind
        );
        // Each device may have had its own build options.
        let is_written = |instance: &Instance| {
            instance.executable.module.kernels[instance.index].arguments[index].is_written
        };
        let is_read_only = memory.flags & CL_MEM_READ_ONLY != 0;
        let writes = self.instances.iter().flatten().any(is_written) && !is_read_only;
        let access = if writes { memory::Access::Write } else { memory::Access::Read };
        Ok(Binding::Memory {
            memory: Arc::downgrade(&memory.core),
            access,
            is_read_only,
            image: memory.layout,
        })
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        lock(&self.program.state).kernels -= 1;
    }
}

fn is_pointer(argument: &Argument) -> bool {
    matches!(argument.kind, ArgumentKind::Global | ArgumentKind::Constant)
}

fn object_type(kind: ImageKind) -> cl_mem_object_type {
    match kind {
        ImageKind::D1 => CL_MEM_OBJECT_IMAGE1D,
        ImageKind::D1Buffer => CL_MEM_OBJECT_IMAGE1D_BUFFER,
        ImageKind::D1Array => CL_MEM_OBJECT_IMAGE1D_ARRAY,
        ImageKind::D2 | ImageKind::D2Depth => CL_MEM_OBJECT_IMAGE2D,
        ImageKind::D2Array | ImageKind::D2ArrayDepth => CL_MEM_OBJECT_IMAGE2D_ARRAY,
        ImageKind::D3 => CL_MEM_OBJECT_IMAGE3D,
    }
}

pub fn create(program: Handle<Program>, name: Text) -> Result<Created> {
    let program = program.get()?;
    created(Kernel::named(
        &program,
        name.get().ok_or_else(|| error!(CL_INVALID_VALUE, "kernel_name is NULL"))?,
    )?)
}

pub fn create_all(
    program: Handle<Program>,
    capacity: u32,
    kernels: Out<Handle<Kernel>>,
    count: Out<u32>,
) -> Result {
    let program = program.get()?;
    let module = lock(&program.state).executable()?;
    // A kernel whose definition differs between devices is left out.
    let made: Vec<_> =
        module.kernels.iter().filter_map(|it| Kernel::named(&program, it.name.as_bytes()).ok()).collect();
    let total = made.len() as u32;
    if !kernels.is_null() {
        require!(capacity >= total, CL_INVALID_VALUE, "num_kernels is {capacity}, but program has {total}");
        // SAFETY: `kernels` has `num_kernels` elements, which was found above to be enough.
        unsafe { kernels.write_all(&made.into_iter().map(publish).collect::<Vec<_>>()) };
    }
    count.write(total);
    Ok(())
}

pub fn clone(source: Handle<Kernel>) -> Result<Created> {
    let source = source.named(&"source_kernel")?;
    let kernel = Kernel::named(&source.program, source.info().name.as_bytes())?;
    let arguments = lock(&source.arguments).clone();
    *lock(&kernel.arguments) = arguments;
    created(kernel)
}

pub fn set_argument(kernel: Handle<Kernel>, index: u32, size: usize, value: In<u8>) -> Result {
    let kernel = kernel.get()?;
    kernel.set_argument(&mut lock(&kernel.arguments), index, size, value)
}

/// Sets an argument to an address: of SVM, of USM, of the system or of a buffer. `NO_POINTER` is the
/// call's code for an argument of another kind.
pub fn set_address<const NO_POINTER: cl_int>(kernel: Handle<Kernel>, index: u32, address: usize) -> Result {
    let kernel = kernel.get()?;
    kernel.set_address(&mut lock(&kernel.arguments), index, address, NO_POINTER)
}

pub fn set_exec_info(
    kernel: Handle<Kernel>,
    name: cl_kernel_exec_info,
    size: usize,
    value: In<u8>,
) -> Result {
    let kernel = kernel.get()?;
    kernel.check_exec_info(name, size, value)
}
