//! Keel's vectoriser: it turns the code of one work-item into loops over vectors of work-items.
//!
//! [`bind`] comes before scalar optimisation, so that the optimiser knows the variant. [`vectorise`] comes
//! after it: `prepare` brings the kernel into the form that `analysis` expects, and `emit` writes a new
//! function from what that finds. `docs/vectoriser.md` follows one kernel through.

mod analysis;
mod emit;
mod input;
mod instruction;
mod kernel;
mod machine;
mod prepare;
mod remark;
mod step;

use keel_abi::variant::{ENTRY_PREFIX, Remark, Scratch};
use keel_llvm::Module;

use analysis::cost;
use analysis::plan::Plan;
pub use kernel::Kernel;
pub use machine::Machine;
pub use prepare::bind::bind;

pub struct Vectorised {
    /// It has the entry function, and no operation of Keel's is left in it.
    pub module: Module,
    pub scratch: Scratch,
    /// The work-items in a step.
    pub lanes: u32,
    pub remarks: Vec<Remark>,
}

/// Every function that is not recursive must have been inlined.
pub fn vectorise(module: Module, kernel: &Kernel, machine: Machine) -> Result<Vectorised, String> {
    prepare::detach_from_launch(&module, kernel);
    // A work-item on its own keeps its vector types, so the two ways need a copy each.
    let wide = (kernel.width != Some(1)).then(|| module.clone());
    let may_be_scalar = kernel.width.map_or(kernel.geometry.sub_group.is_none(), |width| width == 1);
    let scalar = may_be_scalar.then_some(module);

    let mut forms = Vec::new();
    for (module, is_scalar) in [(scalar, true), (wide, false)] {
        if let Some(module) = module {
            forms.push((prepare::structure(&module, kernel, is_scalar)?, module, is_scalar));
        }
    }
    let plans = forms.iter().enumerate().flat_map(|(n, (structure, _, is_scalar))| {
        step::candidates(kernel.geometry, kernel.width, *is_scalar, machine)
            .into_iter()
            .map(move |it| (n, Plan::new(structure, it)))
    });
    let (chosen, plan) = cost::cheapest(plans, kernel.geometry, machine);

    let module = &forms[chosen].1;
    let (entry, scratch, per_lane) = emit::emit_entry(module, kernel, &plan, machine);
    let narrowest = || step::candidates(kernel.geometry, kernel.width, false, machine)[0];
    let rejected = forms.get(chosen + 1).map(|(wide, ..)| Plan::new(wide, narrowest()));
    let (remarks, lanes) = (remark::explain(&plan, rejected.as_ref(), &per_lane), plan.step.lanes());
    kernel.function(module).erase();
    entry.set_name(&format!("{ENTRY_PREFIX}{}", kernel.name));
    Ok(Vectorised { module: forms.swap_remove(chosen).1, scratch, lanes, remarks })
}
