/* A conservative collector stops the main thread again and again, while that waits for kernels.
 * The argument chooses Boehm's, or a model of one that uses a real-time signal. */
#include "opencl.h"

#include <signal.h>
#include <stdatomic.h>

void GC_init(void);
void GC_gcollect(void);
int GC_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

static pthread_t main_thread;
static char *stack_base;
static atomic_int collections;

static void *collect(void *unused) {
    for (;; usleep(500)) {
        GC_gcollect();
        collections++;
    }
    return NULL;
}

static void scan_stack(int signal) {
    char *top = __builtin_frame_address(0);
    EXPECT(top < stack_base && stack_base - top < 1 << 20);
    collections++;
}

static void *interrupt(void *unused) {
    for (;; usleep(500)) pthread_kill(main_thread, SIGRTMIN);
    return NULL;
}

int main(int count, char **words) {
    enum { ITEMS = 1 << 12, STEPS = 3000 };
    static unsigned values[ITEMS];
    struct session session = open_session(0);
    cl_kernel kernel = build_kernel(session, "kernel void k(global uint *o) { uint x = get_global_id(0);"
                                             "for (int j = 0; j < 3000; j++) x = x * x + j + 1;"
                                             "o[get_global_id(0)] = x; }");
    cl_mem buffer = clCreateBuffer(session.context, 0, sizeof values, NULL, NULL);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    /* The collector starts after the driver has. */
    compute(session);
    pthread_t thread;
    if (!strcmp(words[1], "boehm")) {
        GC_init();
        GC_pthread_create(&thread, NULL, collect, NULL);
    } else {
        main_thread = pthread_self();
        stack_base = __builtin_frame_address(0);
        sigaction(SIGRTMIN, &(struct sigaction){.sa_handler = scan_stack, .sa_flags = SA_RESTART}, NULL);
        pthread_create(&thread, NULL, interrupt, NULL);
    }
    while (collections < 30) usleep(1000);
    for (size_t items = ITEMS; collections < 150;) {
        OK(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
        OK(clEnqueueReadBuffer(session.queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
        unsigned x = 77;
        for (int j = 0; j < STEPS; j++) x = x * x + j + 1;
        EXPECT(values[77] == x);
    }
    _exit(0);
}
