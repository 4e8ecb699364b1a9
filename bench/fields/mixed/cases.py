"""Kernels from many fields. Keel has been tuned on them as well."""

import numpy as np
from numpy.random import Generator

from case import Array, Case, Expect, Launch, Out, sample, side, uniform


def lorenz(rng: Generator, size: int) -> Case:
    def slope(p: Array) -> Array:
        x, y, z, w = p.T
        return np.column_stack([10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z, w])

    n, dt, steps = size << 16, 1 / 256, 100
    starts, out, at = uniform(rng, (n, 4), -10, 10), Out((n, 4)), sample(rng, n, 1024)
    p = starts[at] * [1, 1, 1, 0]
    for _ in range(steps):
        a = slope(p)
        b = slope(p + dt / 2 * a)
        c = slope(p + dt / 2 * b)
        p += dt / 6 * (a + 2 * (b + c) + slope(p + dt * c))
    return Case([Launch("lorenz", (n,), (128,), [out, starts, dt, steps])], [Expect(out, p, at, atol=1e-2)])


def fluid_density(rng: Generator, size: int) -> Case:
    cells = side(128, size, 2)
    n = 8 * cells * cells
    places = uniform(rng, (n, 2), 0, cells - 0.01)
    keys = places.astype(np.int32) @ [1, cells]
    places, starts = places[keys.argsort()], np.searchsorted(np.sort(keys), range(cells * cells + 1)).astype(np.int32)
    out, at = Out(n), sample(rng, n, 64)
    want = np.array([(np.maximum(1 - ((places - own) ** 2).sum(axis=1), 0) ** 3).sum() for own in places[at]])
    launch = Launch("fluid_density", (n,), (128,), [out, places, starts, cells])
    return Case([launch], [Expect(out, want, at, atol=1e-4)])


def rotary(rng: Generator, size: int) -> Case:
    tokens, width, head = 512, size << 12, 128
    features, out = uniform(rng, (tokens, width), -1, 1), Out((tokens, width))
    angles = np.outer(range(tokens), 10000 ** -(np.arange(0, width, 2) % head / head))
    want = (features.view(np.complex64) * np.exp(1j * angles)).view(float)
    launch = Launch("rotary", (width // 2, tokens), (256, 1), [out, features, width, head])
    return Case([launch], [Expect(out, want, atol=2e-3)])


def quantised_product(rng: Generator, size: int) -> Case:
    rows, words = size << 12, 512
    weights, scales = rng.integers(1 << 32, size=(rows, words), dtype=np.uint32), uniform(rng, (rows, words // 8))
    x, out, at = uniform(rng, 8 * words, -1, 1), Out(rows), sample(rng, rows, 256)
    levels = (weights[at, :, None] >> np.arange(0, 32, 4) & 15).reshape(len(at), -1) - 8
    launch = Launch("quantised_product", (rows * 64,), (64,), [out, weights, scales, x, words])
    return Case([launch], [Expect(out, levels * scales[at].repeat(64, axis=1) @ x, at, atol=1e-2)])


def compositing(rng: Generator, size: int) -> Case:
    n = side(2048, size, 2)
    (front, back), out = rng.integers(256, size=(2, n, n, 4), dtype=np.uint8), Out((n, n, 4), np.uint8)
    alpha = front[..., 3:].astype(np.uint16)
    want = (front * alpha + back * (255 - alpha) + 127) // 255
    want[..., 3] = np.maximum(front[..., 3], back[..., 3])
    return Case([Launch("compositing", (n, n), (16, 16), [out, front, back, n])], [Expect(out, want)])


def viterbi(rng: Generator, size: int) -> Case:
    n, length = size << 13, 64
    symbols, out, at = rng.integers(32, size=(length, n), dtype=np.uint8), Out(n), sample(rng, n, 512)
    moves, emissions, best = uniform(rng, (8, 8), -3, 0), uniform(rng, (32, 8), -3, 0), np.zeros((len(at), 8))
    for row in symbols[:, at]:
        best = (best[:, :, None] + moves).max(axis=1) + emissions[row]
    launch = Launch("viterbi", (n,), (64,), [out, symbols, moves, emissions, length])
    return Case([launch], [Expect(out, best.max(axis=1), at, rtol=1e-5)])


def volume_rendering(rng: Generator, size: int) -> Case:
    n, depth = side(448, size, 2), 96
    volume, out, at = rng.integers(256, size=(depth, n, n), dtype=np.uint8), Out(n * n), sample(rng, n * n, 2048)
    light, clear = np.zeros(len(at)), np.ones(len(at))
    for z in range(depth):
        matter = volume[z, np.minimum(at // n + z // 4, n - 1), np.minimum(at % n + z // 2, n - 1)] / 255
        opacity = 0.25 * matter * matter * (clear > 0.02)
        light, clear = light + clear * opacity * matter, clear * (1 - opacity)
    launch = Launch("volume_rendering", (n, n), (16, 16), [out, volume, n, depth])
    return Case([launch], [Expect(out, light, at, atol=1e-4, outliers=0.002)])


def text_search(rng: Generator, size: int) -> Case:
    n, count, length = size << 20, 8, 5
    text, out = rng.integers(97, 123, n + length, dtype=np.uint8), Out(n, np.int8)
    windows = np.lib.stride_tricks.sliding_window_view(text, length)[:n]
    words, want = windows[rng.integers(n, size=count)], np.full(n, -1)
    for word in reversed(range(count)):
        want[(windows == words[word]).all(axis=1)] = word
    return Case([Launch("text_search", (n,), (256,), [out, text, words, count, length])], [Expect(out, want)])


def terrain(rng: Generator, size: int) -> Case:
    def lattice(x: Array, y: Array) -> Array:
        h = x.astype(np.uint32) * np.uint32(374761393) + y.astype(np.uint32) * np.uint32(668265263)
        height: Array = ((h ^ h >> 13) * np.uint32(1274126177) >> 8) / (1 << 24)
        return height

    n = side(1024, size, 2)
    out, at = Out(n * n), sample(rng, n * n, 4096)
    want = np.zeros(len(at))
    for octave in range(5):
        (x, y), rest = np.divmod(np.array([at % n, at // n]) / (128 >> octave), 1)
        s, t = rest * rest * (3 - 2 * rest)
        low, high = ((1 - s) * lattice(x, row) + s * lattice(x + 1, row) for row in (y, y + 1))
        want += ((1 - t) * low + t * high) / (2 << octave)
    return Case([Launch("terrain", (n, n), (16, 16), [out, n])], [Expect(out, want, at, atol=1e-5)])


def mesh_fluxes(rng: Generator, size: int) -> Case:
    n = size * 700_000
    value, flows, out = rng.random(n), rng.uniform(-1, 1, (4, n)), Out(n, np.float64)
    neighbours = (np.arange(n, dtype=np.int32) + rng.integers(-1000, 1000, (4, n), dtype=np.int32)) % n
    neighbours[rng.random((4, n)) < 0.02] = -1
    want = (flows * np.where(flows > 0, value[neighbours], value) * (neighbours >= 0)).sum(axis=0)
    launch = Launch("mesh_fluxes", (-(-n // 192) * 192,), (192,), [out, value, neighbours, flows, n])
    return Case([launch], [Expect(out, want, atol=1e-12)])


def erasure_code(rng: Generator, size: int) -> Case:
    n, count, tables = size << 20, 10, np.zeros((2, 256), np.uint8)
    logarithm, power = tables
    element = 1
    for exponent in range(255):
        logarithm[element], power[exponent] = exponent, element
        element = element << 1 ^ (0x11D if element & 0x80 else 0)
    blocks, factors = rng.integers(256, size=(count, n), dtype=np.uint8), rng.integers(255, size=count, dtype=np.uint8)
    products = power[(logarithm[blocks] + factors[:, None].astype(np.int16)) % 255] * (blocks != 0)
    out = Out(n, np.uint8)
    launch = Launch("erasure_code", (n,), (256,), [out, blocks, tables, factors, count])
    return Case([launch], [Expect(out, np.bitwise_xor.reduce(products))])


def tides(rng: Generator, size: int) -> Case:
    hours, ports, count = 1024, size * 64, 37
    harmonics, speeds = uniform(rng, (ports, count, 2)) * np.array([1, 360], np.float32), uniform(rng, count, 10, 60)
    out, at = Out((ports, hours)), sample(rng, ports, 32)
    phases = np.outer(speeds, range(hours)) - harmonics[at, :, 1:]
    want = (harmonics[at, :, :1] * np.cos(np.radians(phases))).sum(axis=1)
    launch = Launch("tides", (hours, ports), (128, 1), [out, harmonics, speeds, count])
    return Case([launch], [Expect(out, want, at, atol=2e-3)])
