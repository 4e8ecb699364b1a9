//! A GPU's primary context, which is current on a thread only while Keel makes calls there.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};

use crate::api::{self, Api, Handle, Outcome, Status, fetch};

pub struct Context {
    api: &'static Api,
    handle: Handle,
    name: String,
    /// The fatal status through which the device was lost, if it was.
    loss: OnceLock<Status>,
    /// A phrase for error messages, which names the kernels that were in flight when the device was lost.
    loss_details: OnceLock<String>,
    /// Idle streams for [`Context::synchronously`].
    spare_streams: Mutex<Vec<Handle>>,
    /// Each launch of a kernel that may wait holds a clone.
    waiting: Mutex<Arc<()>>,
}

/// A guard that makes the context current and gives access to CUDA's calls. Dropping it restores the thread's previous
/// context and capture mode.
pub struct Current<'a> {
    api: &'a Api,
    was_pushed: bool,
    capture_mode: Option<c_int>,
    _on_this_thread: PhantomData<*const ()>,
}

impl Context {
    pub fn retain(api: &'static Api, device: i32, name: &str) -> Result<Self> {
        // SAFETY: the call gets a valid out-pointer.
        let handle = fetch(|handle| unsafe { api.retain_context(handle, device) }).map_err(|status| {
            Error::new(Cause::Resources, format!("cannot start {name}: {}", api.describe(status)))
        })?;
        Ok(Self {
            api,
            handle,
            name: name.into(),
            loss: OnceLock::new(),
            loss_details: OnceLock::new(),
            spare_streams: Mutex::default(),
            waiting: Mutex::default(),
        })
    }

    /// If the context cannot be made current, the calls that follow fail and say why.
    pub fn enter(&self) -> Current<'_> {
        // SAFETY: the context is never released.
        let was_pushed = unsafe { self.api.push_context(self.handle) }.is_ok();
        // In any other mode, a query or an allocation would invalidate a capture that the application has begun.
        let mut mode = api::CAPTURE_RELAXED;
        // SAFETY: the pointer is to a local variable, which receives the previous mode.
        let capture_mode = unsafe { self.api.exchange_capture_mode(&raw mut mode) }.ok().map(|()| mode);
        Current { api: self.api, was_pushed, capture_mode, _on_this_thread: PhantomData }
    }

    /// Makes some calls, unless the device has been lost.
    pub fn with<T>(&self, calls: impl FnOnce(&Current) -> Outcome<T>) -> Result<T> {
        self.check()?;
        calls(&self.enter()).map_err(|status| self.explain(status))
    }

    /// Lends `calls` an idle stream, and waits for what they put into it. The thread's default stream would not do,
    /// since the application may be capturing it.
    pub fn synchronously(&self, calls: impl FnOnce(&Current, Handle) -> Outcome) -> Result<()> {
        let spare = lock(&self.spare_streams).pop();
        self.with(|cuda| {
            let stream = match spare {
                Some(stream) => stream,
                // SAFETY: the call gets a valid out-pointer.
                None => fetch(|stream| unsafe { cuda.create_stream(stream, api::STREAM_NON_BLOCKING) })?,
            };
            // SAFETY: the stream is never destroyed.
            let outcome = calls(cuda, stream).and(unsafe { cuda.finish_stream(stream) });
            lock(&self.spare_streams).push(stream);
            outcome
        })
    }

    /// Makes a call whose failure can only be logged, such as one that releases a resource.
    pub fn release(&self, call: impl FnOnce(&Current) -> Outcome) {
        if let Err(error) = self.with(call) {
            keel_base::log::line(error);
        }
    }

    /// Returns what a launch must hold if its kernel may wait for later work.
    pub fn note_waiting(&self) -> Arc<()> {
        lock(&self.waiting).clone()
    }

    /// Calls `load` unless there is such a launch. Loading a module waits for all running kernels, and holds up all
    /// launches meanwhile, so it could deadlock with one.
    pub fn unless_waiting<T>(&self, load: impl FnOnce() -> T) -> Option<T> {
        let waiting = lock(&self.waiting);
        (Arc::strong_count(&waiting) == 1).then(load)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_lost(&self) -> bool {
        self.loss.get().is_some()
    }

    pub fn check(&self) -> Result<()> {
        self.loss.get().map_or(Ok(()), |&status| Err(self.explain(status)))
    }

    /// Only the first call has an effect.
    pub fn set_loss_details(&self, describe: impl FnOnce() -> String) {
        self.loss_details.get_or_init(describe);
    }

    /// Converts a status into an error, and marks the device as lost if the status is fatal.
    pub fn explain(&self, status: Status) -> Error {
        let name = &self.name;
        if status.is_fatal() {
            let loss = *self.loss.get_or_init(|| status);
            let cause = self.api.describe(loss);
            let loss_details = self.loss_details.get().map_or("", String::as_str);
            return Error::new(
                loss.fault(),
                format!("the device {name} was lost through {cause}{loss_details}"),
            );
        }
        let cause = if status.code == api::OUT_OF_MEMORY { Cause::Memory } else { Cause::Resources };
        let call = status.call.trim_end_matches("_v2");
        Error::new(cause, format!("{call} on {name} returned {}", self.api.describe(status)))
    }
}

impl Deref for Current<'_> {
    type Target = Api;

    fn deref(&self) -> &Api {
        self.api
    }
}

impl Drop for Current<'_> {
    fn drop(&mut self) {
        if let Some(mut mode) = self.capture_mode {
            // SAFETY: the pointer is to a local variable, which receives the previous mode.
            _ = unsafe { self.api.exchange_capture_mode(&raw mut mode) };
        }
        if self.was_pushed {
            // SAFETY: this thread pushed the context.
            _ = fetch(|popped| unsafe { self.api.pop_context(popped) });
        }
    }
}
