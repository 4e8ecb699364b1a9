//! Virtual memory, on the calls of NVIDIA's driver.

use std::any::Any;
use std::ffi::c_int;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use keel_core::device::virtual_memory::{AddressRange, PhysicalMemory, Protection, VirtualMemory};
use keel_core::error::Result;

use crate::api::{AccessDescription, AllocationProperties, fetch};
use crate::context::Context;

const PINNED: c_int = 1;
const ON_DEVICE: c_int = 1;
const DESCRIPTOR: c_int = 1;

#[derive(Clone, Copy)]
pub struct AddressSpace {
    pub context: &'static Context,
    pub device: c_int,
}

struct Physical {
    context: &'static Context,
    handle: u64,
}

struct Range {
    space: AddressSpace,
    address: usize,
    size: usize,
}

impl VirtualMemory for AddressSpace {
    fn reserve(&self, size: usize, alignment: usize, hint: usize) -> Result<Box<dyn AddressRange>> {
        // SAFETY: the call gets a valid out-pointer.
        let address = self
            .context
            .with(|cuda| fetch(|it| unsafe { cuda.reserve_range(it, size, alignment, hint, 0) }))?;
        Ok(Box::new(Range { space: *self, address, size }))
    }

    fn create(&self, size: usize, is_shared: bool) -> Result<Box<dyn PhysicalMemory>> {
        let handle_types = if is_shared { DESCRIPTOR } else { 0 };
        let properties = AllocationProperties {
            kind: PINNED,
            handle_types,
            location: [ON_DEVICE, self.device],
            rest: [0; 2],
        };
        // SAFETY: the call gets valid pointers.
        let handle = self
            .context
            .with(|cuda| fetch(|it| unsafe { cuda.create_physical(it, size, &properties, 0) }))?;
        Ok(Box::new(Physical { context: self.context, handle }))
    }

    fn import(&self, descriptor: BorrowedFd) -> Result<Box<dyn PhysicalMemory>> {
        let number = descriptor.as_raw_fd() as usize;
        // SAFETY: the call gets a valid out-pointer.
        let handle =
            self.context.with(|cuda| fetch(|it| unsafe { cuda.import_physical(it, number, DESCRIPTOR) }))?;
        Ok(Box::new(Physical { context: self.context, handle }))
    }
}

impl PhysicalMemory for Physical {
    fn export(&self) -> Result<OwnedFd> {
        // SAFETY: the call gets a valid out-pointer, and writes a new descriptor there.
        self.context.with(|cuda| unsafe {
            fetch(|it| cuda.export_physical(it, self.handle, DESCRIPTOR, 0))
                .map(|it| OwnedFd::from_raw_fd(it))
        })
    }
}

impl Drop for Physical {
    fn drop(&mut self) {
        // SAFETY: the handle is this value's own.
        self.context.release(|cuda| unsafe { cuda.release_physical(self.handle) });
    }
}

impl AddressRange for Range {
    fn address(&self) -> usize {
        self.address
    }

    fn map(&self, address: usize, size: usize, memory: &dyn PhysicalMemory, offset: usize) -> Result {
        let memory: &Physical = (memory as &dyn Any).downcast_ref().expect("it is this device's");
        // SAFETY: the range is reserved.
        self.space.context.with(|cuda| unsafe { cuda.map(address, size, offset, memory.handle, 0) })
    }

    fn protect(&self, address: usize, size: usize, protection: Protection) -> Result {
        let flags = match protection {
            Protection::None => 0,
            Protection::Read => 1,
            Protection::ReadWrite => 3,
        };
        let access = AccessDescription { location: [ON_DEVICE, self.space.device], flags };
        // SAFETY: the call gets one description.
        self.space.context.with(|cuda| unsafe { cuda.set_access(address, size, &access, 1) })
    }

    fn unmap(&self, address: usize, size: usize) -> Result {
        // SAFETY: the range is mapped.
        self.space.context.with(|cuda| unsafe { cuda.unmap(address, size) })
    }
}

impl Drop for Range {
    fn drop(&mut self) {
        // SAFETY: the range is this value's own.
        self.space.context.release(|cuda| unsafe { cuda.free_range(self.address, self.size) });
    }
}
