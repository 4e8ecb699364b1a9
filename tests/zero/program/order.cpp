// Lists, events and fences. An event is a flag, which a wait looks at when its turn comes.
#include "support.h"

#include <thread>

// Appends `*value = *value * factor + term`, in which the order of steps shows.
static void step(ze_command_list_handle_t list, int *value, int factor, int term, ze_event_handle_t signal = nullptr,
                 std::vector<ze_event_handle_t> waits = {}) {
    launch(list, with(basic_kernel("affine"), value, value, factor, term), 1, signal, waits);
}

CASE(a_closed_list_is_replayed_under_a_fence) {
    int *value = host_ints(1);
    auto queue = new_queue();
    auto list = new_list();
    ze_fence_desc_t descriptor{ZE_STRUCTURE_TYPE_FENCE_DESC};
    ze_fence_handle_t fence;
    OK(zeFenceCreate(queue, &descriptor, &fence));
    for (int filling = 0; filling < 2; filling++) {
        step(list, value, 2, 0);
        step(list, value, 1, filling + 1);
        OK(zeCommandListClose(list));
        for (int run = 0; run < 3; run++) {
            int before = *value;
            NOT_READY(zeFenceQueryStatus(fence));
            OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, fence));
            OK(zeFenceHostSynchronize(fence, FOREVER));
            EXPECT(*value == 2 * before + filling + 1);
            OK(zeFenceReset(fence));
        }
        OK(zeCommandListReset(list));
    }
}

CASE(a_chain_that_is_ordered_by_events) {
    const int count = 1 << 16;
    int *arrays[] = {device_ints(count), device_ints(count), device_ints(count), device_ints(count)};
    ze_event_handle_t events[] = {new_event(), new_event(), new_event()};
    auto queue = new_queue();
    auto list = new_list();
    for (int link = 0; link < 3; link++) {
        auto kernel = with(basic_kernel("affine"), arrays[link + 1], arrays[link], 2, link);
        OK(zeKernelSetGroupSize(kernel, 64, 1, 1));
        launch(list, kernel, count / 64, events[link], {events + link - (link > 0), events + link});
    }
    OK(zeCommandListClose(list));
    OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr));
    OK(zeEventHostSynchronize(events[1], FOREVER));
    auto middle = download(arrays[2], count);
    OK(zeCommandQueueSynchronize(queue, FOREVER));
    auto last = download(arrays[3], count);
    for (int i = 0; i < count; i++) EXPECT(middle[i] == 4 * i + 1 && last[i] == 8 * i + 4);
    for (auto event : events) OK(zeEventQueryStatus(event));
}

CASE(the_host_holds_work_back_each_time) {
    int *value = host_ints(1);
    auto go = new_event(), done = new_event();
    auto list = immediate_list();
    for (int iteration = 0; iteration < 3; iteration++) {
        step(list, value, 1, 1, done, {go});
        NOT_READY(zeEventHostSynchronize(done, 5 * MILLISECOND));
        EXPECT(*value == iteration);
        OK(zeEventHostSignal(go));
        OK(zeEventHostSynchronize(done, 20000 * MILLISECOND));
        EXPECT(*value == iteration + 1);
        OK(zeEventHostReset(go));
        OK(zeEventHostReset(done));
    }
}

CASE(work_proceeds_while_the_host_makes_no_call) {
    int *value = host_ints(1);
    step(immediate_list(), value, 1, 7);
    while (*(volatile int *)value != 7) std::this_thread::yield();
}

CASE(the_host_may_wait_before_the_signal_is_appended) {
    int *value = host_ints(1);
    auto done = new_event();
    std::thread waiter([&] {
        OK(zeEventHostSynchronize(done, FOREVER));
        EXPECT(*value == 3);
    });
    step(immediate_list(), value, 1, 3, done);
    waiter.join();
}

CASE(a_wait_sees_a_reset_that_came_after_it_was_appended) {
    int *value = host_ints(1);
    auto first = new_event(), second = new_event(), done = new_event();
    auto list = immediate_list();
    OK(zeEventHostSignal(second));
    OK(zeCommandListAppendWaitOnEvents(list, 1, &first));
    step(list, value, 1, 1, done, {second});
    OK(zeEventHostReset(second));
    OK(zeEventHostSignal(first));
    NOT_READY(zeEventHostSynchronize(done, 20 * MILLISECOND));
    OK(zeEventHostSignal(second));
    OK(zeEventHostSynchronize(done, FOREVER));
    EXPECT(*value == 1);
}

CASE(changes_count_in_the_order_in_which_they_run) {
    auto event = new_event(), go = new_event(), done = new_event();
    auto early = immediate_list(), late = immediate_list();
    OK(zeCommandListAppendWaitOnEvents(early, 1, &go));
    OK(zeCommandListAppendEventReset(early, event));
    OK(zeCommandListAppendSignalEvent(early, done));
    OK(zeCommandListAppendSignalEvent(late, event));
    OK(zeCommandListAppendSignalEvent(late, go));
    OK(zeEventHostSynchronize(done, FOREVER));
    NOT_READY(zeEventQueryStatus(event));
}

// All iterations of one queue are submitted before any of the other.
CASE(two_queues_take_turns) {
    const int iterations = 2000;
    int *value = host_ints(1);
    ze_event_handle_t turns[] = {new_event(), new_event()};
    ze_command_queue_handle_t queues[] = {new_queue(), new_queue()};
    OK(zeEventHostSignal(turns[0]));
    for (int side = 0; side < 2; side++) {
        auto list = new_list();
        OK(zeCommandListAppendWaitOnEvents(list, 1, &turns[side]));
        OK(zeCommandListAppendEventReset(list, turns[side]));
        step(list, value, side ? 1 : -1, side ? 5 : 0, turns[1 - side]);
        step(list, host_ints(1), 1, 1);
        OK(zeCommandListClose(list));
        for (int iteration = 0; iteration < iterations + 1; iteration++)
            OK(zeCommandQueueExecuteCommandLists(queues[side], 1, &list, nullptr));
    }
    OK(zeCommandQueueSynchronize(queues[1], FOREVER));
    EXPECT(*value == 5);
}

CASE(timestamps_lie_between_the_hosts) {
    auto timed = new_event(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP), done = new_event();
    int *data = device_ints(1 << 18), *stamps = device_ints(10);
    auto list = immediate_list();
    uint64_t before, after, on_device, copied[5];
    ze_kernel_timestamp_result_t result;
    NOT_READY(zeEventQueryKernelTimestamp(timed, &result));
    OK(zeDeviceGetGlobalTimestamps(device, &on_device, &before));
    launch(list, with(basic_kernel("affine"), data, data, 1, 1), 1 << 18, timed);
    OK(zeCommandListAppendQueryKernelTimestamps(list, 1, &timed, stamps, nullptr, nullptr, 1, &timed));
    OK(zeCommandListAppendWriteGlobalTimestamp(list, (uint64_t *)stamps + 4, done, 0, nullptr));
    OK(zeEventHostSynchronize(done, FOREVER));
    OK(zeDeviceGetGlobalTimestamps(device, &on_device, &after));
    OK(zeEventQueryKernelTimestamp(timed, &result));
    std::memcpy(copied, download(stamps, 10).data(), sizeof copied);
    EXPECT(std::memcmp(copied, &result, sizeof result) == 0);
    EXPECT(before <= copied[0] && copied[0] < copied[1] && copied[1] <= copied[4] && copied[4] <= after);
}

CASE(indirect_launches_read_their_counts_at_their_turn) {
    int *counts = device_ints(7), *out = device_ints(6);
    const uint32_t wanted[] = {2, 1, 1, 4, 1, 1, 2};
    ze_kernel_handle_t kernels[] = {with(basic_kernel("affine"), out, out, 1, 10),
                                    with(basic_kernel("affine"), out, out, 2, 0), basic_kernel("affine")};
    with(kernels[2], out, out, 0, 0);
    auto queue = new_queue();
    auto list = new_list();
    OK(zeCommandListAppendMemoryCopy(list, counts, wanted, sizeof wanted, nullptr, 0, nullptr));
    OK(zeCommandListAppendLaunchKernelIndirect(list, kernels[0], (ze_group_count_t *)counts, nullptr, 0, nullptr));
    OK(zeCommandListAppendLaunchMultipleKernelsIndirect(list, 3, kernels, (uint32_t *)counts + 6,
                                                        (ze_group_count_t *)counts, nullptr, 0, nullptr));
    with(kernels[0], out, out, 0, 0);
    OK(zeCommandListClose(list));
    OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr));
    OK(zeCommandQueueSynchronize(queue, FOREVER));
    EXPECT(download(out, 6) == (std::vector<int>{40, 42, 4, 6, 4, 5}));
}
