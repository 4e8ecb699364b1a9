// Conditional nodes, the calls that take any node's parameters, and captures into a given graph.
#include <vector>

#include "runtime.h"

__global__ void add(int *cell, int term) { *cell += term; }
__global__ void decide(cudaGraphConditionalHandle handle, const int *value) { cudaGraphSetConditional(handle, *value); }
__global__ void count_down(cudaGraphConditionalHandle handle, int *left) { cudaGraphSetConditional(handle, --*left); }
__global__ void restart(cudaGraphConditionalHandle handle, int *left, int count) {
    cudaGraphSetConditional(handle, *left = count);
}

cudaStream_t stream;

cudaGraph_t new_graph() {
    cudaGraph_t graph;
    OK(cudaGraphCreate(&graph, 0));
    return graph;
}

cudaGraphConditionalHandle new_handle(cudaGraph_t graph, unsigned value = 0, unsigned flags = 0) {
    cudaGraphConditionalHandle handle;
    OK(cudaGraphConditionalHandleCreate(&handle, graph, value, flags));
    return handle;
}

// Returns the last node that `work` has added after `after`.
template <class Work> cudaGraphNode_t append(cudaGraph_t graph, cudaGraphNode_t after, Work work) {
    OK(cudaStreamBeginCaptureToGraph(stream, graph, &after, nullptr, after != nullptr, cudaStreamCaptureModeGlobal));
    work();
    cudaStreamCaptureStatus status;
    const cudaGraphNode_t *last;
    size_t count;
    OK(cudaStreamGetCaptureInfo(stream, &status, nullptr, nullptr, &last, nullptr, &count));
    cudaGraphNode_t node = last[0];
    cudaGraph_t captured;
    OK(cudaStreamEndCapture(stream, &captured));
    EXPECT(captured == graph && count == 1);
    return node;
}

struct Conditional {
    cudaGraphNode_t node;
    cudaGraph_t *bodies;

    Conditional(cudaGraph_t graph, cudaGraphNode_t after, cudaGraphConditionalHandle handle,
                cudaGraphConditionalNodeType type, unsigned size) {
        cudaGraphNodeParams given = {cudaGraphNodeTypeConditional};
        given.conditional.handle = handle, given.conditional.type = type, given.conditional.size = size;
        OK(cudaGraphAddNode(&node, graph, &after, nullptr, after != nullptr, &given));
        bodies = given.conditional.phGraph_out;
    }
};

void launch_and_wait(cudaGraphExec_t executable) {
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaStreamSynchronize(stream));
}

// Body n adds 10 to the power of n + 1, and a last node adds 1.
void branches(cudaGraphConditionalNodeType type, unsigned size, std::vector<int> sums) {
    int *cells = new_cells(2);
    cudaGraph_t graph = new_graph(), clone;
    auto handle = new_handle(graph);
    auto first = append(graph, nullptr, [&] { decide<<<1, 1, 0, stream>>>(handle, cells); });
    Conditional branch(graph, first, handle, type, size);
    for (int n = 0, term = 10; n < int(size); n++, term *= 10)
        append(branch.bodies[n], nullptr, [&] { add<<<1, 1, 0, stream>>>(cells + 1, term); });
    append(graph, branch.node, [&] { add<<<1, 1, 0, stream>>>(cells + 1, 1); });
    FAILS(cudaGraphClone(&clone, graph), cudaErrorNotSupported);
    cudaGraphExec_t executable = instantiate(graph);
    OK(cudaGraphDestroy(graph));
    for (size_t value = 0; value < sums.size(); value++) {
        cells[0] = value, cells[1] = 0;
        launch_and_wait(executable);
        EQUAL(cells[1], sums[value]);
    }
    OK(cudaGraphExecDestroy(executable));
}

// The outer loop starts by its default, in every launch.
void nested_loops() {
    int *cells = new_cells(3), *outer_left = cells, *inner_left = cells + 1, *sum = cells + 2;
    cudaGraph_t graph = new_graph();
    auto outer_handle = new_handle(graph, 1, cudaGraphCondAssignDefault);
    cudaGraph_t body = Conditional(graph, nullptr, outer_handle, cudaGraphCondTypeWhile, 1).bodies[0];
    auto inner_handle = new_handle(body);
    auto first = append(body, nullptr, [&] { restart<<<1, 1, 0, stream>>>(inner_handle, inner_left, 7); });
    Conditional inner(body, first, inner_handle, cudaGraphCondTypeWhile, 1);
    append(inner.bodies[0], nullptr, [&] {
        add<<<1, 1, 0, stream>>>(sum, 1);
        count_down<<<1, 1, 0, stream>>>(inner_handle, inner_left);
    });
    append(body, inner.node, [&] { count_down<<<1, 1, 0, stream>>>(outer_handle, outer_left); });
    cudaGraphExec_t executable = instantiate(graph);
    for (int count : {5, 1, 40}) {
        *outer_left = count, *sum = 0;
        launch_and_wait(executable);
        EQUAL(*sum, 7 * count);
    }
}

void any_parameters() {
    int *cell = new_cells(), term = 3;
    void *arguments[] = {&cell, &term};
    cudaGraphNodeParams given = {cudaGraphNodeTypeKernel};
    given.kernel.func = (void *)add, given.kernel.kernelParams = arguments;
    given.kernel.gridDim = given.kernel.blockDim = dim3(1);
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t node;
    OK(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &given));
    cudaKernelNodeAttrValue value = {};
    value.cooperative = 1;
    OK(cudaGraphKernelNodeSetAttribute(node, cudaKernelNodeAttributeCooperative, &value));
    term = 20;
    OK(cudaGraphNodeSetParams(node, &given));
    value.cooperative = 0;
    OK(cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributeCooperative, &value));
    EQUAL(value.cooperative, 1);

    cudaGraphExec_t executable;
    cudaGraphInstantiateParams how = {};
    OK(cudaGraphInstantiateWithParams(&executable, graph, &how));
    EQUAL(how.result_out, cudaGraphInstantiateSuccess);
    launch_and_wait(executable);
    term = 100;
    OK(cudaGraphExecNodeSetParams(executable, node, &given));
    launch_and_wait(executable);
    EQUAL(*cell, 120);

    new_handle(graph = new_graph());
    FAILS(cudaGraphInstantiateWithFlags(&executable, graph, 0), cudaErrorInvalidValue);
}

// It lasts while the application, a graph, an executable graph or a launch in flight refers to it.
void user_object() {
    static std::atomic<int> destroyed;
    cudaUserObject_t object;
    OK(cudaUserObjectCreate(&object, nullptr, [](void *) { destroyed++; }, 2, cudaUserObjectNoDestructorSync));
    Gate gate;
    cudaGraph_t graph = capture(stream, [&] { gate.hold(stream); });
    OK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    OK(cudaUserObjectRelease(object));
    cudaGraphExec_t executable = instantiate(graph);
    OK(cudaGraphDestroy(graph));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphExecDestroy(executable));
    pause_ms(50);
    EQUAL(destroyed, 0);
    gate.is_open = true;
    OK(cudaStreamSynchronize(stream));
    for (int n = 0; n < 20000 && !destroyed; n++) pause_ms(1);
    EQUAL(destroyed, 1);
}

int main() {
    stream = new_stream();
    branches(cudaGraphCondTypeIf, 1, {1, 11, 11});
    branches(cudaGraphCondTypeIf, 2, {101, 11, 11});
    branches(cudaGraphCondTypeSwitch, 3, {11, 101, 1001, 1});
    nested_loops();
    any_parameters();
    user_object();
    return failures != 0;
}
