//! A chain is a run of consecutive launches in which no work-item depends on another, so that they can be fused.

use std::sync::{Arc, Weak};

use keel_abi::fusion::{AccessKind, Fusion, Parameter, Part, Sharing, Term};
use keel_abi::program::{ARGUMENT_ALIGNMENT, Module};
use keel_core::command::Command;
use keel_core::command::arguments::Arguments;
use keel_core::device::is_same;
use keel_core::device::operation::Range;
use keel_core::error::Result;
use keel_core::memory::Memory;
use keel_core::memory::allocation::Allocation;

use crate::affine::read;
use crate::footprint::ResolvedAccess;
use crate::fuser::Fuser;
use crate::member::{Member, pointer_word};

const MAX_MEMBERS: usize = 16;
const MAX_INSTRUCTIONS: usize = 2000;
/// This leaves as much again for the parameters, and room for the frame, within a GPU's limit of 4 KiB.
const MAX_BLOCK_BYTES: usize = 1792;

pub struct Chain {
    members: Vec<Member>,
    /// The buffers that the chain writes and that something else may still read, with their addresses.
    observed: Vec<(u64, Weak<Memory>)>,
    unobserved: Vec<u64>,
}

/// Returns whether two commands launch the same work-items on the same device. It needs no compiler.
pub fn have_same_range(one: &Command, other: &Command) -> bool {
    let whole = |range: Range| Range { local: None, ..range };
    one.launched().zip(other.launched()).is_some_and(|(one, other)| {
        is_same(&one.program.device, &other.program.device) && whole(one.range) == whole(other.range)
    })
}

/// No argument needs more alignment than its size.
fn block_alignment(member: &Member) -> usize {
    let widest = member.kernel().arguments.iter().map(|it| it.size as usize).fold(8, usize::max);
    widest.next_power_of_two().min(ARGUMENT_ALIGNMENT)
}

fn block_bytes(member: &Member) -> usize {
    member.launch().arguments.len() + block_alignment(member)
}

impl Chain {
    pub fn new(first: Member) -> Self {
        let mut chain = Self { members: Vec::new(), observed: Vec::new(), unobserved: Vec::new() };
        chain.push(first);
        chain
    }

    pub fn commands(&self) -> Vec<Arc<Command>> {
        self.members.iter().map(|member| member.command.clone()).collect()
    }

    pub fn length(&self) -> usize {
        self.members.len()
    }

    /// Returns why a launch with the same range cannot join the chain, or `None` if it can.
    pub fn reason_to_reject(&self, next: &Member) -> Option<String> {
        let all = || self.members.iter().chain([next]);
        let mut sizes = all().filter(|it| it.kernel().observes_groups).map(|it| it.launch().range.local);
        let first_size = sizes.next();
        if self.members.len() == MAX_MEMBERS
            || all().map(|it| it.footprint.instructions).sum::<usize>() > MAX_INSTRUCTIONS
            || all().map(block_bytes).sum::<usize>() > MAX_BLOCK_BYTES
        {
            Some("the chain before it is long enough".into())
        } else if first_size == Some(None) || sizes.any(|size| Some(size) != first_size) {
            Some("its work-group size is not known to be the same".into())
        } else {
            let conflicting = self.members.iter().find(|member| member.may_conflict_across_items(next))?;
            Some(format!(
                "its work-items may depend on other work-items of kernel {}",
                conflicting.kernel().name
            ))
        }
    }

    pub fn push(&mut self, member: Member) {
        for (memory, address) in member.command.memories().map(|(memory, address)| (memory, address as u64)) {
            let is_written =
                member.accesses.iter().any(|it| it.pointer == address && it.kind == AccessKind::Write);
            if is_written && !self.observed.iter().any(|it| it.0 == address) {
                self.observed.push((address, Arc::downgrade(memory)));
            }
        }
        self.members.push(member);
    }

    /// Notes that an allocation is freed straight after the chain, so that nothing observes the stores to it.
    pub fn notice_free(&mut self, allocation: &Allocation) {
        let accesses = self.members.iter().flat_map(|member| &member.accesses);
        self.unobserved.extend(accesses.map(|it| it.pointer).find(|&it| it == allocation.address as u64));
    }

    /// Returns whether the chain has become the only holder of some buffer since the last call.
    pub fn notice_releases(&mut self) -> bool {
        let is_left = |(_, memory): &mut (u64, Weak<Memory>)| {
            let held = self.members.iter().flat_map(|member| member.command.memories());
            let own: Vec<_> = held.map(|it| it.0).filter(|it| Arc::as_ptr(it) == memory.as_ptr()).collect();
            own[0].try_discard(own.len())
        };
        let before = self.unobserved.len();
        self.unobserved.extend(self.observed.extract_if(.., is_left).map(|it| it.0));
        self.unobserved.len() > before
    }

    pub fn fuse(&self, fuser: &Fuser) -> Result<Command> {
        let mut request = FusionRequest::default();
        for member in &self.members {
            request.add(member, |pointer| self.sharing(pointer));
        }
        let FusionRequest { mut fusion, modules, values, mut block } = request;
        block.resize(block.len().max(1), 0);
        fusion.block_bytes = block.len() as u32;
        let leader = self.members.iter().find(|it| it.kernel().observes_groups).unwrap_or(&self.members[0]);
        let program = fuser.program(&leader.launch().program.device, &modules, fusion)?;
        let kernel = &program.module.kernels[0];
        let mut arguments = Arguments::new(kernel);
        for (index, value) in values.iter().enumerate() {
            arguments.set_bytes(kernel, index, &value.to_le_bytes()[..kernel.arguments[index].size as usize]);
        }
        arguments.set_bytes(kernel, values.len(), &block);
        let stored = kernel.arguments.iter().filter(|it| it.is_written).count();
        keel_base::log::line(format_args!("fused {}, which stores to {stored} of its arrays", kernel.name));
        Ok(arguments.launch(program.clone(), 0, leader.launch().range)?.with_parts(self.commands()))
    }

    fn sharing(&self, pointer: u64) -> Sharing {
        let accesses = self.members.iter().flat_map(|member| &member.accesses);
        let (own, others): (Vec<&ResolvedAccess>, Vec<_>) =
            accesses.partition(|it| it.pointer == pointer && it.kind != AccessKind::Constant);
        match own.iter().any(|resolved| others.iter().any(|other| resolved.may_conflict(other))) {
            true => Sharing::Aliased,
            false if self.unobserved.contains(&pointer) => Sharing::Unobserved,
            false => Sharing::Exclusive,
        }
    }
}

/// A request to the compiler, with the arguments for its result.
#[derive(Default)]
struct FusionRequest {
    fusion: Fusion,
    modules: Vec<Arc<Module>>,
    /// The values of the parameters.
    values: Vec<u64>,
    block: Vec<u8>,
}

impl FusionRequest {
    fn add(&mut self, member: &Member, sharing: impl Fn(u64) -> Sharing) {
        let launch = member.launch();
        let footprint = &member.footprint;
        let pointers =
            footprint.accesses.iter().zip(&member.accesses).filter(|it| it.0.kind != AccessKind::Constant);
        let pointers = pointers.map(|(access, resolved)| (pointer_word(access), Some(resolved.pointer)));
        let integers = footprint
            .terms
            .iter()
            .filter_map(|term| if let Term::Argument(word) = term { Some((*word, None)) } else { None });
        let mut links = Vec::new();
        for (word, pointer) in pointers.chain(integers) {
            if let Some(value) = read(&launch.arguments, word)
                && word.bytes.is_power_of_two()
                && !links.iter().any(|&(linked, _)| linked == word)
            {
                let parameter = pointer
                    .map_or(Parameter::Integer { bytes: word.bytes }, |it| Parameter::Pointer(sharing(it)));
                links.push((word, self.parameter(parameter, value)));
            }
        }
        let module =
            self.modules.iter().position(|it| Arc::ptr_eq(it, &launch.program.module)).unwrap_or_else(|| {
                self.modules.push(launch.program.module.clone());
                self.modules.len() - 1
            });
        let start = self.block.len().next_multiple_of(block_alignment(member));
        self.block.resize(start, 0);
        self.block.extend_from_slice(&launch.arguments);
        self.fusion.parts.push(Part {
            module,
            kernel: member.kernel().name.clone(),
            block_offset: start as u32,
            links,
        });
    }

    fn parameter(&mut self, parameter: Parameter, value: u64) -> usize {
        let known = self.fusion.parameters.iter().zip(&self.values).position(|it| it == (&parameter, &value));
        known.unwrap_or_else(|| {
            self.fusion.parameters.push(parameter);
            self.values.push(value);
            self.values.len() - 1
        })
    }
}
