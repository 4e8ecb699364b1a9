//! Emits a matrix product. Its operands and its result pass through the stack, in tiles of 16 rows of 16 words.

use std::collections::BTreeSet;

use keel_ir::dots::Dot;
use keel_llvm::{Builder, Type, Value};

use super::chains::{Chain, Element, Product};
use crate::cpu::registers::join;

const SIDE: usize = 16;
const ROW_BYTES: usize = 4 * SIDE;
const TILE_BYTES: usize = SIDE * ROW_BYTES;
/// The other four tile registers take turns to hold the result.
const OPERAND_REGISTERS: [usize; 2] = [4, 6];

/// Palette 1, in which all eight tiles are full.
pub fn configuration() -> [u8; 64] {
    std::array::from_fn(|n| match n {
        0 => 1,
        16..32 if n % 2 == 0 => ROW_BYTES as u8,
        48..56 => SIDE as u8,
        _ => 0,
    })
}

/// The staging memory holds the tiles of the rows, then those of the columns, and then those of the result.
struct Layout {
    /// The tiles along the depth.
    steps: usize,
    /// The tiles across the rows, and across the columns.
    counts: [usize; 2],
    /// The tiles of the result that some lane needs, in order.
    results: Vec<[usize; 2]>,
}

impl Layout {
    fn new(product: &Product) -> Self {
        let places = product.chains.iter().flat_map(|chain| &chain.places);
        Self {
            steps: product.depth.div_ceil(SIDE),
            counts: product.lines.each_ref().map(|lines| lines.len().div_ceil(SIDE)),
            results: places
                .map(|place| place.map(|it| it / SIDE))
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
        }
    }

    fn operand(&self, side: usize, across: usize, step: usize) -> usize {
        (side * self.counts[0] + across) * self.steps + step
    }

    fn result(&self, index: usize) -> usize {
        (self.counts[0] + self.counts[1]) * self.steps + index
    }
}

pub fn staging_bytes(product: &Product) -> u64 {
    let layout = Layout::new(product);
    (layout.result(layout.results.len()) * TILE_BYTES) as u64
}

/// Compares cycles on Sapphire Rapids with those of the vector instructions.
pub fn is_faster(product: &Product) -> bool {
    let layout = Layout::new(product);
    let vectors =
        product.chains.iter().map(|it| it.places.len().div_ceil(SIDE)).sum::<usize>() * product.depth;
    let in_vectors = vectors
        * match product.dot {
            Dot::BFloat => 4,
            Dot::Signed | Dot::Unsigned => 2,
            Dot::Mixed => 1,
        };
    let (latency, staging) = (130, 32 * layout.result(0));
    latency + staging + layout.results.len() * (50 + 20 * layout.steps) < in_vectors
}

/// Returns each chain's end, with its replacement.
pub fn emit(product: &Product, staging: Value) -> Vec<(Value, Value)> {
    let layout = Layout::new(product);
    let b = &Builder::before(product.point);
    let row_address =
        |tile: usize, row: usize| b.offset(staging, Value::i64((tile * TILE_BYTES + row * ROW_BYTES) as i64));
    for (side, lines) in product.lines.iter().enumerate() {
        for (across, step, row) in tile_rows(layout.counts[side], layout.steps) {
            // The right-hand tile has a row for each word of the depth.
            let element = |n: usize| {
                let (line, word) = if side == 0 { (row, n) } else { (n, row) };
                lines.get(across * SIDE + line)?.get(step * SIDE + word).copied()
            };
            let words = gather(b, &(0..SIDE).map(element).collect::<Vec<_>>(), Type::i32());
            b.store(words, row_address(layout.operand(side, across, step), row), 64);
        }
    }
    multiply(b, product.dot, &layout, |tile| row_address(tile, 0));

    let replace = |chain: &Chain| {
        let b = &Builder::before(if chain.is_early { product.point } else { chain.last });
        let ty = chain.last.ty();
        let mut loaded = rustc_hash::FxHashMap::default();
        let mut element = |&[row, column]: &[usize; 2]| {
            let index =
                layout.results.binary_search(&[row / SIDE, column / SIDE]).expect("the tile is needed");
            let load = || {
                b.load(ty.element().vector(SIDE as u32), row_address(layout.result(index), row % SIDE), 64)
            };
            Some((*loaded.entry((index, row)).or_insert_with(load), (column % SIDE) as u32))
        };
        let elements: Vec<_> = chain.places.iter().map(&mut element).collect();
        let parts = elements.chunks(SIDE).map(|it| gather(b, it, ty.element())).collect();
        let sums = join(b, parts, ty.count() as u32);
        (
            chain.last,
            if product.dot == Dot::BFloat { b.fadd(chain.initial, sums) } else { b.add(chain.initial, sums) },
        )
    };
    product.chains.iter().map(replace).collect()
}

fn tile_rows(count: usize, steps: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..count * steps * SIDE).map(move |n| (n / SIDE / steps, n / SIDE % steps, n % SIDE))
}

fn multiply(b: &Builder, dot: Dot, layout: &Layout, address: impl Fn(usize) -> Value) {
    let instruction = match dot {
        Dot::Signed => "tdpbssd",
        Dot::Unsigned => "tdpbuud",
        Dot::Mixed => "tdpbusd",
        Dot::BFloat => "tdpbf16ps",
    };
    let run = |name: &str, operands: &[Value]| b.intrinsic(&format!("llvm.x86.{name}"), &[], operands);
    let register = |number: usize| Value::int(Type::i8(), number as i64);
    let pitch = Value::i64(ROW_BYTES as i64);
    // Tile registers are not renamed, so each side alternates between two.
    let (mut held, mut latest) = ([[None; 2]; 2], [0; 2]);
    for (index, across) in layout.results.iter().enumerate() {
        let sum = register(index % 4);
        run("tilezero", &[sum]);
        for step in 0..layout.steps {
            let [left, right] = [0, 1].map(|side| {
                let tile = layout.operand(side, across[side], step);
                let found = held[side].iter().position(|&it| it == Some(tile));
                latest[side] = found.unwrap_or(1 - latest[side]);
                let own = register(OPERAND_REGISTERS[side] + latest[side]);
                if held[side][latest[side]].replace(tile) != Some(tile) {
                    run("tileloadd64", &[own, address(tile), pitch]);
                }
                own
            });
            run(instruction, &[sum, left, right]);
        }
        run("tilestored64", &[sum, address(layout.result(index)), pitch]);
    }
}

/// A vector of 16 of these elements. The missing ones are zero.
fn gather(b: &Builder, elements: &[Option<Element>], ty: Type) -> Value {
    let source_of = |n: usize| elements.get(n).copied().flatten().map(|it| it.0);
    let mut pieces: Vec<(Value, u32)> = Vec::new();
    let mut covered = 0u32;
    while let Some(first) = (0..SIDE).find(|n| covered >> n & 1 == 0) {
        let lanes = (0..SIDE).filter(|&n| source_of(n) == source_of(first)).fold(0, |bits, n| bits | 1 << n);
        let pick = |n: usize| {
            elements.get(n).copied().flatten().filter(|_| lanes >> n & 1 != 0).map_or(-1, |it| it.1 as i32)
        };
        let piece = source_of(first)
            .map_or(Value::zero(ty.vector(SIDE as u32)), |it| b.permute(it, (0..SIDE).map(pick)));
        pieces.push((piece, lanes));
        covered |= lanes;
    }
    while pieces.len() > 1 {
        let merge = |pair: &[(Value, u32)]| {
            let &[(low, low_lanes), (high, high_lanes)] = pair else { return pair[0] };
            let pick = |n: i32| match (low_lanes >> n & 1, high_lanes >> n & 1) {
                (1, _) => n,
                (_, 1) => n + SIDE as i32,
                _ => -1,
            };
            (b.shuffle(low, high, (0..SIDE as i32).map(pick)), low_lanes | high_lanes)
        };
        pieces = pieces.chunks(2).map(merge).collect();
    }
    pieces[0].0
}
