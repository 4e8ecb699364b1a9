//! Contexts.

use std::fmt::Display;
use std::sync::Arc;

use keel_core::error::Result;
use keel_core::locks::{Mutex, lock};
use keel_core::require;
use keel_core::schedule::callbacks::Callback;
use keel_platform::root;
use opencl_sys::*;

use crate::common::errors::{ErrorCallback, Notify, check_callback, required_callback};
use crate::common::handle::{self, Created, Handle, Id, Object, created};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, InList, Properties};
use crate::devices::device::{self, Device};
use crate::devices::platform::PLATFORM;

pub struct Context {
    id: Id<Self>,
    pub devices: Vec<Arc<Device>>,
    properties: Properties,
    error_callback: Option<ErrorCallback>,
    pub core: keel_objects::context::Context,
    destructors: Mutex<Vec<Callback>>,
}

impl Object for Context {
    const INVALID: cl_int = CL_INVALID_CONTEXT;
    const NAME: &'static str = "context";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        self.error_callback
    }
}

impl Context {
    pub fn of(
        devices: Vec<Arc<Device>>,
        properties: Properties,
        error_callback: Option<ErrorCallback>,
    ) -> Self {
        let core =
            keel_objects::context::Context::new(devices.iter().map(|device| device.core().clone()).collect());
        Self { id: Id::new(), devices, properties, error_callback, core, destructors: Mutex::default() }
    }

    /// Fails unless `other`, the context of the argument `name`, is this context.
    pub fn check_same(&self, other: &Self, name: &dyn Display) -> Result {
        require!(
            self.is(other),
            CL_INVALID_CONTEXT,
            "{name} is of another context, {:#x}",
            other.handle().address()
        );
        Ok(())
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
}

/// The destructor callbacks come after the commands in flight.
impl Drop for Context {
    fn drop(&mut self) {
        let destructors = std::mem::take(&mut *lock(&self.destructors));
        if !destructors.is_empty() {
            self.core.when_idle(|| {
                for destructor in destructors.into_iter().rev() {
                    root().runtime.callbacks.dispose(destructor);
                }
            });
        }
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
        device.core().ready().map_err(|error| error.with_cause(CL_DEVICE_NOT_AVAILABLE))?;
    }
    let error_callback = notify.map(|notify| ErrorCallback { notify, user_data });
    created(Context::of(devices, properties, error_callback))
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
    let context = handle.get()?;
    let callback = required_callback(callback)?;
    lock(&context.destructors).push(Box::new(move || callback(handle, user_data)));
    Ok(())
}
