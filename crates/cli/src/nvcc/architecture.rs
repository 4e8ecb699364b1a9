//! The one architecture that device code is compiled for.

use keel_dialect::{ARCHITECTURE, architecture_named};

/// The virtual architectures that a command line names.
#[derive(Default)]
pub struct Architectures(Vec<u32>);

impl Architectures {
    /// Takes the value of `-arch`.
    pub fn add(&mut self, name: &str) -> Result<(), String> {
        self.0.push(architecture_named(name)?);
        Ok(())
    }

    /// Takes the value of `-gencode`, such as `arch=compute_80,code=[sm_80,sm_86]`.
    pub fn add_pair(&mut self, pair: &str) -> Result<(), String> {
        let name = pair.split(',').find_map(|part| part.trim_matches('"').strip_prefix("arch="));
        self.add(name.ok_or_else(|| format!("-gencode {pair} lacks its arch="))?.trim_matches('"'))
    }

    /// The highest that Keel's devices have, or else the lowest.
    pub fn chosen(&self) -> u32 {
        let named = self.0.iter().copied();
        named.clone().filter(|&it| it <= ARCHITECTURE).max().or(named.min()).unwrap_or(ARCHITECTURE)
    }
}
