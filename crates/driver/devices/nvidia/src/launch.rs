//! A kernel that is ready to run over an ND-range, and the buffers through which it reports to the host.

use std::ffi::c_void;
use std::sync::Arc;

use keel_abi::frame::{FaultRecord, Frame};
use keel_abi::image::ImageDescriptor;
use keel_abi::program::{KernelInfo, Module};
use keel_core::device::Storage;
use keel_core::device::grouping::GroupBox;
use keel_core::device::operation::Range;
use keel_core::device::{fault, print};
use keel_core::error::Result;
use keel_core::program::kernel_of;
use smallvec::{SmallVec, smallvec};

use crate::api::{Handle, Outcome};
use crate::code::Code;
use crate::context::{Context, Current};
use crate::heap::{Block, Heap, Kind};
use crate::search::Search;

/// The whole buffer is pinned while a kernel that prints is in flight.
const PRINT_BUFFER_BYTES: usize = 16 * print::TEXT_BYTES;
const DESCRIPTOR_WORDS: usize = size_of::<ImageDescriptor>() / 8;
const FRAME_WORDS: usize = size_of::<Frame>() / 8;

pub struct GpuLaunch {
    pub module: Arc<Module>,
    pub kernel: usize,
    pub range: Range,
    pub group_size: [u32; 3],
    pub groups: [u64; 3],
    pub grids: SmallVec<[PreparedGrid; 1]>,
    pub arguments: SmallVec<[u8; 128]>,
    pub images: Vec<[u64; DESCRIPTOR_WORDS]>,
    pub globals: usize,
    pub shared_bytes: u32,
    pub dynamic_local_bytes: u32,
    pub is_cooperative: bool,
    /// The most text that the launch may print.
    pub print_bytes: usize,
    /// This is present only if there is one grid.
    pub search: Option<Arc<Search>>,
    /// See [`Context::note_waiting`].
    pub _waiting: Option<Arc<()>>,
}

/// One CUDA launch: a box of work-groups, and the code for it.
pub struct PreparedGrid {
    pub groups: GroupBox,
    pub code: Arc<Code>,
}

/// A candidate that takes the place of a launch's only grid, in one execution.
pub struct Substitute {
    pub code: Arc<Code>,
    pub groups: GroupBox,
    pub groups_per_block: u32,
    pub copies: SmallVec<[TableCopy; 2]>,
    pub _bank_token: Option<Arc<()>>,
}

pub struct TableCopy {
    pub from: usize,
    pub to: usize,
    pub bytes: usize,
}

/// The fault record and the `printf` buffer of one execution. They lie on the host, so the output survives a fault of
/// the hardware.
pub struct ReportBuffers {
    fault: Option<Block>,
    print: Option<print::Buffer>,
    /// The counter of a cooperative launch's grid barriers. It lies on the GPU.
    grid_arrivals: Option<Block>,
}

pub fn words_of(descriptor: &ImageDescriptor) -> [u64; DESCRIPTOR_WORDS] {
    let &ImageDescriptor { data, row_pitch, slice_pitch, width, height, depth } = descriptor;
    [data as u64, row_pitch, slice_pitch, u64::from(width) | u64::from(height) << 32, depth.into()]
}

impl GpuLaunch {
    pub fn info(&self) -> &KernelInfo {
        kernel_of(&self.module, self.kernel)
    }

    /// Whether each run needs [`ReportBuffers`].
    pub fn needs_reports(&self) -> bool {
        self.info().can_fault || self.info().prints || self.is_cooperative
    }

    pub fn allocate_reports(&self, heap: &'static Heap) -> Result<ReportBuffers> {
        let pinned = |wanted: bool, size| wanted.then(|| heap.allocate(Kind::Pinned, size, 8)).transpose();
        let fault = pinned(self.info().can_fault, size_of::<FaultRecord>())?;
        let print_bytes = print::buffer_bytes(self.print_bytes, PRINT_BUFFER_BYTES);
        let print = pinned(self.info().prints, print_bytes)?;
        if let Some(block) = &fault {
            // SAFETY: the block is on the host, and has the record's size.
            unsafe { (block.address() as *mut FaultRecord).write(FaultRecord::default()) };
        }
        // SAFETY: the block is on the host, and has `print_bytes` bytes.
        let print = print.map(|block| unsafe { print::Buffer::new(Box::new(block), print_bytes) });
        let grid_arrivals = self.is_cooperative.then(|| heap.allocate(Kind::Device, 8, 8)).transpose()?;
        Ok(ReportBuffers { fault, print, grid_arrivals })
    }

    /// # Safety
    /// The launch, its memory, the report buffers and the substitute must stay alive until the stream has executed it.
    pub unsafe fn issue(
        &self,
        context: &Context,
        stream: Handle,
        reports: Option<&ReportBuffers>,
        substitute: Option<&Substitute>,
    ) -> Result<()> {
        // SAFETY: the counter and the tables have these sizes, and the rest is the caller's promise.
        context.with(|cuda| unsafe {
            if let Some(counter) = reports.and_then(|it| it.grid_arrivals.as_ref()) {
                cuda.set_bytes(counter.address(), 0, 8, stream)?;
            }
            let launch = |code: &Code, groups: &GroupBox, per_block| {
                self.issue_grid(cuda, stream, code, groups, per_block, self.frame(groups, reports))
            };
            let Some(Substitute { code, groups, groups_per_block, copies, .. }) = substitute else {
                return self.grids.iter().try_for_each(|grid| launch(&grid.code, &grid.groups, 1));
            };
            copies.iter().try_for_each(|it| cuda.copy(it.to, it.from, it.bytes, stream))?;
            launch(code, groups, *groups_per_block)
        })
    }

    /// # Safety
    /// As for [`Self::issue`].
    unsafe fn issue_grid(
        &self,
        cuda: &Current,
        stream: Handle,
        Code { function, divisors, .. }: &Code,
        groups: &GroupBox,
        groups_per_block: u32,
        frame: Frame,
    ) -> Outcome {
        let mut grid = groups.count.map(|count| count as u32);
        let mut words: SmallVec<[u64; 64]> = smallvec![0; FRAME_WORDS];
        // SAFETY: `words` has room for a frame.
        unsafe { words.as_mut_ptr().cast::<Frame>().write(frame) };
        words.extend_from_slice(self.images.as_flattened());
        words
            .extend(divisors.iter().flat_map(|it| it.reciprocal(&self.arguments, groups.size, grid).words()));
        let arguments =
            self.info().arguments.iter().map(|it| self.arguments[it.offset as usize..].as_ptr().cast());
        let parameters: SmallVec<[*const c_void; 16]> = arguments.chain([words.as_ptr().cast()]).collect();
        grid[0] = grid[0].div_ceil(groups_per_block);
        // SAFETY: the code was generated for these parameters, and the caller keeps their memory alive.
        unsafe {
            if self.is_cooperative {
                function.launch_cooperatively(cuda, stream, grid, groups.size, self.shared_bytes, &parameters)
            } else {
                function.launch(cuda, stream, grid, groups.size, self.shared_bytes, &parameters)
            }
        }
    }

    fn frame(&self, groups: &GroupBox, reports: Option<&ReportBuffers>) -> Frame {
        Frame {
            arguments: std::ptr::null(),
            globals: self.globals as *mut u8,
            fault: reports.and_then(|it| it.fault.as_ref()).map_or(0, Block::address) as *mut FaultRecord,
            print: reports
                .and_then(|it| it.print.as_ref())
                .map_or(std::ptr::null_mut(), print::Buffer::address),
            work_dim: self.range.dimensions,
            is_cooperative: self.is_cooperative.into(),
            global_offset: self.range.offset,
            global_size: self.range.global,
            enqueued_local_size: self.group_size.map(u64::from),
            num_groups: self.groups,
            local_size: groups.size.map(u64::from),
            first_group: groups.first,
            group_count: groups.count,
            cached_bytes: u64::MAX,
            checker: std::ptr::null_mut(),
            partial_sums: std::ptr::null(),
            grid_arrivals: reports.and_then(|it| it.grid_arrivals.as_ref()).map_or(0, Block::address)
                as *mut u64,
            dynamic_local_bytes: self.dynamic_local_bytes,
            compute_unit: 0,
            compute_units: 0,
        }
    }

    /// Prints the kernel's output and checks its fault record. Call this once the execution has ended.
    pub fn read(&self, context: &Context, ReportBuffers { fault, print, .. }: ReportBuffers) -> Result<()> {
        if let Some(buffer) = print {
            buffer.write_out();
        }
        let Some(block) = fault else { return Ok(()) };
        // SAFETY: `allocate_reports` initialised the record, and no kernel writes it any more.
        let record = unsafe { (block.address() as *const FaultRecord).read() };
        fault::check(&record, &self.info().name, self.range.dimensions, |at| text_at(context, at))
    }
}

/// Reads a kernel's string byte by byte, since the byte after its end may lie in no allocation.
fn text_at(context: &Context, address: u64) -> String {
    let byte_at = |address: u64| {
        let mut byte = 0u8;
        // SAFETY: CUDA checks the source address, and the copy ends while `byte` is alive.
        let copied = context.synchronously(|cuda, stream| unsafe {
            cuda.copy(&raw mut byte as usize, address as usize, 1, stream)
        });
        copied.ok().and(Some(byte)).filter(|&byte| byte != 0)
    };
    let bytes: Vec<_> =
        (address..address.saturating_add(4096)).take_while(|_| address != 0).map_while(byte_at).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}
