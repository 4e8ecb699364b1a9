// Barriers over all work-groups, in a launch with as many groups as the query allows.
#include "check.hpp"
#include <sycl/ext/oneapi/experimental/root_group.hpp>
using namespace sycl;
namespace ex = ext::oneapi::experimental;
constexpr int SIZE = 32, ROUNDS = 5;

// Each round moves every value to the next work-group.
struct Rotate {
  int *values;
  void operator()(nd_item<1> it) const {
    size_t i = it.get_global_id(0), count = it.get_global_range(0);
    for (int round = 0; round < ROUNDS; ++round) {
      int mine = values[i];
      group_barrier(it.ext_oneapi_get_root_group());
      values[(i + SIZE) % count] = mine + 1;
      group_barrier(it.ext_oneapi_get_root_group());
    }
  }
  auto get(ex::properties_tag) const { return ex::properties{ex::use_root_sync}; }
};

void rotate(queue &q, size_t groups) {
  size_t count = groups * SIZE;
  Shared<int> values(q, count);
  for (size_t i = 0; i < count; ++i) values[i] = 10 * i;
  q.parallel_for(nd_range<1>(count, SIZE), Rotate{values.p}).wait_and_throw();
  for (size_t i = 0; i < count; ++i) CHECK(values[(i + ROUNDS * SIZE) % count] == int(10 * i + ROUNDS));
}

void as_many_as_the_query_gives(queue &q) {
  auto bundle = get_kernel_bundle<bundle_state::executable>(q.get_context());
  using Query = ex::info::kernel_queue_specific::max_num_work_groups;
  size_t groups = bundle.get_kernel<Rotate>().ext_oneapi_get_info<Query>(q, range<1>(SIZE), 0);
  // Through OpenCL, DPC++ answers 1 without asking the driver.
  CHECK(groups > 1 || q.get_backend() == backend::opencl);
  rotate(q, groups);
}

int main(int argc, char **argv) {
  return run_cases(argc, argv, {{"query", as_many_as_the_query_gives}, {"limit", [](queue &q) { rotate(q, 1024); }}});
}
