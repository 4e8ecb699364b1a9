// DPC++'s extensions for a barrier over all groups, static local memory and the size of the register file.
#include "check.hpp"
#include <sycl/ext/intel/experimental/grf_size_properties.hpp>
#include <sycl/ext/oneapi/experimental/root_group.hpp>
#include <sycl/ext/oneapi/work_group_static.hpp>
using namespace sycl;
namespace ex = ext::oneapi::experimental;

constexpr int size = 64, count = 40 * size;

struct Reverse {
  int *values;
  void operator()(nd_item<1> it) const {
    int i = it.get_global_id(0);
    values[i] = i;
    for (int turn = 0; turn < 3; turn++) {
      group_barrier(it.ext_oneapi_get_root_group());
      int opposite = values[count - 1 - i];
      group_barrier(it.ext_oneapi_get_root_group());
      values[i] = opposite + 1;
    }
  }
  auto get(ex::properties_tag) const { return ex::properties{ex::use_root_sync}; }
};

// Only the CPU has such a barrier. Elsewhere the launch is refused.
void root_barrier(queue &q) {
  Shared<int> values(q, count);
  try {
    q.parallel_for(nd_range<1>(count, size), Reverse{values.p}).wait_and_throw();
  } catch (const exception &) {
    CHECK(q.get_device().get_info<info::device::name>().find("NVIDIA") != std::string::npos);
    return;
  }
  for (int i = 0; i < count; i++) CHECK(values[i] == count + 2 - i);
}

ex::work_group_static<int[size]> outer;

void static_local_memory(queue &q) {
  Shared<int> out(q, count);
  q.parallel_for(nd_range<1>(count, size), [p = out.p](nd_item<1> it) {
     ex::work_group_static<int[size]> inner;
     int local = it.get_local_id(0), global = it.get_global_id(0);
     outer[local] = global;
     inner[local] = 10000 * global;
     group_barrier(it.get_group());
     p[global] = outer[local ^ 1] + inner[local ^ 32];
   }).wait_and_throw();
  for (int i = 0; i < count; i++) CHECK(out[i] == (i ^ 1) + 10000 * (i ^ 32));
}

struct Count {
  int *out;
  void operator()(id<1> i) const { out[i] = i; }
  auto get(ex::properties_tag) const { return ex::properties{ext::intel::experimental::grf_size<256>}; }
};

void register_file_hint(queue &q) {
  Shared<int> out(q, size);
  q.parallel_for(range<1>(size), Count{out.p}).wait_and_throw();
  for (int i = 0; i < size; i++) CHECK(out[i] == i);
}

int main(int argc, char **argv) {
  return run_cases(argc, argv,
                   {{"root_barrier", root_barrier},
                    {"static_local_memory", static_local_memory},
                    {"register_file_hint", register_file_hint}});
}
