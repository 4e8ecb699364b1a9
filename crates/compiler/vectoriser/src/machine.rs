//! The properties and costs of a processor that the vectoriser needs.

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub vector_bits: u32,
    pub vector_registers: u32,
    /// The width in bits of the narrowest element that has masked loads and stores.
    pub masked_bits: Option<u32>,
    /// Whether masked loads run in microcode, and take ten times as long as unmasked ones.
    pub slow_masked_loads: bool,
    pub slow_masked_stores: bool,
    /// Whether gather instructions, of 32 and 64 bits, are worth using.
    pub gathers: bool,
    pub scatters: bool,
    /// The reciprocal throughput of one vector operation, in cycles.
    pub operation_cycles: f64,
    /// The cycles that a division or a square root takes for each lane.
    pub division_cycles: f64,
    /// The cycles for each byte that a streaming kernel moves. This is a lower bound for SIMD groups of
    /// several vectors.
    pub byte_cycles: f64,
    /// The fraction of a long SIMD group's critical path that is exposed, because the next SIMD group
    /// overlaps it only in part.
    pub exposed_share: f64,
}

impl Machine {
    pub fn masks(&self, element_bits: u32) -> bool {
        self.masked_bits.is_some_and(|narrowest| element_bits >= narrowest)
    }

    /// Whether to use the processor's own gathers, or its scatters, for elements of this size.
    pub fn has_indexed(&self, is_store: bool, element_bits: u32) -> bool {
        element_bits >= 32 && if is_store { self.scatters } else { self.gathers }
    }

    /// Whether masks have registers of their own, which makes them nearly free.
    pub fn has_mask_registers(&self) -> bool {
        self.masks(8)
    }
}
