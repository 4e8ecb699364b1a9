//! Decides which functions are inlined. LLVM's `always-inline` then does it.

use std::collections::{HashMap, HashSet};

use keel_llvm::{AttributePlace, DataLayout, Module, Opcode, Value};

use crate::denormals::{assume_flushing, is_flushing};
use crate::ops::Op;
use crate::space;

/// A kernel that would have no more instructions than this is inlined whole.
const SMALL_KERNEL: u64 = 6000;
/// NVIDIA's assembler takes about ten seconds for this many.
const HUGE_KERNEL: u64 = 150_000;
/// A function of no more operations than this costs about as much as its call, whatever the length of their vectors.
const SMALL_FUNCTION: u64 = 40;
/// The most instructions that the copies of one function may add. So code grows linearly with the source.
const GROWTH: u64 = 1200;
/// The same for a function that is given private variables, which only inlining lets stay in registers.
const GROWTH_WITH_VARIABLES: u64 = 4000;
/// A chain of calls may keep this many bytes of each work-item on the stack.
const STACK_BYTES: u64 = 32 << 10;

/// Marks every non-recursive function for inlining into `kernel`, which may be a wrapper. It also gives every
/// function the kernel's denormal mode.
pub fn inline_all_but_recursion(module: &Module, kernel: Value) {
    mark(module, kernel, &HashSet::new());
}

/// The same, but functions stay calls if they are `noinline`, or if their copies would be large. One in which
/// work-items may wait for each other is always inlined. Variables should have been promoted to registers.
pub fn inline_by_cost(module: &Module, kernel: Value) {
    let (only_noinline, total) = kept(module, kernel, false);
    mark(module, kernel, &if total <= SMALL_KERNEL { only_noinline } else { kept(module, kernel, true).0 });
}

/// For a target on which calls are slow: it inlines by cost only if the kernel would otherwise be huge.
pub fn inline_unless_huge(module: &Module, kernel: Value) {
    let mut sizes = HashMap::new();
    for function in callees_first(module, kernel) {
        let size = |it: Value| it.callee().and_then(|it| sizes.get(&it)).copied().unwrap_or(1);
        let total = function.instructions().into_iter().map(size).fold(0, u64::saturating_add);
        sizes.insert(function, total);
    }
    let is_huge = sizes[&kernel] > HUGE_KERNEL;
    mark(module, kernel, &if is_huge { kept(module, kernel, true).0 } else { HashSet::new() });
}

/// The functions that are not inlined, and the instructions that they will have together.
fn kept(module: &Module, kernel: Value, has_limits: bool) -> (HashSet<Value>, u64) {
    let mut chooser = Chooser { layout: module.layout(), has_limits, sizes: HashMap::new() };
    let order = callees_first(module, kernel).into_iter();
    let kept: HashSet<_> = order.filter(|&it| chooser.keeps(it) || it == kernel).collect();
    let total = kept.iter().fold(0u64, |total, it| total.saturating_add(chooser.sizes[it].instructions));
    (kept, total)
}

fn mark(module: &Module, kernel: Value, kept: &HashSet<Value>) {
    if is_flushing(module) {
        assume_flushing(module);
    }
    let graph = crate::Graph::new(module);
    for function in module.functions().into_iter().filter(|&it| it != kernel && !it.is_declaration()) {
        function.internalize();
        let is_inlined = !kept.contains(&function) && !graph.is_recursive(function);
        for owner in function.users().into_iter().filter(|it| it.is_call()).chain([function]) {
            owner.remove_attribute(AttributePlace::Function, "noinline");
            owner.remove_attribute(AttributePlace::Function, "alwaysinline");
        }
        if is_inlined {
            function.add_attribute(AttributePlace::Function, "alwaysinline", 0);
        }
    }
}

/// The functions that `root` reaches, and `root` last. Each follows its callees, apart from recursion.
pub fn callees_first(module: &Module, root: Value) -> Vec<Value> {
    let graph = crate::Graph::new(module);
    let callees = |it| graph.references(it).filter(|it| it.is_function() && !it.is_declaration()).collect();
    let mut order = Vec::new();
    let mut seen = HashSet::from([root]);
    let mut stack: Vec<(Value, Vec<Value>)> = vec![(root, callees(root))];
    while let Some((function, unvisited)) = stack.last_mut() {
        match unvisited.pop() {
            Some(callee) if seen.insert(callee) => stack.push((callee, callees(callee))),
            Some(_) => {}
            None => {
                order.push(*function);
                stack.pop();
            }
        }
    }
    order
}

/// A function with all that is inlined into it.
#[derive(Clone, Copy, Default)]
struct Size {
    /// One on a vector counts several times, since it will be split.
    instructions: u64,
    /// The instructions that compute something, each counted once.
    operations: u64,
    /// Its private variables, and the most that one of its calls needs.
    stack_bytes: u64,
    may_wait: bool,
    is_kept: bool,
}

struct Chooser {
    layout: DataLayout,
    has_limits: bool,
    sizes: HashMap<Value, Size>,
}

impl Chooser {
    /// Its callees must have been decided.
    fn keeps(&mut self, function: Value) -> bool {
        let size = self.measure(function);
        let calls = function.users();
        let limit = if calls.iter().any(|&it| passes_variable(it)) { GROWTH_WITH_VARIABLES } else { GROWTH };
        let growth = size.instructions.saturating_mul(calls.len().saturating_sub(1) as u64);
        let has = |name| function.has_attribute(AttributePlace::Function, name);
        let is_costly = self.has_limits && size.operations > SMALL_FUNCTION && growth > limit;
        let must_inline =
            size.may_wait || size.stack_bytes > STACK_BYTES || function.value_type().is_variadic();
        let is_kept = !must_inline && (has("noinline") || (is_costly && !has("alwaysinline")));
        self.sizes.insert(function, Size { is_kept, ..size });
        is_kept
    }

    fn measure(&self, function: Value) -> Size {
        let mut size = Size::default();
        let mut callee_bytes = 0;
        for instruction in function.instructions() {
            let callee = instruction.callee().and_then(|it| self.sizes.get(&it));
            let count = match (callee, instruction.opcode()) {
                (Some(callee), _) => {
                    size.may_wait |= callee.may_wait;
                    callee_bytes = callee.stack_bytes.max(callee_bytes);
                    if callee.is_kept { instruction.operand_count().into() } else { callee.instructions }
                }
                (_, Some(Opcode::LLVMAlloca)) => {
                    let count = instruction.operand(0).as_u64().unwrap_or(u64::MAX);
                    let bytes = self.layout.size(instruction.allocated_type()).saturating_mul(count);
                    size.stack_bytes = size.stack_bytes.saturating_add(bytes);
                    0
                }
                (_, Some(Opcode::LLVMRet | Opcode::LLVMAddrSpaceCast | Opcode::LLVMBitCast)) => 0,
                _ => {
                    size.may_wait |= Op::of(instruction).is_some_and(Op::is_convergent)
                        || crate::warp_sync::is_marker(instruction);
                    if instruction.ty().is_vector() { instruction.ty().count().min(4) } else { 1 }
                }
            };
            size.instructions = size.instructions.saturating_add(count);
            let only_moves =
                [Opcode::LLVMInsertElement, Opcode::LLVMExtractElement, Opcode::LLVMShuffleVector]
                    .into_iter()
                    .any(|opcode| instruction.is(opcode));
            let own = callee
                .filter(|it| !it.is_kept)
                .map_or(u64::from(count > 0 && !only_moves), |it| it.operations);
            size.operations = size.operations.saturating_add(own);
        }
        Size { stack_bytes: size.stack_bytes.saturating_add(callee_bytes), ..size }
    }
}

/// Whether an argument may point to a private variable.
fn passes_variable(call: Value) -> bool {
    let may_be_private = |it: Value| {
        it.ty().is_pointer() && matches!(it.ty().address_space(), space::PRIVATE | space::GENERIC)
    };
    call.is_call() && call.arguments().into_iter().any(may_be_private)
}
