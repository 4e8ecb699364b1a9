//! Replaces global variables by addresses that a function computes.

use std::collections::{HashMap, HashSet};

use keel_llvm::{Builder, Module, Opcode, Value};

use crate::graph::{final_users, is_symbol, owner};

/// Replaces every use of `variables` in the module's functions, inside constant expressions too.
///
/// `address` is called once for each function and variable, with a builder at the function's start and the
/// variable's index. It returns a pointer of the variable's type. The variables themselves stay.
pub fn replace_variables(
    module: &Module,
    variables: &[Value],
    mut address: impl FnMut(&Builder, usize) -> Value,
) {
    let indices: HashMap<Value, usize> = variables.iter().copied().zip(0..).collect();
    let users: HashSet<Value> = variables.iter().flat_map(|&variable| final_users(variable)).collect();
    let owners: HashSet<Value> = users.iter().map(|&user| owner(user)).collect();
    for function in module.functions().into_iter().filter(|function| owners.contains(function)) {
        let instructions = function.instructions();
        let start = instructions.iter().find(|instruction| !instruction.is(Opcode::LLVMAlloca));
        let builder = Builder::before(*start.expect("a block has a terminator"));
        let mut rewriter =
            Rewriter { builder, indices: &indices, address: &mut address, known: HashMap::new() };
        for instruction in instructions.into_iter().filter(|instruction| users.contains(instruction)) {
            for (index, operand) in (0..).zip(instruction.operands()) {
                instruction.set_operand(index, rewriter.rewrite(operand));
            }
        }
    }
}

struct Rewriter<'a> {
    builder: Builder,
    indices: &'a HashMap<Value, usize>,
    address: &'a mut dyn FnMut(&Builder, usize) -> Value,
    known: HashMap<Value, Value>,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, value: Value) -> Value {
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        let rewritten = match self.indices.get(&value) {
            Some(&index) => (self.address)(&self.builder, index),
            None if value.is_constant() && !is_symbol(value) => self.rewrite_constant(value),
            None => return value,
        };
        self.known.insert(value, rewritten);
        rewritten
    }

    fn rewrite_constant(&mut self, constant: Value) -> Value {
        let parts: Vec<_> = constant.operands().map(|operand| self.rewrite(operand)).collect();
        if constant.operands().eq(parts.iter().copied()) {
            return constant;
        }
        let builder = &self.builder;
        let ty = constant.ty();
        match (constant.opcode(), &parts[..]) {
            (Some(Opcode::LLVMGetElementPtr), [base, indices @ ..]) => {
                builder.gep(constant.indexed_type(), *base, indices)
            }
            (Some(opcode), &[operand]) => builder.cast(opcode, operand, ty),
            (Some(opcode @ (Opcode::LLVMAdd | Opcode::LLVMSub | Opcode::LLVMXor)), &[left, right]) => {
                builder.binary(opcode, left, right)
            }
            (Some(_), _) => panic!("cannot compute the constant {constant}"),
            (None, _) if ty.is_vector() => builder.pack(&parts),
            (None, _) => (0..)
                .zip(parts)
                .fold(Value::poison(ty), |whole, (index, part)| builder.insert_value(whole, part, index)),
        }
    }
}
