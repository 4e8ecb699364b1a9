"""Kernels from other fields, which show whether what was gained on the first set is general. Tune nothing on them."""

import zlib

import numpy as np
from numpy.random import Generator

from case import Array, Case, Expect, Launch, Out, sample, side, uniform


def lattice_boltzmann(rng: Generator, size: int) -> Case:
    n, omega = side(768, size, 2), 1.7
    cx, cy = np.array([[0, 1, 0, -1, 0, 1, -1, -1, 1], [0, 0, 1, 0, -1, 1, 1, -1, -1]])
    weights = np.array([4 / 9] + [1 / 9] * 4 + [1 / 36] * 4)[:, None, None]
    cells = (weights * uniform(rng, (9, n, n), 0.9, 1.1)).astype(np.float32)
    solid = (rng.random((n // 8, n // 8)) < 0.05).repeat(8, 0).repeat(8, 1).astype(np.uint8)
    f = np.stack([np.roll(cells[q], (cy[q], cx[q]), (0, 1)) for q in range(9)]).astype(float)
    density = f.sum(axis=0)
    ux, uy = np.tensordot(cx, f, 1) / density, np.tensordot(cy, f, 1) / density
    along = cx[:, None, None] * ux + cy[:, None, None] * uy
    balance = weights * density * (1 + 3 * along + 4.5 * along**2 - 1.5 * (ux**2 + uy**2))
    want, out = np.where(solid, f[[0, 3, 4, 1, 2, 7, 8, 5, 6]], f + omega * (balance - f)), Out(cells.shape)
    launch = Launch("lattice_boltzmann", (n, n), (64, 2), [out, cells, solid, n, n, omega])
    return Case([launch], [Expect(out, want, atol=1e-6)])


def lennard_jones(rng: Generator, size: int) -> Case:
    n, count, cutoff2 = size << 16, 64, 9.0
    atoms = np.arange(n)
    position = uniform(rng, (n, 4), -0.1, 0.1)
    position[:, :3] += np.c_[atoms % 32, atoms // 32 % 32, atoms // 1024]
    steps = rng.integers(-2, 3, (count, n, 3), dtype=np.int32) @ np.array([1, 32, 1024], np.int32)
    neighbours = ((atoms + np.where(steps == 0, 1, steps)) % n).astype(np.int32)
    out, at = Out((n, 4)), sample(rng, n, 4096)
    offset = position[at, :3].astype(float) - position[neighbours[:, at], :3]
    r2 = (offset**2).sum(axis=2, keepdims=True)
    want = np.pad((offset * (r2 < cutoff2) * r2**-4 * (1.5 * r2**-3 - 2)).sum(axis=0), ((0, 0), (0, 1)))
    launch = Launch("lennard_jones", (n,), (128,), [out, position, neighbours, count, cutoff2, n])
    return Case([launch], [Expect(out, want, at, rtol=1e-4, atol=1e-3, outliers=0.001)])


def kmeans(rng: Generator, size: int) -> Case:
    n, clusters, features = size * 100_000, 16, 24
    points, centres = uniform(rng, (n, features)), uniform(rng, (clusters, features))
    out, at = Out(n, np.int32), sample(rng, n, 1 << 13)
    want = ((points[at, None].astype(float) - centres) ** 2).sum(axis=2).argmin(axis=1)
    launch = Launch("kmeans", (-(-n // 256) * 256,), (256,), [out, points, centres, n, clusters, features])
    return Case([launch], [Expect(out, want, at, outliers=0.001)])


def softmax(rng: Generator, size: int) -> Case:
    rows, columns = size << 12, 1000
    logits, out, at = uniform(rng, (rows, columns), -8, 8), Out((rows, columns)), sample(rng, rows, 256)
    weights = np.exp(logits[at].astype(float))
    launch = Launch("softmax", (rows * 128,), (128,), [out, logits, columns])
    return Case([launch], [Expect(out, weights / weights.sum(axis=1, keepdims=True), at, rtol=1e-5)])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _trace(origins: Array, directions: Array, spheres: Array) -> tuple[Array, Array]:
    towards = spheres[:, :3] - origins[:, None]
    along = (towards * directions[:, None]).sum(axis=2)
    inside = along**2 - (towards**2).sum(axis=2) + spheres[:, 3] ** 2
    t = along - np.sqrt(np.abs(inside))
    t = np.where((inside >= 0) & (t > 1e-2), t, 1e9)
    return t.argmin(axis=1), t.min(axis=1)


def ray_tracing(rng: Generator, size: int) -> Case:
    n, count, light = side(1024, size, 2), 48, np.array([[0.48, 0.6, -0.64]])
    spheres = rng.uniform([-3, -3, 6, 0.2], [3, 3, 10, 0.7], (count, 4)).astype(np.float32)
    out, at = Out(n * n), sample(rng, n * n, 1 << 14)
    rays = _unit(np.c_[(at % n + 0.5) / n - 0.5, (at // n + 0.5) / n - 0.5, np.ones(len(at))])
    hit, distance = _trace(np.zeros_like(rays), rays, spheres.astype(float))
    points = rays * distance[:, None]
    is_lit = _trace(points, light, spheres.astype(float))[1] == 1e9
    want = (distance < 1e9) * (0.1 + is_lit * np.maximum(_unit(points - spheres[hit, :3]) @ light[0], 0))
    launch = Launch("ray_tracing", (n, n), (8, 8), [out, spheres, count, n])
    return Case([launch], [Expect(out, want, at, atol=2e-3, outliers=0.003)])


def smith_waterman(rng: Generator, size: int) -> Case:
    n, pitch = size << 13, 100
    reads, query = rng.integers(4, size=(n, pitch), dtype=np.int8), rng.integers(4, size=64, dtype=np.int8)
    lengths, out, at = rng.integers(70, pitch + 1, n, dtype=np.int32), Out(n, np.int32), sample(rng, n, 512)
    row, want = np.zeros((65, len(at)), int), np.zeros(len(at), int)
    for i in range(pitch):
        diagonals = np.maximum(row[:-1] + np.where(reads[at, i] == query[:, None], 2, -1), 0)
        for j in range(1, 65):
            row[j] = np.maximum(diagonals[j - 1], np.maximum(row[j], row[j - 1]) - 1)
        want = np.where(i < lengths[at], np.maximum(want, row.max(axis=0)), want)
    return Case([Launch("smith_waterman", (n,), (64,), [out, reads, lengths, query, pitch])], [Expect(out, want, at)])


def fourier(rng: Generator, size: int) -> Case:
    count = size << 11
    signals, out, at = uniform(rng, (count, 512, 2), -1, 1), Out((count, 512, 2)), sample(rng, count, 128)
    spectra = np.fft.fft(signals[at].astype(float) @ np.array([1, 1j]))
    launch = Launch("fourier", (count * 256,), (256,), [out, signals])
    return Case([launch], [Expect(out, np.stack([spectra.real, spectra.imag], axis=2), at, atol=1e-4)])


def bitonic_sort(rng: Generator, size: int) -> Case:
    keys = rng.integers(1 << 32, size=(size << 11, 256), dtype=np.uint32)
    out = Out(keys.shape, np.uint32)
    return Case([Launch("bitonic_sort", (keys.size,), (256,), [out, keys])], [Expect(out, np.sort(keys))])


def asian_option(rng: Generator, size: int) -> Case:
    n, steps, drift, spread = size << 16, 64, 1e-4, 0.02
    seeds, out, at = rng.integers(1 << 64, size=n, dtype=np.uint64), Out(n), sample(rng, n, 4096)
    state, draws = seeds[at], []
    for _ in range(2 * steps):
        state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        draws.append(((state >> np.uint64(41)) + 0.5) / 2**23)
    normal = np.sqrt(-2 * np.log(draws[::2])) * np.cos(2 * np.pi * np.array(draws[1::2]))
    want = np.maximum(100 * np.exp((drift + spread * normal).cumsum(axis=0)).mean(axis=0) - 100, 0)
    launch = Launch("asian_option", (n,), (256,), [out, seeds, drift, spread, steps])
    return Case([launch], [Expect(out, want, at, atol=2e-3)])


def median_filter(rng: Generator, size: int) -> Case:
    width, height = 1920, size * 1080
    image = rng.integers(256, size=(height, width, 4), dtype=np.uint8)
    out, at = Out((height * width, 4), np.uint8), sample(rng, width * height, 1 << 15)
    padded = np.pad(image, ((1, 1), (1, 1), (0, 0)), mode="edge")
    want = np.median([padded[at // width + dy, at % width + dx] for dy in range(3) for dx in range(3)], axis=0)
    launch = Launch("median_filter", (width, -(-height // 16) * 16), (16, 16), [out, image, width, height])
    return Case([launch], [Expect(out, want, at)])


def checksum(rng: Generator, size: int) -> Case:
    n, length = size << 15, 500
    packets, out, at = rng.integers(256, size=(n, length), dtype=np.uint8), Out(n, np.uint32), sample(rng, n, 4096)
    table = np.array([zlib.crc32(bytes([byte]), 0xFFFFFFFF) ^ 0xFFFFFFFF for byte in range(256)], np.uint32)
    want = np.array([zlib.crc32(packet.tobytes()) for packet in packets[at]])
    return Case([Launch("checksum", (n,), (128,), [out, packets, table, length])], [Expect(out, want, at)])


def tomography(rng: Generator, size: int) -> Case:
    n, angles = side(384, size, 2), 180
    bins, turns = n + n // 4, (np.arange(angles) + 0.3) * np.pi / angles
    sinogram, directions = uniform(rng, (angles, bins)), np.c_[np.cos(turns), np.sin(turns)].astype(np.float32)
    sinogram[:, [0, -1]] = 0
    out, at = Out(n * n), sample(rng, n * n, 4096)
    t = directions.astype(float) @ np.array([at % n - n // 2, at // n - n // 2]) + bins // 2
    want = np.sum([np.interp(places, np.arange(bins), row) for places, row in zip(t, sinogram, strict=True)], axis=0)
    launch = Launch("tomography", (n, n), (16, 16), [out, sinogram, directions, angles, bins, n])
    return Case([launch], [Expect(out, want, at, rtol=1e-4)])
