/* A forked child uses the driver afresh, while another thread of its parent builds and loads kernels. */
#include "opencl.h"

#include <sys/wait.h>

static void *keep_computing(void *unused) {
    for (;;) compute_afresh();
    return NULL;
}

int main(void) {
    pthread_t thread;
    compute_afresh();
    pthread_create(&thread, NULL, keep_computing, NULL);
    for (int child = 0; child < 300; child++) {
        if (fork() == 0) {
            alarm(60);
            compute_afresh();
            _exit(0);
        }
        int status;
        wait(&status);
        EXPECT(status == 0);
    }
    _exit(0);
}
