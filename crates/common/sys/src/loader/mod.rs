//! Loads generated code. The system's loader would take a lock that a forked child can inherit held, and would need a
//! file from which code may be executed.
//!
//! The compiler links each variant into a small shared object with no constructors and no thread-local storage.
//! Loading it is copying its segments, applying a few relocations, and setting the pages' permissions.

mod debugger;
mod elf;
mod imports;
mod profiler;

use std::fs::File;
use std::io;
use std::ops::Range;

use self::debugger::Registration;
use self::elf::{Elf, malformed};
use crate::files::memory_file;
use crate::pages::{Reservation, page_size};
use crate::x86::relocation;

/// A loaded shared object.
pub struct Library {
    /// The address of the function that was asked for.
    pub entry: usize,
    /// This field is dropped first, so that the debugger forgets the code before it is unmapped.
    _registration: Option<Registration>,
    memory: Reservation,
}

impl Library {
    pub fn load(image: &[u8], entry: &str) -> io::Result<Self> {
        let elf = Elf::parse(image)?;
        let offset = elf.exported(entry)?;
        let memory = map_where_allowed(&elf)?;
        let base = memory.range().start;
        let registration =
            if crate::machine::is_traced() { Some(Registration::new(&elf, base)?) } else { None };
        Ok(Self { entry: base + offset, _registration: registration, memory })
    }

    pub fn addresses(&self) -> Range<usize> {
        self.memory.range()
    }
}

/// Some systems forbid executing files, and others, such as SELinux, forbid executing memory that was written.
fn map_where_allowed(elf: &Elf) -> io::Result<Reservation> {
    let perf_folder = profiler::folder();
    if let Some(folder) = &perf_folder
        && let Ok(file) = profiler::store(folder, elf.bytes)
        && let Ok(memory) = map(elf, Some(&file))
    {
        return Ok(memory);
    }
    match map(elf, None) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            map(elf, Some(&memory_file(c"keel-kernel", elf.bytes)?))
        }
        Ok(memory) if perf_folder.is_some() => {
            // If the list cannot be written, perf only shows addresses instead of names.
            _ = profiler::list_functions(elf, memory.range().start);
            Ok(memory)
        }
        outcome => outcome,
    }
}

/// With a `file`, which must hold the image, the executable pages are mapped from there.
fn map(elf: &Elf, file: Option<&File>) -> io::Result<Reservation> {
    let loaded = || elf.segments.iter().filter(|it| it.p_type == libc::PT_LOAD);
    let size = loaded().map(|it| pages_of(it).end).max().ok_or_else(malformed)?;
    let memory = Reservation::new(size)?;
    let base = memory.range().start;
    memory.open(base, size)?;
    // SAFETY: the pages are new and writable, and the slice is not used once their permissions change.
    let contents = unsafe { std::slice::from_raw_parts_mut(base as *mut u8, size) };
    for segment in loaded() {
        let bytes = elf.slice(segment.p_offset, segment.p_filesz)?;
        elf::write(contents, segment.p_vaddr, bytes)?;
    }
    relocate(elf, contents, base)?;

    let relocated = elf.segments.iter().find(|it| it.p_type == libc::PT_GNU_RELRO);
    for segment in loaded() {
        let pages = pages_of(segment);
        let start = base + pages.start;
        let is_executable = segment.p_flags & libc::PF_X != 0;
        let is_relocated = relocated.is_some_and(|it| it.p_vaddr == segment.p_vaddr);
        match file {
            Some(file) if is_executable => {
                memory.map_code(
                    start,
                    pages.len(),
                    file,
                    segment.p_offset as usize / page_size() * page_size(),
                )?;
            }
            None if is_executable => memory.protect(start, pages.len(), libc::PROT_READ | libc::PROT_EXEC)?,
            _ if segment.p_flags & libc::PF_W == 0 || is_relocated => {
                memory.protect(start, pages.len(), libc::PROT_READ)?;
            }
            _ => {}
        }
    }
    Ok(memory)
}

fn pages_of(segment: &libc::Elf64_Phdr) -> Range<usize> {
    let start = segment.p_vaddr as usize;
    start / page_size() * page_size()..(start + segment.p_memsz as usize).next_multiple_of(page_size())
}

fn relocate(elf: &Elf, contents: &mut [u8], base: usize) -> io::Result<()> {
    for section in elf.sections.iter().filter(|it| it.sh_type == elf::SHT_RELA && elf::is_loaded(it)) {
        let symbols = elf.symbols(elf.section(section.sh_link)?)?;
        for entry in elf.table::<elf::Relocation>(section)? {
            let target = match entry.kind {
                relocation::RELATIVE => base,
                relocation::ABSOLUTE | relocation::GLOBAL_DATA | relocation::JUMP_SLOT => {
                    // The linker has bound all that the object defines, so what is left is imported.
                    let name = symbols.get(entry.symbol as usize).ok_or_else(malformed)?.name;
                    imports::address(name).ok_or_else(|| {
                        io::Error::other(format!(
                            "it calls {}, which Keel does not supply",
                            name.escape_ascii()
                        ))
                    })?
                }
                kind => return Err(io::Error::other(format!("it has a relocation of type {kind}"))),
            };
            let value = (target as u64).wrapping_add_signed(entry.addend);
            elf::write(contents, entry.offset, &value.to_le_bytes())?;
        }
    }
    Ok(())
}
