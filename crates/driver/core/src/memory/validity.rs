//! Which backings have the newest bytes of each part of a memory object.

use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

/// A backing that has the newest bytes, or will have them once the migration `arrival` has ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Holder<T> {
    pub backing: usize,
    pub arrival: Option<T>,
}

/// The list is empty where the bytes were never written.
pub type Holders<T> = SmallVec<[Holder<T>; 2]>;

pub struct Validity<T> {
    size: usize,
    /// The parts, keyed by their start offsets. Each ends where the next begins.
    parts: BTreeMap<usize, Holders<T>>,
}

impl<T: Clone + PartialEq> Validity<T> {
    pub fn new(size: usize, holders: Holders<T>) -> Self {
        Self { size, parts: BTreeMap::from([(0, holders)]) }
    }

    /// Calls `change`, in order, for each maximal part of `range` that has the same holders throughout.
    pub fn update(&mut self, range: Range<usize>, mut change: impl FnMut(Range<usize>, &mut Holders<T>)) {
        self.split(range.start);
        self.split(range.end);
        let mut parts = self.parts.range_mut(range.clone()).peekable();
        while let Some((&start, holders)) = parts.next() {
            change(start..parts.peek().map_or(range.end, |next| *next.0), holders);
        }
        let starts: SmallVec<[usize; 4]> =
            self.parts.range(range.start..=range.end).map(|it| *it.0).collect();
        for start in starts {
            if self.parts.range(..start).next_back().is_some_and(|before| *before.1 == self.parts[&start]) {
                self.parts.remove(&start);
            }
        }
    }

    fn split(&mut self, at: usize) {
        let (&start, holders) = self.parts.range(..=at).next_back().expect("a part starts at zero");
        if start < at && at < self.size {
            self.parts.insert(at, holders.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_holder_for_every_byte_and_keeps_no_needless_part() {
        let only = |backing| Holders::<()>::from_iter([Holder { backing, arrival: None }]);
        let mut validity = Validity::new(40, only(0));
        let mut bytes = [0; 40];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let start = random.usize(0..=40);
            let backing = random.usize(0..3);
            let range = start..random.usize(start..=40);
            let mut next = start;
            validity.update(range.clone(), |part, holders| {
                assert!(part.start == next && bytes[part.clone()].iter().all(|&it| only(it) == *holders));
                next = part.end;
                *holders = only(backing);
            });
            assert_eq!(next, range.end);
            bytes[range].fill(backing);
            assert_eq!(validity.parts.len(), bytes.chunk_by(|a, b| a == b).count());
        }
    }
}
