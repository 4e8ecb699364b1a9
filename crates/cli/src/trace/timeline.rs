//! The timeline, in the Trace Event Format that Perfetto reads.
//!
//! A process has a track for each thread's calls and builds, and for each queue. Each device has a group of its own.

use std::collections::BTreeMap;
use std::io::{self, Write};

use keel_base::trace::{Activity, Kind, Span};
use serde_json::{Value, json};

use super::table::Section;

/// Synthetic IDs start above any ID that Linux gives a process or a thread.
const FIRST_SYNTHETIC_ID: u32 = 1 << 23;

struct Timeline<'a, W> {
    output: W,
    origin: u64,
    next_id: u32,
    devices: BTreeMap<&'a str, u32>,
    /// The tracks, keyed by group and name. Slices must not overlap, so a track has as many lanes as it needs.
    tracks: BTreeMap<(u32, String), Vec<Lane>>,
}

/// One row of a track.
#[derive(Clone, Copy)]
struct Lane {
    id: u32,
    /// The end of the last slice in it.
    free_since: u64,
}

/// The spans must be in the order of their starts.
pub fn write(spans: &[Span], mut output: impl Write) -> io::Result<()> {
    let first = |span: &Span| if let Activity::Command(it) = &span.activity { it.queued } else { span.start };
    let origin = spans.iter().map(first).min().unwrap_or(0);
    // An empty first entry lets each further one begin with a comma.
    write!(
        output,
        r#"{{"displayTimeUnit":"ns","traceEvents":[{{"ph":"M","name":"keel","pid":0,"args":{{}}}}"#
    )?;
    let mut timeline = Timeline {
        output,
        origin,
        next_id: FIRST_SYNTHETIC_ID,
        devices: BTreeMap::new(),
        tracks: BTreeMap::new(),
    };
    spans.iter().try_for_each(|span| timeline.add(span))?;
    writeln!(timeline.output, "\n]}}")?;
    timeline.output.flush()
}

impl<'a, W: Write> Timeline<'a, W> {
    fn add(&mut self, span: &'a Span) -> io::Result<()> {
        let command = match &span.activity {
            &Activity::Call { thread } => {
                return self.slice(span, span.start, "call", [span.process, thread], json!({}));
            }
            &Activity::Build { thread, is_cached } => {
                return self.slice(
                    span,
                    span.start,
                    "build",
                    [span.process, thread],
                    json!({"cached": is_cached}),
                );
            }
            Activity::Search => {
                let lane = self.lane(span.process, "search".into(), span)?.id;
                return self.slice(span, span.start, "search", [span.process, lane], json!({}));
            }
            // Ranges need not nest, so they have lanes and cannot share their thread's track.
            &Activity::Range { thread } => {
                let lane = self.lane(span.process, "ranges".into(), span)?.id;
                return self.slice(
                    span,
                    span.start,
                    "range",
                    [span.process, lane],
                    json!({"thread": thread}),
                );
            }
            Activity::Command(command) => command,
        };
        let details = match command.kind {
            Kind::Kernel { global, local } => json!({"global": global, "local": local}),
            Kind::Transfer { bytes } => json!({"bytes": bytes}),
            Kind::HostFunction | Kind::Library => json!({}),
        };
        let device = self.device(&command.device)?;
        let lane = self.lane(device, "running".into(), span)?.id;
        self.slice(span, span.start, Section::of(command.kind).word(), [device, lane], details)?;
        let Some(queue) = command.queue else { return Ok(()) };
        // The slice starts when the command reaches the front of its queue, to show how long it waited for other
        // work.
        let Lane { id: lane, free_since } = self.lane(span.process, format!("queue {queue}"), span)?;
        let start = command.queued.max(free_since).min(span.start);
        self.slice(span, start, "queue", [span.process, lane], json!({"device": command.device}))
    }

    fn device(&mut self, name: &'a str) -> io::Result<u32> {
        if !self.devices.contains_key(name) {
            let id = self.synthetic_id();
            self.devices.insert(name, id);
            self.event(json!({"ph": "M", "name": "process_name", "pid": id, "args": {"name": name}}))?;
        }
        Ok(self.devices[name])
    }

    /// Reserves a free lane for the span, and returns the lane as it was before.
    fn lane(&mut self, group: u32, name: String, span: &Span) -> io::Result<Lane> {
        let key = (group, name);
        if let Some(lanes) = self.tracks.get_mut(&key)
            && let Some(lane) = lanes.iter_mut().find(|it| it.free_since <= span.start)
        {
            let found = *lane;
            lane.free_since = span.end;
            return Ok(found);
        }
        let id = self.synthetic_id();
        self.event(
            json!({"ph": "M", "name": "thread_name", "pid": group, "tid": id, "args": {"name": key.1}}),
        )?;
        self.tracks.entry(key).or_default().push(Lane { id, free_since: span.end });
        Ok(Lane { id, free_since: 0 })
    }

    fn synthetic_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id
    }

    fn slice(
        &mut self,
        span: &Span,
        start: u64,
        category: &str,
        [pid, tid]: [u32; 2],
        details: Value,
    ) -> io::Result<()> {
        let [ts, dur] =
            [start.saturating_sub(self.origin), span.end.saturating_sub(start)].map(|it| it as f64 / 1e3);
        self.event(json!({"ph": "X", "name": span.name, "cat": category, "pid": pid, "tid": tid, "ts": ts, "dur": dur, "args": details}))
    }

    fn event(&mut self, event: Value) -> io::Result<()> {
        write!(self.output, ",\n{event}")
    }
}
