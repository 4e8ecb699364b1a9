//! NVML's basic queries. A device's handle is its CUDA ordinal plus one.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use keel_core::error::{Cause, Result};
use keel_core::{bail, error, require};
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_ffi::text_field;
use keel_hip_cuda::properties::{self, DeviceProperties};
use keel_hip_cuda::{Api, Caller, Dialect, Library, last_error, memory};

use crate::driver::Driver;

pub struct Nvml;

impl Library for Nvml {}

impl Api for Nvml {
    fn dialect() -> &'static Dialect {
        Driver::dialect()
    }

    fn statuses() -> &'static Enum {
        &ENUMS[0]
    }
}

impl Protocol for Nvml {
    fn code(cause: Cause) -> i32 {
        match cause {
            Cause::State => NVML_ERROR_UNINITIALIZED,
            Cause::Value | Cause::NullPointer | Cause::Device | Cause::NoDevice => {
                NVML_ERROR_INVALID_ARGUMENT
            }
            Cause::Unsupported => NVML_ERROR_NOT_SUPPORTED,
            Cause::NotFound => NVML_ERROR_NOT_FOUND,
            Cause::Size => NVML_ERROR_INSUFFICIENT_SIZE,
            Cause::Fault(_) => NVML_ERROR_GPU_IS_LOST,
            _ => NVML_ERROR_UNKNOWN,
        }
    }
}

/// The initialisations that no shutdown has matched.
static USERS: AtomicU32 = AtomicU32::new(0);

fn initialise(_: Caller) -> Result {
    USERS.fetch_add(1, Relaxed);
    Ok(())
}

fn initialise_with_flags(caller: Caller, _flags: u32) -> Result {
    initialise(caller)
}

fn shut_down(_: Caller) -> Result {
    check_initialised()?;
    _ = USERS.fetch_update(Relaxed, Relaxed, |users| users.checked_sub(1));
    Ok(())
}

fn check_initialised() -> Result {
    require!(USERS.load(Relaxed) > 0, Cause::State, "nvmlInit has not been called");
    Ok(())
}

fn ordinal_of(device: usize) -> i32 {
    i32::try_from(device).map_or(-1, |handle| handle - 1)
}

fn describe(caller: Caller, device: usize) -> Result<DeviceProperties> {
    check_initialised()?;
    properties::of(caller, ordinal_of(device))
}

fn handles(caller: Caller) -> Result<impl Iterator<Item = (usize, DeviceProperties)>> {
    check_initialised()?;
    Ok((1..).map_while(move |handle| Some((handle, describe(caller, handle).ok()?))))
}

unsafe fn give_text(buffer: Out<u8>, capacity: u32, text: &[u8]) -> Result {
    require!(text.len() < capacity as usize, Cause::Size, "the text needs {} bytes", text.len() + 1);
    // SAFETY: the caller's promise.
    unsafe { buffer.required("the buffer")?.write_all(&[text, &[0]].concat()) };
    Ok(())
}

unsafe fn version(_: Caller, buffer: Out<u8>, capacity: u32) -> Result {
    // SAFETY: the caller's promise.
    check_initialised()
        .and_then(|()| unsafe { give_text(buffer, capacity, env!("CARGO_PKG_VERSION").as_bytes()) })
}

fn cuda_version(caller: Caller, version: Out<i32>) -> Result {
    version.give("version", || Ok(caller.dialect.version))
}

fn count(caller: Caller, count: Out<u32>) -> Result {
    count.give("count", || Ok(handles(caller)?.count() as u32))
}

fn by_index(caller: Caller, index: u32, device: Out<usize>) -> Result {
    let handle = index as usize + 1;
    device.give("device", || describe(caller, handle).map(|_| handle))
}

fn by_uuid(caller: Caller, uuid: Text, device: Out<usize>) -> Result {
    let uuid = uuid.required("the UUID")?;
    let found = handles(caller)?.find(|(_, it)| uuid_text(it).as_bytes().eq_ignore_ascii_case(uuid));
    device.give("device", || {
        found.map(|it| it.0).ok_or_else(|| error!(Cause::NotFound, "no device has this UUID"))
    })
}

fn by_pci_bus_id(caller: Caller, address: Text, device: Out<usize>) -> Result {
    check_initialised()?;
    let ordinal =
        properties::at_pci_address(caller, address).map_err(|error| error.with_cause(Cause::NotFound))?;
    device.give("device", || Ok(ordinal as usize + 1))
}

fn index(caller: Caller, device: usize, index: Out<u32>) -> Result {
    index.give("index", || describe(caller, device).map(|_| ordinal_of(device) as u32))
}

unsafe fn name(caller: Caller, device: usize, buffer: Out<u8>, capacity: u32) -> Result {
    let name = describe(caller, device)?.name;
    // SAFETY: the caller's promise.
    unsafe { give_text(buffer, capacity, name.split(|&byte| byte == 0).next().unwrap_or_default()) }
}

fn uuid_text(device: &DeviceProperties) -> String {
    let digits = format!("{:032x}", u128::from_be_bytes(device.uuid.bytes));
    format!("GPU-{}", [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-"))
}

unsafe fn uuid(caller: Caller, device: usize, buffer: Out<u8>, capacity: u32) -> Result {
    // SAFETY: the caller's promise.
    unsafe { give_text(buffer, capacity, uuid_text(&describe(caller, device)?).as_bytes()) }
}

fn memory_info(caller: Caller, device: usize, info: Out<nvmlMemory_t>) -> Result {
    check_initialised()?;
    let [free, total] = memory::usage(caller, ordinal_of(device))?;
    info.give("memory", || Ok(nvmlMemory_t { total, free, used: total - free }))
}

fn pci_info(caller: Caller, device: usize, info: Out<nvmlPciInfo_t>) -> Result {
    let it = describe(caller, device)?;
    let [domain, bus, device] = [it.pciDomainID, it.pciBusID, it.pciDeviceID].map(|number| number as u32);
    let address = |width| format!("{domain:0width$X}:{bus:02X}:{device:02X}.0");
    let (busIdLegacy, busId) = (text_field(&address(4)), text_field(&address(8)));
    info.give("pci", || {
        Ok(nvmlPciInfo_t { busIdLegacy, domain, bus, device, pciDeviceId: 0, pciSubSystemId: 0, busId })
    })
}

fn compute_capability(caller: Caller, device: usize, major: Out<i32>, minor: Out<i32>) -> Result {
    check_initialised()?;
    properties::compute_capability(caller, major, minor, ordinal_of(device))
}

fn brand(caller: Caller, device: usize, result: Out<i32>) -> Result {
    result.give("type", || describe(caller, device).map(|_| NVML_BRAND_UNKNOWN))
}

fn compute_mode(caller: Caller, device: usize, mode: Out<i32>) -> Result {
    mode.give("mode", || Ok(describe(caller, device)?.computeMode))
}

fn highest_clock(caller: Caller, device: usize, clock: i32, megahertz: Out<u32>) -> Result {
    let it = describe(caller, device)?;
    let kilohertz = match clock {
        NVML_CLOCK_GRAPHICS | NVML_CLOCK_SM => it.clockRate,
        NVML_CLOCK_MEM if it.memoryClockRate > 0 => it.memoryClockRate,
        _ => bail!(Cause::Unsupported, "the device does not report clock {clock}"),
    };
    megahertz.give("clock", || Ok(kilohertz as u32 / 1000))
}

keel_ffi::table! {
    name: "nvml", status: nvmlReturn_t, per_thread_macro: "", run: last_error::run_library::<Nvml>;
    constants {
        NVML_API_VERSION = "12"; NVML_DEVICE_NAME_BUFFER_SIZE = "64"; NVML_DEVICE_NAME_V2_BUFFER_SIZE = "96";
        NVML_DEVICE_UUID_BUFFER_SIZE = "80"; NVML_DEVICE_UUID_V2_BUFFER_SIZE = "96";
        NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE = "32"; NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE = "80";
        NVML_SYSTEM_NVML_VERSION_BUFFER_SIZE = "80"; nvmlInit = "nvmlInit_v2";
        nvmlDeviceGetCount = "nvmlDeviceGetCount_v2"; nvmlDeviceGetHandleByIndex = "nvmlDeviceGetHandleByIndex_v2";
        nvmlDeviceGetHandleByPciBusId = "nvmlDeviceGetHandleByPciBusId_v2";
        nvmlDeviceGetPciInfo = "nvmlDeviceGetPciInfo_v3";
        nvmlClocksThrottleReasonNone = "0ULL"; nvmlClocksThrottleReasonGpuIdle = "1ULL";
        nvmlClocksThrottleReasonApplicationsClocksSetting = "2ULL"; nvmlClocksThrottleReasonSwPowerCap = "4ULL";
        nvmlClocksThrottleReasonHwSlowdown = "8ULL"; nvmlClocksThrottleReasonSyncBoost = "0x10ULL";
        nvmlClocksThrottleReasonSwThermalSlowdown = "0x20ULL"; nvmlClocksThrottleReasonHwThermalSlowdown = "0x40ULL";
        nvmlClocksThrottleReasonHwPowerBrakeSlowdown = "0x80ULL";
        nvmlClocksThrottleReasonDisplayClockSetting = "0x100ULL"; nvmlClocksThrottleReasonAll = "0x1FFULL";
    }
    enums {
        nvmlReturn_t {
            NVML_SUCCESS = 0 "no error",
            NVML_ERROR_UNINITIALIZED = 1 "the library is not initialised",
            NVML_ERROR_INVALID_ARGUMENT = 2 "invalid argument",
            NVML_ERROR_NOT_SUPPORTED = 3 "operation not supported",
            NVML_ERROR_NO_PERMISSION = 4 "operation not permitted",
            NVML_ERROR_ALREADY_INITIALIZED = 5 "the library is initialised already",
            NVML_ERROR_NOT_FOUND = 6 "not found",
            NVML_ERROR_INSUFFICIENT_SIZE = 7 "the buffer is too small",
            NVML_ERROR_DRIVER_NOT_LOADED = 9 "the driver is not loaded",
            NVML_ERROR_TIMEOUT = 10 "a wait timed out",
            NVML_ERROR_LIBRARY_NOT_FOUND = 12 "the library is missing",
            NVML_ERROR_FUNCTION_NOT_FOUND = 13 "the function is missing",
            NVML_ERROR_GPU_IS_LOST = 15 "the device is lost",
            NVML_ERROR_UNKNOWN = 999 "unknown error",
        }
        nvmlComputeMode_t {
            NVML_COMPUTEMODE_DEFAULT = 0, NVML_COMPUTEMODE_EXCLUSIVE_THREAD = 1, NVML_COMPUTEMODE_PROHIBITED = 2,
            NVML_COMPUTEMODE_EXCLUSIVE_PROCESS = 3,
        }
        nvmlClockType_t {
            NVML_CLOCK_GRAPHICS = 0, NVML_CLOCK_SM = 1, NVML_CLOCK_MEM = 2, NVML_CLOCK_VIDEO = 3,
        }
        nvmlBrandType_t {
            NVML_BRAND_UNKNOWN = 0, NVML_BRAND_QUADRO = 1, NVML_BRAND_TESLA = 2, NVML_BRAND_NVS = 3, NVML_BRAND_GRID = 4,
            NVML_BRAND_GEFORCE = 5, NVML_BRAND_TITAN = 6, NVML_BRAND_QUADRO_RTX = 12, NVML_BRAND_NVIDIA_RTX = 13,
            NVML_BRAND_NVIDIA = 14, NVML_BRAND_GEFORCE_RTX = 15, NVML_BRAND_TITAN_RTX = 16,
        }
        nvmlSamplingType_t {
            NVML_TOTAL_POWER_SAMPLES = 0, NVML_GPU_UTILIZATION_SAMPLES = 1, NVML_MEMORY_UTILIZATION_SAMPLES = 2,
        }
        nvmlValueType_t {
            NVML_VALUE_TYPE_DOUBLE = 0, NVML_VALUE_TYPE_UNSIGNED_INT = 1, NVML_VALUE_TYPE_UNSIGNED_LONG = 2,
            NVML_VALUE_TYPE_UNSIGNED_LONG_LONG = 3, NVML_VALUE_TYPE_SIGNED_LONG_LONG = 4,
        }
        nvmlTemperatureSensors_t {
            NVML_TEMPERATURE_GPU = 0,
        }
        nvmlTemperatureThresholds_t {
            NVML_TEMPERATURE_THRESHOLD_SHUTDOWN = 0, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN = 1,
        }
    }
    aliases {
        nvmlDevice_t: usize = "struct nvmlDevice_st *";
    }
    structs {
        struct nvmlMemory_t {
            total: unsigned_long_long, free: unsigned_long_long, used: unsigned_long_long,
        }
        union nvmlValue_t {
            dVal: double, uiVal: unsigned, ulVal: unsigned_long, ullVal: unsigned_long_long, sllVal: long_long,
        }
        struct nvmlSample_t {
            timeStamp: unsigned_long_long, sampleValue: nvmlValue_t,
        }
        struct nvmlUtilization_t {
            gpu: unsigned, memory: unsigned,
        }
        struct nvmlPciInfo_t {
            busIdLegacy: [char; 16], domain: unsigned, bus: unsigned, device: unsigned, pciDeviceId: unsigned,
            pciSubSystemId: unsigned, busId: [char; 32],
        }
    }
    calls {
        "The library" {
            nvmlInit_v2() => initialise;
            nvmlInitWithFlags(flags: unsigned) => initialise_with_flags;
            nvmlShutdown() => shut_down;
            nvmlErrorString(error: nvmlReturn_t) -> const_char_ptr => last_error::library_description::<Nvml>;
            nvmlSystemGetDriverVersion(text: Out<char>, capacity: unsigned) => version;
            nvmlSystemGetNVMLVersion(text: Out<char>, capacity: unsigned) => version;
            nvmlSystemGetCudaDriverVersion(result: Out<int>) => cuda_version;
            nvmlSystemGetCudaDriverVersion_v2(result: Out<int>) => cuda_version;
        }
        "Devices" {
            nvmlDeviceGetCount_v2(result: Out<unsigned>) => count;
            nvmlDeviceGetHandleByIndex_v2(number: unsigned, device: Out<nvmlDevice_t>) => by_index;
            nvmlDeviceGetHandleByUUID(text: Text, device: Out<nvmlDevice_t>) => by_uuid;
            nvmlDeviceGetHandleByPciBusId_v2(address: Text, device: Out<nvmlDevice_t>) => by_pci_bus_id;
            nvmlDeviceGetIndex(device: nvmlDevice_t, result: Out<unsigned>) => index;
            nvmlDeviceGetName(device: nvmlDevice_t, text: Out<char>, capacity: unsigned) => name;
            nvmlDeviceGetUUID(device: nvmlDevice_t, text: Out<char>, capacity: unsigned) => uuid;
            nvmlDeviceGetMemoryInfo(device: nvmlDevice_t, info: Out<nvmlMemory_t>) => memory_info;
            nvmlDeviceGetPciInfo_v3(device: nvmlDevice_t, info: Out<nvmlPciInfo_t>) => pci_info;
            nvmlDeviceGetCudaComputeCapability(
                device: nvmlDevice_t, major: Out<int>, minor: Out<int>,
            ) => compute_capability;
            nvmlDeviceGetBrand(device: nvmlDevice_t, result: Out<nvmlBrandType_t>) => brand;
            nvmlDeviceGetComputeMode(device: nvmlDevice_t, mode: Out<nvmlComputeMode_t>) => compute_mode;
            nvmlDeviceGetMaxClockInfo(
                device: nvmlDevice_t, clock: nvmlClockType_t, megahertz: Out<unsigned>,
            ) => highest_clock;
        }
    }
    unsupported {
        nvmlDeviceGetClockInfo nvmlDeviceGetCpuAffinity nvmlDeviceGetCurrentClocksThrottleReasons nvmlDeviceGetFanSpeed
        nvmlDeviceGetPerformanceState nvmlDeviceGetPowerManagementLimit nvmlDeviceGetPowerUsage nvmlDeviceGetTemperature
        nvmlDeviceGetTemperatureThreshold nvmlDeviceGetTotalEnergyConsumption nvmlDeviceGetUtilizationRates
        nvmlDeviceGetSamples nvmlDeviceSetComputeMode nvmlDeviceSetCpuAffinity
    }
}
