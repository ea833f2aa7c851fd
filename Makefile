# Each target builds .venv first, with the versions pinned in constraints.txt.
VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check -c constraints.txt -e

.PHONY: chat install extras test lint lock

chat: install
	@$(BIN)/balcao chat $(ARGS)

install: .venv/base.stamp

# Everything optional: torch for training, PostgreSQL's driver and the Rasa SDK.
extras: .venv/extras.stamp

test: .venv/dev.stamp
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv. Run it after a change to the dependencies in pyproject.toml.
lock:
	uv pip compile pyproject.toml --all-extras --universal --upgrade --python-version $(VERSION) \
		--no-strip-markers --no-annotate --quiet --custom-compile-command 'make lock' -o constraints.txt

$(BIN)/python$(VERSION):
	@$(PYTHON) -c 'import sys; sys.exit(not sys.version.startswith("$(VERSION)."))' || \
		{ echo "Balcão needs Python $(VERSION). Install it, or run make PYTHON=/path/to/it" >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv

.venv/base.stamp: SPEC := .
.venv/dev.stamp: SPEC := .[dev]
.venv/extras.stamp: SPEC := .[train,postgres,rasa]
.venv/%.stamp: pyproject.toml constraints.txt | $(BIN)/python$(VERSION)
	@echo "Installing $(SPEC) into .venv..." >&2
	@$(INSTALL) '$(SPEC)' --quiet
	@$(BIN)/python -m compileall -q src
	@touch $@
