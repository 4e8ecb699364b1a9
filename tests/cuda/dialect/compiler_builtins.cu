// The C++ library's constexpr functions call the compiler's builtins, which then appear in kernels.
#include "../programs/check.h"
__global__ void run(double x, double *out) {
    float whole;
    int exponent;
    out[0] = __builtin_modff(x, &whole), out[1] = whole, out[2] = __builtin_lround(x), out[3] = __builtin_llrintf(x);
    out[4] = __builtin_frexp(x, &exponent), out[5] = exponent, out[6] = __builtin_ldexp(x, 3), out[7] = __builtin_fmod(x, 2);
    out[8] = __builtin_nextafterf(0, x) < 0, out[9] = __builtin_hypot(x, 6), out[10] = __builtin_isfinite(x);
}
int main() {
    double *out = new_cells<double>(11), expected[] = {-0.5, -2, -3, -2, -0.625, 2, -20, -0.5, 1, 6.5, 1};
    run<<<1, 1>>>(-2.5, out);
    FINISH();
    for (int n = 0; n < 11; n++) EQUAL(out[n], expected[n]);
    return failures != 0;
}
