PYTHON ?= python3
BIN := .venv/bin
PREFLIGHT := $(BIN)/python -m cppn_app.system.preflight

.PHONY: run test lint kernel benchmark bundle

run: .venv/installed
	@if $(PREFLIGHT) display; then $(BIN)/cppn-studio; else \
		echo "There is no display, so breeding a contact sheet instead."; \
		$(BIN)/cppn evolve -o contact-sheet; fi

test: .venv/installed-dev
	@QT_QPA_PLATFORM=offscreen $(PREFLIGHT) libraries
	@$(MAKE) --no-print-directory --jobs 2 lint kernel
	$(BIN)/pytest --numprocesses auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Or each of pytest's workers would compile it.
kernel: .venv/installed-dev
	$(BIN)/python -c 'from cppn.rendering.engine import ENGINE; ENGINE.wait()'

# One at a time: make benchmark ONLY=renderer
benchmark: .venv/installed-dev
	$(BIN)/python tests/benchmarks $(ONLY)

bundle: .venv/installed-bundle
	$(BIN)/python app/bundle

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv. This happens once, and takes a minute or two."
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ .venv/installed
