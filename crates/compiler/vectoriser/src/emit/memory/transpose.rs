//! AoS/SoA transposition. Loads a few adjacent elements for each lane and transposes them into one vector for
//! each element, or does the reverse for a store.

use keel_llvm::{Type, Value};

use crate::emit::lanes::{Lanes, lane_count};

/// Shuffles within pieces of this size are the cheapest.
pub const PIECE_BITS: u32 = 128;

/// An array of structures: the same elements at each lane's address.
pub struct AosAccess<'a> {
    pub lanes: Lanes<'a>,
    pub pointers: Vec<Value>,
    pub element: Type,
    pub alignment: u32,
}

/// A range of one lane's elements that fits in [`PIECE_BITS`].
struct Piece {
    first: u32,
    length: u32,
}

impl AosAccess<'_> {
    /// Loads a vector for each of the first `span` elements. `may_overread` says whether a lane's next element may be read too.
    pub fn load(&self, span: u32, may_overread: impl Fn(u32) -> bool) -> Vec<Value> {
        let b = self.lanes.b;
        let load_piece = |Piece { first, length }: Piece| {
            let side = length.next_power_of_two();
            let load = |(lane, &pointer): (u32, &Value)| {
                let length = if length + 1 == side && may_overread(lane) { side } else { length };
                let exact = b.load(self.element.vector(length), self.at(pointer, first), self.alignment);
                b.permute(exact, (0..side).map(|slot| if slot < length { slot as i32 } else { -1 }))
            };
            let pieces: Vec<_> = (0..).zip(&self.pointers).map(load).collect();
            if !self.is_square(side) {
                let all = self.lanes.b.concat(&pieces);
                let count = pieces.len() as u32;
                return (0..length)
                    .map(|slot| b.permute(all, (0..count).map(|n| (n * side + slot) as i32)))
                    .collect();
            }
            let row = |n: usize| {
                self.lanes.b.concat(&pieces[n..].iter().step_by(side as usize).copied().collect::<Vec<_>>())
            };
            let mut columns = self.transpose((0..side as usize).map(row).collect());
            columns.truncate(length as usize);
            columns
        };
        self.pieces(span).flat_map(load_piece).collect()
    }

    pub fn store(&self, columns: &[Value]) {
        let b = self.lanes.b;
        let count = self.pointers.len() as u32;
        for Piece { first, length } in self.pieces(columns.len() as u32) {
            let side = length.next_power_of_two();
            let mut own = columns[first as usize..][..length as usize].to_vec();
            own.resize(side as usize, Value::poison(columns[0].ty()));
            let is_square = self.is_square(side);
            let rows = if is_square { self.transpose(own) } else { vec![self.lanes.b.concat(&own)] };
            for (lane, &pointer) in (0..).zip(&self.pointers) {
                let piece = if is_square {
                    b.permute(
                        rows[(lane % side) as usize],
                        (0..length).map(|slot| (lane / side * side + slot) as i32),
                    )
                } else {
                    b.permute(rows[0], (0..length).map(|slot| (slot * count + lane) as i32))
                };
                b.store(piece, self.at(pointer, first), self.alignment);
            }
        }
    }

    /// Splits the first `span` elements into pieces.
    fn pieces(&self, span: u32) -> impl Iterator<Item = Piece> {
        let most = PIECE_BITS / self.element.bits();
        (0..span).step_by(most as usize).map(move |first| Piece { first, length: most.min(span - first) })
    }

    fn at(&self, pointer: Value, slot: u32) -> Value {
        self.lanes.b.offset(pointer, Value::i64((slot * self.element.bits() / 8).into()))
    }

    fn is_square(&self, side: u32) -> bool {
        side * self.element.bits() == PIECE_BITS && self.pointers.len() as u32 >= side
    }

    /// Transposes each square of pieces, by interleaving its rows log2(side) times.
    fn transpose(&self, mut rows: Vec<Value>) -> Vec<Value> {
        let side = rows.len() as u32;
        let count = lane_count(rows[0]);
        for _ in 0..side.ilog2() {
            let interleave = |n: u32| {
                let pick =
                    |lane: u32| lane / side * side + n % 2 * side / 2 + lane % side / 2 + lane % 2 * count;
                let upper = rows[(n / 2) as usize];
                let lower = rows[(n / 2 + side / 2) as usize];
                self.lanes.b.shuffle(upper, lower, (0..count).map(|lane| pick(lane) as i32))
            };
            rows = (0..side).map(interleave).collect();
        }
        rows
    }
}
