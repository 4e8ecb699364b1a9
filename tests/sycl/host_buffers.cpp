// Buffers that wrap the program's own memory, which a driver may use in place.
#include "check.hpp"
#include <numeric>
#include <vector>
using namespace sycl;
constexpr size_t N = 5000;

std::vector<int> counting(size_t count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

void triple(queue &q, buffer<int> &values) {
  q.submit([&](handler &h) {
    accessor v(values, h, read_write);
    h.parallel_for(values.get_range(), [=](id<1> i) { v[i] *= 3; });
  });
}

void host_and_kernels_take_turns(queue &q) {
  auto values = counting(N);
  {
    buffer<int> wrapped(values.data(), N, property::buffer::use_host_ptr());
    triple(q, wrapped);
    for (int &value : host_accessor(wrapped)) ++value;
    triple(q, wrapped);
  }
  for (size_t i = 0; i < N; ++i) CHECK(values[i] == 9 * int(i) + 3);
}

// The two share a page, and the memory is wrapped again once they have gone.
void neighbours_and_successors(queue &q) {
  auto values = counting(2 * N);
  for (int iteration = 0; iteration < 2; ++iteration) {
    buffer<int> low(values.data(), N), high(values.data() + N, N - 1);
    triple(q, low), triple(q, high);
  }
  for (size_t i = 0; i < 2 * N; ++i) CHECK(values[i] == int(i) * (i + 1 < 2 * N ? 9 : 1));
}

void constant_memory_stays(queue &q) {
  const auto values = counting(N);
  buffer<int> copy(values.data(), N);
  triple(q, copy);
  host_accessor tripled(copy, read_only);
  for (size_t i = 0; i < N; ++i) CHECK(tripled[i] == 3 * int(i) && values[i] == int(i));
}

void part_of_a_buffer(queue &q) {
  auto values = counting(N);
  {
    buffer<int> whole(values.data(), N), part(whole, 1024, 1024);
    triple(q, part);
  }
  for (size_t i = 0; i < N; ++i) CHECK(values[i] == int(i) * (i / 1024 == 1 ? 3 : 1));
}

int main(int argc, char **argv) {
  return run_cases(argc, argv, {{"host_and_kernels_take_turns", host_and_kernels_take_turns},
                                {"neighbours_and_successors", neighbours_and_successors},
                                {"constant_memory_stays", constant_memory_stays},
                                {"part_of_a_buffer", part_of_a_buffer}});
}
