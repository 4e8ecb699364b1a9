//! Finds the private variables that remain in memory, and decides which of them can be interleaved by lane.
//!
//! An interleaved array stores the same granule of all lanes side by side, so that an access at a uniform
//! index is one vector access. That changes the array's layout, so its address must not escape.

use keel_llvm::{DataLayout, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Graph;
use crate::instruction::{accessed_address, accessed_type, is_plain_access};

#[derive(Clone, Copy, Debug)]
pub struct PrivateArray {
    pub variable: Value,
    /// The bytes for one work-item. This is a multiple of the alignment and of the granule.
    pub size: u64,
    pub alignment: u32,
    /// If the array is interleaved, the number of one lane's bytes that stay contiguous.
    pub granule: Option<u32>,
}

#[derive(Default)]
pub struct PrivateArrays {
    pub all: Vec<PrivateArray>,
    /// An index into `all`, for each variable and for each access to an interleaved one.
    index: FxHashMap<Value, usize>,
}

impl PrivateArrays {
    pub fn new(graph: &Graph, layout: DataLayout, interleave: bool) -> Result<Self, String> {
        let mut arrays = Self::default();
        for &variable in graph.instructions.iter().flatten().filter(|it| it.is(Opcode::LLVMAlloca)) {
            let count = variable.operand(0).as_u64().ok_or("a private array's size is not a constant")?;
            let bytes = layout.size(variable.allocated_type()).saturating_mul(count).max(1);
            let accesses =
                if interleave { plain_accesses(variable, layout).unwrap_or_default() } else { Vec::new() };
            // Interleaved offsets are computed in 32 bits.
            let granule = if bytes < 1 << 24 {
                accesses.iter().map(|&it| accessed_type(it).bits() / 8).max()
            } else {
                None
            };
            let alignment = variable.alignment().max(granule.unwrap_or(1));
            let position = arrays.all.len();
            if granule.is_some() {
                arrays.index.extend(accesses.into_iter().map(|access| (access, position)));
            }
            arrays.index.insert(variable, position);
            let size = bytes.checked_next_multiple_of(alignment.into()).filter(|&size| size < 1 << 40);
            let size = size.ok_or("a private array is larger than 1 TiB")?;
            arrays.all.push(PrivateArray { variable, size, alignment, granule });
        }
        Ok(arrays)
    }

    pub fn array(&self, variable: Value) -> PrivateArray {
        self.all[self.index[&variable]]
    }

    /// The interleaved array that a load or a store accesses, if any.
    pub fn interleaved(&self, access: Value) -> Option<PrivateArray> {
        self.index.get(&access).map(|&n| self.all[n])
    }
}

/// Every access to a variable, if they are all plain, scalar and aligned, and its address does not escape.
fn plain_accesses(variable: Value, layout: DataLayout) -> Option<Vec<Value>> {
    use Opcode::*;
    let mut derived = FxHashSet::from_iter([variable]);
    let mut unvisited = vec![variable];
    let mut accesses = Vec::new();
    let mut merges = Vec::new();
    while let Some(pointer) = unvisited.pop() {
        for user in pointer.users() {
            match user.opcode()? {
                opcode @ (LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMFreeze | LLVMPHI | LLVMSelect) => {
                    if derived.insert(user) {
                        unvisited.push(user);
                        if matches!(opcode, LLVMPHI | LLVMSelect) {
                            merges.push(user);
                        }
                    }
                }
                LLVMICmp => {}
                LLVMLoad | LLVMStore if is_plain_access(user) && accessed_address(user) == Some(pointer) => {
                    let ty = accessed_type(user);
                    let escapes = user.is(LLVMStore) && user.operand(0) == pointer;
                    let is_whole = ty.is_scalar() && [8, 16, 32, 64].contains(&ty.bits());
                    if escapes || !is_whole || u64::from(user.alignment()) < layout.size(ty) {
                        return None;
                    }
                    accesses.push(user);
                }
                _ => return None,
            }
        }
    }
    let is_own = |value: Value| !value.ty().is_pointer() || value.is_undefined() || derived.contains(&value);
    merges.iter().all(|merge| merge.operands().all(is_own)).then_some(accesses)
}
