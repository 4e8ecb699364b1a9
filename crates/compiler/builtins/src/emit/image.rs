//! Image operations. Images and samplers are the `i64` values of [`keel_abi::image`].

use keel_abi::image::ImageKind;
use keel_llvm::{Type, Value};

use super::emitter::Emitter;

fn kind_name(kind: ImageKind) -> &'static str {
    match kind {
        ImageKind::D1 | ImageKind::D1Buffer => "1d",
        ImageKind::D1Array => "1d_array",
        ImageKind::D2 | ImageKind::D2Depth => "2d",
        ImageKind::D2Array | ImageKind::D2ArrayDepth => "2d_array",
        ImageKind::D3 => "3d",
    }
}

/// The library operation for an access to an image.
struct ImageOperation {
    name: String,
    /// The type of its colours, which is `float4` or `int4`.
    ty: Type,
}

fn access(verb: &str, kind: ImageKind, colour: Type) -> ImageOperation {
    let (letter, element) = if colour.element().is_float() { ('f', Type::f32()) } else { ('i', Type::i32()) };
    ImageOperation { name: format!("image.{verb}.{}.{letter}32", kind_name(kind)), ty: element.vector(4) }
}

impl Emitter<'_> {
    /// Coordinates as the library takes them: four, with an array's layer in the third.
    fn position(&self, kind: ImageKind, coordinates: Value) -> Value {
        let mut all = self.elements(coordinates);
        all.truncate(3);
        if kind == ImageKind::D1Array {
            all.insert(1, Value::zero(all[0].ty()));
        }
        self.padded(&all)
    }

    /// Reads a texel of type `colour`: four floats, halves or integers, or a depth. Coordinates are `float`
    /// or `i32`.
    pub fn read_image(
        &self,
        kind: ImageKind,
        image: Value,
        sampler: Value,
        coordinates: Value,
        colour: Type,
    ) -> Value {
        let verb = if coordinates.ty().element().is_float() { "sample" } else { "fetch" };
        let ImageOperation { name, ty: result } = access(verb, kind, colour);
        let four = self.library_call(&name, result, &[image, sampler, self.position(kind, coordinates)]);
        self.demote(if colour.is_vector() { four } else { self.element(four, 0) }, colour)
    }

    pub fn write_image(&self, kind: ImageKind, image: Value, coordinates: Value, colour: Value) {
        let ImageOperation { name, ty } = access("write", kind, colour.ty());
        let arguments = [image, self.position(kind, coordinates), self.spread(self.promote(colour), ty)];
        self.library_call(&name, Type::void(), &arguments);
    }

    /// The `i32` `width`, `height`, `depth`, `layers`, `channel_order` or `channel_type`. The last two
    /// are numbered as in [`keel_abi::image`].
    pub fn image_property(&self, property: &str, image: Value) -> Value {
        self.pure_call(&format!("image.{property}"), Type::i32(), &[image])
    }

    /// The position of this work-item's word in one row of a sub-group's block, given the byte and the row of
    /// the block's corner.
    fn word_position(&self, corner: Value, row: u64) -> [Value; 2] {
        let x = self.add(self.element(corner, 0), self.mul(self.lane(), Value::i32(4)));
        [x, self.add(self.element(corner, 1), Value::i32(row as i32))]
    }

    /// Reads one unconverted `i32` from each of `rows` rows of a 2D image.
    pub fn read_image_block(&self, image: Value, corner: Value, rows: u64) -> Value {
        let read = |[x, y]: [Value; 2]| self.library_call("image.read_word", Type::i32(), &[image, x, y]);
        self.gather(&(0..rows).map(|row| read(self.word_position(corner, row))).collect::<Vec<_>>())
    }

    pub fn write_image_block(&self, image: Value, corner: Value, words: Value) {
        for (row, word) in (0..).zip(self.elements(words)) {
            let [x, y] = self.word_position(corner, row);
            self.library_call("image.write_word", Type::void(), &[image, x, y, word]);
        }
    }
}
