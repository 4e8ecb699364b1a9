// Nodes can be read and edited, launches of one executable graph never overlap, and its branches may.
#include <vector>

#include "runtime.h"

__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }
__global__ void take(const int *count, int *copy) { *copy = *count; }
__global__ void give(int *count, const int *copy) { *count = *copy + 1; }
__global__ void dawdle(volatile int *scratch) {
    for (int n = 0; n < 20000; n++) *scratch = n;
}

static cudaStream_t stream, other;

std::vector<cudaGraphNode_t> nodes_of(cudaGraph_t graph) {
    size_t count;
    OK(cudaGraphGetNodes(graph, nullptr, &count));
    std::vector<cudaGraphNode_t> nodes(count);
    OK(cudaGraphGetNodes(graph, nodes.data(), &count));
    return nodes;
}

int type_of(cudaGraphNode_t node) {
    cudaGraphNodeType type;
    OK(cudaGraphNodeGetType(node, &type));
    return type;
}

// Launches the graph on a cell that starts as zero.
int result_of(cudaGraphExec_t executable, int *cell) {
    *cell = 0;
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaStreamSynchronize(stream));
    return *cell;
}

void launches_in_two_streams() {
    int *cells = new_cells(3);
    cudaGraphExec_t executable = instantiate(capture(stream, [&] {
        take<<<1, 1, 0, stream>>>(cells, cells + 1);
        dawdle<<<1, 1, 0, stream>>>(cells + 2);
        give<<<1, 1, 0, stream>>>(cells, cells + 1);
    }));
    for (int n = 0; n < 100; n++) OK(cudaGraphLaunch(executable, n % 2 ? stream : other));
    OK(cudaDeviceSynchronize());
    EQUAL(cells[0], 100);
}

void reading_a_capture() {
    int *cells = new_cells(8);
    cudaEvent_t event = new_event();
    cudaGraph_t graph = capture(stream, [&] {
        OK(cudaMemsetAsync(cells, 0, 8, stream));
        OK(cudaEventRecord(event, stream));
        OK(cudaStreamWaitEvent(other, event));
        append<<<1, 1, 16, stream>>>(cells, 7);
        OK(cudaMemcpyAsync(cells + 4, cells + 1, 4, cudaMemcpyDefault, other));
        OK(cudaEventRecord(event, other));
        OK(cudaStreamWaitEvent(stream, event));
        OK(cudaLaunchHostFunc(stream, [](void *cell) { ++*(int *)cell; }, cells));
    });
    auto nodes = nodes_of(graph);
    EQUAL(nodes.size(), 4);
    int types[] = {cudaGraphNodeTypeMemset, cudaGraphNodeTypeKernel, cudaGraphNodeTypeMemcpy, cudaGraphNodeTypeHost};
    for (int n = 0; n < 4; n++) EQUAL(type_of(nodes[n]), types[n]);

    cudaGraphNode_t found[3];
    size_t count = 3;
    OK(cudaGraphGetRootNodes(graph, found, &count));
    EXPECT(count == 1 && found[0] == nodes[0] && !found[1] && !found[2]);
    OK(cudaGraphGetEdges(graph, nullptr, nullptr AND_NO_EDGE_DATA, &count));
    EQUAL(count, 4);
    OK(cudaGraphNodeGetDependencies(nodes[3], nullptr AND_NO_EDGE_DATA, &count));
    EQUAL(count, 2);

    cudaMemsetParams fill;
    cudaKernelNodeParams kernel;
    cudaMemcpy3DParms copy;
    cudaHostNodeParams host;
    OK(cudaGraphMemsetNodeGetParams(nodes[0], &fill));
    EXPECT(fill.dst == cells && fill.elementSize == 1 && fill.width == 8 && fill.height == 1 && fill.value == 0);
    OK(cudaGraphKernelNodeGetParams(nodes[1], &kernel));
    EXPECT(kernel.func == (void *)append && kernel.gridDim.x == 1 && kernel.sharedMemBytes == 16);
    EXPECT(*(int **)kernel.kernelParams[0] == cells && *(int *)kernel.kernelParams[1] == 7);
    OK(cudaGraphMemcpyNodeGetParams(nodes[2], &copy));
    EXPECT(copy.dstPtr.ptr == cells + 4 && copy.srcPtr.ptr == cells + 1 && copy.extent.width == 4);
    OK(cudaGraphHostNodeGetParams(nodes[3], &host));
    EXPECT(host.userData == cells);
    FAILS(cudaGraphKernelNodeGetParams(nodes[0], &kernel), cudaErrorInvalidValue);
    EQUAL(result_of(instantiate(graph), cells), 8);
}

void editing() {
    int *cell = new_cells(), digit;
    void *arguments[] = {&cell, &digit};
    cudaKernelNodeParams kernel = {(void *)append, 1, 1, 0, arguments, nullptr};
    cudaGraph_t graph, clone, outer, inner;
    cudaGraphNode_t nodes[3], twin, child, last;
    OK(cudaGraphCreate(&graph, 0));
    for (int n = 0; n < 3; n++)
        digit = n + 1, OK(cudaGraphAddKernelNode(nodes + n, graph, nodes + n - !!n, !!n, &kernel));
    cudaGraphExec_t executable = instantiate(graph);
    EQUAL(result_of(executable, cell), 123);

    digit = 9;
    OK(cudaGraphKernelNodeSetParams(nodes[1], &kernel));
    EQUAL(result_of(executable, cell), 123);
    cudaGraphExecUpdateResultInfo info;
    OK(cudaGraphExecUpdate(executable, graph, &info));
    EQUAL(result_of(executable, cell), 193);
    digit = 5;
    OK(cudaGraphExecKernelNodeSetParams(executable, nodes[0], &kernel));
    OK(cudaGraphNodeSetEnabled(executable, nodes[1], 0));
    EQUAL(result_of(executable, cell), 53);

    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphNodeFindInClone(&twin, nodes[2], clone));
    OK(cudaGraphDestroyNode(twin));
    EQUAL(result_of(instantiate(clone), cell), 19);
    FAILS(cudaGraphExecUpdate(executable, clone, &info), cudaErrorGraphExecUpdateFailure);
    EQUAL(info.result, cudaGraphExecUpdateErrorTopologyChanged);
    EQUAL(result_of(executable, cell), 53);

    FAILS(cudaGraphAddDependencies(graph, nodes, nodes + 1 AND_NO_EDGE_DATA, 1), cudaErrorInvalidValue);
    OK(cudaGraphRemoveDependencies(graph, nodes + 1, nodes + 2 AND_NO_EDGE_DATA, 1));
    OK(cudaGraphAddDependencies(graph, nodes + 2, nodes AND_NO_EDGE_DATA, 1));
    EQUAL(result_of(instantiate(graph), cell), 319);

    OK(cudaGraphCreate(&outer, 0));
    OK(cudaGraphAddChildGraphNode(&child, outer, nullptr, 0, graph));
    OK(cudaGraphAddKernelNode(&last, outer, &child, 1, &kernel));
    OK(cudaGraphDestroy(graph));
    OK(cudaGraphChildGraphNodeGetGraph(child, &inner));
    EQUAL(nodes_of(inner).size(), 3);
    EQUAL(result_of(instantiate(outer), cell), 3195);
}

// One branch waits for an event that comes only after the other branch has run.
void branches() {
    int *cells = new_cells(2);
    Gate gate;
    cudaEvent_t opened = new_event(), reached = new_event();
    cudaGraph_t graph;
    cudaGraphNode_t wait, record, held, free;
    int digit = 4, *cell = cells;
    void *arguments[] = {&cell, &digit};
    cudaKernelNodeParams kernel = {(void *)append, 1, 1, 0, arguments, nullptr};
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddEventWaitNode(&wait, graph, nullptr, 0, opened));
    OK(cudaGraphAddKernelNode(&held, graph, &wait, 1, &kernel));
    cell++;
    OK(cudaGraphAddKernelNode(&free, graph, nullptr, 0, &kernel));
    OK(cudaGraphAddEventRecordNode(&record, graph, &free, 1, reached));
    cudaGraphExec_t executable = instantiate(graph);
    gate.hold(other);
    OK(cudaEventRecord(opened, other));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaEventSynchronize(reached));
    EQUAL(cudaStreamQuery(stream), cudaErrorNotReady);
    gate.is_open = true;
    OK(cudaStreamSynchronize(stream));
    EXPECT(cells[0] == 4 && cells[1] == 4);
}

void memory_nodes() {
    int *cell = new_cells(), *first, *second, *kept;
    cudaGraph_t graph = capture(stream, [&] {
        OK(cudaMallocAsync(&first, 1 << 20, stream));
        give<<<1, 1, 0, stream>>>(first, cell);
        give<<<1, 1, 0, stream>>>(cell, first);
        OK(cudaFreeAsync(first, stream));
        OK(cudaMallocAsync(&second, 1 << 20, stream));
        OK(cudaFreeAsync(second, stream));
    });
    EXPECT(first == second);
    EQUAL(type_of(nodes_of(graph)[0]), cudaGraphNodeTypeMemAlloc);
    cudaGraphExec_t executable = instantiate(graph);
    for (int n = 0; n < 2; n++) EQUAL(result_of(executable, cell), 2);

    graph = capture(stream, [&] {
        OK(cudaMallocAsync(&kept, 4, stream));
        give<<<1, 1, 0, stream>>>(kept, cell);
    });
    executable = instantiate(graph);
    OK(cudaGraphLaunch(executable, stream));
    FAILS(cudaGraphLaunch(executable, stream), cudaErrorInvalidValue);
    OK(cudaFreeAsync(kept, stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
    int value = 0;
    OK(cudaMemcpy(&value, kept, 4, cudaMemcpyDeviceToHost));
    EQUAL(value, 3);
    OK(cudaFree(kept));
}

void restrictions_of_memory_nodes() {
    void *block;
    cudaGraph_t graph = capture(stream, [&] {
        OK(cudaMallocAsync(&block, 256, stream));
        OK(cudaFreeAsync(block, stream));
    });
    cudaGraph_t clone, parent;
    cudaGraphNode_t node;
    cudaGraphExec_t first = instantiate(graph), second;
    FAILS(cudaGraphInstantiateWithFlags(&second, graph, 0), cudaErrorNotSupported);
    OK(cudaGraphExecDestroy(first));
    OK(cudaGraphExecDestroy(instantiate(graph)));
    FAILS(cudaGraphClone(&clone, graph), cudaErrorNotSupported);
    OK(cudaGraphCreate(&parent, 0));
    FAILS(cudaGraphAddChildGraphNode(&node, parent, nullptr, 0, graph), cudaErrorNotSupported);
}

cudaGraph_t with_child_of(int node_count) {
    cudaGraph_t parent, child;
    cudaGraphNode_t node;
    OK(cudaGraphCreate(&parent, 0));
    OK(cudaGraphCreate(&child, 0));
    for (int n = 0; n < node_count; n++) OK(cudaGraphAddEmptyNode(&node, child, nullptr, 0));
    OK(cudaGraphAddChildGraphNode(&node, parent, nullptr, 0, child));
    return parent;
}

void updating_a_child() {
    cudaGraphExecUpdateResultInfo info;
    cudaGraphExec_t executable = instantiate(with_child_of(1));
    OK(cudaGraphExecUpdate(executable, with_child_of(1), &info));
    FAILS(cudaGraphExecUpdate(executable, with_child_of(2), &info), cudaErrorGraphExecUpdateFailure);
}

int main() {
    stream = new_stream(), other = new_stream();
    launches_in_two_streams();
    reading_a_capture();
    editing();
    branches();
    memory_nodes();
    restrictions_of_memory_nodes();
    updating_a_child();
    return failures != 0;
}
