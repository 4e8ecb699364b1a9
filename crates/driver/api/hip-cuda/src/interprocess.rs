//! Memory and events that processes share.

use std::sync::Arc;

use keel_core::error;
use keel_core::error::{Cause, Result};
use keel_ffi::{Address, Out};
use keel_objects::capture::check_unsafe_call;
use keel_objects::event::Event;
use keel_objects::interprocess::{self, Handle, SharedEvent};

use crate::caller::{Caller, check_flags};
use crate::events::EVENTS;
use crate::memory::owner_of;

/// A handle as the application sees it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OpaqueHandle {
    pub reserved: [u8; 64],
}

impl From<Handle> for OpaqueHandle {
    fn from(handle: Handle) -> Self {
        // SAFETY: a handle has no padding.
        unsafe { std::mem::transmute(handle) }
    }
}

impl From<OpaqueHandle> for Handle {
    fn from(opaque: OpaqueHandle) -> Self {
        // SAFETY: a handle is plain numbers.
        unsafe { std::mem::transmute(opaque) }
    }
}

pub fn export_memory(caller: Caller, handle: Out<OpaqueHandle>, pointer: Address) -> Result {
    let primary = &owner_of(pointer.get()).map_or_else(|| caller.device(), Ok)?.primary;
    primary.check_may_free()?;
    handle.give("the handle", || Ok(interprocess::export_memory(&primary.context, pointer.get())?.into()))
}

/// The one flag is about peers, and changes nothing.
pub fn import_memory(caller: Caller, pointer: Out<usize>, handle: OpaqueHandle, flags: u32) -> Result {
    check_flags(flags, 0x1)?;
    check_unsafe_call()?;
    pointer.give("pointer", || interprocess::import_memory(&caller.device()?.primary.context, handle.into()))
}

pub fn close_memory(caller: Caller, pointer: Address) -> Result {
    let owner = owner_of(pointer.get()).map_or_else(|| caller.device(), Ok)?;
    interprocess::close_memory(&owner.primary.context, pointer.get())
}

pub fn export_event(_: Caller, handle: Out<OpaqueHandle>, event: usize) -> Result {
    let shared = EVENTS.get(event)?.shared.as_ref().map(|shared| shared.handle.into());
    handle.give("the handle", || {
        shared.ok_or_else(|| error!(Cause::Handle, "the event lacks the flag for other processes"))
    })
}

pub fn import_event(caller: Caller, event: Out<usize>, handle: OpaqueHandle) -> Result {
    let new =
        Event::between_processes(caller.device()?.primary.context.id(), SharedEvent::open(handle.into())?);
    event.give("event", || Ok(EVENTS.add_as(new.id, Arc::new(new))))
}
