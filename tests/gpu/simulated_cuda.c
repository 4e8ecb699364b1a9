/* A stand-in for NVIDIA's libcuda.so.1, with which all of Keel's side can be tested without a GPU.
 *
 * It moves bytes and runs no kernel. It is as lazy as CUDA may be: a stream advances only as far as a query
 * demands, so a missing dependency gives wrong values. The host faults if it touches device memory.
 * With SIMULATED_CONCURRENT_ACCESS=0, as on WSL and Jetson, it also faults on managed memory while a kernel is pending.
 * SIMULATED_DEVICES says how many GPUs there are. They share their memory and their streams, and differ in their buses.
 * A kernel whose name has "crash" in it is an illegal access. The functions named simulated_* are the tests'.
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NO_DEVICE = 100, INVALID_CONTEXT = 201, NOT_READY = 600, ILLEGAL_ADDRESS = 700 };
enum { CAPTURE_UNSUPPORTED = 900, RELAXED = 2 };
#define MEMORY ((size_t)256 << 20)

typedef struct { size_t origin[4]; unsigned type; char *host, *start; size_t reserved[2], pitch, rows; } side;
typedef struct { side from, to; size_t bytes, rows, slices; } box;
typedef struct stream stream;
typedef struct { stream *stream; size_t position; double time; } event;
typedef struct { enum { COPY, SET, WAIT, MARK, KERNEL } kind; box box; event awaited, *mark; int value; } step;
struct stream { step *steps; size_t issued, done; bool has_marks, has_blocked; };
typedef struct block { char *start, *bytes; size_t size; enum { PINNED = 1, DEVICE, MANAGED } kind; struct block *next; } block;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int depth;
static _Thread_local stream own;
static block *blocks;
static size_t used;
static int sticky, is_paused;
static long counts[4], pending_kernels;
static _Thread_local int capture_mode;
/* The default stream that the application is capturing in the global mode, if any. */
static stream *captured;
static bool is_invalidated;
enum { LAUNCHES, GRAPH_LAUNCHES, WAITS, TASK_STREAMS };

long simulated_count(int what) { return counts[what]; }
void simulated_pause(int pauses) { __atomic_store_n(&is_paused, pauses, __ATOMIC_SEQ_CST); }
int simulated_context_depth(void) { return depth; }
void simulated_begin_capture(void) { captured = &own, is_invalidated = false; }
/* Whether the capture is valid, and the thread has the mode that it began with. */
int simulated_end_capture(void) { captured = 0; return !is_invalidated && capture_mode == 0; }

static void unlock(int *unused) { pthread_mutex_unlock(&mutex); }
#define ENTER                                                               \
    __attribute__((cleanup(unlock))) int held = pthread_mutex_lock(&mutex); \
    if (!depth || sticky) return depth ? sticky : INVALID_CONTEXT
/* For the calls that CUDA's manual calls potentially unsafe during a capture. */
#define ENTER_UNSAFE \
    ENTER;           \
    if (captured && capture_mode != RELAXED) return is_invalidated = true, CAPTURE_UNSUPPORTED

static int has_concurrent_access(void) { return atoi(getenv("SIMULATED_CONCURRENT_ACCESS") ?: "1"); }

static void protect_managed(bool is_closed) {
    for (block *b = has_concurrent_access() ? 0 : blocks; b; b = b->next)
        if (b->kind == MANAGED) mprotect(b->bytes, b->size, is_closed ? PROT_NONE : PROT_READ | PROT_WRITE);
}

static block *find(const char *address) {
    block *b = blocks;
    while (b && (address < b->start || address >= b->start + b->size)) b = b->next;
    return b;
}

static char *reach(char *address) {
    block *b = find(address);
    return b ? b->bytes + (address - b->start) : address;
}

static char *row(side s, size_t y, size_t z) { return reach(s.start) + (z * s.rows + y) * s.pitch; }

static stream *resolve(stream *s) {
    s = s == (stream *)2 ? &own : s;
    is_invalidated |= s == captured;
    return s;
}

static void advance(stream *s, size_t position) {
    while (s && s->done < position && !sticky) {
        step t = s->steps[s->done++];
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC_RAW, &now);
        if (t.kind == WAIT) advance(t.awaited.stream, t.awaited.position);
        protect_managed(false);
        if (t.kind == MARK) t.mark->time = 1e3 * now.tv_sec + 1e-6 * now.tv_nsec;
        if (t.kind == KERNEL) sticky = t.value, pending_kernels--;
        if (t.kind == SET) memset(reach(t.box.to.start), t.value, t.box.bytes);
        for (size_t z = 0; z < t.box.slices; z++)
            for (size_t y = 0; y < t.box.rows; y++) memmove(row(t.box.to, y, z), row(t.box.from, y, z), t.box.bytes);
        protect_managed(pending_kernels);
    }
}

static int push(stream *s, step t) {
    s = resolve(s);
    if (s->issued % 256 == 0) s->steps = realloc(s->steps, (s->issued + 256) * sizeof t);
    s->steps[s->issued++] = t;
    if (t.kind == KERNEL) protect_managed(++pending_kernels);
    return 0;
}

static int allocate(char **start, size_t size, int kind) {
    ENTER_UNSAFE;
    if (kind == DEVICE && used + size > MEMORY) return OUT_OF_MEMORY;
    used += kind == DEVICE ? size : 0;
    char *bytes = memset(mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 0xCD, size);
    *start = kind == DEVICE ? mmap(0, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) : bytes;
    blocks = memcpy(malloc(sizeof(block)), &(block){*start, bytes, size, kind, blocks}, sizeof(block));
    return 0;
}

int cuMemAlloc_v2(char **start, size_t size) { return allocate(start, size, DEVICE); }
int cuMemAllocManaged(char **start, size_t size) { return allocate(start, size, MANAGED); }
int cuMemHostAlloc(char **start, size_t size) { return allocate(start, size, PINNED); }
int cuMemGetInfo_v2(size_t *free, size_t *total) { ENTER; *free = MEMORY - used, *total = MEMORY; return 0; }

int cuMemFree_v2(char *start) {
    ENTER_UNSAFE;
    block *b = find(start);
    if (!b || b->start != start) return INVALID_VALUE;
    used -= b->kind == DEVICE ? b->size : 0;
    mmap(b->bytes, b->size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    b->size = 0;
    return 0;
}

int cuMemFreeHost(char *start) { return cuMemFree_v2(start); }

int cuMemHostRegister_v2(char *start, size_t size) {
    ENTER_UNSAFE;
    blocks = memcpy(malloc(sizeof(block)), &(block){start, start, size, PINNED, blocks}, sizeof(block));
    return 0;
}

int cuMemHostUnregister(char *start) { ENTER; find(start)->size = 0; return 0; }
int cuMemHostGetDevicePointer_v2(char **there, char *start) { ENTER; *there = start; return 0; }
int cuMemPrefetchAsync(char *start) { ENTER; return find(start) && find(start)->kind == MANAGED ? 0 : INVALID_VALUE; }

int cuPointerGetAttributes(unsigned count, int *names, unsigned **values, char *address) {
    ENTER;
    block *b = find(address);
    for (unsigned n = 0; n < count; n++) *values[n] = !b ? 0 : names[n] == 8 ? b->kind == MANAGED : 1 + (b->kind != PINNED);
    return 0;
}

int cuMemcpy3DAsync_v2(box *copy, stream *s) {
    ENTER;
    push(s, (step){COPY, *copy});
    if (find(copy->from.start) && find(copy->to.start)) return 0;
    /* With ordinary memory CUDA blocks, which Keel may allow only on a stream that carries no tasks, and so no marks. */
    s = resolve(s);
    if (s->has_marks) return INVALID_VALUE;
    s->has_blocked = true;
    advance(s, s->issued);
    return 0;
}

int cuMemcpyAsync(char *to, char *from, size_t bytes, stream *s) {
    return cuMemcpy3DAsync_v2(&(box){{.start = from}, {.start = to}, bytes, 1, 1}, s);
}

int cuMemsetD8Async(char *to, unsigned char byte, size_t bytes, stream *s) {
    ENTER;
    return push(s, (step){SET, {.to.start = to, .bytes = bytes}, .value = byte});
}

int cuStreamCreate(stream **s) { ENTER; *s = calloc(1, sizeof **s); return 0; }
int cuStreamDestroy_v2(stream *s) { ENTER; counts[TASK_STREAMS] -= s->has_marks; return 0; }
int cuStreamSynchronize(stream *s) { ENTER_UNSAFE; advance(resolve(s), resolve(s)->issued); return sticky; }
int cuStreamWaitEvent(stream *s, event *e) { ENTER; counts[WAITS]++; return push(s, (step){WAIT, .awaited = *e}); }
int cuEventCreate(event **e) { ENTER; *e = calloc(1, sizeof **e); return 0; }
int cuEventElapsedTime(float *time, event *start, event *end) { ENTER; *time = end->time - start->time; return 0; }

int cuEventRecord(event *e, stream *s) {
    ENTER;
    s = resolve(s);
    if (s->has_blocked) return INVALID_VALUE;
    counts[TASK_STREAMS] += !s->has_marks;
    s->has_marks = true;
    *e = (event){s, s->issued + 1};
    return push(s, (step){MARK, .mark = e});
}

int cuEventQuery(event *e) {
    ENTER_UNSAFE;
    if (is_paused) return NOT_READY;
    advance(e->stream, e->position);
    return sticky;
}

int cuModuleLoadDataEx(char **module, char *ptx) {
    ENTER_UNSAFE;
    char *path = getenv("SIMULATED_MODULES");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) fwrite(ptx, 1, strlen(ptx) + 1, log), fclose(log);
    *module = strdup(ptx);
    return 0;
}

/* A link's image is its PTX. */
int cuLinkCreate_v2(int count, void *options, void *values, char ***link) { ENTER; *link = malloc(sizeof **link); return 0; }
int cuLinkAddData_v2(char **link, int kind, char *ptx) { ENTER; *link = ptx; return 0; }
int cuLinkComplete(char **link, char **image, size_t *size) { ENTER; *size = strlen(*image = *link) + 1; return 0; }
int cuLinkDestroy(char **link) { ENTER; free(link); return 0; }

int cuModuleUnload(char *module) { ENTER_UNSAFE; free(module); return 0; }
int cuModuleGetGlobal_v2(void *address) { return cuMemAlloc_v2(address, 64 << 10); }
int cuFuncGetAttribute(int *value) { ENTER; *value = 0; return 0; }
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks) { ENTER; *blocks = 1; return 0; }
int cuFuncSetAttribute(void) { ENTER; return 0; }

int cuModuleGetFunction(intptr_t *function, char *module, char *name) {
    ENTER;
    *function = strstr(name, "crash") ? ILLEGAL_ADDRESS : 0;
    return strstr(module, name) ? 0 : INVALID_VALUE;
}

int cuLaunchKernel(intptr_t function, unsigned x, unsigned y, unsigned z, unsigned width, unsigned height, unsigned layers,
                   unsigned shared_bytes, stream *s) {
    ENTER;
    if (!x || x >> 31 || !y || y >> 16 || !z || z >> 16 || width * height * layers > 1024 || layers > 64) return INVALID_VALUE;
    counts[LAUNCHES]++;
    return push(s, (step){KERNEL, .value = function});
}

int cuLaunchCooperativeKernel(intptr_t function, unsigned x, unsigned y, unsigned z, unsigned width, unsigned height,
                              unsigned layers, unsigned shared_bytes, stream *s) {
    return cuLaunchKernel(function, x, y, z, width, height, layers, shared_bytes, s);
}

/* A graph is a stream that never advances. */
int cuStreamBeginCapture_v2(void) { ENTER; return 0; }
int cuStreamEndCapture(stream *s, stream **graph) { ENTER; *graph = s; return 0; }
int cuGraphInstantiateWithFlags(stream **executable, stream *graph) { ENTER; *executable = graph; return 0; }
#define NOT_SUPPORTED(name) int name(void) { return 801; }
NOT_SUPPORTED(cuMemAddressReserve) NOT_SUPPORTED(cuMemAddressFree) NOT_SUPPORTED(cuMemCreate) NOT_SUPPORTED(cuMemRelease)
NOT_SUPPORTED(cuMemExportToShareableHandle) NOT_SUPPORTED(cuMemImportFromShareableHandle) NOT_SUPPORTED(cuMemMap)
NOT_SUPPORTED(cuMemUnmap) NOT_SUPPORTED(cuMemSetAccess)

int cuGraphDestroy(void) { ENTER; return 0; }
int cuGraphExecDestroy(void) { ENTER; return 0; }

int cuGraphLaunch(stream *graph, stream *s) {
    ENTER;
    counts[GRAPH_LAUNCHES]++;
    for (size_t n = 0; n < graph->issued; n++) push(s, graph->steps[n]);
    return 0;
}

static int setting(const char *name, int usual) { return getenv(name) ? atoi(getenv(name)) : usual; }

static int visible[8], visible_count;

int cuInit(void) {
    char *list = getenv("CUDA_VISIBLE_DEVICES"), *end;
    int count = setting("SIMULATED_DEVICES", 1);
    if (!list || !getenv("SIMULATED_DEVICES")) list = "0,1,2,3,4,5,6,7";
    for (visible_count = 0; visible_count < count; list = end + (*end == ',')) {
        long device = strtol(list, &end, 10);
        if (end == list || device < 0 || device >= count) break;
        visible[visible_count++] = device;
    }
    return setting("SIMULATED_INIT_ERROR", visible_count ? 0 : NO_DEVICE);
}

int cuDriverGetVersion(int *version) { *version = atoi(getenv("SIMULATED_VERSION") ?: "13000"); return 0; }
int cuGetErrorString(int code, char **text) { *text = "simulated"; return 0; }
int cuDeviceGetCount(int *count) { *count = visible_count; return 0; }
int cuDeviceGet(int *device, int ordinal) { *device = visible[ordinal]; return 0; }
int cuDeviceGetName(char *name) { strcpy(name, "Simulated GPU"); return 0; }
int cuDeviceGetUuid_v2(char *uuid) { memset(uuid, 7, 16); return 0; }
int cuDeviceTotalMem_v2(size_t *bytes) { *bytes = MEMORY; return 0; }
int cuDevicePrimaryCtxRetain(void **context) { *context = &mutex; return 0; }
int cuCtxPushCurrent_v2(void) { depth++; return 0; }
int cuCtxPopCurrent_v2(void) { depth--; return 0; }
int cuCtxGetLimit(size_t *value) { ENTER; *value = 1024; return 0; }
int cuCtxSetLimit(void) { ENTER_UNSAFE; return 0; }

int cuThreadExchangeStreamCaptureMode(int *mode) {
    int earlier = capture_mode;
    capture_mode = *mode, *mode = earlier;
    return 0;
}

int cuGetErrorName(int code, char **name) {
    *name = code == OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY" : "CUDA_ERROR_ILLEGAL_ADDRESS";
    return code == OUT_OF_MEMORY || code == ILLEGAL_ADDRESS ? 0 : INVALID_VALUE;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    static const int values[128] = {[12] = 65536, [13] = 1000000, [16] = 4, [33] = 0x3B, [34] = 2, [38] = 1 << 20, [39] = 2048,
                                    [40] = 3, [50] = 1, [75] = 9, [81] = 100 << 10, [97] = 99 << 10, [106] = 32};
    *value = attribute == 89 ? has_concurrent_access() : values[attribute] + (attribute == 33 ? device : 0);
    return device == setting("SIMULATED_BROKEN_DEVICE", -1) ? INVALID_VALUE : 0;
}
