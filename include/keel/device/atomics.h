/* Atomic functions. All are relaxed, and have the device's scope unless their name says otherwise. */
#pragma once

#include "../qualifiers.h"

/* OpenCL C's functions on a T, which take the order and the scope last. The tag gives the sign. */
#define KEEL_ATOMIC_BUILTIN(name, tag, T) KEEL_BUILTIN(T, atomic_##name, tag, T *, T, unsigned, unsigned);
#define KEEL_ATOMIC_BUILTINS(tag, T)       \
    KEEL_ATOMIC_BUILTIN(exchange, tag, T)  \
    KEEL_ATOMIC_BUILTIN(fetch_add, tag, T) \
    KEEL_ATOMIC_BUILTIN(fetch_and, tag, T) \
    KEEL_ATOMIC_BUILTIN(fetch_max, tag, T) \
    KEEL_ATOMIC_BUILTIN(fetch_min, tag, T) \
    KEEL_ATOMIC_BUILTIN(fetch_or, tag, T)  \
    KEEL_ATOMIC_BUILTIN(fetch_xor, tag, T) \
    KEEL_BUILTIN(bool, atomic_compare_exchange_strong, tag, T *, T *, T, unsigned, unsigned, unsigned);

KEEL_ATOMIC_BUILTINS(int, int)
KEEL_ATOMIC_BUILTINS(uint, unsigned)
KEEL_ATOMIC_BUILTINS(long, long)
KEEL_ATOMIC_BUILTINS(ulong, unsigned long)
KEEL_ATOMIC_BUILTINS(ll, long long)
KEEL_ATOMIC_BUILTINS(ull, unsigned long long)
KEEL_ATOMIC_BUILTINS(ushort, unsigned short)
KEEL_ATOMIC_BUILTINS(f32, float)
KEEL_ATOMIC_BUILTINS(f64, double)

/* They are templates, so that a program may define those that its GPU once lacked. */
#define KEEL_UPDATE(name, builtin, scope, T)                                \
    template <class = void> KEEL_DEVICE T name(T *at, T value) {            \
        return __keel_atomic_##builtin(at, value, __ATOMIC_RELAXED, scope); \
    }

#define KEEL_ARITHMETIC(suffix, scope, T)                                                                             \
    KEEL_UPDATE(atomicAdd##suffix, fetch_add, scope, T)                                                               \
    KEEL_UPDATE(atomicMin##suffix, fetch_min, scope, T)                                                               \
    KEEL_UPDATE(atomicMax##suffix, fetch_max, scope, T)                                                               \
    KEEL_UPDATE(atomicExch##suffix, exchange, scope, T)                                                               \
    template <class = void> KEEL_DEVICE T atomicSub##suffix(T *at, T value) { return atomicAdd##suffix(at, -value); } \
    template <class = void> KEEL_DEVICE T atomicCAS##suffix(T *at, T expected, T value) {                             \
        __keel_atomic_compare_exchange_strong(at, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope);       \
        return expected;                                                                                              \
    }

#define KEEL_INTEGER(suffix, scope, T)                  \
    KEEL_ARITHMETIC(suffix, scope, T)                   \
    KEEL_UPDATE(atomicAnd##suffix, fetch_and, scope, T) \
    KEEL_UPDATE(atomicOr##suffix, fetch_or, scope, T)   \
    KEEL_UPDATE(atomicXor##suffix, fetch_xor, scope, T)

#define KEEL_WRAPPING(name, suffix, next)                                     \
    KEEL_DEVICE unsigned name##suffix(unsigned *at, unsigned limit) {         \
        for (unsigned old = atomicOr##suffix(at, 0u), seen;; old = seen)      \
            if ((seen = atomicCAS##suffix(at, old, next)) == old) return old; \
    }

#define KEEL_ATOMICS(suffix, scope)                              \
    KEEL_INTEGER(suffix, scope, int)                             \
    KEEL_INTEGER(suffix, scope, unsigned)                        \
    KEEL_INTEGER(suffix, scope, long)                            \
    KEEL_INTEGER(suffix, scope, unsigned long)                   \
    KEEL_INTEGER(suffix, scope, long long)                       \
    KEEL_INTEGER(suffix, scope, unsigned long long)              \
    KEEL_INTEGER(suffix, scope, unsigned short)                  \
    KEEL_ARITHMETIC(suffix, scope, float)                        \
    KEEL_ARITHMETIC(suffix, scope, double)                       \
    KEEL_WRAPPING(atomicInc, suffix, old >= limit ? 0 : old + 1) \
    KEEL_WRAPPING(atomicDec, suffix, old == 0 || old > limit ? limit : old - 1)

KEEL_ATOMICS(, KEEL_SCOPE_DEVICE)
KEEL_ATOMICS(_block, KEEL_SCOPE_BLOCK)
KEEL_ATOMICS(_system, KEEL_SCOPE_SYSTEM)

template <class T, class Value> KEEL_DEVICE T unsafeAtomicAdd(T *at, Value value) { return atomicAdd(at, T(value)); }
template <class T, class Value> KEEL_DEVICE T safeAtomicAdd(T *at, Value value) { return atomicAdd(at, T(value)); }
