//! Contexts.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use keel_core::command::backlog::Backlog;
use keel_core::command::queue::Queue;
use keel_core::locks::{Mutex, lock};
use keel_core::memory::allocation::Allocation;
use keel_core::schedule::callbacks::Callback;
use keel_core::schedule::event::Event;
use keel_platform::root;
use opencl_sys::*;

use crate::device::{self, Device};
use crate::handle::{self, Created, Handle, Id, Object, created};
use crate::info::{Info, unknown_query};
use crate::platform::PLATFORM;
use crate::pointers::{In, InList, Properties};
use crate::refusal::{Listener, Notify, Refusal, Result, check_callback, require, required_callback};

pub struct Context {
    id: Id<Self>,
    pub devices: Vec<Arc<Device>>,
    properties: Properties,
    listener: Option<Listener>,
    queues: Mutex<Vec<Weak<Queue>>>,
    backlog: Backlog,
    /// Whether the application has ever allocated SVM or USM here.
    pub has_allocated: AtomicBool,
    destructors: Mutex<Vec<Callback>>,
}

impl Object for Context {
    const INVALID: cl_int = CL_INVALID_CONTEXT;
    const NAME: &'static str = "context";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn listener(&self) -> Option<Listener> {
        self.listener
    }
}

impl Context {
    pub fn of(devices: Vec<Arc<Device>>, properties: Properties, listener: Option<Listener>) -> Self {
        let (queues, backlog, has_allocated, destructors) = Default::default();
        Self { id: Id::new(), devices, properties, listener, queues, backlog, has_allocated, destructors }
    }

    /// Fails unless the object that an argument names is of this context too.
    pub fn check_shared(&self, other: &Self, name: &dyn Display) -> Result {
        require!(
            self.is(other),
            CL_INVALID_CONTEXT,
            "{name} is of another context, {:#x}",
            other.handle().address()
        );
        Ok(())
    }

    /// The first GPU, which must allocate whatever is shared with it.
    pub fn gpu(&self) -> Option<&Arc<dyn keel_core::device::Device>> {
        self.devices.iter().map(|device| device.core()).find(|device| !device.properties().is_host())
    }

    /// The largest allocation that some device can have.
    pub fn max_allocation(&self) -> usize {
        self.devices.iter().map(|device| device.properties().max_allocation_bytes as usize).max().unwrap_or(0)
    }

    pub fn check_size(&self, size: usize) -> Result {
        let limit = self.max_allocation();
        require!(
            (1..=limit).contains(&size),
            CL_INVALID_BUFFER_SIZE,
            "size is {size}, and must be from 1 to {limit}"
        );
        Ok(())
    }

    /// The SVM or USM allocation of this context that `address` points into.
    pub fn allocation_at(&self, address: usize) -> Option<Arc<Allocation>> {
        root().runtime.allocations.find(address).filter(|it| it.owner.context == self.handle().address())
    }

    /// Fails with `code` if the range begins in one of the context's allocations and runs past its end.
    pub fn check_range(&self, address: usize, size: usize, name: &str, code: cl_int) -> Result {
        require!(address.checked_add(size).is_some(), code, "size {size} from {name} {address:#x} overflows");
        if let Some(allocation) = self.allocation_at(address) {
            let left = allocation.address + allocation.size - address;
            require!(
                size <= left,
                code,
                "size is {size}, but the allocation at {name} has only {left} bytes left"
            );
        }
        Ok(())
    }

    pub fn add_queue(&self, queue: &Arc<Queue>) {
        let mut queues = lock(&self.queues);
        queues.retain(|queue| queue.strong_count() > 0);
        queues.push(Arc::downgrade(queue));
    }

    fn queues(&self) -> Vec<Arc<Queue>> {
        lock(&self.queues).iter().filter_map(Weak::upgrade).collect()
    }

    /// Events that cover all unfinished commands of the context.
    pub fn outstanding(&self) -> Vec<Arc<Event>> {
        self.queues()
            .iter()
            .flat_map(|queue| queue.outstanding())
            .filter(|event| !event.is_finished())
            .collect()
    }

    /// Runs `release` now if no command is under way, and otherwise when those have ended.
    pub fn when_idle(&self, release: impl FnOnce() + Send + 'static) {
        self.backlog.when_done(&self.queues(), &root().runtime.callbacks, release);
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let runtime = root().runtime;
        if self.has_allocated.load(Ordering::Relaxed) {
            runtime.allocations.remove_all(self.handle().address());
        }
        let destructors = std::mem::take(&mut *lock(&self.destructors));
        destructors.into_iter().rev().for_each(|destructor| runtime.callbacks.dispose(destructor));
    }
}

pub fn create(
    properties: In<u64>,
    count: u32,
    devices: In<Handle<Device>>,
    notify: Option<Notify>,
    user_data: usize,
) -> Result<Created> {
    new(properties, || handle::all(&devices.list(count, "devices")?, "devices"), notify, user_data)
}

pub fn create_from_type(
    properties: In<u64>,
    kind: cl_device_type,
    notify: Option<Notify>,
    user_data: usize,
) -> Result<Created> {
    new(properties, || device::of_type(kind), notify, user_data)
}

fn new(
    properties: In<u64>,
    find_devices: impl FnOnce() -> Result<Vec<Arc<Device>>>,
    notify: Option<Notify>,
    user_data: usize,
) -> Result<Created> {
    let known @ [platform, user_sync] = [CL_CONTEXT_PLATFORM as u64, CL_CONTEXT_INTEROP_USER_SYNC as u64];
    let properties = Properties::read(properties, &known, CL_INVALID_PROPERTY)?;
    if let Some(given) = properties.get(platform) {
        let is_keel = given as usize == PLATFORM.handle().address();
        require!(is_keel, CL_INVALID_PLATFORM, "CL_CONTEXT_PLATFORM is {given:#x}, which is not Keel");
    }
    let user_sync = properties.get(user_sync).unwrap_or(0);
    require!(
        user_sync <= 1,
        CL_INVALID_PROPERTY,
        "CL_CONTEXT_INTEROP_USER_SYNC is {user_sync}, which is no cl_bool"
    );
    check_callback(&notify, user_data)?;
    let mut devices: Vec<Arc<Device>> = Vec::new();
    for device in find_devices()? {
        if !devices.iter().any(|earlier| earlier.is(&device)) {
            devices.push(device);
        }
    }
    for device in &devices {
        device.core().ready().map_err(|error| Refusal { code: CL_DEVICE_NOT_AVAILABLE, ..error.into() })?;
    }
    let listener = notify.map(|notify| Listener { notify, user_data });
    created(Context::of(devices, properties, listener))
}

pub fn info(context: Handle<Context>, name: cl_context_info) -> Result<Info> {
    let context = context.get()?;
    Ok(match name {
        CL_CONTEXT_REFERENCE_COUNT => Info::of(context.id.references()),
        CL_CONTEXT_NUM_DEVICES => Info::of(context.devices.len() as u32),
        CL_CONTEXT_DEVICES => Info::list(context.devices.iter().map(|device| device.handle())),
        CL_CONTEXT_PROPERTIES => Info::list(context.properties.words.iter().copied()),
        _ => return Err(unknown_query(name)),
    })
}

pub fn on_destruction(
    handle: Handle<Context>,
    callback: Option<extern "C" fn(Handle<Context>, usize)>,
    user_data: usize,
) -> Result {
    let (context, callback) = (handle.get()?, required_callback(callback)?);
    lock(&context.destructors).push(Box::new(move || callback(handle, user_data)));
    Ok(())
}
