PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
NAME ?= $(filter-out __% usable%,$(basename $(notdir $(wildcard benchmarks/*))))

.PHONY: run test lint bench

run: .venv/installed
	@$(BIN)/ontoquiz serve --demo --port $(PORT)

# The second run repeats the database tests on PostgreSQL. They skip where it is not installed.
test: export PYTHONDONTWRITEBYTECODE :=
test: .venv/installed-dev
	$(BIN)/pytest -q -n 2 --dist worksteal
	$(BIN)/pytest -q -n 2 --dist worksteal --postgres

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	@for name in $(NAME); do $(BIN)/python -m benchmarks.$$name || exit; done

# pip does not compile an editable install, and with PYTHONDONTWRITEBYTECODE every command would then do so afresh.
.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Ontoquiz needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.txt
	$(BIN)/python -m pip install -q --no-deps -e .
	$(BIN)/python -m compileall -q $(dir $(wildcard */__init__.py))
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	@touch $@
