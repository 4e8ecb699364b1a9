//! Carries JSON records from a program's processes to the `keel` command that started it.
//!
//! A record is appended to a file, which is quick and outlasts a crash. When the file cannot grow, as on a full
//! disk, the record goes to a socket beside it, and the command holds it in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

use keel_sys::{datagram, files, limits};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The file, open for appending. The program may close its descriptor at any time, and reuse the number.
pub struct Appender {
    file: ManuallyDrop<File>,
    identity: [u64; 2],
}

impl Appender {
    /// Returns `None` if the descriptor no longer refers to the file.
    fn length(&self) -> Option<u64> {
        self.file.metadata().ok().filter(|it| files::identity(it) == self.identity).map(|it| it.len())
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        if self.length().is_some() {
            // SAFETY: the file is not used again.
            unsafe { ManuallyDrop::drop(&mut self.file) };
        }
    }
}

pub fn open(path: &Path) -> io::Result<Appender> {
    let file = File::options().append(true).open(path)?;
    let metadata = file.metadata()?;
    Ok(Appender { file: ManuallyDrop::new(file), identity: files::identity(&metadata) })
}

/// `file` is `path` as [`open`] gave it, if that succeeded. An error means that the record is lost.
pub fn write(path: &Path, file: Option<&Appender>, record: &impl Serialize) -> io::Result<()> {
    // The first line break ends whatever a failed write has left.
    let line = format!("\n{}\n", serde_json::to_string(record)?);
    if file.is_some_and(|file| append(file, line.as_bytes())) {
        return Ok(());
    }
    datagram::send(&socket_beside(path), line.as_bytes())
}

fn append(appender: &Appender, line: &[u8]) -> bool {
    let mut file: &File = &appender.file;
    let Some(length) = appender.length() else { return false };
    // A write that starts at the process's limit would raise SIGXFSZ. Other writers may get there first.
    let has_room = |limit: u64| length + line.len() as u64 <= limit / 2;
    // The record is written in one call, so that no other process's record splits it. The last line break may be
    // missing.
    limits::file_bytes().is_none_or(has_room)
        && file.write(line).is_ok_and(|written| written + 1 >= line.len())
}

fn socket_beside(path: &Path) -> PathBuf {
    path.with_extension("socket")
}

/// The receiving end of a spool, in the command.
pub struct Reader {
    file: BufReader<File>,
    /// The start of a line that is still being written.
    line: Vec<u8>,
    datagrams: Receiver<Vec<u8>>,
    /// This is `None` on a file system without sockets, and after [`Self::close`].
    listener: Option<Listener>,
    is_closed: bool,
}

struct Listener {
    socket: Arc<datagram::Receiver>,
    thread: JoinHandle<()>,
}

impl Reader {
    /// Makes the file and the socket, in a folder that must be the command's own. It starts a thread.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = BufReader::new(File::create_new(path)?);
        let (sender, datagrams) = channel();
        let mut listener = None;
        if let Ok(socket) = datagram::Receiver::bind(&socket_beside(path)).map(Arc::new) {
            let listening = socket.clone();
            let thread = std::thread::Builder::new().spawn(move || {
                let mut buffer = vec![0; datagram::MAX_BYTES];
                while let Some(length) = listening.receive(&mut buffer) {
                    _ = sender.send(buffer[..length].to_vec());
                }
            })?;
            listener = Some(Listener { socket, thread });
        }
        Ok(Self { file, line: Vec::new(), datagrams, listener, is_closed: false })
    }

    /// Marks the program as ended, so that the next [`Self::take`] returns all that is left.
    pub fn close(&mut self) -> io::Result<()> {
        self.is_closed = true;
        if let Some(Listener { socket, thread }) = self.listener.take() {
            socket.close()?;
            thread.join().expect("the thread only receives");
        }
        Ok(())
    }

    /// The records that have come since the last call.
    pub fn take<T: DeserializeOwned>(&mut self) -> io::Result<Vec<T>> {
        let mut records = Vec::new();
        loop {
            self.file.read_until(b'\n', &mut self.line)?;
            if self.line.is_empty() || !(self.is_closed || self.line.ends_with(b"\n")) {
                break;
            }
            // A line that was cut short comes again through the socket.
            if self.line != b"\n" {
                records.extend(serde_json::from_slice(&self.line).ok());
            }
            self.line.clear();
        }
        for datagram in self.datagrams.try_iter() {
            records.push(serde_json::from_slice(&datagram)?);
        }
        Ok(records)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_loses_no_record_and_repeats_none() {
        let folder =
            std::env::temp_dir().join(format!("keel-spool-{}-{}", std::process::id(), "x".repeat(120)));
        std::fs::create_dir(&folder).unwrap();
        let path = folder.join("records");
        let mut reader = Reader::create(&path).unwrap();
        let file = open(&path).unwrap();
        let full = open(Path::new("/dev/full")).unwrap();

        write(&path, Some(&file), &[0]).unwrap();
        (&*file.file).write_all(b"\n[1").unwrap();
        for number in 1..1000 {
            write(&path, Some(&full), &[number]).unwrap();
        }
        write(&path, Some(&file), &[1000]).unwrap();
        reader.close().unwrap();
        let mut records: Vec<[i32; 1]> = reader.take().unwrap();
        records.sort();

        assert!(write(&path, Some(&full), &[0]).is_err());
        std::fs::remove_dir_all(folder).unwrap();
        assert!(records.into_iter().flatten().eq(0..=1000));
    }
}
