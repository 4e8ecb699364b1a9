// Initialisers of device variables: padded structs, strings, addresses of other variables, local statics.
#include "check.h"

struct Mixed {
    char small;
    double wide;
    short list[3];
};

__device__ Mixed mixed = {3, 2.5, {7, 8, 9}};
__constant__ int primes[8] = {2, 3, 5, 7};
__device__ int cells[4] = {10, 20, 30, 40};
__device__ int *third_cell = &cells[2];
__device__ char word[] = "keel";

__global__ void read_all(int *out) {
    static int calls = 100;
    out[0] = mixed.small + int(mixed.wide * 2) + mixed.list[2];
    out[1] = primes[3] + primes[7];
    out[2] = (*third_cell)++;
    out[3] = word[3] + word[4];
    out[4] = ++calls;
}

int main() {
    // The host sees the initial value before any launch.
    Mixed copy = {};
    OK(hipMemcpyFromSymbol(&copy, HIP_SYMBOL(mixed), sizeof copy));
    EXPECT(copy.small == 3 && copy.wide == 2.5 && copy.list[1] == 8);

    int *out = upload(std::vector<int>(5, -1));
    read_all<<<1, 1>>>(out);
    EXPECT(download(out, 5) == std::vector<int>({17, 7, 30, 'l', 101}));

    // The host may rewrite __constant__ data, so its initialiser must not be folded into the code.
    int eleven = 11;
    OK(hipMemcpyToSymbol(HIP_SYMBOL(primes), &eleven, sizeof eleven, 7 * sizeof(int)));
    read_all<<<1, 1>>>(out);
    EXPECT(download(out, 5) == std::vector<int>({17, 18, 31, 'l', 102}));

    int cell = 0;
    OK(hipMemcpyFromSymbol(&cell, HIP_SYMBOL(cells), sizeof cell, 2 * sizeof(int)));
    EXPECT(cell == 32);
}
