//! What each ID stands for.
//!
//! LLVM does not validate its inputs, so every lookup here checks the kind of the definition.

use keel_abi::image::ImageKind;
use keel_abi::program::Access;
use keel_llvm::{Module, Type, Value};
use rustc_hash::FxHashMap;
use spirv::Decoration;

use crate::Options;
use crate::annotations::Annotations;
use crate::error::{ReadError, Result, ensure, invalid};
use crate::operands::Id;

/// A type, with what SPIR-V knows of it and LLVM does not.
#[derive(Clone, Copy, Debug)]
pub struct SpirvType {
    pub ty: Type,
    pub kind: Kind,
    /// How deeply the type nests, and how many types it would contain if none were shared. LLVM recurses over
    /// both.
    pub depth: u32,
    pub nodes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Data,
    Void,
    Function,
    /// A pointer with the ID of its pointee, unless it is untyped.
    Pointer(Option<Id>),
    Image(ImageKind, Access),
    Sampler,
    /// An image and a sampler, in a struct.
    SampledImage(ImageKind),
    Event,
}

impl SpirvType {
    pub fn leaf(ty: Type, kind: Kind) -> Self {
        Self { ty, kind, depth: 0, nodes: 1 }
    }

    pub fn has_values(self) -> bool {
        !matches!(self.kind, Kind::Void | Kind::Function)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Typed {
    pub value: Value,
    pub shape: SpirvType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    OpenCl,
    /// `NonSemantic.Shader.DebugInfo`, or `OpenCL.DebugInfo.100`.
    Debug {
        is_of_opencl: bool,
    },
    /// Any other that a reader may skip.
    Ignored,
}

#[derive(Clone, Debug)]
pub enum Definition {
    Type(SpirvType),
    Value(Typed),
    Function(Value),
    Text(String),
    Set(InstructionSet),
    /// Any use of this ID fails with the same error.
    Unsupported(Box<ReadError>),
}

pub struct Table<'a> {
    pub module: &'a Module,
    pub options: &'a Options,
    pub annotations: Annotations<'a>,
    bound: u32,
    definitions: FxHashMap<Id, Definition>,
}

impl<'a> Table<'a> {
    pub fn new(module: &'a Module, options: &'a Options, annotations: Annotations<'a>, bound: u32) -> Self {
        Self { module, options, annotations, bound, definitions: FxHashMap::default() }
    }

    /// An unsupported ID may be defined again, since the result of an unknown instruction is a guess.
    pub fn define(&mut self, id: Id, definition: Definition) -> Result {
        ensure!(
            (1..self.bound).contains(&id),
            invalid!("the ID {id} is outside the bound of {}", self.bound)
        );
        let old = self.definitions.insert(id, definition);
        ensure!(
            matches!(old, None | Some(Definition::Unsupported(_))),
            invalid!("the ID {id} is defined twice")
        );
        Ok(())
    }

    pub fn forget(&mut self, id: Id) {
        self.definitions.remove(&id);
    }

    pub fn is_defined(&self, id: Id) -> bool {
        self.definitions.contains_key(&id)
    }

    fn get<'t, T>(&'t self, id: Id, noun: &str, pick: impl Fn(&'t Definition) -> Option<T>) -> Result<T> {
        match self.definitions.get(&id) {
            None => Err(invalid!("the ID {id} is not defined")),
            Some(Definition::Unsupported(error)) => Err(ReadError::clone(error)),
            Some(definition) => pick(definition).ok_or_else(|| invalid!("the ID {id} is not {noun}")),
        }
    }

    pub fn shape(&self, id: Id) -> Result<SpirvType> {
        self.get(id, "a type", |it| if let Definition::Type(shape) = it { Some(*shape) } else { None })
    }

    /// Looks up a type that has values and a size.
    pub fn data_shape(&self, id: Id) -> Result<SpirvType> {
        let shape = self.shape(id)?;
        ensure!(shape.has_values(), invalid!("the type {id} has no values"));
        Ok(shape)
    }

    pub fn pointee(&self, pointer: SpirvType) -> Result<SpirvType> {
        let Kind::Pointer(Some(pointee)) = pointer.kind else {
            return Err(invalid!("it lacks a typed pointer"));
        };
        self.data_shape(pointee)
    }

    pub fn typed(&self, id: Id) -> Result<Typed> {
        self.get(id, "a value", |it| if let Definition::Value(typed) = it { Some(*typed) } else { None })
    }

    pub fn value_of_type(&self, id: Id, ty: Type) -> Result<Value> {
        let value = self.typed(id)?.value;
        ensure!(value.ty() == ty, invalid!("the value {id} has another type than is needed here"));
        Ok(value)
    }

    /// Looks up a constant integer.
    pub fn number(&self, id: Id) -> Result<u64> {
        self.typed(id)?.value.as_u64().ok_or_else(|| invalid!("the value {id} is not a constant integer"))
    }

    pub fn function(&self, id: Id) -> Result<Value> {
        self.get(id, "a function", |it| {
            if let Definition::Function(function) = it { Some(*function) } else { None }
        })
    }

    pub fn text(&self, id: Id) -> Result<&str> {
        self.get(id, "a string", |it| if let Definition::Text(text) = it { Some(&**text) } else { None })
    }

    pub fn set(&self, id: Id) -> Result<InstructionSet> {
        self.get(id, "an instruction set", |it| if let Definition::Set(set) = it { Some(*set) } else { None })
    }

    /// The alignment that an ID is decorated with.
    pub fn alignment(&self, id: Id) -> Result<Option<u32>> {
        let by_id =
            self.annotations.number(id, Decoration::AlignmentId).map(|it| self.number(it)).transpose()?;
        alignment(by_id.or(self.annotations.number(id, Decoration::Alignment).map(u64::from)).unwrap_or(0))
    }
}

/// Validates an alignment. Zero means that none is stated.
pub fn alignment(bytes: u64) -> Result<Option<u32>> {
    let valid = u32::try_from(bytes).ok().filter(|bytes| bytes.count_ones() <= 1);
    Ok(Some(valid.ok_or_else(|| invalid!("the alignment {bytes} is no power of two"))?).filter(|&it| it > 0))
}
