// Reserved ranges, physical memory, and the free memory that system management reports.
#include "support.h"

#include <level_zero/zes_api.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr auto NONE = ZE_MEMORY_ACCESS_ATTRIBUTE_NONE;
constexpr auto READ = ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY;
constexpr auto WRITE = ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE;
// The validation layer of Debian 12 takes the hint for required.
static const void *const HINT = (void *)(1ul << 40);

static size_t page_size() {
    size_t page;
    OK(zeVirtualMemQueryPageSize(context, device, 1, &page));
    return page;
}

static char *reserve(size_t pages) {
    char *start;
    OK(zeVirtualMemReserve(context, HINT, pages * page_size(), (void **)&start));
    return start;
}

static ze_physical_mem_handle_t new_physical(size_t pages) {
    ze_physical_mem_desc_t descriptor{ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC, nullptr, 0, pages * page_size()};
    ze_physical_mem_handle_t memory;
    OK(zePhysicalMemCreate(context, device, &descriptor, &memory));
    return memory;
}

static bool leads_with(char *start, size_t pages, ze_memory_access_attribute_t wanted, size_t wanted_pages) {
    ze_memory_access_attribute_t found;
    size_t bytes;
    OK(zeVirtualMemGetAccessAttribute(context, start, pages * page_size(), &found, &bytes));
    return found == wanted && bytes == wanted_pages * page_size();
}

CASE(a_mapped_range_grows_in_place) {
    size_t page = page_size();
    int count = page / sizeof(int);
    char *start = reserve(4);
    auto first = new_physical(1), second = new_physical(1);
    OK(zeVirtualMemMap(context, start, page, first, 0, WRITE));
    run_now(with(basic_kernel("affine"), start, device_ints(count), 3, 1), count);
    OK(zeVirtualMemMap(context, start + page, page, second, 0, WRITE));
    OK(zePhysicalMemDestroy(context, second));
    run_now(with(basic_kernel("affine"), start + page, start, 1, 3 * count), count);
    auto found = download(start, 2 * count);
    for (int i = 0; i < 2 * count; i++) EXPECT(found[i] == 3 * i + 1);
    EXPECT(leads_with(start, 4, WRITE, 2) && leads_with(start + 2 * page, 2, NONE, 2));

    ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    ze_device_handle_t owner;
    OK(zeMemGetAllocProperties(context, start + page + 9, &properties, &owner));
    EXPECT(properties.type == ZE_MEMORY_TYPE_DEVICE && owner == device);

    OK(zeVirtualMemFree(context, start, 4 * page));
    start = reserve(1);
    OK(zeVirtualMemMap(context, start, page, first, 0, READ));
    EXPECT(download(start, 3) == (std::vector{1, 4, 7}));
}

CASE(on_the_cpu_pages_are_mapped_and_protected_separately) {
    size_t page = page_size();
    int count = page / sizeof(int);
    char *whole = reserve(3), *alias = reserve(1);
    auto memory = new_physical(3);
    OK(zeVirtualMemMap(context, whole, 3 * page, memory, 0, WRITE));
    OK(zeVirtualMemMap(context, alias, page, memory, 2 * page, READ));
    run_now(with(basic_kernel("affine"), whole, device_ints(3 * count), 1, 0), 3 * count);
    EXPECT(download(alias, 2) == (std::vector{2 * count, 2 * count + 1}));
    OK(zeVirtualMemSetAccessAttribute(context, whole + page, page, READ));
    EXPECT(leads_with(whole, 3, WRITE, 1) && leads_with(whole + page, 2, READ, 1));
    OK(zeVirtualMemUnmap(context, whole, 2 * page));
    EXPECT(leads_with(whole, 3, NONE, 2) && download(whole + 2 * page, 1)[0] == 2 * count);
    OK(zeVirtualMemUnmap(context, whole, 3 * page));
    EXPECT(leads_with(whole, 3, NONE, 3) && download(alias, 1)[0] == 2 * count);
}

CASE(on_the_cpu_the_hosts_memory_is_mapped_until_its_context_ends) {
    constexpr uint32_t ON_HOST = 0x2;
    size_t page = page_size();
    ze_physical_mem_desc_t descriptor{ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC, nullptr, ON_HOST, page};
    ze_physical_mem_handle_t memory;
    // Debian 12's validation layer does not know the flag.
    decltype(&zePhysicalMemCreate) create;
    OK(zeDriverGetExtensionFunctionAddress(driver, "zePhysicalMemCreate", (void **)&create));
    OK(create(context, nullptr, &descriptor, &memory));
    int *ints = (int *)reserve(1);
    OK(zeVirtualMemMap(context, ints, page, memory, 0, WRITE));
    ints[0] = 20;
    run_now(with(basic_kernel("affine"), ints, ints, 2, 2), 1);
    ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    OK(zeMemGetAllocProperties(context, ints, &properties, nullptr));
    EXPECT(ints[0] == 42 && properties.type == ZE_MEMORY_TYPE_HOST);

    OK(zeContextDestroy(context));
    unsigned char is_resident;
    for (int tries = 0; mincore(ints, 1, &is_resident) == 0; tries++) {
        EXPECT(tries < 10000);
        usleep(1000);
    }
}

CASE(wrong_uses_of_virtual_memory_are_refused) {
    size_t page = page_size();
    char *start = reserve(2);
    auto memory = new_physical(1);
    auto list = immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
    void *other;
    int value = 0;
    REFUSED(zeVirtualMemReserve(context, HINT, page + 1, &other), UNSUPPORTED_SIZE, "page size");
    REFUSED(zeVirtualMemMap(context, start + 8, page, memory, 0, WRITE), UNSUPPORTED_ALIGNMENT, "page size");
    REFUSED(zeVirtualMemMap(context, start + 2 * page, page, memory, 0, WRITE), INVALID_ARGUMENT, "not reserved");
    REFUSED(zeVirtualMemSetAccessAttribute(context, start, page, READ), INVALID_ARGUMENT, "nothing is mapped");
    REFUSED(zeVirtualMemFree(context, start, page), INVALID_ARGUMENT, "exactly");
    REFUSED(zeCommandListAppendMemoryCopy(list, &value, start, 4, nullptr, 0, nullptr), INVALID_ARGUMENT, "not mapped");
    OK(zeVirtualMemMap(context, start, page, memory, 0, READ));
    REFUSED(zeVirtualMemMap(context, start, page, memory, 0, READ), INVALID_ARGUMENT, "mapped already");
    REFUSED(zeCommandListAppendMemoryCopy(list, start, &value, 4, nullptr, 0, nullptr), INVALID_ARGUMENT, "read");
}

CASE(on_the_cpu_management_has_the_name_and_the_free_memory) {
    ze_device_properties_t core{ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    zes_device_properties_t managed{ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    OK(zeDeviceGetProperties(device, &core));
    OK(zesDeviceGetProperties(device, &managed));
    EXPECT(!std::strcmp(managed.core.name, core.name) && !std::strncmp(managed.modelName, core.name, 63));

    uint32_t count = 1;
    zes_mem_handle_t module;
    zes_mem_properties_t properties{ZES_STRUCTURE_TYPE_MEM_PROPERTIES};
    ze_device_memory_properties_t memory{ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES};
    OK(zeDeviceGetMemoryProperties(device, &count, &memory));
    OK(zesDeviceEnumMemoryModules(device, &count, &module));
    OK(zesMemoryGetProperties(module, &properties));
    EXPECT(properties.location == ZES_MEM_LOC_SYSTEM && properties.physicalSize == memory.totalSize);
    auto used = [&] {
        zes_mem_state_t state{ZES_STRUCTURE_TYPE_MEM_STATE};
        OK(zesMemoryGetState(module, &state));
        return state.size - state.free;
    };
    EXPECT(used() == 0);
    int *ints = device_ints(1000);
    auto physical = new_physical(2);
    EXPECT(used() == 4000 + 2 * page_size());
    OK(zeMemFree(context, ints));
    OK(zeVirtualMemMap(context, reserve(2), 2 * page_size(), physical, 0, WRITE));
    OK(zePhysicalMemDestroy(context, physical));
    EXPECT(used() == 2 * page_size());
    OK(zesDeviceEnumFans(device, &count, nullptr));
    EXPECT(count == 0);
}
