//! Finds what measurement could change about an optimised entry, and makes the changes that a candidate asks for.
//!
//! Every choice about rounding has been made by now, so none of this changes a result.

use keel_abi::choices::{Adjustment, Alternatives, ArgumentField};
use keel_abi::ptx::{GpuVariant, REGISTERS};
use keel_ir::arguments::{apply_constants, integer_fields, specialisable};
use keel_llvm::{AttributePlace, Module, Value};

use super::{coarsening, effects, tables};

/// A longer kernel has little to gain from sharing its start.
const MOST_COARSENED: usize = 400;

pub fn integer_arguments(module: &Module, entry: Value, variant: &GpuVariant) -> Vec<(ArgumentField, Value)> {
    let parameters = (0..).zip(entry.parameters()).zip(&variant.arguments);
    let fields = parameters.flat_map(|((n, parameter), &slot)| {
        integer_fields(
            parameter,
            slot,
            entry.has_attribute(AttributePlace::Parameter(n), "byval"),
            module.layout(),
        )
    });
    fields.collect()
}

/// The arguments that point to buffers.
struct Buffers {
    all: Vec<ArgumentField>,
    /// Those that the entry only reads, and that it does not yet take for constant. They have their positions.
    unwritten: Vec<(u32, Value)>,
}

impl Buffers {
    fn of(module: &Module, entry: Value, variant: &GpuVariant) -> Self {
        let mut buffers = Self { all: Vec::new(), unwritten: Vec::new() };
        let written =
            effects::written_parameters(entry, module.layout()).filter(|_| !effects::may_synchronise(module));
        let Some(written) = written else { return buffers };
        for ((n, parameter), &field) in (0..).zip(entry.parameters()).zip(&variant.arguments) {
            let has = |name| entry.has_attribute(AttributePlace::Parameter(n), name);
            if parameter.ty().is_pointer() && parameter.is_used() && !has("byval") {
                buffers.all.push(field);
                buffers
                    .unwritten
                    .extend((!written.contains(&parameter) && !has("noalias")).then_some((n, parameter)));
            }
        }
        buffers
    }
}

/// Lets loads through a parameter use the cache for read-only data, and pass stores and barriers.
pub fn assume_constant(entry: Value, parameter: u32) {
    let place = AttributePlace::Parameter(parameter);
    ["readnone", "writeonly"].into_iter().for_each(|it| entry.remove_attribute(place, it));
    ["noalias", "readonly"].into_iter().for_each(|it| entry.add_attribute(place, it, 0));
}

pub fn alternatives(module: &Module, entry: Value, variant: &GpuVariant) -> Alternatives {
    let Buffers { all, unwritten } = Buffers::of(module, entry, variant);
    let parameters: Vec<_> = unwritten.iter().map(|&(_, parameter)| parameter).collect();
    let mut adjustments: Vec<_> =
        tables::promising(module, entry, variant, &parameters).into_iter().map(Adjustment::Table).collect();
    if effects::has_independent_threads(entry) && entry.instructions().len() <= MOST_COARSENED {
        adjustments.extend([4, 2].map(Adjustment::GroupsPerBlock));
    }
    adjustments.extend(keel_ir::has_loop(entry).then_some(Adjustment::UnrollFurther));
    Alternatives {
        is_quick: false,
        adjustments,
        integers: specialisable(integer_arguments(module, entry, variant)),
        buffers: if unwritten.is_empty() { Vec::new() } else { all },
    }
}

/// Applies what is assumed of the arguments. Returns whether the code should be optimised again.
pub fn specialise(module: &Module, entry: Value, variant: &GpuVariant) -> bool {
    let choices = &variant.choices;
    if choices.has_distinct_buffers {
        Buffers::of(module, entry, variant)
            .unwritten
            .into_iter()
            .for_each(|(n, _)| assume_constant(entry, n));
    }
    apply_constants(integer_arguments(module, entry, variant), &choices.constants);
    let may_unroll = choices.makes_constants();
    if may_unroll {
        // LLVM has marked each loop that it has unrolled, and would leave it alone.
        entry
            .blocks()
            .into_iter()
            .filter_map(|it| it.terminator())
            .for_each(|it| it.set_metadata("llvm.loop", None));
    }
    may_unroll || choices.has_distinct_buffers
}

/// Applies the choices about threads. Returns whether the code should be optimised again.
pub fn map_to_threads(entry: Value, variant: &GpuVariant) -> bool {
    let choices = &variant.choices.gpu;
    if let Some(registers) = choices.registers {
        let threads = variant.assumptions.shape.block.most_threads().next_multiple_of(keel_abi::ptx::WARP);
        entry.set_text_attribute("nvvm.minctasm", &(REGISTERS / (registers * threads)).max(1).to_string());
    }
    choices.groups_per_block.map(|count| coarsening::run_groups_in_turn(entry, count)).is_some()
}
