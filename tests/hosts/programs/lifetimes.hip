// HIP at the ends of threads and of the process, and in forked children, as the argument says.
#include "../../hip/programs/check.h"

#include <cstring>
#include <pthread.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

__global__ void affine(int *values) { values[threadIdx.x] = 3 * threadIdx.x + 1; }

static void compute(hipStream_t stream) {
    int *values = upload(std::vector<int>(64));
    affine<<<1, 64, 0, stream>>>(values);
    OK(hipStreamSynchronize(stream));
    const std::vector<int> got = download(values, 64);
    for (int i = 0; i < 64; i++) EXPECT(got[i] == 3 * i + 1);
    OK(hipFree(values));
}

static void compute_on_every_stream() {
    hipStream_t stream;
    OK(hipStreamCreate(&stream));
    for (hipStream_t each : {stream, hipStream_t(nullptr), hipStreamPerThread}) compute(each);
    OK(hipStreamDestroy(stream));
}

struct Late {
    bool is_armed = false;
    ~Late() {
        if (!is_armed) return;
        compute_on_every_stream();
        std::puts("computed");
    }
};

// It is made before the kernels are registered, and so is destroyed after they are unregistered.
__attribute__((init_priority(200))) static Late global;
static thread_local Late of_thread;

static void fork_while_busy() {
    hipStream_t parents;
    OK(hipStreamCreate(&parents));
    compute_on_every_stream();
    std::thread([] {
        for (;;) compute_on_every_stream();
    }).detach();
    for (int child = 0; child < 200; child++) {
        if (fork() == 0) {
            alarm(60);
            compute_on_every_stream();
            _exit(hipStreamSynchronize(parents) == hipErrorInvalidHandle ? 0 : 1);
        }
        int status;
        wait(&status);
        EXPECT(status == 0);
    }
    std::puts("computed");
    std::fflush(stdout);
    _exit(0);
}

int main(int, char **words) {
    const auto is = [&](const char *name) { return !std::strcmp(words[1], name); };
    if (is("forks")) fork_while_busy();
    global.is_armed = is("global_destructor") || is("first_use_in_global_destructor");
    if (is("global_destructor")) compute_on_every_stream();
    if (is("thread_destructor"))
        std::thread([] {
            of_thread.is_armed = true;
            compute_on_every_stream();
        }).join();
    if (is("thread_returns")) {
        std::thread([main_thread = pthread_self()] {
            pthread_join(main_thread, nullptr);
            of_thread.is_armed = true;
        }).detach();
        pthread_exit(nullptr);
    }
}
