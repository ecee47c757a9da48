PYTHON ?= python3
BIN := .venv/bin
INSTALL ?= $(BIN)/python -m pip install -q --disable-pip-version-check
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
UV_COMPILE := uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

# Scripts, styles and templates that are listed in .lint-exempt join when a change rewrites them.
LINTED = $(filter-out $(shell cat .lint-exempt),$(shell find plantleague -name '*.$(1)'))

.PHONY: run test test-slow check format simulate faults guards fuzz properties bench screenshots codes pin

run: .venv/run
	$(BIN)/plantleague serve --demo $(ARGS)

test: .venv/develop
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: .venv/develop
	$(PYTEST) -m slow $(ARGS)

check: .venv/develop node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	npx biome check --error-on-warnings biome.json $(call LINTED,js) $(call LINTED,css)
	$(BIN)/djlint --lint --check --quiet $(call LINTED,html)
	$(BIN)/mypy
	$(BIN)/lint-imports
	PLANTLEAGUE_TEST_POSTGRES= DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

format: .venv/develop node_modules/.package-lock.json
	$(BIN)/ruff format .
	npx biome check --write biome.json $(call LINTED,js) $(call LINTED,css)
	-$(BIN)/djlint --reformat --quiet $(call LINTED,html)

simulate: .venv/develop
	$(BIN)/python -m tests.simulation $(ARGS)

faults: .venv/develop
	$(BIN)/pytest -q tests/faults $(ARGS)

guards: .venv/develop
	$(BIN)/python -m tests.guards $(ARGS)

fuzz: .venv/develop
	PLANTLEAGUE_TEST_REPEAT=$${PLANTLEAGUE_TEST_REPEAT:-8} $(BIN)/pytest -q -rP tests/fuzzing tests/limits $(ARGS)

properties: .venv/develop
	PLANTLEAGUE_TEST_REPEAT=$${PLANTLEAGUE_TEST_REPEAT:-50} $(BIN)/pytest -q tests/engine/*/live/test_properties.py $(ARGS)

bench: .venv/develop
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/develop
	$(BIN)/python -m tests.browser.screenshots $(ARGS)

codes: .venv/develop
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m tests.plantleague.api.error_codes

pin:
	$(UV_COMPILE) -o requirements.txt
	$(UV_COMPILE) --extra dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

.venv/run: requirements.txt pyproject.toml | $(BIN)/python
	$(INSTALL) -r requirements.txt
	$(INSTALL) --no-deps -e .
	@touch $@

.venv/develop: requirements-dev.txt .venv/run
	$(INSTALL) -r requirements-dev.txt
	@touch $@
