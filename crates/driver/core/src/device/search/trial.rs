//! Compares the times of two codes that do the same work.
//!
//! The codes take turns on neighbouring pieces of that work, so a pair of samples shares the machine's load and the
//! data's difficulty. The order within a pair is pseudo-random, so that no pattern in the work favours one code.

use std::collections::HashMap;

/// The challenger must win this share of the pairs. Below [`CLEAR_RATIO`] half are enough, as on a noisy machine.
const WINNING_PAIRS: f64 = 0.6;
const CLEAR_RATIO: f64 = 0.9;
/// From this ratio on, a few pairs are enough to drop the challenger.
const HOPELESS_RATIO: f64 = 1.25;
const FEW_PAIRS: usize = 8;
/// A trial ends after this many pairs, or after twice [`FEW_PAIRS`] if they have taken [`LONG_NANOS`].
const MOST_PAIRS: usize = 128;
const LONG_NANOS: f64 = 200e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Incumbent,
    Challenger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub winner: Side,
    /// The challenger's time over the incumbent's.
    pub ratio: f64,
    /// The time that the trial has cost beyond running the incumbent alone.
    pub lost_nanos: f64,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Incumbent { Self::Challenger } else { Self::Incumbent }
    }
}

#[derive(Default)]
pub struct Trial {
    /// The challenger must take less than this share of the incumbent's time.
    winning_ratio: f64,
    /// For each class of queued work, the number and the first side of the pair that awaits its second half.
    queued: HashMap<u32, (usize, Side)>,
    queued_pairs: usize,
    /// The first half of each runner's open pair: its side, and its time for one unit of work.
    open: HashMap<usize, (Side, f64)>,
    /// The times for one unit of work, indexed by side.
    pairs: Vec<[f64; 2]>,
    nanos: [f64; 2],
    turns: u32,
}

impl Trial {
    pub fn new(winning_ratio: f64) -> Self {
        Self { winning_ratio, ..Self::default() }
    }

    /// The code that a thread should run next.
    pub fn next_side(&mut self, runner: usize) -> Side {
        let opening = self.random_side();
        self.open.get(&runner).map_or(opening, |(first, _)| first.other())
    }

    /// The same for work whose time is known only later. Only work of one class is paired, and the pair's number
    /// stands for the runner, counted down so that it is no thread's. Returns `None` while many pairs are under way, since the challenger may be slow.
    pub fn next_queued(&mut self, class: u32) -> Option<(usize, Side)> {
        if let Some((pair, first)) = self.queued.remove(&class) {
            return Some((pair, first.other()));
        }
        if self.queued_pairs >= self.pairs.len() + self.queued.len() + 2 * FEW_PAIRS {
            return None;
        }
        self.queued_pairs += 1;
        let opened = (usize::MAX - self.queued_pairs, self.random_side());
        self.queued.insert(class, opened);
        Some(opened)
    }

    fn random_side(&mut self) -> Side {
        self.turns += 1;
        if self.turns.wrapping_mul(0x9E37_79B1) >> 31 == 0 { Side::Incumbent } else { Side::Challenger }
    }

    pub fn has_open_pair(&self, runner: usize) -> bool {
        self.open.contains_key(&runner)
    }

    /// Takes the time of some units of work, and returns the verdict once there is one.
    pub fn add(&mut self, runner: usize, side: Side, nanos: f64, units: u64) -> Option<Verdict> {
        self.nanos[side as usize] += nanos;
        let own = nanos / units as f64;
        let Some((_, other)) = self.open.remove(&runner).filter(|&(first, _)| first != side) else {
            self.open.insert(runner, (side, own));
            return None;
        };
        self.pairs.push(if side == Side::Challenger { [other, own] } else { [own, other] });
        self.verdict()
    }

    fn verdict(&mut self) -> Option<Verdict> {
        let count = self.pairs.len();
        if !count.is_multiple_of(FEW_PAIRS) {
            return None;
        }
        // A thread that was preempted makes an extreme pair. The others are summed, since the slow pieces matter most.
        self.pairs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        let usual = &self.pairs[count / 8..count - count / 8];
        let total = |side: usize| usual.iter().map(|pair| pair[side]).sum::<f64>();
        let ratio = total(1) / total(0);
        let is_long = count >= 2 * FEW_PAIRS && self.nanos.iter().sum::<f64>() > LONG_NANOS;
        if ratio < HOPELESS_RATIO && count < MOST_PAIRS && !is_long {
            return None;
        }
        let won = self.pairs.iter().filter(|pair| pair[1] < pair[0]).count();
        let needed = if ratio < CLEAR_RATIO { 0.5 } else { WINNING_PAIRS };
        let wins = ratio < self.winning_ratio && won as f64 > needed * count as f64;
        let winner = if wins { Side::Challenger } else { Side::Incumbent };
        Some(Verdict { winner, ratio, lost_nanos: (self.nanos[1] - self.nanos[0]).max(0.0) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each piece of work takes `time(piece)`, and the challenger `ratio` times as long.
    fn judge(ratio: f64, time: impl Fn(usize) -> f64) -> (Verdict, usize) {
        let mut trial = Trial::new(0.96);
        let attempt = |piece| {
            let side = trial.next_side(0);
            let nanos = time(piece) * if side == Side::Challenger { ratio } else { 1.0 };
            Some((trial.add(0, side, nanos, 1)?, piece + 1))
        };
        (0..1000).find_map(attempt).unwrap()
    }

    #[test]
    fn a_faster_code_wins_although_threads_are_preempted() {
        let (verdict, _) = judge(0.9, |piece| if piece % 23 == 0 { 1e6 } else { 1e3 });
        assert_eq!(verdict.winner, Side::Challenger);
        assert!((verdict.ratio - 0.9).abs() < 1e-9);
    }

    #[test]
    fn an_equal_code_does_not_win_by_a_pattern_in_the_work() {
        for period in 2..8 {
            assert_eq!(judge(1.0, |piece| 1e3 * (1 + piece % period) as f64).0.winner, Side::Incumbent);
        }
    }

    #[test]
    fn queued_work_is_paired_within_its_class_and_only_so_much_is_under_way() {
        let mut trial = Trial::new(0.96);
        let queued: Vec<_> = (0..1000).filter_map(|n| Some((n % 2, trial.next_queued(n % 2)?))).collect();
        assert!(queued.len() <= 6 * FEW_PAIRS);
        let verdict = queued.iter().find_map(|&(class, (pair, side))| {
            trial.add(pair, side, [1e3, 1e6][class as usize] * [1.0, 2.0][side as usize], 1)
        });
        assert_eq!(verdict.map(|it| (it.winner, it.ratio)), Some((Side::Incumbent, 2.0)));
    }

    #[test]
    fn a_much_slower_code_is_dropped_soon() {
        let (verdict, pieces) = judge(3.0, |_| 1e3);
        assert_eq!((verdict.winner, pieces, verdict.lost_nanos), (Side::Incumbent, 16, 16e3));
    }
}
