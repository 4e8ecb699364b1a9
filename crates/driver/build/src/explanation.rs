//! What the vectoriser makes of a program, for people to read.

use keel_abi::program::Module;
use keel_abi::variant::Variant;

use crate::{Builder, Error, usual_variant};

/// The device's own choice for a long range.
const USUAL_GROUP: [u32; 3] = [256, 1, 1];

/// For groups of the size that a kernel requires, or else of this one.
pub fn explain(builder: &Builder, module: &Module, group_size: Option<[u32; 3]>) -> Result<String, Error> {
    let mut text = String::new();
    for kernel in &module.kernels {
        let size @ [x, y, z] = kernel.required_group_size.or(group_size).unwrap_or(USUAL_GROUP);
        let code = builder.generate(module, &Variant { local_size: Some(size), ..usual_variant(kernel) })?;
        text += &format!("kernel {}, in groups of {x},{y},{z}: ", kernel.name);
        for (n, remark) in code.remarks.iter().enumerate() {
            text += &format!("{}{remark}\n", if n > 0 { "  " } else { "" });
        }
    }
    Ok(text)
}
