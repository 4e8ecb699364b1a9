// What the aspects that no other program here uses promise. Most exist only through Level Zero.
#include "check.hpp"
#include <sycl/ext/oneapi/experimental/alloca.hpp>
#include <sycl/ext/oneapi/experimental/async_alloc/async_alloc.hpp>
#include <sycl/ext/oneapi/memory_export.hpp>
#include <sycl/ext/oneapi/virtual_mem/physical_mem.hpp>
#include <sycl/ext/oneapi/virtual_mem/virtual_mem.hpp>
using namespace sycl;
namespace ex = ext::oneapi::experimental;
namespace intel = ext::intel::info::device;

// Level Zero must have the aspect. OpenCL has no call for it.
bool has(queue &q, aspect wanted) {
  bool found = q.get_device().has(wanted);
  CHECK(found == (q.get_backend() != backend::opencl));
  return found;
}

void virtual_memory(queue &q) {
  if (!has(q, aspect::ext_oneapi_virtual_mem)) return;
  context c = q.get_context();
  size_t page = ex::get_mem_granularity(q.get_device(), c), count = 2 * page / sizeof(int);
  uintptr_t start = ex::reserve_virtual_mem(16 * page, c);
  ex::physical_mem first(q, page), second(q, page);
  int *data = static_cast<int *>(first.map(start, page, ex::address_access_mode::read_write));
  second.map(start + page, page, ex::address_access_mode::read_write);
  q.parallel_for(count, [=](id<1> i) { data[i] = 3 * i; }).wait();
  ex::set_access_mode(data, 2 * page, ex::address_access_mode::read, c);
  CHECK(ex::get_access_mode(data, 2 * page, c) == ex::address_access_mode::read);
  std::vector<int> back(count);
  q.copy(data, back.data(), count).wait();
  for (size_t i = 0; i < count; ++i) CHECK(back[i] == int(3 * i));
  ex::unmap(data, 2 * page, c);
  ex::free_virtual_mem(start, 16 * page, c);
}

void free_memory(queue &q) {
  if (!has(q, aspect::ext_intel_free_memory)) return;
  constexpr size_t BYTES = 64 << 20;
  size_t before = q.get_device().get_info<intel::free_memory>();
  void *block = malloc_device(BYTES, q);
  size_t after = q.get_device().get_info<intel::free_memory>();
  CHECK(before <= q.get_device().get_info<info::device::global_mem_size>());
  CHECK(before - after >= BYTES && before - after < 2 * BYTES);
  free(block, q);
  CHECK(q.get_device().get_info<intel::current_clock_throttle_reasons>().empty());
}

void profiling_tags(queue &base) {
  if (!has(base, aspect::ext_oneapi_queue_profiling_tag)) return;
  queue q(base.get_device(), property::queue::in_order());
  event first = ex::submit_profiling_tag(q);
  q.single_task([] {});
  event second = ex::submit_profiling_tag(q);
  q.wait();
  using End = info::event_profiling::command_end;
  CHECK(0 < first.get_profiling_info<End>() && first.get_profiling_info<End>() < second.get_profiling_info<End>());
}

void asynchronous_allocation(queue &base) {
  if (!has(base, aspect::ext_oneapi_async_memory_alloc)) return;
  queue q(base.get_device(), property::queue::in_order());
  int *data = static_cast<int *>(ex::async_malloc(q, usm::alloc::device, 100 * sizeof(int))), back[100];
  q.parallel_for(100, [=](id<1> i) { data[i] = 7 * i; });
  q.copy(data, back, 100);
  ex::async_free(q, data);
  q.wait();
  for (int i = 0; i < 100; ++i) CHECK(back[i] == 7 * i);
}

void partial_sub_groups(queue &q) {
  constexpr int N = 16;
  Shared<int4> out(q, N);
  q.parallel_for(nd_range<1>(N, N), [p = out.p](nd_item<1> it) [[sycl::reqd_sub_group_size(16)]] {
     int i = it.get_global_id(0);
     sub_group all = it.get_sub_group();
     p[i][0] = reduce_over_group(ex::get_ballot_group(all, i % 2), i, plus<>());
     p[i][1] = reduce_over_group(ex::get_fixed_size_group<4>(all), i, plus<>());
     if (i < 5) {
       p[i][2] = reduce_over_group(ex::get_tangle_group(all), i, plus<>());
       auto present = ex::this_kernel::get_opportunistic_group();
       p[i][3] = reduce_over_group(present, 1, plus<>()) == int(present.get_local_linear_range());
     }
   }).wait();
  for (int i = 0; i < N; ++i) {
    CHECK(out[i][0] == (i % 2 ? 64 : 56) && out[i][1] == i / 4 * 16 + 6);
    CHECK(out[i][2] == (i < 5 ? 10 : 0) && out[i][3] == (i < 5));
  }
}

constexpr specialization_id<int> LENGTH(1);

void private_arrays(queue &q) {
  Shared<int> out(q, 4);
  q.submit([&](handler &h) {
     h.set_specialization_constant<LENGTH>(10);
     h.parallel_for(4, [p = out.p](id<1> i, kernel_handler k) {
       auto squares = ex::private_alloca<int, LENGTH, access::decorated::no>(k);
       for (int n = 0; n < k.get_specialization_constant<LENGTH>(); ++n) squares[n] = n * n;
       p[i] = squares[9 - i];
     });
   }).wait();
  for (int i = 0; i < 4; ++i) CHECK(out[i] == (9 - i) * (9 - i));
}

struct Step {
  SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(ex::indirectly_callable) virtual int apply(int x) { return x + 1; }
};
struct Doubling : Step {
  SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(ex::indirectly_callable) int apply(int x) override { return 2 * x; }
};
struct Apply {
  Step *steps;
  int *out;
  void operator()(id<1> i) const { out[i] = steps[i % 2].apply(i); }
  auto get(ex::properties_tag) const { return ex::properties{ex::assume_indirect_calls}; }
};

void virtual_functions(queue &q) {
  Shared<Step> steps(q, 2);
  Shared<int> out(q, 20);
  q.single_task([p = steps.p] { new (p) Step, new (p + 1) Doubling; }).wait();
  q.parallel_for(20, Apply{steps.p, out.p}).wait();
  for (int i = 0; i < 20; ++i) CHECK(out[i] == (i % 2 ? 2 * i : i + 1));
}

void images(queue &q) {
  float4 pixels[] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
  Shared<float> out(q, 2);
  image<1> row(pixels, image_channel_order::rgba, image_channel_type::fp32, range<1>(2));
  q.submit([&](handler &h) {
     auto in = row.get_access<float4, access::mode::read>(h);
     h.parallel_for(2, [in, p = out.p](id<1> i) { p[i] = in.read(int(i)).z(); });
   }).wait();
  CHECK(out[0] == 3 && out[1] == 7);
}

// DPC++ reports this aspect for every Level Zero driver.
void exported_memory_is_refused(queue &q) {
  if (!has(q, aspect::ext_oneapi_exportable_device_mem)) return;
  try {
    ex::alloc_exportable_device_mem(0, 4096, ex::external_mem_handle_type::opaque_fd, q);
    CHECK(!"it is refused");
  } catch (const exception &e) {
    CHECK(std::strstr(e.what(), "UNSUPPORTED_FEATURE"));
  }
}

int main(int argc, char **argv) {
  return run_cases(argc, argv,
                   {{"virtual_memory", virtual_memory},
                    {"free_memory", free_memory},
                    {"profiling_tags", profiling_tags},
                    {"asynchronous_allocation", asynchronous_allocation},
                    {"partial_sub_groups", partial_sub_groups},
                    {"private_arrays", private_arrays},
                    {"virtual_functions", virtual_functions},
                    {"images", images},
                    {"exported_memory", exported_memory_is_refused}});
}
