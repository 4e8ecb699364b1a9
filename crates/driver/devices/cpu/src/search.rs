//! The CPU's part in the measured choice: it compiles the candidates of a variant.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use keel_abi::choices::{Alternatives, Choices};
use keel_abi::variant::{Code, Variant};
use keel_core::device::search::{self, Progress, Subject};
use keel_core::error::{Cause, Error, Result};

use crate::entries::Entries;
use crate::source::CodeSource;

pub type Search = search::Search<Candidates>;

pub struct Candidates {
    source: CodeSource,
    variant: Variant,
    /// That of the best code.
    groups_at_once: AtomicU32,
}

pub struct Candidate {
    pub entries: Entries,
    pub groups_at_once: u32,
}

impl Candidates {
    pub fn search(source: &CodeSource, variant: &Variant, code: &Code) -> Option<Arc<Search>> {
        let groups_at_once = code.groups_at_once.into();
        let subject = Self { source: source.clone(), variant: variant.clone(), groups_at_once };
        let compile_time = Duration::from_micros(30_000 + 2 * code.library.len() as u64);
        Search::new(subject, &variant.choices, &code.alternatives, compile_time)
    }

    pub fn groups_at_once(&self) -> u32 {
        self.groups_at_once.load(Relaxed)
    }
}

impl Subject for Candidates {
    type Code = Candidate;

    const WINNING_RATIO: f64 = 0.96;
    /// The compiler takes a core from the kernel.
    const COMPILE_SHARE: f64 = 1.0;

    fn kernel(&self) -> &str {
        &self.variant.kernel
    }

    fn compile(&self, choices: &Choices, _: bool) -> Result<(Candidate, Alternatives)> {
        let variant = Variant { choices: choices.clone(), ..self.variant.clone() };
        let (entries, code) = Entries::load(&self.source, &variant)?;
        if code.polls {
            return Err(Error::new(
                Cause::Resources,
                "it polls, and so its time depends on other work-items",
            ));
        }
        Ok((Candidate { entries, groups_at_once: code.groups_at_once }, code.alternatives))
    }

    fn recall(&self) -> Option<Progress> {
        self.source.builder.recall(&self.source.module, &self.variant)
    }

    fn remember(&self, progress: &Progress) {
        self.source.builder.remember(&self.source.module, &self.variant, progress);
    }

    fn adopt(&self, code: &Candidate) {
        self.groups_at_once.store(code.groups_at_once, Relaxed);
    }
}
