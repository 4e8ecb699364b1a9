// Kernels reach device allocations that are not kernel arguments.
#include "check.h"

struct Node {
    Node *next;
    int *value;
};
struct Pair {
    char tag;
    int *left;
    int *right;
};

__global__ void sum_list(const Node *node, int *sum) {
    for (*sum = 0; node; node = node->next) *sum += (*node->value)++;
}
__global__ void add_pair(Pair pair) { pair.left[threadIdx.x] += pair.right[threadIdx.x] + pair.tag; }
__global__ void store_at(unsigned long long address) { *reinterpret_cast<int *>(address) = 77; }

int main() {
    // The list grows between launches, so a list of allocations cached by the driver goes stale.
    int *sum = upload<int>({-1});
    Node *head = nullptr;
    for (int length = 1; length <= 40; length++) {
        head = upload<Node>({{head, upload<int>({1})}});
        sum_list<<<1, 1>>>(head, sum);
        EXPECT(download(sum, 1)[0] == length * (length + 1) / 2);
    }

    // Interior pointers inside a struct passed by value, after an unrelated free.
    OK(hipFree(sum));
    int *left = upload<int>({1, 2, 3, 4}), *right = upload<int>({10, 20, 30, 40});
    add_pair<<<1, 2>>>(Pair{5, left + 1, right + 2});
    EXPECT(download(left, 4) == std::vector<int>({1, 37, 48, 4}));

    store_at<<<1, 1>>>(reinterpret_cast<unsigned long long>(right + 3));
    EXPECT(download(right, 4) == std::vector<int>({10, 20, 30, 77}));
}
