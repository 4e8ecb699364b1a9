//! What the libraries share. A routine adds commands to a [`Plan`], which a stream then runs or captures.
//!
//! A routine never reads the device's memory while it is planned, so the same plan is right whenever it runs. Kernels are
//! CUDA, compiled at their first use. Every argument of theirs is made of 64-bit words.

mod combine;
mod element;
mod kernels;
mod matrix;
mod memory;

use std::sync::Arc;

use keel_core::command::arguments::Arguments;
use keel_core::command::{Command, library_call};
use keel_core::device::operation::Range;
use keel_core::device::{Device, Purpose, is_same};
use keel_core::error;
use keel_core::error::{Cause, Result};
use keel_objects::context::Context;
use keel_objects::stream::{Kind, Stream};
pub use keel_objects::work_spaces::Scratch;
use keel_objects::work_spaces::WorkSpaces;
use keel_platform::root;

pub use crate::combine::{Activation, Combination, Triangle};
pub use crate::element::{Element, Scalar};
pub use crate::kernels::{Kernels, Macros, Words};
pub use crate::matrix::Matrix;
pub use crate::memory::{check_range, download, upload};

/// The threads of a block, for most kernels.
pub const BLOCK: u32 = 256;

pub struct Plan {
    device: Arc<dyn Device>,
    commands: Vec<Command>,
    scratch: Vec<Arc<Scratch>>,
    work_spaces: Arc<WorkSpaces>,
}

/// The grid and the block of a launch. Kernels have grid-stride loops, so a grid may be smaller than the work.
#[derive(Clone, Copy)]
pub struct Shape {
    pub grid: [usize; 3],
    pub block: u32,
}

impl Shape {
    pub const SINGLE: Self = Self { grid: [1; 3], block: 1 };

    /// A thread for each of `items` in x, and a block for each of the others.
    pub fn covering([items, y, z]: [usize; 3]) -> Self {
        let block = if items <= 32 { 32 } else { BLOCK };
        Self { grid: [items.div_ceil(block as usize), y, z], block }
    }
}

impl Plan {
    pub fn new(device: &Arc<dyn Device>) -> Self {
        Self {
            device: device.clone(),
            commands: Vec::new(),
            scratch: Vec::new(),
            work_spaces: Arc::default(),
        }
    }

    /// The commands must then go to this stream.
    pub fn for_stream(stream: &Stream) -> Self {
        Self { work_spaces: stream.work_spaces(), ..Self::new(stream.device()) }
    }

    pub fn device(&self) -> &Arc<dyn Device> {
        &self.device
    }

    /// Whether code for the host's processor is to take the place of kernels that are written for a GPU.
    pub fn is_native(&self) -> bool {
        is_same(&self.device, &root().cpu) && keel_base::settings::get().native_libraries
    }

    /// `name` is the call's.
    pub fn into_commands(self, name: &'static str) -> Vec<Arc<Command>> {
        library_call::join(name, self.commands, self.scratch)
    }

    /// Runs the commands outside any stream, and waits for them.
    pub fn run_now(self, name: &'static str) -> Result {
        let stream = Stream::new(&Arc::new(Context::new(vec![self.device.clone()])), Kind::NonBlocking);
        stream.run_all(self.into_commands(name))?;
        stream.synchronise()
    }

    /// A vector in scratch memory, which holds these bytes from now on.
    pub fn constant(&mut self, element: Element, bytes: &[u8]) -> Result<Matrix> {
        let address = self.keep(Scratch::new(&self.device, bytes.len(), Purpose::Device)?);
        upload(address, bytes)?;
        Ok(Matrix::vector("the work space", element, address, bytes.len() / element.bytes(), 1))
    }

    /// The memory lasts as long as the commands.
    pub fn keep(&mut self, memory: Arc<Scratch>) -> usize {
        let address = memory.address();
        self.scratch.push(memory);
        address
    }

    /// Other calls may overwrite it before and after these commands.
    pub fn scratch(&mut self, bytes: usize) -> Result<usize> {
        let space = self.work_spaces.take(&self.device, bytes, &self.scratch)?;
        Ok(self.keep(space))
    }

    /// Matrices with no gaps.
    pub fn scratch_matrix(
        &mut self,
        element: Element,
        [rows, columns]: [usize; 2],
        count: usize,
    ) -> Result<Matrix> {
        let bytes = [rows, columns, count].into_iter().try_fold(element.bytes(), usize::checked_mul);
        let address = self.scratch(
            bytes.ok_or_else(|| error!(Cause::Memory, "the work space is larger than any memory"))?,
        )?;
        Ok(Matrix::new("the work space", element, address, [rows, columns], [1, rows as i64])
            .batch(count, (rows * columns) as i64))
    }

    pub fn launch(
        &mut self,
        kernels: &Kernels,
        macros: &Macros,
        name: &str,
        shape: Shape,
        given: &[&dyn Words],
    ) -> Result {
        if shape.grid.contains(&0) {
            return Ok(());
        }
        let mut words = Vec::new();
        given.iter().try_for_each(|argument| argument.append_to(&mut words))?;
        let kernel = kernels.kernel(&self.device, macros, name)?;
        let info = kernel.info();
        let bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        assert_eq!(
            bytes.len(),
            info.arguments.iter().map(|it| it.size as usize).sum::<usize>(),
            "the arguments fit {name}"
        );
        let (mut arguments, mut rest) = (Arguments::new(info), &bytes[..]);
        for (index, argument) in info.arguments.iter().enumerate() {
            arguments.set_bytes(info, index, rest.split_off(..argument.size as usize).expect("they fit"));
        }
        let limits = [1 << 20, 65535, 65535];
        let range = Range::of_groups(
            [0, 1, 2].map(|d| shape.grid[d].min(limits[d]) as u32),
            [shape.block, 1, 1],
            [0; 3],
        );
        self.commands.push(arguments.launch(
            kernel.program.clone(),
            kernel.index,
            range.expect("the grid is limited"),
        )?);
        Ok(())
    }

    /// Native code, whose parts the CPU device's threads share.
    pub fn in_parallel(&mut self, parts: usize, run: impl Fn(usize) -> Result + Send + Sync + 'static) {
        if parts > 0 {
            self.commands
                .push(Command::new(&self.device).in_parallel(parts as u64, move |part| run(part as usize)));
        }
    }

    /// A step on the host, which reaches any device's memory by [`download`] and [`upload`].
    pub fn on_host(&mut self, step: impl Fn() -> Result + Send + Sync + 'static) {
        self.commands.push(Command::new(&root().cpu).blocking_on(step));
    }

    pub fn threads(&self) -> usize {
        self.device.properties().compute_units as usize
    }
}
