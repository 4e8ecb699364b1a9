//! The reading of a module, from top to bottom.

use keel_llvm::Module;
use keel_spirv_binary::Binary;

use crate::debug::Debugging;
use crate::declare::{Declarations, DeclaredFunction};
use crate::problem::{Fault, Result, damaged};
use crate::table::Table;
use crate::{Options, body, imports, kernels, sections};

pub fn read(binary: &Binary, module: &Module, options: &Options) -> Result {
    let (sections, annotations) = sections::sort(binary)?;
    let mut table = Table::new(module, options, annotations, binary.bound());
    let mut declared = Declarations::read(&mut table, &sections)?;
    let debugging = Debugging::new(&table, &sections);

    for DeclaredFunction { function, source } in &declared.functions {
        if imports::provide(&table, *function, source) || source.code.is_empty() {
            continue;
        }
        match body::translate(&mut table, &debugging, *function, source) {
            Err(problem) if problem.fault == Fault::Need => {
                keel_ir::mark_unsupported(*function, &problem.describe())
            }
            outcome => outcome?,
        }
    }
    kernels::add_all(&table, &debugging, &sections)?;
    declared.finish(&table)?;
    debugging.finish();

    // The reader tests types as it goes, and leaves the order of definitions and uses to LLVM.
    module.verify().map_err(|complaint| {
        let culprit = declared.functions.iter().find(|it| !it.function.is_valid_function());
        let place = culprit.map(|it| it.source.header).or(binary.instructions().next());
        let problem = damaged!("{}", complaint.lines().next().unwrap_or_default());
        match place {
            Some(instruction) => problem.at(instruction),
            None => problem,
        }
    })
}
