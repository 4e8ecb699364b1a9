//! Recreates a recording's blocks on a device. Blocks that pointers refer to become SVM, and those pointers are
//! relocated.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::{from_ref, null, null_mut};

use keel_abi::image::ImageKind;
use keel_abi::program::ArgumentKind;
use keel_formats::recording::{Argument, Recording};
use opencl_sys::cl_function_types::*;
use opencl_sys::*;

use super::Session;
use crate::opencl::{call, create, function};

pub struct Memory<'a> {
    session: &'a Session,
    recording: &'a Recording,
    /// The blocks that have become SVM, keyed by their recorded addresses.
    svm_blocks: BTreeMap<usize, SvmBlock>,
    /// There is one buffer for each block.
    buffers: Vec<cl_mem>,
    /// The images hold copies of their blocks' bytes.
    images: Vec<Image<'a>>,
}

struct SvmBlock {
    /// An index into the recording's blocks.
    index: usize,
    start: *mut c_void,
}

struct Image<'a> {
    handle: cl_mem,
    argument: &'a Argument,
    /// The whole image, as `clEnqueueReadImage` counts it.
    region: [usize; 3],
}

impl<'a> Memory<'a> {
    pub fn new(session: &'a Session, recording: &'a Recording) -> Result<Self, String> {
        let &Session { ref cl, context, queue, .. } = session;
        let mut memory =
            Self { session, recording, svm_blocks: BTreeMap::new(), buffers: Vec::new(), images: Vec::new() };
        for (index, block) in recording.blocks.iter().enumerate().filter(|(_, block)| block.is_addressed) {
            // SAFETY: the context is the session's, and the call takes no other pointer.
            let start =
                unsafe { function!(cl, clSVMAlloc_t)(context, CL_MEM_READ_WRITE, block.before.len(), 0) };
            if start.is_null() {
                return Err("the launch needs SVM, and the driver gave none".into());
            }
            memory.svm_blocks.insert(block.address, SvmBlock { index, start });
        }
        for block in &recording.blocks {
            let mut bytes = memory.relocated(&block.before);
            let size = bytes.len();
            let source: *mut c_void = bytes.as_mut_ptr().cast();
            let (flags, start) = match memory.moved(block.address) {
                Some(svm) if block.is_addressed => {
                    // SAFETY: both sides have the block's size, and the copy has ended when the call returns.
                    unsafe {
                        call!(
                            cl,
                            clEnqueueSVMMemcpy_t(queue, CL_TRUE, svm, source, size, 0, null(), null_mut())
                        )
                    }?;
                    (CL_MEM_USE_HOST_PTR, svm)
                }
                _ => (CL_MEM_COPY_HOST_PTR, source),
            };
            // SAFETY: `start` has the block's size. It is either copied at once, or SVM that is never freed.
            let buffer = unsafe { create!(cl, clCreateBuffer_t(context, flags, size, start)) }?;
            memory.buffers.push(buffer);
        }
        Ok(memory)
    }

    /// Returns the new address of a recorded one, if that lies in a block that has become SVM.
    fn moved(&self, address: usize) -> Option<*mut c_void> {
        let (old_start, svm) = self.svm_blocks.range(..=address).next_back()?;
        self.recording.blocks[svm.index]
            .has(address)
            .then(|| svm.start.wrapping_byte_add(address - old_start))
    }

    pub fn relocated(&self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for word in bytes.as_chunks_mut().0 {
            if let Some(moved) = self.moved(usize::from_le_bytes(*word)) {
                *word = moved.expose_provenance().to_le_bytes();
            }
        }
        bytes
    }

    pub fn pass(
        &mut self,
        kernel: cl_kernel,
        index: u32,
        argument: &'a Argument,
        kind: ArgumentKind,
    ) -> Result<(), String> {
        let &Session { ref cl, context, .. } = self.session;
        let set = |size: usize, value: *const c_void| {
            // SAFETY: each use below passes null, or a pointer to `size` bytes.
            unsafe { call!(cl, clSetKernelArg_t(kernel, index, size, value)) }
        };
        let object: *mut c_void = match *argument {
            Argument::Value(ref bytes) => {
                let bytes = self.relocated(bytes);
                return set(bytes.len(), bytes.as_ptr().cast());
            }
            Argument::Local(size) => return set(size, null()),
            Argument::Pointer(address) => match self.moved(address) {
                // SAFETY: the pointer lies in an SVM allocation of this context.
                Some(svm) => return unsafe { call!(cl, clSetKernelArgSVMPointer_t(kernel, index, svm)) },
                None => null_mut(),
            },
            Argument::Buffer { block, size, is_read_only: false, .. }
                if size == self.recording.blocks[block].before.len() =>
            {
                self.buffers[block]
            }
            Argument::Buffer { block, offset, size, is_read_only } => {
                let parent = self.buffers[block];
                let flags = if is_read_only { CL_MEM_READ_ONLY } else { 0 };
                let region = cl_buffer_region { origin: offset, size };
                let info = from_ref(&region).cast();
                // SAFETY: `info` points to a region, which decoding has found to lie in the block.
                unsafe {
                    create!(cl, clCreateSubBuffer_t(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, info))
                }?
            }
            Argument::Image { .. } => self.image(argument, kind)?,
            Argument::Sampler(bits) => {
                let modes = [
                    CL_ADDRESS_NONE,
                    CL_ADDRESS_CLAMP_TO_EDGE,
                    CL_ADDRESS_CLAMP,
                    CL_ADDRESS_REPEAT,
                    CL_ADDRESS_MIRRORED_REPEAT,
                ];
                let is_normalized = (bits & 1) as cl_bool;
                let addressing = modes.get((bits >> 1 & 7) as usize).copied().unwrap_or(0);
                let filter = if bits & 0x20 == 0 { CL_FILTER_NEAREST } else { CL_FILTER_LINEAR };
                // SAFETY: the context is the session's, and the call takes no other pointer.
                unsafe { create!(cl, clCreateSampler_t(context, is_normalized, addressing, filter)) }?
            }
        };
        set(size_of_val(&object), from_ref(&object).cast())
    }

    fn image(&mut self, argument: &'a Argument, kind: ArgumentKind) -> Result<cl_mem, String> {
        let (&Argument::Image { block, offset, format, extent, pitches }, ArgumentKind::Image { kind, .. }) =
            (argument, kind)
        else {
            unreachable!("the recording fits its kernel")
        };
        let [width, height, depth] = extent;
        let (kind, region, slice_pitch) = match kind {
            ImageKind::D1 => (CL_MEM_OBJECT_IMAGE1D, [width, 1, 1], 0),
            ImageKind::D1Buffer => (CL_MEM_OBJECT_IMAGE1D_BUFFER, [width, 1, 1], 0),
            ImageKind::D1Array => (CL_MEM_OBJECT_IMAGE1D_ARRAY, [width, depth, 1], pitches[1]),
            ImageKind::D2 | ImageKind::D2Depth => (CL_MEM_OBJECT_IMAGE2D, [width, height, 1], 0),
            ImageKind::D2Array | ImageKind::D2ArrayDepth => (CL_MEM_OBJECT_IMAGE2D_ARRAY, extent, pitches[1]),
            ImageKind::D3 => (CL_MEM_OBJECT_IMAGE3D, extent, pitches[1]),
        };
        let &Session { ref cl, context, .. } = self.session;
        let bytes = &self.recording.blocks[block].before[offset..];
        let mut source: *mut c_void = bytes.as_ptr().cast_mut().cast();
        let mut flags = CL_MEM_COPY_HOST_PTR;
        let format = cl_image_format { image_channel_order: format[0], image_channel_data_type: format[1] };
        let mut description = cl_image_desc {
            image_type: kind,
            image_width: width,
            image_height: 0,
            image_depth: 0,
            image_array_size: 0,
            image_row_pitch: 0,
            image_slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer: null_mut(),
        };
        if kind == CL_MEM_OBJECT_IMAGE1D_BUFFER {
            // SAFETY: `source` has this many bytes, which the call only reads.
            description.buffer =
                unsafe { create!(cl, clCreateBuffer_t(context, flags, bytes.len(), source)) }?;
            source = null_mut();
            flags = 0;
        } else {
            description.image_height = height;
            description.image_depth = depth;
            description.image_array_size = depth;
            description.image_row_pitch = pitches[0];
            description.image_slice_pitch = slice_pitch;
        }
        // SAFETY: `source` is null or only read, and decoding has found the image's rows to lie in the block.
        let handle = unsafe { create!(cl, clCreateImage_t(context, flags, &format, &description, source)) }?;
        self.images.push(Image { handle, argument, region });
        Ok(handle)
    }

    /// Tells the driver of the memory that the kernel may reach through pointers in memory.
    pub fn declare_svm_pointers(&self, kernel: cl_kernel) -> Result<(), String> {
        let pointers: Vec<_> = self.svm_blocks.values().map(|it| it.start).collect();
        if pointers.is_empty() {
            return Ok(());
        }
        let cl = &self.session.cl;
        let size = size_of_val(&pointers[..]);
        let list = pointers.as_ptr().cast();
        // SAFETY: the list has this size.
        unsafe { call!(cl, clSetKernelExecInfo_t(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, size, list)) }
    }

    pub fn read(&self, index: usize) -> Result<Vec<u8>, String> {
        let &Session { ref cl, queue, .. } = self.session;
        let buffer = self.buffers[index];
        let size = self.recording.blocks[index].before.len();
        let mut bytes = vec![0u8; size];
        let to = bytes.as_mut_ptr().cast();
        // SAFETY: `to` has the buffer's size, and the read has ended when the call returns.
        unsafe {
            call!(cl, clEnqueueReadBuffer_t(queue, buffer, CL_TRUE, 0, size, to, 0, null(), null_mut()))
        }?;
        for &Image { handle, argument, region } in &self.images {
            if let &Argument::Image { block, offset, extent, pitches: [row, slice], .. } = argument
                && block == index
            {
                let slice = if extent[2] > 1 { slice } else { 0 };
                let origin = [0; 3];
                let to = bytes[offset..].as_mut_ptr().cast();
                // SAFETY: the image lies in the block, and the read has ended when the call returns.
                unsafe {
                    call!(
                        cl,
                        clEnqueueReadImage_t(
                            queue,
                            handle,
                            CL_TRUE,
                            origin.as_ptr(),
                            region.as_ptr(),
                            row,
                            slice,
                            to,
                            0,
                            null(),
                            null_mut()
                        )
                    )
                }?;
            }
        }
        Ok(bytes)
    }
}
