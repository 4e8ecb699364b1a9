//! Discrete Fourier transforms of any length, in up to three dimensions. None is normalised.
//!
//! A transform is one [`Pass`] for each dimension. On the CPU the crates `rustfft` and `realfft` do a pass, and elsewhere
//! Stockham's algorithm does, in kernels.

mod native;
mod pass;
mod stockham;

use keel_core::error::{Cause, Result};
use keel_core::{error, require};
use keel_plan::{Element, Plan, check_range};

pub use crate::pass::Kind;
use crate::pass::{Array, Pass};

/// Where the elements of a batch lie. The distances count elements.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The allocated size of each dimension, the slowest first. That one's is not used.
    pub embedding: Vec<usize>,
    pub step: usize,
    pub batch_step: usize,
}

pub struct Transform {
    kind: Kind,
    /// The complex type.
    element: Element,
    /// The batch's count, and then each dimension. Absent ones lie between, and have one element.
    size: [usize; 4],
    /// Of the input and the output. Without them there are no gaps, except that a real array is padded in place.
    layouts: Option<[Layout; 2]>,
    native: native::Algorithms,
}

impl Transform {
    pub fn new(
        kind: Kind,
        element: Element,
        sizes: &[usize],
        count: usize,
        layouts: Option<[Layout; 2]>,
    ) -> Result<Self> {
        let mut size = [count, 1, 1, 1];
        size[4 - sizes.len()..].copy_from_slice(sizes);
        let total = size.iter().try_fold(1usize, |all, &it| all.checked_mul(it)).filter(|&it| it < 1 << 48);
        require!(
            total.is_some_and(|it| it > 0),
            Cause::Size,
            "the sizes are {sizes:?}, for a batch of {count}"
        );
        let transform = Self { kind, element, size, layouts, native: native::Algorithms::default() };
        for (side, layout) in transform.layouts.iter().flatten().enumerate() {
            let needed = &transform.size_of(side)[4 - sizes.len()..];
            let fits = layout.step > 0 && (1..sizes.len()).all(|d| layout.embedding[d] >= needed[d]);
            require!(fits, Cause::Size, "{layout:?} cannot hold an array of {needed:?}");
        }
        Ok(transform)
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn element(&self) -> Element {
        self.element
    }

    /// `side` is 0 for the input, and 1 for the output.
    fn is_real(&self, side: usize) -> bool {
        self.kind == [Kind::FromReal, Kind::ToReal][side]
    }

    /// The size of its complex arrays.
    fn spectrum(&self) -> [usize; 4] {
        let [count, slices, rows, length] = self.size;
        [count, slices, rows, if self.kind == Kind::Complex { length } else { length / 2 + 1 }]
    }

    fn size_of(&self, side: usize) -> [usize; 4] {
        if self.is_real(side) { self.size } else { self.spectrum() }
    }

    fn array(&self, side: usize, address: usize, is_in_place: bool) -> Result<Array> {
        let (size, name) = (self.size_of(side), ["the input", "the output"][side]);
        let element = if self.is_real(side) { self.element.real() } else { self.element };
        let steps = match &self.layouts {
            Some(both) => {
                let Layout { embedding, step, batch_step } = &both[side];
                let side = |back: usize| {
                    embedding.len().checked_sub(back).filter(|&d| d > 0).map_or(0, |d| embedding[d])
                };
                let row = step.saturating_mul(side(1));
                [*batch_step, row.saturating_mul(side(2)), row, *step]
            }
            None if is_in_place && self.is_real(side) => {
                pass::packed_steps([size[0], size[1], size[2], 2 * self.spectrum()[3]])
            }
            None => pass::packed_steps(size),
        };
        let last: i128 = (0..4).map(|d| (size[d] as i128 - 1) * steps[d] as i128).sum();
        check_range(name, address, element, 0..last + 1).map(|()| Array { address, element, steps })
    }

    /// The input keeps its values, unless it is the output. `is_inverse` counts only for a complex transform.
    pub fn plan(&self, plan: &mut Plan, input: usize, output: usize, is_inverse: bool) -> Result {
        let [from, to] = [self.array(0, input, input == output)?, self.array(1, output, input == output)?];
        let spectrum = self.spectrum();
        let is_inverse = if self.kind == Kind::Complex { is_inverse } else { self.kind == Kind::ToReal };
        let pass = |kind, axis, from, to| {
            let size = if axis == 3 { self.size } else { spectrum };
            Pass { kind, is_inverse, element: self.element, size, axis, from, to }
        };
        let mut scratch = || -> Result<Array> {
            let bytes = spectrum.iter().try_fold(self.element.bytes(), |all, &it| all.checked_mul(it));
            let address = plan.scratch(
                bytes.ok_or_else(|| error!(Cause::Memory, "the work space is larger than any memory"))?,
            )?;
            Ok(Array { address, element: self.element, steps: pass::packed_steps(spectrum) })
        };
        let outer: Vec<_> = [2, 1].into_iter().filter(|&axis| self.size[axis] > 1).collect();
        let would_overwrite = input == output && !from.has_lines_of(&to, self.size);
        // The complex array between the passes.
        let middle =
            if would_overwrite || self.kind == Kind::ToReal && !outer.is_empty() { scratch()? } else { to };

        let mut passes = Vec::new();
        if self.kind == Kind::ToReal {
            let mut source = from;
            for &axis in &outer {
                passes.push(pass(Kind::Complex, axis, std::mem::replace(&mut source, middle), middle));
            }
            if outer.is_empty() && would_overwrite {
                // Along an axis of one element, a pass is a copy.
                passes.push(pass(Kind::Complex, 1, std::mem::replace(&mut source, middle), middle));
            }
            passes.push(pass(Kind::ToReal, 3, source, to));
        } else {
            passes.push(pass(self.kind, 3, from, middle));
            passes.extend(outer.iter().map(|&axis| pass(Kind::Complex, axis, middle, middle)));
            if outer.is_empty() && would_overwrite {
                passes.push(pass(Kind::Complex, 1, middle, to));
            }
            passes.last_mut().expect("there is one").to = to;
        }
        passes.into_iter().try_for_each(|pass| {
            if plan.is_native() { self.native.plan(plan, pass) } else { stockham::plan(plan, pass) }
        })
    }
}
