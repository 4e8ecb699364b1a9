// Checks of single values for the CUDA programs of maths, which nvcc builds too. `main` returns `failures != 0`.
#pragma once
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <vector>

static int failures;

// Tells the zeros apart, and takes all NaNs as one.
inline bool are_identical(long double a, long double b) {
    return a != a ? b != b : a == b && std::signbit(a) == std::signbit(b);
}

template <class T> struct DeviceArray {
    T *data;
    size_t count;

    explicit DeviceArray(const std::vector<T> &values) : count(values.size()) {
        require(cudaMalloc(&data, count * sizeof(T)));
        require(cudaMemcpy(data, values.data(), count * sizeof(T), cudaMemcpyHostToDevice));
    }
    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray() { cudaFree(data); }

    std::vector<T> read() const {
        std::vector<T> values(count);
        require(cudaGetLastError());
        require(cudaMemcpy(values.data(), data, count * sizeof(T), cudaMemcpyDeviceToHost));
        return values;
    }

    static void require(cudaError_t status) {
        if (status == cudaSuccess) return;
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        std::exit(1);
    }
};

struct Outcome {
    int line;
    bool is_right;
    double got;
};

// What a function of checks takes. `zero` is not known to the compiler, so neither is what `opaque` gives.
struct Checks {
    Outcome *next;
    int zero;

    template <class T> __host__ __device__ T opaque(T value) const { return zero ? T(zero) : value; }

    template <class Got, class Want> __host__ __device__ void same(int line, Got got, Want want) {
        double size = got;
        double wanted = want;
        *next++ = {line, wanted != wanted ? size != size : got == Got(want) && size == wanted && 1 / size == 1 / wanted,
                   size};
    }

    __host__ __device__ void close(int line, double got, double want, double relative) {
        *next++ = {line, fabs(got - want) <= fabs(want) * relative, got};
    }
};
#define SAME(got, want) checks.same(__LINE__, got, want)
#define CLOSE(got, want, relative) checks.close(__LINE__, got, want, relative)
#define HAS_TYPE(expression, Type) static_assert(std::is_same<decltype(expression), Type>::value, #expression)

constexpr int most_checks = 256;

inline void report(const char *side, const std::vector<Outcome> &outcomes) {
    if (!outcomes[0].line) std::fprintf(stderr, "nothing was checked on the %s\n", side), failures++;
    for (const Outcome &it : outcomes)
        if (it.line && !it.is_right)
            std::fprintf(stderr, "line %d on the %s: got %.17g\n", it.line, side, it.got), failures++;
}

inline void check_on_device(void (*kernel)(Checks)) {
    DeviceArray<Outcome> outcomes{std::vector<Outcome>(most_checks)};
    kernel<<<1, 1>>>(Checks{outcomes.data, 0});
    report("device", outcomes.read());
}

inline void check_on_host(void (*function)(Checks)) {
    std::vector<Outcome> outcomes(most_checks);
    volatile int zero = 0;
    function({outcomes.data(), zero});
    report("host", outcomes);
}
