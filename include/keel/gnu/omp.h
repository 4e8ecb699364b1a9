/* `keel nvcc` links the GNU compiler's OpenMP library. Clang's own header has locks of other sizes. */
#include KEEL_HOST_OPENMP_HEADER
