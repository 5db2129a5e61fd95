# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt
# Many tests spend their time waiting, so more workers than cores pays.
PYTEST := $(BIN)/pytest -q -n 3 --dist worksteal

# Without bytecode, every test process would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test test-wire test-postgres lint bench translations

demo: .venv/has-demo
	$(BIN)/bingohall demo $(ARGS)

run: .venv/can-run
	$(BIN)/bingohall run $(ARGS)

test: .venv/has-dev
	$(PYTEST) --ignore tests/wire $(ARGS)

test-wire: .venv/has-dev
	$(PYTEST) tests/wire -m 'not alone'
	$(BIN)/pytest -q tests/wire -m alone

test-postgres: .venv/has-dev
	$(BIN)/python -m tests.postgres $(PYTEST) -m storage $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

translations: .venv/has-dev
	$(BIN)/python -m tools.translations $(ARGS)

bench: .venv/has-dev
	$(BIN)/python -m tests.bench $(ARGS)

.venv/has-%: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) -e '.[$*]'
	touch $@

# These two extras have compiled parts that not every machine can get, and the bot runs without.
.venv/can-run: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) -e .
	@$(INSTALL) -e '.[voice]' >/dev/null 2>&1 || echo "Spoken calls could not be installed. Everything else will work."
	@$(INSTALL) -e '.[postgres]' >/dev/null 2>&1 || echo "PostgreSQL's driver could not be installed. SQLite will work."
	touch $@
