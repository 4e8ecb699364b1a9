//! Counts a checked program's live objects, in a file that `keel check` reads when the program has ended.
//!
//! No code inside the program could do that: its libraries release objects as late as they like.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use memmap2::MmapRaw;

const FILE_NAME: &str = "leak-counters";
/// The kinds of object that are counted. Objects of other kinds need no release.
const KINDS: [&str; 19] = [
    "context",
    "command_queue",
    "memobj",
    "program",
    "kernel",
    "event",
    "sampler",
    "command_buffer",
    "allocation",
    "stream",
    "graph",
    "executable graph",
    "command queue",
    "command list",
    "event pool",
    "fence",
    "module",
    "build log",
    "image",
];

pub struct LeakCounters(MmapRaw);

impl LeakCounters {
    const BYTES: usize = size_of::<[i64; KINDS.len()]>();

    pub fn create(folder: &Path) -> io::Result<Self> {
        // On a full disk, the first store to a hole in a mapped file would raise SIGBUS.
        std::fs::write(folder.join(FILE_NAME), [0; Self::BYTES])?;
        Self::open(folder)
    }

    fn open(folder: &Path) -> io::Result<Self> {
        let file = File::options().read(true).write(true).open(folder.join(FILE_NAME))?;
        let map = MmapRaw::map_raw(&file)?;
        if map.len() == Self::BYTES { Ok(Self(map)) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn counts(&self) -> &[AtomicI64; KINDS.len()] {
        // SAFETY: the mapping has this size, starts a page, and is only ever used through atomics.
        unsafe { &*self.0.as_ptr().cast() }
    }

    pub fn live(&self) -> impl Iterator<Item = (&'static str, i64)> {
        KINDS.into_iter().zip(self.counts().iter().map(|it| it.load(Relaxed))).filter(|it| it.1 > 0)
    }
}

pub fn count(kind: &str, change: i64) {
    static OWN: OnceLock<Option<LeakCounters>> = OnceLock::new();
    let counters = OWN.get_or_init(|| LeakCounters::open(crate::settings::get().findings.as_ref()?).ok());
    if let Some(counters) = counters
        && let Some(position) = KINDS.iter().position(|&it| it == kind)
    {
        counters.counts()[position].fetch_add(change, Relaxed);
    }
}
