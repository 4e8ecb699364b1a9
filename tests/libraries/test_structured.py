"""BLAS's routines for band, packed, symmetric and triangular matrices, and its updates and factorisations."""

from itertools import product

import numpy as np
import scipy.linalg

from tests.libraries.binding import TYPES, close, each, exact, padded, placed, random, step

TRIANGLES = "FILL_MODE_LOWER", "FILL_MODE_UPPER"
DIAGONALS = "DIAG_NON_UNIT", "DIAG_UNIT"
SIDES = "SIDE_LEFT", "SIDE_RIGHT"
OPERATIONS = {"OP_N": lambda a: a, "OP_T": lambda a: a.swapaxes(-1, -2), "OP_C": lambda a: a.swapaxes(-1, -2).conj()}
# An order, and two increments.
SHAPES = (1, 1, 1), (37, -2, 3), (290, 1, -1)
BAND = 4


def mask(n, uplo, width=None):
    distance = np.subtract.outer(range(n), range(n)) * (1 if uplo == TRIANGLES[0] else -1)
    return (distance >= 0) & (distance <= (n if width is None else width))


def banded(full, below, above):
    rows, columns = np.nonzero(np.triu(np.tril(np.ones(full.shape), above), -below))
    band = np.full((below + above + 1, full.shape[1]), np.nan, full.dtype)
    band[above + rows - columns, columns] = full[rows, columns]
    return padded(band)


def stored(name, full, uplo):
    """The arguments for a triangle, in the form that the name's third letter gives. The rest is NaN."""
    if name[2] == "p":
        return [placed(full.T[mask(len(full), uplo).T], 1)]
    widths = (BAND, 0) if uplo == TRIANGLES[0] else (0, BAND)
    a = banded(full, *widths) if name[2] == "b" else padded(np.where(mask(full.shape[-1], uplo), full, np.nan))
    return [a, step(a)]


def check_triangle(name, a, uplo, expected):
    inside = mask(len(expected), uplo)
    close(a if name[2] == "p" else a.T[inside.T], expected.T[inside.T], 1)
    assert name[2] == "p" or np.isnan(a[~inside]).all()


def mirror(name):
    return OPERATIONS["OP_C" if name[1] == "h" else "OP_T"]


def symmetric(name, n, uplo):
    """Its arguments and its value. A Hermitian matrix's diagonal has imaginary parts, which must be ignored."""
    half = random(TYPES[name[0]], n, n) * mask(n, uplo, BAND if name[2] == "b" else None)
    full = exact(half) + mirror(name)(half)
    np.fill_diagonal(full, full.diagonal() / 2)
    return stored(name, half, uplo), full


def triangular(name, n, uplo, diagonal, *count):
    """Its arguments and its value, which is far from singular."""
    dtype = TYPES[name[0]]
    half = (
        (random(dtype, *count, n, n) / n**0.5 / 2 + 2 * np.eye(n)) * mask(n, uplo, BAND if name[2] == "b" else None)
    ).astype(dtype)
    is_one = np.eye(n, dtype=bool) & (diagonal == "DIAG_UNIT")
    return stored(name, np.where(is_one, np.nan, half), uplo), np.where(is_one, 1, exact(half))


@each("cublas", ".gbmv")
def test_band_products(blas, name):
    dtype = TYPES[name[0]]
    for op, (m, n, below, above) in product(OPERATIONS, [(37, 20, 3, 2), (20, 300, 0, 5)]):
        full, (alpha, beta) = np.triu(np.tril(random(dtype, m, n), above), -below), random(dtype, 2)
        a, full = banded(full, below, above), OPERATIONS[op](exact(full))
        x, y = placed(random(dtype, full.shape[1]), -2), placed(random(dtype, len(full)), 3)
        expected = alpha * full @ x + beta * exact(y)
        blas.run(name, op, m, n, below, above, alpha, a, step(a), x, -2, beta, y, 3)
        close(y, expected)


@each("cublas", ".(sy|he|[sh][bp])mv")
def test_symmetric_products_with_vectors(blas, name):
    dtype = TYPES[name[0]]
    for uplo, (n, incx, incy) in product(TRIANGLES, SHAPES):
        (a, full), (alpha, beta) = symmetric(name, n, uplo), random(dtype, 2)
        x, y = placed(random(dtype, n), incx), placed(random(dtype, n), incy)
        expected = alpha * full @ x + beta * exact(y)
        blas.run(name, uplo, n, *[BAND] * (name[2] == "b"), alpha, *a, x, incx, beta, y, incy)
        close(y, expected, 1)


@each("cublas", ".t[rbp][ms]v")
def test_triangular_products_and_systems_with_vectors(blas, name):
    for index, (uplo, op, diagonal) in enumerate(product(TRIANGLES, OPERATIONS, DIAGONALS)):
        n, increment, _ = SHAPES[{0: 0, 2: 2, 7: 2}.get(index, 1)]
        (a, full), x = triangular(name, n, uplo, diagonal), placed(random(TYPES[name[0]], n), increment)
        expected = (np.matmul if name[3] == "m" else np.linalg.solve)(OPERATIONS[op](full), exact(x))
        blas.run(name, uplo, op, diagonal, n, *[BAND] * (name[2] == "b"), *a, x, increment)
        close(x, expected)


@each("cublas", ".ger[uc]?")
def test_general_updates(blas, name):
    dtype = TYPES[name[0]]
    for m, incx, incy in SHAPES:
        alpha, a = random(dtype)[()], padded(random(dtype, m, 11))
        x, y = placed(random(dtype, m), incx), placed(random(dtype, 11), incy)
        expected = a + alpha * np.outer(exact(x), y.conj() if name[-1] == "c" else y)
        blas.run(name, m, 11, alpha, x, incx, y, incy, a, step(a))
        close(a, expected)


@each("cublas", ".(sy|he|[sh]p)r2?")
def test_symmetric_updates_by_vectors(blas, name):
    dtype = TYPES[name[0]]
    for uplo, (n, incx, incy) in product(TRIANGLES, SHAPES):
        (a, full), alpha = symmetric(name, n, uplo), random(dtype)[()]
        x, y = placed(random(dtype, n), incx), placed(random(dtype, n), incy)
        is_twice = name[-1] == "2"
        alpha = alpha.real if name[1] == "h" and not is_twice else alpha
        term = alpha * exact(x)[:, None] @ mirror(name)((y if is_twice else x)[:, None])
        blas.run(name, uplo, n, alpha, x, incx, *[y, incy] * is_twice, *a)
        check_triangle(name, a[0], uplo, full + term + is_twice * mirror(name)(term))


@each("cublas", ".(tpttr|trttp)")
def test_packing(blas, name):
    other = name[0] + ("tr" if name[2] == "p" else "tp")
    for uplo in TRIANGLES:
        old, new = random(TYPES[name[0]], 2, 37, 37)
        target = stored(other, old, uplo)
        blas.run(name, uplo, 37, *stored(name, new, uplo), *target)
        check_triangle(other, target[0], uplo, new)


@each("cublas", ".(sy|he)mm")
def test_symmetric_products(blas, name):
    dtype, m, n = TYPES[name[0]], 70, 21
    for side, uplo in product(SIDES, TRIANGLES):
        (a, full), (alpha, beta) = symmetric(name, m if side == SIDES[0] else n, uplo), random(dtype, 2)
        b, c = padded(random(dtype, m, n)), padded(random(dtype, m, n), 1)
        expected = alpha * (full @ b if side == SIDES[0] else b @ full) + beta * exact(c)
        blas.run(name, side, uplo, m, n, alpha, *a, b, step(b), beta, c, step(c))
        close(c, expected)


@each("cublas", ".(sy|he)r(kx?|2k)")
def test_symmetric_updates_by_matrices(blas, name):
    dtype, is_hermitian = TYPES[name[0]], name[1] == "h"
    for uplo, op, (n, k) in product(TRIANGLES, ("OP_N", "OP_C" if is_hermitian else "OP_T"), [(150, 19), (5, 0)]):
        (c, full), (alpha, beta) = symmetric(name, n, uplo), random(dtype, 2)
        a, b = (padded(OPERATIONS[op](it)) for it in random(dtype, 2, n, k))
        if name.endswith(("rk", "kx")):
            # The result must be symmetric, so the second factor is a multiple of the first.
            b[...], alpha = a * (1 + name.endswith("kx")), dtype.type(alpha.real) if is_hermitian else alpha
        term = alpha * OPERATIONS[op](exact(a)) @ mirror(name)(OPERATIONS[op](b))
        alpha = alpha.real if name.endswith("herk") else alpha
        beta = beta.real if is_hermitian else beta
        blas.run(name, uplo, op, n, k, alpha, a, step(a), *[b, step(b)] * (not name.endswith("rk")), beta, *c)
        check_triangle(name, c[0], uplo, beta * full + term + name.endswith("2k") * mirror(name)(term))


@each("cublas", ".tr(mm|sm|smBatched)")
def test_triangular_products_and_systems(blas, name):
    dtype, count = TYPES[name[0]], [3] * ("Batched" in name)
    for index, (side, uplo, op, diagonal) in enumerate(product(SIDES, TRIANGLES, OPERATIONS, DIAGONALS)):
        m, n = (150, 140) if index % 7 == 0 else (37, 9)
        (a, lda), full = triangular(name, m if side == SIDES[0] else n, uplo, diagonal, *count)
        alpha, b = random(dtype)[()], padded(random(dtype, *count, m, n))
        factor = OPERATIONS[op](np.linalg.inv(full) if "sm" in name else full)
        expected = alpha * (factor @ b if side == SIDES[0] else b @ factor)
        c = padded(random(dtype, m, n), 1) if "mm" in name and index % 3 else b
        first, second = map(blas.device.pointers, (a, b)) if count else (a, b)
        rest = [c, step(c)] if "mm" in name else count
        blas.run(name, side, uplo, op, diagonal, m, n, alpha, first, lda, second, step(b), *rest)
        close(c, expected)


@each("cublas", ".geam")
def test_sums_of_matrices(blas, name):
    dtype, m, n = TYPES[name[0]], 70, 37
    for ops in product(OPERATIONS, repeat=2):
        (alpha, beta), terms = random(dtype, 2), random(dtype, 2, m, n)
        a, b = (padded(OPERATIONS[op](it)) for op, it in zip(ops, terms, strict=True))
        c = a if ops[0] == "OP_N" else padded(random(dtype, m, n))
        blas.run(name, *ops, m, n, alpha, a, step(a), beta, b, step(b), c, step(c))
        close(c, alpha * exact(terms[0]) + beta * exact(terms[1]))


@each("cublas", ".dgmm")
def test_products_with_diagonal_matrices(blas, name):
    dtype, m, n = TYPES[name[0]], 70, 37
    for side, increment in product(SIDES, (1, -2, 0)):
        a, c = padded(random(dtype, m, n)), padded(random(dtype, m, n), 1)
        x = placed(random(dtype, m if side == SIDES[0] else n), increment)
        blas.run(name, side, m, n, a, step(a), x, increment, c, step(c))
        close(c, exact(a) * (x[:, None] if side == SIDES[0] else x))


def systems(name, n=13):
    """Matrices that need pivots and are far from singular, and LAPACK's factors and pivots for them."""
    dtype = TYPES[name[0]]
    full = np.array([np.random.permutation(random(dtype, n, n) + n * np.eye(n)) for _ in range(3)], dtype)
    factors, pivots = zip(*map(scipy.linalg.lu_factor, exact(full)), strict=True)
    return full, np.array(factors, dtype), np.array(pivots, np.int32) + 1


@each("cublas", ".getrfBatched")
def test_factorisations(blas, name):
    full, factors, expected = systems(name)
    full[2, :, 4] = 0
    a, pivots, singular = padded(full), np.zeros_like(expected), np.full(3, -1, np.int32)
    blas.run(name, 13, blas.device.pointers(a), step(a), pivots, singular, 3)
    close(a[:2], factors[:2])
    assert np.array_equal(pivots[:2], expected[:2]) and list(singular) == [0, 0, 5]
    a[...] = full = random(a.dtype, 3, 13, 13) + 13 * np.eye(13, dtype=a.dtype)
    blas.run(name, 13, blas.device.pointers(a), step(a), 0, singular, 3)
    close(full, (np.tril(exact(a), -1) + np.eye(13)) @ np.triu(a))


@each("cublas", ".getrsBatched")
def test_solutions_from_factors(blas, name):
    for op in OPERATIONS:
        full, factors, pivots = systems(name)
        a, b, pointers = padded(factors), padded(random(full.dtype, 3, 13, 5)), blas.device.pointers
        expected = np.linalg.solve(OPERATIONS[op](exact(full)), b)
        blas.run(name, op, 13, 5, pointers(a), step(a), pivots, pointers(b), step(b), ..., 3)
        close(b, expected)


@each("cublas", ".(getri|matinv)Batched")
def test_inverses(blas, name):
    (full, factors, pivots), pointers = systems(name), blas.device.pointers
    a, c, singular = padded(factors if "getri" in name else full), padded(full, 1), np.full(3, -1, np.int32)
    a[2, :, 4] = 0
    blas.run(name, 13, pointers(a), step(a), *[pivots] * ("getri" in name), pointers(c), step(c), singular, 3)
    close(c[:2], np.linalg.inv(exact(full[:2])))
    assert list(singular) == [0, 0, 5]
