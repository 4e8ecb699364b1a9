"""Kernels from graphics, signals, data and finance. Keel has been tuned on them as well."""

import binascii
import zlib

import numpy as np
from numpy.random import Generator

from case import Array, Case, Expect, Launch, Out, sample, side, uniform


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


def skinning(rng: Generator, size: int) -> Case:
    n = size << 19
    vertices, weights, matrices = uniform(rng, (n, 4), -1, 1), uniform(rng, (n, 4)), uniform(rng, (64, 3, 4), -1, 1)
    bones, out, at = rng.integers(64, size=(n, 4), dtype=np.uint8), Out((n, 4)), sample(rng, n, 4096)
    moved = np.einsum("nk,nkij,nj->ni", weights[at].astype(float), matrices[bones[at]], vertices[at])
    launch = Launch("skinning", (n,), (256,), [out, vertices, bones, weights, matrices])
    return Case([launch], [Expect(out, np.c_[moved, np.ones(len(at))], at, atol=1e-5)])


def beamforming(rng: Generator, size: int) -> Case:
    antennas, beams, length = 64, 64, size * 8000
    samples, weights = uniform(rng, (antennas, length, 2), -1, 1), uniform(rng, (beams, antennas, 2), -1, 1)
    out, want = Out((beams, length)), np.abs((weights @ np.array([1, 1j])) @ (samples @ np.array([1, 1j]))) ** 2
    launch = Launch("beamforming", (length, beams), (64, 4), [out, samples, weights, antennas, length])
    return Case([launch], [Expect(out, want, rtol=1e-4, atol=1e-3)])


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


def recommender(rng: Generator, size: int) -> Case:
    rows, half = size << 13, 1024
    weights, taste = rng.integers(256, size=(rows, half), dtype=np.uint8), uniform(rng, 2 * half, -1, 1)
    out, at = Out(rows), sample(rng, rows, 512)
    want = ((weights[at] & 15) - 8.0) @ taste[::2] + ((weights[at] >> 4) - 8.0) @ taste[1::2]
    return Case(
        [Launch("recommender", (rows * 64,), (64,), [out, weights, taste, half])], [Expect(out, want, at, atol=1e-2)]
    )


def order_book(rng: Generator, size: int) -> Case:
    n = size * 128_000
    quotes, out = rng.integers(1 << 20, size=(15, n), dtype=np.int32), Out(n, np.int32)
    return Case([Launch("order_book", (n,), (128,), [out, quotes, n])], [Expect(out, np.sort(quotes, axis=0)[7])])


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


def max_pooling(rng: Generator, size: int) -> Case:
    planes = size * 256
    values, out = uniform(rng, (planes, 112, 112)), Out((planes, 56, 56))
    padded, total = np.pad(values, ((0, 0), (0, 1), (0, 1))), planes * 56 * 56
    want = np.max([padded[:, v : v + 112 : 2, u : u + 112 : 2] for v, u in np.ndindex(3, 3)], axis=0)
    return Case([Launch("max_pooling", (total,), (256,), [out, values, total, 112, 56])], [Expect(out, want)])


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


def bloom_filter(rng: Generator, size: int) -> Case:
    n, mask = size << 20, (1 << 21) - 1
    keys, bits = rng.integers(1 << 64, size=n, dtype=np.uint64), rng.integers(1 << 32, size=1 << 16, dtype=np.uint32)
    hashes, out = keys * np.uint64(0x9E3779B97F4A7C15), Out(n, np.uint8)
    places = (hashes >> 32).astype(np.uint32) + np.outer(np.arange(4, dtype=np.uint32), hashes.astype(np.uint32) | 1)
    want = np.unpackbits(bits.view(np.uint8), bitorder="little")[places & mask].all(axis=0)
    return Case([Launch("bloom_filter", (n,), (256,), [out, keys, bits, mask])], [Expect(out, want)])


def voronoi(rng: Generator, size: int) -> Case:
    n, count = side(768, size, 2), 64
    stations, out, at = rng.integers(n, size=(count, 2), dtype=np.int32), Out(n * n, np.int16), sample(rng, n * n, 4096)
    want = ((np.c_[at % n, at // n][:, None] - stations) ** 2).sum(axis=2).argmin(axis=1)
    return Case([Launch("voronoi", (n, n), (16, 16), [out, stations, count])], [Expect(out, want, at)])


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


def dates(rng: Generator, size: int) -> Case:
    n = size << 21
    days, out, at = rng.integers(-100_000, 100_000, n, dtype=np.int32), Out(n, np.int32), sample(rng, n, 4096)
    want = np.array([int(str(day).replace("-", "")) for day in days[at].astype("datetime64[D]")])
    return Case([Launch("dates", (n,), (256,), [out, days])], [Expect(out, want, at)])
