/* The launch timings of latency.c, through an immediate list of Level Zero. Prints "name value" lines.
 *
 * usage: level_zero BINARY
 * BINARY is a native module, whose kernel "k" adds one to an int.
 */
#include <level_zero/ze_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Debian 12's header is too old for it. */
ze_result_t zeCommandListHostSynchronize(ze_command_list_handle_t list, uint64_t timeout);

enum { ROUND_TRIPS = 1000, BURST = 10000 };

static ze_context_handle_t context;
static ze_device_handle_t device;
static ze_command_list_handle_t list;

#define REQUIRE(condition) \
    do { if (!(condition)) { fprintf(stderr, "failed: %s\n", #condition); exit(1); } } while (0)
#define ZE(call) REQUIRE((call) == ZE_RESULT_SUCCESS)

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

static void open_device(void) {
    ze_driver_handle_t driver;
    uint32_t one = 1;
    ze_context_desc_t plain = {ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    ze_command_queue_desc_t queue = {ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC, .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
    ZE(zeInit(0));
    ZE(zeDriverGet(&one, &driver));
    ZE(zeDeviceGet(driver, &one, &device));
    ZE(zeContextCreate(driver, &plain, &context));
    ZE(zeCommandListCreateImmediate(context, device, &queue, &list));
}

static ze_kernel_handle_t load(const char *path) {
    static uint8_t bytes[1 << 20];
    ze_module_handle_t module;
    ze_kernel_handle_t kernel;
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    ze_module_desc_t native = {ZE_STRUCTURE_TYPE_MODULE_DESC, NULL, ZE_MODULE_FORMAT_NATIVE, size, bytes};
    ze_kernel_desc_t named = {ZE_STRUCTURE_TYPE_KERNEL_DESC, .pKernelName = "k"};
    ZE(zeModuleCreate(context, device, &native, &module, NULL));
    ZE(zeKernelCreate(module, &named, &kernel));
    ZE(zeKernelSetGroupSize(kernel, 1, 1, 1));
    return kernel;
}

static void launch(ze_kernel_handle_t kernel) {
    ZE(zeCommandListAppendLaunchKernel(list, kernel, &(ze_group_count_t){1, 1, 1}, NULL, 0, NULL));
}

static void finish(void) { ZE(zeCommandListHostSynchronize(list, UINT64_MAX)); }

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    open_device();
    ze_kernel_handle_t kernel = load(argv[1]);
    int count = 0;
    void *counter;
    ze_device_mem_alloc_desc_t plain = {ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    ZE(zeMemAllocDevice(context, &plain, sizeof count, 0, device, &counter));
    ZE(zeCommandListAppendMemoryCopy(list, counter, &count, sizeof count, NULL, 0, NULL));
    ZE(zeKernelSetArgumentValue(kernel, 0, sizeof counter, &counter));
    launch(kernel);
    finish();

    double start = now();
    for (int i = 0; i < ROUND_TRIPS; i++) {
        launch(kernel);
        finish();
    }
    printf("round_trip %.12f\n", (now() - start) / ROUND_TRIPS);

    start = now();
    for (int i = 0; i < BURST; i++) launch(kernel);
    finish();
    printf("launch_burst %.12f\n", (now() - start) / BURST);

    ZE(zeCommandListAppendMemoryCopy(list, &count, counter, sizeof count, NULL, 0, NULL));
    finish();
    REQUIRE(count == 1 + ROUND_TRIPS + BURST);
    return 0;
}
