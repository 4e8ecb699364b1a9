//! Flattens a kernel into one function that reads its arguments from their block. A pointer that is wrapped
//! in a struct then looks like any other.

use keel_abi::fusion::Word;
use keel_ir::access::{GepOffset, gep_offset};
use keel_ir::kernel::{ARGUMENT_OFFSETS, NO_OPTIMISATION, attribute_numbers};
use keel_llvm::{AttributePlace, Builder, DataLayout, Module, Opcode, Type, Value};

pub const COMBINE: &str = "instcombine<no-verify-fixpoint>";

pub struct Flat {
    pub module: Module,
    pub function: Value,
}

impl Flat {
    pub fn new(bitcode: &[u8], name: &str) -> Result<Self, String> {
        let (module, kernel) = keel_ir::load_kernel(bitcode, name)?;
        if kernel.text_attribute(NO_OPTIMISATION).is_some() {
            return Err("was built without optimisation".into());
        }
        module.strip_debug_info();
        let function = wrap(&module, kernel);
        keel_ir::inline_all_but_recursion(&module, function);
        let cleanup = format!("sroa,early-cse,simplifycfg,{COMBINE},simplifycfg");
        let loops = "loop-mssa(licm<no-allowspeculation>,loop-rotate),loop(loop-unroll-full)";
        module.run_passes(
            &format!("function(sroa),always-inline,globaldce,function({cleanup},{loops},{cleanup})"),
            None,
        )?;
        keel_ir::expand_block_moves(function);
        // This metadata is valid only within one kernel. The next may read the same bytes as another type.
        for instruction in function.instructions() {
            for kind in ["tbaa", "tbaa.struct", "alias.scope", "noalias", "invariant.load"] {
                instruction.set_metadata(kind, None);
            }
        }
        Ok(Self { module, function })
    }

    pub fn block(&self) -> Value {
        self.function.parameters()[0]
    }

    /// The word of the argument block that a value is loaded from.
    pub fn word(&self, value: Value) -> Option<Word> {
        let is_word = value.is(Opcode::LLVMLoad) && (value.ty().is_pointer() || value.ty().is_int());
        if !is_word {
            return None;
        }
        let layout = self.module.layout();
        let bytes = layout.store_size(value.ty()) as u32;
        if bytes > 8 {
            return None;
        }
        Some(Word { offset: distance(self.block(), value.operand(0), layout)?.try_into().ok()?, bytes })
    }
}

fn distance(base: Value, address: Value, layout: DataLayout) -> Option<i64> {
    match address.opcode() {
        None => (address == base).then_some(0),
        Some(Opcode::LLVMAddrSpaceCast) => distance(base, address.operand(0), layout),
        Some(Opcode::LLVMGetElementPtr) => {
            let GepOffset { indices, constant } = gep_offset(address, layout);
            if !indices.is_empty() {
                return None;
            }
            distance(base, address.operand(0), layout)?.checked_add(constant)
        }
        Some(_) => None,
    }
}

fn wrap(module: &Module, kernel: Value) -> Value {
    let function = module.add_function("keel_flat", Type::function(Type::void(), &[Type::pointer(0)]));
    for name in ["noalias", "readonly"] {
        function.add_attribute(AttributePlace::Parameter(0), name, 0);
    }
    let b = Builder::at_end(function.append_block());
    let block = function.parameters()[0];
    let layout = module.layout();
    let offsets = attribute_numbers(kernel, ARGUMENT_OFFSETS).expect("the module was verified");
    let argument = |(n, (parameter, offset)): (u32, (Value, u32))| {
        let place = AttributePlace::Parameter(n);
        let address = b.offset(block, Value::i64(offset.into()));
        let Some(ty) = kernel.type_attribute(place, "byval") else {
            return b.load(parameter.ty(), address, layout.alignment(parameter.ty()));
        };
        let alignment = layout.alignment(ty).max(kernel.attribute(place, "align").unwrap_or(1) as u32);
        let copy = b.variable(ty, alignment);
        b.memcpy(copy, address, Value::i64(layout.size(ty) as i64), layout.alignment(ty));
        kernel.remove_attribute(place, "byval");
        b.address_space_cast(copy, parameter.ty())
    };
    let arguments: Vec<_> = (0..).zip(kernel.parameters().into_iter().zip(offsets)).map(argument).collect();
    kernel.set_calling_convention(keel_ir::convention::FUNCTION);
    b.call(kernel, &arguments);
    b.ret(None);
    function
}
