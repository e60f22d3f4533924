# The hardware's checks, included by the Makefile.

HARDWARE_PACKAGES = openscad shellcheck systemd

.PHONY: lint-hardware test-oldest test-install drawings

lint-hardware:
	shellcheck hardware/*.sh
