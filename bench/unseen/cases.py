"""Kernels that show whether what was gained on the other sets is general. Tune nothing on them."""

import numpy as np
from numpy.random import Generator

from case import Array, Case, Expect, Launch, Out, sample, side, uniform


def demosaic(rng: Generator, size: int) -> Case:
    n = side(2560, size, 2)
    raw, out = rng.integers(1 << 14, size=(n + 2, n + 2), dtype=np.uint16), Out((n, n), np.uint16)
    west, east, north, south = (
        it.astype(np.int32) for it in (raw[1:-1, :-2], raw[1:-1, 2:], raw[:-2, 1:-1], raw[2:, 1:-1])
    )
    guess = np.where(np.abs(west - east) < np.abs(north - south), west + east, north + south) // 2
    want = np.where(np.add.outer(np.arange(n), np.arange(n)) & 1, raw[1:-1, 1:-1], guess)
    return Case([Launch("demosaic", (n, n), (32, 8), [out, raw, n])], [Expect(out, want)])


def logistic(rng: Generator, size: int) -> Case:
    n, count = size * 200_000, 40
    features, weights, out = uniform(rng, (count, n), -1, 1), uniform(rng, count, -1, 1), Out(n)
    launch = Launch("logistic", (-(-n // 256) * 256,), (256,), [out, features, weights, n, count])
    return Case([launch], [Expect(out, 1 / (1 + np.exp(-weights @ features)), atol=1e-5)])


def cloth(rng: Generator, size: int) -> Case:
    n = side(768, size, 2)
    knots, out = uniform(rng, (n, n, 4), -0.2, 0.2), Out((n, n, 4))
    knots[..., :2] += np.indices((n, n)).transpose(1, 2, 0)
    padded, want = np.pad(knots, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan), np.zeros(knots.shape)
    for v, u in set(np.ndindex(3, 3)) - {(1, 1)}:
        d = padded[v : v + n, u : u + n] - knots
        want += np.nan_to_num(d * (1 - np.hypot(u - 1, v - 1) / np.linalg.norm(d, axis=2, keepdims=True)))
    return Case([Launch("cloth", (n, n), (16, 16), [out, knots, n])], [Expect(out, want, atol=1e-4)])


def quadrature(rng: Generator, size: int) -> Case:
    n, intervals = size << 15, 200
    spacing, out, at = 4 / n, Out(n), sample(rng, n, 2048)
    h, weights = at * spacing / intervals, np.r_[1, np.resize([4, 2], intervals - 1), 1]
    want = np.cos(np.outer(h, np.arange(intervals + 1)) ** 2) @ weights * h / 3
    return Case([Launch("quadrature", (n,), (128,), [out, spacing, intervals])], [Expect(out, want, at, atol=1e-4)])


def bloom_filter(rng: Generator, size: int) -> Case:
    n, mask = size << 20, (1 << 21) - 1
    keys, bits = rng.integers(1 << 64, size=n, dtype=np.uint64), rng.integers(1 << 32, size=1 << 16, dtype=np.uint32)
    hashes, out = keys * np.uint64(0x9E3779B97F4A7C15), Out(n, np.uint8)
    places = (hashes >> 32).astype(np.uint32) + np.outer(np.arange(4, dtype=np.uint32), hashes.astype(np.uint32) | 1)
    want = np.unpackbits(bits.view(np.uint8), bitorder="little")[places & mask].all(axis=0)
    return Case([Launch("bloom_filter", (n,), (256,), [out, keys, bits, mask])], [Expect(out, want)])


def spectral_elements(rng: Generator, size: int) -> Case:
    n = size << 12
    u, d, out, at = uniform(rng, (n, 8, 8, 8)), uniform(rng, (8, 8), -1, 1), Out((n, 8, 8, 8)), sample(rng, n, 128)
    slopes = [np.einsum(f"{sums}->ekji", d, u[at]) for sums in ("im,ekjm", "jm,ekmi", "km,emji")]
    launch = Launch("spectral_elements", (8, 8 * n), (8, 8), [out, u, d])
    return Case([launch], [Expect(out, np.square(slopes).sum(axis=0), at, atol=1e-4)])


def voronoi(rng: Generator, size: int) -> Case:
    n, count = side(768, size, 2), 64
    stations, out, at = rng.integers(n, size=(count, 2), dtype=np.int32), Out(n * n, np.int16), sample(rng, n * n, 4096)
    want = ((np.c_[at % n, at // n][:, None] - stations) ** 2).sum(axis=2).argmin(axis=1)
    return Case([Launch("voronoi", (n, n), (16, 16), [out, stations, count])], [Expect(out, want, at)])


def gas_states(rng: Generator, size: int) -> Case:
    n = size << 17
    volume, temperature, out = rng.uniform(0.6, 20, n), rng.uniform(1.2, 3, n), Out(n, np.float64)
    pressure = 8 * temperature / (3 * volume - 1) - 3 / volume**2
    return Case([Launch("gas_states", (n,), None, [out, pressure, temperature])], [Expect(out, volume, atol=1e-9)])


def optimiser(rng: Generator, size: int) -> Case:
    n, rate = size * 4_000_000, 0.125
    weights, g, moments, out = uniform(rng, n), uniform(rng, n, -1, 1), uniform(rng, (n, 2), 0.1, 1), Out(n)
    want = weights - rate * (0.9 * moments[:, 0] + 0.1 * g) / np.sqrt(0.999 * moments[:, 1] + 0.001 * g * g)
    launch = Launch("optimiser", (640 * 256,), (256,), [out, weights, g, moments, n, rate])
    return Case([launch], [Expect(out, want, atol=1e-5)])


def rasteriser(rng: Generator, size: int) -> Case:
    n, count = side(512, size, 2), 100
    corners = uniform(rng, (count, 3, 4))
    corners[..., :2] = (0.3 * corners[..., :2] + 0.7 * uniform(rng, (count, 1, 2))) * n
    out, at = Out(n * n), sample(rng, n * n, 2048)
    planes = np.dstack([corners[..., :2], np.ones((count, 3))])
    shares: Array = np.c_[at % n + 0.5, at // n + 0.5, np.ones(len(at))] @ np.linalg.inv(planes)
    is_hit = (shares > 0).all(axis=2) & (np.linalg.det(planes) > 0)[:, None]
    want = np.where(is_hit, (shares * corners[:, None, :, 2]).sum(axis=2), 1).min(axis=0)
    launch = Launch("rasteriser", (n, n), (8, 8), [out, corners, count])
    return Case([launch], [Expect(out, want, at, atol=1e-3, outliers=0.002)])


def river_flow(rng: Generator, size: int) -> Case:
    n, steps = side(2048, size, 2), [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
    height, out = uniform(rng, (n + 2, n + 2)), Out((n, n), np.int8)
    drops = np.array([height[1:-1, 1:-1] - height[1 + v : 1 + v + n, 1 + u : 1 + u + n] for u, v in steps])
    drops[1::2] *= 0.75
    want = np.where(drops.max(axis=0) > 0, drops.argmax(axis=0), -1)
    return Case([Launch("river_flow", (n, n), (16, 16), [out, height, n])], [Expect(out, want)])


def dates(rng: Generator, size: int) -> Case:
    n = size << 21
    days, out, at = rng.integers(-100_000, 100_000, n, dtype=np.int32), Out(n, np.int32), sample(rng, n, 4096)
    want = np.array([int(str(day).replace("-", "")) for day in days[at].astype("datetime64[D]")])
    return Case([Launch("dates", (n,), (256,), [out, days])], [Expect(out, want, at)])
