# A thin front for CMake. Every target does the set-up that it needs.
BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=

.PHONY: all setup test lint format clean

all: $(BUILD)/build.ninja
	@cmake --build $(BUILD) --parallel $(JOBS)

setup:
	@tools/setup build

$(BUILD)/build.ninja: | setup
	cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)

test: all
	@tools/setup test
	@cmake --build $(BUILD) --parallel $(JOBS) --target unit_tests
	@tests/run $(BUILD)

clean:
	rm -rf $(BUILD)
