# Each target installs what it needs, then builds.

VENV ?= .venv
PEERS ?= .peers
DPCPP ?= $(PEERS)/dpcpp
RELEASE := target/release

.PHONY: build demo test bundle lint bench test-sycl bench-sycl peers dpcpp python

build:
	@scripts/install-packages build
	cargo build --release --locked

demo: build
	@scripts/install-packages clients
	$(CC) -O2 -Wall -Wextra examples/demo.c -o $(RELEASE)/keel-demo -lOpenCL -lclblast -lm
	$(RELEASE)/keel run -- $(RELEASE)/keel-demo

# Every cargo command uses the release profile, so that each dependency is compiled once.
test: lint build
	cargo test --release --locked
	rm -rf target/test-programs && mkdir target/test-programs
	TEST_PROGRAMS="$(CURDIR)/target/test-programs" $(VENV)/bin/pytest -q -n auto $(ARGS)
	$(VENV)/bin/python -m tests.ptx target/test-programs

# Some tests run first, since the modules and programs that they make travel too.
bundle: build python
	$(VENV)/bin/pytest -q -n auto tests/spirv tests/hip/test_programs.py
	scripts/bundle target/keel-tests.tar.xz

lint: python
	@scripts/install-packages build clients linters
	cargo fmt --check
	$(VENV)/bin/clang-format --dry-run --Werror $$(find include tests/check tests/hip -regex '.*\.\(h\|c\|cpp\|cu\|hip\)')
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	cargo clippy --release --locked --all-targets -- -D warnings

YARDSTICK = $(VENV)/bin/python bench/yardstick.py keel=$(RELEASE)/libkeel.so intel=$(PEERS)/intel/etc/OpenCL/vendors

bench: build python peers
	$(YARDSTICK) pocl=$(PEERS)/pocl/etc/OpenCL/vendors $(ARGS)

test-sycl: build python dpcpp
	$(VENV)/bin/python -m tests.sycl "$(DPCPP)" $(ARGS)

bench-sycl: build python peers dpcpp
	"$(DPCPP)/bin/icpx" -fsycl -O2 -fp-model=precise bench/sycl/main.cpp -o $(RELEASE)/sycl-bench \
		-Wl,--disable-new-dtags,-rpath,"$(abspath $(DPCPP))/lib"
	$(YARDSTICK) --only sycl --sycl $(RELEASE)/sycl-bench $(ARGS)

peers:
	@scripts/install-packages clients
	@scripts/install-conda "$(PEERS)/pocl" pocl=7.1
	@scripts/install-conda "$(PEERS)/intel" intel-opencl-rt=2026.2.0

dpcpp:
	@scripts/install-conda "$(DPCPP)" dpcpp_impl_linux-64=2025.3.2

python:
	@scripts/install-packages python
	@scripts/install-python "$(VENV)"
