# PORT is a serial device, auto, virtual or unix. ARGS goes to the command behind a target.
BIN = .venv/bin
ON_PORT = $(if $(PORT),--port=$(PORT))
REAL_BOARD = $(filter-out virtual unix,$(PORT))
# A real board needs no compiler and no emulator.
READY = $(if $(REAL_BOARD),venv,setup)
NATIVE_SOURCES = $(shell find firmware/native -name '*.[ch]')

.PHONY: setup venv demo test test-packaging lint install native lock package.json

setup:
	@tools/install-packages.sh
	@$(MAKE) --no-print-directory --silent venv
	@$(BIN)/python -m linalg32_host.build.emulators

venv: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	@python3 -c 'import sys; sys.exit(sys.version_info < (3, 15) and "python3 must be 3.15 or later")'
	@echo "Installing Python packages into .venv"
	@python3 -m venv .venv
	@$(BIN)/pip install --quiet --no-compile -r requirements.lock
	@$(BIN)/pip install --quiet --no-deps --no-build-isolation -e .
	@touch $@

demo: $(READY)
	$(BIN)/linalg32 demo $(ON_PORT)

test: $(READY)
	$(BIN)/pytest host_tests $(ON_PORT) \
	    $(if $(REAL_BOARD),--report=build/test-report.md,--numprocesses=auto --dist=worksteal) $(ARGS)

test-packaging: setup
	$(BIN)/pytest host_tests/link/test_packaging.py -m packaging $(ARGS)

lint: venv
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/clang-format --dry-run --Werror $(NATIVE_SOURCES)

install: venv
	$(BIN)/linalg32 install $(ON_PORT) $(ARGS)

native: setup
	$(BIN)/python -m linalg32_host.build.native
	$(BIN)/python -m linalg32_host.build.package_json

lock:
	$(BIN)/uv pip compile --quiet --universal --upgrade --all-extras \
	    --no-header --no-annotate pyproject.toml -o requirements.lock

package.json: venv
	$(BIN)/python -m linalg32_host.build.package_json

.PHONY: flash bench speed-page
flash: venv
	$(BIN)/linalg32 flash $(ON_PORT) $(ARGS)

bench: $(READY)
	$(BIN)/linalg32 bench $(ON_PORT) $(ARGS)

speed-page: setup
	$(BIN)/linalg32 bench --seed=fresh --page=docs/speed.md $(ARGS)

.PHONY: guide-pictures
guide-pictures: setup
	$(BIN)/python tools/guide_pictures.py

.PHONY: reference
reference: venv
	$(BIN)/python tools/reference_tables.py
