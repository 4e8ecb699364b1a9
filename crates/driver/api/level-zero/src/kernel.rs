//! Kernels, with their arguments and their work-group size.

use std::sync::Arc;

use keel_abi::program::{Access, Argument, ArgumentKind, KernelInfo};
use keel_core::command::arguments::{Arguments, Binding};
use keel_core::error::{Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory;
use keel_core::program::Program;
use keel_core::{error, require};
use keel_ffi::{Handles, In, Out, Text};
use keel_objects::kernel::check_group_size;

use crate::Handle;
use crate::errors::{Code, check_enumeration};
use crate::image::IMAGES;
use crate::module::MODULES;
use crate::sampler::SAMPLERS;
use crate::structure::{self, Descriptor, Properties, give_text, structure};

pub static KERNELS: Handles<Kernel> = Handles::new("kernel");

pub struct Kernel {
    pub program: Arc<Program>,
    pub index: usize,
    pub launch_state: Mutex<LaunchState, { rank::KERNEL }>,
}

#[derive(Clone)]
pub struct LaunchState {
    pub arguments: Arguments,
    pub group_size: [u32; 3],
    pub offset: [u64; 3],
    /// This is kept only for the query, since kernels can always access all memory.
    indirect_access: u32,
}

structure!(KernelDescriptor = 0x1D { flags: u32, name: Text });
structure!(KernelProperties = 0x1E {
    argument_count: u32,
    required_group_size: [u32; 3],
    required_sub_group_count: u32,
    required_sub_group_size: u32,
    max_sub_group_size: u32,
    max_sub_group_count: u32,
    local_private_and_spilled_bytes: [u32; 3],
    kernel_and_module_uuid: [[u8; 16]; 2],
});
structure!(PreferredMultiple = 0x21 { items: u32 });
structure!(MaxGroupSize = 0x1_0013 { items: u32 });

impl Kernel {
    pub fn info(&self) -> &KernelInfo {
        &self.program.module.kernels[self.index]
    }

    /// `target` is the kernel's own arguments, or those of a launch of it.
    pub fn set_argument(&self, target: &mut Arguments, index: u32, size: usize, value: In<u8>) -> Result {
        let KernelInfo { name, arguments, .. } = self.info();
        let Argument { type_name, .. } = arguments.get(index as usize).ok_or_else(|| {
            error!(
                Code::InvalidKernelArgumentIndex,
                "argIndex is {index}, but kernel {name} has {} arguments",
                arguments.len()
            )
        })?;
        self.set(target, index as usize, size, value).map_err(|it| Error {
            message: format!("argument {index} ({type_name}) of kernel {name}: {}", it.message),
            ..it
        })
    }

    fn set(&self, target: &mut Arguments, index: usize, size: usize, value: In<u8>) -> Result {
        let info = self.info();
        let argument = &self.info().arguments[index];
        let is_pointer = matches!(argument.kind, ArgumentKind::Global | ArgumentKind::Constant);
        let has_any_size =
            matches!(argument.kind, ArgumentKind::Local { .. }) || (is_pointer && value.is_null());
        let wanted = argument.size as usize;
        // Programs that were written on Intel's driver rely on it to ignore trailing zero bytes of a value.
        let has_only_zeros_beyond = || {
            if !(wanted..=size_of::<u64>()).contains(&size) {
                return false;
            }
            // SAFETY: `pArgValue` is null or points to `argSize` bytes.
            let bytes = unsafe { value.bytes(size) };
            bytes.is_some_and(|it| it[wanted..].iter().all(|&byte| byte == 0))
        };
        // chipStar leaves out the unused fourth element.
        let lacks_only_padding = || size == wanted / 4 * 3 && is_vector_of_three(&argument.type_name);
        let is_same_value =
            || argument.kind == ArgumentKind::Value && (lacks_only_padding() || has_only_zeros_beyond());
        require!(
            has_any_size || size == wanted || is_same_value(),
            Code::InvalidKernelArgumentSize,
            "argSize is {size}, and must be {wanted}"
        );
        // SAFETY: for an image or a sampler, `pArgValue` is null or points to a handle. Its size was checked above.
        let handle = || unsafe { value.cast::<Handle>() }.get().unwrap_or(0);
        match argument.kind {
            ArgumentKind::Local { .. } => {
                require!(value.is_null(), Code::InvalidArgument, "pArgValue must be NULL for local memory");
                target.bind(index, Binding::Local(size as u64));
            }
            ArgumentKind::Value | ArgumentKind::Global | ArgumentKind::Constant => {
                // SAFETY: `pArgValue` is null or points to `argSize` readable bytes.
                let given = unsafe { value.bytes(size) }.unwrap_or_default();
                if let Some(given) = given.get(..wanted) {
                    target.set_bytes(info, index, given);
                } else {
                    target.set_bytes(info, index, &[given, &vec![0; wanted - given.len()]].concat());
                }
            }
            ArgumentKind::Sampler => {
                target.set_bytes(info, index, &SAMPLERS.get(handle())?.bits().to_ne_bytes())
            }
            ArgumentKind::Image { kind, access } => {
                let image = IMAGES.get(handle())?;
                require!(
                    image.kind == kind,
                    Code::InvalidArgument,
                    "the image is {:?}, and must be {kind:?}",
                    image.kind
                );
                let access =
                    if access == Access::Read { memory::Access::Read } else { memory::Access::Write };
                let memory = Arc::downgrade(&image.memory);
                target.bind(
                    index,
                    Binding::Memory { memory, access, is_read_only: false, image: Some(image.layout) },
                );
            }
        }
        Ok(())
    }
}

fn is_vector_of_three(type_name: &str) -> bool {
    let element = type_name.trim_start_matches('u').strip_suffix('3');
    matches!(element, Some("char" | "short" | "int" | "long" | "half" | "float" | "double"))
}

pub fn create(module: Handle, descriptor: Descriptor<KernelDescriptor>, kernel: Out<Handle>) -> Result {
    let module = MODULES.get(module)?;
    let descriptor = structure::read(descriptor, "desc")?;
    check_enumeration(descriptor.flags, 0x3, "flags")?;
    let name = String::from_utf8_lossy(descriptor.name.required("pKernelName")?);
    let program = module.program()?;
    let index = keel_objects::module::kernel_index(&program.module, &name)?;
    let info = &program.module.kernels[index];
    let group_size = info.required_group_size.unwrap_or([1; 3]);
    let launch_state = Mutex::new(LaunchState {
        arguments: Arguments::new(info),
        group_size,
        offset: [0; 3],
        indirect_access: 0,
    });
    kernel.give("phKernel", || Ok(KERNELS.add(Arc::new(Kernel { program, index, launch_state }))))
}

pub fn destroy(kernel: Handle) -> Result {
    KERNELS.remove(kernel).map(drop)
}

pub fn set_argument(kernel: Handle, index: u32, size: usize, value: In<u8>) -> Result {
    let kernel = KERNELS.get(kernel)?;
    kernel.set_argument(&mut lock(&kernel.launch_state).arguments, index, size, value)
}

pub fn set_group_size(kernel: Handle, x: u32, y: u32, z: u32) -> Result {
    let kernel = KERNELS.get(kernel)?;
    let size =
        check_group_size(kernel.program.device.properties(), kernel.info(), &[x, y, z].map(u64::from))?;
    lock(&kernel.launch_state).group_size = size;
    Ok(())
}

pub fn suggest_group_size(
    kernel: Handle,
    x: u32,
    y: u32,
    z: u32,
    of_x: Out<u32>,
    of_y: Out<u32>,
    of_z: Out<u32>,
) -> Result {
    let kernel = KERNELS.get(kernel)?;
    let global = [x, y, z].map(u64::from);
    let places = [of_x.required("groupSizeX")?, of_y.required("groupSizeY")?, of_z.required("groupSizeZ")?];
    require!(
        !global.contains(&0),
        Code::InvalidGlobalWidthDimension,
        "the global size is {global:?}, and may not have a 0"
    );
    let suited = || kernel.program.executable.group_size(kernel.index, global);
    let sizes = kernel.info().required_group_size.unwrap_or_else(suited);
    for (place, size) in places.iter().zip(sizes) {
        place.write(size);
    }
    Ok(())
}

impl Kernel {
    /// The work-groups of such a launch that the device holds at once.
    pub fn resident_groups(&self, launch_state: &LaunchState) -> Result<u32> {
        let items = launch_state.group_size.iter().product();
        let local_bytes = launch_state.arguments.local_bytes(self.info());
        let on_each = self.program.executable.resident_groups(self.index, items, local_bytes)?;
        Ok(on_each * self.program.device.properties().compute_units)
    }
}

pub fn cooperative_groups(kernel: Handle, count: Out<u32>) -> Result {
    let kernel = KERNELS.get(kernel)?;
    count.give("totalGroupCount", || kernel.resident_groups(&lock(&kernel.launch_state)))
}

pub fn set_offset(kernel: Handle, x: u32, y: u32, z: u32) -> Result {
    lock(&KERNELS.get(kernel)?.launch_state).offset = [x, y, z].map(u64::from);
    Ok(())
}

/// The hint is checked, and not used.
pub fn set_cache_config(kernel: Handle, flags: u32) -> Result {
    KERNELS.get(kernel)?;
    check_enumeration(flags, 0x3, "flags")
}

pub fn set_indirect_access(kernel: Handle, flags: u32) -> Result {
    let kernel = KERNELS.get(kernel)?;
    check_enumeration(flags, 0x7, "flags")?;
    lock(&kernel.launch_state).indirect_access = flags;
    Ok(())
}

pub fn indirect_access(kernel: Handle, flags: Out<u32>) -> Result {
    flags.give("pFlags", || Ok(lock(&KERNELS.get(kernel)?.launch_state).indirect_access))
}

/// `text` points to a pointer to the application's buffer.
pub fn attributes(kernel: Handle, size: Out<u32>, text: In<Out<u8>>) -> Result {
    let kernel = KERNELS.get(kernel)?;
    let room = size.as_input().read("pSize")? as usize;
    let bytes = [kernel.info().attributes.as_bytes(), &[0]].concat();
    if let Some(buffer) = text.get()
        && room > 0
    {
        require!(
            room >= bytes.len(),
            Code::InvalidSize,
            "pSize is {room}, but the attributes have {} bytes",
            bytes.len()
        );
        // SAFETY: the buffer has `*pSize` bytes, which was found above to be enough.
        unsafe { buffer.write_all(&bytes) };
    }
    size.write(bytes.len() as u32);
    Ok(())
}

pub fn name(kernel: Handle, size: Out<usize>, buffer: Out<u8>) -> Result {
    give_text(size, buffer, &KERNELS.get(kernel)?.info().name)
}

pub fn properties(kernel: Handle, properties: Properties<KernelProperties>) -> Result {
    let kernel = KERNELS.get(kernel)?;
    let info = kernel.info();
    let device = kernel.program.device.properties();
    let uuid = |bytes: &[u8]| *blake3::hash(bytes).as_bytes().first_chunk().expect("a hash has 32 bytes");
    let items = info.required_group_size.map_or(device.max_group_items, |size| size.iter().product());
    let sub_group_size = device.sub_group_size(info);
    let body = KernelProperties {
        argument_count: info.arguments.len() as u32,
        required_group_size: info.required_group_size.unwrap_or_default(),
        required_sub_group_count: info.required_sub_group_count.unwrap_or(0),
        required_sub_group_size: info.required_sub_group_size.unwrap_or(0),
        max_sub_group_size: sub_group_size,
        max_sub_group_count: items.div_ceil(sub_group_size),
        local_private_and_spilled_bytes: [info.local_bytes, info.private_bytes, 0]
            .map(|it| it.min(u32::MAX.into()) as u32),
        kernel_and_module_uuid: [uuid(info.name.as_bytes()), uuid(&kernel.program.module.bitcode)],
    };
    structure::fill(properties, "pKernelProperties", body)?;
    structure::fill_extension(
        properties,
        PreferredMultiple { items: device.preferred_group_multiple() as u32 },
    );
    structure::fill_extension(properties, MaxGroupSize { items });
    Ok(())
}
