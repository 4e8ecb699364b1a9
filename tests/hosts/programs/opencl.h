/* What the OpenCL hosts share. Each exits with 0 only if every check holds. */
#pragma once
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPECT(condition)                                                          \
    do {                                                                           \
        if (!(condition)) {                                                        \
            fprintf(stderr, "%s:%d: false: %s\n", __FILE__, __LINE__, #condition); \
            _exit(1);                                                              \
        }                                                                          \
    } while (0)
#define OK(call) EXPECT((call) == CL_SUCCESS)

struct session {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
};

static inline struct session open_session(cl_queue_properties properties) {
    struct session session;
    cl_platform_id platform;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &session.device, NULL));
    EXPECT(session.context = clCreateContext(NULL, 1, &session.device, NULL, NULL, NULL));
    cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, properties, 0};
    EXPECT(session.queue = clCreateCommandQueueWithProperties(session.context, session.device, list, NULL));
    return session;
}

static inline void close_session(struct session session) {
    OK(clReleaseCommandQueue(session.queue));
    OK(clReleaseContext(session.context));
}

static inline cl_kernel build_kernel(struct session session, const char *source) {
    cl_program program = clCreateProgramWithSource(session.context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 1, &session.device, "", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    OK(clReleaseProgram(program));
    return kernel;
}

/* Builds a new program, launches it, and checks its values. */
static inline void compute(struct session session) {
    int values[64];
    size_t items = 64;
    cl_kernel kernel =
        build_kernel(session, "kernel void k(global int *o) { int i = get_global_id(0); o[i] = 3 * i + 1; }");
    cl_mem buffer = clCreateBuffer(session.context, 0, sizeof values, NULL, NULL);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clEnqueueNDRangeKernel(session.queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
    OK(clFinish(session.queue));
    OK(clEnqueueReadBuffer(session.queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    for (int i = 0; i < 64; i++) EXPECT(values[i] == 3 * i + 1);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseKernel(kernel));
}

static inline void compute_afresh(void) {
    struct session session = open_session(0);
    compute(session);
    close_session(session);
}
