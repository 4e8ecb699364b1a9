//! A kernel that is ready to run over a range, and one run of it.

use std::cell::UnsafeCell;
use std::ffi::CStr;
use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use keel_abi::frame::{Entry, FaultRecord, Frame};

use keel_abi::variant::Scratch;
use keel_core::allocation::Allocations;
use keel_core::device::Storage;
use keel_core::error::{Cause, Error, Result};
use keel_core::{fault, print};
use smallvec::SmallVec;

use crate::library::Library;

use crate::pages::Guarded;
use crate::workspace::{Crash, Workspace};

/// One variant of a kernel, loaded. It is aligned as a [`keel_core::program::Program`] is.
#[repr(align(64))]
pub struct Code {
    pub name: String,
    pub entry: Entry,
    pub scratch: Scratch,
    /// The bits of a float: how long a work-item took the last time. Infinite before the first.
    pub item_nanos: AtomicU32,
    pub _library: Library,
}

/// A box of groups of one size.
pub struct Piece {
    pub code: Arc<Code>,
    pub size: [u32; 3],
    pub first_group: [u64; 3],
    pub group_count: [u64; 3],
    pub scratch_bytes: usize,
}

impl Piece {
    fn groups(&self) -> u64 {
        self.group_count.iter().product()
    }
}

pub struct Launch {
    pub range: keel_core::operation::Range,
    pub group_size: [u32; 3],
    /// The whole groups first, then the edges.
    pub pieces: SmallVec<[Piece; 1]>,
    /// The argument block lies `arguments_at` bytes in, and the image descriptors follow it.
    pub bytes: Box<[u8]>,
    pub arguments_at: usize,
    pub globals: usize,
    pub prints: bool,
    /// So many threads' scratch memory fits in the machine.
    pub max_threads: u32,
    pub cached_bytes: u64,
}

impl Launch {
    pub fn groups(&self) -> u64 {
        self.pieces.iter().map(Piece::groups).sum()
    }

    fn group_items(&self) -> f32 {
        self.group_size.iter().product::<u32>() as f32
    }

    /// A guess, from the last launch of the same code.
    pub fn group_nanos(&self) -> f32 {
        f32::from_bits(self.pieces[0].code.item_nanos.load(Relaxed)) * self.group_items()
    }

    pub fn note_speed(&self, groups: u64, time: Duration) {
        let item_nanos = time.as_nanos() as f32 / (groups as f32 * self.group_items());
        self.pieces[0].code.item_nanos.store(item_nanos.to_bits(), Relaxed);
    }

    /// Runs some of the groups, which are numbered through all pieces.
    pub fn run(
        &self,
        mut groups: Range<u64>,
        print: Option<&print::Buffer>,
        workspace: &mut Workspace,
        allocations: &Allocations,
    ) -> Result<()> {
        let enqueued_local_size = self.group_size.map(u64::from);
        // The edges have the highest IDs.
        let last = &self.pieces[self.pieces.len() - 1];
        for piece in &self.pieces {
            let own = groups.start..groups.end.min(piece.groups());
            groups = groups.start.saturating_sub(piece.groups())..groups.end.saturating_sub(piece.groups());
            if own.is_empty() {
                continue;
            }
            let fault = UnsafeCell::new(FaultRecord::default());
            let frame = Frame {
                arguments: self.bytes[self.arguments_at..].as_ptr(),
                globals: self.globals as *mut u8,
                fault: fault.get(),
                print: print.map_or(std::ptr::null_mut(), print::Buffer::address),
                work_dim: self.range.dimensions.into(),
                global_offset: self.range.offset,
                global_size: self.range.global,
                enqueued_local_size,
                num_groups: std::array::from_fn(|d| last.first_group[d] + last.group_count[d]),
                local_size: piece.size.map(u64::from),
                first_group: piece.first_group,
                group_count: piece.group_count,
                cached_bytes: self.cached_bytes,
            };
            // SAFETY: the piece's code was made for this range and these arguments.
            let outcome = unsafe { workspace.run(piece.code.entry, &frame, piece.scratch_bytes, own) };
            let name = &piece.code.name;
            fault::check(&fault.into_inner(), name, self.range.dimensions, text_at)?;
            outcome.map_err(|crash| explain(name, crash, allocations))?;
        }
        Ok(())
    }
}

/// A kernel's string, read through the system, since its address may be wild.
fn text_at(address: u64) -> String {
    let mut bytes = [0; 4096];
    let room = bytes.len() - 1;
    match File::open("/proc/self/mem").and_then(|memory| memory.read_at(&mut bytes[..room], address)) {
        Ok(_) => CStr::from_bytes_until_nul(&bytes).unwrap_or_default().to_string_lossy().into_owned(),
        Err(_) => "?".into(),
    }
}

fn explain(kernel: &str, crash: Crash, allocations: &Allocations) -> Error {
    let (cause, what) = match crash {
        Crash::NoMemory(error) => (Cause::Resources, format!("got no private memory: {error}")),
        Crash::StackOverflow => (Cause::Fault, "overflowed its stack".into()),
        Crash::BadAccess(Some(address)) => {
            (Cause::Fault, format!("touched address {address:#x}, {}", allocations.describe(address)))
        }
        Crash::BadAccess(None) => (Cause::Fault, "used a wild or misaligned address".into()),
        Crash::Signal(signal) => (Cause::Fault, format!("was stopped by signal {signal}")),
    };
    Error::new(cause, format!("kernel {kernel} {what}"))
}

impl Storage for Guarded {
    fn address(&self) -> usize {
        self.usable().start
    }
}

pub fn print_buffer() -> Result<print::Buffer> {
    // Only the pages that are written cost anything.
    const SIZE: usize = 64 * print::TEXT_BYTES;
    let refuse = |error| Error::new(Cause::Resources, format!("cannot map a buffer for printf: {error}"));
    let memory = Guarded::new(SIZE).map_err(refuse)?;
    // SAFETY: the pages have this size.
    Ok(unsafe { print::Buffer::new(Box::new(memory), SIZE) })
}
