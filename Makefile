PYTHON ?= python3
BIN := .venv/bin
UV_COMPILE := uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

.PHONY: run test check simulate faults guards bench screenshots pin

run: .venv/run
	$(BIN)/plantleague serve --demo $(ARGS)

test: .venv/develop
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

check: .venv/develop
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PLANTLEAGUE_TEST_POSTGRES= DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

simulate: .venv/develop
	$(BIN)/python -m tests.simulation $(ARGS)

faults: .venv/develop
	$(BIN)/pytest -q tests/faults $(ARGS)

guards: .venv/develop
	$(BIN)/python -m tests.guards $(ARGS)

bench: .venv/develop
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/develop
	$(BIN)/python -m tests.browser.screenshots $(ARGS)

pin:
	$(UV_COMPILE) -o requirements.txt
	$(UV_COMPILE) --extra dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -r requirements.txt
	$(BIN)/python -m pip install -q --disable-pip-version-check --no-deps -e .
	@touch $@

.venv/develop: requirements-dev.txt .venv/run
	$(BIN)/python -m pip install -q --disable-pip-version-check -r requirements-dev.txt
	@touch $@
