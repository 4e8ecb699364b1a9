//! Linked objects load and run, with and without imports.

use keel_llvm::{FileKind, Module, TargetMachine};

fn link(body: &str) -> Result<Vec<u8>, String> {
    let text = format!("declare float @missing(float)\ndefine float @f(float %x) {{ {body} ret float %y }}");
    let module = Module::from_text(&text).unwrap();
    let machine = TargetMachine::new("x86_64-unknown-linux-gnu", "x86-64", "").unwrap();
    machine.adopt(&module);
    keel_shim::link_shared(&machine.emit(&module, FileKind::Object).unwrap())
}

fn call(name: &str, library: &[u8], argument: f32) -> f32 {
    let path = format!("{}/{name}.so", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, library).unwrap();
    // SAFETY: the library has no constructor, and `f` has this type.
    unsafe {
        libloading::Library::new(path).unwrap().get::<extern "C" fn(f32) -> f32>(b"f").unwrap()(argument)
    }
}

fn names_libm(library: &[u8]) -> bool {
    library.windows(9).any(|window| window == b"libm.so.6")
}

#[test]
fn a_library_is_named_only_if_it_is_needed() {
    let plain = link("%y = fadd float %x, 0.5").unwrap();
    let importing = link("%y = call float @llvm.floor.f32(float %x)").unwrap();
    assert_eq!((call("plain", &plain, 2.25), names_libm(&plain)), (2.75, false));
    assert_eq!((call("importing", &importing, -2.25), names_libm(&importing)), (-3.0, true));
}

#[test]
fn an_import_that_nothing_defines_is_named() {
    assert!(link("%y = call float @missing(float %x)").unwrap_err().contains("undefined symbol: missing"));
}
