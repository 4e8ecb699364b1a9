//! The entries of a mutable list as they were appended, with what is needed to change them.

use std::collections::BTreeMap;
use std::sync::Arc;

use keel_core::error::Result;
use keel_core::ids::new_id;
use keel_core::{error, require};

use crate::errors::Code;
use crate::kernel::Kernel;
use crate::list_entry::Entry;
use crate::recorded_launch::RecordedLaunch;

/// The bits of `ze_mutable_command_exp_flags_t`.
#[derive(Clone, Copy, Debug)]
pub enum Field {
    Arguments = 0x1,
    GroupCount = 0x2,
    GroupSize = 0x4,
    GlobalOffset = 0x8,
    SignalEvent = 0x10,
    WaitEvents = 0x20,
    Kernel = 0x40,
}

pub const ALL: u32 = 0x7F;

#[derive(Clone)]
pub struct MutableCommand {
    pub entry: Entry,
    /// The number of events that it was appended with. An update may leave some of those slots empty.
    pub wait_slots: usize,
    pub permissions: Permissions,
    launch: Option<RecordedLaunch>,
    /// Whether the launch has changed since the entry was made from it.
    is_stale: bool,
}

#[derive(Clone, Default)]
pub struct Permissions {
    pub fields: u32,
    /// The kernels that the command may switch between.
    pub kernels: Vec<Arc<Kernel>>,
}

#[derive(Default)]
pub struct MutableCommands {
    commands: Vec<MutableCommand>,
    /// By ID. One that is the length of `commands` belongs to the next command.
    positions: BTreeMap<u64, usize>,
    next_permissions: Permissions,
    has_changed: bool,
}

/// Changed copies of some commands, so that an update which is refused changes nothing.
pub struct Draft<'a> {
    of: &'a MutableCommands,
    /// By position.
    copies: BTreeMap<usize, MutableCommand>,
}

impl MutableCommands {
    /// Whether [`Self::entries`] would differ from its last result.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    pub fn name_next(&mut self, permissions: Permissions) -> u64 {
        let id = new_id() as u64;
        self.positions.insert(id, self.commands.len());
        self.next_permissions = permissions;
        id
    }

    pub fn push(&mut self, entry: Entry, launch: Option<RecordedLaunch>) {
        let permissions = std::mem::take(&mut self.next_permissions);
        let wait_slots = entry.waits.len();
        self.commands.push(MutableCommand { entry, wait_slots, permissions, launch, is_stale: false });
        self.has_changed = true;
    }

    pub fn update(&mut self, edit: impl FnOnce(&mut Draft) -> Result) -> Result {
        let mut draft = Draft { of: self, copies: BTreeMap::new() };
        edit(&mut draft)?;
        for (position, command) in draft.copies {
            self.commands[position] = command;
            self.has_changed = true;
        }
        Ok(())
    }

    /// A launch is made only here, since it need not be valid between the steps of an update.
    pub fn entries(&mut self) -> Result<Vec<Entry>> {
        for command in self.commands.iter_mut().filter(|it| it.is_stale) {
            command.entry.action = command.launch.as_ref().expect("only a launch is stale").action()?;
            command.is_stale = false;
        }
        self.has_changed = false;
        Ok(self.commands.iter().map(|it| it.entry.clone()).collect())
    }
}

impl Draft<'_> {
    /// Returns a command, if this field of it may be changed.
    pub fn command(&mut self, id: u64, field: Field) -> Result<&mut MutableCommand> {
        let found = self.of.positions.get(&id).and_then(|&at| Some((at, self.of.commands.get(at)?)));
        let (position, command) =
            found.ok_or_else(|| error!(Code::InvalidArgument, "the list has no command with the ID {id}"))?;
        require!(
            command.permissions.fields & field as u32 != 0,
            Code::InvalidArgument,
            "the ID {id} was asked for without the flag {:#x} ({field:?})",
            field as u32
        );
        Ok(self.copies.entry(position).or_insert_with(|| command.clone()))
    }

    pub fn launch(&mut self, id: u64, field: Field) -> Result<&mut RecordedLaunch> {
        let command = self.command(id, field)?;
        command.is_stale = true;
        let launch = command.launch.as_mut();
        launch.ok_or_else(|| error!(Code::InvalidArgument, "command {id} is no direct launch of a kernel"))
    }
}
