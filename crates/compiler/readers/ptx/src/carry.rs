//! Lets the carry flag pass between functions.
//!
//! Programs wrap `add.cc` and `addc` in functions of their own, and rely on those being inlined. The flag is a
//! variable of one function, so such functions are inlined before their PTX is lowered.

use std::collections::HashMap;

use keel_llvm::{AttributePlace, Module, Value};

/// How a piece of code meets the flag at its two ends.
#[derive(Clone, Copy, Default)]
pub struct CarryUse {
    /// Its first instruction that involves the flag reads it.
    reads_first: bool,
    /// Its last one writes it.
    writes_last: bool,
}

impl CarryUse {
    /// `None` if the text does not involve the flag.
    fn of_text(text: &str) -> Option<Self> {
        let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.');
        let of_word = |word: &str| {
            let reads_first = ["addc.", "subc.", "madc."].iter().any(|it| word.starts_with(it));
            let writes_last = word.split('.').skip(1).any(|it| it == "cc");
            (reads_first || writes_last).then_some(Self { reads_first, writes_last })
        };
        words.filter_map(of_word).reduce(Self::then)
    }

    fn then(self, later: Self) -> Self {
        Self { reads_first: self.reads_first, writes_last: later.writes_last }
    }
}

pub fn inline_partial_chains(module: &Module) -> Result<(), String> {
    let functions = module.functions();
    let mut uses = HashMap::new();
    let is_partial =
        |function: &Value| carry_use(*function, &mut uses).is_some_and(|it| it.reads_first || it.writes_last);
    let partial: Vec<Value> = functions.iter().copied().filter(is_partial).collect();
    if partial.is_empty() {
        return Ok(());
    }
    for function in partial.into_iter().filter(|&it| !keel_ir::kernel::is_kernel(it)) {
        function.remove_attribute(AttributePlace::Function, "noinline");
        function.remove_attribute(AttributePlace::Function, "optnone");
        function.add_attribute(AttributePlace::Function, "alwaysinline", 0);
    }
    module.run_passes("always-inline", None)
}

/// Takes a function's instructions in the order of their blocks, which in unoptimised code is that of the source.
fn carry_use(function: Value, known: &mut HashMap<Value, Option<CarryUse>>) -> Option<CarryUse> {
    if let Some(&found) = known.get(&function) {
        return found;
    }
    // A recursive call counts as not involving the flag.
    known.insert(function, None);
    let of_call = |call: Value| match call.callee() {
        Some(callee) => carry_use(callee, known),
        None => CarryUse::of_text(&call.called_value().as_inline_assembly()?.text),
    };
    let found = function
        .instructions()
        .into_iter()
        .filter(|it| it.is_call())
        .filter_map(of_call)
        .reduce(CarryUse::then);
    known.insert(function, found);
    found
}
