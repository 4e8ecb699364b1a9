//! Version 2 of the program binary, which adds to the description of a kernel.

use serde::{Deserialize, Serialize};

use super::v1::{self, ModuleKind, Variable, Withdrawn};

#[derive(Serialize, Deserialize)]
pub struct Module {
    pub kind: ModuleKind,
    #[serde(with = "serde_bytes")]
    pub bitcode: Vec<u8>,
    pub kernels: Vec<KernelInfo>,
    pub withdrawn: Vec<Withdrawn>,
    pub globals: Globals,
}

#[derive(Serialize, Deserialize)]
pub struct Globals {
    pub size: u64,
    pub alignment: u32,
    pub variables: Vec<Variable>,
    pub constructor: Option<KernelInfo>,
}

#[derive(Serialize, Deserialize)]
pub struct KernelInfo {
    pub base: v1::KernelInfo,
    pub max_group_items: Option<u32>,
    pub uses_heap: bool,
    pub features: Vec<Feature>,
    pub architecture: Option<u32>,
    pub launches_kernels: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Feature {
    Half,
    Double,
    Images,
}

impl From<v1::Module> for Module {
    fn from(module: v1::Module) -> Self {
        let v1::Module { kind, bitcode, kernels, withdrawn, globals } = module;
        let v1::Globals { size, alignment, variables, constructor } = globals;
        let globals = Globals { size, alignment, variables, constructor: constructor.map(KernelInfo::from) };
        Self {
            kind,
            bitcode,
            kernels: kernels.into_iter().map(KernelInfo::from).collect(),
            withdrawn,
            globals,
        }
    }
}

/// Version 1 dropped launch bounds, kept a module's heap among its variables, and did not list features.
impl From<v1::KernelInfo> for KernelInfo {
    fn from(base: v1::KernelInfo) -> Self {
        Self {
            base,
            max_group_items: None,
            uses_heap: false,
            features: Vec::new(),
            architecture: None,
            launches_kernels: false,
        }
    }
}
