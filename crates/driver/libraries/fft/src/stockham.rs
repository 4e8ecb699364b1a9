//! A pass in kernels: Stockham's algorithm on packed copies of the lines. A length with a larger prime factor than 7 becomes a
//! convolution of a power of two, by Bluestein's algorithm.

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_plan::{Element, Kernels, Plan, Shape, Words};

use crate::pass::{Array, Pass};

static KERNELS: Kernels = Kernels { name: "stockham.cu", source: include_str!("stockham.cu") };

const RADICES: [usize; 6] = [8, 4, 2, 3, 5, 7];

/// `None` if some factor is left.
fn radices(mut length: usize) -> Option<Vec<usize>> {
    let mut found = Vec::new();
    while let Some(radix) = RADICES.into_iter().find(|&radix| length.is_multiple_of(radix)) {
        found.push(radix);
        length /= radix;
    }
    (length == 1).then_some(found)
}

struct Launcher<'a> {
    plan: &'a mut Plan,
    element: Element,
}

impl Launcher<'_> {
    fn launch(&mut self, name: &str, threads: usize, arguments: &[&dyn Words]) -> Result {
        self.plan.launch(
            &KERNELS,
            &[("REAL", self.element.real().in_kernels())],
            name,
            Shape::covering([threads, 1, 1]),
            arguments,
        )
    }

    fn buffers(&mut self, elements: usize) -> Result<[usize; 2]> {
        let bytes = elements * self.element.bytes();
        Ok([self.plan.scratch(bytes)?, self.plan.scratch(bytes)?])
    }

    /// The values are in the first buffer, before and after.
    fn transform(&mut self, buffers: &mut [usize; 2], length: usize, total: usize) -> Result {
        let mut done = 1;
        for radix in radices(length).expect("the length has small factors") {
            self.launch(&format!("stage{radix}"), total / radix, &[buffers, &length, &done, &total])?;
            buffers.reverse();
            done *= radix;
        }
        Ok(())
    }
}

pub fn plan(plan: &mut Plan, pass: Pass) -> Result {
    let length = pass.length();
    let padded = if radices(length).is_some() { length } else { (2 * length - 1).next_power_of_two() };
    require!(
        padded == length || length < 1 << 32,
        Cause::Size,
        "a length of 2^32 or more must have no prime factor above 7"
    );
    let (total, kept) = (pass.lines() * padded, pass.line_lengths()[1]);
    let describe = |array: Array| {
        let [sizes, steps] = [pass.size, array.steps].map(|all| pass.outer_axes().map(|axis| all[axis]));
        [array.address, array.steps[pass.axis], sizes[0], sizes[1], sizes[2], steps[0], steps[1], steps[2]]
    };
    let how = [pass.kind as usize, pass.is_inverse.into(), length, padded];
    let mut launcher = Launcher { plan, element: pass.element };
    let mut values = launcher.buffers(total)?;
    launcher.launch("gather", total, &[&describe(pass.from), &how, &total, &values[0]])?;
    launcher.transform(&mut values, padded, total)?;
    if padded != length {
        let mut filter = launcher.buffers(padded)?;
        launcher.launch("make_filter", padded, &[&length, &padded, &filter[0]])?;
        launcher.transform(&mut filter, padded, padded)?;
        launcher.launch("apply_filter", total, &[&filter[0], &padded, &total, &values[0]])?;
        launcher.transform(&mut values, padded, total)?;
    }
    let outputs = pass.lines() * kept;
    launcher.launch("scatter", outputs, &[&values[0], &how, &kept, &outputs, &describe(pass.to)])
}
