//! The functions that LLVM's code generator calls where the processor has no instruction.
//!
//! They are bound when `libkeel.so` is loaded, since `dlsym` would take the system loader's lock.

macro_rules! imports {
    ($($name:ident)*) => {
        pub fn address(name: &[u8]) -> Option<usize> {
            // Only their addresses are taken, so their types do not matter.
            #[link(name = "m")]
            unsafe extern "C" {
                $(fn $name();)*
            }
            let table = [$((stringify!($name), $name as *const ())),*];
            table.into_iter().find(|(known, _)| known.as_bytes() == name).map(|(_, address)| address.addr())
        }
    };
}

imports! {
    memcpy memmove memset memcmp bcmp strlen

    ceil ceilf floor floorf trunc truncf round roundf roundeven roundevenf rint rintf nearbyint nearbyintf
    lround lroundf llround llroundf lrint lrintf llrint llrintf
    fma fmaf fmod fmodf fmax fmaxf fmin fminf sqrt sqrtf cbrt cbrtf frexp frexpf ldexp ldexpf modf modff
    exp expf exp2 exp2f exp10 exp10f log logf log2 log2f log10 log10f pow powf
    sin sinf cos cosf tan tanf sincos sincosf asin asinf acos acosf atan atanf atan2 atan2f
    sinh sinhf cosh coshf tanh tanhf

    __powisf2 __powidf2 __extendhfsf2 __extendhfdf2 __truncsfhf2 __truncdfhf2

    __multi3 __divti3 __udivti3 __modti3 __umodti3 __ashlti3 __ashrti3 __lshrti3
    __floattisf __floattidf __floatuntisf __floatuntidf __fixsfti __fixdfti __fixunssfti __fixunsdfti

    __addtf3 __subtf3 __multf3 __divtf3 __eqtf2 __netf2 __lttf2 __letf2 __gttf2 __getf2 __unordtf2
    __extendsftf2 __extenddftf2 __trunctfsf2 __trunctfdf2
    __floatsitf __floatditf __floatunsitf __floatunditf __fixtfsi __fixtfdi __fixunstfsi __fixunstfdi
}
