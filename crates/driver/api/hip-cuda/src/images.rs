//! The forms in which an application gives device code: a program binary or PTX, in memory or in a file.

use std::borrow::Cow;

use keel_abi::program::{Module, ModuleKind};
use keel_build::{Form, Source};
use keel_core::error::{Cause, Result};
use keel_core::{bail, error, require};
use keel_ffi::{In, Text};
use keel_formats::binary::{self, HEADER_BYTES, Invalid};
use keel_platform::root;

/// Both APIs have this code.
const INVALID_PTX: i32 = 218;
/// How a cubin, a fat binary, its wrapper and a bundle of AMD's begin.
const FOREIGN: [&[u8]; 4] =
    [b"\x7FELF", b"\x50\xED\x55\xBA", b"\xB1\x43\x62\x46", b"__CLANG_OFFLOAD_BUNDLE__"];
const OF_ANOTHER_TOOLKIT: &str =
    "the image is a binary of another toolkit: give PTX, or build it with Keel's compiler";

pub struct Input<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// For messages.
    pub name: Vec<u8>,
}

impl<'a> Input<'a> {
    pub fn of_file(path: Text) -> Result<Self> {
        let name = path.required("path")?;
        let path = keel_sys::files::path(name);
        let bytes = std::fs::read(path)
            .map_err(|cause| error!(Cause::File, "cannot read {}: {cause}", path.display()))?;
        Ok(Self { bytes: bytes.into(), name: name.into() })
    }

    /// # Safety
    /// The image must be a C string, or a binary that is as long as its header says.
    pub unsafe fn in_memory(image: &'a In<u8>) -> Result<Self> {
        // SAFETY: the caller's promise. Every binary has a zero in its header.
        let bytes = unsafe {
            let text = image.c_string().ok_or_else(|| error!(Cause::NullPointer, "image is NULL"))?;
            if matches!(binary::decode(text), Err(Invalid::Truncated { length: 8.. })) {
                let header = image.slice(HEADER_BYTES, "image")?.try_into().expect("it has that length");
                image.slice(binary::length(header).map_err(|why| error!(Cause::Image, "{why}"))?, "image")?
            } else {
                text
            }
        };
        Ok(Self { bytes: bytes.into(), name: b"module.ptx".into() })
    }

    /// The program binaries in a host's object file, or in an archive of those.
    pub fn embedded(&self) -> Result<Vec<Input<'static>>> {
        let places = |text: &'static [u8]| {
            self.bytes.windows(text.len()).enumerate().filter(move |it| it.1 == text).map(|it| it.0)
        };
        let is_host_code = self.bytes.starts_with(b"\x7FELF") || self.bytes.starts_with(b"!<arch>");
        require!(is_host_code, Cause::Image, "the input is neither an object file nor an archive");
        require!(places(b"nv_fatbin").next().is_none(), Cause::Build, "{OF_ANOTHER_TOOLKIT}");
        let binary_at = |start| {
            let rest: &[u8] = &self.bytes[start..];
            let bytes = rest.get(..binary::length(rest.first_chunk()?).ok()?)?;
            Some(Input { bytes: bytes.to_vec().into(), name: self.name.clone() })
        };
        Ok(places(b"KEELPROG").filter_map(binary_at).collect())
    }

    /// The module, which is not linked yet unless it `is_whole` or has come so.
    pub fn read(&self, is_whole: bool) -> Result<Module> {
        let embedded = keel_formats::ptx::binary_in(&self.bytes);
        let module = match binary::decode(embedded.as_deref().unwrap_or(&self.bytes)) {
            Ok(module) => module,
            Err(Invalid::Foreign) if FOREIGN.iter().any(|start| self.bytes.starts_with(start)) => {
                bail!(Cause::Build, "{OF_ANOTHER_TOOLKIT}")
            }
            Err(Invalid::Foreign) if self.bytes.windows(8).any(|word| word == b".version") => {
                self.compile(is_whole)?
            }
            Err(why) => bail!(Cause::Image, "{why}"),
        };
        if is_whole && module.kind != ModuleKind::Executable { link(&[&module]) } else { Ok(module) }
    }

    fn compile(&self, is_whole: bool) -> Result<Module> {
        let source =
            Source { text: &self.bytes, form: Form::Ptx, path: Some(&self.name), ..Source::default() };
        let built = if is_whole { root().builder.build(source) } else { root().builder.compile(source) };
        Ok(built.map_err(|cause| error!(INVALID_PTX, "{cause}"))?.module)
    }
}

pub fn link(modules: &[&Module]) -> Result<Module> {
    let linked = root().builder.link(modules, b"");
    Ok(linked.map_err(|cause| error!(Cause::Image, "the device code does not link: {cause}"))?.module)
}
