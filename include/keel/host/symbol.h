/* The address by which the runtimes know a variable of the device. */
#pragma once

/* A pointer variable is a symbol itself. Any other pointer is a symbol's address. */
namespace keel {
template <class T> const void *symbol(T &variable) { return (const void *)&variable; }
#ifdef KEEL_DEVICE_PASS
/* Clang leaves out a constant whose address no kernel needs. On this warning, `keel hipcc` has it keep them all. */
template <class T>
const void *symbol(const T &variable) __attribute__((diagnose_if(true, "keel.constant_symbol", "warning"))) {
    return (const void *)&variable;
}
#endif
template <class T> const void *symbol(T *&&address) { return (const void *)address; }
}
