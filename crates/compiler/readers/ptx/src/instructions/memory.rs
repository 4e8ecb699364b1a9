//! Loads, stores, conversions of addresses, and hints to caches.

use keel_builtins::emit::{Consistency, Scope};
use keel_llvm::Ordering::{self, *};
use keel_llvm::{Type, Value};

use crate::Result;
use crate::addresses::{ANY_SPACE, Space, address_in, cast};
use crate::lowering::Lowering;
use crate::syntax::Instruction;
use crate::types::{Kind, PtxType, U64};

const TYPES: &str = "b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64";
const PREFETCH_SIZES: &str = "L2::64B L2::128B L2::256B";

/// Whether a load or a store has nothing that the portable module would lose.
pub fn has_only_portable_modifiers(instruction: &Instruction) -> bool {
    let is_portable =
        |it: &str| format!("{TYPES} {ANY_SPACE} v2 v4 weak").split(' ').any(|known| known == it);
    // The address of private memory is not the hardware's.
    instruction.has("local") || instruction.has("const") || instruction.modifiers().all(is_portable)
}

/// Takes `.L2::cache_hint` with its operand at `index`, and a size to prefetch.
pub fn take_cache_policy(l: &Lowering, index: usize) -> Result {
    l.take_any(PREFETCH_SIZES);
    if l.take("L2::cache_hint") {
        l.read(index, U64)?;
    }
    Ok(())
}

pub fn take_order(l: &Lowering, choices: &str) -> Option<Ordering> {
    Some(match l.take_any(choices)? {
        "relaxed" => LLVMAtomicOrderingMonotonic,
        "acquire" => LLVMAtomicOrderingAcquire,
        "release" => LLVMAtomicOrderingRelease,
        "acq_rel" => LLVMAtomicOrderingAcquireRelease,
        _ => LLVMAtomicOrderingSequentiallyConsistent,
    })
}

pub fn take_scope(l: &Lowering) -> Option<Scope> {
    Some(match l.take_any("cta gpu gl sys")? {
        "cta" => Scope::WorkGroup,
        "sys" => Scope::System,
        _ => Scope::Device,
    })
}

struct Access {
    ty: PtxType,
    count: usize,
    space: Space,
    is_volatile: bool,
    consistency: Option<Consistency>,
}

impl Access {
    /// `coherent` are the cache operators with which a program shares data between blocks.
    fn take(l: &Lowering, orders: &str, coherent: &str, other_operators: &str) -> Result<Self> {
        let count = l.take_vector_length();
        let ty = l.take_type(TYPES)?;
        if ty.bits * count as u32 > 128 {
            return Err("an access has at most 128 bits".into());
        }
        let consistency = match take_order(l, orders) {
            Some(order) => {
                Some(Consistency { order, scope: take_scope(l).ok_or("it needs a scope, such as .gpu")? })
            }
            None => None,
        };
        let is_read_only = l.instruction.opcode() == "ld" && l.take("nc");
        let is_volatile =
            l.take_any("volatile mmio").is_some() | (l.take_any(coherent).is_some() && !is_read_only);
        l.take("weak");
        l.take_any(other_operators);
        l.take_with(|it| (it.starts_with("L1::evict_") || it == "L1::no_allocate").then_some(()));
        take_cache_policy(l, 2)?;
        Ok(Self { ty, count, space: Space::take(l, ANY_SPACE), is_volatile, consistency })
    }

    fn bytes(&self) -> u32 {
        self.ty.bits / 8 * self.count as u32
    }

    /// A GPU moves a whole vector at once, and programs rely on that to publish a value together with its flag.
    fn indivisible(&self) -> Option<Consistency> {
        let is_too_wide = self.is_volatile && self.bytes() > 8;
        self.consistency.or(is_too_wide.then_some(Consistency::RELAXED))
    }

    fn is_plain(&self) -> bool {
        !self.is_volatile && self.consistency.is_none()
    }
}

pub fn load(l: &Lowering) -> Result {
    let access = Access::take(l, "relaxed acquire", "cg cv", "ca cs lu")?;
    let Access { ty, count, .. } = access;
    let address = l.address(1, access.space)?;
    if access.is_plain() {
        let vector = if count == 1 { ty.storage() } else { ty.storage().vector(count as u32) };
        return l.write_vector(&l.elements(l.load(vector, address, access.bytes())), ty);
    }
    let whole = Type::int(8 * access.bytes());
    let loaded = match access.indivisible() {
        Some(how) => l.atomic_load(whole, address, how),
        None => l.load(whole, address, access.bytes()),
    };
    loaded.set_volatile(access.is_volatile);
    l.write_vector(&(0..count as u32).map(|n| l.packed_element(loaded, ty.bits, n)).collect::<Vec<_>>(), ty)
}

pub fn store(l: &Lowering) -> Result {
    let access = Access::take(l, "relaxed release", "cg wt", "wb cs")?;
    let address = l.address(0, access.space)?;
    let elements = l.read_vector(1, access.ty, access.count)?;
    let store = match access.indivisible() {
        _ if access.is_plain() => l.store(l.gather(&elements), address, access.bytes()),
        Some(how) => l.atomic_store(address, l.join(&elements), how),
        None => l.store(l.join(&elements), address, access.bytes()),
    };
    store.set_volatile(access.is_volatile);
    Ok(())
}

/// `cvta`
pub fn convert_address(l: &Lowering) -> Result {
    let is_from_generic = l.take("to");
    let space = take_required_space(l)?;
    let ty = l.take_type("u64")?;
    let (from, to) = if is_from_generic { (Space::Generic, space) } else { (space, Space::Generic) };
    l.write(address_in(l, to, l.pointer(l.operand(1)?, from)?), ty)
}

/// `isspacep`. Constant memory is global memory here, so no address lies in it.
pub fn test_space(l: &Lowering) -> Result {
    let space = take_required_space(l)?;
    let pointer = cast(l, l.pointer(l.operand(1)?, Space::Generic)?, Space::Generic);
    let truth =
        if l.instruction.has("const") { Value::bool(false) } else { l.points_into(pointer, space.number()) };
    l.write(truth, PtxType::scalar(Kind::Predicate, 1))
}

fn take_required_space(l: &Lowering) -> Result<Space> {
    Some(Space::take(l, ANY_SPACE)).filter(|&it| it != Space::Generic).ok_or("it needs a state space".into())
}

/// These change no value. A cache policy is opaque, so any will do.
pub fn cache_hint(l: &Lowering) -> Result {
    while l.take_with(|it| (it.starts_with("L1") || it.starts_with("L2")).then_some(())).is_some() {}
    let space = Space::take(l, "global local");
    if l.instruction.opcode() == "createpolicy" {
        l.take_one_of("fractional range cvt")?;
        l.operand(l.operand_count().max(1) - 1)?;
        return l.write(Value::i64(0), l.take_type("b64")?);
    }
    l.address(0, space)?;
    if matches!(l.instruction.opcode(), "applypriority" | "discard") {
        l.read_u32(1)?;
    }
    Ok(())
}
