//! Finds the portable code in a binary of Intel's, which DPC++ gives a driver in place of the program's SPIR-V.
//!
//! A binary for CPUs is an ELF file with bitcode. One for GPUs is an ELF file with SPIR-V, or an archive of such files
//! with one for each GPU. Nothing in them is trusted: the compiler checks the code as it does any module.

use object::LittleEndian;
use object::elf::{ELFCLASS64, ELFDATA2LSB, ELFMAG, FileHeader64};
use object::read::archive::ArchiveFile;
use object::read::elf::{FileHeader, SectionHeader};

use crate::Error;

type Header = FileHeader64<LittleEndian>;

/// The values of `e_type` in Intel's OpenCL files and in its `zebin` format.
const FILE_TYPES: std::ops::RangeInclusive<u16> = 0xFF01..=0xFF13;
/// `EM_INTELGT`, which newer `zebin` files have with an ordinary `e_type`.
const INTEL_GPU: u16 = 205;
const SPIRV_SECTION: u32 = 0xFF00_0009;
const CONSTANT_IDS_SECTION: u32 = 0xFF00_000B;
const BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";

/// The header is not parsed in the usual way, since binaries for CPUs leave ELF's version at zero.
fn header(file: &[u8]) -> Option<&Header> {
    let (header, _) = object::pod::from_bytes::<Header>(file).ok()?;
    let ident = header.e_ident();
    let is_elf = ident.magic == ELFMAG && ident.class == ELFCLASS64 && ident.data == ELFDATA2LSB;
    let is_intels =
        FILE_TYPES.contains(&header.e_type(LittleEndian)) || header.e_machine(LittleEndian) == INTEL_GPU;
    (is_elf && is_intels).then_some(header)
}

/// Returns an archive's members up to the first damaged one, or else the file itself.
fn members(binary: &[u8]) -> Vec<&[u8]> {
    match ArchiveFile::parse(binary) {
        Ok(archive) => archive.members().map_while(|member| member.ok()?.data(binary).ok()).collect(),
        Err(_) => vec![binary],
    }
}

pub fn is_fat_binary(binary: &[u8]) -> bool {
    members(binary).into_iter().any(|file| header(file).is_some())
}

fn code_in(file: &[u8]) -> object::Result<Option<&[u8]>> {
    let Some(header) = header(file) else { return Ok(None) };
    let sections = header.sections(LittleEndian, file)?;
    let mut code = None;
    for section in sections.iter() {
        let kind = section.sh_type(LittleEndian);
        let name = sections.section_name(LittleEndian, section).unwrap_or_default();
        let data = section.data(LittleEndian, file)?;
        // The SPIR-V lacks the values that its constants were given, so it would compute something else.
        if (kind == CONSTANT_IDS_SECTION || name == b".misc.specConstantsIds") && !data.is_empty() {
            return Ok(None);
        }
        let is_bitcode = name == b".ocl.ir" && data.starts_with(BITCODE_MAGIC);
        if is_bitcode || (kind == SPIRV_SECTION && !data.is_empty()) {
            code = code.or(Some(data));
        }
    }
    Ok(code)
}

/// Returns SPIR-V, or bitcode that was translated from SPIR-V. Either is a source of [`crate::Form::SpirV`].
pub fn portable_code(binary: &[u8]) -> Result<&[u8], Error> {
    for file in members(binary) {
        if let Some(code) = code_in(file).map_err(|why| unusable(&format!("is damaged ({why})")))? {
            return Ok(code);
        }
    }
    Err(unusable("has only machine code that Keel cannot use"))
}

fn unusable(problem: &str) -> Error {
    Error::failed(format_args!(
        "this binary for an Intel device {problem}: build the program with -fsycl-targets=spir64 alone"
    ))
}
