"""cuSPARSE against SciPy."""

from itertools import cycle, product

import numpy as np
import pytest
import scipy.sparse

from tests.libraries.binding import PEER, TYPES, close, each, exact, on_host, padded, placed, random, scalars, step
from tests.libraries.test_products import in_rows

FORMATS = "Csr", "Csc", "Coo"
OPERATIONS = {
    "OPERATION_NON_TRANSPOSE": lambda a: a,
    "OPERATION_TRANSPOSE": lambda a: a.T,
    "OPERATION_CONJUGATE_TRANSPOSE": lambda a: a.T.conj(),
}
PLAIN = "OPERATION_NON_TRANSPOSE"
INDICES = list(product((np.int32, np.int64), (0, 1)))
# The types of the factors, the result and the sums.
MIXED = "SSS", "DDD", "CCC", "ZZZ", "HHS", "HSS", "BBS", "BSS", "ISS", "ILL"


def operations(dtype):
    return list(OPERATIONS)[: 3 if dtype.kind == "c" else 2]


def holed(dtype, m, n):
    """It has a full row and a full column, except where they cross the empty ones."""
    is_kept = np.random.random((m, n)) < 0.15
    is_kept[m // 2], is_kept[:, n // 2], is_kept[1], is_kept[:, -1] = True, True, False, False
    return np.where(is_kept, random(dtype, m, n), np.zeros((), dtype))


def arrays(form, full, index=np.int32, base=0):
    matrix = scipy.sparse.coo_array(exact(full)).asformat(form.lower())
    indices = matrix.coords if form == "Coo" else (matrix.indptr, matrix.indices)
    return [*(placed((it + base).astype(index), 1) for it in indices), placed(matrix.data.astype(full.dtype), 1)]


def index_type(indices):
    return f"INDEX_{8 * indices.itemsize}I"


def describe(sparse, form, shape, parts, base=0, const=""):
    types = [index_type(parts[0])] * (1 if form == "Coo" else 2)
    return sparse(f"Create{const}{form}", ..., *shape, parts[2].size, *parts, *types, base, parts[2].dtype)


def dense(sparse, array, const=""):
    if array.ndim == 1:
        return sparse(f"Create{const}DnVec", ..., len(array), array, array.dtype)
    order, leading = ("ORDER_ROW", step(array, -2)) if step(array) == 1 else ("ORDER_COL", step(array))
    matrix = sparse(f"Create{const}DnMat", ..., *array.shape[-2:], leading, array, array.dtype, order)
    if array.ndim == 3:
        sparse("DnMatSetStridedBatch", matrix, len(array), step(array, 0))
    return matrix


def space(sparse, name, *arguments):
    return np.zeros(sparse(name + "_bufferSize" + "Ext" * name.endswith("sort"), *arguments, ...) + 1, np.uint8)


@each("cusparse", "SpM[VM]")
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("types", MIXED)
def test_products(sparse, name, form, types):
    of_a, of_c, of_sums = (TYPES[it] for it in types)
    # Other index types are other programs, so one type of values has them all.
    indices = INDICES if types == "SSS" else INDICES[:2]
    for number, (op, (index, base)) in enumerate(product(operations(of_a), indices)):
        full, (alpha, beta) = holed(of_a, 45, 310), np.array([2, -3 * (number != 1)], of_sums)
        parts, factor = arrays(form, full, index, base), OPERATIONS[op](exact(full))
        columns = [17] * (name == "SpMM")
        b, c = random(of_a, factor.shape[1], *columns), random(of_c, len(factor), *columns)
        expected, ops = 2 * factor @ exact(b) + exact(beta) * exact(c), [op]
        if columns:
            ops.append(operations(of_a)[-1] if number % 3 == 1 else PLAIN)
            b, c = map(in_rows if number % 2 else padded, (OPERATIONS[ops[1]](b), c))
        a = describe(sparse, form, full.shape, parts, base, "Const" * base)
        arguments = *ops, alpha, a, dense(sparse, b, "Const" * base), beta, dense(sparse, c), of_sums, 0
        buffer = space(sparse, name, *arguments)
        sparse.run(name + "_preprocess", *arguments, buffer, can_be_captured=False)
        sparse.run(name, *arguments, buffer)
        # NVIDIA's rounds partial sums to the result's 16 bits.
        close(c, expected, 8 * np.abs(expected).max() if PEER and of_c.itemsize == 2 else 0)
        sparse("DestroySpMat", a)


@pytest.mark.parametrize("form", FORMATS)
def test_short_rows_and_none(sparse, form):
    dtype = TYPES["S"]
    for full in np.zeros((40, 40), dtype), np.diag(random(dtype, 40)), np.tril(np.triu(random(dtype, 40, 40), -3), 3):
        x, y, parts = random(dtype, 40), random(dtype, 40), arrays(form, full)
        a, expected = describe(sparse, form, full.shape, parts), exact(full) @ x + 2 * y
        arguments = PLAIN, dtype.type(1), a, dense(sparse, x), dtype.type(2), dense(sparse, y), dtype, 0
        sparse.run("SpMV", *arguments, space(sparse, "SpMV", *arguments))
        close(y, expected)


def test_a_dense_factor_of_one_row(sparse):
    dtype = TYPES["S"]
    full, b, c = random(dtype, 5, 1), padded(random(dtype, 1, 20)), padded(random(dtype, 5, 20))
    a = describe(sparse, "Csr", full.shape, parts := arrays("Csr", full))
    arguments = PLAIN, PLAIN, dtype.type(1), a, dense(sparse, b), dtype.type(0), dense(sparse, c), dtype, 0
    sparse.run("SpMM", *arguments, space(sparse, "SpMM", *arguments))
    close(c, exact(parts[2])[:, None] @ b)


def test_ordered_products_of_coordinates(sparse):
    dtype = TYPES["D"]
    full, x, y = holed(dtype, 45, 310), random(dtype, 310), np.full(45, np.nan)
    a = describe(sparse, "Coo", full.shape, parts := arrays("Coo", full))
    arguments = PLAIN, dtype.type(1), a, dense(sparse, x), dtype.type(0), dense(sparse, y), dtype, "SPMV_COO_ALG2"
    sparse.run("SpMV", *arguments, space(sparse, "SpMV", *arguments))
    close(y, scipy.sparse.coo_array((parts[2], parts[:2]), full.shape) @ x)


@pytest.mark.parametrize("form", ["Csr", "Coo"])
def test_batches_of_products(sparse, form):
    dtype = TYPES["S"]
    full = holed(dtype, 20, 30)
    # NVIDIA's is wrong for a batch in CSR whose offsets differ.
    batch = [full, -full if PEER and form == "Csr" else -full[::-1], 2 * full[:, ::-1]]
    parts = [np.array(it) for it in zip(*(arrays(form, it) for it in batch), strict=True)]
    a, b, c = (
        describe(sparse, form, full.shape, [it[0] for it in parts]),
        padded(random(dtype, 3, 30, 7)),
        padded(random(dtype, 3, 20, 7)),
    )
    sparse(form + "SetStridedBatch", a, 3, *[21] * (form == "Csr"), parts[2].shape[1])
    arguments = PLAIN, PLAIN, dtype.type(1), a, dense(sparse, b), dtype.type(0), dense(sparse, c), dtype, 0
    sparse.run("SpMM", *arguments, space(sparse, "SpMM", *arguments))
    close(c, exact(batch) @ b)


@each("cusparse", "SpS[VM]_(solve|updateMatrix)")
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("letter", "SDCZ")
def test_triangular_systems(sparse, name, form, letter):
    dtype, kind, n = TYPES[letter], name[:4], 70
    cases = product(operations(dtype), (0, 1), (0, 1))
    for number, ((op, is_upper, is_unit), (index, base)) in enumerate(
        zip(cases, cycle(INDICES[1:] if letter == "S" else INDICES[:2]))
    ):
        # The other triangle is stored too, and must be ignored.
        full, alpha = (holed(dtype, n, n) / 8 + 2 * np.eye(n)).astype(dtype), random(dtype)[()]
        a = describe(sparse, form, full.shape, parts := arrays(form, full, index, base), base)
        sparse("SpMatSetAttribute", a, "SPMAT_FILL_MODE", on_host(is_upper, np.int32), 4)
        sparse("SpMatSetAttribute", a, "SPMAT_DIAG_TYPE", on_host(is_unit, np.int32), 4)
        b, x = random(dtype, 2, n) if kind == "SpSV" else map(in_rows if number % 3 else padded, random(dtype, 2, n, 5))
        analysis = sparse(kind + "_createDescr", ...)
        arguments = op, *[PLAIN] * (kind == "SpSM"), alpha, a, dense(sparse, b), dense(sparse, x), dtype, 0, analysis
        buffer = space(sparse, kind, *arguments)
        sparse.run(kind + "_analysis", *arguments, buffer, can_be_captured=False)
        if "update" in name:
            is_diagonal = number % 4 == 2
            full[np.eye(n, dtype=bool) if is_diagonal else ...] *= 0.5 + 0.25j if dtype.kind == "c" else 0.5
            parts.append(full.diagonal().copy() if is_diagonal else arrays(form, full)[2])
            sparse.run(name, analysis, parts[-1], int(is_diagonal), can_be_captured=False)
        # A replay of NVIDIA's SpSM does not see a new right-hand side.
        sparse.run(kind + "_solve", *arguments, can_be_captured=not (PEER and kind == "SpSM"))
        triangle = (np.triu if is_upper else np.tril)(exact(full))
        np.fill_diagonal(triangle, 1 if is_unit else full.diagonal())
        close(x, alpha * np.linalg.solve(OPERATIONS[op](triangle), b))
        sparse(kind + "_destroyDescr", analysis)


@each("cusparse", "Gather|Scatter|Axpby|SpVV")
@pytest.mark.parametrize("letter", "SDCZ")
def test_sparse_vectors(sparse, name, letter):
    dtype = TYPES[letter]
    for index, base in INDICES if letter == "S" else INDICES[:2]:
        places, values, y = np.sort(np.random.permutation(900)[:300]), random(dtype, 300), random(dtype, 900)
        indices, (alpha, beta), before = (places + base).astype(index), random(dtype, 2), exact(y)
        x = sparse("CreateSpVec", ..., 900, 300, indices, values, index_type(indices), base, dtype)
        spread, of_y = scipy.sparse.coo_array((exact(values), [places]), (900,)).toarray(), dense(sparse, y)
        if name == "Gather":
            sparse.run(name, of_y, x)
            assert np.array_equal(values, y[places])
        elif name == "Scatter":
            sparse.run(name, x, of_y)
            assert np.array_equal(y, np.where(spread, spread, before))
        elif name == "Axpby":
            sparse.run(name, alpha, x, beta, of_y)
            close(y, alpha * spread + beta * before)
        else:
            is_conjugated = dtype.kind == "c" and base
            arguments = list(OPERATIONS)[2 * is_conjugated], x, of_y, (result := scalars(0, dtype)), dtype
            sparse.run(name, *arguments, space(sparse, name, *arguments))
            close(result, (np.vdot if is_conjugated else np.dot)(spread, y), 10)
        sparse("DestroySpVec", x)
        sparse("DestroyDnVec", of_y)


def conversions():
    return zip(cycle(TYPES[it] for it in "SZH"), cycle((padded, in_rows)), INDICES[:2] * 2 + INDICES[2:3])


@each("cusparse", "SparseToDense")
@pytest.mark.parametrize("form", FORMATS)
def test_to_dense(sparse, name, form):
    for dtype, place, (index, base) in conversions():
        full, target = holed(dtype, 45, 310), place(random(dtype, 45, 310))
        parts = arrays(form, full, index, base)
        arguments = describe(sparse, form, full.shape, parts, base), dense(sparse, target), 0
        sparse.run(name, *arguments, space(sparse, name, *arguments))
        assert np.array_equal(target, full)


@each("cusparse", "DenseToSparse_convert")
@pytest.mark.parametrize("form", FORMATS)
def test_from_dense(sparse, name, form):
    for dtype, place, (index, base) in conversions():
        full = place(holed(dtype, 45, 310))
        expected = arrays(form, full, index, base)
        parts, types = [placed(0 * it, 1) for it in expected], [index_type(expected[0])] * (1 + (form != "Coo"))
        matrix = sparse("Create" + form, ..., 45, 310, 0, 0 if form == "Coo" else parts[0], 0, 0, *types, base, dtype)
        arguments = dense(sparse, full), matrix, 0
        buffer = space(sparse, "DenseToSparse", *arguments)
        sparse.run("DenseToSparse_analysis", *arguments, buffer, can_be_captured=False)
        assert sparse("SpMatGetSize", matrix, ..., ..., ...) == [45, 310, parts[2].size]
        sparse(form + "SetPointers", matrix, *parts)
        sparse.run(name, *arguments, buffer, can_be_captured=False)
        # NVIDIA's leaves each row or column unsorted.
        if PEER:
            lines = parts[0] if form == "Coo" else np.repeat(range(parts[0].size - 1), np.diff(parts[0]))
            order = np.lexsort([parts[1], lines])
            parts = [parts[0][order] if form == "Coo" else parts[0], parts[1][order], parts[2][order]]
        assert all(map(np.array_equal, parts, expected))


@each("cusparse", "Csr2cscEx2")
def test_from_rows_to_columns(sparse, name):
    for letter, base, action in [("S", 0, 1), ("Z", 1, 1), ("H", 1, 1), ("D", 0, 0)]:
        full = holed(TYPES[letter], 45, 310)
        (*indices, values), expected = arrays("Csr", full, base=base), arrays("Csc", full, base=base)
        parts = [placed(0 * it, 1) for it in expected]
        arguments = 45, 310, values.size, values, *indices, parts[2], *parts[:2], full.dtype, action, base, 1
        # A replay of NVIDIA's faults.
        sparse.run(name, *arguments, space(sparse, name, *arguments), can_be_captured=not PEER)
        assert all(map(np.array_equal, parts[: 2 + action], expected))


@each("cusparse", "Xcoo2csr|Xcsr2coo")
@pytest.mark.parametrize("base", [0, 1])
def test_between_offsets_and_rows(sparse, name, base):
    full = holed(TYPES["S"], 310, 45)
    source, expected = (arrays(it.title(), full, base=base)[0] for it in name[1:].split("2"))
    sparse.run(name, source, np.count_nonzero(full), 310, target := placed(0 * expected, 1), base)
    assert np.array_equal(target, expected)


@each("cusparse", "Xcs[rc]sort|XcoosortBy(Row|Column)")
def test_sorts(sparse, name):
    form, full = name[1:4].title(), holed(TYPES["S"], 45, 310)
    outer, inner, values = expected = arrays(form, full.T if "Column" in name else full)
    lines = np.zeros(values.size) if form == "Coo" else np.repeat(range(outer.size - 1), np.diff(outer))
    shuffle, order = np.lexsort([np.random.random(values.size), lines]), np.zeros(values.size, np.int32)
    parts = [outer[shuffle] if form == "Coo" else outer.copy(), inner[shuffle]]
    given, sizes = parts[:: -1 if "Column" in name else 1], (45, 310, values.size)
    buffer, properties = space(sparse, name[:8], *sizes, *given), [sparse("CreateMatDescr", ...)] * (form != "Coo")
    sparse.run("CreateIdentityPermutation", values.size, order)
    sparse.run(name, *sizes, *properties, *given, order, buffer, can_be_captured=False)
    assert all(map(np.array_equal, [*parts, values[shuffle][order]], expected))


@pytest.mark.parametrize("form", FORMATS)
def test_a_descriptor_gives_back_what_it_holds(sparse, form):
    parts = arrays(form, holed(TYPES["C"], 5, 7), np.int64, 1)
    matrix, numbers = describe(sparse, form, (5, 7), parts, 1), [3] * (1 + (form != "Coo")) + [1, 4]
    expected = [5, 7, parts[2].size, *map(sparse.device.address, parts), *numbers]
    for const in ("", "Const"):
        assert sparse(f"{const}{form}Get", matrix, *[...] * len(expected)) == expected
    assert sparse("SpMatGetFormat", matrix, ...) == sparse.number("FORMAT_" + form.upper())
