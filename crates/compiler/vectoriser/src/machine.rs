//! What the vectoriser must know of a processor.

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub vector_bits: u32,
    pub vector_registers: u32,
    /// The narrowest element that has masked loads and stores.
    pub masked_bits: Option<u32>,
    /// Whether they run in microcode, and take ten times as long as whole ones.
    pub slow_masked_loads: bool,
    pub slow_masked_stores: bool,
    /// Whether gather instructions, of 32 and 64 bits, are worth using.
    pub gathers: bool,
    pub scatters: bool,
    /// For the arithmetic on one vector, when enough of it is independent.
    pub operation_cycles: f64,
    /// For each lane of a division or a square root.
    pub division_cycles: f64,
    /// For each byte that a sweep moves. Several vectors in a step cannot make it quicker than that.
    pub byte_cycles: f64,
    /// What a long step pays for each cycle of its longest chain, which the next step overlaps only in part.
    pub exposed_share: f64,
}

impl Machine {
    pub fn masks(&self, element_bits: u32) -> bool {
        self.masked_bits.is_some_and(|narrowest| element_bits >= narrowest)
    }

    /// Whether masks have registers of their own, which makes them nearly free.
    pub fn has_mask_registers(&self) -> bool {
        self.masks(8)
    }
}
