//! A kernel that is ready to run over a range, and one run of it.

use std::cell::UnsafeCell;
use std::ffi::CStr;
use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use keel_abi::check::Legend;
use keel_abi::frame::{Entry, FaultRecord, Frame};
use keel_abi::variant::Scratch;
use keel_base::findings::{Finding, Kind};
use keel_base::settings::{self, Check};
use keel_build::Origin;
use keel_check::capture::capture;
use keel_check::{Checker, Session, Subject};
use keel_core::allocation::Allocations;
use keel_core::device::Storage;
use keel_core::error::{Cause, Error, Result};
use keel_core::grouping::position;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::{fault, print};
use keel_sys::PerProcess;
use smallvec::SmallVec;

use crate::alarm::Alarm;
use crate::loader::Library;
use crate::pages::Guarded;
use crate::workspace::{Crash, Workspace};

/// One variant of a kernel, loaded. It is aligned as a [`keel_core::program::Program`] is.
#[repr(align(64))]
pub struct Code {
    pub name: String,
    pub entry: Entry,
    pub addresses: Range<usize>,
    pub scratch: Scratch,
    pub legend: Arc<Legend>,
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

    /// # Safety
    /// The frame must be one that the code was made for.
    unsafe fn run(
        &self,
        mut frame: Frame,
        groups: Range<u64>,
        run: Run,
        workspace: &mut Workspace,
    ) -> std::result::Result<(), Crash> {
        let code = || (self.code.entry, self.code.addresses.clone());
        let Some(session) = run.session else {
            // SAFETY: the caller's promise.
            return unsafe { workspace.run(code(), &frame, self.scratch_bytes, groups) };
        };
        let mut checker =
            Checker::new(session, workspace.local_memory()?, self.first_group, self.group_count);
        let at_once = if settings::get().check == Some(Check::All) { 1 } else { groups.end - groups.start };
        groups.step_by(at_once as usize).try_for_each(|first| {
            checker.forget_group();
            frame.checker = checker.hooks();
            // SAFETY: the caller's promise, and the checker stays where it is.
            unsafe { workspace.run(code(), &frame, self.scratch_bytes, first..first + at_once) }
        })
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
    /// Only if kernels are checked.
    pub subject: Option<Arc<Subject>>,
    pub scrutiny: Option<Box<Scrutiny>>,
}

/// What is done around a launch as a whole.
pub enum Scrutiny {
    Compare {
        reference: Launch,
    },
    /// With what its program was built from, if that is known.
    Capture(Option<Origin>),
}

/// What the threads of one run share.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub allocations: &'static Allocations,
    pub print: Option<&'a print::Buffer>,
    pub deadline: Option<Instant>,
    pub session: Option<&'a Session>,
}

/// When a kernel that starts now must have ended.
pub fn deadline() -> Option<Instant> {
    settings::get().kernel_seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds.into()))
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
    pub fn run(&self, mut groups: Range<u64>, run: Run, workspace: &mut Workspace) -> Result<()> {
        let refuse =
            |error| Error::new(Cause::Resources, format!("cannot set a kernel's time limit: {error}"));
        let _alarm = run.deadline.map(Alarm::set).transpose().map_err(refuse)?;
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
                print: run.print.map_or(std::ptr::null_mut(), print::Buffer::address),
                work_dim: self.range.dimensions.into(),
                global_offset: self.range.offset,
                global_size: self.range.global,
                enqueued_local_size,
                num_groups: std::array::from_fn(|d| last.first_group[d] + last.group_count[d]),
                local_size: piece.size.map(u64::from),
                first_group: piece.first_group,
                group_count: piece.group_count,
                cached_bytes: self.cached_bytes,
                checker: std::ptr::null_mut(),
            };
            // SAFETY: the piece's code was made for this range and these arguments.
            let outcome = unsafe { piece.run(frame, own, run, workspace) };
            fault::check(&fault.into_inner(), &piece.code.name, self.range.dimensions, text_at)?;
            outcome.map_err(|crash| self.explain(piece, workspace.last_group(), crash, run.allocations))?;
        }
        Ok(())
    }

    /// Whether all groups must be run in one call.
    pub fn is_indivisible(&self) -> bool {
        self.scrutiny.is_some()
    }

    pub fn run_whole(&self, run: Run, workspace: &mut Workspace) -> Result<()> {
        let plainly = |workspace| self.run(0..self.groups(), Run { session: None, ..run }, workspace);
        match self.scrutiny.as_deref().zip(self.subject.as_ref()) {
            Some((Scrutiny::Compare { reference }, _)) => self.run_and_compare(reference, run, workspace),
            Some((Scrutiny::Capture(origin), subject)) => {
                capture(subject, origin.clone(), run.allocations, || plainly(workspace))
            }
            None => plainly(workspace),
        }
    }

    fn run_and_compare(&self, reference: &Self, run: Run, workspace: &mut Workspace) -> Result<()> {
        // Two launches could share an allocation, and one would undo the other's stores.
        static TURN: PerProcess<Mutex<(), { rank::TURN }>> = PerProcess::new();
        let (_turn, session) =
            (lock(TURN.get(Mutex::default)), run.session.expect("a compared launch has a session"));
        let unheard = self.prints.then(print_buffer).transpose()?;
        session.save_images();
        let trial = reference.run(
            0..self.groups(),
            Run { print: unheard.as_ref(), deadline: None, ..run },
            workspace,
        );
        let outcome = session.undo();
        self.run(0..self.groups(), Run { session: None, deadline: deadline(), ..run }, workspace)?;
        if trial.is_ok() {
            session.compare(&outcome);
        }
        Ok(())
    }

    fn explain(&self, piece: &Piece, group: u64, crash: Crash, allocations: &Allocations) -> Error {
        let (kernel, place) = (&piece.code.name, position(group, piece.group_count));
        let what = match crash {
            Crash::NoMemory(error) => {
                return Error::new(
                    Cause::Resources,
                    format!("kernel {kernel} got no private memory: {error}"),
                );
            }
            Crash::StackOverflow => "overflowed its stack".into(),
            Crash::BadAccess(Some(address)) => {
                format!("touched address {address:#x}, {}", allocations.describe(address))
            }
            Crash::BadAccess(None) => "used a wild or misaligned address".into(),
            Crash::Signal(signal) => format!("was stopped by signal {signal}"),
            Crash::OutOfTime => "ran longer than KEEL_KERNEL_SECONDS allows, and was stopped".into(),
        };
        let group: Vec<_> =
            (0..self.range.dimensions as usize).map(|n| piece.first_group[n] + place[n]).collect();
        let message = format!("kernel {kernel} {what}, in work-group {group:?}");
        if settings::get().check.is_some() {
            Finding { kernel: Some(kernel.clone()), ..Finding::new(Kind::Fault, message.clone()) }.report();
        }
        Error::new(Cause::Fault, message)
    }
}

/// A kernel's string, read through the system, since its address may be wild.
fn text_at(address: u64) -> String {
    let mut bytes = [0; 4096];
    let room = bytes.len() - 1;
    match File::open("/proc/thread-self/mem").and_then(|memory| memory.read_at(&mut bytes[..room], address)) {
        Ok(_) => CStr::from_bytes_until_nul(&bytes).unwrap_or_default().to_string_lossy().into_owned(),
        Err(_) => "?".into(),
    }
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
