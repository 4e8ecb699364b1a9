//! Finds the object that a kernel's pointer is meant to point into.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use keel_abi::check::{ANYWHERE, Array, DYNAMIC_LOCAL, ObjectBounds};
use keel_abi::frame::LOCAL_MEMORY_BYTES;
use keel_base::settings::Check;
use keel_core::device::{Purpose, Region, RegionKind};
use keel_core::memory::allocation::Allocation;
use keel_sys::pages::{is_mapped, page_size};
use rustc_hash::FxHashMap;

use crate::session::{NEAR, Session, TrackedMemory};

#[repr(C)]
pub struct Object {
    pub bounds: ObjectBounds,
    pub memory: Memory,
    pub name: String,
}

pub enum Memory {
    Global(Arc<TrackedMemory>),
    Local,
    Freed,
    /// No memory is mapped at the address.
    Absent,
    /// The application's own memory, or private memory. Its bounds are not known.
    Other,
}

/// What an object number of instrumented code refers to.
#[derive(Clone, Copy)]
pub enum ObjectRef<'a> {
    /// An object that [`Objects::find`] has returned.
    Found(&'a Object),
    /// A variable whose size the compiler knows. It is `None` if the metadata does not list the variable.
    Array(Option<&'a Array>),
}

impl<'a> ObjectRef<'a> {
    pub fn memory(self) -> Option<&'a Memory> {
        match self {
            Self::Found(object) => Some(&object.memory),
            Self::Array(_) => None,
        }
    }
}

/// One thread's objects. Their addresses are stable until this is dropped.
pub struct Objects<'a> {
    session: &'a Session,
    local: usize,
    all: Vec<*mut Object>,
    by_root: FxHashMap<u64, *const Object>,
    /// Maps an object's start to its end and the object.
    by_start: BTreeMap<usize, (usize, *const Object)>,
    by_page: FxHashMap<usize, *const Object>,
}

impl<'a> Objects<'a> {
    pub fn new(session: &'a Session, local: usize) -> Self {
        Self {
            session,
            local,
            all: Vec::new(),
            by_root: FxHashMap::default(),
            by_start: BTreeMap::new(),
            by_page: FxHashMap::default(),
        }
    }

    pub fn find(&mut self, root: u64, address: usize) -> *const Object {
        if root == ANYWHERE {
            return self.find_anywhere(address);
        }
        if let Some(&known) = self.by_root.get(&root) {
            return known;
        }
        let launch = &self.session.launch;
        let argument = (root != DYNAMIC_LOCAL).then_some(root as usize);
        let mut object = match launch.regions.iter().find(|it| it.argument == argument) {
            Some(region) => self.of_region(region, address),
            None => self.around(address),
        };
        if let Some(index) = argument {
            let name = &launch.kernel().arguments[index].name;
            let name = if name.is_empty() { String::new() } else { format!(" ({name})") };
            object.name = format!("argument {index}{name}, {}", object.name);
        }
        let object = self.keep(object);
        *self.by_root.entry(root).or_insert(object)
    }

    fn find_anywhere(&mut self, address: usize) -> *const Object {
        let below = self.by_start.range(..=address).next_back().filter(|(_, (end, _))| address < *end);
        if let Some(known) =
            below.map(|(_, it)| it.1).or_else(|| self.by_page.get(&(address / page_size())).copied())
        {
            return known;
        }
        let object = self.around(address);
        let ObjectBounds { start, readable, .. } = object.bounds;
        let bytes = start as usize..(start + readable) as usize;
        if !matches!(object.memory, Memory::Global(_) | Memory::Local) {
            let kept = self.keep(object);
            return *self.by_page.entry(address / page_size()).or_insert(kept);
        }
        if !self.by_start.contains_key(&bytes.start) {
            let kept = self.keep(object);
            self.by_start.insert(bytes.start, (bytes.end, kept));
        }
        self.by_start[&bytes.start].1
    }

    fn keep(&mut self, object: Object) -> *const Object {
        let kept = Box::into_raw(Box::new(object));
        self.all.push(kept);
        kept
    }

    fn of_region(&self, &Region { size, kind, .. }: &Region, address: usize) -> Object {
        match kind {
            RegionKind::Local => self.object(address..address + size, Memory::Local, "local memory"),
            RegionKind::Buffer { address, is_read_only: true } => {
                let mut object = self.global(address..address + size, "a read-only buffer");
                object.bounds.writable = 0;
                object
            }
            RegionKind::Buffer { address, .. } | RegionKind::Image { address, .. } => {
                self.global(address..address + size, "a buffer")
            }
        }
    }

    fn around(&self, address: usize) -> Object {
        let allocations = self.session.allocations;
        let local = self.local..self.local + LOCAL_MEMORY_BYTES;
        let is_meant =
            |it: &Arc<Allocation>| it.contains(address, 0) || (!it.is_pinned && it.distance(address) < NEAR);
        let holds = |region: &&Region| matches!(region.kind, RegionKind::Buffer { address: start, .. } if (start..start + region.size).contains(&address));
        if local.contains(&address) {
            self.object(local, Memory::Local, "the group's local memory")
        } else if let Some(freed) = allocations.find_freed(address)
            && allocations.find(address).is_none()
        {
            if freed.is_pending {
                return self.global(freed.bytes, freed.name);
            }
            let name = format!("{} of {} bytes that has been freed", freed.name, freed.bytes.len());
            Object { name, ..self.object(freed.bytes.start..freed.bytes.start, Memory::Freed, "") }
        } else if let Some(allocation) = allocations.nearest(address).filter(is_meant) {
            self.of_allocation(&allocation, address)
        } else if let Some(region) = self.session.launch.regions.iter().find(holds) {
            self.of_region(region, address)
        } else if is_mapped(address) {
            let mut object = self.object(0..usize::MAX, Memory::Other, "");
            object.bounds.writable = if self.session.launch.check == Check::Compare { 0 } else { u64::MAX };
            Object { name: "memory that Keel did not allocate".into(), ..object }
        } else {
            let name = if address < page_size() { "a null pointer" } else { "a pointer to no memory" };
            Object { name: name.into(), ..self.object(0..0, Memory::Absent, "") }
        }
    }

    fn of_allocation(&self, allocation: &Allocation, address: usize) -> Object {
        let launch = &self.session.launch;
        let is_own = allocation.purpose == Purpose::Globals && allocation.address == launch.globals;
        let variables = launch.module.globals.variables.iter().filter(|_| is_own);
        match variables.take_while(|it| allocation.address + it.offset as usize <= address).last() {
            Some(variable) => {
                let start = allocation.address + variable.offset as usize;
                self.global(start..start + variable.size as usize, &format!("the variable {}", variable.name))
            }
            None => self.global(allocation.address..allocation.address + allocation.size, allocation.name()),
        }
    }

    fn global(&self, bytes: Range<usize>, name: &str) -> Object {
        self.object(bytes.clone(), Memory::Global(self.session.target(bytes, false)), name)
    }

    fn object(&self, bytes: Range<usize>, memory: Memory, name: &str) -> Object {
        let is_watched = match &memory {
            Memory::Global(target) => target.may_be_written || target.written().is_some(),
            _ => true,
        };
        let start = bytes.start as u64;
        let size = bytes.len() as u64;
        let bounds = ObjectBounds { start, readable: size, writable: size, is_watched: is_watched.into() };
        Object { bounds, memory, name: format!("{name} of {size} bytes") }
    }
}

impl Drop for Objects<'_> {
    fn drop(&mut self) {
        for object in self.all.drain(..) {
            // SAFETY: the object came from a box in `keep`, and the kernel that used it has ended.
            drop(unsafe { Box::from_raw(object) });
        }
    }
}
