//! The tables of a 64-bit ELF file.

use std::ffi::CStr;
use std::io;

use libc::{Elf64_Ehdr, Elf64_Phdr, Elf64_Shdr, Elf64_Sym};

pub const SHT_SYMTAB: u32 = 2;
pub const SHT_RELA: u32 = 4;
pub const SHT_DYNSYM: u32 = 11;
const SHF_ALLOC: u64 = 2;
const STT_FUNC: u8 = 2;

/// `Elf64_Rela`, with the halves of its `r_info` named.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Relocation {
    pub offset: u64,
    pub kind: u32,
    pub symbol: u32,
    pub addend: i64,
}

pub struct Symbol<'a> {
    pub name: &'a [u8],
    pub value: u64,
    pub size: u64,
    pub is_function: bool,
    /// Whether it is defined in a loaded section, so that its value is an offset from the library's start.
    pub is_loaded: bool,
}

/// # Safety
/// Any bytes must be a valid value of the type.
pub unsafe trait Record: Copy {}

// SAFETY: it has only integers.
unsafe impl Record for Elf64_Ehdr {}
// SAFETY: as above.
unsafe impl Record for Elf64_Phdr {}
// SAFETY: as above.
unsafe impl Record for Elf64_Shdr {}
// SAFETY: as above.
unsafe impl Record for Elf64_Sym {}
// SAFETY: as above.
unsafe impl Record for Relocation {}

pub struct Elf<'a> {
    pub bytes: &'a [u8],
    pub header: Elf64_Ehdr,
    pub segments: Vec<Elf64_Phdr>,
    pub sections: Vec<Elf64_Shdr>,
}

pub fn malformed() -> io::Error {
    io::Error::other("it is not a well-formed ELF file")
}

pub fn is_loaded(section: &Elf64_Shdr) -> bool {
    section.sh_flags & SHF_ALLOC != 0
}

pub fn write(contents: &mut [u8], offset: u64, bytes: &[u8]) -> io::Result<()> {
    let place = contents.get_mut(offset as usize..).and_then(|rest| rest.get_mut(..bytes.len()));
    place.ok_or_else(malformed)?.copy_from_slice(bytes);
    Ok(())
}

fn records<T: Record>(bytes: &[u8], offset: u64, count: usize) -> io::Result<Vec<T>> {
    let rest = bytes.get(offset as usize..).ok_or_else(malformed)?;
    let chunks = rest.chunks_exact(size_of::<T>()).take(count);
    // SAFETY: a chunk has the record's size, and any bytes are a record.
    let found: Vec<T> = chunks.map(|chunk| unsafe { chunk.as_ptr().cast::<T>().read_unaligned() }).collect();
    if found.len() == count { Ok(found) } else { Err(malformed()) }
}

impl<'a> Elf<'a> {
    pub fn parse(bytes: &'a [u8]) -> io::Result<Self> {
        let header: Elf64_Ehdr = records(bytes, 0, 1)?[0];
        let segments = records(bytes, header.e_phoff, header.e_phnum.into())?;
        let sections = records(bytes, header.e_shoff, header.e_shnum.into())?;
        Ok(Self { bytes, header, segments, sections })
    }

    pub fn slice(&self, offset: u64, size: u64) -> io::Result<&'a [u8]> {
        self.bytes.get(offset as usize..).and_then(|rest| rest.get(..size as usize)).ok_or_else(malformed)
    }

    pub fn section(&self, index: u32) -> io::Result<&Elf64_Shdr> {
        self.sections.get(index as usize).ok_or_else(malformed)
    }

    pub fn table<T: Record>(&self, section: &Elf64_Shdr) -> io::Result<Vec<T>> {
        records(self.bytes, section.sh_offset, section.sh_size as usize / size_of::<T>())
    }

    pub fn symbols(&self, table: &Elf64_Shdr) -> io::Result<Vec<Symbol<'a>>> {
        let names = self.section(table.sh_link)?;
        let names = self.slice(names.sh_offset, names.sh_size)?;
        let describe = |symbol: Elf64_Sym| {
            let name = CStr::from_bytes_until_nul(names.get(symbol.st_name as usize..)?).ok()?;
            Some(Symbol {
                name: name.to_bytes(),
                value: symbol.st_value,
                size: symbol.st_size,
                is_function: symbol.st_info & 0xF == STT_FUNC,
                is_loaded: self.sections.get(usize::from(symbol.st_shndx)).is_some_and(is_loaded),
            })
        };
        self.table(table)?.into_iter().map(describe).collect::<Option<_>>().ok_or_else(malformed)
    }

    /// Returns the symbols of the table that has this section type.
    pub fn symbols_of(&self, kind: u32) -> io::Result<Vec<Symbol<'a>>> {
        self.symbols(self.sections.iter().find(|it| it.sh_type == kind).ok_or_else(malformed)?)
    }

    /// Returns the offset of an exported symbol from the library's start.
    pub fn exported(&self, name: &str) -> io::Result<usize> {
        let symbols = self.symbols_of(SHT_DYNSYM)?;
        let found = symbols.iter().find(|it| it.is_loaded && it.name == name.as_bytes());
        found
            .map(|it| it.value as usize)
            .ok_or_else(|| io::Error::other(format!("it does not define {name}")))
    }
}
