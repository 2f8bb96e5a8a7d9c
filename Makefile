# A thin front for CMake. Each target first installs the packages that it lacks, if it may.

BUILD ?= build
PREFIX ?= /usr/local
# Not every shell expands the ~ in PREFIX=~/.local.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 0
MAKEFLAGS += --no-print-directory

# $(call build,OPTIONS,TARGET). Of CMake's remarks, it shows those on what is left out.
define build
@echo 'Building in $(BUILD)/'
@mkdir -p $(BUILD) && cmake -S . -B $(BUILD) $(1) $(OPTIONS) >$(BUILD)/configure.log
@sed -n 's/^-- moore: /  /p' $(BUILD)/configure.log
@cmake --build $(BUILD) --parallel $(JOBS) --target $(2) >/dev/null
endef
# $(call npm_install,FOLDER)
define npm_install
@cd $(1) && cmp -s package-lock.json node_modules/installed.json || { \
    echo 'Installing the packages of $(1)/package.json'; \
    npm ci --ignore-scripts >/dev/null && cp package-lock.json node_modules/installed.json; }
endef
ctest = cd $(BUILD) && ctest --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all run install uninstall deb test test-memory test-threads fuzz symbols bench lint format
.PHONY: web-tools lint-tools screenshot clean

all:
	@scripts/setup.sh --try build libraries sat web
	$(call build,,moore)

# The example needs no compiler for WebAssembly, which is a large download.
run:
	@scripts/setup.sh --try build libraries sat
	$(call build,,moore)
	@$(BUILD)/moore --version
	@echo '$$ cat examples/glider.txt'
	@cat examples/glider.txt
	@echo '$$ $(BUILD)/moore life examples/glider.txt'
	@$(BUILD)/moore life examples/glider.txt

# The manifest may be left from root's install. The loader finds a new library only through its cache.
install:
	@scripts/setup.sh --try build libraries sat web python
	$(call build,,installable)
	@rm -f $(BUILD)/install_manifest.txt
	@DESTDIR='$(DESTDIR)' cmake --install $(BUILD) --prefix '$(PREFIX)' >/dev/null
	@if [ -z '$(DESTDIR)' ] && [ "$$(id -u)" = 0 ] && [ -e /etc/ld.so.cache ]; then PATH=$$PATH:/sbin ldconfig; fi
	@echo 'Installed in $(DESTDIR)$(PREFIX)/'

# A staged install lists the files, since tests and packaging overwrite CMake's own list.
uninstall: stage = $(abspath $(BUILD))/uninstall
# The prefix decides Python's folder, but a relative one could lead out of the stage.
uninstall: staged = $(if $(filter /%,$(firstword $(PREFIX))),$(PREFIX),/files)
uninstall:
	@rm -rf '$(stage)'
	@$(MAKE) install DESTDIR='$(stage)' PREFIX='$(staged)' >/dev/null
	@cd '$(DESTDIR)$(PREFIX)' && (cd '$(stage)$(staged)' && \
	    find . -path '*-packages/moore' -prune -print0 -o ! -type d -print0) | xargs -0 rm -rf
	@rm -r '$(stage)'
	@echo 'Removed from $(DESTDIR)$(PREFIX)/'

deb:
	@scripts/setup.sh build libraries sat web python deb
	$(call build,,installable)
	@rm -f $(BUILD)/install_manifest.txt $(BUILD)/moore_*.deb
	@cd $(BUILD) && cpack >/dev/null
	@ls $(BUILD)/moore_*.deb

test: web-tools
	@scripts/setup.sh build libraries sat web python numpy deb test
	$(call build,-DMOORE_TESTS=ON,all)
	@$(ctest)

test-memory fuzz: BUILD = build-memory
test-threads: BUILD = build-threads
sanitized = -DMOORE_TESTS=ON -DMOORE_SANITIZE=$(1) -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_FLAGS='-O1 -gline-tables-only'
comma := ,
memory = $(call sanitized,address$(comma)undefined) -DMOORE_FUZZ=ON

test-memory:
	@scripts/setup.sh build libraries sat test sanitize
	$(call build,$(memory),all)
	@export ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=8; $(ctest) -E scenarios/threaded

test-threads:
	@scripts/setup.sh build libraries sat test sanitize
	$(call build,$(call sanitized,thread),scenarios_threaded)
	@$(ctest) -R scenarios/threaded

fuzz:
	@scripts/setup.sh build libraries sat test sanitize
	$(call build,$(memory),moore-fuzz)
	@tests/fuzz/run.sh $(BUILD) $(FUZZ_SECONDS) $(ONLY)

# Records the API's functions, after one was added on purpose.
symbols:
	@scripts/setup.sh build libraries sat
	$(call build,,moore_shared)
	@nm -D --defined-only -j $(BUILD)/libmoore.so | LC_ALL=C sort >tests/data/symbols.txt

bench:
	@scripts/setup.sh --try build libraries sat python numpy
	$(call build,-DMOORE_BENCH=ON,moore moore-bench)
	@$(BUILD)/moore-bench $(BUILD)/moore $(ONLY)

lint: web-tools lint-tools
	@scripts/setup.sh build libraries sat web python numpy test lint
	@scripts/lint.sh

format: web-tools
	@scripts/setup.sh lint
	@scripts/lint.sh --format

# What tests and checks the page. Building and running it need none of this.
web-tools:
	@scripts/setup.sh browser
	$(call npm_install,web)

lint-tools: web-tools
	$(call npm_install,scripts/ruff)

screenshot: all web-tools
	@MOORE=$(BUILD)/moore node web/tests/screenshot.js docs/images/web.png

clean:
	rm -rf $(BUILD) build-* web/node_modules scripts/ruff/node_modules
