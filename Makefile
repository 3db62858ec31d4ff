# Each task does its own set-up. Only the `test-` tasks need more than Python, git and make.

ifeq ($(OS),Windows_NT)
PYTHON ?= python
SCRIPTS := Scripts
else
PYTHON ?= python3
SCRIPTS := bin
endif
BIN := .venv/$(SCRIPTS)
READY := .venv/ready
PRODUCT := .tools/product
AGENTS := .tools/agents/ready
TESTS ?= -n auto
WINDOWS ?= .tools/windows
WINDOWS_TESTS ?= tests
GENERATED := docs/commands.md docs/terminal.svg

.PHONY: help demo test test-hosts test-tools test-windows coverage lint docs locales lock pin-release

help: ## List the tasks
	@grep -E '^[a-z-]+:.*## ' Makefile | sed -E 's/:.*## /\t/' | expand -t 14

demo: $(PRODUCT)/ready ## See what an agent is told, in a throwaway repository
	@$(PRODUCT)/$(SCRIPTS)/ruledout demo

test: $(READY) ## Run the tests
	$(BIN)/python -m pytest -q -n auto --dist worksteal

test-hosts: $(READY) $(AGENTS) ## Run the real agent CLIs against a scripted model (needs npm)
	$(BIN)/python -m tests.support.offline $(BIN)/python -m pytest -q -n 2 -m hosts

test-tools: $(READY) ## Test the installers, pre-commit, the Action and the report (needs chromium and actionlint)
	$(BIN)/python -m pytest -q -n 2 -m tools

test-windows: $(READY) ## Run the tests that need no git on a Windows Python (needs Wine and micromamba)
	$(BIN)/python -m scripts.wine $(WINDOWS) -q $(WINDOWS_TESTS)

coverage: $(READY) ## List the modules that the tests run least, weakest last; TESTS=tests/core narrows it
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest -q $(TESTS); tested=$$?; \
		$(BIN)/coverage combine -q && $(BIN)/coverage html -q -d build/coverage/html && \
		$(BIN)/coverage report && exit $$tested

lint: $(READY) ## Check style, types, layers and generated docs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cog --check -I . $(GENERATED)
	$(BIN)/python -m scripts.catalogues --check

docs: $(READY) ## Regenerate the command reference and the README's picture; with chromium, the report's picture
	$(BIN)/cog -r -I . $(GENERATED)
	$(BIN)/python -m scripts.report_picture

locales: $(READY) ## Update and compile the translations; NEW=fr starts a language
	$(BIN)/python -m scripts.catalogues $(NEW)

lock: $(READY) ## Pin the dependencies again
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --all-extras --group dev --no-annotate \
		--custom-compile-command "make lock" -o requirements.lock pyproject.toml

pin-release: $(READY) ## Record what this version stores and answers, for every later one to honour
	$(BIN)/python -m tests.releases.record

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.lock -e .
	touch $@

# ruledout and its own dependencies, with no development tool. Most of their modules are never loaded, or compiled.
$(PRODUCT)/ready: pyproject.toml requirements.lock
	$(PYTHON) -m venv $(@D)
	$(@D)/$(SCRIPTS)/python -m pip install -q --no-compile -c requirements.lock -e .
	touch $@

$(AGENTS): tests/hosts/package.json
	mkdir -p $(@D)
	cp $< $(@D)
	npm install --prefix $(@D) --ignore-scripts --no-audit --no-fund
	touch $@
