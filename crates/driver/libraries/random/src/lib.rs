//! Fills arrays with random numbers, by the generators of the device API in `include/keel/random`.
//!
//! A generator's state and its position lie on the device, so each replay of a captured call gives new numbers.

pub mod directions;

use std::sync::Arc;

use keel_core::device::{Device, Purpose, is_same};
use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_plan::{Element, Kernels, Matrix, Plan, Scratch, Shape, upload};

static KERNELS: Kernels = Kernels { name: "generate.cu", source: include_str!("generate.cu") };

/// The memory of a generator starts with its position. The states, or the direction vectors, follow at this distance.
const HEADER_BYTES: usize = 256;
const LARGEST_STATE_BYTES: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Xorwow,
    Mrg32k3a,
    Philox,
    Sobol { is_64_bit: bool, is_scrambled: bool },
}

impl Algorithm {
    pub fn is_quasirandom(self) -> bool {
        matches!(self, Self::Sobol { .. })
    }

    pub fn is_64_bit(self) -> bool {
        matches!(self, Self::Sobol { is_64_bit: true, .. })
    }

    /// Item n comes from subsequence n modulo this number.
    fn subsequences(self) -> usize {
        if self == Self::Philox { 65536 } else { 4096 }
    }

    fn in_kernels(self) -> (&'static str, &'static str) {
        match self {
            Self::Xorwow => ("STATE", "curandStateXORWOW"),
            Self::Mrg32k3a => ("STATE", "curandStateMRG32k3a"),
            Self::Philox => ("STATE", "curandStatePhilox4_32_10"),
            Self::Sobol { is_64_bit, .. } => {
                ("WORD", if is_64_bit { "unsigned long long" } else { "unsigned" })
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Distribution {
    Bits,
    Uniform,
    /// Both have the mean and the standard deviation of the normal distribution.
    Normal([f64; 2]),
    LogNormal([f64; 2]),
    Poisson(f64),
}

impl Distribution {
    /// Whether a pseudorandom generator makes two values at once.
    fn is_paired(self) -> bool {
        matches!(self, Self::Normal(_) | Self::LogNormal(_))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sequence {
    pub algorithm: Algorithm,
    pub seed: u64,
    pub offset: u64,
    pub dimensions: usize,
}

/// A sequence that has been started on a device.
#[derive(Clone)]
pub struct Generator {
    sequence: Sequence,
    device: Arc<dyn Device>,
    memory: Arc<Scratch>,
}

impl Generator {
    /// It does not wait for a stream, and is no part of a capture. The offset counts values of the `first` kind.
    pub fn start(
        sequence: Sequence,
        first: (Distribution, Element),
        device: &Arc<dyn Device>,
        call: &'static str,
    ) -> Result<Self> {
        let Sequence { algorithm, seed, offset, dimensions } = sequence;
        let values_in_item = if algorithm.is_quasirandom() { 1 } else { 1 + u64::from(first.0.is_paired()) };
        let offset = offset.div_ceil(values_in_item);
        let has_two_words = first.1 == Element::F64 || matches!(first.0, Distribution::Poisson(_));
        let words_in_item = values_in_item << u32::from(has_two_words && algorithm != Algorithm::Mrg32k3a);
        let mut bytes = offset.to_le_bytes().to_vec();
        bytes.resize(HEADER_BYTES, 0);
        let memory = if let Algorithm::Sobol { is_64_bit, is_scrambled } = algorithm {
            bytes.extend(directions::vectors(dimensions, is_64_bit, is_scrambled));
            bytes.extend(
                directions::shifts(dimensions, is_64_bit).into_iter().map(|it| it * u8::from(is_scrambled)),
            );
            Scratch::new(device, bytes.len(), Purpose::Device)?
        } else {
            let count = algorithm.subsequences();
            let memory = Scratch::new(device, HEADER_BYTES + count * LARGEST_STATE_BYTES, Purpose::Device)?;
            let (mut plan, states) = (Plan::new(device), memory.address() + HEADER_BYTES);
            let shape = Shape::covering([count, 1, 1]);
            plan.launch(
                &KERNELS,
                &[algorithm.in_kernels()],
                "start",
                shape,
                &[&states, &count, &seed, &offset, &words_in_item],
            )?;
            plan.run_now(call).map(|()| memory)?
        };
        upload(memory.address(), &bytes)?;
        Ok(Self { sequence, device: device.clone(), memory })
    }

    pub fn is_on(&self, device: &Arc<dyn Device>) -> bool {
        is_same(&self.device, device)
    }

    /// A quasirandom sequence fills one part of the vector for each dimension. Other normal values come in pairs.
    pub fn plan(&self, plan: &mut Plan, distribution: Distribution, output: Matrix) -> Result {
        let Sequence { algorithm, dimensions, .. } = self.sequence;
        let (name, parameters) = match distribution {
            Distribution::Bits => ("bits", [0.0; 2]),
            Distribution::Uniform => ("uniform", [0.0; 2]),
            Distribution::Normal(parameters) => ("normal", parameters),
            Distribution::LogNormal(parameters) => ("log_normal", parameters),
            Distribution::Poisson(mean) => ("poisson", [mean; 2]),
        };
        let group =
            if algorithm.is_quasirandom() { dimensions } else { 1 + usize::from(distribution.is_paired()) };
        require!(
            output.rows().is_multiple_of(group),
            Cause::Size,
            "the count is {}, and must be a multiple of {group}",
            output.rows()
        );
        let items = output.rows() / group;
        let (count, shape) = match algorithm.is_quasirandom() {
            true => (dimensions, Shape::covering([items, dimensions, 1])),
            false => (algorithm.subsequences(), Shape::covering([items.min(algorithm.subsequences()), 1, 1])),
        };
        let element = if output.element == Element::I32 { "unsigned" } else { output.element.in_kernels() };
        let macros = [algorithm.in_kernels(), ("OUT", element), ("DISTRIBUTION", name)];
        let position = plan.keep(self.memory.clone());
        plan.launch(
            &KERNELS,
            &macros,
            "generate",
            shape,
            &[&position, &(position + HEADER_BYTES), &count, &output, &items, &parameters],
        )?;
        plan.launch(&KERNELS, &macros, "advance", Shape::SINGLE, &[&position, &items])
    }
}
