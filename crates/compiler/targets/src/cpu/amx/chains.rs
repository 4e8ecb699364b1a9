//! Finds the matrix products in a block.

use keel_ir::dots::Dot;
use keel_llvm::{Block, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// One lane of a vector.
pub type Element = (Value, u32);
/// A row or a column.
type Line = Vec<Element>;

/// Dot products, each of which adds to the one before.
pub struct Chain {
    pub initial: Value,
    pub last: Value,
    /// Whether it ends before its product's `point`.
    pub is_early: bool,
    /// The row and the column that each lane multiplies.
    pub places: Vec<[usize; 2]>,
}

/// Chains of one kind and one length, which can all be computed at one point.
pub struct Product {
    pub dot: Dot,
    /// The words in a row or a column.
    pub depth: usize,
    pub chains: Vec<Chain>,
    /// All rows and columns are known before this instruction, and no result has been used.
    pub point: Value,
    /// The rows, and the columns.
    pub lines: [Vec<Line>; 2],
    numbers: [FxHashMap<Line, usize>; 2],
}

impl Product {
    fn add(&mut self, dots: &[Value], lines: Vec<[Line; 2]>) {
        let place = |own: [Line; 2]| {
            [0, 1].map(|side| {
                *self.numbers[side].entry(own[side].clone()).or_insert_with_key(|line| {
                    self.lines[side].push(line.clone());
                    self.lines[side].len() - 1
                })
            })
        };
        let places = lines.into_iter().map(place).collect();
        self.chains.push(Chain {
            initial: dots[0].operand(2),
            last: dots[dots.len() - 1],
            is_early: false,
            places,
        });
    }
}

/// Each product's point follows the ends of all chains of the one before.
pub fn products(block: Block) -> Vec<Product> {
    let instructions = block.instructions();
    let positions: FxHashMap<Value, usize> = instructions.iter().copied().zip(0..).collect();
    let mut products = Vec::<Product>::new();
    let (mut results, mut first_use) = (FxHashSet::default(), usize::MAX);
    for (position, &instruction) in instructions.iter().enumerate() {
        if instruction.operands().any(|it| results.contains(&it)) {
            first_use = first_use.min(position);
        }
        let Some((dot, dots)) = chain_ending_at(instruction) else { continue };
        let line = |side, lane| dots.iter().map(|dot| origin((dot.operand(side), lane))).collect::<Line>();
        let lines: Vec<_> =
            (0..instruction.ty().count() as u32).map(|lane| [line(0, lane), line(1, lane)]).collect();
        let sources: FxHashSet<Value> = lines.iter().flatten().flatten().map(|it| it.0).collect();
        let ready = sources.iter().filter_map(|it| Some(positions.get(it)? + 1)).max().unwrap_or(0);
        let can_join = |open: &Product| (open.dot, open.depth) == (dot, dots.len()) && ready <= first_use;
        if !products.last().is_some_and(can_join) || !sources.is_disjoint(&results) {
            let (lines, numbers) = Default::default();
            products.push(Product {
                dot,
                depth: dots.len(),
                chains: Vec::new(),
                point: instruction,
                lines,
                numbers,
            });
            (results, first_use) = (FxHashSet::default(), usize::MAX);
        }
        let open = products.last_mut().expect("there is one by now");
        open.point = instructions[ready.max(positions[&open.point])];
        open.add(&dots, lines);
        results.insert(instruction);
    }
    for Product { chains, point, .. } in &mut products {
        chains.iter_mut().for_each(|chain| chain.is_early = positions[&chain.last] < positions[point]);
    }
    products
}

fn chain_ending_at(instruction: Value) -> Option<(Dot, Vec<Value>)> {
    let dot = Dot::of(instruction).filter(|_| instruction.ty().is_vector())?;
    if instruction.users().first().is_some_and(|&next| previous(next) == Some(instruction)) {
        return None;
    }
    let mut dots: Vec<_> = std::iter::successors(Some(instruction), |&it| previous(it)).collect();
    dots.reverse();
    Some((dot, dots))
}

/// The dot product before this one in its chain.
fn previous(instruction: Value) -> Option<Value> {
    let dot = Dot::of(instruction)?;
    let sum = instruction.operand(2);
    let is_link = sum.is_instruction() && Dot::of(sum) == Some(dot) && sum.block() == instruction.block();
    let is_factor = instruction.operand(0) == sum || instruction.operand(1) == sum;
    (is_link && !is_factor && sum.users().len() == 1).then_some(sum)
}

/// A tile's contents are opaque to LLVM, so they need not be frozen.
fn origin((mut vector, mut lane): Element) -> Element {
    loop {
        match vector.opcode() {
            Some(Opcode::LLVMFreeze) => vector = vector.operand(0),
            Some(Opcode::LLVMShuffleVector)
                if let Ok(pick) = u32::try_from(vector.shuffle_mask()[lane as usize]) =>
            {
                let count = vector.operand(0).ty().count() as u32;
                (vector, lane) = (vector.operand(pick / count), pick % count);
            }
            _ => return (vector, lane),
        }
    }
}
