/* Threads share a context, and use results only after they have waited for them.
 * With the argument "counter" they also race on a variable, and with "early" they poll a result without waiting. */
#include "opencl.h"

#include <semaphore.h>

enum { THREADS = 3, ITEMS = 1 << 10, LARGE = 1 << 20 };
static struct session session;
static const char *planted = "";
static volatile int counter;

struct handover {
    int *values;
    int seen;
    sem_t *done;
};

static void on_read(cl_event event, cl_int status, void *data) {
    struct handover *handover = data;
    handover->seen = handover->values[5];
    sem_post(handover->done);
}

static void on_destruction(cl_mem buffer, void *values) {
    memset(values, 0, ITEMS * sizeof(int));
    free(values);
}

static void *work(void *done) {
    cl_command_queue queue = clCreateCommandQueueWithProperties(session.context, session.device, NULL, NULL);
    cl_kernel kernel = build_kernel(session, "kernel void k(global int *o) { o[get_global_id(0)] += 1; }");
    int *values = calloc(LARGE, 1);
    for (int iteration = 1; iteration <= 3; iteration++) {
        size_t items = ITEMS;
        cl_event read;
        cl_mem buffer = clCreateBuffer(session.context, 0, LARGE, NULL, NULL);
        OK(clEnqueueFillBuffer(queue, buffer, &iteration, sizeof iteration, 0, LARGE, 0, NULL, NULL));
        OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
        OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, iteration == 1 ? LARGE : 256, values, 0, NULL, &read));
        OK(clReleaseMemObject(buffer));
        struct handover handover = {values, 0, done};
        OK(clSetEventCallback(read, CL_COMPLETE, on_read, &handover));
        OK(clFlush(queue));
        if (!strcmp(planted, "counter")) counter++;
        /* Another thread gets to do the work. */
        usleep(20000);
        while (!strcmp(planted, "early") && ((volatile int *)values)[7] != iteration + 1) usleep(1000);
        OK(iteration == 2 ? clWaitForEvents(1, &read) : clFinish(queue));
        EXPECT(values[5] == iteration + 1);
        sem_wait(done);
        EXPECT(handover.seen == iteration + 1);
        OK(clReleaseEvent(read));
    }

    /* The queue that all threads share is out of order, and the buffer is the host's own memory. */
    int *host_memory = calloc(ITEMS, sizeof(int));
    size_t items = ITEMS;
    cl_event launched;
    cl_mem buffer = clCreateBuffer(session.context, CL_MEM_USE_HOST_PTR, ITEMS * sizeof(int), host_memory, NULL);
    OK(clSetMemObjectDestructorCallback(buffer, on_destruction, host_memory));
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &items, NULL, 0, NULL, &launched));
    OK(clEnqueueReadBuffer(session.queue, buffer, CL_FALSE, 0, 256, values, 1, &launched, NULL));
    OK(clReleaseMemObject(buffer));
    usleep(20000);
    OK(clFinish(session.queue));
    EXPECT(values[5] == 1);
    EXPECT(clFinish(NULL) == CL_INVALID_COMMAND_QUEUE && clSetKernelArg(kernel, 9, 0, NULL) == CL_INVALID_ARG_INDEX);
    OK(clReleaseEvent(launched));
    OK(clReleaseKernel(kernel));
    OK(clReleaseCommandQueue(queue));
    free(values);
    return NULL;
}

int main(int count, char **words) {
    pthread_t threads[THREADS];
    static sem_t done[THREADS];
    for (int i = 0; i < THREADS; i++) sem_init(&done[i], 0, 0);
    if (count > 1) planted = words[1];
    session = open_session(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, &done[i]);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    puts("computed");
}
