//! The unfinished work of a context's queues, behind which freed memory must wait.

use std::sync::Arc;

use crate::command::queue::{Queue, join};
use crate::locks::{Mutex, lock, rank};
use crate::schedule::callbacks::Callbacks;
use crate::schedule::event::{Event, Status};

/// Each release waits for the one before it and for the submissions in between. So many releases among many pending
/// commands add a linear number of edges to the graph.
#[derive(Default)]
pub struct Backlog {
    /// It ends after all submissions that came before the last release.
    last: Mutex<Option<Arc<Event>>, { rank::OWNER }>,
}

impl Backlog {
    /// Runs `release` now if the queues are idle, and otherwise on one of `threads` when their present work has ended.
    /// A queue may belong to only one backlog.
    pub fn when_done(
        &self,
        queues: &[Arc<Queue>],
        threads: &'static Callbacks,
        release: impl FnOnce() + Send + 'static,
    ) {
        let mut last = lock(&self.last);
        let mut awaited: Vec<_> = last.take().filter(|event| !event.is_finished()).into_iter().collect();
        for queue in queues {
            queue.take_recent(&mut awaited);
        }
        *last = if awaited.len() > 1 { Some(join(&awaited)) } else { awaited.pop() };
        let end = last.clone();
        drop(last);
        match end {
            Some(end) => end.watch(Status::Complete, threads, release),
            None => release(),
        }
    }
}
