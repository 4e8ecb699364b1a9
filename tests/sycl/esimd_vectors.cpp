// Regions and arithmetic of explicit SIMD, against scalar loops on the host.
#include "esimd.hpp"
#include <algorithm>
#include <climits>

void regions(queue &q) {
  Shared<int> out(q, 3 * 200);
  launch(q, 3, 1, KERNEL(o = out.p) {
    int at = item.get_global_id(0);
    simd<int, 100> all(0, 1);
    auto rows = all.bit_cast_view<int, 10, 10>();
    simd<int, 6> tile = rows.select<2, 3, 3, 2>(at, 1);
    simd<int, 4> picked = all.iselect(simd<uint16_t, 4>(at, 7));
    all.select<5, 4>(3 * at) = -1;
    all.select<3, 1>(97).merge(simd<int, 3>(500, 1), simd<int, 3>(0, 1) != at);
    all.iupdate(simd<uint16_t, 4>(30 + at, 10), simd<int, 4>(700, 1), simd<int, 4>(0, 1) != 2);
    all.copy_to(o + 200 * at), tile.copy_to(o + 200 * at + 100), picked.copy_to(o + 200 * at + 106);
  });
  for (int at = 0; at < 3; ++at) {
    int want[110];
    for (int n = 0; n < 100; ++n) want[n] = n;
    for (int n = 0; n < 6; ++n) want[100 + n] = 10 * (at + n / 3 * 3) + 1 + n % 3 * 2;
    for (int n = 0; n < 4; ++n) want[106 + n] = at + 7 * n;
    for (int n = 0; n < 5; ++n) want[3 * at + 4 * n] = -1;
    for (int n = 0; n < 3; ++n) want[97 + n] = n == at ? want[97 + n] : 500 + n;
    for (int n : {0, 1, 3}) want[30 + at + 10 * n] = 700 + n;
    CHECK(std::equal(want, want + 110, out.p + 200 * at));
  }
}

// The old version of the vector is still read after the new one has been written.
void a_vector_that_a_loop_indexes(queue &q) {
  Shared<int> keys(q, 500), out(q, 128);
  for (int n = 0; n < 500; ++n) keys[n] = n * n % 61;
  launch(q, 1, 1, KERNEL(k = keys.p, o = out.p) {
    simd<int, 64> counts = 0, earlier = 0;
    for (int n = 0; n < 500; ++n) {
      simd<int, 64> before = counts;
      counts[k[n]] += 1 + earlier[k[n] / 2];
      counts[k[n] / 3] &= 0xFFFF;
      if (n % 100 == k[0]) earlier = before;
    }
    counts.copy_to(o), earlier.copy_to(o + 64);
  });
  int want[128] = {}, before[64];
  for (int n = 0; n < 500; ++n) {
    std::copy_n(want, 64, before);
    want[keys[n]] += 1 + want[64 + keys[n] / 2];
    want[keys[n] / 3] &= 0xFFFF;
    if (n % 100 == 0) std::copy_n(before, 64, want + 64);
  }
  CHECK(std::equal(want, want + 128, out.p));
}

void integers(queue &q) {
  const int values[8] = {0, -1, 1, INT_MIN, INT_MAX, 0x12345678, -70000, int(0x80FF7F01)};
  Shared<int> in(q, 8), out(q, 8 * 13);
  std::copy_n(values, 8, in.p);
  launch(q, 1, 1, KERNEL(i = in.p, o = out.p) {
    simd<int, 8> x(i), y = simd<unsigned, 8>(x) * 77 + 5;
    simd<unsigned, 8> u = x, v = y;
    simd<int, 8> all[] = {es::cbit(u),
                          es::fbl(u),
                          es::fbh(u),
                          es::fbh(x),
                          es::saturate<short>(x),
                          es::saturate<uint8_t>(x),
                          es::shl<unsigned>(x, 3, es::saturation_on),
                          es::rol<unsigned>(u, 5),
                          es::dp4a<int>(y, x, y),
                          es::bfn<es::bfn_t::x & ~es::bfn_t::y | es::bfn_t::z>(u, v, u >> 7),
                          es::max(x, y),
                          es::shl<int>(x, 3, es::saturation_on),
                          es::shl<int>(u, 3, es::saturation_on)};
    for (int n = 0; n < 13; ++n) all[n].copy_to(o + 8 * n);
  });
  for (int n = 0; n < 8; ++n) {
    int x = values[n], y = unsigned(x) * 77 + 5, magnitude = x < 0 ? ~x : x;
    unsigned u = x, dot = y;
    for (int shift = 0; shift < 32; shift += 8) dot += int8_t(x >> shift) * int8_t(y >> shift);
    long want[] = {__builtin_popcount(u),
                   u ? __builtin_ctz(u) : -1,
                   u ? __builtin_clz(u) : -1,
                   magnitude ? __builtin_clz(magnitude) : -1,
                   std::clamp(x, -32768, 32767),
                   std::clamp(x, 0, 255),
                   std::clamp<long>(8L * x, 0, UINT_MAX),
                   u << 5 | u >> 27,
                   dot,
                   u & ~y | u >> 7,
                   std::max(x, y),
                   std::clamp<long>(8L * x, INT_MIN, INT_MAX),
                   std::min<long>(8L * u, INT_MAX)};
    for (int k = 0; k < 13; ++k) CHECK(out[8 * k + n] == int(want[k]));
  }
}

void floats(queue &q) {
  constexpr int N = 32;
  Shared<float> in(q, N), out(q, 8 * N);
  for (int n = 0; n < N; ++n) in[n] = 0.25f * n - 3.5f;
  launch(q, 1, 1, KERNEL(i = in.p, o = out.p) {
    simd<float, N> x(i);
    simd<float, N> all[] = {es::rndd<float>(x), es::rnde<float>(x), es::saturate<float>(x), es::saturate<uint8_t>(100 * x),
                            es::rndz<float>(x), es::sin(x),         es::pow(es::abs(x) + 1, x), es::reduce<float>(x, std::plus<>())};
    for (int n = 0; n < 8; ++n) all[n].copy_to(o + N * n);
  });
  for (int n = 0; n < N; ++n) {
    float x = in[n], want[] = {std::floor(x),     std::rint(x), std::clamp(x, 0.f, 1.f),       std::clamp(100 * x, 0.f, 255.f),
                               std::trunc(x),     std::sin(x),  std::pow(std::abs(x) + 1, x), 12};
    for (int k = 0; k < 8; ++k) CHECK(std::abs(out[N * k + n] - want[k]) <= 1e-5f * (1 + std::abs(want[k])));
  }
}

// Each element is `pack` of a small integer, in `bits` bits.
template <class T, class Sum, es::xmx::dpas_argument_type kind, int bits, class Pack> void product(queue &q, int least, Pack pack) {
  constexpr int M = 4, N = 16, in_word = 32 / bits, K = 8 * std::min(in_word, 8), words = K / in_word;
  Shared<unsigned> a(q, M * words), b(q, N * words);
  Shared<Sum> c(q, M * N);
  auto of_a = [&](int m, int k) { return least + (5 * m + 3 * k) % 13; };
  auto of_b = [&](int k, int n) { return least + (k * k + 7 * n) % 11; };
  auto placed = [&](int value, int k) { return (pack(value) & ~0u >> (32 - bits)) << k % in_word * bits; };
  for (int k = 0; k < K; ++k) {
    for (int m = 0; m < M; ++m) a[m * words + k / in_word] |= placed(of_a(m, k), k);
    for (int n = 0; n < N; ++n) b[k / in_word * N + n] |= placed(of_b(k, n), k);
  }
  count_up(c, M * N);
  launch(q, 1, 1, KERNEL(a = a.p, b = b.p, c = c.p) {
    constexpr int per_word = 4 / sizeof(T);
    simd<T, M * words * per_word> first((T *)a);
    simd<T, N * words * per_word> second((T *)b);
    es::xmx::dpas<8, M, Sum, Sum, T, T, kind, kind>(simd<Sum, M * N>(c), second, first).copy_to(c);
  });
  for (int n = 0; n < M * N; ++n) {
    int want = n;
    for (int k = 0; k < K; ++k) want += of_a(n / N, k) * of_b(k, n % N);
    CHECK(c[n] == want);
  }
}

void products(queue &q) {
  using kind = es::xmx::dpas_argument_type;
  auto as_float = [](int value) { return sycl::bit_cast<unsigned>(float(value)); };
  auto as_integer = [](int value) { return unsigned(value); };
  product<int8_t, int, kind::s8, 8>(q, -6, as_integer);
  product<uint8_t, int, kind::u8, 8>(q, 200, as_integer);
  product<int8_t, int, kind::s4, 4>(q, -6, as_integer);
  product<sycl::ext::oneapi::bfloat16, float, kind::bf16, 16>(q, -6, [&](int value) { return as_float(value) >> 16; });
  product<sycl::half, float, kind::fp16, 16>(q, -6, [](int value) -> unsigned { return sycl::bit_cast<uint16_t>(sycl::half(value)); });
  product<xs::tfloat32, float, kind::tf32, 32>(q, -6, as_float);
}

int main(int argc, char **argv) {
  return run_esimd(argc, argv,
                   {{"regions", regions}, {"indexed", a_vector_that_a_loop_indexes}, {"integers", integers}, {"floats", floats},
                    {"products", products}});
}
