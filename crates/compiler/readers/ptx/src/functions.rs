//! Kernels and functions: their types, their parameters and their results.

use std::cell::Cell;
use std::collections::HashMap;

use keel_ir::kernel::{MAX_GROUP_ITEMS, mark_as_cuda};
use keel_ir::signatures::UNTYPED;
use keel_ir::{convention, space};
use keel_llvm::{AttributePlace, Builder, Module, Type, Value};

use crate::calling::{function_type, returned_type};
use crate::context::{FunctionContext, Lines};
use crate::lowering::Environment;
use crate::registers::Registers;
use crate::syntax::{Function, Linkage, Variable};
use crate::variables::{private_type, set_linkage};
use crate::{Error, statements};

fn types_of(variables: &[Variable]) -> Vec<Type> {
    variables.iter().map(private_type).collect()
}

pub fn declare(module: &Module, source: &Function, architecture: Option<u32>, is_relocatable: bool) -> Value {
    let pointer =
        |it: &Variable| it.points_to.filter(|_| source.is_kernel && !it.is_aggregate && it.bytes() == 8);
    let type_of =
        |it: &Variable| pointer(it).map_or_else(|| private_type(it), |space| Type::pointer(space.number()));
    let parameters: Vec<_> = source.parameters.iter().map(type_of).collect();
    let function = module.add_function(&source.name, function_type(&types_of(&source.results), &parameters));
    function.set_calling_convention(if source.is_kernel { convention::KERNEL } else { convention::FUNCTION });
    function.set_text_attribute(UNTYPED, "true");
    for name in ["convergent", "nounwind"] {
        function.add_attribute(AttributePlace::Function, name, 0);
    }
    if !source.is_kernel {
        if source.body.is_some() {
            let linkage = if source.linkage == Linkage::Common { Linkage::Weak } else { source.linkage };
            set_linkage(function, linkage, is_relocatable);
        }
        return function;
    }
    for (index, parameter) in (0..).zip(&source.parameters) {
        let place = AttributePlace::Parameter(index);
        if parameter.is_aggregate {
            function.add_type_attribute(place, "byval", private_type(parameter));
            function.add_attribute(place, "align", parameter.alignment.into());
        }
    }
    mark_as_cuda(function, architecture);
    if let Some(threads) = source.most_threads.and_then(|it| u32::try_from(it).ok()) {
        function.set_text_attribute(MAX_GROUP_ITEMS, &threads.to_string());
    }
    if let Some(block) = source.required_block {
        function.set_global_metadata("reqd_work_group_size", &block.map(|side| Value::i32(side as i32)));
    }
    function
}

/// A kernel's argument as its parameter holds it.
pub fn as_integer(b: &Builder, argument: Value) -> Value {
    match argument.ty() {
        ty if !ty.is_pointer() => argument,
        ty if ty.address_space() == space::LOCAL => b.zext(b.ptrtoint(argument, Type::i32()), Type::i64()),
        _ => b.ptrtoint(b.address_space_cast(argument, Type::pointer(space::GENERIC)), Type::i64()),
    }
}

/// Gives a parameter or a result a place of its own, and returns that.
fn bind(b: &Builder, registers: &mut Registers, variable: &Variable) -> Value {
    let address = b.variable(private_type(variable), variable.alignment);
    if variable.space == "reg" {
        registers.declare_parameter(&variable.name, address, variable.element.width());
    } else {
        registers.declare_variable(&variable.name, address);
    }
    address
}

pub fn define(
    environment: Environment,
    source: &Function,
    symbols: &HashMap<String, Value>,
    lines: &Lines,
) -> Result<(), Error> {
    let is_vector_register = |it: &&Variable| it.space == "reg" && it.is_aggregate;
    if let Some(vector) = source.results.iter().chain(&source.parameters).find(is_vector_register) {
        return Err(Error { line: vector.line, message: "a vector must be passed as '.param'".into() });
    }
    if source.is_kernel && !source.results.is_empty() {
        return Err(Error { line: source.line, message: "a kernel cannot have a result".into() });
    }
    let function = symbols[&source.name];
    lines.builder.describe(function, &source.name);
    let (start, end) = (function.append_block(), function.append_block());
    let anchor = Builder::at_end(start).jump(end);
    let b = Builder::before(anchor);
    let mut registers = Registers::new();
    let given = function.parameters();
    let (result_pointers, arguments) = given.split_at(given.len() - source.parameters.len());
    for (parameter, &argument) in source.parameters.iter().zip(arguments) {
        if parameter.is_aggregate {
            registers.declare_variable(&parameter.name, argument);
        } else {
            b.store(as_integer(&b, argument), bind(&b, &mut registers, parameter), parameter.alignment);
        }
    }
    let results: Vec<_> = source.results.iter().map(|result| bind(&b, &mut registers, result)).collect();

    let b = Builder::at_end(end);
    for ((result, &from), &to) in source.results.iter().zip(&results).zip(result_pointers) {
        b.memcpy(to, from, Value::i64(result.bytes() as i64), 1);
    }
    b.ret(
        returned_type(&types_of(&source.results))
            .map(|ty| b.load(ty, results[0], source.results[0].alignment)),
    );

    let context = FunctionContext { end, symbols, lines, has_short_addresses: Cell::new(false) };
    let environment = Environment { function: Some(&context), ..environment };
    statements::lower(environment, &mut registers, anchor, source.body.as_deref().unwrap_or_default())
}
