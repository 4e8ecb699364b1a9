//! A program's SPIR-V, with the values that have been given to its constants.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use keel_build::Form;
use keel_core::locks::{Mutex, lock};
use keel_spirv_binary::Binary;

pub struct SpirV {
    pub bytes: Vec<u8>,
    constant_sizes: OnceLock<HashMap<u32, usize>>,
    /// The constants are sorted by ID, so that the order of the calls does not affect the cache key.
    constants: Mutex<BTreeMap<u32, u64>>,
}

impl SpirV {
    pub fn new(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec(), constant_sizes: OnceLock::new(), constants: Mutex::default() }
    }

    pub fn specialise(&self, id: u32, bits: u64) {
        lock(&self.constants).insert(id, bits);
    }

    /// Returns the source's form, with the specialisation constants as they are now.
    pub fn form(&self) -> Form {
        Form::SpirV { specialisations: lock(&self.constants).clone().into_iter().collect() }
    }

    pub fn constant_size(&self, id: u32) -> Option<usize> {
        let find = || Binary::parse(&self.bytes).map(|it| it.specialisation_sizes()).unwrap_or_default();
        self.constant_sizes.get_or_init(find).get(&id).copied()
    }
}
