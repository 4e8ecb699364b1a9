//! PTX with CUDA's own conventions, for `nvcc --ptx` and NVRTC. An entry has its kernel's name and only its parameters,
//! and variables are those of the PTX module.

use keel_abi::program::KernelInfo;
use keel_abi::ptx::{Assumptions, Block, GpuVariant, Grid, MAX_BLOCK_THREADS, OLDEST_ARCHITECTURE, Shape};
use keel_ir::ops::{Op, Query, Resource};
use keel_ir::signatures::redeclare;
use keel_ir::{DYNAMIC_LOCAL, space};
use keel_llvm::{Builder, Linkage, Module, Type, Value};

use super::{CLEAN_UP, Convention, Lowering, approximations, arithmetic, emit, machine_for, memory};

pub const VPRINTF: &str = "vprintf";

/// Makes each `printf` of an object module store its arguments, and call the system's function.
pub fn call_vprintf(module: &Module) {
    let generic = Type::pointer(space::GENERIC);
    let printf = module.function("printf").filter(|it| it.is_declaration());
    for call in printf.into_iter().flat_map(Value::users).filter(|it| it.callee() == printf) {
        let arguments = call.arguments();
        let Some((&format, values)) = arguments.split_first() else { continue };
        let b = Builder::before(call);
        let layout = Type::structure(&values.iter().map(|it| it.ty()).collect::<Vec<_>>(), false);
        let buffer = b.variable(layout, 8);
        for (index, &value) in (0..).zip(values) {
            let offset = Value::i64(module.layout().member_offset(layout, index) as i64);
            b.store(value, b.offset(buffer, offset), module.layout().alignment(value.ty()));
        }
        let (vprintf, _) = b.declare(VPRINTF, Type::i32(), &[format.ty(), generic]);
        call.replace_uses_with(b.call(vprintf, &[format, b.address_space_cast(buffer, generic)]));
        call.erase();
    }
}

/// `module` has been lowered, but still has its variables.
pub fn generate(module: &Module, kernels: &[KernelInfo]) -> Result<String, String> {
    let is_shared_by_kernels =
        |it: &Value| !it.is_read_only() && !it.is_declaration() && it.ty().address_space() == space::GLOBAL;
    for variable in module.globals().into_iter().filter(is_shared_by_kernels) {
        variable.set_name(&variable.name().replace(|it: char| !it.is_ascii_alphanumeric() && it != '_', "$"));
        variable.set_linkage(Linkage::LLVMWeakODRLinkage);
    }
    let (bitcode, machine) = (module.to_bitcode(), machine_for(OLDEST_ARCHITECTURE)?);
    let whole = Module::new("keel");
    machine.adopt(&whole);
    for kernel in kernels {
        let block = Block::AtMost(kernel.max_group_items.unwrap_or(MAX_BLOCK_THREADS));
        let variant =
            GpuVariant::new(kernel, Assumptions::only(Shape { block, grid: Grid::Exact, dimensions: 3 }));
        let lowering = Lowering::start(&bitcode, &variant, &machine, Convention::Plain)?;
        lowering.optimise()?;
        arithmetic::restore_square_roots(&lowering.module);
        lowering.run(CLEAN_UP)?;
        approximations::resolve_marks(&lowering.module);
        lowering.finish()?;
        without_frame(&lowering.module, lowering.entry()).set_name(&kernel.name);
        whole.link(lowering.module)?;
    }
    emit(&machine, &whole)
}

/// Answers what Keel's driver would put in the launch frame. A fault has no record here, so it is a trap.
pub(super) fn replace_frame_queries(module: &Module, local_alignment: u32) {
    let dynamic: Vec<_> = module.global(DYNAMIC_LOCAL).into_iter().collect();
    keel_ir::replace_variables(module, &dynamic, |b, _| memory::local_memory(b, module, local_alignment));
    for declaration in module.functions() {
        let Some(op) = Op::parse(&declaration.name()) else { continue };
        for call in declaration.users() {
            let b = Builder::before(call);
            call.replace_uses_with(match op {
                Op::Query(Query::WorkDim) => Value::i32(3),
                Op::Query(Query::IsCooperative) => Value::i32(0),
                Op::Query(Query::DynamicLocalBytes) => {
                    b.pure_assembly("mov.u32 $0, %dynamic_smem_size;", "=r", Type::i32(), &[])
                }
                Op::Resource(Resource::FaultRecord | Resource::GridArrivals | Resource::PrintBuffer) => {
                    b.intrinsic("llvm.trap", &[], &[]);
                    Value::undef(call.ty())
                }
                _ => break,
            });
            call.erase();
        }
    }
}

fn without_frame(module: &Module, old: Value) -> Value {
    let mut parameters = old.parameters();
    let frame = parameters.pop().expect("an entry takes a frame");
    let types: Vec<_> = parameters.iter().map(|it| it.ty()).collect();
    // Only its copy for functions that stay calls may be left, and nothing reads that.
    frame.users().into_iter().filter(|it| it.is_call()).for_each(Value::erase);
    frame.replace_uses_with(Value::undef(frame.ty()));
    let entry = redeclare(module, old, Type::function(Type::void(), &types), 0);
    parameters
        .into_iter()
        .zip(entry.parameters())
        .for_each(|(before, after)| before.replace_uses_with(after));
    old.erase();
    entry
}
