"""Kernels from other fields. Keel has been tuned on them as well."""

import binascii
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


def shallow_water(rng: Generator, size: int) -> Case:
    n, rate = side(1280, size, 2), 0.01
    cells = uniform(rng, (n, n, 3), 1, 2)
    h, hu, hv = np.pad(cells, ((1, 1), (1, 1), (0, 0)), "edge").astype(float).transpose(2, 0, 1)
    state, pressure = np.dstack([h, hu, hv]), 4.905 * h * h
    along, across = (
        np.dstack([hu, hu * hu / h + pressure, hu * hv / h]),
        np.dstack([hv, hu * hv / h, hv * hv / h + pressure]),
    )
    west, east, south, north = np.s_[1:-1, :-2], np.s_[1:-1, 2:], np.s_[:-2, 1:-1], np.s_[2:, 1:-1]
    want = (state[west] + state[east] + state[south] + state[north]) / 4
    want -= rate * (along[east] - along[west] + across[north] - across[south])
    out = Out(cells.shape)
    return Case([Launch("shallow_water", (n, n), (16, 16), [out, cells, n, rate])], [Expect(out, want, atol=1e-5)])


def cosine_transform(rng: Generator, size: int) -> Case:
    n, k = side(2048, size, 2), np.arange(8)
    basis = (np.cos(np.outer(k, k + 0.5) * np.pi / 8) * np.where(k, 0.5, 8**-0.5)[:, None]).astype(np.float32)
    picture, out = uniform(rng, (n, n)), Out((n, n))
    want = (basis @ picture.reshape(n // 8, 8, n // 8, 8).swapaxes(1, 2) @ basis.T).swapaxes(1, 2).reshape(n, n)
    return Case([Launch("cosine_transform", (n, n), (8, 8), [out, picture, basis, n])], [Expect(out, want, atol=1e-5)])


def binary_search(rng: Generator, size: int) -> Case:
    keys, column = (rng.integers(1 << 32, size=count, dtype=np.uint32) for count in (size << 19, 100_000))
    column.sort()
    out = Out(len(keys), np.int32)
    launch = Launch("binary_search", keys.shape, (256,), [out, keys, column, len(column)])
    return Case([launch], [Expect(out, np.searchsorted(column, keys))])


def game_of_life(rng: Generator, size: int) -> Case:
    n = side(3072, size, 2)
    cells, out = rng.integers(2, size=(n, n), dtype=np.uint8), Out((n, n), np.uint8)
    alive = sum(np.roll(cells, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - cells
    want = (alive == 3) | ((alive == 2) & (cells == 1))
    return Case([Launch("game_of_life", (n, n), (32, 8), [out, cells, n, n])], [Expect(out, want)])


def kepler(rng: Generator, size: int) -> Case:
    n = size << 18
    angle, eccentricity, out = rng.uniform(0.1, 6.1, n), rng.uniform(0, 0.9, n), Out(n, np.float64)
    launch = Launch("kepler", (n,), None, [out, angle - eccentricity * np.sin(angle), eccentricity])
    return Case([launch], [Expect(out, angle, atol=1e-10)])


def tridiagonal(rng: Generator, size: int) -> Case:
    rows, n = 32, size * 64_000
    diagonal, want, out = uniform(rng, (rows, n), 3, 4), uniform(rng, (rows, n), -1, 1), Out((rows, n))
    padded = np.pad(want, ((1, 1), (0, 0)))
    right = diagonal * want - padded[:-2] - padded[2:]
    return Case([Launch("tridiagonal", (n,), (128,), [out, diagonal, right, n])], [Expect(out, want, atol=1e-5)])


def stereo(rng: Generator, size: int) -> Case:
    n, shifts = side(512, size, 2), 16
    pitch = n + 4 + shifts
    left, right = rng.integers(256, size=(2, n + 4, pitch), dtype=np.uint8)

    def cost(shift: int) -> Array:
        difference = np.abs(left[:, : n + 4].astype(np.int32) - right[:, shift : shift + n + 4])
        return np.asarray(np.sum([difference[v : v + n, u : u + n] for v, u in np.ndindex(5, 5)], axis=0))

    out, want = Out((n, n), np.int32), np.argmin([cost(shift) for shift in range(shifts)], axis=0)
    return Case([Launch("stereo", (n, n), (16, 16), [out, left, right, pitch, shifts])], [Expect(out, want)])


def layer_norm(rng: Generator, size: int) -> Case:
    rows, width = size << 12, 768
    values, gain = uniform(rng, (rows, width), -2, 3), uniform(rng, width, 0.5, 1.5)
    out, at = Out((rows, width)), sample(rng, rows, 256)
    centred = values[at] - values[at].mean(axis=1, keepdims=True, dtype=float)
    want = centred / np.sqrt(centred.var(axis=1, keepdims=True) + 1e-5) * gain
    launch = Launch("layer_norm", (rows * 128,), (128,), [out, values, gain, width])
    return Case([launch], [Expect(out, want, at, atol=1e-5)])


def modular_power(rng: Generator, size: int) -> Case:
    n, prime = size << 16, 998_244_353
    bases, exponents = rng.integers(1 << 32, size=(2, n), dtype=np.uint32)
    out, at = Out(n, np.uint32), sample(rng, n, 4096)
    want = np.array([pow(int(bases[i]), int(exponents[i]), prime) for i in at])
    return Case([Launch("modular_power", (n,), (64,), [out, bases, exponents, prime])], [Expect(out, want, at)])


def skinning(rng: Generator, size: int) -> Case:
    n = size << 19
    vertices, weights, matrices = uniform(rng, (n, 4), -1, 1), uniform(rng, (n, 4)), uniform(rng, (64, 3, 4), -1, 1)
    bones, out, at = rng.integers(64, size=(n, 4), dtype=np.uint8), Out((n, 4)), sample(rng, n, 4096)
    moved = np.einsum("nk,nkij,nj->ni", weights[at].astype(float), matrices[bones[at]], vertices[at])
    launch = Launch("skinning", (n,), (256,), [out, vertices, bones, weights, matrices])
    return Case([launch], [Expect(out, np.c_[moved, np.ones(len(at))], at, atol=1e-5)])


def neurons(rng: Generator, size: int) -> Case:
    n, steps, dt = size << 15, 800, 0.25
    current, out, at = uniform(rng, n, 0, 20), Out(n, np.int32), sample(rng, n, 4096)
    v, u, spikes = np.full(len(at), -65.0), np.full(len(at), -13.0), np.zeros(len(at), int)
    for _ in range(steps):
        v += dt * (0.04 * v * v + 5 * v + 140 - u + current[at])
        u += dt * 0.02 * (0.2 * v - u)
        fires = v >= 30
        v, u, spikes = np.where(fires, -65, v), u + 8 * fires, spikes + fires
    launch = Launch("neurons", (n,), (128,), [out, current, steps, dt])
    return Case([launch], [Expect(out, spikes, at, outliers=0.01)])


def beamforming(rng: Generator, size: int) -> Case:
    antennas, beams, length = 64, 64, size * 8000
    samples, weights = uniform(rng, (antennas, length, 2), -1, 1), uniform(rng, (beams, antennas, 2), -1, 1)
    out, want = Out((beams, length)), np.abs((weights @ np.array([1, 1j])) @ (samples @ np.array([1, 1j]))) ** 2
    launch = Launch("beamforming", (length, beams), (64, 4), [out, samples, weights, antennas, length])
    return Case([launch], [Expect(out, want, rtol=1e-4, atol=1e-3)])


def seismic_wave(rng: Generator, size: int) -> Case:
    n, weights = side(2048, size, 2), [-2.8472222, 1.6, -0.2, 0.025396825, -0.0017857143]
    now, before, speed = uniform(rng, (n + 8, n + 8)), uniform(rng, (n, n)), uniform(rng, (n, n), 0.1, 0.2)
    curvature = sum(weights[abs(k - 4)] * (now[4:-4, k : k + n] + now[k : k + n, 4:-4]) for k in range(9))
    out, want = Out((n, n)), 2 * now[4:-4, 4:-4] - before + speed * curvature
    return Case([Launch("seismic_wave", (n, n), (32, 8), [out, now, before, speed, n])], [Expect(out, want, atol=1e-5)])


def colour_conversion(rng: Generator, size: int) -> Case:
    n = side(2560, size, 2)
    luma, chroma = (rng.integers(256, size=shape, dtype=np.uint8) for shape in [(n, n), (n // 2, n // 2, 2)])
    c = 298 * (luma.astype(np.int32) - 16) + 128
    u, v = chroma.repeat(2, 0).repeat(2, 1).astype(np.int32).transpose(2, 0, 1) - 128
    want = np.dstack([c + 409 * v, c - 100 * u - 208 * v, c + 516 * u, np.full_like(c, 255 << 8)]) >> 8
    out = Out((n, n, 4), np.uint8)
    return Case(
        [Launch("colour_conversion", (n, n), (16, 16), [out, luma, chroma, n])], [Expect(out, want.clip(0, 255))]
    )


def binomial_tree(rng: Generator, size: int) -> Case:
    n, steps, strike, log_up, p, q = size << 11, 127, 50.0, 0.02, 0.5, 0.4995
    spot, out, at = uniform(rng, n, 30, 70), Out(n), sample(rng, n, 512)
    s = spot[at, None] * np.exp(log_up * (2 * np.arange(steps + 1) - steps))
    value = np.maximum(strike - s, 0)
    for _ in range(steps):
        s = s[:, :-1] * np.exp(log_up)
        value = np.maximum(p * value[:, 1:] + q * value[:, :-1], strike - s)
    launch = Launch("binomial_tree", (n * 128,), (128,), [out, spot, strike, log_up, p, q])
    return Case([launch], [Expect(out, value[:, 0], at, atol=2e-3)])


def fingerprints(rng: Generator, size: int) -> Case:
    n, count = size << 15, 32
    molecules, queries = (rng.integers(1 << 32, size=(rows, 16), dtype=np.uint32) for rows in (n, count))
    out, at = Out(n), sample(rng, n, 1024)
    own, wanted = (np.unpackbits(words.view(np.uint8), axis=1).astype(float) for words in (molecules[at], queries))
    both = own @ wanted.T
    want = (both / (own.sum(axis=1, keepdims=True) + wanted.sum(axis=1) - both)).max(axis=1)
    return Case(
        [Launch("fingerprints", (n,), (64,), [out, molecules, queries, count])], [Expect(out, want, at, rtol=1e-6)]
    )


def audio_filter(rng: Generator, size: int) -> Case:
    n = size << 20
    samples, taps, out = uniform(rng, n + 128, -1, 1), uniform(rng, 128, -1, 1), Out(n)
    want = np.correlate(samples.astype(float), taps)[:n]
    return Case([Launch("audio_filter", (n,), (256,), [out, samples, taps])], [Expect(out, want, atol=1e-4)])


def point_in_polygon(rng: Generator, size: int) -> Case:
    n, count = size << 18, 100
    corners = rng.uniform(0.4, 1, count) * np.exp(2j * np.pi * np.arange(count) / count)
    points, out, at = uniform(rng, (n, 2), -1, 1), Out(n, np.uint8), sample(rng, n, 4096)
    rays = corners - (points[at] @ np.array([1, 1j]))[:, None]
    want = np.abs(np.angle(rays / np.roll(rays, 1, axis=1)).sum(axis=1)) > 1
    launch = Launch(
        "point_in_polygon", (n,), (128,), [out, points, corners.astype(np.complex64).view(np.float32), count]
    )
    return Case([launch], [Expect(out, want, at, outliers=0.001)])


def decision_forest(rng: Generator, size: int) -> Case:
    n, trees, depth, features = size << 15, 32, 8, 20
    samples, thresholds, leaves = uniform(rng, (n, features)), uniform(rng, (trees, 256)), uniform(rng, (trees, 256))
    tested, out, at = rng.integers(features, size=(trees, 256), dtype=np.int32), Out(n), sample(rng, n, 4096)
    tree, node = np.arange(trees), np.ones((len(at), trees), int)
    for _ in range(depth):
        node = 2 * node + (samples[at[:, None], tested[tree, node]] > thresholds[tree, node])
    nodes = np.dstack([tested, thresholds.view(np.int32)])
    launch = Launch("decision_forest", (n,), (128,), [out, samples, nodes, leaves, trees, depth, features])
    return Case([launch], [Expect(out, leaves[tree, node - 256].sum(axis=1), at, rtol=1e-5)])


def quantum_gate(rng: Generator, size: int) -> Case:
    n, qubit, angle = size << 21, 9, 0.375
    state, out = rng.uniform(-1, 1, (n, 2)), Out((n, 2), np.float64)
    pairs = state.view(complex).reshape(-1, 2, 1 << qubit)
    want = (np.cos(angle) * pairs - 1j * np.sin(angle) * pairs[:, ::-1]).reshape(n, 1).view(float)
    return Case([Launch("quantum_gate", (n // 2,), None, [out, state, qubit, angle])], [Expect(out, want, atol=1e-12)])


def coulomb_grid(rng: Generator, size: int) -> Case:
    n, count, spacing = side(384, size, 2), 200, 0.125
    atoms, out, at = uniform(rng, (count, 4), 1, 40), Out(n * n), sample(rng, n * n, 4096)
    places = np.c_[at % n, at // n, 0 * at] * spacing
    want = (atoms[:, 3] / np.linalg.norm(places[:, None] - atoms[:, :3], axis=2)).sum(axis=1)
    return Case(
        [Launch("coulomb_grid", (n, n), (16, 8), [out, atoms, count, spacing])], [Expect(out, want, at, rtol=1e-5)]
    )


def block_cipher(rng: Generator, size: int) -> Case:
    n = size << 20
    text, key = rng.integers(1 << 32, size=(n, 2), dtype=np.uint32), rng.integers(1 << 32, size=4, dtype=np.uint32)
    out, at = Out((n, 2), np.uint32), sample(rng, n, 4096)
    v0, v1, total = at.astype(np.uint32), np.zeros(len(at), np.uint32), np.zeros(1, np.uint32)
    for _ in range(32):
        v0 += ((v1 << 4 ^ v1 >> 5) + v1) ^ (total + key[total & 3])
        total += np.uint32(0x9E3779B9)
        v1 += ((v0 << 4 ^ v0 >> 5) + v0) ^ (total + key[total >> 11 & 3])
    return Case([Launch("block_cipher", (n,), (256,), [out, text, key])], [Expect(out, text[at] ^ np.c_[v0, v1], at)])


def shortest_paths(rng: Generator, size: int) -> Case:
    n = side(576, size, 3)
    distance, out, at = rng.integers(1, 1 << 20, (n, n), dtype=np.int32), Out((n, n), np.int32), sample(rng, n, 32)
    want = np.minimum(distance[at], (distance[at, :, None] + distance).min(axis=1))
    return Case([Launch("shortest_paths", (n, n), (16, 16), [out, distance, n])], [Expect(out, want, at)])


def humidity(rng: Generator, size: int) -> Case:
    levels, n = 40, size * 25_600
    temperature = uniform(rng, (levels, n), -8, 8) + np.linspace(295, 220, levels, dtype=np.float32)[:, None]
    vapour, surface = uniform(rng, (levels, n), 1e-4, 1e-2), uniform(rng, n, 9e4, 1.05e5)
    t = temperature.astype(float)
    c, pressure = t - 273.15, surface * np.exp(10 / t - np.cumsum(10 / t, axis=0))
    saturation = 611.2 * np.exp(np.where(c < 0, 22.46 * c / (272.62 + c), 17.62 * c / (243.12 + c)))
    relative, potential = Out(t.shape), Out(t.shape)
    launch = Launch("humidity", (n,), (128,), [relative, potential, temperature, vapour, surface, levels])
    wanted = [(relative, vapour * pressure / (0.622 * saturation)), (potential, t * (1e5 / pressure) ** 0.286)]
    return Case([launch], [Expect(out, want, rtol=1e-4) for out, want in wanted])


def stiffness(rng: Generator, size: int) -> Case:
    n, ids = size << 18, np.arange((size << 18) + 1100)
    nodes = uniform(rng, (len(ids), 4), -0.1, 0.1)
    nodes[:, :3] += np.c_[ids % 32, ids // 32 % 32, ids // 1024]
    first = ids[:n] - (ids[:n] % 32 == 31) - 32 * (ids[:n] // 32 % 32 == 31)
    elements, out, at = (first[:, None] + [0, 1, 32, 1024]).astype(np.int32), Out((n, 4, 4)), sample(rng, n, 4096)
    corners = np.dstack([np.ones((len(at), 4)), nodes[elements[at], :3]])
    gradients = np.linalg.inv(corners)[:, 1:]
    want = gradients.swapaxes(1, 2) @ gradients * np.abs(np.linalg.det(corners))[:, None, None] / 6
    return Case([Launch("stiffness", (n,), (128,), [out, elements, nodes])], [Expect(out, want, at, atol=1e-4)])


def ising(rng: Generator, size: int) -> Case:
    n, beta = side(1536, size, 2), 0.44
    own, other = 2 * rng.integers(2, size=(2, n, n), dtype=np.int8) - 1
    beside = np.where(np.arange(n)[:, None] % 2, np.roll(other, -1, 1), np.roll(other, 1, 1))
    field = other + beside + np.roll(other, 1, 0) + np.roll(other, -1, 0)
    noise = np.arange(n * n, dtype=np.uint32).reshape(n, n) * np.uint32(0x9E3779B1)
    noise = (noise ^ noise >> 15) * np.uint32(0x85EBCA6B)
    out, want = Out((n, n), np.int8), np.where((noise >> 8) / 2**24 < np.exp(-2 * beta * field * own), -own, own)
    return Case([Launch("ising", (n, n), (64, 4), [out, own, other, n, beta])], [Expect(out, want, outliers=1e-5)])


def base64(rng: Generator, size: int) -> Case:
    n = size << 22
    data, out = rng.integers(256, size=3 * n, dtype=np.uint8), Out(4 * n, np.uint8)
    want = np.frombuffer(binascii.b2a_base64(data.tobytes(), newline=False), np.uint8)
    return Case([Launch("base64", (n,), None, [out, data])], [Expect(out, want)])


def bilateral(rng: Generator, size: int) -> Case:
    n, radius, sharpness = side(448, size, 2), 3, 10.0
    picture, out = uniform(rng, (n, n)), Out((n, n))
    padded, total, weighted = np.pad(picture.astype(float), radius, constant_values=1e3), 0.0, 0.0
    for v, u in np.ndindex(7, 7):
        value = padded[v : v + n, u : u + n]
        weight = np.exp(-((u - radius) ** 2 + (v - radius) ** 2) / 8 - sharpness * (value - picture) ** 2)
        total, weighted = total + weight, weighted + weight * value
    launch = Launch("bilateral", (n, n), (16, 16), [out, picture, n, radius, sharpness])
    return Case([launch], [Expect(out, np.divide(weighted, total), atol=1e-5)])


def robot_arm(rng: Generator, size: int) -> Case:
    n, joints = size << 19, 7
    angles, lengths, out = uniform(rng, (n, joints), -2, 2), uniform(rng, joints), Out((n, 2))
    hand = np.exp(1j * angles.cumsum(axis=1, dtype=float)) @ lengths
    launch = Launch("robot_arm", (n,), (256,), [out, angles, lengths, joints])
    return Case([launch], [Expect(out, np.c_[hand.real, hand.imag], atol=1e-4)])


def pair_masses(rng: Generator, size: int) -> Case:
    n = size << 16
    starts = np.r_[0, rng.integers(2, 20, n).cumsum()].astype(np.int32)
    tracks, out, at = uniform(rng, (starts[-1], 4), -1, 1), Out(n), sample(rng, n, 1024)
    tracks[:, 3] += 3

    def heaviest(own: Array) -> float:
        squares = (own[:, None] + own) ** 2 @ np.array([-1, -1, -1, 1])
        return float(np.triu(squares, 1).max() ** 0.5)

    want = np.array([heaviest(tracks[starts[event] : starts[event + 1]]) for event in at])
    return Case([Launch("pair_masses", (n,), (64,), [out, tracks, starts])], [Expect(out, want, at, rtol=1e-5)])


def recommender(rng: Generator, size: int) -> Case:
    rows, half = size << 13, 1024
    weights, taste = rng.integers(256, size=(rows, half), dtype=np.uint8), uniform(rng, 2 * half, -1, 1)
    out, at = Out(rows), sample(rng, rows, 512)
    want = ((weights[at] & 15) - 8.0) @ taste[::2] + ((weights[at] >> 4) - 8.0) @ taste[1::2]
    return Case(
        [Launch("recommender", (rows * 64,), (64,), [out, weights, taste, half])], [Expect(out, want, at, atol=1e-2)]
    )


def epidemic(rng: Generator, size: int) -> Case:
    n, steps = size << 14, 200
    contact, out, at = rng.uniform(0.15, 0.6, n), Out(n, np.float64), sample(rng, n, 1024)

    def slope(y: Array) -> Array:
        return np.array([-contact[at] * y[0] * y[1], (contact[at] * y[0] - 0.1) * y[1]])

    y, want = np.outer([0.999, 0.001], np.ones(len(at))), np.zeros(len(at))
    for _ in range(steps):
        a = slope(y)
        b = slope(y + a / 2)
        c = slope(y + b / 2)
        y += (a + 2 * (b + c) + slope(y + c)) / 6
        want = np.maximum(want, y[1])
    return Case([Launch("epidemic", (n,), (64,), [out, contact, steps])], [Expect(out, want, at, rtol=1e-10)])


def hillshade(rng: Generator, size: int) -> Case:
    n, zenith, azimuth = side(1024, size, 2), 0.75, 2.25
    height, out = uniform(rng, (n + 2, n + 2)), Out((n, n))
    east, north = height[1:-1, 2:] - height[1:-1, :-2], height[2:, 1:-1] - height[:-2, 1:-1]
    towards = np.cos(zenith) + np.sin(zenith) * (np.sin(azimuth) * north - np.cos(azimuth) * east)
    want = towards / np.sqrt(1 + east**2 + north**2)
    return Case(
        [Launch("hillshade", (n, n), (16, 16), [out, height, n, zenith, azimuth])], [Expect(out, want, atol=1e-5)]
    )


def motifs(rng: Generator, size: int) -> Case:
    n, count, length = size << 19, 16, 6
    sequence, patterns = (rng.integers(4, size=shape, dtype=np.uint8) for shape in [(n + length,), (count, length)])
    windows, out = np.lib.stride_tricks.sliding_window_view(sequence, length)[:n], Out(n, np.int32)
    want = np.sum([(windows == pattern).all(axis=1) for pattern in patterns], axis=0)
    return Case([Launch("motifs", (n,), (256,), [out, sequence, patterns, count, length])], [Expect(out, want)])


def multigrid(rng: Generator, size: int) -> Case:
    n, weights = side(1024, size, 2), [0.25, 0.5, 0.25]
    fine, out = rng.random((2 * n + 1, 2 * n + 1)), Out((n, n), np.float64)
    parts = [weights[v] * weights[u] * fine[v : v + 2 * n : 2, u : u + 2 * n : 2] for v, u in np.ndindex(3, 3)]
    return Case(
        [Launch("multigrid", (n, n), (32, 4), [out, fine, n])], [Expect(out, np.sum(parts, axis=0), atol=1e-12)]
    )


def order_book(rng: Generator, size: int) -> Case:
    n = size * 128_000
    quotes, out = rng.integers(1 << 20, size=(15, n), dtype=np.int32), Out(n, np.int32)
    return Case([Launch("order_book", (n,), (128,), [out, quotes, n])], [Expect(out, np.sort(quotes, axis=0)[7])])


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
