/* Graphs */

/* A node is what a stream of its own captures. */
#define KEEL_CAPTURED(call, use)                                          \
    hipStream_t stream;                                                   \
    hipGraph_t captured;                                                  \
    KEEL_TRY(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));    \
    KEEL_TRY(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed)); \
    hipError_t error = call;                                              \
    KEEL_TRY(hipStreamEndCapture(stream, &captured));                     \
    if (error == hipSuccess) error = use;                                 \
    KEEL_TRY(hipGraphDestroy(captured));                                  \
    KEEL_TRY(hipStreamDestroy(stream));                                   \
    return error
#define KEEL_ADD_NODE(call) KEEL_CAPTURED(call, hipGraphAddChildGraphNode(node, graph, after, count, captured))
#define KEEL_PLACE hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count

KEEL_INLINE hipGraphAddEmptyNode(KEEL_PLACE) { KEEL_ADD_NODE(hipSuccess); }
KEEL_INLINE hipGraphAddHostNode(KEEL_PLACE, const hipHostNodeParams *host) {
    KEEL_ADD_NODE(hipLaunchHostFunc(stream, host->fn, host->userData));
}
KEEL_INLINE hipGraphAddMemcpyNode(KEEL_PLACE, const hipMemcpy3DParms *copy) {
    KEEL_ADD_NODE(hipMemcpy3DAsync(copy, stream));
}
KEEL_INLINE hipGraphAddMemcpyNode1D(KEEL_PLACE, void *to, const void *from, size_t size, hipMemcpyKind kind) {
    KEEL_ADD_NODE(hipMemcpyAsync(to, from, size, kind, stream));
}

KEEL_INLINE hipGraphAddKernelNode(KEEL_PLACE, const hipKernelNodeParams *k) {
    KEEL_ADD_NODE(hipLaunchKernel(k->func, k->gridDim, k->blockDim, k->kernelParams, k->sharedMemBytes, stream));
}

KEEL_INLINE hipGraphAddMemsetNode(KEEL_PLACE, const hipMemsetParams *fill) {
    size_t width = fill->width * fill->elementSize;
    hipPitchedPtr to = make_hipPitchedPtr(fill->dst, fill->height > 1 ? fill->pitch : width, width, fill->height);
    KEEL_ADD_NODE(__keelFill(to, make_hipExtent(width, fill->height, 1), fill->value, fill->elementSize, stream));
}

KEEL_INLINE hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                            const hipKernelNodeParams *k) {
    KEEL_CAPTURED(hipLaunchKernel(k->func, k->gridDim, k->blockDim, k->kernelParams, k->sharedMemBytes, stream),
                  __keelGraphExecSetNode(executable, node, captured));
}

KEEL_INLINE hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *culprit,
                               hipGraphExecUpdateResult *result) {
    hipError_t error = __keelGraphExecUpdate(executable, graph);
    if (culprit) *culprit = 0;
    if (result) *result = error == hipSuccess ? hipGraphExecUpdateSuccess : hipGraphExecUpdateError;
    return error;
}

KEEL_INLINE hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *culprit KEEL_DEFAULT(0),
                                char *log KEEL_DEFAULT(0), size_t log_bytes KEEL_DEFAULT(0)) {
    if (culprit) *culprit = 0;
    if (log && log_bytes) *log = 0;
    return hipGraphInstantiateWithFlags(executable, graph, 0);
}
