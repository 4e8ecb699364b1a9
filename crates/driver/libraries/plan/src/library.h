/* What the libraries' kernels share: the types of elements, and the forms that `Scalar` and `Matrix` have as arguments. */
#pragma once

#define KERNEL extern "C" __global__ void
#define INLINE __device__ __forceinline__

/* Grid-stride loops: over threads in x, and over blocks in any dimension. */
#define FOR_THREADS(index, end) \
    for (long index = long(blockIdx.x) * blockDim.x + threadIdx.x; index < (end); index += long(gridDim.x) * blockDim.x)
#define FOR_BLOCKS(axis, index, end) for (long index = blockIdx.axis; index < (end); index += gridDim.axis)
/* Over the threads of one block. */
#define FOR_BLOCK(index, start, end) for (long index = (start) + threadIdx.x; index < (end); index += blockDim.x)

constexpr int block_threads = 256;

struct BFloat16 {
    unsigned short bits;

    BFloat16() = default;
    INLINE explicit BFloat16(float value) {
        unsigned word = __float_as_uint(value);
        bits = value != value ? 0x7FFF : (word + 0x7FFF + (word >> 16 & 1)) >> 16;
    }
    INLINE operator float() const { return __uint_as_float(unsigned(bits) << 16); }
};

/* It rounds and saturates. */
struct Int8 {
    signed char value;

    Int8() = default;
    INLINE explicit Int8(double number) : value(fmin(fmax(rint(number), -128.0), 127.0)) {}
    INLINE operator int() const { return value; }
};

template <class R> struct alignas(2 * sizeof(R)) Complex {
    R re, im;

    Complex() = default;
    INLINE Complex(R re, R im = 0) : re(re), im(im) {}
    INLINE friend Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
    INLINE friend Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
    INLINE friend Complex operator-(Complex a) { return {-a.re, -a.im}; }
    INLINE friend Complex operator*(R a, Complex b) { return {a * b.re, a * b.im}; }
    INLINE friend Complex operator*(Complex a, Complex b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
    INLINE friend Complex operator/(Complex a, Complex b) {
        R scale = fmax(fabs(b.re), fabs(b.im)), x = b.re / scale, y = b.im / scale, size = x * x + y * y;
        return {(a.re * x + a.im * y) / size / scale, (a.im * x - a.re * y) / size / scale};
    }
    INLINE friend bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }
    INLINE friend bool operator!=(Complex a, Complex b) { return !(a == b); }
};

template <class E> struct Traits {
    using Real = E;
    static constexpr bool is_complex = false;
};
template <class R> struct Traits<Complex<R>> {
    using Real = R;
    static constexpr bool is_complex = true;
};
template <class E> using Real = typename Traits<E>::Real;
template <class E> constexpr bool is_complex = Traits<E>::is_complex;

template <class E> INLINE E real(E x) { return x; }
template <class R> INLINE R real(Complex<R> z) { return z.re; }
template <class E> INLINE float imaginary(E) { return 0; }
template <class R> INLINE R imaginary(Complex<R> z) { return z.im; }
template <class E> INLINE E conjugate(E x, bool = true) { return x; }
template <class R> INLINE Complex<R> conjugate(Complex<R> z, bool is_wanted = true) { return {z.re, is_wanted ? -z.im : z.im}; }
/* BLAS's measure of a complex number's size. */
template <class E> INLINE Real<E> magnitude(E x) { return is_complex<E> ? fabs(real(x)) + fabs(imaginary(x)) : fabs(real(x)); }

template <class To, class From> INLINE To convert(From x) {
    if constexpr (__is_same(To, From)) return x;
    else if constexpr (is_complex<To>) return To(convert<Real<To>>(real(x)), imaginary(x));
    else if constexpr (is_complex<From>) return convert<To>(x.re);
    else if constexpr (__is_same(From, BFloat16) || __is_same(From, Int8)) return convert<To>(+x);
    /* A sum of integers wraps. */
    else if constexpr (__is_same(To, int)) return long(x);
    else return To(x);
}

/* Calls `action` with a null pointer to the type that has this number in `Element`. */
template <class Action> INLINE void with_type(long element, Action action) {
    switch (element) {
    case 0: return action((Int8 *)nullptr);
    case 1: return action((int *)nullptr);
    case 2: return action((long *)nullptr);
    case 3: return action((_Float16 *)nullptr);
    case 4: return action((BFloat16 *)nullptr);
    case 5: return action((float *)nullptr);
    case 6: return action((double *)nullptr);
    case 7: return action((Complex<float> *)nullptr);
    default: return action((Complex<double> *)nullptr);
    }
}

struct Scalar {
    void *address;
    long element;
    double re, im;

    template <class E> INLINE E get() const {
        E value = convert<E>(Complex<double>(re, im));
        if (address) with_type(element, [&](auto *type) { value = convert<E>(*decltype(type)(address)); });
        return value;
    }

    template <class E> INLINE void set(E value) const {
        with_type(element, [&](auto *type) { *decltype(type)(address) = convert<__remove_reference_t(decltype(*type))>(value); });
    }
};

/* A factor of one changes nothing, not even an infinite complex number. */
template <class E> INLINE E scaled(E factor, E x) { return is_complex<E> && factor == E(1) ? x : factor * x; }

template <class E> struct Matrix {
    E *address;
    long is_list, offset, rows, columns, row_step, column_step, count, batch_step, is_conjugated;

    INLINE E &operator()(long row, long column = 0) const { return address[offset + row * row_step + column * column_step]; }

    template <class Wide> INLINE Wide get(long row, long column = 0) const {
        return conjugate(convert<Wide>((*this)(row, column)), is_conjugated);
    }

    template <class Wide> INLINE void set(long row, long column, Wide value) const {
        (*this)(row, column) = convert<E>(conjugate(value, is_conjugated));
    }

    INLINE Matrix nth(long index) const {
        Matrix one = *this;
        one.address = is_list ? ((E **)address)[index] : address + index * batch_step;
        return one;
    }
};

/* Runs `action` in code of its own if every row step is one, so that its accesses are known to be contiguous. */
template <class Action, class... Matrices> INLINE void with_unit_steps(Action action, Matrices... all) {
    if ((... && (all.row_step == 1))) action((all.row_step = 1, all)...);
    else action(all...);
}

/* Gives thread 0 the combination of the values of a block of `block_threads`, in a fixed order. */
template <class E, class Combine> INLINE E reduce_block(E own, Combine combine) {
    __shared__ E values[block_threads];
    values[threadIdx.x] = own;
    __syncthreads();
    if (threadIdx.x < 32) {
        for (int other = 32; other < block_threads; other += 32) own = combine(own, values[threadIdx.x + other]);
        values[threadIdx.x] = own;
    }
    __syncthreads();
    if (threadIdx.x == 0)
        for (int other = 1; other < 32; other++) own = combine(own, values[other]);
    __syncthreads();
    return own;
}

template <class E> INLINE E shuffled_down(E x, int distance, int width) { return __shfl_down_sync(~0u, x, distance, width); }
template <class R> INLINE Complex<R> shuffled_down(Complex<R> z, int distance, int width) {
    return {shuffled_down(z.re, distance, width), shuffled_down(z.im, distance, width)};
}

/* Gives the first of each `width` neighbouring lanes their sum. */
template <int width, class E> INLINE E sum_of_lanes(E own) {
    for (int distance = width / 2; distance > 0; distance /= 2) own = own + shuffled_down(own, distance, width);
    return own;
}
