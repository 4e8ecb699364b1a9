// Times CUB's radix sort beside std::sort, and prints the rows that bench/results.py takes.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cub/cub.cuh>
#include <random>
#include <thrust/device_vector.h>
#include <vector>

constexpr int KEYS = 1 << 20, ROUNDS = 9;
constexpr double WARM_UP_SECONDS = 6;

template <class Work> double seconds_of(Work work) {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

int main() {
    std::vector<unsigned> keys(KEYS), wanted, got(KEYS);
    std::generate(keys.begin(), keys.end(), std::mt19937(1));
    thrust::device_vector<unsigned> in(keys), out(KEYS);
    size_t bytes = 0;
    cub::DeviceRadixSort::SortKeys(nullptr, bytes, in.data().get(), out.data().get(), KEYS);
    thrust::device_vector<char> scratch(bytes);
    auto radix_sort = [&] {
        cub::DeviceRadixSort::SortKeys(scratch.data().get(), bytes, in.data().get(), out.data().get(), KEYS);
        cudaDeviceSynchronize();
    };

    for (double spent = 0; spent < WARM_UP_SECONDS;) spent += seconds_of(radix_sort);
    std::vector<double> device, host;
    for (int round = 0; round < ROUNDS; round++) {
        device.push_back(seconds_of(radix_sort));
        wanted = keys;
        host.push_back(seconds_of([&] { std::sort(wanted.begin(), wanted.end()); }));
    }
    thrust::copy(out.begin(), out.end(), got.begin());
    if (got != wanted) return std::fputs("the keys are not sorted\n", stderr), 1;
    std::printf(
        R"({"groups": {"sort": {"rows": [{"name": "2^20 keys", "unit": "s", "medians": {"keel": %g, "own": %g}}]}}})"
        "\n",
        median(device), median(host));
}
