//! Local memory by offset. It has no variable in the module: an address is a number of bytes from its start.

use keel_ir::kernel::kernels;
use keel_ir::{Graph, space};
use keel_llvm::{Builder, Module, Opcode, Type, Value};
use rustc_hash::FxHashMap;

/// The bytes that a function asks for. It is an attribute only until [`LocalMemory::allocate`].
const REQUEST: &str = "keel-esimd-local-bytes";
/// `ptr addrspace(3) ()`, which stands for the kernel's variable until then.
const START: &str = "keel.esimd.local_memory";
const VARIABLE: &str = "local memory";
/// What a kernel gets if its request is known only at run time.
const USUAL_BYTES: u64 = 64 << 10;

pub fn set_local_bytes(function: Value, bytes: u64) {
    function.set_text_attribute(REQUEST, &bytes.max(request_of(function)).to_string());
}

fn request_of(function: Value) -> u64 {
    function.text_attribute(REQUEST).and_then(|it| it.parse().ok()).unwrap_or(0)
}

fn is_local_pointer(ty: Type) -> bool {
    (ty.is_pointer() || ty.is_vector() && ty.element().is_pointer())
        && ty.element().address_space() == space::LOCAL
}

/// The offset that a constant pointer stands for, unless it is based on a variable.
fn constant_offset(module: &Module, pointer: Value) -> Option<i64> {
    match pointer.opcode() {
        _ if pointer.is_zero() => Some(0),
        Some(Opcode::LLVMIntToPtr) => pointer.operand(0).as_i64(),
        Some(Opcode::LLVMGetElementPtr) => {
            let added = keel_ir::access::gep_offset(pointer, module.layout());
            Some(constant_offset(module, pointer.operand(0))?.wrapping_add(added.constant))
        }
        _ => None,
    }
}

pub struct LocalMemory<'a> {
    module: &'a Module,
    /// A local accessor's pointer becomes an offset too. An offset may then lead outside the kernel's variable.
    has_accessors: bool,
}

impl<'a> LocalMemory<'a> {
    pub fn new(module: &'a Module, functions: impl Iterator<Item = Value>) -> Self {
        let is_offset = |it: Value| it.is(Opcode::LLVMPtrToInt) && is_local_pointer(it.operand(0).ty());
        Self { module, has_accessors: functions.flat_map(Value::instructions).any(is_offset) }
    }

    fn start(b: &Builder) -> Value {
        b.call_pure(START, Type::pointer(space::LOCAL), &[], true)
    }

    /// The pointer for an offset, or the pointers for a vector of them. Only their low 32 bits count.
    pub fn pointer(&self, b: &Builder, offset: Value) -> Value {
        let shaped = |element| offset.ty().with_element(element);
        let distance = b.sext(b.resize(offset, shaped(Type::i32()), false), shaped(Type::i64()));
        if !self.has_accessors {
            return b.offset(Self::start(b), distance);
        }
        b.inttoptr(b.add(Self::start_as(b, offset.ty()), distance), shaped(Type::pointer(space::LOCAL)))
    }

    /// The address of the start, in the shape of `like`.
    fn start_as(b: &Builder, like: Type) -> Value {
        let start = b.ptrtoint(Self::start(b), Type::i64());
        if like.is_vector() { b.splat(start, like.count() as u32) } else { start }
    }

    /// Makes a function's conversions between local pointers and integers work on offsets.
    pub fn rebase_conversions(&self, function: Value) {
        for instruction in function.instructions() {
            for (index, operand) in (0..).zip(instruction.operands().collect::<Vec<_>>()) {
                let is_constant = operand.is_constant() && operand.ty() == Type::pointer(space::LOCAL);
                if let Some(offset) = is_constant.then(|| constant_offset(self.module, operand)).flatten() {
                    let first = function.entry_block().first_instruction().expect("a block has a terminator");
                    instruction.set_operand(index, self.pointer(&Builder::before(first), Value::i64(offset)));
                }
            }
            let rebased = if instruction.is(Opcode::LLVMIntToPtr) && is_local_pointer(instruction.ty()) {
                self.pointer(&Builder::before(instruction), instruction.operand(0))
            } else if instruction.is(Opcode::LLVMPtrToInt) && is_local_pointer(instruction.operand(0).ty()) {
                let (b, ty) = (Builder::before(instruction), instruction.ty());
                let address = b.ptrtoint(instruction.operand(0), ty.with_element(Type::i64()));
                b.resize(b.sub(address, Self::start_as(&b, ty)), ty, true)
            } else {
                continue;
            };
            instruction.replace_uses_with(rebased);
            instruction.erase();
        }
    }

    /// Takes a call that asks for local memory, and returns whether it was one.
    pub fn take_request(&mut self, name: &str, call: Value) -> bool {
        let is_request = name == "slm.init" && call.ty().is_void();
        let Some(&bytes) = call.arguments().first().filter(|it| is_request && it.ty().is_int()) else {
            return false;
        };
        set_local_bytes(call.block().function(), bytes.as_u64().unwrap_or(USUAL_BYTES));
        if bytes.as_u64().is_none() {
            let e = keel_builtins::emit::Emitter::before(self.module, call);
            let most = Value::i64(USUAL_BYTES as i64);
            e.when(
                e.less(keel_builtins::emit::Sign::Unsigned, most, e.resize(bytes, Type::i64(), false)),
                |e| e.trap(),
            );
        }
        call.erase();
        true
    }

    /// Gives each kernel a variable of its size. Kernels that share a function which uses one all get the same.
    pub fn allocate(self) {
        let (module, graph) = (self.module, Graph::new(self.module));
        let uses = module.function(START).map(Value::users).unwrap_or_default();
        let mut owners: FxHashMap<Value, Vec<Value>> =
            uses.iter().map(|it| (it.block().function(), Vec::new())).collect();
        let mut sizes = FxHashMap::default();
        for kernel in kernels(module) {
            let reached = graph.reached_from([kernel]).into_iter().filter(|it| it.is_function());
            let reached: Vec<_> = reached.collect();
            sizes.insert(kernel, reached.iter().map(|&it| request_of(it)).max().unwrap_or(0));
            reached.iter().for_each(|it| _ = owners.entry(*it).and_modify(|all| all.push(kernel)));
        }
        let is_shared = owners.values().any(|it| it.len() > 1);
        let most = module.functions().into_iter().map(request_of).max().unwrap_or(0);
        let mut variables = FxHashMap::default();
        for call in uses {
            let owner = owners[&call.block().function()].first().filter(|_| !is_shared);
            let variable = *variables.entry(owner).or_insert_with(|| {
                let ty = Type::i8().array(owner.map_or(most, |it| sizes[it]));
                let variable = module.add_global(VARIABLE, ty, space::LOCAL).set_alignment(64);
                variable.set_initializer(Value::undef(ty));
                variable.internalize();
                variable
            });
            call.replace_uses_with(variable);
            call.erase();
        }
        module.function(START).into_iter().for_each(Value::erase);
        module.functions().into_iter().for_each(|it| it.remove_text_attribute(REQUEST));
    }
}
