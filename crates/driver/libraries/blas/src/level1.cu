/* Level 1. See level1.rs. */
#include "library.h"

using Vector = Matrix<T>;
using R = Real<W>;

/* Gives `update` each pair of elements. */
template <class Update> INLINE void for_pairs(Vector xs, Vector ys, Update update) {
    with_unit_steps([&](Vector x, Vector y) { FOR_THREADS(n, y.rows) update(x(n), y(n)); }, xs, ys);
}

KERNEL copy(Vector x, Vector y) {
    for_pairs(x, y, [](T &from, T &to) { to = from; });
}

KERNEL swap(Vector x, Vector y) {
    for_pairs(x, y, [](T &one, T &other) {
        T kept = one;
        one = other, other = kept;
    });
}

KERNEL scal(Scalar alpha, Vector x) {
    W factor = alpha.get<W>();
    bool is_real = imaginary(factor) == 0;
    for_pairs(x, x, [&](T &it, T &) { it = convert<T>(is_real ? real(factor) * convert<W>(it) : factor * convert<W>(it)); });
}

KERNEL axpy(Scalar alpha, Vector x, Vector y) {
    W factor = alpha.get<W>();
    if (factor != W(0)) for_pairs(x, y, [&](T &from, T &to) { to = convert<T>(factor * convert<W>(from) + convert<W>(to)); });
}

INLINE void transform(Vector x, Vector y, W h11, W h12, W h21, W h22) {
    for_pairs(x, y, [&](T &one, T &other) {
        W first = convert<W>(one), second = convert<W>(other);
        other = convert<T>(h21 * first + h22 * second);
        one = convert<T>(h11 * first + h12 * second);
    });
}

KERNEL rot(Vector x, Vector y, Scalar cosine, Scalar sine) {
    W c = cosine.get<R>(), s = sine.get<W>();
    transform(x, y, c, s, -conjugate(s), c);
}

/* The flag says which of the matrix's elements are implied. */
KERNEL rotm(Vector x, Vector y, Vector h) {
    R flag = h.get<R>(0);
    if (flag == -2) return;
    auto diagonal = [&](int n) { return flag == 0 ? R(1) : h.get<R>(n); };
    transform(x, y, diagonal(1), flag > 0 ? R(1) : h.get<R>(3), flag > 0 ? R(-1) : h.get<R>(2), diagonal(4));
}

KERNEL rotg(Scalar first, Scalar second, Scalar cosine, Scalar sine) {
    W a = first.get<W>(), b = second.get<W>();
    R size_a = hypot(real(a), R(imaginary(a))), size_b = hypot(real(b), R(imaginary(b))), size = hypot(size_a, size_b);
    if (is_complex<W>) {
        W phase = size_a == 0 ? W(1) : a / W(size_a);
        cosine.set(size_b == 0 ? R(1) : size_a / size);
        sine.set(size_b == 0 ? W(0) : phase * conjugate(b / W(size)));
        first.set(size * phase);
    } else {
        R r = copysign(size, real(size_a > size_b ? a : b)), c = size == 0 ? 1 : real(a) / r, s = size == 0 ? 0 : real(b) / r;
        cosine.set(c), sine.set(s), first.set(r);
        second.set(size == 0 || size_a > size_b ? s : c == 0 ? R(1) : 1 / c);
    }
}

/* The modified Givens rotation of Lawson, Hanson, Kincaid and Krogh. */
KERNEL rotmg(Scalar scale_x, Scalar scale_y, Scalar first, Scalar second, Vector h) {
    R d1 = scale_x.get<R>(), d2 = scale_y.get<R>(), x = first.get<R>(), y = second.get<R>();
    R p1 = d1 * x, p2 = d2 * y, q1 = p1 * x, q2 = p2 * y, flag = -1, h11 = 0, h12 = 0, h21 = 0, h22 = 0;
    if (d1 >= 0 && p2 == 0) return h.set(0, 0, R(-2));
    bool keeps_x = fabs(q1) > fabs(q2);
    R u = keeps_x ? 1 + p2 / p1 * (y / x) : 1 + p1 / p2 * (x / y);
    if (d1 < 0 || (keeps_x ? !(u > 0) : q2 < 0)) {
        d1 = d2 = x = 0;
    } else if (keeps_x) {
        flag = 0, h11 = h22 = 1, h21 = -y / x, h12 = p2 / p1;
        d1 /= u, d2 /= u, x *= u;
    } else {
        flag = 1, h11 = p1 / p2, h22 = x / y, h12 = 1, h21 = -1;
        R kept = d1;
        d1 = d2 / u, d2 = kept / u, x = y * u;
    }
    constexpr R gamma = 4096;
    auto step_of = [](R d) { return d == 0 || isinf(d) ? 1 : fabs(d) <= 1 / (gamma * gamma) ? 1 / gamma : fabs(d) >= gamma * gamma ? gamma : 1; };
    for (R step; (step = step_of(d1)) != 1; flag = -1) d1 /= step * step, x *= step, h11 *= step, h12 *= step;
    for (R step; (step = step_of(d2)) != 1; flag = -1) d2 /= step * step, h21 *= step, h22 *= step;
    if (flag != 0) h.set(1, 0, h11), h.set(4, 0, h22);
    if (flag != 1) h.set(2, 0, h21), h.set(3, 0, h12);
    h.set(0, 0, flag);
    scale_x.set(d1), scale_y.set(d2), first.set(x);
}

/* A reduction has the `Partial` result of no elements, a way to `take` one and to `join` two, and a final `result`. */
struct Dot {
    using Partial = W;
    static INLINE W none() { return 0; }
    static INLINE W take(W sum, W x, W y, long) { return sum + x * y; }
    static INLINE W join(W one, W other) { return one + other; }
    static INLINE W result(W sum) { return sum; }
};

struct Asum : Dot {
    static INLINE W take(W sum, W x, W, long) { return sum + W(magnitude(x)); }
};

/* Blue's method: the squares of small and of large numbers are scaled, and summed apart. A double holds any float's. */
struct Nrm2 {
    struct Partial {
        double small, medium, large;
    };
    static INLINE Partial none() { return {}; }
    static INLINE Partial add(Partial sums, double x) {
        bool is_small = sizeof(R) == 8 && fabs(x) < 0x1p-511, is_large = sizeof(R) == 8 && fabs(x) > 0x1p486;
        x *= is_small ? 0x1p537 : is_large ? 0x1p-538 : 1;
        return join(sums, {is_small ? x * x : -0.0, is_small || is_large ? -0.0 : x * x, is_large ? x * x : -0.0});
    }
    static INLINE Partial take(Partial sums, W x, W, long) {
        return is_complex<W> ? add(add(sums, real(x)), imaginary(x)) : add(sums, real(x));
    }
    static INLINE Partial join(Partial a, Partial b) { return {a.small + b.small, a.medium + b.medium, a.large + b.large}; }
    static INLINE double result(Partial sums) {
        if (sums.medium != sums.medium) return sums.medium;
        if (sums.large > 0) return sqrt(sums.large + sums.medium * 0x1p-538 * 0x1p-538) * 0x1p538;
        return sums.small > 0 ? hypot(sqrt(sums.medium), sqrt(sums.small) * 0x1p-537) : sqrt(sums.medium);
    }
};

/* The first position, from 1, of the largest magnitude times `sign`. A NaN is passed over. */
template <int sign> struct Extreme {
    struct Partial {
        R size;
        long position;
    };
    static INLINE Partial none() { return {-__builtin_inff(), __LONG_MAX__}; }
    static INLINE Partial take(Partial best, W x, W, long index) { return join(best, {fmax(sign * magnitude(x), none().size), index + 1}); }
    static INLINE Partial join(Partial a, Partial b) { return b.size > a.size || (b.size == a.size && b.position < a.position) ? b : a; }
    static INLINE long result(Partial best) { return best.position == __LONG_MAX__ ? 0 : best.position; }
};

/* Each block takes `chunk` elements. With `parts`, one block then joins that many partial results. */
template <class Reduction, bool takes_y = false>
INLINE void reduce(Vector xs, Vector ys, long chunk, long parts, void *scratch, Scalar result) {
    auto *partials = (typename Reduction::Partial *)scratch;
    auto own = Reduction::none();
    auto take = [&](Vector x, Vector y) {
        FOR_BLOCK(n, blockIdx.x * chunk, min((blockIdx.x + 1) * chunk, x.rows))
        own = Reduction::take(own, x.get<W>(n), takes_y ? y.get<W>(n) : W(0), n);
    };
    if (parts) FOR_BLOCK(n, 0, parts) own = Reduction::join(own, partials[n]);
    else with_unit_steps(take, xs, ys);
    own = reduce_block(own, Reduction::join);
    if (threadIdx.x == 0 && gridDim.x == 1) result.set(Reduction::result(own));
    else if (threadIdx.x == 0) partials[blockIdx.x] = own;
}

#define REDUCTION(name, ...)                                                                  \
    KERNEL name(Vector x, Vector y, long chunk, long parts, void *scratch, Scalar result) { \
        reduce<__VA_ARGS__>(x, y, chunk, parts, scratch, result);                            \
    }

REDUCTION(dot, Dot, true)
REDUCTION(asum, Asum)
REDUCTION(nrm2, Nrm2)
REDUCTION(amax, Extreme<1>)
REDUCTION(amin, Extreme<-1>)
