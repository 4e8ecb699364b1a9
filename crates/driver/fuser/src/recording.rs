//! Commands that are recorded once and replayed often, in the fastest equivalent form.

use std::sync::Arc;

use keel_base::log;
use keel_base::settings::{self, When};
use keel_core::command::{Command, coalesce};
use keel_core::locks::{Mutex, lock, rank};

use crate::chain::{Chain, have_same_range};
use crate::fuser::Fuser;
use crate::member::Member;

pub struct Recording {
    fuser: &'static Fuser,
    state: Mutex<State, { rank::RECORDING }>,
}

/// Fusing costs about as much, for each launch, as running this many work-items.
const HOT_ITEMS: u64 = 20_000_000;
/// A launch itself costs about as much as this many.
const LAUNCH_ITEMS: u64 = 2_000;

struct State {
    /// The commands as they were recorded, with the replays that are left before they are fused.
    cold: Option<(Vec<Arc<Command>>, u64)>,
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
        let replays = match settings::get().fuse {
            When::Never => u64::MAX,
            When::Hot => replays_until_hot(commands),
            When::Always => 0,
        };
        let cold = Some((commands.to_vec(), replays));
        Self {
            fuser,
            state: Mutex::new(State { cold, stages: Vec::new(), condensed: coalesce(commands).into() }),
        }
    }

    /// Returns how a recording would divide the commands: the length of each chain, and 1 for each unfused command.
    pub fn chain_lengths(fuser: &Fuser, commands: &[Arc<Command>]) -> Vec<usize> {
        all_stages(fuser, commands).iter().map(|it| it.chain.as_ref().map_or(1, Chain::length)).collect()
    }

    /// Returns the commands of one replay, in order.
    pub fn commands(&self) -> Arc<[Arc<Command>]> {
        let State { cold, stages, condensed: commands } = &mut *lock(&self.state);
        let mut has_changed = false;
        if let Some((recorded, _)) = cold.take_if(|(_, replays)| *replays == 0) {
            *stages = fused_stages(self.fuser, &recorded);
            has_changed = true;
        } else if let Some((_, replays)) = cold {
            *replays -= 1;
        }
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

fn replays_until_hot(commands: &[Arc<Command>]) -> u64 {
    let launches = commands.iter().filter_map(|command| command.launched());
    let items: Vec<u64> = launches.map(|launch| launch.range.global.iter().product()).collect();
    let each_replay =
        items.iter().fold(0u64, |total, &it| total.saturating_add(it).saturating_add(LAUNCH_ITEMS));
    if items.len() < 2 { u64::MAX } else { (HOT_ITEMS * items.len() as u64).div_ceil(each_replay) }
}

fn fused_stages(fuser: &Fuser, commands: &[Arc<Command>]) -> Vec<Stage> {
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
    stages
}

fn condensed(stages: &[Stage]) -> Arc<[Arc<Command>]> {
    coalesce(&stages.iter().flat_map(|stage| stage.commands.clone()).collect::<Vec<_>>()).into()
}

fn all_stages(fuser: &Fuser, commands: &[Arc<Command>]) -> Vec<Stage> {
    let runs =
        commands.chunk_by(|one, next| settings::get().fuse != When::Never && have_same_range(one, next));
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
