//! The vectoriser's remarks on a program, for people to read.

use std::fmt;

use keel_abi::program::{KernelInfo, Module};
use keel_abi::variant::{Remark, Variant};

use crate::{Builder, Error, usual_variant};

/// The work-group size that the CPU device chooses for a long range.
const USUAL_GROUP: [u32; 3] = [256, 1, 1];

pub struct Explanation {
    pub kernel: String,
    pub group_size: [u32; 3],
    /// The first remark is about the whole kernel.
    pub remarks: Vec<Remark>,
}

/// Explains each kernel for the work-group size that it requires, or else for `size`.
pub fn explanations(
    builder: &Builder,
    module: &Module,
    size: Option<[u32; 3]>,
) -> Result<Vec<Explanation>, Error> {
    let explain = |kernel: &KernelInfo| {
        let group_size = kernel.required_group_size.or(size).unwrap_or(USUAL_GROUP);
        let code =
            builder.generate(module, &Variant { local_size: Some(group_size), ..usual_variant(kernel) })?;
        Ok(Explanation { kernel: kernel.name.clone(), group_size, remarks: code.remarks })
    };
    module.kernels.iter().map(explain).collect()
}

pub fn explain(builder: &Builder, module: &Module, size: Option<[u32; 3]>) -> Result<String, Error> {
    Ok(explanations(builder, module, size)?.iter().map(Explanation::to_string).collect())
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [x, y, z] = self.group_size;
        write!(f, "kernel {}, in groups of {x},{y},{z}: ", self.kernel)?;
        for (index, remark) in self.remarks.iter().enumerate() {
            let indent = if index > 0 { "  " } else { "" };
            writeln!(f, "{indent}{remark}")?;
        }
        Ok(())
    }
}
