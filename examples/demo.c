/* An ordinary OpenCL program: it lists the device, runs CLBlast's SGEMM and three kernels of its own,
 * checks every result against the host, and prints the times. Nothing in it is particular to Keel.
 */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <clblast_c.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { REPEATS = 5, GROUP = 256 };

static const char *SOURCE = "kernel void damped_wave(global float *out, global const float *t) {\n"
                            "    size_t i = get_global_id(0);\n"
                            "    out[i] = exp(-t[i]) * sin(20 * t[i]);\n"
                            "}\n"
                            "kernel void group_sums(global float *sums, global const float *values) {\n"
                            "    local float partial[256];\n"
                            "    size_t l = get_local_id(0);\n"
                            "    partial[l] = values[get_global_id(0)];\n"
                            "    for (size_t step = 128; step > 0; step /= 2) {\n"
                            "        barrier(CLK_LOCAL_MEM_FENCE);\n"
                            "        if (l < step) partial[l] += partial[l + step];\n"
                            "    }\n"
                            "    if (l == 0) sums[get_group_id(0)] = partial[0];\n"
                            "}\n"
                            "kernel void collatz(global int *steps) {\n"
                            "    int count = 0;\n"
                            "    for (ulong n = get_global_id(0) + 1; n != 1; count++) n = n % 2 ? 3 * n + 1 : n / 2;\n"
                            "    steps[get_global_id(0)] = count;\n"
                            "}\n";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;

#define REQUIRE(condition)                                                   \
    do {                                                                     \
        if (!(condition)) {                                                  \
            fprintf(stderr, "line %d: %s is false\n", __LINE__, #condition); \
            exit(1);                                                         \
        }                                                                    \
    } while (0)
#define CL(call) REQUIRE((call) == CL_SUCCESS)

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * now.tv_sec + 1e-6 * now.tv_nsec;
}

static void CL_CALLBACK print_cause(const char *cause, const void *details, size_t size, void *data) {
    (void)details, (void)size, (void)data;
    fprintf(stderr, "%s\n", cause);
}

static void open_device(void) {
    cl_platform_id platform;
    char platform_name[256], name[256], version[256];
    cl_uint units;
    CL(clGetPlatformIDs(1, &platform, NULL));
    CL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
    CL(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL));
    CL(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
    CL(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL));
    CL(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    printf("%s: %s, %s, %u compute units\n\n", platform_name, name, version, units);

    REQUIRE(context = clCreateContext(NULL, 1, &device, print_cause, NULL, NULL));
    REQUIRE(queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL));
    REQUIRE(program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL));
    CL(clBuildProgram(program, 1, &device, "", NULL, NULL));
}

/* An array of 4-byte elements, on the host and on the device. */
typedef struct {
    float *host;
    cl_mem buffer;
    size_t bytes;
} Array;

/* Holds random numbers from 0 to 1, so an output that is never written is noticed too. */
static Array random_array(size_t count) {
    Array array = {.bytes = count * sizeof(float)};
    REQUIRE(array.host = malloc(array.bytes));
    for (size_t i = 0; i < count; i++) array.host[i] = drand48();
    REQUIRE(array.buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, array.bytes, array.host, NULL));
    return array;
}

static void release(Array *arrays, int count) {
    for (int i = 0; i < count; i++) {
        CL(clReleaseMemObject(arrays[i].buffer));
        free(arrays[i].host);
    }
}

/* Work on some arrays, of which the first is the result. Without a kernel it is an SGEMM of this size. */
typedef struct {
    cl_kernel kernel;
    size_t size;
    Array *arrays;
} Work;

static double run_once(Work work) {
    double start = milliseconds();
    size_t n = work.size, group = GROUP;
    if (work.kernel)
        CL(clEnqueueNDRangeKernel(queue, work.kernel, 1, NULL, &n, &group, 0, NULL, NULL));
    else
        CL(CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, n, n, n, 1,
                        work.arrays[1].buffer, 0, n, work.arrays[2].buffer, 0, n, 0, work.arrays[0].buffer, 0, n,
                        &queue, NULL));
    CL(clFinish(queue));
    return milliseconds() - start;
}

/* Prints the first run's time, which includes compiling, and the best of the next. Reads the result. */
static double measure(const char *label, Work work) {
    double first = run_once(work), best = INFINITY;
    for (int i = 0; i < REPEATS; i++) best = fmin(best, run_once(work));
    Array *out = work.arrays;
    CL(clEnqueueReadBuffer(queue, out->buffer, CL_TRUE, 0, out->bytes, out->host, 0, NULL, NULL));
    printf("%-26s %9.1f ms %9.2f ms   ", label, first, best);
    return best;
}

static void measure_kernel(const char *name, size_t items, Array *arrays, int count) {
    cl_kernel kernel;
    char label[64];
    REQUIRE(kernel = clCreateKernel(program, name, NULL));
    for (int i = 0; i < count; i++) CL(clSetKernelArg(kernel, i, sizeof(cl_mem), &arrays[i].buffer));
    snprintf(label, sizeof label, "%s, %zu items", name, items);
    measure(label, (Work){kernel, items, arrays});
    CL(clReleaseKernel(kernel));
}

static void sgemm(void) {
    enum { N = 1024 };
    Array arrays[] = {random_array(N * N), random_array(N * N), random_array(N * N)};
    const float *c = arrays[0].host, *a = arrays[1].host, *b = arrays[2].host;
    double best = measure("CLBlast SGEMM, n = 1024", (Work){NULL, N, arrays});
    for (int row = 0; row < N; row++) {
        double want[N] = {0};
        for (int k = 0; k < N; k++)
            for (int column = 0; column < N; column++) want[column] += (double)a[row * N + k] * b[k * N + column];
        for (int column = 0; column < N; column++) REQUIRE(fabs(c[row * N + column] / want[column] - 1) < 1e-5);
    }
    printf("right, %.1f GFLOP/s\n", 2e-6 * N * N * N / best);
    release(arrays, 3);
}

static void damped_wave(void) {
    enum { N = 1 << 22 };
    Array arrays[] = {random_array(N), random_array(N)};
    const float *out = arrays[0].host, *t = arrays[1].host;
    measure_kernel("damped_wave", N, arrays, 2);
    for (int i = 0; i < N; i++) REQUIRE(fabs(out[i] - exp(-t[i]) * sin(20 * t[i])) < 1e-6);
    puts("right");
    release(arrays, 2);
}

static void group_sums(void) {
    enum { N = 1 << 22 };
    Array arrays[] = {random_array(N / GROUP), random_array(N)};
    measure_kernel("group_sums", N, arrays, 2);
    for (int group = 0; group < N / GROUP; group++) {
        double want = 0;
        for (int i = 0; i < GROUP; i++) want += arrays[1].host[group * GROUP + i];
        REQUIRE(fabs(arrays[0].host[group] / want - 1) < 1e-6);
    }
    puts("right");
    release(arrays, 2);
}

static void collatz(void) {
    enum { N = 1 << 18 };
    Array steps = random_array(N);
    measure_kernel("collatz", N, &steps, 1);
    for (int i = 0; i < N; i++) {
        int want = 0;
        for (cl_ulong n = i + 1; n != 1; want++) n = n % 2 ? 3 * n + 1 : n / 2;
        REQUIRE(((cl_int *)steps.host)[i] == want);
    }
    puts("right");
    release(&steps, 1);
}

int main(void) {
    open_device();
    printf("%-26s %12s %12s   %s\n", "", "first run", "best run", "values");
    sgemm();
    damped_wave();
    group_sums();
    collatz();
    CL(clReleaseProgram(program));
    CL(clReleaseCommandQueue(queue));
    CL(clReleaseContext(context));
    return 0;
}
