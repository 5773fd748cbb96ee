PYTHON ?= python3
CORES ?= 2
UV_VERSION := 0.13.15
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: run test test-fast test-long lint install lock

run: install
	@"$(BIN)/snakemake" --cores $(CORES) --config summary=0
	@cat results/report/summary.txt

test: install
	"$(BIN)/pytest" --numprocesses $(CORES) --dist loadgroup -m "not long"

test-fast: install
	"$(BIN)/pytest" --numprocesses $(CORES) -m "not (slow or pipeline or long)"

test-long: install
	"$(BIN)/pytest" --numprocesses $(CORES) --dist loadgroup -m long

lint: install
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

install: .venv/installed

.venv/bin/uv:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14) and "LumeSage needs Python 3.11, 3.12 or 3.13. Name one: make run PYTHON=python3.13")'
	@# Debian's Python has no ensurepip without a further system package, but its pip can fill the environment.
	$(PYTHON) -m venv .venv || $(PYTHON) -m venv --without-pip .venv
	"$(BIN)/python" -m pip install --quiet uv==$(UV_VERSION) || $(PYTHON) -m pip --python .venv install --quiet uv==$(UV_VERSION)

.venv/installed: requirements.lock pyproject.toml | .venv/bin/uv
	"$(BIN)/uv" pip install --quiet --python .venv --compile-bytecode --no-deps -r requirements.lock -e .
	@"$(BIN)/python" -m compileall -q src
	touch $@

# One version of each package for every Python, since versions are part of the rerun keys.
lock: | .venv/bin/uv
	echo ./packaging/headless-opencv | "$(BIN)/uv" pip compile --quiet pyproject.toml - --extra dev \
		--universal --fork-strategy fewest --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" -o requirements.lock
