//! An executable module on one device, with its own program-scope variables.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use keel_abi::program::{KernelInfo, Module, Variable};

use crate::device::{Device, Executable, Purpose};
use crate::error::{Cause, Error, Result};
use crate::memory::allocation::{Owner, Request};
use crate::memory::runtime::Runtime;

/// The alignment keeps its fields off the cache line of its reference count, which each launch changes twice.
#[repr(align(64))]
pub struct Program {
    pub module: Arc<Module>,
    pub device: Arc<dyn Device>,
    pub executable: Box<dyn Executable>,
    /// The outcome of the module's constructor, once it has run.
    pub(crate) constructed: OnceLock<Result<()>>,
    runtime: &'static Runtime,
    globals: Option<usize>,
}

impl Program {
    pub fn load(
        runtime: &'static Runtime,
        device: &Arc<dyn Device>,
        module: Arc<Module>,
    ) -> Result<Arc<Self>> {
        device.ready()?;
        let size = module.globals.size as usize;
        let alignment = module.globals.alignment as usize;
        let request = Request { size, alignment, purpose: Purpose::Globals, owner: Owner::default() };
        let globals = if size > 0 { Some(runtime.allocations.allocate(device, request)?) } else { None };
        let block = globals.unwrap_or(0);
        let executable = match device.load(module.clone(), block) {
            Ok(executable) => executable,
            Err(error) => {
                runtime.allocations.remove(block);
                return Err(error);
            }
        };
        let constructed = OnceLock::new();
        let program = Self { module, device: device.clone(), executable, constructed, runtime, globals };
        for variable in &program.module.globals.variables {
            let bytes = initial_bytes(variable, block, size).ok_or_else(|| {
                Error::new(Cause::Resources, format!("variable {} does not fit its block", variable.name))
            })?;
            // SAFETY: `initial_bytes` found the bytes to lie in the block, which no kernel has seen yet.
            unsafe { device.upload(block + variable.offset as usize, &bytes) }?;
        }
        Ok(Arc::new(program))
    }

    /// Returns the device addresses of the variable that has this name, either in the module or on the host.
    pub fn variable(&self, name: &str) -> Option<Range<usize>> {
        let variables = &self.module.globals.variables;
        let for_host = variables.iter().find(|it| it.host_name.as_deref() == Some(name));
        let variable = for_host.or_else(|| variables.iter().find(|it| it.name == name))?;
        let start = self.globals? + variable.offset as usize;
        Some(start..start + variable.size as usize)
    }
}

/// Returns the kernel with this index. The index one past the last kernel means the module's constructor.
pub fn kernel_of(module: &Module, index: usize) -> &KernelInfo {
    module.kernels.get(index).or(module.globals.constructor.as_ref()).expect("the module has this kernel")
}

/// Returns the variable's initialiser, with its pointers relocated.
fn initial_bytes(variable: &Variable, block: usize, block_size: usize) -> Option<Vec<u8>> {
    let room = block_size.checked_sub(variable.offset as usize)?;
    let mut bytes = variable.initial.clone();
    for &offset in &variable.relocations {
        let end = (offset as usize).checked_add(8).filter(|&end| end <= room)?;
        bytes.resize(bytes.len().max(end), 0);
        let word = bytes[..end].last_chunk_mut()?;
        *word = u64::from_le_bytes(*word).wrapping_add(block as u64).to_le_bytes();
    }
    (bytes.len() <= room).then_some(bytes)
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(address) = self.globals {
            self.runtime.allocations.remove(address);
        }
    }
}
