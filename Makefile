# Each target sets up what it needs in .venv. It takes Python 3.11 or later: make demo PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo review test lint bench soak viewer

# make demo PHOTOS=folder screens your own photographs.
demo: .venv/.installed
	$(BIN)/fundus-pacs demo $(if $(PHOTOS),"$(PHOTOS)")

# The demo, left running with its review pages.
review: .venv/.installed
	$(BIN)/fundus-pacs demo --stay $(if $(PHOTOS),"$(PHOTOS)")

test: .venv/.installed
	$(BIN)/python -m pytest

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Orthanc cannot be bound to one address, so it gets loopback alone where this user may arrange that.
ISOLATED = $(if $(shell unshare --net ip link set lo up 2>/dev/null && echo yes),unshare --net sh -c 'ip link set lo up && exec "$$@"' --)

# make bench ONLY="hdls seg" runs some sections, and ONLY=--help lists them.
# It needs Linux, Orthanc, DCMTK, PostgreSQL and Redis.
bench: .venv/.installed
	$(ISOLATED) $(BIN)/python -m benchmarks $(ONLY)

soak: .venv/.installed
	$(BIN)/python -m benchmarks.soak

# Opens results in the OHIF viewer. It needs npm, Chromium and Orthanc.
viewer: .venv/.installed build/ohif/package/dist
	OHIF_DIST=build/ohif/package/dist $(BIN)/python -m pytest -m viewer

build/ohif/package/dist:
	mkdir -p build/ohif
	cd build/ohif && tar xzf "$$(npm pack --silent @ohif/app@3.13.2)"

.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: give PYTHON=...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable '.[dev,baselines]'
	touch $@
