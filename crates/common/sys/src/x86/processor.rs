//! Detects the processor's features and its microarchitecture. Under a hypervisor each query takes microseconds.

use std::arch::is_x86_feature_detected;
use std::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};

macro_rules! has {
    ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// AMD's processors up to Zen 1, and Hygon's.
    EarlierAmd,
    /// Zen 2 to Zen 4.
    Amd,
    LaterAmd,
    /// Intel's processors that the Downfall vulnerability affects, whose gathers are slow.
    EarlierIntel,
    Intel,
}

/// Whether the processor supports the level x86-64-v3.
pub fn has_avx2() -> bool {
    has!("sse4.2" "popcnt" "cmpxchg16b" "avx2" "fma" "f16c" "bmi1" "bmi2" "lzcnt" "movbe")
}

/// Whether the processor supports the level x86-64-v4.
pub fn has_avx512() -> bool {
    has_avx2() && has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl")
}

pub fn has_avx512_bit_operations() -> bool {
    has!("avx512vpopcntdq" "avx512bitalg" "avx512vbmi" "avx512vbmi2")
}

pub fn has_avx_vnni() -> bool {
    has!("avxvnni")
}

pub fn has_avx512_vnni() -> bool {
    has!("avx512vnni")
}

pub fn has_avx512_bf16() -> bool {
    has!("avx512bf16")
}

/// Whether the processor has AMX for bytes and for `bfloat16`s, and the operating system has enabled it.
pub fn has_amx() -> bool {
    const BF16_TILE_INT8: u32 = 1 << 22 | 1 << 24 | 1 << 25;
    const TILE_STATE: u64 = 3 << 17;
    // SAFETY: a processor with AVX-512 has this instruction.
    has_avx512()
        && __cpuid_count(7, 0).edx & BF16_TILE_INT8 == BF16_TILE_INT8
        && unsafe { _xgetbv(0) } & TILE_STATE == TILE_STATE
}

/// Asks Linux to let the process use AMX. That fails if a thread has a small signal stack, and forbids new ones. So it
/// is asked only when a kernel needs it.
pub fn request_amx() -> bool {
    const ARCH_REQ_XCOMP_PERM: libc::c_long = 0x1023;
    const XFEATURE_XTILEDATA: libc::c_long = 18;
    // SAFETY: the call takes only numbers.
    unsafe { libc::syscall(libc::SYS_arch_prctl, ARCH_REQ_XCOMP_PERM, XFEATURE_XTILEDATA) == 0 }
}

pub fn generation() -> Generation {
    // The first four letters of "AuthenticAMD" and "HygonGenuine".
    match &__cpuid(0).ebx.to_le_bytes() {
        b"Auth" | b"Hygo" => amd_generation(__cpuid(1).eax),
        _ if has_serialize() => Generation::Intel,
        _ => Generation::EarlierIntel,
    }
}

/// The SERIALIZE instruction came with the first generation that Downfall does not affect.
fn has_serialize() -> bool {
    is_x86_feature_detected!("avx2") && __cpuid_count(7, 0).edx & (1 << 14) != 0
}

fn amd_generation(signature: u32) -> Generation {
    let extended_family = signature >> 20 & 0xFF;
    let extended_model = signature >> 16 & 0xF;
    match (extended_family, extended_model) {
        // Hygon's family, 9, is a Zen too.
        (..=7 | 9, _) | (8, ..=2) => Generation::EarlierAmd,
        (8 | 10, _) => Generation::Amd,
        (11.., _) => Generation::LaterAmd,
    }
}
