"""Kernels that show whether what was gained on the other sets is general. Profile none of them, and tune nothing here."""

import numpy as np
from numpy.random import Generator

from case import Array, Case, Expect, Launch, Out, sample, side, uniform


def combustion(rng: Generator, size: int) -> Case:
    n, count = size * 64_000, 30
    temperature, parameters = rng.uniform(800, 2500, n), rng.uniform([1, -1, 0], [1e6, 2, 2e4], (count, 3))
    factor, power, barrier = parameters.T[:, :, None]
    out, want = Out((count, n), np.float64), factor * temperature**power * np.exp(-barrier / temperature)
    return Case(
        [Launch("combustion", (n,), (128,), [out, temperature, parameters, count])], [Expect(out, want, rtol=1e-12)]
    )


def wavelet(rng: Generator, size: int) -> Case:
    blocks = size << 13
    signal, out = uniform(rng, (blocks, 512)), Out((blocks, 512))
    means: Array = signal
    want = np.empty_like(signal)
    while (pairs := means.shape[1] // 2) > 0:
        want[:, pairs : 2 * pairs] = (means[:, ::2] - means[:, 1::2]) / 2
        means = (means[:, ::2] + means[:, 1::2]) / 2
    want[:, :1] = means
    return Case([Launch("wavelet", (blocks * 256,), (256,), [out, signal])], [Expect(out, want, atol=1e-6)])


def advection(rng: Generator, size: int) -> Case:
    n = side(1536, size, 2)
    field, out, (y, x) = uniform(rng, (n, n)), Out((n, n)), np.indices((n, n), dtype=np.float32)
    wind = np.dstack([3 * np.sin(y / 40), 3 * np.cos(x / 50)])
    (across, left), (down, top) = (np.modf(np.clip(z - wind[..., k], 0, n - 1.5)) for k, z in enumerate([x, y]))
    corners = [field[top.astype(int) + v, left.astype(int) + u] for v in (0, 1) for u in (0, 1)]
    upper, lower = (a + across * (b - a) for a, b in (corners[:2], corners[2:]))
    launch = Launch("advection", (n, n), (16, 16), [out, field, wind, n])
    return Case([launch], [Expect(out, upper + down * (lower - upper), atol=1e-5)])


def cholesky(rng: Generator, size: int) -> Case:
    n = size << 17
    halves = uniform(rng, (n, 6, 6), -0.2, 0.2)
    matrices, out, at = halves + halves.swapaxes(1, 2) + 3 * np.eye(6, dtype=np.float32), Out(n), sample(rng, n, 4096)
    want = np.log(np.linalg.det(matrices[at].astype(float)))
    return Case([Launch("cholesky", (n,), (64,), [out, matrices])], [Expect(out, want, at, rtol=1e-5)])


def galaxy_pairs(rng: Generator, size: int) -> Case:
    n, radius = 2 * side(2048, size, 2), 0.0625
    places, out, at = uniform(rng, (n, 4)), Out((n, 4), np.int32), sample(rng, n, 256)
    offsets = places[at, None, :3].astype(float) - places[:, :3]
    distances = np.linalg.norm(offsets - np.rint(offsets), axis=2)
    want = (distances[..., None] < radius * np.arange(4)).sum(axis=1)
    return Case(
        [Launch("galaxy_pairs", (n,), (128,), [out, places, n, radius])], [Expect(out, want, at, outliers=0.01)]
    )


def max_pooling(rng: Generator, size: int) -> Case:
    planes = size * 256
    values, out = uniform(rng, (planes, 112, 112)), Out((planes, 56, 56))
    padded, total = np.pad(values, ((0, 0), (0, 1), (0, 1))), planes * 56 * 56
    want = np.max([padded[:, v : v + 112 : 2, u : u + 112 : 2] for v, u in np.ndindex(3, 3)], axis=0)
    return Case([Launch("max_pooling", (total,), (256,), [out, values, total, 112, 56])], [Expect(out, want)])


def collatz(rng: Generator, size: int) -> Case:
    n = size << 17
    out, at = Out(n, np.int32), sample(rng, n, 4096)
    numbers, want = at + 1, np.zeros(len(at), int)
    while (goes_on := numbers != 1).any():
        want += goes_on
        numbers = np.where(goes_on, np.where(numbers % 2, 3 * numbers + 1, numbers // 2), 1)
    return Case([Launch("collatz", (n,), (64,), [out])], [Expect(out, want, at)])


def morton(rng: Generator, size: int) -> Case:
    n = size << 21
    points, out, at = uniform(rng, (n, 3), -0.1, 1.1), Out(n, np.uint32), sample(rng, n, 4096)
    cells = np.clip(points[at] * 1024, 0, 1023).astype(int)
    want = np.sum([(cells >> bit & 1) @ np.array([4, 2, 1]) << 3 * bit for bit in range(10)], axis=0)
    return Case([Launch("morton", (n,), None, [out, points])], [Expect(out, want, at)])


def pitch(rng: Generator, size: int) -> Case:
    frames, length, lags = size << 9, 480, 256
    samples = rng.integers(-20_000, 20_000, (frames, length), dtype=np.int16)
    out, at = Out((frames, lags), np.int32), sample(rng, frames, 32)
    own = samples[at].astype(int)
    want = np.stack([(own[:, lag:] * own[:, : length - lag] >> 8).sum(axis=1) for lag in range(lags)], axis=1)
    return Case([Launch("pitch", (lags, frames), (64, 1), [out, samples, length])], [Expect(out, want, at)])


def yee_cells(rng: Generator, size: int) -> Case:
    n, rate = side(192, size, 3), 0.25
    hx, ey, ez = uniform(rng, (3, n, n, n))
    out, want = Out(hx.shape), hx + rate * (np.diff(ey, axis=0, append=0) - np.diff(ez, axis=1, append=0))
    return Case([Launch("yee_cells", (n, n), (32, 4), [out, hx, ey, ez, n, rate])], [Expect(out, want, atol=1e-6)])


def mortgages(rng: Generator, size: int) -> Case:
    n = size << 17
    loans, months = (
        rng.uniform([5e4, 0.002, 900, 0], [2e5, 0.004, 2000, 0], (n, 4)).astype(np.float32),
        rng.integers(60, 360, n),
    )
    loans[:, 3] = months.astype(np.int32).view(np.float32)
    out, at = Out(n), sample(rng, n, 4096)
    (balance, rate, payment), want = loans[at, :3].astype(float).T, np.zeros(len(at))
    for month in range(360):
        is_open = (month < months[at]) & (balance > 0)
        want += is_open * balance * rate
        balance += is_open * (balance * rate - payment)
    return Case([Launch("mortgages", (n,), (128,), [out, loans])], [Expect(out, want, at, rtol=1e-3)])


def erosion(rng: Generator, size: int) -> Case:
    n, radius = side(1024, size, 2), 3
    picture, out = rng.integers(1 << 16, size=(n, n), dtype=np.uint16), Out((n, n), np.uint16)
    mask, padded = np.linalg.norm(np.indices((7, 7)) - radius, axis=0) <= radius, np.pad(picture, radius, "edge")
    want = np.min([padded[v : v + n, u : u + n] for v, u in np.argwhere(mask)], axis=0)
    launch = Launch("erosion", (n, n), (16, 16), [out, picture, mask.astype(np.uint8), n, radius])
    return Case([launch], [Expect(out, want)])
