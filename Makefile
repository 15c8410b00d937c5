# Each target makes its own virtual environment. To choose the Python: make test PYTHON=python3.12
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11 python3.14 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$name && break; done)

.PHONY: demo test lint
.PRECIOUS: .venv-%/ready

demo: .venv-demo/ready
	.venv-demo/bin/shipcrew demo

test: .venv-test/ready
	.venv-test/bin/python -m pytest

lint: .venv-lint/ready
	.venv-lint/bin/ruff check .
	.venv-lint/bin/ruff format --check .
	.venv-lint/bin/mypy --strict
	.venv-lint/bin/lint-imports

.venv-%/ready: pyproject.toml
	@test -n "$(PYTHON)" || { echo "Python 3.11 or newer was not found. Get it from" \
		"https://www.python.org/downloads/ or your package manager." >&2; exit 1; }
	@$(PYTHON) -m venv .venv-$* || { echo "Python could not make a virtual environment." \
		"On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	@echo "Installing into .venv-$* (this takes a minute, once)"
	@.venv-$*/bin/python -m pip install --quiet --editable ".$(if $(filter demo,$*),,[$*])"
	@touch $@
