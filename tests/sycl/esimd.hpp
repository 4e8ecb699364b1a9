// What the tests of explicit SIMD share.
#pragma once
#include "check.hpp"
#include <cmath>
#include <sycl/ext/intel/esimd.hpp>

namespace es = sycl::ext::intel::esimd;
namespace xs = sycl::ext::intel::experimental::esimd;
using es::simd;
using es::simd_mask;
using sycl::queue;

// Runs a kernel in work-groups of this size, and waits for it.
template <class Kernel> void launch(queue &q, size_t items, size_t group, Kernel kernel) {
  q.parallel_for(sycl::nd_range<1>(items, group), kernel).wait_and_throw();
}
#define KERNEL(...) [=, ##__VA_ARGS__](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL

template <class T> void count_up(Shared<T> &array, int count, int first = 0) {
  for (int n = 0; n < count; ++n) array[n] = first + n;
}

inline int run_esimd(int argc, char **argv, std::initializer_list<Case> cases) {
  return run_cases(argc, argv, cases, {sycl::aspect::ext_intel_esimd});
}
