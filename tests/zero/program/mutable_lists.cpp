// Mutable command lists. They are later than Debian's headers, so their structures are declared here.
#include "support.h"

using Ints = std::vector<int>;

template <uint32_t TYPE> struct Link {
    uint32_t type = TYPE;
    const void *next = nullptr;
};
template <uint32_t TYPE> struct Flags {
    Link<TYPE> link;
    uint32_t flags = 0;
};
struct NewArgument {
    Link<0x20019> link;
    uint64_t id;
    uint32_t index;
    size_t size;
    const void *value;
};
struct NewGroupCount {
    Link<0x2001A> link;
    uint64_t id;
    const ze_group_count_t *groups;
};
template <uint32_t TYPE> struct NewTriple {
    Link<TYPE> link;
    uint64_t id;
    uint32_t x, y, z;
};
using NewGroupSize = NewTriple<0x2001B>;
using NewOffset = NewTriple<0x2001C>;

constexpr uint32_t ARGUMENTS = 0x1, KERNEL = 0x40;

template <class... Arguments> static ze_result_t call(const char *name, Arguments... arguments) {
    ze_result_t (*function)(Arguments...);
    OK(zeDriverGetExtensionFunctionAddress(driver, name, (void **)&function));
    return function(arguments...);
}

static ze_command_list_handle_t mutable_list() {
    Flags<0x20016> is_mutable;
    ze_command_list_desc_t descriptor{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, &is_mutable};
    ze_command_list_handle_t list;
    OK(zeCommandListCreate(context, device, &descriptor, &list));
    return list;
}

static uint64_t next_id(ze_command_list_handle_t list, uint32_t flags = 0, std::vector<ze_kernel_handle_t> all = {}) {
    Flags<0x20017> descriptor{{}, flags};
    uint64_t id;
    OK(call("zeCommandListGetNextCommandIdWithKernelsExp", list, &descriptor, uint32_t(all.size()), all.data(), &id));
    return id;
}

static ze_result_t update(ze_command_list_handle_t list, const void *first) {
    Flags<0x20018> descriptor;
    descriptor.link.next = first;
    return call("zeCommandListUpdateMutableCommandsExp", list, &descriptor);
}

static void close_and_run(ze_command_list_handle_t list) {
    static auto queue = new_queue();
    OK(zeCommandListClose(list));
    OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr));
    OK(zeCommandQueueSynchronize(queue, FOREVER));
}

CASE(one_update_changes_many_commands_of_a_fused_list) {
    constexpr int COMMANDS = 300;
    auto list = mutable_list();
    int *sums = device_ints(2), terms[COMMANDS];
    auto kernel = with(basic_kernel("affine"), sums, sums, 1, 1);
    std::vector<NewArgument> changes(COMMANDS);
    for (int n = 0; n < COMMANDS; n++) {
        terms[n] = n;
        changes[n] = {{}, next_id(list), 3, sizeof(int), terms + n};
        changes[n].link.next = n ? &changes[n - 1] : nullptr;
        launch(list, kernel, 2);
    }
    for (int run = 0; run < 3; run++) close_and_run(list);
    OK(update(list, &changes.back()));
    for (int run = 0; run < 3; run++) close_and_run(list);
    int sum = 3 * COMMANDS + 3 * COMMANDS * (COMMANDS - 1) / 2;
    EXPECT(download(sums, 2) == (Ints{sum, sum + 1}));
}

CASE(a_range_is_updated) {
    auto list = mutable_list();
    int *out = device_ints(8);
    uint64_t id = next_id(list);
    launch(list, with(basic_kernel("ids"), out), 1);
    close_and_run(list);
    ze_group_count_t groups{3, 1, 1};
    NewGroupCount count{{}, id, &groups};
    NewGroupSize size{{0x2001B, &count}, id, 1, 2, 1};
    NewOffset offset{{0x2001C, &size}, id, 5, 1, 0};
    OK(update(list, &offset));
    close_and_run(list);
    EXPECT(download(out, 8) == (Ints{105, 106, 107, 10205, 10206, 10207, 6, 7}));
}

CASE(a_kernel_is_replaced_by_a_listed_one) {
    auto list = mutable_list();
    int *out = device_ints(2);
    auto affine = with(basic_kernel("affine"), out, out, 1, 50), ids = basic_kernel("ids");
    auto unlisted = basic_kernel("ids");
    uint64_t id = next_id(list, KERNEL | ARGUMENTS, {affine, ids});
    launch(list, affine, 2);
    close_and_run(list);
    EXPECT(download(out, 2) == (Ints{50, 51}));
    const char *replace = "zeCommandListUpdateMutableCommandKernelsExp";
    expect_result(call(replace, list, 1u, &id, &unlisted), ze_result_t(0x7800001C), "not listed", __FILE__, __LINE__);
    OK(call(replace, list, 1u, &id, &ids));
    REFUSED(zeCommandListClose(list), INVALID_ARGUMENT, "is not set");
    NewArgument argument{{}, id, 0, sizeof out, &out};
    OK(update(list, &argument));
    close_and_run(list);
    EXPECT(download(out, 2) == (Ints{0, 1}));
}

CASE(the_events_of_a_command_are_updated) {
    auto list = mutable_list();
    auto queue = new_queue();
    auto never = new_event(), go = new_event(), old_done = new_event(), done = new_event();
    int *out = device_ints(1);
    uint64_t id = next_id(list);
    launch(list, with(basic_kernel("affine"), out, out, 1, 7), 1, old_done, {never});
    OK(zeCommandListClose(list));
    REFUSED(call("zeCommandListUpdateMutableCommandWaitEventsExp", list, id, 2u, &go), INVALID_SIZE, "appended with 1");
    OK(call("zeCommandListUpdateMutableCommandWaitEventsExp", list, id, 1u, &go));
    OK(call("zeCommandListUpdateMutableCommandSignalEventExp", list, id, done));
    REFUSED(zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr), INVALID_ARGUMENT, "closed again");
    OK(zeCommandListClose(list));
    OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr));
    NOT_READY(zeEventHostSynchronize(done, 10 * MILLISECOND));
    OK(zeEventHostSignal(go));
    OK(zeEventHostSynchronize(done, FOREVER));
    NOT_READY(zeEventQueryStatus(old_done));
    EXPECT(download(out, 1)[0] == 7);
}

CASE(a_refused_update_changes_nothing) {
    auto list = mutable_list();
    int *out = device_ints(1), term = 9;
    uint64_t id = next_id(list, ARGUMENTS);
    launch(list, with(basic_kernel("affine"), out, out, 1, 7), 1);
    OK(zeCommandListClose(list));
    NewOffset offset{{}, id, 1, 0, 0};
    NewArgument argument{{0x20019, &offset}, id, 3, sizeof term, &term};
    REFUSED(update(list, &argument), INVALID_ARGUMENT, "without the flag 0x8");
    offset.id++;
    REFUSED(update(list, &argument), INVALID_ARGUMENT, "no command with the ID");
    REFUSED(update(new_list(), &argument), INVALID_ARGUMENT, "not created as mutable");
    close_and_run(list);
    EXPECT(download(out, 1)[0] == 7);
}
