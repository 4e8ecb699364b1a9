//! Keel's vectoriser turns the code of one work-item into loops over SIMD groups: sets of work-items that run
//! together, one in each vector lane.
//!
//! [`bind`] runs before scalar optimisation, so that the optimiser knows the variant. [`vectorise`] runs
//! after it, in four stages: `prepare` canonicalises the kernel, `analysis` finds facts about it, `plan`
//! chooses the vectorisation factor and the form of each access, and `emit` writes a new function.
//! `docs/vectoriser.md` follows one kernel through them.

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
    /// The module with the entry function. All of Keel's own operations have been lowered.
    pub module: Module,
    pub scratch: Scratch,
    /// Whether a work-item may poll memory that another work-group writes.
    pub waits_for_groups: bool,
    /// The number of work-items in a SIMD group.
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
    // Scalar code keeps the kernel's own vector types, while SIMD code splits them. So each needs its own
    // copy of the module.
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
    // Recursive functions still contain markers.
    keel_ir::warp_sync::remove_markers(module);
    entry.set_name(&format!("{ENTRY_PREFIX}{}", kernel.name));
    Ok(Vectorised { module: forms.swap_remove(chosen).module, scratch, waits_for_groups, lanes, remarks })
}
