//! `keel info`: the devices as an OpenCL program sees them.

use std::io::Write;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};
use indicatif::HumanBytes;
use opencl_sys::*;
use serde_json::{Map, Value};

use crate::opencl::OpenCl;
use crate::terminal::{self, BOLD};
use crate::toolkit::Toolkit;
use crate::{Outcome, loader};

#[derive(Clone, Copy)]
enum ValueKind {
    Text,
    Count,
    Sizes,
    Bytes,
    Boolean,
    /// A list of `cl_name_version`: four bytes of version, then 64 of name.
    Names,
}

/// Each row has a label, a JSON key, a query and the kind of its value.
const ROWS: [(&str, &str, cl_device_info, ValueKind); 13] = [
    ("Name", "name", CL_DEVICE_NAME, ValueKind::Text),
    ("Version", "version", CL_DEVICE_VERSION, ValueKind::Text),
    ("Driver", "driver", CL_DRIVER_VERSION, ValueKind::Text),
    ("Compute units", "compute_units", CL_DEVICE_MAX_COMPUTE_UNITS, ValueKind::Count),
    ("Floats in a vector register", "vector_floats", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, ValueKind::Count),
    ("Largest work-group", "largest_group", CL_DEVICE_MAX_WORK_GROUP_SIZE, ValueKind::Count),
    ("Sub-group sizes", "sub_group_sizes", CL_DEVICE_SUB_GROUP_SIZES_INTEL, ValueKind::Sizes),
    ("Global memory", "global_bytes", CL_DEVICE_GLOBAL_MEM_SIZE, ValueKind::Bytes),
    ("Largest allocation", "largest_allocation_bytes", CL_DEVICE_MAX_MEM_ALLOC_SIZE, ValueKind::Bytes),
    ("Local memory", "local_bytes", CL_DEVICE_LOCAL_MEM_SIZE, ValueKind::Bytes),
    ("Images", "images", CL_DEVICE_IMAGE_SUPPORT, ValueKind::Boolean),
    ("OpenCL C features", "features", CL_DEVICE_OPENCL_C_FEATURES, ValueKind::Names),
    ("Extensions", "extensions", CL_DEVICE_EXTENSIONS_WITH_VERSION, ValueKind::Names),
];
const LABEL_COLUMNS: usize = 31;

pub fn command() -> Command {
    let library = terminal::flag("library", "Prints only the path of libkeel.so").conflicts_with("json");
    let toolkit = Arg::new("toolkit").long("toolkit").value_name("KIND").value_parser(["cuda", "hip"]);
    let toolkit =
        toolkit.num_args(0..=1).default_missing_value("cuda").conflicts_with_all(["json", "library"]);
    let toolkit = toolkit.help("Prints only the folder of CUDA's toolkit, or of HIP's");
    Command::new("info")
        .about("Describes Keel's devices")
        .args([terminal::json_flag(), library, toolkit])
        .after_help(terminal::examples(&[(
            "keel info --library | sudo tee /etc/OpenCL/vendors/keel.icd",
            "Offers Keel to all programs",
        )]))
}

pub fn execute(arguments: &ArgMatches) -> Outcome {
    let path = match arguments.get_one::<String>("toolkit") {
        Some(kind) => Some(if kind == "hip" { Toolkit::Hip } else { Toolkit::Cuda }.folder()?),
        None => arguments.get_flag("library").then(loader::library).transpose()?,
    };
    if let Some(path) = path {
        _ = std::io::stdout().write_all(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat());
        return Ok(ExitCode::SUCCESS);
    }
    let opencl = OpenCl::of_keel()?;
    let describe = |device| {
        let ask = |&(_, key, query, answer): &(&str, &str, u32, ValueKind)| {
            Ok((key.to_owned(), answer.read(&opencl.device_info(device, query)?)))
        };
        ROWS.iter().map(ask).collect::<Result<Map<_, _>, String>>()
    };
    let devices = opencl.devices()?.into_iter().map(describe).collect::<Result<Vec<_>, _>>()?;
    if arguments.get_flag("json") {
        terminal::say(Value::from(devices));
        return Ok(ExitCode::SUCCESS);
    }
    for (index, device) in devices.iter().enumerate() {
        terminal::say(format_args!(
            "{BOLD}Device {index}: {}{BOLD:#}",
            ValueKind::Text.show(&device["name"])
        ));
        for (label, key, _, answer) in &ROWS[1..] {
            terminal::say(format_args!(
                "{:LABEL_COLUMNS$}{}",
                format!("  {label}"),
                answer.show(&device[*key])
            ));
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl ValueKind {
    fn read(self, bytes: &[u8]) -> Value {
        let number = || bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        match self {
            Self::Text => {
                String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into()
            }
            Self::Count | Self::Bytes => number().into(),
            Self::Boolean => (number() != 0).into(),
            Self::Sizes => bytes.chunks(size_of::<usize>()).map(|it| Self::Count.read(it)).collect(),
            Self::Names => bytes.chunks_exact(68).map(|entry| Self::Text.read(&entry[4..])).collect(),
        }
    }

    fn show(self, value: &Value) -> String {
        let list = |each: Self, between: &str| {
            value.as_array().into_iter().flatten().map(|it| each.show(it)).collect::<Vec<_>>().join(between)
        };
        match self {
            Self::Text => value.as_str().unwrap_or_default().into(),
            Self::Count => value.to_string(),
            Self::Bytes => HumanBytes(value.as_u64().unwrap_or(0)).to_string(),
            Self::Boolean => if value == true { "yes" } else { "no" }.into(),
            Self::Sizes => list(Self::Count, ", "),
            Self::Names => list(Self::Text, &format!("\n{:LABEL_COLUMNS$}", "")),
        }
    }
}
