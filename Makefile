# Every target does its own set-up. It needs Python 3.11-3.13, Node 20.19 or later, and make.

PYTHON ?= $(shell scripts/find-python)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --constraint constraints.txt
DASHBOARD := backend/sqlsight/api/static/index.html
NODE_MODULES := frontend/node_modules/.package-lock.json
FRONTEND_FILES := $(shell find frontend -name node_modules -prune -o -type f -print)

.PHONY: run install test check bench dev constraints clean

run: install
	$(BIN)/sqlsight serve --sample $(ARGS)

install: .venv/.installed $(DASHBOARD)
	@echo "To put the sqlsight command on your PATH: . $(BIN)/activate"

test: .venv/.with-extras $(DASHBOARD)
	scripts/install-browser
	cd frontend && npm test
	$(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

check: .venv/.with-extras $(NODE_MODULES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd frontend && npm run lint && npm run typecheck

bench: .venv/.with-extras $(DASHBOARD)
	scripts/install-browser
	$(BIN)/python -m benchmarks $(ARGS)

dev: install
	SQLSIGHT_TOKEN= $(BIN)/sqlsight serve --sample --no-browser & trap "kill $$!" EXIT; cd frontend && npm run dev

constraints: .venv/.with-extras
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt

clean:
	rm -rf .venv build frontend/node_modules $(dir $(DASHBOARD))

$(BIN)/python:
	@test -n "$(PYTHON)" || { echo "sqlsight needs Python 3.11, 3.12 or 3.13. Name one: make PYTHON=..."; exit 1; }
	$(PYTHON) -m venv --clear .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python $(DASHBOARD)
	@echo "Installing the Python packages, which takes a few minutes the first time"
	@$(PIP) --editable .
	@touch $@

.venv/.with-extras: .venv/.installed
	@echo "Installing the development tools and extras"
	@$(PIP) --editable '.[cluster,dev,hanlp,models]'
	@touch $@

$(NODE_MODULES): frontend/package-lock.json
	@command -v npm > /dev/null || { echo "Building the dashboard needs Node 20.19 or later, with npm."; exit 1; }
	@echo "Installing the dashboard's packages"
	cd frontend && npm ci --no-audit --no-fund

$(DASHBOARD): $(NODE_MODULES) $(FRONTEND_FILES)
	@echo "Building the dashboard"
	cd frontend && npm run --silent build -- --logLevel warn
