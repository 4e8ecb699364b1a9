//! A kernel's arguments, and the command that launches it with them.

use std::sync::{Arc, Weak};

use keel_abi::program::{Argument, ArgumentKind, KernelInfo};
use keel_abi::variant::KnownArgument;

use crate::command::queue::run_now;
use crate::command::{Command, Launched, Origin};
use crate::device::image::Layout;
use crate::device::operation::{Operation, Range};
use crate::device::{ImageArgument, KernelLimits, LaunchRequest, Region, RegionKind};
use crate::error::{Cause, Error, Result};
use crate::memory::{Access, Memory};
use crate::program::{Program, kernel_of};

/// The value that an argument is set to. A binding keeps no object alive: only a command does.
#[derive(Clone)]
pub enum Binding {
    Unset,
    /// The argument is a value, a sampler or a raw address, whose bytes are in the argument block.
    Bytes,
    /// The argument points to this many bytes of local memory.
    Local(u64),
    Memory {
        memory: Weak<Memory>,
        access: Access,
        is_read_only: bool,
        image: Option<Layout>,
    },
}

#[derive(Clone)]
pub struct Arguments {
    block: Vec<u8>,
    bindings: Vec<Binding>,
    /// The size of the dynamic local memory, which follows the kernel's own variables and belongs to no argument.
    dynamic_local_bytes: u64,
    pub limits: KernelLimits,
    pub is_cooperative: bool,
    /// The last command of [`Self::launch_now`], unless an argument has changed since.
    last: Weak<Command>,
}

/// Launches of up to this many work-items may share a command. A larger one would gain nothing, and its device needs to
/// count it.
const SHARING_ITEMS: u64 = 1 << 14;

impl Arguments {
    pub fn new(kernel: &KernelInfo) -> Self {
        Self::with_local_bytes(kernel, 0)
    }

    pub fn with_local_bytes(kernel: &KernelInfo, dynamic_local_bytes: u64) -> Self {
        let bindings = vec![Binding::Unset; kernel.arguments.len()];
        Self {
            block: vec![0; kernel.argument_bytes as usize],
            bindings,
            dynamic_local_bytes,
            limits: KernelLimits::default(),
            is_cooperative: false,
            last: Weak::new(),
        }
    }

    pub fn bind(&mut self, index: usize, binding: Binding) {
        self.bindings[index] = binding;
        self.last = Weak::new();
    }

    /// `bytes` must have the argument's size.
    pub fn set_bytes(&mut self, kernel: &KernelInfo, index: usize, bytes: &[u8]) {
        let slot = slot(&mut self.block, &kernel.arguments[index]);
        if slot != bytes || !matches!(self.bindings[index], Binding::Bytes) {
            slot.copy_from_slice(bytes);
            self.bind(index, Binding::Bytes);
        }
    }

    /// Returns an argument's bytes as they were last set.
    pub fn bytes(&self, argument: &Argument) -> &[u8] {
        &self.block[argument.offset as usize..][..argument.size as usize]
    }

    /// Returns the memory objects that are bound, for a launch that must be made again after their release.
    pub fn memories(&self) -> Vec<Arc<Memory>> {
        let bound = |binding: &Binding| match binding {
            Binding::Memory { memory, .. } => memory.upgrade(),
            _ => None,
        };
        self.bindings.iter().filter_map(bound).collect()
    }

    pub fn dynamic_local_bytes(&self) -> u64 {
        self.dynamic_local_bytes
    }

    /// Fails unless every argument is set.
    pub fn check(&self, kernel: &KernelInfo) -> Result<()> {
        match self.bindings.iter().position(|binding| matches!(binding, Binding::Unset)) {
            Some(index) => Err(bad_argument(kernel, index, "is not set")),
            None => Ok(()),
        }
    }

    /// Returns the bytes of local memory that a work-group needs with these arguments. The sum saturates.
    pub fn local_bytes(&self, kernel: &KernelInfo) -> u64 {
        self.lay_out_local_memory(kernel, |_, _| {})
    }

    fn lay_out_local_memory(&self, kernel: &KernelInfo, mut place: impl FnMut(&Argument, u64)) -> u64 {
        let mut end = kernel.local_bytes.saturating_add(self.dynamic_local_bytes);
        for (argument, binding) in kernel.arguments.iter().zip(&self.bindings) {
            if let (ArgumentKind::Local { alignment }, Binding::Local(size)) = (argument.kind, binding) {
                // Kernels cast local pointers to wider types, and a vector should not straddle cache lines.
                let alignment = u64::from(alignment).max(size.min(&64).next_power_of_two());
                let offset = end.checked_next_multiple_of(alignment).unwrap_or(u64::MAX);
                place(argument, offset);
                end = offset.saturating_add(*size);
            }
        }
        end
    }

    /// Makes a command that launches the program's kernel with this index, with the current arguments.
    pub fn launch(&self, program: Arc<Program>, index: usize, range: Range) -> Result<Command> {
        construct_once(&program)?;
        self.command(program, index, range)
    }

    /// Like [`Self::launch`], but returns the previous command if it is identical and still pending, as happens when
    /// the host runs ahead in a loop. A recording must not use this, because it assumes that it owns its commands.
    pub fn launch_now(&mut self, program: &Arc<Program>, index: usize, range: Range) -> Result<Arc<Command>> {
        let is_same =
            |it: &Launched| Arc::ptr_eq(&it.program, program) && (it.kernel, it.range) == (index, range);
        if let Some(command) = self.last.upgrade().filter(|it| it.launched().is_some_and(is_same)) {
            command.use_again()?;
            return Ok(command);
        }
        let command = Arc::new(self.launch(program.clone(), index, range)?);
        if range.global.iter().product::<u64>() <= SHARING_ITEMS && keel_base::settings::get().check.is_none()
        {
            self.last = Arc::downgrade(&command);
        }
        Ok(command)
    }

    fn command(&self, program: Arc<Program>, index: usize, range: Range) -> Result<Command> {
        let kernel = kernel_of(&program.module, index);
        self.check(kernel)?;
        let mut block = Box::<[u8]>::from(&self.block[..]);
        let local_bytes = self.lay_out_local_memory(kernel, |argument, offset| {
            slot(&mut block, argument).copy_from_slice(&offset.to_le_bytes());
        });
        let limit = program.device.properties().local_memory_bytes;
        if local_bytes > limit {
            let name = &kernel.name;
            let text =
                format!("kernel {name} needs {local_bytes} bytes of local memory, and there are {limit}");
            return Err(Error::new(Cause::LocalMemory, text));
        }
        let mut command = Command::new(&program.device);
        let mut images = Vec::new();
        for (position, binding) in self.bindings.iter().enumerate() {
            let Binding::Memory { memory, access, image, .. } = binding else { continue };
            let memory = memory
                .upgrade()
                .filter(|it| !it.is_discarded())
                .ok_or_else(|| bad_argument(kernel, position, "has been released"))?;
            let address = command.uses(memory, *access)?;
            match image {
                Some(layout) => images.push(ImageArgument {
                    index: position,
                    descriptor: layout.descriptor(address),
                    format: layout.format,
                }),
                None => slot(&mut block, &kernel.arguments[position]).copy_from_slice(&address.to_le_bytes()),
            }
        }
        let regions =
            if keel_base::settings::get().check.is_some() { self.regions(&command) } else { Vec::new() };
        let launch = LaunchRequest {
            kernel: index,
            range,
            arguments: &block,
            images: &images,
            local_bytes,
            limits: self.limits,
            is_cooperative: self.is_cooperative,
            regions,
        };
        command.operation = Operation::Launch(program.executable.prepare(launch)?);
        command.origin = Origin::Launch(Launched { program, kernel: index, range, arguments: block });
        Ok(command)
    }

    /// Describes the arguments' memory for the checker. `command` lists the bound memory objects in argument order.
    fn regions(&self, command: &Command) -> Vec<Region> {
        let mut memories = command.memories();
        let region = |(position, binding): (usize, &Binding)| {
            let (size, kind) = match *binding {
                Binding::Unset | Binding::Bytes => return None,
                Binding::Local(size) => (size as usize, RegionKind::Local),
                Binding::Memory { is_read_only, image: None, .. } => memories
                    .next()
                    .map(|(it, address)| (it.size(), RegionKind::Buffer { address, is_read_only }))?,
                Binding::Memory { access, image: Some(layout), .. } => {
                    let (memory, address) = memories.next()?;
                    let is_written = access != Access::Read;
                    // The checker does not track single texels, so a written image counts as wholly written.
                    memory.note_written(0..if is_written { memory.size() } else { 0 });
                    (memory.size(), RegionKind::Image { address, is_written, layout })
                }
            };
            Some(Region { argument: Some(position), size, kind })
        };
        let dynamic =
            Region { argument: None, size: self.dynamic_local_bytes as usize, kind: RegionKind::Local };
        self.bindings.iter().enumerate().filter_map(region).chain([dynamic]).collect()
    }
}

/// Runs the constructors of a program's variables if they have not run, and waits for them.
pub fn construct_once(program: &Arc<Program>) -> Result<()> {
    let Some(constructor) = &program.module.globals.constructor else { return Ok(()) };
    program.constructed.get_or_init(|| construct(program, constructor)).clone()
}

fn construct(program: &Arc<Program>, constructor: &KernelInfo) -> Result<()> {
    let range = Range { dimensions: 1, offset: [0; 3], global: [1; 3], local: Some([1; 3]) };
    let command =
        Arguments::new(constructor).command(program.clone(), program.module.kernels.len(), range)?;
    run_now(command)
}

/// Returns an argument's bytes in an argument block.
pub fn slot<'a>(block: &'a mut [u8], argument: &Argument) -> &'a mut [u8] {
    &mut block[argument.offset as usize..][..argument.size as usize]
}

/// Returns the argument bits that a variant may be specialised for: the samplers, and the bits of the images' handles
/// that `image_mask` selects.
pub fn known_arguments(kernel: &KernelInfo, block: &[u8], image_mask: u64) -> Vec<KnownArgument> {
    let known = kernel.arguments.iter().zip(0..).filter_map(|(argument, index)| {
        let mask = match argument.kind {
            ArgumentKind::Image { .. } => image_mask,
            ArgumentKind::Sampler => u64::MAX,
            _ => return None,
        };
        let bits = u64::from_le_bytes(*block[argument.offset as usize..].first_chunk()?) & mask;
        Some(KnownArgument { index, mask, bits })
    });
    known.collect()
}

fn bad_argument(kernel: &KernelInfo, index: usize, problem: &str) -> Error {
    let name = &kernel.arguments[index].name;
    Error::new(
        Cause::KernelArgument,
        format!("argument {index} ({name}) of kernel {} {problem}", kernel.name),
    )
}
