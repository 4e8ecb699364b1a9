//! The bytes of a buffer or an image, with a backing in each space that uses them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::allocation::{Owner, Purpose, Request};
use crate::callbacks::Callback;
use crate::device::{Device, Space, Work};
use crate::error::Result;
use crate::event::{Edge, Event};
use crate::operation::{Operation, Place};
use crate::runtime::Runtime;
use crate::threads::lock;

/// A whole memory object, or a view of a part of one.
pub struct Memory {
    whole: Arc<Backings>,
    offset: usize,
    size: usize,
    destructors: Mutex<Vec<Callback>>,
    /// A view's destructors run before those of what it views.
    _parent: Option<Arc<Memory>>,
}

struct Backings {
    runtime: &'static Runtime,
    size: usize,
    /// The space and address of the first backing, which most objects never leave.
    home: (Space, usize),
    /// Whether there is more than one.
    spread: AtomicBool,
    list: Mutex<Vec<Backing>>,
}

struct Backing {
    device: Arc<dyn Device>,
    address: usize,
    /// False for the application's own memory.
    allocated: bool,
    /// Whether it has the newest bytes, once all that was submitted has run.
    valid: bool,
    /// The copy that made it valid.
    arrival: Option<Arc<Event>>,
}

impl Backing {
    fn allocate(runtime: &Runtime, device: &Arc<dyn Device>, size: usize, valid: bool) -> Result<Self> {
        let request = Request { size, alignment: 0, purpose: Purpose::Backing, owner: Owner::default() };
        let address = runtime.allocations.allocate(&**device, request)?;
        Ok(Self { device: device.clone(), address, allocated: true, valid, arrival: None })
    }

    fn space(&self) -> Space {
        self.device.properties().space
    }
}

impl Memory {
    /// New memory, whose first backing is on `device`.
    pub fn allocate(runtime: &'static Runtime, device: &Arc<dyn Device>, size: usize) -> Result<Arc<Self>> {
        Ok(Self::with_home(runtime, Backing::allocate(runtime, device, size, true)?, size))
    }

    /// Memory whose first backing is the application's.
    ///
    /// # Safety
    /// `size` bytes at `address` must stay valid on `device` until the destructors run.
    pub unsafe fn adopt(
        runtime: &'static Runtime,
        device: &Arc<dyn Device>,
        address: usize,
        size: usize,
    ) -> Arc<Self> {
        let home = Backing { device: device.clone(), address, allocated: false, valid: true, arrival: None };
        Self::with_home(runtime, home, size)
    }

    fn with_home(runtime: &'static Runtime, backing: Backing, size: usize) -> Arc<Self> {
        let (home, spread) = ((backing.space(), backing.address), AtomicBool::new(false));
        let whole = Arc::new(Backings { runtime, size, home, spread, list: Mutex::new(vec![backing]) });
        Arc::new(Self { whole, offset: 0, size, destructors: Mutex::default(), _parent: None })
    }

    pub fn view(self: &Arc<Self>, offset: usize, size: usize) -> Arc<Self> {
        assert!(offset <= self.size && size <= self.size - offset, "a view lies inside its memory");
        let (whole, offset) = (self.whole.clone(), self.offset + offset);
        Arc::new(Self { whole, offset, size, destructors: Mutex::default(), _parent: Some(self.clone()) })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The offset in the whole object.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether both are the same whole object, or views of it.
    pub fn is_kin(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.whole, &other.whole)
    }

    /// Adds a callback for when no command needs the memory any more. The last one added runs first.
    pub fn on_destruction(&self, callback: Callback) {
        lock(&self.destructors).push(callback);
    }

    /// The address on `device`, which never changes. The first call for a space allocates there.
    pub fn address(&self, device: &Arc<dyn Device>) -> Result<usize> {
        let (whole, space) = (&self.whole, device.properties().space);
        if space == whole.home.0 {
            return Ok(whole.home.1 + self.offset);
        }
        let mut list = lock(&whole.list);
        let index = list.iter().position(|backing| backing.space() == space).unwrap_or(list.len());
        if index == list.len() {
            list.push(Backing::allocate(whole.runtime, device, whole.size, false)?);
            whole.spread.store(true, Ordering::Release);
        }
        Ok(list[index].address + self.offset)
    }

    /// Accounts for a command in `space` that is being submitted behind `after`, and returns the copy
    /// that it must also wait for, if any. The space's backing must exist.
    pub(crate) fn claim<'a>(
        self: &Arc<Self>,
        space: Space,
        writes: bool,
        after: impl DoubleEndedIterator<Item = (&'a Arc<Event>, Edge)>,
    ) -> Option<Arc<Event>> {
        if !self.whole.spread.load(Ordering::Acquire) {
            return None;
        }
        let mut list = lock(&self.whole.list);
        let target = list.iter().position(|backing| backing.space() == space)?;
        if !list[target].valid {
            let (from, to) = (list.iter().find(|backing| backing.valid)?, &list[target]);
            let operation = Operation::Copy {
                from: Place::linear(from.address),
                to: Place::linear(to.address),
                extent: [self.whole.size, 1, 1],
            };
            // The host cannot reach into a device, but a device reaches the host.
            let mover = if space == Space::HOST { from } else { to }.device.clone();
            // The bytes must move even if the command fails, since later ones count on them.
            let earlier = after.map(|(event, _)| event.clone()).chain(from.arrival.clone());
            let earlier: Vec<_> = earlier.collect();
            let work = Arc::new(Migration { operation, _memory: self.clone() });
            let copy = Event::submit(Some((mover, work)), earlier.iter().map(|it| (it, Edge::Timing)), None);
            (list[target].valid, list[target].arrival) = (true, Some(copy));
        }
        if writes {
            list.iter_mut().enumerate().for_each(|(index, backing)| backing.valid = index == target);
        }
        list[target].arrival.clone()
    }
}

struct Migration {
    operation: Operation,
    _memory: Arc<Memory>,
}

impl Work for Migration {
    fn operation(&self) -> &Operation {
        &self.operation
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        for destructor in std::mem::take(&mut *lock(&self.destructors)).into_iter().rev() {
            self.whole.runtime.callbacks.dispose(destructor);
        }
    }
}

impl Drop for Backings {
    fn drop(&mut self) {
        for backing in lock(&self.list).iter().filter(|backing| backing.allocated) {
            self.runtime.allocations.remove(backing.address);
        }
    }
}
