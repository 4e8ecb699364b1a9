/* Kernels run where the system forbids executing files, or memory that was written, as the argument says. */
#include "opencl.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* Both `mmap` and `mprotect` take the permissions third. */
static void forbid_execution(int call) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    EXPECT(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
    EXPECT(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){sizeof filter / sizeof *filter, filter}));
}

int main(int count, char **words) {
    struct session session = open_session(0);
    /* The compiler starts now, and so is not restricted. */
    char source[100];
    snprintf(source, sizeof source, "kernel void k(global int *o) { *o = %d; }", getpid());
    build_kernel(session, source);
    forbid_execution(strcmp(words[1], "files") ? SYS_mprotect : SYS_mmap);
    compute(session);
    printf("%d\n", getpid());
}
