/* HIP's operators on vectors. The arithmetic ones take one operand through a constructor, so that any operator of the
 * program's own is the better match, even if it must convert a number.
 */
#pragma once

#include "vector_types.h"

namespace keel {
template <class Vector, class Function> KEEL_ANYWHERE Vector each(Function value_at) {
    Vector made;
    for (int n = 0; n < vector<Vector>::size; n++) at(made, n) = value_at(n);
    return made;
}

template <bool condition> using only_if = typename keel::enable_if<condition, int>::type;

/* A T, made only from the types that Accepted has. */
template <class T, template <class, class> class Accepted> struct converted {
    T value;
    template <class Other, only_if<Accepted<T, Other>::value> = 0>
    KEEL_MEMBER converted(Other other) : value(static_cast<T>(other)) {}
};

template <class, class Other> struct is_number : keel::is_arithmetic<Other> {};
template <class, class Other> struct is_integer : keel::is_integral<Other> {};
template <class, class Other> struct is_real : keel::is_floating_point<Other> {};

template <class Vector> using same_vector = converted<typename vector<Vector>::whole, keel::is_same>;
template <class Vector> using any_number = converted<element<Vector>, is_number>;
template <class Vector> using any_integer = converted<element<Vector>, is_integer>;
using any_real = converted<double, is_real>;
}

/* An assignment uses the program's own operator if there is one, so it leaves a real number unrounded. */
#define KEEL_ASSIGNMENT(op, Operand)                                \
    template <class Vector, class = keel::element<Vector>>          \
    KEEL_ANYWHERE Vector &operator op## = (Vector & a, Operand b) { \
        return a = a op b.value;                                    \
    }
#define KEEL_OPERATOR(op)                                                                             \
    template <class Vector> KEEL_ANYWHERE Vector operator op(Vector a, keel::same_vector<Vector> b) { \
        return keel::each<Vector>([&](int n) { return keel::at(a, n) op keel::at(b.value, n); });     \
    }                                                                                                 \
    template <class Vector> KEEL_ANYWHERE Vector operator op(Vector a, keel::any_number<Vector> b) {  \
        return a op keel::each<Vector>([&](int) { return b.value; });                                 \
    }                                                                                                 \
    template <class Vector> KEEL_ANYWHERE Vector operator op(keel::any_number<Vector> a, Vector b) {  \
        return keel::each<Vector>([&](int) { return a.value; }) op b;                                 \
    }                                                                                                 \
    KEEL_ASSIGNMENT(op, keel::same_vector<Vector>)                                                    \
    KEEL_ASSIGNMENT(op, keel::any_integer<Vector>)                                                    \
    KEEL_ASSIGNMENT(op, keel::any_real)

KEEL_OPERATOR(+)
KEEL_OPERATOR(-)
KEEL_OPERATOR(*)
KEEL_OPERATOR(/)
KEEL_OPERATOR(%)
KEEL_OPERATOR(&)
KEEL_OPERATOR(|)
KEEL_OPERATOR(^)
KEEL_OPERATOR(<<)
KEEL_OPERATOR(>>)

template <class Vector, class = keel::element<Vector>> KEEL_ANYWHERE Vector operator-(Vector a) {
    return keel::each<Vector>([&](int n) { return -keel::at(a, n); });
}

template <class Vector, class = keel::element<Vector>> KEEL_ANYWHERE Vector operator~(Vector a) {
    return keel::each<Vector>([&](int n) { return ~keel::at(a, n); });
}

template <class Vector, class = keel::element<Vector>> KEEL_ANYWHERE bool operator==(Vector a, Vector b) {
    bool is_equal = true;
    for (int n = 0; n < keel::vector<Vector>::size; n++) is_equal &= keel::at(a, n) == keel::at(b, n);
    return is_equal;
}

template <class Vector, class = keel::element<Vector>> KEEL_ANYWHERE bool operator!=(Vector a, Vector b) {
    return !(a == b);
}
