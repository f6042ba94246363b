PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000
# Each process has a PostgreSQL and a build of its own.
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile

.PHONY: demo test test-slow lint mutate bench prices fingerprint

demo: .venv/installed  ## Serve a made-up workspace, and print a link that signs in
	$(BIN)/tallymark demo --port $(PORT)

test: lint  ## Everything but the slow suite. The pytest run includes dbt's tests
	$(PYTEST)

test-slow: .venv/installed-dev  ## Browser, fault and install tests
	$(PYTEST) -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models

mutate: .venv/installed-dev  ## How many one-word slips in the SQL does dbt build refuse?
	PYTHONPATH=tests/python $(BIN)/python -m mutation $(ARGS)

bench: .venv/installed-bench  ## Print the figures of docs/speed.md
	$(BIN)/python -m bench $(ARGS)

prices: .venv/installed-dev  ## Regenerate the default prices from the newest genai-prices
	$(BIN)/pip install --quiet --upgrade genai-prices
	$(BIN)/python -m tallymark.tooling.price_seed seeds/default_prices.csv
	@echo "Now pin this in the dev extra of pyproject.toml: $$($(BIN)/pip freeze | grep -i '^genai.prices=')"

fingerprint: .venv/installed  ## Before a release: test the dbt project, so that a first `serve` of it need not
	folder=$$(mktemp -d); trap 'rm -rf "$$folder"' EXIT; \
	TALLYMARK_DATABASE_URL= TALLYMARK_DATA_DIR=$$folder $(BIN)/tallymark build --project-dir .
	$(BIN)/python -c 'from tallymark.tooling.building.project import *; print(fingerprint(BUNDLED))' \
		> serve/tallymark/tooling/building/tested-fingerprint

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Tallymark needs Python 3.11 to 3.13: set PYTHON" if not (3, 11) <= sys.version_info < (3, 14) else 0)'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed

.venv/installed-bench: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[bench]'
	touch $@ .venv/installed
