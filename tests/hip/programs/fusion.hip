// A captured chain whose arrays are wrapped in structs. One of them lives only inside the graph.
#include "check.h"

struct View {
    int count;
    float *values;
    __device__ float &operator[](int i) const { return values[i]; }
};
struct Pair {
    View from, to;
};

#define FOR_OWN(i, count) if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count)

extern "C" __global__ void spread(Pair p) { FOR_OWN(i, p.to.count) p.to[i] = p.from[i] + 1; }
extern "C" __global__ void scale(Pair p, float by) { FOR_OWN(i, p.to.count) p.to[i] = p.from[i] * by; }
extern "C" __global__ void gather(Pair p) { FOR_OWN(i, p.to.count) p.to[i] += p.from[i]; }
extern "C" __global__ void mirror(Pair p) { FOR_OWN(i, p.to.count) p.to[i] = p.from[p.from.count - 1 - i]; }

int main() {
    const int n = 10000, blocks = (n + 255) / 256;
    std::vector<float> values(n);
    View in{n, upload(values)}, kept{n, upload(values)}, sums{n, upload(values)}, out{n, upload(values)}, passing{n};
    hipStream_t stream;
    hipGraph_t graph;
    hipGraphExec_t executable;
    OK(hipStreamCreate(&stream));
    OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    OK(hipMallocAsync(&passing.values, n * sizeof(float), stream));
    spread<<<blocks, 256, 0, stream>>>({in, passing});
    scale<<<blocks, 256, 0, stream>>>({passing, kept}, 3);
    gather<<<blocks, 256, 0, stream>>>({kept, sums});
    OK(hipFreeAsync(passing.values, stream));
    gather<<<blocks, 256, 0, stream>>>({in, sums});
    mirror<<<blocks, 256, 0, stream>>>({sums, out});
    OK(hipStreamEndCapture(stream, &graph));
    OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));

    for (int i = 0; i < n; i++) values[i] = i;
    OK(hipMemcpy(in.values, values.data(), n * sizeof(float), hipMemcpyHostToDevice));
    for (int round = 1; round <= 3; round++) {
        OK(hipGraphLaunch(executable, stream));
        OK(hipStreamSynchronize(stream));
        auto scaled = download(kept.values, n), mirrored = download(out.values, n);
        for (int i = 0; i < n; i++) EXPECT(scaled[i] == 3 * (i + 1) && mirrored[n - 1 - i] == round * (4 * i + 3));
    }
}
