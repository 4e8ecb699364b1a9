//! `keel info`: the devices as an application sees them, through the OpenCL loader.

use std::ffi::c_void;
use std::io::Write;
use std::process::ExitCode;
use std::ptr::null_mut;

use clap::Command;
use libloading::Library;

use crate::{Outcome, loader};

type Handle = *mut c_void;
type GetPlatforms = unsafe extern "C" fn(u32, *mut Handle, *mut u32) -> i32;
type GetDevices = unsafe extern "C" fn(Handle, u64, u32, *mut Handle, *mut u32) -> i32;
type GetInfo = unsafe extern "C" fn(Handle, u32, usize, *mut u8, *mut usize) -> i32;

const ALL_DEVICE_TYPES: u64 = 0xFFFF_FFFF;
const DEVICE_NAME: u32 = 0x102B;
const MOST_DEVICES: usize = 64;

/// A label, a `CL_DEVICE_*` query, and how to show its answer.
type Row = (&'static str, u32, fn(&[u8]) -> String);

const ROWS: [Row; 12] = [
    ("Version", 0x102F, text),
    ("Driver", 0x102D, text),
    ("Compute units", 0x1002, count),
    ("Floats in a vector register", 0x103A, count),
    ("Largest work-group", 0x1004, count),
    ("Sub-group sizes", 0x4108, sizes),
    ("Global memory", 0x101F, memory),
    ("Largest allocation", 0x1010, memory),
    ("Local memory", 0x1023, memory),
    ("Images", 0x1016, |bytes| if number(bytes) == 0 { "no" } else { "yes" }.into()),
    ("OpenCL C features", 0x106F, names),
    ("Extensions", 0x1060, names),
];

const LABEL_COLUMNS: usize = 31;

pub fn command() -> Command {
    Command::new("info").about("Describes Keel's devices")
}

pub fn execute() -> Outcome {
    loader::offer_keel_alone()?;
    let opencl = OpenCl::open().map_err(|cause| format!("cannot open the OpenCL loader: {cause}"))?;
    let mut report = String::new();
    for (index, device) in opencl.devices()?.into_iter().enumerate() {
        report += &format!("Device {index}: {}\n", text(&opencl.query(device, DEVICE_NAME)?));
        for (label, query, show) in ROWS {
            let value =
                show(&opencl.query(device, query)?).replace('\n', &format!("\n{:LABEL_COLUMNS$}", ""));
            report += &format!("{:LABEL_COLUMNS$}{value}\n", format!("  {label}"));
        }
    }
    // A reader that has seen enough, such as `head`, is no failure.
    let _ = std::io::stdout().write_all(report.as_bytes());
    Ok(ExitCode::SUCCESS)
}

struct OpenCl {
    get_platforms: GetPlatforms,
    get_devices: GetDevices,
    get_info: GetInfo,
}

impl OpenCl {
    fn open() -> Result<Self, libloading::Error> {
        // SAFETY: the types are those of OpenCL's header, and the library is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(Library::new("libOpenCL.so.1")?));
            Ok(Self {
                get_platforms: *library.get(b"clGetPlatformIDs")?,
                get_devices: *library.get(b"clGetDeviceIDs")?,
                get_info: *library.get(b"clGetDeviceInfo")?,
            })
        }
    }

    fn devices(&self) -> Result<Vec<Handle>, String> {
        let (mut platform, mut devices, mut count) = (null_mut(), vec![null_mut(); MOST_DEVICES], 0);
        // SAFETY: each list has the room that the call is told of.
        unsafe {
            check("finding Keel's platform", (self.get_platforms)(1, &mut platform, null_mut()))?;
            let (room, list) = (MOST_DEVICES as u32, devices.as_mut_ptr());
            check(
                "listing the devices",
                (self.get_devices)(platform, ALL_DEVICE_TYPES, room, list, &mut count),
            )?;
        }
        devices.truncate(count as usize);
        Ok(devices)
    }

    fn query(&self, device: Handle, query: u32) -> Result<Vec<u8>, String> {
        let (action, mut size) = (format!("the device query {query:#X}"), 0);
        // SAFETY: the device is the driver's, and the answer has the room that the call is told of.
        unsafe {
            check(&action, (self.get_info)(device, query, 0, null_mut(), &mut size))?;
            let mut answer = vec![0; size];
            check(&action, (self.get_info)(device, query, size, answer.as_mut_ptr(), null_mut()))?;
            Ok(answer)
        }
    }
}

fn check(action: &str, code: i32) -> Result<(), String> {
    if code == 0 { Ok(()) } else { Err(format!("{action} failed with OpenCL's error {code}")) }
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}

fn count(bytes: &[u8]) -> String {
    number(bytes).to_string()
}

fn sizes(bytes: &[u8]) -> String {
    bytes.chunks(size_of::<usize>()).map(count).collect::<Vec<_>>().join(", ")
}

fn memory(bytes: &[u8]) -> String {
    match number(bytes) {
        bytes @ 0x4000_0000.. => format!("{:.1} GiB", bytes as f64 / f64::from(1 << 30)),
        bytes @ 0x10_0000.. => format!("{} MiB", bytes >> 20),
        bytes => format!("{} KiB", bytes >> 10),
    }
}

/// A list of `cl_name_version`: four bytes of version, then 64 of name.
fn names(bytes: &[u8]) -> String {
    bytes.chunks_exact(68).map(|entry| text(&entry[4..])).collect::<Vec<_>>().join("\n")
}
