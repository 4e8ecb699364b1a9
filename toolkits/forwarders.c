/* Each library of the toolkits is this file: it opens libkeel.so, and forwards its calls there.
 *
 * Macros such as KEEL_FORWARDS_cuda choose the tables. KEEL_IS_SHARED makes a shared library.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

/* From keel/locator.h. A shared library has a run path in its place. */
extern const char __keel_library[] __attribute__((weak, visibility("hidden")));

static void *library;

static void *find(const char *name) {
    void *address = dlsym(library, name);
    if (!address) {
        fprintf(stderr, "This program needs a later Keel: the one installed lacks %s.\n", name);
        exit(127);
    }
    return address;
}

/* A static library's symbols are hidden, so that they never stand in for those of another library. */
#ifdef KEEL_IS_SHARED
#define LINKAGE
#else
#define LINKAGE __attribute__((weak, visibility("hidden")))
#endif

#define KEEL_FORWARD(result, name, parameters, arguments) \
    static result(*name##_address) parameters;            \
    LINKAGE result name parameters { return name##_address arguments; }
#include "forwarders.h"
#undef KEEL_FORWARD

static const struct call {
    const char *name;
    void *address;
} calls[] = {
#define KEEL_FORWARD(result, name, parameters, arguments) {#name, &name##_address},
#include "forwarders.h"
};

/* Before the constructors that register kernels. */
__attribute__((constructor(101))) static void open_keel(void) {
    const char *chosen = secure_getenv("KEEL_LIBRARY");
    library = chosen && *chosen ? dlopen(chosen, RTLD_NOW) : NULL;
    library = library ? library : dlopen("libkeel.so", RTLD_NOW);
    library = library || !__keel_library ? library : dlopen(__keel_library, RTLD_NOW);
    if (!library) {
        fprintf(stderr,
                "This program needs Keel, whose library is not on the library path or where it was (%s).\n"
                "Install Keel, and start the program with `keel run`, or set KEEL_LIBRARY to the path of libkeel.so.\n",
                dlerror());
        exit(127);
    }
    for (size_t n = 0; n < sizeof calls / sizeof *calls; n++) *(void **)calls[n].address = find(calls[n].name);
}
