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


def corners(rng: Generator, size: int) -> Case:
    def window(values: Array) -> Array:
        return sum((values[v : v + n, u : u + n] for v in range(3) for u in range(3)), np.zeros((n, n)))

    n = side(1280, size, 2)
    image, out = uniform(rng, (n, n)), Out((n, n))
    padded = np.pad(image, 2, mode="edge")
    dx, dy = padded[1:-1, 2:] - padded[1:-1, :-2], padded[2:, 1:-1] - padded[:-2, 1:-1]
    xx, yy, xy = window(dx * dx), window(dy * dy), window(dx * dy)
    want = xx * yy - xy * xy - 0.04 * (xx + yy) ** 2
    return Case([Launch("corners", (n, n), (16, 16), [out, image, n])], [Expect(out, want, atol=1e-4)])


def box_overlaps(rng: Generator, size: int) -> Case:
    n = side(3072, size, 2)
    starts = rng.integers(200, size=(n, 2))
    boxes = np.hstack([starts, starts + rng.integers(20, 100, (n, 2))]).astype(np.float32)
    out, at = Out((n, n // 64), np.uint64), sample(rng, n, 256)
    a, areas = boxes[at, None], (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    shared = np.maximum(np.minimum(a[..., 2:], boxes[:, 2:]) - np.maximum(a[..., :2], boxes[:, :2]), 0).prod(axis=2)
    want = np.packbits(shared / (areas[at, None] + areas - shared) > 0.34, axis=1, bitorder="little").view(np.uint64)
    return Case([Launch("box_overlaps", (n, n // 64), (64, 1), [out, boxes])], [Expect(out, want, at, outliers=0.002)])


def orbitals(rng: Generator, size: int) -> Case:
    n, count = side(64, size, 3), 24
    gaussians = np.column_stack([rng.random((count, 3)), rng.uniform(5, 150, count), rng.uniform(-1, 1, count)])
    out, at = Out(n**3, np.float64), sample(rng, n**3, 4096)
    places = np.column_stack([at % n, at // n % n, at // n**2]) / n
    powers = gaussians[:, 3] * ((places[:, None] - gaussians[:, :3]) ** 2).sum(axis=2)
    launch = Launch("orbitals", (n, n, n), (8, 8, 4), [out, gaussians, count])
    return Case([launch], [Expect(out, (np.exp(-powers) @ gaussians[:, 4]) ** 2, at, atol=1e-10)])


def radar_image(rng: Generator, size: int) -> Case:
    n, pulses = side(256, size, 2), 32
    bins = 2 * n + 8 * pulses
    echoes, out, at = uniform(rng, (pulses, bins, 2), -1, 1), Out((n * n, 2)), sample(rng, n * n, 2048)
    want = np.zeros(len(at), complex)
    for pulse, echo in enumerate(echoes.view(np.complex64)[..., 0]):
        ranges = np.sqrt((at % n - 8 * pulse) ** 2 + (at // n + 20) ** 2 + 50**2)
        want += np.interp(ranges, range(bins), echo) * np.exp(0.5j * ranges)
    launch = Launch("radar_image", (n, n), (16, 16), [out, echoes, pulses, bins])
    return Case([launch], [Expect(out, want.view(float).reshape(-1, 2), at, atol=1e-2)])


def parity_checks(rng: Generator, size: int) -> Case:
    n, degree = size * 384_000, 10
    beliefs, out = rng.integers(-100, 100, (degree, n), dtype=np.int8), Out((degree, n), np.int8)
    others = (np.delete(beliefs, edge, axis=0) for edge in range(degree))
    want = np.array([np.abs(it).min(axis=0) * (1 - 2 * ((it < 0).sum(axis=0) % 2)) for it in others])
    return Case([Launch("parity_checks", (n,), (256,), [out, beliefs, degree])], [Expect(out, want)])


def attention(rng: Generator, size: int) -> Case:
    heads, tokens = 8 * size, 512
    (queries, keys, values), out = uniform(rng, (3, heads, tokens, 16), -1, 1), Out((heads, tokens, 16))
    weights = np.tril(np.exp(queries @ keys.transpose(0, 2, 1)))
    want = weights @ values / weights.sum(axis=2, keepdims=True)
    launch = Launch("attention", (tokens, heads), (64, 1), [out, queries, keys, values])
    return Case([launch], [Expect(out, want, atol=1e-4)])


def viewshed(rng: Generator, size: int) -> Case:
    n, eye = side(256, size, 3), 400.0
    y, x = np.mgrid[:n, :n]
    heights = np.rint(100 * np.sin(x / 17) * np.cos(y / 23) + uniform(rng, (n, n), 0, 4)).astype(np.float32)
    dx, dy, want = x - n // 2, y - n // 2, np.ones((n, n), bool)
    steps = np.maximum(np.maximum(abs(dx), abs(dy)), 1)
    for s in range(1, n // 2):
        u, v = (n // 2 + np.sign(d) * (abs(d) * np.minimum(s, steps) // steps) for d in (dx, dy))
        want &= (s >= steps) | ((heights[v, u] - eye) * steps <= (heights - eye) * s)
    out = Out((n, n), np.uint8)
    return Case([Launch("viewshed", (n, n), (16, 16), [out, heights, n, eye])], [Expect(out, want)])


def hash_join(rng: Generator, size: int) -> Case:
    n, bits = size << 20, 16
    table, known = np.zeros((1 << bits, 2), np.uint32), 1 + rng.choice(1 << 30, 40_000, replace=False)
    for key in known[:30_000].tolist():
        slot = key * 2654435761 % 2**32 >> 32 - bits
        while table[slot, 0]:
            slot = (slot + 1) % len(table)
        table[slot] = key, key // 3 + 1
    picks, out = rng.integers(len(known), size=n), Out(n, np.uint32)
    launch = Launch("hash_join", (n,), (256,), [out, known[picks].astype(np.uint32), table, bits])
    return Case([launch], [Expect(out, (known[picks] // 3 + 1) * (picks < 30_000))])


def tone_mapping(rng: Generator, size: int) -> Case:
    width, height, exposure = 1000, size * 600, 0.75
    light, out = uniform(rng, (height, width, 4), 0, 2) ** 3, Out((height, width, 4), np.uint8)
    c = light * exposure
    c = np.clip(c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14), 0, 1)
    want = 255 * np.where(c <= 0.0031308, 12.92 * c, 1.055 * c ** (1 / 2.4) - 0.055)
    want[..., 3] = 255
    launch = Launch("tone_mapping", (1024, height), (32, 8), [out, light, exposure, width, height])
    return Case([launch], [Expect(out, want, atol=0.51)])


def rainfall(rng: Generator, size: int) -> Case:
    columns, levels = size * 40_000, 60
    cloud, dryness = uniform(rng, (levels, columns)), uniform(rng, (levels, columns))
    ground, after, flux, left = Out(columns), Out((levels, columns)), np.zeros(columns), []
    for water, dry in zip(cloud, dryness, strict=True):
        formed = (water > 0.5) * (0.3 * (water - 0.5) + 0.05 * water * np.sqrt(flux / (1 + flux)))
        flux = np.where(water > 0.5, flux + formed, flux * (1 - 0.2 * dry))
        left.append(water - formed)
    launch = Launch("rainfall", (-(-columns // 128) * 128,), (128,), [ground, after, cloud, dryness, columns, levels])
    return Case([launch], [Expect(ground, flux, atol=1e-4), Expect(after, np.array(left), atol=1e-4)])


def hit_filter(rng: Generator, size: int) -> Case:
    n, threshold = size << 21, 3000
    charges, out = rng.integers(4096, size=n, dtype=np.uint16), Out((n // 128, 128), np.int32)
    want = np.sort(np.where(charges > threshold, np.arange(n), n).reshape(-1, 128), axis=1)
    launch = Launch("hit_filter", (n,), (128,), [out, charges, threshold])
    return Case([launch], [Expect(out, np.where(want == n, -2, want))])


def ephemeris(rng: Generator, size: int) -> Case:
    n, intervals, terms = size << 18, 300, 13
    times, series = np.sort(rng.uniform(0, intervals, n)), rng.uniform(-1, 1, (intervals, 3, terms))
    out, at = Out((n, 3), np.float64), sample(rng, n, 4096)
    basis = np.cos(np.outer(np.arccos(2 * (times[at] % 1) - 1), range(terms)))
    want = np.einsum("nak,nk->na", series[times[at].astype(int)], basis)
    launch = Launch("ephemeris", (n,), (128,), [out, times, series, terms])
    return Case([launch], [Expect(out, want, at, atol=1e-9)])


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
