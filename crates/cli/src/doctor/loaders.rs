//! Checks the OpenCL loader, and the drivers that are registered with it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use libloading::Library;

use super::diagnosis::{Diagnosis, error, ok, warning};
use crate::loader;

fn opens(library: impl AsRef<OsStr>) -> Result<(), libloading::Error> {
    // SAFETY: any OpenCL program would load it too. It is never unloaded, which not all drivers would survive.
    unsafe { Library::new(library.as_ref()) }.map(std::mem::forget)
}

pub fn opencl() -> Vec<Diagnosis> {
    vec![match opens("libOpenCL.so.1") {
        Ok(()) => ok("libOpenCL.so.1 is there"),
        Err(cause) => warning(
            format!("the OpenCL loader is missing: {cause}"),
            "Install ocl-icd-libopencl1, or your system's ocl-icd. PyOpenCL's wheels, HIP and Rust do without.",
        ),
    }]
}

/// A library that the loader will open, and the file or variable that lists it.
struct Listed {
    origin: String,
    library: PathBuf,
}

fn is_icd(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "icd")
}

/// A loader uses the line verbatim, including any byte order mark or carriage return, so this does too.
fn read_icd(file: &Path) -> Listed {
    let text = fs::read(file).unwrap_or_default();
    let library = keel_sys::files::os_str(text.strip_suffix(b"\n").unwrap_or(&text)).into();
    Listed { origin: file.display().to_string(), library }
}

fn listed(vendors: &Path) -> Vec<Listed> {
    let named = |origin: &str, library| Listed { origin: origin.into(), library };
    let names = std::env::var_os("OCL_ICD_FILENAMES").filter(|it| !it.is_empty());
    let mut all: Vec<_> =
        names.iter().flat_map(std::env::split_paths).map(|it| named("OCL_ICD_FILENAMES", it)).collect();
    if let Ok(listing) = fs::read_dir(vendors) {
        let mut files: Vec<_> = listing.flatten().map(|it| it.path()).filter(|it| is_icd(it)).collect();
        files.sort();
        all.extend(files.iter().map(|it| read_icd(it)));
    } else if is_icd(vendors) {
        all.push(read_icd(vendors));
    } else if std::env::var_os("OCL_ICD_VENDORS").is_some_and(|it| !it.is_empty()) {
        all.push(named("OCL_ICD_VENDORS", vendors.into()));
    }
    all
}

pub fn drivers() -> Vec<Diagnosis> {
    let chosen = ["OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"]
        .iter()
        .filter_map(std::env::var_os)
        .find(|it| !it.is_empty());
    let vendors = chosen.map_or("/etc/OpenCL/vendors".into(), PathBuf::from);
    let own = loader::library().unwrap_or_default();
    let all = listed(&vendors);
    let is_own = |it: &Listed| it.library.canonicalize().is_ok_and(|it| it == own);
    let diagnose = |listed: &Listed| {
        let Listed { origin, library } = listed;
        let is_keel = origin.ends_with("keel.icd") || library.ends_with("libkeel.so");
        let rewrite = if is_keel {
            format!("Make it name {}.", own.display())
        } else {
            "Remove it, or repair its driver.".into()
        };
        match opens(library).map_err(|it| it.to_string()) {
            _ if library.as_os_str().is_empty() => {
                warning(format!("{origin} is empty, or cannot be read"), rewrite)
            }
            Err(cause) => {
                let finding =
                    format!("{origin} is stale: it names {library:?}, which does not load ({cause})");
                if is_keel { error(finding, rewrite) } else { warning(finding, rewrite) }
            }
            Ok(()) if is_own(listed) => ok(format!("{origin} offers Keel")),
            Ok(()) if is_keel => {
                warning(format!("{origin} names another installation of Keel, {library:?}"), rewrite)
            }
            Ok(()) => warning(
                format!(
                    "{origin} offers another driver, {library:?}, which a program that takes the first platform may get"
                ),
                "`keel run` hides it.",
            ),
        }
    };
    let mut diagnoses: Vec<_> = all.iter().map(diagnose).collect();
    if !all.iter().any(is_own) {
        let file = vendors.join("keel.icd");
        diagnoses.push(warning(
            format!(
                "{} does not list Keel, so the system's loader finds it only under `keel run`",
                vendors.display()
            ),
            format!(
                "To offer it to all programs, write the answer of `keel info --library` to {}.",
                file.display()
            ),
        ));
    }
    diagnoses
}
