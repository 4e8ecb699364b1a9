//! The one table of `KEEL_*` variables. The help and the docs are made from it.

mod suggestions;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;

/// One environment variable, as users read about it.
#[derive(Clone, Copy, Debug)]
pub struct Description {
    pub name: &'static str,
    pub default: &'static str,
    pub help: &'static str,
}

/// A cap on the processor's vector units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetLimit {
    Sse2,
    Avx2,
    Avx512,
    /// AVX-512, and AMX for matrix products.
    Amx,
}

/// A family of processors whose costs the compiler is to assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TuningChoice {
    Intel,
    EarlierIntel,
    Amd,
    LaterAmd,
    EarlierAmd,
}

/// The kinds of device to offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Devices {
    All,
    Cpu,
    Gpu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Bounds,
    All,
    Compare,
    Capture,
}

macro_rules! settings {
    ($($field:ident: $type:ty = $name:literal, $default:literal, $parse:expr, $help:literal;)*) => {
        #[derive(Clone, Debug)]
        pub struct Settings {
            $(#[doc = $help] pub $field: $type,)*
            /// A warning for each variable whose name or value was not understood, and so not used.
            pub problems: Vec<String>,
        }

        pub const TABLE: &[Description] = &[$(Description { name: $name, default: $default, help: $help },)*];

        impl Settings {
            fn read(given: &BTreeMap<OsString, OsString>) -> Self {
                let mut problems = misnamed(given);
                Self { $($field: value($name, given.get(OsStr::new($name)), $default, $parse, &mut problems),)* problems }
            }
        }
    };
}

/// When to do work that only repays itself in code that runs for long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Never,
    Hot,
    Always,
}

settings! {
    log: bool = "KEEL_LOG", "0", switch,
        "1 prints to stderr the cause of each refused call, each build's remarks, what is fused, and each move between devices.";
    devices: Devices = "KEEL_DEVICES", "all", devices,
        "The devices that programs see: all, cpu or gpu. With cpu, Keel never opens NVIDIA's driver.";
    cpu_as_gpu: bool = "KEEL_CPU_AS_GPU", "0", switch,
        "1 makes the CPU device report the GPU type, as `keel run --cpu-as-gpu` does.";
    as_intel_gpu: bool = "KEEL_AS_INTEL_GPU", "0", switch,
        "1 makes every device pose as a GPU of Intel's, as `keel run --as-intel-gpu` does.";
    threads: Option<u32> = "KEEL_THREADS", "auto", |text| automatic(text, positive),
        "Threads that run kernels. By default, as many as the affinity mask and the cgroup's quota allow.";
    memory_mib: Option<u32> = "KEEL_MEMORY_MIB", "auto", |text| automatic(text, positive),
        "The most memory that a device reports, in MiB. By default, the GPU's, the machine's or its container's.";
    target: TargetLimit = "KEEL_TARGET", "amx", target,
        "The widest vector units to use, if the processor has them: amx, avx512, avx2 or sse2.";
    tuning: Option<TuningChoice> = "KEEL_TUNING", "auto", |text| automatic(text, tuning),
        "Whose costs the CPU's compiler assumes: intel, earlierintel, amd, lateramd or earlieramd. By default, this processor's. It changes speed alone. earlieramd uses avx2 at most.";
    width: Option<u32> = "KEEL_WIDTH", "auto", |text| automatic(text, width),
        "Work-items side by side in a vector: 1, 2, 4, 8, 16, 32 or 64. 1 turns the vectoriser off.";
    stream_mib: Option<u32> = "KEEL_STREAM_MIB", "auto", |text| automatic(text, count),
        "A launch that moves more MiB than this stores its results past the CPU's caches. By default, their size, or on a recent Xeon 4 MiB a core for groups that are tiles.";
    explain: bool = "KEEL_EXPLAIN", "0", switch,
        "1 adds to the CPU's build logs what `keel compile --explain` says.";
    fuse: When = "KEEL_FUSE", "1", when,
        "1 fuses the kernels of a command buffer or a graph once it has proved hot. `always` does so at once, and 0 never.";
    search: When = "KEEL_SEARCH", "1", when,
        "1 times other code for hot kernels, and keeps the fastest. 0 does not. `always` is for tests: each launch runs the next candidate.";
    native_libraries: bool = "KEEL_NATIVE_LIBRARIES", "1", switch,
        "0 makes cuBLAS and cuFFT run on the CPU the kernels that they run on a GPU. It is for tests.";
    kernel_seconds: Option<u32> = "KEEL_KERNEL_SECONDS", "0", |text| count(text).map(|it| Some(it).filter(|&it| it > 0)),
        "A kernel that runs longer on the CPU is stopped, and its command fails. 0 is no limit.";
    check: Option<Check> = "KEEL_CHECK", "off", check,
        "What `keel check` and `keel capture` set: off, bounds, all, compare or capture. Any but off leaves the CPU as the only device, and fuses nothing.";
    capture: (String, u32) = "KEEL_CAPTURE", "#1", launch,
        "The launch that `keel capture` wants: a part of its kernel's name, `#`, and its number among those of such kernels.";
    findings: Option<PathBuf> = "KEEL_FINDINGS", "stderr", |text| Ok((text != "stderr").then(|| text.into())),
        "The folder in which `keel check` gathers findings, and `keel capture` its recording.";
    trace: Option<PathBuf> = "KEEL_TRACE", "off", |text| Ok((text != "off").then(|| text.into())),
        "The file in which `keel trace` gathers its records.";
    library: Option<PathBuf> = "KEEL_LIBRARY", "auto", |text| automatic(text, |path| Ok(path.into())),
        "The `libkeel.so` that HIP executables and Rust programs open. `keel run` sets it to its own.";
    warn: bool = "KEEL_WARN", "1", switch,
        "0 keeps quiet about mistyped settings. `keel` sets it once it has warned of them itself.";
    cache: bool = "KEEL_CACHE", "1", switch,
        "0 turns the disk cache off.";
    cache_mib: u32 = "KEEL_CACHE_MIB", "1024", positive,
        "The disk cache's size limit, in MiB.";
    build_seconds: u32 = "KEEL_BUILD_SECONDS", "600", positive,
        "The time limit of one compiler job, in seconds.";
    build_mib: u32 = "KEEL_BUILD_MIB", "8192", positive,
        "The memory limit of one compiler job, in MiB.";
}

impl Settings {
    pub fn reported_memory(&self, bytes: u64) -> u64 {
        self.memory_mib.map_or(bytes, |mib| bytes.min(u64::from(mib) << 20))
    }

    /// Keel prints these warnings even with the log off, since whoever set the variable expects some effect.
    pub fn warn_of_problems(&self) {
        if !self.warn {
            return;
        }
        for problem in &self.problems {
            _ = std::io::stderr().write_all(format!("keel: warning: {problem}\n").as_bytes());
        }
    }
}

/// The settings as the environment had them at the first call.
pub fn get() -> &'static Settings {
    static SETTINGS: OnceLock<Settings> = OnceLock::new();
    SETTINGS.get_or_init(|| {
        let read = Settings::read(&std::env::vars_os().collect());
        if read.check.is_some() {
            Settings { devices: Devices::Cpu, fuse: When::Never, ..read }
        } else {
            read
        }
    })
}

type Parsed<T> = Result<T, &'static str>;

fn misnamed(given: &BTreeMap<OsString, OsString>) -> Vec<String> {
    let names = || TABLE.iter().map(|it| it.name);
    let unknown = given.keys().filter_map(|it| it.to_str()).filter(|&typed| names().all(|it| it != typed));
    let problem = |typed: &str| {
        Some(format!(
            "{} is no setting. Did you mean {}?",
            typed.escape_debug(),
            suggestions::name(typed, names())?
        ))
    };
    unknown.filter_map(problem).collect()
}

fn value<T>(
    name: &str,
    given: Option<&OsString>,
    default: &str,
    parse: impl Fn(&str) -> Parsed<T>,
    problems: &mut Vec<String>,
) -> T {
    if let Some(text) = given.filter(|text| !text.is_empty()).map(|text| text.to_string_lossy()) {
        match parse(text.trim()) {
            Ok(value) => return value,
            Err(expected) => {
                let words = expected.split([' ', ',']).chain([default]);
                let valid: Vec<_> = words.filter(|word| parse(word).is_ok()).collect();
                let advice = suggestions::value(text.trim(), &valid)
                    .map_or("It is ignored.".into(), |it| format!("Did you mean {it}?"));
                problems.push(format!("{name} is {text:?}, but must be {expected}. {advice}"));
            }
        }
    }
    parse(default).expect("the table's defaults are valid")
}

fn automatic<T>(text: &str, parse: fn(&str) -> Parsed<T>) -> Parsed<Option<T>> {
    if text == "auto" { Ok(None) } else { parse(text).map(Some) }
}

fn count(text: &str) -> Parsed<u32> {
    text.parse().map_err(|_| "a whole number")
}

fn switch(text: &str) -> Parsed<bool> {
    match text {
        "0" => Ok(false),
        "1" => Ok(true),
        _ => Err("0 or 1"),
    }
}

fn when(text: &str) -> Parsed<When> {
    match text {
        "0" => Ok(When::Never),
        "1" => Ok(When::Hot),
        "always" => Ok(When::Always),
        _ => Err("0, 1 or always"),
    }
}

fn positive(text: &str) -> Parsed<u32> {
    text.parse().ok().filter(|&number| number > 0).ok_or("a whole number above 0")
}

fn width(text: &str) -> Parsed<u32> {
    text.parse().ok().filter(|&n: &u32| n.is_power_of_two() && n <= 64).ok_or("a power of two up to 64")
}

fn check(text: &str) -> Parsed<Option<Check>> {
    match text {
        "off" => Ok(None),
        "bounds" => Ok(Some(Check::Bounds)),
        "all" => Ok(Some(Check::All)),
        "compare" => Ok(Some(Check::Compare)),
        "capture" => Ok(Some(Check::Capture)),
        _ => Err("off, bounds, all, compare or capture"),
    }
}

fn launch(text: &str) -> Parsed<(String, u32)> {
    let (name, number) = text.rsplit_once('#').ok_or("a name, # and a number")?;
    Ok((name.into(), positive(number)?))
}

fn devices(text: &str) -> Parsed<Devices> {
    match text {
        "all" => Ok(Devices::All),
        "cpu" => Ok(Devices::Cpu),
        "gpu" => Ok(Devices::Gpu),
        _ => Err("all, cpu or gpu"),
    }
}

fn target(text: &str) -> Parsed<TargetLimit> {
    match text {
        "sse2" => Ok(TargetLimit::Sse2),
        "avx2" => Ok(TargetLimit::Avx2),
        "avx512" => Ok(TargetLimit::Avx512),
        "amx" => Ok(TargetLimit::Amx),
        _ => Err("amx, avx512, avx2 or sse2"),
    }
}

fn tuning(text: &str) -> Parsed<TuningChoice> {
    match text {
        "intel" => Ok(TuningChoice::Intel),
        "earlierintel" => Ok(TuningChoice::EarlierIntel),
        "amd" => Ok(TuningChoice::Amd),
        "lateramd" => Ok(TuningChoice::LaterAmd),
        "earlieramd" => Ok(TuningChoice::EarlierAmd),
        _ => Err("intel, earlierintel, amd, lateramd or earlieramd"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(given: &[(&str, &str)]) -> Settings {
        Settings::read(&given.iter().map(|&(name, value)| (name.into(), value.into())).collect())
    }

    #[test]
    fn a_bad_value_is_named_and_leaves_the_default() {
        let settings = read(&[("KEEL_WIDTH", "3"), ("KEEL_TARGET", "avx2")]);
        assert_eq!((settings.width, settings.target), (None, TargetLimit::Avx2));
        assert_eq!(
            settings.problems,
            ["KEEL_WIDTH is \"3\", but must be a power of two up to 64. It is ignored."]
        );
    }

    #[test]
    fn a_mistyped_name_or_value_gets_a_suggestion() {
        for (name, value, meant) in [
            ("KEEL_THREDS", "2", "KEEL_THREADS"),
            ("KEEL_NUM_THREADS", "2", "KEEL_THREADS"),
            ("KEEL_LGO", "1", "KEEL_LOG"),
            ("keel_log", "1", "KEEL_LOG"),
            ("KEEL_CACHE_MB", "1", "KEEL_CACHE_MIB"),
            ("KEEL_DEVICE", "cpu", "KEEL_DEVICES"),
            ("KEEL_DEVICES", "GPU", "gpu"),
            ("KEEL_TARGET", "avx-512", "avx512"),
            ("KEEL_THREADS", "atuo", "auto"),
            ("KEEL_LOG", "true", "1"),
        ] {
            let problems = read(&[(name, value)]).problems;
            assert!(
                matches!(&problems[..], [it] if it.ends_with(&format!("Did you mean {meant}?"))),
                "{problems:?}"
            );
        }
        assert!(
            read(&[("KEEL_ROOT", "/opt"), ("KEEL", "1"), ("KEEL_", "1"), ("LOG", "1")]).problems.is_empty()
        );
    }
}
