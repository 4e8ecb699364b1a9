"""Kernels from simulation and the sciences. Keel has been tuned on them as well."""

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


def modular_power(rng: Generator, size: int) -> Case:
    n, prime = size << 16, 998_244_353
    bases, exponents = rng.integers(1 << 32, size=(2, n), dtype=np.uint32)
    out, at = Out(n, np.uint32), sample(rng, n, 4096)
    want = np.array([pow(int(bases[i]), int(exponents[i]), prime) for i in at])
    return Case([Launch("modular_power", (n,), (64,), [out, bases, exponents, prime])], [Expect(out, want, at)])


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


def seismic_wave(rng: Generator, size: int) -> Case:
    n, weights = side(2048, size, 2), [-2.8472222, 1.6, -0.2, 0.025396825, -0.0017857143]
    now, before, speed = uniform(rng, (n + 8, n + 8)), uniform(rng, (n, n)), uniform(rng, (n, n), 0.1, 0.2)
    curvature = sum(weights[abs(k - 4)] * (now[4:-4, k : k + n] + now[k : k + n, 4:-4]) for k in range(9))
    out, want = Out((n, n)), 2 * now[4:-4, 4:-4] - before + speed * curvature
    return Case([Launch("seismic_wave", (n, n), (32, 8), [out, now, before, speed, n])], [Expect(out, want, atol=1e-5)])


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


def combustion(rng: Generator, size: int) -> Case:
    n, count = size * 64_000, 30
    temperature, parameters = rng.uniform(800, 2500, n), rng.uniform([1, -1, 0], [1e6, 2, 2e4], (count, 3))
    factor, power, barrier = parameters.T[:, :, None]
    out, want = Out((count, n), np.float64), factor * temperature**power * np.exp(-barrier / temperature)
    return Case(
        [Launch("combustion", (n,), (128,), [out, temperature, parameters, count])], [Expect(out, want, rtol=1e-12)]
    )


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


def collatz(rng: Generator, size: int) -> Case:
    n = size << 17
    out, at = Out(n, np.int32), sample(rng, n, 4096)
    numbers, want = at + 1, np.zeros(len(at), int)
    while (goes_on := numbers != 1).any():
        want += goes_on
        numbers = np.where(goes_on, np.where(numbers % 2, 3 * numbers + 1, numbers // 2), 1)
    return Case([Launch("collatz", (n,), (64,), [out])], [Expect(out, want, at)])


def yee_cells(rng: Generator, size: int) -> Case:
    n, rate = side(192, size, 3), 0.25
    hx, ey, ez = uniform(rng, (3, n, n, n))
    out, want = Out(hx.shape), hx + rate * (np.diff(ey, axis=0, append=0) - np.diff(ez, axis=1, append=0))
    return Case([Launch("yee_cells", (n, n), (32, 4), [out, hx, ey, ez, n, rate])], [Expect(out, want, atol=1e-6)])


def erosion(rng: Generator, size: int) -> Case:
    n, radius = side(1024, size, 2), 3
    picture, out = rng.integers(1 << 16, size=(n, n), dtype=np.uint16), Out((n, n), np.uint16)
    mask, padded = np.linalg.norm(np.indices((7, 7)) - radius, axis=0) <= radius, np.pad(picture, radius, "edge")
    want = np.min([padded[v : v + n, u : u + n] for v, u in np.argwhere(mask)], axis=0)
    launch = Launch("erosion", (n, n), (16, 16), [out, picture, mask.astype(np.uint8), n, radius])
    return Case([launch], [Expect(out, want)])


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


def spectral_elements(rng: Generator, size: int) -> Case:
    n = size << 12
    u, d, out, at = uniform(rng, (n, 8, 8, 8)), uniform(rng, (8, 8), -1, 1), Out((n, 8, 8, 8)), sample(rng, n, 128)
    slopes = [np.einsum(f"{sums}->ekji", d, u[at]) for sums in ("im,ekjm", "jm,ekmi", "km,emji")]
    launch = Launch("spectral_elements", (8, 8 * n), (8, 8), [out, u, d])
    return Case([launch], [Expect(out, np.square(slopes).sum(axis=0), at, atol=1e-4)])


def gas_states(rng: Generator, size: int) -> Case:
    n = size << 17
    volume, temperature, out = rng.uniform(0.6, 20, n), rng.uniform(1.2, 3, n), Out(n, np.float64)
    pressure = 8 * temperature / (3 * volume - 1) - 3 / volume**2
    return Case([Launch("gas_states", (n,), None, [out, pressure, temperature])], [Expect(out, volume, atol=1e-9)])


def river_flow(rng: Generator, size: int) -> Case:
    n, steps = side(2048, size, 2), [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
    height, out = uniform(rng, (n + 2, n + 2)), Out((n, n), np.int8)
    drops = np.array([height[1:-1, 1:-1] - height[1 + v : 1 + v + n, 1 + u : 1 + u + n] for u, v in steps])
    drops[1::2] *= 0.75
    want = np.where(drops.max(axis=0) > 0, drops.argmax(axis=0), -1)
    return Case([Launch("river_flow", (n, n), (16, 16), [out, height, n])], [Expect(out, want)])
