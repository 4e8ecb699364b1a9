//! The compiler's half of `keel check`: see [`keel_abi::check`].
//!
//! Checks are inserted into the code of one work-item, before any pass that may assume the code to be
//! correct. They are then vectorised with it.

#![forbid(unsafe_code)]

mod accesses;
mod barriers;
mod hooks;
mod integers;
mod origins;
mod roots;
mod sites;

use keel_abi::check::{CheckMetadata, Checks};
use keel_llvm::{Module, Value};

use accesses::Selection;
pub use hooks::define_hooks;
use sites::SiteTable;

/// The library must not have been linked yet, since its own accesses need no check.
pub fn instrument(module: &Module, kernel: Value, checks: Checks) -> Result<CheckMetadata, String> {
    let mut site_table = SiteTable::default();
    let mut guard = |selection| {
        for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
            accesses::guard(module, function, selection, &mut site_table);
        }
    };
    keel_ir::inline_all_but_recursion(module, kernel);
    module.run_passes("always-inline,globaldce,function(unreachableblockelim,mem2reg)", None)?;
    // Each lane of an explicit gather or scatter becomes an access of its own.
    module.run_passes("function(scalarize-masked-mem-intrin)", None)?;
    guard(Selection::ProvedOutOfBounds);
    // These passes take pointers out of the structs that held them, so that they can be followed.
    module.run_passes("function(sccp,unreachableblockelim,sroa)", None)?;
    guard(Selection::Unproved(checks));
    if checks == Checks::All {
        barriers::watch(kernel, &mut site_table);
    }
    Ok(site_table.metadata)
}
