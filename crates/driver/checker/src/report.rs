//! Turns what a checker has detected into findings with messages.

use keel_abi::check::{Action, Array, ArraySpace, LineText, SourceLine, quote};
use keel_base::findings::{AccessSite, Finding, Kind};
use keel_core::device::grouping::position;

use crate::objects::{Memory, ObjectRef};
use crate::session::CheckedLaunch;

/// The work-item that made an access, and the site of that access.
#[derive(Clone, Copy)]
pub struct Accessor {
    /// The work-group's number in the whole range.
    pub group: u64,
    /// The local linear ID.
    pub item: u64,
    pub site: u64,
}

/// The bytes of an object that an access covers.
#[derive(Clone, Copy)]
pub struct AccessedBytes<'a> {
    pub object: ObjectRef<'a>,
    pub offset: Option<u64>,
    pub bytes: u64,
}

pub struct Reporter<'a> {
    launch: &'a CheckedLaunch,
    /// For each site, a bit for each kind that has been reported.
    reported: Vec<u16>,
}

impl<'a> Reporter<'a> {
    pub fn new(launch: &'a CheckedLaunch) -> Self {
        Self { launch, reported: vec![0; launch.check_metadata.sites.len()] }
    }

    /// Returns whether this is the first finding of its kind at the site.
    fn mark_reported(&mut self, kind: Kind, site: u64) -> bool {
        let reported = &mut self.reported[site as usize];
        let bit = 1 << kind as u16;
        let is_first = *reported & bit == 0;
        *reported |= bit;
        is_first
    }

    #[cold]
    pub fn access(
        &mut self,
        kind: Kind,
        accessor: Accessor,
        accessed: AccessedBytes,
        other: Option<Accessor>,
    ) {
        if !self.mark_reported(kind, accessor.site) {
            return;
        }
        let sides: Vec<_> = [accessor].into_iter().chain(other).map(|it| self.side(it)).collect();
        let name = accessed.name();
        let action = &sides[0].action;
        let bytes = accessed.bytes;
        let fault = match (kind, self.launch.check_metadata.sites[accessor.site as usize].action) {
            (Kind::OutOfBounds, _) => format!("{action} out of bounds"),
            (Kind::UseAfterFree, _) => format!("{action} after free"),
            (Kind::ReadOnly, _) => format!("{action} to read-only memory"),
            (Kind::Uninitialised, _) => format!("{action} of uninitialised memory"),
            (Kind::Misaligned, Action::Access(access)) => {
                format!("misaligned {action}, which needs a multiple of {},", access.alignment)
            }
            _ => format!("data race on a {action}"),
        };
        let place = match (accessed.offset, accessed.object.memory()) {
            (Some(address), Some(Memory::Absent | Memory::Other)) => {
                format!("at address {address:#x}, through")
            }
            (Some(offset), _) => format!("at offset {} of", offset as i64),
            (None, _) => "of".into(),
        };
        let unit = if bytes == 1 { "byte" } else { "bytes" };
        self.report(kind, &fault, &format!("{bytes} {unit} {place} {name}"), Some(name), sides);
    }

    pub fn barrier(&mut self, accessor: Accessor, absent: u64) {
        if self.mark_reported(Kind::Barrier, accessor.site) {
            let details = format!(
                "work-item {:?} is not there",
                self.side(Accessor { item: absent, ..accessor }).work_item
            );
            self.report(
                Kind::Barrier,
                "barrier that not all work-items reach",
                &details,
                None,
                vec![self.side(accessor)],
            );
        }
    }

    fn report(
        &self,
        kind: Kind,
        fault: &str,
        details: &str,
        allocation: Option<String>,
        sides: Vec<AccessSite>,
    ) {
        let kernel = self.launch.check_metadata.kernel.clone();
        let finding = Finding::new(kind, format!("{fault} in kernel {kernel}: {details}"));
        Finding { kernel: Some(kernel), allocation, sides, ..finding }.report();
    }

    fn side(&self, Accessor { group, item, site }: Accessor) -> AccessSite {
        let CheckedLaunch { range, group_size, check_metadata, .. } = self.launch;
        let site = &check_metadata.sites[site as usize];
        let group = position(group, self.launch.group_counts());
        let start: [u64; 3] = std::array::from_fn(|n| group[n] * u64::from(group_size[n]));
        let local =
            position(item, std::array::from_fn(|n| (range.global[n] - start[n]).min(group_size[n].into())));
        let action = match site.action {
            Action::Access(access) if access.is_atomic => "use of an atomic",
            Action::Access(access) if access.writes => "write",
            Action::Access(_) => "read",
            Action::Barrier | Action::SubGroupBarrier | Action::GridBarrier => "barrier",
        };
        let place = site.place.as_ref();
        let dimensions = range.dimensions as usize;
        AccessSite {
            action: action.into(),
            file: place.map(|it| it.file.clone()),
            line: place.map(|it| it.line),
            source: place.and_then(source_text),
            work_item: (0..dimensions).map(|n| range.offset[n].wrapping_add(start[n] + local[n])).collect(),
            group: group[..dimensions].into(),
        }
    }
}

impl AccessedBytes<'_> {
    fn name(self) -> String {
        let Array { space, name, bytes } = match self.object {
            ObjectRef::Found(object) => return object.name.clone(),
            ObjectRef::Array(Some(array)) => array,
            ObjectRef::Array(None) => return "memory of Keel's".into(),
        };
        let space = match space {
            ArraySpace::Private => "private",
            ArraySpace::Local => "local",
            ArraySpace::Constant => "constant",
        };
        // The compiler puts a function's name before those of its variables.
        match name.rsplit(['.', ':']).find(|part| part.starts_with(|first: char| !first.is_ascii_digit())) {
            Some(name) => format!("the {space} variable {name} of {bytes} bytes"),
            None => format!("a {space} variable of {bytes} bytes"),
        }
    }
}

fn source_text(place: &SourceLine) -> Option<String> {
    let on_disk = || {
        // A module can name any path, and a device or a pipe would never end.
        let is_source = std::fs::metadata(&place.file).is_ok_and(|it| it.is_file() && it.len() < 64 << 20);
        if !is_source {
            return None;
        }
        let bytes = std::fs::read(&place.file).ok()?;
        quote(&String::from_utf8_lossy(&bytes), true, &place.file, place.line).map(String::from)
    };
    let text = match &place.text {
        LineText::Embedded(text) => text.clone(),
        LineText::OnDisk => on_disk(),
    };
    Some(text?.trim().into())
}
