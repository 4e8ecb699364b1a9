//! The driver's requests to the compiler, and the replies.

use serde::{Deserialize, Serialize};

use crate::files::Lookup;
use crate::fusion::{Footprint, Fusion};
use crate::program::Module;
use crate::ptx::{GpuVariant, Ptx};
use crate::variant::{Code, Variant};

/// One job. With the files that its [`Reply`] lists, it determines the result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request<'a> {
    /// Builds source into an executable module.
    Build(#[serde(borrow)] Source<'a>),
    /// Compiles source into an object module.
    Compile(#[serde(borrow)] Source<'a>),
    /// Compiles CUDA or HIP for NVRTC or hiprtc, to a [`Product::DeviceCode`].
    DeviceSource(#[serde(borrow)] DeviceSource<'a>),
    /// Generates PTX with CUDA's own conventions from an object module, as a [`Product::Listing`].
    PlainPtx {
        #[serde(with = "serde_bytes")]
        bitcode: &'a [u8],
    },
    /// Links objects and libraries into an executable module, or with `-create-library` into a library.
    Link { inputs: Vec<&'a serde_bytes::Bytes>, options: &'a [u8] },
    /// Generates machine code for one kernel of an executable module.
    Generate {
        #[serde(with = "serde_bytes")]
        bitcode: &'a [u8],
        variant: Variant,
        listing: Option<Listing>,
    },
    /// Generates one PTX module for kernels of an executable module, as a [`Product::Ptx`].
    Ptx {
        #[serde(with = "serde_bytes")]
        bitcode: &'a [u8],
        architecture: u32,
        variants: Vec<GpuVariant>,
    },
    /// Lists the external symbols of a module that has yet to be linked. Each line is `+` and the name of one that it
    /// defines, or `-` and the name of one that it needs.
    Symbols {
        #[serde(with = "serde_bytes")]
        bitcode: &'a [u8],
    },
    /// Computes the memory footprint of one kernel of an executable module.
    Footprint {
        #[serde(with = "serde_bytes")]
        bitcode: &'a [u8],
        kernel: &'a str,
    },
    /// Fuses kernels of executable modules into a module with one kernel.
    Fuse { modules: Vec<&'a serde_bytes::Bytes>, fusion: Fusion },
}

/// A translation unit. Nothing in it need be UTF-8.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source<'a> {
    #[serde(with = "serde_bytes")]
    pub text: &'a [u8],
    pub form: Form,
    /// OpenCL's build options, as one string.
    pub options: &'a [u8],
    /// These headers are searched before any folder. The first one with a matching name is used.
    pub headers: Vec<Header<'a>>,
    /// The file that the text came from, which messages name and whose folder is searched for headers.
    pub path: Option<&'a [u8]>,
    /// Whether the host may ask for pointers to the functions that it exports: see [`Module::function_pointer`].
    pub offers_functions: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Form {
    /// OpenCL C or C++ for OpenCL.
    #[default]
    Text,
    /// SPIR-V, with the values of its specialisation constants by their IDs.
    SpirV {
        specialisations: Vec<(u32, u64)>,
    },
    /// Clang's unoptimised bitcode of HIP's device code.
    Hip,
    Ptx,
}

/// A translation unit of CUDA or HIP that has only device code.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeviceSource<'a> {
    #[serde(with = "serde_bytes")]
    pub text: &'a [u8],
    pub name: &'a [u8],
    pub is_cuda: bool,
    pub options: Vec<&'a [u8]>,
    pub headers: Vec<Header<'a>>,
    /// The toolkit's folder of headers.
    pub own_headers: &'a [u8],
    /// Each names a kernel or a variable, and instantiates it.
    pub expressions: Vec<&'a [u8]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeviceCode {
    pub object: Module,
    /// Relocatable code has none.
    pub executable: Option<Module>,
    /// The symbol of each expression.
    pub symbols: Vec<String>,
}

/// A header that the application holds in memory.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Header<'a> {
    /// The name as `#include` spells it.
    pub name: &'a [u8],
    #[serde(with = "serde_bytes")]
    pub text: &'a [u8],
}

/// A form of a variant for people to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listing {
    /// The IR after a pass. One that only changes the vectoriser's plan shows in what the vectoriser writes.
    Ir(crate::passes::Pass),
    Assembly,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub outcome: Result<Product, Failure>,
    /// Warnings, or the cause of the failure.
    pub log: String,
    /// Every path that the job looked at, those where it found nothing too.
    pub lookups: Vec<Lookup>,
    /// The source expanded `__TIME__` or its like, so that the result holds for this moment alone.
    pub reads_clock: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Product {
    Module(Module),
    DeviceCode(Box<DeviceCode>),
    Code(Code),
    Ptx(Ptx),
    Listing(String),
    /// The footprint, or the reason why there is none, worded to follow the kernel's name.
    Footprint(Result<Footprint, String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    InvalidOptions,
    /// The module uses a function or a variable that it does not define, so linking it with others may succeed.
    Unresolved,
    /// The input has errors, or the compiler crashed or passed a limit.
    Failed,
}
