// Level Zero at the process's end, in forked children, and with many frees. It is linked with the support of
// tests/zero.
#include "../../zero/program/support.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

static void copy_ints() {
    ze_command_list_handle_t list = immediate_list(ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
    int *from = host_ints(64);
    int to[64];
    OK(zeCommandListAppendMemoryCopy(list, to, from, sizeof to, nullptr, 0, nullptr));
    for (int i = 0; i < 64; i++) EXPECT(to[i] == i);
    OK(zeMemFree(context, from));
    OK(zeCommandListDestroy(list));
}

CASE(at_exit) {
    copy_ints();
    std::atexit([] {
        copy_ints();
        std::puts("computed");
    });
}

CASE(forks) {
    std::thread([] {
        for (;;) copy_ints();
    }).detach();
    for (int child = 0; child < 200; child++) {
        if (fork() == 0) {
            alarm(60);
            uint32_t one = 1;
            ze_context_desc_t descriptor{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
            OK(zeDeviceGet(driver, &one, &device));
            OK(zeContextCreate(driver, &descriptor, &context));
            copy_ints();
            _exit(0);
        }
        int status;
        wait(&status);
        EXPECT(status == 0);
    }
    std::puts("computed");
    std::fflush(stdout);
    _exit(0);
}

static long peak_mib() {
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

CASE(frees) {
    constexpr int COUNT = 3000;
    static int results[COUNT];
    std::vector<ze_event_handle_t> copied;
    ze_event_handle_t gate = new_event();
    const long before = peak_mib();
    for (int i = 0; i < COUNT; i++) {
        int *from = host_ints(1);
        *from = i + 1;
        copied.push_back(new_event());
        OK(zeCommandListAppendMemoryCopy(immediate_list(), &results[i], from, sizeof(int), copied[i], 1, &gate));
        OK(zeMemFree(context, from));
    }
    OK(zeEventHostSignal(gate));
    for (int i = 0; i < COUNT; i++) {
        OK(zeEventHostSynchronize(copied[i], FOREVER));
        EXPECT(results[i] == i + 1);
    }
    EXPECT(peak_mib() - before < 60);
    std::puts("computed");
}
