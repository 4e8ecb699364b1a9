//! Damages a module in small ways. Most keep the instructions' lengths, to get past the parser.

use fastrand::Rng;

const HEADER_WORDS: usize = 5;
const EDGES: [u32; 12] = [0, 1, 2, 3, 7, 8, 16, 64, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, u32::MAX];

pub fn mutate(module: &[u32], seed: u64) -> Vec<u32> {
    let mut rng = Rng::with_seed(seed);
    let (header, mut rest) = module.split_at(HEADER_WORDS);
    let mut instructions = Vec::new();
    while let Some(first) = rest.first() {
        let instruction;
        (instruction, rest) = rest.split_at(*first as usize >> 16);
        instructions.push(instruction.to_vec());
    }
    for _ in 0..rng.u32(1..=3) {
        change(&mut instructions, header[3], &mut rng);
    }
    let mut words = [header, &instructions.concat()].concat();
    let at = rng.usize(..words.len());
    match rng.u32(..40) {
        0 => words.truncate(at),
        1 => words[at] ^= 1 << rng.u32(..32),
        2 => words[at % HEADER_WORDS] = EDGES[rng.usize(..EDGES.len())],
        _ => {}
    }
    words
}

fn change(instructions: &mut Vec<Vec<u32>>, bound: u32, rng: &mut Rng) {
    let at = rng.usize(..instructions.len());
    let other = rng.usize(..instructions.len());
    let donor = instructions[other].clone();
    let own = &mut instructions[at];
    let operand = rng.usize(..own.len()).max(1);
    match rng.u32(..16) {
        0 => {
            instructions.remove(at);
        }
        1 => instructions.insert(at, donor),
        2 => instructions.swap(at, other),
        3 => own[0] = own[0] & !0xFFFF | donor[0] & 0xFFFF,
        4 => own[0] = own[0] & !0xFFFF | rng.u32(..400),
        5 => own[0] = own[0] & !0xFFFF | (own[0] as u16).wrapping_add_signed(rng.i16(-4..=4)) as u32,
        6 => {
            own.resize(rng.usize(1..own.len() + 3), rng.u32(..bound));
            own[0] = (own.len() as u32) << 16 | own[0] & 0xFFFF;
        }
        _ if operand >= own.len() => {}
        7 | 8 => own[operand] = EDGES[rng.usize(..EDGES.len())],
        9 | 10 => own[operand] = own[operand].wrapping_add_signed(rng.i32(-3..=3)),
        11 | 12 => own[operand] = donor[operand.min(donor.len() - 1)],
        _ => own[operand] = rng.u32(..bound),
    }
}
