//! The direction vectors of Sobol's sequence, from Joe and Kuo's numbers "new-joe-kuo-6.21201".

use sobol::params::{JoeKuoD6, JoeKuoD6Dim};

pub const MOST_DIMENSIONS: usize = 20000;

/// The first dimension has no polynomial.
fn of_dimension(polynomial: Option<&JoeKuoD6Dim>) -> [u64; 64] {
    let mut vectors = std::array::from_fn(|bit| 1 << (63 - bit));
    let Some(JoeKuoD6Dim { a, m, .. }) = polynomial else { return vectors };
    let degree = m.len();
    for bit in 0..64 {
        vectors[bit] = match m.get(bit) {
            Some(&initial) => u64::from(initial) << (63 - bit),
            None => {
                let terms = (1..degree).filter(|back| a >> (degree - 1 - back) & 1 == 1);
                let oldest = vectors[bit - degree];
                terms.fold(oldest ^ oldest >> degree, |sum, back| sum ^ vectors[bit - back])
            }
        };
    }
    vectors
}

/// SplitMix64. It is written out because these bits are part of the sequence, and must never change.
fn fixed_bits(dimension: usize, index: usize) -> u64 {
    let state = ((dimension * 128 + index + 1) as u64).wrapping_mul(0x9E3779B97F4A7C15);
    let state = (state ^ state >> 30).wrapping_mul(0xBF58476D1CE4E5B9);
    let state = (state ^ state >> 27).wrapping_mul(0x94D049BB133111EB);
    state ^ state >> 31
}

/// Matoušek's linear scrambling: a product with a random lower triangular matrix whose diagonal is one.
fn scrambled(dimension: usize, vectors: [u64; 64]) -> [u64; 64] {
    let columns: [u64; 64] = std::array::from_fn(|bit| (fixed_bits(dimension, bit) | 1 << 63) >> (63 - bit));
    vectors.map(|vector| (0..64).fold(0, |sum, bit| sum ^ (columns[bit] * (vector >> bit & 1))))
}

/// A word of 32 bits is the upper half.
fn to_bytes(words: impl Iterator<Item = u64>, is_64_bit: bool) -> Vec<u8> {
    words.flat_map(|word| word.to_le_bytes().into_iter().skip(if is_64_bit { 0 } else { 4 })).collect()
}

/// Each dimension has as many words as a word has bits.
pub fn vectors(dimensions: usize, is_64_bit: bool, is_scrambled: bool) -> Vec<u8> {
    let numbers = if dimensions <= 1000 { JoeKuoD6::standard() } else { JoeKuoD6::extended() };
    let words = (0..dimensions).flat_map(|dimension| {
        let plain = of_dimension(dimension.checked_sub(1).map(|index| &numbers.dim_params[index]));
        let all = if is_scrambled { scrambled(dimension, plain) } else { plain };
        all.into_iter().take(if is_64_bit { 64 } else { 32 })
    });
    to_bytes(words, is_64_bit)
}

/// The digital shift of each dimension of a scrambled sequence.
pub fn shifts(dimensions: usize, is_64_bit: bool) -> Vec<u8> {
    to_bytes((0..dimensions).map(|dimension| fixed_bits(dimension, 64)), is_64_bit)
}
