PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
# Some shells export HOST as the machine's name, so only `make run HOST=...` changes this one.
HOST = 127.0.0.1
PORT ?= 8000
BIN = .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PACKAGES = config operations league games bookings core
PYTHON_FOLDERS = $(PACKAGES) benchmarks docs tests
PLATFORMS = x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc \
	x86_64-manylinux_2_28 aarch64-manylinux_2_28
BIOME = npx --yes @biomejs/biome@2.6.11
TSC = npx --yes --package typescript@5.9.3 tsc
FLOOR_TOOLS = @mdn/browser-compat-data@8.1.9 acorn@8.15.0 css-tree@3.2.1 typescript@5.9.3

.PHONY: run test bench pictures lint format constraints wheels

run: .venv/installed
	@exec $(BIN)/headtable serve --host $(HOST) --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest -q -n 2 --dist worksteal $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

pictures: .venv/installed-dev
	$(BIN)/python -m docs.pictures.retake

lint: export SECRET_KEY = only-for-checks
lint: export HEADTABLE_DATA = $(CURDIR)/.venv/lint-data
lint: export NODE_PATH = $(CURDIR)/.venv/floor/node_modules
lint: .venv/installed-dev .venv/floor/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	complex=$$($(BIN)/radon cc --min D --show-complexity $(PYTHON_FOLDERS)) && printf %s "$$complex" && test -z "$$complex"
	$(BIN)/djlint --check $(PACKAGES)
	$(BIN)/python -m tests.template_lines
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m tests.pad_types --check
	$(TSC) --project tsconfig.json
	$(BIOME) ci --error-on-warnings
	node tests/floor/check.cjs
	node --test --test-reporter=dot tests/floor/check.test.cjs
	$(BIN)/headtable makemigrations --check --dry-run

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/djlint --reformat --warn --quiet $(PACKAGES)
	$(BIN)/python -m tests.pad_types
	$(BIOME) check --write

constraints:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

# Windows on Arm is left out. Granian has no wheel for it, so it runs Python for x64.
wheels:
	for platform in $(PLATFORMS); do for python in 3.11 3.14; do \
		uv pip compile pyproject.toml --constraint constraints.txt --only-binary :all: \
			--no-binary standardwebhooks --python-platform $$platform --python-version $$python \
			--quiet >/dev/null || exit; \
	done; done

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Head Table needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/floor/installed: Makefile | .venv/pyvenv.cfg
	npm install --prefix $(@D) --no-save --no-package-lock --no-audit --no-fund --ignore-scripts $(FLOOR_TOOLS)
	@touch $@

.venv/installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing Head Table. The first time takes a minute."
	@$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@ .venv/installed
