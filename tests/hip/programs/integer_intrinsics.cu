// CUDA's integer and SIMD intrinsics, at the edges of their ranges.
#include <climits>

#include "values.h"

#define U(value) checks.opaque(unsigned(value))
#define S(value) checks.opaque(int(value))

__global__ void whole_words(Checks checks) {
    SAME(__funnelshift_lc(0x12345678, 0x9ABCDEF0, U(0)), 0x9ABCDEF0);
    SAME(__funnelshift_lc(0x12345678, 0x9ABCDEF0, U(8)), 0xBCDEF012);
    SAME(__funnelshift_lc(0x12345678, 0x9ABCDEF0, U(37)), 0x12345678);
    SAME(__funnelshift_rc(0x12345678, 0x9ABCDEF0, U(-1)), 0x9ABCDEF0);
    SAME(__funnelshift_l(0x12345678, 0x9ABCDEF0, U(40)), 0xBCDEF012);
    SAME(__funnelshift_r(0x12345678, 0x9ABCDEF0, U(40)), 0xF0123456);
    SAME(__clz(S(0)), 32);
    SAME(__clzll(S(0)), 64);
    SAME(__ffs(S(0)), 0);
    SAME(__ffsll(checks.opaque(LLONG_MIN)), 64);
    SAME(__brevll(U(1)), 1ull << 63);
    SAME(__byte_perm(0x03020100, 0x07060504, U(0x7531)), 0x07050301);
    SAME(__byte_perm(0x83828180, 0x87868584, U(0xFFFF89AF)), 0x80818287);
    SAME(__mul24(S(0x7F800000), 2), -0x1000000);
    SAME(__umul24(U(0xFFFFFFFF), 0xFFFFFFFF), 0xFE000001);
    SAME(__mulhi(S(INT_MIN), 2), -1);
    SAME(__mul64hi(checks.opaque(LLONG_MIN), LLONG_MIN), 1ll << 62);
    SAME(__umul64hi(checks.opaque(ULLONG_MAX), ULLONG_MAX), ULLONG_MAX - 1);
    SAME(__hadd(S(INT_MAX), INT_MAX), INT_MAX);
    SAME(__hadd(S(-3), 0), -2);
    SAME(__rhadd(S(-3), 0), -1);
    SAME(__urhadd(U(UINT_MAX), UINT_MAX - 1), UINT_MAX);
    SAME(__sad(S(INT_MIN), INT_MAX, 0), UINT_MAX);
    SAME(__usad(U(1), 5, 2), 6);
    SAME(__fns(U(0xAAAAAAAA), 3, 1), 3);
    SAME(__fns(U(0xAAAAAAAA), 2, 2), 5);
    SAME(__fns(U(0xAAAAAAAA), 2, -1), 1);
    SAME(__fns(U(0xAAAAAAAA), 2, 0), UINT_MAX);
    SAME(__fns(U(0xAAAAAAAA), 30, 2), UINT_MAX);
}

__global__ void parts_of_words(Checks checks) {
    SAME(__vabs4(U(0x80FF7F00)), 0x80017F00);
    SAME(__vabsss4(U(0x80FF7F00)), 0x7F017F00);
    SAME(__vneg2(U(0x80000001)), 0x8000FFFF);
    SAME(__vnegss2(U(0x80000001)), 0x7FFFFFFF);
    SAME(__vavgs4(U(0xFD03807F), 0x0000807F), 0xFE02807F);
    SAME(__vavgu2(U(0xFFFF0003), 0xFFFE0000), 0xFFFF0002);
    SAME(__vhaddu4(U(0xFF030000), 0xFE000000), 0xFE010000);
    SAME(__vsubss2(U(0x80007FFF), 0x0001FFFF), 0x80007FFF);
    SAME(__vcmplts4(U(0x80007F01), 0x00008002), 0xFF0000FF);
    SAME(__vsetgeu2(U(0x80000001), 0x7FFF0002), 0x00010000);
    SAME(__vsadu2(U(0xFFFF0000), 0x0000FFFF), 0x1FFFE);
    SAME(__vsads2(U(0x80007FFF), 0x7FFF7FF0), 0x1000E);
    SAME(__vsads4(U(0x80808080), 0x7F7F7F7F), 1020);
    SAME(__dp2a_lo(S(0xFFFF0100), 0x0102FE03, 5), 775);
    SAME(__dp2a_hi(U(0xFFFF0100), 0xFF020000u, 5u), 16711942);
    SAME(__vimax3_u32(U(9), 0x90000000, 0x70000000), 0x90000000);
    SAME(__vimin3_s32(S(9), -1, 3), -1);
    SAME(__vimin3_s16x2_relu(U(0xFFFF0005), 0x00010004, 0x00020006), 4);
    SAME(__vimax_s32_relu(S(-4), -2), 0);
    SAME(__viaddmax_s32(S(3), 4, 5), 7);
    SAME(__viaddmin_u16x2(U(0x00010009), 0x00020009, 0x00050005), 0x00030005);
    bool is_high_first, is_low_first;
    SAME(__vibmax_s16x2(U(0xFFFF0004), 0x00010004, &is_high_first, &is_low_first), 0x00010004);
    SAME(is_high_first, false);
    SAME(is_low_first, true);
    SAME(__vibmin_u32(U(3), UINT_MAX, &is_low_first), 3);
    SAME(is_low_first, true);
}

int main() {
    check_on_device(whole_words);
    check_on_device(parts_of_words);
    return failures != 0;
}
