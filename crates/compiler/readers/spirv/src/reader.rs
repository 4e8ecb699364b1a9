//! The reading of a module, from top to bottom.

use keel_llvm::Module;
use keel_spirv_binary::Binary;

use crate::debug::DebugInfo;
use crate::declare::{Declarations, DeclaredFunction};
use crate::error::{ErrorKind, Result, invalid};
use crate::table::Table;
use crate::{Options, body, esimd, imports, kernels, sections};

pub fn read(binary: &Binary, module: &Module, options: &Options) -> Result {
    let (sections, annotations) = sections::sort(binary)?;
    let mut table = Table::new(module, options, annotations, binary.bound());
    let mut declared = Declarations::read(&mut table, &sections)?;
    let debug_info = DebugInfo::new(&table, &sections);

    for DeclaredFunction { function, source } in &declared.functions {
        if imports::provide(&table, *function, source) || source.code.is_empty() {
            continue;
        }
        match body::translate(&mut table, &debug_info, *function, source) {
            Err(error) if error.kind == ErrorKind::Unsupported => {
                keel_ir::mark_unsupported(*function, &error.describe())
            }
            outcome => outcome?,
        }
    }
    kernels::add_all(&table, &debug_info, &sections)?;
    declared.finish(&table)?;
    esimd::lower(&table, &declared.functions)?;
    debug_info.finish();

    // The reader tests types as it goes, and leaves the order of definitions and uses to LLVM.
    module.verify().map_err(|message| {
        let invalid_function = declared.functions.iter().find(|it| !it.function.is_valid_function());
        let place = invalid_function.map(|it| it.source.header).or(binary.instructions().next());
        let error = invalid!("{}", message.lines().next().unwrap_or_default());
        match place {
            Some(instruction) => error.at(instruction),
            None => error,
        }
    })
}
