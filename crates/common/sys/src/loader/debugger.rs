//! Announces generated code through gdb's JIT interface, which LLDB reads too.
//!
//! The debugger finds the two exported symbols by their names, and keeps a breakpoint in the function.

use std::io;
use std::mem::offset_of;
use std::ptr::{NonNull, null_mut};

use libc::{Elf64_Phdr, Elf64_Shdr, Elf64_Sym};

use super::elf::{self, Elf, Relocation, malformed};
use crate::fork::Inherited;
use crate::x86::relocation;

const REGISTER: u32 = 1;
const UNREGISTER: u32 = 2;

#[repr(C)]
struct Descriptor {
    version: u32,
    action: u32,
    relevant: *mut CodeEntry,
    first: *mut CodeEntry,
}

#[repr(C)]
struct CodeEntry {
    next: *mut CodeEntry,
    previous: *mut CodeEntry,
    file: *const u8,
    file_bytes: u64,
}

#[unsafe(export_name = "__jit_debug_descriptor")]
static mut DESCRIPTOR: Descriptor =
    Descriptor { version: 1, action: 0, relevant: null_mut(), first: null_mut() };
/// Guards the descriptor and its list.
static LIST: Inherited<()> = Inherited::new(());

#[unsafe(export_name = "__jit_debug_register_code")]
#[inline(never)]
extern "C" fn notify_debugger() {
    // The debugger's reads are invisible to the optimiser, which must keep the call and the stores before it.
    std::hint::black_box(&raw const DESCRIPTOR);
}

/// Keeps the code registered with the debugger until it is dropped.
pub struct Registration {
    entry: NonNull<CodeEntry>,
    _file: Vec<u8>,
}

// SAFETY: the entry is touched only under `LIST`.
unsafe impl Send for Registration {}
// SAFETY: as above.
unsafe impl Sync for Registration {}

impl Registration {
    pub fn new(elf: &Elf, base: usize) -> io::Result<Self> {
        let file = rebased(elf, base as u64)?;
        let entry = CodeEntry {
            next: null_mut(),
            previous: null_mut(),
            file: file.as_ptr(),
            file_bytes: file.len() as u64,
        };
        let entry = NonNull::from(Box::leak(Box::new(entry)));
        // SAFETY: the lock is held, and every entry in the list is alive.
        LIST.with(|()| unsafe {
            let entry = entry.as_ptr();
            (*entry).next = DESCRIPTOR.first;
            if let Some(next) = (*entry).next.as_mut() {
                next.previous = entry;
            }
            DESCRIPTOR = Descriptor { version: 1, action: REGISTER, relevant: entry, first: entry };
            notify_debugger();
        });
        Ok(Self { entry, _file: file })
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        // SAFETY: the lock is held, every entry in the list is alive, and this one came from a box.
        LIST.with(|()| unsafe {
            let CodeEntry { next, previous, .. } = *self.entry.as_ptr();
            if let Some(next) = next.as_mut() {
                next.previous = previous;
            }
            match previous.as_mut() {
                Some(previous) => previous.next = next,
                None => DESCRIPTOR.first = next,
            }
            DESCRIPTOR.action = UNREGISTER;
            DESCRIPTOR.relevant = self.entry.as_ptr();
            notify_debugger();
            drop(Box::from_raw(self.entry.as_ptr()));
        });
    }
}

/// Returns the file as if it had been linked at `base`, since the interface treats all of its addresses as absolute.
fn rebased(elf: &Elf, base: u64) -> io::Result<Vec<u8>> {
    let mut file = elf.bytes.to_vec();
    let mut shift = |offset: u64| {
        let bytes = elf.slice(offset, 8)?.first_chunk().ok_or_else(malformed)?;
        elf::write(&mut file, offset, &u64::from_le_bytes(*bytes).wrapping_add(base).to_le_bytes())
    };
    for index in 0..elf.segments.len() {
        for field in [offset_of!(Elf64_Phdr, p_vaddr), offset_of!(Elf64_Phdr, p_paddr)] {
            shift(field_at::<Elf64_Phdr>(elf.header.e_phoff, index, field))?;
        }
    }
    for (index, section) in elf.sections.iter().enumerate() {
        if elf::is_loaded(section) {
            shift(field_at::<Elf64_Shdr>(elf.header.e_shoff, index, offset_of!(Elf64_Shdr, sh_addr)))?;
        }
        if matches!(section.sh_type, elf::SHT_SYMTAB | elf::SHT_DYNSYM) {
            for (index, _) in elf.symbols(section)?.iter().enumerate().filter(|(_, it)| it.is_loaded) {
                shift(field_at::<Elf64_Sym>(section.sh_offset, index, offset_of!(Elf64_Sym, st_value)))?;
            }
        }
        if section.sh_type == elf::SHT_RELA && !elf::is_loaded(section) {
            addresses_in_debug_info(elf, section)?.into_iter().try_for_each(&mut shift)?;
        }
    }
    Ok(file)
}

/// Returns the file offset of one field of a table's record.
fn field_at<T>(table: u64, index: usize, field: usize) -> u64 {
    table + (index * size_of::<T>() + field) as u64
}

/// Returns the file offsets of the addresses in a debug section. They are found from the relocations that the linker
/// has applied and was asked to keep.
fn addresses_in_debug_info(elf: &Elf, relocations: &Elf64_Shdr) -> io::Result<Vec<u64>> {
    let target = elf.section(relocations.sh_info)?;
    if elf::is_loaded(target) {
        return Ok(Vec::new());
    }
    let symbols = elf.symbols(elf.section(relocations.sh_link)?)?;
    let is_address = |it: &Relocation| {
        it.kind == relocation::ABSOLUTE
            && symbols.get(it.symbol as usize).is_some_and(|symbol| symbol.is_loaded)
    };
    Ok(elf
        .table(relocations)?
        .into_iter()
        .filter(is_address)
        .map(|it| target.sh_offset + it.offset)
        .collect())
}
