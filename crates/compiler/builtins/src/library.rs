//! The parts of bitcode that `build.rs` makes of `library/`.

pub struct Part {
    pub bitcode: &'static [u8],
    /// The names of the operations that it defines, one on each line.
    operations: &'static str,
}

impl Part {
    pub fn defines(&self, name: &str) -> bool {
        self.operations.lines().any(|operation| operation == name)
    }
}

macro_rules! part {
    ($name:literal) => {
        Part {
            bitcode: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bc")),
            operations: include_str!(concat!(env!("OUT_DIR"), "/", $name, ".txt")),
        }
    };
}

pub static IMAGE: Part = part!("image");
/// These parts have alternative bodies for some of the same operations.
pub static FOR_GPU: [Part; 2] = [part!("gpu"), part!("gpu_image")];
pub static FOR_SLOW_DIVIDER: Part = part!("slow_divider");
pub static WITH_FMA: [Part; 4] =
    [part!("math32_fma"), part!("math64_fma"), part!("cuda32_fma"), part!("cuda64_fma")];
pub static WITHOUT_FMA: [Part; 4] = [part!("math32"), part!("math64"), part!("cuda32"), part!("cuda64")];
/// The helpers that the second stage needs for itself. A portable module may not call them.
pub static HALF: Part = part!("half");

/// Whether a portable module may call a function of this name, which [`crate::link`] or the target then defines.
///
/// Program binaries store these names, so the list only ever grows.
pub fn is_library_operation(name: &str) -> bool {
    name.starts_with("keel.")
        && (WITH_FMA.iter().chain([&IMAGE]).any(|part| part.defines(name))
            || keel_ir::dots::Dot::parse(name).is_some())
}
