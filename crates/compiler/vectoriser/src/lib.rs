//! Keel's vectoriser: it turns the code of one work-item into loops over vectors of work-items.
//!
//! [`bind`] comes before scalar optimisation, so that the optimiser knows the variant. [`vectorise`] comes
//! after it: `prepare` brings the kernel into the form that `analysis` expects, and `emit` writes a new
//! function from what that finds. `docs/vectoriser.md` follows one kernel through.

#![forbid(unsafe_code)]

mod analysis;
mod emit;
mod input;
mod instruction;
mod kernel;
mod machine;
mod plan;
mod prepare;
mod remark;
mod vector_factor;
mod waiting;

use keel_abi::variant::{ENTRY_PREFIX, Remark, Scratch};
use keel_llvm::Module;

use analysis::regions::SuspensionPoints;
use analysis::structure::Structure;
pub use kernel::Kernel;
pub use machine::Machine;
use plan::Plan;
use plan::choice::{Choice, cheapest};
pub use prepare::bind::bind;
pub use prepare::{make_reducible, reconverge_after_polling};

pub struct Vectorised {
    /// It has the entry function, and no operation of Keel's is left in it.
    pub module: Module,
    pub scratch: Scratch,
    /// Whether a work-item may poll memory that another work-group writes.
    pub waits_for_groups: bool,
    /// The work-items in a step.
    pub lanes: u32,
    pub remarks: Vec<Remark>,
}

/// A copy of the module that has been prepared for scalar code or for SIMD code.
struct Prepared {
    structure: Structure,
    module: Module,
    is_scalar: bool,
}

/// Every function that is not recursive must have been inlined.
pub fn vectorise(module: Module, kernel: &Kernel, machine: Machine) -> Result<Vectorised, String> {
    prepare::recursion::flatten_if_polling(&module, kernel)?;
    prepare::detach_from_launch(&module, kernel);
    // A work-item on its own keeps its vector types, so the two ways need a copy each.
    let wide_vfs = vector_factor::candidates(kernel.geometry, kernel.width, false, machine);
    let wide = (kernel.width != Some(1) && !wide_vfs.is_empty()).then(|| module.clone());
    let may_be_scalar = kernel.width.map_or(kernel.geometry.sub_group.is_none(), |width| width == 1);
    let scalar = may_be_scalar.then_some(module);

    let mut forms = Vec::new();
    for (module, is_scalar) in [(scalar, true), (wide, false)] {
        if let Some(module) = module {
            let structure = prepare::structure(&module, kernel, is_scalar)?;
            forms.push(Prepared { module, structure, is_scalar });
        }
    }
    let choices = forms.iter().enumerate().map(|(n, Prepared { structure, is_scalar, .. })| {
        let vfs = vector_factor::candidates(kernel.geometry, kernel.width, *is_scalar, machine);
        let choice = Choice::new(structure, &vfs, may_be_scalar && !is_scalar, kernel.geometry, machine);
        let cycles = choice.cycles;
        ((n, choice), cycles)
    });
    let ((chosen, choice), _) = cheapest(choices);
    let Prepared { module, is_scalar, .. } = &forms[chosen];
    let general = if choice.main.exits.is_empty() {
        None
    } else {
        Some(Structure::new(kernel.function(module), module.layout(), SuspensionPoints::All, *is_scalar)?)
    };
    let general = general.as_ref().map(|structure| Plan::new(structure, choice.main.vf));
    let emit::EmittedEntry { function: entry, scratch, scalarised } =
        emit::emit_entry(module, kernel, &choice, general.as_ref(), machine);
    let waits_for_groups =
        kernel.function(module).instructions().into_iter().any(waiting::polls_global_memory);

    let rejected = forms.get(chosen + 1).map(|wide| Plan::new(&wide.structure, wide_vfs[0]));
    let remarks = remark::explain(&choice, rejected.as_ref(), &scalarised);
    let lanes = choice.main.vf.lanes();
    kernel.function(module).erase();
    // Recursive functions keep theirs.
    keel_ir::warp_sync::remove_markers(module);
    entry.set_name(&format!("{ENTRY_PREFIX}{}", kernel.name));
    Ok(Vectorised { module: forms.swap_remove(chosen).module, scratch, waits_for_groups, lanes, remarks })
}
