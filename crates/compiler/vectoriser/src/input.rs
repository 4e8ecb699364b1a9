//! The values that the generated loops supply to a work-item. The portable module's IDs are lowered to these.

use keel_llvm::{AttributePlace, Builder, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    /// The work-item's coordinate in the work-group's iteration space: see
    /// [`crate::vector_factor::Geometry`].
    Coordinate(usize),
    GroupId(usize),
    /// The launch frame's field at this offset.
    Frame(usize),
    LocalMemory,
    /// This many bytes, which last as long as the call of the entry. They have the margins of local memory.
    Table(usize),
    /// Whether the work-group is among the first that the call runs.
    IsFirstGroup,
    ScratchStart,
    ScratchEnd,
    StackTop,
}

impl Input {
    pub fn of(instruction: Value) -> Option<Self> {
        let name = instruction.callee()?.name();
        let mut words = name.strip_prefix("spmd.")?.split('.');
        let kind = words.next()?;
        let number = words.next()?.parse().ok()?;
        Some(match kind {
            "coordinate" => Self::Coordinate(number),
            "group_id" => Self::GroupId(number),
            "frame" => Self::Frame(number),
            "local_memory" => Self::LocalMemory,
            "table" => Self::Table(number),
            "is_first_group" => Self::IsFirstGroup,
            "scratch_start" => Self::ScratchStart,
            "scratch_end" => Self::ScratchEnd,
            "stack_top" => Self::StackTop,
            _ => return None,
        })
    }

    pub fn emit(self, builder: &Builder, ty: Type) -> Value {
        let (kind, number) = match self {
            Self::Coordinate(dimension) => ("coordinate", dimension),
            Self::GroupId(dimension) => ("group_id", dimension),
            Self::Frame(offset) => ("frame", offset),
            Self::LocalMemory => ("local_memory", 0),
            Self::Table(bytes) => ("table", bytes),
            Self::IsFirstGroup => ("is_first_group", 0),
            Self::ScratchStart => ("scratch_start", 0),
            Self::ScratchEnd => ("scratch_end", 0),
            Self::StackTop => ("stack_top", 0),
        };
        let (function, is_new) = builder.declare(&format!("spmd.{kind}.{number}.{ty}"), ty, &[]);
        if is_new {
            for name in ["memory", "speculatable", "willreturn", "nosync", "nounwind"] {
                function.add_attribute(AttributePlace::Function, name, 0);
            }
            function.add_attribute(AttributePlace::Result, "noundef", 0);
        }
        builder.call(function, &[])
    }

    /// Emits an integer input that is known to lie in `start..end`.
    pub fn emit_within(self, builder: &Builder, ty: Type, start: u64, end: u64) -> Value {
        let call = self.emit(builder, ty);
        call.add_range(AttributePlace::Result, ty.bits(), start, end);
        call
    }
}
