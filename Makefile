# Each target builds .venv first, with the versions pinned in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check -c constraints.txt -e

.PHONY: chat install extras test lint lock

chat: install
	@$(BIN)/balcao chat $(ARGS)

install: .venv/base.stamp

# Everything optional: torch for training, PostgreSQL's driver and the Rasa SDK.
extras: .venv/extras.stamp

test: .venv/dev.stamp
	$(BIN)/pytest $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv. Run it after a change to the dependencies in pyproject.toml.
lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-strip-markers --no-annotate --quiet --custom-compile-command 'make lock' -o constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Balcão needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/base.stamp: SPEC := .
.venv/dev.stamp: SPEC := .[dev]
.venv/extras.stamp: SPEC := .[train,postgres,rasa]
.venv/%.stamp: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing $(SPEC) into .venv..." >&2
	@$(INSTALL) '$(SPEC)' --quiet
	@$(BIN)/python -m compileall -q src
	@touch $@
