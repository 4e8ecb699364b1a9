//! What the vectoriser tells users about the slow places in their kernel.

use std::fmt;

use keel_llvm::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slowness {
    Gather,
    Scatter,
    PerLane,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    /// File and line.
    place: Option<(String, u32)>,
    slowness: Slowness,
}

impl Remark {
    pub fn at(instruction: Value, slowness: Slowness) -> Self {
        let location = instruction.location().filter(|location| location.line() != 0);
        Self { place: location.map(|location| (location.file(), location.line())), slowness }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((file, line)) = &self.place {
            write!(f, "{file}:{line}: ")?;
        }
        f.write_str(match self.slowness {
            Slowness::Gather => "a load is a gather: neighbouring work-items read far apart",
            Slowness::Scatter => "a store is a scatter: neighbouring work-items write far apart",
            Slowness::PerLane => "an operation has no vector form, and is repeated for each work-item",
        })
    }
}
