//! Finds the private variables that remain in memory, and decides which of them can be interleaved by lane.
//!
//! An interleaved array stores the same granule of all lanes side by side, so that an access at a uniform
//! index is one vector access. That changes the array's layout, so its address must not escape. It may be
//! passed to a function with vector forms, if every caller passes such an array for the same parameter.

use keel_llvm::{DataLayout, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::instruction::{Call, accessed_address, accessed_type, is_plain_access};

#[derive(Clone, Copy, Debug)]
pub struct PrivateArray {
    pub variable: Value,
    /// The bytes for one work-item. This is a multiple of the alignment and of the granule.
    pub size: u64,
    pub alignment: u32,
    /// If the array is interleaved, the number of one lane's bytes that stay contiguous.
    pub granule: Option<u32>,
}

/// The interleaved array that a pointer points into.
#[derive(Clone, Copy, Debug)]
pub struct Interleaved {
    /// The variable, or the parameter through which the function has been given the array.
    pub root: Value,
    pub granule: u32,
}

/// The private arrays of a kernel and of its functions with vector forms.
#[derive(Default)]
pub struct PrivateArrays {
    arrays: FxHashMap<Value, PrivateArray>,
    pointers: FxHashMap<Value, Interleaved>,
}

impl PrivateArrays {
    /// `functions` begins with the kernel.
    pub fn new(functions: &[Value], layout: DataLayout, interleave: bool) -> Result<Self, String> {
        let variables: Vec<_> = functions.iter().flat_map(|&it| variables_of(it)).collect();
        let bytes = |variable: Value| {
            let count = variable.operand(0).as_u64().ok_or("a private array's size is not a constant")?;
            Ok::<_, String>(layout.size(variable.allocated_type()).saturating_mul(count).max(1))
        };
        let mut this = Self::default();
        if interleave {
            // Interleaved offsets are computed in 32 bits.
            let small = variables.iter().copied().filter(|&it| bytes(it).is_ok_and(|bytes| bytes < 1 << 24));
            let parameters =
                functions[1..].iter().flat_map(|it| it.parameters()).filter(|it| it.ty().is_pointer());
            this.interleave(
                small.chain(parameters).filter_map(|root| Uses::of(root, layout)).collect(),
                functions,
            );
        }
        for variable in variables {
            let granule = this.interleaved(variable).map(|it| it.granule);
            let alignment = variable.alignment().max(granule.unwrap_or(1));
            let size =
                bytes(variable)?.checked_next_multiple_of(alignment.into()).filter(|&size| size < 1 << 40);
            let size = size.ok_or("a private array is larger than 1 TiB")?;
            this.arrays.insert(variable, PrivateArray { variable, size, alignment, granule });
        }
        Ok(this)
    }

    /// Roots that calls connect must have one layout, so they are decided together.
    fn interleave(&mut self, all: Vec<Uses>, functions: &[Value]) {
        let owners: FxHashMap<Value, usize> = all
            .iter()
            .enumerate()
            .flat_map(|(n, uses)| uses.pointers.iter().map(move |&it| (it, n)))
            .collect();
        let mut neighbours: Vec<Vec<Option<usize>>> = vec![Vec::new(); all.len()];
        let calls = functions
            .iter()
            .flat_map(|it| it.instructions())
            .filter(|&it| Call::of(it) == Some(Call::Function));
        for call in calls {
            for pair in call.arguments().into_iter().zip(call.called_value().parameters()) {
                let [from, to] = [pair.0, pair.1].map(|it| owners.get(&it).copied());
                from.into_iter().for_each(|from| neighbours[from].push(to));
                to.into_iter().for_each(|to| neighbours[to].push(from));
            }
        }
        let mut seen = vec![false; all.len()];
        for first in 0..all.len() {
            let (mut class, mut escapes) = (Vec::new(), false);
            let mut unvisited = vec![Some(first)];
            while let Some(next) = unvisited.pop() {
                escapes |= next.is_none();
                if let Some(next) = next.filter(|&it| !std::mem::replace(&mut seen[it], true)) {
                    class.push(&all[next]);
                    unvisited.extend(&neighbours[next]);
                }
            }
            let Some(granule) = class.iter().filter_map(|uses| uses.widest).max().filter(|_| !escapes) else {
                continue;
            };
            for &Uses { root, ref pointers, .. } in class {
                self.pointers.extend(pointers.iter().map(|&it| (it, Interleaved { root, granule })));
            }
        }
    }

    pub fn of_function(&self, function: Value) -> impl Iterator<Item = PrivateArray> {
        variables_of(function).map(|variable| self.array(variable))
    }

    pub fn array(&self, variable: Value) -> PrivateArray {
        self.arrays[&variable]
    }

    pub fn interleaved(&self, pointer: Value) -> Option<Interleaved> {
        self.pointers.get(&pointer).copied()
    }

    /// The interleaved array that a load or a store accesses, if any.
    pub fn accessed(&self, access: Value) -> Option<Interleaved> {
        self.interleaved(accessed_address(access).filter(|_| !self.pointers.is_empty())?)
    }
}

fn variables_of(function: Value) -> impl Iterator<Item = Value> {
    function.instructions().into_iter().filter(|it| it.is(Opcode::LLVMAlloca))
}

/// The uses of a variable or of a parameter within its function.
struct Uses {
    root: Value,
    /// The root, and all that is derived from it.
    pointers: FxHashSet<Value>,
    /// The bytes of the widest access.
    widest: Option<u32>,
}

impl Uses {
    /// Returns `None` unless all accesses are plain, scalar and aligned, and the address escapes only into calls.
    fn of(root: Value, layout: DataLayout) -> Option<Self> {
        use Opcode::*;
        let mut uses = Self { root, pointers: FxHashSet::from_iter([root]), widest: None };
        let mut unvisited = vec![root];
        let mut merges = Vec::new();
        while let Some(pointer) = unvisited.pop() {
            for user in pointer.users() {
                match user.opcode()? {
                    opcode @ (LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMFreeze | LLVMPHI | LLVMSelect) => {
                        if uses.pointers.insert(user) {
                            unvisited.push(user);
                            if matches!(opcode, LLVMPHI | LLVMSelect) {
                                merges.push(user);
                            }
                        }
                    }
                    LLVMICmp => {}
                    LLVMCall if Call::of(user) == Some(Call::Function) => {}
                    LLVMLoad | LLVMStore
                        if is_plain_access(user) && accessed_address(user) == Some(pointer) =>
                    {
                        let ty = accessed_type(user);
                        let escapes = user.is(LLVMStore) && user.operand(0) == pointer;
                        let is_whole = ty.is_scalar() && [8, 16, 32, 64].contains(&ty.bits());
                        if escapes || !is_whole || u64::from(user.alignment()) < layout.size(ty) {
                            return None;
                        }
                        uses.widest = uses.widest.max(Some(ty.bits() / 8));
                    }
                    _ => return None,
                }
            }
        }
        let is_own = |it: Value| !it.ty().is_pointer() || it.is_undefined() || uses.pointers.contains(&it);
        merges.iter().all(|merge| merge.operands().all(is_own)).then_some(uses)
    }
}
