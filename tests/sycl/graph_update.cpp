// Changes the arguments, the range and the kernel of an executable graph's nodes.
#include "check.hpp"
#include <sycl/ext/oneapi/experimental/graph.hpp>
using namespace sycl;
namespace ex = ext::oneapi::experimental;
constexpr int N = 128;

auto recorded(queue &q, int *in, int *out, int factor) {
  ex::command_graph graph(q);
  auto first = graph.add([&](handler &h) { h.parallel_for(range<1>(N), [=](id<1> i) { out[i] = in[i] * factor; }); });
  graph.add([&](handler &h) { h.parallel_for(range<1>(N), [=](id<1> i) { out[i] += factor; }); },
            {ex::property::node::depends_on(first)});
  return graph;
}

void whole_graph(queue &q) {
  Shared<int> in(q, N), first(q, N), second(q, N);
  for (int i = 0; i < N; ++i) in[i] = i;
  auto executable = recorded(q, in.p, first.p, 2).finalize(ex::property::graph::updatable{});
  for (int run = 0; run < 3; ++run) q.ext_oneapi_graph(executable).wait();
  executable.update(recorded(q, in.p, second.p, 5));
  for (int run = 0; run < 3; ++run) q.ext_oneapi_graph(executable).wait();
  for (int i = 0; i < N; ++i) CHECK(first[i] == 2 * i + 2 && second[i] == 5 * i + 5);
}

void nd_range_of_a_node(queue &q) {
  Shared<int> out(q, N);
  ex::command_graph graph(q);
  auto node = graph.add([&](handler &h) {
    h.parallel_for(nd_range<1>(N, 16), [p = out.p](nd_item<1> it) { p[it.get_global_id(0)] += it.get_local_range(0); });
  });
  auto executable = graph.finalize(ex::property::graph::updatable{});
  q.ext_oneapi_graph(executable).wait();
  node.update_nd_range(nd_range<1>(N / 2, 8));
  executable.update(node);
  q.ext_oneapi_graph(executable).wait();
  for (int i = 0; i < N; ++i) CHECK(out[i] == (i < N / 2 ? 24 : 16));
}

void kernel_of_a_node(queue &q) {
  Shared<int> out(q, N);
  ex::command_graph graph(q);
  auto count = [&](handler &h) { h.parallel_for(range<1>(N), [p = out.p](id<1> i) { p[i] = i; }); };
  auto scale = [&](handler &h) { h.parallel_for(range<1>(N / 2), [f = out[3], p = out.p](id<1> i) { p[i] *= f; }); };
  out[3] = 7;
  ex::dynamic_command_group choices(graph, {count, scale});
  auto node = graph.add(choices);
  auto executable = graph.finalize(ex::property::graph::updatable{});
  q.ext_oneapi_graph(executable).wait();
  choices.set_active_index(1);
  executable.update(node);
  q.ext_oneapi_graph(executable).wait();
  for (int i = 0; i < N; ++i) CHECK(out[i] == (i < N / 2 ? 7 * i : i));
}

int main(int argc, char **argv) {
  return run_cases(argc, argv, {{"whole", whole_graph}, {"range", nd_range_of_a_node}, {"kernel", kernel_of_a_node}},
                   {aspect::ext_oneapi_graph});
}
