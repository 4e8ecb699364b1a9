//! A CUDA graph: operations that were captured once, and are launched as one.

use keel_core::error::Result;

use crate::api::{self, Handle, fetch};
use crate::context::Context;

pub struct Graph {
    context: &'static Context,
    executable: Handle,
    pub kernels: Vec<String>,
}

impl Graph {
    /// Captures what `issue` puts into the stream that it is given.
    pub fn capture(
        context: &'static Context,
        kernels: Vec<String>,
        issue: impl FnOnce(Handle) -> Result<()>,
    ) -> Result<Self> {
        // SAFETY: the stream and the graph are this call's own, and are destroyed after their last use.
        unsafe {
            let stream =
                context.with(|cuda| fetch(|stream| cuda.create_stream(stream, api::STREAM_NON_BLOCKING)))?;
            let issued = context
                .with(|cuda| cuda.begin_capture(stream, api::CAPTURE_RELAXED))
                .and_then(|()| issue(stream));
            let executable = context.with(|cuda| {
                let graph = fetch(|graph| cuda.end_capture(stream, graph))?;
                let executable = fetch(|executable| cuda.instantiate_graph(executable, graph, 0));
                cuda.destroy_graph(graph).and(executable)
            });
            context.release(|cuda| cuda.destroy_stream(stream));
            issued.and(executable.map(|executable| Self { context, executable, kernels }))
        }
    }

    /// # Safety
    /// The graph and all that it was captured from must stay alive until the stream has executed it.
    pub unsafe fn issue(&self, stream: Handle) -> Result<()> {
        // SAFETY: the caller's promise.
        self.context.with(|cuda| unsafe { cuda.launch_graph(self.executable, stream) })
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        // SAFETY: each launch keeps the graph alive until it has finished.
        self.context.release(|cuda| unsafe { cuda.destroy_executable_graph(self.executable) });
    }
}
