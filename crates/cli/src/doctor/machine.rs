//! Checks which devices exist, and whether each runs a kernel.

use keel_base::settings::{self, Devices};
use keel_runtime::Device;
use keel_sys::machine::has_pci_display_controller;

use super::diagnosis::{Diagnosis, error, ok, warning};

const NVIDIA_VENDOR_ID: u16 = 0x10DE;

pub fn gpus() -> Vec<Diagnosis> {
    const REMEDY: &str =
        "Keel needs a GPU from Ampere on, and a current driver of NVIDIA's. In a container, pass both in.";
    let wanted = settings::get().devices;
    if wanted == Devices::Cpu {
        return vec![ok("the settings leave GPUs out")];
    }
    let discovery = keel_nvidia::discover();
    let diagnose = if wanted == Devices::Gpu { error } else { warning };
    if !discovery.has_driver {
        let finding =
            format!("NVIDIA's CUDA driver is absent, so there is {}", discovery.diagnostics.join(". "));
        return vec![if wanted == Devices::Gpu || has_pci_display_controller(NVIDIA_VENDOR_ID) {
            diagnose(finding, REMEDY)
        } else {
            ok(finding)
        }];
    }
    let gpus = discovery.gpus.iter().map(|gpu| ok(&gpu.properties.name));
    let mut diagnoses: Vec<_> =
        gpus.chain(discovery.diagnostics.iter().map(|it| diagnose(it.clone(), REMEDY))).collect();
    if diagnoses.is_empty() {
        diagnoses.push(diagnose(
            "NVIDIA's driver finds no GPU".into(),
            "See whether CUDA_VISIBLE_DEVICES hides it.",
        ));
    }
    diagnoses
}

fn gives_right_values(device: &Device) -> keel_runtime::Result<bool> {
    let source = "kernel void square(global uint *x) { x[get_global_id(0)] *= x[get_global_id(0)]; }";
    let numbers: Vec<u32> = (0..4096).collect();
    let buffer = device.buffer_from(&numbers)?;
    // The unique comment forces a cache miss, so that the compiler is tested too.
    let kernel = device.build(&format!("{source} // {}", keel_sys::clock::now()))?.kernel("square")?;
    // SAFETY: each work-item has its own element.
    unsafe { kernel.launch(numbers.len(), &[&buffer]) }?;
    Ok(buffer.read()?.into_iter().eq(numbers.iter().map(|it| it * it)))
}

pub fn kernels() -> Vec<Diagnosis> {
    const REMEDY: &str = "Fix what is named above. KEEL_LOG=1 may tell more.";
    let diagnose = |device: &Device| match gives_right_values(device) {
        Ok(true) => ok(format!("{} builds and runs a kernel", device.name())),
        Ok(false) => error(format!("{} gives wrong values", device.name()), "Please report this as a bug."),
        Err(cause) => error(
            format!("{} runs no kernel: {}", device.name(), cause.to_string().replace('\n', " ")),
            REMEDY,
        ),
    };
    match Device::all() {
        Ok(devices) => devices.iter().map(diagnose).collect(),
        Err(cause) => vec![error(format!("there is no device: {cause}"), REMEDY)],
    }
}
