//! What the driver and the targets are told about a kernel.
//!
//! A front end describes a kernel with SPIR's metadata, such as `!kernel_arg_type`. Here that becomes a
//! [`KernelInfo`] for the driver and a few string attributes for the targets.

use std::collections::{BTreeSet, HashMap};

use keel_abi::image::ImageKind;
use keel_abi::program::{
    ARGUMENT_ALIGNMENT, Access, Argument, ArgumentKind, EXPLICIT_SIMD, Feature, KernelInfo, SUB_GROUP_SIZES,
};
use keel_llvm::{AttributePlace, DataLayout, Module, Opcode, Type, Value};

use crate::ops::{Op, Query, Range, Resource};
use crate::writes::may_write_through;
use crate::{Graph, convention, local, space};

/// The parameters' offsets in the argument block, separated by commas.
pub const ARGUMENT_OFFSETS: &str = "keel-argument-offsets";
pub const SUB_GROUP_SIZE: &str = "keel-sub-group-size";
/// This is `x,y,z` if the kernel requires a work-group size.
pub const GROUP_SIZE: &str = "keel-group-size";
/// This is present if the kernel was compiled with `-cl-opt-disable`.
pub const NO_OPTIMISATION: &str = "keel-no-opt";
/// This is present if the kernel treats single-precision denormals as zero: see [`crate::denormals`].
pub const FLUSHES_DENORMALS: &str = "keel-flushes-denormals";

/// This is present if a sub-group's work-items may exchange values through local memory without a barrier, as
/// a warp's threads do.
pub const WARP_SYNCHRONOUS: &str = "keel-runs-in-step";

/// This is present if the kernel's code is made of long vectors, so that it is not vectorised across work-items.
pub const IS_EXPLICIT_SIMD: &str = "keel-explicit-simd";

/// The most work-items in a work-group, if the source states it.
pub const MAX_GROUP_ITEMS: &str = "keel-max-group-items";
/// The compute capability that the source was compiled for.
pub const ARCHITECTURE: &str = "keel-architecture";
/// The function through which a kernel reaches the queue of its launches.
const LAUNCH_QUEUE: &str = "__keel_launch_queue";
/// The function through which clang's `malloc` reaches the heap.
const HEAP_ALLOCATOR: &str = "__ockl_dm_alloc";

/// This is `true` if the work-group size must divide the global size.
pub const UNIFORM_GROUPS: &str = "uniform-work-group-size";
/// The metadata with the number of sub-groups that a work-group must have.
pub const SUB_GROUP_COUNT: &str = "required_num_sub_groups";
/// A kernel's body is a plain function, whose name is this prefix and the kernel's name. Both the kernel and
/// its callers call that function.
pub const BODY_PREFIX: &str = "__clang_ocl_kern_imp_";

const IMAGE_TYPES: [(&str, ImageKind); 8] = [
    ("image1d_t", ImageKind::D1),
    ("image1d_buffer_t", ImageKind::D1Buffer),
    ("image1d_array_t", ImageKind::D1Array),
    ("image2d_t", ImageKind::D2),
    ("image2d_array_t", ImageKind::D2Array),
    ("image3d_t", ImageKind::D3),
    ("image2d_depth_t", ImageKind::D2Depth),
    ("image2d_array_depth_t", ImageKind::D2ArrayDepth),
];

const DEFAULT_SUB_GROUP_SIZE: u32 = 16;

pub fn is_kernel(function: Value) -> bool {
    function.calling_convention() == convention::KERNEL && !function.is_declaration()
}

/// Gives a kernel what OpenCL C would state of its arguments, and the execution model of CUDA and HIP.
pub fn mark_as_cuda(kernel: Value, architecture: Option<u32>) {
    let parameters = kernel.parameters();
    let describe = |kind: &str, text: &dyn Fn(Type) -> String| {
        let texts: Vec<_> = parameters.iter().map(|it| Value::node_text(&text(it.ty()))).collect();
        kernel.set_global_metadata(&format!("kernel_arg_{kind}"), &texts);
    };
    for kind in ["type", "base_type"] {
        describe(kind, &|ty| if ty.is_pointer() { "void*".into() } else { type_name(ty, true) });
    }
    for kind in ["name", "type_qual", "access_qual"] {
        describe(kind, &|_| String::new());
    }
    kernel.set_global_metadata("intel_reqd_sub_group_size", &[Value::i32(32)]);
    if let Some(architecture) = architecture {
        kernel.set_text_attribute(ARCHITECTURE, &architecture.to_string());
    }
    kernel.set_text_attribute(UNIFORM_GROUPS, "true");
    kernel.set_text_attribute(WARP_SYNCHRONOUS, "true");
}

pub fn kernels(module: &Module) -> Vec<Value> {
    module.functions().into_iter().filter(|&function| is_kernel(function)).collect()
}

/// The numbers in one of the attributes above. `None` if it is absent or malformed.
pub fn attribute_numbers(kernel: Value, attribute: &str) -> Option<Vec<u32>> {
    kernel.text_attribute(attribute)?.split_terminator(',').map(|number| number.parse().ok()).collect()
}

/// Describes each kernel of a module whose built-ins are lowered, and gives it its attributes.
pub fn describe_kernels(module: &Module) -> Result<Vec<KernelInfo>, String> {
    let graph = Graph::new(module);
    let layout = module.layout();
    let mut summaries = HashMap::new();
    let mut described = Vec::new();
    for kernel in kernels(module) {
        let mut info =
            declared(kernel, layout).map_err(|cause| format!("kernel '{}' {cause}", kernel.name()))?;
        let reached = graph.reached_from([kernel]);
        let mut features = BTreeSet::new();
        for &function in reached.iter().filter(|symbol| symbol.is_function()) {
            let summary = summaries.entry(function).or_insert_with(|| FunctionSummary {
                frame_bytes: frame_bytes(function, layout),
                is_recursive: graph.is_recursive(function),
                features: floating_point_features(function),
            });
            info.private_bytes = info.private_bytes.saturating_add(summary.frame_bytes);
            info.is_recursive |= summary.is_recursive;
            features.extend(&summary.features);
            info.uses_heap |= function.name() == HEAP_ALLOCATOR;
            info.launches_kernels |= function.name() == LAUNCH_QUEUE;
            let op = Op::parse(&function.name());
            info.observes_groups |= op.is_some_and(observes_work_groups);
            info.prints |= op == Some(Op::Resource(Resource::PrintBuffer));
            info.can_fault |= op == Some(Op::Resource(Resource::FaultRecord));
        }
        if info.arguments.iter().any(|argument| matches!(argument.kind, ArgumentKind::Image { .. })) {
            features.insert(Feature::Images);
        }
        info.features = features.into_iter().collect();
        let local = local::lay_out(layout, &reached);
        let asked = info.arguments.iter().filter_map(|argument| match argument.kind {
            ArgumentKind::Local { alignment } => Some(alignment),
            _ => None,
        });
        info.local_alignment =
            local.variables.iter().map(|it| it.variable.alignment()).chain(asked).fold(1, u32::max);
        info.local_bytes = local.bytes;
        info.observes_groups |= !local.variables.is_empty()
            || info.arguments.iter().any(|argument| matches!(argument.kind, ArgumentKind::Local { .. }));

        kernel.set_text_attribute(
            ARGUMENT_OFFSETS,
            &joined(info.arguments.iter().map(|argument| argument.offset)),
        );
        kernel.set_text_attribute(SUB_GROUP_SIZE, &info.sub_group_size.to_string());
        if let Some(size) = info.required_group_size {
            kernel.set_text_attribute(GROUP_SIZE, &joined(size));
        }
        described.push(info);
    }
    Ok(described)
}

struct FunctionSummary {
    frame_bytes: u64,
    is_recursive: bool,
    features: BTreeSet<Feature>,
}

/// Only arithmetic counts: any device can load, store and convert halves.
fn floating_point_features(function: Value) -> BTreeSet<Feature> {
    use Opcode::*;
    let feature = |instruction: Value| {
        let computes =
            matches!(instruction.opcode()?, LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFRem | LLVMCall);
        let ty = instruction.ty();
        let element = if ty.is_vector() { ty.element() } else { ty };
        if !computes || !element.is_float() {
            return None;
        }
        match element.bits() {
            16 => Some(Feature::Half),
            64 => Some(Feature::Double),
            _ => None,
        }
    };
    function.instructions().into_iter().filter_map(feature).collect()
}

fn observes_work_groups(op: Op) -> bool {
    !matches!(
        op,
        Op::Range(Range::GlobalId | Range::GlobalOffset | Range::GlobalSize, _)
            | Op::Query(Query::WorkDim)
            | Op::Resource(_)
            | Op::IsLocal
            | Op::IsPrivate
            | Op::Exit
    )
}

fn frame_bytes(function: Value, layout: DataLayout) -> u64 {
    if function.is_declaration() {
        return 0;
    }
    let variables =
        function.entry_block().instructions().into_iter().filter(|value| value.is(Opcode::LLVMAlloca));
    variables.map(|variable| layout.size(variable.allocated_type())).fold(0, u64::saturating_add)
}

fn joined(numbers: impl IntoIterator<Item = u32>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

fn numbers(kernel: Value, kind: &str) -> Option<Vec<u32>> {
    kernel.global_metadata(kind)?.into_iter().map(|number| Some(number.as_u64()? as u32)).collect()
}

pub(crate) fn is_sub_group_size(kernel: Value, size: u32) -> bool {
    SUB_GROUP_SIZES.contains(&size)
        || size == EXPLICIT_SIMD && kernel.text_attribute(IS_EXPLICIT_SIMD).is_some()
}

/// The information that comes from the kernel's declaration alone.
fn declared(kernel: Value, layout: DataLayout) -> Result<KernelInfo, String> {
    let required_sub_group_size =
        numbers(kernel, "intel_reqd_sub_group_size").and_then(|mut sizes| sizes.pop());
    if let Some(size) = required_sub_group_size.filter(|&size| !is_sub_group_size(kernel, size)) {
        return Err(format!("requires a sub-group size of {size}, but the sizes are {SUB_GROUP_SIZES:?}"));
    }
    let arguments = arguments(kernel, layout)?;
    Ok(KernelInfo {
        name: kernel.name(),
        argument_bytes: arguments.last().map_or(0, |last| last.offset + last.size),
        arguments,
        required_group_size: numbers(kernel, "reqd_work_group_size").and_then(|size| size.try_into().ok()),
        required_sub_group_size,
        required_sub_group_count: numbers(kernel, SUB_GROUP_COUNT).and_then(|mut counts| counts.pop()),
        sub_group_size: required_sub_group_size.unwrap_or(DEFAULT_SUB_GROUP_SIZE),
        uniform_groups: kernel.text_attribute(UNIFORM_GROUPS).is_some_and(|text| text == "true"),
        attributes: attributes(kernel),
        max_group_items: attribute_numbers(kernel, MAX_GROUP_ITEMS).and_then(|mut numbers| numbers.pop()),
        architecture: attribute_numbers(kernel, ARCHITECTURE).and_then(|mut numbers| numbers.pop()),
        ..KernelInfo::default()
    })
}

fn attributes(kernel: Value) -> String {
    let sizes = ["reqd_work_group_size", "work_group_size_hint", "intel_reqd_sub_group_size"]
        .map(|name| Some(format!("{name}({})", joined(numbers(kernel, name)?))));
    let hint = kernel.global_metadata("vec_type_hint");
    let hint = hint.map(|hint| format!("vec_type_hint({})", type_name(hint[0].ty(), !hint[1].is_zero())));
    sizes.into_iter().chain([hint]).flatten().collect::<Vec<_>>().join(" ")
}

/// A type's name in OpenCL C, as far as LLVM knows it.
pub fn type_name(ty: Type, is_signed: bool) -> String {
    let element = if ty.is_vector() { ty.element() } else { ty };
    if !element.is_scalar() {
        return "struct".into();
    }
    let name = match (element.is_float(), element.bits()) {
        (true, 16) => "half",
        (true, 32) => "float",
        (true, _) => "double",
        (false, ..=8) => "char",
        (false, 16) => "short",
        (false, 32) => "int",
        (false, _) => "long",
    };
    let sign = if element.is_float() || is_signed { "" } else { "u" };
    format!("{sign}{name}{}", if ty.is_vector() { ty.count().to_string() } else { String::new() })
}

pub fn image_type_name(kind: ImageKind) -> &'static str {
    IMAGE_TYPES.iter().find(|row| row.1 == kind).expect("every kind has a row").0
}

fn arguments(kernel: Value, layout: DataLayout) -> Result<Vec<Argument>, String> {
    let parameters = kernel.parameters();
    let texts = |kind: &str| {
        let nodes = kernel.global_metadata(&format!("kernel_arg_{kind}")).unwrap_or_default();
        let texts: Vec<_> = nodes.into_iter().map(Value::as_node_text).collect();
        (texts.len() == parameters.len()).then_some(texts).ok_or("has a parameter that cannot be passed")
    };
    let names = texts("name")?;
    let types = texts("type")?;
    let base_types = texts("base_type")?;
    let qualifiers = texts("type_qual")?;
    let accesses = texts("access_qual")?;
    let mut arguments = Vec::new();
    let mut end = 0u64;
    for (index, parameter) in parameters.iter().enumerate() {
        let name = names[index].clone();
        let type_name = types[index].clone();
        let has = |qualifier| qualifiers[index].split(' ').any(|word| word == qualifier);
        let place = AttributePlace::Parameter(index as u32);
        let copied = kernel.type_attribute(place, "byval");
        let stated_alignment = kernel.attribute(place, "align");
        let ty = copied.unwrap_or(parameter.ty());
        let kind = if has("pipe") {
            return Err(format!("takes the pipe '{name}', but pipes are not supported"));
        } else if ty.is_pointer() {
            pointer_kind(ty.address_space(), stated_alignment)
        } else {
            value_kind(&base_types[index], &accesses[index])
        };
        let kind = kind.ok_or_else(|| format!("takes '{name}' as {type_name}, which is not supported"))?;
        let alignment = copied.and(stated_alignment).unwrap_or(1).max(layout.alignment(ty).into());
        if alignment > ARGUMENT_ALIGNMENT as u64 {
            return Err(format!(
                "takes '{name}' aligned to {alignment} bytes, but the limit is {ARGUMENT_ALIGNMENT}"
            ));
        }
        let offset = end.next_multiple_of(alignment);
        let size = layout.size(ty);
        end = offset + size;
        u32::try_from(end).map_err(|_| format!("takes {end} bytes of arguments"))?;
        let offset = offset as u32;
        let size = size as u32;
        let is_const = has("const");
        let is_restrict = has("restrict") || (copied.is_none() && kernel.has_attribute(place, "noalias"));
        let is_volatile = has("volatile");
        let is_written = match kind {
            ArgumentKind::Global => !kernel.has_attribute(place, "readonly") && may_write_through(*parameter),
            ArgumentKind::Local { .. } => true,
            ArgumentKind::Image { access, .. } => access != Access::Read,
            ArgumentKind::Value | ArgumentKind::Constant | ArgumentKind::Sampler => false,
        };
        arguments.push(Argument {
            kind,
            offset,
            size,
            is_written,
            name,
            type_name,
            is_const,
            is_restrict,
            is_volatile,
        });
    }
    Ok(arguments)
}

fn pointer_kind(address_space: u32, stated_alignment: Option<u64>) -> Option<ArgumentKind> {
    let alignment = (stated_alignment.unwrap_or(1) as u32).max(local::WIDEST_ALIGNMENT);
    match address_space {
        space::GLOBAL => Some(ArgumentKind::Global),
        space::CONSTANT => Some(ArgumentKind::Constant),
        space::LOCAL => Some(ArgumentKind::Local { alignment }),
        // This is a function pointer, which Keel represents as a number, or a `nullptr_t`.
        space::PRIVATE => Some(ArgumentKind::Value),
        _ => None,
    }
}

fn value_kind(base_type: &str, access: &str) -> Option<ArgumentKind> {
    let access = match (access, base_type) {
        ("read_only", _) => Access::Read,
        ("write_only", _) => Access::Write,
        ("read_write", _) => Access::ReadWrite,
        (_, "sampler_t") => return Some(ArgumentKind::Sampler),
        (_, "queue_t" | "clk_event_t" | "reserve_id_t") => return None,
        _ => return Some(ArgumentKind::Value),
    };
    IMAGE_TYPES.iter().find(|row| row.0 == base_type).map(|&(_, kind)| ArgumentKind::Image { kind, access })
}
