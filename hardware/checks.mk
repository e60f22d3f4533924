# The hardware's targets, which the Makefile includes.

HARDWARE_PACKAGES := openscad shellcheck systemd
OLDEST := .venv-oldest
CAMERA ?= wide
PRINTED := box lid foot head tower_front tower_back mask deck_front deck_back frame bowl tray

.PHONY: lint-hardware test-oldest test-wheels test-install test-boot trial-light trial-throws trial-films drawings stl

# The units are verified in a scratch root, because the programs that they start must exist.
lint-hardware: packages
	shellcheck hardware/*.sh hardware/system/*.sh tests/hardware/*.sh
	root=$$(mktemp -d) && trap 'rm -r "$$root"' EXIT && \
	install -D hardware/system/coinbowl.sh "$$root/opt/coinbowl/current/bin/coinbowl" && \
	install -D hardware/system/go-home.sh "$$root/opt/coinbowl/go-home" && \
	install -D -m 644 -t "$$root/etc/systemd/system" hardware/system/*.service hardware/system/*.timer && \
	systemd-analyze verify --root="$$root" --recursive-errors=no coinbowl.service coinbowl-go-home.service coinbowl-go-home.timer

test-oldest: $(OLDEST)/.tools
	$(OLDEST)/bin/pytest -n auto $(PYTEST_FLAGS) tests/vision

$(OLDEST)/.tools: pyproject.toml hardware/oldest.txt | packages
	$(PYTHON) -m venv $(OLDEST)
	$(OLDEST)/bin/pip install --quiet --editable . --requirement hardware/oldest.txt hypothesis pytest pytest-timeout pytest-xdist
	touch $@

test-wheels: $(VENV)/.tools
	$(BIN)/pytest -m soak tests/product/test_wheels.py

test-install: PACKAGES = debootstrap qemu-user-static
test-install: packages
	$(AS_ROOT) hardware/test-install.sh trixie $$(dpkg --print-architecture)
	$(AS_ROOT) hardware/test-install.sh bookworm arm64

test-boot: PACKAGES = debootstrap e2fsprogs qemu-system-x86
test-boot: packages
	$(AS_ROOT) hardware/test-boot.sh

# Mitsuba compiles its rays with LLVM, and crashes with Bookworm's usual version, 15.
trial-light: PACKAGES += libllvm19
trial-light trial-throws trial-films: trial-%: packages $(VENV)/.trials
	DRJIT_LIBLLVM_PATH=$${DRJIT_LIBLLVM_PATH:-$$(echo /usr/lib/*/libLLVM.so.19.1)} \
	$(VENV)/bin/python -m hardware.trials.$* $(TRIAL_FLAGS)

$(VENV)/.trials: $(VENV)/.tools hardware/trials/requirements.txt
	$(VENV)/bin/pip install --quiet --requirement hardware/trials/requirements.txt
	touch $@

drawings: PACKAGES += xvfb xauth libgl1-mesa-dri
drawings: packages $(VENV)/.tools
	$(VENV)/bin/python -m hardware.drawings

stl: $(PRINTED:%=build/stl-$(CAMERA)/%.stl)

build/stl-$(CAMERA)/%.stl: $(wildcard hardware/shapes/*.scad)
	@mkdir -p $(@D)
	openscad --hardwarnings -D 'camera="$(CAMERA)"' -D 'part="$*"' -o $@ hardware/shapes/export.scad
