# A thin front for CMake. Each target first installs any Debian packages that it lacks.
BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
MAKEFLAGS += --no-print-directory
FUZZ_SECONDS ?= 600

.PHONY: all mpi demo test test-sanitized test-threads fuzz packages bench lint format reference clean

all:
	@tools/install-packages build
	@cmake -S . -B $(BUILD) $(CMAKE_FLAGS) --log-level=WARNING
	@cmake --build $(BUILD) -j $(JOBS)

# Also leaves $(BUILD)/kernscope-mpi. From then on, `make test` tests it too.
mpi:
	@tools/install-packages mpi
	@$(MAKE) all CMAKE_FLAGS="$(CMAKE_FLAGS) -DKERNSCOPE_MPI=ON"

demo: all
	@tools/install-packages demo
	rm -rf $(BUILD)/demo
	python3 -B demo/make_demo.py $(BUILD)/demo
	$(BUILD)/kernscope analyze $(BUILD)/demo

test:
	@tools/install-packages build test
	@$(MAKE) all
	@cmake --build $(BUILD) -j $(JOBS) --target tests
	cd $(BUILD) && ctest -j $(JOBS) --output-on-failure

test-sanitized:
	@$(MAKE) test BUILD=$(BUILD)-sanitized \
	    CMAKE_FLAGS="$(CMAKE_FLAGS) -DKERNSCOPE_SANITIZE=address,undefined"

# ThreadSanitizer cannot start where addresses are randomized widely, as on recent kernels.
test-threads:
	@tools/install-packages build test
	@$(MAKE) all BUILD=$(BUILD)-threads \
	    CMAKE_FLAGS="$(CMAKE_FLAGS) -DKERNSCOPE_SANITIZE=thread"
	cd $(BUILD)-threads && setarch -R ctest --output-on-failure -R cli/test_threads

# FUZZ names some of the targets, which are the folders of tests/fuzz/corpus; by default all run.
fuzz:
	@tools/install-packages build test fuzz
	@cmake -S . -B $(BUILD)-fuzz --log-level=WARNING -DCMAKE_C_COMPILER=clang \
	    -DKERNSCOPE_SANITIZE=address,undefined,fuzzer-no-link
	@cmake --build $(BUILD)-fuzz -j $(JOBS) --target fuzzer
	JOBS=$(JOBS) tests/fuzz/run $(BUILD)-fuzz $(FUZZ_SECONDS) $(FUZZ)

# Leaves a static tarball and a .deb in $(BUILD)/packages.
packages: all
	@tools/install-packages packages
	packaging/build-static-isal $(BUILD)/static/isal
	@$(MAKE) all BUILD=$(BUILD)/static CMAKE_FLAGS=-DKERNSCOPE_STATIC=ON
	rm -rf $(BUILD)/packages
	cpack --config $(BUILD)/static/CPackConfig.cmake -B $(BUILD)/packages
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/packages

bench: all
	@tools/install-packages bench
	python3 -B bench/run.py $(BUILD)/kernscope

lint: mpi
	@tools/install-packages test lint
	tools/lint $(BUILD)

format:
	git ls-files -z '*.c' '*.h' | xargs -0 clang-format -i

reference: all
	$(BUILD)/kernscope catalog reference docs/metrics

clean:
	rm -rf $(BUILD) $(BUILD)-sanitized $(BUILD)-threads $(BUILD)-fuzz
