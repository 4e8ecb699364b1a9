//! The names and the linkage of functions and variables.

use keel_ir::kernel::BODY_PREFIX;
use keel_llvm::{Linkage, Value};
use rustc_hash::FxHashSet;
use spirv::LinkageType;

use crate::error::{Result, ensure, invalid};
use crate::operands::{Id, Operands};
use crate::sections::Sections;
use crate::table::Table;

pub struct Symbols {
    kernel_names: FxHashSet<String>,
    /// The private symbols. LLVM renames the later of two symbols with the same name, so these are named
    /// after all others.
    private: Vec<PendingName>,
}

struct PendingName {
    symbol: Value,
    name: String,
}

/// Whether a name would mean something to LLVM or to Keel.
pub fn is_reserved(name: &str) -> bool {
    name.is_empty() || ["llvm.", "keel.", "spmd."].iter().any(|prefix| name.starts_with(prefix))
}

impl Symbols {
    pub fn new(sections: &Sections) -> Result<Self> {
        let mut kernel_names = FxHashSet::default();
        for &entry in &sections.entry_points {
            let (name, _) = Operands(entry.operands).text(2).map_err(|it| it.at(entry))?;
            let is_new = !is_reserved(&name) && kernel_names.insert(name.clone());
            ensure!(is_new, invalid!("the name '{name}' is reserved or taken").at(entry));
        }
        Ok(Self { kernel_names, private: Vec::new() })
    }

    /// Names a new symbol. Returns whether the module imports it.
    pub fn name(&mut self, table: &Table, id: Id, symbol: Value) -> Result<bool> {
        let linkage = table.annotations.linkage(id)?;
        let is_import = matches!(linkage, Some((_, LinkageType::Import)));
        match linkage {
            Some((name, kind)) if !is_reserved(&name) => {
                // A kernel's function is often exported under the kernel's own name.
                let name =
                    if self.kernel_names.contains(&name) { format!("{BODY_PREFIX}{name}") } else { name };
                if kind == LinkageType::LinkOnceODR {
                    symbol.set_linkage(Linkage::LLVMWeakODRLinkage);
                }
                symbol.set_name(&name);
            }
            linkage => {
                if !is_import {
                    symbol.set_linkage(Linkage::LLVMInternalLinkage);
                }
                let name = linkage.map(|it| it.0).or_else(|| table.annotations.name(id)).unwrap_or_default();
                self.private.push(PendingName {
                    symbol,
                    name: if is_reserved(&name) { format!("spirv.{name}") } else { name },
                });
            }
        }
        Ok(is_import)
    }

    /// Exports the private symbol that was named last, under the name by which the host knows it.
    pub fn publish(&mut self, symbol: Value, host_name: &str) {
        self.private.pop();
        symbol.set_name(&format!("host.{host_name}"));
        symbol.set_linkage(Linkage::LLVMWeakAnyLinkage);
    }

    pub fn name_the_private_ones(&mut self) {
        self.private.drain(..).for_each(|PendingName { symbol, name }| symbol.set_name(&name));
    }
}
