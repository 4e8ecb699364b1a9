//! A job's entry in the record of `keel trace`.

use keel_abi::messages::Request;
use keel_base::trace::{self, Activity};
use keel_sys::clock::now;

/// A running job, which is recorded when this is dropped.
pub struct Traced {
    name: String,
    start: u64,
    pub is_cached: bool,
}

pub fn begin(request: &Request) -> Option<Traced> {
    trace::is_on().then(|| Traced { name: name_of(request), start: now(), is_cached: true })
}

fn name_of(request: &Request) -> String {
    match request {
        Request::Build(_) => "build a program".into(),
        Request::Compile(_) => "compile a program".into(),
        Request::DeviceSource(source) => format!("compile {}", String::from_utf8_lossy(source.name)),
        Request::PlainPtx { .. } => "make PTX for a program".into(),
        Request::Link { .. } => "link a program".into(),
        Request::Generate { variant, .. } => format!("make code for {}", variant.kernel),
        Request::Ptx { variants, .. } => {
            format!("make PTX for {}", variants.first().map_or("", |it| &it.kernel))
        }
        Request::Symbols { .. } => "list symbols".into(),
        Request::Footprint { kernel, .. } => format!("analyse {kernel}"),
        Request::Fuse { .. } => "fuse kernels".into(),
    }
}

impl Drop for Traced {
    fn drop(&mut self) {
        let activity = Activity::Build { thread: keel_sys::threads::id(), is_cached: self.is_cached };
        trace::record(std::mem::take(&mut self.name), activity, self.start, now());
    }
}
