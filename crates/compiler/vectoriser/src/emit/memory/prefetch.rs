//! Software prefetching, for loops whose stride is too large for the hardware prefetcher.

use keel_llvm::{Type, Value};

use crate::emit::widener::Widener;
use crate::plan::interleave::{InterleaveGroup, Prefetch};
use crate::plan::locality::LINE_BYTES;

const ITERATIONS_AHEAD: i64 = 4;
const BYTES_AHEAD: i64 = 6 << 10;
/// The hardware prefetcher picks up a row of more cache lines than this.
const MOST_LINES: usize = 4;

impl Widener<'_> {
    /// Prefetches for an interleave group whose row of lanes spans `bytes`, starting at `first`.
    pub fn prefetch(&mut self, group: &InterleaveGroup, first: Value, bytes: i64) {
        let b = self.b;
        let distance = match group.prefetch {
            Some(Prefetch::LaterIteration { increment, scale }) => {
                let increment = b.resize(self.scalar(increment), Type::i64(), true);
                b.mul(increment, Value::i64(scale.wrapping_mul(ITERATIONS_AHEAD)))
            }
            Some(Prefetch::NextSimdGroup) => Value::i64(bytes),
            Some(Prefetch::LaterGroups) => Value::i64(BYTES_AHEAD),
            None => return,
        };
        let later = b.offset(first, distance);
        for line in (0..bytes).step_by(LINE_BYTES as usize).take(MOST_LINES) {
            // A prefetch cannot fault. It targets the L2 cache, since lines at such strides would evict each
            // other from L1.
            let address = b.freeze(b.offset(later, Value::i64(line)));
            let [reads, l2_cache, data] = [0, 2, 1].map(Value::i32);
            b.intrinsic("llvm.prefetch", &[address.ty()], &[address, reads, l2_cache, data]);
        }
    }
}
