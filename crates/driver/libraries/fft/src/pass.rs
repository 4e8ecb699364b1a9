//! The transforms along one axis of an array.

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

    /// The address of a line's first element.
    pub fn start(&self, array: &Array, mut line: usize) -> usize {
        let mut index = 0;
        for axis in self.outer_axes().into_iter().rev() {
            index += line % self.size[axis] * array.steps[axis];
            line /= self.size[axis];
        }
        array.address + index * array.element.bytes()
    }
}
