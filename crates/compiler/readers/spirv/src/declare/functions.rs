//! Functions' signatures.

use keel_ir::convention;
use keel_llvm::{AttributePlace, Linkage, Type, Value};
use spirv::{Decoration, FunctionParameterAttribute};

use super::symbols::Symbols;
use crate::error::{ErrorKind, Result, ensure, invalid};
use crate::operands::{Id, Operands};
use crate::sections::Function;
use crate::table::{Definition, Kind, Table};

pub fn declare(table: &mut Table, symbols: &mut Symbols, source: &Function) -> Result<Value> {
    let header = Operands(source.header.operands);
    let id = header.word(1)?;
    let signature = table.shape(header.word(3)?)?;
    ensure!(signature.kind == Kind::Function, invalid!("its type is not a function's"));
    let types = signature.ty.parameters();
    ensure!(types.len() == source.parameters.len(), invalid!("its type has {} parameters", types.len()));
    let attributes = source.parameters.iter().zip(types).map(|(&parameter, ty)| {
        Attributes::of(table, Operands(parameter.operands), ty).map_err(|error| error.at(parameter))
    });
    let attributes = attributes.collect::<Result<Vec<_>>>()?;

    let function = table.module.add_function("", signature.ty);
    function.set_calling_convention(convention::FUNCTION);
    function.add_attribute(AttributePlace::Function, "nounwind", 0);
    (0..).zip(attributes).for_each(|(index, it)| it.apply(function, AttributePlace::Parameter(index)));
    symbols.name(table, id, function)?;
    if source.code.is_empty() {
        function.set_linkage(Linkage::LLVMExternalLinkage);
    }
    table.define(id, Definition::Function(function))?;
    Ok(function)
}

/// What is known of a parameter that is a pointer.
#[derive(Default)]
struct Attributes {
    copied: Option<Type>,
    alignment: Option<u32>,
    is_restrict: bool,
}

impl Attributes {
    fn of(table: &Table, parameter: Operands, ty: Type) -> Result<Self> {
        let shape = table.shape(parameter.word(0)?)?;
        let id = parameter.word(1)?;
        ensure!(shape.ty == ty, invalid!("it has another type than its function gives it"));
        if !ty.is_pointer() {
            return Ok(Self::default());
        }
        let has = |attribute| table.annotations.has_attribute(id, attribute);
        Ok(Self {
            copied: if has(FunctionParameterAttribute::ByVal) {
                Some(table.pointee(shape)?.ty)
            } else {
                None
            },
            alignment: table.alignment(id)?,
            is_restrict: has(FunctionParameterAttribute::NoAlias)
                || table.annotations.has(id, Decoration::Restrict),
        })
    }

    fn apply(self, function: Value, place: AttributePlace) {
        if let Some(ty) = self.copied {
            function.add_type_attribute(place, "byval", ty);
        }
        if let Some(bytes) = self.alignment {
            function.add_attribute(place, "align", bytes.into());
        }
        if self.is_restrict {
            function.add_attribute(place, "noalias", 0);
        }
    }
}

/// The address of a function. One that cannot be declared is null, since code that never runs may still point
/// to it.
pub fn address(table: &Table, id: Id) -> Result<Value> {
    match table.function(id) {
        Err(error) if error.kind == ErrorKind::Unsupported => Ok(Value::zero(Type::pointer(0))),
        function => function,
    }
}
