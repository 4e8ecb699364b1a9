//! Lowers [`PERMUTE`], once optimisation has shown what is known of its indices.

use keel_llvm::{Builder, IntPredicate, Module, Opcode, Type, Value};
use keel_vectoriser::PERMUTE;

use super::registers::{call, join, split};

/// Returns whether there were any.
pub fn lower(module: &Module, vector_bits: u32) -> bool {
    let declared: Vec<_> =
        module.functions().into_iter().filter(|it| it.name().starts_with(PERMUTE)).collect();
    for permute in declared.iter().flat_map(|it| it.users()) {
        let (b, values, indices) = (Builder::before(permute), permute.operand(0), permute.operand(1));
        let count = values.ty().count() as u32;
        let index = |lane: u32| b.extract_element(indices, Value::i32(lane as i32));
        let constant = |lane| Some(indices.constant_member(lane)?.as_u64().unwrap_or(0) as i32);
        let is_splat =
            indices.is(Opcode::LLVMShuffleVector) && indices.shuffle_mask().iter().all(|&it| it == 0);
        let element = values.ty().element();
        let fits_words = !element.is_pointer() && element.bits() <= 32;
        let result = if indices.is_constant()
            && let Some(picks) = (0..count).map(constant).collect::<Option<Vec<_>>>()
        {
            b.permute(values, picks)
        } else if is_splat {
            b.splat(b.extract_element(values, index(0)), count)
        } else if fits_words && vector_bits >= 256 && count >= 8 {
            // Narrower elements are widened. From their lanes one by one, LLVM 22 makes a truncation that it cannot select.
            let [own, words] = [element.bits(), 32].map(|bits| Type::int(bits).vector(count));
            let wide = if own == words { values } else { b.zext(b.bitcast(values, own), words) };
            let picked = in_registers(&b, wide, b.resize(indices, words, false), count.min(vector_bits / 32));
            if own == words { picked } else { b.bitcast(b.trunc(picked, own), values.ty()) }
        } else {
            b.pack(&(0..count).map(|lane| b.extract_element(values, index(lane))).collect::<Vec<_>>())
        };
        permute.replace_uses_with(result);
        permute.erase();
    }
    !declared.is_empty()
}

/// Each register of the result picks from every source, and the indices' upper bits choose among the picks.
fn in_registers(b: &Builder, values: Value, indices: Value, lanes: u32) -> Value {
    let sources = split(b, values, lanes);
    let ty = sources[0].ty();
    let part = |own: Value| {
        let (mut picks, mut bit): (Vec<_>, _) = match (lanes, sources.len()) {
            (8, _) => (sources.iter().map(|&it| call(b, "avx2.permd", ty, &[it, own])).collect(), 8),
            (_, 1) => (vec![call(b, "avx512.permvar.si.512", ty, &[sources[0], own])], 16),
            _ => {
                let pick = |pair: &[Value]| call(b, "avx512.vpermi2var.d.512", ty, &[pair[0], own, pair[1]]);
                (sources.chunks(2).map(pick).collect(), 32)
            }
        };
        while picks.len() > 1 {
            let is_upper =
                b.icmp(IntPredicate::LLVMIntNE, b.and(own, Value::int(own.ty(), bit)), Value::zero(own.ty()));
            picks = picks.chunks(2).map(|pair| b.select(is_upper, pair[1], pair[0])).collect();
            bit *= 2;
        }
        picks[0]
    };
    join(b, split(b, indices, lanes).into_iter().map(part).collect(), values.ty().count() as u32)
}
