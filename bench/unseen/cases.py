"""Kernels that show whether what was gained on the other sets is general. Tune nothing on them."""

import numpy as np
from numpy.random import Generator

from case import Array, Case, Expect, Launch, Out, sample, side, uniform


def bond_yields(rng: Generator, size: int) -> Case:
    n = size * 60_000
    rates, coupons, years = uniform(rng, n, 0.01, 0.08), uniform(rng, n, 1, 8), rng.integers(1, 31, n, dtype=np.int32)
    last = (1 + rates.astype(float)) ** -years
    prices, out = (coupons * (1 - last) / rates + 100 * last).astype(np.float32), Out(n)
    bonds = np.column_stack([prices.view(np.int32), coupons.view(np.int32), years])
    launch = Launch("bond_yields", (-(-n // 64) * 64,), (64,), [out, bonds, n])
    return Case([launch], [Expect(out, rates, atol=1e-5)])


def kmers(rng: Generator, size: int) -> Case:
    n, k = size << 20, 21
    letters = rng.choice(np.frombuffer(b"ACGT", np.uint8), n + k)
    out, at = Out(n, np.uint64), sample(rng, n, 4096)
    bases, places = letters[np.add.outer(at, np.arange(k))] >> 1 & 3, 4 ** np.arange(k)
    want = np.minimum(bases @ places[::-1], (bases ^ 2) @ places).astype(np.uint64)
    return Case([Launch("kmers", (n,), (256,), [out, letters, k])], [Expect(out, want, at)])


def dilation(rng: Generator, size: int) -> Case:
    n, radius = side(1024, size, 2), 3
    image, out = rng.integers(256, size=(n, n), dtype=np.uint8), Out((n, n), np.uint8)
    padded, reach = np.pad(image, radius), range(2 * radius + 1)
    disc = [(u, v) for u in reach for v in reach if (u - radius) ** 2 + (v - radius) ** 2 <= radius**2]
    want = np.max([padded[v : v + n, u : u + n] for u, v in disc], axis=0)
    return Case([Launch("dilation", (n, n), (16, 16), [out, image, n, n, radius])], [Expect(out, want)])


def face_normals(rng: Generator, size: int) -> Case:
    n = side(768, size, 2)
    y, x = np.divmod(np.arange((n + 1) ** 2), n + 1)
    vertices = np.column_stack([x, y, rng.random(len(x))]).astype(np.float32)
    first = np.flatnonzero((x < n) & (y < n))
    triangles = (first[:, None, None] + [[0, 1, n + 1], [1, n + 2, n + 1]]).reshape(-1, 3).astype(np.uint32)
    out, at = Out((len(triangles), 4)), sample(rng, len(triangles), 4096)
    a, b, c = vertices[triangles[at].T]
    normals = np.cross(b - a, c - a)
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    launch = Launch("face_normals", (len(triangles),), (128,), [out, vertices, triangles])
    return Case([launch], [Expect(out, np.hstack([normals / lengths, lengths / 2]), at, atol=1e-5)])


def tracks(rng: Generator, size: int) -> Case:
    n, count, move = size << 15, 50, np.array([[1, 1], [0, 1]])
    readings = uniform(rng, (n, count), 1, 9) * (rng.random((n, count)) < 0.9)
    out, at = Out((n, 2), np.float64), sample(rng, n, 512)
    state, doubt = np.zeros((len(at), 2)), np.tile(100 * np.eye(2), (len(at), 1, 1))
    for reading in readings[at].T[..., None]:
        state, doubt = state @ move.T, move @ doubt @ move.T + 0.01 * np.eye(2)
        gain = doubt[:, 0] / (doubt[:, 0, :1] + 1) * (reading != 0)
        state, doubt = state + gain * (reading - state[:, :1]), doubt - gain[..., None] * doubt[:, :1]
    return Case([Launch("tracks", (n,), (64,), [out, readings, count])], [Expect(out, state, at, atol=1e-9)])


def depthwise(rng: Generator, size: int) -> Case:
    n, channels = side(256, size, 2), 96
    data, weights = uniform(rng, (n, n, channels), -3, 3), uniform(rng, (3, 3, channels), -1, 1)
    padded, out = np.pad(data, [(1, 1), (1, 1), (0, 0)]), Out((n // 2, n // 2, channels))
    taps = [weights[j, i] * padded[j : j + n : 2, i : i + n : 2] for j in range(3) for i in range(3)]
    launch = Launch("depthwise", (n * n // 4 * channels,), (256,), [out, data, weights, n, channels])
    return Case([launch], [Expect(out, np.sum(taps, axis=0).clip(0, 6), atol=1e-4)])


def amounts(rng: Generator, size: int) -> Case:
    n = size << 19
    numbers, out = (10 ** rng.uniform(1, 7, n) * rng.choice([1, 1, 1, -1], n)).astype(np.int32), Out(n, np.int32)
    text = np.frombuffer("".join(f",{number}" for number in numbers).encode() + b"\n", np.uint8)
    offsets = np.flatnonzero(text == ord(",")).astype(np.int32) + 1
    return Case([Launch("amounts", (n,), (128,), [out, text, offsets])], [Expect(out, numbers)])


def knapsack(rng: Generator, size: int) -> Case:
    n, launches = size << 18, []
    rows, best = [Out(n, np.int32), Out(n, np.int32)], np.zeros(n, np.int32)
    for item, (weight, worth) in enumerate(rng.integers(1, n // 16, (64, 2)).tolist()):
        best[weight:] = np.maximum(best[weight:], best[:-weight] + worth)
        rows.reverse()
        launches.append(Launch("knapsack", (n,), (256,), [*rows, weight, worth, int(item == 0)]))
    return Case(launches, [Expect(rows[0], best)])


def sky_places(rng: Generator, size: int) -> Case:
    n, latitude = size << 20, 0.875
    hours, declinations, azimuth, altitude = uniform(rng, n, 0.2, 2.9), uniform(rng, n, -1.3, 1.3), Out(n), Out(n)
    at = sample(rng, n, 4096)
    toward = np.exp(1j * hours[at].astype(float)) * np.cos(declinations[at])
    turned = (toward.real + 1j * np.sin(declinations[at])) * np.exp(1j * (np.pi / 2 - latitude))
    launch = Launch("sky_places", (n,), None, [azimuth, altitude, hours, declinations, latitude])
    wants = (azimuth, np.arctan2(toward.imag, turned.real)), (altitude, np.arcsin(turned.imag))
    return Case([launch], [Expect(out, want, at, atol=1e-4) for out, want in wants])


def shielding(rng: Generator, size: int) -> Case:
    def draw() -> Array:
        states[:] = states * np.uint32(1664525) + np.uint32(1013904223)
        return np.asarray(((states >> 8) + 0.5) / (1 << 24))

    n, thickness = size << 18, 5.0
    seeds, out, at = rng.integers(1 << 32, size=n, dtype=np.uint32), Out(n, np.int32), sample(rng, n, 4096)
    states, counts, (depth, direction) = seeds[at], np.zeros(len(at), int), np.outer([0.0, 1.0], np.ones(len(at)))
    is_inside = np.ones(len(at), bool)
    while is_inside.any():
        depth = depth - direction * np.log(draw())
        is_inside &= (depth >= 0) & (depth <= thickness)
        counts += is_inside
        is_inside &= draw() >= 0.1
        direction = 2 * draw() - 1
    return Case([Launch("shielding", (n,), (64,), [out, seeds, thickness])], [Expect(out, counts, at, outliers=0.002)])


def shock_fronts(rng: Generator, size: int) -> Case:
    n = size << 20
    u, out = rng.random(n), Out(n, np.float64)
    a, b, c, d, e = (np.roll(u, shift) for shift in range(2, -3, -1))
    bends, slopes = [a - 2 * b + c, b - 2 * c + d, c - 2 * d + e], [a - 4 * b + 3 * c, b - d, 3 * c - 4 * d + e]
    weights = np.array([[0.1], [0.6], [0.3]]) / (1e-6 + 13 / 12 * np.square(bends) + np.square(slopes) / 4) ** 2
    want = np.average([2 * a - 7 * b + 11 * c, 5 * c + 2 * d - b, 2 * c + 5 * d - e], axis=0, weights=weights) / 6
    return Case([Launch("shock_fronts", (n,), (256,), [out, u, n])], [Expect(out, want, atol=1e-9)])


def canopy(rng: Generator, size: int) -> Case:
    n, cells = size << 20, side(256, size, 2)
    across, along = uniform(rng, n, -4, cells + 4), np.linspace(-4, cells + 4, n)
    returns = np.column_stack([across, along, uniform(rng, n, 0, 30), rng.integers(16, size=n)]).astype(np.float32)
    (x, y), want = np.floor(returns[:, :2].T).astype(int), np.full((cells, cells), -1, np.int32)
    counts = (returns[:, 3] != 7) & (np.minimum(x, y) >= 0) & (np.maximum(x, y) < cells)
    np.maximum.at(want, (y[counts], x[counts]), (100 * returns[counts, 2]).astype(np.int32))
    out = Out((cells, cells), np.int32)
    return Case([Launch("canopy", (n,), (256,), [out, returns, cells])], [Expect(out, want)])
