//! Runs a whole launch on one thread, to capture it or to compare it with its reference variant.

use keel_checker::capture::capture;
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock, rank};
use keel_sys::PerProcess;

use crate::launch::{CpuLaunch, LaunchCheck, RunContext, deadline};
use crate::print_buffer::print_buffer;
use crate::residency::Residency;
use crate::workspace::Workspace;

/// Runs all work-groups on the calling thread, under the launch's [`LaunchCheck`].
pub fn run_whole(launch: &CpuLaunch, context: RunContext, workspace: &mut Workspace) -> Result<()> {
    let run_unchecked = |workspace| run_serially(launch, RunContext { session: None, ..context }, workspace);
    match launch.launch_check.as_deref().zip(launch.checked.as_ref()) {
        Some((LaunchCheck::Compare { reference }, _)) => {
            run_and_compare(launch, reference, context, workspace)
        }
        Some((LaunchCheck::Capture(origin), checked)) => {
            capture(checked, origin.clone(), context.allocations, || run_unchecked(workspace))
        }
        None => run_unchecked(workspace),
    }
}

fn run_serially(launch: &CpuLaunch, context: RunContext, workspace: &mut Workspace) -> Result<()> {
    if launch.waits_for_groups() {
        Residency::default().work(launch, u64::MAX, context, workspace, &|| {}).map(drop)
    } else {
        launch.run(0..launch.groups(), context, workspace)
    }
}

/// Runs the reference, undoes its stores, runs the real launch, and compares the results.
fn run_and_compare(
    launch: &CpuLaunch,
    reference: &CpuLaunch,
    context: RunContext,
    workspace: &mut Workspace,
) -> Result<()> {
    // Two launches could share an allocation, and one would undo the other's stores.
    static COMPARING: PerProcess<Mutex<(), { rank::EXCLUSIVE }>> = PerProcess::new();
    let _comparing = lock(COMPARING.get(Mutex::default));
    let session = context.session.expect("a compared launch has a session");
    let discarded_output = launch.print_bytes.map(print_buffer).transpose()?;
    session.save_images();
    let reference_context = RunContext { print: discarded_output.as_ref(), deadline: None, ..context };
    let reference_run = run_serially(reference, reference_context, workspace);
    let expected = session.undo();
    run_serially(launch, RunContext { session: None, deadline: deadline(), ..context }, workspace)?;
    if reference_run.is_ok() {
        session.compare(&expected);
    }
    Ok(())
}
