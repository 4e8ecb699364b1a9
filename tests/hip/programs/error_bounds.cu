// Every maths function keeps the special values of C and the error bound of CUDA's programming guide.
// flags: --extended-lambda
#include "references.h"

#define BOTH_ON(side, name, arguments, exact, for_float, for_double, ...)   \
    SWEEP_ON(side, float, name##f arguments, exact, for_float, __VA_ARGS__) \
    SWEEP_ON(side, double, name arguments, exact, for_double, __VA_ARGS__)
#define BOTH(...) BOTH_ON(device, __VA_ARGS__)
// One that the host's library has in long double.
#define OF_C(name, arguments, for_float, for_double, ...) \
    BOTH(name, arguments, name##l arguments, ulps(for_float), ulps(for_double), __VA_ARGS__)
// One that CUDA adds to the host too.
#define OF_CUDA(name, exact, for_float, for_double, ...)                              \
    BOTH_ON(device, name, (x), exact, ulps(for_float), ulps(for_double), __VA_ARGS__) \
    BOTH_ON(host, name, (x), exact, ulps(for_float), ulps(for_double), __VA_ARGS__)

// For a range that depends on the type.
#define BY_TYPE(for_float, for_double) (sizeof(T) == 4 ? for_float : for_double)

void exponentials() {
    OF_C(exp, (x), 2, 1, BY_TYPE(-105., -750.), BY_TYPE(89., 710.))
    OF_C(exp2, (x), 2, 1, BY_TYPE(-152., -1080.), BY_TYPE(129., 1025.))
    OF_C(exp10, (x), 2, 1, BY_TYPE(-46., -325.), BY_TYPE(39., 309.))
    OF_C(expm1, (x), 1, 1, -40, 90, {709.78})
    OF_C(log, (x), 1, 1, 0, 4, {1})
    OF_C(log2, (x), 1, 1, 0, 4, {1, 1.414})
    OF_C(log10, (x), 2, 1, 0, 4, {1})
    OF_C(log1p, (x), 1, 1, -1, 4, {-1})
    OF_C(sinh, (x), 3, 2, -20, 20, {89.41, 710.47})
    OF_C(cosh, (x), 2, 1, -40, 40, {89.41, 710.47})
    OF_C(tanh, (x), 2, 1, -20, 20, {0.625})
    OF_C(asinh, (x), 3, 3, -9, 9)
    OF_C(acosh, (x), 4, 3, 1, 9, {1})
    OF_C(atanh, (x), 3, 2, -1, 1)
}

template <class T> __device__ T sine_of_both(T x) {
    T sine, cosine;
    sincos(x, &sine, &cosine);
    return sine;
}

template <class T> __device__ T cosine_of_both(T x) {
    T sine, cosine;
    sincos(x, &sine, &cosine);
    return cosine;
}

template <class T> __device__ T half_turns(T x, bool wants_sine) {
    T sine, cosine;
    sincospi(x, &sine, &cosine);
    return wants_sine ? sine : cosine;
}

void angles() {
    OF_C(sin, (x), 2, 2, -2000, 2000, {M_PI, 100 * M_PI})
    OF_C(cos, (x), 2, 2, -2000, 2000, {M_PI / 2, 99 * M_PI / 2})
    OF_C(tan, (x), 4, 2, -2000, 2000, {M_PI, 99 * M_PI / 2})
    SWEEP(float, n & 1 ? sine_of_both(x) : cosine_of_both(x), n & 1 ? sinl(x) : cosl(x), ulps(2), -99, 99)
    SWEEP(double, n & 1 ? sine_of_both(x) : cosine_of_both(x), n & 1 ? sinl(x) : cosl(x), ulps(2), -99, 99)
    OF_CUDA(sinpi, exact::sinpi(x), 1, 2, -4, 4)
    OF_CUDA(cospi, exact::cospi(x), 1, 2, -4, 4, {0.5})
    SWEEP(float, half_turns(x, n & 1), n & 1 ? exact::sinpi(x) : exact::cospi(x), ulps(1), -4, 4)
    SWEEP(double, half_turns(x, n & 1), n & 1 ? exact::sinpi(x) : exact::cospi(x), ulps(2), -4, 4)
    OF_C(asin, (x), 2, 2, -1, 1)
    OF_C(acos, (x), 2, 2, -1, 1, {-1})
    OF_C(atan, (x), 2, 2, -9, 9, {1})
    OF_C(atan2, (x, y), 3, 2, -9, 9)
}

void powers() {
    OF_C(pow, (x, y), 4, 2, -9, 99, {1})
    SWEEP(float, powf(x, n), powl(x, n), ulps(4), -2, 2)
    SWEEP(double, pow(x, n), powl(x, n), ulps(2), -9, 9)
    SWEEP(double, pow(x, 8.0), powl(x, 8), ulps(2), 1, 2)
    SWEEP(double, pow(x, 777.7), powl(x, 777.7), ulps(2), 0.5, 2)
    BOTH(sqrt, (x), std::sqrt(T(x)), ulps(0), ulps(0), 0, 9)
    OF_CUDA(rsqrt, 1 / sqrtl(x), 2, 1, 0, 9)
    OF_C(cbrt, (x), 1, 1, -9, 9)
    OF_CUDA(rcbrt, 1 / cbrtl(x), 1, 1, -9, 9)
    OF_C(hypot, (x, y), 3, 2, -9, 9)
    BOTH(rhypot, (x, y), 1 / hypotl(x, y), ulps(2), ulps(1), -9, 9)
    BOTH(norm3d, (x, y, z), exact::norm(x, y, z, 0), ulps(3), ulps(2), -9, 9)
    BOTH(rnorm3d, (x, y, z), 1 / exact::norm(x, y, z, 0), ulps(2), ulps(1), -9, 9)
    BOTH(norm4d, (x, y, z, w), exact::norm(x, y, z, w), ulps(3), ulps(2), -9, 9)
    BOTH(rnorm4d, (x, y, z, w), 1 / exact::norm(x, y, z, w), ulps(2), ulps(1), -9, 9)
}

void distributions(){
    OF_C(erf, (x), 2, 2, -6, 6, {1}) OF_C(erfc, (x), 4, 5, -6, BY_TYPE(10.2, 27.4))
        OF_CUDA(erfcx, exact::erfcx(x), 4, 4, -27, 60) OF_CUDA(erfinv, exact::erfinv(x), 2, 5, -1, 1, {-1})
            OF_CUDA(erfcinv, exact::erfcinv(x), 4, 6, 0, 2, {1})
                OF_CUDA(normcdf, exact::normcdf(x), 5, 5, BY_TYPE(-14.5, -39.), 9)
                    OF_CUDA(normcdfinv, 0 - sqrtl(2) * exact::erfcinv(2 * x), 5, 8, 0, 1, {0.5})
                        OF_C(tgamma, (x), 5, 10, BY_TYPE(-45., -190.), BY_TYPE(36., 172.), {-1, -4, -13})
                            BOTH(lgamma, (x), lgammal(x), x > -10.001 && x < -2.264 ? no_bound() : ulps(6),
                                 x > -23.0001 && x < -2.2637 ? no_bound() : ulps(4), -40, 40, {1, 2, -1, -2, -30})}

#define CYLINDER(name)                                                                                               \
    BOTH(name, (x), exact::name(x), fabsl(x) < 8 ? ulps(9) : within(2.2e-6), fabsl(x) < 8 ? ulps(7) : within(5e-12), \
         -4, 20, exact::points(exact::name##_zeros))

void bessel(){
    CYLINDER(j0) CYLINDER(j1) CYLINDER(y0) CYLINDER(y1) BOTH(jn, (128, x), jnl(128, x), within(2.2e-6), within(5e-12),
                                                             -300, 300, {128})
        BOTH(jn, (abs(n) % 32, x), jnl(abs(n) % 32, x), within(2.2e-6), within(5e-12), -60, 60)
            BOTH(yn, (abs(n) % 30 + 2, x), ynl(abs(n) % 30 + 2, x),
                 fabsl(x) < abs(n) % 30 + 2 ? ulps(std::ceil(2 + 2.5 * (abs(n) % 30 + 2))) : within(2.2e-6),
                 fabsl(x) > 1.5 * (abs(n) % 30 + 2) ? within(5e-12) : no_bound(), 0, 90)
                BOTH(cyl_bessel_i0, (x), exact::modified_bessel(0, x), ulps(6), ulps(6), -30, 30, {91.9, 713.98})
                    BOTH(cyl_bessel_i1, (x), exact::modified_bessel(1, x), ulps(6), ulps(6), -30, 30, {91.9, 713.98})}

// Each operand's `n` picks one, so that they share a kernel.
#define WHOLE_NUMBERS(x)         \
    (n % 6 == 0   ? trunc(x)     \
     : n % 6 == 1 ? round(x)     \
     : n % 6 == 2 ? rint(x)      \
     : n % 6 == 3 ? nearbyint(x) \
     : n < 0      ? ceil(x)      \
                  : floor(x))

template <class T>
__host__ __device__ T parts(T x, T y, int n) {
    int number;
    T whole;
    switch (abs(n) % 8) {
    case 0: return frexp(x, &number);
    case 1: return modf(x, &whole);
    case 2: return modf(x, &whole), whole;
    case 3: return remquo(x, y, &number);
    case 4: return logb(x);
    case 5: return fdim(x, y);
    case 6: return nextafter(x, y);
    default: return fma(x, y, x);
    }
}

void exact_results() {
    OF_C(fmod, (x, y), 0, 0, -99, 99)
    OF_C(remainder, (x, y), 0, 0, -99, 99)
    OF_C(ldexp, (x, n), 0, 0, -9, 9)
    OF_C(scalbln, (x, long(n) * n * n * n * n), 0, 0, -9, 9)
    SWEEP(float, WHOLE_NUMBERS(x), WHOLE_NUMBERS(x), ulps(0), -9, 9, {0.5, 2.5})
    SWEEP(double, WHOLE_NUMBERS(x), WHOLE_NUMBERS(x), ulps(0), -9, 9, {0.5, 2.5})
    SWEEP(float, parts(x, y, n), parts(T(x), T(y), n), ulps(0), -9, 9)
    SWEEP(double, parts(x, y, n), parts(T(x), T(y), n), ulps(0), -9, 9)
}

int main(int count, char **words) {
    read_arguments(count, words);
    exponentials();
    angles();
    powers();
    distributions();
    bessel();
    exact_results();
    return failures != 0;
}
