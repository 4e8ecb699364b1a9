//! Recreates a recording's blocks on a device. Blocks that pointers refer to become SVM, and those pointers are
//! relocated.

use std::collections::BTreeMap;

use keel_abi::image::ImageKind;
use keel_abi::program::ArgumentKind;
use keel_formats::recording::{Argument, Recording};
use opencl_sys::*;

use super::Session;
use crate::opencl::{at, out};

pub struct Memory<'a> {
    session: &'a Session,
    recording: &'a Recording,
    /// By recorded address: the block, and its new address.
    addresses: BTreeMap<usize, (usize, usize)>,
    /// One for each block.
    buffers: Vec<usize>,
    /// With their arguments. They hold copies of their bytes.
    images: Vec<(usize, &'a Argument, [usize; 3])>,
}

impl<'a> Memory<'a> {
    pub fn new(session: &'a Session, recording: &'a Recording) -> Result<Self, String> {
        let Session { cl, context, queue, .. } = session;
        let (addresses, buffers, images) = Default::default();
        let mut memory = Self { session, recording, addresses, buffers, images };
        for (index, block) in recording.blocks.iter().enumerate().filter(|it| it.1.is_addressed) {
            // SAFETY: it takes no pointer.
            let address = unsafe {
                cl.raw("clSVMAlloc", &[*context, CL_MEM_READ_WRITE as usize, block.before.len(), 0])
            }?;
            let address = Some(address)
                .filter(|&it| it != 0)
                .ok_or("the launch needs SVM, and the driver gave none")?;
            memory.addresses.insert(block.address, (index, address));
        }
        for block in &recording.blocks {
            let bytes = memory.relocated(&block.before);
            let shared = memory.moved(block.address).filter(|_| block.is_addressed);
            let (flags, start) =
                shared.map_or((CL_MEM_COPY_HOST_PTR, at(&bytes[..])), |it| (CL_MEM_USE_HOST_PTR, it));
            // SAFETY: both places have the block's size.
            memory.buffers.push(unsafe {
                if shared.is_some() {
                    cl.call("clEnqueueSVMMemcpy", &[*queue, 1, start, at(&bytes[..]), bytes.len()])?;
                }
                cl.create("clCreateBuffer", &[*context, flags as usize, bytes.len(), start])?
            });
        }
        Ok(memory)
    }

    fn moved(&self, address: usize) -> Option<usize> {
        let (old, &(block, new)) = self.addresses.range(..=address).next_back()?;
        self.recording.blocks[block].has(address).then(|| new + (address - old))
    }

    pub fn relocated(&self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for word in bytes.as_chunks_mut().0 {
            *word = self.moved(usize::from_le_bytes(*word)).map_or(*word, usize::to_le_bytes);
        }
        bytes
    }

    pub fn pass(
        &mut self,
        kernel: usize,
        index: usize,
        argument: &'a Argument,
        kind: ArgumentKind,
    ) -> Result<(), String> {
        let Session { cl, context, .. } = self.session;
        // SAFETY: the recording's sizes and offsets have been found to lie in its blocks.
        unsafe {
            let object = match *argument {
                Argument::Value(ref bytes) => {
                    return cl.call(
                        "clSetKernelArg",
                        &[kernel, index, bytes.len(), at(&self.relocated(bytes)[..])],
                    );
                }
                Argument::Local(size) => return cl.call("clSetKernelArg", &[kernel, index, size, 0]),
                Argument::Pointer(address) => match self.moved(address) {
                    Some(address) => return cl.call("clSetKernelArgSVMPointer", &[kernel, index, address]),
                    None => 0,
                },
                Argument::Buffer { block, size, is_read_only: false, .. }
                    if size == self.recording.blocks[block].before.len() =>
                {
                    self.buffers[block]
                }
                Argument::Buffer { block, offset, size, is_read_only } => {
                    let flags = if is_read_only { CL_MEM_READ_ONLY } else { 0 } as usize;
                    let region = [offset, size];
                    cl.create(
                        "clCreateSubBuffer",
                        &[self.buffers[block], flags, CL_BUFFER_CREATE_TYPE_REGION as usize, at(&region)],
                    )?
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
                    let addressing = modes.get((bits >> 1 & 7) as usize).copied().unwrap_or(0);
                    let filter = if bits & 0x20 == 0 { CL_FILTER_NEAREST } else { CL_FILTER_LINEAR };
                    cl.create(
                        "clCreateSampler",
                        &[*context, bits as usize & 1, addressing as usize, filter as usize],
                    )?
                }
            };
            cl.call("clSetKernelArg", &[kernel, index, size_of::<usize>(), at(&object)])
        }
    }

    fn image(&mut self, argument: &'a Argument, kind: ArgumentKind) -> Result<usize, String> {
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
        let Session { cl, context, .. } = self.session;
        let bytes = &self.recording.blocks[block].before[offset..];
        // SAFETY: the list has the layout of `cl_image_desc`, and the rows lie in the block.
        let image = unsafe {
            if kind == CL_MEM_OBJECT_IMAGE1D_BUFFER {
                let buffer = cl.create(
                    "clCreateBuffer",
                    &[*context, CL_MEM_COPY_HOST_PTR as usize, bytes.len(), at(bytes)],
                )?;
                let description = [kind as usize, width, 0, 0, 0, 0, 0, 0, buffer];
                cl.create("clCreateImage", &[*context, 0, at(&format), at(&description), 0])?
            } else {
                let description = [kind as usize, width, height, depth, depth, pitches[0], slice_pitch, 0, 0];
                cl.create(
                    "clCreateImage",
                    &[*context, CL_MEM_COPY_HOST_PTR as usize, at(&format), at(&description), at(bytes)],
                )?
            }
        };
        self.images.push((image, argument, region));
        Ok(image)
    }

    /// Tells the driver of the memory that the kernel may reach through pointers in memory.
    pub fn declare_svm_pointers(&self, kernel: usize) -> Result<(), String> {
        let pointers: Vec<_> = self.addresses.values().map(|it| it.1).collect();
        let arguments =
            [kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS as usize, size_of_val(&pointers[..]), at(&pointers[..])];
        if pointers.is_empty() {
            return Ok(());
        }
        // SAFETY: the list has this size.
        unsafe { self.session.cl.call("clSetKernelExecInfo", &arguments) }
    }

    pub fn read(&self, index: usize) -> Result<Vec<u8>, String> {
        let Session { cl, queue, .. } = self.session;
        let mut bytes = vec![0; self.recording.blocks[index].before.len()];
        // SAFETY: the block has this size, and each image lies in it.
        unsafe {
            cl.call(
                "clEnqueueReadBuffer",
                &[*queue, self.buffers[index], 1, 0, bytes.len(), out(&mut bytes[..])],
            )?;
            for &(image, argument, region) in &self.images {
                if let &Argument::Image { block, offset, extent, pitches: [row, slice], .. } = argument
                    && block == index
                {
                    let slice = if extent[2] > 1 { slice } else { 0 };
                    let to = out(&mut bytes[offset..]);
                    cl.call(
                        "clEnqueueReadImage",
                        &[*queue, image, 1, at(&[0usize; 3]), at(&region), row, slice, to],
                    )?;
                }
            }
        }
        Ok(bytes)
    }
}
