"""Builds the CUDA form into shared libraries, with `keel hipcc` or nvcc, and runs it."""
