//! Checks DPC++'s list of allowed devices, which by default has only Intel's.

use std::env::{split_paths, var_os};
use std::path::PathBuf;

use super::diagnosis::{Diagnosis, ok, warning};

const LIST: &str = "SYCL_DEVICE_ALLOWLIST";

/// DPC++ reads the file that lies beside its runtime library.
fn configuration() -> Option<PathBuf> {
    if let Some(chosen) = var_os("SYCL_CONFIG_FILE_NAME") {
        return Some(chosen.into());
    }
    let folders = |name| split_paths(&var_os(name).unwrap_or_default()).collect::<Vec<_>>();
    let of_compilers =
        folders("PATH").into_iter().filter(|it| it.join("icpx").is_file()).map(|it| it.with_file_name("lib"));
    folders("LD_LIBRARY_PATH")
        .into_iter()
        .chain(of_compilers)
        .map(|it| it.join("sycl.conf"))
        .find(|it| it.is_file())
}

/// Returns the allow-list, and the variable or file that it came from.
fn list() -> Option<(String, String)> {
    if let Some(list) = var_os(LIST) {
        return Some((list.to_string_lossy().into(), LIST.into()));
    }
    let file = configuration()?;
    let text = String::from_utf8_lossy(&std::fs::read(&file).ok()?).into_owned();
    let list = text.lines().find_map(|line| line.strip_prefix(LIST)?.strip_prefix('='))?;
    Some((list.into(), file.display().to_string()))
}

/// Returns whether Keel meets all conditions of some entry. A pattern matches if it names Keel.
fn admits_keel(list: &str) -> bool {
    let mut depth = 0;
    // Patterns lie in double braces, and may have the separator in them.
    let mut entries = list.split(|it| {
        depth += i32::from(it == '{') - i32::from(it == '}');
        it == '|' && depth == 0
    });
    let is_met = |condition: &str| match condition.split_once(':') {
        Some(("BackendName", backend)) => ["opencl", "level_zero", "*"].contains(&backend),
        Some(("DeviceType", kind)) => ["cpu", "gpu", "*"].contains(&kind),
        Some((_, pattern)) => pattern.contains("Keel") || pattern == "{{.*}}",
        None => false,
    };
    list.is_empty() || entries.any(|entry| entry.split(',').all(is_met))
}

pub fn allow_list() -> Vec<Diagnosis> {
    let diagnose = |(list, origin): (String, String)| match admits_keel(&list) {
        true => ok(format!("the allow-list of {origin} admits Keel")),
        false => warning(
            format!("DPC++'s allow-list in {origin} hides Keel from SYCL programs"),
            match origin == LIST {
                true => format!("Unset {LIST}, or add |BackendName:opencl to it."),
                false => "Start them with `keel run`, or set SYCL_CONFIG_FILE_NAME to nothing.".into(),
            },
        ),
    };
    list().map(diagnose).into_iter().collect()
}
