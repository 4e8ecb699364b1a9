//! A kernel that is ready to run over a range, and one run of it.

use std::cell::UnsafeCell;
use std::ffi::CStr;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use keel_abi::frame::{FaultRecord, Frame, GroupStatus};
use keel_base::findings::{Finding, Kind};
use keel_base::settings::{self, Check};
use keel_checker::capture::capture;
use keel_checker::{CheckedLaunch, Checker, Session};
use keel_core::device::Storage;
use keel_core::device::grouping::position;
use keel_core::device::{fault, print};
use keel_core::error::{Cause, Error, Fault, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::Allocations;
use keel_formats::recording::Origin;
use keel_sys::PerProcess;
use keel_sys::kernels::{Alarm, Interruption};
use keel_sys::loader::Library;
use keel_sys::pages::{self, Guarded};
use smallvec::SmallVec;

use crate::code::Code;
use crate::residency::Residency;
use crate::workspace::{Crash, Workspace};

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

/// A group whose work-items wait at different places. Its state is in the memory in which it last ran.
pub struct Suspended<'a> {
    /// Through all pieces.
    pub number: u64,
    piece: &'a Piece,
    checker: Option<Box<Checker<'a>>>,
}

pub struct Launch {
    pub range: keel_core::device::operation::Range,
    pub group_size: [u32; 3],
    /// The whole groups first, then the edges.
    pub pieces: SmallVec<[Piece; 1]>,
    /// The argument block lies `arguments_at` bytes in, and the image descriptors follow it.
    pub bytes: Box<[u8]>,
    pub arguments_at: usize,
    pub globals: usize,
    /// The most text that it may print, if it prints.
    pub print_bytes: Option<usize>,
    /// So many threads' scratch memory fits in the machine.
    pub max_threads: u32,
    /// And so many groups may have started and not ended, if they wait for each other.
    pub max_resident: u64,
    pub cached_bytes: u64,
    /// Only if kernels are checked.
    pub subject: Option<Arc<CheckedLaunch>>,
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
    /// Only if groups wait for each other.
    pub grid_arrivals: Option<&'a AtomicU64>,
}

impl Run<'_> {
    /// Stops the calling thread's kernel at the deadline, if there is one.
    pub fn alarm(self) -> Result<Option<Alarm>> {
        let refuse =
            |error| Error::new(Cause::Resources, format!("cannot set a kernel's time limit: {error}"));
        self.deadline.map(Alarm::set).transpose().map_err(refuse)
    }
}

/// One call of generated code, for the groups from that of `status` to before `end`.
struct Call<'a, 'session> {
    piece: &'a Piece,
    function: &'a Library,
    status: GroupStatus,
    end: u64,
    checker: Option<&'a mut Checker<'session>>,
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
        if groups == 0 {
            return;
        }
        let item_nanos = time.as_nanos() as f32 / (groups as f32 * self.group_items());
        self.pieces[0].code.item_nanos.store(item_nanos.to_bits(), Relaxed);
    }

    /// Whether a group may wait for another, so that they must be run through a [`Residency`].
    pub fn waits_for_groups(&self) -> bool {
        self.pieces.iter().any(|piece| piece.code.waits_for_groups)
    }

    /// Runs some of the groups, which are numbered through all pieces. None may wait for another.
    pub fn run(&self, mut groups: Range<u64>, run: Run, workspace: &mut Workspace) -> Result<()> {
        let _alarm = run.alarm()?;
        while let Some(mut suspended) = self.start(groups.clone(), run, workspace)? {
            while self.resume(&mut suspended, 0, run, workspace)? != 0 {}
            groups.start = suspended.number + 1;
        }
        Ok(())
    }

    /// Runs groups in order, until one is suspended.
    pub fn start<'a>(
        &'a self,
        groups: Range<u64>,
        run: Run<'a>,
        workspace: &mut Workspace,
    ) -> Result<Option<Suspended<'a>>> {
        let mut first_of_piece = 0;
        for piece in &self.pieces {
            let before = first_of_piece;
            first_of_piece += piece.groups();
            let mut own =
                groups.start.saturating_sub(before)..groups.end.min(first_of_piece).saturating_sub(before);
            if own.is_empty() {
                continue;
            }
            let mut checker = None;
            if let Some(session) = run.session {
                let local = workspace.memory.local().map_err(|error| no_memory(piece, &error))?;
                checker = Some(Box::new(Checker::new(
                    session,
                    local as usize,
                    piece.first_group,
                    piece.group_count,
                )));
            }
            let is_one_by_one = checker.is_some() && settings::get().check == Some(Check::All);
            while !own.is_empty() {
                let end = if is_one_by_one { own.start + 1 } else { own.end };
                if let Some(checker) = &mut checker {
                    checker.reset_group_state();
                }
                let status = GroupStatus { group: own.start, ..GroupStatus::default() };
                let call =
                    Call { piece, function: &piece.code.start, status, end, checker: checker.as_deref_mut() };
                let status = self.call(call, run, workspace)?;
                if status.suspension != 0 {
                    return Ok(Some(Suspended { number: before + status.group, piece, checker }));
                }
                own.start = end;
            }
        }
        Ok(None)
    }

    /// Goes on with a group whose memory the workspace has. `launch_stall` and the result are as in [`GroupStatus`],
    /// so the result is zero once the group has ended.
    pub fn resume<'a>(
        &self,
        suspended: &mut Suspended<'a>,
        launch_stall: u32,
        run: Run<'a>,
        workspace: &mut Workspace,
    ) -> Result<u32> {
        let piece = suspended.piece;
        let mut status = GroupStatus { suspension: 0, launch_stall, ..workspace.memory.status() };
        if piece.code.has_been_overdue.load(Relaxed) {
            status.held_passes = GroupStatus::MOST_HELD_PASSES;
        }
        // A group that keeps coming back here may spend too little time in its code for the alarm to find it there.
        if run.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(self.explain(
                piece,
                status.group,
                Crash::Interrupted(Interruption::Timeout),
                run.allocations,
            ));
        }
        let function = piece.code.resume()?;
        let call = Call {
            piece,
            function,
            status,
            end: status.group + 1,
            checker: suspended.checker.as_deref_mut(),
        };
        let status = self.call(call, run, workspace)?;
        if status.held_passes == GroupStatus::MOST_HELD_PASSES {
            piece.code.has_been_overdue.store(true, Relaxed);
        }
        Ok(status.suspension)
    }

    fn call(&self, call: Call, run: Run, workspace: &mut Workspace) -> Result<GroupStatus> {
        let Call { piece, function, status, end, checker } = call;
        // The edges have the highest IDs.
        let last = &self.pieces[self.pieces.len() - 1];
        let fault = UnsafeCell::new(FaultRecord::default());
        let frame = Frame {
            arguments: self.bytes[self.arguments_at..].as_ptr(),
            globals: self.globals as *mut u8,
            fault: fault.get(),
            print: run.print.map_or(std::ptr::null_mut(), print::Buffer::address),
            work_dim: self.range.dimensions.into(),
            global_offset: self.range.offset,
            global_size: self.range.global,
            enqueued_local_size: self.group_size.map(u64::from),
            num_groups: std::array::from_fn(|d| last.first_group[d] + last.group_count[d]),
            local_size: piece.size.map(u64::from),
            first_group: piece.first_group,
            group_count: piece.group_count,
            cached_bytes: self.cached_bytes,
            checker: checker.map_or(std::ptr::null_mut(), Checker::hooks),
            grid_arrivals: run.grid_arrivals.map_or(std::ptr::null_mut(), AtomicU64::as_ptr),
        };
        workspace.memory.set_status(status).map_err(|error| no_memory(piece, &error))?;
        // SAFETY: the piece's code was made for this range and these arguments, and the checker stays where it is.
        let outcome = unsafe { workspace.run(function, &frame, piece.scratch_bytes, status.group..end) };
        fault::check(&fault.into_inner(), &piece.code.name, self.range.dimensions, text_at)?;
        let status = workspace.memory.status();
        outcome.map_err(|crash| self.explain(piece, status.group, crash, run.allocations))?;
        Ok(status)
    }

    /// Runs all groups on the calling thread.
    fn run_alone(&self, run: Run, workspace: &mut Workspace) -> Result<()> {
        if self.waits_for_groups() {
            Residency::default().work(self, u64::MAX, run, workspace, &|| {}).map(drop)
        } else {
            self.run(0..self.groups(), run, workspace)
        }
    }

    /// Whether all groups must be run in one call.
    pub fn is_indivisible(&self) -> bool {
        self.scrutiny.is_some()
    }

    pub fn run_whole(&self, run: Run, workspace: &mut Workspace) -> Result<()> {
        let plainly = |workspace| self.run_alone(Run { session: None, ..run }, workspace);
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
        let unheard = self.print_bytes.map(print_buffer).transpose()?;
        session.save_images();
        let trial = reference.run_alone(Run { print: unheard.as_ref(), deadline: None, ..run }, workspace);
        let outcome = session.undo();
        self.run_alone(Run { session: None, deadline: deadline(), ..run }, workspace)?;
        if trial.is_ok() {
            session.compare(&outcome);
        }
        Ok(())
    }

    fn explain(&self, piece: &Piece, group: u64, crash: Crash, allocations: &Allocations) -> Error {
        let (kernel, place) = (&piece.code.name, position(group, piece.group_count));
        let fault = match crash {
            Crash::Interrupted(Interruption::Timeout) => Fault::Timeout,
            Crash::Interrupted(Interruption::Signal(_)) => Fault::Trap,
            _ => Fault::IllegalAddress,
        };
        let what = match crash {
            Crash::NoMemory(error) => return no_memory(piece, &error),
            Crash::Interrupted(Interruption::StackOverflow) => "overflowed its stack".into(),
            Crash::Interrupted(Interruption::BadAccess(Some(address))) => {
                format!("touched address {address:#x}, {}", allocations.describe(address))
            }
            Crash::Interrupted(Interruption::BadAccess(None)) => "used a wild or misaligned address".into(),
            Crash::Interrupted(Interruption::Signal(signal)) => format!("was stopped by signal {signal}"),
            Crash::Interrupted(Interruption::Timeout) => {
                "ran longer than KEEL_KERNEL_SECONDS allows, and was stopped".into()
            }
        };
        let group: Vec<_> =
            (0..self.range.dimensions as usize).map(|n| piece.first_group[n] + place[n]).collect();
        let message = format!("kernel {kernel} {what}, in work-group {group:?}");
        if settings::get().check.is_some() {
            Finding { kernel: Some(kernel.clone()), ..Finding::new(Kind::Fault, message.clone()) }.report();
        }
        Error::new(fault, message)
    }
}

fn no_memory(piece: &Piece, error: &std::io::Error) -> Error {
    Error::new(Cause::Resources, format!("kernel {} got no private memory: {error}", piece.code.name))
}

/// A kernel's string, read through the system, since its address may be wild.
fn text_at(address: u64) -> String {
    let mut bytes = [0; 4096];
    let room = bytes.len() - 1;
    match pages::read_checked(address, &mut bytes[..room]) {
        Ok(_) => CStr::from_bytes_until_nul(&bytes).unwrap_or_default().to_string_lossy().into_owned(),
        Err(_) => "?".into(),
    }
}

struct PrintPages(Guarded);

impl Storage for PrintPages {
    fn address(&self) -> usize {
        self.0.usable().start
    }
}

pub fn print_buffer(text_bytes: usize) -> Result<print::Buffer> {
    // Only the pages that are written cost anything.
    let size = print::buffer_bytes(text_bytes, 64 * print::TEXT_BYTES);
    let refuse = |error| Error::new(Cause::Resources, format!("cannot map a buffer for printf: {error}"));
    let memory = Guarded::new(size).map_err(refuse)?;
    // SAFETY: the pages have this size.
    Ok(unsafe { print::Buffer::new(Box::new(PrintPages(memory)), size) })
}
