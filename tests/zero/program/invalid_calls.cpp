// Bad input gets the specification's code and a message. A case whose name begins with `observed` is checked from
// outside.
#include "support.h"

CASE(bad_handles_and_pointers) {
    auto event = new_event();
    auto list = new_list();
    OK(zeEventDestroy(event));
    REFUSED(zeEventHostSignal(event), INVALID_NULL_HANDLE, "is no event, or one that was destroyed");
    REFUSED(zeEventHostSignal((ze_event_handle_t)list), INVALID_NULL_HANDLE, "is no event");
    REFUSED(zeCommandListClose(nullptr), INVALID_NULL_HANDLE, "the command list is NULL");
    REFUSED(zeDeviceGetProperties(device, nullptr), INVALID_NULL_POINTER, "pDeviceProperties is NULL");
    REFUSED(zeCommandListAppendBarrier(list, nullptr, 2, nullptr), INVALID_SIZE, "phWaitEvents is NULL");
}

CASE(bad_structures) {
    ze_command_list_desc_t wrong{ZE_STRUCTURE_TYPE_FENCE_DESC}, untyped{};
    ze_command_list_handle_t list;
    REFUSED(zeCommandListCreate(context, device, &wrong, &list), INVALID_ARGUMENT, "stype 0x12, and must have 0xf");
    OK(zeCommandListCreate(context, device, &untyped, &list));
    untyped.flags = 1 << 20;
    REFUSED(zeCommandListCreate(context, device, &untyped, &list), INVALID_ENUMERATION, "flags");
}

CASE(unknown_extensions_are_skipped) {
    ze_float_atomic_ext_properties_t atomics{ZE_STRUCTURE_TYPE_FLOAT_ATOMIC_EXT_PROPERTIES};
    ze_device_p2p_properties_t unknown{(ze_structure_type_t)0x7654321, &atomics, 77};
    ze_device_module_properties_t properties{ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES, &unknown};
    OK(zeDeviceGetModuleProperties(device, &properties));
    EXPECT(properties.pNext == &unknown && unknown.flags == 77);
    EXPECT(atomics.fp32Flags & ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_ADD);
}

CASE(lists_in_the_wrong_state) {
    auto queue = new_queue();
    auto list = new_list(), immediate = immediate_list();
    REFUSED(zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr), INVALID_ARGUMENT, "is not closed");
    REFUSED(zeCommandQueueExecuteCommandLists(queue, 1, &immediate, nullptr), INVALID_COMMAND_LIST_TYPE,
            "is immediate");
    OK(zeCommandListClose(list));
    REFUSED(zeCommandListAppendBarrier(list, nullptr, 0, nullptr), INVALID_ARGUMENT, "is closed");
}

CASE(bad_memory) {
    ze_host_mem_alloc_desc_t descriptor{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    int *ints = device_ints(8), *more = host_ints(9);
    void *pointer;
    auto list = new_list();
    ze_ipc_mem_handle_t handle;
    REFUSED(zeMemAllocHost(context, &descriptor, 0, 0, &pointer), UNSUPPORTED_SIZE, "size is 0");
    REFUSED(zeMemAllocHost(context, &descriptor, 8, 24, &pointer), UNSUPPORTED_ALIGNMENT, "alignment is 24");
    REFUSED(zeMemFree(context, ints + 1), INVALID_ARGUMENT, "4 bytes from the start of a device allocation");
    REFUSED(zeCommandListAppendMemoryCopy(list, ints, more, 36, nullptr, 0, nullptr), INVALID_ARGUMENT,
            "the destination ends at byte 36 of an allocation that has 32");
    REFUSED(zeCommandListAppendMemoryCopy(list, ints, ints + 1, 8, nullptr, 0, nullptr), OVERLAPPING_REGIONS,
            "overlap");
    REFUSED(zeMemGetIpcHandle(context, ints, &handle), UNSUPPORTED_FEATURE, "zeMemGetIpcHandle");
}

CASE(bad_modules_and_kernels) {
    auto bytes = spirv("basic");
    auto as_native = describe(bytes, ZE_MODULE_FORMAT_NATIVE), cut_short = describe(bytes);
    cut_short.inputSize = 12;
    ze_module_handle_t module;
    REFUSED(zeModuleCreate(context, device, &as_native, &module, nullptr), INVALID_NATIVE_BINARY, "binary");
    REFUSED(zeModuleCreate(context, device, &cut_short, &module, nullptr), MODULE_BUILD_FAILURE, "SPIR-V");
    auto kernel = basic_kernel("affine");
    ze_group_count_t groups{1, 1, 1};
    REFUSED(zeKernelSetArgumentValue(kernel, 4, 4, &groups), INVALID_KERNEL_ARGUMENT_INDEX, "has 4 arguments");
    REFUSED(zeKernelSetArgumentValue(kernel, 2, 8, &groups), INVALID_KERNEL_ARGUMENT_SIZE,
            "argSize is 8, and must be 4");
    REFUSED(zeKernelSetArgumentValue(kernel, 2, 2, &groups), INVALID_KERNEL_ARGUMENT_SIZE,
            "argSize is 2, and must be 4");
    REFUSED(zeKernelSetArgumentValue(kernel, 2, 3, &groups), INVALID_KERNEL_ARGUMENT_SIZE,
            "argSize is 3, and must be 4");
    REFUSED(zeKernelSetGroupSize(basic_kernel("reverse"), 8, 1, 1), INVALID_GROUP_SIZE_DIMENSION,
            "requires [16, 1, 1]");
    REFUSED(zeCommandListAppendLaunchKernel(new_list(), kernel, &groups, nullptr, 0, nullptr), INVALID_ARGUMENT,
            "is not set");
}

CASE(on_the_cpu_a_fault_is_reported_and_the_list_works_again) {
    int *value = host_ints(1);
    auto list = immediate_list();
    auto done = new_event();
    launch(list, with(basic_kernel("affine"), (int *)nullptr, value, 1, 1), 1, done);
    REFUSED(zeEventHostSynchronize(done, FOREVER), DEVICE_LOST, "through a null pointer");
    OK(zeEventHostReset(done));
    launch(list, with(basic_kernel("affine"), value, value, 1, 1), 1, done);
    OK(zeEventHostSynchronize(done, FOREVER));
    EXPECT(*value == 1);
}

CASE(observed_overrun) {
    int *data = device_ints(10);
    run_now(with(basic_kernel("affine"), data, device_ints(11), 1, 1), 11);
}

CASE(observed_device_type) {
    ze_device_properties_t properties{ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    OK(zeDeviceGetProperties(device, &properties));
    std::puts(properties.type == ZE_DEVICE_TYPE_GPU ? "GPU" : properties.type == ZE_DEVICE_TYPE_CPU ? "CPU" : "other");
    std::puts(properties.vendorId ? "of a vendor" : "of none");
}

CASE(properties_whose_type_is_left_unset) {
    for (auto leftover : {0x1u, 0x5c3e91a0u}) {
        ze_device_compute_properties_t compute{static_cast<ze_structure_type_t>(leftover)};
        OK(zeDeviceGetComputeProperties(device, &compute));
        EXPECT(compute.maxTotalGroupSize >= 256 && compute.numSubGroupSizes > 0);
        ze_device_cache_properties_t cache{static_cast<ze_structure_type_t>(leftover)};
        uint32_t count = 1;
        OK(zeDeviceGetCacheProperties(device, &count, &cache));
        EXPECT(count == 1);
    }
    REFUSED(zeDeviceGetComputeProperties(device, nullptr), INVALID_NULL_POINTER, "pComputeProperties");
    ze_device_image_properties_t image{ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES};
    REFUSED(zeDeviceGetImageProperties(device, &image), INVALID_ARGUMENT, "stype 0x1, and must have 0xa");
}
