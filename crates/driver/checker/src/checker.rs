//! The hooks that one thread's checked code calls.

use std::sync::atomic::Ordering::Relaxed;

use keel_abi::check::{Access, Action, Array, Extent, Hooks, MAX_ARRAYS, SITE_BITS};
use keel_abi::frame::{GROUP_MARK_DISTANCE, LOCAL_MEMORY_BYTES};
use keel_abi::program::MAX_GROUP_SIZE;
use keel_base::findings::Kind;
use keel_sys::probe_stack;

use crate::objects::{Memory, Object, Objects};
use crate::order::{self, Conduct, Layout, Order};
use crate::report::{Culprit, Reporter, Spot};
use crate::session::Session;
use crate::shadow::{Cell, Shadow};

const ROW: usize = MAX_GROUP_SIZE as usize;

/// A fault abandons the kernel's stack, with any lock of Keel's or of `malloc` that a hook holds. So each hook first
/// touches the stack this far down, which is more than it needs and less than the stack's guard.
const HOOK_STACK_BYTES: usize = 256 << 10;

#[repr(C)]
pub struct Checker<'a> {
    hooks: Hooks,
    session: &'a Session,
    objects: Objects<'a>,
    order: Order<'a>,
    reporter: Reporter<'a>,
    local: usize,
    local_shadow: Option<Shadow>,
    arrivals: Vec<u64>,
    /// The first group of the frame's box, and the box's extent.
    groups: [[u64; 3]; 2],
    /// The running group's number in that box, and in the whole range.
    running: (u64, u64),
}

impl<'a> Checker<'a> {
    /// `local` is the address of the thread's local memory.
    pub fn new(session: &'a Session, local: usize, first_group: [u64; 3], group_count: [u64; 3]) -> Self {
        let subject = &*session.subject;
        let mut arrivals = vec![0; 2 * ROW];
        let order = Order {
            layout: Layout::new(subject.group_counts().iter().product()),
            legend: &subject.legend,
            releases: &session.releases,
            sub_group_size: subject.kernel().sub_group_size.into(),
            group: Conduct::default(),
            items: vec![Conduct::default(); subject.group_size.iter().product::<u32>() as usize],
        };
        Self {
            hooks: Hooks { find, refuse, touch, arrivals: arrivals.as_mut_ptr() },
            session,
            objects: Objects::new(session, local),
            order,
            reporter: Reporter::new(subject),
            local,
            local_shadow: None,
            arrivals,
            groups: [first_group, group_count],
            running: (u64::MAX, 0),
        }
    }

    /// For the frame. The checker must not move or be used until the kernel has returned.
    pub fn hooks(&mut self) -> *mut Hooks {
        std::ptr::from_mut(self).cast()
    }

    /// Under all checks, this comes before each group.
    pub fn forget_group(&mut self) {
        let items = self.order.items.len();
        self.arrivals.chunks_mut(ROW).for_each(|row| row[..items].fill(0));
        self.order.items.fill(Conduct::default());
        self.order.group = Conduct::default();
    }

    #[inline(always)]
    fn group(&mut self) -> u64 {
        // SAFETY: the mark lies in the thread's own memory.
        let number = unsafe { ((self.local - GROUP_MARK_DISTANCE) as *const u64).read_volatile() };
        if number != self.running.0 {
            let [first, count] = self.groups;
            let all = self.session.subject.group_counts();
            let own = keel_core::device::grouping::position(number, count);
            self.running = (number, (0..3).rev().fold(0, |above, n| above * all[n] + first[n] + own[n]));
        }
        self.running.1
    }

    /// # Safety
    /// `object` must be what checked code has for one.
    unsafe fn object(&self, object: u64) -> Result<&'a Object, Option<&'a Array>> {
        match object < MAX_ARRAYS {
            true => Err(self.session.subject.legend.arrays.get(object as usize)),
            // SAFETY: the number came from `find`, whose objects live as long as this checker.
            false => Ok(unsafe { &*(object as *const Object) }),
        }
    }

    fn refuse(&mut self, who: Culprit, access: Access, spot: Spot) {
        let offset = spot.offset.unwrap_or(0);
        let bytes = spot.bytes;
        let (size, writable, memory) = match spot.object {
            Ok(object) => (object.extent.readable, object.extent.writable, Some(&object.memory)),
            Err(array) => {
                array.map_or((u64::MAX, u64::MAX, None), |it| (it.bytes, it.writable_bytes(), None))
            }
        };
        let kind = match memory {
            Some(Memory::Freed) => Kind::UseAfterFree,
            Some(Memory::Other) if access.writes && writable == 0 => {
                return self.session.is_incomplete.store(true, Relaxed);
            }
            _ if offset.checked_add(bytes).is_none_or(|end| end > size) => Kind::OutOfBounds,
            _ if access.writes && writable == 0 => Kind::ReadOnly,
            _ => Kind::Misaligned,
        };
        self.reporter.access(kind, who, spot, None);
    }

    #[inline(always)]
    fn touch(&mut self, who: Culprit, address: usize, spot: Spot, value: u32) {
        let item = who.item as usize;
        let phase = self.arrivals[item].max(self.arrivals[ROW + item]) >> SITE_BITS;
        let now = self.order.layout.record(who.group, phase, who.item, who.site);
        let Action::Access(access) = self.order.legend.sites[who.site as usize].action else {
            return self.order.note_sub_group_barrier(now);
        };
        if access.is_atomic {
            self.order.note_atomic(now, access);
        }
        let bytes = spot.bytes as usize;
        let mut has_value = false;
        let mut rival = 0;
        let (shadow, is_local) = match spot.object.map(|it| &it.memory) {
            Ok(Memory::Global(target)) => {
                let part = address - target.bytes.start..address - target.bytes.start + bytes;
                has_value = target.written().is_none_or(|it| it.has_any(part.clone()));
                target.written().filter(|_| access.writes).inspect(|it| it.mark(part));
                (target.shadow(), false)
            }
            Ok(Memory::Local) | Err(_) => {
                if self.local_shadow.is_none() {
                    self.local_shadow = Shadow::new(self.local..self.local + LOCAL_MEMORY_BYTES);
                }
                (self.local_shadow.as_ref(), true)
            }
            Ok(_) => return,
        };
        let order = &self.order;
        if let Some(shadow) = shadow {
            shadow.visit(address, bytes, |cell| {
                has_value |= is_local && order.layout.group(cell.write.load(Relaxed)) == who.group;
                rival = rival.max(meet(order, cell, now, access, is_local, value));
            });
        }
        let needs_value = access.reads || (access.is_atomic && !access.has_value);
        if needs_value && !has_value && bytes > 0 && (shadow.is_some() || !is_local) {
            self.reporter.access(Kind::Uninitialised, who, spot, None);
        }
        if rival != 0 {
            let other = Culprit {
                group: order.layout.group(rival),
                item: order::item(rival),
                site: order::site(rival),
            };
            self.reporter.access(Kind::Race, who, spot, Some(other));
        }
    }
}

/// Enters an access in a cell. Gives the record of one that it races with, or zero.
#[inline(always)]
fn meet(order: &Order, cell: &Cell, now: u64, access: Access, is_local: bool, value: u32) -> u64 {
    let is_before = |earlier| order.is_plainly_before(earlier, now, is_local);
    let races = |earlier: &u64| !is_before(*earlier) && order.is_race(*earlier, now, access);
    let write = cell.write.load(Relaxed);
    let reads = [cell.reads[0].load(Relaxed), cell.reads[1].load(Relaxed)];
    if access.writes {
        // Work-items that all store the same, such as a flag, leave the same whichever wins.
        let repeats = access.has_value && cell.value.load(Relaxed) == value;
        cell.write.store(now, Relaxed);
        cell.value.store(value, Relaxed);
        return reads.into_iter().chain((!repeats).then_some(write)).find(races).unwrap_or(0);
    }
    if is_before(reads[0]) {
        cell.reads[0].store(now, Relaxed);
    } else if is_before(reads[1]) || order.layout.group(reads[0]) != order.layout.group(now) {
        cell.reads[1].store(now, Relaxed);
    }
    Some(write).filter(races).unwrap_or(0)
}

/// # Safety
/// For this and the other hooks: the first argument must come from [`Checker::hooks`].
unsafe extern "C" fn find(hooks: *mut Hooks, root: u64, address: u64) -> *const Extent {
    probe_stack(HOOK_STACK_BYTES);
    // SAFETY: the caller's promise. An object begins with its extent.
    unsafe { &mut *hooks.cast::<Checker>() }.objects.find(root, address as usize).cast()
}

unsafe extern "C" fn refuse(hooks: *mut Hooks, site: u64, item: u64, object: u64, offset: u64, bytes: u64) {
    probe_stack(HOOK_STACK_BYTES);
    // SAFETY: the caller's promise.
    let checker = unsafe { &mut *hooks.cast::<Checker>() };
    let who = Culprit { group: checker.group(), item, site };
    match checker.order.legend.sites[site as usize].action {
        Action::Access(access) => {
            // SAFETY: the caller's promise.
            let object = unsafe { checker.object(object) };
            checker.refuse(who, access, Spot { object, offset: Some(offset), bytes });
        }
        Action::Barrier | Action::SubGroupBarrier => checker.reporter.barrier(who, offset),
    }
}

unsafe extern "C" fn touch(
    hooks: *mut Hooks,
    site: u64,
    item: u64,
    object: u64,
    address: u64,
    bytes: u64,
    value: u64,
) {
    probe_stack(HOOK_STACK_BYTES);
    // SAFETY: the caller's promise.
    let checker = unsafe { &mut *hooks.cast::<Checker>() };
    // SAFETY: the same.
    let object = unsafe { checker.object(object) };
    let spot = Spot { object, offset: object.ok().map(|it| address.wrapping_sub(it.extent.start)), bytes };
    let who = Culprit { group: checker.group(), item, site };
    checker.touch(who, address as usize, spot, (value ^ value >> 32) as u32);
}
