/* SVM is freed among the pending commands of an out-of-order queue, which still read it. */
#include "opencl.h"

#include <sys/resource.h>

static long peak_mib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

int main(void) {
    enum { COUNT = 5000 };
    static int results[COUNT];
    struct session session = open_session(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event gate = clCreateUserEvent(session.context, NULL);
    long before = peak_mib();
    for (int i = 0; i < COUNT; i++) {
        int *shared = clSVMAlloc(session.context, 0, 64, 0);
        *shared = i + 1;
        OK(clEnqueueSVMMemcpy(session.queue, CL_FALSE, &results[i], shared, sizeof(int), 1, &gate, NULL));
        clSVMFree(session.context, shared);
    }
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(session.queue));
    for (int i = 0; i < COUNT; i++) EXPECT(results[i] == i + 1);
    EXPECT(peak_mib() - before < 100);
}
