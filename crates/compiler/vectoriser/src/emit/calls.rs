//! The vector forms of functions, and their calls.
//!
//! A form takes the mask as an integer, and then the parts of each argument. A pointer into an interleaved array is
//! followed by that array's address.

use std::cell::{Cell, RefCell};

use keel_llvm::{AttributePlace, Builder, Module, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use super::branches::insertion_point;
use super::context::{EmitContext, VectorForm};
use super::control::flow::emit_region;
use super::lanes::part_types;
use super::storage::{Storage, stack_variables};
use super::tiles::SimdPosition;
use super::widener::Widener;
use crate::analysis::induction::incoming;
use crate::analysis::shape::Shape;
use crate::machine::Machine;
use crate::plan::Plan;
use crate::vector_factor::VectorFactor;

/// LLVM's `fastcc`.
pub const FAST_CONVENTION: u32 = 8;

pub fn emit_forms<'a>(
    module: &Module,
    kernel: &'a Plan<'a>,
    machine: Machine,
    scalarised: &RefCell<Vec<Value>>,
) -> Vec<VectorForm<'a>> {
    let forms: Vec<_> =
        kernel.forms.iter().map(|plan| VectorForm { plan, function: declare(module, plan) }).collect();
    for form in &forms {
        define(form.function, form.plan, &forms, machine, scalarised);
    }
    forms
}

fn result_shape(vf: VectorFactor) -> Shape {
    if vf.lanes() == 1 { Shape::UNIFORM } else { Shape::varying(vf.rows > 1) }
}

fn declare(module: &Module, form: &Plan) -> Value {
    let (scalar, vf) = (form.structure.function, form.vf);
    let mut parameters = vec![Type::int(vf.lanes())];
    for parameter in scalar.parameters() {
        parameters.extend(part_types(vf, form.shape(parameter), parameter.ty()));
        parameters.extend(form.structure.private.interleaved(parameter).map(|_| Type::pointer(0)));
    }
    let result = scalar.value_type().result();
    let result = if result.is_void() { result } else { part_types(vf, result_shape(vf), result)[0] };
    let function =
        module.add_function(&format!("{}.vector", scalar.name()), Type::function(result, &parameters));
    function.internalize();
    function.set_calling_convention(FAST_CONVENTION);
    function.add_attribute(AttributePlace::Function, "nounwind", 0);
    function
}

fn define(
    function: Value,
    form: &Plan,
    forms: &[VectorForm],
    machine: Machine,
    scalarised: &RefCell<Vec<Value>>,
) {
    let b = &Builder::at_end(function.append_block());
    let storage = &Storage::default();
    let mut variables = stack_variables(b, form, storage);
    let mut arguments = FxHashMap::default();
    let mut given = function.parameters().into_iter();
    let mut take = || given.next().expect("the form was declared with these parameters");
    let mask = b.bitcast(take(), Type::bool().vector(form.vf.lanes()));
    for parameter in form.structure.function.parameters() {
        let parts = part_types(form.vf, form.shape(parameter), parameter.ty());
        arguments.insert(parameter, parts.iter().map(|_| take()).collect());
        variables.extend(form.structure.private.interleaved(parameter).map(|_| (parameter, take())));
    }
    let ty = function.value_type().result();
    let result = (!ty.is_void()).then(|| b.variable(ty, 64));
    let prologue = insertion_point(b);
    // A function gets all that it needs of the launch through its parameters.
    let [pointer, number, extent] = [Type::pointer(0), Type::i64(), Type::i32()].map(Value::poison);
    let cx = EmitContext {
        b,
        plan: form,
        machine,
        storage,
        general: None,
        is_warp_synchronous: false,
        frame: pointer,
        local: pointer,
        scratch: pointer,
        scratch_end: number,
        prologue,
        extents: [extent; 3],
        group_id: &Cell::new([number; 3]),
        group_number: number,
        is_first_group: Value::bool(false),
        table: &Default::default(),
        debug_variables: &[],
        batch_length: number,
        arguments: &arguments,
        forms,
        result,
        variables: &variables,
        scalarised,
    };
    let position = SimdPosition { coordinates: [extent; 3], tile: pointer, index: extent };
    let mask = if form.vf.lanes() == 1 { Value::int(mask.ty(), 1) } else { mask };
    emit_region(&mut Widener::new(&cx, position, mask, prologue), 0, &|_, _| {
        unreachable!("a form has one region")
    });
    b.ret(result.map(|variable| b.load(ty, variable, 64)));
}

impl Widener<'_> {
    pub fn call_form(&mut self, call: Value, index: usize) {
        let VectorForm { plan: form, function } = self.cx.forms[index];
        let mut arguments = vec![self.lanes.bits(self.mask)];
        for (argument, parameter) in call.arguments().into_iter().zip(form.structure.function.parameters()) {
            arguments.extend(self.parts_as(argument, form.shape(parameter)));
            if let Some(array) = self.plan.structure.private.interleaved(argument) {
                arguments.push(self.array_start(array.root));
            }
        }
        let result = self.b.call(function, &arguments);
        if !call.ty().is_void() {
            self.define(call, &[result], result_shape(self.plan.vf));
        }
    }

    /// Keeps the result of the lanes that return from the block `from`, or from its successor `to`, which does
    /// nothing else.
    pub fn keep_result(&mut self, from: usize, to: Option<usize>, mask: Value) {
        let graph = &self.plan.structure.graph;
        let end = *graph.instructions[to.unwrap_or(from)].last().expect("a block has a terminator");
        let Some(variable) = self.cx.result.filter(|_| end.is(Opcode::LLVMRet)) else { return };
        let mut value = end.operand(0);
        if value.is_phi() && Some(graph.block_of(value)) == to {
            value = incoming(value, graph, from);
        }
        let shape = result_shape(self.plan.vf);
        let mut new = self.parts_as(value, shape)[0];
        if shape.is_varying() {
            new = self.lanes.blend(mask, new, self.b.load(new.ty(), variable, 64), value.ty());
        }
        self.b.store(new, variable, 64);
    }
}
