// Pitched 3D copies, whole and as an offset box, agree with a kernel that uses the pitch.
#include "check.h"

constexpr int W = 37, H = 11, D = 5;

__global__ void add_coordinates(hipPitchedPtr volume) {
    int x = threadIdx.x, y = blockIdx.x, z = blockIdx.y;
    char *row = static_cast<char *>(volume.ptr) + (z * volume.ysize + y) * volume.pitch;
    reinterpret_cast<int *>(row)[x] += 1000000 * z + 10000 * y;
}

static void copy(hipPitchedPtr to, hipPos to_pos, hipPitchedPtr from, hipPos from_pos, hipExtent extent,
                 hipMemcpyKind kind) {
    hipMemcpy3DParms parms = {};
    parms.dstPtr = to, parms.dstPos = to_pos;
    parms.srcPtr = from, parms.srcPos = from_pos;
    parms.extent = extent, parms.kind = kind;
    OK(hipMemcpy3D(&parms));
}

int main() {
    static int input[D][H][W], box[4][6][9];
    for (int z = 0; z < D; z++)
        for (int y = 0; y < H; y++)
            for (int x = 0; x < W; x++) input[z][y][x] = (z * H + y) * W + x + 1;

    hipPitchedPtr volume;
    hipExtent whole = make_hipExtent(W * sizeof(int), H, D);
    hipPos origin = make_hipPos(0, 0, 0);
    OK(hipMalloc3D(&volume, whole));
    EXPECT(volume.pitch >= whole.width && volume.ysize == H);
    copy(volume, origin, make_hipPitchedPtr(input, whole.width, W, H), origin, whole, hipMemcpyHostToDevice);
    add_coordinates<<<dim3(H, D), W>>>(volume);
    OK(hipGetLastError());

    // 7x4x2 elements from (20,5,2) to (1,2,1); x positions and widths are in bytes.
    copy(make_hipPitchedPtr(box, sizeof box[0][0], 9, 6), make_hipPos(sizeof(int), 2, 1), volume,
         make_hipPos(20 * sizeof(int), 5, 2), make_hipExtent(7 * sizeof(int), 4, 2), hipMemcpyDeviceToHost);
    for (int z = 0; z < 4; z++)
        for (int y = 0; y < 6; y++)
            for (int x = 0; x < 9; x++) {
                bool inside = x >= 1 && x < 8 && y >= 2 && z >= 1 && z < 3;
                int want = inside ? input[z + 1][y + 3][x + 19] + 1000000 * (z + 1) + 10000 * (y + 3) : 0;
                EXPECT(box[z][y][x] == want);
            }
    OK(hipFree(volume.ptr));
}
