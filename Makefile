PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow lint bench browsers

run: .venv/run.ready
	@$(BIN)/its build
	@$(BIN)/its rankings --limit 10

test: .venv/test.ready
	$(BIN)/pytest -q -n auto -m "not slow"

test-slow: .venv/test.ready
	$(BIN)/pytest -q -n auto -m slow

lint: .venv/lint.ready .venv/test.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/bench.ready
	$(BIN)/python benchmarks/run.py

# For the tests of Firefox and of accessibility, which are skipped without them.
browsers: | $(BIN)/python
	npm install --silent --no-save --no-package-lock --prefix .venv/axe axe-core@4
	test -x .venv/firefox/bin/geckodriver || micromamba create -y -q -p "$(CURDIR)/.venv/firefox" -c conda-forge firefox geckodriver

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/%.ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
