//! The GPU's part in the measured choice: it proposes the candidates of a variant, and compiles them.

use std::sync::Arc;
use std::time::Duration;

use keel_abi::choices::{Adjustment, Alternatives, Choices};
use keel_abi::ptx::{GpuVariant, Ptx};
use keel_core::device::search::{self, Progress, Subject};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};

use crate::code::{Code, CodeSource};
use crate::exit::unless_exiting;
use crate::function::Image;
use crate::sampler::Sampler;

/// At each of these, a multiprocessor holds more warps than with one register more.
const REGISTER_STEPS: [u32; 8] = [168, 128, 96, 80, 64, 48, 40, 32];
const MOST_REGISTERS: u32 = 255;
/// CUDA has room for this much private memory from the start. A launch that needs more could fail for lack of memory.
const FREE_PRIVATE_BYTES: u32 = 1024;
const MOST_CANDIDATES: usize = 64;
/// How often, and at which interval, a candidate's loading is tried while kernels may be waiting.
const LOAD_ATTEMPTS: u32 = 2000;
const LOAD_INTERVAL: Duration = Duration::from_millis(1);

pub type Search = search::Search<Candidates>;

pub struct Candidates {
    source: CodeSource,
    variant: GpuVariant,
    first: Arc<Code>,
    pub sampler: Sampler,
    /// Losers stay loaded, since unloading a module waits for all running kernels.
    loaded: Mutex<Vec<Arc<Code>>>,
}

impl Candidates {
    /// `blocks` are the sizes that the kernel could not tell from its own.
    pub fn search(
        source: &CodeSource,
        variant: GpuVariant,
        (ptx, first): (&Ptx, &Arc<Code>),
        blocks: Vec<[u32; 3]>,
    ) -> Result<Option<Arc<Search>>> {
        let Some(mut alternatives) = ptx.entries[0].alternatives.clone() else { return Ok(None) };
        let registers = first.function.registers()?;
        let fewer = REGISTER_STEPS.into_iter().filter(|&step| step < registers).take(2);
        alternatives.adjustments.extend(blocks.into_iter().map(Adjustment::Block));
        alternatives.adjustments.extend(fewer.chain([MOST_REGISTERS]).map(Adjustment::Registers));
        let subject = Self {
            source: source.clone(),
            variant,
            first: first.clone(),
            sampler: Sampler::default(),
            loaded: Mutex::default(),
        };
        let compile_time = Duration::from_micros(50_000 + 3 * ptx.text.len() as u64);
        Ok(Search::new(subject, &Choices::default(), &alternatives, compile_time))
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::new(Cause::Resources, format!("kernel {} {cause}", self.variant.kernel))
    }

    /// Returns `None` while a kernel may be waiting, if `is_in_background`.
    fn load(
        &self,
        variant: &GpuVariant,
        ptx: &Ptx,
        image: &Image,
        is_in_background: bool,
    ) -> Option<Result<Arc<Code>>> {
        let load = || {
            let code = Arc::new(self.source.load(variant, ptx, image)?);
            code.function.allow_shared_bytes(self.first.function.allowed_shared_bytes())?;
            let fits = code.function.private_bytes()?
                <= self.first.function.private_bytes()?.max(FREE_PRIVATE_BYTES);
            if fits { Ok(code) } else { Err(self.refusal("would need more private memory")) }
        };
        if is_in_background {
            unless_exiting(|| self.source.context.unless_waiting(load))?
        } else {
            Some(load())
        }
    }
}

impl Subject for Candidates {
    type Code = Arc<Code>;

    const WINNING_RATIO: f64 = 0.98;
    /// The compiler runs on the host, and takes no time from the kernel. This only keeps it from being busy all the time.
    const COMPILE_SHARE: f64 = 0.2;

    fn kernel(&self) -> &str {
        &self.variant.kernel
    }

    fn compile(&self, choices: &Choices, is_in_background: bool) -> Result<(Arc<Code>, Alternatives)> {
        if lock(&self.loaded).len() == MOST_CANDIDATES {
            return Err(self.refusal("has had enough candidates"));
        }
        let variant = GpuVariant { choices: choices.clone(), ..self.variant.clone() };
        let ptx = self.source.generate(&variant)?;
        let image = unless_exiting(|| Image::assembled(self.source.context, &ptx.text));
        let image = image.ok_or_else(|| self.refusal("has outlived its process"))??;
        let attempt = |number| {
            std::thread::sleep(if number == 0 { Duration::ZERO } else { LOAD_INTERVAL });
            self.load(&variant, &ptx, &image, is_in_background)
        };
        let code = (0..LOAD_ATTEMPTS)
            .find_map(attempt)
            .ok_or_else(|| self.refusal("runs beside kernels that may wait"))??;
        lock(&self.loaded).push(code.clone());
        Ok((code, Alternatives::default()))
    }

    fn recall(&self) -> Option<Progress> {
        self.source.builder.recall(&self.source.module, &(&self.variant, self.source.context.name()))
    }

    fn remember(&self, progress: &Progress) {
        let subject = (&self.variant, self.source.context.name());
        self.source.builder.remember(&self.source.module, &subject, progress);
    }
}
