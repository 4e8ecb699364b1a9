//! The disk cache: optional, shared by any number of processes without a lock, and never trusted.
//!
//! An entry is a file named by its key. It holds the format's tag, a hash of key and payload, and the payload. The
//! size counter is a file that grows by one byte for each block written, so that its length tells when to evict.
//!
//! The folder may hold other programs' files. A file is removed only if both its name and its first bytes look like
//! Keel's.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use keel_base::{log, settings};
use keel_sys::{files, limits, threads};

const FORMAT: &[u8; 8] = b"KEELC001";
/// What the tags of all versions begin with.
const FORMAT_PREFIX: &[u8] = b"KEELC";
const KEY_DIGITS: usize = 40;
const PARTIAL: &str = "partial";
/// The name is part of the on-disk format, which all releases share.
const SIZE_COUNTER: &str = "size-counter";
const BLOCK_BYTES: u64 = 4096;

pub(crate) struct Cache {
    folder: PathBuf,
    limit_blocks: u64,
}

/// The place of one entry, which may not exist.
pub(crate) struct Slot<'a> {
    cache: &'a Cache,
    key: blake3::Hash,
}

/// What the cache holds.
pub struct Usage {
    pub entries: usize,
    pub bytes: u64,
}

/// Returns `None` if the user has no cache folder.
pub fn folder() -> Option<PathBuf> {
    let absolute = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))?.join("keel"))
}

/// A file that is named like an entry. The order of the fields sorts the least recently used first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct EntryFile {
    last_use: SystemTime,
    bytes: u64,
    path: PathBuf,
}

fn entries(folder: &Path) -> io::Result<Vec<EntryFile>> {
    let listing = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        listing => listing?,
    };
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok().filter(|it| it.is_file())?;
        Some(EntryFile { last_use: metadata.modified().ok()?, bytes: metadata.len(), path: entry.path() })
    };
    let is_named_so = |entry: &fs::DirEntry| entry.file_name().to_str().is_some_and(is_entry_name);
    Ok(listing.flatten().filter(is_named_so).filter_map(describe).collect())
}

/// An entry's name is `KEY`, or `KEY.WRITER.partial` while it is being written.
fn is_entry_name(name: &str) -> bool {
    let is_key = |key: &str| key.len() == KEY_DIGITS && key.bytes().all(|it| it.is_ascii_hexdigit());
    match name.split('.').collect::<Vec<_>>()[..] {
        [key] => is_key(key),
        [key, writer, PARTIAL] => is_key(key) && writer.parse::<u32>().is_ok(),
        _ => false,
    }
}

/// Returns the first bytes of a regular file, and `None` for anything else, including a symbolic link.
fn start_of(path: &Path) -> Option<Vec<u8>> {
    let file = files::open_unless_link(path).ok()?;
    file.metadata().ok().filter(|it| it.is_file())?;
    let mut start = Vec::new();
    file.take(64).read_to_end(&mut start).ok()?;
    Some(start)
}

fn is_entry(path: &Path) -> bool {
    // A writer may have been killed before its first byte.
    let is_partial = path.extension().is_some_and(|it| it == PARTIAL);
    start_of(path).is_some_and(|start| start.starts_with(FORMAT_PREFIX) || (is_partial && start.is_empty()))
}

fn is_size_counter(path: &Path) -> bool {
    start_of(path).is_some_and(|start| start.iter().all(|&byte| byte == 0))
}

pub fn usage(folder: &Path) -> io::Result<Usage> {
    let mut entries = entries(folder)?;
    entries.retain(|it| is_entry(&it.path));
    Ok(Usage { entries: entries.len(), bytes: entries.iter().map(|it| it.bytes).sum() })
}

/// Programs may go on using the cache meanwhile.
pub fn clear(folder: &Path) -> io::Result<()> {
    let size_counter = Some(folder.join(SIZE_COUNTER)).filter(|path| is_size_counter(path));
    for path in
        entries(folder)?.into_iter().map(|it| it.path).filter(|path| is_entry(path)).chain(size_counter)
    {
        match fs::remove_file(path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
    }
    Ok(())
}

pub fn create(folder: &Path) -> io::Result<()> {
    files::create_private_folder(folder)
}

impl Cache {
    /// Returns `None` if the cache is off, or the user has no cache folder.
    pub fn of_user() -> Option<Self> {
        let settings = settings::get();
        let limit_blocks = (u64::from(settings.cache_mib) << 20) / BLOCK_BYTES;
        if !settings.cache {
            return None;
        }
        folder().map(|folder| Self { folder, limit_blocks })
    }

    pub fn slot(&self, compiler_id: &[u8], request: &[u8]) -> Slot<'_> {
        let mut key = blake3::Hasher::new();
        key.update(&keel_abi::BUILD_ID.to_le_bytes()).update(compiler_id).update(request);
        Slot { cache: self, key: key.finalize() }
    }

    /// Adds `blocks` to the size counter, and evicts entries if they would not fit.
    fn reserve(&self, blocks: u64) -> io::Result<()> {
        let path = self.folder.join(SIZE_COUNTER);
        if path.symlink_metadata().is_ok() && !is_size_counter(&path) {
            return Err(io::Error::other("its file `size-counter` is not Keel's"));
        }
        let mut size_counter = OpenOptions::new().create(true).append(true).open(path)?;
        let used = size_counter.metadata()?.len();
        // A new counter may find old entries in the folder, which must be counted.
        if used == 0 || used + blocks > self.limit_blocks {
            // Leave room, so that the next writes need not list the folder again.
            size_counter.set_len(self.evict_down_to((self.limit_blocks * 3 / 4).saturating_sub(blocks))?)?;
        }
        size_counter.write_all(&vec![0; blocks as usize])
    }

    /// Removes the entries that were used longest ago, and returns the blocks that remain.
    fn evict_down_to(&self, blocks: u64) -> io::Result<u64> {
        let mut entries = entries(&self.folder)?;
        entries.sort();
        let mut used = entries.iter().map(|it| it.bytes.div_ceil(BLOCK_BYTES)).sum();
        for EntryFile { bytes, path, .. } in entries {
            if used <= blocks {
                break;
            }
            if is_entry(&path) {
                // Another process may have been quicker.
                let _ = fs::remove_file(path);
            }
            used -= bytes.div_ceil(BLOCK_BYTES);
        }
        Ok(used)
    }
}

impl Slot<'_> {
    pub fn read(&self) -> Option<Vec<u8>> {
        let mut file = files::open_without_waiting(&self.path()).ok()?;
        let metadata = file.metadata().ok()?;
        // Entries hold machine code, so another user's are not ours to run.
        let owned = files::is_superusers(&metadata) || files::is_own(&metadata);
        if !owned || !metadata.is_file() || metadata.len() > self.cache.limit_blocks * BLOCK_BYTES {
            return None;
        }
        let mut header = [0; FORMAT.len() + blake3::OUT_LEN];
        let mut payload = Vec::new();
        file.read_exact(&mut header).and_then(|()| file.read_to_end(&mut payload)).ok()?;
        if header[..] != self.header(&payload) {
            log::line(format_args!("the cache entry {} is damaged", self.path().display()));
            return None;
        }
        // The modification time decides the order of eviction. A read-only cache works without it.
        let _ = file.set_modified(SystemTime::now());
        Some(payload)
    }

    /// A failure is only logged: the build has succeeded all the same.
    pub fn write(&self, payload: &[u8]) {
        if let Err(cause) = self.try_write(payload) {
            log::line(format_args!("cannot write to the cache {}: {cause}", self.cache.folder.display()));
        }
    }

    fn try_write(&self, payload: &[u8]) -> io::Result<()> {
        let entry = [&self.header(payload), payload].concat();
        let blocks = (entry.len() as u64).div_ceil(BLOCK_BYTES);
        // An entry or a size counter that exceeds the process's limit on file sizes would raise SIGXFSZ.
        let largest_file = (entry.len() as u64).max(2 * self.cache.limit_blocks);
        let file_limit = limits::file_bytes().unwrap_or(u64::MAX);
        if blocks > self.cache.limit_blocks || largest_file > file_limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        create(&self.cache.folder)?;
        self.cache.reserve(blocks)?;
        let writer = threads::id();
        let partial = self.path().with_extension(format!("{writer}.{PARTIAL}"));
        let written = File::create(&partial)
            .and_then(|mut file| file.write_all(&entry))
            .and_then(|()| fs::rename(&partial, self.path()));
        if written.is_err() {
            let _ = fs::remove_file(&partial);
        }
        written
    }

    fn header(&self, payload: &[u8]) -> Vec<u8> {
        [&FORMAT[..], blake3::keyed_hash(self.key.as_bytes(), payload).as_bytes()].concat()
    }

    fn path(&self) -> PathBuf {
        self.cache.folder.join(&self.key.to_hex()[..KEY_DIGITS])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Scratch(Cache);

    impl Scratch {
        fn new(name: &str, limit_blocks: u64) -> Self {
            let folder = std::env::temp_dir().join(format!("keel-{name}-{}", std::process::id()));
            Self(Cache { folder, limit_blocks })
        }
    }

    impl Drop for Scratch {
        fn drop(&mut self) {
            let _ = fs::remove_dir_all(&self.0.folder);
        }
    }

    #[test]
    fn the_stored_sample_reads_under_its_own_key_alone() {
        let Scratch(cache) = &Scratch::new("sample", 16);
        let [own, other] = [1, 2].map(|byte| Slot { cache, key: [byte; 32].into() });
        fs::create_dir_all(&cache.folder).unwrap();
        for slot in [&own, &other] {
            fs::write(slot.path(), include_bytes!("../tests/samples/cache-entry-1.bin")).unwrap();
        }
        assert_eq!(own.read().as_deref(), Some(&b"a reply"[..]));
        assert_eq!(other.read(), None);
    }

    #[test]
    fn neither_eviction_nor_clearing_touches_other_files() {
        let Scratch(cache) = &Scratch::new("strangers", 16);
        let names = ["notes.txt".into(), "a".repeat(KEY_DIGITS), "b".repeat(KEY_DIGITS) + ".1.partial"];
        fs::create_dir_all(cache.folder.join("c".repeat(KEY_DIGITS))).unwrap();
        names.iter().for_each(|name| fs::write(cache.folder.join(name), "mine").unwrap());
        (0..50).for_each(|number| cache.slot(b"compiler", &[number]).write(&[number; 5000]));
        assert!((1..=8).contains(&usage(&cache.folder).unwrap().entries));
        clear(&cache.folder).unwrap();
        assert_eq!(fs::read_dir(&cache.folder).unwrap().count(), names.len() + 1);

        fs::write(cache.folder.join(SIZE_COUNTER), "mine").unwrap();
        cache.slot(b"compiler", &[0]).write(&[0; 5000]);
        clear(&cache.folder).unwrap();
        for name in names.iter().map(String::as_str).chain([SIZE_COUNTER]) {
            assert_eq!(fs::read(cache.folder.join(name)).unwrap(), b"mine");
        }
    }

    #[test]
    fn eviction_keeps_the_bound_and_the_entry_in_use() {
        let Scratch(cache) = &Scratch::new("eviction", 16);
        let slot = |number: u8| cache.slot(b"compiler", &[number]);
        for number in 0..50 {
            slot(number).write(&[number; 5000]);
            let long_ago = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(number.into());
            File::open(slot(number).path()).unwrap().set_modified(long_ago).unwrap();
            assert_eq!(slot(0).read(), Some(vec![0; 5000]));
            assert!(cache.evict_down_to(u64::MAX).unwrap() <= 16);
        }
        assert_eq!(slot(1).read(), None);
        assert_eq!(slot(49).read(), Some(vec![49; 5000]));
    }
}
