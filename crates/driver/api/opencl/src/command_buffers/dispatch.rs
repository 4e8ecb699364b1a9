//! A recorded launch with its own arguments and range, from which its command can be made again after an update.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::arguments::Arguments;
use keel_core::error::Result;
use keel_core::locks::lock;
use keel_core::memory::Memory;
use keel_core::require;
use opencl_sys::*;

use crate::common::pointers::{In, Properties};
use crate::devices::capabilities::MUTABLE_FIELDS;
use crate::kernels::kernel::Kernel;
use crate::kernels::launch::{self, Sizes};
use crate::queues::queue::Queue;

#[derive(Clone)]
pub struct Dispatch {
    pub kernel: Arc<Kernel>,
    pub properties: Properties,
    pub arguments: Arguments,
    pub sizes: Sizes,
    /// Keeps the arguments' memory, which the application may release before it updates something else.
    _memories: Vec<Arc<Memory>>,
}

/// Returns whether a value of either property for assertions promises that no update adds work-groups.
pub fn promises_no_more_groups(assertions: Option<u64>) -> Result<bool> {
    let bits = assertions.unwrap_or(0);
    let known = CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR;
    require!(bits & !known == 0, CL_INVALID_VALUE, "properties has the unknown assertions {bits:#x}");
    Ok(bits != 0)
}

impl Dispatch {
    /// `is_promised` says that the command-buffer was created with the assertion about work-groups.
    pub fn new(kernel: Arc<Kernel>, properties: In<u64>, sizes: Sizes, is_promised: bool) -> Result<Self> {
        let known = [CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, CL_MUTABLE_DISPATCH_ASSERTS_KHR];
        let properties = Properties::read(properties, &known, CL_INVALID_VALUE)?;
        let is_promised =
            promises_no_more_groups(properties.get(CL_MUTABLE_DISPATCH_ASSERTS_KHR))? || is_promised;
        require!(
            !is_promised || sizes.local.is_some(),
            CL_INVALID_VALUE,
            "local_work_size is NULL, but the number of work-groups is asserted not to grow"
        );
        let arguments = lock(&kernel.arguments).clone();
        let new = Self { kernel, properties, _memories: arguments.memories(), arguments, sizes };
        let unknown = new.updatable_fields() & !MUTABLE_FIELDS;
        require!(
            unknown == 0,
            CL_INVALID_OPERATION,
            "properties has the unknown updatable fields {unknown:#x}"
        );
        Ok(new)
    }

    pub fn updatable_fields(&self) -> cl_mutable_dispatch_fields_khr {
        self.properties.get(CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR).unwrap_or(MUTABLE_FIELDS)
    }

    /// Returns the command, or `None` if an argument is not set yet. The range is checked in either case.
    pub fn command(&mut self, queue: &Queue) -> Result<Option<Arc<Command>>> {
        self._memories = self.arguments.memories();
        let (program, index) = self.kernel.instance(&queue.device)?;
        let info = &program.module.kernels[index];
        let range = launch::checked_range(queue.device.properties(), info, self.sizes)?;
        if self.arguments.check(info).is_err() {
            return Ok(None);
        }
        Ok(Some(Arc::new(match range {
            Some(range) => self.arguments.launch(program.clone(), index, range)?,
            None => Command::new(queue.target()),
        })))
    }
}
