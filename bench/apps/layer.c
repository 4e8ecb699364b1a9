/* An OpenCL layer that times every build and every launch of any driver.
 *
 * BENCH_TIMES names a file, to which each build and each launch appends a line. A launch runs alone, between two calls
 * of clFinish. With BENCH_AS_GPU, every device says that it is a GPU, which some applications insist on.
 */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static struct _cl_icd_dispatch own;
static const struct _cl_icd_dispatch *next;
static FILE *times;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

static void note(const char *kind, const char *name, double start) {
    fprintf(times, "%s %s %.9f\n", kind, name, now() - start);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                    void (*notify)(cl_program, void *), void *data) {
    double start = now();
    cl_int status = next->clBuildProgram(program, count, devices, options, notify, data);
    note("build", "-", start);
    return status;
}

static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      cl_uint header_count, const cl_program *headers, const char **names,
                      void (*notify)(cl_program, void *), void *data) {
    double start = now();
    cl_int status = next->clCompileProgram(program, count, devices, options, header_count, headers, names, notify, data);
    note("build", "-", start);
    return status;
}

static cl_program link_programs(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                                cl_uint input_count, const cl_program *inputs, void (*notify)(cl_program, void *),
                                void *data, cl_int *status) {
    double start = now();
    cl_program program = next->clLinkProgram(context, count, devices, options, input_count, inputs, notify, data, status);
    note("build", "-", start);
    return program;
}

/* Some drivers make their machine code when a binary is asked for. */
static cl_int program_info(cl_program program, cl_program_info query, size_t size, void *value, size_t *needed) {
    double start = now();
    cl_int status = next->clGetProgramInfo(program, query, size, value, needed);
    note("build", "-", start);
    return status;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint count, const cl_event *awaited, cl_event *event) {
    char name[256] = "?";
    next->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    next->clFinish(queue);
    double start = now();
    cl_int status = next->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, awaited, event);
    next->clFinish(queue);
    note("launch", name, start);
    return status;
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *devices, cl_uint *count) {
    return next->clGetDeviceIDs(platform, type & CL_DEVICE_TYPE_GPU ? CL_DEVICE_TYPE_ALL : type, room, devices, count);
}

static cl_int device_info(cl_device_id device, cl_device_info query, size_t size, void *value, size_t *needed) {
    cl_int status = next->clGetDeviceInfo(device, query, size, value, needed);
    if (status == CL_SUCCESS && query == CL_DEVICE_TYPE && value) *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    return status;
}

cl_int clGetLayerInfo(cl_layer_info query, size_t size, void *value, size_t *needed) {
    cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (query != CL_LAYER_API_VERSION || (value && size < sizeof version)) return CL_INVALID_VALUE;
    if (value) memcpy(value, &version, sizeof version);
    if (needed) *needed = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const struct _cl_icd_dispatch *target, cl_uint *own_count,
                   const struct _cl_icd_dispatch **dispatch) {
    const char *path = getenv("BENCH_TIMES");
    if (!path || !(times = fopen(path, "ae"))) return CL_INVALID_VALUE;
    setvbuf(times, NULL, _IOLBF, 0);
    next = target;
    own.clBuildProgram = build;
    own.clCompileProgram = compile;
    own.clLinkProgram = link_programs;
    own.clGetProgramInfo = program_info;
    own.clEnqueueNDRangeKernel = launch;
    if (getenv("BENCH_AS_GPU")) {
        own.clGetDeviceIDs = device_ids;
        own.clGetDeviceInfo = device_info;
    }
    *dispatch = &own;
    *own_count = sizeof own / sizeof(void *);
    return count < *own_count ? CL_INVALID_VALUE : CL_SUCCESS;
}
