//! The layout of a kernel's local variables in its work-group's local memory.

use keel_llvm::{DataLayout, Linkage, Module, Type, Value};

use crate::{Graph, space};

/// The alignment of the widest type, to which programs may cast any local array.
pub(crate) const WIDEST_ALIGNMENT: u32 = 128;

/// A zero-sized variable at the end of local memory. A launch may ask for more bytes, which start there.
pub const DYNAMIC_LOCAL: &str = "keel.dynamic_local";

/// The variable [`DYNAMIC_LOCAL`], which is added if the module lacks it.
pub fn dynamic_local_memory(module: &Module) -> Value {
    module.global(DYNAMIC_LOCAL).unwrap_or_else(|| {
        let ty = Type::i8().array(0);
        let variable = module.add_global(DYNAMIC_LOCAL, ty, space::LOCAL).set_alignment(16);
        variable.set_initializer(Value::undef(ty));
        variable.set_linkage(Linkage::LLVMLinkOnceODRLinkage);
        variable
    })
}

#[derive(Clone, Debug, Default)]
pub struct LocalLayout {
    /// Each variable with its offset, which is a multiple of the variable's alignment.
    pub variables: Vec<LocalSlot>,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct LocalSlot {
    pub variable: Value,
    pub offset: u64,
}

/// Lays out the local variables that `kernel` reaches.
///
/// Call it before optimisation, which may split variables or raise their alignment. The result then matches
/// the layout that was reported to the driver.
pub fn local_layout(module: &Module, kernel: Value) -> LocalLayout {
    lay_out(module.layout(), &Graph::new(module).reached_from([kernel]))
}

pub(crate) fn is_local_variable(symbol: Value) -> bool {
    symbol.is_global_variable() && symbol.ty().address_space() == space::LOCAL
}

pub(crate) fn lay_out(layout: DataLayout, symbols: &[Value]) -> LocalLayout {
    // Each variable gets the largest alignment that divides its size. In descending order of alignment, that
    // needs no padding.
    let alignment = |variable: Value| {
        let by_size =
            1 << (layout.size(variable.value_type()) | u64::from(WIDEST_ALIGNMENT)).trailing_zeros();
        u64::from(variable.alignment()).max(by_size)
    };
    let mut variables: Vec<_> = symbols.iter().copied().filter(|&symbol| is_local_variable(symbol)).collect();
    variables.sort_by_key(|&variable| {
        (
            variable.name() == DYNAMIC_LOCAL,
            std::cmp::Reverse(alignment(variable)),
            layout.size(variable.value_type()),
        )
    });
    let mut result = LocalLayout::default();
    for variable in variables {
        let offset = result.bytes.checked_next_multiple_of(alignment(variable)).unwrap_or(u64::MAX);
        result.variables.push(LocalSlot { variable, offset });
        result.bytes = offset.saturating_add(layout.size(variable.value_type()));
    }
    result
}
