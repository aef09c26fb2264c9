# The entry points. Each installs the Debian packages that it lacks; CMake does the building.

BUILD := build/release
CARCSIM := $(BUILD)/bin/carcsim
INSTALL := cmake/install-packages
CORES := $(shell nproc)

.PHONY: all run test test-arm64 fuzz bench defaults leaf package test-deploy clean
.NOTPARALLEL:

all:
	@$(INSTALL) build
	@test -f $(BUILD)/build.ninja || cmake --preset release -DCARCSIM_TESTS=OFF --log-level=WARNING
	cmake --build $(BUILD) --target carcsim

run: all
	$(CARCSIM) run --games 1000 --players 4 --expansions all --bots heuristic

# PRESET=ci makes warnings errors.
PRESET := release
test:
	@$(INSTALL) build test
	cmake --preset $(PRESET) -DCARCSIM_TESTS=ON --log-level=WARNING
	cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --output-on-failure --no-tests=error --parallel $(CORES)

# TESTS=Signature runs only those whose names match.
TESTS := .
test-arm64:
	@$(INSTALL) arm64
	cmake/unpack-arm64-libraries build/arm64/libraries
	cmake --preset arm64 --log-level=WARNING
	cmake --build build/arm64
	ctest --test-dir build/arm64 --output-on-failure --no-tests=error --parallel $(CORES) --tests-regex '$(TESTS)'

# HARNESSES="record jcz" runs only those.
FUZZ_SECONDS ?= 600
fuzz:
	@$(INSTALL) build test fuzz
	cmake --preset fuzz --log-level=WARNING
	cmake --build build/fuzz --target fuzzer
	tests/fuzz/run build/fuzz $(FUZZ_SECONDS) $(HARNESSES)

bench: all
	@$(INSTALL) bench
	python3 tests/benchmarks/games_per_second.py $(CARCSIM) --yardstick ../shared/yardstick/yardstick.cpp
	python3 tests/benchmarks/scaling.py $(CARCSIM)

# Fits heuristic's default weights further. ROWS='"few tower" crowd' fits only those, and ROWS=mixes those for mixes.
DEFAULTS := engine/bots/heuristic/defaults.json
DUELS := 450000
SEED := 1
defaults:
	@$(INSTALL) build test
	cmake --preset release -DCARCSIM_TESTS=ON --log-level=WARNING
	cmake --build $(BUILD) --target fit_defaults
	$(BUILD)/bin/fit_defaults $(DEFAULTS) measure 50000 $(SEED) $(ROWS)
	$(BUILD)/bin/fit_defaults $(DEFAULTS) tune $(DUELS) $(SEED) $(ROWS)

# Teaches search's value of a position further. An empty file starts it from nothing.
leaf:
	@$(INSTALL) build test
	cmake --preset release -DCARCSIM_TESTS=ON --log-level=WARNING
	cmake --build $(BUILD) --target learn_leaf
	$(BUILD)/bin/learn_leaf engine/bots/search/leaf_weights.txt 600000 $(SEED)

package: all
	@$(INSTALL) package
	cpack --config $(BUILD)/CPackConfig.cmake -B build/package
	rm -rf build/package/_CPack_Packages
	deploy/package/make-tarball $(BUILD) build/package
	/usr/bin/python3 python/build_backend.py build/package

# CHECKS="slurm image" runs only those.
test-deploy: package
	@$(INSTALL) deploy
	tests/deploy/run $(CHECKS)

clean:
	rm -rf build
