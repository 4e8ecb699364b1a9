//! Commands that are recorded once and replayed often, in the fastest equivalent form.

use std::sync::Arc;

use keel_base::log;
use keel_core::command::{Command, coalesce};
use keel_core::locks::{Mutex, lock, rank};

use crate::chain::{Chain, have_same_range};
use crate::fuser::Fuser;
use crate::member::Member;

pub struct Recording {
    fuser: &'static Fuser,
    state: Mutex<State, { rank::RECORDING }>,
}

struct State {
    stages: Vec<Stage>,
    condensed: Arc<[Arc<Command>]>,
}

/// One command as it was recorded, or a chain with what runs in its place.
#[derive(Default)]
struct Stage {
    chain: Option<Chain>,
    commands: Vec<Arc<Command>>,
}

impl Recording {
    pub fn new(fuser: &'static Fuser, commands: &[Arc<Command>]) -> Self {
        let mut stages = all_stages(fuser, commands);
        let mut rest = &mut stages[..];
        while let [stage, later @ ..] = rest {
            if let Some(chain) = &mut stage.chain {
                for freed in later.iter().map_while(|it| it.commands.first()?.freed()) {
                    chain.notice_free(freed);
                }
                chain.notice_releases();
            }
            stage.make_commands(fuser);
            rest = later;
        }
        Self { fuser, state: Mutex::new(State { condensed: condensed(&stages), stages }) }
    }

    /// Returns how a recording would divide the commands: the length of each chain, and 1 for each unfused command.
    pub fn chain_lengths(fuser: &Fuser, commands: &[Arc<Command>]) -> Vec<usize> {
        all_stages(fuser, commands).iter().map(|it| it.chain.as_ref().map_or(1, Chain::length)).collect()
    }

    /// Returns the commands of one replay, in order.
    pub fn commands(&self) -> Arc<[Arc<Command>]> {
        let State { stages, condensed: commands } = &mut *lock(&self.state);
        let mut has_changed = false;
        for stage in stages.iter_mut() {
            if stage.chain.as_mut().is_some_and(Chain::notice_releases) {
                stage.make_commands(self.fuser);
                has_changed = true;
            }
        }
        if has_changed {
            *commands = condensed(stages);
        }
        commands.clone()
    }
}

fn condensed(stages: &[Stage]) -> Arc<[Arc<Command>]> {
    coalesce(&stages.iter().flat_map(|stage| stage.commands.clone()).collect::<Vec<_>>()).into()
}

fn all_stages(fuser: &Fuser, commands: &[Arc<Command>]) -> Vec<Stage> {
    let runs = commands.chunk_by(|one, next| keel_base::settings::get().fuse && have_same_range(one, next));
    runs.flat_map(|run| stages_of(fuser, run)).collect()
}

/// Divides launches that have the same range into chains.
fn stages_of(fuser: &Fuser, run: &[Arc<Command>]) -> Vec<Stage> {
    let mut stages: Vec<Stage> = Vec::new();
    for command in run {
        let member = if run.len() > 1 { Member::new(fuser, command) } else { None };
        let Some(member) = member else {
            stages.push(Stage { chain: None, commands: vec![command.clone()] });
            continue;
        };
        if let Some(chain) = stages.last_mut().and_then(|stage| stage.chain.as_mut()) {
            let Some(cause) = chain.reason_to_reject(&member) else {
                chain.push(member);
                continue;
            };
            let name = &member.kernel().name;
            log::line(format_args!("kernel {name} is not fused with the one before: {cause}"));
        }
        stages.push(Stage { chain: Some(Chain::new(member)), ..Stage::default() });
    }
    for stage in &mut stages {
        if let Some(single) = stage.chain.take_if(|chain| chain.length() == 1) {
            stage.commands = single.commands();
        }
    }
    stages
}

impl Stage {
    fn make_commands(&mut self, fuser: &Fuser) {
        let Some(chain) = &self.chain else { return };
        self.commands = match chain.fuse(fuser) {
            Ok(command) => vec![Arc::new(command)],
            Err(error) => {
                log::line(format_args!("a chain of kernels is not fused: {error}"));
                chain.commands()
            }
        };
    }
}
