PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# More than two cores' worth, since the tests with a browser or a broker spend much of their time waiting.
WORKERS ?= 3

.PHONY: run hall card test lint screens pictures bench fuzz test-system

run: $(VENV)/.run
	$(BIN)/crokiclock sim $(ARGS)

hall: $(VENV)/.run
	$(BIN)/python -m crokiclock.sim.hall $(ARGS)

card: | $(BIN)/pip
	$(BIN)/python systemd/make_card.py dist/card

test: $(VENV)/.test
	$(BIN)/python -m compileall -q crokiclock
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(ARGS)

lint: $(VENV)/.lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

screens: $(VENV)/.test
	$(BIN)/pytest -q -n auto tests/screens --refresh-screens

pictures: screens
	$(BIN)/python -m tests.screens.pictures
	$(BIN)/python -m tests.browser.pictures

bench: $(VENV)/.test
	$(BIN)/python -m compileall -q crokiclock tests/bench
	$(BIN)/python -m tests.bench $(ARGS)

fuzz: $(VENV)/.fuzz
	for reader in settings script journal; do $(BIN)/python -m tests.fuzz $$reader $(or $(SECONDS),60) || exit; done

test-system:
	tests/system/run

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --loglevel=error

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
