# Every target sets up what it needs, given make, Python 3.14+ and Node 26+.
PYTHON ?= python3
BIN := .venv/bin
NODE_MODULES := node_modules/.package-lock.json
FAST_TESTS := tests/engine tests/ui tests/migrations tests/build/test_layout.py tests/build/test_messages.py

.PHONY: serve site test test-fast lint format bench browser

serve: site
	$(BIN)/python -m tools.serve $(if $(PORT),--port $(PORT)) $(if $(LISTEN),--host $(LISTEN))

site: .venv/site.installed $(NODE_MODULES)
	$(BIN)/python -m tools.build

test: lint site browser
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

# The Python tests that need no build, Node or browser, except those marked `slow`.
test-fast: .venv/dev.installed
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow" $(FAST_TESTS) $(ARGS)

lint: .venv/dev.installed $(NODE_MODULES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	PYTHONPATH=static $(BIN)/lint-imports
	npx biome ci

format: .venv/dev.installed $(NODE_MODULES)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

bench: site browser
	PYTHONPATH=static $(BIN)/python -m tools.bench $(ARGS)

browser: .venv/dev.installed
	$(BIN)/python -m tools.browsers

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

$(NODE_MODULES): package-lock.json
	npm ci
