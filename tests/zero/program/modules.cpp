// Modules, linking and kernels.
#include "support.h"

using Ints = std::vector<int>;

static std::vector<uint8_t> binary_of(ze_module_handle_t module) {
    size_t size = 0;
    OK(zeModuleGetNativeBinary(module, &size, nullptr));
    std::vector<uint8_t> bytes(size);
    OK(zeModuleGetNativeBinary(module, &size, bytes.data()));
    return bytes;
}

static std::string text_of(ze_module_build_log_handle_t log) {
    size_t size = 0;
    OK(zeModuleBuildLogGetString(log, &size, nullptr));
    std::vector<char> text(size);
    OK(zeModuleBuildLogGetString(log, &size, text.data()));
    OK(zeModuleBuildLogDestroy(log));
    return text.data();
}

// The first element after one work-item has run on `first`.
static int result_of(ze_module_handle_t module, const char *kernel, int first) {
    int *value = host_ints(1);
    *value = first;
    run_now(with(new_kernel(module, kernel), value), 1);
    return *value;
}

CASE(a_value_may_have_further_zeros_or_lack_its_padding) {
    int *values = device_ints(2);
    run_now(with(basic_kernel("affine"), values, values, uint64_t{0}, uint64_t{7}), 2);
    EXPECT(download(values, 2) == (Ints{7, 7}));
    struct {
        int x, y, z;
    } digits{1, 2, 3};
    run_now(with(basic_kernel("join_digits"), values, digits), 1);
    EXPECT(download(values, 2) == (Ints{123, 7}));
}

CASE(a_cooperative_launch_may_have_the_suggested_groups) {
    auto kernel = basic_kernel("affine");
    auto list = immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
    ze_group_count_t groups{0, 1, 1};
    OK(zeKernelSuggestMaxCooperativeGroupCount(kernel, &groups.groupCountX));
    EXPECT(groups.groupCountX > 1);
    int *values = device_ints(groups.groupCountX);
    with(kernel, values, values, 2, 7);
    OK(zeCommandListAppendLaunchCooperativeKernel(list, kernel, &groups, nullptr, 0, nullptr));
    Ints results = download(values, groups.groupCountX);
    for (int n = 0; n < int(groups.groupCountX); n++) EXPECT(results[n] == 2 * n + 7);
    groups.groupCountY = 1024;
    REFUSED(zeCommandListAppendLaunchCooperativeKernel(list, kernel, &groups, nullptr, 0, nullptr), INVALID_ARGUMENT,
            "are to cooperate, and the limit is");
}

CASE(the_second_group_of_queues_copies) {
    ze_command_queue_group_properties_t groups[3] = {};
    uint32_t count = 3;
    OK(zeDeviceGetCommandQueueGroupProperties(device, &count, groups));
    EXPECT(count == 2 && groups[1].flags == ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY);
    ze_command_queue_desc_t descriptor{ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC};
    descriptor.ordinal = 1;
    descriptor.mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
    ze_command_list_handle_t list;
    OK(zeCommandListCreateImmediate(context, device, &descriptor, &list));
    Ints found(3);
    OK(zeCommandListAppendMemoryCopy(list, found.data(), device_ints(3), 3 * sizeof(int), nullptr, 0, nullptr));
    EXPECT(found == (Ints{0, 1, 2}));
}

CASE(groups_and_offsets_shape_the_range) {
    int *out = device_ints(4 * 6);
    auto kernel = with(basic_kernel("ids"), out);
    ze_group_count_t groups{2, 2, 1};
    OK(zeKernelSetGroupSize(kernel, 2, 3, 1));
    OK(zeKernelSetGlobalOffsetExp(kernel, 5, 1, 0));
    OK(zeCommandListAppendLaunchKernel(immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS), kernel, &groups, nullptr, 0,
                                       nullptr));
    auto found = download(out, 4 * 6);
    for (int i = 0; i < 4 * 6; i++) EXPECT(found[i] == 5 + i % 4 + 100 * (1 + i / 4) + 10000 * (i / 4 % 3));
    uint32_t x, y, z;
    OK(zeKernelSuggestGroupSize(kernel, 7 * 64, 15, 1, &x, &y, &z));
    EXPECT(7 * 64 % x == 0 && 15 % y == 0 && z == 1 && x > 1);
}

CASE(a_kernel_has_local_memory_and_its_required_group) {
    int *data = device_ints(32);
    auto kernel = with(basic_kernel("reverse"), data);
    ze_kernel_properties_t properties{ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES};
    OK(zeKernelGetProperties(kernel, &properties));
    EXPECT(properties.numKernelArgs == 2 && properties.requiredGroupSizeX == 16);
    OK(zeKernelSetArgumentValue(kernel, 1, 64, nullptr));
    run_now(kernel, 2);
    auto found = download(data, 32);
    for (int i = 0; i < 32; i++) EXPECT(found[i] == (i ^ 15));
}

CASE(constants_are_specialised_and_stay_so_in_the_binary) {
    const uint32_t ids[] = {8, 7};
    const int factor = 9;
    const bool negated = true;
    const void *values[] = {&factor, &negated};
    ze_module_constants_t constants{2, ids, values};
    auto bytes = spirv("constants");
    auto descriptor = describe(bytes);
    descriptor.pConstants = &constants;
    auto module = new_module(descriptor);
    for (auto it : {module, new_module(describe(binary_of(module), ZE_MODULE_FORMAT_NATIVE))}) {
        int *out = device_ints(3);
        run_now(with(new_kernel(it, "k"), out), 3);
        EXPECT(download(out, 3) == (Ints{-10, -20, -30}));
    }
}

CASE(an_unknown_flag_is_a_warning) {
    auto bytes = spirv("constants");
    auto descriptor = describe(bytes);
    descriptor.pBuildFlags = "-ze-opt-disable -ze-go-faster -g";
    ze_module_handle_t module;
    ze_module_build_log_handle_t log;
    OK(zeModuleCreate(context, device, &descriptor, &module, &log));
    EXPECT(text_of(log) == "warning: the build flag '-ze-go-faster' is not known, and is ignored\n");
    EXPECT(result_of(module, "k", 0) == 10);
}

CASE(linked_modules_share_a_variable) {
    for (bool is_native : {false, true}) {
        ze_module_handle_t modules[] = {new_module(describe(spirv("importer"))),
                                        new_module(describe(spirv("exporter")))};
        for (auto &module : modules)
            module = is_native ? new_module(describe(binary_of(module), ZE_MODULE_FORMAT_NATIVE)) : module;
        ze_module_properties_t properties{ZE_STRUCTURE_TYPE_MODULE_PROPERTIES};
        OK(zeModuleGetProperties(modules[0], &properties));
        EXPECT(properties.flags == ZE_MODULE_PROPERTY_FLAG_IMPORTS);
        OK(zeModuleDynamicLink(2, modules, nullptr));
        EXPECT(result_of(modules[0], "counting", 5) == 105 && result_of(modules[1], "peek", 0) == 105);
        void *total;
        size_t size;
        OK(zeModuleGetGlobalPointer(modules[1], "total", &size, &total));
        EXPECT(size == 4 && download(total, 1)[0] == 105);
        uint32_t count = 2;
        const char *names[2];
        OK(zeModuleGetKernelNames(modules[0], &count, names));
        EXPECT(count == 1 && names[0] == std::string("counting"));
    }
}

CASE(a_link_that_cannot_be_right_is_refused) {
    ze_module_handle_t modules[] = {new_module(describe(spirv("importer"))), new_module(describe(spirv("exporter")))};
    ze_kernel_desc_t descriptor{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, "counting"};
    ze_kernel_handle_t kernel;
    ze_module_build_log_handle_t log;
    REFUSED(zeKernelCreate(modules[0], &descriptor, &kernel), INVALID_MODULE_UNLINKED, "undefined function 'count'");
    REFUSED(zeModuleDynamicLink(1, modules, &log), MODULE_LINK_FAILURE, "'count'");
    EXPECT(text_of(log).find("undefined function 'count'") != std::string::npos);
    EXPECT(result_of(modules[1], "peek", 0) == 100);
    REFUSED(zeModuleDynamicLink(2, modules, nullptr), MODULE_LINK_FAILURE, "a module with variables");
}

CASE(a_program_is_made_of_several_modules) {
    auto importer = spirv("importer"), exporter = spirv("exporter");
    const size_t sizes[] = {importer.size(), exporter.size()};
    const uint8_t *inputs[] = {importer.data(), exporter.data()};
    ze_module_program_exp_desc_t program{ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC, nullptr, 2, sizes, inputs};
    auto descriptor = describe(importer);
    descriptor.pNext = &program;
    EXPECT(result_of(new_module(descriptor), "counting", 11) == 111);
}

CASE(a_kernel_calls_what_the_host_points_to) {
    auto module = new_module(describe(spirv("pointers")));
    for (auto [name, wanted] : {std::pair{"square", 9}, {"next", 4}}) {
        int *out = host_ints(3);
        OK(zeModuleGetFunctionPointer(module, name, (void **)out));
        run_now(with(new_kernel(module, "k"), out), 1);
        EXPECT(out[2] == wanted);
    }
}

CASE(a_fat_binary_is_built_from_its_spirv) {
    int *out = device_ints(2);
    auto module = new_module(describe(spirv("fat"), ZE_MODULE_FORMAT_NATIVE));
    run_now(with(new_kernel(module, "affine"), out, out, 3, 4), 2);
    EXPECT(download(out, 2) == (Ints{4, 7}));
    auto bytes = spirv("lean");
    auto descriptor = describe(bytes, ZE_MODULE_FORMAT_NATIVE);
    REFUSED(zeModuleCreate(context, device, &descriptor, &module, nullptr), MODULE_BUILD_FAILURE, "-fsycl-targets");
}
