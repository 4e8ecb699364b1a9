//! Devices.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::driver::{Driver, Handle, Owned, driver};
use crate::error::{Error, Result};

const ALL_TYPES: u64 = 0xFFFF_FFFF;
const GPU: u64 = 4;
const TYPE: u32 = 0x1000;
const NAME: u32 = 0x102B;
const PROFILING: u64 = 2;

/// The CPU or a GPU, with one queue of work. Its clones share that queue.
///
/// # Finding Keel
/// The first call opens the `libkeel.so` that `KEEL_LIBRARY` names, or else the one on the library path, or else
/// that of the `keel` command on the `PATH`.
#[derive(Clone)]
pub struct Device(Arc<Inner>);

struct Inner {
    driver: &'static Driver,
    handle: Handle,
    name: String,
    is_gpu: bool,
    /// The session is created at the first use, since a GPU takes time and memory to start.
    session: Mutex<Option<Arc<Session>>>,
}

pub struct Session {
    pub driver: &'static Driver,
    pub queue: Owned,
    pub context: Owned,
}

impl Device {
    /// Returns the GPUs, and then the CPU. Each call gives them new queues.
    ///
    /// ```
    /// for device in keel_runtime::Device::all()? {
    ///     println!("{}", device.name());
    /// }
    /// # Ok::<(), keel_runtime::Error>(())
    /// ```
    pub fn all() -> Result<Vec<Self>> {
        let driver = driver()?;
        let mut handles = [0; 64];
        let mut count = 0;
        // SAFETY: the list has the room that the call is told of.
        driver.check(unsafe {
            (driver.devices)(0, ALL_TYPES, handles.len() as u32, handles.as_mut_ptr(), &mut count)
        })?;
        let describe = |&handle: &Handle| {
            let ask = |query| {
                move |room, place, size| {
                    // SAFETY: the device is the driver's, and `Driver::bytes` supplies a buffer of the size that it
                    // states.
                    unsafe { (driver.device_info)(handle, query, room, place, size) }
                }
            };
            let name = driver.text(ask(NAME))?;
            let is_gpu = driver.number(ask(TYPE))? & GPU != 0;
            Ok(Self(Arc::new(Inner { driver, handle, name, is_gpu, session: Mutex::default() })))
        };
        let mut devices = handles.iter().take(count as usize).map(describe).collect::<Result<Vec<_>>>()?;
        devices.sort_by_key(|device| !device.is_gpu());
        Ok(devices)
    }

    /// Returns the first GPU, or else the CPU.
    pub fn best() -> Result<Self> {
        Self::all()?.into_iter().next().ok_or_else(|| Error("Keel has no device".into()))
    }

    /// Returns the name that the device's vendor gives it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Returns whether the device is a GPU. Otherwise it is the CPU.
    pub fn is_gpu(&self) -> bool {
        self.0.is_gpu
    }

    pub(crate) fn session(&self) -> Result<Arc<Session>> {
        let &Inner { driver, handle, .. } = &*self.0;
        let mut slot = self.0.session.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(session) = &*slot {
            return Ok(session.clone());
        }
        // SAFETY: the list has one device, which is the driver's.
        let make_context = |code| unsafe { (driver.create_context)(0, 1, &handle, 0, 0, code) };
        let context = driver.create(driver.release_context, make_context)?;
        // SAFETY: the context was made just now, for this device.
        let make_queue = |code| unsafe { (driver.create_queue)(context.raw, handle, PROFILING, code) };
        let queue = driver.create(driver.release_queue, make_queue)?;
        Ok(slot.insert(Arc::new(Session { driver, queue, context })).clone())
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Device").field(&self.name()).finish()
    }
}
