//! Virtual memory. Physical memory is a file in memory, so that it can be mapped twice and by other processes.

use std::any::Any;
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};

use keel_core::device::virtual_memory::{AddressRange, PhysicalMemory, Protection, VirtualMemory};
use keel_core::error::{Cause, Error, Result};
use keel_core::{error, require};
use keel_sys::pages::{self, Reservation};

pub struct Pages;

struct Physical(File);

struct Range {
    reservation: Reservation,
    address: usize,
}

fn refused(cause: io::Error) -> Error {
    error!(Cause::Memory, "the system refuses the memory: {cause}")
}

impl VirtualMemory for Pages {
    fn reserve(&self, size: usize, alignment: usize, hint: usize) -> Result<Box<dyn AddressRange>> {
        let at_hint = (hint != 0).then(|| Reservation::preferably_at(hint, size).ok()).flatten();
        let reservation = match at_hint.filter(|it| it.range().start.is_multiple_of(alignment)) {
            Some(reservation) => reservation,
            None => Reservation::new(size.saturating_add(alignment)).map_err(refused)?,
        };
        Ok(Box::new(Range { address: reservation.range().start.next_multiple_of(alignment), reservation }))
    }

    fn create(&self, size: usize, _is_shared: bool) -> Result<Box<dyn PhysicalMemory>> {
        let file = keel_sys::files::memory_file(c"keel-physical", &[]).map_err(refused)?;
        file.set_len(size as u64).map_err(refused)?;
        Ok(Box::new(Physical(file)))
    }

    fn import(&self, descriptor: BorrowedFd) -> Result<Box<dyn PhysicalMemory>> {
        let own = descriptor
            .try_clone_to_owned()
            .map_err(|cause| error!(Cause::Value, "the descriptor is not valid: {cause}"))?;
        Ok(Box::new(Physical(own.into())))
    }
}

impl PhysicalMemory for Physical {
    fn export(&self) -> Result<OwnedFd> {
        self.0.try_clone().map(Into::into).map_err(refused)
    }
}

impl AddressRange for Range {
    fn address(&self) -> usize {
        self.address
    }

    fn map(&self, address: usize, size: usize, memory: &dyn PhysicalMemory) -> Result {
        let Physical(file) = (memory as &dyn Any).downcast_ref().expect("it is this device's");
        let length = file.metadata().map_err(refused)?.len();
        require!(size as u64 <= length, Cause::Value, "size is {size}, and the memory has {length} bytes");
        self.reservation.replace(address, size, Some(file)).map_err(refused)?;
        pages::prefer_huge(address, size);
        Ok(())
    }

    fn protect(&self, address: usize, size: usize, protection: Protection) -> Result {
        self.reservation
            .allow(address, size, protection != Protection::None, protection == Protection::ReadWrite)
            .map_err(refused)
    }

    fn unmap(&self, address: usize, size: usize) -> Result {
        self.reservation.replace(address, size, None).map_err(refused)
    }
}
