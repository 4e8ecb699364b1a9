//! Entry points. Each becomes a kernel that calls its function, described as clang describes one.

use keel_abi::frame::THREAD_MEMORY_ALIGNMENT;
use keel_abi::program::{ARGUMENT_ALIGNMENT, Access, EXPLICIT_SIMD, SUB_GROUP_SIZES};
use keel_ir::kernel::{
    FLUSHES_DENORMALS, IS_EXPLICIT_SIMD, NO_OPTIMISATION, SUB_GROUP_COUNT, UNIFORM_GROUPS, image_type_name,
    type_name,
};
use keel_ir::{convention, space};
use keel_llvm::{AttributePlace, Builder, IntPredicate, Opcode, Type, Value};
use keel_spirv_binary::Instruction;
use rustc_hash::FxHashMap;
use spirv::{Decoration, ExecutionMode, ExecutionModel, FunctionParameterAttribute, Op};

use crate::debug::DebugInfo;
use crate::error::{ErrorKind, Result, ensure, enumerant, invalid, unsupported};
use crate::esimd;
use crate::operands::{Id, Operands};
use crate::sections::{Function, Sections};
use crate::table::{Kind, SpirvType, Table};

pub fn add_all(table: &Table, debug_info: &DebugInfo, sections: &Sections) -> Result {
    let sources: FxHashMap<_, _> =
        sections.functions.iter().map(|it| (it.header.operands.get(1), it)).collect();
    let mut modes: FxHashMap<_, Vec<_>> = FxHashMap::default();
    sections.modes.iter().for_each(|&mode| modes.entry(mode.operands.first()).or_default().push(mode));
    for &entry in &sections.entry_points {
        let id = entry.operands.get(1);
        let source = sources.get(&id).filter(|source| !source.code.is_empty());
        let source =
            source.ok_or_else(|| invalid!("its function is missing, as in a truncated module").at(entry))?;
        let name = Operands(entry.operands).text(2)?.0;
        ensure!(
            table.module.global(&name).or(table.module.function(&name)).is_none(),
            invalid!("the name '{name}' is taken").at(entry)
        );
        match add(table, debug_info, entry, &name, source, modes.get(&id).map_or(&[], Vec::as_slice))
            .map_err(|it| it.at(entry))
        {
            Err(error) if error.kind == ErrorKind::Unsupported => {
                let kernel = table.module.function(&name).unwrap_or_else(|| new_kernel(table, &name, &[]));
                keel_ir::mark_unsupported(kernel, &error.describe());
            }
            outcome => outcome?,
        }
    }
    Ok(())
}

fn new_kernel(table: &Table, name: &str, parameters: &[Type]) -> Value {
    let kernel = table.module.add_function(name, Type::function(Type::void(), parameters));
    kernel.set_calling_convention(convention::KERNEL);
    kernel
}

fn add(
    table: &Table,
    debug_info: &DebugInfo,
    entry: Instruction,
    name: &str,
    source: &Function,
    modes: &[Instruction],
) -> Result {
    let model = entry.operands[0];
    ensure!(
        model == ExecutionModel::Kernel as u32,
        unsupported!("the execution model {}", enumerant(ExecutionModel::from_u32(model), model))
    );
    let body = table.function(entry.operands[1])?;
    if modes.iter().any(|mode| mode.operands.get(1) == Some(&(ExecutionMode::Initializer as u32))) {
        ensure!(source.parameters.is_empty(), invalid!("an initializer has parameters"));
        keel_ir::add_constructor(table.module, body);
        return Ok(());
    }
    let parameters = source
        .parameters
        .iter()
        .map(|&it| Parameter::read(table, Operands(it.operands)).map_err(|error| error.at(it)));
    let parameters = parameters.collect::<Result<Vec<_>>>()?;
    let kernel = new_kernel(table, name, &parameters.iter().map(|it| it.passed).collect::<Vec<_>>());
    let b = Builder::at_end(kernel.append_block());
    b.set_location(debug_info.open(table, kernel, &[]));
    let arguments: Vec<_> =
        (0..).zip(&parameters).map(|(index, it)| it.pass(&b, kernel, body, index)).collect();
    b.call_with_attributes(body, &arguments);
    b.ret(None);

    let describe = |kind: &str, text: &dyn Fn(&Parameter) -> String| {
        let texts: Vec<_> = parameters.iter().map(|it| Value::node_text(&text(it))).collect();
        kernel.set_global_metadata(&format!("kernel_arg_{kind}"), &texts);
    };
    describe("name", &|it| table.annotations.name(it.id).unwrap_or_default());
    describe("type", &|it| it.type_name(table));
    describe("base_type", &|it| it.type_name(table));
    describe("type_qual", &|it| it.qualifiers(table));
    describe("access_qual", &|it| it.access().into());
    if table.options.skips_optimisation {
        kernel.set_text_attribute(NO_OPTIMISATION, "");
    }
    if table.options.flushes_denormals {
        kernel.set_text_attribute(FLUSHES_DENORMALS, "");
    }
    kernel.set_text_attribute(UNIFORM_GROUPS, &table.options.uniform_groups.to_string());
    modes.iter().try_for_each(|&mode| apply_mode(table, kernel, mode).map_err(|error| error.at(mode)))
}

struct Parameter {
    id: Id,
    shape: SpirvType,
    /// The type that the kernel takes, which is one that a host can set.
    passed: Type,
    /// The type of a value that is passed by its address.
    copied: Option<Type>,
    alignment: Option<u32>,
}

impl Parameter {
    fn read(table: &Table, operands: Operands) -> Result<Self> {
        let shape = table.shape(operands.word(0)?)?;
        let id = operands.word(1)?;
        let mut this = Self { id, shape, passed: shape.ty, copied: None, alignment: table.alignment(id)? };
        match shape.kind {
            Kind::Pointer(_) if shape.ty.address_space() == space::PRIVATE => {
                let pointee = table.pointee(shape).map(|it| it.ty);
                let by_value = table.annotations.has_attribute(id, FunctionParameterAttribute::ByVal);
                if !by_value && !pointee.as_ref().is_ok_and(|ty| !ty.is_scalar()) {
                    // This is how DPC++ passes a `nullptr_t`.
                    return Ok(Self { passed: Type::i64(), ..this });
                }
                this.copied = Some(pointee?);
                // The function's own copy gets any greater alignment.
                this.alignment = this.alignment.map(|bytes| bytes.min(ARGUMENT_ALIGNMENT as u32));
            }
            Kind::Pointer(_) if shape.ty.address_space() == space::GENERIC => {
                this.passed = Type::pointer(space::GLOBAL)
            }
            Kind::Pointer(_) if shape.ty.address_space() == space::LOCAL => {
                let bytes = this.alignment.unwrap_or(1);
                ensure!(
                    bytes as usize <= THREAD_MEMORY_ALIGNMENT,
                    unsupported!("local memory aligned to {bytes} bytes")
                );
            }
            Kind::Data if shape.ty == Type::bool() => this.passed = Type::i8(),
            Kind::Data | Kind::Pointer(_) | Kind::Image(..) | Kind::Sampler => {}
            kind => return Err(unsupported!("a kernel's parameter of the kind {kind:?}")),
        }
        Ok(this)
    }

    /// Adds the attributes of the kernel's parameter, and returns the value to pass to its function.
    fn pass(&self, b: &Builder, kernel: Value, body: Value, index: u32) -> Value {
        let place = AttributePlace::Parameter(index);
        let given = kernel.parameters()[index as usize];
        if self.passed.is_pointer() {
            if let Some(ty) = self.copied {
                kernel.add_type_attribute(place, "byval", ty);
            }
            if let Some(bytes) = self.alignment {
                kernel.add_attribute(place, "align", bytes.into());
            }
            if body.has_attribute(place, "noalias") {
                kernel.add_attribute(place, "noalias", 0);
            }
            b.address_space_cast(given, self.shape.ty)
        } else if self.shape.ty.is_pointer() {
            b.cast(Opcode::LLVMIntToPtr, given, self.shape.ty)
        } else if self.passed != self.shape.ty {
            b.icmp(IntPredicate::LLVMIntNE, given, Value::zero(self.passed))
        } else {
            given
        }
    }

    fn type_name(&self, table: &Table) -> String {
        match self.shape.kind {
            Kind::Image(kind, _) => image_type_name(kind).into(),
            Kind::Sampler => "sampler_t".into(),
            Kind::Pointer(_) if !self.passed.is_pointer() => type_name(self.passed, true),
            Kind::Pointer(_) if self.copied.is_none() => {
                table.pointee(self.shape).map_or("void".into(), |pointee| type_name(pointee.ty, true)) + "*"
            }
            _ => type_name(self.copied.unwrap_or(self.shape.ty), true),
        }
    }

    fn qualifiers(&self, table: &Table) -> String {
        let has = |attribute| table.annotations.has_attribute(self.id, attribute);
        let all = [
            ("const", has(FunctionParameterAttribute::NoWrite)),
            ("restrict", has(FunctionParameterAttribute::NoAlias)),
            ("volatile", table.annotations.has(self.id, Decoration::Volatile)),
        ];
        all.iter().filter(|it| it.1 && self.copied.is_none()).map(|it| it.0).collect::<Vec<_>>().join(" ")
    }

    fn access(&self) -> &'static str {
        match self.shape.kind {
            Kind::Image(_, Access::Read) => "read_only",
            Kind::Image(_, Access::Write) => "write_only",
            Kind::Image(_, Access::ReadWrite) => "read_write",
            _ => "none",
        }
    }
}

fn apply_mode(table: &Table, kernel: Value, instruction: Instruction) -> Result {
    use ExecutionMode::*;
    let operands = Operands(instruction.operands);
    let number = |index: usize| -> Result<u32> {
        let word = operands.word(2 + index)?;
        let is_id = instruction.op() == Some(Op::ExecutionModeId);
        Ok(if is_id { table.number(word)?.min(u32::MAX.into()) as u32 } else { word })
    };
    let set = |kind: &str, count: usize| {
        let numbers = (0..count).map(number).collect::<Result<Vec<_>>>()?;
        ensure!(!numbers.contains(&0), invalid!("it has a size of 0"));
        kernel
            .set_global_metadata(kind, &numbers.iter().map(|&it| Value::i32(it as i32)).collect::<Vec<_>>());
        Ok(())
    };
    match ExecutionMode::from_u32(operands.word(1)?) {
        Some(LocalSize | LocalSizeId) => set("reqd_work_group_size", 3),
        Some(LocalSizeHint | LocalSizeHintId) => set("work_group_size_hint", 3),
        Some(SubgroupsPerWorkgroup | SubgroupsPerWorkgroupId) => set(SUB_GROUP_COUNT, 1),
        Some(SubgroupSize) if SUB_GROUP_SIZES.contains(&number(0)?) => set("intel_reqd_sub_group_size", 1),
        Some(SubgroupSize) if number(0)? == EXPLICIT_SIMD && esimd::is_explicit(table, operands.word(0)?) => {
            kernel.set_text_attribute(IS_EXPLICIT_SIMD, "");
            set("intel_reqd_sub_group_size", 1)
        }
        Some(SharedLocalMemorySizeINTEL) => {
            number(0).map(|bytes| esimd::set_local_bytes(kernel, bytes.into()))
        }
        Some(SubgroupSize) => Err(unsupported!("sub-groups of {} work-items", number(0)?)),
        Some(DenormFlushToZero) if number(0)? == 32 => {
            kernel.set_text_attribute(FLUSHES_DENORMALS, "");
            Ok(())
        }
        Some(DenormFlushToZero) => {
            Err(unsupported!("the execution mode DenormFlushToZero for {} bits", number(0)?))
        }
        Some(DenormPreserve) if number(0)? == 32 => {
            kernel.remove_text_attribute(FLUSHES_DENORMALS);
            Ok(())
        }
        Some(mode @ (RoundingModeRTZ | RoundingModeRTPINTEL | RoundingModeRTNINTEL | Finalizer)) => {
            Err(unsupported!("the execution mode {mode:?}"))
        }
        // The rest are hints, permissions, and requests for what Keel always does.
        _ => Ok(()),
    }
}
