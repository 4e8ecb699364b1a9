"""Kernels that show whether what was gained on the other sets is general. Tune nothing on them."""

import numpy as np
from numpy.random import Generator

from case import Array, Case, Expect, Launch, Out, sample, side, uniform


def occlusion(rng: Generator, size: int) -> Case:
    n, count, reach = side(1024, size, 2), 16, 0.5
    depth, offsets = uniform(rng, (n, n)), rng.integers(-8, 9, (count, 2), dtype=np.int32)
    out, at = Out(n * n), sample(rng, n * n, 4096)
    x, y = (np.add.outer(own, offsets[:, axis]).clip(0, n - 1) for axis, own in enumerate((at % n, at // n)))
    rise = np.maximum(depth.flat[at][:, None] - depth[y, x], 0)
    t = np.minimum(rise / reach, 1)
    want = 1 - (rise * (1 - t * t * (3 - 2 * t))).mean(axis=1)
    launch = Launch("occlusion", (n, n), (16, 16), [out, depth, offsets, count, reach])
    return Case([launch], [Expect(out, want, at, atol=1e-5)])


def clearance(rng: Generator, size: int) -> Case:
    n, count = side(512, size, 2), 8
    capsules = uniform(rng, (count, 2, 4), -1.5, 1.5)
    capsules[:, :, 2] += 3.5
    capsules[:, 0, 3] = 0.15
    out, at = Out(n * n), sample(rng, n * n, 2048)
    direction = np.stack([at % n / n - 0.5, at // n / n - 0.5, np.ones(len(at))], axis=1)
    direction /= np.linalg.norm(direction, axis=1, keepdims=True)
    axes, want = capsules[:, 1, :3] - capsules[:, 0, :3], np.zeros(len(at))
    for _ in range(24):
        offset = (want[:, None] * direction)[:, None] - capsules[:, 0, :3]
        along = ((offset * axes).sum(axis=2) / (axes * axes).sum(axis=1)).clip(0, 1)
        nearest = (np.linalg.norm(offset - along[..., None] * axes, axis=2) - 0.15).min(axis=1, initial=1)
        want += nearest * ((want < 6) & (nearest >= 0.01))
    launch = Launch("clearance", (n, n), (16, 8), [out, capsules, count])
    return Case([launch], [Expect(out, want, at, atol=1e-3, outliers=0.01)])


def ruin(rng: Generator, size: int) -> Case:
    def step(state: Array) -> Array:
        state = state.copy()
        state ^= state << 13
        state ^= state >> 17
        state ^= state << 5
        return state

    def as_uniform(state: Array) -> Array:
        return ((state >> 9) + 0.5) / 2**23

    n, months = size << 16, 120
    seeds, out, at = rng.integers(1, 1 << 32, n, dtype=np.uint32), Out(n, np.int32), sample(rng, n, 4096)
    state, reserve, want = seeds[at], np.full(len(at), 12.0), np.zeros(len(at), int)
    for month in range(months):
        state = step(state)
        claims = as_uniform(state) < 0.3
        state = np.where(claims, step(state), state)
        reserve = 1.002 * reserve + 1 + 3 * np.log(as_uniform(state)) * claims
        want += (want == month) & (reserve >= 0)
    launch = Launch("ruin", (n,), (128,), [out, seeds, 12.0, 1.0, months])
    return Case([launch], [Expect(out, want, at, outliers=0.005)])


def dense_layer(rng: Generator, size: int) -> Case:
    n = side(576, size, 2)
    values, weights, bias = uniform(rng, (n, n), -1, 1), uniform(rng, (n, n), -1, 1), uniform(rng, n)
    out, at = Out((n, n)), sample(rng, n, 32)
    want = np.maximum(values[at].astype(float) @ weights + bias, 0)
    launch = Launch("dense_layer", (n // 4, n // 4), (16, 16), [out, values, weights, bias, n])
    return Case([launch], [Expect(out, want, at, atol=1e-6 * n)])


def motion(rng: Generator, size: int) -> Case:
    n = side(1024, size, 2)
    frame, earlier = rng.integers(256, size=(2, n + 8, n + 8), dtype=np.uint8)
    out, at = Out(n * n // 64, np.uint32), sample(rng, n * n // 64, 512)

    def best(top: int, left: int) -> int:
        shifted = np.lib.stride_tricks.sliding_window_view(earlier[top : top + 15, left : left + 15], (8, 8))
        costs = np.abs(shifted.astype(int) - frame[top : top + 8, left : left + 8]).sum(axis=(2, 3))
        return int((costs.ravel() << 6 | np.arange(64)).min())

    want = np.array([best(block // (n // 8) * 8, block % (n // 8) * 8) for block in at])
    return Case([Launch("motion", (n, n), (8, 8), [out, frame, earlier, n + 8])], [Expect(out, want, at)])


def truss(rng: Generator, size: int) -> Case:
    n, most = size << 18, 10
    joints, rests = uniform(rng, (n, 3)), uniform(rng, (most, n), 0.2, 0.8)
    others = (np.arange(n, dtype=np.int32) + rng.integers(1, 256, (most, n), dtype=np.int32)) % n
    others[np.arange(most)[:, None] >= rng.integers(4, most + 1, n)] = -1
    out, at = Out((n, 3)), sample(rng, n, 4096)
    bars = joints[others[:, at]].astype(float) - joints[at]
    stretch = np.maximum(1 - rests[:, at] / np.linalg.norm(bars, axis=2).clip(1e-9), 0) * (others[:, at] >= 0)
    want = (bars * stretch[..., None]).sum(axis=0)
    return Case([Launch("truss", (n,), (128,), [out, joints, others, rests, most])], [Expect(out, want, at, atol=1e-5)])


def impedance(rng: Generator, size: int) -> Case:
    n, count = size << 18, 12
    frequencies, stages = rng.uniform(0.01, 2, n), rng.uniform(0.1, 1, (count, 4))
    out, at = Out((n, 2), np.float64), sample(rng, n, 4096)
    s, z = 2j * np.pi * frequencies[at], np.ones(len(at), complex)
    for resistance, inductance, conductance, capacitance in stages:
        z = 1 / (1 / z + conductance + s * capacitance) + resistance + s * inductance
    launch = Launch("impedance", (n,), None, [out, frequencies, stages, count])
    return Case([launch], [Expect(out, np.stack([z.real, z.imag], axis=1), at, atol=1e-11)])


def balances(rng: Generator, size: int) -> Case:
    groups = size << 13
    amounts = rng.integers(-1000, 1000, (groups, 256), dtype=np.int32)
    accounts = (rng.integers(24, size=(groups, 256), dtype=np.uint8) == 0).cumsum(axis=1, dtype=np.int32)
    out, at = Out((groups, 256), np.int32), sample(rng, groups, 64)
    counted = (accounts[at, :, None] == accounts[at, None, :]) & np.tri(256, dtype=bool)
    want = (counted * amounts[at, None, :]).sum(axis=2)
    return Case([Launch("balances", (256 * groups,), (256,), [out, amounts, accounts])], [Expect(out, want, at)])


def key_stream(rng: Generator, size: int) -> Case:
    def mix(target: int, by: int, other: int, bits: int) -> None:
        x[target] += x[by]
        x[other] ^= x[target]
        x[other] = x[other] << bits | x[other] >> (32 - bits)

    n = size << 18
    text, state = (rng.integers(1 << 32, size=shape, dtype=np.uint32) for shape in ((n, 16), 16))
    out, at = Out((n, 16), np.uint32), sample(rng, n, 1024)
    start = np.repeat(state[:, None], len(at), axis=1)
    start[12] += at.astype(np.uint32)
    x = start.copy()
    for turn in range(20):
        for column in range(4):
            a, b, c, d = (4 * row + (column + turn % 2 * row) % 4 for row in range(4))
            for words in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
                mix(*words)
    return Case([Launch("key_stream", (n,), (64,), [out, text, state])], [Expect(out, text[at] ^ (x + start).T, at)])


def patterns(rng: Generator, size: int) -> Case:
    n, feed, kill = side(1536, size, 2), 0.04, 0.06
    cells, out, at = uniform(rng, (n, n, 2)), Out((n * n, 2)), sample(rng, n * n, 4096)
    weights = np.array([[0.05, 0.2, 0.05], [0.2, -1, 0.2], [0.05, 0.2, 0.05]])
    change = sum(weights[y, x] * cells[(at // n + y - 1) % n, (at + x - 1) % n] for y, x in np.ndindex(3, 3))
    (u, v), (du, dv) = cells[at // n, at % n].T, np.transpose(change)
    want = np.stack([u + du - u * v * v + feed * (1 - u), v + dv / 2 + u * v * v - (feed + kill) * v], axis=1)
    launch = Launch("patterns", (n, n), (32, 8), [out, cells, n, feed, kill])
    return Case([launch], [Expect(out, want, at, atol=1e-5)])


def splats(rng: Generator, size: int) -> Case:
    n = side(640, size, 2)
    shapes, colours = uniform(rng, (n * n // 256, 64, 4)), uniform(rng, (n * n // 256, 64, 4))
    shapes *= np.array([16, 16, 0.3, 0.3], np.float32)
    out, at = Out((n * n, 4)), sample(rng, n * n, 4096)
    tiles, pixels = at // n // 16 * (n // 16) + at % n // 16, np.stack([at % 16, at // n % 16], axis=1)
    want = np.tile([0.0, 0, 0, 1], (len(at), 1))
    for shape, colour in zip(shapes[tiles].swapaxes(0, 1), colours[tiles].swapaxes(0, 1), strict=True):
        power = ((pixels - shape[:, :2]) ** 2 * shape[:, 2:]).sum(axis=1)
        share = want[:, 3] * colour[:, 3] * np.exp(-power) * ((power <= 9) & (want[:, 3] > 0.001))
        want += share[:, None] * np.c_[colour[:, :3], -np.ones(len(at))]
    return Case([Launch("splats", (n, n), (16, 16), [out, shapes, colours])], [Expect(out, want, at, atol=2e-3)])


def next_words(rng: Generator, size: int) -> Case:
    rows, length = size << 9, 8000
    scores, out = uniform(rng, (rows, length)), Out(rows, np.int32)
    launch = Launch("next_words", (128 * rows,), (128,), [out, scores, length])
    return Case([launch], [Expect(out, scores.argmax(axis=1))])
