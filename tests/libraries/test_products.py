"""Products of general matrices, through cuBLAS and cuBLASLt."""

from itertools import cycle, product

import numpy as np
import pytest

from tests.libraries.binding import PEER, TYPES, close, each, exact, on_host, padded, placed, random, step
from tests.libraries.test_structured import OPERATIONS

# Each reaches another kernel of a GPU's.
SIZES = (37, 21, 19), (70, 3, 300), (2, 41, 35), (132, 140, 72), (1, 1, 1)
# The types of the factors, the result and the sums.
MIXED = "SSS", "DDD", "CCC", "ZZZ", "HHS", "HSS", "BBS", "BSS", "HHH", "ISS", "ILL"
COMPUTE = dict(zip("SDCZHL", "32F 64F 32F 64F 16F 32I".split(), strict=True))
S = TYPES["S"]


def gemm(blas, name, types, ops, sizes, factors=None):
    (m, n, k), (of_a, of_c, of_sums) = sizes, (TYPES[it] for it in types)
    count, is_listed = [3] * ("Batched" in name), "Batched" in name and "Strided" not in name
    values = random(of_a, *count, m, k), random(of_a, *count, k, n), random(of_c, *count, m, n)
    if types == "HHH":
        # NVIDIA's sums have half precision, in which these are exact.
        values = [(it * 1.4).round() for it in values]
    alpha, beta = np.array(factors or ((2, -3) if types[2] in "HL" else random(of_sums, 2)), of_sums)
    expected = exact(alpha) * exact(values[0]) @ exact(values[1]) + exact(beta) * exact(values[2])
    matrices, arguments = [], []
    for op, it, factor in zip((*ops, "OP_N"), values, (alpha, alpha, beta), strict=True):
        matrices.append(it := padded(OPERATIONS[op](it if factor else it * np.nan), 4))
        first = blas.device.pointers(it) if is_listed else it
        arguments.append([first, *[it.dtype] * ("Ex" in name), step(it), *[step(it, 0)] * ("Strided" in name)])
    rest = ["COMPUTE_" + COMPUTE[types[2]], "GEMM_DEFAULT"] * name.startswith("Gemm")
    blas.run(name, *ops, m, n, k, alpha, *arguments[0], *arguments[1], beta, *arguments[2], *count, *rest)
    close(matrices[2], expected, 1)


@each("cublas", ".gemm(3m|Batched|StridedBatched)?")
def test_gemm(blas, name):
    for ops, sizes in zip(product(OPERATIONS, repeat=2), cycle(SIZES)):
        gemm(blas, name, name[0] * 3, ops, sizes)


@each("cublas", "[SDCZ]gemm")
def test_what_has_a_factor_of_zero_is_not_read(blas, name):
    if PEER and blas.way.has_scalars_on_device:
        pytest.skip("NVIDIA's reads every matrix if the factors are on the device")
    for sizes, factors in product([*SIZES[:4], (5, 6, 0), (0, 6, 5)], [(2, 0), (0, 2), (0, 0)]):
        gemm(blas, name, name[0] * 3, ("OP_N", "OP_N"), sizes, factors)


@each("cublas", "Gemm(Batched|StridedBatched)?Ex")
@pytest.mark.parametrize("types", MIXED)
def test_gemm_with_types(blas, name, types):
    if PEER and blas.way.is_captured and (name, types) == ("GemmBatchedEx", "ILL"):
        pytest.skip("NVIDIA's cannot be captured")
    # NVIDIA's products of integers need a transposed first factor, and multiples of four.
    gemm(blas, name, types, ("OP_T", "OP_N"), (36, 20, 24))
    for ops, sizes in zip(product(("OP_T", "OP_N"), repeat=2), [SIZES[3], *SIZES[:3]], strict=True):
        gemm(blas, name, types, ops, sizes)


@each("cublas", "[SC]gemmEx")
def test_gemm_with_types_of_storage(blas, name):
    for types in [it for it in MIXED if it[2] == name[0]]:
        gemm(blas, name, types, ("OP_T", "OP_N"), (36, 20, 24))


@pytest.mark.parametrize("types", ["SSS", "DDD", "HSS", "BBS"])
@pytest.mark.parametrize("way", ["plain"], indirect=True)
def test_large_products(blas, types):
    """They fill a GPU, which then takes larger tiles."""
    for ops, sizes in (("OP_N", "OP_T"), (1091, 1153, 35)), (("OP_T", "OP_N"), (1160, 1100, 40)):
        gemm(blas, "GemmEx", types, ops, sizes)


@each("cublas", "[SDCZ]gemm")
def test_thin_products(blas, name):
    for ops, sizes in ("TN", (150, 3, 70)), ("TN", (5, 150, 70)), ("CN", (37, 21, 1100)), ("NC", (7, 260, 257)):
        gemm(blas, name, name[0] * 3, ["OP_" + it for it in ops], sizes)


@each("cublas", "[SDCZ]gemm")
@pytest.mark.parametrize("way", ["plain"], indirect=True)
def test_long_transposed_factors(blas, name):
    for ops, sizes, beta in ("CT", (150, 130, 260), 0), ("TT", (31, 270, 300), 3):
        gemm(blas, name, name[0] * 3, ["OP_" + it for it in ops], sizes, (2, beta))


@each("cublas", ".gemv(Batched|StridedBatched)?")
def test_gemv(blas, name):
    dtype, count = TYPES[name[0]], [3] * ("Batched" in name)
    for op, (m, n, *increments) in product(
        OPERATIONS, [(300, 70, 1, 1), (3, 37, 2, 3), (37, 5, *((1, 2) if count else (-2, -1)))]
    ):
        a, (alpha, beta) = padded(random(dtype, *count, m, n)), random(dtype, 2)
        full = OPERATIONS[op](exact(a))
        x, y = (
            placed(random(dtype, *count, size), *[1000] * len(count), it)
            for size, it in zip(full.shape[:-3:-1], increments, strict=True)
        )
        expected = alpha * (full @ x[..., None])[..., 0] + beta * exact(y)
        given = [
            [it, step(it), step(it, 0)] if "Strided" in name else [blas.device.pointers(it) if count else it, step(it)]
            for it in (a, x, y)
        ]
        blas.run(name, op, m, n, alpha, *given[0], *given[1], beta, *given[2], *count)
        close(y, expected, 1)


def test_gemv_without_terms(blas):
    """As in the reference BLAS, an empty matrix leaves the result alone, whatever beta is."""
    a, x, y = np.full(9, np.nan, S), np.full(3, np.nan, S), np.ones(3, S)
    blas.run("Sgemv", "OP_N", 3, 0, S.type(1), a, 3, x, 1, S.type(5), y, 1)
    blas.run("Sgemv", "OP_N", 3, 3, S.type(0), a, 3, x, 1, S.type(2), y, 1)
    assert list(y) == [2] * 3


def described(lt, kind, *arguments, **attributes):
    """Attributes have four bytes, unless they are arrays or numpy's scalars."""
    descriptor = lt(kind + "Create", ..., *arguments)
    prefix = {"MatrixLayout": "MATRIX_LAYOUT_", "MatmulDesc": "MATMUL_DESC_"}.get(kind, "MATRIX_TRANSFORM_DESC_")
    for key, value in attributes.items():
        value = np.uint64(lt.device.address(value)) if isinstance(value, np.ndarray) else value
        value = on_host(value) if isinstance(value, np.generic) else on_host(lt.number(value), np.int32)
        lt(kind + "SetAttribute", descriptor, prefix + key, value, value.nbytes)
        found = np.zeros_like(value)
        assert lt(kind + "GetAttribute", descriptor, prefix + key, found, value.nbytes, ...) == value.nbytes
        assert found == value
    return descriptor


def layout(lt, matrix):
    is_in_rows = step(matrix) == 1
    batch = {"BATCH_COUNT": len(matrix), "STRIDED_BATCH_OFFSET": np.int64(step(matrix, 0))} if matrix.ndim == 3 else {}
    size = *matrix.shape[-2:], step(matrix, -2 if is_in_rows else -1)
    return described(lt, "MatrixLayout", matrix.dtype, *size, ORDER=int(is_in_rows), **batch)


def in_rows(values):
    return padded(values.swapaxes(-1, -2), 8).swapaxes(-1, -2)


def matmul(lt, sums, alpha, a, b, beta, c, d, **attributes):
    mode = int(lt.way.has_scalars_on_device)
    descriptor = described(lt, "MatmulDesc", "COMPUTE_" + COMPUTE[sums], TYPES[sums], POINTER_MODE=mode, **attributes)
    layouts, preference = [layout(lt, it) for it in (a, b, c, d)], lt("MatmulPreferenceCreate", ...)
    space, found = np.zeros(1 << 20, np.uint8), on_host([0] * 12, np.uint64)
    lt("MatmulPreferenceSetAttribute", preference, "MATMUL_PREF_MAX_WORKSPACE_BYTES", on_host(space.size), 8)
    assert lt("MatmulAlgoGetHeuristic", descriptor, *layouts, preference, 1, found, ...) == 1
    lt("MatmulAlgoCheck", descriptor, *layouts, found, found.copy())
    of_a, of_b, of_c, of_d = layouts
    alpha, beta = np.array([alpha, beta], TYPES[sums])
    rest = found, space, space.size, lt.device.stream.value
    lt.run("Matmul", descriptor, alpha, a, of_a, b, of_b, beta, c, of_c, d, of_d, *rest)
    for it in layouts:
        lt("MatrixLayoutDestroy", it)
    lt("MatmulPreferenceDestroy", preference)
    lt("MatmulDescDestroy", descriptor)


@each("cublasLt", "Matmul")
@pytest.mark.parametrize("types", [it for it in MIXED if it != "HHH"])
def test_matmul(lt, name, types):
    of_a, of_c = TYPES[types[0]], TYPES[types[1]]
    for count, place, ops in [
        ([], lambda it: padded(it, 8), ("OP_T", "OP_N")),
        ([3], in_rows, ("OP_N", "OP_C" if of_a.kind == "c" else "OP_T")),
    ]:
        values = random(of_a, *count, 40, 24), random(of_a, *count, 24, 16)
        a, b = (place(OPERATIONS[op](it)) for op, it in zip(ops, values, strict=True))
        c, d = map(place, random(of_c, 2, *count, 40, 16))
        matmul(lt, types[2], 2, a, b, -3, c, d, TRANSA=ops[0], TRANSB=ops[1])
        close(d, 2 * exact(values[0]) @ exact(values[1]) - 3 * exact(c))


def gelu(x):
    return x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x**3)))


EPILOGUES = "BIAS RELU RELU_BIAS RELU_AUX RELU_AUX_BIAS GELU GELU_BIAS GELU_AUX GELU_AUX_BIAS"


@pytest.mark.parametrize("epilogue", f"{EPILOGUES} DRELU DRELU_BGRAD DGELU DGELU_BGRAD BGRADA BGRADB".split())
@pytest.mark.parametrize("letter", "SHB")
def test_epilogues(lt, epilogue, letter):
    dtype, (m, n, k), op = TYPES[letter], (48, 24, 16), "OP_T" if epilogue == "BGRADB" else "OP_N"
    a, b, c, d = (padded(random(dtype, *it), 8) for it in [(m, k), (n, k) if op == "OP_T" else (k, n), (m, n), (m, n)])
    bias, right = placed(random(dtype, n if epilogue == "BGRADB" else m), 1), OPERATIONS[op](exact(b))
    aux = placed(random("i1", m // 8, n).view("u1"), 1, 16) if "RELU" in epilogue else padded(random(dtype, m, n), 8)
    attributes = {"BIAS_POINTER": bias} if "BIAS" in epilogue or "BGRAD" in epilogue else {}
    if "AUX" in epilogue or epilogue[0] == "D":
        attributes |= {
            "EPILOGUE_AUX_POINTER": aux,
            "EPILOGUE_AUX_LD": np.int64(128 if "RELU" in epilogue else step(aux)),
        }
    linear = exact(a) @ right / 2 + exact(c) + (exact(bias)[:, None] if "BIAS" in epilogue else 0)
    matmul(lt, "S", 0.5, a, b, 1, c, d, EPILOGUE="EPILOGUE_" + epilogue, TRANSB=op, **attributes)
    kept = np.unpackbits(aux, axis=0, bitorder="little") if "RELU" in epilogue else exact(aux)
    expected = {
        "RELU": np.maximum(linear, 0),
        "GELU": gelu(linear),
        "DRELU": linear * kept,
        "DGELU": linear * gelu(kept + 1e-20j).imag * 1e20,
    }.get(epilogue.split("_")[0], linear)
    # NVIDIA's GELU has an approximate tanh.
    close(d, expected, 100 if PEER and "GELU" in epilogue else 0)
    if "AUX" in epilogue:
        close(kept, linear > 0) if "RELU" in epilogue else close(aux, linear)
    if "BGRAD" in epilogue:
        close(bias, {"BGRADA": exact(a), "BGRADB": right.T}.get(epilogue, expected).sum(axis=1))


def test_an_epilogue_of_a_batch_in_place(lt):
    a, b, c, aux = (padded(random(S, 3, *it), 8) for it in [(48, 16), (16, 24), (48, 24), (48, 24)])
    bias = placed(random(S, 3, 48), 64, 1)
    linear = exact(a) @ b + c + bias[..., None]
    steps = {"BIAS_BATCH_STRIDE": 64, "EPILOGUE_AUX_LD": step(aux), "EPILOGUE_AUX_BATCH_STRIDE": step(aux, 0)}
    attributes = {key: np.int64(it) for key, it in steps.items()} | {"BIAS_POINTER": bias, "EPILOGUE_AUX_POINTER": aux}
    matmul(lt, "S", 1, a, b, 1, c, c, EPILOGUE="EPILOGUE_GELU_AUX_BIAS", **attributes)
    close(aux, linear)
    close(c, gelu(linear))


@each("cublasLt", "MatrixTransform")
def test_transforms(lt, name):
    for of_a, of_c in [(S, S), (TYPES["H"], S)]:
        a, b, c = padded(random(of_a, 3, 24, 40)), in_rows(random(of_c, 3, 40, 24)), in_rows(random(of_c, 3, 40, 24))
        mode = int(lt.way.has_scalars_on_device)
        descriptor = described(lt, "MatrixTransformDesc", S, POINTER_MODE=mode, TRANSA="OP_T")
        first, second = (S.type(2), a, layout(lt, a)), (S.type(-3), b, layout(lt, b))
        lt.run(name, descriptor, *first, *second, c, layout(lt, c), lt.device.stream.value)
        close(c, 2 * exact(a).swapaxes(1, 2) - 3 * exact(b))
        lt("MatrixTransformDescDestroy", descriptor)
