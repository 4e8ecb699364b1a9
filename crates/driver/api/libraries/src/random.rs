//! The host APIs of cuRAND and hipRAND.

use std::sync::{Arc, OnceLock};

use keel_core::device::{Device, Purpose};
use keel_plan::{download, upload};
use keel_platform::root;
use keel_random::directions::{self, MOST_DIMENSIONS};
use keel_random::{Algorithm, Distribution, Sequence};

use crate::call::version_part;
use crate::prelude::*;

pub static TWINS: Twins =
    Twins { names: ["curand", "hiprand"], types: &TYPES, uses: &[], status: "Status", calls: &[&CALLS] };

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

#[derive(Clone)]
pub struct Settings {
    sequence: Sequence,
    /// Its results go to the host's own memory, before the call returns.
    is_for_host: bool,
    stream: usize,
    started: Option<keel_random::Generator>,
}

object!(Settings, "generator");

fn create(call: Call, generator: Gives<Generator>, kind: RngType, is_for_host: bool) -> Result {
    use RngType::*;
    let algorithm = match kind {
        RNG_PSEUDO_DEFAULT | RNG_PSEUDO_XORWOW => Algorithm::Xorwow,
        RNG_PSEUDO_MRG32K3A => Algorithm::Mrg32k3a,
        RNG_PSEUDO_PHILOX4_32_10 => Algorithm::Philox,
        RNG_PSEUDO_MTGP32 | RNG_PSEUDO_MT19937 => bail!(Cause::Unsupported, "Keel does not have {kind:?}"),
        _ => Algorithm::Sobol {
            is_64_bit: kind >= RNG_QUASI_SOBOL64,
            is_scrambled: matches!(kind, RNG_QUASI_SCRAMBLED_SOBOL32 | RNG_QUASI_SCRAMBLED_SOBOL64),
        },
    };
    let sequence = Sequence { algorithm, seed: 0, offset: 0, dimensions: 1 };
    call.create(generator, Settings { sequence, is_for_host, stream: 0, started: None })
}

impl Generator {
    fn check_kind(&self, must_be_quasirandom: bool) -> Result {
        let algorithm = self.get().sequence.algorithm;
        require!(
            algorithm.is_quasirandom() == must_be_quasirandom,
            Cause::State,
            "the call is not for {algorithm:?}"
        );
        Ok(())
    }

    /// The sequence starts again.
    fn change(&self, change: impl FnOnce(&mut Sequence)) -> Result {
        self.set(|it| {
            change(&mut it.sequence);
            it.started = None;
        })
    }

    fn device(&self) -> Result<Arc<dyn Device>> {
        let Settings { is_for_host, stream, .. } = self.get();
        Ok(if is_for_host { root().cpu.clone() } else { self.call.caller.stream(stream)?.device().clone() })
    }

    fn start(&self) -> Result<keel_random::Generator> {
        let (Settings { sequence, started, .. }, device) = (self.get(), self.device()?);
        let generator =
            started.map_or_else(|| keel_random::Generator::start(sequence, &device, self.call.name), Ok)?;
        require!(generator.is_on(&device), Cause::Device, "the generator was started on another device");
        self.set(|it| it.started = Some(generator.clone())).map(|()| generator)
    }

    fn generate(&self, distribution: Distribution, output: Pointer, count: usize) -> Result {
        let Settings { sequence: Sequence { algorithm, .. }, is_for_host, stream, .. } = self.get();
        let fits = !matches!(distribution, Distribution::Bits)
            || algorithm.is_64_bit() == (output.element == Element::I64);
        require!(fits, Cause::State, "the words of {algorithm:?} have another size");
        let generator = self.start()?;
        if !is_for_host {
            let output = Matrix::vector(output.name, output.element, output.address, count, 1);
            return self.call.run(stream, |plan| generator.plan(plan, distribution, output));
        }
        let mut plan = Plan::new(&root().cpu);
        let bytes = count.saturating_mul(output.element.bytes());
        let memory = keel_plan::Scratch::new(&root().cpu, bytes, Purpose::Device)?;
        generator.plan(
            &mut plan,
            distribution,
            Matrix::vector(output.name, output.element, memory.address(), count, 1),
        )?;
        plan.run_now(self.call.name)?;
        if count == 0 { Ok(()) } else { output.write_on_host(&download(memory.address(), bytes)?) }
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
    "Generators" {
        CreateGenerator(generator: Gives<Generator>, kind: RngType) => create(call, generator, kind, false);
        CreateGeneratorHost(generator: Gives<Generator>, kind: RngType) => create(call, generator, kind, true);
        DestroyGenerator(generator: Generator) => generator.destroy();
        GetVersion(version: Gives<int>) => version.give(VERSION[0] * 1000 + VERSION[1] * 100 + VERSION[2]);
        GetProperty(part: int, value: Gives<int>) => value.give(version_part(VERSION, part)?);
        SetStream(generator: Generator, stream: Stream) => generator.set(|it| it.stream = stream);
        SetPseudoRandomGeneratorSeed(generator: Generator, seed: unsigned_long_long)
            => generator.check_kind(false).and_then(|()| generator.change(|it| it.seed = seed));
        SetGeneratorOffset(generator: Generator, offset: unsigned_long_long) => generator.change(|it| it.offset = offset);
        // Each ordering promises only that results can be repeated, so one serves for all.
        SetGeneratorOrdering(generator: Generator, ordering: Ordering) => {
            let kind = generator.check_kind(ordering == Ordering::ORDERING_QUASI_DEFAULT);
            kind.map_err(|error| error.with_cause(Cause::Value)).and_then(|()| generator.change(|_| ()))
        };
        SetQuasiRandomGeneratorDimensions(generator: Generator, count: unsigned) => {
            generator.check_kind(true)?;
            let count = count as usize;
            require!((1..=MOST_DIMENSIONS).contains(&count), Cause::Value, "there are from 1 to {MOST_DIMENSIONS} dimensions");
            generator.change(|it| it.dimensions = count)
        };
        GenerateSeeds(generator: Generator) => generator.start().map(drop);
    }
    "Numbers" {
        Generate(generator: Generator, output: Writes<unsigned>, count: size_t)
            => generator.generate(Distribution::Bits, output, count);
        GenerateLongLong(generator: Generator, output: Writes<unsigned_long_long>, count: size_t)
            => generator.generate(Distribution::Bits, output, count);
        GenerateUniform(generator: Generator, output: Writes<float>, count: size_t)
            => generator.generate(Distribution::Uniform, output, count);
        GenerateUniformDouble(generator: Generator, output: Writes<double>, count: size_t)
            => generator.generate(Distribution::Uniform, output, count);
        GenerateNormal(generator: Generator, output: Writes<float>, count: size_t, mean: float, deviation: float)
            => generator.generate(Distribution::Normal([mean, deviation].map(f64::from)), output, count);
        GenerateNormalDouble(generator: Generator, output: Writes<double>, count: size_t, mean: double, deviation: double)
            => generator.generate(Distribution::Normal([mean, deviation]), output, count);
        GenerateLogNormal(generator: Generator, output: Writes<float>, count: size_t, mean: float, deviation: float)
            => generator.generate(Distribution::LogNormal([mean, deviation].map(f64::from)), output, count);
        GenerateLogNormalDouble(generator: Generator, output: Writes<double>, count: size_t, mean: double, deviation: double)
            => generator.generate(Distribution::LogNormal([mean, deviation]), output, count);
        GeneratePoisson(generator: Generator, output: Writes<unsigned>, count: size_t, mean: double)
            => generator.generate(Distribution::Poisson(poisson_mean(mean)?), output, count);
    }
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
