//! A pass on the CPU. The device's threads share its lines.

use std::ops::Range;
use std::sync::Arc;

use keel_core::error::Result;
use keel_core::locks::{Mutex, lock, rank};
use keel_plan::{Element, Matrix, Plan};
use realfft::RealFftPlanner;
use rustfft::num_complex::Complex;
use rustfft::{FftDirection, FftNum, FftPlanner};

use crate::pass::{Kind, Pass};

/// Lines that are not contiguous are copied in groups, so that each cache line is fetched once.
const GROUP_BYTES: usize = 128;
/// Each line of a group gives this many elements in its turn. Lines may lie a power of two apart, where a cache holds few.
const TILE: usize = 8;
/// The elements in a part. Fewer take less time than waking a thread.
const PART_ELEMENTS: usize = 1 << 15;

/// Transforms some lines.
type Algorithm = Arc<dyn Fn(&Pass, Range<usize>) + Send + Sync>;

/// Those of one transform, with their tables, by their kind, length and direction.
#[derive(Default)]
pub struct Algorithms(Mutex<Vec<(Key, Algorithm)>, { rank::LIST }>);

type Key = (Kind, usize, bool);

impl Algorithms {
    pub fn plan(&self, plan: &mut Plan, pass: Pass) -> Result {
        let key = (pass.kind, pass.length(), pass.is_inverse);
        let mut known = lock(&self.0);
        let algorithm = known.iter().find(|it| it.0 == key).map(|it| it.1.clone()).unwrap_or_else(|| {
            let made =
                if pass.element == Element::C32 { algorithm::<f32>(key) } else { algorithm::<f64>(key) };
            known.push((key, made.clone()));
            made
        });
        let lines = PART_ELEMENTS.div_ceil(pass.length()).next_multiple_of(group_size(&pass));
        plan.in_parallel(pass.lines().div_ceil(lines), move |part| {
            algorithm(&pass, part * lines..pass.lines().min((part + 1) * lines));
            Ok(())
        });
        Ok(())
    }
}

fn group_size(pass: &Pass) -> usize {
    if pass.from.steps[pass.axis] == 1 && pass.to.steps[pass.axis] == 1 {
        1
    } else {
        GROUP_BYTES / pass.element.bytes()
    }
}

fn algorithm<R: FftNum + Default>((kind, length, is_inverse): Key) -> Algorithm {
    const FITS: &str = "the buffers have the plan's lengths";
    match kind {
        Kind::Complex => {
            let direction = if is_inverse { FftDirection::Inverse } else { FftDirection::Forward };
            let fft = FftPlanner::<R>::new().plan_fft(length, direction);
            Arc::new(move |pass, lines| {
                let mut scratch = vec![Complex::default(); fft.get_inplace_scratch_len()];
                transform_in_place(pass, lines, |values| fft.process_with_scratch(values, &mut scratch));
            })
        }
        Kind::FromReal => {
            let fft = RealFftPlanner::<R>::new().plan_fft_forward(length);
            Arc::new(move |pass, lines| {
                let mut scratch = fft.make_scratch_vec();
                transform(pass, lines, |from, to| {
                    fft.process_with_scratch(from, to, &mut scratch).expect(FITS)
                });
            })
        }
        Kind::ToReal => {
            let fft = RealFftPlanner::<R>::new().plan_fft_inverse(length);
            Arc::new(move |pass, lines| {
                let mut scratch = fft.make_scratch_vec();
                transform(pass, lines, |from: &mut [Complex<R>], to| {
                    // A real sequence's spectrum is real at these frequencies, so what is given there is ignored.
                    from[0].im = R::zero();
                    if length.is_multiple_of(2) {
                        from[length / 2].im = R::zero();
                    }
                    fft.process_with_scratch(from, to, &mut scratch).expect(FITS);
                });
            })
        }
    }
}

/// Some neighbouring lines of an array, which the transform has found to lie in an allocation.
struct Group<'a, T> {
    starts: &'a [*mut T],
    step: usize,
    length: usize,
}

impl<T: Copy> Group<'_, T> {
    /// Gives `copy` each run of the lines, with its place in a buffer that has one line after another.
    fn for_runs(&self, buffer: *mut T, copy: impl Fn(*mut T, *mut T, usize)) {
        let place = |line: usize, index: usize| buffer.wrapping_add(line * self.length + index);
        if self.step == 1 {
            return self
                .starts
                .iter()
                .enumerate()
                .for_each(|(line, &start)| copy(start, place(line, 0), self.length));
        }
        let copy_each = |first: usize, count: usize| {
            for (line, start) in self.starts.iter().enumerate() {
                for index in first..first + count {
                    copy(start.wrapping_add(index * self.step), place(line, index), 1);
                }
            }
        };
        (0..self.length / TILE).for_each(|tile| copy_each(tile * TILE, TILE));
        copy_each(self.length / TILE * TILE, self.length % TILE);
    }

    fn read(&self, buffer: &mut [T]) {
        assert!(buffer.len() >= self.starts.len() * self.length);
        // SAFETY: the runs lie in the array and in the buffer.
        self.for_runs(buffer.as_mut_ptr(), |own, copy, count| unsafe { own.copy_to(copy, count) });
    }

    fn write(&self, buffer: &[T]) {
        assert!(buffer.len() >= self.starts.len() * self.length);
        // SAFETY: the runs lie in the array and in the buffer.
        self.for_runs(buffer.as_ptr().cast_mut(), |own, copy, count| unsafe { own.copy_from(copy, count) });
    }

    fn note_written(&self, element: Element) {
        for &start in self.starts {
            Matrix::vector("the output", element, start as usize, self.length, self.step as i64)
                .note_written();
        }
    }
}

/// Gives `work` each group of the input, with that of the output.
fn for_groups<T: Copy, U: Copy>(
    pass: &Pass,
    lines: Range<usize>,
    mut work: impl FnMut(&Group<T>, &Group<U>),
) {
    let inputs: Vec<_> = pass.starts(&pass.from, lines.clone()).map(|it| it as *mut T).collect();
    let outputs: Vec<_> = pass.starts(&pass.to, lines).map(|it| it as *mut U).collect();
    let (size, [before, after]) = (group_size(pass), pass.line_lengths());
    for (from, to) in inputs.chunks(size).zip(outputs.chunks(size)) {
        let to = Group { starts: to, step: pass.to.steps[pass.axis], length: after };
        work(&Group { starts: from, step: pass.from.steps[pass.axis], length: before }, &to);
        to.note_written(pass.to.element);
    }
}

fn transform_in_place<T: Copy + Default>(pass: &Pass, lines: Range<usize>, mut apply: impl FnMut(&mut [T])) {
    let (length, is_contiguous) = (pass.length(), group_size(pass) == 1);
    let mut buffer = vec![T::default(); if is_contiguous { 0 } else { group_size(pass) * length }];
    for_groups::<T, T>(pass, lines, |from, to| {
        if is_contiguous {
            // SAFETY: both lines lie in their arrays, and no other thread uses them.
            unsafe {
                from.starts[0].copy_to(to.starts[0], length);
                apply(std::slice::from_raw_parts_mut(to.starts[0], length));
            }
        } else {
            from.read(&mut buffer);
            apply(&mut buffer[..from.starts.len() * length]);
            to.write(&buffer);
        }
    });
}

/// `apply` may overwrite its input, so that is always a copy.
fn transform<T: Copy + Default, U: Copy + Default>(
    pass: &Pass,
    lines: Range<usize>,
    mut apply: impl FnMut(&mut [T], &mut [U]),
) {
    let ([before, after], is_contiguous) = (pass.line_lengths(), group_size(pass) == 1);
    let mut input = vec![T::default(); group_size(pass) * before];
    let mut output = vec![U::default(); if is_contiguous { 0 } else { group_size(pass) * after }];
    for_groups::<T, U>(pass, lines, |from, to| {
        from.read(&mut input);
        if is_contiguous {
            // SAFETY: the line lies in its array, and no other thread uses it.
            apply(&mut input, unsafe { std::slice::from_raw_parts_mut(to.starts[0], after) });
        } else {
            let lines = input.chunks_mut(before).zip(output.chunks_mut(after));
            lines.take(from.starts.len()).for_each(|(from, to)| apply(from, to));
            to.write(&output);
        }
    });
}
