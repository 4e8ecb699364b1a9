//! The devices, and their handles.

use std::sync::Arc;

use keel_core::error;
use keel_core::error::Result;
use keel_core::ids::new_id;
use keel_core::schedule::timing::now;
use keel_ffi::Out;
use keel_platform::{PerProcess, root};

use crate::Handle;
use crate::errors::Code;
use crate::structure::{self, Properties, structure};

pub struct Device {
    pub handle: Handle,
    /// The handle of its memory in system management.
    pub memory_module: Handle,
    pub core: Arc<dyn keel_core::device::Device>,
}

impl Device {
    pub fn has_bindless_images(&self) -> bool {
        !self.core.properties().has_own_memory()
    }
}

structure!(PeerProperties = 0xB { flags: u32 });

/// The GPUs come first, since programs take the first.
pub fn all() -> &'static [Device] {
    static DEVICES: PerProcess<Vec<Device>> = PerProcess::new();
    DEVICES.get(|| {
        let cores = root().gpus().iter().chain(root().offers_cpu().then_some(&root().cpu));
        let chosen = cores.enumerate().filter(|&(position, _)| is_in_affinity_mask(position));
        chosen
            .map(|(_, core)| Device { handle: new_id(), memory_module: new_id(), core: core.clone() })
            .collect()
    })
}

/// `ZE_AFFINITY_MASK` lists device positions, each of which may be followed by a sub-device.
fn is_in_affinity_mask(position: usize) -> bool {
    let mask = std::env::var("ZE_AFFINITY_MASK").unwrap_or_default();
    let names_it = |entry: &str| entry.split('.').next().is_some_and(|it| it.trim().parse() == Ok(position));
    mask.is_empty() || mask.split(',').any(names_it)
}

pub fn named(handle: Handle) -> Result<&'static Device> {
    all()
        .iter()
        .find(|it| it.handle == handle)
        .ok_or_else(|| error!(Code::InvalidNullHandle, "{handle:#x} is no device"))
}

/// Starts the commands that a host call has unblocked.
pub fn flush_all() {
    all().iter().for_each(|device| device.core.flush());
}

pub fn sub_devices(device: Handle, count: Out<u32>, devices: Out<Handle>) -> Result {
    named(device)?;
    structure::list(count, devices, &[])
}

pub fn root_device(device: Handle, parent: Out<Handle>) -> Result {
    named(device)?;
    parent.give("phRootDevice", || Ok(0))
}

/// A kernel cannot access another device's own memory, although a copy can. So a device is only its own peer.
fn are_peers(device: Handle, peer: Handle) -> Result<bool> {
    Ok(named(device)?.handle == named(peer)?.handle)
}

pub fn can_access_peer(device: Handle, peer: Handle, can: Out<u8>) -> Result {
    let answer = are_peers(device, peer)?;
    can.give("value", || Ok(answer.into()))
}

pub fn peer_properties(device: Handle, peer: Handle, properties: Properties<PeerProperties>) -> Result {
    let flags = if are_peers(device, peer)? { 0x3 } else { 0 };
    structure::fill(properties, "pP2PProperties", PeerProperties { flags }).map(drop)
}

pub fn status(device: Handle) -> Result {
    named(device)?.core.ready().map_err(|error| error!(Code::DeviceLost, "{error}"))
}

/// Every device's timestamps are on the host's clock.
pub fn timestamps(device: Handle, on_host: Out<u64>, on_device: Out<u64>) -> Result {
    named(device)?;
    let on_host = on_host.required("hostTimestamp")?;
    let on_device = on_device.required("deviceTimestamp")?;
    let time = now();
    on_host.write(time);
    on_device.write(time);
    Ok(())
}
