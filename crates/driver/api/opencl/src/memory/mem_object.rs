//! Memory objects: the state and the calls that buffers and images share.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::device::image::Layout;
use keel_core::device::operation::{Extent, PitchedAddress};
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::{Access, Memory};
use keel_core::{bail, require};
use keel_objects::placement;
use opencl_sys::*;

use crate::common::errors::{ErrorCallback, required_callback};
use crate::common::handle::{self, Handle, Id, Object};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, InList, Properties};
use crate::devices::context::Context;
use crate::devices::device::host;
use crate::memory::mapped_region::MappedRegion;
use crate::queues::enqueue::{Enqueued, PendingCommand};
use crate::queues::queue::Queue;

pub const ACCESS: cl_mem_flags = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
const HOST_ACCESS: cl_mem_flags = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
const HOST_POINTER: cl_mem_flags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

pub struct Mem {
    pub id: Id<Self>,
    pub core: Arc<Memory>,
    pub parent: Option<Arc<Mem>>,
    pub context: Arc<Context>,
    pub kind: cl_mem_object_type,
    pub flags: cl_mem_flags,
    pub properties: Properties,
    /// An image's layout. A buffer has none.
    pub layout: Option<Layout>,
    /// The maps that have not been unmapped, of this object and of its views: see [`Mem::mapping_owner`].
    pub mappings: Mutex<Vec<MappedRegion>, { rank::BUILDER }>,
}

impl Object for Mem {
    const INVALID: cl_int = CL_INVALID_MEM_OBJECT;
    const NAME: &'static str = "memobj";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        self.context.error_callback()
    }
}

impl Mem {
    /// Makes a buffer with no parent and no properties.
    pub fn new(context: Arc<Context>, core: Arc<Memory>, flags: cl_mem_flags) -> Self {
        let kind = CL_MEM_OBJECT_BUFFER;
        let properties = Properties::default();
        let mappings = Mutex::default();
        Self { id: Id::new(), core, parent: None, context, kind, flags, properties, layout: None, mappings }
    }

    /// Fails unless the flags let the host do this.
    pub fn check_host_access(&self, name: &str, reads: bool, writes: bool) -> Result {
        let forbidding = match self.flags & HOST_ACCESS {
            CL_MEM_HOST_NO_ACCESS if reads || writes => "CL_MEM_HOST_NO_ACCESS",
            CL_MEM_HOST_WRITE_ONLY if reads => "CL_MEM_HOST_WRITE_ONLY",
            CL_MEM_HOST_READ_ONLY if writes => "CL_MEM_HOST_READ_ONLY",
            _ => return Ok(()),
        };
        bail!(CL_INVALID_OPERATION, "{name} was created with {forbidding}")
    }

    /// Returns the effective flags of a sub-buffer or an image that is made from this object with `flags`.
    pub fn inherited_flags(&self, flags: cl_mem_flags) -> Result<cl_mem_flags> {
        check_flags(flags)?;
        require!(
            flags & HOST_POINTER == 0,
            CL_INVALID_VALUE,
            "flags {flags:#x} speaks of a host pointer, which is inherited"
        );
        let access = flags & ACCESS;
        let host_access = flags & HOST_ACCESS;
        let own = self.flags & ACCESS;
        let own_host = self.flags & HOST_ACCESS;
        let narrows = (access == 0 || access == own || own <= CL_MEM_READ_WRITE)
            && ([0, own_host, CL_MEM_HOST_NO_ACCESS].contains(&host_access) || own_host == 0);
        require!(
            narrows,
            CL_INVALID_VALUE,
            "flags {flags:#x} allows what the parent's {:#x} does not",
            self.flags
        );
        let or_own = |given, own| if given == 0 { own } else { given };
        Ok(or_own(access, own) | or_own(host_access, own_host) | self.flags & HOST_POINTER)
    }

    /// Returns the object that records this one's maps: the buffer that it views as a plain range, or else itself.
    pub fn mapping_owner(&self) -> &Mem {
        let is_range = matches!(self.kind, CL_MEM_OBJECT_BUFFER | CL_MEM_OBJECT_IMAGE1D_BUFFER);
        match &self.parent {
            Some(parent) if is_range => parent.mapping_owner(),
            _ => self,
        }
    }

    fn map_count(&self) -> usize {
        lock(&self.mapping_owner().mappings).iter().filter(|it| it.object == self.handle().address()).count()
    }

    fn host_pointer(&self) -> usize {
        if self.flags & CL_MEM_USE_HOST_PTR == 0 { 0 } else { self.core.home().1 }
    }

    fn has_device_address(&self) -> bool {
        let own = self.properties.get(CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT).is_some_and(|value| value != 0);
        own || (self.layout.is_none()
            && self.parent.as_ref().is_some_and(|parent| parent.has_device_address()))
    }
}

pub fn check_flags(flags: cl_mem_flags) -> Result {
    let is_valid = flags & !(ACCESS | HOST_ACCESS | HOST_POINTER) == 0
        && (flags & ACCESS).count_ones() <= 1
        && (flags & HOST_ACCESS).count_ones() <= 1
        && (flags & CL_MEM_USE_HOST_PTR == 0 || flags & HOST_POINTER == CL_MEM_USE_HOST_PTR);
    require!(is_valid, CL_INVALID_VALUE, "flags {flags:#x} is not a valid combination");
    Ok(())
}

pub fn check_host_pointer(flags: cl_mem_flags, pointer: In<u8>) -> Result {
    let is_wanted = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) != 0;
    let address = pointer.address();
    let needs = if is_wanted { "one" } else { "NULL" };
    require!(
        is_wanted != pointer.is_null(),
        CL_INVALID_HOST_PTR,
        "host_ptr is {address:#x}, but flags {flags:#x} needs {needs}"
    );
    Ok(())
}

/// The buffer that an argument of a command names.
pub fn buffer_for(queue: &Queue, handle: Handle<Mem>, name: &str) -> Result<Arc<Mem>> {
    let buffer = handle.named(&name)?;
    require!(buffer.layout.is_none(), CL_INVALID_MEM_OBJECT, "{name} is an image, and must be a buffer");
    queue.context.check_same(&buffer.context, &name)?;
    Ok(buffer)
}

pub fn info(memory: Handle<Mem>, name: cl_mem_info) -> Result<Info> {
    let memory = memory.get()?;
    Ok(match name {
        CL_MEM_TYPE => Info::of(memory.kind),
        CL_MEM_FLAGS => Info::of(memory.flags),
        CL_MEM_SIZE => Info::of(memory.core.size()),
        CL_MEM_HOST_PTR => Info::of(memory.host_pointer()),
        CL_MEM_MAP_COUNT => Info::of(memory.map_count() as u32),
        CL_MEM_REFERENCE_COUNT => Info::of(memory.id.references()),
        CL_MEM_CONTEXT => Info::of(memory.context.handle()),
        CL_MEM_ASSOCIATED_MEMOBJECT => {
            Info::of(memory.parent.as_ref().map_or(Handle::NULL, |it| it.handle()))
        }
        CL_MEM_OFFSET => Info::of(if memory.layout.is_none() { memory.core.offset() } else { 0 }),
        CL_MEM_USES_SVM_POINTER => {
            Info::of(memory.context.core.allocation_at(memory.host_pointer()).is_some())
        }
        CL_MEM_PROPERTIES => Info::list(memory.properties.words.iter().copied()),
        CL_MEM_DEVICE_ADDRESS_EXT => {
            require!(
                memory.has_device_address(),
                CL_INVALID_OPERATION,
                "memobj was created without CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT"
            );
            Info::list(memory.context.devices.iter().map(|_| memory.core.home().1))
        }
        _ => return Err(unknown_query(name)),
    })
}

pub fn on_destruction(
    handle: Handle<Mem>,
    callback: Option<extern "C" fn(Handle<Mem>, usize)>,
    user_data: usize,
) -> Result {
    let memory = handle.get()?;
    let callback = required_callback(callback)?;
    // The context's own destructors come after those of its objects.
    let context = memory.context.clone();
    memory.core.on_destruction(Box::new(move || {
        callback(handle, user_data);
        drop(context);
    }));
    Ok(())
}

pub fn check_migration_flags(flags: cl_mem_migration_flags) -> Result {
    let known = CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    require!(flags & !known == 0, CL_INVALID_VALUE, "flags {flags:#x} has bits that are not for migration");
    Ok(())
}

pub fn migrate(
    queue: Handle<Queue>,
    count: u32,
    list: In<Handle<Mem>>,
    flags: cl_mem_migration_flags,
) -> Enqueued {
    let queue = queue.get()?;
    check_migration_flags(flags)?;
    let mut command =
        Command::new(if flags & CL_MIGRATE_MEM_OBJECT_HOST == 0 { queue.target() } else { host() });
    let access =
        if flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED == 0 { Access::Read } else { Access::Replace };
    for (index, memory) in handle::all(&list.list(count, "mem_objects")?, "mem_objects")?.iter().enumerate() {
        queue.context.check_same(&memory.context, &format_args!("mem_objects[{index}]"))?;
        command.uses(memory.core.clone(), access)?;
    }
    Ok(PendingCommand::run(queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, command))
}

/// Allocates or adopts the storage of a new buffer or image. With `CL_MEM_COPY_HOST_PTR`, the source's box is
/// copied in and packed.
///
/// # Safety
/// The source must be valid for as long as the flags need it.
pub unsafe fn allocate_storage(
    context: &Context,
    flags: cl_mem_flags,
    size: usize,
    source: PitchedAddress,
    extent: Extent,
    has_address: bool,
) -> Result<Arc<Memory>> {
    let usage = placement::Use { has_address, is_mapped_often: flags & CL_MEM_ALLOC_HOST_PTR != 0 };
    if flags & CL_MEM_USE_HOST_PTR != 0 {
        // SAFETY: with `CL_MEM_USE_HOST_PTR`, the caller keeps the source valid for the object's lifetime.
        return unsafe { placement::adopt(&context.core, source.start, size, usage) };
    }
    let memory = placement::allocate(&context.core, size, usage)?;
    if flags & CL_MEM_COPY_HOST_PTR != 0 {
        // SAFETY: with `CL_MEM_COPY_HOST_PTR`, the caller keeps the source valid during this call.
        unsafe { placement::initialise(&memory, source, extent) }?;
    }
    Ok(memory)
}
