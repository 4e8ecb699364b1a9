//! Devices and sub-devices.

use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock, OnceLock};

use keel_core::device;
use keel_core::device::properties::Properties;
use keel_core::error::{Error, Result};
use keel_core::schedule::timing;
use keel_core::{bail, error, require};
use keel_platform::root;
use opencl_sys::*;

use crate::common::errors::ErrorCallback;
use crate::common::handle::{DISPATCH_DATA, Handle, Id, Object, publish, publish_permanently};
use crate::common::pointers::{In, Out, OutList};
use crate::devices::platform::{self, PLATFORM, Platform};

pub struct Device {
    id: Id<Self>,
    pub origin: Origin,
}

pub enum Origin {
    /// The core's device is looked up through the root at each use, so that the handle works in a forked child too.
    Cpu,
    Gpu(usize),
    SubDevice {
        core: Arc<dyn device::Device>,
        parent: Arc<Device>,
        scheme: Vec<cl_device_partition_property>,
    },
}

impl Object for Device {
    const INVALID: cl_int = CL_INVALID_DEVICE;
    const NAME: &'static str = "device";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        None
    }
}

impl Device {
    pub fn core(&self) -> &Arc<dyn device::Device> {
        match &self.origin {
            Origin::Cpu => host(),
            Origin::Gpu(index) => &root().gpus()[*index],
            Origin::SubDevice { core, .. } => core,
        }
    }

    pub fn properties(&self) -> &Properties {
        self.core().properties()
    }

    pub fn kind(&self) -> cl_device_type {
        if self.properties().capabilities.reports_gpu { CL_DEVICE_TYPE_GPU } else { CL_DEVICE_TYPE_CPU }
    }

    /// Returns the positions among `devices` of this device and of those that it was partitioned from, the nearest
    /// first.
    pub fn ancestor_positions(&self, devices: &[Arc<Device>]) -> impl Iterator<Item = usize> {
        let ancestors = std::iter::successors(Some(self), |device| match &device.origin {
            Origin::Cpu | Origin::Gpu(_) => None,
            Origin::SubDevice { parent, .. } => Some(parent),
        });
        ancestors.filter_map(|device| devices.iter().position(|candidate| candidate.is(device)))
    }
}

static CPU: LazyLock<Arc<Device>> =
    LazyLock::new(|| publish_permanently(Device { id: Id::new(), origin: Origin::Cpu }));
static GPUS: OnceLock<Vec<Arc<Device>>> = OnceLock::new();

/// The device whose memory is the host's.
pub fn host() -> &'static Arc<dyn device::Device> {
    &root().cpu
}

fn gpus() -> &'static [Arc<Device>] {
    let device = |index| publish_permanently(Device { id: Id::new(), origin: Origin::Gpu(index) });
    GPUS.get_or_init(|| (0..root().gpus().len()).map(device).collect())
}

/// The position of `device` among an object's devices.
pub fn position(devices: &[Arc<Device>], device: &Device, owner: &str) -> Result<usize> {
    let found = devices.iter().position(|candidate| candidate.is(device));
    found.ok_or_else(|| foreign_device_error(device, owner))
}

pub fn foreign_device_error(device: &Device, owner: &str) -> Error {
    error!(CL_INVALID_DEVICE, "device {:#x} is not one of the {owner}'s", device.handle().address())
}

/// Returns the devices of a type, or an error if there is none. GPUs come first, and the first of all is the
/// default.
pub fn of_type(kind: cl_device_type) -> Result<Vec<Arc<Device>>> {
    let known = CL_DEVICE_TYPE_CUSTOM * 2 - 1;
    // Some bindings widen the 32 set bits of "all" to 64.
    let is_valid = kind & CL_DEVICE_TYPE_ALL == CL_DEVICE_TYPE_ALL || (kind != 0 && kind & !known == 0);
    require!(is_valid, CL_INVALID_DEVICE_TYPE, "device_type {kind:#x} is not a type of device");
    let wants = |own| kind & (own | CL_DEVICE_TYPE_DEFAULT) != 0;
    let gpus = if wants(CL_DEVICE_TYPE_GPU) { gpus() } else { &[] };
    let cpu = (wants(CPU.kind()) && root().offers_cpu()).then(|| &*CPU);
    let is_wanted = |(index, device): &(usize, &Arc<Device>)| {
        kind & device.kind() != 0 || (*index == 0 && kind & CL_DEVICE_TYPE_DEFAULT != 0)
    };
    let found: Vec<_> = gpus.iter().chain(cpu).enumerate().filter(is_wanted).map(|it| it.1.clone()).collect();
    require!(!found.is_empty(), CL_DEVICE_NOT_FOUND, "no device has device_type {kind:#x}");
    Ok(found)
}

pub fn list(
    platform: Handle<Platform>,
    kind: cl_device_type,
    capacity: u32,
    devices: Out<Handle<Device>>,
    count: Out<u32>,
) -> Result {
    platform::check(platform)?;
    require!(
        !devices.is_null() || !count.is_null(),
        CL_INVALID_VALUE,
        "devices and num_devices are both NULL"
    );
    // Programs add up the counts of all platforms without looking at the code.
    let found = of_type(kind);
    if let Err(error) = &found
        && error.cause == CL_DEVICE_NOT_FOUND.into()
    {
        count.write(0);
    }
    let found = found?;
    devices.write_list(capacity, count, &found.iter().map(|device| device.handle()).collect::<Vec<_>>())
}

pub fn set_dispatch_data(platform: Handle<Platform>, data: usize) -> Result {
    platform.get()?;
    DISPATCH_DATA.store(data, Ordering::Relaxed);
    PLATFORM.id().take_dispatch_data();
    for gpu in GPUS.get().into_iter().flatten() {
        gpu.id.take_dispatch_data();
    }
    CPU.id.take_dispatch_data();
    Ok(())
}

pub fn partition(
    device: Handle<Device>,
    properties: In<cl_device_partition_property>,
    capacity: u32,
    devices: Out<Handle<Device>>,
    count: Out<u32>,
) -> Result {
    let parent = device.named(&"in_device")?;
    let (scheme, sizes) = read_scheme(properties, parent.properties().capabilities.max_sub_devices as isize)?;
    if !devices.is_null() {
        let made = sizes.len();
        require!(
            capacity as usize >= made,
            CL_INVALID_VALUE,
            "num_devices is {capacity}, but the scheme makes {made}"
        );
        let part = |&size: &isize| {
            let core = parent.core().sub_device(size as u32).expect("the scheme was checked");
            publish(Device {
                id: Id::new(),
                origin: Origin::SubDevice { core, parent: parent.clone(), scheme: scheme.clone() },
            })
        };
        // SAFETY: `out_devices` has `num_devices` elements, which was found above to be enough.
        unsafe { devices.write_all(&sizes.iter().map(part).collect::<Vec<_>>()) };
    }
    count.write(sizes.len() as u32);
    Ok(())
}

/// Returns the partition scheme as given, and the compute units of each sub-device.
fn read_scheme(properties: In<isize>, units: isize) -> Result<(Vec<isize>, Vec<isize>)> {
    let name = properties.read("properties")?;
    let is_offered = units > 1 && matches!(name, CL_DEVICE_PARTITION_EQUALLY | CL_DEVICE_PARTITION_BY_COUNTS);
    require!(
        is_offered,
        CL_INVALID_VALUE,
        "properties begins with {name:#x}, which is no scheme that this device offers"
    );
    // SAFETY: the list ends with a zero, and nothing below reads beyond that.
    let mut values = (1..).filter_map(|index| unsafe { properties.at(index) });
    if name == CL_DEVICE_PARTITION_EQUALLY {
        let each = values.next().unwrap_or(0);
        require!(each > 0, CL_INVALID_VALUE, "properties asks for {each} compute units in each sub-device");
        require!(
            each < units,
            if each == units { CL_DEVICE_PARTITION_FAILED } else { CL_INVALID_DEVICE_PARTITION_COUNT },
            "properties asks for {each} of {units} compute units, which leaves nothing to divide"
        );
        return Ok((vec![name, each, 0], vec![each; (units / each) as usize]));
    }
    let sizes: Vec<_> = values.take_while(|&size| size != 0).take(units as usize + 1).collect();
    if sizes.is_empty()
        || sizes.iter().any(|size| !(1..=units).contains(size))
        || sizes.iter().sum::<isize>() > units
    {
        bail!(CL_INVALID_DEVICE_PARTITION_COUNT, "properties asks for {sizes:?} of {units} compute units");
    }
    Ok(([&[name], &sizes[..], &[0, 0]].concat(), sizes))
}

pub fn timers(device: Handle<Device>, device_time: Out<u64>, host_time: Out<u64>) -> Result {
    device.get()?;
    let device_time = device_time.required("device_timestamp")?;
    let host_time = host_time.required("host_timestamp")?;
    let now = timing::now();
    device_time.write(now);
    host_time.write(now);
    Ok(())
}

pub fn host_timer(device: Handle<Device>, host_time: Out<u64>) -> Result {
    device.get()?;
    host_time.required("host_timestamp")?.write(timing::now());
    Ok(())
}
