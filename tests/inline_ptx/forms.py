"""Every form of PTX instruction that the reader takes.

`$X` in a pattern takes each value of the argument X, in which `-` stands for nothing. In the result, `<u32>` is an
input, `<=u32>` an output, and `<shared:u32>` the address of 16 bytes that the thread has to itself. An input is a type
of PTX or one of the narrower kinds in inputs.py.
"""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Family:
    pattern: str
    forms: list[str]
    # An approximate instruction has a function, and the relative and the absolute error that the ISA allows it.
    function: Callable[..., np.ndarray] | None = None
    relative: float = 0
    absolute: float = 0


FAMILIES: list[Family] = []


def expand(pattern: str, choices: dict[str, str]) -> list[str]:
    def fill(values: tuple[str, ...]) -> str:
        chosen = dict(zip(choices, values, strict=True))
        return re.sub(r"\$([A-Z])", lambda match: chosen[match[1]].strip("-"), pattern)

    return [fill(values) + ";" for values in itertools.product(*(text.split() for text in choices.values()))]


def exact(pattern: str, **choices: str) -> None:
    FAMILIES.append(Family(pattern, expand(pattern, choices)))


def approximate(
    pattern: str, function: Callable[..., np.ndarray], relative: float, absolute: float = 0, **choices: str
) -> None:
    FAMILIES.append(Family(pattern, expand(pattern, choices), function, relative, absolute))


INTEGERS = "u16 u32 u64 s16 s32 s64"
WORDS = "u32 s32"
BITS = "b16 b32 b64"
ROUNDINGS = ".rn .rz .rm .rp"
FTZ = "- .ftz"
SAT = "- .sat"
RELATIONS = "eq ne lt le gt ge"
FLOAT_RELATIONS = RELATIONS + " equ neu ltu leu gtu geu num nan"

# Integers
exact("$O.$T <=$T>, <$T>, <$T>", O="add sub min max mul.lo mul.hi", T=INTEGERS)
exact("$O.sat.s32 <=s32>, <s32>, <s32>", O="add sub")
exact("$O.$T <=$T>, <$T>, <$T>, <$T>", O="mad.lo mad.hi sad", T=INTEGERS)
exact("mul.wide.$S16 <=b32>, <b16>, <b16>", S="u s")
exact("mul.wide.$S32 <=b64>, <b32>, <b32>", S="u s")
exact("mad.wide.$S16 <=b32>, <b16>, <b16>, <b32>", S="u s")
exact("mad.wide.$S32 <=b64>, <b32>, <b32>, <b64>", S="u s")
exact("$O.hi.sat.s32 <=s32>, <s32>, <s32>, <s32>", O="mad mad24")
exact("mul24.$H.$T <=$T>, <$T>, <$T>", H="lo hi", T=WORDS)
exact("mad24.$H.$T <=$T>, <$T>, <$T>, <$T>", H="lo hi", T=WORDS)
exact("$O.$S$N <=b$N>, <b$N>, <divisor$N>", O="div rem", S="u s", N="16 32 64")
exact("$O.$T <=$T>, <$T>", O="abs neg", T="s16 s32 s64")
exact("$O.$A.$B <=b32>, <b32>, <b32>, <b32>", O="dp4a dp2a.lo dp2a.hi", A=WORDS, B=WORDS)
exact(
    "$O.cc.$T <=$T>, <$T>, <$T>; $Oc.cc.$T <=$T>, <$T>, <$T>; $Pc.$T <=$T>, 0, 0",
    O="add sub",
    P="add sub",
    T="u32 s32 u64 s64",
)
exact(
    "mad.$H.cc.$T <=$T>, <$T>, <$T>, <$T>; madc.$G.cc.$T <=$T>, <$T>, <$T>, <$T>; madc.$H.$T <=$T>, 0, 0, 0",
    H="lo hi",
    G="lo hi",
    T="u32 s32 u64 s64",
)

# Logic and bits
exact("$O.$T <=$T>, <$T>, <$T>", O="and or xor", T=BITS + " pred")
exact("not.$T <=$T>, <$T>", T=BITS + " pred")
exact("cnot.$T <=$T>, <$T>", T=BITS)
exact("lop3.b32 <=b32>, <b32>, <b32>, <b32>, $N", N="0 0x1A 0x80 0x96 0xE8 0xFE")
exact("lop3.$O.b32 <=b32>|<=pred>, <b32>, <b32>, <b32>, 0x80, <pred>", O="and or")
exact("shl.$T <=$T>, <$T>, <count>", T=BITS)
exact("shr.$T <=$T>, <$T>, <count>", T=f"{BITS} {INTEGERS}")
exact("shf.$D.$M.b32 <=b32>, <b32>, <b32>, <count>", D="l r", M="clamp wrap")
exact("$O.$T <=b32>, <$T>", O="popc clz", T="b32 b64")
exact("brev.$T <=$T>, <$T>", T="b32 b64")
exact("bfind$M.$T <=b32>, <$T>", M="- .shiftamt", T="u32 s32 u64 s64")
exact("fns.b32 <=b32>, <b32>, <lane>, <offset>")
exact("bfe.$T <=$T>, <$T>, <byte>, <byte>", T="u32 s32 u64 s64")
exact("bfi.$T <=$T>, <$T>, <$T>, <byte>, <byte>", T="b32 b64")
exact("szext.$M.$T <=$T>, <$T>, <count>", M="clamp wrap", T=WORDS)
exact("bmsk.$M.b32 <=b32>, <count>, <count>", M="clamp wrap")
exact("prmt.b32$M <=b32>, <b32>, <b32>, <b32>", M="- .f4e .b4e .rc8 .ecl .ecr .rc16")

# Floating point
exact("$O$R$Z$S.f32 <=f32>, <f32>, <f32>", O="add sub mul", R="- " + ROUNDINGS, Z=FTZ, S=SAT)
exact("$O$R.f64 <=f64>, <f64>, <f64>", O="add sub mul", R="- " + ROUNDINGS)
exact("$O$R$Z$S.f32 <=f32>, <f32>, <f32>, <f32>", O="fma mad", R=ROUNDINGS, Z=FTZ, S=SAT)
exact("$O$R.f64 <=f64>, <f64>, <f64>, <f64>", O="fma mad", R=ROUNDINGS)
exact("div$R$Z.f32 <=f32>, <f32>, <f32>", R=ROUNDINGS, Z=FTZ)
exact("div$R.f64 <=f64>, <f64>, <f64>", R=ROUNDINGS)
exact("$O$R$Z.f32 <=f32>, <f32>", O="rcp sqrt", R=ROUNDINGS, Z=FTZ)
exact("$O$R.f64 <=f64>, <f64>", O="rcp sqrt", R=ROUNDINGS)
exact("$O$Z.$T <=$T>, <$T>", O="abs neg", Z=FTZ, T="f16 f16x2 f32")
exact("$O.$T <=$T>, <$T>", O="abs neg", T="bf16 bf16x2 f64")
exact("$O$Z$N.$T <=$T>, <$T>, <$T>", O="min max", Z=FTZ, N="- .NaN", T="f16 f16x2 f32")
exact("$O$N.$T <=$T>, <$T>, <$T>", O="min max", N="- .NaN", T="bf16 bf16x2")
exact("$O.f64 <=f64>, <f64>, <f64>", O="min max")
exact("copysign.$T <=$T>, <$T>, <$T>", T="f32 f64")
exact("testp.$P.$T <=pred>, <$T>", P="finite infinite number notanumber normal subnormal", T="f32 f64")
exact("$O$R$Z$S.$T <=$T>, <$T>, <$T>", O="add sub mul", R="- .rn", Z=FTZ, S=SAT, T="f16 f16x2")
exact("fma.rn$Z$S.$T <=$T>, <$T>, <$T>, <$T>", Z=FTZ, S="- .sat .relu", T="f16 f16x2")
exact("fma.rn$S.$T <=$T>, <$T>, <$T>, <$T>", S="- .relu", T="bf16 bf16x2")
approximate("div.$M$Z.f32 <=f32>, <positive32>, <positive32>", np.divide, 2**-22, M="approx full", Z=FTZ)
approximate("rcp.approx$Z.f32 <=f32>, <positive32>", np.reciprocal, 2**-23, Z=FTZ)
approximate("rcp.approx.ftz.f64 <=f64>, <positive64>", np.reciprocal, 2**-18)
approximate("sqrt.approx$Z.f32 <=f32>, <positive32>", np.sqrt, 2**-23, Z=FTZ)
approximate("rsqrt.approx$Z.f32 <=f32>, <positive32>", lambda x: x**-0.5, 2**-22.4, Z=FTZ)
approximate("rsqrt.approx$Z.f64 <=f64>, <positive64>", lambda x: x**-0.5, 2**-18, Z=FTZ)
approximate("sin.approx$Z.f32 <=f32>, <angle32>", np.sin, 0, 2**-20.5, Z=FTZ)
approximate("cos.approx$Z.f32 <=f32>, <angle32>", np.cos, 0, 2**-20.5, Z=FTZ)
approximate("lg2.approx$Z.f32 <=f32>, <positive32>", np.log2, 2**-22, 2**-22, Z=FTZ)
approximate("ex2.approx$Z.f32 <=f32>, <angle32>", np.exp2, 2**-22, Z=FTZ)
approximate("tanh.approx.f32 <=f32>, <angle32>", np.tanh, 2**-11)
approximate("ex2.approx.f16$X <=f16$X>, <angle16$X>", np.exp2, 2**-9.9, X="- x2")
approximate("tanh.approx.f16$X <=f16$X>, <angle16$X>", np.tanh, 0, 2**-10.9, X="- x2")

# Comparisons
exact("setp.$C.$T <=pred>, <$T>, <$T>", C="eq ne", T=BITS)
exact("setp.$C.$T <=pred>, <$T>, <$T>", C=RELATIONS, T=INTEGERS)
exact("setp.$C.$T <=pred>, <$T>, <$T>", C="lo ls hi hs", T="u16 u32 u64")
exact("setp.$C$T <=pred>, <f32>, <f32>", C=FLOAT_RELATIONS, T=".f32 .ftz.f32")
exact("setp.$C.$T <=pred>, <$T>, <$T>", C=FLOAT_RELATIONS, T="f16 f64")
exact("setp.$C$Z.f16x2 <=pred>|<=pred>, <f16x2>, <f16x2>", C="lt neu", Z=FTZ)
exact("setp.lt.$B.$T <=pred>|<=pred>, <$T>, <$T>, $N<pred>", B="and or xor", T="s32 f32", N="- !")
exact("set.$C.$D.$T <=$D>, <$T>, <$T>", C="eq gt", D="u32 s32 f32", T="u16 s32 u64 f32 f64")
exact("set.le.$B.u32.s32 <=u32>, <s32>, <s32>, <pred>", B="and or xor")
exact("set.$C.$D.f16 <=$D>, <f16>, <f16>", C="lt geu", D="u16 s32 f16")
exact("set.$C.$D.f16x2 <=$D>, <f16x2>, <f16x2>", C="lt geu", D="u32 f16x2")
exact("selp.$T <=$T>, <$T>, <$T>, <pred>", T=f"{BITS} s32 u64 f32 f64")
exact("slct.$T.$C <=$T>, <$T>, <$T>, <$C>", T="b16 u32 s64 f32 f64", C="s32 f32")
exact("slct.ftz.u32.f32 <=u32>, <u32>, <u32>, <f32>")

# Conversions
ALL_INTEGERS = "u8 s8 " + INTEGERS
exact("cvt.$D.$S <=$D>, <$S>", D=ALL_INTEGERS, S=ALL_INTEGERS)
exact("cvt.sat.$D.$S <=$D>, <$S>", D="u8 s8 u16 s16", S="u32 s32 u64 s64")
exact("cvt.sat.$D.$S <=$D>, <$S>", D=WORDS, S="u64 s64")
exact("cvt.sat.u$N.s$N <=u$N>, <s$N>; cvt.sat.s$N.u$N <=s$N>, <u$N>", N="8 16 32 64")
exact("cvt$R.$D.$S <=$D>, <$S>", R=ROUNDINGS, D="f16 f32 f64", S="s8 u16 u32 s32 u64 s64")
exact("cvt.rn.sat.$D.s32 <=$D>, <s32>", D="f16 f32 f64")
exact("cvt$Ri.$D.$S <=$D>, <$S>", R=ROUNDINGS, D=ALL_INTEGERS, S="f16 f32 f64")
exact("cvt$Ri.ftz.$D.f32 <=$D>, <f32>", R=ROUNDINGS, D="s32 u64")
exact("cvt$Ri$S.$T.$T <=$T>, <$T>", R=ROUNDINGS, S=SAT, T="f16 f32 f64")
exact("cvt$M.f32.f32 <=f32>, <f32>", M=".ftz .sat .ftz.sat .rpi.ftz")
exact("cvt$S.$D.f16 <=$D>, <f16>", S=SAT, D="f32 f64")
exact("cvt$Z$S.f64.f32 <=f64>, <f32>", Z=FTZ, S=SAT)
exact("cvt$R$Z$S.f32.f64 <=f32>, <f64>", R=ROUNDINGS, Z=FTZ, S=SAT)
exact("cvt$R$S.f16.$T <=f16>, <$T>", R=ROUNDINGS, S=SAT, T="f32 f64")
exact("cvt$R$U$F.$D.f32 <=$D>, <f32>", R=".rn .rz", U="- .relu", F="- .satfinite", D="f16 bf16")
exact("cvt$R$U$F.$D.f32 <=$D>, <f32>, <f32>", R=".rn .rz", U="- .relu", F="- .satfinite", D="f16x2 bf16x2")
exact("cvt.f32.bf16 <=f32>, <bf16>")
exact("cvt.rna$F.tf32.f32 <=tf32>, <f32>", F="- .satfinite")
exact("cvt.pack.sat.$D.s32 <=b32>, <s32>, <s32>", D="u16 s16")
exact("cvt.pack.sat.$D.s32.b32 <=b32>, <s32>, <offset>, <b32>", D="u8 s8 u4 s4 u2 s2")

# Moves, constants and special registers
exact("mov.$T <=$T>, <$T>", T=f"{BITS} u32 s64 f32 f64 pred")
exact("mov.b32 <=b32>, {<b16>, <b16>}; mov.b64 <=b64>, {<b32>, <b32>}; mov.b64 <=b64>, {<b16>, <b16>, <b16>, <b16>}")
exact("mov.b32 {<=b16>, <=b16>}, <b32>; mov.b64 {<=b32>, _}, <b64>; mov.b64 {<=b16>, <=b16>, _, <=b16>}, <b64>")
exact("mov.u32 <=u32>, $C", C="0x1F 017 0b101 7U WARP_SZ (1<<4)+3*2 ~5 (3>2)?8:9")
exact("mov.f32 <=f32>, 0f3F800001; mov.f64 <=f64>, 0d3FF0000000000001; add.rn.f32 <=f32>, <f32>, 1.5e-1")
exact("mov.u32 <=u32>, %$R.$A", R="tid ntid ctaid nctaid", A="x y z")
exact("mov.u32 <=u32>, %$R", R="laneid dynamic_smem_size lanemask_eq lanemask_le lanemask_lt lanemask_ge lanemask_gt")
exact(".reg .u32 a, b; mov.u32 a, %$R; mov.u32 b, %n$R; setp.lt.u32 <=pred>, a, b", R="smid warpid")
exact(".reg .u64 a, b; mov.u64 a, %$R; mov.u64 b, %$R; setp.le.u64 <=pred>, a, b", R="clock64 globaltimer")
exact(
    ".reg .u32 a, b; mov.u32 a, %$R; mov.u32 b, %$R; sub.u32 b, b, a; setp.ge.s32 <=pred>, b, 0",
    R="clock clock_hi globaltimer_lo globaltimer_hi",
)
exact(".reg .v2 .u32 v; mov.u32 v.x, <u32>; mov.u32 v.y, <u32>; mov.v2.u32 {<=u32>, <=u32>}, v")

# Control
exact(".reg .u32 r<3>; mov.u32 r0, <u32>; @<pred> add.u32 r0, r0, 1; @!<pred> not.b32 r0, r0; mov.u32 <=u32>, r0")
exact(
    ".reg .u32 n, sum; .reg .pred done; mov.u32 n, <lane>; mov.u32 sum, 0; AGAIN: setp.eq.u32 done, n, 0; "
    "@done bra END; add.u32 sum, sum, n; sub.u32 n, n, 1; bra AGAIN; END: mov.u32 <=u32>, sum"
)
exact(".reg .u32 a; mov.u32 a, 1; { .reg .u32 a; mov.u32 a, 2; bra.uni SKIP; mov.u32 a, 3; SKIP: } mov.u32 <=u32>, a")
exact("$I; mov.u32 <=u32>, <u32>", I="pmevent/**/1 nanosleep.u32/**/20")

# Memory
exact("ld.$S.$T <=$T>, [<$S:$T>+8]", S="global shared local", T=f"{ALL_INTEGERS} b8 f32 f64")
exact("st.$S.$T [<$S:$T>+8], <$T>", S="global shared local", T=f"u8 {BITS} f32 f64")
exact("ld.$T <=b64>, [<generic:b64>]; st.$T [<generic:b64>], <b64>", T="s8 u16 s32 b64")
exact("ld$M.v4.u32 {<=u32>, <=u32>, <=u32>, <=u32>}, [<global:u32>]", M="- .global .volatile .global.cg")
exact("st$M.v2.u64 [<global:u64>], {<u64>, <u64>}", M="- .global .volatile .global.cg .relaxed.gpu")
exact("ld.shared.v2.u16 {<=u16>, <=u16>}, [<shared:u16>]; st.shared.v4.u8 [<shared:u8>], {<u8>, <u8>, <u8>, <u8>}")
exact(
    "ld$M.u32 <=u32>, [<global:u32>]",
    M=".weak .volatile .relaxed.cta .acquire.gpu .acquire.sys .global.ca .global.cs .global.lu .global.cv "
    ".global.L1::evict_last .global.L1::no_allocate .global.L2::128B .mmio.relaxed.sys.global",
)
exact("st$M.u32 [<global:u32>], <u32>", M=".weak .volatile .relaxed.sys .release.cta .global.wb .global.cs .global.wt")
exact("$I.u32 <=u32>, [<uniform>]", I="ldu.global ld.global.nc")
exact(
    ".reg .b64 policy; createpolicy.fractional.L2::evict_last.b64 policy, 0.5; "
    "ld.global.L2::cache_hint.u32 <=u32>, [<global:u32>], policy"
)
exact("$I [<global:u32>]", I="prefetch.global.L1 prefetch.global.L2 prefetch.global.L2::evict_last prefetchu.L1")
exact("$I [<spare>], 128; mov.u32 <=u32>, 1", I="applypriority.global.L2::evict_normal discard.global.L2")
exact("isspacep.$S <=pred>, <$P:u32>", S="global shared local const", P="global generic")
exact(
    ".reg .u64 a; cvta.to.shared.u64 a, <generic:u32>; ld.shared.u32 <=u32>, [a]; "
    "cvta.shared.u64 a, a; ld.u32 <=u32>, [a+4]"
)
exact(".reg .u64 a; cvta.to.global.u64 a, <global:u32>; cvta.global.u64 a, a; ld.u32 <=u32>, [a]")
exact(".reg .u64 a; cvta.local.u64 a, <local:u32>; isspacep.local <=pred>, a; ld.u32 <=u32>, [a]")
ATOMICS = [
    ("add", "u32 s32 u64 f32 f64"),
    ("inc dec", "u32"),
    ("min max", "u32 s32 u64 s64"),
    ("and or xor", "b32 b64"),
]
for operations, types in ATOMICS:
    exact("atom.$S.$O.$T <=$T>, [<$S:$T>], <$T>", S="global shared", O=operations, T=types)
    exact("red.$O.$T [<generic:$T>], <$T>", O=operations, T=types)
exact("atom.add.noftz.$T <=$T>, [<global:$T>], <$T>; red.shared.add.noftz.$T [<shared:$T>], <$T>", T="f16 f16x2")
exact("atom.exch.$T <=$T>, [<generic:$T>], <$T>", T="b32 b64")
exact("atom.global.cas.$T <=$T>, [<global:$T>], <$T>, <$T>", T=BITS)
exact("atom.$M.$S.add.u32 <=u32>, [<global:u32>], <u32>", M="relaxed acquire release acq_rel", S="cta gpu sys")
exact(
    "st.u32 [<global:u32>], <u32>; $I",
    I="membar.cta membar.gl membar.sys fence.sc.cta fence.acq_rel.gpu fence.sys fence.proxy.alias",
)
exact("cp.async.ca.shared.global [<shared:u32>], [<global:u32>], $N; cp.async.wait_all", N="4 8 16")
exact(
    "cp.async.cg.shared.global$H [<shared:u32>], [<global:u32>], 16, <$K>; "
    "cp.async.commit_group; cp.async.wait_group 0",
    H="- .L2::128B",
    K="nibble pred",
)
exact(
    ".reg .b64 state; .reg .u32 a; mov.u32 a, <shared:u64>; mbarrier.init.shared.b64 [a], 4; "
    "mbarrier.arrive.noComplete.shared.b64 state, [a], 2; mbarrier.pending_count.b64 <=u32>, state; "
    "mbarrier.$O.shared.b64 state, [a]; mbarrier.test_wait.shared.b64 <=pred>, [a], state; "
    "mbarrier.arrive.shared.b64 _, [a]; mbarrier.test_wait.shared.b64 <=pred>, [a], state; "
    "mbarrier.test_wait.parity.shared.b64 <=pred>, [a], 1; mbarrier.arrive.noComplete.shared.b64 state, [a], 1; "
    "mbarrier.pending_count.b64 <=u32>, state; mbarrier.inval.shared.b64 [a]; st.shared.u64 [a], 0",
    O="arrive arrive_drop",
)
exact(
    ".reg .u32 a; .reg .pred p; mov.u32 a, <shared:u64>; mbarrier.init.shared.b64 [a], 1; "
    "cp.async.ca.shared.global [a+8], [<global:u64>], 8; cp.async.mbarrier.arrive.noinc.shared.b64 [a]; "
    "WAIT: mbarrier.test_wait.parity.shared.b64 p, [a], 0; @!p bra WAIT; "
    "mbarrier.inval.shared.b64 [a]; st.shared.u64 [a], 0"
)

# Warps and barriers
exact("shfl.sync.$M.b32 <=b32>|<=pred>, <b32>, <count>, <limits>, -1", M="up down bfly idx")
exact("vote.sync.$M.pred <=pred>, $N<seldom>, -1", M="all any uni", N="- !")
exact("vote.sync.ballot.b32 <=b32>, <pred>, -1")
exact("match.any.sync.b32 <=b32>, <nibble>, -1; match.any.sync.b64 <=b32>, <b64>, -1")
exact("match.all.sync.b32 <=b32>|<=pred>, <b32>, -1; match.all.sync.b64 <=b32>, <b64>, -1")
exact("redux.sync.$O.$T <=$T>, <$T>, -1", O="add min max", T=WORDS)
exact("redux.sync.$O.b32 <=b32>, <b32>, -1", O="and or xor")
exact("bar.warp.sync -1; activemask.b32 <=b32>")
exact(
    ".reg .u32 a; mov.u32 a, <shared:u32>; $B; xor.b32 a, a, 512; ld.shared.u32 <=u32>, [a]; $B",
    B="bar.sync/**/0 barrier.sync/**/1 barrier.cta.sync.aligned/**/2 bar.sync/**/3,256",
)
exact("bar.red.popc.u32 <=u32>, 0$C, <pred>", C="- ,256")
exact("barrier.red.$O.pred <=pred>, 1$C, $N<seldom>", O="and or", C="- ,256", N="- !")
exact(
    ".reg .u32 a, v; .reg .pred first; mov.u32 a, %tid.x; setp.lt.u32 first, a, 128; "
    "mov.u32 a, <shared:u32>; mov.u32 v, 0; "
    "@first bar.arrive 4, 256; @!first bar.sync 4, 256; "
    "@!first ld.shared.u32 v, [a+-2048]; mov.u32 <=u32>, v; bar.sync 0"
)

# Video
exact("$O.$D.$A.$B$S <=b32>, <b32>, <b32>", O="vadd vsub vabsdiff vmin vmax", D=WORDS, A=WORDS, B=WORDS, S=SAT)
exact("$O.$T.s32.u32$S.$P <=b32>, <b32>.b1, <b32>.h1, <b32>", O="vadd vabsdiff", T=WORDS, S=SAT, P="add min max")
exact("$O.$T.s32.s32$S <=b32>.$P, <b32>.h0, <b32>.b3, <b32>", O="vsub vmax", T=WORDS, S=SAT, P="b0 b2 h0 h1")
exact("$O.$D.$A.u32$S.$M <=b32>, <b32>, <count>", O="vshl vshr", D=WORDS, A=WORDS, S=SAT, M="clamp wrap")
exact("$O.u32.u32.u32.clamp.add <=b32>, <b32>, <count>, <b32>", O="vshl vshr")
exact("vset.$A.$B.$C <=b32>, <b32>, <b32>.h1", A=WORDS, B=WORDS, C=RELATIONS)
exact("vset.s32.s32.lt.$P <=b32>, <b32>, <b32>, <b32>", P="add min max")
exact("vmad.$T.$T.$T$P$S$H <=b32>, <b32>.h0, <b32>, <b32>", T=WORDS, P="- .po", S=SAT, H="- .shr7 .shr15")
exact(
    "vmad.s32.$A.$B$S <=b32>, -<b32>, <b32>.b1, <b32>; vmad.s32.$A.$B$S <=b32>, <b32>, <b32>, -<b32>",
    A=WORDS,
    B=WORDS,
    S=SAT,
)
PACKED = "vadd vsub vavrg vabsdiff vmin vmax"
exact("$O$N.$T.$T.$T$S <=b32>, <b32>, <b32>, <b32>", O=PACKED, N="2 4", T=WORDS, S="- .sat .add")
exact("$O2.u32.s32.u32.sat <=b32>.h1, <b32>.h03, <b32>.h21, <b32>", O=PACKED)
exact("$O4.s32.u32.s32$S <=b32>.b310, <b32>.b7051, <b32>.b2264, <b32>", O=PACKED, S=".sat .add")
exact("vset$N.$T.$T.$C$S <=b32>, <b32>, <b32>, <b32>", N="2 4", T=WORDS, C=RELATIONS, S="- .add")


# Matrices. Factors are small integers, so that no sum depends on its order.
def registers(count: int, operand: str) -> str:
    return "{" + ", ".join([f"<{operand}>"] * count) + "}"


def product(name: str, counts: tuple[int, int, int], factor: str, result: str, addend: str, **choices: str) -> None:
    a, b, sums = counts
    operands = [registers(sums, "=" + result), registers(a, factor), registers(b, factor), registers(sums, addend)]
    exact(f"mma.sync.aligned.{name} {', '.join(operands)}", **choices)


for count in 1, 2, 4:
    exact(f"ldmatrix.sync.aligned.m8n8.x{count}$T.shared.b16 {registers(count, '=b32')}, [<shared:b32>]", T="- .trans")
exact("movmatrix.sync.aligned.m8n8.trans.b16 <=b32>, <b32>")
product("m8n8k4.$A.$B.f16.f16.f16.f16", (2, 2, 4), "whole16x2", "f16x2", "whole16x2", A="row col", B="row col")
product("m8n8k4.$A.$B.f32.f16.f16.f32", (2, 2, 8), "whole16x2", "f32", "whole32", A="row col", B="row col")
product("m8n8k4.row.col.f64.f64.f64.f64", (1, 1, 2), "whole64", "f64", "whole64")
for b in 1, 2:
    product(f"m16n8k{8 * b}.row.col.f16.f16.f16.f16", (2 * b, b, 2), "whole16x2", "f16x2", "whole16x2")
    product(f"m16n8k{8 * b}.row.col.f32.f16.f16.f32", (2 * b, b, 4), "whole16x2", "f32", "whole32")
    product(f"m16n8k{8 * b}.row.col.f32.bf16.bf16.f32", (2 * b, b, 4), "wholebf16x2", "f32", "whole32")
    product(f"m16n8k{4 * b}.row.col.f32.tf32.tf32.f32", (2 * b, b, 4), "wholetf32", "f32", "whole32")
for rows, b in (8, 1), (16, 1), (16, 2):
    counts = rows // 8 * b, b, rows // 4
    for bits in 8, 4:
        name = f"m{rows}n8k{128 // bits * b}.row.col$F.s32.$A{bits}.$B{bits}.s32"
        product(name, counts, "b32", "s32", "s32", F="- .satfinite", A="u s", B="u s")
    product(f"m{rows}n8k{128 * b}.row.col.s32.b1.b1.s32.$O.popc", counts, "b32", "s32", "s32", O="xor and")
