// Clang has no hooks for some decisions, so the linker's --wrap sends its calls of a few functions to Keel's. build.rs
// takes the list from the sources. A release of clang that renames one of them fails to link.

#pragma once

// Declares clang's function as clang_NAME, and begins the definition of the one that takes its place.
#define WRAP(result, name, symbol, ...)                       \
  result clang_##name(__VA_ARGS__) __asm__("__real_" symbol); \
  result keel_##name(__VA_ARGS__) __asm__("__wrap_" symbol);  \
  result keel_##name(__VA_ARGS__)
