// A function that lacks its return statement does its work and comes back, as with nvcc.
// flags: -x cuda -Wno-return-type
#include "check.h"

struct Pair {
    int first, second;
};
struct Guard {
    int unused;
    __device__ ~Guard() {}
    __device__ Guard &operator+=(int *at) { *at = 8; }
};

template <class Result> __device__ Result put(int *at, int value) { *at = value; }

__device__ bool put_if_odd(int *at, int value) {
    if (value % 2 == 0) return false;
    *at = value;
}

__device__ void ignore(float) {}

__global__ void fill(int *out) {
    int *own = out + 8 * threadIdx.x;
    put<int>(own, 1);
    put<Pair>(own + 1, 2);
    put<Guard>(own + 2, 3);
    ignore(put<float>(own + 3, 4));
    if (put<int>(own + 4, 5)) __threadfence();
    put_if_odd(own + 5, threadIdx.x);
    [=]() -> int { own[6] = 7; }();
    Guard() += own + 7;
}

int main() {
    int *out = upload(std::vector<int>(8 * 64));
    fill<<<1, 64>>>(out);
    std::vector<int> got = download(out, 8 * 64);
    for (int n = 0; n < 8 * 64; n++) EXPECT(got[n] == (n % 8 == 5 ? n / 8 % 2 * (n / 8) : n % 8 + 1));
}
