// printf in a kernel prints what the C library does, with every length modifier and with `*`.
#include "check.hpp"
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <sycl/ext/oneapi/experimental/builtins.hpp>
#include <unistd.h>
using namespace sycl;

#define FORMAT "%jd %jx %d [%*d] [%-*.*d] %zu %td %hhd %lld [%.*s] %d\n"
#define ARGUMENTS \
  intmax_t(-5000000000), uintmax_t(255), 7, 4, 7, 6, 3, 5, size_t(9), ptrdiff_t(-3), 200, -(1ll << 40), 2, "abc", true

void conversions(queue &q) {
  FILE *file = tmpfile();
  fflush(stdout);
  int screen = dup(1);
  dup2(fileno(file), 1);
  q.single_task([] { ext::oneapi::experimental::printf(FORMAT, ARGUMENTS); }).wait();
  fflush(stdout);
  dup2(screen, 1);
  char wanted[200], got[200] = {};
  snprintf(wanted, sizeof wanted, FORMAT, ARGUMENTS);
  rewind(file);
  CHECK(fgets(got, sizeof got, file) && !strcmp(got, wanted));
}

int main(int argc, char **argv) { return run_cases(argc, argv, {{"conversions", conversions}}); }
