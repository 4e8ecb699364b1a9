// Each kernel has one bug, on the lines that name it and the kernel. With -DFIXED, none has.
#include <sycl/sycl.hpp>

#ifdef FIXED
#define BUG(wrong, right) right
#else
#define BUG(wrong, right) wrong
#endif

int main() {
    sycl::queue queue{sycl::property::queue::in_order()};
    int *out = sycl::malloc_device<int>(128, queue), *fresh = sycl::malloc_device<int>(128, queue);
    int *freed = sycl::malloc_device<int>(128, queue), **table = sycl::malloc_shared<int *>(1, queue);
    sycl::nd_range<1> groups{128, 64};
    *table = out;
    sycl::free(freed, queue);
    queue.memset(out, 0, 512);
    queue.memset(fresh, 0, BUG(256, 512));

    queue.parallel_for<class through_table>(128, [=](size_t i) {
        (*table)[i + BUG(1, 0)] = i; // out-of-bounds through_table
    });
    queue.parallel_for<class dangling>(128, [=](size_t i) {
        BUG(freed, out)[i] = i; // use-after-free dangling
    });
    queue.parallel_for<class never_set>(128, [=](size_t i) {
        out[i] = fresh[i]; // uninitialised never_set
    });
    queue.submit([&](sycl::handler &handler) {
        sycl::local_accessor<int> tile(64, handler);
        handler.parallel_for<class no_wait>(groups, [=](sycl::nd_item<1> item) {
            tile[item.get_local_id()] = item.get_global_id(); // race no_wait
            BUG(, sycl::group_barrier(item.get_group()));
            out[item.get_global_id()] = tile[item.get_local_id() / 2]; // race no_wait
        });
    });
    {
        sycl::buffer<int> buffer(128);
        queue.submit([&](sycl::handler &handler) {
            sycl::accessor values(buffer, handler, sycl::write_only, sycl::no_init);
            handler.parallel_for<class past_accessor>(128, [=](size_t i) {
                values[i * BUG(2, 1)] = i; // out-of-bounds past_accessor
            });
        });
    }
    queue.parallel_for<class right_sum>(groups, sycl::reduction(out, sycl::plus<>()),
                                        [=](sycl::nd_item<1> item, auto &sum) { sum += item.get_local_id(0); });
    queue.wait();
}
