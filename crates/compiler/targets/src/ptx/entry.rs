//! The function that the driver launches.

use keel_abi::ptx::{Block, GpuVariant, Grid, entry_name};
use keel_ir::ops::{Op, Range};
use keel_llvm::{AttributePlace, Builder, IntPredicate, Module, Type, Value};

use super::launch::frame_type;

use super::memory::{SHARED, local_memory};

const PLAIN_FUNCTION: u32 = 0;
const PTX_KERNEL: u32 = 71;

/// Adds the entry, which calls the kernel, and returns its name.
pub fn add(module: &Module, variant: &GpuVariant) -> String {
    for function in module.functions() {
        function.set_calling_convention(PLAIN_FUNCTION);
        let calls = function.users().into_iter().filter(|it| it.is_call());
        calls.for_each(|call| call.set_calling_convention(PLAIN_FUNCTION));
        ["target-cpu", "target-features", "tune-cpu"]
            .into_iter()
            .for_each(|it| function.remove_text_attribute(it));
    }
    let kernel = module.function(&variant.kernel).expect("the module has the kernel");
    // Functions are renamed to numbers, since PTX allows few characters in a name.
    for (n, function) in module.functions().into_iter().filter(|it| !it.is_declaration()).enumerate() {
        function.set_name(&format!("function_{n}"));
    }

    let is_local = |ty: Type| ty.is_pointer() && ty.address_space() == SHARED;
    let own = kernel.value_type().parameters();
    // A function pointer is a number, which the back end must not mistake for an address in global memory.
    let is_function_pointer = |n: u32, ty: Type| {
        ty == Type::pointer(0) && !kernel.has_attribute(AttributePlace::Parameter(n), "byval")
    };
    let passed = (0..)
        .zip(&own)
        .map(|(n, &ty)| if is_local(ty) || is_function_pointer(n, ty) { Type::i64() } else { ty });
    let passed: Vec<_> = passed.chain([Type::pointer(0)]).collect();
    let entry = module.add_function(&entry_name(&variant.kernel), Type::function(Type::void(), &passed));
    entry.set_calling_convention(PTX_KERNEL);
    entry.add_attribute(AttributePlace::Function, "convergent", 0);
    match variant.assumptions.shape.block {
        Block::Exactly([x, y, z]) => entry.set_text_attribute("nvvm.reqntid", &format!("{x},{y},{z}")),
        Block::AtMost(threads) => entry.set_text_attribute("nvvm.maxntid", &threads.to_string()),
    }
    let frame = AttributePlace::Parameter(own.len() as u32);
    entry.add_type_attribute(frame, "byval", frame_type(variant));
    entry.add_attribute(frame, "align", 8);

    let b = Builder::at_end(entry.append_block());
    if variant.assumptions.shape.grid == Grid::Overhanging {
        exit_out_of_range_threads(&b, variant.assumptions.shape.dimensions as usize);
    }
    let argument = |(n, (&ty, given)): (u32, (&Type, Value))| {
        if is_local(ty) {
            return b.offset(local_memory(&b, module, variant.local_alignment), given);
        }
        if is_function_pointer(n, ty) {
            return b.inttoptr(given, ty);
        }
        kernel.copy_attributes(AttributePlace::Parameter(n), entry, AttributePlace::Parameter(n));
        given
    };
    let arguments: Vec<_> = (0..).zip(own.iter().zip(entry.parameters())).map(argument).collect();
    b.call_with_attributes(kernel, &arguments);
    b.ret(None);
    entry.name()
}

fn exit_out_of_range_threads(b: &Builder, dimensions: usize) {
    let is_inside = (0..dimensions).fold(Value::bool(true), |so_far, d| {
        let [id, size] = [Range::GlobalId, Range::GlobalSize].map(|it| Op::Range(it, d).emit(b, &[]));
        b.and(so_far, b.icmp(IntPredicate::LLVMIntULT, id, size))
    });
    let inside = b.new_block();
    let outside = b.new_block();
    b.branch(is_inside, inside, outside);
    Builder::at_end(outside).ret(None);
    b.move_to_end(inside);
}
