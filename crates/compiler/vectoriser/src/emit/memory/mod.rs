//! Loads, stores and atomics.

mod access;
mod addresses;
mod atomics;
mod collisions;
mod non_temporal;
mod partial_sums;
mod prefetch;
mod private_arrays;
mod runs;
mod scattered;
mod shared;
mod speculated;
mod strided;
mod transpose;
mod wide_exchange;
