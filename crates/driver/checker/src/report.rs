//! Puts what a checker has found into words.

use keel_abi::check::{Action, Array, ArraySpace, LineText, SourceLine, quote};
use keel_base::findings::{Finding, Kind, Side};
use keel_core::device::grouping::position;

use crate::objects::{Memory, Object};
use crate::session::Subject;

#[derive(Clone, Copy)]
pub struct Culprit {
    /// Its number in the whole range.
    pub group: u64,
    /// The local linear ID.
    pub item: u64,
    pub site: u64,
}

/// Some bytes of an object.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub object: Result<&'a Object, Option<&'a Array>>,
    pub offset: Option<u64>,
    pub bytes: u64,
}

pub struct Reporter<'a> {
    subject: &'a Subject,
    /// For each site, a bit for each kind that has been reported.
    told: Vec<u16>,
}

impl<'a> Reporter<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        Self { subject, told: vec![0; subject.legend.sites.len()] }
    }

    fn is_news(&mut self, kind: Kind, site: u64) -> bool {
        let told = &mut self.told[site as usize];
        std::mem::replace(told, *told | 1 << kind as u16) & 1 << kind as u16 == 0
    }

    #[cold]
    pub fn access(&mut self, kind: Kind, who: Culprit, spot: Spot, other: Option<Culprit>) {
        if !self.is_news(kind, who.site) {
            return;
        }
        let sides: Vec<_> = [who].into_iter().chain(other).map(|it| self.side(it)).collect();
        let name = spot.name();
        let action = &sides[0].action;
        let bytes = spot.bytes;
        let fault = match (kind, self.subject.legend.sites[who.site as usize].action) {
            (Kind::OutOfBounds, _) => format!("{action} out of bounds"),
            (Kind::UseAfterFree, _) => format!("{action} after free"),
            (Kind::ReadOnly, _) => format!("{action} to read-only memory"),
            (Kind::Uninitialised, _) => format!("{action} of uninitialised memory"),
            (Kind::Misaligned, Action::Access(access)) => {
                format!("misaligned {action}, which needs a multiple of {},", access.alignment)
            }
            _ => format!("data race on a {action}"),
        };
        let place = match (spot.offset, spot.object.map(|it| &it.memory)) {
            (Some(address), Ok(Memory::Absent | Memory::Other)) => {
                format!("at address {address:#x}, through")
            }
            (Some(offset), _) => format!("at offset {} of", offset as i64),
            (None, _) => "of".into(),
        };
        let unit = if bytes == 1 { "byte" } else { "bytes" };
        self.report(kind, &fault, &format!("{bytes} {unit} {place} {name}"), Some(name), sides);
    }

    pub fn barrier(&mut self, who: Culprit, absent: u64) {
        if self.is_news(Kind::Barrier, who.site) {
            let details =
                format!("work-item {:?} is not there", self.side(Culprit { item: absent, ..who }).work_item);
            self.report(
                Kind::Barrier,
                "barrier that not all work-items reach",
                &details,
                None,
                vec![self.side(who)],
            );
        }
    }

    fn report(&self, kind: Kind, fault: &str, details: &str, allocation: Option<String>, sides: Vec<Side>) {
        let kernel = self.subject.legend.kernel.clone();
        let finding = Finding::new(kind, format!("{fault} in kernel {kernel}: {details}"));
        Finding { kernel: Some(kernel), allocation, sides, ..finding }.report();
    }

    fn side(&self, Culprit { group, item, site }: Culprit) -> Side {
        let Subject { range, group_size, legend, .. } = self.subject;
        let site = &legend.sites[site as usize];
        let group = position(group, self.subject.group_counts());
        let start: [u64; 3] = std::array::from_fn(|n| group[n] * u64::from(group_size[n]));
        let local =
            position(item, std::array::from_fn(|n| (range.global[n] - start[n]).min(group_size[n].into())));
        let action = match site.action {
            Action::Access(access) if access.is_atomic => "use of an atomic",
            Action::Access(access) if access.writes => "write",
            Action::Access(_) => "read",
            Action::Barrier | Action::SubGroupBarrier => "barrier",
        };
        let place = site.place.as_ref();
        let dimensions = range.dimensions as usize;
        Side {
            action: action.into(),
            file: place.map(|it| it.file.clone()),
            line: place.map(|it| it.line),
            source: place.and_then(source_text),
            work_item: (0..dimensions).map(|n| range.offset[n].wrapping_add(start[n] + local[n])).collect(),
            group: group[..dimensions].into(),
        }
    }
}

impl Spot<'_> {
    fn name(self) -> String {
        let Array { space, name, bytes } = match self.object {
            Ok(object) => return object.name.clone(),
            Err(Some(array)) => array,
            Err(None) => return "memory of Keel's".into(),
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
        let bytes = std::fs::read(is_source.then_some(&place.file)?).ok()?;
        quote(&String::from_utf8_lossy(&bytes), true, &place.file, place.line).map(String::from)
    };
    let text = match &place.text {
        LineText::Embedded(text) => text.clone(),
        LineText::OnDisk => on_disk(),
    };
    Some(text?.trim().into())
}
