//! Moves the program-scope variables into one block that the driver allocates, so that code owns no writable
//! data.

use std::collections::{HashMap, HashSet};

use keel_abi::program::{Globals, Variable};
use keel_llvm::{Module, Opcode, Value};

use crate::Graph;
use crate::initializer::InitialData;
use crate::local::is_local_variable;
use crate::ops::{Op, Resource};
use crate::variables::replace_variables;

const HOST_NAME: &str = "keel.host_name";

/// Gives a variable a second name, by which the host may read and write it.
pub fn export_to_host(variable: Value, name: &str) {
    variable.set_global_metadata(HOST_NAME, &[Value::node_text(name)]);
}

/// Replaces the writable variables of a closed module by offsets from [`Resource::Globals`].
///
/// A constant moves with them if it holds such a variable's address, or if such a variable holds its address.
pub fn extract_globals(module: &Module) -> Result<Globals, String> {
    let variables = moving_variables(module);
    let layout = module.layout();
    let mut globals = Globals { alignment: 1, ..Globals::default() };
    let mut offsets = HashMap::new();
    for &variable in &variables {
        let alignment = variable.alignment().max(layout.alignment(variable.value_type()));
        let offset = globals.size.next_multiple_of(alignment.into());
        let end = offset.checked_add(layout.size(variable.value_type())).filter(|&end| end < 1 << 62);
        globals.size = end.ok_or("the program-scope variables are larger than any memory")?;
        globals.alignment = globals.alignment.max(alignment);
        offsets.insert(variable, offset);
    }
    for &variable in &variables {
        let name = variable.name();
        let InitialData { bytes: initial, relocations } = InitialData::of(variable, layout, &offsets)
            .map_err(|part| {
                format!("the initial value of '{name}' is not known before the program runs: {part}")
            })?;
        let size = layout.size(variable.value_type());
        let host_name =
            variable.global_metadata(HOST_NAME).and_then(|mut names| names.pop()).map(Value::as_node_text);
        globals.variables.push(Variable {
            name,
            host_name,
            offset: offsets[&variable],
            size,
            initial,
            relocations,
        });
    }
    replace_variables(module, &variables, |builder, index| {
        let block = Op::Resource(Resource::Globals).emit(builder, &[]);
        let address = builder.offset(block, Value::i64(offsets[&variables[index]] as i64));
        builder.cast(Opcode::LLVMAddrSpaceCast, address, variables[index].ty())
    });
    for variable in variables {
        // The only remaining uses are in each other's initializers and in dead constants.
        variable.replace_uses_with(Value::poison(variable.ty()));
        variable.erase();
    }
    Ok(globals)
}

fn moving_variables(module: &Module) -> Vec<Value> {
    let mut pending = module.globals();
    pending.retain(|&variable| {
        !variable.is_read_only() && !is_local_variable(variable) && !variable.is_declaration()
    });
    if pending.is_empty() {
        return pending;
    }
    let graph = Graph::new(module);
    let mut moving = HashSet::new();
    while let Some(symbol) = pending.pop() {
        if symbol.is_global_variable() && !is_local_variable(symbol) && moving.insert(symbol) {
            pending.extend(graph.references(symbol).chain(graph.referrers(symbol)));
        }
    }
    module.globals().into_iter().filter(|variable| moving.contains(variable)).collect()
}
