// Seven SYCL workloads. Each prints its name and its median time, and its values are checked on the host.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <sycl/sycl.hpp>
#include <vector>

static std::mt19937 dice{std::random_device{}()};

// Small whole numbers, so that every sum is exact in any order.
template <class T> static T *filled(sycl::queue &q, size_t count, unsigned below) {
  T *values = sycl::malloc_shared<T>(count, q);
  std::generate_n(values, count, [&] { return T(dice() % below); });
  return values;
}

template <class Work, class Check> static void measure(const char *name, sycl::queue &q, Work work, Check is_right) {
  std::vector<double> seconds;
  for (int iteration = 0; iteration < 8; ++iteration) {
    auto start = std::chrono::steady_clock::now();
    work();
    q.wait_and_throw();
    if (iteration > 0) seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  if (!is_right()) std::fprintf(stderr, "%s gave wrong values\n", name), std::exit(1);
  std::sort(seconds.begin(), seconds.end());
  std::printf("sycl_%s %g\n", name, seconds[seconds.size() / 2]);
}

template <class Test> static bool for_all(size_t count, Test test) {
  for (size_t i = 0; i < count; ++i)
    if (!test(i)) return false;
  return true;
}

static void stream(sycl::queue &q) {
  constexpr size_t n = 1 << 24;
  float *a = filled<float>(q, n, 1), *b = filled<float>(q, n, 1000), *c = filled<float>(q, n, 1000);
  measure(
      "stream", q, [&] { q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { a[i] = b[i] + 3 * c[i]; }); },
      [&] { return for_all(n, [&](size_t i) { return a[i] == b[i] + 3 * c[i]; }); });
}

static void reduction(sycl::queue &q) {
  constexpr size_t n = 1 << 23;
  double *x = filled<double>(q, n, 100), *y = filled<double>(q, n, 100), *dot = filled<double>(q, 1, 1);
  auto work = [&] {
    auto sum = sycl::reduction(dot, sycl::plus<>(), sycl::property::reduction::initialize_to_identity());
    q.parallel_for(sycl::range<1>(n), sum, [=](sycl::id<1> i, auto &total) { total += x[i] * y[i]; });
  };
  measure("reduction", q, work, [&] { return *dot == std::inner_product(x, x + n, y, 0.0); });
}

template <size_t n> static void stencil_on(const char *name, sycl::queue &q, float *in, float *out) {
  auto work = [&] {
    sycl::buffer<float, 2> from(in, {n, n}, sycl::property::buffer::use_host_ptr());
    sycl::buffer<float, 2> to(out, {n, n}, sycl::property::buffer::use_host_ptr());
    for (int sweep = 0; sweep < 4; ++sweep)
      q.submit([&](sycl::handler &h) {
        sycl::accessor a(from, h, sycl::read_only);
        sycl::accessor b(to, h, sycl::write_only);
        h.parallel_for(sycl::range<2>(n - 2, n - 2), [=](sycl::id<2> at) {
          size_t y = at[0] + 1, x = at[1] + 1;
          b[y][x] = 0.25f * (a[y - 1][x] + a[y + 1][x] + a[y][x - 1] + a[y][x + 1]) - a[y][x];
        });
      });
  };
  auto is_right = [&](size_t i) {
    bool is_edge = (i / n + 1) % n < 2 || (i + 1) % n < 2;
    return out[i] == (is_edge ? 0 : 0.25f * (in[i - n] + in[i + n] + in[i - 1] + in[i + 1]) - in[i]);
  };
  measure(name, q, work, [&] { return for_all(n * n, is_right); });
}

// The buffers wrap USM first, and then the program's own heap.
static void stencil(sycl::queue &q) {
  constexpr size_t n = 2048;
  float *in = filled<float>(q, n * n, 1000), *out = filled<float>(q, n * n, 1);
  stencil_on<n>("stencil", q, in, out);
  auto on_heap = [] { return static_cast<float *>(std::aligned_alloc(4096, n * n * sizeof(float))); };
  float *own_in = on_heap(), *own_out = on_heap();
  std::copy_n(in, n * n, own_in), std::fill_n(own_out, n * n, 0.0f);
  stencil_on<n>("heap_stencil", q, own_in, own_out);
}

static void product(sycl::queue &q) {
  constexpr size_t n = 512, tile = 16;
  float *a = filled<float>(q, n * n, 8), *b = filled<float>(q, n * n, 8), *c = filled<float>(q, n * n, 1);
  auto work = [&] {
    q.submit([&](sycl::handler &h) {
      sycl::local_accessor<float, 2> left({tile, tile}, h), right({tile, tile}, h);
      h.parallel_for(sycl::nd_range<2>({n, n}, {tile, tile}), [=](sycl::nd_item<2> it) {
        size_t row = it.get_global_id(0), column = it.get_global_id(1), y = it.get_local_id(0), x = it.get_local_id(1);
        float sum = 0;
        for (size_t start = 0; start < n; start += tile) {
          left[y][x] = a[row * n + start + x];
          right[y][x] = b[(start + y) * n + column];
          sycl::group_barrier(it.get_group());
          for (size_t k = 0; k < tile; ++k) sum += left[y][k] * right[k][x];
          sycl::group_barrier(it.get_group());
        }
        c[row * n + column] = sum;
      });
    });
  };
  auto is_right = [&](size_t i) {
    float sum = 0;
    for (size_t k = 0; k < n; ++k) sum += a[i / n * n + k] * b[k * n + i % n];
    return c[i] == sum;
  };
  measure("product", q, work, [&] { return for_all(n * n / 37, [&](size_t i) { return is_right(37 * i); }); });
}

// One sub-group makes the running sums of each row.
static void sub_group(sycl::queue &q) {
  constexpr size_t rows = 4096, length = 1024, lanes = 16;
  int *in = filled<int>(q, rows * length, 1000), *out = filled<int>(q, rows * length, 1);
  auto work = [&] {
    q.parallel_for(sycl::nd_range<1>(rows * lanes, 64), [=](sycl::nd_item<1> it) [[sycl::reqd_sub_group_size(lanes)]] {
      auto group = it.get_sub_group();
      size_t first = it.get_global_id(0) / lanes * length + group.get_local_linear_id();
      int carry = 0;
      for (size_t at = first; at < first + length; at += lanes) {
        int sum = carry + sycl::inclusive_scan_over_group(group, in[at], sycl::plus<>());
        out[at] = sum;
        carry = sycl::select_from_group(group, sum, lanes - 1);
      }
    });
  };
  auto is_right = [&](size_t i) { return out[i] == in[i] + (i % length ? out[i - 1] : 0); };
  measure("sub_group", q, work, [&] { return for_all(rows * length, is_right); });
}

// A bitonic network, with a launch for each of its steps.
static void sort(sycl::queue &q) {
  constexpr unsigned n = 1 << 18;
  unsigned *in = filled<unsigned>(q, n, 1u << 31), *keys = filled<unsigned>(q, n, 1);
  auto work = [&] {
    q.copy(in, keys, n);
    for (unsigned run = 2; run <= n; run *= 2)
      for (unsigned gap = run / 2; gap > 0; gap /= 2)
        q.parallel_for(sycl::range<1>(n / 2), [=](sycl::id<1> id) {
          unsigned pair = id, low = 2 * pair - (pair & (gap - 1)), x = keys[low], y = keys[low + gap];
          if ((x > y) == ((low & run) == 0)) keys[low] = y, keys[low + gap] = x;
        });
  };
  measure("sort", q, work, [&] { return std::sort(in, in + n), std::equal(in, in + n, keys); });
}

int main() {
  sycl::queue q{sycl::property::queue::in_order()};
  for (auto workload : {stream, reduction, stencil, product, sub_group, sort}) workload(q);
}
