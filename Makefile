# `make help` lists the targets. Each installs what it needs; Python stays in .venv/.

PROFILE ?= z7020
CURVE ?= B-233
FUZZ_ROUNDS ?= 1000000
FUZZ_SEED ?= 2
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

BIN := .venv/bin
TOOLS := PYTHONPATH=hw:tools $(BIN)/python
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --numprocesses auto --dist worksteal

RUN_PACKAGES := python3 python3-venv cmake make g++ verilator openssl libmbedtls-dev
TEST_PACKAGES := iverilog python3-dev git
LINT_PACKAGES := clang-format shellcheck

RTL := hw/zecc.f $(addprefix hw/,$(shell cat hw/zecc.f))
PACKAGE_SOURCES := pyproject.toml CMakeLists.txt $(RTL) \
  $(wildcard drivers/core/* drivers/sim/* drivers/linux/user/* drivers/linux/module/*.h \
    sw/libzecc/include/* sw/libzecc/src/* sw/python/native/* \
    sw/python/zecc/*.py)
C_SOURCES := $(filter-out drivers/core/zecc_regs.h, \
  $(shell git ls-files '*.c' '*.h' '*.cpp' ':!drivers/linux/module' 2>/dev/null))

.PHONY: help demo test test-slow test-netlist fuzz lint generate synth report measure wheel setup \
  clean
.NOTPARALLEL:

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 17

demo: setup ## B-233 ECDH on the RTL, from OpenSSL's key files
	@$(BIN)/python sw/examples/demo.py --profile $(PROFILE)

test: .venv/package.stamp .venv/dev.stamp ## the test suite
	$(PYTEST) -m 'not slow and not netlist and not system'

test-slow: .venv/package.stamp .venv/dev.stamp ## more vectors, or all with SLOW_FLAGS=--unlimited
	$(PYTEST) --full $(SLOW_FLAGS) -m 'slow or conformance'

test-netlist: .venv/package.stamp build/synth/z7020/netlist.json ## known answers on z7020's gates
	$(BIN)/python -m pytest -m netlist

fuzz: .venv/package.stamp .venv/dev.stamp ## the C parsers under ASan and UBSan, for FUZZ_ROUNDS
	FUZZ_ROUNDS=$(FUZZ_ROUNDS) FUZZ_SEED=$(FUZZ_SEED) \
	  $(BIN)/python -m pytest sw/libzecc/tests/test_library.py -k test_fuzz --capture=no

lint: .venv/package.stamp .venv/dev.stamp ## linters, mypy, and stale generated files
	@scripts/need-packages.sh $(LINT_PACKAGES)
	$(TOOLS) -m zecc_tools.generate --check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	for profile in $$($(TOOLS) -c 'from zecc_hw.profiles import PROFILES; print(*PROFILES)'); do \
	  verilator --lint-only -Wall --top-module zecc_top -GProfile=\"$$profile\" -F hw/zecc.f || exit; \
	done
	clang-format --dry-run --Werror $(C_SOURCES)
	cmake --log-level=WARNING -S . -B build/lint -DZECC_WERROR=ON -DCMAKE_BUILD_TYPE=Release
	cmake --build build/lint
	verilator --cc --top-module zecc_top --Mdir build/lint/sim -F hw/zecc.f
	g++ -fsyntax-only -Wall -Wextra -Werror -Idrivers/core -isystem build/lint/sim \
	  -isystem "$$(verilator --getenv VERILATOR_ROOT)/include" drivers/sim/zecc_sim.cpp
	shellcheck .ci/run $$(git ls-files '*.sh')

generate: .venv/dev.stamp ## rewrite the files made from the register map, tables and formulas
	$(TOOLS) -m zecc_tools.generate

synth: .venv/dev.stamp ## area and estimated clock of PROFILE, in build/synth/
	$(TOOLS) -m zecc_tools.synth $(PROFILE)

report: .venv/package.stamp .venv/dev.stamp ## measure every profile; rewrite docs/profiles.md
	@scripts/need-packages.sh qflow-tech-osu018
	$(TOOLS) -m zecc_tools.report $(REPORT_FLAGS)

measure: setup ## time and memory of `zecc ecdh` on PROFILE and CURVE
	@$(BIN)/zecc sim-library --profile $(PROFILE) >/dev/null # or the compiler's memory would count
	@$(BIN)/python benchmarks/measure.py --profile $(PROFILE) --curve $(CURVE)

wheel: .venv/base.stamp ## the Python package, in dist/
	$(PIP) wheel --no-deps --no-build-isolation --wheel-dir dist .

include $(wildcard make/*.mk)

setup: .venv/package.stamp ## install .venv/bin/zecc

clean: ## remove everything that was built here
	rm -rf .venv build dist

build/synth/%/netlist.json: $(RTL) tools/zecc_tools/synth/flow.py .venv/dev.stamp
	$(TOOLS) -m zecc_tools.synth $*

.venv/base.stamp: requirements.txt
	@scripts/need-packages.sh $(RUN_PACKAGES)
	$(PYTHON) -m venv .venv
	$(PIP) install -r requirements.txt
	@touch $@

.venv/dev.stamp: requirements-dev.txt .venv/base.stamp
	@scripts/need-packages.sh $(TEST_PACKAGES)
	$(PIP) install -r requirements-dev.txt
	@touch $@

.venv/package.stamp: $(PACKAGE_SOURCES) .venv/base.stamp
	$(PIP) install --no-deps --no-build-isolation --force-reinstall .
	@touch $@
