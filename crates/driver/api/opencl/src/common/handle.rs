//! The application's handles, and its reference counts.
//!
//! A handle points at a slot, and slots are never freed and only slowly reused. So a handle that was
//! released too often still reaches the driver through the loader, and is refused. While the application's
//! count is above zero it stands for one `Arc`; Keel's own references do not show in it.

use std::collections::VecDeque;
use std::fmt::Display;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Weak};

use keel_base::leak_counters;
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock};
use keel_core::schedule::callbacks::releasing;
use keel_core::{bail, error, require};
use keel_platform::{PerProcess, generation};
use opencl_sys::*;

use crate::common::errors::ErrorCallback;
use crate::common::info::InfoValue;

/// The loader's table of entry points, with room for those that later versions add.
pub static DISPATCH: [AtomicUsize; 256] = [const { AtomicUsize::new(0) }; 256];
/// The value that a loader of `cl_khr_icd` 2 wants in every object.
pub static DISPATCH_DATA: AtomicUsize = AtomicUsize::new(0);

/// A slot is reused only after this many others were freed.
const QUARANTINE: usize = 1024;
/// The generation of the platform and its devices, which a forked child may go on using.
const EVERY_GENERATION: u32 = u32::MAX;

#[repr(C)]
struct Slot {
    dispatch: usize,
    dispatch_data: AtomicUsize,
    /// The object's [`Object::INVALID`], which tells its type, or zero.
    kind: AtomicU32,
    generation: AtomicU32,
    references: AtomicU32,
    /// A `Weak` of the object.
    object: AtomicUsize,
}

fn free_slots() -> &'static Mutex<VecDeque<&'static Slot>> {
    static FREE: PerProcess<Mutex<VecDeque<&'static Slot>>> = PerProcess::new();
    FREE.get(Mutex::default)
}

pub trait Object: Send + Sync + Sized + 'static {
    /// The error for a handle that is not one of these.
    const INVALID: cl_int;
    /// The type's name in error messages, which is also the usual name of its argument.
    const NAME: &'static str;

    fn id(&self) -> &Id<Self>;

    /// Returns the callback that receives the errors of calls on this object.
    fn error_callback(&self) -> Option<ErrorCallback>;

    fn handle(&self) -> Handle<Self> {
        Handle(std::ptr::from_ref(self.id().slot) as usize, PhantomData)
    }

    fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// An object's ownership of its slot.
pub struct Id<T> {
    slot: &'static Slot,
    object: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    pub fn new() -> Self {
        let mut free = lock(free_slots());
        let recycled = if free.len() > QUARANTINE { free.pop_front() } else { None };
        drop(free);
        let slot = recycled.unwrap_or_else(|| {
            Box::leak(Box::new(Slot {
                dispatch: DISPATCH.as_ptr() as usize,
                dispatch_data: AtomicUsize::new(0),
                kind: AtomicU32::new(0),
                generation: AtomicU32::new(0),
                references: AtomicU32::new(0),
                object: AtomicUsize::new(0),
            }))
        });
        let id = Self { slot, object: PhantomData };
        id.take_dispatch_data();
        id
    }

    pub fn take_dispatch_data(&self) {
        self.slot.dispatch_data.store(DISPATCH_DATA.load(Relaxed), Relaxed);
    }

    pub fn references(&self) -> u32 {
        self.slot.references.load(Relaxed)
    }
}

impl<T> Drop for Id<T> {
    fn drop(&mut self) {
        if self.slot.kind.load(Relaxed) != 0 {
            self.slot.kind.store(0, Release);
            // SAFETY: `publish` stored this `Weak`, and nothing else takes it.
            drop(unsafe { Weak::from_raw(self.slot.object.load(Relaxed) as *const T) });
        }
        lock(free_slots()).push_back(self.slot);
    }
}

/// Gives the application its first reference to a new object.
pub fn publish<T: Object>(object: T) -> Handle<T> {
    let handle = object.handle();
    let slot = object.id().slot;
    let object = ManuallyDrop::new(Arc::new(object));
    slot.object.store(Arc::downgrade(&object).into_raw() as usize, Relaxed);
    slot.references.store(1, Relaxed);
    leak_counters::count(T::NAME, 1);
    slot.generation.store(generation(), Relaxed);
    slot.kind.store(T::INVALID as u32, Release);
    handle
}

/// Publishes an object that is never destroyed, and that outlives a fork.
pub fn publish_permanently<T: Object>(object: T) -> Arc<T> {
    let slot = object.id().slot;
    let object = publish(object).get().expect("the object was published just now");
    slot.generation.store(EVERY_GENERATION, Relaxed);
    object
}

#[repr(transparent)]
pub struct Handle<T>(usize, PhantomData<fn() -> T>);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> InfoValue for Handle<T> {
    fn append_to(&self, bytes: &mut Vec<u8>) {
        self.0.append_to(bytes);
    }
}

impl<T: Object> Handle<T> {
    pub const NULL: Self = Self(0, PhantomData);

    pub fn address(self) -> usize {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    pub fn get(self) -> Result<Arc<T>> {
        self.named(&T::NAME)
    }

    /// Like [`Self::get`], with the argument's name for error messages.
    pub fn named(self, name: &dyn Display) -> Result<Arc<T>> {
        let slot = self.slot(name)?;
        let made_in = slot.generation.load(Relaxed);
        let is_ours = made_in == generation() || made_in == EVERY_GENERATION;
        require!(is_ours, T::INVALID, "{name} was made before this process was forked, and is its parent's");
        // SAFETY: a slot of this kind holds a `Weak` of this type, which stays the slot's.
        let object = ManuallyDrop::new(unsafe { Weak::from_raw(slot.object.load(Relaxed) as *const T) });
        object.upgrade().ok_or_else(|| error!(T::INVALID, "{name} ({:#x}) has been released", self.0))
    }

    fn slot(self, name: &dyn Display) -> Result<&'static Slot> {
        let address = self.0;
        let noun = T::NAME;
        require!(address != 0, T::INVALID, "{name} is NULL");
        let slot = address as *const Slot;
        // SAFETY: every driver's handle points at a dispatch pointer, and Keel's own at a whole slot.
        let slot = unsafe {
            let is_keel_thread =
                address >= 4096 && slot.is_aligned() && (*slot).dispatch == DISPATCH.as_ptr() as usize;
            require!(is_keel_thread, T::INVALID, "{name} ({address:#x}) is not an object of Keel's");
            &*slot
        };
        match slot.kind.load(Acquire) {
            kind if kind == T::INVALID as u32 => Ok(slot),
            0 => bail!(T::INVALID, "{name} ({address:#x}) has been released"),
            _ => bail!(T::INVALID, "{name} ({address:#x}) is another kind of object, and no {noun}"),
        }
    }

    /// Returns the slot, or `None` for an object that is permanent or was inherited through a fork, and so is not
    /// counted.
    fn counted_slot(self) -> Result<Option<&'static Slot>> {
        Ok(Some(self.slot(&T::NAME)?).filter(|slot| slot.generation.load(Relaxed) == generation()))
    }
}

pub fn retain<T: Object>(handle: Handle<T>) -> Result {
    if let Some(slot) = handle.counted_slot()? {
        let object = handle.get()?;
        // A query can return an object that the application had already released.
        if slot.references.fetch_add(1, AcqRel) == 0 {
            leak_counters::count(T::NAME, 1);
            std::mem::forget(object);
        }
    }
    Ok(())
}

pub fn release<T: Object>(handle: Handle<T>) -> Result {
    let Some(slot) = handle.counted_slot()? else { return Ok(()) };
    match slot.references.fetch_update(AcqRel, Acquire, |count| count.checked_sub(1)) {
        Ok(1) => {
            leak_counters::count(T::NAME, -1);
            // SAFETY: a count above zero stood for this `Arc`.
            releasing(unsafe { Arc::from_raw(slot.object.load(Relaxed) as *const T) });
        }
        Ok(_) => {}
        Err(_) => {
            bail!(T::INVALID, "{} ({:#x}) is released more often than it was retained", T::NAME, handle.0)
        }
    }
    Ok(())
}

/// Resolves a list of handles. `name` is the list's name, for error messages.
pub fn all<T: Object>(handles: &[Handle<T>], name: &str) -> Result<Vec<Arc<T>>> {
    handles.iter().enumerate().map(|(index, handle)| handle.named(&format_args!("{name}[{index}]"))).collect()
}

/// The result of a call that creates an object or a pointer, and sets `errcode_ret`.
pub struct Created(pub usize);

pub fn created<T: Object>(object: T) -> Result<Created> {
    Ok(Created(publish(object).0))
}

/// The result of a call that has no error code: a pointer, or null.
pub struct BarePointer(pub usize);
