"""The CUDA program that runs some forms, and the reading of its results."""

import re
from dataclasses import dataclass, field

import numpy as np

from tests.inline_ptx.inputs import CONSTRAINTS, SLOTS, THREADS, values_of

OPERAND = re.compile(r"<(=?)(?:([a-z]+):)?([a-z]\w*)>")
TYPES = {"h": "unsigned short", "r": "unsigned", "l": "Word", "f": "float", "d": "double"}
FORMS_IN_KERNEL = 16
START = f"""#include <cstdio>
#include <cstring>
typedef unsigned long long Word;
constexpr int threads = {THREADS};
struct alignas(16) Cell {{ Word words[2]; }};
template <class T> __device__ T from_bits(Word bits) {{ T x; memcpy(&x, &bits, sizeof x); return x; }}
template <class T> __device__ Word to_bits(T x) {{ Word bits = 0; memcpy(&bits, &x, sizeof x); return bits; }}
#define KERNEL(name) __global__ void __launch_bounds__(256) name(const Word *inputs, Word *outputs, Cell *cells)
#define BEGIN \\
    extern __shared__ __align__(1024) Cell staged[]; \\
    const int n = blockIdx.x * blockDim.x + threadIdx.x; \\
    Cell own, *in_global = cells + n, *in_shared = staged + threadIdx.x, *in_local = &own;
"""
MAIN = """
int main(int, char **paths) {
    Word *inputs, *outputs;
    Cell *cells;
    cudaMallocManaged(&inputs, input_words * 8), cudaMallocManaged(&outputs, output_words * 8);
    cudaMalloc(&cells, 2 * threads * sizeof(Cell));
    if (fread(inputs, 8, input_words, fopen(paths[1], "rb")) != input_words) return 2;
    for (auto kernel : kernels) kernel<<<threads / 256, 256, 256 * sizeof(Cell)>>>(inputs, outputs, cells);
    cudaError_t refusal = cudaGetLastError(), error = refusal ? refusal : cudaDeviceSynchronize();
    if (error) return fprintf(stderr, "%s\\n", cudaGetErrorString(error)), 1;
    return fwrite(outputs, 8, output_words, fopen(paths[2], "wb")) != output_words;
}
"""


def width(kind: str) -> int:
    """Of the memory that holds a value of a type of PTX."""
    return 32 if kind.endswith("x2") else int(re.sub(r"\D", "", kind))


@dataclass
class Statement:
    """One form as a block of C++."""

    form: str
    first_output: int
    # The kinds of the inputs, by slot, and of the outputs.
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)

    def take(self, kind: str) -> str:
        row = list(CONSTRAINTS).index(kind) * SLOTS + len(self.inputs) % SLOTS
        self.inputs.append(kind)
        return f"inputs[{row} * threads + n]"

    def give(self, kind: str, value: str) -> None:
        self.after.append(f"outputs[{self.first_output + len(self.outputs)} * threads + n] = to_bits({value});")
        self.outputs.append(kind)

    def cell(self, space: str, kind: str) -> str:
        """Fills the cell with copies of two inputs, gives its words as outputs, and returns its operand."""
        pointer = "in_shared" if space == "generic" else f"in_{space}"
        copies = sum(1 << shift for shift in range(0, 64, width(kind)))
        for word in range(2):
            self.before.append(f"{pointer}->words[{word}] = {self.take(kind)} * {copies}ull;")
            self.give(kind, f"{pointer}->words[{word}]")
        if space == "shared":
            return f'"r"((unsigned)__cvta_generic_to_shared({pointer}))'
        return f'"l"(__cvta_generic_to_local({pointer}))' if space == "local" else f'"l"({pointer})'

    def source(self) -> str:
        results: list[str] = []
        arguments: list[str] = []
        first, last = [], []
        output_count = self.form.count("<=") - self.form.count("<= ")

        def operand(match: re.Match[str]) -> str:
            is_output, space, kind = match.groups()
            number = len(results) if is_output else output_count + len(arguments)
            constraint = CONSTRAINTS.get(kind, "l")
            if is_output:
                self.before.append(f"{TYPES[constraint]} result{number};")
                self.give(kind, f"result{number}")
                results.append(f'"=&{constraint}"(result{number})')
            elif space:
                arguments.append(self.cell(space, kind))
            elif kind in ("uniform", "spare"):
                arguments.append('"l"(inputs + 5)' if kind == "uniform" else '"l"(cells + threads)')
            else:
                arguments.append(f'"{constraint}"(from_bits<{TYPES[constraint]}>({self.take(kind)}))')
            if kind not in ("pred", "seldom"):
                return f"%{number}"
            first.append(f".reg .pred truth{number};")
            if is_output:
                last.append(f"selp.u32 %{number}, 1, 0, truth{number};")
            else:
                first.append(f"setp.ne.u32 truth{number}, %{number}, 0;")
            return f"truth{number}"

        body = OPERAND.sub(operand, self.form.replace("%", "%%").replace("/**/", " "))
        text = " ".join(["{", *first, body, *last, "}"])
        statement = f'asm volatile("{text}" : {", ".join(results)} : {", ".join(arguments)} : "memory");'
        meeting = ["__syncwarp();"] if "<shared:" in self.form else []
        return "    { " + " ".join([*self.before, *meeting, statement, *meeting, *self.after]) + " }\n"


class Program:
    """It takes the paths of the inputs' table and of its results."""

    def __init__(self, forms: list[str]):
        self.statements, blocks, count = [], [], 0
        for form in forms:
            self.statements.append(Statement(form, count))
            blocks.append(self.statements[-1].source())
            count += len(self.statements[-1].outputs)
        starts = range(0, len(forms), FORMS_IN_KERNEL)
        kernels = [f"KERNEL(from_{n}) {{\n    BEGIN\n{''.join(blocks[n : n + FORMS_IN_KERNEL])}}}\n" for n in starts]
        self.source = (
            START
            + "".join(kernels)
            + f"decltype(&from_0) kernels[] = {{{', '.join(f'from_{n}' for n in starts)}}};\n"
            + f"constexpr size_t input_words = {len(CONSTRAINTS) * SLOTS} * threads;\n"
            + f"constexpr size_t output_words = {count} * threads;\n"
            + MAIN
        )

    def results(self, output: bytes) -> dict[str, list[np.ndarray]]:
        """For each form, the bits of each output, with one NaN for all."""
        rows = np.frombuffer(output, np.uint64).reshape(-1, THREADS)
        return {
            it.form: [with_one_nan(rows[it.first_output + n], kind) for n, kind in enumerate(it.outputs)]
            for it in self.statements
        }


def with_one_nan(words: np.ndarray, kind: str) -> np.ndarray:
    infinity = {"f16": 0x7C00, "bf16": 0x7F80, "f32": 0x7F800000, "tf32": 0x7F800000, "f64": 0x7FF << 52}
    element = kind.removesuffix("x2")
    if element not in infinity:
        return words
    parts = words.view(f"u{width(element) // 8}").copy()
    magnitude = np.iinfo(parts.dtype).max >> 1
    parts[parts & magnitude > infinity[element]] = magnitude
    return parts.view(np.uint64)


def numbers(words: np.ndarray, kind: str) -> np.ndarray:
    bits = width(kind.removesuffix("x2"))
    count = 2 if kind.endswith("x2") else 1
    return words.view(f"f{bits // 8}").reshape(THREADS, -1)[:, :count].astype(np.float64)


def operands_of(statement: Statement) -> list[np.ndarray]:
    return [values_of(kind, slot % SLOTS) for slot, kind in enumerate(statement.inputs)]
