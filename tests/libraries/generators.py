"""The generators as their papers define them. Each gives `count` words from any position."""

import functools
from typing import Any

import numpy as np

WORD = 2**32 - 1
M1, M2 = 2**32 - 209, 2**32 - 22853


def seed_words(seed: int) -> list[int]:
    """Keel's own part: SplitMix64's finaliser, three times over."""
    words: list[int] = []
    for _ in range(3):
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            seed = (seed ^ seed >> shift) * factor % 2**64
        words += seed & WORD, seed >> 32
    return words


def xorshift(state: list[int]) -> list[int]:
    x, y, z, w, v = state
    t = x ^ x >> 2
    return [y, z, w, v, (v ^ v << 4 ^ t ^ t << 1) & WORD]


def to_bits(words: list[int]) -> Any:
    return np.unpackbits(np.array(words, "<u4").view(np.uint8), bitorder="little").astype(np.float32)


def to_words(bits: Any) -> list[int]:
    return [int(it) for it in np.packbits(bits.astype(np.uint8), bitorder="little").view("<u4")]


@functools.cache
def xorshift_steps(power: int) -> Any:
    """The matrix of 2^power steps."""
    if power == 0:
        return np.array([to_bits(xorshift(to_words(it))) for it in np.eye(160)]).T
    return xorshift_steps(power - 1) @ xorshift_steps(power - 1) % 2


def xorwow(seed: int, subsequence: int, offset: int, count: int) -> list[int]:
    """Marsaglia, "Xorshift RNGs", 2003."""
    position, own = (subsequence << 67) + offset, seed_words(seed)
    bits = to_bits([123456789 ^ own[0], 362436069 ^ own[1], 521288629 ^ own[2], 88675123 ^ own[3], 5783321])
    for power in range(position.bit_length()):
        bits = xorshift_steps(power) @ bits % 2 if position >> power & 1 else bits
    state = to_words(bits)
    return [(state := xorshift(state))[4] + 6615241 + own[4] + 362437 * (position + n + 1) & WORD for n in range(count)]


def recurrence(state: list[int], factors: list[int], modulus: int, position: int, count: int) -> list[int]:
    step, values = np.array([[0, 1, 0], [0, 0, 1], factors], object), np.array(state, object)
    for power in range(position.bit_length()):
        values, step = (step @ values % modulus if position >> power & 1 else values), step @ step % modulus
    terms = list(values)
    for _ in range(count):
        terms.append(sum(a * b for a, b in zip(factors, terms[-3:], strict=True)) % modulus)
    return terms[3:]


def mrg32k3a(seed: int, subsequence: int, offset: int, count: int) -> list[int]:
    """L'Ecuyer, "Good parameters and implementations for combined multiple recursive [...] generators", 1999."""
    position, own = (subsequence << 76) + offset, [12345 + it for it in seed_words(seed)]
    first = recurrence([own[0], own[2], 12345], [-810728, 1403580, 0], M1, position, count)
    second = recurrence([own[1], own[3], 12345], [-1370589, 0, 527612], M2, position, count)
    return [int(((a - b) % M1 or M1) * (2**32 / (M1 + 1))) for a, b in zip(first, second, strict=True)]


def philox_block(counter: int, key: int) -> list[int]:
    (a, b, c, d), low, high = (counter >> 32 * it & WORD for it in range(4)), key & WORD, key >> 32
    for _ in range(10):
        first, second = 0xD2511F53 * a, 0xCD9E8D57 * c
        a, b, c, d = second >> 32 ^ b ^ low, second & WORD, first >> 32 ^ d ^ high, first & WORD
        low, high = low + 0x9E3779B9 & WORD, high + 0xBB67AE85 & WORD
    return [a, b, c, d]


def philox(seed: int, subsequence: int, offset: int, count: int) -> list[int]:
    """Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011."""
    return [philox_block((subsequence << 64) + it // 4, seed)[it % 4] for it in range(offset, offset + count)]
