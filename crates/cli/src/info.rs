//! `keel info`: the devices as an application sees them, through the OpenCL loader.

use std::io::Write;
use std::process::ExitCode;

use clap::Command;

use crate::opencl::OpenCl;
use crate::{Outcome, loader};

const DEVICE_NAME: u32 = 0x102B;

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
    let opencl = OpenCl::open()?;
    let mut report = String::new();
    for (index, device) in opencl.devices()?.into_iter().enumerate() {
        report += &format!(
            "Device {index}: {}\n",
            text(&opencl.query("clGetDeviceInfo", &[device, DEVICE_NAME as usize])?)
        );
        for (label, query, show) in ROWS {
            let value = show(&opencl.query("clGetDeviceInfo", &[device, query as usize])?)
                .replace('\n', &format!("\n{:LABEL_COLUMNS$}", ""));
            report += &format!("{:LABEL_COLUMNS$}{value}\n", format!("  {label}"));
        }
    }
    // A reader that has seen enough, such as `head`, is no failure.
    let _ = std::io::stdout().write_all(report.as_bytes());
    Ok(ExitCode::SUCCESS)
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
