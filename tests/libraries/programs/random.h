// Prints what the device API gives, for test_random.py. A line is a name and its values.
// API(name) is a name of the runtime's, and RANDOM(name) one of the library's.
#include <cstdio>
#include <cstdlib>

#define OK(call) ((call) == 0 || (std::fprintf(stderr, "failed: %s\n", #call), std::exit(1), 0))

typedef unsigned long long Wide;
constexpr int THREADS = 1024, COUNT = 8 * THREADS;

template <class Function> __global__ void run(Function function, double *values) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    function(thread, values + 8 * thread);
}

// The function gives eight values for each thread.
template <class Function>
void print(const char *generator, const char *name, Function function, int threads = THREADS) {
    static double *values, copy[COUNT];
    if (!values) OK(API(Malloc)(&values, sizeof copy));
    run<<<threads / 4, 4>>>(function, values);
    OK(API(Memcpy)(copy, values, sizeof copy, API(MemcpyDeviceToHost)));
    std::printf("%s %s", generator, name);
    for (int n = 0; n < 8 * threads; n++) std::printf(" %.17g", copy[n]);
    std::printf("\n");
}

template <class Pair> __device__ void store2(double *out, Pair it) { out[0] = it.x, out[1] = it.y; }
template <class Four> __device__ void store4(double *out, Four it) { store2(out, it), out[2] = it.z, out[3] = it.w; }
__device__ void store1(double *out, double it) { *out = it; }

#define DRAW(width, name, ...) \
    if (index == counter++)    \
        for (int n = 0; n < 8; n += width) store##width(out + n, RANDOM(_##name)(&state, ##__VA_ARGS__))

template <class State> void print_words(const char *generator) {
    print(
        generator, "words",
        [] __device__(int thread, double *out) {
            State state;
            Wide large = thread % 2 ? ~0ull - thread : thread * 0x123456789ull;
            RANDOM(_init)(thread < 2 ? 0 : large, thread % 4 == 0 ? 0 : large, thread % 8 == 0 ? 0 : large / 3, &state);
            for (int n = 0; n < 4; n++) out[n] = RANDOM()(&state);
            skipahead(1001, &state);
            for (int n = 4; n < 6; n++) out[n] = RANDOM()(&state);
            skipahead_sequence(3, &state);
            for (int n = 6; n < 8; n++) out[n] = RANDOM()(&state);
        },
        12);
}

#define SINGLES(X)                      \
    X(1, uniform);                      \
    X(1, uniform_double);               \
    X(1, normal);                       \
    X(1, normal_double);                \
    X(1, log_normal, 0.5f, 0.25f);      \
    X(1, log_normal_double, 0.5, 0.25); \
    X(1, poisson, 40.0);                \
    X(1, discrete, poisson)
#define PAIRS(X)                    \
    X(2, normal2);                  \
    X(2, normal2_double);           \
    X(2, log_normal2, 0.5f, 0.25f); \
    X(2, log_normal2_double, 0.5, 0.25)
#define FOURS(X)                         \
    X(2, uniform2_double);               \
    X(4, uniform4);                      \
    X(4, uniform4_double);               \
    X(4, normal4);                       \
    X(4, normal4_double);                \
    X(4, log_normal4, 0.5f, 0.25f);      \
    X(4, log_normal4_double, 0.5, 0.25); \
    X(4, poisson4, 40.0);                \
    X(4, discrete4, poisson)
#define ALL_OF_PHILOX(X) \
    SINGLES(X);          \
    PAIRS(X);            \
    FOURS(X)
#define ALL_OF_OTHERS(X) \
    SINGLES(X);          \
    PAIRS(X)
#define PRINT(width, name, ...) print(generator, #name, draw(index++))
// One kernel has all the distributions of a generator.
#define DISTRIBUTIONS(Kind, ALL, ...)                        \
    {                                                        \
        const char *generator = #Kind;                       \
        auto draw = [=](int index) {                         \
            return [=] __device__(int thread, double *out) { \
                RANDOM(Kind) state;                          \
                RANDOM(_init)(__VA_ARGS__, &state);          \
                int counter = 0;                             \
                ALL(DRAW);                                   \
            };                                               \
        };                                                   \
        int index = 0;                                       \
        ALL(PRINT);                                          \
    }

template <class T> T *on_device(const T *values, int count) {
    T *copy;
    OK(API(Malloc)(&copy, count * sizeof(T)));
    OK(API(Memcpy)(copy, values, count * sizeof(T), API(MemcpyHostToDevice)));
    return copy;
}

int main() {
    RANDOM(DiscreteDistribution_t) poisson;
    RANDOM(DirectionVectors32_t) * narrow;
    RANDOM(DirectionVectors64_t) * wide;
    OK(RANDOM(CreatePoissonDistribution)(3.5, &poisson));
    OK(RANDOM(GetDirectionVectors32)(&narrow, CONSTANT(DIRECTION_VECTORS_32_JOEKUO6)));
    OK(RANDOM(GetDirectionVectors64)(&wide, CONSTANT(SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6)));
    unsigned *vectors32 = on_device(narrow[6], 32);
    Wide *vectors64 = on_device(wide[6], 64);

    print_words<RANDOM(StateXORWOW)>("xorwow");
    print_words<RANDOM(StateMRG32k3a)>("mrg32k3a");
    print_words<RANDOM(StatePhilox4_32_10)>("philox");
    print(
        "philox", "fours",
        [] __device__(int thread, double *out) {
            RANDOM(StatePhilox4_32_10) state;
            RANDOM(_init)(5, 6, thread, &state);
            store4(out, RANDOM(4)(&state)), store4(out + 4, RANDOM(4)(&state));
        },
        4);
    print("sobol", "words", [=] __device__(int thread, double *out) {
        RANDOM(StateSobol32) state;
        RANDOM(_init)(vectors32, 3 * thread, &state);
        skipahead(5 * thread, &state);
        for (int n = 0; n < 8; n++) out[n] = RANDOM()(&state);
    });
    DISTRIBUTIONS(StateXORWOW, ALL_OF_OTHERS, 1, thread, 0)
    DISTRIBUTIONS(StateMRG32k3a, ALL_OF_OTHERS, thread, 0, 0)
    DISTRIBUTIONS(StatePhilox4_32_10, ALL_OF_PHILOX, 1, thread, 0)
    DISTRIBUTIONS(StateScrambledSobol64, SINGLES, vectors64, 0x123456789abcdef, 8 * thread)
    OK(RANDOM(DestroyDistribution)(poisson));
}
