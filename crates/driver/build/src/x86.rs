//! What the host's x86-64 processor can run.

use std::arch::is_x86_feature_detected;
use std::sync::OnceLock;

use keel_abi::variant::{CpuTarget, Isa, Tuning};
use keel_base::settings::{self, TargetLimit, TuningChoice};

macro_rules! has {
    ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
}

/// The widest target that the processor runs and `KEEL_TARGET` allows, with its tuning or that of `KEEL_TUNING`.
pub fn host_target() -> CpuTarget {
    // Under a hypervisor each CPUID traps, and takes microseconds.
    static TARGET: OnceLock<CpuTarget> = OnceLock::new();
    *TARGET.get_or_init(|| {
        let limit = match settings::get().target {
            TargetLimit::Sse2 => Isa::Sse2,
            TargetLimit::Avx2 => Isa::Avx2,
            TargetLimit::Avx512 => Isa::Avx512,
        };
        let tuning = settings::get().tuning.map_or_else(host_tuning, chosen_tuning);
        // These processors have no AVX-512, so LLVM's model of them has no costs for it.
        let modelled = if tuning == Tuning::EarlierAmd { Isa::Avx2 } else { Isa::Avx512 };
        let isa = widest_isa().min(limit).min(modelled);
        let has_bit_operations =
            isa == Isa::Avx512 && has!("avx512vpopcntdq" "avx512bitalg" "avx512vbmi" "avx512vbmi2");
        CpuTarget { isa, has_bit_operations, tuning }
    })
}

fn widest_isa() -> Isa {
    if !has!("sse4.2" "popcnt" "cmpxchg16b" "avx2" "fma" "f16c" "bmi1" "bmi2" "lzcnt" "movbe") {
        Isa::Sse2
    } else if has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl") {
        Isa::Avx512
    } else {
        Isa::Avx2
    }
}

/// The SERIALIZE instruction came with the first generation that Downfall does not affect.
fn has_serialize() -> bool {
    is_x86_feature_detected!("avx2") && std::arch::x86_64::__cpuid_count(7, 0).edx & (1 << 14) != 0
}

/// By the extended family and the extended model in a processor's signature.
fn amd_tuning(signature: u32) -> Tuning {
    match (signature >> 20 & 0xFF, signature >> 16 & 0xF) {
        // Hygon's family, 9, is a Zen too.
        (..=7 | 9, _) | (8, ..=2) => Tuning::EarlierAmd,
        (8 | 10, _) => Tuning::Amd,
        (11.., _) => Tuning::LaterAmd,
    }
}

fn chosen_tuning(choice: TuningChoice) -> Tuning {
    match choice {
        TuningChoice::Intel => Tuning::Intel,
        TuningChoice::EarlierIntel => Tuning::EarlierIntel,
        TuningChoice::Amd => Tuning::Amd,
        TuningChoice::LaterAmd => Tuning::LaterAmd,
        TuningChoice::EarlierAmd => Tuning::EarlierAmd,
    }
}

fn host_tuning() -> Tuning {
    // The first four letters of "AuthenticAMD" and "HygonGenuine".
    match &std::arch::x86_64::__cpuid(0).ebx.to_le_bytes() {
        b"Auth" | b"Hygo" => amd_tuning(std::arch::x86_64::__cpuid(1).eax),
        _ if has_serialize() => Tuning::Intel,
        _ => Tuning::EarlierIntel,
    }
}
