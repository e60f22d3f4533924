# The page's targets, which the Makefile includes.

NODE := web/node_modules
VENDOR := web/coinbowl_web/static/vendor
UNCHECKED := $(addprefix web/coinbowl_web/,$(shell grep -v '^\#' web/unchecked.txt))
SCRIPTS := $(filter-out $(UNCHECKED),$(wildcard web/coinbowl_web/static/*.js))
TEMPLATES := $(filter-out $(UNCHECKED),$(wildcard web/coinbowl_web/templates/*))

.PHONY: lint-page format-page

# tsc reads every script, and reports on those that start with `// @ts-check`.
lint-page: $(NODE)/.installed
	cd web && node_modules/.bin/biome ci --colors=off --error-on-warnings $(SCRIPTS:web/%=%)
	@grep -L '^// @ts-check' $(SCRIPTS) | { ! grep .; } || { echo "These must start with // @ts-check"; exit 1; }
	$(NODE)/.bin/tsc --project web
	$(BIN)/djhtml --tabwidth 2 --check $(TEMPLATES)
	@! LC_ALL=C.UTF-8 grep -nHE '.{121}' $(TEMPLATES) || { echo "These lines are over 120 characters."; exit 1; }
	cmp $(NODE)/idiomorph/dist/idiomorph.min.js $(VENDOR)/idiomorph.min.js

format-page: $(NODE)/.installed
	$(BIN)/djhtml --tabwidth 2 $(TEMPLATES)
	cd web && node_modules/.bin/biome check --write $(SCRIPTS:web/%=%)

$(NODE)/.installed: web/package-lock.json
	@command -v npm >/dev/null || $(MAKE) packages PACKAGES=npm
	cd web && npm ci
	touch $@
