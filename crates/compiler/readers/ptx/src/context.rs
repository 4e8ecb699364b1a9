//! What the statements of a function in a module of PTX need to know beyond those of an `asm` statement.

use std::cell::Cell;
use std::collections::HashMap;

use keel_llvm::{Block, DebugInfoBuilder, DebugLocation, Scope, Value};

use crate::syntax::Statement;

pub struct FunctionContext<'a> {
    /// Where `ret` goes.
    pub end: Block,
    /// The variables and the functions of the module, by their names in PTX.
    pub symbols: &'a HashMap<String, Value>,
    pub lines: &'a Lines<'a>,
    /// It has put a local variable's address into 32 bits, as LLVM does with its option `nvptx-short-ptr`.
    pub has_short_addresses: Cell<bool>,
}

/// The module's line table. Without `.loc` directives, its lines are those of the PTX itself.
pub struct Lines<'a> {
    pub builder: DebugInfoBuilder,
    pub own_file: &'a str,
    pub files: &'a HashMap<u32, String>,
}

impl Lines<'_> {
    /// `place` is the file, the line and the column of the last `.loc`.
    pub fn location(&self, function: Value, statement: &Statement, place: Option<[u32; 3]>) -> DebugLocation {
        let named = place.and_then(|[file, line, column]| Some((&**self.files.get(&file)?, line, column)));
        let (file, line, column) = named.unwrap_or((self.own_file, statement.line, 0));
        self.builder.location(Scope::of(function), file, line, column)
    }
}
