//! Points the system's OpenCL loader at Keel.

use std::path::PathBuf;

/// The variables under which a loader offers Keel alone.
///
/// ocl-icd takes a library in `OCL_ICD_VENDORS`. Khronos's loader takes it in `OCL_ICD_FILENAMES`, and
/// finds no other driver because the first variable names no folder.
pub fn environment() -> Result<[(&'static str, PathBuf); 2], String> {
    let library = keel_build::installed("libkeel.so")
        .map_err(|cause| format!("cannot tell where Keel is installed: {cause}"))?;
    if !library.is_file() {
        return Err(format!("the driver {} is missing", library.display()));
    }
    Ok([("OCL_ICD_VENDORS", library.clone()), ("OCL_ICD_FILENAMES", library)])
}
