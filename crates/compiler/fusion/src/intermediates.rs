//! Passes values from one part of a fused kernel to the next, and drops the stores that nothing reads any more.

use keel_ir::access::{accessed_address, accessed_type};
use keel_llvm::{Builder, Module, Opcode, Type, Value};

use crate::flat::COMBINE;
use crate::footprint::roots;

/// Replaces loads by the values that were stored.
pub fn forward(module: &Module) -> Result<(), String> {
    let once = format!("early-cse,{COMBINE},gvn<no-pre>");
    // Jump threading merges the parts' identical bounds tests, across which no value could be forwarded.
    let join = "jump-threading,simplifycfg";
    module.run_passes(&format!("function({once},{join},{once},{join},{once},dse,adce)"), None)
}

/// Removes the stores through one of the kernel's parameters. If any of them may be read, the module is
/// returned unchanged.
pub fn drop_stores(module: Module, kernel: &str, parameter: usize) -> Result<Module, String> {
    let parts = |module: &Module| {
        let function = module.function(kernel).expect("the module has its kernel");
        Intermediate { function, pointer: function.parameters()[parameter] }
    };
    if drop_unless_read(parts(&module)) {
        return Ok(module);
    }
    // A load may span several stores, as after a struct was copied.
    let trial = module.clone();
    split_into_words(parts(&trial), &trial);
    forward(&trial)?;
    Ok(if drop_unless_read(parts(&trial)) { trial } else { module })
}

/// A pointer parameter of the fused kernel, whose memory nothing reads after the kernel.
struct Intermediate {
    function: Value,
    pointer: Value,
}

fn drop_unless_read(Intermediate { function, pointer }: Intermediate) -> bool {
    use Opcode::*;
    let is_reached = |operand: Value| roots(operand).contains(&pointer);
    let mut stores = Vec::new();
    for instruction in function.instructions() {
        match instruction.opcode() {
            Some(LLVMStore) if is_reached(instruction.operand(0)) => return false,
            Some(LLVMStore) if roots(instruction.operand(1)) == [pointer] => stores.push(instruction),
            Some(LLVMLoad | LLVMCall | LLVMPtrToInt) if instruction.operands().any(is_reached) => {
                return false;
            }
            _ => {}
        }
    }
    stores.into_iter().for_each(Value::erase);
    true
}

fn split_into_words(Intermediate { function, pointer }: Intermediate, module: &Module) {
    for access in function.instructions() {
        let Some(address) = accessed_address(access).filter(|&it| roots(it) == [pointer]) else { continue };
        let ty = accessed_type(access);
        let b = Builder::before(access);
        let element = if ty.is_vector() { ty.element() } else { ty };
        let bytes = module.layout().store_size(ty);
        if !element.is_scalar() || element.bits() < 8 || bytes <= 4 || !bytes.is_multiple_of(4) {
            continue;
        }
        let count = bytes as i32 / 4;
        let alignment = access.alignment().min(4);
        let places = (0..count).map(|n| b.offset(address, Value::i64(4 * i64::from(n))));
        if access.is(Opcode::LLVMLoad) {
            let words: Vec<_> = places.map(|place| b.load(Type::i32(), place, alignment)).collect();
            access.replace_uses_with(b.bitcast(b.pack(&words), ty));
        } else {
            let words = b.bitcast(access.operand(0), Type::i32().vector(count as u32));
            for (n, place) in (0..).zip(places) {
                b.store(b.extract_element(words, Value::i32(n)), place, alignment);
            }
        }
        access.erase();
    }
}
