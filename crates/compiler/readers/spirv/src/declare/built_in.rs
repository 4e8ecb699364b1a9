//! Built-in variables, such as a work-item's ID.
//!
//! Compilers read them in any way that a variable can be read, including through casts and byte offsets. So
//! each function that uses one gets a private copy of its value, which the optimiser then promotes to
//! registers.

use keel_builtins::emit::{Emitter, Span};
use keel_ir::ops::{Query, Range};
use keel_llvm::{Module, Type, Value};
use spirv::BuiltIn;

use crate::error::{Result, ensure, enumerant, invalid, unsupported};

#[derive(Clone, Copy)]
enum Source {
    Range(Range),
    Scalar(fn(&Emitter) -> Value),
    /// The first word of a ballot.
    Mask(fn(&Emitter) -> Value),
}

fn source(built_in: BuiltIn) -> Option<Source> {
    Some(match built_in {
        BuiltIn::GlobalInvocationId => Source::Range(Range::GlobalId),
        BuiltIn::LocalInvocationId => Source::Range(Range::LocalId),
        BuiltIn::WorkgroupId => Source::Range(Range::GroupId),
        BuiltIn::GlobalOffset => Source::Range(Range::GlobalOffset),
        BuiltIn::GlobalSize => Source::Range(Range::GlobalSize),
        BuiltIn::WorkgroupSize => Source::Range(Range::LocalSize),
        BuiltIn::EnqueuedWorkgroupSize => Source::Range(Range::EnqueuedLocalSize),
        BuiltIn::NumWorkgroups => Source::Range(Range::NumGroups),
        BuiltIn::WorkDim => Source::Scalar(|e| e.query(Query::WorkDim)),
        BuiltIn::GlobalLinearId => Source::Scalar(|e| e.global_linear_id()),
        BuiltIn::LocalInvocationIndex => Source::Scalar(|e| e.local_linear_id()),
        BuiltIn::SubgroupSize => Source::Scalar(|e| e.sub_group_size()),
        BuiltIn::SubgroupMaxSize => Source::Scalar(|e| e.query(Query::SubGroupMaxSize)),
        BuiltIn::NumSubgroups => Source::Scalar(|e| e.sub_group_count(Range::LocalSize)),
        BuiltIn::NumEnqueuedSubgroups => Source::Scalar(|e| e.sub_group_count(Range::EnqueuedLocalSize)),
        BuiltIn::SubgroupId => Source::Scalar(|e| e.query(Query::SubGroupId)),
        BuiltIn::SubgroupLocalInvocationId => Source::Scalar(|e| e.lane()),
        BuiltIn::SubgroupEqMask => Source::Mask(|e| e.shl(Value::i32(1), e.lane())),
        BuiltIn::SubgroupGeMask => Source::Mask(|e| e.mask_beyond(Span::Exclusive)),
        BuiltIn::SubgroupGtMask => Source::Mask(|e| e.mask_beyond(Span::Inclusive)),
        BuiltIn::SubgroupLeMask => Source::Mask(|e| e.span_mask(Span::Inclusive)),
        BuiltIn::SubgroupLtMask => Source::Mask(|e| e.span_mask(Span::Exclusive)),
        _ => return None,
    })
}

#[derive(Default)]
pub struct BuiltIns {
    variables: Vec<Value>,
    sources: Vec<Source>,
}

impl BuiltIns {
    /// A variable that stands for the built-in until [`Self::replace`].
    pub fn declare(&mut self, module: &Module, number: u32, ty: Type, address_space: u32) -> Result<Value> {
        let built_in = BuiltIn::from_u32(number);
        let source = built_in
            .and_then(source)
            .ok_or_else(|| unsupported!("the built-in {}", enumerant(built_in, number)))?;
        let length = match source {
            Source::Range(_) => 3,
            Source::Scalar(_) => 1,
            Source::Mask(_) => 4,
        };
        let fits = !ty.is_array() && ty.element().is_int() && ty.count() == length;
        ensure!(fits, invalid!("the built-in {} has a wrong type", enumerant(built_in, number)));
        self.sources.push(source);
        Ok(*self.variables.push_mut(module.add_global("", ty, address_space)))
    }

    pub fn replace(&self, module: &Module) {
        keel_ir::replace_variables(module, &self.variables, |builder, index| {
            let variable = self.variables[index];
            let ty = variable.value_type();
            let alignment = module.layout().alignment(variable.value_type());
            let copy = builder.variable(ty, alignment);
            let store = builder.store(Value::undef(ty), copy, alignment);
            let e = Emitter::before(module, store);
            let value = match self.sources[index] {
                Source::Range(range) => e.pack(&e.ranges(range)),
                Source::Scalar(emit) => emit(&e),
                Source::Mask(emit) => e.padded(&[emit(&e)]),
            };
            store.set_operand(0, e.resize(value, ty, false));
            builder.address_space_cast(copy, variable.ty())
        });
        for &variable in &self.variables {
            // Only initial values and dead constants can still name it.
            variable.replace_uses_with(Value::zero(variable.ty()));
            variable.erase();
        }
    }
}
