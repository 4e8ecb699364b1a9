/* All of Keel that a HIP executable holds beside its kernels: it opens libkeel.so, and jumps there.
 * `keel hipcc` compiles it at each link, with KEEL_LIBRARY set to its own library's path.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

struct call {
    const char *name;
    void *address;
};
extern struct call __start_keel_calls[] __attribute__((visibility("hidden")));
extern struct call __stop_keel_calls[] __attribute__((visibility("hidden")));

#define KEEL_CALL(name, ...)                                                                       \
    __attribute__((used, retain, section("keel_calls"))) static struct call name##_call = {#name}; \
    __asm(".text\n.weak " #name "\n.hidden " #name "\n" #name ": jmp *" #name "_call+8(%rip)");

#include "calls.h"

KEEL_CALL(__hipRegisterFatBinary)
KEEL_CALL(__hipUnregisterFatBinary)
KEEL_CALL(__hipRegisterFunction)
KEEL_CALL(__hipRegisterVar)
KEEL_CALL(__hipRegisterManagedVar)

/* Before the constructors that register kernels. */
__attribute__((constructor(101))) static void open_keel(void) {
    const char *chosen = secure_getenv("KEEL_LIBRARY");
    void *library = chosen && *chosen ? dlopen(chosen, RTLD_NOW) : NULL;
    library = library ? library : dlopen("libkeel.so", RTLD_NOW);
    library = library ? library : dlopen(KEEL_LIBRARY, RTLD_NOW);
    void *(*find)(const char *) = library ? dlsym(library, "keelHipEntryPoint") : NULL;
    if (!find) {
        fprintf(stderr,
                "This program needs Keel, whose library is not at %s or on the library path (%s).\n"
                "Install Keel, and start the program with `keel run`, or set KEEL_LIBRARY to the path of libkeel.so.\n",
                KEEL_LIBRARY, dlerror());
        exit(127);
    }
    for (struct call *call = __start_keel_calls; call < __stop_keel_calls; call++)
        if (!(call->address = find(call->name))) {
            fprintf(stderr, "This program needs a later Keel: the one installed lacks %s.\n", call->name);
            exit(127);
        }
}
