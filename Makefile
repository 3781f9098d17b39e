# A thin front for CMake. Every target does the set-up that it needs.
BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
DEBIAN ?= bookworm

.PHONY: all setup install package demo playground fuzz lint format bench clean
.PHONY: test test-hosts test-services test-flaky test-pages test-playground
.PHONY: test-sanitized test-threads test-install test-fresh

all: $(BUILD)/build.ninja
	@cmake --build $(BUILD) --parallel $(JOBS)

setup:
	@tools/setup build

$(BUILD)/build.ninja: | setup
	cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)

install: all
	@DESTDIR='$(DESTDIR)' cmake --install $(BUILD) --prefix "$$(realpath -ms '$(PREFIX)')"

# A .deb and a tarball, in the build folder.
package: all
	@tools/setup package
	@cd $(BUILD) && cpack

demo: all
	@tools/demo $(BUILD)/gyre

# One HTML file, in the build folder. Its compiler comes from conda-forge.
playground: all
	@tools/setup playground
	@$(MAKE) --no-print-directory --jobs $(JOBS) --file playground/wasm/Makefile BUILD=$(BUILD)
	@node playground/build.mjs $(BUILD)

test: all
	@tools/setup test
	@cmake $(BUILD) -DGYRE_TESTS=ON >/dev/null
	@cmake --build $(BUILD) --parallel $(JOBS) --target unit_tests
	@tests/run $(BUILD)

# The checks that ask the real Node 26 and Node 10, which come from conda-forge.
test-hosts: all
	@tools/setup test hosts
	@GYRE=$(abspath $(BUILD))/gyre node --test tests/hosts/*.test.mjs

test-playground: playground
	@tools/setup test
	@PLAYGROUND=$(BUILD)/playground.html node --test tests/playground/*.test.mjs

# The checks against real servers, which each test starts on loopback.
test-services: all
	@tools/setup services
	@GYRE=$(abspath $(BUILD))/gyre node --test tests/services/*.test.mjs

# gyre test, on a small project for each test runner.
test-flaky: all
	@tools/setup flaky
	@GYRE=$(abspath $(BUILD))/gyre node --test tests/flaky/*.test.mjs

# Pages that use frameworks, which are bundled first.
test-pages: all
	@tools/setup test pages
	@GYRE=$(abspath $(BUILD))/gyre node --test tests/pages/*.test.mjs

# This build also stands for the systems that have no static libraries.
test-sanitized:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)-asan \
	    CMAKE_FLAGS='$(CMAKE_FLAGS) -DGYRE_SANITIZE=address,undefined -DGYRE_STATIC=OFF'

test-threads: setup
	@tools/setup test
	@cmake -S . -B $(BUILD)-tsan -G Ninja $(CMAKE_FLAGS) -DGYRE_TESTS=ON -DGYRE_SANITIZE=thread >/dev/null
	@cmake --build $(BUILD)-tsan --parallel $(JOBS) --target api_threads_test
	@ctest --test-dir $(BUILD)-tsan --output-on-failure --tests-regex api_threads_test

test-install:
	@tools/setup build test package
	@tests/install/run

# make test-fresh DEBIAN=trixie tries another release.
test-fresh:
	@tools/setup fresh
	@tests/fresh/run $(DEBIAN)

# make fuzz ONLY=NAME runs just that target.
fuzz: setup
	@tools/setup test fuzz
	@tests/fuzz/run $(ONLY)

lint: all
	@tools/setup test lint
	@cmake $(BUILD) -DGYRE_TESTS=ON >/dev/null
	@BUILD=$(BUILD) tools/lint

format: setup
	@tools/setup lint
	@tools/lint --fix

# make bench ONLY='startup timers-fire' runs just those workloads or suites.
# make bench BASELINE=PROGRAM also compares each workload with that other build of gyre.
bench: all
	@tools/setup bench
	@node bench/run.mjs --gyre $(BUILD)/gyre $(if $(BASELINE),--baseline '$(BASELINE)') $(ONLY)

clean:
	rm -rf $(BUILD) $(BUILD)-*
