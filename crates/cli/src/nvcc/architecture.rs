//! The one architecture that device code is compiled for.

use crate::offload::ARCHITECTURE;

/// Those that `-arch` may name.
pub const KNOWN: [u32; 21] =
    [35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120];

/// The virtual architectures that a command line names.
#[derive(Default)]
pub struct Architectures(Vec<u32>);

impl Architectures {
    /// Takes the value of `-arch`.
    pub fn add(&mut self, name: &str) -> Result<(), String> {
        if matches!(name, "native" | "all" | "all-major") {
            self.0.push(ARCHITECTURE);
            return Ok(());
        }
        let digits = ["sm_", "compute_", "lto_"].iter().find_map(|prefix| name.strip_prefix(prefix));
        let number = digits
            .and_then(|it| it.trim_end_matches(['a', 'f']).parse().ok())
            .filter(|it| (20..1000).contains(it));
        self.0
            .push(number.ok_or_else(|| format!("'{name}' is not an architecture, such as sm_80 or native"))?);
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
