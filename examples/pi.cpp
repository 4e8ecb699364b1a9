// Integrates 4 / (1 + x * x) from 0 to 1 with a SYCL reduction.
#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
    constexpr size_t STRIPS = 1 << 26;
    sycl::queue queue;
    double *area = sycl::malloc_shared<double>(1, queue);
    *area = 0;
    queue.parallel_for(sycl::range(STRIPS), sycl::reduction(area, sycl::plus<>()), [=](sycl::id<1> i, auto &sum) {
        double x = (i[0] + 0.5) / STRIPS;
        sum += 4 / (1 + x * x) / STRIPS;
    });
    queue.wait();
    std::printf("pi is %.10f on %s\n", *area, queue.get_device().get_info<sycl::info::device::name>().c_str());
    sycl::free(area, queue);
}
