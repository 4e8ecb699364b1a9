//! The hooks that one thread's checked code calls.

use std::sync::atomic::Ordering::Relaxed;

use keel_abi::check::{Access, Action, Hooks, MAX_ARRAYS, ObjectBounds, SITE_BITS};
use keel_abi::frame::{GROUP_STATUS_DISTANCE, LOCAL_MEMORY_BYTES};
use keel_abi::program::MAX_GROUP_SIZE;
use keel_base::findings::Kind;
use keel_sys::probe_stack;

use crate::happens_before::{self, HappensBefore, RecordLayout, SyncState};
use crate::objects::{Memory, Object, ObjectRef, Objects};
use crate::report::{AccessedBytes, Accessor, Reporter};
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
    order: HappensBefore<'a>,
    reporter: Reporter<'a>,
    local: usize,
    local_shadow: Option<Shadow>,
    arrivals: Vec<u64>,
    /// The ID of the first work-group in the frame's box.
    first_group: [u64; 3],
    /// The extent of that box, in work-groups.
    group_count: [u64; 3],
    /// The running work-group's number within the box.
    running_in_box: u64,
    /// The running work-group's number within the whole range.
    running_in_range: u64,
}

impl<'a> Checker<'a> {
    /// `local` is the address of the thread's local memory.
    pub fn new(session: &'a Session, local: usize, first_group: [u64; 3], group_count: [u64; 3]) -> Self {
        let launch = &*session.launch;
        let mut arrivals = vec![0; 2 * ROW];
        let order = HappensBefore {
            layout: RecordLayout::new(launch.group_counts().iter().product()),
            check_metadata: &launch.check_metadata,
            releases: &session.releases,
            sub_group_size: launch.kernel().sub_group_size.into(),
            group: SyncState::default(),
            items: vec![SyncState::default(); launch.group_size.iter().product::<u32>() as usize],
        };
        Self {
            hooks: Hooks { find, report_violation, record_access, arrivals: arrivals.as_mut_ptr() },
            session,
            objects: Objects::new(session, local),
            order,
            reporter: Reporter::new(launch),
            local,
            local_shadow: None,
            arrivals,
            first_group,
            group_count,
            running_in_box: u64::MAX,
            running_in_range: 0,
        }
    }

    /// Returns the pointer for the launch frame. The checker must not move or be used until the kernel has
    /// returned.
    pub fn hooks(&mut self) -> *mut Hooks {
        std::ptr::from_mut(self).cast()
    }

    /// With all checks on, this must be called before each work-group.
    pub fn reset_group_state(&mut self) {
        let items = self.order.items.len();
        self.arrivals.chunks_mut(ROW).for_each(|row| row[..items].fill(0));
        self.order.items.fill(SyncState::default());
        self.order.group = SyncState::default();
    }

    #[inline(always)]
    fn group(&mut self) -> u64 {
        // SAFETY: the work-group's status lies in the thread's own memory.
        let number = unsafe { ((self.local - GROUP_STATUS_DISTANCE) as *const u64).read_volatile() };
        if number != self.running_in_box {
            let first = self.first_group;
            let all = self.session.launch.group_counts();
            let own = keel_core::device::grouping::position(number, self.group_count);
            self.running_in_box = number;
            self.running_in_range = (0..3).rev().fold(0, |above, n| above * all[n] + first[n] + own[n]);
        }
        self.running_in_range
    }

    /// # Safety
    /// `object` must be an object number that instrumented code passed to a hook.
    unsafe fn object(&self, object: u64) -> ObjectRef<'a> {
        if object < MAX_ARRAYS {
            return ObjectRef::Array(self.session.launch.check_metadata.arrays.get(object as usize));
        }
        // SAFETY: the number came from `find`, whose objects live as long as this checker.
        ObjectRef::Found(unsafe { &*(object as *const Object) })
    }

    fn report_violation(&mut self, accessor: Accessor, access: Access, accessed: AccessedBytes) {
        let offset = accessed.offset.unwrap_or(0);
        let bytes = accessed.bytes;
        let (size, writable, memory) = match accessed.object {
            ObjectRef::Found(object) => {
                (object.bounds.readable, object.bounds.writable, Some(&object.memory))
            }
            ObjectRef::Array(array) => {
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
        self.reporter.access(kind, accessor, accessed, None);
    }

    #[inline(always)]
    fn record_access(&mut self, accessor: Accessor, address: usize, accessed: AccessedBytes, value: u32) {
        let item = accessor.item as usize;
        let phase = self.arrivals[item].max(self.arrivals[ROW + item]) >> SITE_BITS;
        let now = self.order.layout.record(accessor.group, phase, accessor.item, accessor.site);
        let access = match self.order.check_metadata.sites[accessor.site as usize].action {
            Action::Access(access) => access,
            Action::GridBarrier => return self.order.note_grid_barrier(now),
            Action::Barrier | Action::SubGroupBarrier => return self.order.note_sub_group_barrier(now),
        };
        if access.is_atomic {
            self.order.note_atomic(now, access);
        }
        let bytes = accessed.bytes as usize;
        let mut has_value = false;
        let mut racing = 0;
        let (shadow, is_local) = match accessed.object.memory() {
            Some(Memory::Global(target)) => {
                let part = address - target.bytes.start..address - target.bytes.start + bytes;
                has_value = target.written().is_none_or(|it| it.has_any(part.clone()));
                if access.writes
                    && let Some(written) = target.written()
                {
                    written.mark(part);
                }
                (target.shadow(), false)
            }
            Some(Memory::Local) | None => {
                if self.local_shadow.is_none() {
                    self.local_shadow = Shadow::new(self.local..self.local + LOCAL_MEMORY_BYTES);
                }
                (self.local_shadow.as_ref(), true)
            }
            Some(_) => return,
        };
        let order = &self.order;
        if let Some(shadow) = shadow {
            shadow.visit(address, bytes, |cell| {
                has_value |= is_local && order.layout.group(cell.write.load(Relaxed)) == accessor.group;
                racing = racing.max(record_in_cell(order, cell, now, access, is_local, value));
            });
        }
        let needs_value = access.reads || (access.is_atomic && !access.has_value);
        if needs_value && !has_value && bytes > 0 && (shadow.is_some() || !is_local) {
            self.reporter.access(Kind::Uninitialised, accessor, accessed, None);
        }
        if racing != 0 {
            let other = Accessor {
                group: order.layout.group(racing),
                item: happens_before::item(racing),
                site: happens_before::site(racing),
            };
            self.reporter.access(Kind::Race, accessor, accessed, Some(other));
        }
    }
}

/// Records an access in a shadow cell. Returns the record of an earlier access that it races with, or zero.
#[inline(always)]
fn record_in_cell(
    order: &HappensBefore,
    cell: &Cell,
    now: u64,
    access: Access,
    is_local: bool,
    value: u32,
) -> u64 {
    let is_before = |earlier| order.is_trivially_before(earlier, now, is_local);
    let races = |earlier: &u64| !is_before(*earlier) && order.is_race(*earlier, now, access);
    let write = cell.write.load(Relaxed);
    let reads = [cell.reads[0].load(Relaxed), cell.reads[1].load(Relaxed)];
    if access.writes {
        // Stores of the same value, such as a flag, are a benign race: the result is the same whichever wins.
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
unsafe extern "C" fn find(hooks: *mut Hooks, root: u64, address: u64) -> *const ObjectBounds {
    probe_stack(HOOK_STACK_BYTES);
    // SAFETY: `hooks` came from `Checker::hooks`, and only this thread uses that checker.
    let checker = unsafe { &mut *hooks.cast::<Checker>() };
    // An object begins with its bounds.
    checker.objects.find(root, address as usize).cast()
}

unsafe extern "C" fn report_violation(
    hooks: *mut Hooks,
    site: u64,
    item: u64,
    object: u64,
    offset: u64,
    bytes: u64,
) {
    probe_stack(HOOK_STACK_BYTES);
    // SAFETY: `hooks` came from `Checker::hooks`, and only this thread uses the checker.
    let checker = unsafe { &mut *hooks.cast::<Checker>() };
    let accessor = Accessor { group: checker.group(), item, site };
    match checker.order.check_metadata.sites[site as usize].action {
        Action::Access(access) => {
            // SAFETY: instrumented code passes an array's index, or an object that `find` returned.
            let object = unsafe { checker.object(object) };
            checker.report_violation(accessor, access, AccessedBytes { object, offset: Some(offset), bytes });
        }
        Action::Barrier | Action::SubGroupBarrier | Action::GridBarrier => {
            checker.reporter.barrier(accessor, offset)
        }
    }
}

unsafe extern "C" fn record_access(
    hooks: *mut Hooks,
    site: u64,
    item: u64,
    object: u64,
    address: u64,
    bytes: u64,
    value: u64,
) {
    probe_stack(HOOK_STACK_BYTES);
    // SAFETY: `hooks` came from `Checker::hooks`, and no other thread uses that checker.
    let checker = unsafe { &mut *hooks.cast::<Checker>() };
    // SAFETY: instrumented code passes the index of an array, or an object that `find` returned.
    let object = unsafe { checker.object(object) };
    let offset = match object {
        ObjectRef::Found(found) => Some(address.wrapping_sub(found.bounds.start)),
        ObjectRef::Array(_) => None,
    };
    let accessed = AccessedBytes { object, offset, bytes };
    let accessor = Accessor { group: checker.group(), item, site };
    checker.record_access(accessor, address as usize, accessed, (value ^ value >> 32) as u32);
}
