// Times four ESIMD kernels beside the same code in AVX-512 intrinsics, on one core. docs/sycl.md has the commands.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#ifndef __SYCL_DEVICE_ONLY__
#include <immintrin.h>
#endif

namespace es = sycl::ext::intel::esimd;
using es::simd;

constexpr size_t LENGTH = 1 << 23;
constexpr size_t GRID = 2048, PITCH = GRID + 32;
constexpr size_t BINS = 256, PART = 1 << 16;
constexpr size_t SIDE = 512, TILE_ROWS = 8, TILE_COLUMNS = 32;

void host_stream(float *out, const float *x, const float *y);
void host_stencil(float *out, const float *in);
void host_histogram(unsigned *out, const uint8_t *in);
void host_product(float *out, const float *a, const float *b);

#ifndef __SYCL_DEVICE_ONLY__
void host_stream(float *out, const float *x, const float *y) {
  for (size_t at = 0; at < LENGTH; at += 16)
    _mm512_storeu_ps(out + at, _mm512_fmadd_ps(_mm512_set1_ps(3), _mm512_loadu_ps(x + at), _mm512_loadu_ps(y + at)));
}

void host_stencil(float *out, const float *in) {
  for (size_t row = 1; row <= GRID; ++row)
    for (size_t at = row * PITCH + 16, end = at + GRID; at < end; at += 16) {
      __m512 across = _mm512_add_ps(_mm512_loadu_ps(in + at - 1), _mm512_loadu_ps(in + at + 1));
      __m512 down = _mm512_add_ps(_mm512_loadu_ps(in + at - PITCH), _mm512_loadu_ps(in + at + PITCH));
      _mm512_storeu_ps(out + at, _mm512_fmadd_ps(_mm512_set1_ps(-4), _mm512_loadu_ps(in + at), _mm512_add_ps(across, down)));
    }
}

void host_histogram(unsigned *out, const uint8_t *in) {
  for (size_t part = 0; part < LENGTH; part += PART) {
    alignas(64) unsigned bins[BINS] = {};
    for (size_t at = part; at < part + PART; ++at) ++bins[in[at]];
    for (size_t bin = 0; bin < BINS; bin += 16)
      _mm512_storeu_si512(out + bin, _mm512_add_epi32(_mm512_loadu_si512(out + bin), _mm512_load_si512(bins + bin)));
  }
}

void host_product(float *out, const float *a, const float *b) {
  for (size_t row = 0; row < SIDE; row += TILE_ROWS)
    for (size_t column = 0; column < SIDE; column += TILE_COLUMNS) {
      __m512 sums[TILE_ROWS][2] = {};
      for (size_t k = 0; k < SIDE; ++k)
#pragma unroll
        for (size_t n = 0; n < TILE_ROWS; ++n)
          for (size_t half = 0; half < 2; ++half) {
            __m512 factors = _mm512_loadu_ps(b + k * SIDE + column + 16 * half);
            sums[n][half] = _mm512_fmadd_ps(_mm512_set1_ps(a[(row + n) * SIDE + k]), factors, sums[n][half]);
          }
      for (size_t n = 0; n < TILE_ROWS; ++n)
        for (size_t half = 0; half < 2; ++half) _mm512_storeu_ps(out + (row + n) * SIDE + column + 16 * half, sums[n][half]);
    }
}
#endif

template <class Kernel> void launch(sycl::queue &q, size_t items, Kernel kernel) {
  q.parallel_for(sycl::nd_range<1>(items, 16), kernel).wait_and_throw();
}

void stream(sycl::queue &q, float *out, const float *x, const float *y) {
  launch(q, LENGTH / 64, [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
    size_t at = 64 * item.get_global_id(0);
    (3 * simd<float, 64>(x + at) + simd<float, 64>(y + at)).copy_to(out + at);
  });
}

void stencil(sycl::queue &q, float *out, const float *in) {
  launch(q, GRID * GRID / 64, [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
    size_t first = 64 * item.get_global_id(0), at = (first / GRID + 1) * PITCH + 16 + first % GRID;
    using Row = simd<float, 64>;
    Row around = (Row(in + at - 1) + Row(in + at + 1)) + (Row(in + at - PITCH) + Row(in + at + PITCH));
    (around - 4 * Row(in + at)).copy_to(out + at);
  });
}

void histogram(sycl::queue &q, unsigned *out, const uint8_t *in) {
  launch(q, LENGTH / PART, [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
    simd<unsigned, BINS> bins = 0;
    for (size_t at = PART * item.get_global_id(0), end = at + PART; at < end; at += 16) {
      simd<uint8_t, 16> bytes(in + at);
#pragma unroll
      for (int n = 0; n < 16; ++n) bins.select<1, 1>(bytes[n]) += 1;
    }
#pragma unroll
    for (unsigned bin = 0; bin < BINS; bin += 16) {
      simd<unsigned, 16> offsets(4 * bin, 4), counts = bins.select<16, 1>(bin);
      es::atomic_update<es::atomic_op::add>(out, offsets, counts);
    }
  });
}

void product(sycl::queue &q, float *out, const float *a, const float *b) {
  launch(q, SIDE * SIDE / (TILE_ROWS * TILE_COLUMNS), [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
    size_t first = TILE_COLUMNS * item.get_global_id(0), row = first / SIDE * TILE_ROWS, column = first % SIDE;
    simd<float, TILE_ROWS * TILE_COLUMNS> sums = 0;
    for (size_t k = 0; k < SIDE; ++k) {
      simd<float, TILE_COLUMNS> factors(b + k * SIDE + column);
#pragma unroll
      for (size_t n = 0; n < TILE_ROWS; ++n) sums.select<TILE_COLUMNS, 1>(TILE_COLUMNS * n) += a[(row + n) * SIDE + k] * factors;
    }
#pragma unroll
    for (size_t n = 0; n < TILE_ROWS; ++n)
      sums.select<TILE_COLUMNS, 1>(TILE_COLUMNS * n).read().copy_to(out + (row + n) * SIDE + column);
  });
}

template <class Run> double milliseconds(Run run) {
  auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// The inputs are small integers, so both results are exact. Each runs in turn with the other, and its median counts.
template <class T, class Device, class Host> bool compare(sycl::queue &q, const char *name, Device device, Host host) {
  constexpr int RUNS = 101;
  T *got = sycl::malloc_shared<T>(LENGTH, q), *want = sycl::malloc_shared<T>(LENGTH, q);
  std::fill_n(got, LENGTH, 0), std::fill_n(want, LENGTH, 0);
  double ours[RUNS], theirs[RUNS];
  for (int n = 0; n < RUNS; ++n) ours[n] = milliseconds([&] { device(got); }), theirs[n] = milliseconds([&] { host(want); });
  std::sort(ours, ours + RUNS), std::sort(theirs, theirs + RUNS);
  bool is_right = std::equal(got, got + LENGTH, want);
  double own = ours[RUNS / 2], other = theirs[RUNS / 2];
  std::printf("%-10s %9.2f %11.2f %6.2f%s\n", name, own, other, own / other, is_right ? "" : "  wrong values");
  sycl::free(got, q), sycl::free(want, q);
  return is_right;
}

int main() {
  sycl::queue q;
  float *x = sycl::malloc_shared<float>(LENGTH, q), *y = sycl::malloc_shared<float>(LENGTH, q);
  uint8_t *bytes = sycl::malloc_shared<uint8_t>(LENGTH, q);
  std::minstd_rand random;
  for (size_t n = 0; n < LENGTH; ++n) x[n] = random() % 16, y[n] = random() % 16, bytes[n] = random();
  std::printf("%-10s %9s %11s %6s\n", "", "ESIMD, ms", "intrinsics", "ratio");
  int right = compare<float>(q, "stream", [&](auto out) { stream(q, out, x, y); }, [&](auto out) { host_stream(out, x, y); });
  right += compare<float>(q, "stencil", [&](auto out) { stencil(q, out, x); }, [&](auto out) { host_stencil(out, x); });
  right += compare<unsigned>(q, "histogram", [&](auto out) { histogram(q, out, bytes); }, [&](auto out) { host_histogram(out, bytes); });
  right += compare<float>(q, "product", [&](auto out) { product(q, out, x, y); }, [&](auto out) { host_product(out, x, y); });
  return right != 4;
}
