//! Choosing among elements, and moving vectors to and from arrays of scalars.

use keel_llvm::{Type, Value};

use super::emitter::Emitter;

impl Emitter<'_> {
    /// Each bit from `y` where `mask` has it set, and from `x` elsewhere.
    pub fn bitselect(&self, x: Value, y: Value, mask: Value) -> Value {
        let ty = x.ty();
        let [x, y, mask] = [x, y, mask].map(|value| self.bits_of(value));
        self.bitcast(self.or(self.and(x, self.not(mask)), self.and(y, mask)), ty)
    }

    /// OpenCL's `select`: `y` where a scalar `condition` is not zero, or a vector's top bit is set.
    pub fn choose(&self, x: Value, y: Value, condition: Value) -> Value {
        let holds = if x.ty().is_vector() { self.top_bit(condition) } else { self.is_not_zero(condition) };
        self.select(holds, y, x)
    }

    /// Whether any of these booleans is true.
    pub fn any(&self, truths: Value) -> Value {
        self.elements(truths).into_iter().fold(Value::bool(false), |any, truth| self.or(any, truth))
    }

    /// Shuffles the concatenation of `sources`, using the lowest bits of each of `indices`.
    pub fn pick_elements(&self, sources: &[Value], indices: Value) -> Value {
        let all: Vec<Value> = sources.iter().flat_map(|&source| self.elements(source)).collect();
        let mask = all.len() as u64 - 1;
        let whole = self.pack(&all);
        self.per_element(&[indices], |index| match index[0].as_u64() {
            Some(known) => all[(known & mask) as usize],
            None => self.extract_element(
                whole,
                self.and(self.resize(index[0], Type::i32(), false), Value::i32(mask as i32)),
            ),
        })
    }

    /// The address of chunk number `index`, in an array of chunks of `stride` scalars.
    fn chunk_at(&self, ty: Type, base: Value, index: Value, stride: u64) -> Value {
        self.gep(ty.element().array(stride), base, &[index])
    }

    /// Loads chunk number `index`, in an array of chunks of `stride` scalars. Only a scalar's alignment is
    /// needed.
    pub fn load_chunk(&self, ty: Type, base: Value, index: Value, stride: u64) -> Value {
        self.load(ty, self.chunk_at(ty, base, index, stride), ty.bits() / 8)
    }

    pub fn store_chunk(&self, value: Value, base: Value, index: Value, stride: u64) -> Value {
        self.store(value, self.chunk_at(value.ty(), base, index, stride), value.ty().bits() / 8)
    }
}
