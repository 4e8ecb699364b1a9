//! Keeps the IR after the pass that a user has asked to see.

use std::cell::RefCell;

use keel_abi::passes::Pass;
use keel_llvm::Module;

#[derive(Default)]
pub struct Printer {
    wanted: Option<Pass>,
    text: RefCell<Option<String>>,
}

impl Printer {
    pub fn new(wanted: Option<Pass>) -> Self {
        Self { wanted, text: RefCell::default() }
    }

    /// Called once all passes up to this one have run or have been skipped. The first such call counts.
    pub fn after(&self, pass: Pass, module: &Module) {
        if self.wanted.is_some_and(|wanted| wanted <= pass) {
            self.text.borrow_mut().get_or_insert_with(|| module.to_string());
        }
    }

    pub fn into_text(self) -> Option<String> {
        self.text.into_inner()
    }
}
