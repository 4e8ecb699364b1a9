// What the cases share: the checks, and one device with its context.
#pragma once
#include <level_zero/ze_api.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#define EXPECT(condition)                                                               \
    do {                                                                                \
        if (!(condition)) {                                                             \
            std::fprintf(stderr, "%s:%d: false: %s\n", __FILE__, __LINE__, #condition); \
            std::exit(1);                                                               \
        }                                                                               \
    } while (0)

#define OK(call) expect_result(call, ZE_RESULT_SUCCESS, "", __FILE__, __LINE__)
#define NOT_READY(call) expect_result(call, ZE_RESULT_NOT_READY, "", __FILE__, __LINE__)
// The driver's message must contain `words`.
#define REFUSED(call, code, words) expect_result(call, ZE_RESULT_ERROR_##code, words, __FILE__, __LINE__)

#define CASE(name)                                                            \
    static void name();                                                       \
    static const bool name##_is_listed = cases().emplace(#name, name).second; \
    static void name()

constexpr uint64_t FOREVER = UINT64_MAX;
constexpr uint64_t MILLISECOND = 1000000;

extern ze_driver_handle_t driver;
extern ze_device_handle_t device;
extern ze_context_handle_t context;

std::map<std::string, void (*)()> &cases();
void expect_result(ze_result_t found, ze_result_t wanted, const char *words, const char *file, int line);

// The bytes of NAME.spv, from the working folder.
std::vector<uint8_t> spirv(const std::string &name);
ze_module_desc_t describe(const std::vector<uint8_t> &bytes, ze_module_format_t format = ZE_MODULE_FORMAT_IL_SPIRV);
ze_module_handle_t new_module(const ze_module_desc_t &descriptor);
ze_kernel_handle_t new_kernel(ze_module_handle_t module, const char *name);
ze_kernel_handle_t basic_kernel(const char *name);

ze_command_queue_handle_t new_queue();
ze_command_list_handle_t new_list();
ze_command_list_handle_t immediate_list(ze_command_queue_mode_t mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS);
ze_event_handle_t new_event(ze_event_pool_flags_t flags = 0);

// Both hold 0, 1, 2 and so on.
int *host_ints(int count);
int *device_ints(int count);
std::vector<int> download(const void *from, int count);

template <class... Arguments> ze_kernel_handle_t with(ze_kernel_handle_t kernel, Arguments... arguments) {
    uint32_t index = 0;
    (OK(zeKernelSetArgumentValue(kernel, index++, sizeof arguments, &arguments)), ...);
    return kernel;
}

void launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel, uint32_t groups,
            ze_event_handle_t signal = nullptr, std::vector<ze_event_handle_t> waits = {});
void run_now(ze_kernel_handle_t kernel, uint32_t groups);
