//! Defers the freeing of memory until the work that is pending in a context's queues has finished.

use std::sync::Arc;

use crate::command::queue::{Queue, join};
use crate::locks::{Mutex, lock, rank};
use crate::schedule::callbacks::Callbacks;
use crate::schedule::event::{Event, Status};

/// Each release waits for the previous release and for the submissions in between. Many releases among many pending
/// commands therefore add only a linear number of edges to the graph.
#[derive(Default)]
pub struct Backlog {
    /// This event ends after all submissions that came before the last release.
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
