//! The API against the driver of this tree.

use keel_runtime::{Argument, Device, Element, Kernel, Local, Range, Result};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pair(i32, f32);

// SAFETY: two numbers of one size.
unsafe impl Element for Pair {
    const NAME: &str = "Pair";
}

fn cpu() -> Device {
    Device::all().unwrap().pop().unwrap()
}

fn kernel(device: &Device, source: &str) -> Kernel {
    device.build(source).unwrap().kernel("k").unwrap()
}

#[test]
fn structs_vectors_and_typedefs_are_passed_over_two_dimensions() -> Result<()> {
    let device = cpu();
    let source = "struct Pair { int n; float x; }; typedef float real;
        kernel void k(global struct Pair *o, float2 weights, real offset) {
            int x = get_global_id(0), y = get_global_id(1);
            o[2 * y + x] = (struct Pair){10 * y + x, dot(weights, (float2)(x, y)) + offset};
        }";
    let pairs = device.buffer::<Pair>(4)?;
    // SAFETY: one element for each work-item.
    unsafe { kernel(&device, source).launch([2, 2], &[&pairs, &[2.0f32, 4.0], &0.5f32]) }?;
    assert_eq!(pairs.read()?, [Pair(0, 0.5), Pair(1, 2.5), Pair(10, 4.5), Pair(11, 6.5)]);
    Ok(())
}

#[test]
fn wrong_arguments_are_named() -> Result<()> {
    let device = cpu();
    let kernel =
        kernel(&device, "typedef float real; kernel void k(global uint *o, local float *l, real r) {}");
    let right = device.buffer::<u32>(1)?;
    let signed = device.buffer::<i32>(1)?;
    let foreign = cpu().buffer::<u32>(1)?;
    let local = Local::<f32>::new(1);
    let floats = device.buffer::<f32>(1)?;
    let cases: [(&[&dyn Argument], &str); 6] = [
        (&[&right, &local], "has 3 arguments, but was given 2"),
        (&[&signed, &local, &1.0f32], "`uint* o`, but was given a buffer of int"),
        (&[&1u64, &local, &1.0f32], "`uint* o`, but was given a value of ulong"),
        (&[&right, &floats, &1.0f32], "`local float* l`, but was given a buffer of float"),
        (&[&right, &local, &1.0f64], "arg_size is 8, and must be 4"),
        (&[&foreign, &local, &1.0f32], "is of another context"),
    ];
    for (arguments, words) in cases {
        // SAFETY: the kernel does nothing.
        let error = unsafe { kernel.launch(1, arguments) }.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    // SAFETY: as above.
    let error = unsafe { kernel.launch(Range::grouped([5], [2]), &[&right, &local, &1.0f32]) }.unwrap_err();
    assert!(error.to_string().contains("does not divide"), "{error}");
    Ok(())
}

#[test]
fn a_fault_is_an_error_and_the_device_works_on() -> Result<()> {
    let device = cpu();
    let kernel = kernel(&device, "kernel void k(global int *o, long at) { o[at] = 7; }");
    let out = device.buffer::<i32>(1)?;
    // SAFETY: nothing is mapped that far away, so the store is stopped.
    let error = unsafe { kernel.launch(1, &[&out, &(-1i64 << 44)]) }?.wait().unwrap_err();
    assert!(error.to_string().contains("kernel k touched address"), "{error}");
    // SAFETY: the buffer has that element.
    unsafe { kernel.launch(1, &[&out, &0i64]) }?;
    assert_eq!(out.read()?, [7]);
    Ok(())
}

#[test]
fn threads_share_a_kernel_and_buffers_may_be_empty() -> Result<()> {
    let device = cpu();
    let kernel = kernel(&device, "kernel void k(global int *o, int n) { o[get_global_id(0)] += n; }");
    std::thread::scope(|scope| {
        for n in 0..8 {
            let device = &device;
            let kernel = &kernel;
            scope.spawn(move || {
                let sums = device.buffer::<i32>(n as usize).unwrap();
                for _ in 0..100 {
                    // SAFETY: the buffer has one element for each work-item.
                    unsafe { kernel.launch(sums.len(), &[&sums, &n]) }.unwrap();
                }
                assert_eq!(sums.read().unwrap(), vec![100 * n; n as usize]);
            });
        }
    });
    assert!(device.buffer::<u64>(usize::MAX).is_err() && device.buffer::<u8>(2)?.write(&[1]).is_err());
    Ok(())
}
