//! From an operation to calls on a stream, and to what is left for the host to do afterwards.

use keel_core::device::Storage;
use keel_core::device::operation::{Extent, Operation, PitchedAddress};
use keel_core::error::Result;

use crate::api::Handle;
use crate::context::Context;
use crate::graph::Graph;
use crate::heap::{Block, Heap, Kind};
use crate::launch::{Launch, Records};
use crate::transfer::{self, Filler, Residence, copy_on_host};

/// Up to this much of ordinary memory is copied by way of a pinned block, and so stays in its stream.
const STAGED_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Stream,
    /// In the stream, from a pinned block that is filled at once.
    Upload,
    /// In the stream, to a pinned block that is emptied at the end.
    Download,
    /// A copy with which CUDA blocks, so that it takes a thread.
    Errand,
    /// The GPU has no part in it.
    Host,
}

impl Route {
    pub fn has_stream(self) -> bool {
        !matches!(self, Self::Errand | Self::Host)
    }
}

/// What a run needs until it has ended.
pub enum Remainder {
    Nothing,
    Uploaded { _staged: Block },
    Download { staged: Block, to: PitchedAddress, extent: Extent },
    Records(Records),
}

impl Remainder {
    /// Whether all that the run does is done when its stream has passed it.
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::Nothing | Self::Uploaded { .. })
    }
}

pub struct Issuer {
    pub context: &'static Context,
    pub heap: &'static Heap,
    /// CUDA's number for the GPU.
    device: i32,
    filler: Filler,
}

impl Issuer {
    pub fn new(context: &'static Context, heap: &'static Heap, device: i32) -> Self {
        Self { context, heap, device, filler: Filler::default() }
    }

    pub fn route(&self, operation: &Operation) -> Route {
        use Residence::*;
        let residence = |place: &PitchedAddress| transfer::residence(&self.context.enter(), place.start);
        let route = match operation {
            Operation::Call(_) => return Route::Host,
            Operation::Nothing | Operation::Launch(_) | Operation::Prefetch { .. } => return Route::Stream,
            Operation::Copy { extent, .. } | Operation::Fill { extent, .. } if extent[0] == 0 => {
                Route::Stream
            }
            Operation::Fill { to, .. } if residence(to) == Device => Route::Stream,
            Operation::Fill { .. } => Route::Host,
            Operation::Copy { from, to, extent } => match [from, to].map(residence) {
                [Pageable | Pinned, Pageable | Pinned] => Route::Host,
                [Pageable, _] | [_, Pageable] if bytes(*extent) > STAGED_BYTES => Route::Errand,
                [Pageable, _] => Route::Upload,
                [_, Pageable] => Route::Download,
                _ => Route::Stream,
            },
        };
        // A lost device may know no pointer any more, and the host must not touch one of the GPU's.
        if route == Route::Host && !self.is_alive() { Route::Stream } else { route }
    }

    fn is_alive(&self) -> bool {
        self.context.synchronously(|_, _| Ok(())).is_ok()
    }

    /// # Safety
    /// The operation, its memory and the remainder must stay alive until the stream has passed it.
    pub unsafe fn issue(&self, operation: &Operation, route: Route, stream: Handle) -> Result<Remainder> {
        let context = self.context;
        let stage = |extent| {
            let block = self.heap.allocate(Kind::Pinned, bytes(extent), 1);
            block.map(|block| (PitchedAddress::packed(block.address(), extent), block))
        };
        // SAFETY: the caller's promise.
        unsafe {
            let copy = |from, to, extent| context.with(|cuda| transfer::copy(cuda, stream, from, to, extent));
            match *operation {
                Operation::Copy { extent, .. } | Operation::Fill { extent, .. } if extent[0] == 0 => {}
                Operation::Copy { from, to, extent } if route == Route::Upload => {
                    let (place, _staged) = stage(extent)?;
                    copy_on_host(from, place, extent);
                    return copy(place, to, extent).map(|()| Remainder::Uploaded { _staged });
                }
                Operation::Copy { from, to, extent } if route == Route::Download => {
                    let (place, staged) = stage(extent)?;
                    return copy(from, place, extent).map(|()| Remainder::Download { staged, to, extent });
                }
                Operation::Copy { from, to, extent } => copy(from, to, extent)?,
                Operation::Fill { to, extent, ref pattern } => {
                    self.filler.fill(context, stream, to, extent, pattern)?
                }
                Operation::Launch(ref prepared) => match prepared.downcast_ref::<Launch>() {
                    Some(launch) if launch.reports() => {
                        let records = launch.new_records(self.heap)?;
                        return launch
                            .issue(context, stream, Some(&records))
                            .map(|()| Remainder::Records(records));
                    }
                    Some(launch) => launch.issue(context, stream, None)?,
                    None => {
                        graph_of(operation).expect("a device runs only what it prepared").issue(stream)?
                    }
                },
                Operation::Prefetch { ref range, to_host } => {
                    const HOST: i32 = -1;
                    let target = if to_host { HOST } else { self.device };
                    // It is a hint, and its memory may have been freed meanwhile.
                    context.release(|cuda| cuda.prefetch(range.start, range.len(), target, stream));
                }
                Operation::Nothing => {}
                Operation::Call(_) => unreachable!("a call takes no stream"),
            }
        }
        Ok(Remainder::Nothing)
    }

    /// To be called once the stream has passed the operation, or the device is lost.
    pub fn conclude(&self, operation: &Operation, remainder: Remainder) -> Result<()> {
        match remainder {
            Remainder::Download { staged, to, extent } if !self.context.is_lost() => {
                // SAFETY: the operation keeps its target valid, and the block is of its size.
                unsafe { copy_on_host(PitchedAddress::packed(staged.address(), extent), to, extent) };
            }
            Remainder::Records(records) => {
                launch_of(operation).expect("it has records").read(self.context, records)?
            }
            _ => {}
        }
        self.context.check()
    }

    /// Copies on the calling thread.
    ///
    /// # Safety
    /// Both boxes must be valid.
    pub unsafe fn copy_now(&self, from: PitchedAddress, to: PitchedAddress, extent: Extent) -> Result<()> {
        // SAFETY: the caller's promise.
        self.context.synchronously(|cuda, stream| unsafe { transfer::copy(cuda, stream, from, to, extent) })
    }

    /// A graph of as many of the first operations as need nothing of the host, if that is more than one.
    pub fn combine(&self, operations: &[&Operation]) -> Option<(Operation, usize)> {
        let fits = |it: &&&Operation| {
            let stands_alone =
                matches!(it, Operation::Prefetch { .. }) || launch_of(it).is_some_and(Launch::reports);
            self.route(it) == Route::Stream && !stands_alone
        };
        let run =
            &operations[..Some(operations.iter().take_while(fits).count()).filter(|&count| count > 1)?];
        let kernels = run.iter().flat_map(|operation| kernels_of(operation)).map(String::from).collect();
        let graph = Graph::capture(self.context, kernels, |stream| {
            // SAFETY: nothing runs yet, and the caller keeps the operations alive for as long as the graph.
            run.iter()
                .try_for_each(|operation| unsafe { self.issue(operation, Route::Stream, stream) }.map(drop))
        });
        let graph =
            graph.inspect_err(|error| keel_base::log::line(format_args!("no graph was made: {error}")));
        Some((Operation::Launch(Box::new(graph.ok()?)), run.len()))
    }
}

fn bytes(extent: Extent) -> usize {
    extent.iter().product()
}

fn launch_of(operation: &Operation) -> Option<&Launch> {
    if let Operation::Launch(prepared) = operation { prepared.downcast_ref() } else { None }
}

fn graph_of(operation: &Operation) -> Option<&Graph> {
    if let Operation::Launch(prepared) = operation { prepared.downcast_ref() } else { None }
}

/// Their names.
pub fn kernels_of(operation: &Operation) -> impl Iterator<Item = &str> {
    let own = launch_of(operation).map(|launch| &launch.info().name);
    own.into_iter()
        .chain(graph_of(operation).into_iter().flat_map(|graph| &graph.kernels))
        .map(String::as_str)
}
