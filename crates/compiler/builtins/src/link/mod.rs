//! The second stage: bodies for the library operations.

mod half;
mod sines;

use keel_llvm::{AttributePlace, Linkage, Module};

use crate::library::{self, Part};

pub use sines::pair_sines;

/// What the library may assume of the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    /// The processor has fused multiply-add, and the conversions between half and single precision that came
    /// with it.
    pub fma: bool,
    /// A dozen multiply-adds are quicker than a square root and a division.
    pub has_slow_divider: bool,
    /// The processor is an NVIDIA GPU. The target must then define [`IMAGE_TABLE`].
    pub is_gpu: bool,
}

/// `ptr ()`: the first of a launch's image descriptors.
pub const IMAGE_TABLE: &str = "keel.image_table";

/// Defines the library operations that the module calls, as internal scalar functions. All but the maths
/// functions are `alwaysinline`, since most of their code folds away.
///
/// It also rewrites whatever in half precision would otherwise need a compiler's run-time library.
pub fn link(module: &Module, features: Features) -> Result<(), String> {
    let maths = if features.fma { &library::WITH_FMA } else { &library::WITHOUT_FMA };
    let mut parts: Vec<&Part> = Vec::new();
    if features.is_gpu {
        parts.extend(&library::FOR_GPU);
    }
    if features.has_slow_divider {
        parts.push(&library::FOR_SLOW_DIVIDER);
    }
    parts.extend(maths);
    parts.push(&library::IMAGE);
    for part in parts {
        link_part(module, part)?;
    }
    if features.is_gpu {
        return Ok(());
    }
    half::legalise(module, features.fma);
    link_part(module, &library::HALF)
}

fn link_part(module: &Module, part: &Part) -> Result<(), String> {
    let called =
        module.functions().into_iter().filter(|function| function.is_declaration() && function.is_used());
    let wanted: Vec<_> = called
        .map(|function| (function.name(), function.value_type()))
        .filter(|(name, _)| name.starts_with("keel.") && part.defines(name))
        .collect();
    if wanted.is_empty() {
        return Ok(());
    }
    let bodies = Module::from_bitcode_lazily(part.bitcode)?;
    for (name, ty) in &wanted {
        if bodies.function(name).is_none_or(|body| body.value_type() != *ty) {
            return Err(format!("the library operation {name} does not have the type {ty}"));
        }
    }
    bodies.set_triple(&module.triple());
    bodies.set_layout_text(&module.layout_text());
    module.link(bodies)?;
    for function in module.functions() {
        if function.linkage() == Linkage::LLVMLinkOnceODRLinkage && part.defines(&function.name()) {
            function.set_linkage(Linkage::LLVMInternalLinkage);
            if function.name().starts_with("keel.math.") {
                function.remove_attribute(AttributePlace::Function, "alwaysinline");
            }
        }
    }
    Ok(())
}
