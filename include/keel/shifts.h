/* Shifts that give a GPU's result for any count, in constant expressions too. `keel hipcc` rewrites a shift by a
 * constant that is too large as `value << keel::any_count() << count`.
 */
#pragma once

namespace keel {
struct any_count {};

template <class T> struct shifted {
    T value;
    static constexpr unsigned width = 8 * sizeof(T);

    constexpr T operator<<(unsigned count) const {
        return count < width ? T(static_cast<__make_unsigned(T)>(value) << count) : T(0);
    }
    constexpr T operator>>(unsigned count) const { return count < width ? value >> count : value >> (width - 1) >> 1; }
};

template <class T> constexpr auto operator<<(T value, any_count) -> shifted<decltype(+value)> { return {+value}; }
template <class T> constexpr auto operator>>(T value, any_count) -> shifted<decltype(+value)> { return {+value}; }
}
