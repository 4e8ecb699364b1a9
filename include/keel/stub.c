/* All of Keel that an executable holds beside its kernels: it opens libkeel.so, and forwards each call there.
 * `keel hipcc` compiles it at each link, with KEEL_LIBRARY set to its own library's path.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void *library;

static void *find(const char *name) {
    void *address = dlsym(library, name);
    if (!address) {
        fprintf(stderr, "This program needs a later Keel: the one installed lacks %s.\n", name);
        exit(127);
    }
    return address;
}

/* The stub's own symbols are hidden, so that they never stand in for those of another library. */
#define KEEL_FORWARD(result, name, parameters, arguments) \
    static result(*name##_address) parameters;            \
    __attribute__((weak, visibility("hidden"))) result name parameters { return name##_address arguments; }
#include "api/forwarders.h"
#undef KEEL_FORWARD

static const struct call {
    const char *name;
    void *address;
} calls[] = {
#define KEEL_FORWARD(result, name, parameters, arguments) {#name, &name##_address},
#include "api/forwarders.h"
};

/* Before the constructors that register kernels. */
__attribute__((constructor(101))) static void open_keel(void) {
    const char *chosen = secure_getenv("KEEL_LIBRARY");
    library = chosen && *chosen ? dlopen(chosen, RTLD_NOW) : NULL;
    library = library ? library : dlopen("libkeel.so", RTLD_NOW);
    library = library ? library : dlopen(KEEL_LIBRARY, RTLD_NOW);
    if (!library) {
        fprintf(stderr,
                "This program needs Keel, whose library is not at %s or on the library path (%s).\n"
                "Install Keel, and start the program with `keel run`, or set KEEL_LIBRARY to the path of libkeel.so.\n",
                KEEL_LIBRARY, dlerror());
        exit(127);
    }
    for (size_t n = 0; n < sizeof calls / sizeof *calls; n++) *(void **)calls[n].address = find(calls[n].name);
}
