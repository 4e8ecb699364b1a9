"""Kernels from audio, analytics and engineering. Keel has been tuned on them as well."""

import numpy as np
from numpy.random import Generator

from case import Case, Expect, Launch, Out, sample, side, uniform


def resampling(rng: Generator, size: int) -> Case:
    n, taps = size << 19, 24
    signal, filters = uniform(rng, n * 160 // 147 + taps + 1, -1, 1), uniform(rng, (147, taps), -1, 1)
    out, at = Out(n), sample(rng, n, 4096)
    want = (filters[at * 160 % 147] * signal[np.add.outer(at * 160 // 147, np.arange(taps))]).sum(axis=1)
    return Case([Launch("resampling", (n,), (128,), [out, signal, filters, taps])], [Expect(out, want, at, atol=1e-4)])


def arrival_times(rng: Generator, size: int) -> Case:
    n = side(2048, size, 2)
    times, slowness, out = uniform(rng, (n, n), 0, 4), uniform(rng, (n, n), 0.5, 1.5), Out((n, n))
    a, b = np.minimum(times[1:-1, :-2], times[1:-1, 2:]), np.minimum(times[:-2, 1:-1], times[2:, 1:-1])
    s, want = slowness[1:-1, 1:-1], times.copy()
    gap = np.minimum(abs(a - b), s)
    want[1:-1, 1:-1] = np.minimum(want[1:-1, 1:-1], np.minimum(a, b) + (gap + np.sqrt(2 * s * s - gap * gap)) / 2)
    return Case([Launch("arrival_times", (n, n), (32, 8), [out, times, slowness, n])], [Expect(out, want, atol=1e-5)])


def wildfire(rng: Generator, size: int) -> Case:
    n, seed = side(2048, size, 2), 12345
    land, out = rng.choice(np.arange(3, dtype=np.uint8), (n + 2, n + 2), p=[0.3, 0.6, 0.1]), Out((n, n), np.uint8)
    chance = (np.arange(land.size, dtype=np.uint32).reshape(land.shape)[1:-1, 1:-1] ^ seed) * np.uint32(0x9E3779B1)
    chance, burns = (chance ^ chance >> 15) * np.uint32(0x85EBCA77) >> 24, (land == 2).astype(np.uint8)
    fires = burns[1:-1, :-2] + burns[1:-1, 2:] + burns[:-2, 1:-1] + burns[2:, 1:-1]
    want = np.choose(land[1:-1, 1:-1], [chance < 3, 1 + (chance < 60 * fires), np.zeros_like(fires)])
    return Case([Launch("wildfire", (n, n), (16, 16), [out, land, n, seed])], [Expect(out, want)])


def correlator(rng: Generator, size: int) -> Case:
    times, antennas, channels = 128, 16, 512 * size
    samples = rng.integers(-128, 128, (times, antennas, channels, 2), dtype=np.int8)
    waves, out = samples.astype(float).view(complex)[..., 0], Out((antennas, antennas, 2 * channels), np.int32)
    want = np.einsum("tac,tbc->bac", waves, waves.conj(), order="C").view(float)
    launch = Launch("correlator", (channels, antennas, antennas), (64, 2, 2), [out, samples, times])
    return Case([launch], [Expect(out, want)])


def revenue(rng: Generator, size: int) -> Case:
    n, first, last = size << 22, 365, 730
    days, regions = rng.integers(1460, size=n, dtype=np.uint16), rng.integers(32, size=n, dtype=np.uint8)
    prices, out = rng.integers(100_000, size=n, dtype=np.uint32), Out(n // 8, np.uint32)
    want = np.bincount(np.arange(n) // 256 * 32 + regions, prices * ((days >= first) & (days <= last)), n // 8)
    return Case([Launch("revenue", (n,), (256,), [out, days, regions, prices, first, last])], [Expect(out, want)])


def principal_stress(rng: Generator, size: int) -> Case:
    n = size << 20
    tensors, out, at = uniform(rng, (n, 6), -1, 1), Out(n), sample(rng, n, 4096)
    want = np.linalg.eigvalsh(tensors[at][:, [[0, 3, 4], [3, 1, 5], [4, 5, 2]]].astype(float))[:, 2]
    return Case([Launch("principal_stress", (n,), (128,), [out, tensors])], [Expect(out, want, at, atol=2e-3)])


def spelling(rng: Generator, size: int) -> Case:
    def edits(word: bytes) -> int:
        row = list(range(len(query) + 1))
        for letter in word:
            row, above = [row[0] + 1], row
            for j, wanted in enumerate(query):
                row.append(min(row[j] + 1, above[j + 1] + 1, above[j] + (letter != wanted)))
        return row[-1]

    n, query = size << 18, b"definately"
    words = rng.integers(97, 123, (n, 17), dtype=np.uint8) * (np.arange(17) < rng.integers(3, 17, (n, 1)))
    places = np.array([sum(1 << j for j, it in enumerate(query) if it == letter) for letter in range(256)], np.uint32)
    out, at = Out(n, np.int32), sample(rng, n, 512)
    want = np.array([edits(bytes(word).rstrip(b"\0")) for word in words[at]])
    return Case([Launch("spelling", (n,), (64,), [out, words, places, len(query)])], [Expect(out, want, at)])


def thumbnail(rng: Generator, size: int) -> Case:
    n = side(1536, size, 2)
    large, out = rng.integers(256, size=(n, 2, n, 2, 4), dtype=np.uint8), Out((n, n, 4), np.uint8)
    want = large.sum(axis=(1, 3), dtype=np.uint16) + 2 >> 2
    return Case([Launch("thumbnail", (n, n), (16, 16), [out, large, 2 * n])], [Expect(out, want)])


def glyph_field(rng: Generator, size: int) -> Case:
    n, count = side(384, size, 2), 48
    segments, out, at = uniform(rng, (count, 4), 0, n), Out(n * n), sample(rng, n * n, 4096)
    starts, ends = segments.astype(float).view(complex).T
    turned = ((at % n + 1j * (at // n))[:, None] - starts) / (ends - starts)
    want = abs((turned - turned.real.clip(0, 1)) * (ends - starts)).min(axis=1)
    return Case([Launch("glyph_field", (n, n), (8, 8), [out, segments, count])], [Expect(out, want, at, atol=1e-3)])


def embeddings(rng: Generator, size: int) -> Case:
    bags, width = size << 13, 64
    table, counts = uniform(rng, (20_000, width), -1, 1).astype(np.float16), rng.integers(1, 40, bags)
    starts, rows = np.r_[0, counts.cumsum()].astype(np.int32), rng.integers(20_000, size=counts.sum(), dtype=np.int32)
    out, at = Out((bags, width)), sample(rng, bags, 256)
    want = np.array([table[rows[starts[bag] : starts[bag + 1]]].mean(axis=0, dtype=float) for bag in at])
    launch = Launch("embeddings", (bags * width,), (width,), [out, table, rows, starts])
    return Case([launch], [Expect(out, want, at, atol=1e-5)])


def anomalies(rng: Generator, size: int) -> Case:
    n, window = size << 19, 30
    readings, out, at = uniform(rng, n), Out(n), sample(rng, n, 4096)
    before = readings[np.add.outer(at, np.arange(-window, 0))]
    want = (at >= window) * (readings[at] - before.mean(axis=1)) / before.std(axis=1)
    return Case([Launch("anomalies", (n,), (256,), [out, readings, window])], [Expect(out, want, at, atol=1e-4)])


def butterflies(rng: Generator, size: int) -> Case:
    n, prime = size << 19, 998244353
    want, roots = rng.integers(prime, size=n), rng.integers(prime, size=n // 2)
    values, pairs = want.astype(np.uint32), np.column_stack([roots, (roots << 32) // prime]).astype(np.uint32)
    outs, launches = [Out(n, np.uint32), Out(n, np.uint32)], []
    for stage in range(10):
        span = 512 >> stage
        outs.reverse()
        launches.append(Launch("butterflies", (n // 2,), (256,), [outs[0], outs[1] if stage else values, pairs, span]))
        u, v = want.reshape(-1, 2, span).transpose(1, 0, 2)
        v = v * roots[: len(v), None] % prime
        want = np.hstack([u + v, u - v]).ravel() % prime
    return Case(launches, [Expect(outs[0], want)])
