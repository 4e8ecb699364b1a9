// Allocations, copies, fills and images.
#include "support.h"

using Ints = std::vector<int>;

CASE(allocations_know_their_kind_and_range) {
    ze_device_mem_alloc_desc_t on_device{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    ze_host_mem_alloc_desc_t on_host{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    int *shared, own = 0;
    OK(zeMemAllocShared(context, &on_device, &on_host, 40, 1 << 16, device, (void **)&shared));
    EXPECT((uintptr_t)shared % (1 << 16) == 0);
    const std::pair<int *, ze_memory_type_t> all[] = {{host_ints(10), ZE_MEMORY_TYPE_HOST},
                                                      {device_ints(10), ZE_MEMORY_TYPE_DEVICE},
                                                      {shared, ZE_MEMORY_TYPE_SHARED}};
    ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    for (auto [start, kind] : all) {
        ze_device_handle_t owner;
        void *base;
        size_t size;
        OK(zeMemGetAllocProperties(context, start + 9, &properties, &owner));
        OK(zeMemGetAddressRange(context, start + 9, &base, &size));
        EXPECT(properties.type == kind && base == start && size == 40);
        EXPECT(owner == (kind == ZE_MEMORY_TYPE_HOST ? nullptr : device));
        OK(zeMemFree(context, start));
    }
    OK(zeMemGetAllocProperties(context, &own, &properties, nullptr));
    EXPECT(properties.type == ZE_MEMORY_TYPE_UNKNOWN);
}

template <class... Arguments> static ze_result_t call_by_name(const char *name, Arguments... arguments) {
    ze_result_t (*function)(ze_driver_handle_t, Arguments...);
    OK(zeDriverGetExtensionFunctionAddress(driver, name, (void **)&function));
    return function(driver, arguments...);
}

CASE(imported_memory_is_host_memory_until_its_release) {
    Ints own(5000, -1);
    int *start = own.data() + 3, *base = nullptr;
    auto kind = [&] {
        ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
        OK(zeMemGetAllocProperties(context, start + 9, &properties, nullptr));
        return properties.type;
    };
    OK(call_by_name("zexDriverImportExternalPointer", start, size_t{16000}));
    OK(call_by_name("zexDriverGetHostPointerBaseAddress", start + 9, &base));
    EXPECT(base == start && kind() == ZE_MEMORY_TYPE_HOST);
    EXPECT(call_by_name("zexDriverImportExternalPointer", own.data(), size_t{16}) == ZE_RESULT_ERROR_INVALID_ARGUMENT);
    EXPECT(zeMemFree(context, start) == ZE_RESULT_ERROR_INVALID_ARGUMENT);
    run_now(with(basic_kernel("affine"), start, device_ints(4000), 2, 1), 4000);
    for (int i = 0; i < 5000; i++) EXPECT(own[i] == (i < 3 || i >= 4003 ? -1 : 2 * (i - 3) + 1));
    OK(call_by_name("zexDriverReleaseImportedPointer", start));
    EXPECT(kind() == ZE_MEMORY_TYPE_UNKNOWN);
    EXPECT(call_by_name("zexDriverReleaseImportedPointer", host_ints(1)) == ZE_RESULT_ERROR_INVALID_ARGUMENT);
}

CASE(a_fill_and_a_region_copy_touch_only_their_bytes) {
    int *cube = device_ints(4 * 4 * 4), *to = device_ints(12), pattern[] = {-1, -2};
    auto list = immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
    OK(zeCommandListAppendMemoryFill(list, to, pattern, 8, 40, nullptr, 0, nullptr));
    ze_copy_region_t from_region{4, 2, 1, 8, 2, 2}, to_region{0, 0, 0, 8, 2, 2};
    OK(zeCommandListAppendMemoryCopyRegion(list, to, &to_region, 8, 20, cube, &from_region, 16, 64, nullptr, 0,
                                           nullptr));
    EXPECT(download(to, 12) == (Ints{25, 26, 29, 30, -1, 41, 42, 45, 46, -2, 10, 11}));
}

CASE(memory_outlives_the_work_that_came_before_its_release) {
    int *in = device_ints(1 << 20), *out = host_ints(1 << 20);
    auto go = new_event(), done = new_event();
    launch(immediate_list(), with(basic_kernel("affine"), out, in, 2, 1), 1 << 20, done, {go});
    OK(zeMemFree(context, in));
    OK(zeEventHostSignal(go));
    OK(zeEventHostSynchronize(done, FOREVER));
    for (int i = 0; i < 1 << 20; i++) EXPECT(out[i] == 2 * i + 1);
}

static ze_image_handle_t new_image(ze_image_format_swizzle_t red, ze_image_format_swizzle_t blue) {
    ze_image_format_t format{
        ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8, ZE_IMAGE_FORMAT_TYPE_SINT, red, ZE_IMAGE_FORMAT_SWIZZLE_G, blue,
        ZE_IMAGE_FORMAT_SWIZZLE_A};
    ze_image_desc_t descriptor{
        ZE_STRUCTURE_TYPE_IMAGE_DESC, nullptr, ZE_IMAGE_FLAG_KERNEL_WRITE, ZE_IMAGE_TYPE_2D, format, 3, 2};
    ze_image_handle_t image;
    OK(zeImageCreate(context, device, &descriptor, &image));
    return image;
}

CASE(images_are_sampled_through_their_swizzle) {
    auto image = new_image(ZE_IMAGE_FORMAT_SWIZZLE_B, ZE_IMAGE_FORMAT_SWIZZLE_R);
    const int8_t row[] = {1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0};
    ze_image_region_t second_row{0, 1, 0, 3, 1, 1};
    auto list = immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
    OK(zeCommandListAppendImageCopyFromMemory(list, image, row, &second_row, nullptr, 0, nullptr));
    for (auto mode : {ZE_SAMPLER_ADDRESS_MODE_CLAMP, ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER}) {
        ze_sampler_desc_t descriptor{ZE_STRUCTURE_TYPE_SAMPLER_DESC, nullptr, mode};
        ze_sampler_handle_t sampler;
        OK(zeSamplerCreate(context, device, &descriptor, &sampler));
        int *out = device_ints(5), edge = mode == ZE_SAMPLER_ADDRESS_MODE_CLAMP;
        run_now(with(basic_kernel("sample"), out, image, sampler), 5);
        EXPECT(download(out, 5) == (Ints{1002 * edge, 1002, 3004, 5006, 5006 * edge}));
    }
}

CASE(images_are_written_and_copied) {
    auto painted = new_image(ZE_IMAGE_FORMAT_SWIZZLE_R, ZE_IMAGE_FORMAT_SWIZZLE_B);
    auto copy = new_image(ZE_IMAGE_FORMAT_SWIZZLE_R, ZE_IMAGE_FORMAT_SWIZZLE_B);
    auto list = immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
    ze_group_count_t groups{3, 2, 1};
    ze_image_region_t corner{0, 0, 0, 1, 1, 1}, far_corner{2, 1, 0, 1, 1, 1};
    Ints pixels(8, -1);
    OK(zeCommandListAppendLaunchKernel(list, with(basic_kernel("paint"), painted), &groups, nullptr, 0, nullptr));
    OK(zeCommandListAppendImageCopy(list, copy, painted, nullptr, 0, nullptr));
    OK(zeCommandListAppendImageCopyRegion(list, copy, painted, &corner, &far_corner, nullptr, 0, nullptr));
    ze_image_region_t no_rows{0, 0, 0, 1, 0, 1};
    OK(zeCommandListAppendImageCopyRegion(list, copy, painted, &no_rows, &no_rows, nullptr, 0, nullptr));
    OK(zeCommandListAppendImageCopyToMemoryExt(list, pixels.data(), copy, nullptr, 16, 0, nullptr, 0, nullptr));
    EXPECT(pixels == (Ints{0x9070102, 0x9070001, 0x9070002, -1, 0x9070100, 0x9070101, 0x9070102, -1}));
}
