/* The calls that clang makes for OpenMP, on top of GNU's libgomp.
 *
 * A CUDA project links libgomp, since its host compiler is GNU's. Clang compiles the host's code of its .cu files,
 * and a second runtime would not know the first one's threads. A construct whose calls are not here, such as a task,
 * fails to link.
 */
#include <omp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#pragma GCC visibility push(default)
void GOMP_parallel(void (*body)(void *), void *data, unsigned threads, unsigned flags);
void GOMP_barrier(void);
bool GOMP_single_start(void);
void GOMP_critical_name_start(void **lock);
void GOMP_critical_name_end(void **lock);
bool GOMP_loop_dynamic_start(long start, long end, long step, long chunk, long *first, long *past);
bool GOMP_loop_dynamic_next(long *first, long *past);
void GOMP_loop_end_nowait(void);
#pragma GCC visibility pop

#define HIDDEN __attribute__((visibility("hidden")))

/* Each call starts with a source location and a thread's ID, neither of which is needed. */
#define PLACE void *location, int32_t id

enum { MOST_SHARED = 64, STATIC_CHUNKED = 33, SCHEDULE_MODIFIERS = 3 << 29 };

static _Thread_local int wanted_threads;
/* How many regions with a false `if` clause the thread is in, which clang's code runs by itself. */
static _Thread_local int serial_depth;

static int team_size(void) { return serial_depth ? 1 : omp_get_num_threads(); }
static int team_rank(void) { return serial_depth ? 0 : omp_get_thread_num(); }

struct region {
    void (*body)();
    void *shared[MOST_SHARED];
};

#define EIGHT(at) (at)[0], (at)[1], (at)[2], (at)[3], (at)[4], (at)[5], (at)[6], (at)[7]

/* The body takes one word for each shared variable, and ignores the rest. */
static void run_region(void *data) {
    struct region *region = data;
    void **s = region->shared;
    int32_t id = 0, outer_depth = serial_depth;
    serial_depth = 0;
    region->body(&id, &id, EIGHT(s), EIGHT(s + 8), EIGHT(s + 16), EIGHT(s + 24), EIGHT(s + 32), EIGHT(s + 40),
                 EIGHT(s + 48), EIGHT(s + 56));
    serial_depth = outer_depth;
}

HIDDEN void __kmpc_fork_call(void *location, int32_t count, void (*body)(), ...) {
    if (count > MOST_SHARED) {
        fprintf(stderr, "keel: an OpenMP region of a .cu file shares %d variables, and the limit is %d\n", count,
                MOST_SHARED);
        abort();
    }
    struct region region = {.body = body};
    va_list shared;
    va_start(shared, body);
    for (int n = 0; n < count; n++) region.shared[n] = va_arg(shared, void *);
    va_end(shared);
    int threads = wanted_threads;
    wanted_threads = 0;
    GOMP_parallel(run_region, &region, threads, 0);
}

HIDDEN int32_t __kmpc_global_thread_num(void *location) { return 0; }
HIDDEN void __kmpc_push_num_threads(PLACE, int32_t threads) { wanted_threads = threads; }
HIDDEN void __kmpc_push_proc_bind(PLACE, int32_t policy) {}
HIDDEN void __kmpc_serialized_parallel(PLACE) { wanted_threads = 0, serial_depth++; }
HIDDEN void __kmpc_end_serialized_parallel(PLACE) { serial_depth--; }
HIDDEN void __kmpc_flush(void *location) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
HIDDEN int32_t __kmpc_master(PLACE) { return team_rank() == 0; }
HIDDEN void __kmpc_end_master(PLACE) {}
HIDDEN int32_t __kmpc_masked(PLACE, int32_t rank) { return team_rank() == rank; }
HIDDEN void __kmpc_end_masked(PLACE) {}
HIDDEN int32_t __kmpc_single(PLACE) { return serial_depth || GOMP_single_start(); }
HIDDEN void __kmpc_end_single(PLACE) {}
HIDDEN void __kmpc_critical(PLACE, void **lock) { GOMP_critical_name_start(lock); }
HIDDEN void __kmpc_end_critical(PLACE, void **lock) { GOMP_critical_name_end(lock); }

HIDDEN void __kmpc_barrier(PLACE) {
    if (!serial_depth) GOMP_barrier();
}

/* The answer 1 has the thread combine its values itself, under the lock. */
HIDDEN int32_t __kmpc_reduce_nowait(PLACE, int32_t count, size_t bytes, void *values, void *combine, void **lock) {
    GOMP_critical_name_start(lock);
    return 1;
}

HIDDEN int32_t __kmpc_reduce(PLACE, int32_t count, size_t bytes, void *values, void *combine, void **lock) {
    return __kmpc_reduce_nowait(location, id, count, bytes, values, combine, lock);
}

HIDDEN void __kmpc_end_reduce_nowait(PLACE, void **lock) { GOMP_critical_name_end(lock); }

HIDDEN void __kmpc_end_reduce(PLACE, void **lock) {
    GOMP_critical_name_end(lock);
    __kmpc_barrier(location, id);
}

HIDDEN void __kmpc_for_static_fini(PLACE) {}
HIDDEN void __kmpc_dispatch_deinit(PLACE) {}

/* The loop whose iterations the thread is taking, for each level of nesting. */
static _Thread_local struct loop {
    long count, chunk;
    bool has_started;
} loops[16];

static struct loop *current_loop(void) { return &loops[(omp_get_level() + serial_depth) % 16]; }

static bool next_chunk(long *first, long *past) {
    struct loop *loop = current_loop();
    bool had_started = loop->has_started;
    loop->has_started = true;
    if (serial_depth) return *first = 0, *past = loop->count, !had_started;
    bool has_chunk = had_started ? GOMP_loop_dynamic_next(first, past)
                                 : GOMP_loop_dynamic_start(0, loop->count, 1, loop->chunk, first, past);
    if (!has_chunk) GOMP_loop_end_nowait();
    return has_chunk;
}

/* Clang numbers a loop's iterations from zero, in steps of one. */
#define LOOPS(suffix, Index, Step)                                                                                    \
    HIDDEN void __kmpc_for_static_init_##suffix(PLACE, int32_t schedule, int32_t *is_last, Index *first, Index *last, \
                                                Step *stride, Step step, Step chunk) {                                \
        uint64_t count = (uint64_t)*last + 1, threads = team_size(), rank = team_rank();                              \
        if ((schedule & ~SCHEDULE_MODIFIERS) == STATIC_CHUNKED) {                                                     \
            *first = rank * chunk, *last = *first + chunk - 1, *stride = threads * chunk;                             \
            *is_last = (count - 1) / chunk % threads == rank;                                                         \
            return;                                                                                                   \
        }                                                                                                             \
        uint64_t longer = count % threads, length = count / threads + (rank < longer);                                \
        *first = rank * (count / threads) + (rank < longer ? rank : longer);                                          \
        *last = *first + length - 1, *stride = count;                                                                 \
        *is_last = length > 0 && (uint64_t)*last + 1 == count;                                                        \
    }                                                                                                                 \
    HIDDEN void __kmpc_dispatch_init_##suffix(PLACE, int32_t schedule, Index first, Index last, Step step,            \
                                              Step chunk) {                                                           \
        *current_loop() = (struct loop){(long)last + 1, chunk > 0 ? chunk : 1, false};                                \
    }                                                                                                                 \
    HIDDEN int32_t __kmpc_dispatch_next_##suffix(PLACE, int32_t *is_last, Index *first, Index *last, Step *stride) {  \
        long start, past;                                                                                             \
        if (!next_chunk(&start, &past)) return 0;                                                                     \
        *first = start, *last = past - 1, *stride = 1, *is_last = past == current_loop()->count;                      \
        return 1;                                                                                                     \
    }

LOOPS(4, int32_t, int32_t)
LOOPS(4u, uint32_t, int32_t)
LOOPS(8, int64_t, int64_t)
LOOPS(8u, uint64_t, int64_t)
