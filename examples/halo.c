// Heat in a ring of strips, one for each MPI rank, with an exchange of halo rows after each step.
// All ranks build the same kernel at once, and share Keel's cache.
//
//     mpicc examples/halo.c -o halo -lOpenCL -lm && keel run -- mpirun -n 8 ./halo
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <math.h>
#include <mpi.h>
#include <stdio.h>

enum { WIDTH = 256, ROWS = 64, STEPS = 100, ROW_BYTES = WIDTH * sizeof(double) };

// Rows 0 and ROWS + 1 are the neighbours'.
static const char *SOURCE = "kernel void diffuse(global double *next, global const double *now) {\n"
                            "  int x = get_global_id(0), n = get_global_size(0), row = n * (get_global_id(1) + 1);\n"
                            "  double beside = now[row + (x + 1) % n] + now[row + (x + n - 1) % n];\n"
                            "  next[row + x] = 0.2 * (now[row + x] + beside + now[row - n + x] + now[row + n + x]);\n"
                            "}\n";

static void require(cl_int code, const char *action) {
    if (code != CL_SUCCESS) {
        fprintf(stderr, "%s failed with error %d; KEEL_LOG=1 shows the cause\n", action, code);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

// Sends one row to the rank `to`, and takes another from the rank `from`.
static void pass_row(cl_command_queue queue, cl_mem strip, int sent, int to, int taken, int from) {
    double row[WIDTH];
    require(clEnqueueReadBuffer(queue, strip, CL_TRUE, sent * ROW_BYTES, ROW_BYTES, row, 0, NULL, NULL), "reading");
    MPI_Sendrecv_replace(row, WIDTH, MPI_DOUBLE, to, 0, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    require(clEnqueueWriteBuffer(queue, strip, CL_TRUE, taken * ROW_BYTES, ROW_BYTES, row, 0, NULL, NULL), "writing");
}

int main(int count, char **words) {
    int rank, ranks;
    MPI_Init(&count, &words);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    cl_platform_id platform;
    cl_device_id device;
    cl_int code;
    require(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
    require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL), "finding a device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    require(code, "making a context");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &code);
    require(code, "making a queue");
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
    require(clBuildProgram(program, 0, NULL, "", NULL, NULL), "building");
    cl_kernel kernel = clCreateKernel(program, "diffuse", &code);
    require(code, "making the kernel");

    // A wave keeps its shape, and each step shrinks it by a known factor.
    static double wave[ROWS + 2][WIDTH], result[ROWS + 2][WIDTH];
    double along = 2 * M_PI * 3 / WIDTH, down = 2 * M_PI * 5 / (ROWS * ranks);
    for (int y = 1; y <= ROWS; y++)
        for (int x = 0; x < WIDTH; x++) wave[y][x] = sin(along * x + down * (rank * ROWS + y));
    cl_mem strips[2];
    for (int n = 0; n < 2; n++) {
        strips[n] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof wave, wave, &code);
        require(code, "making a buffer");
    }

    int above = (rank + ranks - 1) % ranks, below = (rank + 1) % ranks;
    for (int step = 0; step < STEPS; step++) {
        cl_mem now = strips[step % 2], next = strips[1 - step % 2];
        pass_row(queue, now, 1, above, ROWS + 1, below);
        pass_row(queue, now, ROWS, below, 0, above);
        clSetKernelArg(kernel, 0, sizeof next, &next);
        clSetKernelArg(kernel, 1, sizeof now, &now);
        require(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){WIDTH, ROWS}, NULL, 0, NULL, NULL),
                "launching");
    }
    require(clEnqueueReadBuffer(queue, strips[STEPS % 2], CL_TRUE, 0, sizeof result, result, 0, NULL, NULL), "reading");

    double shrinking = pow(0.2 * (1 + 2 * cos(along) + 2 * cos(down)), STEPS);
    int wrong = 0;
    for (int y = 1; y <= ROWS; y++)
        for (int x = 0; x < WIDTH; x++) wrong += !(fabs(result[y][x] - shrinking * wave[y][x]) < 1e-12);
    MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0) printf("%d ranks, %d steps: %d values differ from the exact solution\n", ranks, STEPS, wrong);

    clReleaseMemObject(strips[0]);
    clReleaseMemObject(strips[1]);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    MPI_Finalize();
    return wrong != 0;
}
