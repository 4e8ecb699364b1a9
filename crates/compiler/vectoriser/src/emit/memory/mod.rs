//! Loads, stores and atomics.

mod access;
mod atomics;
mod dynamically_uniform;
mod non_temporal;
mod patterned;
mod prefetch;
mod private_arrays;
mod scattered;
mod strided;
mod transpose;
