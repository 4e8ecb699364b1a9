//! nvcc's flags for single precision in kernels, and hipcc's names for them.

use std::ffi::OsStr;

/// What a flag says wins over `--use_fast_math`, wherever it stands.
#[derive(Default)]
pub struct Arithmetic {
    is_fast: bool,
    flushes_denormals: Option<bool>,
    has_exact_division: Option<bool>,
    has_exact_roots: Option<bool>,
    fuses: Option<bool>,
}

impl Arithmetic {
    /// Takes a flag that has no value, and says whether it is one of these.
    pub fn take_switch(&mut self, name: &str) -> bool {
        let is_on = !name.starts_with("-fno-");
        let clang_name = name.strip_prefix("-fno-").or(name.strip_prefix("-f"));
        match clang_name.unwrap_or(name) {
            "-use_fast_math" | "--use_fast_math" | "-use-fast-math" | "--use-fast-math" => {
                self.is_fast = true
            }
            "gpu-flush-denormals-to-zero" | "cuda-flush-denormals-to-zero" if clang_name.is_some() => {
                self.flushes_denormals = Some(is_on)
            }
            "hip-fp32-correctly-rounded-divide-sqrt" if clang_name.is_some() => {
                self.has_exact_division = Some(is_on);
                self.has_exact_roots = Some(is_on);
            }
            _ => return false,
        }
        true
    }

    /// The place for a flag that takes `true` or `false`.
    pub fn setting(&mut self, name: &str) -> Option<&mut Option<bool>> {
        match name {
            "-ftz" | "--ftz" => Some(&mut self.flushes_denormals),
            "-prec-div" | "--prec-div" => Some(&mut self.has_exact_division),
            "-prec-sqrt" | "--prec-sqrt" => Some(&mut self.has_exact_roots),
            "-fmad" | "--fmad" => Some(&mut self.fuses),
            _ => None,
        }
    }

    /// For the device's pass.
    pub fn for_clang(&self) -> Vec<&'static str> {
        let mut words = Vec::new();
        if self.is_fast {
            words.push("-D__KEEL_FAST_MATH__");
        }
        if self.flushes_denormals.unwrap_or(self.is_fast) {
            words.extend(["-Xclang", "-fdenormal-fp-math-f32=preserve-sign,preserve-sign"]);
        }
        if self.fuses == Some(false) {
            words.push("-ffp-contract=off");
        }
        words
    }

    /// The options of the first stage.
    pub fn for_compiler(&self) -> String {
        let mut words = Vec::new();
        if !self.has_exact_division.unwrap_or(!self.is_fast) {
            words.push(if self.is_fast { "-fast-div" } else { "-approx-div" });
        }
        if !self.has_exact_roots.unwrap_or(!self.is_fast) {
            words.push("-approx-sqrt");
        }
        words.join(" ")
    }
}

pub fn truth(flag: &str, value: &OsStr) -> Result<bool, String> {
    match value.to_str() {
        Some("true" | "1") => Ok(true),
        Some("false" | "0") => Ok(false),
        _ => Err(format!("{flag} is '{}', but must be true or false", value.display())),
    }
}
