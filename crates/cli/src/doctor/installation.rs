//! Checks Keel's own files, settings and cache.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use keel_build::cache;
use libloading::Library;

use super::diagnosis::{Diagnosis, error, ok, warning};
use crate::loader::installed;

type Identify = fn(&Path) -> Result<u64, String>;

fn id_of_library(path: &Path) -> Result<u64, String> {
    // SAFETY: the library has no constructors, and this is the type of its function.
    let id = unsafe {
        Library::new(path).and_then(|library| Ok(library.get::<extern "C" fn() -> u64>(b"keelBuildId")?()))
    };
    id.map_err(|cause| cause.to_string())
}

fn id_of_compiler(path: &Path) -> Result<u64, String> {
    let answer = Command::new(path).arg("--build-id").output().map_err(|cause| cause.to_string())?;
    let id = String::from_utf8_lossy(&answer.stdout).trim().parse();
    id.map_err(|_| format!("{}. {}", answer.status, String::from_utf8_lossy(&answer.stderr).trim()))
}

pub fn parts() -> Vec<Diagnosis> {
    const REMEDY: &str =
        "Install Keel again: keel, libkeel.so and keel-compiler belong together, in one folder.";
    let own = keel_abi::BUILD_ID;
    let examine = |(name, identify): (&str, Identify)| {
        let path = installed(name)?;
        match identify(&path) {
            Ok(id) if id == own => Ok(()),
            Ok(id) => Err(format!(
                "{} and this command come from different builds: {id:x} and {own:x}",
                path.display()
            )),
            Err(cause) => Err(format!("{} cannot be used: {cause}", path.display())),
        }
    };
    let parts: [(&str, Identify); 2] = [("libkeel.so", id_of_library), ("keel-compiler", id_of_compiler)];
    let errors: Vec<_> = parts.into_iter().filter_map(|it| Some(error(examine(it).err()?, REMEDY))).collect();
    let version = env!("CARGO_PKG_VERSION");
    let folder = installed("").unwrap_or_default();
    if errors.is_empty() {
        vec![ok(format!("Keel {version}, build {own:x}, in {}", folder.display()))]
    } else {
        errors
    }
}

pub fn settings() -> Vec<Diagnosis> {
    let problems = keel_base::settings::get().problems.iter();
    problems.map(|problem| warning(problem, "`keel settings` lists them all.")).collect()
}

pub fn cache() -> Vec<Diagnosis> {
    const REMEDY: &str =
        "Each run builds its kernels anew until XDG_CACHE_HOME names a folder that you may write to.";
    let write = |folder: &Path| {
        cache::create(folder).and_then(|()| tempfile::tempfile_in(folder)?.write_all(&[0; 4096]))
    };
    vec![match cache::folder() {
        _ if !keel_base::settings::get().cache => warning("KEEL_CACHE has turned the cache off", "Unset it."),
        None => warning(crate::cache::NO_CACHE_FOLDER, REMEDY),
        Some(folder) => match write(&folder) {
            Ok(()) => ok(folder.to_string_lossy()),
            Err(cause) => {
                warning(format!("the cache {} cannot be written: {cause}", folder.display()), REMEDY)
            }
        },
    }]
}
