/* Prints how often the calling thread went to malloc in a thousand launches, once warm. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_memalign(size_t, size_t);
static _Thread_local int calls;

void *malloc(size_t size) { return calls++, __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return calls++, __libc_calloc(count, size); }
int posix_memalign(void **block, size_t alignment, size_t size) {
    return calls++, !(*block = __libc_memalign(alignment, size));
}

int main(void) {
    const char *source = "kernel void k(global int *sum, int n) { if (get_global_id(0) == 0) *sum += n; }";
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    int sum = 0, at_start = calls;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof sum, &sum, NULL);
    for (int n = 0; n < 4000; n++) {
        cl_event event;
        if (n == 3000) calls = 0;
        clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
        clSetKernelArg(kernel, 1, sizeof n, &n);
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){512}, NULL, 0, NULL, &event);
        if (n % 2) clWaitForEvents(1, &event);
        clReleaseEvent(event);
    }
    int in_launches = calls;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof sum, &sum, 0, NULL, NULL);
    printf("%d %d %d\n", at_start > 0, in_launches, sum);
}
