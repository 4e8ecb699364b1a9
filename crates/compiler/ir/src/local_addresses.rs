//! Constants that hold an address in local memory, which differs between work-groups.
//!
//! Compilers make one for the initializer list in `int *rows[] = {tile, tile + 16}`, and copy from it.

use keel_llvm::{Builder, Linkage, Module, Opcode, Type, Value};

use crate::graph::final_users;
use crate::local::is_local_variable;
use crate::{replace_variables, space};

/// Gives each function that uses such a constant a private copy. `demangle` gives a symbol's name for
/// messages.
pub fn privatise_local_addresses(module: &Module, demangle: impl Fn(&str) -> String) -> Result<(), String> {
    let mut holders = holders(module);
    // A constant that holds another's address must be privatised first.
    while let Some(&first) = holders.first() {
        let is_free = |holder: &Value| final_users(*holder).into_iter().all(Value::is_instruction);
        let position =
            holders.iter().position(is_free).ok_or_else(|| error_message(&demangle(&first.name())))?;
        let holder = holders.remove(position);
        let name = holder.name();
        if !holder.is_read_only() || !privatise(module, holder) {
            return Err(error_message(&demangle(&name)));
        }
    }
    Ok(())
}

fn error_message(name: &str) -> String {
    format!(
        "the initial value of '{name}' holds an address in local (shared) memory, which each work-group has to \
         itself: make it an automatic variable"
    )
}

fn holders(module: &Module) -> Vec<Value> {
    let mut pending: Vec<_> = module.globals().into_iter().filter(|&it| is_local_variable(it)).collect();
    let mut found = Vec::new();
    while let Some(variable) = pending.pop() {
        for user in final_users(variable) {
            if user.is_global_variable() && !found.contains(&user) {
                found.push(user);
                pending.push(user);
            }
        }
    }
    module.globals().into_iter().filter(|variable| found.contains(variable)).collect()
}

/// Returns false if the address might outlive the copy.
fn privatise(module: &Module, holder: Value) -> bool {
    let value = holder.initializer().expect("it holds an address");
    let alignment = holder.alignment().max(module.layout().alignment(value.ty()));
    let mut placeholders = Vec::new();
    replace_variables(module, &[holder], |b, _| {
        let copy = b.variable(value.ty(), alignment);
        b.store(value, copy, alignment);
        let placeholder = b.freeze(Value::poison(holder.ty()));
        placeholders.push(Placeholder { old: placeholder, new: copy });
        placeholder
    });
    // Clang gives private linkage to unnamed temporaries, whose lifetime ends with their function.
    let is_temporary = holder.linkage() == Linkage::LLVMPrivateLinkage;
    holder.replace_uses_with(Value::poison(holder.ty()));
    holder.erase();
    placeholders.into_iter().all(|it| it.redirect(is_temporary))
}

/// An address in the constant, and the corresponding address in its private copy.
struct Placeholder {
    old: Value,
    new: Value,
}

impl Placeholder {
    fn redirect(self, may_escape: bool) -> bool {
        let Self { old, new } = self;
        while let Some(&user) = old.users().first() {
            let b = Builder::before(user);
            let is_copy = user.callee().is_some_and(|it| it.name().starts_with("llvm.memcpy"));
            let is_redirected = match user.opcode() {
                Some(Opcode::LLVMLoad) => {
                    user.set_operand(0, new);
                    true
                }
                Some(Opcode::LLVMAddrSpaceCast) => Self { old: user, new }.redirect(may_escape),
                Some(Opcode::LLVMGetElementPtr) => {
                    let indices: Vec<_> = user.operands().skip(1).collect();
                    Self { old: user, new: b.gep(user.indexed_type(), new, &indices) }.redirect(may_escape)
                }
                _ if is_copy && user.operand(0) != old => {
                    b.memcpy(user.operand(0), new, user.operand(2), 1);
                    user.erase();
                    true
                }
                _ if may_escape && old.ty() == Type::pointer(space::GENERIC) => {
                    old.replace_uses_with(Builder::before(old).address_space_cast(new, old.ty()));
                    true
                }
                _ => false,
            };
            if !is_redirected {
                return false;
            }
        }
        old.erase();
        true
    }
}
