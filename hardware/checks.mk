# The hardware's targets, which the Makefile includes.

HARDWARE_PACKAGES := openscad shellcheck systemd
OLDEST := .venv-oldest
CAMERA ?= wide
PRINTED := box lid tower diffuser deck dish bowl tray

.PHONY: lint-hardware test-oldest test-install test-boot drawings stl

# The unit is verified in a scratch root, because the program that it starts must exist.
lint-hardware: packages
	shellcheck hardware/*.sh hardware/system/*.sh tests/hardware/*.sh
	root=$$(mktemp -d) && trap 'rm -r "$$root"' EXIT && \
	install -D hardware/system/coinbowl.sh "$$root/opt/coinbowl/current/bin/coinbowl" && \
	install -D -m 644 hardware/system/coinbowl.service "$$root/etc/systemd/system/coinbowl.service" && \
	systemd-analyze verify --root="$$root" --recursive-errors=no coinbowl.service

test-oldest: $(OLDEST)/.tools
	$(OLDEST)/bin/pytest -n auto $(PYTEST_FLAGS) tests/vision

$(OLDEST)/.tools: pyproject.toml hardware/oldest.txt | packages
	$(PYTHON) -m venv $(OLDEST)
	$(OLDEST)/bin/pip install --quiet --editable . --requirement hardware/oldest.txt hypothesis pytest pytest-xdist
	touch $@

test-install: PACKAGES = debootstrap qemu-user-static
test-install: packages
	$(AS_ROOT) hardware/test-install.sh trixie $$(dpkg --print-architecture)
	$(AS_ROOT) hardware/test-install.sh bookworm arm64

test-boot: PACKAGES = debootstrap e2fsprogs qemu-system-x86
test-boot: packages
	$(AS_ROOT) hardware/test-boot.sh

drawings: PACKAGES += xvfb xauth libgl1-mesa-dri
drawings: packages $(VENV)/.tools
	$(VENV)/bin/python -m hardware.drawings

stl: $(PRINTED:%=build/stl-$(CAMERA)/%.stl)

build/stl-$(CAMERA)/%.stl: $(wildcard hardware/stand/*.scad)
	@mkdir -p $(@D)
	openscad --hardwarnings -D 'camera="$(CAMERA)"' -D 'part="$*"' -o $@ hardware/stand/stand.scad
