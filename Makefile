PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# As the command sets it for itself.
export OPENBLAS_NUM_THREADS ?= 1

.DEFAULT_GOAL := demo
.PHONY: demo check test lint soak benchmarks screenshots packages

include hardware/checks.mk web/checks.mk vision/training/networks.mk

# One of picamera2's dependencies is compiled, against libcap.
BROWSERS := chromium firefox-esr webkit2gtk-driver xvfb xauth
PACKAGES := $(BROWSERS) fonts-dejavu-core g++ gcc git libcap-dev python3-dev $(HARDWARE_PACKAGES)
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)

demo: $(VENV)/.product
	$(BIN)/coinbowl demo

# No browser, no camera and no process of its own.
QUICK := tests/rules tests/engine tests/dish tests/runtime tests/storage tests/panel --ignore tests/rules/test_properties.py
check: lint
	$(BIN)/pytest -q -n auto $(QUICK)

# Each skipped test is named at the end, with the program that it lacked.
test: packages $(VENV)/.tools
	$(BIN)/pytest -n auto $(PYTEST_FLAGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(MAKE) --no-print-directory lint-page lint-tracer

soak: $(VENV)/.tools
	$(BIN)/pytest -m soak --timeout 0

benchmarks: $(VENV)/.tools
	$(BIN)/python -m benchmarks.journal
	$(BIN)/python -m benchmarks.packs
	$(BIN)/python -m benchmarks.purse
	$(BIN)/python -m benchmarks.dice
	$(BIN)/python -m benchmarks.opening
	$(BIN)/python -m benchmarks.phones
	$(BIN)/python -m benchmarks.display
	$(BIN)/python -m benchmarks.evening

screenshots: PACKAGES += fonts-roboto-unhinted
screenshots: packages $(VENV)/.tools
	$(BIN)/python -m docs.screenshots

packages:
	@missing=$$(for package in $(PACKAGES); do \
	    dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || printf '%s ' $$package; \
	done); \
	[ -z "$$missing" ] || { command -v apt-get >/dev/null && $(AS_ROOT) apt-get update -qq && \
	    $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing; } || \
	    echo "Could not install $$missing, so the tests that need them will be skipped."

$(VENV)/.product: pyproject.toml
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || $(MAKE) packages PACKAGES=python3-venv
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.tools: $(VENV)/.product hardware/requirements.txt | packages
	$(BIN)/pip install --quiet --editable '.[dev]' --requirement hardware/requirements.txt
	$(BIN)/pip install --quiet --editable '.[pi-dev]' || echo "Without picamera2, its tests will be skipped."
	touch $@
