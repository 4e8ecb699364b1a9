// Runs the case that its argument names, on the first device.
#include "support.h"

#include <fstream>
#include <iterator>
#include <numeric>

ze_driver_handle_t driver;
ze_device_handle_t device;
ze_context_handle_t context;

std::map<std::string, void (*)()> &cases() {
    static std::map<std::string, void (*)()> all;
    return all;
}

// The call is later than Debian's headers.
static const char *last_message() {
    static ze_result_t (*ask)(ze_driver_handle_t, const char **);
    const char *message = "";
    if (ask || !zeDriverGetExtensionFunctionAddress(driver, "zeDriverGetLastErrorDescription", (void **)&ask))
        ask(driver, &message);
    return message;
}

void expect_result(ze_result_t found, ze_result_t wanted, const char *words, const char *file, int line) {
    if (found == wanted && (!*words || std::strstr(last_message(), words))) return;
    std::fprintf(stderr, "%s:%d: %#x, not %#x: %s\n", file, line, found, wanted, driver ? last_message() : "");
    std::exit(1);
}

std::vector<uint8_t> spirv(const std::string &name) {
    std::ifstream file(name + ".spv", std::ios::binary);
    EXPECT(file.good());
    return {std::istreambuf_iterator<char>(file), {}};
}

ze_module_desc_t describe(const std::vector<uint8_t> &bytes, ze_module_format_t format) {
    return {ZE_STRUCTURE_TYPE_MODULE_DESC, nullptr, format, bytes.size(), bytes.data()};
}

ze_module_handle_t new_module(const ze_module_desc_t &descriptor) {
    ze_module_handle_t module;
    OK(zeModuleCreate(context, device, &descriptor, &module, nullptr));
    return module;
}

ze_kernel_handle_t new_kernel(ze_module_handle_t module, const char *name) {
    ze_kernel_desc_t descriptor{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, name};
    ze_kernel_handle_t kernel;
    OK(zeKernelCreate(module, &descriptor, &kernel));
    return kernel;
}

ze_kernel_handle_t basic_kernel(const char *name) {
    static ze_module_handle_t module = new_module(describe(spirv("basic")));
    return new_kernel(module, name);
}

ze_command_queue_handle_t new_queue() {
    ze_command_queue_desc_t descriptor{ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC};
    ze_command_queue_handle_t queue;
    OK(zeCommandQueueCreate(context, device, &descriptor, &queue));
    return queue;
}

ze_command_list_handle_t new_list() {
    ze_command_list_desc_t descriptor{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC};
    ze_command_list_handle_t list;
    OK(zeCommandListCreate(context, device, &descriptor, &list));
    return list;
}

ze_command_list_handle_t immediate_list(ze_command_queue_mode_t mode) {
    ze_command_queue_desc_t descriptor{ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC, nullptr, 0, 0, 0, mode};
    ze_command_list_handle_t list;
    OK(zeCommandListCreateImmediate(context, device, &descriptor, &list));
    return list;
}

static ze_command_list_handle_t synchronous_list() {
    static ze_command_list_handle_t list = immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
    return list;
}

ze_event_handle_t new_event(ze_event_pool_flags_t flags) {
    ze_event_pool_desc_t of_pool{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr, flags | ZE_EVENT_POOL_FLAG_HOST_VISIBLE,
                                 1};
    ze_event_desc_t of_event{ZE_STRUCTURE_TYPE_EVENT_DESC};
    ze_event_pool_handle_t pool;
    ze_event_handle_t event;
    OK(zeEventPoolCreate(context, &of_pool, 0, nullptr, &pool));
    OK(zeEventCreate(pool, &of_event, &event));
    return event;
}

int *host_ints(int count) {
    ze_host_mem_alloc_desc_t descriptor{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    int *ints;
    OK(zeMemAllocHost(context, &descriptor, count * sizeof(int), 0, (void **)&ints));
    std::iota(ints, ints + count, 0);
    return ints;
}

int *device_ints(int count) {
    ze_device_mem_alloc_desc_t descriptor{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    int *ints, *values = host_ints(count);
    OK(zeMemAllocDevice(context, &descriptor, count * sizeof(int), 0, device, (void **)&ints));
    OK(zeCommandListAppendMemoryCopy(synchronous_list(), ints, values, count * sizeof(int), nullptr, 0, nullptr));
    OK(zeMemFree(context, values));
    return ints;
}

std::vector<int> download(const void *from, int count) {
    std::vector<int> ints(count);
    OK(zeCommandListAppendMemoryCopy(synchronous_list(), ints.data(), from, count * sizeof(int), nullptr, 0, nullptr));
    return ints;
}

void launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel, uint32_t groups, ze_event_handle_t signal,
            std::vector<ze_event_handle_t> waits) {
    ze_group_count_t count{groups, 1, 1};
    OK(zeCommandListAppendLaunchKernel(list, kernel, &count, signal, waits.size(), waits.data()));
}

void run_now(ze_kernel_handle_t kernel, uint32_t groups) { launch(synchronous_list(), kernel, groups); }

int main(int count, char **words) {
    EXPECT(count == 2);
    uint32_t one = 1;
    ze_context_desc_t descriptor{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    OK(zeInit(0));
    OK(zeDriverGet(&one, &driver));
    OK(zeDeviceGet(driver, &one, &device));
    OK(zeContextCreate(driver, &descriptor, &context));
    cases().at(words[1])();
}
