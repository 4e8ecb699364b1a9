/* What Keel's headers take from the standard library.
 *
 * NVRTC and hiprtc have none, and their programs often declare its names themselves. So the traits are in Keel's
 * namespace.
 */
#pragma once

#ifndef KEEL_FREESTANDING
#include <stddef.h>

#ifdef __cplusplus
extern "C++" {
#include <type_traits>

namespace keel {
using std::conditional;
using std::decay;
using std::enable_if;
using std::is_arithmetic;
using std::is_enum;
using std::is_floating_point;
using std::is_integral;
using std::is_same;
using std::is_signed;
}
}
#endif

#else
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;

namespace keel {
template <bool answer> struct truth {
    static constexpr bool value = answer;
};
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> {
    using type = T;
};
template <bool, class, class Otherwise> struct conditional {
    using type = Otherwise;
};
template <class Then, class Otherwise> struct conditional<true, Then, Otherwise> {
    using type = Then;
};
template <class T> struct decay {
    using type = __decay(T);
};
template <class T> struct is_arithmetic : truth<__is_arithmetic(T)> {};
template <class T> struct is_enum : truth<__is_enum(T)> {};
template <class T> struct is_floating_point : truth<__is_floating_point(T)> {};
template <class T> struct is_integral : truth<__is_integral(T)> {};
template <class T> struct is_signed : truth<__is_signed(T)> {};
template <class One, class Other> struct is_same : truth<__is_same(One, Other)> {};
}
#endif
