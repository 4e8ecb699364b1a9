"""cuRAND against the generators' papers, SciPy's Sobol sequence and statistical tests."""

import ctypes
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from tests.hip.building import built_from, keep_image, run
from tests.libraries import generators
from tests.libraries.binding import PEER, WAYS, Library, Refused, each, keel_only, on_host, placed, ways

# Each model, and the number of subsequences that the host API takes turns with.
MODELS = {
    "XORWOW": (generators.xorwow, 4096),
    "MRG32K3A": (generators.mrg32k3a, 4096),
    "PHILOX4_32_10": (generators.philox, 65536),
}
KINDS = [*("PSEUDO_" + it for it in MODELS), "QUASI_SOBOL32", "QUASI_SCRAMBLED_SOBOL64"]
# The chance that a sound generator fails one statistical test. The seeds are fixed, so none fails now and then.
CHANCE = 1e-5


@pytest.fixture(params=ways("plain", "hip"))
def rand(device, request):
    return Library(device, "rand", WAYS[request.param])


def generator(rand, kind, seed=None, offset=0, dimensions=None, where=""):
    made = rand("CreateGenerator" + where, ..., "RNG_" + kind)
    if not where:
        rand("SetStream", made, rand.device.stream.value)
    if seed is not None:
        rand("SetPseudoRandomGeneratorSeed", made, seed)
    if dimensions:
        rand("SetQuasiRandomGeneratorDimensions", made, dimensions)
    rand("SetGeneratorOffset", made, offset)
    return made


def generate(rand, name, made, dtype, count, *parameters):
    rand.run(name, made, values := placed(np.zeros(count, dtype), 1), count, *parameters)
    return values


def sobol(dimensions, offset, count, bits):
    """Each row is a dimension."""
    return (
        stats.qmc.Sobol(dimensions, scramble=False).random(1 << (offset + count).bit_length())[offset:][:count].T
        * 2.0**bits
    )


def check_distribution(values, name, mean=None):
    if "poisson" in name or "discrete" in name:
        # Jitter within each step of the distribution function makes it continuous.
        law = stats.poisson(mean)
        levels = law.cdf(values) - law.pmf(values) * np.random.random(values.size)
    elif "normal" in name:
        levels = stats.norm.cdf((np.log(values) - 0.5) / 0.25 if "log" in name else values)
    else:
        levels = values
        assert 0 <= values.min() and values.max() <= 1
    assert stats.kstest(levels, "uniform").pvalue > CHANCE, name
    return levels


def check_independence(levels):
    for lag in (1, 2, 8, 4096):
        assert stats.pearsonr(levels[lag:], levels[:-lag]).pvalue > CHANCE


def test_the_models_give_the_published_values():
    assert generators.xorwow(0, 0, 0, 3) == [246875399, 3690007200, 1264581005]
    assert np.divide(generators.mrg32k3a(0, 0, 0, 2), 2**32) == pytest.approx([0.1270111220, 0.3185275654])
    assert generators.philox_block(0, 0) == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]
    assert generators.philox_block(2**128 - 1, 2**64 - 1) == [0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD]


@each("curand", "Generate")
@pytest.mark.parametrize("kind", MODELS)
def test_words(rand, name, kind):
    model, turns = MODELS[kind]
    for seed, offset in [(0, 0), (2**64 - 3, 5), (1234, 2**61 + 4000)][: 2 if PEER else 3]:
        made = generator(rand, "PSEUDO_" + kind, seed, offset)
        words = np.concatenate([generate(rand, name, made, np.uint32, it) for it in (4, 70_000, 100)])
        check_independence(check_distribution(words / 2**32, "uniform"))
        for n in () if PEER else (0, 1, 3, 4, 97, 4095, 4096, 65536, 70_003, 70_004, 70_103):
            assert [words[n]] == model(seed, (offset + n) % turns, (offset + n) // turns, 1)
        rand("DestroyGenerator", made)


@each("curand", "Generate(LongLong)?")
def test_sobol(rand, name):
    bits = 64 if "Long" in name else 32
    for dimensions, offset, count in [(1, 0, 1000), (40, 77, 300), (1500, 5, 20)]:
        made = generator(rand, f"QUASI_SOBOL{bits}", None, offset, dimensions)
        parts = [generate(rand, name, made, f"u{bits // 8}", dimensions * count).reshape(-1, count) for _ in range(2)]
        assert np.array_equal(np.hstack(parts), sobol(dimensions, offset, 2 * count, bits))


@pytest.mark.parametrize("bits", [32, 64])
def test_scrambled_sobol_is_stratified_and_follows_its_tables(rand, bits):
    made, word = generator(rand, f"QUASI_SCRAMBLED_SOBOL{bits}", dimensions=5), np.dtype(f"u{bits // 8}")
    points = generate(rand, "Generate" + "LongLong" * (bits == 64), made, word, 5 * 1024).reshape(5, -1)
    assert (np.sort(points >> bits - 10) == np.arange(1024)).all()
    assert len(set(zip(*points[:2] >> bits - 5, strict=True))) == 1024
    vectors = rand(f"GetDirectionVectors{bits}", ..., f"SCRAMBLED_DIRECTION_VECTORS_{bits}_JOEKUO6")
    vectors = np.frombuffer(ctypes.string_at(vectors, 5 * bits * word.itemsize), word).reshape(5, bits)
    shifts = np.frombuffer(ctypes.string_at(rand(f"GetScrambleConstants{bits}", ...), 5 * word.itemsize), word)
    is_used = (np.arange(1024) ^ np.arange(1024) >> 1)[:, None] >> np.arange(10) & 1 == 1
    assert np.array_equal(points, np.bitwise_xor.reduce(vectors[:, None, :10] * is_used, 2) ^ shifts[:, None])


@each("curand", "Generate(Uniform|Normal|LogNormal|Poisson).*")
@pytest.mark.parametrize("kind", KINDS)
def test_distributions(rand, name, kind):
    made, lower = generator(rand, kind, 7 if "PSEUDO" in kind else None), name.lower()
    dtype = np.uint32 if "poisson" in lower else np.float64 if "double" in lower else np.float32
    means = [[0.3], [9.5], [40], [30_000]] if "poisson" in lower else [[0.5, 0.25] * ("normal" in lower)]
    for parameters in means:
        values = generate(rand, name, made, dtype, 20_000, *parameters).astype(float)
        levels = check_distribution(
            (values - 0.5) / 0.25 if "generatenormal" in lower else values, lower, *parameters[:1]
        )
        if "PSEUDO" in kind:
            check_independence(levels)


@each("curand", "CreateGeneratorHost")
@pytest.mark.parametrize("kind", ["PSEUDO_XORWOW", "QUASI_SOBOL32"])
def test_the_host_gets_the_same_words(rand, name, kind):
    rand("Generate", generator(rand, kind, offset=9, where="Host"), words := on_host([0] * 5000, np.uint32), 5000)
    assert np.array_equal(words, generate(rand, "Generate", generator(rand, kind, offset=9), np.uint32, 5000))


@keel_only
@each("curand", "GenerateSeeds")
@pytest.mark.parametrize("kind", KINDS)
def test_each_replay_gives_the_next_numbers(rand, name, kind):
    expected = generate(rand, "GenerateUniform", generator(rand, kind), np.float32, 600)
    rand(name, made := generator(rand, kind))
    rand.way = WAYS["captured"]
    assert np.array_equal(generate(rand, "GenerateUniform", made, np.float32, 300), expected[300:])


def test_counts_must_be_whole_groups(rand):
    for made in generator(rand, "PSEUDO_XORWOW"), generator(rand, "QUASI_SOBOL32", dimensions=2):
        with pytest.raises(Refused, match="LENGTH_NOT_MULTIPLE"):
            generate(rand, "GenerateNormal", made, np.float32, 7, 0, 1)


@keel_only
@pytest.mark.parametrize("compiler, suffix", [("nvcc", "cu"), ("hipcc", "hip")])
def test_the_device_api(build, compiler, suffix):
    source = Path(__file__).with_name("programs") / f"libraries.{suffix}"
    flags = ["--extended-lambda", "-lcurand", "-Xlinker", "-s"] if compiler == "nvcc" else ["-Wall", "-Werror", "-s"]
    program = built_from(build, compiler, [source], "-O1", *flags)
    done = run(build, build / "keel", "run", "--cuda", "--", program)
    assert (done.returncode, done.stderr) == (0, "")
    keep_image(program)
    lines = {(kind, name): np.array(rest, float) for kind, name, *rest in map(str.split, done.stdout.splitlines())}

    for kind, leap in ("xorwow", 3), ("mrg32k3a", 3 << 51), ("philox", 3):
        for thread, words in enumerate(lines.pop((kind, "words")).reshape(12, 8).tolist()):
            large, model = 2**64 - 1 - thread if thread % 2 else thread * 0x123456789, getattr(generators, kind)
            seed, subsequence, offset = large * (thread >= 2), large * (thread % 4 > 0), large // 3 * (thread % 8 > 0)
            parts = (0, 0, 4), (0, 1005, 2), (leap, 1007, 2)
            assert words == [it for far, near, n in parts for it in model(seed, subsequence + far, offset + near, n)]
    assert lines.pop(("philox", "fours")).tolist() == [it for n in range(4) for it in generators.philox(5, 6, n, 8)]
    assert np.array_equal(lines.pop(("sobol", "words")), sobol(7, 0, 8192, 32)[6])
    assert len(lines) == 12 + 12 + 21 + 8
    for (kind, name), values in lines.items():
        levels = check_distribution(values, name, 3.5 if "discrete" in name else 40)
        if "Sobol" not in kind:
            check_independence(levels)


@pytest.mark.parametrize("kind", KINDS[:3])
@pytest.mark.parametrize("call", ["Uniform", "UniformDouble", "Normal", "NormalDouble"])
@keel_only
def test_an_offset_counts_values(rand, kind, call):
    def values(offset, count):
        dtype, parameters = "f8" if "Double" in call else "f4", [0, 1] * ("Normal" in call)
        return generate(rand, "Generate" + call, generator(rand, kind, 5, offset), dtype, count, *parameters)

    whole = values(0, 300_100)
    for offset in 10, 300_000:
        assert np.array_equal(values(offset, 100), whole[offset:][:100])
