//! The target that the CPU's code is made for.

use std::sync::OnceLock;

use keel_abi::variant::{CpuTarget, DotProducts, Isa, Tuning};
use keel_base::settings::{self, TargetLimit, TuningChoice};
use keel_sys::processor::{self, Generation};

/// The widest target that the processor runs and `KEEL_TARGET` allows, with its tuning or that of `KEEL_TUNING`.
pub fn host_target() -> CpuTarget {
    // Under a hypervisor each CPUID traps, and takes microseconds.
    static TARGET: OnceLock<CpuTarget> = OnceLock::new();
    *TARGET.get_or_init(|| {
        let limit = match settings::get().target {
            TargetLimit::Sse2 => Isa::Sse2,
            TargetLimit::Avx2 => Isa::Avx2,
            TargetLimit::Avx512 | TargetLimit::Amx => Isa::Avx512,
        };
        let host = host_tuning();
        let tuning = settings::get().tuning.map_or(host, chosen_tuning);
        // These processors have no AVX-512, so LLVM's model of them has no costs for it.
        let modelled = if tuning == Tuning::EarlierAmd { Isa::Avx2 } else { Isa::Avx512 };
        let isa = widest_isa().min(limit).min(modelled);
        let has_bit_operations = isa == Isa::Avx512 && processor::has_avx512_bit_operations();
        let of_bytes = match isa {
            Isa::Sse2 => false,
            Isa::Avx2 => processor::has_avx_vnni(),
            Isa::Avx512 => processor::has_avx512_vnni(),
        };
        let of_bfloats = isa == Isa::Avx512 && processor::has_avx512_bf16();
        let may_have_amx = of_bfloats && host == Tuning::Intel && settings::get().target == TargetLimit::Amx;
        let of_tiles = may_have_amx && processor::has_amx();
        let dot_products = DotProducts { of_bytes, of_bfloats, of_tiles };
        CpuTarget { isa, has_bit_operations, dot_products, tuning }
    })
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
    match processor::generation() {
        Generation::EarlierAmd => Tuning::EarlierAmd,
        Generation::Amd => Tuning::Amd,
        Generation::LaterAmd => Tuning::LaterAmd,
        Generation::EarlierIntel => Tuning::EarlierIntel,
        Generation::Intel => Tuning::Intel,
    }
}

fn widest_isa() -> Isa {
    if processor::has_avx512() {
        Isa::Avx512
    } else if processor::has_avx2() {
        Isa::Avx2
    } else {
        Isa::Sse2
    }
}
