//! Lowers dot products to VNNI and AVX-512 BF16, or to what older processors have.

use keel_abi::variant::DotProducts;
use keel_ir::dots::{self, Dot};
use keel_llvm::{Builder, Module, Type, Value};

use super::registers::{call, join, split};
use super::x86::Processor;

pub fn lower(module: &Module, processor: &Processor) {
    let DotProducts { of_bytes, of_bfloats, .. } = processor.dot_products;
    dots::lower_all(module, |b, dot, operands| {
        let is_scalar = !operands[0].ty().is_vector();
        // Even scalar code takes the instruction for `bfloat16`s, so that all widths give the same bits.
        if if dot == Dot::BFloat { !of_bfloats } else { is_scalar && !of_bytes } {
            return dot.expand(b, operands, processor.has_fma);
        }
        let vectors = operands.map(|it| if is_scalar { b.splat(it, 1) } else { it });
        let count = vectors[0].ty().count() as u32;
        let lanes = count.next_power_of_two().clamp(4, processor.machine.vector_bits / 32);
        let [x, y, sums] = vectors.map(|it| split(b, it, lanes));
        let part = |n: usize| match dot {
            Dot::BFloat => {
                call(b, &format!("avx512bf16.dpbf16ps.{}", 32 * lanes), sums[n].ty(), &[sums[n], x[n], y[n]])
            }
            _ if of_bytes => with_vnni(b, dot, [x[n], y[n], sums[n]]),
            _ => in_pairs(b, dot, [x[n], y[n], sums[n]]),
        };
        let result = join(b, (0..x.len()).map(part).collect(), count);
        if is_scalar { b.extract_element(result, Value::i32(0)) } else { result }
    });
}

/// The instruction multiplies unsigned bytes by signed ones. The other kinds flip one factor's sign bits, which moves
/// it by 128, and then take away the product with that.
fn with_vnni(b: &Builder, dot: Dot, [x, y, sum]: [Value; 3]) -> Value {
    let name = format!("avx512.vpdpbusd.{}", 32 * sum.ty().count());
    let mixed = |sum, x, y| call(b, &name, Value::ty(sum), &[sum, x, y]);
    let (signs, zero) = (Value::int(sum.ty(), 0x8080_8080u32 as i32 as i64), Value::zero(sum.ty()));
    match dot {
        Dot::Signed => b.sub(mixed(sum, b.xor(x, signs), y), mixed(zero, signs, y)),
        Dot::Unsigned => b.sub(mixed(sum, x, b.xor(y, signs)), mixed(zero, x, signs)),
        _ => mixed(sum, x, y),
    }
}

/// Extends the even and the odd bytes to 16 bits, whose products `pmaddwd` adds in pairs.
fn in_pairs(b: &Builder, dot: Dot, [x, y, sum]: [Value; 3]) -> Value {
    let lanes = sum.ty().count() as u32;
    let name = match lanes {
        4 => "sse2.pmadd.wd",
        8 => "avx2.pmadd.wd",
        _ => "avx512.pmaddw.d.512",
    };
    let extended = |word: Value, is_signed: bool| {
        let halves = b.bitcast(word, Type::i16().vector(2 * lanes));
        let eight = Value::int(halves.ty(), 8);
        [b.shl(halves, eight), halves].map(|it| if is_signed { b.ashr(it, eight) } else { b.lshr(it, eight) })
    };
    let [is_x_signed, is_y_signed] = dot.signs();
    let pairs = extended(x, is_x_signed).into_iter().zip(extended(y, is_y_signed));
    pairs.fold(sum, |sum, (x, y)| b.add(sum, call(b, name, sum.ty(), &[x, y])))
}
