// invoke_simd: ordinary sub-groups call functions of explicit SIMD.
#include "esimd.hpp"
#include <sycl/ext/oneapi/experimental/invoke_simd.hpp>
#include <sycl/ext/oneapi/experimental/uniform.hpp>

namespace ex = sycl::ext::oneapi::experimental;
#define INVOKED [[intel::device_indirectly_callable]] SYCL_EXTERNAL

INVOKED ex::simd<float, 16> __regcall raise_even(ex::simd<float, 16> x, float amount, int *calls) SYCL_ESIMD_FUNCTION {
  simd<float, 16> v = x;
  v.select<8, 2>(0) += amount;
  *calls += 1;
  return v;
}

INVOKED void __regcall store_sum(ex::simd<int, 16> x, int *sum) SYCL_ESIMD_FUNCTION {
  *sum = es::reduce<int>(simd<int, 16>(x), std::plus<>());
}

void sub_groups(queue &q) {
  Shared<float> values(q, 64);
  Shared<int> calls(q, 4), sums(q, 4);
  count_up(values, 64);
  for (int n = 0; n < 4; ++n) calls[n] = 0;
  launch(q, 64, 32, [v = values.p, c = calls.p, s = sums.p](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
    int n = item.get_global_id(0);
    v[n] = ex::invoke_simd(item.get_sub_group(), raise_even, v[n], ex::uniform{100.f}, ex::uniform{c + n / 16});
    ex::invoke_simd(item.get_sub_group(), store_sum, n, ex::uniform{s + n / 16});
  });
  for (int n = 0; n < 64; ++n) CHECK(values[n] == n + (n % 2 ? 0 : 100));
  for (int n = 0; n < 4; ++n) CHECK(calls[n] == 1 && sums[n] == 120 + 256 * n);
}

int main(int argc, char **argv) { return run_esimd(argc, argv, {{"sub_groups", sub_groups}}); }
