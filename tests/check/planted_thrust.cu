// A race and an overrun in the functors of a Thrust program. -DFIXED corrects both.
#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

constexpr int size = 3000, bins = 16;

struct Count {
    int *counts;
    __device__ void operator()(int value) const {
#ifdef FIXED
        atomicAdd(counts + value % bins, 1);
#else
        counts[value % bins] += 1; // race
#endif
    }
};

struct Difference {
    const int *values;
    __device__ int operator()(int n) const {
#ifdef FIXED
        return n + 1 < size ? values[n + 1] - values[n] : 0;
#else
        return values[n + 1] - values[n]; // overrun
#endif
    }
};

int main() {
    thrust::counting_iterator<int> first(0), last(size);
    thrust::device_vector<int> values(first, last), differences(size), counts(bins);
    thrust::sort(values.begin(), values.end(), cuda::std::greater<int>());
    thrust::for_each(values.begin(), values.end(), Count{counts.data().get()});
    thrust::transform(first, last, differences.begin(), Difference{values.data().get()});
    thrust::inclusive_scan(differences.begin(), differences.end(), differences.begin());
    printf("%d %d\n", thrust::reduce(counts.begin(), counts.end()), int(differences.back()));
}
