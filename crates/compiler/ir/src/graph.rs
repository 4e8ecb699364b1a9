//! The reference graph of a module's functions and variables.

use std::collections::HashMap;

use keel_llvm::{Module, Value};

/// The references among a module's symbols, which are its functions and global variables.
///
/// It is made from the symbols' lists of uses, so it costs little however long the functions are. Every
/// list that it returns is in module order, variables first.
pub struct Graph {
    symbols: Vec<Value>,
    numbers: HashMap<Value, usize>,
    references: Vec<Vec<usize>>,
    referrers: Vec<Vec<usize>>,
}

impl Graph {
    pub fn new(module: &Module) -> Self {
        let symbols = [module.globals(), module.functions()].concat();
        let numbers: HashMap<_, _> = symbols.iter().copied().zip(0..).collect();
        let mut references = vec![Vec::new(); symbols.len()];
        let mut referrers = Vec::new();
        for (number, &symbol) in symbols.iter().enumerate() {
            let mut owners: Vec<_> =
                final_users(symbol).into_iter().map(|user| numbers[&owner(user)]).collect();
            owners.sort_unstable();
            owners.dedup();
            owners.iter().for_each(|&owner| references[owner].push(number));
            referrers.push(owners);
        }
        Self { symbols, numbers, references, referrers }
    }

    /// The roots, and all that they refer to transitively.
    pub fn reached_from(&self, roots: impl IntoIterator<Item = Value>) -> Vec<Value> {
        self.closure(&self.references, roots)
    }

    /// The targets, and all that refers to them transitively.
    pub fn reaching(&self, targets: impl IntoIterator<Item = Value>) -> Vec<Value> {
        self.closure(&self.referrers, targets)
    }

    /// The symbols that a function's body or a variable's initializer refers to.
    pub fn references(&self, symbol: Value) -> impl Iterator<Item = Value> {
        self.references[self.numbers[&symbol]].iter().map(|&number| self.symbols[number])
    }

    /// The functions and variables that name a symbol.
    pub fn referrers(&self, symbol: Value) -> impl Iterator<Item = Value> {
        self.referrers[self.numbers[&symbol]].iter().map(|&number| self.symbols[number])
    }

    pub fn is_recursive(&self, function: Value) -> bool {
        self.reached_from(self.references(function)).contains(&function)
    }

    fn closure(&self, edges: &[Vec<usize>], starts: impl IntoIterator<Item = Value>) -> Vec<Value> {
        let mut seen = vec![false; self.symbols.len()];
        let mut pending: Vec<_> = starts.into_iter().map(|start| self.numbers[&start]).collect();
        let mut found = Vec::new();
        while let Some(number) = pending.pop() {
            if !std::mem::replace(&mut seen[number], true) {
                found.push(number);
                pending.extend(&edges[number]);
            }
        }
        found.sort_unstable();
        found.into_iter().map(|number| self.symbols[number]).collect()
    }
}

/// The instructions, variables and functions that use a symbol, directly or inside constants.
pub(crate) fn final_users(symbol: Value) -> Vec<Value> {
    let mut pending = symbol.users();
    let mut found = Vec::new();
    while let Some(user) = pending.pop() {
        if user.is_instruction() || is_symbol(user) {
            found.push(user);
        } else {
            pending.extend(user.users());
        }
    }
    found
}

pub(crate) fn is_symbol(value: Value) -> bool {
    value.is_function() || value.is_global_variable()
}

/// The function that contains an instruction. A symbol is its own owner.
pub(crate) fn owner(user: Value) -> Value {
    if user.is_instruction() { user.block().function() } else { user }
}
