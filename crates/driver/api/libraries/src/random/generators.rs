//! Generators, and the calls that fill an array with numbers.

use std::sync::Arc;

use keel_core::device::{Device, Purpose};
use keel_plan::download;
use keel_platform::root;
use keel_random::directions::MOST_DIMENSIONS;
use keel_random::{Algorithm, Distribution, Sequence};

use super::*;
use crate::call::version_part;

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

    fn start(&self, first: (Distribution, Element)) -> Result<keel_random::Generator> {
        let (Settings { sequence, started, .. }, device) = (self.get(), self.device()?);
        let generator = started
            .map_or_else(|| keel_random::Generator::start(sequence, first, &device, self.call.name), Ok)?;
        require!(generator.is_on(&device), Cause::Device, "the generator was started on another device");
        self.set(|it| it.started = Some(generator.clone())).map(|()| generator)
    }

    fn generate(&self, distribution: Distribution, output: Pointer, count: usize) -> Result {
        let Settings { sequence: Sequence { algorithm, .. }, is_for_host, stream, .. } = self.get();
        let fits = !matches!(distribution, Distribution::Bits)
            || algorithm.is_64_bit() == (output.element == Element::I64);
        require!(fits, Cause::State, "the words of {algorithm:?} have another size");
        let generator = self.start((distribution, output.element))?;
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
        // Where an offset leads depends on the kind of values, so then the states wait for the first of those.
        GenerateSeeds(generator: Generator) => match generator.get().sequence.offset {
            0 => generator.start((Distribution::Bits, Element::I32)).map(drop),
            _ => generator.device().map(drop),
        };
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
}
