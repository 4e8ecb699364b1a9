/* The driver works after `main` has ended in the way that the argument names, and lets the process end. */
#include "opencl.h"

#include <stdbool.h>

static pthread_t main_thread;
static bool thread_exits;

static void compute_and_say(void) {
    compute_afresh();
    puts("computed");
}

static void *outlive_main(void *unused) {
    pthread_join(main_thread, NULL);
    compute_and_say();
    if (thread_exits) exit(0);
    return NULL;
}

static void late_callback(cl_event event, cl_int status, void *unused) {
    sleep(1);
    compute_and_say();
}

int main(int count, char **words) {
    if (!strcmp(words[1], "atexit")) {
        compute_afresh();
        return atexit(compute_and_say);
    }
    if (!strcmp(words[1], "callback")) {
        cl_event marker;
        OK(clEnqueueMarkerWithWaitList(open_session(0).queue, 0, NULL, &marker));
        OK(clSetEventCallback(marker, CL_COMPLETE, late_callback, NULL));
    } else {
        pthread_t thread;
        thread_exits = !strcmp(words[1], "thread_exits");
        main_thread = pthread_self();
        pthread_create(&thread, NULL, outlive_main, NULL);
    }
    pthread_exit(NULL);
}
