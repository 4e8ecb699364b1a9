//! The two entries of a kernel's loaded code: one starts work-groups, and the other resumes a suspended one.

use std::sync::OnceLock;

use keel_abi::variant::{self, EntryKind, Scratch, Variant};
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock};
use keel_sys::loader::Library;

use crate::source::CodeSource;

/// Each candidate lays out a work-group's state in its own way, so a group resumes through the entries that started it.
pub struct Entries {
    pub start: Library,
    pub scratch: Scratch,
    source: CodeSource,
    resume_variant: Mutex<Variant>,
    resume: OnceLock<Library>,
}

impl Entries {
    /// Also returns what the compiler says about the code.
    pub fn load(source: &CodeSource, variant: &Variant) -> Result<(Self, variant::Code)> {
        let (code, start) = source.generate(variant)?;
        let entries = Self {
            start,
            scratch: code.scratch,
            source: source.clone(),
            resume_variant: Mutex::new(Variant { entry: EntryKind::Resume, ..variant.clone() }),
            resume: OnceLock::new(),
        };
        Ok((entries, code))
    }

    /// Returns the function that resumes a suspended work-group. It is compiled when the first group needs it.
    pub fn resume(&self) -> Result<&Library> {
        if let Some(function) = self.resume.get() {
            return Ok(function);
        }
        // Otherwise every thread of the launch would start the same compiler job.
        let variant = lock(&self.resume_variant);
        if let Some(function) = self.resume.get() {
            return Ok(function);
        }
        keel_base::log::line(format_args!(
            "kernel {}: work-items wait for each other at different places",
            variant.kernel
        ));
        let (code, function) = self.source.generate(&variant)?;
        assert_eq!(code.scratch, self.scratch, "both entries lay out scratch memory alike");
        Ok(self.resume.get_or_init(|| function))
    }
}
