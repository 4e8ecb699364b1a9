//! Who is calling: the API, and the device and the stream that a call means if it names none.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use keel_core::error::{Cause, Error, Result};
use keel_core::{error, require};
use keel_ffi::Handles;
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_objects::primary::PrimaryContext;
use keel_objects::stream::{Kind, Stream};
use keel_platform::PerProcess;
use keel_sys::PerThread;

use crate::device::{self, Device};
use crate::visibility;

/// Where one API's documentation differs from the other's.
pub struct Dialect {
    /// A variable that selects among the devices that `CUDA_VISIBLE_DEVICES` has left.
    pub visibility_variable: Option<&'static str>,
    /// What that variable has selected. It starts empty.
    pub visible_devices: PerProcess<Vec<usize>>,
    pub version: i32,
    /// A kernel's fault fails every later call, and a failed assertion is such a fault.
    pub has_sticky_faults: bool,
    /// A block gets more than 48 KiB of shared memory only after its function's attribute has been set.
    pub needs_shared_memory_opt_in: bool,
    /// An update must keep a graph's shape, graphs with memory nodes have CUDA's restrictions, and a capture
    /// may not wait for an event from outside it, even one that has completed.
    pub has_strict_graphs: bool,
    /// The linear filter's weights have 8 fractional bits.
    pub rounds_filter_weights: bool,
    /// A thread has no device until it makes a context current.
    pub needs_current_context: bool,
}

/// A runtime, or a library that comes with one.
pub trait Api: Protocol {
    fn dialect() -> &'static Dialect;
    fn statuses() -> &'static Enum;
}

/// An API whose errors are the thread's last error.
pub trait Runtime: Api {}

/// An API whose errors are not.
pub trait Library: Api {}

#[derive(Clone, Copy)]
pub struct Caller {
    pub dialect: &'static Dialect,
    /// Stream 0 is the thread's own, and not the legacy stream.
    pub(crate) is_per_thread: bool,
}

const LEGACY_STREAM: usize = 1;
const PER_THREAD_STREAM: usize = 2;

pub(crate) static STREAMS: Handles<Stream> = Handles::new("stream");

/// A thread's current context.
#[derive(Clone, Copy)]
pub(crate) struct Current {
    /// Among all devices.
    pub position: usize,
    /// The handle, unless it is the primary context.
    pub created: Option<usize>,
}

impl Current {
    pub fn of(device: &Device) -> Self {
        Self { position: device.position, created: (!device.is_first()).then(|| device.handle()) }
    }

    pub fn handle(self) -> usize {
        self.created.unwrap_or_else(|| device::all()[self.position].handle())
    }
}

thread_local! {
    pub(crate) static CURRENT: Cell<Option<Current>> = const { Cell::new(None) };
}

static OWN_STREAMS: PerThread<OwnStreams> = PerThread::new();

/// A thread's default streams, by the IDs of their contexts.
#[derive(Default)]
struct OwnStreams(RefCell<BTreeMap<usize, Arc<Stream>>>);

impl Drop for OwnStreams {
    fn drop(&mut self) {
        for (context, stream) in self.0.take() {
            // The stream of a parent process may have a lock that is held for ever.
            if Device::with_context(context).is_none() {
                std::mem::forget(stream);
            }
        }
    }
}

pub(crate) fn no_thread_storage() -> Error {
    error!(Cause::Memory, "the process has no room left for thread-specific data")
}

impl Caller {
    /// Positions among all devices, by the API's ordinals.
    pub(crate) fn visible(self) -> &'static [usize] {
        self.dialect.visible_devices.get(|| {
            let count = device::all().len();
            let selected =
                self.dialect.visibility_variable.map(|variable| visibility::selected_by(variable, count));
            selected.unwrap_or_else(|| (0..count).collect())
        })
    }

    fn position(self, ordinal: i32) -> Result<usize> {
        let visible = self.visible();
        if visible.is_empty() {
            return Err(self.no_device());
        }
        let found = usize::try_from(ordinal).ok().and_then(|index| visible.get(index));
        found
            .copied()
            .ok_or_else(|| error!(Cause::Device, "device is {ordinal}, but there are {}", visible.len()))
    }

    #[cold]
    fn no_device(self) -> Error {
        let hiding = if device::all().is_empty() {
            Some("CUDA_VISIBLE_DEVICES")
        } else {
            self.dialect.visibility_variable
        };
        match hiding.and_then(|variable| Some((variable, std::env::var_os(variable)?))) {
            Some((variable, list)) => {
                error!(Cause::NoDevice, "{variable} is {list:?}, which selects no device")
            }
            None => error!(Cause::NoDevice, "KEEL_DEVICES asks for a GPU, and there is none"),
        }
    }

    /// It is not started.
    pub(crate) fn numbered(self, ordinal: i32) -> Result<&'static Device> {
        Ok(&device::all()[self.position(ordinal)?])
    }

    /// `None` if the API does not see the device.
    pub(crate) fn ordinal_of(self, device: &Device) -> Option<i32> {
        let ordinal = self.visible().iter().position(|&position| position == device.position);
        ordinal.map(|ordinal| ordinal as i32)
    }

    pub(crate) fn current_ordinal(self) -> i32 {
        let current = CURRENT.get().map(|it| it.position);
        self.visible().iter().position(|&position| Some(position) == current).unwrap_or(0) as i32
    }

    pub(crate) fn make_current(self, ordinal: i32) -> Result {
        let position = self.position(ordinal)?;
        CURRENT.set(Some(Current { position, created: None }));
        device::all()[position].is_active.store(true, Relaxed);
        Ok(())
    }

    /// The current device, once it is [usable](Self::usable).
    pub(crate) fn device(self) -> Result<&'static Device> {
        const DESTROYED: i32 = 709;
        let current = CURRENT.get();
        if let Some(handle) = current.and_then(|it| it.created) {
            let destroyed = || error!(DESTROYED, "the thread's current context has been destroyed");
            return self.usable(Device::with_handle(handle).ok_or_else(destroyed)?);
        }
        if current.is_none() {
            require!(
                !self.dialect.needs_current_context,
                Cause::Context,
                "the thread has no current context"
            );
            self.make_current(0)?;
        }
        let device = self.numbered(self.current_ordinal())?;
        if !self.dialect.needs_current_context && !device.is_active.load(Relaxed) {
            device.is_active.store(true, Relaxed);
        }
        self.usable(device)
    }

    /// Starts the device. Fails if it has been lost, or has a fault that is sticky in this API.
    pub(crate) fn usable(self, device: &'static Device) -> Result<&'static Device> {
        if self.dialect.has_sticky_faults {
            device.primary.sticky_fault.check()?;
        }
        device.primary.device().ready()?;
        Ok(device)
    }

    pub fn stream(self, handle: usize) -> Result<Arc<Stream>> {
        Ok(self.stream_and_device(handle)?.0)
    }

    pub(crate) fn stream_and_device(self, handle: usize) -> Result<(Arc<Stream>, &'static Device)> {
        if handle > PER_THREAD_STREAM {
            let stream = STREAMS.get(handle)?;
            let device = Device::with_context(stream.context.id()).expect("a stream is a device's");
            return Ok((stream, self.usable(device)?));
        }
        let device = self.device()?;
        let context = &device.primary.context;
        if handle == LEGACY_STREAM || (handle == 0 && !self.is_per_thread) {
            return Ok((device.primary.legacy_stream.clone(), device));
        }
        let new = || Arc::new(Stream::new(context, Kind::Blocking));
        let own = OWN_STREAMS.with(|own| own.0.borrow_mut().entry(context.id()).or_insert_with(new).clone());
        Ok((own.ok_or_else(no_thread_storage)?, device))
    }

    /// That of the current context.
    pub fn context(self) -> Result<&'static PrimaryContext> {
        Ok(&self.device()?.primary)
    }

    /// The primary context of any device.
    pub fn context_of(self, ordinal: i32) -> Result<&'static PrimaryContext> {
        Ok(&self.usable(self.numbered(ordinal)?)?.primary)
    }

    /// Ends a wait. A fault of other work on the device may have come meanwhile.
    pub(crate) fn after_wait(self, device: &'static Device, outcome: Result) -> Result {
        device.primary.release_unused_memory();
        outcome?;
        self.usable(device).map(drop)
    }
}

/// Fails unless `flags` has only bits of `known`.
pub fn check_flags(flags: u32, known: u32) -> Result {
    require!(
        flags & !known == 0,
        Cause::Value,
        "flags is {flags:#x}, and may have only the bits of {known:#x}"
    );
    Ok(())
}
