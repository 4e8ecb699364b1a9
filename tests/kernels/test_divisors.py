"""Division by a value that is fixed for the launch, for which a device may use a reciprocal."""

import numpy as np
import pytest

from tests.support.opencl import same, shared_cl

TYPES = {"int": np.int32, "uint": np.uint32, "long": np.int64, "ulong": np.uint64}
SOURCE = """typedef struct { char unused; T value; } Shape;
kernel void k(global T *o, global const T *numbers, T a, Shape shape) {
    size_t i = get_global_id(0);
    T n = numbers[i], divisors[] = {a, (ulong)a * shape.value, max(a, shape.value), get_global_size(0) + a / 2};
    for (int j = 0; j < 4; j++) o[8 * i + j] = n / divisors[j], o[8 * i + 4 + j] = n % divisors[j];
}"""


def quotient(n, divisor):
    return abs(n) // abs(divisor) * (-1 if (n < 0) != (divisor < 0) else 1)


@pytest.mark.parametrize("name", TYPES)
def test_quotients_and_remainders(name):
    cl, dtype = shared_cl(), TYPES[name]
    kernel, limits = cl.kernel(SOURCE, f"-DT={name}"), np.iinfo(dtype)

    def wrapped(number):
        return (number - limits.min) % 2**limits.bits + limits.min

    powers = [2**n + step for n in (1, 2, 7, 16, 30, 31, 32, 62, 63) for step in (-1, 0, 1)]
    numbers = sorted({wrapped(sign * n) for n in [*powers, 10, 641, 0x9E3779B97F4A7C15] for sign in (1, -1)})
    for a in filter(None, numbers):
        divisors = [a, wrapped(a * 3), max(a, 3), wrapped(len(numbers) + quotient(a, 2))]
        out = np.zeros((len(numbers), 2, 4), dtype)
        shape = np.array([0, 3], dtype).view(f"V{limits.bits // 4}")[0]
        cl.run(kernel, len(numbers), None, out, np.array(numbers, dtype), dtype(a), shape)
        for column, divisor in enumerate(divisors):
            if divisor:
                want = [[wrapped(quotient(n, divisor)), wrapped(n - divisor * quotient(n, divisor))] for n in numbers]
                same(out[:, :, column], np.array(want, dtype))
