//! The vectoriser's remarks on a program, for people to read.

use std::fmt;

use keel_abi::program::{KernelInfo, Module};
use keel_abi::variant::{Estimate, Remark, Variant};

use crate::{Builder, Error, usual_variant};

/// The work-group size that the CPU device chooses for a long range.
const USUAL_GROUP: [u32; 3] = [256, 1, 1];

pub struct Explanation {
    pub kernel: String,
    pub group_size: [u32; 3],
    /// The first remark is about the whole kernel.
    pub remarks: Vec<Remark>,
    pub estimates: Vec<Estimate>,
}

impl Explanation {
    /// A variant without a work-group size is explained for the usual one.
    pub fn new(builder: &Builder, module: &Module, variant: Variant) -> Result<Self, Error> {
        let group_size = variant.local_size.unwrap_or(USUAL_GROUP);
        let kernel = variant.kernel.clone();
        let code = builder.generate(module, &Variant { local_size: Some(group_size), ..variant })?;
        Ok(Self { kernel, group_size, remarks: code.remarks, estimates: code.estimates })
    }
}

pub fn explain(builder: &Builder, module: &Module) -> Result<String, Error> {
    let explain =
        |kernel: &KernelInfo| Ok(Explanation::new(builder, module, usual_variant(kernel))?.to_string());
    module.kernels.iter().map(explain).collect()
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [x, y, z] = self.group_size;
        write!(f, "kernel {}, in groups of {x},{y},{z}: ", self.kernel)?;
        for (index, remark) in self.remarks.iter().enumerate() {
            let indent = if index > 0 { "  " } else { "" };
            writeln!(f, "{indent}{remark}")?;
        }
        if self.estimates.len() > 1 {
            writeln!(f, "  estimated cycles for each work-item, if every loop runs 16 times:")?;
            for Estimate { factor, cycles, bound } in &self.estimates {
                let cycles = if cycles.is_finite() { format!("{cycles:.2}") } else { "-".into() };
                writeln!(f, "  {cycles:>10}  {factor}; {bound}")?;
            }
        }
        Ok(())
    }
}
