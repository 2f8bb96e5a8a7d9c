# A thin front for CMake. Each target first installs the packages that it lacks.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

# $(call build,OPTIONS,TARGET)
define build
@echo 'Building in $(BUILD)/'
@cmake -S . -B $(BUILD) $(1) >/dev/null
@cmake --build $(BUILD) --parallel $(JOBS) --target $(2) >/dev/null
endef

.PHONY: all run test bench lint format clean

all:
	@scripts/setup.sh build sat
	$(call build,,moore)

run: all
	@$(BUILD)/moore --version
	@echo '$$ cat examples/glider.txt'
	@cat examples/glider.txt
	@echo '$$ $(BUILD)/moore life examples/glider.txt'
	@$(BUILD)/moore life examples/glider.txt

test:
	@scripts/setup.sh build sat test
	$(call build,-DMOORE_TESTS=ON $(OPTIONS),all)
	@cd $(BUILD) && ctest --parallel $(JOBS) --output-on-failure --no-tests=error

bench:
	@scripts/setup.sh build sat
	$(call build,-DMOORE_BENCH=ON,moore moore-bench)
	@$(BUILD)/moore-bench $(BUILD)/moore $(ONLY)

lint:
	@scripts/setup.sh build sat test lint
	@scripts/lint.sh

format:
	@scripts/setup.sh lint
	@scripts/lint.sh --format

clean:
	rm -rf $(BUILD) build-*
