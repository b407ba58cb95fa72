BIN = .venv/bin
.PHONY: setup lock

setup: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	python3 -m venv .venv
	$(BIN)/pip install --quiet -r requirements.lock
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@

lock:
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
	    --no-header --no-annotate pyproject.toml -o requirements.lock

.PHONY: flash
flash: setup
	$(BIN)/linalg32 flash $(if $(PORT),--port $(PORT)) $(ARGS)
