//! Links an object file into a shared object, in memory.

use std::ffi::{CStr, CString};
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use keel_sys::files::{memory_file, path_of_open};

use crate::ffi::{self, Bytes};

/// The libraries that supply what the processor has no instruction for, such as `fmaf` or `memcpy`.
const RUNTIME_LIBRARIES: [&CStr; 3] = [c"libm.so.6", c"libc.so.6", c"libgcc_s.so.1"];

const OPTIONS: [&CStr; 11] = [
    c"ld.lld",
    c"-shared",
    c"--threads=1",
    c"--no-undefined",
    c"--as-needed",
    c"-Bsymbolic",
    c"--eh-frame-hdr",
    c"--hash-style=gnu",
    // Keel's loader binds every import at once, and then makes the table read-only.
    c"-znow",
    // The relocations tell the loader which words of the debug information are addresses.
    c"--emit-relocs",
    // This saves one mapping for each kernel.
    c"--no-rosegment",
];

/// Links an ELF shared object. It names the system libraries that it imports from, and so loads in any host.
pub fn link_shared(object: &[u8]) -> Result<Vec<u8>, String> {
    link(object).map_err(|cause| format!("cannot link the machine code: {cause}"))
}

fn link(object: &[u8]) -> io::Result<Vec<u8>> {
    let input = memory_file(c"kernel.o", object)?;
    // The output is a pipe, since lld insists on making a temporary file beside a regular one.
    let (mut reader, output) = io::pipe()?;
    let library = std::thread::Builder::new().spawn(move || {
        let mut library = Vec::new();
        reader.read_to_end(&mut library).map(|_| library)
    })?;
    // Reading the system's libraries takes longer than all the rest.
    run_lld(
        &c_string(path_of_open(&input))?,
        &c_string(path_of_open(&output))?,
        ffi::keel_has_imports(Bytes::new(object)),
    )?;
    drop(output);
    library.join().expect("reading does not panic")
}

fn run_lld(input: &CStr, output: &CStr, has_imports: bool) -> io::Result<()> {
    let mut arguments: Vec<_> = OPTIONS.into_iter().chain([input, c"-o", output]).map(CStr::as_ptr).collect();
    if has_imports {
        // SAFETY: the names end in NUL. The loader owns the paths, and never unloads these libraries.
        let paths = RUNTIME_LIBRARIES.map(|name| unsafe { ffi::keel_loaded_library(name.as_ptr()) });
        arguments.extend(paths.into_iter().filter(|path| !path.is_null()));
    }
    static LLD: Mutex<()> = Mutex::new(());
    let _alone = LLD.lock().unwrap_or_else(PoisonError::into_inner);
    let (linked, log) = ffi::with_sink(|log| {
        // SAFETY: the arguments end in NUL and outlive the call, and the lock guards lld's global state.
        unsafe { ffi::keel_lld(arguments.as_ptr(), arguments.len(), log) }
    });
    if linked { Ok(()) } else { Err(io::Error::other(log)) }
}

fn c_string(path: PathBuf) -> io::Result<CString> {
    Ok(CString::new(path.into_os_string().into_encoded_bytes())?)
}
