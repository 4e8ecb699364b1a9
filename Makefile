# `make demo`, `make test` and `make bench` each install what they need, then build.

VENV ?= .venv
PEERS ?= .peers
RELEASE := target/release

.PHONY: build demo test lint bench python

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
	$(VENV)/bin/pytest -q -n auto $(ARGS)

lint: python
	@scripts/install-packages build clients linters
	cargo fmt --check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	cargo clippy --release --locked --all-targets -- -D warnings

bench: build python
	@scripts/install-packages clients
	@scripts/install-peers "$(PEERS)"
	$(VENV)/bin/python bench/yardstick.py keel=$(RELEASE)/libkeel.so \
		pocl=$(PEERS)/pocl/etc/OpenCL/vendors intel=$(PEERS)/intel/etc/OpenCL/vendors $(ARGS)

python:
	@scripts/install-packages python
	@scripts/install-python "$(VENV)"
