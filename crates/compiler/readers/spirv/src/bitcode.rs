//! Translates bitcode back to the SPIR-V that it was made from. DPC++'s binaries for CPUs hold only such bitcode.
//!
//! Its built-ins are named after SPIR-V's instructions, and LLVM's back end for SPIR-V knows them.

use std::borrow::Cow;

use keel_llvm::{FileKind, Module, TargetMachine, set_options};

/// Anything but bitcode stays as it is.
pub fn to_spirv(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    if !bytes.starts_with(b"BC\xC0\xDE") {
        return Ok(Cow::Borrowed(bytes));
    }
    translate(bytes).map(Cow::Owned).map_err(|cause| {
        let advice = "build the program with -fsycl-targets=spir64 alone";
        format!("the binary's bitcode cannot be used, so {advice}: {cause}")
    })
}

fn translate(bitcode: &[u8]) -> Result<Vec<u8>, String> {
    let module = Module::from_bitcode(bitcode)?;
    module.verify()?;
    let triple = module.triple();
    if !triple.starts_with("spir64") {
        return Err(format!("it is for {triple}, and must be for spir64"));
    }
    // Without an extension the back end would approximate or abort, whereas the reader names what it lacks.
    set_options(&["-spirv-ext=all"]);
    let machine = TargetMachine::quick("spirv64-unknown-unknown", "", "")?;
    machine.adopt(&module);
    machine.emit(&module, FileKind::Object)
}
