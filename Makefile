# Each target installs what it needs, then builds.

VENV ?= .venv
PEERS ?= .peers
DPCPP ?= $(PEERS)/dpcpp
LEVEL_ZERO ?= $(PEERS)/level-zero
LIBRARIES := .peers/libraries
RELEASE := target/release
KEEL := $(RELEASE)/keel
ICPX = "$(DPCPP)/bin/icpx" -fsycl -O2 -fp-model=precise -Wl,--disable-new-dtags,-rpath,"$(abspath $(DPCPP))/lib"

.PHONY: build dist test-dist demo test bundle lint bench bench-apps test-sycl bench-sycl bench-level-zero sycl-bench peers dpcpp level-zero python
.PHONY: example-c example-pyopencl example-sycl example-hip example-cuda example-rust example-mpi

build:
	@scripts/install-packages build
	@scripts/install-libraries $(LIBRARIES)
	cargo build --release --locked
	@scripts/build-toolkits $(RELEASE) $(LIBRARIES)

dist: build python
	rm -rf dist && mkdir dist
	$(VENV)/bin/hatchling build --target wheel
	packages/deb dist
	packages/tarball dist

test-dist: dist
	$(VENV)/bin/pytest -q tests/packages --dist-folder=dist $(ARGS)

example-c: demo

example-pyopencl: build python
	$(KEEL) run -- $(VENV)/bin/python examples/mandelbrot.py target/mandelbrot.png

example-sycl: build dpcpp
	$(ICPX) examples/pi.cpp -o target/pi
	$(KEEL) run -- target/pi

example-hip: build
	$(KEEL) hipcc examples/dice.hip -o target/dice && target/dice

example-cuda: build
	$(KEEL) nvcc examples/heat.cu -o target/heat && target/heat

example-rust: build
	cargo run --release --locked --example primes

example-mpi: build
	@scripts/install-packages clients mpi
	mpicc -O2 examples/halo.c -o target/halo -lOpenCL -lm
	$(KEEL) run -- mpirun --oversubscribe -n 8 target/halo

demo: build
	@scripts/install-packages clients
	$(CC) -O2 -Wall -Wextra examples/demo.c -o $(RELEASE)/keel-demo -lOpenCL -lclblast -lm
	$(KEEL) run -- $(RELEASE)/keel-demo

# Tests of every API.
LOCK_ORDER_TESTS := tests/load tests/gpu/test_order.py tests/api/test_events.py tests/zero \
	tests/hip/test_devices.py tests/hip/test_exports.py \
	$(foreach name,blas cuda_captures cuda_conditionals cuda_faults cuda_functions cuda_graphs cuda_limits cuda_memory cuda_per_thread \
		cuda_pools cuda_recovery cuda_textures errors fusion graphs lazy_module memory memset_async rtc streams_events symbol_reset, \
		'tests/hip/test_programs.py::test_program[$(name)]')

# The driver's debug build asserts the order of its locks.
test: lint build
	cargo test --locked
	cargo build --locked -p libkeel
	ln -f $(KEEL) target/debug/
	ln -sfn $(addprefix ../release/,keel-compiler toolkits hip-programs zero-cases spirv-samples) target/debug/
	rm -rf target/test-programs && mkdir target/test-programs
	TEST_PROGRAMS="$(CURDIR)/target/test-programs" $(VENV)/bin/pytest -q -n auto $(ARGS)
	$(VENV)/bin/pytest -q -n auto --build=target/debug $(LOCK_ORDER_TESTS)
	$(VENV)/bin/python -m tests.ptx target/test-programs

# Some tests run first, since the modules and programs that they make travel too.
bundle: build python
	cargo build --locked --examples
	$(VENV)/bin/pytest -q -n auto tests/spirv tests/hip/test_programs.py tests/cuda/test_programs.py \
		tests/inline_ptx/test_instructions.py tests/zero
	scripts/bundle target/keel-tests.tar.xz

lint: python
	@scripts/install-packages build clients linters
	cargo fmt --check
	$(VENV)/bin/clang-format --dry-run --Werror $$(find examples include toolkits tests/check tests/cuda/programs tests/cuda/project tests/hip tests/zero -regex '.*\.\(h\|c\|cpp\|cu\|hip\)')
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	$(VENV)/bin/python bench/results.py check
	cargo clippy --release --locked --all-targets -- -D warnings

COMPARE = $(VENV)/bin/python bench/compare.py keel=$(RELEASE)/libkeel.so intel=$(PEERS)/intel/etc/OpenCL/vendors

bench: build python peers
	$(COMPARE) pocl=$(PEERS)/pocl/etc/OpenCL/vendors $(ARGS)

bench-apps: build python peers
	@scripts/install-applications "$(PEERS)/apps"
	$(VENV)/bin/python bench/applications.py "$(PEERS)/apps" keel=$(RELEASE)/libkeel.so \
		intel=$(PEERS)/intel/etc/OpenCL/vendors pocl=$(PEERS)/pocl/etc/OpenCL/vendors $(ARGS)

test-sycl: build python dpcpp level-zero
	$(VENV)/bin/python -m tests.sycl "$(DPCPP)" $(ARGS)
	$(VENV)/bin/python -m tests.sycl "$(DPCPP)" --level-zero "$(LEVEL_ZERO)" $(ARGS)

bench-sycl: build python peers sycl-bench
	$(COMPARE) --only sycl --sycl $(RELEASE)/sycl-bench $(ARGS)

bench-level-zero: build python level-zero sycl-bench
	@scripts/install-packages clients
	$(VENV)/bin/python bench/level_zero.py "$(LEVEL_ZERO)" --sycl $(RELEASE)/sycl-bench $(ARGS)

sycl-bench: build dpcpp
	$(ICPX) bench/sycl/main.cpp -o $(RELEASE)/sycl-bench

peers:
	@scripts/install-packages clients
	@scripts/install-conda "$(PEERS)/pocl" pocl=7.1
	@scripts/install-conda "$(PEERS)/intel" intel-opencl-rt=2026.2.0

dpcpp:
	@scripts/install-conda "$(DPCPP)" dpcpp_impl_linux-64=2025.3.2

level-zero:
	@scripts/install-conda "$(LEVEL_ZERO)" level-zero=1.33.1

python:
	@scripts/install-packages python
	@scripts/install-python "$(VENV)"
