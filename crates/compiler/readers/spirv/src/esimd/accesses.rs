//! Gathers, scatters and block accesses, in their older forms and in those of the load and store cache (LSC).

use keel_ir::space;
use keel_llvm::{Type, Value};

use super::Lowered;
use super::call::{Call, length, total_bits};
use crate::error::{Result, ensure, unsupported};

/// The index of the surface that stands for local memory.
const LOCAL_SURFACE: u32 = 254;
const OWORD_BYTES: i64 = 16;

pub fn lower(c: &Call) -> Option<Result<Lowered>> {
    let words: Vec<_> = c.name.split('.').collect();
    Some(match words[..] {
        ["svm", "gather"] => blocks(c, true).map(|it| Some(it.load(c, None))),
        ["svm", "scatter"] => blocks(c, false).and_then(|it| it.store(c, 3)),
        ["svm", "gather4", "scaled"] => global_channels(c).map(|it| Some(it.load(c, None))),
        ["svm", "scatter4", "scaled"] => global_channels(c).and_then(|it| it.store(c, 5)),
        ["gather", "masked", "scaled2"] => local_bytes(c, 0, 5).map(|it| Some(it.load(c, None))),
        ["scatter", "scaled"] => local_bytes(c, 1, 0).and_then(|it| it.store(c, 6)),
        ["gather4", "masked", "scaled2"] => local_channels(c, 0, 5).map(|it| Some(it.load(c, None))),
        ["gather4", "scaled"] => local_channels(c, 1, 0).map(|it| Some(it.load(c, None))),
        ["scatter4", "scaled"] => local_channels(c, 1, 0).and_then(|it| it.store(c, 6)),
        ["oword", "ld"] => load_words(c, OWORD_BYTES),
        ["oword", "ld", "unaligned"] => load_words(c, 1),
        ["oword", "st"] => store_words(c),
        ["lsc", "prefetch", _] => Ok(None),
        ["lsc", "load", memory] => Message::read(c, memory).and_then(|it| it.load(c, None)),
        ["lsc", "load", "merge", memory] => Message::read(c, memory).and_then(|it| it.load(c, Some(12))),
        ["lsc", "store", memory] => Message::read(c, memory).and_then(|it| it.store(c)),
        _ => return None,
    })
}

/// An address may be of any memory but local memory.
pub fn global_pointers(c: &Call, addresses: Value) -> Value {
    c.e.inttoptr(addresses, addresses.ty().with_element(Type::pointer(space::GENERIC)))
}

/// The pointers for offsets into the surface that an argument names.
pub fn surface_pointers(c: &Call, surface: usize, offsets: Value) -> Result<Value> {
    ensure!(c.constant(surface).ok() == Some(LOCAL_SURFACE), binding_table());
    Ok(c.local.pointer(c.e, offsets))
}

fn binding_table() -> crate::error::ReadError {
    unsupported!("a buffer in a binding table, from -fno-sycl-esimd-force-stateless-mem")
}

/// Each lane moves the same few integers at its own address. A vector holds the first of all lanes, then the second.
pub struct Lanes {
    pub pointers: Value,
    pub mask: Value,
    /// In bytes from the lane's address.
    offsets: Vec<i64>,
    pub bits_in_memory: u32,
    /// An integer lies at the low end of this many, unless it `is_high`.
    pub bits_in_register: u32,
    is_high: bool,
}

impl Lanes {
    fn new(c: &Call, pointers: Value, mask: usize, bits: [u32; 2], offsets: Vec<i64>) -> Result<Self> {
        let [bits_in_memory, bits_in_register] = bits;
        c.check(!offsets.is_empty() && bits_in_memory <= bits_in_register, "the data do not fit the lanes")?;
        let mask = c.mask(mask, length(pointers))?;
        Ok(Self { pointers, mask, offsets, bits_in_memory, bits_in_register, is_high: false })
    }

    fn of_bits(&self, bits: u32) -> Type {
        Type::int(bits).vector(length(self.pointers))
    }

    fn register_type(&self) -> Type {
        Type::int(self.bits_in_register).vector(length(self.pointers) * self.offsets.len() as u32)
    }

    fn shift(&self) -> Value {
        let spare = self.bits_in_register - self.bits_in_memory;
        Value::int(self.of_bits(self.bits_in_register), if self.is_high { spare.into() } else { 0 })
    }

    /// Inactive lanes keep their `old` values.
    fn load(&self, c: &Call, old: Option<Value>) -> Value {
        let (e, count) = (c.e, length(self.pointers));
        let load = |(n, &offset): (u32, &i64)| {
            let zeros = Value::zero(self.of_bits(self.bits_in_memory));
            let loaded = c.gather(e.offset(self.pointers, Value::i64(offset)), self.mask, zeros);
            let placed = e.shl(e.resize(loaded, self.of_bits(self.bits_in_register), false), self.shift());
            old.map_or(placed, |old| e.select(self.mask, placed, c.part(old, n * count, count)))
        };
        c.joined(&(0..).zip(&self.offsets).map(load).collect::<Vec<_>>())
    }

    fn store(&self, c: &Call, data: usize) -> Result<Lowered> {
        let (e, count, all) = (c.e, length(self.pointers), c.bits_as(data, self.register_type())?);
        for (n, &offset) in (0..).zip(&self.offsets) {
            let own = e.lshr(c.part(all, n * count, count), self.shift());
            let values = e.resize(own, self.of_bits(self.bits_in_memory), false);
            c.scatter(values, e.offset(self.pointers, Value::i64(offset)), self.mask);
        }
        Ok(None)
    }
}

/// Blocks of elements. If those have fewer than 32 bits, the blocks are bytes, and lie together in a padded part of the vector for each lane.
fn blocks(c: &Call, is_load: bool) -> Result<Lanes> {
    let (pointers, count) = (global_pointers(c, c.integers(2)?), 1 << c.constant(1)?.min(3));
    let ty = if is_load { c.result()? } else { c.data(3)?.ty() };
    let (bits, lane_bits) = (ty.bits(), (total_bits(ty) / u64::from(length(pointers))) as u32);
    if bits < 32 {
        return Lanes::new(c, pointers, 0, [count * 8, lane_bits], vec![0]);
    }
    Lanes::new(c, pointers, 0, [bits; 2], (0..count).map(|it| i64::from(it * bits / 8)).collect())
}

fn channel_offsets(enabled: u32) -> Vec<i64> {
    (0..4).filter(|channel| enabled >> channel & 1 != 0).map(|channel| 4 * channel).collect()
}

/// The sum of a scalar argument and the vector after it.
fn summed(c: &Call, first: usize) -> Result<Value> {
    let offsets = c.integers(first + 1)?;
    Ok(c.e.add(offsets, c.e.splat(c.integer(first, offsets.ty().element())?, length(offsets))))
}

fn global_channels(c: &Call) -> Result<Lanes> {
    Lanes::new(c, global_pointers(c, summed(c, 3)?), 0, [32; 2], channel_offsets(c.constant(1)?))
}

/// From argument `first` on come the channels, a scale that is always 0, the surface and the offsets.
fn local_channels(c: &Call, first: usize, mask: usize) -> Result<Lanes> {
    let pointers = surface_pointers(c, first + 2, summed(c, first + 3)?)?;
    Lanes::new(c, pointers, mask, [32; 2], channel_offsets(c.constant(first)?))
}

/// The same, with the logarithm of each lane's bytes in place of the channels.
fn local_bytes(c: &Call, first: usize, mask: usize) -> Result<Lanes> {
    let pointers = surface_pointers(c, first + 2, summed(c, first + 3)?)?;
    let ty = if c.instruction.ty().is_void() { c.data(6)?.ty() } else { c.result()? };
    Lanes::new(c, pointers, mask, [8 << c.constant(first)?.min(3), ty.bits()], vec![0])
}

fn word_pointer(c: &Call, surface: usize, unit: i64) -> Result<Value> {
    surface_pointers(c, surface, c.e.mul(c.integer(surface + 1, Type::i64())?, Value::i64(unit)))
}

fn load_words(c: &Call, unit: i64) -> Result<Lowered> {
    Ok(Some(c.e.load(c.result()?, word_pointer(c, 1, unit)?, 1)))
}

fn store_words(c: &Call) -> Result<Lowered> {
    c.e.store(c.data(2)?, word_pointer(c, 0, OWORD_BYTES)?, 1);
    Ok(None)
}

/// The bits in memory and in a register that the LSC's code for a size stands for.
pub fn data_bits(c: &Call, index: usize) -> Result<[u32; 2]> {
    const SIZES: [[u32; 2]; 7] = [[8, 8], [16, 16], [32, 32], [64, 64], [8, 32], [16, 32], [16, 32]];
    let code = c.constant(index)?;
    c.check((1..=7).contains(&code), "the size of the data is unknown").map(|()| SIZES[code as usize - 1])
}

/// What all loads, stores and atomics of the LSC have in their first arguments.
pub struct Message {
    pub lanes: Lanes,
    /// One lane moves a whole vector.
    is_block: bool,
}

impl Message {
    pub fn read(c: &Call, memory: &str) -> Result<Self> {
        const COUNTS: [u32; 8] = [1, 2, 3, 4, 8, 16, 32, 64];
        const HIGH_HALF: u32 = 7;
        const TRANSPOSED: u32 = 2;
        let (e, given, bits) = (c.e, c.integers(10)?, data_bits(c, 6)?);
        let number = |it: i64| Value::int(given.ty(), it);
        let addresses =
            e.add(e.mul(given, number(c.constant(4)?.into())), number((c.constant(5)? as i32).into()));
        let pointers = match memory {
            "stateless" => global_pointers(c, addresses),
            "slm" => c.local.pointer(e, addresses),
            // The surface is the last argument, or comes before a load's or an atomic's old values.
            _ if (11..c.arguments.len()).any(|it| c.constant(it).ok() == Some(LOCAL_SURFACE)) => {
                c.local.pointer(e, addresses)
            }
            _ => return Err(binding_table()),
        };
        let code = c.constant(7)?;
        c.check((1..=8).contains(&code), "the number of elements is unknown")?;
        let offsets = (0..COUNTS[code as usize - 1]).map(|it| i64::from(it * bits[0] / 8)).collect();
        let lanes =
            Lanes { is_high: c.constant(6)? == HIGH_HALF, ..Lanes::new(c, pointers, 0, bits, offsets)? };
        Ok(Self {
            is_block: c.constant(8)? == TRANSPOSED && length(pointers) == 1 && bits[0] == bits[1],
            lanes,
        })
    }

    fn load(&self, c: &Call, old: Option<usize>) -> Result<Lowered> {
        let (e, ty) = (c.e, self.lanes.register_type());
        let old = old.map(|it| c.bits_as(it, ty)).transpose()?;
        if !self.is_block {
            return Ok(Some(self.lanes.load(c, old)));
        }
        let result = e.variable(ty, 64);
        e.store(old.unwrap_or(Value::zero(ty)), result, 64);
        let pointer = e.element(self.lanes.pointers, 0);
        e.when(e.element(self.lanes.mask, 0), |e| _ = e.store(e.load(ty, pointer, 1), result, 64));
        Ok(Some(e.load(ty, result, 64)))
    }

    fn store(&self, c: &Call) -> Result<Lowered> {
        if !self.is_block {
            return self.lanes.store(c, 11);
        }
        let (e, values) = (c.e, c.bits_as(11, self.lanes.register_type())?);
        let pointer = e.element(self.lanes.pointers, 0);
        e.when(e.element(self.lanes.mask, 0), |e| _ = e.store(values, pointer, 1));
        Ok(None)
    }
}
