#include <cstdio>
#include <sycl/sycl.hpp>

struct Pair {
    int first;
    float second;
};

int main() {
    sycl::queue queue;
    int *out = sycl::malloc_shared<int>(8, queue);
    float scale = 2.5f;
    queue.parallel_for(8, [=](sycl::id<1> id) {
        int i = id[0], table[2][3] = {{1, 4, 9}, {0, 0, 0}};
        Pair pair{i, scale};
        for (int n = 0; n < 3; n++) table[1][2] += n * i * i / 3;
        for (int n = 7; n < 8; n++) {
            out[i] = table[1][2] * pair.second + n; // stop
        }
    });
    queue.wait();
    printf("result %d\n", out[6]);
}
