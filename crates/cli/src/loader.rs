//! Finds Keel's files, and points programs at them.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use keel_sys::files;

/// A link to the driver, beside its `.icd` file.
const LINK: &str = "libkeel.so";

pub fn installed(name: &str) -> Result<PathBuf, String> {
    keel_build::installed(name).map_err(|cause| format!("cannot tell where Keel is installed: {cause}"))
}

pub fn library() -> Result<PathBuf, String> {
    let library = installed("libkeel.so")?;
    if library.is_file() { Ok(library) } else { Err(format!("the driver {} is missing", library.display())) }
}

/// Makes HIP executables and Rust programs open this library. No other thread may be running.
pub fn choose(library: &Path) {
    // SAFETY: the command has no other thread.
    unsafe { std::env::set_var("KEEL_LIBRARY", library) };
}

/// Makes Keel the only driver of what this process starts. No other thread may be running.
pub fn offer_keel_alone() -> Result<(), String> {
    let library = library()?;
    choose(&library);
    let folder = vendors_folder(&library);
    list_driver(&folder, &library)
        .map_err(|cause| format!("cannot write to {}, whose place TMPDIR sets: {cause}", folder.display()))?;
    offer_alone(&folder);
    // Level Zero's loader takes a list, in which a comma cannot be escaped.
    let listed =
        if library.as_os_str().as_encoded_bytes().contains(&b',') { folder.join(LINK) } else { library };
    // SAFETY: the command has no other thread.
    unsafe { std::env::set_var("ZE_ENABLE_ALT_DRIVERS", listed) };
    Ok(())
}

/// Makes `driver`, a library or a folder of `.icd` files, the only OpenCL driver that a loader finds.
pub fn offer_alone(driver: &Path) {
    // The loader in NVIDIA's toolkit joins the folder and a file's name with no separator.
    let driver = if driver.is_dir() { driver.join("") } else { driver.into() };
    // SAFETY: the command has no other thread.
    unsafe {
        std::env::set_var("OCL_ICD_VENDORS", driver);
        std::env::remove_var("OCL_ICD_FILENAMES");
    }
}

/// A folder of `.icd` files is the one way to name a driver that all loaders read alike. It must outlast this
/// process, so there is one for each user and installation.
fn vendors_folder(library: &Path) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    (library, files::user_id()).hash(&mut hasher);
    let folder = std::env::temp_dir().join(format!("keel-vendors-{:016x}", hasher.finish()));
    std::path::absolute(&folder).unwrap_or(folder)
}

fn list_driver(folder: &Path, library: &Path) -> io::Result<()> {
    files::create_private_folder(folder)?;
    // Whoever can write there chooses the code that the program loads.
    let metadata = folder.symlink_metadata()?;
    if !metadata.is_dir() || !files::is_own(&metadata) {
        return Err(io::Error::other("it is not a folder of this user's"));
    }
    // Another program may be reading the file.
    let partial = folder.join(format!("{}.partial", std::process::id()));
    fs::write(&partial, [library.as_os_str().as_encoded_bytes(), b"\n"].concat())?;
    fs::rename(&partial, folder.join("keel.icd"))?;
    files::create_link(library, &partial)?;
    fs::rename(partial, folder.join(LINK))
}
