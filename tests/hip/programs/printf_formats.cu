// printf in a kernel prints what the C library does, whether or not its format is a literal.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <unistd.h>

#define FORMAT "[%*d] [%-*.*f] %jd %zx %td %hhu [%.*s] [%5s] %c %lld\n"
#define ARGUMENTS(text) \
    4, 7, 8, 2, 1.5, intmax_t(-5000000000), size_t(255), ptrdiff_t(-3), 200, 3, text, "ab", 'x', -(1ll << 40)

__global__ void print(const char *format, const char *text) {
    printf(FORMAT, ARGUMENTS(text));
    printf(format, ARGUMENTS(text));
}

int main() {
    char *format, *text;
    cudaMallocManaged(&format, sizeof FORMAT);
    strcpy(format, FORMAT);
    // With a precision, a string needs no terminator.
    cudaMallocManaged(&text, 4096);
    memset(text, 't', 4096);
    text += 4096 - 3;

    FILE *file = tmpfile();
    int screen = dup(1);
    dup2(fileno(file), 1);
    print<<<1, 1>>>(format, text);
    cudaError_t status = cudaDeviceSynchronize();
    fflush(stdout);
    dup2(screen, 1);

    char wanted[400], got[400] = {};
    snprintf(wanted, sizeof wanted, FORMAT FORMAT, ARGUMENTS(text), ARGUMENTS(text));
    rewind(file);
    if (status == cudaSuccess && fread(got, 1, sizeof got - 1, file) && !strcmp(got, wanted)) return 0;
    fprintf(stderr, "status %d, printed:\n%swanted:\n%s", status, got, wanted);
    return 1;
}
