# Each target makes its own virtual environment. To choose the Python: make test PYTHON=python3.12
# ONNX Runtime has no wheel for a later Python, nor for 3.14 on an Intel Mac.
SUITABLE = import platform as p; version = tuple(map(int, p.python_version_tuple()[:2])); \
	is_intel_mac = (p.system(), p.machine()) == ("Darwin", "x86_64"); \
	exit(not (3, 11) <= version <= (3, 13 if is_intel_mac else 14))
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11 python3.14 python; do \
	$$name -c '$(SUITABLE)' 2>/dev/null && echo $$name && break; done)

WANTS_demo = .
WANTS_test = ".[test]"
WANTS_voice = ".[voice]"
WANTS_lint = ".[lint]"
# The oldest that we allow, with Bookworm's NumPy. These need Python 3.11.
WANTS_oldest = ".[test]" "opencv-python-headless==4.10.*" "numpy==1.24.*" "pygame-ce==2.5.2"
# What an older OpenCV, NumPy or pygame can affect: pixels, the solver's arrays, drawing and sound.
OLDEST_TESTS = tests/hardware tests/vision $(addprefix tests/kiosk/test_,$(addsuffix .py, \
	camera_set_up caller damaged_files fonts odds pictures sensing show television))
# Even on two cores, since many tests wait for a thread, a disk or a browser.
IN_PARALLEL = --numprocesses 3 --dist worksteal
# Only its signatures are needed, and its dependencies exist only on a Pi.
PICAMERA_test = picamera2
PICAMERA_oldest = picamera2==0.3.31

.PHONY: demo play voice test test-oldest lint screenshots boot-test test-arm
.PRECIOUS: .venv-%/ready

demo: .venv-demo/ready
	.venv-demo/bin/shipcrew demo

play: .venv-demo/ready
	.venv-demo/bin/shipcrew --windowed

test: .venv-test/ready
	.venv-test/bin/python -m pytest $(IN_PARALLEL)

test-oldest: .venv-oldest/ready
	.venv-oldest/bin/python -m pytest $(IN_PARALLEL) $(OLDEST_TESTS)

screenshots: .venv-test/ready
	.venv-test/bin/python -m tests.screenshots screenshots --readme

voice: .venv-voice/ready
	.venv-voice/bin/python -m kiosk.voice.record $(VOICE)

# KEEP names a folder in which boot-test keeps its Debian roots for the next run.
SUITES ?= bookworm trixie
boot-test: .venv-test/ready
	.venv-test/bin/python -m tests.boot $(SUITES) $(if $(KEEP),--keep $(KEEP))

test-arm: .venv-test/ready
	.venv-test/bin/python -m tests.boot.arm $(SUITES)

lint: .venv-lint/ready
	.venv-lint/bin/ruff check .
	.venv-lint/bin/ruff format --check .
	.venv-lint/bin/mypy --strict
	.venv-lint/bin/lint-imports

.venv-%/ready: pyproject.toml
	@test -n "$(PYTHON)" || { echo "No Python here will do. Install Python 3.13, from" \
		"https://www.python.org/downloads/ or your package manager." >&2; exit 1; }
	@$(PYTHON) -m venv $(if $(wildcard $@),,--clear) .venv-$* || { \
		echo "Python could not make a virtual environment." \
		"On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	@echo "Installing into .venv-$* (this takes a minute, once)"
	@.venv-$*/bin/python -m pip install --quiet --editable $(WANTS_$*)
	@$(if $(PICAMERA_$*),.venv-$*/bin/python -m pip install --quiet --no-deps $(PICAMERA_$*))
	@touch $@
