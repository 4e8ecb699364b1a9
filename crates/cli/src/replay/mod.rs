//! `keel replay`

mod memory;
mod program;

use std::path::PathBuf;
use std::process::ExitCode;
use std::ptr::{null, null_mut};

use clap::{Arg, ArgMatches, Command, value_parser};
use keel_abi::program::KernelInfo;
use keel_checker::{first_difference, name_of};
use keel_formats::recording::{Argument, Recording, Stored};
use opencl_sys::cl_function_types::*;
use opencl_sys::*;

use crate::opencl::{Device, OpenCl, call, create};
use crate::{Outcome, loader, terminal};
use memory::Memory;

pub fn command() -> Command {
    let path = |name| Arg::new(name).value_parser(value_parser!(PathBuf));
    Command::new("replay")
        .about("Runs a recorded launch again, and compares its results")
        .args([
            path("FILE").help("What `keel capture` wrote").required(true),
            path("driver")
                .long("driver")
                .value_name("PATH")
                .help("Another OpenCL driver: its library, or a folder with its .icd file"),
            terminal::json_flag(),
        ])
        .after_help(terminal::examples(&[
            ("keel replay gemm.keel", "On Keel"),
            ("keel replay gemm.keel --driver libpocl.so.2", "On another driver"),
        ]))
}

/// A device with a context and a queue. They last until the process ends.
struct Session {
    cl: OpenCl,
    device: Device,
    context: cl_context,
    queue: cl_command_queue,
}

/// The status is 1 if the results differ.
pub fn execute(arguments: &ArgMatches) -> Outcome {
    let path: &PathBuf = arguments.get_one("FILE").expect("it is required");
    let bytes = std::fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    let (Stored { recording, is_complete }, kernel) =
        Stored::decode(&bytes).map_err(|cause| format!("{}: {cause}", path.display()))?;
    let cl = match arguments.get_one::<PathBuf>("driver") {
        Some(driver) => {
            loader::offer_alone(
                &std::fs::canonicalize(driver)
                    .map_err(|cause| format!("cannot find {}: {cause}", driver.display()))?,
            );
            OpenCl::of_loader()?
        }
        None => OpenCl::of_keel()?,
    };
    let session = Session::open(cl)?;
    let name = recording.kernel.escape_debug();
    let progress = terminal::progress(format!("Replaying {name}"));
    let memory = session.launch(&recording, &kernel)?;
    let difference = match is_complete {
        true => difference(&recording, &kernel, &memory)?,
        false => Some("ran to its end, which the recorded launch did not".into()),
    };
    drop(progress);
    let device = session.cl.device_info(session.device, CL_DEVICE_NAME)?;
    let device = String::from_utf8_lossy(&device).trim_end_matches('\0').to_owned();
    if arguments.get_flag("json") {
        terminal::say(
            serde_json::json!({"kernel": recording.kernel, "device": device, "difference": difference}),
        );
    } else {
        terminal::say(format_args!(
            "kernel {name} on {device} {}",
            difference.as_deref().unwrap_or("gives the recorded results")
        ));
    }
    Ok(ExitCode::from(u8::from(difference.is_some())))
}

/// Describes the first element that differs from the recording. The text follows the kernel's name.
fn difference(recording: &Recording, kernel: &KernelInfo, memory: &Memory) -> Result<Option<String>, String> {
    for (index, block) in recording.blocks.iter().enumerate() {
        let wanted = memory.relocated(block.after.as_ref().map_or(&block.before, |it| it));
        let user = recording
            .arguments
            .iter()
            .enumerate()
            .find_map(|(n, it)| Some((n, offset_in(it, index, recording)?)));
        let type_name = user.map_or("", |(n, _)| &kernel.arguments[n].type_name);
        if let Some(found) = first_difference(type_name, &memory.read(index)?, &wanted) {
            let description = found
                .description(&name_of(kernel, user.map(|it| it.0), block.address), user.map_or(0, |it| it.1));
            return Ok(Some(format!("{description}, and the recording has {}", found.wanted)));
        }
    }
    Ok(None)
}

fn offset_in(argument: &Argument, index: usize, recording: &Recording) -> Option<usize> {
    match *argument {
        Argument::Buffer { block, offset, .. } | Argument::Image { block, offset, .. } => {
            (block == index).then_some(offset)
        }
        Argument::Pointer(address) => {
            Some(&recording.blocks[index]).filter(|it| it.has(address)).map(|it| address - it.address)
        }
        Argument::Value(_) | Argument::Local(_) | Argument::Sampler(_) => None,
    }
}

impl Session {
    /// Opens a CPU device if there is one, since the launch was recorded on one.
    fn open(cl: OpenCl) -> Result<Self, String> {
        let is_cpu = |&device: &Device| {
            cl.device_info(device, CL_DEVICE_TYPE).is_ok_and(|it| it == CL_DEVICE_TYPE_CPU.to_le_bytes())
        };
        let devices = cl.devices()?;
        let device = devices
            .iter()
            .copied()
            .find(is_cpu)
            .or(devices.first().copied())
            .ok_or("the driver has no device")?;
        // SAFETY: the list has one device, and there are no properties and no callback.
        let context = unsafe { create!(cl, clCreateContext_t(null(), 1, &device.raw(), None, null_mut())) }?;
        // SAFETY: the context was made just now, for this device.
        let queue = unsafe { create!(cl, clCreateCommandQueue_t(context, device.raw(), 0)) }?;
        Ok(Self { cl, device, context, queue })
    }

    fn launch<'a>(&'a self, recording: &'a Recording, declared: &KernelInfo) -> Result<Memory<'a>, String> {
        let mut memory = Memory::new(self, recording)?;
        let kernel = self.kernel(recording, &memory)?;
        for (index, (argument, declared)) in (0..).zip(recording.arguments.iter().zip(&declared.arguments)) {
            memory.pass(kernel, index, argument, declared.kind)?;
        }
        memory.declare_svm_pointers(kernel)?;
        let Recording { dimensions, offset, global, local, .. } = recording;
        let offset = offset.map(|it| it as usize);
        let global = global.map(|it| it as usize);
        let local = local.map(|it| it as usize);
        let mut event = null_mut();
        // SAFETY: each list has three sizes, and a decoded recording has at most three dimensions.
        unsafe {
            call!(
                self.cl,
                clEnqueueNDRangeKernel_t(
                    self.queue,
                    kernel,
                    *dimensions,
                    offset.as_ptr(),
                    global.as_ptr(),
                    local.as_ptr(),
                    0,
                    null(),
                    &mut event
                )
            )
        }?;
        // SAFETY: the list has one event, which the launch returned.
        let waited = unsafe { call!(self.cl, clWaitForEvents_t(1, &event)) };
        waited.map_err(|cause| format!("the kernel failed: {cause}"))?;
        Ok(memory)
    }
}
