// Thrust's algorithms, against the standard library's.
// flags: --extended-lambda
#include <algorithm>
#include <numeric>
#include <random>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <vector>

#include "check.h"

static std::vector<int> on_host(const thrust::device_vector<int> &values) {
    std::vector<int> copy(values.size());
    thrust::copy(values.begin(), values.end(), copy.begin());
    return copy;
}

int main() {
    std::mt19937 random(1);
    std::vector<int> expected(100003);
    for (int &value : expected) value = int(random() % 2001) - 1000;
    thrust::device_vector<int> values(expected.begin(), expected.end());

    EXPECT(thrust::reduce(values.begin(), values.end()) == std::accumulate(expected.begin(), expected.end(), 0));

    thrust::inclusive_scan(values.begin(), values.end(), values.begin());
    std::partial_sum(expected.begin(), expected.end(), expected.begin());
    EXPECT(on_host(values) == expected);

    thrust::sort(values.begin(), values.end());
    std::sort(expected.begin(), expected.end());
    EXPECT(on_host(values) == expected);

    thrust::transform(values.begin(), values.end(), values.begin(), [] __device__(int x) { return 3 * x + 1; });
    for (int &value : expected) value = 3 * value + 1;
    EXPECT(on_host(values) == expected);

    auto is_odd = [] __host__ __device__(int x) { return x % 2 != 0; };
    thrust::device_vector<int> odd(values.size());
    odd.erase(thrust::copy_if(values.begin(), values.end(), odd.begin(), is_odd), odd.end());
    expected.erase(std::remove_if(expected.begin(), expected.end(), std::not_fn(is_odd)), expected.end());
    EXPECT(on_host(odd) == expected);
    return failures != 0;
}
