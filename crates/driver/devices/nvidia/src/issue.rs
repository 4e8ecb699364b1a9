//! Turns an operation into calls on a stream, and into an epilogue that the host runs afterwards.

use keel_core::device::Storage;
use keel_core::device::operation::{Extent, Operation, PitchedAddress};
use keel_core::error::Result;

use crate::api::Handle;
use crate::context::Context;
use crate::graph::Graph;
use crate::heap::{Block, Heap, Kind};
use crate::launch::{GpuLaunch, ReportBuffers, Substitute};
use crate::transfer::{self, Filler, MemoryType, copy_on_host};

/// Up to this much pageable memory is copied through a pinned staging block, so that the copy stays in its stream.
const STAGED_BYTES: usize = 256 << 10;

/// How an operation is executed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExecutionPath {
    /// The operation runs in a stream.
    Stream,
    /// The copy runs in a stream, from a staging block that the host fills at once.
    Upload,
    /// The copy runs in a stream, to a staging block that the host reads at the end.
    Download,
    /// The copy involves pageable memory, on which CUDA blocks, so it runs on a thread of the CPU device.
    BlockingCopy,
    /// The operation runs on the CPU device, and does not involve the GPU.
    Host,
}

impl ExecutionPath {
    pub fn has_stream(self) -> bool {
        !matches!(self, Self::BlockingCopy | Self::Host)
    }
}

/// What the host must keep alive while an operation runs, and must process when it has ended.
pub enum Epilogue {
    Nothing,
    Uploaded { _staged: Block },
    Download { staged: Block, to: PitchedAddress, extent: Extent },
    ReportBuffers(ReportBuffers),
}

impl Epilogue {
    /// Whether the operation is complete once its stream has executed it, with nothing left for the host to do.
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

    pub fn choose_path(&self, operation: &Operation) -> ExecutionPath {
        use MemoryType::*;
        let memory_type = |place: &PitchedAddress| transfer::memory_type(&self.context.enter(), place.start);
        let path = match operation {
            Operation::Call(_) | Operation::Parallel { .. } | Operation::BlockingCall(_) => {
                return ExecutionPath::Host;
            }
            Operation::Nothing | Operation::Launch(_) | Operation::Prefetch { .. } => {
                return ExecutionPath::Stream;
            }
            Operation::Copy { extent, .. } | Operation::Fill { extent, .. } if extent[0] == 0 => {
                ExecutionPath::Stream
            }
            Operation::Fill { to, .. } if memory_type(to) == Device => ExecutionPath::Stream,
            Operation::Fill { .. } => ExecutionPath::Host,
            Operation::Copy { from, to, extent } => match [from, to].map(memory_type) {
                [Pageable | Pinned, Pageable | Pinned] => ExecutionPath::Host,
                [Pageable, _] | [_, Pageable] if bytes(*extent) > STAGED_BYTES => ExecutionPath::BlockingCopy,
                [Pageable, _] => ExecutionPath::Upload,
                [_, Pageable] => ExecutionPath::Download,
                _ => ExecutionPath::Stream,
            },
        };
        // A lost device may know no pointer any more, and the host must not touch one of the GPU's.
        if path == ExecutionPath::Host && !self.is_alive() { ExecutionPath::Stream } else { path }
    }

    fn is_alive(&self) -> bool {
        self.context.synchronously(|_, _| Ok(())).is_ok()
    }

    /// # Safety
    /// The operation, its memory, the substitute and the epilogue must stay alive until the stream has executed it.
    pub unsafe fn issue(
        &self,
        operation: &Operation,
        path: ExecutionPath,
        stream: Handle,
        substitute: Option<&Substitute>,
    ) -> Result<Epilogue> {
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
                Operation::Copy { from, to, extent } if path == ExecutionPath::Upload => {
                    let (place, _staged) = stage(extent)?;
                    copy_on_host(from, place, extent);
                    return copy(place, to, extent).map(|()| Epilogue::Uploaded { _staged });
                }
                Operation::Copy { from, to, extent } if path == ExecutionPath::Download => {
                    let (place, staged) = stage(extent)?;
                    return copy(from, place, extent).map(|()| Epilogue::Download { staged, to, extent });
                }
                Operation::Copy { from, to, extent } => copy(from, to, extent)?,
                Operation::Fill { to, extent, ref pattern } => {
                    self.filler.fill(context, stream, to, extent, pattern)?
                }
                Operation::Launch(ref prepared) => match prepared.downcast_ref::<GpuLaunch>() {
                    Some(launch) if launch.needs_reports() => {
                        let reports = launch.allocate_reports(self.heap)?;
                        return launch
                            .issue(context, stream, Some(&reports), substitute)
                            .map(|()| Epilogue::ReportBuffers(reports));
                    }
                    Some(launch) => launch.issue(context, stream, None, substitute)?,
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
                Operation::Call(_) | Operation::Parallel { .. } | Operation::BlockingCall(_) => {
                    unreachable!("a call takes no stream")
                }
            }
        }
        Ok(Epilogue::Nothing)
    }

    /// Finishes an operation on the host. Call this once the stream has executed it, or the device is lost.
    pub fn run_epilogue(&self, operation: &Operation, epilogue: Epilogue) -> Result<()> {
        match epilogue {
            Epilogue::Download { staged, to, extent } if !self.context.is_lost() => {
                // SAFETY: the operation keeps its target valid, and the block is of its size.
                unsafe { copy_on_host(PitchedAddress::packed(staged.address(), extent), to, extent) };
            }
            Epilogue::ReportBuffers(reports) => {
                launch_of(operation).expect("it has records").read(self.context, reports)?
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

    /// Captures the longest prefix of `operations` that needs nothing from the host into a graph, if it has more than
    /// one.
    pub fn combine(&self, operations: &[&Operation]) -> Option<(Operation, usize)> {
        let fits = |it: &&&Operation| {
            let stands_alone = matches!(it, Operation::Prefetch { .. })
                || launch_of(it).is_some_and(GpuLaunch::needs_reports);
            self.choose_path(it) == ExecutionPath::Stream && !stands_alone
        };
        let count = operations.iter().take_while(fits).count();
        if count <= 1 {
            return None;
        }
        let prefix = &operations[..count];
        let kernels = prefix.iter().flat_map(|operation| kernels_of(operation)).map(String::from).collect();
        let graph = Graph::capture(self.context, kernels, |stream| {
            for operation in prefix {
                // SAFETY: nothing runs yet, and the caller keeps the operations alive for as long as the graph.
                unsafe { self.issue(operation, ExecutionPath::Stream, stream, None) }?;
            }
            Ok(())
        });
        match graph {
            Ok(graph) => Some((Operation::Launch(Box::new(graph)), count)),
            Err(error) => {
                keel_base::log::line(format_args!("no graph was made: {error}"));
                None
            }
        }
    }
}

fn bytes(extent: Extent) -> usize {
    extent.iter().product()
}

pub fn launch_of(operation: &Operation) -> Option<&GpuLaunch> {
    if let Operation::Launch(prepared) = operation { prepared.downcast_ref() } else { None }
}

fn graph_of(operation: &Operation) -> Option<&Graph> {
    if let Operation::Launch(prepared) = operation { prepared.downcast_ref() } else { None }
}

/// Yields the names of the kernels that an operation launches.
pub fn kernels_of(operation: &Operation) -> impl Iterator<Item = &str> {
    let own = launch_of(operation).map(|launch| &launch.info().name);
    own.into_iter()
        .chain(graph_of(operation).into_iter().flat_map(|graph| &graph.kernels))
        .map(String::as_str)
}
