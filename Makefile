# A thin front for CMake. Every target does the set-up that it needs.
BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=

.PHONY: all setup demo test test-sanitized lint format bench clean

all: $(BUILD)/build.ninja
	@cmake --build $(BUILD) --parallel $(JOBS)

setup:
	@tools/setup build

$(BUILD)/build.ninja: | setup
	cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)

demo: all
	@tools/demo $(BUILD)/gyre

test: all
	@tools/setup test
	@cmake $(BUILD) >/dev/null
	@cmake --build $(BUILD) --parallel $(JOBS) --target unit_tests
	@tests/run $(BUILD)

test-sanitized:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)-asan \
	    CMAKE_FLAGS='$(CMAKE_FLAGS) -DGYRE_SANITIZE=address,undefined'

lint: all
	@tools/setup test lint
	@BUILD=$(BUILD) tools/lint

format: setup
	@tools/setup lint
	@tools/lint --fix

# make bench ONLY='startup timers-fire' runs just those workloads or suites.
bench: all
	@tools/setup bench
	@node bench/run.mjs --gyre $(BUILD)/gyre $(ONLY)

clean:
	rm -rf $(BUILD) $(BUILD)-*
