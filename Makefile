# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
# Many tests spend their time waiting, so more workers than cores pays.
PYTEST := $(BIN)/pytest -q -n 3 --dist worksteal

# Without bytecode, every test process would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test test-wire test-postgres lint bench translations

demo: .venv/has-demo
	$(BIN)/bingohall demo $(ARGS)

run: .venv/has-postgres .venv/has-voice
	$(BIN)/bingohall run $(ARGS)

test: .venv/has-dev
	$(PYTEST) --ignore tests/wire $(ARGS)

test-wire: .venv/has-dev
	$(PYTEST) tests/wire $(ARGS)

test-postgres: .venv/has-dev
	$(BIN)/python -m tests.postgres $(PYTEST) tests/wire/test_sharding.py tests/wire/test_kills.py tests/wire/test_released.py \
		tests/data tests/released tests/services tests/cogs tests/cli/test_hosting.py $(ARGS)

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
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	touch $@
