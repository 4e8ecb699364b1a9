"""For each NAME.cl here, NAME(rng, size) makes random inputs, the launches and the reference."""

import math

import numpy as np
from numpy.random import Generator

from case import Argument, Array, Case, Expect, Image, Launch, Out, sample, side, uniform


def triad(rng: Generator, size: int) -> Case:
    n = size << 23
    a, b, c = Out(n), uniform(rng, n), uniform(rng, n)
    return Case([Launch("triad", (n,), None, [a, b, c, 3.0, n])], [Expect(a, b + 3 * c, rtol=1e-6)])


def _matmul(kernel: str, rng: Generator, size: int) -> Case:
    n = side(576, size, 2)
    c, a, b = Out((n, n)), uniform(rng, (n, n), -1, 1), uniform(rng, (n, n), -1, 1)
    return Case(
        [Launch(kernel, (n, n), (16, 16), [c, a, b, n])], [Expect(c, a.astype(float) @ b.astype(float), atol=1e-6 * n)]
    )


def matmul_tiled(rng: Generator, size: int) -> Case:
    return _matmul("matmul_tiled", rng, size)


def matmul_naive(rng: Generator, size: int) -> Case:
    return _matmul("matmul_naive", rng, size)


def reduce(rng: Generator, size: int) -> Case:
    groups = size << 14
    sums, values = Out(groups), uniform(rng, (groups, 256))
    return Case(
        [Launch("reduce", (values.size,), (256,), [sums, values])],
        [Expect(sums, values.sum(axis=1, dtype=float), rtol=1e-6)],
    )


def scan(rng: Generator, size: int) -> Case:
    values = rng.integers(1000, size=(size << 13, 256), dtype=np.int32)
    out = Out(values.shape, np.int32)
    return Case(
        [Launch("scan", (values.size,), (256,), [out, values])], [Expect(out, values.cumsum(axis=1, dtype=np.int32))]
    )


def nbody(rng: Generator, size: int) -> Case:
    n = size << 13
    out, bodies, at = Out((n, 4)), uniform(rng, (n, 4)), sample(rng, n, 256)
    want = np.zeros((len(at), 4))
    for row, body in zip(want, bodies[at].astype(float), strict=True):
        offset = bodies[:, :3] - body[:3]
        row[:3] = bodies[:, 3] * ((offset * offset).sum(axis=1) + 0.01) ** -1.5 @ offset
    return Case(
        [Launch("nbody", (n,), (128,), [out, bodies, 0.01, n])], [Expect(out, want, at, rtol=1e-4, atol=1e-5 * n)]
    )


def black_scholes(rng: Generator, size: int) -> Case:
    n, rate, volatility = size << 21, 0.02, 0.3
    inputs = [uniform(rng, n, 5, 30), uniform(rng, n, 1, 100), uniform(rng, n, 0.25, 10)]
    call, put, at = Out(n), Out(n), sample(rng, n, 1 << 16)
    s, k, t = (values[at].astype(float) for values in inputs)
    cdf = np.vectorize(lambda x: 0.5 * math.erfc(-x / math.sqrt(2)))
    spread, discounted = volatility * np.sqrt(t), k * np.exp(-rate * t)
    d1 = np.log(s / discounted) / spread + spread / 2
    want = s * cdf(d1) - discounted * cdf(d1 - spread)
    return Case(
        [Launch("black_scholes", (n,), (128,), [call, put, *inputs, rate, volatility])],
        [Expect(call, want, at, atol=1e-4), Expect(put, want - s + discounted, at, atol=1e-4)],
    )


def mandelbrot(rng: Generator, size: int) -> Case:
    n, limit = side(1024, size, 2), 256
    left, top, pitch = rng.uniform(-2.01, -2.0), rng.uniform(-1.26, -1.25), 2.5 / n
    counts, at = Out(n * n, np.int32), sample(rng, n * n, 1 << 15)
    c = left + at % n * pitch + 1j * (top + at // n * pitch)
    z, want = np.zeros_like(c), np.zeros(len(c), int)
    for _ in range(limit):
        inside = z.real**2 + z.imag**2 <= 4
        z = np.where(inside, z * z + c, z)
        want += inside
    return Case(
        [Launch("mandelbrot", (n, n), (16, 16), [counts, left, top, pitch, limit])],
        [Expect(counts, want, at, outliers=0.005)],
    )


def stencil3d(rng: Generator, size: int) -> Case:
    n = side(192, size, 3)
    out, grid = Out((n, n, n)), uniform(rng, (n, n, n))
    want, mid, low, high = grid.copy(), slice(1, -1), slice(None, -2), slice(2, None)
    want[mid, mid, mid] = 0.4 * grid[mid, mid, mid] + 0.1 * sum(
        grid[s, mid, mid] + grid[mid, s, mid] + grid[mid, mid, s] for s in (low, high)
    )
    return Case([Launch("stencil3d", (n, n, n), (32, 4, 2), [out, grid, n])], [Expect(out, want, atol=1e-6)])


def convolution(rng: Generator, size: int) -> Case:
    n = side(2048, size, 2)
    image, taps, rows, out = uniform(rng, (n, n)), uniform(rng, 17), Out(n * n), Out(n * n)
    at = sample(rng, n * n, 1 << 14)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, 8), (17, 17))
    want = windows[at // n, at % n] @ taps.astype(float) @ taps
    return Case(
        [
            Launch("filter_rows", (n, n), (16, 16), [rows, image, taps, n]),
            Launch("filter_columns", (n, n), (16, 16), [out, rows, taps, n]),
        ],
        [Expect(out, want, at, rtol=1e-5)],
    )


def spmv(rng: Generator, size: int) -> Case:
    n = size << 18
    lengths = rng.geometric(1 / 16, n)
    starts = np.r_[0, lengths.cumsum()].astype(np.int32)
    rows = np.repeat(np.arange(n, dtype=np.int32), lengths)
    columns = (rows + rng.integers(-4096, 4096, len(rows), dtype=np.int32)) % n
    y, values, x = Out(n), uniform(rng, len(rows)), uniform(rng, n)
    want = np.add.reduceat(values * x[columns], starts[:-1], dtype=float)
    return Case([Launch("spmv", (n,), (128,), [y, starts, columns, values, x])], [Expect(y, want, rtol=1e-5)])


def histogram(rng: Generator, size: int) -> Case:
    n = size << 23
    bins, data = Out(256, np.uint32), rng.integers(256, size=n, dtype=np.uint8)
    return Case(
        [Launch("clear", (256,), None, [bins]), Launch("histogram", (n // 64,), (256,), [bins, data, n])],
        [Expect(bins, np.bincount(data, minlength=256))],
    )


def transpose(rng: Generator, size: int) -> Case:
    n = side(2112, size, 2)
    out, matrix = Out((n, n)), uniform(rng, (n, n))
    return Case([Launch("transpose", (n, n), (16, 16), [out, matrix, n])], [Expect(out, matrix.T)])


def hash(rng: Generator, size: int) -> Case:
    def rotate(x: Array, bits: int) -> Array:
        return x << bits | x >> (32 - bits)

    n = size << 20
    keys, salts = (rng.integers(1 << 32, size=count, dtype=np.uint32) for count in (n, 64))
    digests, at = Out(n, np.uint32), sample(rng, n, 1 << 16)
    w = [keys[at] * (2 * t + 1) + t for t in range(16)]
    a, b, c, d, e = (np.full(len(at), salt) for salt in salts[:5])
    for t in range(64):
        if t >= 16:
            w.append(rotate(w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16], 1))
        a, b, c, d, e = rotate(a, 5) + (b & c | ~b & d) + e + salts[t] + w[t], a, rotate(b, 30), c, d
    return Case([Launch("hash", (n,), (64,), [digests, keys, salts])], [Expect(digests, a ^ b ^ c ^ d ^ e, at)])


def particles(rng: Generator, size: int) -> Case:
    n, dt, steps = size << 18, 0.02, 32
    positions, velocities = uniform(rng, (n, 4), -1, 1), uniform(rng, (n, 4), -1, 1)
    out, at = Out((n, 4)), sample(rng, n, 1 << 13)
    p, v = positions[at].astype(float), velocities[at].astype(float)
    for _ in range(steps):
        force = -p / (1 + (p * p).sum(axis=1, keepdims=True))
        force[:, :3] += np.cross(v[:, :3], [0.3, -0.5, 0.8])
        v += dt * force
        p = np.clip(p + dt * v, -1, 1)
    return Case(
        [Launch("particles", (n,), (128,), [out, positions, velocities, dt, steps])], [Expect(out, p, at, atol=1e-5)]
    )


def haversine(rng: Generator, size: int) -> Case:
    n = size << 20
    out, lat, lon = Out(n, np.float64), rng.uniform(-1.5, 1.5, n), rng.uniform(-3.1, 3.1, n)
    h = np.sin((lat - 0.7) / 2) ** 2 + np.cos(lat) * np.cos(0.7) * np.sin((lon - 0.2) / 2) ** 2
    return Case(
        [Launch("haversine", (n,), None, [out, lat, lon])],
        [Expect(out, np.exp(-2 * np.arcsin(np.sqrt(0.99 * h))), rtol=1e-13)],
    )


def image_rotate(rng: Generator, size: int) -> Case:
    n, angle = side(1024, size, 2), rng.uniform(0.49, 0.51)
    pixels = rng.integers(256, size=(n, n, 4), dtype=np.uint8)
    out, at = Out((n * n, 4)), sample(rng, n * n, 1 << 16)
    source = (at % n - n / 2 + 1j * (at // n - n / 2)) * np.exp(1j * angle)

    def neighbours(offset: Array) -> list[tuple[Array, Array]]:
        low, share = np.divmod(offset + n / 2 - 0.5, 1)
        return [
            (np.clip(low + step, 0, n - 1).astype(int), weight[:, None])
            for step, weight in ((0, 1 - share), (1, share))
        ]

    want = sum(pixels[y, x] / 255 * wy * wx for y, wy in neighbours(source.imag) for x, wx in neighbours(source.real))
    args: list[Argument] = [out, Image(pixels), math.cos(angle), math.sin(angle)]
    # Texture units keep only 8 bits of each weight.
    return Case([Launch("image_rotate", (n, n), (16, 16), args)], [Expect(out, np.asarray(want), at, atol=1e-2)])
