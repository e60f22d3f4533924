# Making the dice networks, which the Makefile includes.

FONTS := build/fonts
.PHONY: networks lint-tracer

networks: PACKAGES = g++
networks: packages $(VENV)/.product $(FONTS)
	$(BIN)/pip install --quiet --editable '.[training]'
	cd vision && ../$(BIN)/python -m training ../$(FONTS) $(TRAINING_FLAGS)

# Unpacked here and not installed, so that the machine's other fonts play no part.
$(FONTS): vision/training/fonts.txt
	rm -rf $@ $@-packages && mkdir -p $@-packages
	cd $@-packages && apt-get download $$(cat ../../$<)
	for package in $@-packages/*.deb; do dpkg -x $$package $@; done

lint-tracer: $(VENV)/.tools
	$(BIN)/clang-format --dry-run --Werror vision/training/tracer/*.h vision/training/tracer/*.cpp
