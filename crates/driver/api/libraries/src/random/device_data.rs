//! What the host prepares for the device API: Sobol's tables, and Poisson distributions.

use std::sync::OnceLock;

use keel_core::device::Purpose;
use keel_plan::upload;
use keel_random::directions::{self, MOST_DIMENSIONS};

use super::*;

/// The tables last as long as the process.
fn table(index: usize, make: impl FnOnce() -> Vec<u8>) -> usize {
    static TABLES: [OnceLock<Vec<u64>>; 6] = [const { OnceLock::new() }; 6];
    // It is made outside the cell, so that a fork never finds that half full.
    if TABLES[index].get().is_none() {
        _ = TABLES[index].set(make().as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect());
    }
    TABLES[index].wait().as_ptr() as usize
}

fn direction_vectors(set: DirectionVectorSet, is_64_bit: bool) -> Result<usize> {
    let index = set as usize;
    require!((index >= 2) == is_64_bit, Cause::Value, "the call is not for {set:?}");
    Ok(table(index, || directions::vectors(MOST_DIMENSIONS, is_64_bit, index % 2 == 1)))
}

calls! {
    library: Status, prefixes: ["curand" "hiprand"], |call|;
    "Data for the device API" {
        CreatePoissonDistribution(mean: double, distribution: Gives<DiscreteDistribution>) => {
            let (mean, context) = (poisson_mean(mean)?, call.caller.context()?);
            let address = keel_plan::Scratch::new(context.device(), size_of::<f64>(), Purpose::Device)?;
            upload(address.address(), &mean.to_le_bytes())?;
            distribution.give(DISTRIBUTIONS.add_as(address.address(), address))
        };
        DestroyDistribution(distribution: DiscreteDistribution) => {
            // Kernels may still read it.
            call.caller.context()?.context.wait_until_idle();
            DISTRIBUTIONS.remove(distribution).map(drop)
        };
        GetDirectionVectors32(vectors: Gives<PointerTo<DirectionVectors32>>, set: DirectionVectorSet)
            => vectors.give(direction_vectors(set, false)?.into());
        GetDirectionVectors64(vectors: Gives<PointerTo<DirectionVectors64>>, set: DirectionVectorSet)
            => vectors.give(direction_vectors(set, true)?.into());
        GetScrambleConstants32(constants: Gives<PointerTo<unsigned>>)
            => constants.give(table(4, || directions::shifts(MOST_DIMENSIONS, false)).into());
        GetScrambleConstants64(constants: Gives<PointerTo<unsigned_long_long>>)
            => constants.give(table(5, || directions::shifts(MOST_DIMENSIONS, true)).into());
    }
    unsupported { MakeMTGP32Constants MakeMTGP32KernelState }
}

/// By their addresses.
static DISTRIBUTIONS: keel_ffi::Handles<keel_plan::Scratch> = keel_ffi::Handles::new("distribution");

/// `E *`, as a result.
struct PointerTo<E>(usize, std::marker::PhantomData<E>);

impl<E> From<usize> for PointerTo<E> {
    fn from(address: usize) -> Self {
        Self(address, std::marker::PhantomData)
    }
}

impl<E> crate::call::Output for PointerTo<E> {
    type Raw = usize;

    fn encode(self, _: usize) -> usize {
        self.0
    }
}
