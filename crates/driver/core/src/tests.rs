//! Tests of the graph and the backings, on devices that run a task only when a thread assists.

use std::sync::Arc;

use keel_abi::program::Module;

use crate::command::queue::{Mode, Queue, QueueSet, Submission};
use crate::command::{Command, Side};
use crate::device::operation::{Operation, PitchedAddress};
use crate::device::properties::{Properties, Space};
use crate::device::{Device, Executable, Progress, Purpose, Storage, Task, Ticket};
use crate::error::{Cause, Error, Result, catch_panic};
use crate::locks::{Mutex, lock};
use crate::memory::runtime::Runtime;
use crate::memory::{Home, Memory};
use crate::schedule::event::{Event, Report, Status};

struct Lazy {
    properties: Properties,
    held: Mutex<Vec<Task>>,
}

fn device(space: u32) -> Arc<dyn Device> {
    let properties = Properties { space: Space(space), ..Properties::default() };
    Arc::new(Lazy { properties, held: Mutex::default() })
}

impl Storage for usize {
    fn address(&self) -> usize {
        *self
    }
}

impl Device for Lazy {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn allocate(&self, size: usize, _: usize, _: Purpose) -> Result<Box<dyn Storage>> {
        Ok(Box::new(vec![0u8; size].leak().as_mut_ptr() as usize))
    }

    unsafe fn upload(&self, _: usize, _: &[u8]) -> Result<()> {
        unreachable!("these tests load no program")
    }

    fn load(&self, _: Arc<Module>, _: usize) -> Result<Box<dyn Executable>> {
        unreachable!("these tests load no program")
    }

    fn submit(&self, task: Task) -> Option<Ticket> {
        lock(&self.held).push(task);
        None
    }

    fn flush(&self) {}

    fn assist(&self, progress: &dyn Progress, _: Option<Ticket>) {
        let task = lock(&self.held).extract_if(.., |task| task.is(progress)).next().unwrap();
        let outcome = catch_panic(|| match task.work.operation() {
            // SAFETY: the tests copy rows between live allocations.
            Operation::Copy { from, to, extent } => unsafe {
                std::ptr::copy(from.start as *const u8, to.start as *mut u8, extent[0]);
            },
            Operation::Call(function) => function().unwrap(),
            _ => unreachable!("these tests only copy and call"),
        });
        task.finish(outcome);
    }
}

fn queue(in_order: bool) -> Arc<Queue> {
    Queue::new(&device(0), Mode { in_order, timed: false })
}

/// Waits for the queue, and returns the first of its failures that had not been reported before.
fn finish(queue: &Queue) -> Option<Report> {
    let events = queue.outstanding();
    for event in &events {
        event.wait();
    }
    let reports: Vec<_> = events.iter().filter_map(|event| event.report()).collect();
    reports.into_iter().find(|report| report.is_first_report)
}

fn call(device: &Arc<dyn Device>, function: impl Fn() + Send + Sync + 'static) -> Submission<'static> {
    Submission::Run(Arc::new(Command::new(device).calling(function)))
}

#[test]
fn a_waiting_thread_runs_only_what_it_awaits() {
    let device = device(0);
    let queue = queue(false);
    let [first, other] = [(); 2].map(|()| queue.submit(call(&device, || {}), &[]));
    queue.submit(call(&device, || {}), std::slice::from_ref(&first)).wait();
    assert_eq!((first.status(), other.status()), (Status::Complete, Status::Submitted));
}

#[test]
fn a_failure_passes_down_a_queue_until_it_is_reported() {
    let device = device(0);
    let queue = queue(true);
    let failing = queue.submit(call(&device, || panic!("on purpose")), &[]);
    failing.wait();
    let unaware = queue.submit(call(&device, || {}), &[]);
    assert!(finish(&queue).is_some_and(|report| report.inherited));
    let aware = queue.submit(call(&device, || {}), &[]);
    let dependent = queue.submit(call(&device, || {}), &[failing]);
    assert!(finish(&queue).is_none());
    let statuses = [unaware, aware, dependent].map(|event| event.status());
    assert_eq!(statuses, [Status::Failed, Status::Complete, Status::Failed]);
}

#[test]
fn a_long_chain_fails_without_recursion() {
    let queue = queue(true);
    let gate = Event::gate();
    let mut last = queue.submit(Submission::Marker, std::slice::from_ref(&gate));
    for _ in 0..100_000 {
        last = queue.submit(Submission::Marker, &[]);
    }
    assert!(gate.open(Err(Error::new(Cause::Api(-5), "cancelled"))) && !gate.open(Ok(())));
    assert_eq!(last.report().unwrap().error.cause, Cause::Api(-5));
}

#[test]
fn bytes_follow_their_commands_between_spaces() {
    let devices = [device(0), device(1), device(2)];
    let queue = queue(true);
    let memory = Memory::allocate(Runtime::start(), Home::On(devices[0].clone()), 4).unwrap();
    let written = [5u8, 6, 7];
    let mut read = [[0u8; 4]; 3];
    // SAFETY: the arrays outlive the queue's commands.
    let host = |address: *const u8| unsafe { Side::at(PitchedAddress::linear(address as usize)) };
    let copy = |device, from: Side, to: Side, size| {
        queue.submit(Submission::Run(Arc::new(Command::copy(device, from, to, [size, 1, 1]).unwrap())), &[]);
    };
    for (index, device) in devices.iter().enumerate() {
        copy(
            device,
            host(&written[index]),
            Side::within(&memory.view(index, 1), PitchedAddress::linear(0)),
            1,
        );
    }
    for (device, row) in devices.iter().zip(&mut read) {
        copy(device, Side::within(&memory, PitchedAddress::linear(0)), host(row.as_mut_ptr()), 4);
    }
    assert!(finish(&queue).is_none());
    assert!(read.iter().all(|row| row.starts_with(&written)));
}

#[test]
fn a_set_lists_only_queues_with_work_or_an_unreported_failure() {
    let device = device(0);
    let set = Arc::new(QueueSet::default());
    let [_idle, busy, failing] =
        [(); 3].map(|()| set.new_queue(&device, Mode { in_order: true, timed: false }));
    assert!(set.active().is_empty());

    let work = busy.submit(call(&device, || {}), &[]);
    let failure = failing.submit(call(&device, || panic!("on purpose")), &[]);
    drop(failing);
    assert_eq!(set.active().len(), 2);

    work.wait();
    failure.wait();
    assert_eq!(set.active().len(), 1);
    assert!(failure.report().is_some());
    assert!(set.active().is_empty());
}
