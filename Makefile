PYTHON ?= python3
BIN = .venv/bin
PYTEST = $(BIN)/python -m pytest -n auto --dist worksteal

all: setup
	$(BIN)/curvewright forge --random --bits 256 --seed sample -o out

setup: .venv/installed

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) tests/system_packages.py --python
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --require-hashes -r requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation -e .
	touch $@

test: setup
	$(BIN)/python tests/system_packages.py
	$(PYTEST) -m "not long"

test-long: setup
	$(BIN)/python tests/system_packages.py
	$(BIN)/python tests/current_compilers.py
	$(PYTEST) -m long

test-full: setup
	$(BIN)/python tests/system_packages.py
	$(BIN)/python tests/current_compilers.py
	$(PYTEST) --full

# Of the 256 shards of the exhaustive tests, one or a range. By default the commit's hash chooses one.
# A copy of the source without its history takes the first.
SHARD ?= $(if $(wildcard .git),$(shell git rev-parse HEAD),1)
test-shard: setup
	$(BIN)/python tests/system_packages.py
	$(BIN)/python tests/current_compilers.py
	$(PYTEST) --shard $(SHARD)

mutants: setup
	$(BIN)/python tests/mutation/run.py

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

generated: setup
	$(BIN)/curvewright gen curve P-256 --prefix p256 --table-size 4 -o generated/p256
	$(BIN)/curvewright gen curve P-256 --target cortex-m4 --optimize size -o generated/p256-cortex-m4-size
	$(BIN)/curvewright gen cm -D 232,472,9640,12011 --bits 192 --target cortex-m4 -o generated/cm-weber-tables

docs: setup
	$(BIN)/sphinx-build --quiet --fail-on-warning --keep-going docs docs/build

verdicts: setup
	$(BIN)/curvewright reproduce --format markdown > docs/verdicts.new && mv docs/verdicts.new docs/verdicts.md

notebook: setup
	$(BIN)/python tests/tour_notebook.py

chart: setup
	$(BIN)/curvewright bench ecdh --json > docs/pictures/peers.new && mv docs/pictures/peers.new docs/pictures/peers.json
	$(BIN)/python docs/pictures/draw_peers.py docs/pictures/peers.svg

papers: setup
	$(BIN)/python tests/system_packages.py texlive-latex-recommended texlive-pictures
	$(MAKE) -C papers CURVEWRIGHT=$(abspath $(BIN))/curvewright

# The fastest libraries, for `curvewright bench`. Needs cargo.
peers: setup
	$(BIN)/python -m curvewright.benchmarks.peers

# Needs uv.
lock:
	uv pip compile pyproject.toml --all-extras --universal --generate-hashes --no-header --no-annotate \
		--python-version 3.11 --quiet -o requirements.lock

.PHONY: all setup test test-long test-full test-shard mutants lint generated docs verdicts notebook chart papers peers lock
