//! The transforms along one axis of an array.

use std::ops::Range;

use keel_plan::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Complex,
    /// The output has only the first half of the spectrum, and the middle.
    FromReal,
    ToReal,
}

#[derive(Clone, Copy)]
pub struct Array {
    pub address: usize,
    pub element: Element,
    /// In elements, for each of four axes.
    pub steps: [usize; 4],
}

pub fn packed_steps([_, slices, rows, length]: [usize; 4]) -> [usize; 4] {
    [slices * rows * length, rows * length, length, 1]
}

impl Array {
    /// Whether each line along the last axis starts where the other array's does, and overlaps no other line of that.
    pub fn has_lines_of(&self, other: &Self, size: [usize; 4]) -> bool {
        let bytes = |it: &Self, axis: usize| it.steps[axis] * it.element.bytes();
        let is_same_inside = if self.element == other.element {
            self.steps[3] == other.steps[3]
        } else {
            self.steps[3] == 1 && other.steps[3] == 1
        };
        is_same_inside && (0..3).all(|axis| size[axis] == 1 || bytes(self, axis) == bytes(other, axis))
    }
}

#[derive(Clone, Copy)]
pub struct Pass {
    pub kind: Kind,
    pub is_inverse: bool,
    /// The complex type.
    pub element: Element,
    /// Along the axis, it is the length of the transform.
    pub size: [usize; 4],
    pub axis: usize,
    pub from: Array,
    pub to: Array,
}

impl Pass {
    pub fn length(&self) -> usize {
        self.size[self.axis]
    }

    /// The elements in a line of the input, and of the output.
    pub fn line_lengths(&self) -> [usize; 2] {
        [Kind::ToReal, Kind::FromReal]
            .map(|halving| if self.kind == halving { self.length() / 2 + 1 } else { self.length() })
    }

    /// The other axes, the slowest first.
    pub fn outer_axes(&self) -> [usize; 3] {
        [0, 1, 2].map(|d| if d < self.axis { d } else { d + 1 })
    }

    pub fn lines(&self) -> usize {
        self.outer_axes().iter().map(|&axis| self.size[axis]).product()
    }

    /// The address of each line's first element.
    pub fn starts(&self, array: &Array, lines: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        let (address, bytes, axes) = (array.address, array.element.bytes(), self.outer_axes());
        let ([_, middles, inners], steps) = (axes.map(|it| self.size[it]), axes.map(|it| array.steps[it]));
        let mut place =
            [lines.start / inners / middles, lines.start / inners % middles, lines.start % inners];
        lines.map(move |_| {
            let [outer, middle, inner] = place;
            place = match (middle + 1 < middles, inner + 1 < inners) {
                (_, true) => [outer, middle, inner + 1],
                (true, false) => [outer, middle + 1, 0],
                (false, false) => [outer + 1, 0, 0],
            };
            address + (outer * steps[0] + middle * steps[1] + inner * steps[2]) * bytes
        })
    }
}
