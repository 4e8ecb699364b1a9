//! Version 1 of the program binary. Released: these types never change. [`keel_abi::program`] explains the fields.

use serde::{Deserialize, Serialize};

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
    pub name: String,
    pub arguments: Vec<Argument>,
    pub argument_bytes: u32,
    pub local_bytes: u64,
    pub local_alignment: u32,
    pub private_bytes: u64,
    pub required_group_size: Option<[u32; 3]>,
    pub required_sub_group_size: Option<u32>,
    pub required_sub_group_count: Option<u32>,
    pub sub_group_size: u32,
    pub uniform_groups: bool,
    pub observes_groups: bool,
    pub prints: bool,
    pub can_fault: bool,
    pub is_recursive: bool,
    pub attributes: String,
}

#[derive(Serialize, Deserialize)]
pub enum ModuleKind {
    Object,
    Library,
    Executable,
}

#[derive(Serialize, Deserialize)]
pub struct Withdrawn {
    pub name: String,
    pub cause: String,
}

#[derive(Serialize, Deserialize)]
pub struct Argument {
    pub kind: ArgumentKind,
    pub offset: u32,
    pub size: u32,
    pub is_written: bool,
    pub name: String,
    pub type_name: String,
    pub is_const: bool,
    pub is_restrict: bool,
    pub is_volatile: bool,
}

#[derive(Serialize, Deserialize)]
pub enum ArgumentKind {
    Value,
    Global,
    Constant,
    Local { alignment: u32 },
    Image { kind: ImageKind, access: Access },
    Sampler,
}

#[derive(Serialize, Deserialize)]
pub enum ImageKind {
    D1,
    D1Buffer,
    D1Array,
    D2,
    D2Array,
    D3,
    D2Depth,
    D2ArrayDepth,
}

#[derive(Serialize, Deserialize)]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}

#[derive(Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub host_name: Option<String>,
    pub offset: u64,
    pub size: u64,
    #[serde(with = "serde_bytes")]
    pub initial: Vec<u8>,
    pub relocations: Vec<u64>,
}
