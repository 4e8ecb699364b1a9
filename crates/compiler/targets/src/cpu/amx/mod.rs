//! Runs matrix products on AMX's tiles.
//!
//! A product of matrix fragments arrives as chains of dot products, whose operands are constant shuffles. Each lane of a
//! chain multiplies one row by one column. The chains of a block are taken together, since moving data into and out of
//! tiles has a long latency, and since neighbouring products share their rows and columns.

mod chains;
mod tiles;

use keel_ir::dots::Dot;
use keel_ir::ops::{Collective, Masked, Op};
use keel_llvm::{Builder, Module, Opcode, Type, Value};

use self::chains::Product;
use super::x86::Processor;

/// Whether a module that has yet to be vectorised has both dot products and shuffles.
pub fn may_apply(module: &Module, processor: &Processor) -> bool {
    let calls =
        || module.functions().into_iter().filter(|it| it.is_declaration()).filter_map(|it| it.users().pop());
    let is_shuffle =
        |it| matches!(Op::of(it), Some(Op::Masked(Masked::Shuffle(_)) | Op::SubGroup(Collective::Shuffle)));
    processor.dot_products.of_tiles && calls().any(|it| Dot::of(it).is_some()) && calls().any(is_shuffle)
}

/// Returns whether the code uses AMX.
pub fn lower(module: &Module, entry: Value) -> bool {
    let mut uses_tiles = false;
    for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
        let mut products: Vec<Product> = function.blocks().into_iter().flat_map(chains::products).collect();
        products.retain(tiles::is_faster);
        let Some(bytes) = products.iter().map(tiles::staging_bytes).max() else { continue };
        let staging = Builder::at_end(function.entry_block()).variable(Type::i8().array(bytes), 64);
        // An earlier product's result may be an operand of a later one, so none is replaced until all are emitted.
        let results: Vec<_> = products.iter().flat_map(|product| tiles::emit(product, staging)).collect();
        results.into_iter().for_each(|(old, new)| old.replace_uses_with(new));
        uses_tiles = true;
    }
    if uses_tiles {
        configure(entry);
    }
    uses_tiles
}

/// The entry restores the caller's configuration. It may run on a thread of the application, and some libraries configure
/// each thread only once.
fn configure(entry: Value) {
    let b = Builder::before(entry.entry_block().first_instruction().expect("a block is not empty"));
    let own = Value::bytes(&tiles::configuration());
    let [saved, wanted] = [(); 2].map(|()| b.variable(own.ty(), 64));
    let end_of_variables =
        entry.entry_block().instructions().into_iter().find(|it| !it.is(Opcode::LLVMAlloca));
    let b = Builder::before(end_of_variables.expect("a block has a terminator"));
    b.intrinsic("llvm.x86.sttilecfg", &[], &[saved]);
    b.store(own, wanted, 64);
    b.intrinsic("llvm.x86.ldtilecfg", &[], &[wanted]);
    for end in entry.instructions().into_iter().filter(|it| it.is(Opcode::LLVMRet)) {
        Builder::before(end).intrinsic("llvm.x86.ldtilecfg", &[], &[saved]);
    }
}
