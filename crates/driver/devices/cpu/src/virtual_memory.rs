//! Virtual memory. Physical memory is a part of a file in memory, so that it can be mapped twice and by other processes.

use std::any::Any;
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::sync::Arc;

use keel_core::device::virtual_memory::{AddressRange, PhysicalMemory, Protection, VirtualMemory};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::{error, require};
use keel_sys::PerProcess;
use keel_sys::pages::{self, Reservation};

pub struct Pages;

struct Physical {
    file: Arc<File>,
    offset: u64,
    bytes: u64,
    /// Other processes may have the file, and then it is this memory alone.
    is_shared: bool,
}

/// The file for all memory that stays in the process, and its length. Descriptors are scarce, and offsets are not.
type CommonFile = Option<(Arc<File>, u64)>;

fn new_file() -> Result<Arc<File>> {
    keel_sys::files::memory_file(c"keel-physical", &[]).map(Arc::new).map_err(refused)
}

impl Drop for Physical {
    fn drop(&mut self) {
        if !self.is_shared {
            // If this fails, the memory is freed when the process ends.
            _ = keel_sys::files::punch_hole(&self.file, self.offset, self.bytes);
        }
    }
}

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

    fn create(&self, size: usize, is_shared: bool) -> Result<Box<dyn PhysicalMemory>> {
        static COMMON: PerProcess<Mutex<CommonFile>> = PerProcess::new();
        let (mut own, mut common) = (None, lock(COMMON.get(Mutex::default)));
        let place = if is_shared { &mut own } else { &mut *common };
        let (bytes, most) = (size as u64, keel_sys::limits::file_bytes().unwrap_or(i64::MAX as u64));
        require!(
            bytes <= most,
            Cause::Memory,
            "the memory is a file, and `ulimit -f` allows only {most} bytes"
        );
        let (file, offset) = match place {
            Some((file, length)) if *length <= most - bytes => (file.clone(), *length),
            _ => (new_file()?, 0),
        };
        file.set_len(offset + bytes).map_err(refused)?;
        *place = Some((file.clone(), offset + bytes));
        Ok(Box::new(Physical { file, offset, bytes, is_shared }))
    }

    fn import(&self, descriptor: BorrowedFd) -> Result<Box<dyn PhysicalMemory>> {
        let own = descriptor
            .try_clone_to_owned()
            .map_err(|cause| error!(Cause::Value, "the descriptor is not valid: {cause}"))?;
        let file = Arc::new(File::from(own));
        let bytes = file.metadata().map_err(refused)?.len();
        Ok(Box::new(Physical { file, offset: 0, bytes, is_shared: true }))
    }
}

impl PhysicalMemory for Physical {
    fn export(&self) -> Result<OwnedFd> {
        self.file.try_clone().map(Into::into).map_err(refused)
    }
}

impl AddressRange for Range {
    fn address(&self) -> usize {
        self.address
    }

    fn map(&self, address: usize, size: usize, memory: &dyn PhysicalMemory, offset: usize) -> Result {
        let Physical { file, offset: start, bytes, .. } =
            (memory as &dyn Any).downcast_ref().expect("it is this device's");
        require!(
            offset.saturating_add(size) as u64 <= *bytes,
            Cause::Value,
            "size is {size} at offset {offset}, and the memory has {bytes} bytes"
        );
        self.reservation.replace(address, size, Some((file, start + offset as u64))).map_err(refused)?;
        pages::prefer_huge(address, size);
        Ok(())
    }

    fn maps_parts(&self) -> bool {
        true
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
