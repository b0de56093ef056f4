# Every target sets up what it needs in .venv. To choose the interpreter: make test PYTHON=python3.13
PYTHON ?= python3
JOBS ?= 2

VENV := .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest -n $(JOBS) --dist worksteal
NODE_TOOLS := node_modules/.installed
SDK := bot/railtracks_bot/web/static/activity/discord-sdk.mjs

.PHONY: help demo run activity test test-slow test-all check bench pictures catalogues

help:
	@echo "make demo       play in a simulated Discord in the browser; needs no token"
	@echo "make run        run the bot; needs DISCORD_TOKEN"
	@echo "make activity   bundle Discord's SDK, for the Activity; needs Node"
	@echo "make test       run the quick tests"
	@echo "make test-slow  run the others; needs Node"
	@echo "make test-all   run every test; needs Node"
	@echo "make check      run the linters and the type checkers; needs Node"
	@echo "make bench      run the benchmarks; ONLY=moves runs one"
	@echo "make catalogues bring the translations up to date with the source"

demo: $(VENV)/.demo
	@$(BIN)/railtracks-bot demo

run: $(VENV)/.run
	@$(BIN)/railtracks-bot run

activity: $(SDK)

test: $(VENV)/.dev
	$(PYTEST) -m "not slow"

test-slow: $(VENV)/.dev $(SDK)
	$(PYTEST) -m slow

test-all: $(VENV)/.dev $(SDK)
	$(PYTEST)

check: $(VENV)/.dev $(NODE_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy tools hatch_build.py
	$(BIN)/lint-imports
	npm run --silent check

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ONLY)

catalogues: $(VENV)/.dev
	$(BIN)/python -m tools.catalogues update

pictures: $(VENV)/.dev
	$(BIN)/python -m docs.pictures.redraw

# A stamp file records each finished step, so an interrupted one is done again.
$(VENV)/.demo: EXTRAS := [demo]
$(VENV)/.dev: EXTRAS := [dev]
$(VENV)/.run $(VENV)/.demo $(VENV)/.dev: $(VENV)/.created pyproject.toml constraints.txt
	@echo "Installing into $(VENV) ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".$(EXTRAS)"
	@touch $@

$(SDK): $(NODE_TOOLS)
	@npm run --silent bundle

$(NODE_TOOLS): package.json package-lock.json
	@command -v npm >/dev/null || { \
		echo "This needs Node 18 or newer. On Debian or Ubuntu: apt install npm"; \
		exit 2; } >&2
	@echo "Installing into node_modules ..."
	@npm ci --loglevel=error --ignore-scripts
	@touch $@

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Python 3.11 or newer is needed; $(PYTHON) is $$($(PYTHON) -V 2>&1 | grep ^Python || echo missing)."; \
		echo "Install it, then name it: make $(MAKECMDGOALS) PYTHON=python3.11"; exit 2; } >&2
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "$(PYTHON) cannot make a virtual environment. On Debian or Ubuntu: apt install python3-venv"; \
		exit 2; } >&2
	@$(PYTHON) -m venv $(VENV)
	@touch $@
