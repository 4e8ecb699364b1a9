/* Memory under a limit of 2 GiB, which is `ulimit -v` or `ulimit -d` as the argument says. */
#include "opencl.h"

#include <sys/resource.h>

static cl_mem touched_buffer(struct session session, size_t size) {
    size_t back = 0;
    cl_mem buffer = clCreateBuffer(session.context, 0, size, NULL, NULL);
    OK(clEnqueueWriteBuffer(session.queue, buffer, CL_TRUE, size - sizeof size, sizeof size, &size, 0, NULL, NULL));
    OK(clEnqueueReadBuffer(session.queue, buffer, CL_TRUE, size - sizeof size, sizeof size, &back, 0, NULL, NULL));
    EXPECT(back == size);
    return buffer;
}

int main(int count, char **words) {
    const size_t limit = 2ul << 30;
    EXPECT(!setrlimit(strcmp(words[1], "-v") ? RLIMIT_DATA : RLIMIT_AS, &(struct rlimit){limit, limit}));
    struct session session = open_session(0);
    cl_ulong total, largest;
    OK(clGetDeviceInfo(session.device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof total, &total, NULL));
    OK(clGetDeviceInfo(session.device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest, &largest, NULL));
    EXPECT(total <= limit && largest == total / 2);
    compute(session);

    for (size_t size = 1 << 20; size <= largest; size += size / 8)
        OK(clReleaseMemObject(touched_buffer(session, size)));

    /* Many small buffers fit too, and leave nothing behind. */
    static cl_mem small[30000];
    for (int i = 0; i < 30000; i++)
        EXPECT(small[i] = clCreateBuffer(session.context, 0, 8 + i % 300 * 100, NULL, NULL));
    for (int i = 0; i < 30000; i++) OK(clReleaseMemObject(small[i]));
    OK(clReleaseMemObject(touched_buffer(session, largest)));
    void *volatile hosts_own = malloc(largest);
    EXPECT(hosts_own);

    /* There is no room for both. */
    cl_int status;
    EXPECT(largest < limit / 2 || !clCreateBuffer(session.context, 0, largest, NULL, &status));
    EXPECT(largest < limit / 2 || status == CL_MEM_OBJECT_ALLOCATION_FAILURE);
    compute(session);
}
