// Each instance of a device variable template is a separate symbol with its own initial value.
#include "check.h"

template <class T> __device__ T total = T(sizeof(T));
template <int K> __constant__ int factor = K;

template <class T, int K> __global__ void accumulate(T *out) { *out = total<T> += factor<K>; }

template <class T, int K> T run() {
    T *out = upload<T>({T(0)});
    accumulate<T, K><<<1, 1>>>(out);
    return download(out, 1)[0];
}

int main() {
    EXPECT((run<short, 3>() == 5));
    EXPECT((run<double, 3>() == 11));
    EXPECT((run<double, 10>() == 21));

    int thousand = 1000;
    OK(hipMemcpyToSymbol(HIP_SYMBOL(factor<3>), &thousand, sizeof thousand));
    EXPECT((run<short, 3>() == 1005));
    EXPECT((run<double, 10>() == 31));

    short seen = 0;
    OK(hipMemcpyFromSymbol(&seen, HIP_SYMBOL(total<short>), sizeof seen));
    EXPECT(seen == 1005);
}
