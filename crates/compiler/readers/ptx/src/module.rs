//! A whole module of PTX.

use std::collections::HashMap;

use keel_llvm::{DebugInfoBuilder, Module};

use crate::context::Lines;
use crate::lowering::Environment;
use crate::syntax::{self, Function, StatementKind, Unit};
use crate::{Error, functions, pointers, printing, variables};

/// `name` is the file's, for messages. Unless the module `is_relocatable`, the host can find all of its variables.
pub fn read(text: &[u8], name: &str, is_relocatable: bool) -> Result<Module, String> {
    let text = String::from_utf8_lossy(text);
    let unit = syntax::parse_unit(text.trim_start_matches('\u{FEFF}').trim_end_matches('\0'));
    let module = unit
        .and_then(|unit| lower(&unit, name, is_relocatable))
        .map_err(|Error { line, message }| format!("{name}:{line}: error: {message}"))?;
    module.verify().map_err(|fault| format!("{name}: error: Keel made invalid code of this PTX: {fault}"))?;
    module.run_passes("function(simplifycfg,sroa)", None)?;
    pointers::inline_calls(&module)?;
    // A pointer may pass through memory, so the two steps alternate.
    for _ in 0..2 {
        module.run_passes("function(simplifycfg,sroa)", None)?;
        pointers::recover(&module);
        module.run_passes("function(adce)", None)?;
    }
    pointers::lower_remaining(&module);
    printing::lower_calls(&module);
    Ok(module)
}

fn lower(unit: &Unit, name: &str, is_relocatable: bool) -> Result<Module, Error> {
    let module = keel_ir::new_module();
    let mut symbols = HashMap::new();
    // A definition may follow its declaration.
    let (defined, declared): (Vec<_>, Vec<_>) = unit.functions.iter().partition(|it| it.body.is_some());
    for &function in defined.iter().chain(&declared) {
        if !symbols.contains_key(&function.name) {
            symbols.insert(
                function.name.clone(),
                functions::declare(&module, function, unit.architecture, is_relocatable),
            );
        } else if function.body.is_some() {
            return Err(Error {
                line: function.line,
                message: format!("'{}' is defined twice", function.name),
            });
        }
    }
    for (alias, function) in &unit.aliases {
        if let Some(&target) = symbols.get(function) {
            symbols.insert(alias.clone(), target);
        }
    }
    for variable in &unit.variables {
        let at_line = |message| Error { line: variable.line, message };
        let global = variables::declare(&module, variable, is_relocatable).map_err(at_line)?;
        if symbols.insert(variable.name.clone(), global).is_some() {
            return Err(at_line(format!("'{}' is defined twice", variable.name)));
        }
    }
    for variable in &unit.variables {
        variables::initialise(&module, symbols[&variable.name], variable, &symbols)
            .map_err(|message| Error { line: variable.line, message })?;
    }

    let lines =
        Lines { builder: DebugInfoBuilder::new(&module, name, false), own_file: name, files: &unit.files };
    let has_split_barriers = unit.functions.iter().any(arrives_at_barrier);
    let environment = Environment { module: &module, has_split_barriers, function: None };
    for function in defined {
        functions::define(environment, function, &symbols, &lines)?;
    }
    lines.builder.finish();
    Ok(module)
}

fn arrives_at_barrier(function: &Function) -> bool {
    function.body.iter().flatten().any(|statement| match &statement.kind {
        StatementKind::Instruction(it) => it.opcode().starts_with("bar") && it.has("arrive"),
        _ => false,
    })
}
