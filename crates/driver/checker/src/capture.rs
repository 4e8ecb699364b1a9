//! `keel capture`: makes a recording of the launch that is asked for.

use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use keel_abi::program::{ArgumentKind, Variable};
use keel_base::settings;
use keel_core::device::{Purpose, Region, RegionKind};
use keel_core::error::Result;
use keel_core::memory::allocation::Allocations;
use keel_formats::binary;
use keel_formats::recording::Origin;

use crate::session::CheckedLaunch;
use keel_formats::recording::{Argument, Block, Recording, Stored};

/// These files lie in the folder of findings. The first process to create the claim file makes the recording, and
/// writes the cause of any failure into that file.
pub const CLAIM_FILE: &str = "claim";
pub const RECORDING_FILE: &str = "recording";

/// Counts a launch, and returns whether it is the one to record.
pub fn is_wanted(kernel: &str) -> bool {
    static SEEN: AtomicU64 = AtomicU64::new(0);
    let (name, number) = &settings::get().capture;
    kernel.contains(name.as_str()) && SEEN.fetch_add(1, Relaxed) + 1 == u64::from(*number)
}

/// The file is written before the run too, in case the kernel or the process does not come back.
pub fn capture(
    launch: &CheckedLaunch,
    origin: Option<Origin>,
    allocations: &Allocations,
    run: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let folder = settings::get().findings.as_deref();
    let Some((folder, mut claim)) =
        folder.and_then(|it| Some((it, std::fs::File::create_new(it.join(CLAIM_FILE)).ok()?)))
    else {
        return run();
    };
    let recorded = Recorder { launch, allocations, blocks: Vec::new() }.record(origin);
    let mut stored =
        recorded.map(|recording| Stored { recording, is_complete: false }).and_then(|it| save(it, folder));
    let outcome = run();
    if outcome.is_ok() {
        stored = stored.and_then(|Stored { mut recording, .. }| {
            for block in &mut recording.blocks {
                let now = contents(block.address..block.address + block.before.len());
                block.after = (now != block.before).then(|| now.into());
            }
            save(Stored { recording, is_complete: true }, folder)
        });
    }
    if let Err(cause) = stored {
        _ = claim.write_all(cause.as_bytes());
    }
    outcome
}

fn save(stored: Stored, folder: &Path) -> std::result::Result<Stored, String> {
    let partial = folder.join("partial");
    let written = std::fs::write(&partial, stored.encode())
        .and_then(|()| std::fs::rename(partial, folder.join(RECORDING_FILE)));
    written.map(|()| stored).map_err(|cause| format!("cannot write to {}: {cause}", folder.display()))
}

fn contents(bytes: Range<usize>) -> Vec<u8> {
    // SAFETY: the launch may use these bytes, so they are valid until it has ended.
    unsafe { std::slice::from_raw_parts(bytes.start as *const u8, bytes.len()) }.to_vec()
}

fn words(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.as_chunks().0.iter().map(|&word| usize::from_le_bytes(word))
}

struct Recorder<'a> {
    launch: &'a CheckedLaunch,
    allocations: &'a Allocations,
    blocks: Vec<Block>,
}

impl Recorder<'_> {
    fn record(mut self, origin: Option<Origin>) -> std::result::Result<Recording, String> {
        let CheckedLaunch { module, range, group_size, globals, .. } = self.launch;
        let count = self.launch.kernel().arguments.len();
        let arguments =
            (0..count).map(|index| self.argument(index)).collect::<std::result::Result<_, _>>()?;
        let changed = |variable: &Variable| {
            let start = globals + variable.offset as usize;
            let now = contents(start..start + variable.size as usize);
            let is_first =
                now.strip_prefix(&variable.initial[..]).is_some_and(|rest| rest.iter().all(|&it| it == 0));
            (!is_first && variable.relocations.is_empty()).then(|| (variable.name.clone(), now.into()))
        };
        let variables: Vec<(String, serde_bytes::ByteBuf)> =
            module.globals.variables.iter().filter_map(changed).collect();
        for word in variables.iter().flat_map(|(_, bytes)| words(bytes)) {
            self.follow(word);
        }
        let mut next = 0;
        while let Some(block) = self.blocks.get(next) {
            let pointers: Vec<_> =
                words(&block.before).filter(|word| (1 << 32..1 << 47).contains(word)).collect();
            for pointer in pointers {
                self.follow(pointer);
            }
            next += 1;
        }
        Ok(Recording {
            binary: binary::encode(module),
            origin,
            kernel: self.launch.kernel().name.clone(),
            dimensions: range.dimensions,
            offset: range.offset,
            global: range.global,
            local: *group_size,
            arguments,
            blocks: self.blocks,
            variables,
        })
    }

    fn argument(&mut self, index: usize) -> std::result::Result<Argument, String> {
        let launch = self.launch;
        let declared = &self.launch.kernel().arguments[index];
        let bytes = &launch.arguments[declared.offset as usize..][..declared.size as usize];
        let word = words(bytes).next().unwrap_or(0);
        Ok(match (launch.regions.iter().find(|it| it.argument == Some(index)), declared.kind) {
            (Some(&Region { size, kind: RegionKind::Local, .. }), _) => Argument::Local(size),
            (Some(&Region { size, kind: RegionKind::Buffer { address, is_read_only }, .. }), _) => {
                let (block, offset) = self.block(address..address + size);
                Argument::Buffer { block, offset, size, is_read_only }
            }
            (Some(&Region { size, kind: RegionKind::Image { address, layout, .. }, .. }), _) => {
                let (block, offset) = self.block(address..address + size);
                let image = layout.descriptor(address);
                // Keel's numbers are OpenCL's, minus `CL_R` and `CL_SNORM_INT8`.
                let format = [0x10B0 + layout.format.order as u32, 0x10D0 + layout.format.channel as u32];
                let extent = [image.width, image.height, image.depth].map(|it| it as usize);
                Argument::Image {
                    block,
                    offset,
                    format,
                    extent,
                    pitches: [image.row_pitch as usize, image.slice_pitch as usize],
                }
            }
            (None, ArgumentKind::Sampler) => Argument::Sampler(word as u64),
            (None, ArgumentKind::Value) => {
                for word in words(bytes) {
                    self.follow(word);
                }
                Argument::Value(bytes.to_vec().into())
            }
            (None, _) if word == 0 || self.follow(word) => Argument::Pointer(word),
            (None, _) => {
                let name = &declared.name;
                let kernel = &launch.kernel().name;
                return Err(format!(
                    "argument {index} ({name}) of kernel {kernel} points to memory that Keel did not allocate"
                ));
            }
        })
    }

    /// Adds the allocation that a word points into to the recording. Returns whether there is one.
    fn follow(&mut self, word: usize) -> bool {
        let found = self
            .allocations
            .nearest(word)
            .filter(|it| it.distance(word) == 0 && it.purpose != Purpose::Globals);
        let Some(allocation) = found else { return false };
        let (block, _) = self.block(allocation.address..allocation.address + allocation.size);
        self.blocks[block].is_addressed = true;
        true
    }

    /// Returns the index of the block that holds some bytes, and their offset in it. It adds the block if need be.
    fn block(&mut self, part: Range<usize>) -> (usize, usize) {
        let known = self.blocks.iter().position(|it| it.has(part.start) && it.has(part.end));
        let index = known.unwrap_or_else(|| {
            let allocation =
                self.allocations.find(part.start).filter(|it| it.contains(part.start, part.len()));
            let whole = allocation.map_or(part.clone(), |it| it.address..it.address + it.size);
            self.blocks.push(Block {
                address: whole.start,
                is_addressed: false,
                before: contents(whole),
                after: None,
            });
            self.blocks.len() - 1
        });
        (index, part.start - self.blocks[index].address)
    }
}
