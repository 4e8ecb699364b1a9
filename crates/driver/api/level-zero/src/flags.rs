//! Translates Level Zero's build flags into the compiler's options.

/// Each of these flags may follow `-ze-` or `-cl-`, and has the same meaning as in OpenCL.
const SHARED: [&str; 5] =
    ["opt-disable", "fast-relaxed-math", "unsafe-math-optimizations", "finite-math-only", "no-signed-zeros"];

/// These flags ask for what Keel always does, or are hints that it has no use for.
const IGNORED: [&str; 7] = [
    "denorms-are-zero",
    "fp32-correctly-rounded-divide-sqrt",
    "intel-greater-than-4GB-buffer-required",
    "mad-enable",
    "opt-greater-than-4GB-buffer-required",
    "opt-large-register-file",
    "take-global-address",
];

#[derive(Clone)]
pub struct Flags {
    pub options: String,
    pub is_library: bool,
}

/// An unknown flag is ignored with a warning in the log, as the specification requires.
pub fn translate(flags: &[u8], log: &mut String) -> Flags {
    // Level Zero has only uniform work-groups.
    let mut translated = Flags { options: "-cl-uniform-work-group-size".into(), is_library: false };
    for flag in String::from_utf8_lossy(flags).split_whitespace() {
        match flag.strip_prefix("-ze-").or(flag.strip_prefix("-cl-")).unwrap_or(flag) {
            "-g" => translated.options += " -g",
            "opt-level=0" | "opt-level=O0" => translated.options += " -cl-opt-disable",
            "opt-level=1" | "opt-level=O1" | "opt-level=2" | "opt-level=O2" => {}
            "library-compilation" | "-library-compilation" => translated.is_library = true,
            name if SHARED.contains(&name) => translated.options += &format!(" -cl-{name}"),
            name if IGNORED.contains(&name) => {}
            _ => *log += &format!("warning: the build flag '{flag}' is not known, and is ignored\n"),
        }
    }
    translated
}
