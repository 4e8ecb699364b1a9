"""Kernels that show whether what was gained on the other sets is general. Profile none of them, and tune nothing here."""

import binascii

import numpy as np
from numpy.random import Generator

from case import Array, Case, Expect, Launch, Out, sample, side, uniform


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
