#include <hip/hip_runtime_api.h>

#include <cstdio>

void double_each(int *values, int count);
void square_each(int *values, int count);

int main() {
    int *values;
    if (hipMallocManaged(&values, 2 * sizeof *values)) return 1;
    values[0] = 3, values[1] = 5;
    double_each(values, 2);
    square_each(values, 2);
    if (hipDeviceSynchronize()) return 1;
    std::printf("%d %d\n", values[0], values[1]);
}
