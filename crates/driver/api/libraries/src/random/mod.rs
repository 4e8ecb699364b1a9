//! The host APIs of cuRAND and hipRAND: their types.

mod device_data;
mod generators;

use generators::Settings;

use crate::prelude::*;

pub static TWINS: Twins = Twins {
    names: ["curand", "hiprand"],
    types: &TYPES,
    uses: &[],
    status: "Status",
    calls: &[&generators::CALLS, &device_data::CALLS],
};

const VERSION: [i32; 3] = [10, 3, 7];

types! {
    prefixes: ["curand" "hiprand"], in_capitals: ["CURAND_" "HIPRAND_"];
    enums {
        Status {
            STATUS_SUCCESS = 0, STATUS_VERSION_MISMATCH = 100, STATUS_NOT_INITIALIZED = 101, STATUS_ALLOCATION_FAILED = 102,
            STATUS_TYPE_ERROR = 103, STATUS_OUT_OF_RANGE = 104, STATUS_LENGTH_NOT_MULTIPLE = 105,
            STATUS_DOUBLE_PRECISION_REQUIRED = 106, STATUS_LAUNCH_FAILURE = 201, STATUS_PREEXISTING_FAILURE = 202,
            STATUS_INITIALIZATION_FAILED = 203, STATUS_ARCH_MISMATCH = 204, STATUS_INTERNAL_ERROR = 999,
            STATUS_NOT_IMPLEMENTED = 1000,
        }
        RngType {
            RNG_PSEUDO_DEFAULT = 100 | 400, RNG_PSEUDO_XORWOW = 101 | 401, RNG_PSEUDO_MRG32K3A = 121 | 402,
            RNG_PSEUDO_MTGP32 = 141 | 403, RNG_PSEUDO_MT19937 = 142 | 405, RNG_PSEUDO_PHILOX4_32_10 = 161 | 404,
            RNG_QUASI_DEFAULT = 200 | 500, RNG_QUASI_SOBOL32 = 201 | 501, RNG_QUASI_SCRAMBLED_SOBOL32 = 202 | 502,
            RNG_QUASI_SOBOL64 = 203 | 503, RNG_QUASI_SCRAMBLED_SOBOL64 = 204 | 504,
        }
        Ordering {
            ORDERING_PSEUDO_BEST = 100, ORDERING_PSEUDO_DEFAULT = 101, ORDERING_PSEUDO_SEEDED = 102,
            ORDERING_PSEUDO_LEGACY = 103, ORDERING_PSEUDO_DYNAMIC = 104, ORDERING_QUASI_DEFAULT = 201,
        }
        DirectionVectorSet {
            DIRECTION_VECTORS_32_JOEKUO6 = 101, SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
            DIRECTION_VECTORS_64_JOEKUO6 = 103, SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104,
        }
    }
    aliases {
        Generator: Object<Settings> = "struct @Generator_st *";
        DiscreteDistribution: usize = "struct curandDiscreteDistribution_st *";
        DirectionVectors32: () = "unsigned $[32]";
        DirectionVectors64: () = "unsigned long long $[64]";
    }
}

impl Library for Status {
    fn of(cause: Cause) -> Self {
        match cause {
            Cause::Handle => Self::STATUS_NOT_INITIALIZED,
            Cause::Memory => Self::STATUS_ALLOCATION_FAILED,
            Cause::Enumeration | Cause::State => Self::STATUS_TYPE_ERROR,
            Cause::Value | Cause::NullPointer => Self::STATUS_OUT_OF_RANGE,
            Cause::Size => Self::STATUS_LENGTH_NOT_MULTIPLE,
            Cause::Library => Self::STATUS_INITIALIZATION_FAILED,
            Cause::Fault(_) => Self::STATUS_PREEXISTING_FAILURE,
            Cause::Unsupported => Self::STATUS_NOT_IMPLEMENTED,
            Cause::Resources | Cause::Internal => Self::STATUS_INTERNAL_ERROR,
            _ => Self::STATUS_LAUNCH_FAILURE,
        }
    }
}

fn poisson_mean(mean: f64) -> Result<f64> {
    require!(
        mean > 0.0 && mean <= 400000.0,
        Cause::Value,
        "the mean is {mean}, and must be above 0 and at most 400000"
    );
    Ok(mean)
}
